//! The threads that a parallel solver keeps from one puzzle to the next.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex, TryLockError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use crate::solve::{Goal, Outcome, Report, SolveError};
use crate::{Deadline, Puzzle};

/// Forks nest once per empty cell at most, and this is ample for the 625 of the largest grid.
const STACK_BYTES: usize = 16 << 20;

/// A pool of threads that serves one search at a time.
#[derive(Debug)]
pub(super) struct Workers {
    pool: Arc<rayon::ThreadPool>,
    lock: Mutex<()>,
}

impl Workers {
    /// Starts `threads` threads, which take their name from the `solver`.
    pub(super) fn start(solver: &'static str, threads: usize) -> Result<Workers, SolveError> {
        if threads == 0 {
            return Err(SolveError::new(format!("`{solver}` needs at least one thread")));
        }
        let builder = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES);
        let pool = builder.thread_name(move |_| solver.to_owned()).build().map_err(|error| {
            SolveError::ours(format!("`{solver}` cannot start {threads} threads: {error}"))
        })?;
        Ok(Workers { pool: Arc::new(pool), lock: Mutex::new(()) })
    }

    /// Runs `search` in the pool, so that the tasks that it spawns go to these threads.
    /// Handing it over to them is a part of its set-up.
    pub(super) fn run(
        &self,
        search: fn(&rayon::ThreadPool, &Puzzle, Goal, &Deadline) -> Report,
        puzzle: &Puzzle,
        goal: Goal,
        deadline: &Deadline,
    ) -> Report {
        let start = Instant::now();
        let _lock = loop {
            match self.lock.try_lock() {
                Ok(lock) => break lock,
                Err(TryLockError::Poisoned(lock)) => break lock.into_inner(),
                Err(_) if deadline.check().is_err() => {
                    return Report {
                        setup: Some(start.elapsed()),
                        ..Report::of(Outcome::TimedOut)
                    };
                }
                Err(_) => thread::sleep(Duration::from_micros(200)),
            }
        };
        // Not `install`: a caller from another rayon pool would take on more of that pool's work
        // while it waits, and might come back here for the lock that it already holds.
        let (sender, receiver) = mpsc::sync_channel(1);
        let (pool, puzzle, deadline) = (self.pool.clone(), puzzle.clone(), deadline.clone());
        self.pool.spawn(move || {
            let handover = start.elapsed();
            let search = AssertUnwindSafe(|| {
                let report = search(&pool, &puzzle, goal, &deadline);
                Report { setup: report.setup.map(|setup| handover + setup), ..report }
            });
            let report = panic::catch_unwind(search);
            sender.send(report).expect("the caller waits for the report");
        });
        let report = receiver.recv().expect("the pool runs every task");
        report.unwrap_or_else(|cause| panic::resume_unwind(cause))
    }
}
