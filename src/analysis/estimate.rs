//! A mean log ratio of times, and how sure it is.
//!
//! It has two kinds of error. Other puzzles would give another mean, and so would another go at the
//! same puzzles: all the runs of a round share a process and the machine's speed at that time. The
//! variance among the puzzles shows the first kind, and the variance between rounds the second.

use itertools::Itertools;

use super::statistics::{critical_t, mean, tail_of_t, variance};

/// No round is taken to vary by less than this share of the time. Where code and data lie in
/// memory moves a time by about so much, and a few rounds can miss that.
const LEAST_NOISE: f64 = 0.02;

/// Fewer rounds than this say too little about their own noise, so it is taken to be at least
/// [`ASSUMED_NOISE`].
const ENOUGH_ROUNDS: usize = 4;
const ASSUMED_NOISE: f64 = 0.1;

/// The variance of a mean, and the degrees of freedom with which it is known.
#[derive(Clone, Copy, Debug)]
pub struct Variance {
    value: f64,
    freedom: f64,
}

impl Variance {
    /// That of one round whose noise was not measured.
    pub const UNMEASURED: Variance =
        Variance { value: ASSUMED_NOISE * ASSUMED_NOISE, freedom: ENOUGH_ROUNDS as f64 };

    /// That of a mean over cases, from the log ratio on each.
    pub fn of_cases(logs: &[f64]) -> Option<Variance> {
        let cases = logs.len() as f64;
        Some(Variance { value: variance(logs)? / cases, freedom: cases - 1.0 })
    }

    /// That of a mean over rounds, from the mean log time in each.
    pub fn of_rounds(logs: &[f64]) -> Variance {
        Variance::of_residuals(logs, 1.0)
    }

    /// That of each of several contestants, from its mean log time in each round. What a round did
    /// to all of them cancels in any ratio, and is taken out first.
    pub fn of_contestants(table: &[Option<Vec<f64>>]) -> Vec<Variance> {
        let timed = table.iter().flatten().collect_vec();
        let count = timed.len() as f64;
        let shared = |round: usize| timed.iter().map(|logs| logs[round]).sum::<f64>() / count;
        let of_one = |logs: &Option<Vec<f64>>| match logs {
            Some(logs) if timed.len() > 1 => {
                let residuals = logs.iter().enumerate().map(|(round, log)| log - shared(round));
                Variance::of_residuals(&residuals.collect_vec(), (count - 1.0) / count)
            }
            Some(logs) => Variance::of_rounds(logs),
            None => Variance::UNMEASURED,
        };
        table.iter().map(of_one).collect()
    }

    /// `kept` is the share of the variance, and of its freedom, that the residuals still hold.
    fn of_residuals(residuals: &[f64], kept: f64) -> Variance {
        let (rounds, found) =
            (residuals.len().max(1) as f64, variance(residuals).unwrap_or(0.0) / kept);
        let least = match residuals.len() < ENOUGH_ROUNDS {
            true => Variance::UNMEASURED,
            false => Variance { value: LEAST_NOISE.powi(2), freedom: (rounds - 1.0) * kept },
        };
        Variance { value: found.max(least.value) / rounds, ..least }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    mean: f64,
    error: Variance,
}

impl Estimate {
    /// The mean of `logs`, with independent errors of these `variances`. Their degrees of freedom
    /// are combined by Welch and Satterthwaite's formula.
    pub fn of(logs: &[f64], variances: impl IntoIterator<Item = Variance>) -> Option<Estimate> {
        let parts = variances.into_iter().collect_vec();
        let value: f64 = parts.iter().map(|part| part.value).sum();
        let spread: f64 = parts.iter().map(|part| part.value.powi(2) / part.freedom).sum();
        Some(Estimate {
            mean: mean(logs)?,
            error: Variance { value, freedom: value.powi(2) / spread },
        })
    }

    /// Student's interval for the ratio itself, which misses it with this `risk`.
    pub fn interval(&self, risk: f64) -> Option<(f64, f64)> {
        let reach = critical_t(self.error.freedom, risk)? * self.error.value.sqrt();
        Some(((self.mean - reach).exp(), (self.mean + reach).exp()))
    }

    /// The two-sided p-value of Student's test that the ratio is 1.
    pub fn p_value(&self) -> Option<f64> {
        Some(2.0 * tail_of_t(self.error.freedom, self.mean.abs() / self.error.value.sqrt())?)
    }
}
