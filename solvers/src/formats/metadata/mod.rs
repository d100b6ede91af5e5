//! Deciding whether text that the reader does not consume is only metadata.
//!
//! A scalar or a note is metadata. Cell references, a second grid and unrecognised rules are not:
//! each is an error that names its field. Keywords are searched only in free text.

mod check;
mod grids;
mod keywords;
mod rule_text;

pub(super) use check::{Checker, FieldKind, MAP, NOTE, is_ignored, is_inert};
pub(super) use rule_text::{is_classic_text, is_off};
