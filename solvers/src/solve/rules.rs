//! The constraints of a variant, as the textbook solvers check them.

use crate::variant::compile::compile_constraints;
use crate::variant::mask::Mask;
use crate::variant::primitive::Primitive;
use crate::{Cell, Deadline, DigitSet, Expired, Grid, Puzzle};

/// The constraints beyond the rows, the columns and the boxes.
///
/// A search is compiled once for [`Primitives`], and once for `()`, which has none and costs nothing.
pub trait Rules: Copy {
    /// Whether there are no constraints.
    const IS_EMPTY: bool = false;

    /// Returns the `digits` that `cell` can have, given the `candidates` of the other cells.
    fn filter(
        &self,
        cell: Cell,
        digits: DigitSet,
        candidates: impl Fn(Cell) -> DigitSet,
    ) -> DigitSet;

    /// Checks `deadline` if there are constraints. They can make a node too slow for the interval
    /// at which a tally checks it.
    #[inline(always)]
    fn check_deadline(&self, deadline: &Deadline) -> Result<(), Expired> {
        if Self::IS_EMPTY { Ok(()) } else { deadline.check() }
    }

    /// Same as [`filter`](Self::filter), where an empty cell of `grid` has every candidate.
    #[inline(always)]
    fn filter_in_grid(&self, cell: Cell, digits: DigitSet, grid: &Grid) -> DigitSet {
        self.filter(cell, digits, |it| grid.get(it).map_or(grid.shape().digits(), DigitSet::only))
    }
}

impl Rules for () {
    const IS_EMPTY: bool = true;

    #[inline(always)]
    fn filter(&self, _: Cell, digits: DigitSet, _: impl Fn(Cell) -> DigitSet) -> DigitSet {
        digits
    }
}

/// The primitives of a variant, indexed by cell.
pub struct Primitives {
    side: usize,
    primitives: Vec<Primitive>,
    /// For each cell, the indices of the primitives that constrain it.
    indices: Vec<Vec<usize>>,
}

impl Primitives {
    /// Compiles the constraints of `puzzle`. It is `None` if the givens already violate one.
    pub fn new(puzzle: &Puzzle) -> Option<Primitives> {
        let (shape, primitives) = (puzzle.shape(), compile_constraints(puzzle));
        let mut indices = vec![Vec::new(); shape.area()];
        for (index, primitive) in primitives.iter().enumerate() {
            primitive.list_cells().iter().for_each(|cell| indices[cell.index()].push(index));
        }
        let get_mask =
            |cell| puzzle.givens().get(cell).map_or(shape.digits(), DigitSet::only).bits() as Mask;
        let is_feasible = primitives.iter().all(|it| it.is_feasible(shape.side(), get_mask));
        is_feasible.then_some(Primitives { side: shape.side(), primitives, indices })
    }
}

impl Rules for &Primitives {
    fn filter(
        &self,
        cell: Cell,
        digits: DigitSet,
        candidates: impl Fn(Cell) -> DigitSet,
    ) -> DigitSet {
        let is_allowed = |&digit: &_| {
            let get = |other| if other == cell { DigitSet::only(digit) } else { candidates(other) };
            let mut primitives = self.indices[cell.index()].iter().map(|&it| &self.primitives[it]);
            primitives.all(|it| it.is_feasible(self.side, |other| get(other).bits() as Mask))
        };
        digits.iter().filter(is_allowed).collect()
    }
}

/// Evaluates `$search` with `$rules` as the [`Rules`] of `$puzzle`, or gives `Ok(())` if its givens
/// violate them.
macro_rules! with_rules {
    ($puzzle:expr, |$rules:ident| $search:expr) => {
        if $puzzle.is_variant() {
            $crate::solve::rules::Primitives::new($puzzle).as_ref().map_or(Ok(()), |$rules| $search)
        } else {
            let $rules = ();
            $search
        }
    };
}

pub(super) use with_rules;
