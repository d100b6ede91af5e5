//! Two contestants on the same cases.

use itertools::Itertools;
use serde::Serialize;

use super::estimate::{Estimate, Variance};
use super::row::paired;
use super::standing::Standing;
use super::statistics::{ENOUGH_PUZZLES, LEAST_FOR_STUDENT, RISK, mean};
use crate::results::Clock;

/// What time-outs make of a ratio.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Bound {
    /// Only the first ran out of time, so the true ratio is at least this.
    Lower,
    /// Only the second did, so it is at most this.
    Upper,
    /// Both did, so it may be either higher or lower.
    Neither,
}

/// A row of a file of pairs.
#[derive(Serialize)]
pub struct Pair {
    pub group: String,
    pub first: String,
    pub second: String,
    pub n: usize,
    /// The geometric mean of the first's time over the second's, with its interval.
    pub ratio: f64,
    pub ratio_low: Option<f64>,
    pub ratio_high: Option<f64>,
    /// The cases on which the first took less time, and those on which it took more.
    pub wins: usize,
    pub losses: usize,
    /// Corrected for the number of pairs in its group, on all of which that group's ranking rests.
    pub p_value: Option<f64>,
    pub p_uncorrected: Option<f64>,
    /// The cases that one or both did not solve.
    pub censored: usize,
    pub bound: Option<Bound>,
    pub first_clock: Option<Clock>,
    pub second_clock: Option<Clock>,
}

impl Pair {
    /// `noise` is the variance between the rounds of each.
    pub fn of(first: &Standing, second: &Standing, noise: [Variance; 2]) -> Pair {
        let both = || paired(&first.rows, &second.rows);
        let logs = both().map(|(one, other)| one.ns.ln() - other.ns.ln()).collect_vec();
        // A batch is one case that holds all its puzzles, so its only error is between rounds.
        let is_batch = first.rows[0].is_batch();
        let estimate = Estimate::of(&logs, noise.into_iter().chain(Variance::of_cases(&logs)));
        let estimate = estimate.filter(|_| is_batch || logs.len() >= LEAST_FOR_STUDENT);
        let is_tested = is_batch || logs.len() >= ENOUGH_PUZZLES;
        let p_value = estimate.filter(|_| is_tested).and_then(|estimate| estimate.p_value());
        let (ratio_low, ratio_high) = estimate.and_then(|estimate| estimate.interval(RISK)).unzip();
        let bound = match (
            both().all(|(one, _)| one.timing.is_solved()),
            both().all(|(_, other)| other.timing.is_solved()),
        ) {
            (true, true) => None,
            (false, true) => Some(Bound::Lower),
            (true, false) => Some(Bound::Upper),
            (false, false) => Some(Bound::Neither),
        };
        Pair {
            group: first.group.clone() + if is_batch { " in batches" } else { "" },
            bound,
            first: first.solver.clone(),
            second: second.solver.clone(),
            n: logs.len(),
            ratio: mean(&logs).unwrap_or_default().exp(),
            ratio_low,
            ratio_high,
            wins: logs.iter().filter(|&&log| log < 0.0).count(),
            losses: logs.iter().filter(|&&log| log > 0.0).count(),
            p_value,
            p_uncorrected: p_value,
            censored: both()
                .filter(|(a, b)| !a.timing.is_solved() || !b.timing.is_solved())
                .count(),
            first_clock: first.clock,
            second_clock: second.clock,
        }
    }

    /// Whether the first is the faster, if the test says that either is.
    ///
    /// With a longer limit, the faster one's own time-outs could cost it any amount. So if it has
    /// any, it must also win most of the cases, which no limit could undo.
    pub fn first_is_faster(&self) -> Option<bool> {
        let (wins, safe_bound) =
            if self.ratio < 1.0 { (self.wins, Bound::Upper) } else { (self.losses, Bound::Lower) };
        let is_safe = self.bound.is_none_or(|bound| bound == safe_bound) || 2 * wins > self.n;
        (self.p_value? < RISK && is_safe).then_some(self.ratio < 1.0)
    }
}
