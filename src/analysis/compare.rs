//! Two runs side by side, puzzle for puzzle.

use std::collections::HashMap;
use std::rc::Rc;

use anyhow::{Context, ensure};
use itertools::{Itertools, iproduct};
use serde::Serialize;

use super::estimate::{Estimate, Variance};
use super::load;
use super::row::{Round, Row, group_by, round_means};
use super::statistics::{LEAST_FOR_STUDENT, RISK, Sorted, mean};
use super::study::{POOLED, Study};
use crate::common::{Problem, Remedy};
use crate::results::{Clock, Folder, Layout, Manifest, Status, differences};

/// A new time-out is held against the second run only if the first took less than this share of
/// the limit. A puzzle that is nearer to the limit crosses it by chance.
const CLEAR_OF_LIMIT: f64 = 0.25;

/// One solver in one group. The ratio is the second run's time over the first's.
#[derive(Serialize)]
pub struct Ratio {
    pub solver: String,
    pub tier: String,
    /// The puzzles that both runs solved.
    pub pairs: usize,
    /// The puzzles that only the first run solved.
    pub lost: usize,
    /// The puzzles that only the second run solved.
    pub gained: usize,
    /// The geometric mean, and its interval.
    pub ratio: Option<f64>,
    pub low: Option<f64>,
    pub high: Option<f64>,
    pub study: &'static str,
    /// The geometric mean of the ratio of guesses, each with one added. It has no noise.
    pub guess_ratio: Option<f64>,
    /// Those of the lost puzzles that noise cannot explain.
    #[serde(skip)]
    clearly_lost: usize,
    #[serde(skip)]
    estimate: Option<Estimate>,
}

#[derive(Default)]
pub struct Comparison {
    pub ratios: Vec<Ratio>,
    /// Reasons to doubt that the runs can be compared.
    pub warnings: Vec<String>,
    /// Whether the first and the second run were made on a busy machine. The reference work is too
    /// short to be preempted, so it does not cancel that slowdown.
    pub was_busy: [bool; 2],
    /// What the ratios leave out: studies and solvers that the second run lacks, and puzzles that
    /// either does.
    unjudged: Vec<String>,
}

/// A solver's row for one puzzle in each run.
type Both<'a> = [&'a Rc<Row>; 2];

/// The rows of the solver that the others are set against, by the place of their case in the first
/// run.
type Yardstick<'a> = HashMap<usize, Both<'a>>;

impl Comparison {
    /// Compares each study of solvers that the `folders` have, among those with these `layouts`.
    pub fn of(
        folders: [&Folder; 2],
        layouts: &[Layout],
        relative_to: Option<&str>,
    ) -> anyhow::Result<Comparison> {
        let manifests = [Manifest::load(folders[0])?, Manifest::load(folders[1])?];
        let was_busy =
            manifests.each_ref().map(|run| run.as_ref().is_some_and(Manifest::was_machine_busy));
        let mut comparison =
            Comparison { warnings: conditions(&manifests), was_busy, ..Default::default() };
        let mut shared = Vec::new();
        for layout in layouts.iter().filter(|layout| layout.times_solvers()) {
            let load =
                |run: usize| load::whole_study(folders[run], manifests[run].as_ref(), layout);
            match (load(0)?, load(1)?) {
                (Some(first), Some(second)) => shared.push([first, second]),
                (Some(_), None) => {
                    comparison.leave_out(format!("the second run lacks the {} study", layout.name))
                }
                (None, _) => {}
            }
        }
        let [first, second] = folders.map(|folder| folder.0.display());
        ensure!(!shared.is_empty(), "{first} and {second} have no study of solvers in common");
        shared.iter().try_for_each(|studies| comparison.add(studies, relative_to))?;
        let unjudged = comparison.unjudged.join("; ");
        ensure!(
            !comparison.ratios.is_empty(),
            Problem::new(format!("nothing can be compared: {unjudged}"), Remedy::SameSample)
        );
        if let Some(name) = relative_to {
            let is_there = comparison.ratios.iter().any(|ratio| ratio.solver == name);
            ensure!(is_there, "the runs cannot be compared on {name}");
        }
        comparison.set_intervals();
        comparison.warnings = comparison.warnings.into_iter().unique().collect();
        Ok(comparison)
    }

    /// Each reason why the second run cannot be called at most `threshold` times as slow.
    pub fn objections(&self, threshold: f64) -> Vec<String> {
        let objection =
            |Ratio { solver, tier, study, pairs, lost, clearly_lost, low, .. }: &Ratio| {
                let cause = match low {
                    _ if *clearly_lost > 0 => format!("no longer solves {lost}"),
                    Some(low) if *low > threshold => format!("is over {threshold} times as slow"),
                    None if tier == POOLED && pairs + lost > 0 => {
                        "has too few puzzles to judge by".to_owned()
                    }
                    _ => return None,
                };
                Some(format!("{solver} ({tier}) {cause}, in the {study} study"))
            };
        self.ratios.iter().filter_map(objection).chain(self.unjudged.clone()).unique().collect()
    }

