//! A grid of any size as an exact cover in bit masks, with naked and hidden singles.
//!
//! There is a constraint for each cell, and for each digit in each house. Its mask has a bit for
//! each placement that could still meet it: the cell's digits, or the house's cells.

use smallvec::SmallVec;

use crate::grid::PerShape;
use crate::support::bits;
use crate::{AsPuzzle, Cell, Digit, Grid, Shape};

/// A digit in a cell: the cell's number, then five bits of the digit's index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Placement(u16);

impl Placement {
    fn new(cell: Cell, digit: Digit) -> Placement {
        Placement((cell.index() * 32 + digit.index()) as u16)
    }

    /// The filled cells of `grid`, in reading order.
    pub fn all_of(grid: &Grid) -> Vec<Placement> {
        grid.givens().map(|(cell, digit)| Placement::new(cell, digit)).collect()
    }

    pub fn cell(self) -> Cell {
        Cell::new(usize::from(self.0 / 32))
    }

    pub fn digit(self) -> Digit {
        Digit::from_index(usize::from(self.0 % 32))
    }

    /// A number below [`Cover::placements`].
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// The mask of every constraint. Those of the cells come first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options(Vec<u32>);

impl Options {
    /// The placements that could still meet `constraint`.
    pub fn count(&self, constraint: usize) -> u32 {
        self.0[constraint].count_ones()
    }

    /// The constraints that still have a choice.
    pub fn open(&self) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(|&constraint| self.count(constraint) > 1)
    }
}

/// This constraint has no option left.
#[derive(Clone, Copy, Debug)]
pub struct DeadEnd(pub usize);

/// Placements that have become forced, in the order in which they are followed up.
type Forced = SmallVec<Placement, 512>;

/// Which placements meet which constraints.
pub struct Cover {
    shape: Shape,
    /// For each constraint, the placement that each bit stands for.
    members: Vec<[Placement; 32]>,
    /// For each placement, its four constraints and its bit in each.
    constraints_of: Vec<[(u16, u8); 4]>,
}

impl Cover {
    /// The tables of `shape`, which are built once.
    pub fn of(shape: Shape) -> &'static Cover {
        static COVERS: PerShape<Cover> = PerShape::new();
        COVERS.get(shape, Cover::build)
    }

    fn build(shape: Shape) -> Cover {
        let mut members = vec![[Placement::default(); 32]; 4 * shape.area()];
        let mut constraints_of = vec![[(0, 0); 4]; 32 * shape.area()];
        let mut link = |placement: Placement, kind: usize, constraint: usize, bit: usize| {
            members[constraint][bit] = placement;
            constraints_of[usize::from(placement.0)][kind] = (constraint as u16, bit as u8);
        };
        for digit in shape.digits().iter() {
            for cell in shape.cells() {
                link(Placement::new(cell, digit), 0, cell.index(), digit.index());
            }
            for house in shape.houses() {
                let kind = 1 + house.index() / shape.side();
                let constraint = shape.area() + house.index() * shape.side() + digit.index();
                for (bit, &cell) in shape.layout().cells_of(house).iter().enumerate() {
                    link(Placement::new(cell, digit), kind, constraint, bit);
                }
            }
        }
        Cover { shape, members, constraints_of }
    }

    /// The length of a table that has a place for each placement.
    pub fn placements(&self) -> usize {
        self.constraints_of.len()
    }

    /// The options of an empty grid.
    pub fn all_options(&self) -> Options {
        Options(vec![self.shape.digits().bits(); self.members.len()])
    }

    /// The options that the clues of `puzzle` leave.
    pub fn options_of(&self, puzzle: &impl AsPuzzle) -> Result<Options, DeadEnd> {
        let (puzzle, mut options) = (puzzle.as_puzzle(), self.all_options());
        let forced = &mut Placement::all_of(puzzle.givens()).into();
        for (cell, digit) in puzzle.eliminations() {
            self.remove(&mut options, Placement::new(cell, digit), forced)?;
        }
        self.propagate(&mut options, forced)?;
        Ok(options)
    }

    /// The placements that could still meet `constraint`.
    pub fn placements_in(&self, options: &Options, constraint: usize) -> SmallVec<Placement, 32> {
        bits(options.0[constraint]).map(|bit| self.members[constraint][bit]).collect()
    }

    /// The grid with the lowest option of each cell: the solution, if there is no choice left.
    pub fn grid(&self, options: &Options) -> Grid {
        let mut grid = Grid::empty(self.shape);
        for (cell, mask) in self.shape.cells().zip(&options.0) {
            grid.set(cell, Digit::from_index(mask.trailing_zeros() as usize));
        }
        grid
    }

    /// Makes `placement`, and every one that this forces.
    pub fn place(&self, options: &mut Options, placement: Placement) -> Result<(), DeadEnd> {
        self.propagate(options, &mut SmallVec::from([placement]))
    }

    /// Rules out `placement`, and makes every one that this forces.
    pub fn rule_out(&self, options: &mut Options, placement: Placement) -> Result<(), DeadEnd> {
        let forced = &mut Forced::new();
        self.remove(options, placement, forced)?;
        self.propagate(options, forced)
    }

    fn propagate(&self, options: &mut Options, forced: &mut Forced) -> Result<(), DeadEnd> {
        let mut next = 0;
        while let Some(&placement) = forced.get(next) {
            next += 1;
            for (constraint, own) in self.constraints_of[usize::from(placement.0)] {
                let constraint = usize::from(constraint);
                for other in bits(options.0[constraint] & !(1 << own)) {
                    self.remove(options, self.members[constraint][other], forced)?;
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn remove(
        &self,
        options: &mut Options,
        placement: Placement,
        forced: &mut Forced,
    ) -> Result<(), DeadEnd> {
        for (constraint, bit) in self.constraints_of[usize::from(placement.0)] {
            let constraint = usize::from(constraint);
            let mask = options.0[constraint] & !(1 << bit);
            options.0[constraint] = mask;
            if mask & mask.wrapping_sub(1) == 0 {
                let last = bits(mask).next().ok_or(DeadEnd(constraint))?;
                forced.push(self.members[constraint][last]);
            }
        }
        Ok(())
    }
}
