//! Detecting a file's format from its first lines.

mod format;
mod header;

pub(super) use format::{Layout, detect_layout};
pub(super) use header::TableLayout;
