//! `gaps.csv`: how much of the gap between two solvers is the size of the search, and how much the
//! cost of a step.
//!
//! A search's size is its guesses plus one, which every solver counts alike. A step is all the work
//! between two guesses, so its cost is the time over the size. The two ratios multiply to the ratio
//! of the times.

use itertools::Itertools;
use serde::Serialize;

use super::row::{Row, paired};
use super::standing::Standing;
use super::statistics::mean;
use super::study::Study;
use crate::results::Table;

pub const TABLE: Table = Table::new(
    "results/gaps.csv",
    "suite,solver,baseline,n,same_guesses,time_ratio,size_ratio,step_ratio",
);

/// The solver that the others are set against, if the study has it.
const USUAL_BASELINE: &str = "dlx";

/// A solver over the baseline. Each ratio is a geometric mean over the puzzles that both solved.
#[derive(Serialize)]
pub struct Gap {
    pub suite: String,
    pub solver: String,
    pub baseline: String,
    pub n: usize,
    /// The puzzles on which the two made the same number of guesses.
    pub same_guesses: usize,
    pub time_ratio: f64,
    pub size_ratio: f64,
    pub step_ratio: f64,
}

impl Gap {
    /// Each solver that counts its guesses, in each group in which it and the baseline both have a
    /// rank and solved most cases. A study whose groups are pooled has only its pooled group.
    pub fn all(study: &Study) -> Vec<Gap> {
        let counting =
            study.rows.iter().filter(|row| row.timing.guesses.is_some() && !row.was_ever_wrong);
        let Some(baseline) =
            counting.map(|row| row.contestant()).find_or_first(|&(name, _)| name == USUAL_BASELINE)
        else {
            return Vec::new();
        };
        let is_usable = |own: &&Standing| own.rank.is_some() && !own.censored;
        let pairs = study.tested_groups().iter().flat_map(|group| {
            let others = group
                .standings
                .iter()
                .filter(is_usable)
                .filter(move |own| own.contestant() != baseline);
            others.cartesian_product(group.standing(baseline).filter(is_usable))
        });
        pairs.filter_map(|(own, baseline)| Gap::of(own, baseline)).collect()
    }

    fn of(own: &Standing, baseline: &Standing) -> Option<Gap> {
        let size = |row: &Row| Some(row.timing.guesses?.get() + 1.0);
        let logs = |(own, other): (&Row, &Row)| {
            Some(((own.ns / other.ns).ln(), (size(own)? / size(other)?).ln()))
        };
        let (times, sizes): (Vec<f64>, Vec<f64>) =
            paired(&own.rows, &baseline.rows).filter_map(logs).unzip();
        let (time_ratio, size_ratio) = (mean(&times)?.exp(), mean(&sizes)?.exp());
        Some(Gap {
            suite: own.group.clone(),
            solver: own.solver.clone(),
            baseline: baseline.solver.clone(),
            n: times.len(),
            same_guesses: sizes.iter().filter(|&&log| log == 0.0).count(),
            time_ratio,
            size_ratio,
            step_ratio: time_ratio / size_ratio,
        })
    }
}
