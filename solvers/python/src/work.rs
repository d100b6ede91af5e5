//! Running on several threads, without the interpreter lock, until Ctrl-C.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use pyo3::exceptions::{PyKeyboardInterrupt, PyRuntimeError};
use pyo3::prelude::*;
use rayon::prelude::*;
use sudoku_solvers::{CancelFlag, Deadline, Puzzle, Shape};

use crate::{row_error, value_error};

/// How often the caller's thread lets Python handle its signals.
pub const POLL: Duration = Duration::from_millis(50);

/// The most puzzles that share the vector solver's lanes.
const BATCH: usize = 1024;

/// Up to this many quick puzzles are answered on the caller's thread: starting others costs more.
const FEW: usize = 32;

/// The `timeout=` and `threads=` of a call.
#[pyclass(frozen, module = "sudoku_solvers._native")]
pub struct Limits {
    pub timeout: Option<Duration>,
    threads: Option<usize>,
}

/// How puzzles are shared among the threads.
#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    /// Each takes a few milliseconds at most, so they go in batches.
    Quick,
    /// They go one by one.
    Slow,
    /// One at a time, since the work on each has threads of its own.
    Alone,
}

#[pymethods]
impl Limits {
    #[new]
    fn new(timeout: Option<f64>, threads: Option<i64>) -> PyResult<Limits> {
        if timeout.is_some_and(|seconds| seconds.is_nan() || seconds <= 0.0) {
            return Err(value_error("timeout must be a number of seconds above zero"));
        }
        if threads.is_some_and(|threads| !(1..=1024).contains(&threads)) {
            return Err(value_error("threads must be from 1 to 1024"));
        }
        let duration = |seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        Ok(Limits { timeout: timeout.map(duration), threads: threads.map(|it| it as usize) })
    }
}

impl Limits {
    /// One thread, with no time limit.
    pub const ONE_THREAD: Limits = Limits { timeout: None, threads: Some(1) };

    pub fn threads(&self) -> usize {
        self.threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from))
    }

    /// Runs `work` in a rayon pool. If a signal's handler raises, so is the flag that `work` has.
    ///
    /// The pool ends with the call. One that lived on would hang a forked process, such as a data
    /// loader's worker, which inherits none of its threads.
    pub fn run<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&CancelFlag) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads()).build();
        let pool = pool.map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
        let stop = &CancelFlag::default();
        py.detach(|| {
            pool.in_place_scope(|scope| {
                let (sender, result) = mpsc::channel();
                scope.spawn(move |_| drop(sender.send(work(stop))));
                loop {
                    match result.recv_timeout(POLL) {
                        Err(RecvTimeoutError::Timeout) => {
                            Python::attach(|py| py.check_signals())
                                .inspect_err(|_| stop.raise())?;
                        }
                        ended => {
                            return ended.map_err(|it| PyRuntimeError::new_err(it.to_string()))?;
                        }
                    }
                }
            })
        })
    }

    /// The answers to `items`, which `answer` gives for a batch at a time, each under a deadline
    /// of its own. An error becomes a `ValueError` that names its row.
    pub fn batches<I: Send, T: Send>(
        &self,
        py: Python,
        mut items: Vec<I>,
        pace: Pace,
        answer: impl Fn(&mut [I], &dyn Fn() -> Deadline) -> Vec<Result<T, String>> + Sync,
    ) -> PyResult<Vec<T>> {
        let batch = |first: usize, items: &mut [I], stop: &CancelFlag| {
            if stop.is_raised() {
                return Err(PyKeyboardInterrupt::new_err(()));
            }
            let deadline =
                || self.timeout.map_or_else(Deadline::never, Deadline::after).or_when(stop);
            let answers = answer(items, &deadline).into_iter().enumerate();
            answers.map(|(at, it)| it.map_err(|cause| row_error(first + at, cause))).collect()
        };
        if pace == Pace::Quick && items.len() <= FEW {
            return py.detach(|| batch(0, &mut items, &CancelFlag::default()));
        }
        let size = match pace {
            Pace::Quick => items.len().div_ceil(self.threads()).min(BATCH),
            Pace::Slow | Pace::Alone => 1,
        };
        let pool = if pace == Pace::Alone { &Limits::ONE_THREAD } else { self };
        pool.run(py, |stop| {
            let chunks = items.par_chunks_mut(size).with_max_len(1).enumerate();
            let batches: Vec<PyResult<Vec<T>>> =
                chunks.map(|(number, items)| batch(number * size, items, stop)).collect();
            let mut answers = Vec::with_capacity(items.len());
            batches.into_iter().try_for_each(|it| it.map(|batch| answers.extend(batch)))?;
            Ok(answers)
        })
    }

    /// [`batches`](Self::batches) for an `answer` that takes one item.
    pub fn each<I: Send, T: Send>(
        &self,
        py: Python,
        items: Vec<I>,
        pace: Pace,
        answer: impl Fn(&I, &Deadline) -> Result<T, String> + Sync,
    ) -> PyResult<Vec<T>> {
        self.batches(py, items, pace, |items, deadline| {
            items.iter().map(|item| answer(item, &deadline())).collect()
        })
    }
}

impl Pace {
    /// The pace of the fastest solver on puzzles of these `shapes`.
    pub fn of_solving(shapes: impl IntoIterator<Item = Shape>) -> Pace {
        if shapes.into_iter().all(|it| it == Shape::CLASSIC) { Pace::Quick } else { Pace::Slow }
    }

    /// The same for these `puzzles`. One with pencil marks may take seconds.
    pub fn of_puzzles(puzzles: &[&Puzzle]) -> Pace {
        match puzzles.iter().any(|puzzle| puzzle.as_classic().is_none()) {
            true => Pace::Slow,
            false => Pace::of_solving(puzzles.iter().map(|puzzle| puzzle.shape())),
        }
    }
}
