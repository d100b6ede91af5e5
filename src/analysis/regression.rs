//! `regression.csv`: the decimal logarithm of each solver's time, on one predictor at a time.

use std::rc::Rc;

use itertools::iproduct;
use serde::Serialize;

use super::row::Row;
use super::standing::Standing;
use super::statistics::{Line, Point};
use super::study::Study;
use crate::results::Table;

pub const TABLE: Table = Table::new(
    "results/regression.csv",
    "solver,predictor,n,slope,intercept,r2,slope_low,slope_high,censored",
);

/// At most this many of a regression's points are kept for drawing.
const POINTS_KEPT: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Predictor {
    Ser,
    SourceRating,
    Clues,
    Guesses,
    /// log₁₀(1 + guesses): if each guess costs the same, this is the scale on which time is linear.
    Log10Guesses,
}

impl Predictor {
    const ALL: [Predictor; 5] =
        [Self::Ser, Self::SourceRating, Self::Clues, Self::Guesses, Self::Log10Guesses];

    fn value(self, Row { case, timing, .. }: &Row) -> Option<f64> {
        Some(match self {
            Self::Ser => case.ser?.0,
            Self::SourceRating => case.source_rating?.0,
            Self::Clues => case.clues?.get(),
            Self::Guesses => timing.guesses?.get(),
            Self::Log10Guesses => (1.0 + timing.guesses?.get()).log10(),
        })
    }
}

#[derive(Serialize)]
pub struct Regression {
    pub solver: String,
    pub predictor: Predictor,
    /// The puzzles that have a value of the predictor. An unsolved one counts at the time limit.
    pub n: usize,
    /// The puzzles that were not solved. They have no guesses, so a fit on guesses lacks them.
    pub censored: usize,
    pub slope: Option<f64>,
    pub intercept: Option<f64>,
    pub r2: Option<f64>,
    pub slope_low: Option<f64>,
    pub slope_high: Option<f64>,
    /// An even selection of the points, with the extremes of each coordinate.
    #[serde(skip)]
    pub points: Vec<Point>,
}

impl Regression {
    /// The regressions of each solver, over all the groups of the `study`.
    pub fn all(study: &Study) -> Vec<Regression> {
        let solvers = study.pooled.iter().flat_map(|group| &group.standings);
        iproduct!(solvers, Predictor::ALL)
            .filter_map(|(solver, on)| Regression::of(solver, on))
            .collect()
    }

    /// There is none if no puzzle has a value of the `predictor`.
    fn of(standing: &Standing, predictor: Predictor) -> Option<Regression> {
        let point = |row: &Rc<Row>| Some((predictor.value(row)?, row.ns.log10()));
        let points: Vec<Point> = standing.rows.iter().filter_map(point).collect();
        let line = Line::fit(&points);
        let (slope_low, slope_high) = line.and_then(|line| line.slope_interval).unzip();
        (!points.is_empty()).then(|| Regression {
            solver: standing.solver.clone(),
            predictor,
            n: points.len(),
            censored: standing.n - standing.solved,
            slope: line.map(|line| line.slope),
            intercept: line.map(|line| line.intercept),
            r2: line.and_then(|line| line.r).map(|r| r * r),
            slope_low,
            slope_high,
            points: thinned(&points),
        })
    }
}

/// Few enough of `points` to draw, spanning the same ranges.
pub fn thinned(points: &[Point]) -> Vec<Point> {
    let mut kept: Vec<Point> =
        points.iter().copied().step_by(points.len().div_ceil(POINTS_KEPT).max(1)).collect();
    if kept.len() < points.len() {
        let measures: [fn(&Point) -> f64; 4] = [|p| p.0, |p| -p.0, |p| p.1, |p| -p.1];
        kept.extend(
            measures.iter().filter_map(|of| points.iter().max_by(|a, b| of(a).total_cmp(&of(b)))),
        );
    }
    kept
}
