//! A task per branch, on one queue that all the threads share.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use rayon::Scope;

use super::branch::Branch;
use super::shared_tally::SharedTally;
use super::workers::Workers;
use crate::solve::{Goal, Report, SolveError, Solver, Stop};
use crate::{Deadline, Feature, Puzzle};

/// The queue is full at this many tasks per thread.
const TASKS_PER_THREAD: usize = 4;

/// Backtracking by a pool of threads that take branches from a shared queue, and put more on it.
///
/// Queueing every branch, first in and first out, is a breadth-first search and runs out of
/// memory. Here a thread keeps its branches to itself while the queue is full, and takes the
/// newest task first, which also keeps the threads near the sequential order.
#[derive(Debug)]
pub struct ThreadPool(Workers);

impl ThreadPool {
    /// The solver, with a pool of `threads` threads.
    pub fn new(threads: usize) -> Result<ThreadPool, SolveError> {
        Workers::start("thread-pool", threads).map(ThreadPool)
    }
}

impl Solver for ThreadPool {
    fn run_search(
        &self,
        puzzle: &Puzzle,
        goal: Goal,
        deadline: &Deadline,
    ) -> Result<Report, SolveError> {
        Ok(self.0.run(search, puzzle, goal, deadline))
    }

    fn supported_features(&self) -> &'static [Feature] {
        &[Feature::PencilMarks]
    }
}

fn search(pool: &rayon::ThreadPool, puzzle: &Puzzle, goal: Goal, deadline: &Deadline) -> Report {
    Branch::search(puzzle, goal, deadline, |root, tally| {
        let queue = Queue::new(root, pool.current_num_threads());
        pool.scope(|scope| queue.work(tally, scope));
        queue.stop.into_inner().map_or(Ok(()), Err)
    })
}

/// The branches that wait for a thread.
struct Queue<'a> {
    tasks: Mutex<Vec<Branch<'a>>>,
    capacity: usize,
    /// The threads that are not working on this queue. It changes only while `tasks` is locked.
    idle: AtomicUsize,
    stop: OnceLock<Stop>,
}

impl<'a> Queue<'a> {
    /// A queue with one task, for `threads` threads of which one is about to start work.
    fn new(root: Branch<'a>, threads: usize) -> Queue<'a> {
        Queue {
            tasks: Mutex::new(vec![root]),
            capacity: TASKS_PER_THREAD * threads,
            idle: AtomicUsize::new(threads - 1),
            stop: OnceLock::new(),
        }
    }

    /// One thread's loop: runs tasks until there is none to take, or the search is over.
    fn work<'s>(&'s self, tally: &'s SharedTally, scope: &Scope<'s>) {
        let run_tasks = || {
            while let Some(mut branch) = self.take() {
                while branch.advance(tally)? {
                    self.refill(&mut branch, tally, scope);
                }
            }
            Ok(())
        };
        if let Err(stop) = run_tasks() {
            self.stop.get_or_init(|| stop);
        }
    }

    /// The newest task. A thread that gets none is idle until [`refill`](Self::refill) wakes it.
    fn take(&self) -> Option<Branch<'a>> {
        let mut tasks = self.lock();
        if tasks.is_empty() {
            self.idle.fetch_add(1, Relaxed);
        }
        tasks.pop()
    }

    /// Queues one cell's untried digits if there is room, and wakes idle threads to take them.
    fn refill<'s>(&'s self, branch: &mut Branch<'a>, tally: &'s SharedTally, scope: &Scope<'s>) {
        let mut tasks = self.lock();
        if tasks.len() < self.capacity {
            tasks.extend(branch.split().into_iter().rev());
        }
        let woken = self.idle.load(Relaxed).min(tasks.len());
        self.idle.fetch_sub(woken, Relaxed);
        drop(tasks);
        for _ in 0..woken {
            scope.spawn(|scope| self.work(tally, scope));
        }
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Branch<'a>>> {
        self.tasks.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Grid;
    use crate::Shape;

    #[test]
    fn the_queue_overshoots_its_capacity_by_less_than_one_cell() {
        let empty = Grid::empty(Shape::with_side(25).unwrap());
        Branch::search(&empty.into(), Goal::AnySolution, &Deadline::never(), |root, tally| {
            let queue = Queue::new(root, 1);
            let mut branch = queue.take().unwrap();
            for _ in 0..100 {
                assert_eq!(branch.advance(tally), Ok(true));
                rayon::scope(|scope| queue.refill(&mut branch, tally, scope));
                assert!((queue.capacity..queue.capacity + 25).contains(&queue.lock().len()));
            }
            Ok(())
        });
    }
}
