//! The boards of the enumeration study, and the correlations among its measures.

use anyhow::Context;
use itertools::{Itertools, iproduct};
use serde::Serialize;

use super::group::Group;
use super::row::Row;
use super::statistics::Line;
use super::study::Study;
use crate::results::Table;

pub const TABLE: Table = Table::new("results/enumeration_correlation.csv", "first,second,n,r");

/// A board that some method counted in time, and rightly.
pub struct Board<'a> {
    pub group: &'a Group,
    pub solutions: f64,
}

impl Board<'_> {
    /// From the fewest solutions to the most.
    pub fn all(study: &Study) -> Vec<Board<'_>> {
        let boards = study.groups.iter().filter_map(|group| {
            let mut rows = group.standings.iter().map(|standing| &*standing.rows[0]);
            Some(Board { group, solutions: rows.find_map(solutions)? })
        });
        boards.sorted_by(|a, b| a.solutions.total_cmp(&b.solutions)).collect()
    }

    /// The time of a `counter`, which is a method and a thread count, if it finished.
    pub fn time(&self, counter: (&str, usize)) -> Option<f64> {
        self.group.standing(counter).filter(|found| !found.censored).map(|found| found.median())
    }
}

fn solutions(Row { timing, .. }: &Row) -> Option<f64> {
    timing.time_ns.and(timing.solutions.as_ref())?.parse().ok()
}

pub struct Correlations {
    /// They are of the parallel enumerator on this many threads, the most that were tried.
    pub threads: usize,
    /// The measures that vary, and so have correlations.
    pub measures: Vec<&'static str>,
    /// One for each pair of `measures`, in reading order.
    pub pairs: Vec<Correlation>,
}

/// Pearson's r over the boards.
#[derive(Serialize)]
pub struct Correlation {
    first: &'static str,
    second: &'static str,
    n: usize,
    pub r: Option<f64>,
}

type Measure = (&'static str, fn(&Row) -> Option<f64>);

/// Times and counts span seven powers of ten. On a linear scale, one board would decide everything.
const MEASURES: [Measure; 6] = [
    ("empty cells", |row| Some(row.case.empty_cells? as f64)),
    ("log search space", |row| Some(row.case.search_space_log10?.0)),
    ("log solutions", |row| solutions(row).filter(|&count| count > 0.0).map(f64::log10)),
    ("log sequential time", |row| Some((row.ns * row.timing.speedup?.0).log10())),
    ("log parallel time", |row| Some(row.timing.time_ns?.get().log10())),
    ("speed-up", |row| Some(row.timing.speedup?.0)),
];

impl Correlations {
    pub fn of(study: &Study) -> anyhow::Result<Correlations> {
        for Row { case, timing, .. } in study.rows.iter().map(|row| &**row) {
            let cause =
                || format!("in enumeration.csv, the solutions of {} are not a number", &*case.name);
            timing
                .solutions
                .iter()
                .try_for_each(|count| count.parse::<f64>().map(drop))
                .with_context(cause)?;
        }
        let threads = study.rows.iter().map(|row| row.timing.threads).max().unwrap_or(1);
        let rows = study.rows.iter().filter(|row| row.contestant() == ("parallel", threads));
        let correlate = |((first, x), (second, y)): (Measure, Measure)| {
            let points = rows.clone().filter_map(|row| x(row).zip(y(row))).collect_vec();
            let line = Line::fit(&points).filter(|line| line.slope_interval.is_some());
            let r = line.and_then(|line| line.r).filter(|r| r.is_finite());
            Correlation { first, second, n: points.len(), r }
        };
        let varying =
            MEASURES.into_iter().filter(|&measure| correlate((measure, measure)).r.is_some());
        let pairs = iproduct!(varying.clone(), varying.clone()).map(correlate).collect();
        Ok(Correlations { threads, measures: varying.map(|(name, _)| name).collect(), pairs })
    }
}
