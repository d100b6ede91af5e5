//! The result folder: its rows, its manifest, and which of its files are the program's own.

mod case;
mod cells;
mod folder;
pub mod layout;
mod legacy;
mod manifest;
pub mod measured;
mod measurement;
mod merge;
mod output;
mod ownership;
mod settings;
mod table;
mod workspace;

pub use self::case::Case;
pub use self::cells::{Clock, Finite, GridText, Name, Status, Whole};
pub use self::folder::{Folder, PARTS, REPORT};
pub use self::layout::Layout;
pub use self::manifest::{BUSY_WARNING, Machine, Manifest, Origin, differences};
pub use self::measurement::Measurement;
pub use self::merge::Shards;
pub use self::output::Output;
pub use self::settings::{Settings, Shard, Tiering, nanoseconds};
pub use self::table::{Reader, Table, Writer};
pub use self::workspace::{UNFINISHED, Workspace};
