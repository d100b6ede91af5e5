//! Sampling and measuring. This module writes the measured CSV files, and never analyses or draws.

mod context;
mod definition;
mod engine_files;
mod failures;
mod input;
mod journal;
mod peak_memory;
mod plan;
mod puzzle;
mod race;
mod sample;
mod setup;
mod solver;
mod streams;
mod studies;
mod timing;

pub use self::definition::Input;
pub use self::input::source::Source;
pub use self::input::suites::{BUILT_IN_SUITES, first_suite};
pub use self::peak_memory::answer_parent;
pub use self::plan::{Plan, Prepared};
pub use self::puzzle::{ReferencePuzzle, random_board};
pub use self::solver::NamedSolver;
pub use self::streams::Stream;
pub use self::studies::{STUDIES, all_layouts, layouts, names, uses};
#[cfg(test)]
pub use self::timing::{Clock, Contestant, Recorder, Task};
pub use self::timing::{Rounds, Schedule, Stopwatch, Unrecorded};
