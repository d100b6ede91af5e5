//! A solver as a contestant.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::time::Duration;

use sudoku_solvers::random::seeded;
use sudoku_solvers::solve::registry::{Entry, Family};
use sudoku_solvers::solve::{Goal, Outcome, Report, SolveError, Solver};
use sudoku_solvers::{Deadline, Grid, Puzzle, Shape, Unsupported};

use super::peak_memory;
use super::puzzle::{ReferencePuzzle, one_blank, random_board};
use super::timing::{Contestant, Stopwatch, Task};
use crate::common::units::time;
use crate::results::{Clock, Measurement, Name, Status, Whole, nanoseconds};

/// How long an engine has to show that it takes grids of some shape.
const PROBE_LIMIT: Duration = Duration::from_secs(2);

/// A solver warms up on this many boards, or for this long if that is sooner.
const WARM_UP_BOARDS: usize = 200;
const WARM_UP_TIME: Duration = Duration::from_millis(200);

#[derive(Clone)]
pub struct NamedSolver {
    pub name: Name,
    pub threads: usize,
    /// The suites that have a puzzle which it does not support.
    pub skipped_suites: Vec<String>,
    solver: Rc<dyn Solver>,
    /// For an engine, a program that only echoes. Its round trip is the cost of our pipe.
    echo: Option<Rc<dyn Solver>>,
    /// The shape of the study's own puzzles.
    shape: Shape,
    /// What it can do, unless it is a user's engine.
    entry: Option<Entry>,
    /// Whether a user's engine takes each shape that has been asked about.
    shapes: Rc<RefCell<HashMap<Shape, bool>>>,
}

impl NamedSolver {
    /// A solver of the registry, if it works here and takes puzzles of this `shape`.
    pub fn built_in(
        entry: &Entry,
        threads: usize,
        shape: Shape,
    ) -> Result<NamedSolver, SolveError> {
        if !(entry.takes)(shape) {
            return Err(SolveError::new(format!(
                "`{}` does not take {shape} puzzles ({})",
                entry.name, entry.summary
            )));
        }
        let (name, solver) = (entry.name.into(), (entry.build)(threads)?.into());
        let echo = entry.is_engine.then(|| start("cat", false)).transpose()?;
        Ok(NamedSolver {
            name,
            threads,
            skipped_suites: Vec::new(),
            solver,
            echo,
            shape,
            entry: Some(*entry),
            shapes: Rc::default(),
        })
    }

    /// This solver, with another search behind its name.
    pub fn searching_by(self, solver: Rc<dyn Solver>) -> NamedSolver {
        NamedSolver { solver, ..self }
    }

    /// Starts an outside solver for puzzles of this `shape`. It gets variants and pencil marks only
    /// if it `takes_variants`.
    pub fn engine(
        name: &str,
        command: &str,
        shape: Shape,
        takes_variants: bool,
    ) -> Result<NamedSolver, SolveError> {
        let solver = start(command, takes_variants)?;
        Ok(NamedSolver {
            echo: Some(start("cat", false)?),
            ..NamedSolver::outside(name, solver, shape)
        })
    }

    /// An engine that could not be started. Each of its runs fails with that `error`.
    pub fn broken(name: &str, error: SolveError, shape: Shape) -> NamedSolver {
        NamedSolver::outside(name, Rc::new(Broken(error)), shape)
    }

    fn outside(name: &str, solver: Rc<dyn Solver>, shape: Shape) -> NamedSolver {
        let shapes = Rc::new(RefCell::new([(shape, true)].into()));
        NamedSolver {
            name: name.into(),
            threads: 1,
            skipped_suites: Vec::new(),
            solver,
            echo: None,
            shape,
            entry: None,
            shapes,
        }
    }

    /// Whether it is another process.
    pub fn is_engine(&self) -> bool {
        self.entry.is_none_or(|entry| entry.is_engine)
    }

    /// Checks that it supports the pencil marks and the constraints of `puzzle`.
    pub fn check_support(&self, puzzle: &Puzzle) -> Result<(), Unsupported> {
        match &self.entry {
            Some(entry) => entry.check_support(puzzle),
            None => self.solver.check_support(puzzle),
        }
    }

    /// Whether it takes grids of this `shape`. A user's engine shows that by filling in one blank.
    pub fn takes_shape(&self, shape: Shape) -> bool {
        let probe = || {
            let (puzzle, solution) = one_blank(shape);
            self.solver.prepare().is_ok()
                && self.solver.solve(&puzzle, &Deadline::after(PROBE_LIMIT))
                    == Ok(Outcome::Solved(solution))
        };
        match self.entry {
            Some(entry) => (entry.takes)(shape),
            None => *self.shapes.borrow_mut().entry(shape).or_insert_with(probe),
        }
    }

    /// Measures the round trip to a solver that is another process.
    pub fn pipe_overhead_ns(&self) -> Option<u64> {
        self.solver.overhead().map(nanoseconds)
    }

    /// Makes the solver ready for a run. For an engine it gives the round trip of the bare pipe and
    /// that of the wake-up puzzle. Both vary tenfold with where the system has put the processes, so
    /// they are measured just before each run, each after one trip that wakes its process.
    fn prepare(&self, stopwatch: &Stopwatch) -> Result<Option<[Option<Whole>; 2]>, SolveError> {
        let round_trip = |process: &dyn Solver| {
            process.prepare()?;
            let (result, trip) = stopwatch.time(|_| process.prepare());
            result.map(|()| trip.wall_ns)
        };
        match &self.echo {
            Some(echo) => Ok(Some([round_trip(&**echo)?, round_trip(&*self.solver)?])),
            None => self.solver.prepare().map(|()| None),
        }
    }
}

