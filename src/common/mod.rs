//! Small things that every layer uses.

mod bounds;
mod chunks;
pub mod files;
mod problem;
mod progress;
pub mod units;

use std::num::NonZero;
use std::sync::{Mutex, MutexGuard, PoisonError};

use sudoku_solvers::formats::{ReadError, Record};

pub use self::bounds::Bounds;
pub use self::chunks::{ChunkSize, each_chunk};
pub use self::problem::{Advice, Problem, Remedy};
pub use self::progress::{Interrupted, Progress};

/// Puzzles in input order, with an error in the place of each bad record or unusable file.
pub type Records = Box<dyn Iterator<Item = Result<Record, ReadError>> + Send>;

/// The cores that this process may use.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}

/// Locks `mutex`, even after a panic: no lock here is held while its value is half changed.
/// The panic itself is passed on when its thread is joined, and the others only need to wind down.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
