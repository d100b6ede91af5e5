//! Timing: the clock, what is timed, and the order of runs. It knows nothing of puzzles or files.

mod audit;
mod contestant;
mod load;
mod pool;
mod reference;
mod rounds;
mod schedule;
mod stopwatch;

pub use self::contestant::{Contestant, Task};
pub use self::pool::Pool;
pub use self::rounds::{Recorder, Rounds, Unrecorded};
pub use self::schedule::Schedule;
#[cfg(test)]
pub use self::stopwatch::Clock;
pub use self::stopwatch::Stopwatch;
