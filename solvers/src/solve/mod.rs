//! Solvers, all behind the [`Solver`] trait, and the [`registry`] that names them.

mod annealing;
mod backtracking;
mod cover;
mod csp;
mod dlx;
#[cfg(all(unix, feature = "engine"))]
mod engine;
mod exact_cover;
mod fastest;
#[cfg(feature = "ilp")]
mod ilp;
mod learning;
pub(crate) mod mrv;
mod parallel;
mod propagation;
pub mod registry;
mod rules;
#[cfg(feature = "sat")]
mod sat;
mod setup;
mod simd;
mod solutions;
mod switched;
mod tally;
pub mod trace;
pub(crate) mod weighted;

use std::time::Duration;

pub use annealing::Annealing;
pub use backtracking::Backtracking;
pub use csp::Csp;
pub(crate) use csp::Partition;
pub use dlx::Dlx;
#[cfg(all(unix, feature = "engine"))]
pub use engine::{BatchEngine, BatchRun, Engine};
pub use fastest::{Fastest, ThreadedFastest};
#[cfg(feature = "ilp")]
pub use ilp::{Ilp, highs_version};
pub use learning::{Learning, Portfolio};
pub use mrv::Mrv;
pub use parallel::{ForkJoin, ParallelCheck, ThreadPool};
pub use propagation::Propagation;
#[cfg(feature = "sat")]
pub use sat::{Sat, cadical_version};
pub use simd::{Simd, SimdPath};
pub(crate) use solutions::Parts;
pub use solutions::Solutions;
pub use switched::{Branching, Inference, Switched};
pub use tally::{Stop, Tally};
pub use weighted::Weighted;

use self::setup::SetupClock;
use self::trace::Listener;
use crate::{AsPuzzle, Deadline, Feature, Grid, Puzzle, UnknownName, Unsupported};

/// An algorithm that solves puzzles.
///
/// A solver implements [`run_search`](Self::run_search), and lists its
/// [`supported_features`](Self::supported_features) if it takes more than classic puzzles. Callers
/// use [`search`](Self::search), [`solve`](Self::solve) or [`check`](Self::check), which take a
/// `&Puzzle` or a `&Grid` and reject a puzzle with any other feature.
pub trait Solver: Send + Sync {
    /// Implements [`search`](Self::search) for a `puzzle` that has only supported features.
    fn run_search(
        &self,
        puzzle: &Puzzle,
        goal: Goal,
        deadline: &Deadline,
    ) -> Result<Report, SolveError>;

    /// The features that [`run_search`](Self::run_search) takes into account. The default is none.
    fn supported_features(&self) -> &'static [Feature] {
        &[]
    }

    /// Implements [`trace`](Self::trace) for a `puzzle` that has only supported features.
    fn run_trace(
        &self,
        _puzzle: &Puzzle,
        _goal: Goal,
        _deadline: &Deadline,
        _listener: Listener,
    ) -> Result<Report, SolveError> {
        Err(SolveError::new("this solver cannot be traced"))
    }

    /// Returns an error that names the first feature of `puzzle` that this solver does not support.
    #[inline]
    fn check_support(&self, puzzle: &Puzzle) -> Result<(), Unsupported> {
        puzzle.require_features(self.supported_features())
    }

    /// Searches `puzzle` until the `goal` is met, no possibility is left or the `deadline` passes.
    ///
    /// A puzzle whose givens clash has no solution; that is a result, not an error.
    fn search(
        &self,
        puzzle: &dyn AsPuzzle,
        goal: Goal,
        deadline: &Deadline,
    ) -> Result<Report, SolveError> {
        let puzzle = puzzle.as_puzzle();
        self.check_support(&puzzle)?;
        self.run_search(&puzzle, goal, deadline)
    }

    /// Finds one solution.
    fn solve(&self, puzzle: &dyn AsPuzzle, deadline: &Deadline) -> Result<Outcome, SolveError> {
        Ok(self.search(puzzle, Goal::AnySolution, deadline)?.outcome)
    }

    /// Finds out whether there is exactly one solution.
    fn check(&self, puzzle: &dyn AsPuzzle, deadline: &Deadline) -> Result<Verdict, SolveError> {
        Ok(self.search(puzzle, Goal::Uniqueness, deadline)?.verdict())
    }

    /// Same as [`search`](Self::search), and calls `listener` with each step.
    ///
    /// It is an error unless the solver's entry has [`can_trace`](registry::Entry::can_trace).
    fn trace(
        &self,
        puzzle: &dyn AsPuzzle,
        goal: Goal,
        deadline: &Deadline,
        listener: Listener,
    ) -> Result<Report, SolveError> {
        let puzzle = puzzle.as_puzzle();
        self.check_support(&puzzle)?;
        self.run_trace(&puzzle, goal, deadline, listener)
    }

    /// [`search`](Self::search) for each classic puzzle, in order, each under a new `deadline`.
    ///
    /// A solver that works on several puzzles at once leaves the counts and times out.
    fn search_batch(
        &self,
        puzzles: &[&Grid],
        goal: Goal,
        deadline: &dyn Fn() -> Deadline,
    ) -> Answers<Report> {
        let search =
            |puzzle: &Grid| self.prepare().and_then(|()| self.search(puzzle, goal, &deadline()));
        puzzles.iter().copied().map(search).collect()
    }

    /// [`solve`](Self::solve) for a batch.
    fn solve_batch(&self, puzzles: &[&Grid], deadline: &dyn Fn() -> Deadline) -> Answers<Outcome> {
        let reports = self.search_batch(puzzles, Goal::AnySolution, deadline);
        reports.into_iter().map(|report| Ok(report?.outcome)).collect()
    }

    /// [`check`](Self::check) for a batch.
    fn check_batch(&self, puzzles: &[&Grid], deadline: &dyn Fn() -> Deadline) -> Answers<Verdict> {
        let reports = self.search_batch(puzzles, Goal::Uniqueness, deadline);
        reports.into_iter().map(|report| Ok(report?.verdict())).collect()
    }

    /// Whether a batch of a few hundred puzzles is faster than the same puzzles one by one.
    fn prefers_batches(&self) -> bool {
        false
    }

    /// Does whatever must not be timed with the next search, such as restarting a process.
    ///
    /// A search works without it, but then pays for that itself.
    fn prepare(&self) -> Result<(), SolveError> {
        Ok(())
    }

    /// Kills the solver's idle processes, if it has any, so that the next
    /// [`prepare`](Self::prepare) starts a new one that remembers nothing.
    fn restart(&self) {}

    /// Measures what a search costs beyond the solving, for a solver in another process.
    fn overhead(&self) -> Option<Duration> {
        None
    }
}

