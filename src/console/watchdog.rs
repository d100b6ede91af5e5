//! A notice on standard error when the work on a puzzle takes longer than [`DELAY`].
//!
//! A command holds a [`Task`] while it computes, and none while it waits for input. A background
//! thread, which starts with the first task, prints at most one notice for the whole process.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, Once, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use sudoku_solvers::formats::{ReadError, Record};

use super::exit::tell;
use super::progress::BARS;
use crate::common::lock;

const DELAY: Duration = Duration::from_secs(3);

/// The command's name, and those of its flags that would limit the work.
static COMMAND: OnceLock<(String, Vec<String>)> = OnceLock::new();

/// The start time and the description of each running task, oldest first.
static TASKS: Mutex<BTreeMap<u64, (Instant, String)>> = Mutex::new(BTreeMap::new());

/// Sets the `command_name` and the `limit_flags` that the notice names.
pub fn set_command(command_name: String, limit_flags: Vec<String>) {
    COMMAND.get_or_init(|| (command_name, limit_flags));
}

/// Work that is monitored until this is dropped. It costs a lock and an allocation, so puzzles that
/// take microseconds must share one.
#[must_use]
pub struct Task(u64);

impl Task {
    /// Monitors the work on the puzzle at `location`, such as `line 3`.
    pub fn for_puzzle(location: &str) -> Task {
        Task::new(format!("the puzzle on {location}"))
    }

    /// Monitors the work on the valid records of `chunk`, if there are any.
    pub fn for_chunk(chunk: &[Result<Record, ReadError>]) -> Option<Task> {
        let mut records = chunk.iter().flatten();
        let first = records.next()?.describe_location();
        Some(match records.next_back() {
            Some(last) => {
                Task::new(format!("the puzzles from {first} to {}", last.describe_location()))
            }
            None => Task::for_puzzle(&first),
        })
    }

    fn new(description: String) -> Task {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        static THREAD: Once = Once::new();
        // If the thread cannot start, only the notice is lost.
        THREAD.call_once(|| drop(thread::Builder::new().spawn(print_notice)));
        let id = NEXT_ID.fetch_add(1, Relaxed);
        lock(&TASKS).insert(id, (Instant::now(), description));
        Task(id)
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        lock(&TASKS).remove(&self.0);
    }
}

/// Blocks until a task has run for [`DELAY`], and returns its description.
fn wait_for_slow_task() -> String {
    loop {
        let oldest =
            lock(&TASKS).values().next().map(|(start, text)| (start.elapsed(), text.clone()));
        match oldest {
            Some((elapsed, description)) if elapsed >= DELAY => return description,
            Some((elapsed, _)) => thread::sleep(DELAY - elapsed),
            None => thread::sleep(DELAY),
        }
    }
}

fn print_notice() {
    let Some((command_name, limit_flags)) = COMMAND.get() else { return };
    let description = wait_for_slow_task();
    let mut notice = format!("note: `{command_name}` is still working on {description}");
    if !limit_flags.is_empty() {
        notice += &format!("; {} sets a limit for each puzzle", limit_flags.join(" or "));
    }
    BARS.suspend(|| tell(notice));
}