    fn leave_out(&mut self, cause: String) {
        self.warnings.push(cause.clone());
        self.unjudged.push(cause);
    }

    fn add(
        &mut self,
        [first, second]: &[Study; 2],
        relative_to: Option<&str>,
    ) -> anyhow::Result<()> {
        let name = first.layout.name;
        let (places, one, other) = (shared_cases(first, second), first.cases(), second.cases());
        match places.len() {
            0 => self.leave_out(format!("the samples of the {name} study differ and share no puzzle")),
            both if both < one.max(other) => self.leave_out(format!(
                "the samples of the {name} study differ: of {one} and {other} puzzles, only the {both} in both are compared"
            )),
            _ => {}
        }
        let later: HashMap<_, _> =
            second.rows.iter().map(|row| ((row.index, row.contestant()), row)).collect();
        let both = first.rows.iter().filter_map(|row| {
            Some([row, *later.get(&(*places.get(&row.index)?, row.contestant()))?])
        });
        let solvers = group_by(both, |[row, _]| row.contestant());
        let yardstick = solvers.iter().find(|rows| Some(&*rows[0][0].timing.solver) == relative_to);
        let yardstick = yardstick.map(|rows| yardstick_of(rows)).transpose()?;

        for rows in &solvers {
            let solver = first.label(rows[0][0].contestant());
            let clock = |run: usize| Clock::of(rows.iter().map(|both| both[run].timing.clock));
            let [one, other] = [0, 1].map(|run| clock(run).unwrap_or(Clock::Wall));
            if (one != other || one == Clock::Mixed) && rows.iter().any(is_solved) {
                let (one, other) = (one.name(), other.name());
                self.leave_out(format!("{solver} is not compared: its clock is `{one}` in the first run and `{other}` in the second"));
                continue;
            }
            if yardstick.is_none()
                && rows
                    .iter()
                    .filter(|both| is_solved(both))
                    .flatten()
                    .any(|row| reference(row).is_none())
            {
                self.warnings.push("a run has no times of the reference work, so the intervals allow for unknown drift".to_owned());
            }
            let mut by_group =
                rows.iter().copied().into_group_map_by(|[row, _]| row.case.group_name());
            let groups = first
                .groups
                .iter()
                .filter_map(|group| Some((&*group.name, by_group.remove(&group.name)?)));
            for (group, rows) in groups.chain([(POOLED, rows.clone())]) {
                self.ratios.push(Ratio::of(name, group, &solver, &rows, yardstick.as_ref()));
            }
        }
        let [before, after] = [first, second].map(Study::contestants);
        for &(solver, _) in before.iter().filter(|solver| !after.contains(solver)) {
            self.leave_out(format!("{solver} is not in the second run"));
        }
        let added = after.iter().filter(|solver| !before.contains(solver));
        self.warnings.extend(added.map(|(solver, _)| format!("{solver} is not in the first run")));
        Ok(())
    }

    /// Any one interval may fail a comparison, so each is widened by Bonferroni's method: those of
    /// the pooled rows all hold together 95% of the time, and so do those of the other rows.
    fn set_intervals(&mut self) {
        let rows = self
            .ratios
            .iter()
            .filter(|ratio| ratio.estimate.is_some())
            .counts_by(|ratio| ratio.tier == POOLED);
        for ratio in &mut self.ratios {
            let interval =
                |estimate: Estimate| estimate.interval(RISK / rows[&(ratio.tier == POOLED)] as f64);
            (ratio.low, ratio.high) = ratio.estimate.and_then(interval).unzip();
        }
    }
}

fn is_solved(both: &Both) -> bool {
    both.iter().all(|row| row.timing.is_solved())
}

fn yardstick_of<'a>(rows: &[Both<'a>]) -> anyhow::Result<Yardstick<'a>> {
    let solved: Yardstick =
        rows.iter().copied().filter(is_solved).map(|both| (both[0].index, both)).collect();
    let name = &*rows[0][0].timing.solver;
    Some(solved)
        .filter(|solved| !solved.is_empty())
        .with_context(|| format!("{name} solved no puzzle in both runs"))
}

