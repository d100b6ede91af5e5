//! The bookkeeping that every search shares, kept out of the algorithms.

use super::trace::{Event, Listener, Note, Observer, Tracer};
use super::{Goal, Outcome, Report, SetupClock};
use crate::{Deadline, Expired, Grid, Puzzle, Watch};

/// Why a search ends early. A solver passes it up with `?`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// It has as many solutions as its [`Goal`] needs.
    GoalMet,
    /// The deadline passed.
    Expired,
    /// The solver has done all the work that it may.
    GaveUp,
}

impl From<Expired> for Stop {
    fn from(_: Expired) -> Stop {
        Stop::Expired
    }
}

/// Counts a search's nodes and guesses, keeps its first solution and says when to stop.
///
/// A new [`Solver`](super::Solver) calls [`Tally::run`], and its search tells the tally of each
/// option that it tries and each solution that it finds. `backtracking.rs` is a whole example.
#[derive(Debug)]
pub struct Tally<'a, O = ()> {
    goal: Goal,
    deadline: &'a Deadline,
    setup: SetupClock,
    nodes: u64,
    guesses: u64,
    first: Option<Grid>,
    found_second: bool,
    /// Takes the search's notes, if it is traced.
    pub(super) observer: O,
}

impl Tally<'_> {
    /// Runs `search` with a fresh tally and reports what it found. `search` returns `Ok` once it
    /// has tried everything. All that it does before its first attempt is timed as its set-up.
    #[inline]
    pub fn run(
        goal: Goal,
        deadline: &Deadline,
        search: impl FnOnce(&mut Tally) -> Result<(), Stop>,
    ) -> Report {
        Tally::observed(goal, deadline, (), search)
    }
}

impl<'a, 'b> Tally<'a, Tracer<'b>> {
    /// As [`Tally::run`], but the `listener` is told of each step of the search of `puzzle`.
    pub(super) fn trace(
        puzzle: &Puzzle,
        goal: Goal,
        deadline: &'a Deadline,
        listener: Listener<'b>,
        search: impl FnOnce(&mut Self) -> Result<(), Stop>,
    ) -> Report {
        Tally::observed(goal, deadline, Tracer::new(puzzle.givens(), listener), search)
    }
}

impl<'a, O: Observer> Tally<'a, O> {
    #[inline]
    fn observed(
        goal: Goal,
        deadline: &'a Deadline,
        observer: O,
        search: impl FnOnce(&mut Self) -> Result<(), Stop>,
    ) -> Report {
        let setup = SetupClock::start();
        let mut tally = Tally {
            goal,
            deadline,
            setup,
            nodes: 0,
            guesses: 0,
            first: None,
            found_second: false,
            observer,
        };
        let outcome = match (search(&mut tally), tally.first) {
            (Err(Stop::Expired), _) => Outcome::TimedOut,
            (Err(Stop::GaveUp), _) => Outcome::GaveUp,
            (_, Some(solution)) => Outcome::Solved(solution),
            (_, None) => Outcome::Unsolvable,
        };
        Report {
            found_second: tally.found_second,
            guesses: Some(tally.guesses),
            nodes: Some(tally.nodes),
            setup: tally.setup.read(),
            ..Report::of(outcome)
        }
    }

    pub(super) fn deadline(&self) -> &'a Deadline {
        self.deadline
    }

    /// Says what the search is doing. Unless it is traced, this compiles to nothing.
    #[inline(always)]
    pub(super) fn note(&mut self, note: impl FnOnce() -> Note) {
        self.observer.note(note);
    }

    /// Counts one option tried. It is a guess if an alternative is still untried.
    ///
    /// Fails once the deadline has passed, which it checks on the first call of every 1,024.
    #[inline]
    pub fn attempt(&mut self, is_guess: bool) -> Result<(), Stop> {
        if self.nodes.is_multiple_of(Watch::TICKS_PER_CHECK) {
            self.look_at_clock()?;
        }
        self.nodes += 1;
        self.guesses += u64::from(is_guess);
        Ok(())
    }

    /// The deadline comes first, so that a set-up that overran it takes all of the time.
    #[cold]
    fn look_at_clock(&mut self) -> Result<(), Expired> {
        self.deadline.check()?;
        self.setup.stop();
        Ok(())
    }

    /// Records a solution, which must differ from the earlier ones. Fails once the goal is met.
    pub fn solution(&mut self, solution: &Grid) -> Result<(), Stop> {
        self.note(|| Note::Found(Event::Solution));
        self.found_second = self.first.is_some();
        self.first.get_or_insert_with(|| solution.clone());
        if self.goal == Goal::AnySolution || self.found_second {
            Err(Stop::GoalMet)
        } else {
            Ok(())
        }
    }
}
