//! How a study's runs went, gathered for `run.json` and the closing warnings.

use std::collections::BTreeMap;

use crate::common::units::counted;
use crate::common::{Problem, Remedy};
use crate::results::{Measurement, Status};

#[derive(Debug, Default)]
pub struct Failures {
    /// Every run, failed or not.
    pub runs: u64,
    /// The rows that they were reduced to.
    pub timings: u64,
    pub expected_timeouts: u64,
    /// The warnings about engines' own clocks, and about a busy machine.
    pub doubts: Vec<String>,
    /// For each contestant and bad status: how many runs, and the first cause.
    pub kinds: BTreeMap<(String, Status), (u64, Option<String>)>,
}

impl Failures {
    pub fn count(&mut self, run: &Measurement, expects_timeouts: bool) {
        self.runs += 1;
        if run.status == Status::Timeout && expects_timeouts {
            self.expected_timeouts += 1;
        } else if run.status != Status::Solved {
            let key = (run.solver.to_string(), run.status);
            self.kinds.entry(key).or_insert_with(|| (0, run.detail.clone())).0 += 1;
        }
    }

    pub fn failed_runs(&self) -> u64 {
        self.expected_timeouts + self.kinds.values().map(|(runs, _)| runs).sum::<u64>()
    }

    /// A warning for each contestant and way of failing.
    pub fn problems(&self) -> impl Iterator<Item = Problem> {
        let failures = self.kinds.iter().map(|((contestant, status), (runs, cause))| {
            let (runs, cause) =
                (counted(*runs as f64, "run"), cause.as_deref().unwrap_or_default());
            match status {
                Status::Wrong => format!("{contestant} was wrong in {runs}; first: {cause}").into(),
                Status::Error => format!("{contestant} failed in {runs}; first: {cause}").into(),
                _ if !cause.is_empty() => {
                    format!("{contestant} gave up or timed out in {runs}").into()
                }
                _ => Problem::new(
                    format!("{contestant} timed out in {runs}"),
                    Remedy::RaiseTimeLimit,
                ),
            }
        });
        failures.chain(self.doubts.iter().cloned().map(Problem::from))
    }
}