/// An engine's `run` with the time that it claims in its `report`, if that can be true: it is below
/// ours, and leaves a nanosecond for each cell that was filled.
fn with_claim(mut run: Measurement, report: &Report, puzzle: &Grid) -> Measurement {
    run.use_our_clock();
    let Some((own, wall)) = report.own_time.map(nanoseconds).zip(run.wall_ns) else { return run };
    let least = match report.outcome {
        Outcome::Solved(_) => puzzle.empty_cells().count().max(1),
        _ => 1,
    };
    if (least as u64..wall.into()).contains(&own) {
        return Measurement { time_ns: Some(own.into()), clock: Some(Clock::Engine), ..run };
    }
    let (own, wall) = (time(own as f64), time(wall.get()));
    Measurement {
        detail: Some(format!("it claimed an impossible {own} against our {wall}")),
        ..run
    }
}

#[cfg(unix)]
fn start(command: &str, takes_variants: bool) -> Result<Rc<dyn Solver>, SolveError> {
    let engine = sudoku_solvers::solve::Engine::start(command)?;
    Ok(Rc::new(if takes_variants { engine.with_variants() } else { engine }))
}

#[cfg(not(unix))]
fn start(_command: &str, _takes_variants: bool) -> Result<Rc<dyn Solver>, SolveError> {
    Err(SolveError::new("outside solvers need a Unix system"))
}

struct Broken(SolveError);

impl Solver for Broken {
    fn run_search(&self, _: &Puzzle, _: Goal, _: &Deadline) -> Result<Report, SolveError> {
        Err(self.0.clone())
    }
}

impl Contestant<ReferencePuzzle> for NamedSolver {
    fn name(&self) -> &str {
        &self.name
    }

    fn threads(&self) -> usize {
        self.threads
    }

    fn run(
        &self,
        puzzle: &ReferencePuzzle,
        _round: usize,
        stopwatch: &Stopwatch,
    ) -> anyhow::Result<Measurement> {
        let trips = match self.prepare(stopwatch) {
            Ok(trips) => trips,
            Err(error) => return failure(Measurement::default(), error),
        };
        let search =
            |deadline: &Deadline| self.solver.search(&puzzle.puzzle, Goal::AnySolution, deadline);
        let (report, run) = match stopwatch.time(search) {
            (Ok(report), run) => (report, run),
            (Err(error), run) => return failure(run, error),
        };
        let run = match trips {
            Some([pipe_ns, ping_ns]) => {
                with_claim(Measurement { pipe_ns, ping_ns, ..run }, &report, puzzle.puzzle.givens())
            }
            None => run,
        };
        let run = Measurement {
            guesses: report.guesses.map(Whole::from),
            nodes: report.nodes.map(Whole::from),
            setup_ns: report.setup.map(Whole::from),
            ..run
        };
        let judgement = match &report.outcome {
            Outcome::Solved(answer) => puzzle.judge(Some(answer)),
            Outcome::Unsolvable => puzzle.judge(None),
            Outcome::GaveUp => Err((Status::Timeout, "it gave up".to_owned())),
            Outcome::TimedOut => return Ok(run.timed_out()),
        };
        Ok(match judgement {
            Ok(()) => run,
            Err((status, cause)) => run.failed(status, cause),
        })
    }

    /// It warms up on easy random boards, and not on the `tasks`. An engine that remembers answers
    /// therefore never meets a timed puzzle twice in one process.
    fn warm_up(
        &self,
        _tasks: &[Task<ReferencePuzzle>],
        stopwatch: &Stopwatch,
    ) -> anyhow::Result<()> {
        self.solver.restart();
        let clues = self.shape.area() * if self.shape.side() <= 9 { 35 } else { 70 } / 100;
        let (mut rng, mut end) = (seeded(0, 0), None);
        for _ in 0..WARM_UP_BOARDS {
            let board = random_board(self.shape, clues, &mut rng, &Deadline::never())?;
            let is_solved = self.run(&board, 0, stopwatch)?.is_solved();
            // The time is counted from the first answer, so that a slow start takes none of it.
            let now = stopwatch.clock.now();
            if !is_solved || now >= *end.get_or_insert(now + WARM_UP_TIME.min(stopwatch.limit)) {
                break;
            }
        }
        Ok(())
    }

    fn is_restarted(&self) -> bool {
        self.is_engine()
    }

    fn takes(&self, puzzle: &ReferencePuzzle) -> bool {
        self.takes_shape(puzzle.puzzle.shape())
    }

    fn skips_group(&self, group: &str) -> bool {
        self.skipped_suites.iter().any(|suite| suite == group)
    }

    /// The threads of a parallel solver wait for one another.
    fn is_cpu_bound(&self) -> bool {
        self.entry.is_some_and(|entry| entry.family != Family::Parallel)
    }

    fn peak_bytes(&self, puzzle: &ReferencePuzzle, limit: Duration) -> anyhow::Result<Option<u64>> {
        match self.is_engine() {
            true => Ok(None),
            false => peak_memory::measure(&self.name, self.threads, &puzzle.puzzle, limit),
        }
    }
}

/// The `run` that ended in `error`. A failure of ours is never stored as the solver's: it stops the
/// study, which can be resumed once the cause is mended.
pub fn failure(run: Measurement, error: SolveError) -> anyhow::Result<Measurement> {
    if error.is_ours() { Err(error.into()) } else { Ok(run.failed(Status::Error, error)) }
}
