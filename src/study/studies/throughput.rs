//! Whole programs on files of puzzles: the batch engines, and this program with each solver.

use std::collections::HashSet;
use std::time::Duration;

use anyhow::Context as _;
use itertools::Itertools;
use sudoku_solvers::solve::{BatchEngine, SolveError};
use sudoku_solvers::{Deadline, Grid, Shape, Transform};

use super::suites;
use crate::results::layout::{self, SUITE_PUZZLES};
use crate::results::{Case, Clock, Measurement, Name, Status, Whole, nanoseconds};
use crate::study::context::Context;
use crate::study::definition::Study;
use crate::study::engine_files;
use crate::study::puzzle::{ReferencePuzzle, one_blank, read_tasks};
use crate::study::race::{Measure, Race};
use crate::study::setup::Setup;
use crate::study::solver::{NamedSolver, failure};
use crate::study::streams::Stream;
use crate::study::timing::{Contestant, Schedule, Stopwatch, Task};

/// A program that would take more than a fifth of the time limit on the whole batch gets a tenth of
/// it, and so on down to this many puzzles, or to one copy of each.
const SMALLEST_PART: usize = 50;

pub fn study() -> Study {
    Study {
        layout: layout::throughput(),
        is_wanted: Some(|settings| !settings.batch_engines.is_empty()),
        schedule: |settings| Schedule {
            budget: Some(settings.timeout() / 2),
            ..Schedule::while_quick(settings.timeout())
        },
        prepare,
        ..suites::study()
    }
}

fn prepare(setup: &mut Setup) -> anyhow::Result<Box<dyn Measure>> {
    let solve_command = setup.solve_command.context("batches cannot be run from here")?;
    let mut programs = Vec::new();
    for solver in setup.solvers_for_any_size()?.into_iter().filter(|solver| !solver.is_engine()) {
        let engine = BatchEngine::new(&solve_command(&solver.name, solver.threads)?)?;
        programs.push(Program { name: solver.name.clone(), engine, built_in: Some(solver) });
    }
    for (name, command) in &setup.manifest.settings.batch_engines {
        // With no time to run in, this only shows that the program can be started.
        let start =
            |engine: BatchEngine| engine.run(&[], &Deadline::after(Duration::ZERO)).map(|_| engine);
        let engine = BatchEngine::new(command).and_then(start);
        let engine = engine.with_context(|| format!("batch engine {name}"))?;
        programs.push(Program { name: name.as_str().into(), engine, built_in: None });
        setup.manifest.engine_files.extend(engine_files::hashes(command));
    }
    suites::with_puzzles(*Race::new(programs, batches).related_by(add_rates), setup)
}

fn add_rates(timings: &mut [Measurement]) {
    for timing in timings {
        timing.puzzles_per_second = timing.time_ns.map(|time| Whole::rounded(1e9 / time.get()));
        timing.clock = Some(Clock::Wall);
    }
}

/// Those puzzles of a suite that have exactly one solution. Most outside solvers assume that, and
/// what they print for other puzzles follows no rule.
struct Batch {
    originals: Vec<ReferencePuzzle>,
    size: usize,
    seed: u64,
}

impl Batch {
    /// `size` symmetric copies of the originals in turn, and their solutions. Every program gets the
    /// same copies in a `round`, and none ever gets a copy twice, so remembering answers is no use.
    fn copies(&self, size: usize, round: usize) -> (Vec<Grid>, Vec<Grid>) {
        let mut rng = Stream::Batches.generator(self.seed, (round as u64) << 32 | size as u64);
        let copy = |puzzle: &ReferencePuzzle| {
            let copy = puzzle.transformed(&Transform::random(puzzle.puzzle.shape(), &mut rng));
            Some((copy.puzzle.as_classic()?.clone(), copy.solution?))
        };
        self.originals.iter().cycle().take(size).filter_map(copy).unzip()
    }

    fn shape(&self) -> Shape {
        self.originals[0].puzzle.shape()
    }
}

/// The built-in large suites give a batch only if they are asked for, since most programs take
/// 9×9 puzzles alone. A batch is a file of plain grids, so it has no puzzle with pencil marks.
fn batches(context: &Context) -> anyhow::Result<Vec<anyhow::Result<Task<Batch>>>> {
    let settings = context.settings;
    let is_asked_for =
        |suite: &str| !matches!(suite, "large-16" | "large-25") || !settings.only_suites.is_empty();
    let mut all: Vec<Task<ReferencePuzzle>> = read_tasks(&SUITE_PUZZLES, context)?.try_collect()?;
    all.retain(|task| task.work.unique == Some(true) && is_asked_for(&task.case.group));
    all.retain(|task| task.work.puzzle.as_classic().is_some());
    let batch = |suite: &[Task<ReferencePuzzle>]| {
        let originals = suite.iter().map(|task| task.work.clone()).collect();
        Ok(Task::new(
            Case::named(&suite[0].case.group),
            Batch { originals, size: settings.batch_size, seed: settings.seed },
        ))
    };
    Ok(all.chunk_by(|a, b| a.case.group == b.case.group).map(batch).collect())
}

