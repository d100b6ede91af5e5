//! What only a terminal needs: progress, tables, exit codes, signals, puzzles in and answers out.

pub mod batch;
mod destination;
pub mod exit;
pub mod fields;
pub mod input;
mod ordered;
mod output;
pub mod progress;
pub mod signals;
pub mod tables;
pub mod watchdog;

pub use self::destination::MAX_DRAWINGS;
pub use self::exit::{Ending, tell};
pub use self::output::{Format, Printer};
pub use self::progress::Terminal;
