//! How long and how often a contestant is run on a case.

use std::time::Duration;

use crate::results::Measurement;

#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    /// The limit on one run.
    pub limit: Duration,
    /// A case is not repeated once its runs have taken this long. Long runs vary little, and
    /// repeating them would take most of the time.
    pub budget: Option<Duration>,
    /// Whether a time-out is a result, and not a fault. If so, no failed run is repeated, and a
    /// contestant that nearly always runs out of time in a group is spared the rest of that group.
    pub expects_timeouts: bool,
}

impl Schedule {
    pub fn every_round(limit: Duration) -> Schedule {
        Schedule { limit, budget: None, expects_timeouts: false }
    }

    /// Each case is repeated until it fails, or has taken a fifth of the `limit`.
    pub fn while_quick(limit: Duration) -> Schedule {
        Schedule { limit, budget: Some(limit / 5), expects_timeouts: true }
    }

    /// Whether there are no more runs for a contestant that has made these on a case.
    pub(super) fn is_met_by(&self, runs: &[Measurement]) -> bool {
        let used =
            Duration::from_nanos(runs.iter().filter_map(|run| run.wall_ns).map(u64::from).sum());
        !runs.is_empty() && self.budget.is_some_and(|budget| used >= budget)
            || self.expects_timeouts && !runs.iter().all(Measurement::is_solved)
    }
}
