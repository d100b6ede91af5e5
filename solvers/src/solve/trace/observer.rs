//! What the solvers note as they search, and the tracer that turns their notes into steps.

use super::{Constraint, Event, Listener, Step};
use crate::{Cell, Digit, Grid};

/// What a solver says that it is doing.
pub enum Note {
    /// It branches on a constraint with this many options, which may be one or none.
    Branch(Constraint, usize),
    /// It tries the next option of the latest branch that it has not finished.
    Try(Cell, Digit),
    /// It has finished with the option that it tried last.
    Undo,
    /// It found this without trying anything.
    Found(Event),
}

/// Takes a solver's notes.
///
/// A search is compiled once for each observer. With `()`, which never asks for the note, nothing
/// of the tracing is left in the machine code.
pub trait Observer {
    fn note(&mut self, note: impl FnOnce() -> Note);
}

impl Observer for () {
    #[inline(always)]
    fn note(&mut self, _: impl FnOnce() -> Note) {}
}

/// Tells a listener of the steps that a solver's notes amount to.
pub struct Tracer<'a> {
    listener: Listener<'a>,
    /// The grid as the listener knows it.
    grid: Grid,
    /// The cells that the search has filled, oldest first.
    filled: Vec<Cell>,
    /// The branches that have an option in force or still untried, oldest first.
    branches: Vec<Branch>,
    depth: usize,
}

struct Branch {
    constraint: Constraint,
    options: usize,
    tried: usize,
    /// How many cells the search had filled when it came to this branch.
    filled_before: usize,
}

impl Observer for Tracer<'_> {
    fn note(&mut self, note: impl FnOnce() -> Note) {
        match note() {
            Note::Branch(constraint, 0) => self.tell(Event::DeadEnd(constraint)),
            Note::Branch(constraint, options) => {
                let filled_before = self.filled.len();
                self.branches.push(Branch { constraint, options, tried: 0, filled_before });
            }
            Note::Try(cell, digit) => self.try_option(cell, digit),
            Note::Undo => self.undo(),
            Note::Found(event) => self.tell(event),
        }
    }
}

impl<'a> Tracer<'a> {
    pub fn new(puzzle: &Grid, listener: Listener<'a>) -> Tracer<'a> {
        let grid = puzzle.clone();
        Tracer { listener, grid, filled: Vec::new(), branches: Vec::new(), depth: 0 }
    }

    /// The only option of a branch is a single, and one of several is a choice.
    fn try_option(&mut self, cell: Cell, digit: Digit) {
        let branch = self.branches.last_mut().expect("an option belongs to a branch");
        branch.tried += 1;
        let Branch { constraint, options, tried: option, .. } = *branch;
        if options == 1 {
            self.tell(Event::Single { cell, digit, constraint });
        } else {
            self.tell(Event::Choice { cell, digit, constraint, option, options });
            self.depth += 1;
        }
    }

    /// Only the undoing of a choice is told, since it takes the singles after it along.
    fn undo(&mut self) {
        let branch = self.branches.last().expect("an option belongs to a branch");
        let Branch { options, tried, filled_before, .. } = *branch;
        if options > 1 {
            let cell = self.filled[filled_before];
            let digit = self.grid.get(cell).expect("the choice filled its cell");
            self.depth -= 1;
            self.tell(Event::Undo { cell, digit });
        }
        self.filled.drain(filled_before..).for_each(|cell| self.grid.clear(cell));
        if tried == options {
            self.branches.pop();
        }
    }

    /// A cell is told of once: `dlx` and `propagation` also come upon givens as singles.
    fn tell(&mut self, event: Event) {
        if let Event::Choice { cell, digit, .. } | Event::Single { cell, digit, .. } = event {
            if self.grid.get(cell).is_some() {
                return;
            }
            self.grid.set(cell, digit);
            self.filled.push(cell);
        }
        (self.listener)(Step { depth: self.depth, event });
    }
}
