//! Any program as a solver, over a line protocol on its standard input and output.

mod batch;
mod fault;
mod pipes;
mod process;
mod prolog;
mod protocol;
mod session;

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::{Goal, Outcome, Report, SolveError, Solver};
use crate::{Deadline, Feature, Puzzle};
pub use batch::{BatchEngine, BatchRun};
use fault::Fault;
use session::Session;

/// How long a new process has to give its first answer.
const START_LIMIT: Duration = Duration::from_secs(10);

/// After this many failed starts in a row, an engine is not started again.
const MAX_FAILED_STARTS: u32 = 2;

/// The round trips whose median is the overhead.
const OVERHEAD_SAMPLES: usize = 101;

/// A solver in a long-lived process of its own.
///
/// The process reads a puzzle per line. For each it writes one line: the solution, `unsolvable` or
/// `gave-up`, then optionally its own time in nanoseconds, then optionally `guesses=N`. Giving up
/// is [`Outcome::GaveUp`]. The answer is parsed but not checked.
///
/// A process that breaks the protocol or misses a deadline is killed, with all that it started,
/// and [`prepare`](Solver::prepare) starts another. Callers on several threads get one each.
///
/// ```
/// use sudoku_solvers::solve::{Engine, Outcome, Solver};
/// use sudoku_solvers::{Deadline, Puzzle};
///
/// let pessimist = Engine::start("sh -c 'while read puzzle; do echo unsolvable; done'")?;
/// pessimist.prepare()?;
/// let outcome = pessimist.solve(&"1.....2..3.....4".parse::<Puzzle>()?, &Deadline::never())?;
/// assert_eq!(outcome, Outcome::Unsolvable);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Engine {
    /// What error messages call it.
    name: String,
    program: String,
    arguments: Vec<String>,
    start_limit: Duration,
    features: &'static [Feature],
    state: Mutex<State>,
}

#[derive(Debug, Default)]
struct State {
    /// The processes that no caller is using.
    idle: Vec<Session>,
    failed_starts: u32,
    /// Why the last start failed.
    cause: String,
}

/// The program and the arguments of `command`, which is split into words as a shell would.
fn split(command: &str) -> Result<(String, Vec<String>), SolveError> {
    let words = shlex::split(command).ok_or_else(|| {
        SolveError::new(format!("the command `{command}` has an unclosed quote or escape"))
    })?;
    let (program, arguments) =
        words.split_first().ok_or_else(|| SolveError::new("the engine's command is empty"))?;
    Ok((program.clone(), arguments.to_vec()))
}

impl Engine {
    /// Starts `command`, which is split into words as a shell would, but not run by one.
    pub fn start(command: &str) -> Result<Engine, SolveError> {
        let (program, arguments) = split(command)?;
        Engine::launch(command, &program, &arguments).map_err(|fault| fault.of_engine(command))
    }

    /// This engine, with `limit` in place of ten seconds for a new process's first answer.
    #[must_use]
    pub fn with_start_limit(self, limit: Duration) -> Engine {
        Engine { start_limit: limit, ..self }
    }

    /// This engine, declared to take variants. It gets each as a constraint string, in which a cell
    /// may have several candidates. Otherwise a variant is refused, and the process never sees it.
    #[must_use]
    pub fn with_variants(self) -> Engine {
        Engine { features: Feature::ALL, ..self }
    }

    fn launch(name: &str, program: &str, arguments: &[String]) -> Result<Engine, Fault> {
        let idle = vec![Session::spawn(program, arguments)?];
        Ok(Engine {
            name: name.to_owned(),
            program: program.to_owned(),
            arguments: arguments.to_vec(),
            start_limit: START_LIMIT,
            features: &[],
            state: Mutex::new(State { idle, ..State::default() }),
        })
    }

    /// Takes a process that has answered before, or else wakes one, starting it if need be.
    fn take_awake(&self, deadline: &Deadline) -> Result<Session, Fault> {
        let mut state = self.state();
        let idle = match state.idle.pop() {
            Some(session) if session.is_awake() => return Ok(session),
            None if state.failed_starts >= MAX_FAILED_STARTS => {
                return Err(Fault::GivenUp(state.failed_starts, state.cause.clone()));
            }
            idle => idle,
        };
        drop(state);

        let session = idle.map_or_else(|| Session::spawn(&self.program, &self.arguments), Ok);
        let woken =
            session.and_then(|mut session| match session.wake(self.start_limit, deadline) {
                // Only the caller's time is up, so the process is kept for the next caller.
                Err(Fault::Expired) => {
                    self.state().idle.push(session);
                    Err(Fault::Expired)
                }
                woken => woken.map(|()| session),
            });
        let mut state = self.state();
        match woken {
            Ok(_) => state.failed_starts = 0,
            Err(Fault::Expired) => {}
            Err(ref fault) if fault.is_ours() => {}
            Err(fault) => {
                state.failed_starts += 1;
                state.cause = fault.to_string();
                return Err(Fault::AtStart(Box::new(fault)));
            }
        }
        woken
    }

    /// Has a process answer `puzzle`. After any fault the process is dropped, which kills it.
    fn ask(&self, puzzle: &Puzzle, deadline: &Deadline) -> Result<Report, Fault> {
        let mut session = self.take_awake(deadline)?;
        let report = session.ask(puzzle, deadline)?;
        self.state().idle.push(session);
        Ok(report)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Solver for Engine {
    fn run_search(
        &self,
        puzzle: &Puzzle,
        goal: Goal,
        deadline: &Deadline,
    ) -> Result<Report, SolveError> {
        self.check_support(puzzle)?;
        if goal == Goal::Uniqueness {
            return Err(Fault::OneSolutionOnly.of_engine(&self.name));
        }
        match self.ask(puzzle, deadline) {
            Err(Fault::Expired) => Ok(Report::of(Outcome::TimedOut)),
            answer => answer.map_err(|fault| fault.of_engine(&self.name)),
        }
    }

    fn supported_features(&self) -> &'static [Feature] {
        self.features
    }

    /// Proves a process alive and in step with the wake-up puzzle, and replaces one that is not.
    fn prepare(&self) -> Result<(), SolveError> {
        let idle = self.state().idle.pop();
        if let Some(mut session) = idle
            && (!session.is_awake() || session.ping().is_ok())
        {
            self.state().idle.push(session);
        }
        let session =
            self.take_awake(&Deadline::never()).map_err(|fault| fault.of_engine(&self.name))?;
        self.state().idle.push(session);
        Ok(())
    }

    fn restart(&self) {
        self.state().idle.clear();
    }

    /// The median round trip of the wake-up puzzle, less the engine's own time if it gives one.
    ///
    /// A slow engine gets fewer round trips, so that this takes about a second at most.
    fn overhead(&self) -> Option<Duration> {
        self.prepare().ok()?;
        let mut session = self.take_awake(&Deadline::never()).ok()?;
        let enough = Deadline::after(Duration::from_secs(1));
        let mut trips = vec![session.ping().ok()?];
        while trips.len() < OVERHEAD_SAMPLES && enough.check().is_ok() {
            trips.push(session.ping().ok()?);
        }
        self.state().idle.push(session);
        trips.sort_unstable();
        Some(trips[trips.len() / 2])
    }
}
