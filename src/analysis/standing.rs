//! One contestant on the cases of one group.

use std::rc::Rc;

use polars::prelude::{ChunkAgg, ChunkQuantile, ChunkVar, Float64Chunked};
use serde::Serialize;

use super::row::{Row, paired};
use super::statistics::Sorted;
use crate::results::{Clock, Status, Whole};

/// Why a contestant has no rank in a group. It is in no pair and no verdict there either.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Unranked {
    /// It gave a wrong answer, here or anywhere else in the run.
    Wrong,
    /// Most of its runs ended in an error.
    Failed,
    /// On most cases it ran out of time after spending over half of that on its set-up. The limit
    /// then says nothing about its search.
    SetUp,
}

impl Unranked {
    fn of(rows: &[Rc<Row>]) -> Option<Unranked> {
        let in_most =
            |holds: fn(&Row) -> bool| 2 * rows.iter().filter(|row| holds(row)).count() > rows.len();
        let never_searched = |row: &Row| {
            row.timing.status == Status::Timeout
                && row.timing.setup_ns.is_some_and(|setup| 2.0 * setup.get() > row.ns)
        };
        let causes = [
            (rows[0].was_ever_wrong, Unranked::Wrong),
            (in_most(|row| row.timing.status == Status::Error), Unranked::Failed),
            (in_most(never_searched), Unranked::SetUp),
        ];
        causes.into_iter().find_map(|(holds, cause)| holds.then_some(cause))
    }
}

/// A row of a summary file. A case that was not solved counts at the time limit.
#[derive(Serialize)]
pub struct Standing {
    pub group: String,
    pub solver: String,
    pub threads: usize,
    pub n: usize,
    pub solved: usize,
    /// Contestants that cannot be told apart share the best of their places.
    pub rank: Option<usize>,
    pub unranked: Option<Unranked>,
    /// What it is ranked by: its median, unless it is on a leaderboard.
    pub score_ns: Whole,

    pub median_ns: Whole,
    pub median_low_ns: Option<Whole>,
    pub median_high_ns: Option<Whole>,
    /// Whether the median is only a lower bound, which it is unless more than half were solved.
    pub censored: bool,
    pub mean_ns: Option<Whole>,
    pub std_ns: Option<Whole>,
    pub max_ns: Option<Whole>,
    /// The mean time, with twice the limit for each case that was not solved.
    pub par2_ns: Option<Whole>,
    pub limit_ns: Option<Whole>,
    pub clock: Option<Clock>,

    /// This and the fields below it are medians over the cases that have them.
    pub setup_ns: Option<Whole>,
    pub guesses: Option<f64>,
    pub nodes: Option<f64>,
    /// The time after the set-up, over the nodes.
    pub node_ns: Option<f64>,
    pub speedup: Option<f64>,
    pub work_ratio: Option<f64>,
    pub rate_speedup: Option<f64>,

    /// The baseline's total time over this one's, on the cases that both solved.
    pub total_speedup: Option<f64>,
    /// The cases that the baseline solved, and this contestant more slowly or not at all.
    pub slower: usize,
    /// The most on any case that was measured.
    pub peak_bytes: Option<Whole>,

    /// In the order of the cases. There is at least one.
    #[serde(skip)]
    pub rows: Vec<Rc<Row>>,
}

impl Standing {
    /// The standing of the contestant with these `rows`. The `baseline` is the group's first.
    pub fn of(group: &str, rows: Vec<Rc<Row>>, baseline: &[Rc<Row>]) -> Standing {
        // polars leaves a column's missing values out of each aggregate.
        let column = |value: fn(&Row) -> Option<f64>| -> Float64Chunked {
            rows.iter().map(|row| value(row)).collect()
        };
        let median = |value| column(value).median();
        let times = column(|row| Some(row.ns));
        let median_ns = Whole::rounded(times.median().unwrap_or_default());
        let penalised =
            column(|row| Some(if row.timing.is_solved() { row.ns } else { 2.0 * row.ns }));
        let (low, high) =
            Sorted::from_iter(rows.iter().map(|row| row.ns)).median_interval().unzip();
        let solved = rows.iter().filter(|row| row.timing.is_solved()).count();

        let baseline_total = column(|row| Some(row.ns * row.timing.speedup?.0)).sum();
        let own_total = column(|row| row.timing.speedup.and(Some(row.ns))).sum();
        let is_slower = |(own, baseline): &(&Row, &Row)| {
            baseline.timing.is_solved() && own.timing.speedup.is_none_or(|speedup| speedup.0 < 1.0)
        };
        Standing {
            group: group.to_owned(),
            solver: rows[0].timing.solver.to_string(),
            threads: rows[0].timing.threads,
            n: rows.len(),
            solved,
            rank: None,
            unranked: Unranked::of(&rows),
            score_ns: median_ns,
            median_ns,
            median_low_ns: low.map(Whole::rounded),
            median_high_ns: high.map(Whole::rounded),
            censored: 2 * solved <= rows.len(),
            mean_ns: times.mean().map(Whole::rounded),
            std_ns: times.std(1).map(Whole::rounded),
            max_ns: times.max().map(Whole::rounded),
            par2_ns: penalised.mean().map(Whole::rounded),
            limit_ns: rows[0].timing.limit_ns,
            clock: Clock::of(rows.iter().map(|row| row.timing.clock)),
            setup_ns: median(|row| Some(row.timing.setup_ns?.get())).map(Whole::rounded),
            // An unsolved case counts as needing more guesses than any solved one.
            guesses: median(|row| {
                if row.timing.is_solved() {
                    Some(row.timing.guesses?.get())
                } else {
                    Some(f64::INFINITY)
                }
            })
            .filter(|guesses| guesses.is_finite()),
            nodes: median(|row| Some(row.timing.nodes?.get())),
            node_ns: median(|Row { timing, .. }| {
                let search = (timing.time_ns?.get() - timing.setup_ns?.get()).max(0.0);
                Some(search / timing.nodes?.get()).filter(|time| time.is_finite())
            }),
            speedup: median(|row| Some(row.timing.speedup?.0)),
            work_ratio: median(|row| Some(row.timing.work_ratio?.0)),
            rate_speedup: median(|row| Some(row.timing.rate_speedup?.0)),
            total_speedup: baseline_total
                .zip(own_total)
                .map(|(a, b)| a / b)
                .filter(|ratio| ratio.is_finite()),
            slower: paired(&rows, baseline).filter(is_slower).count(),
            peak_bytes: rows.iter().filter_map(|row| row.timing.peak_bytes).max(),
            rows,
        }
    }

    pub fn contestant(&self) -> (&str, usize) {
        (&self.solver, self.threads)
    }

    pub fn median(&self) -> f64 {
        self.median_ns.get()
    }

    /// The 95% interval of the median.
    pub fn interval(&self) -> Option<(f64, f64)> {
        Some((self.median_low_ns?.get(), self.median_high_ns?.get()))
    }

    pub fn times(&self) -> Sorted {
        self.rows.iter().map(|row| row.ns).collect()
    }

    pub fn solved_times(&self) -> Sorted {
        self.rows.iter().filter_map(|row| Some(row.timing.time_ns?.get())).collect()
    }

    pub fn share_solved(&self) -> f64 {
        self.solved as f64 / self.n as f64
    }

    /// The number of its cases that ended with this `status`.
    pub fn count(&self, status: Status) -> usize {
        self.rows.iter().filter(|row| row.timing.status == status).count()
    }

    /// The median set-up over the median time.
    pub fn setup_share(&self) -> Option<f64> {
        Some((self.setup_ns?.get() / self.median()).min(1.0))
    }
}
