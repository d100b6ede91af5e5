//! A rayon pool of a given size, in which work is timed.

use std::rc::Rc;

use anyhow::Context;
use rayon::{ThreadPool, ThreadPoolBuilder};
use sudoku_solvers::Deadline;

use super::stopwatch::Stopwatch;
use crate::results::Measurement;

#[derive(Clone)]
pub struct Pool {
    pub threads: usize,
    pool: Rc<ThreadPool>,
}

impl Pool {
    /// A pool for each of the thread counts.
    pub fn ladder(counts: &[usize]) -> anyhow::Result<Vec<Pool>> {
        let start = |&threads: &usize| {
            let pool = ThreadPoolBuilder::new().num_threads(threads).build();
            Ok(Pool { threads, pool: Rc::new(pool.context("cannot start the threads")?) })
        };
        counts.iter().map(start).collect()
    }

    /// Times `work` from inside the pool. Waking the first thread is left out, as sequential code
    /// has no such step; waking the others is part of the price of parallelism.
    pub fn time<T: Send>(
        &self,
        stopwatch: &Stopwatch,
        work: impl FnOnce(&Deadline) -> T + Send,
    ) -> (T, Measurement) {
        self.pool.install(|| stopwatch.time(work))
    }
}
