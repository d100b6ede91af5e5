//! The one kind of measurement, which every study makes.

use std::fmt::Display;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use sudoku_solvers::formats::spreadsheet_safe;

use super::cells::{Clock, Name, Positive, Status, Whole};

/// One timed run of a contestant on a case, or the [median](Self::of_repeats) of its repeats.
///
/// A study fills the fields that apply to it. `docs/results.md` says what each one means.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Measurement {
    pub solver: Name,
    pub threads: usize,
    /// The round of a single run, from 1.
    pub repeat: usize,
    /// The number of runs behind a median.
    pub repeats: usize,
    pub status: Status,
    /// What went wrong.
    pub detail: Option<String>,

    /// By the `clock` of an engine, and by ours for any other contestant.
    pub time_ns: Option<Whole>,
    pub clock: Option<Clock>,
    /// By our clock.
    pub wall_ns: Option<Whole>,
    /// Just before an engine's run: the round trip of the bare pipe, and of the wake-up puzzle.
    pub pipe_ns: Option<Whole>,
    pub ping_ns: Option<Whole>,
    /// The time of the fixed reference work at the start of this run's turn.
    pub reference_ns: Option<Whole>,
    pub min_ns: Option<Whole>,
    pub max_ns: Option<Whole>,
    pub limit_ns: Option<Whole>,
    /// The part of the time that came before the first node of the search.
    pub setup_ns: Option<Whole>,

    pub guesses: Option<Whole>,
    pub nodes: Option<Whole>,
    pub peak_bytes: Option<Whole>,
    /// A count, as text, because it can be too large for any integer type.
    pub solutions: Option<String>,

    /// The size of a batch.
    pub puzzles: Option<Whole>,
    pub startup_ns: Option<Whole>,
    pub per_puzzle_ns: Option<Whole>,
    pub puzzles_per_second: Option<Whole>,

    /// The time of the study's baseline over this one.
    pub speedup: Option<Positive>,
    pub work_ratio: Option<Positive>,
    pub rate_speedup: Option<Positive>,
}

impl Measurement {
    pub fn is_solved(&self) -> bool {
        self.status == Status::Solved
    }

    /// This run, as that of the contestant and the round of `slot`.
    pub fn in_slot(self, slot: &Measurement) -> Measurement {
        let Measurement { threads, repeat, .. } = *slot;
        Measurement { solver: slot.solver.clone(), threads, repeat, ..self }
    }

    /// Gives an engine's run the time by our clock, less the cost of our pipe. That cost is known
    /// only roughly, so the time is never put below a tenth of it.
    pub fn use_our_clock(&mut self) {
        let pipe = self.pipe_ns.map_or(0, u64::from);
        self.time_ns =
            self.wall_ns.map(|wall| u64::from(wall).saturating_sub(pipe).max(pipe / 10).into());
        self.clock = Some(Clock::Wall);
    }

    pub fn timed_out(self) -> Measurement {
        Measurement { status: Status::Timeout, ..self }
    }

    /// This run, marked as failed. The `cause` may quote an outside solver, so it is made harmless.
    pub fn failed(self, status: Status, cause: impl Display) -> Measurement {
        let line: String =
            cause.to_string().replace(char::is_control, " ").chars().take(300).collect();
        let detail = Some(spreadsheet_safe(line.trim()).into_owned());
        Measurement { status, detail: detail.filter(|text| !text.is_empty()), ..self }
    }

    /// What the `runs` of one contestant on one case come to. It has the worst of their statuses,
    /// and it has a time and counts only if every run was solved.
    pub fn of_repeats(runs: &[Measurement]) -> Option<Measurement> {
        let worst = runs.iter().max_by_key(|run| run.status)?;
        let solved = if worst.is_solved() { runs } else { &[] };
        let times = || solved.iter().filter_map(|run| run.time_ns);
        Some(Measurement {
            repeats: runs.len(),
            time_ns: median(times()),
            clock: Clock::of(solved.iter().map(|run| run.clock)),
            min_ns: times().min(),
            max_ns: times().max(),
            setup_ns: median(runs.iter().filter_map(|run| run.setup_ns)),
            guesses: median(solved.iter().filter_map(|run| run.guesses)),
            nodes: median(solved.iter().filter_map(|run| run.nodes)),
            peak_bytes: runs.iter().filter_map(|run| run.peak_bytes).max(),
            ..worst.clone()
        })
    }

    /// Fills in how this compares with the `baseline` on the same case.
    ///
    /// A search can finish early by going faster, or by being lucky in where it looks. The nodes
    /// tell the two apart: the speed-up per node owes nothing to luck.
    pub fn set_against(&mut self, baseline: &Measurement) {
        let ratio = |above: Option<Whole>, below: Option<Whole>| {
            Some(above?.get() / below?.get()).filter(|ratio| ratio.is_normal())
        };
        let (speedup, work) =
            (ratio(baseline.time_ns, self.time_ns), ratio(self.nodes, baseline.nodes));
        self.speedup = speedup.map(Positive);
        self.work_ratio = work.map(Positive);
        self.rate_speedup = speedup.zip(work).map(|(speedup, work)| Positive(speedup * work));
    }
}

/// The median, rounded down.
fn median(values: impl Iterator<Item = Whole>) -> Option<Whole> {
    let sorted = values.map(u64::from).sorted().collect_vec();
    Some(sorted.get(sorted.len() / 2)?.midpoint(sorted[(sorted.len() - 1) / 2]).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn runs(times: &[u64]) -> Vec<Measurement> {
        let run = |&time: &u64| Measurement { time_ns: Some(time.into()), ..Default::default() };
        times.iter().map(run).collect()
    }

    #[test]
    fn the_median_ignores_an_outlier() {
        let odd = Measurement::of_repeats(&runs(&[30, 9000, 10, 20, 40])).unwrap();
        assert_eq!([odd.min_ns, odd.time_ns, odd.max_ns], [10, 30, 9000].map(|ns| Some(ns.into())));
        let even = Measurement::of_repeats(&runs(&[40, 10, 9000, 20])).unwrap();
        assert_eq!(even.time_ns, Some(30.into()));
    }

    #[test]
    fn one_bad_repeat_leaves_no_time_and_the_worst_status() {
        let mut runs = runs(&[10, 20, 30]);
        runs[0] = runs[0].clone().failed(Status::Wrong, "=lie\n");
        runs[2] = runs[2].clone().timed_out();
        let timing = Measurement::of_repeats(&runs).unwrap();
        assert_eq!((timing.status, timing.time_ns), (Status::Wrong, None));
        assert_eq!(timing.detail.as_deref(), Some("'=lie"));
    }
}
