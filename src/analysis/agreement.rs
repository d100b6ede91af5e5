//! `tier_agreement.csv`: the data file's own rating against the computed SER.

use itertools::Itertools;
use serde::Serialize;
use sudoku_solvers::Tier;

use super::regression::thinned;
use super::statistics::Line;
use super::study::Study;
use crate::results::Table;

pub const TABLE: Table = Table::new("results/tier_agreement.csv", "source_tier,ser_tier,puzzles");

/// The puzzles that are in one tier by the file's rating, and in one by SER.
#[derive(Serialize)]
pub struct TierPair {
    source_tier: &'static str,
    ser_tier: &'static str,
    puzzles: usize,
}

pub struct Agreement {
    /// The puzzles in each tier by the file's rating (the outer index) and by SER.
    pub counts: [[usize; 4]; 4],
    /// Some of the pairs of the file's rating and SER.
    pub points: Vec<(f64, f64)>,
    pub correlation: Option<f64>,
    /// Whether the file's rating is the SER of every puzzle, and so may be called SER.
    pub is_identical: bool,
}

impl Agreement {
    /// The agreement over the puzzles of the `study`, unless none of them has both ratings.
    pub fn of(study: &Study) -> Option<Agreement> {
        let cases = study.rows.iter().unique_by(|row| row.index).map(|row| &row.case);
        let pairs =
            cases.filter_map(|case| Some((case.source_rating?.0, case.ser?.0))).collect_vec();
        let mut counts = [[0; 4]; 4];
        for &(source, ser) in &pairs {
            counts[Tier::of(source) as usize][Tier::of(ser) as usize] += 1;
        }
        (!pairs.is_empty()).then(|| Agreement {
            counts,
            points: thinned(&pairs),
            correlation: Line::fit(&pairs).and_then(|line| line.r),
            is_identical: pairs.iter().all(|(source, ser)| source == ser),
        })
    }

    pub fn puzzles(&self) -> usize {
        self.counts.as_flattened().iter().sum()
    }

    /// The puzzles that both ratings put in the same tier.
    pub fn agreeing(&self) -> usize {
        (0..4).map(|tier| self.counts[tier][tier]).sum()
    }

    pub fn rows(&self) -> Vec<TierPair> {
        let row = |source: Tier, ser: Tier| {
            let puzzles = self.counts[source as usize][ser as usize];
            TierPair { source_tier: source.name(), ser_tier: ser.name(), puzzles }
        };
        Tier::ALL.into_iter().flat_map(|source| Tier::ALL.map(|ser| row(source, ser))).collect()
    }
}
