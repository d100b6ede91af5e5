//! Removing clues from a full grid, in random order, while the solution stays unique.
//!
//! One pass is enough for a minimal puzzle: a clue that is needed now is still needed when others
//! have gone. A [`Dig`] runs no solver itself. It pauses at each removal that needs one, so that
//! the removals of many digs can be checked together.

use rand::Rng;
use rand::seq::SliceRandom;

use super::Generated;
use crate::grid::{Blank, PartialGrid};
use crate::solve::weighted::SearchEnd;
use crate::{Cell, Digit, Grid, House, Layout};

/// A full grid from which clues are being removed.
pub struct Dig<'a> {
    layout: &'static Layout,
    pub solution: Grid,
    /// The puzzle so far. A clue whose removal is being checked is blank.
    pub puzzle: PartialGrid,
    /// The clues before the current orbit was tried.
    clues: usize,
    min_clues: usize,
    /// The orbits, or sets of matching cells, that are still to try. The last is being tried now.
    untried: Vec<&'a [Cell]>,
    /// How many cells of that orbit have been removed, counting the one being checked.
    taken: usize,
    proved_minimal: bool,
}

impl<'a> Dig<'a> {
    /// A dig that takes whole `orbits` out of `solution`, and leaves at least `min_clues` clues.
    pub fn new(
        solution: Grid,
        orbits: &'a [Vec<Cell>],
        min_clues: usize,
        rng: &mut impl Rng,
    ) -> Self {
        Dig::resume(PartialGrid::full(solution.clone()), solution, orbits, min_clues, rng)
    }

    /// A dig that goes on from `puzzle`, whose clues are whole orbits and force the `solution`.
    pub fn resume(
        puzzle: PartialGrid,
        solution: Grid,
        orbits: &'a [Vec<Cell>],
        min_clues: usize,
        rng: &mut impl Rng,
    ) -> Self {
        let mut untried: Vec<&[Cell]> = orbits.iter().map(Vec::as_slice).collect();
        untried.retain(|orbit| puzzle.grid().get(orbit[0]).is_some());
        untried.shuffle(rng);
        Dig {
            layout: solution.shape().layout(),
            solution,
            clues: puzzle.grid().clues(),
            puzzle,
            min_clues,
            untried,
            taken: 0,
            proved_minimal: true,
        }
    }

    /// Removes clues until one needs a solver, and returns that one for the caller to
    /// [`resolve`](Self::resolve). `None` is the end.
    pub fn next_removal(&mut self) -> Option<(Cell, Digit)> {
        loop {
            let orbit = *self.untried.last()?;
            if self.taken == 0 && self.clues < self.min_clues + orbit.len() {
                self.proved_minimal = false;
                self.untried.pop();
                continue;
            }
            let (blank, digit) = self.clue(orbit[self.taken]);
            self.puzzle.erase(blank, digit);
            self.taken += 1;
            if !self.is_single(blank, digit) {
                return Some((blank.cell, digit));
            }
            self.resolve(SearchEnd::Exhausted);
        }
    }

    /// Keeps the last removal if the `search` for a second solution was exhausted, and otherwise
    /// puts back its whole orbit.
    pub fn resolve(&mut self, search: SearchEnd) {
        let Some(&orbit) = self.untried.last() else { return };
        self.proved_minimal &= search != SearchEnd::OutOfBudget;
        if search != SearchEnd::Exhausted {
            for &cell in &orbit[..self.taken] {
                let (blank, digit) = self.clue(cell);
                self.puzzle.place(blank, digit);
            }
        } else if self.taken < orbit.len() {
            return;
        } else {
            self.clues -= orbit.len();
        }
        self.untried.pop();
        self.taken = 0;
    }

    /// The result of a dig that has ended.
    pub fn finish(self) -> Generated {
        let Dig { puzzle, solution, proved_minimal, .. } = self;
        Generated { puzzle: puzzle.grid().clone(), solution, rating: None, proved_minimal }
    }

    fn clue(&self, cell: Cell) -> (Blank, Digit) {
        let digit = self.solution.get(cell).expect("the solution is full");
        (self.puzzle.blank(cell, self.layout), digit)
    }

    /// Whether the clues alone put `digit` back in `blank`, as a naked or a hidden single. That
    /// decides most of the early removals without a solver.
    fn is_single(&self, blank: Blank, digit: Digit) -> bool {
        let could_hold = |&cell: &Cell| {
            let candidates = self.puzzle.candidates(self.puzzle.blank(cell, self.layout));
            (cell != blank.cell)
                & self.puzzle.grid().get(cell).is_none()
                & candidates.contains(digit)
        };
        let is_hidden_in = |house: House| !self.layout.cells_of(house).iter().any(could_hold);
        !self.puzzle.candidates(blank).has_several()
            || blank.houses.into_iter().rev().any(is_hidden_in)
    }
}
