//! A grid with its candidates, which every rule and every branching works on.

use smallvec::SmallVec;

use super::work::Work;
use crate::solve::Stop;
use crate::solve::trace::Constraint;
use crate::{Cell, Digit, DigitSet, Grid, House, Layout, Puzzle, Shape};

/// The houses of the largest grid.
pub(super) const MAX_HOUSES: usize = 3 * Shape::MAX_SIDE;

/// Why inference ends before it has run out.
pub(super) enum Halt {
    /// This constraint can no longer be met.
    DeadEnd(Constraint),
    /// The whole search must stop.
    Stop(Stop),
}

#[derive(Clone)]
pub(super) struct Board<'a> {
    grid: Grid,
    /// The digits that each blank cell may still hold. A filled cell has none.
    candidates: Vec<DigitSet>,
    /// The digits that each house still lacks.
    missing: [DigitSet; MAX_HOUSES],
    pub(super) layout: &'static Layout,
    pub(super) work: &'a Work<'a>,
}

impl<'a> Board<'a> {
    /// Starts from the givens and marks of `puzzle`. It is `None` if the givens clash.
    pub(super) fn new(puzzle: &Puzzle, work: &'a Work) -> Option<Board<'a>> {
        let shape = puzzle.shape();
        let mut board = Board {
            grid: Grid::empty(shape),
            candidates: vec![shape.digits(); shape.area()],
            missing: [shape.digits(); MAX_HOUSES],
            layout: shape.layout(),
            work,
        };
        for (cell, digit) in puzzle.givens().givens() {
            if !board.candidates(cell).contains(digit) {
                return None;
            }
            board.place(cell, digit);
        }
        puzzle.eliminations().for_each(|(cell, digit)| board.remove(cell, digit));
        Some(board)
    }

    /// A copy to try something on.
    pub(super) fn copy(&self) -> Board<'a> {
        self.work.add(self.shape().area());
        self.clone()
    }

    pub(super) fn grid(&self) -> &Grid {
        &self.grid
    }

    pub(super) fn shape(&self) -> Shape {
        self.grid.shape()
    }

    pub(super) fn candidates(&self, cell: Cell) -> DigitSet {
        self.candidates[cell.index()]
    }

    pub(super) fn missing(&self, house: House) -> DigitSet {
        self.missing[house.index()]
    }

    /// The cells of `house`, which counts as the work of reading them.
    pub(super) fn scan(&self, house: House) -> &'static [Cell] {
        let cells = self.layout.cells_of(house);
        self.work.add(cells.len());
        cells
    }

    /// The cells of `house` that may hold `digit`.
    pub(super) fn places(&self, house: House, digit: Digit) -> impl Iterator<Item = Cell> {
        self.scan(house).iter().copied().filter(move |&cell| self.candidates(cell).contains(digit))
    }

    /// The ways to meet `constraint`: digits in ascending order, or cells in reading order.
    pub(super) fn options(&self, constraint: Constraint) -> SmallVec<(Cell, Digit), 9> {
        match constraint {
            Constraint::Cell(cell) => {
                self.candidates(cell).iter().map(|digit| (cell, digit)).collect()
            }
            Constraint::Digit(house, digit) => {
                self.places(house, digit).map(|cell| (cell, digit)).collect()
            }
        }
    }

    /// Writes one of the cell's candidates in it, and rules that digit out of its peers.
    pub(super) fn place(&mut self, cell: Cell, digit: Digit) {
        self.grid.set(cell, digit);
        self.candidates[cell.index()] = DigitSet::EMPTY;
        for house in self.layout.houses_of(cell) {
            self.missing[house.index()].remove(digit);
        }
        let peers = self.layout.peers_of(cell);
        self.work.add(peers.len());
        peers.iter().for_each(|&peer| self.remove(peer, digit));
    }

    pub(super) fn remove(&mut self, cell: Cell, digit: Digit) {
        self.candidates[cell.index()].remove(digit);
    }
}
