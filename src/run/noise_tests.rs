//! The rounds, the test and `compare` together, on a fake machine whose speed drifts.

use std::sync::Mutex;
use std::time::Duration;

use itertools::Itertools;
use rand_distr::{Distribution, StandardNormal};
use sudoku_solvers::CancelFlag;
use sudoku_solvers::random::{Generator, seeded};

use crate::analysis::{Analysis, Comparison};
use crate::results::{Case, Folder, Layout, Measurement, Table};
use crate::study::{Clock, Contestant, Recorder, Rounds, Schedule, Stopwatch, Task};

const PUZZLES: usize = 200;

/// Its speed wanders by a fifth within a round, and differs as much from one run to the next.
struct Machine(Mutex<State>);

struct State {
    now: Duration,
    log_slowness: f64,
    level: f64,
    rng: Generator,
}

impl Machine {
    fn new(seed: u64) -> Machine {
        let machine = Machine(Mutex::new(State {
            now: Duration::ZERO,
            log_slowness: 0.0,
            level: 0.0,
            rng: seeded(seed, 1),
        }));
        let level = machine.normal(0.2);
        machine.0.lock().unwrap().level = level;
        machine
    }

    fn normal(&self, deviation: f64) -> f64 {
        deviation * Distribution::<f64>::sample(&StandardNormal, &mut self.0.lock().unwrap().rng)
    }

    /// Spends about this long. One piece of work in a few hundred is paused by another program.
    fn work(&self, nanoseconds: f64) {
        let (step, jitter, is_paused) =
            (self.normal(0.01), self.normal(0.05), self.normal(1.0) > 2.7);
        let mut state = self.0.lock().unwrap();
        state.log_slowness = 0.999 * state.log_slowness + step;
        let time = nanoseconds * (state.level + state.log_slowness + jitter).exp();
        state.now += Duration::from_nanos(time as u64 + if is_paused { 3_000_000 } else { 0 });
    }
}

impl Clock for Machine {
    fn now(&self) -> Duration {
        self.0.lock().unwrap().now
    }

    fn cpu(&self) -> Duration {
        self.now()
    }

    fn do_reference_work(&self) {
        self.work(50_000.0);
    }
}

/// An engine whose every process has a speed of its own.
struct Engine<'a> {
    name: String,
    slowness: f64,
    process: Mutex<f64>,
    machine: &'a Machine,
}

impl Contestant<f64> for Engine<'_> {
    fn name(&self) -> &str {
        &self.name
    }

    fn run(&self, work: &f64, _: usize, stopwatch: &Stopwatch) -> anyhow::Result<Measurement> {
        Ok(stopwatch
            .time(|_| self.machine.work(work * self.slowness * *self.process.lock().unwrap()))
            .1)
    }

    fn warm_up(&self, _: &[Task<f64>], _: &Stopwatch) -> anyhow::Result<()> {
        *self.process.lock().unwrap() = self.machine.normal(0.03).exp();
        Ok(())
    }

    fn is_restarted(&self) -> bool {
        true
    }
}

impl Recorder for Vec<(Case, Measurement)> {
    fn record(&mut self, case: &Case, run: &Measurement) -> anyhow::Result<()> {
        self.push((case.clone(), run.clone()));
        Ok(())
    }
}

fn layouts() -> Vec<Layout> {
    vec![Layout::standard("fake")]
}

/// Times an engine of each `slowness`, in a temporary folder.
fn bench(seed: u64, slowness: &[f64]) -> (tempfile::TempDir, Folder) {
    let (machine, cancel, limit) =
        (Machine::new(seed), CancelFlag::default(), Duration::from_secs(1));
    let engine = |(number, &slowness)| Engine {
        name: format!("e{number}"),
        slowness,
        process: Mutex::new(1.0),
        machine: &machine,
    };
    let engines = slowness.iter().enumerate().map(engine).collect_vec();
    let task = |number: usize| {
        Task::new(
            Case { group: "only".into(), ..Case::named(&number.to_string()) },
            10_000.0 + 500.0 * number as f64,
        )
    };
    let (tasks, mut runs) = ((0..PUZZLES).map(task).collect_vec(), Vec::new());
    let stopwatch = Stopwatch { clock: &machine, limit, cancel: &cancel };
    let mut rounds =
        Rounds::new(&engines, stopwatch, Schedule::every_round(limit), 5, seeded(seed, 0));
    let timings = tasks.iter().zip(rounds.measure(&tasks, &mut runs).unwrap());
    let timings =
        timings.flat_map(|(task, all)| all.into_iter().map(|timing| (task.case.clone(), timing)));

    let scratch = tempfile::tempdir().unwrap();
    let folder = Folder(scratch.path().to_owned());
    folder.create().unwrap();
    let save = |table: &Table, rows: Vec<_>| {
        std::fs::write(folder.path(&table.name), table.text(rows).unwrap()).unwrap()
    };
    save(&layouts()[0].timings, timings.collect());
    save(&layouts()[0].runs, runs);
    (scratch, folder)
}

/// The rank of each engine, and how many pairs of the first eight are called different.
fn ranks(seed: u64, slowness: &[f64]) -> (Vec<usize>, usize) {
    let (_scratch, folder) = bench(seed, slowness);
    let analysis = Analysis::of(&folder, layouts()).unwrap();
    let group = &analysis.studies[0].groups[0];
    let alarms =
        group.pairs.iter().filter(|pair| pair.second != "e8" && pair.p_value.unwrap() < 0.05);
    (group.standings.iter().map(|own| own.rank.unwrap()).collect(), alarms.count())
}

#[test]
fn eight_copies_share_a_rank_and_a_slower_one_is_caught() {
    let slowness = [1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.3];
    let runs = (0..10).map(|seed| ranks(seed, &slowness)).collect_vec();
    assert!(runs.iter().filter(|(_, alarms)| *alarms > 0).count() <= 1, "{runs:?}");
    assert!(
        runs.iter().filter(|(ranks, _)| ranks == &[1, 1, 1, 1, 1, 1, 1, 1, 9]).count() >= 9,
        "{runs:?}"
    );
}

#[test]
fn compare_cancels_drift_and_catches_a_slow_down_with_no_reference_solver() {
    let failures = |slowness: f64| {
        let fails = |&seed: &u64| {
            let (before, after) = (bench(2 * seed, &[1.0]), bench(2 * seed + 1, &[slowness]));
            !Comparison::of([&before.1, &after.1], &layouts(), None)
                .unwrap()
                .objections(1.1)
                .is_empty()
        };
        (0..10).filter(fails).count()
    };
    assert_eq!((failures(1.0), failures(1.3) >= 9), (0, true));
}
