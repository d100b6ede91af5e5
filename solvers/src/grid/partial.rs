//! A grid being filled, with the digits that each house already holds.

use std::sync::Arc;

use super::{AsPuzzle, Cell, Digit, DigitSet, Grid, House, Layout, Puzzle};

/// An empty cell with its row, column and box, looked up once before the search.
#[derive(Clone, Copy, Debug)]
pub struct Blank {
    pub cell: Cell,
    pub houses: [House; 3],
    /// The digits that its pencil marks allow, which in an ordinary puzzle are all.
    pub allowed: DigitSet,
}

/// A grid with no clash, which gives a cell's candidates in three look-ups. Of a variant's
/// constraints, it applies only `NoBoxes`.
#[derive(Clone)]
pub struct PartialGrid {
    grid: Grid,
    /// The digits that each house still lacks. Any `u8` indexes it without a bounds check.
    missing: [DigitSet; 256],
    marks: Option<Arc<Puzzle>>,
    layout: &'static Layout,
}

impl PartialGrid {
    /// Starts from the givens of `puzzle`. It is `None` if its givens clash.
    pub fn new(puzzle: &impl AsPuzzle) -> Option<PartialGrid> {
        let puzzle = puzzle.as_puzzle();
        let (shape, marks) =
            (puzzle.shape(), puzzle.has_marks().then(|| Arc::new(Puzzle::clone(&puzzle))));
        let layout = puzzle.layout();
        let mut partial =
            PartialGrid { grid: Grid::empty(shape), missing: [shape.digits(); 256], marks, layout };
        for (cell, digit) in puzzle.givens().givens() {
            let blank = Blank { cell, houses: layout.houses_of(cell), allowed: shape.digits() };
            if !partial.candidates(blank).contains(digit) {
                return None;
            }
            partial.place(blank, digit);
        }
        Some(partial)
    }

    /// Starts from a `solution`, which is not checked.
    pub fn full(solution: Grid) -> PartialGrid {
        let layout = solution.shape().layout();
        PartialGrid { grid: solution, missing: [DigitSet::EMPTY; _], marks: None, layout }
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The empty cells, in reading order.
    pub fn blanks(&self) -> Vec<Blank> {
        let mut blanks = Vec::with_capacity(self.grid.shape().area());
        blanks.extend(self.grid.empty_cells().map(|cell| self.blank(cell, self.layout)));
        blanks
    }

    /// `cell` as a blank, with its houses from this grid's `layout`.
    #[inline]
    pub fn blank(&self, cell: Cell, layout: &Layout) -> Blank {
        let all = self.grid.shape().digits();
        let allowed = self.marks.as_ref().map_or(all, |marks| marks.candidates(cell));
        Blank { cell, houses: layout.houses_of(cell), allowed }
    }

    /// The digits that the cell's marks allow and none of its houses holds yet.
    #[inline]
    pub fn candidates(&self, blank: Blank) -> DigitSet {
        let [row, column, block] = blank.houses.map(|house| self.missing[house.index()]);
        row & column & block & blank.allowed
    }

    /// Writes one of the cell's candidates in it.
    #[inline]
    pub fn place(&mut self, blank: Blank, digit: Digit) {
        self.grid.set(blank.cell, digit);
        for house in blank.houses {
            self.missing[house.index()].remove(digit);
        }
    }

    /// Takes back the digit that was placed in the cell.
    #[inline]
    pub fn erase(&mut self, blank: Blank, digit: Digit) {
        self.grid.clear(blank.cell);
        for house in blank.houses {
            self.missing[house.index()].insert(digit);
        }
    }
}
