//! `isomorph_spread.csv`: how much of a solver's spread comes from cell order alone.
//!
//! Symmetric copies of a puzzle have the same logic. So in a one-way analysis of variance with the
//! puzzle as a random effect, what varies between its copies is order, and the rest is the puzzle.

use itertools::Itertools;
use serde::Serialize;

use super::row::{Row, group_by};
use super::statistics::{mean, variance};
use super::study::Study;
use crate::results::Table;

pub const TABLE: Table = Table::new(
    "results/isomorph_spread.csv",
    "solver,measure,puzzles,between_variance,within_variance,order_share",
);

#[derive(Serialize)]
pub struct Spread {
    pub solver: String,
    /// `time`, or `guesses`, which has no timer noise. Both are taken as decimal logarithms.
    pub measure: &'static str,
    /// The puzzles of which it solved every copy.
    pub puzzles: usize,
    pub between_variance: f64,
    pub within_variance: f64,
    /// The share of the whole variance that lies within puzzles, unless nothing varies.
    pub order_share: Option<f64>,
}

impl Spread {
    /// Those that can be worked out, which takes two puzzles with two copies each.
    pub fn all(study: &Study) -> Vec<Spread> {
        type Measure = fn(&Row) -> Option<f64>;
        let measures: [(&str, Measure); 2] = [
            ("time", |row| Some(row.timing.time_ns?.get().log10())),
            ("guesses", |row| Some((row.timing.guesses?.get() + 1.0).log10())),
        ];
        let mut spreads = Vec::new();
        for rows in group_by(&study.rows, |row| &row.timing.solver) {
            let (solver, puzzles) = (&rows[0].timing.solver, group_by(rows, |row| &row.case.name));
            for (name, measure) in measures {
                let values = puzzles
                    .iter()
                    .filter_map(|copies| copies.iter().map(|row| measure(row)).collect());
                spreads.extend(Spread::of(solver, name, &values.collect_vec()));
            }
        }
        spreads
    }

    fn of(solver: &str, measure: &'static str, puzzles: &[Vec<f64>]) -> Option<Spread> {
        let each = |statistic: fn(&[f64]) -> Option<f64>| -> Option<Vec<f64>> {
            puzzles.iter().map(|copies| statistic(copies)).collect()
        };
        let within = mean(&each(variance)?)?;
        // A puzzle's mean carries a part of the variance between its copies, which is taken out.
        let between = (variance(&each(mean)?)? - within / puzzles[0].len() as f64).max(0.0);
        Some(Spread {
            solver: solver.to_owned(),
            measure,
            puzzles: puzzles.len(),
            between_variance: between,
            within_variance: within,
            order_share: (between + within > 0.0).then(|| within / (between + within)),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn share(puzzles: &[Vec<f64>]) -> Option<f64> {
        Spread::of("", "", puzzles)?.order_share
    }

    #[test]
    fn the_share_runs_from_all_puzzle_to_all_order() {
        assert_eq!(share(&[vec![1.0, 1.0], vec![3.0, 3.0]]), Some(0.0));
        assert_eq!(share(&[vec![1.0, 3.0], vec![3.0, 1.0]]), Some(1.0));
        // Within: 2. The means 1 and 5 have variance 8, of which 2 / 2 is from within.
        assert_eq!(share(&[vec![0.0, 2.0], vec![4.0, 6.0]]), Some(2.0 / 9.0));
        assert_eq!(share(&[vec![1.0], vec![3.0]]), None);
    }
}
