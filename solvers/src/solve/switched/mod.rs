//! One plain search whose inference and branching are switches, to measure what each idea is worth.

mod board;
mod branching;
mod inference;
mod work;

use std::sync::LazyLock;

pub use self::branching::Branching;
pub use self::inference::Inference;

use self::board::{Board, Halt};
use self::work::Work;
use super::trace::{Event, Listener, Note, Observer};
use super::{Goal, Report, SolveError, Solver, Stop, Tally};
use crate::{Cell, Deadline, Digit, Feature, Puzzle};

/// Depth-first search that infers what it can, then branches, and tries the options in order.
///
/// All settings share one data structure, so two of them differ by their ideas alone. A node is an
/// option tried once the inference has run out. A probe is inference, and so no node or guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Switched {
    inference: Inference,
    branching: Branching,
    most_work: u64,
}

impl Switched {
    /// The search with this setting of its switches.
    pub const fn new(inference: Inference, branching: Branching) -> Switched {
        Switched { inference, branching, most_work: u64::MAX }
    }

    /// Every setting: each branching of the first inference, then of the second, and so on.
    pub fn all() -> impl Iterator<Item = Switched> {
        let with_each_branching =
            |inference| Branching::ALL.map(|branching| Switched::new(inference, branching));
        Inference::ALL.into_iter().flat_map(with_each_branching)
    }

    /// The same search, which ends in [`GaveUp`](super::Outcome::GaveUp) after this much `work`.
    ///
    /// A unit of work is one cell read or written, so a search gives up at the same point on every
    /// machine. A unit takes 1 to 2 ns on an AMD EPYC, and half of that in `peers+first`.
    #[must_use]
    pub const fn giving_up_after(self, work: u64) -> Switched {
        Switched { most_work: work, ..self }
    }

    /// Its name in the [`registry`](super::registry), such as `hidden-singles+fewest-candidates`.
    pub fn name(&self) -> &'static str {
        static NAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
            let name = |setting: Switched| format!("{}+{}", setting.inference, setting.branching);
            Switched::all().map(name).collect()
        });
        &NAMES[self.inference as usize * Branching::ALL.len() + self.branching as usize]
    }

    fn start(&self, puzzle: &Puzzle, tally: &mut Tally<impl Observer>) -> Result<(), Stop> {
        let work = Work::new(self.most_work, tally.deadline());
        let Some(mut board) = Board::new(puzzle, &work) else { return Ok(()) };
        self.explore(&mut board, tally)
    }

    /// Infers what it can, then tries each option of the constraint that the branching picks.
    fn explore(&self, board: &mut Board, tally: &mut Tally<impl Observer>) -> Result<(), Stop> {
        board.work.check()?;
        match self.inference.apply(board, &mut tally.observer) {
            Ok(()) => {}
            Err(Halt::Stop(stop)) => return Err(stop),
            Err(Halt::DeadEnd(constraint)) => {
                tally.note(|| Note::Found(Event::DeadEnd(constraint)));
                return Ok(());
            }
        }
        let Some(constraint) = self.branching.pick(board) else {
            return tally.solution(board.grid());
        };
        let options = board.options(constraint);
        tally.note(|| Note::Branch(constraint, options.len()));
        let Some((&last, guesses)) = options.split_last() else { return Ok(()) };
        for &guess in guesses {
            tally.attempt(true)?;
            self.try_option(&mut board.copy(), guess, tally)?;
        }
        // Nothing comes back to this board after the last option, so that one needs no copy.
        tally.attempt(false)?;
        self.try_option(board, last, tally)
    }

    fn try_option(
        &self,
        board: &mut Board,
        (cell, digit): (Cell, Digit),
        tally: &mut Tally<impl Observer>,
    ) -> Result<(), Stop> {
        tally.note(|| Note::Try(cell, digit));
        board.place(cell, digit);
        self.explore(board, tally)?;
        tally.note(|| Note::Undo);
        Ok(())
    }
}

impl Solver for Switched {
    fn run_search(
        &self,
        puzzle: &Puzzle,
        goal: Goal,
        deadline: &Deadline,
    ) -> Result<Report, SolveError> {
        Ok(Tally::run(goal, deadline, |tally| self.start(puzzle, tally)))
    }

    fn supported_features(&self) -> &'static [Feature] {
        &[Feature::PencilMarks]
    }

    fn run_trace(
        &self,
        puzzle: &Puzzle,
        goal: Goal,
        deadline: &Deadline,
        listener: Listener,
    ) -> Result<Report, SolveError> {
        Ok(Tally::trace(puzzle, goal, deadline, listener, |tally| self.start(puzzle, tally)))
    }
}