/// An answer for each puzzle of a batch. An error concerns that puzzle alone.
pub type Answers<T> = Vec<Result<T, SolveError>>;

/// How far a search goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Stop at the first solution.
    AnySolution,
    /// Go on to a second solution, or to the proof that there is none.
    Uniqueness,
}

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The goal was met, and this is the first solution found.
    Solved(Grid),
    /// There is no solution.
    Unsolvable,
    /// The deadline passed before the goal was met.
    TimedOut,
    /// The solver stopped trying before the deadline, and cannot tell whether there is a solution.
    GaveUp,
}

/// What a search found, and the work that it took.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// How it ended.
    pub outcome: Outcome,
    /// Whether it came upon a second solution, which only [`Goal::Uniqueness`] looks for.
    pub found_second: bool,
    /// The options that it tried while an alternative was still untried. A solver that cannot count
    /// all of those gives none, so that counts compare from one solver to the next.
    pub guesses: Option<u64>,
    /// The nodes of the search tree that it visited, forced or guessed, if the solver can tell.
    ///
    /// A parallel solver gives the sum over its threads, here and in `guesses`.
    pub nodes: Option<u64>,
    /// The time from the call of [`Solver::search`] to its first node: building a model, and
    /// drawing conclusions from the givens. If there was no node, because those were enough or the
    /// deadline passed, it is all the time spent.
    ///
    /// Every solver of the [`registry`] gives it, unless it is an engine. [`Fastest`] does not.
    pub setup: Option<Duration>,
    /// The time that it took by its own clock, if it runs in another process and says so.
    pub own_time: Option<Duration>,
}

impl Report {
    /// A report of this `outcome`, with no counts and no time.
    pub fn of(outcome: Outcome) -> Report {
        Report {
            outcome,
            found_second: false,
            guesses: None,
            nodes: None,
            setup: None,
            own_time: None,
        }
    }

    /// The report of a solver that found a `first` solution and then searched for any `other`.
    fn of_two(first: Outcome, other: &Outcome) -> Report {
        match other {
            Outcome::Solved(_) => Report { found_second: true, ..Report::of(first) },
            Outcome::Unsolvable => Report::of(first),
            Outcome::TimedOut | Outcome::GaveUp => Report::of(other.clone()),
        }
    }

    /// The verdict of a search whose goal was [`Goal::Uniqueness`].
    pub fn verdict(&self) -> Verdict {
        match self.outcome {
            Outcome::Solved(_) if self.found_second => Verdict::Multiple,
            Outcome::Solved(_) => Verdict::Unique,
            Outcome::Unsolvable => Verdict::Unsolvable,
            Outcome::TimedOut | Outcome::GaveUp => Verdict::TimedOut,
        }
    }
}

/// How many solutions a puzzle has.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantNames,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = UnknownName, parse_err_fn = Verdict::unknown)]
pub enum Verdict {
    /// Exactly one.
    Unique,
    /// Two or more.
    Multiple,
    /// None.
    Unsolvable,
    /// The deadline passed, or the solver gave up, before that was known.
    #[strum(to_string = "timeout")]
    TimedOut,
}

impl Verdict {
    /// Every verdict.
    pub const ALL: [Verdict; 4] = [Self::Unique, Self::Multiple, Self::Unsolvable, Self::TimedOut];

    /// The name that `Display` writes and `FromStr` reads.
    pub fn name(self) -> &'static str {
        self.into()
    }

    fn unknown(word: &str) -> UnknownName {
        UnknownName::of::<Verdict>(word, "verdict", "verdicts")
    }
}

/// A solver could not do its work, which says nothing about the puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct SolveError {
    message: String,
    is_ours: bool,
}

impl From<Unsupported> for SolveError {
    fn from(Unsupported(feature): Unsupported) -> SolveError {
        SolveError::new(format!("this solver does not take {feature}"))
    }
}

impl SolveError {
    /// The solver failed, or refused the request.
    pub fn new(message: impl Into<String>) -> SolveError {
        SolveError { message: message.into(), is_ours: false }
    }

    /// We could not run the solver.
    fn ours(message: String) -> SolveError {
        SolveError { message, is_ours: true }
    }

    /// Whether the failure lies with this program or its machine, and not with the solver: a
    /// temporary file could not be written, say, or there was no pipe or thread to be had.
    pub fn is_ours(&self) -> bool {
        self.is_ours
    }
}