impl Ratio {
    fn of(
        study: &'static str,
        group: &str,
        solver: &str,
        rows: &[Both],
        yardstick: Option<&Yardstick>,
    ) -> Ratio {
        let solved = rows.iter().copied().filter(is_solved).collect_vec();
        let (logs, noise) = without_drift(&solved, yardstick);
        let is_batch = rows[0][0].is_batch();
        let estimate = Estimate::of(&logs, noise.into_iter().chain(Variance::of_cases(&logs)));
        let guesses = |row: &Row| Some(row.timing.guesses?.get().ln_1p());
        let guesses =
            solved.iter().filter_map(|[before, after]| Some(guesses(after)? - guesses(before)?));

        let only = |run: usize| {
            rows.iter().filter(move |both| both[run].timing.is_solved() && !is_solved(both))
        };
        let is_clear = |[before, after]: &&Both| {
            after.timing.status != Status::Timeout || before.ns < CLEAR_OF_LIMIT * after.ns
        };
        Ratio {
            solver: solver.to_owned(),
            tier: group.to_owned(),
            pairs: logs.len(),
            lost: only(0).count(),
            gained: only(1).count(),
            ratio: mean(&logs).map(f64::exp),
            low: None,
            high: None,
            study,
            guess_ratio: mean(&guesses.collect_vec()).map(f64::exp),
            clearly_lost: only(0).filter(is_clear).count(),
            estimate: estimate.filter(|_| logs.len() >= LEAST_FOR_STUDENT || is_batch),
        }
    }
}

/// What to take off the log time of a `row`, so that it becomes the median of each run's time over
/// the reference work of its turn.
fn reference(row: &Row) -> Option<f64> {
    let median = |value: fn(&Round) -> Option<f64>| {
        row.rounds.iter().filter_map(value).collect::<Sorted>().median()
    };
    Some(
        median(|round| Some(round.log_time))?
            - median(|round| Some(round.log_time - round.log_reference?))?,
    )
}

/// The log ratio on each of the `solved` puzzles, and the noise between the rounds of each run.
///
/// A machine's speed drifts between two runs. Each time is therefore divided by that of the
/// `yardstick` on the same puzzle, or else by that of the reference work in the same turns.
fn without_drift(solved: &[Both], yardstick: Option<&Yardstick>) -> (Vec<f64>, Vec<Variance>) {
    let log_ratio = |[before, after]: &Both| (after.ns / before.ns).ln();
    let means = |rows: &[Both], run: usize, value: fn(&Round) -> Option<f64>| {
        round_means(rows.iter().map(|both| &**both[run]), None, value).unwrap_or_default()
    };
    let series = |rows: &[Both], run: usize| means(rows, run, |round| Some(round.log_time));
    let Some(yardstick) = yardstick else {
        let net = |both: &Both| Some(log_ratio(both) - (reference(both[1])? - reference(both[0])?));
        let noise = |run| {
            Variance::of_rounds(&means(solved, run, |round| {
                Some(round.log_time - round.log_reference?)
            }))
        };
        return match solved.iter().map(net).collect() {
            Some(logs) => (logs, vec![noise(0), noise(1)]),
            None => (solved.iter().map(log_ratio).collect(), vec![Variance::UNMEASURED; 2]),
        };
    };
    let (own, other): (Vec<Both>, Vec<Both>) =
        solved.iter().filter_map(|&both| Some((both, *yardstick.get(&both[0].index)?))).unzip();
    let noise = [0, 1].map(|run| {
        let [own, other] = [&own, &other].map(|rows| series(rows, run));
        Variance::of_rounds(&own.iter().zip(other).map(|(own, other)| own - other).collect_vec())
    });
    (
        own.iter().zip(&other).map(|(own, other)| log_ratio(own) - log_ratio(other)).collect(),
        noise.into(),
    )
}

/// The place in the `second` study of each case of the `first`. Puzzles are matched by their givens,
/// pencil marks, constraints and boxes, since two data files number them differently. A file may hold
/// a puzzle more than once, and each copy is matched once.
fn shared_cases(first: &Study, second: &Study) -> HashMap<usize, usize> {
    let places = |study: &Study| {
        let cases = study.rows.iter().unique_by(|row| row.index);
        cases
            .map(|row| (row.case.get_puzzle_key().ok_or(row.case.name.clone()), row.index))
            .into_group_map()
    };
    let mut later = places(second);
    places(first)
        .into_iter()
        .flat_map(|(key, places)| places.into_iter().zip(later.remove(&key).unwrap_or_default()))
        .collect()
}

/// How the machines and the limits of the two runs differ.
fn conditions(manifests: &[Option<Manifest>; 2]) -> Vec<String> {
    let [Some(one), Some(other)] = manifests else {
        return vec!["a run has no run.json, so the machines may differ".to_owned()];
    };
    let machines = iproduct!(&one.machines, &other.machines);
    let machines = machines
        .flat_map(|(here, there)| differences(&there.hardware(), &here.hardware()))
        .unique()
        .join("; ");
    let (one, other) = (&one.settings, &other.settings);
    let limits =
        [one, other].map(|run| [run.timeout_ns, run.suite_timeout_ns, run.scaling_timeout_ns]);
    let warnings = [
        (!machines.is_empty(), &*format!("the machines differ: in the second run, {machines}")),
        (one.threads != other.threads && one.studies == other.studies, "the thread counts differ"),
        (
            limits[0] != limits[1],
            "the time limits differ, and with them which puzzles count as solved",
        ),
    ];
    warnings
        .into_iter()
        .filter(|(holds, _)| *holds)
        .map(|(_, warning)| warning.to_owned())
        .collect()
}
