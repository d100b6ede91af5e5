//! The few kinds of constraint that solvers see.

use super::automaton::Automaton;
use super::mask::{Mask, SumTable, get_max, get_min, has_several, iterate_values, to_mask};
use crate::Cell;
use crate::grid::constraint::MAX_SIDE;

/// A constraint in the form that solvers take.
#[derive(Clone, Debug)]
pub enum Primitive {
    /// The cells have each digit once.
    House(Vec<Cell>),
    /// The cells have distinct digits, which form one of some sets.
    Distinct(Vec<Cell>, DigitSets),
    /// The digits of two cells, which may be the same cell, are related.
    Binary([Cell; 2], Relation),
    /// The terms have this sum. Their cells are distinct, and no coefficient is 0.
    Linear(Vec<(Cell, i32)>, i32),
    /// An automaton accepts the digits of its cells.
    Automaton(Automaton),
}

/// The sets of digits that distinct cells may have.
#[derive(Clone, Debug)]
pub enum DigitSets {
    /// Every set.
    Any,
    /// The sets with this sum.
    Sum(i32),
    /// These sets, which have one digit for each cell.
    Listed(Vec<Mask>),
}

impl DigitSets {
    /// Returns the sets for `cell_count` cells of a grid of `side`, or `None` for every set.
    pub fn list(&self, side: usize, cell_count: usize) -> Option<&[Mask]> {
        match self {
            DigitSets::Any => None,
            DigitSets::Sum(sum) => Some(SumTable::get(side).get_sets(cell_count, *sum..=*sum)),
            DigitSets::Listed(sets) => Some(sets),
        }
    }
}

/// For each digit of a first cell, the digits that a second cell may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Relation(pub [Mask; MAX_SIDE]);

impl Relation {
    /// Tabulates `is_related` for the digits from 1 to `side`.
    pub fn from_fn(side: usize, is_related: impl Fn(i32, i32) -> bool) -> Relation {
        let mut rows = [0; MAX_SIDE];
        for (row, a) in rows.iter_mut().zip(1..=side as i32) {
            *row = (1..=side as i32).filter(|&b| is_related(a, b)).map(to_mask).sum();
        }
        Relation(rows)
    }

    /// Returns the relation with its cells exchanged.
    pub fn transpose(&self) -> Relation {
        let mut rows = [0; MAX_SIDE];
        for (index, &row) in self.0.iter().enumerate() {
            iterate_values(row).for_each(|value| rows[value as usize - 1] |= 1 << index);
        }
        Relation(rows)
    }

    /// Returns the digits of the second cell that are related to any of `digits` in the first.
    #[inline]
    pub fn get_support(&self, digits: Mask) -> Mask {
        iterate_values(digits).fold(0, |support, value| support | self.0[value as usize - 1])
    }
}

impl Primitive {
    /// The equation 0 = 1.
    pub const CONTRADICTION: Primitive = Primitive::Linear(Vec::new(), 1);

    /// Returns the cells that it constrains.
    pub fn list_cells(&self) -> Vec<Cell> {
        match self {
            Primitive::House(cells) | Primitive::Distinct(cells, _) => cells.clone(),
            Primitive::Binary(cells, _) => cells.to_vec(),
            Primitive::Linear(terms, _) => terms.iter().map(|term| term.0).collect(),
            Primitive::Automaton(automaton) => automaton.layers.iter().map(|it| it.0).collect(),
        }
    }

    /// The textbook consistency check, on the non-empty `candidates` of each cell. It is false only
    /// if they cannot satisfy the primitive, and is exact when each cell has one candidate.
    pub fn is_feasible(&self, side: usize, candidates: impl Fn(Cell) -> Mask) -> bool {
        let can_differ = |cells: &[Cell], sets: Option<&[Mask]>| {
            let (mut fixed, mut union) = (0, 0);
            for digits in cells.iter().map(|&cell| candidates(cell)) {
                if !has_several(digits) {
                    if fixed & digits != 0 {
                        return false;
                    }
                    fixed |= digits;
                }
                union |= digits;
            }
            let fits = |set: &Mask| fixed & !set == 0 && set & !union == 0;
            sets.map_or(union.count_ones() as usize >= cells.len(), |sets| sets.iter().any(fits))
        };
        match self {
            Primitive::House(cells) => can_differ(cells, None),
            Primitive::Distinct(cells, sets) => can_differ(cells, sets.list(side, cells.len())),
            Primitive::Binary([a, b], relation) => {
                relation.get_support(candidates(*a)) & candidates(*b) != 0
            }
            Primitive::Linear(terms, sum) => {
                let (mut low, mut high) = (0, 0);
                for &(cell, coefficient) in terms {
                    let [a, b] = [get_min, get_max].map(|get| coefficient * get(candidates(cell)));
                    (low, high) = (low + a.min(b), high + a.max(b));
                }
                (low..=high).contains(sum)
            }
            Primitive::Automaton(automaton) => automaton.is_feasible(candidates),
        }
    }
}
