//! What is timed, and on what.

use std::time::Duration;

use super::stopwatch::Stopwatch;
use crate::results::{Case, Measurement};

/// A case, with the `work` that each contestant does on it.
pub struct Task<Work> {
    pub case: Case,
    pub work: Work,
    /// Whether each contestant's peak memory is measured on it too.
    pub measures_memory: bool,
}

impl<Work> Task<Work> {
    pub fn new(case: Case, work: Work) -> Task<Work> {
        Task { case, work, measures_memory: false }
    }
}

/// Something that is timed: a solver, or a method at some thread count.
pub trait Contestant<Work> {
    fn name(&self) -> &str;

    fn threads(&self) -> usize {
        1
    }

    /// Does the work once under the `stopwatch`, and checks the answer.
    ///
    /// The contestant's own failure is a measurement with that status. An error is a failure of
    /// ours, and stops the study.
    fn run(&self, work: &Work, round: usize, stopwatch: &Stopwatch) -> anyhow::Result<Measurement>;

    /// Gets ready for its first run. By default it works through the `tasks` untimed, for a second
    /// or for the time limit if that is shorter.
    fn warm_up(&self, tasks: &[Task<Work>], stopwatch: &Stopwatch) -> anyhow::Result<()> {
        let end = stopwatch.clock.now() + stopwatch.limit.min(Duration::from_secs(1));
        let tasks = tasks.iter().filter(|task| self.takes(&task.work));
        tasks
            .take_while(|_| stopwatch.clock.now() < end)
            .try_for_each(|task| self.run(&task.work, 0, stopwatch).map(drop))
    }

    /// Whether its warm-up starts a new process, and is done again in every round.
    fn is_restarted(&self) -> bool {
        false
    }

    /// Whether it can do this work at all.
    fn takes(&self, _work: &Work) -> bool {
        true
    }

    /// Whether it skips every case of `group`.
    fn skips_group(&self, _group: &str) -> bool {
        false
    }

    /// Whether it works all the time, and in this process. If so, a gap between the CPU time and the
    /// wall time of its runs means that the machine is busy.
    fn is_cpu_bound(&self) -> bool {
        true
    }

    /// Does the work again, untimed, and gives the most memory that it held, if that can be known.
    fn peak_bytes(&self, _work: &Work, _limit: Duration) -> anyhow::Result<Option<u64>> {
        Ok(None)
    }
}