struct Program {
    name: Name,
    engine: BatchEngine,
    built_in: Option<NamedSolver>,
}

/// Why a program did not solve a batch.
enum Failure {
    Late,
    Broken(SolveError),
    Wrong(String),
}

impl Program {
    /// The time of the whole process on `puzzles`.
    fn time(
        &self,
        puzzles: &[Grid],
        solutions: &[Grid],
        deadline: &Deadline,
    ) -> Result<Duration, Failure> {
        let done =
            self.engine.run(puzzles, deadline).map_err(Failure::Broken)?.ok_or(Failure::Late)?;
        let (printed, asked) = (done.solutions.len(), puzzles.len());
        if printed != asked {
            let cause = format!("it printed {printed} full grids for {asked}; {}", done.ending);
            return Err(Failure::Broken(SolveError::new(cause)));
        }
        // A program with several threads may print the solutions in another order.
        let printed: HashSet<&Grid> = done.solutions.iter().collect();
        match solutions.iter().position(|solution| !printed.contains(solution)) {
            Some(at) => {
                Err(Failure::Wrong(format!("it did not print the solution of {}", puzzles[at])))
            }
            None => Ok(done.time),
        }
    }

    /// Fills in the `run` as far as the program gets.
    fn time_batch(
        &self,
        batch: &Batch,
        round: usize,
        stopwatch: &Stopwatch,
        run: &mut Measurement,
    ) -> Result<(), Failure> {
        let (puzzle, solution) = one_blank(batch.shape());
        let (puzzle, solution) = ([puzzle], [solution]);
        let start_up = |_| self.time(&puzzle, &solution, &stopwatch.deadline());
        let mut start_ups: Vec<Duration> = (0..3).map(start_up).try_collect()?;
        start_ups.sort_unstable();
        run.startup_ns = Some(start_ups[1].into());

        let tenth = |size: &usize| {
            Some(size / 10).filter(|&size| size >= SMALLEST_PART.max(batch.originals.len()))
        };
        let sizes = std::iter::successors(Some(batch.size), tenth).collect_vec();
        for size in sizes.into_iter().rev() {
            run.puzzles = Some((size as u64).into());
            let (puzzles, solutions) = batch.copies(size, round);
            let wall = self.time(&puzzles, &solutions, &stopwatch.deadline())?;
            let net = wall.saturating_sub(start_ups[1]);
            (run.wall_ns, run.time_ns) =
                (Some(wall.into()), Some((nanoseconds(net) / size as u64).into()));
            if 10 * net > stopwatch.limit / 5 {
                break;
            }
        }
        match run.time_ns == Some(0.into()) {
            true => Err(Failure::Broken(SolveError::new(
                "the batch is too small to tell from its start-up; a larger batch size would do",
            ))),
            false => Ok(()),
        }
    }
}

impl Contestant<Batch> for Program {
    fn name(&self) -> &str {
        &self.name
    }

    fn run(
        &self,
        batch: &Batch,
        round: usize,
        stopwatch: &Stopwatch,
    ) -> anyhow::Result<Measurement> {
        let mut run = Measurement { puzzles: Some(1.into()), ..Measurement::default() };
        let Err(cause) = self.time_batch(batch, round, stopwatch, &mut run) else { return Ok(run) };
        let run = Measurement { time_ns: None, wall_ns: None, ..run };
        match cause {
            Failure::Late => Ok(run.timed_out()),
            Failure::Broken(error) => failure(run, error),
            Failure::Wrong(cause) => Ok(run.failed(Status::Wrong, cause)),
        }
    }

    /// The runs that measure its start-up are its warm-up.
    fn warm_up(&self, _: &[Task<Batch>], _: &Stopwatch) -> anyhow::Result<()> {
        Ok(())
    }

    fn takes(&self, batch: &Batch) -> bool {
        self.built_in.as_ref().is_none_or(|solver| solver.takes_shape(batch.shape()))
    }

    fn is_cpu_bound(&self) -> bool {
        false
    }
}
