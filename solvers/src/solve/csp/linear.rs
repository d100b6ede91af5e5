//! Propagation over a linear equation whose cells are partly distinct.

use smallvec::SmallVec;

use super::cell_set::{CellIndex, CellSet};
use super::distinct::Clique;
use super::sets::OpenCells;
use super::store::{Conflict, Store};
use crate::variant::MAX_SIDE;
use crate::variant::mask::{
    Mask, SumTable, get_max, get_min, has_several, iterate_values, to_mask, to_range_mask,
};

/// A clique with a range of sums is filtered by its digit sets only if it has at most this many.
const MAX_SET_COUNT: usize = 128;

/// A clique is filtered only if its sum must be less than this far from its minimum or maximum.
const MAX_SLACK: i32 = 8;

/// A linear equation, with its terms partitioned into cliques that have one coefficient each.
#[derive(Debug)]
pub struct Equation {
    groups: SmallVec<(Clique, i32), 1>,
    sum: i32,
    table: &'static SumTable,
}

impl Equation {
    /// Partitions `terms` greedily. Each is a set of cells with their coefficient. Each
    /// group starts from the largest overlap with one of `seeds`, which are cliques.
    pub fn new(
        terms: &[(CellSet, i32)],
        sum: i32,
        peers: &[CellSet],
        seeds: &[CellSet],
        side: usize,
    ) -> Equation {
        let mut groups = SmallVec::new();
        for &(mut rest, coefficient) in terms {
            while !rest.is_empty() {
                let clique = find_clique(rest, peers, seeds, side);
                groups.push((Clique::new(clique), coefficient));
                rest = rest - clique;
            }
        }
        Equation { groups, sum, table: SumTable::get(side) }
    }

    pub fn group_count(&self) -> usize {
        self.groups.len()
    }

    pub fn propagate(&self, store: &mut Store) -> Result<(), Conflict> {
        if let [(clique, 1)] = &self.groups[..] {
            let open = OpenCells::new(clique.cells(), store);
            let sum = self.sum - self.table.get_sum(open.fixed);
            let sets = self.table.get_sets(open.length, sum..=sum);
            return open.filter_by_sets(store, &clique.set, sets);
        }
        let (mut remainder, mut open_count, mut terms) = (self.sum, 0, [(0, 0); 4]);
        let (mut low, mut high) = (0, 0);
        let mut bounds = SmallVec::<(i32, i32), 16>::new();
        for (clique, coefficient) in &self.groups {
            let mut range = SumRange::default();
            for &cell in clique.cells() {
                let digits = store.get(cell);
                if has_several(digits) {
                    terms[open_count.min(3)] = (cell, *coefficient);
                    open_count += 1;
                    range.add_cell(digits);
                } else {
                    remainder -= coefficient * get_min(digits);
                }
            }
            let (a, b) = (coefficient * range.min, coefficient * range.max);
            if range.min > range.max {
                return Err(Conflict);
            }
            (low, high) = (low + a.min(b), high + a.max(b));
            bounds.push((range.min, range.max));
        }
        if remainder < low || remainder > high {
            return Err(Conflict);
        }
        if let 2 | 3 = open_count {
            return propagate_exactly(store, &terms[..open_count], remainder);
        }
        // Eliminations by one clique would make the bounds of the next refer to other open cells.
        let mut tight = SmallVec::<_, 4>::new();
        for ((clique, coefficient), (min, max)) in self.groups.iter().zip(bounds) {
            let (rise, fall) = match coefficient {
                1 => (remainder - low, high - remainder),
                -1 => (high - remainder, remainder - low),
                2.. => ((remainder - low) / coefficient, (high - remainder) / coefficient),
                _ => ((remainder - high) / coefficient, (low - remainder) / coefficient),
            };
            if max > 0 && rise.min(fall) < (max - min).clamp(1, MAX_SLACK) {
                tight.push((
                    &clique.set,
                    OpenCells::new(clique.cells(), store),
                    max - fall,
                    min + rise,
                ));
            }
        }
        tight.iter().try_for_each(|(clique, open, low, high)| {
            self.restrict_sum(store, clique, open, *low, *high)
        })
    }

    /// Propagates that the `open` cells of `clique` have a sum from `low` to `high`.
    #[inline]
    fn restrict_sum(
        &self,
        store: &mut Store,
        clique: &CellSet,
        open: &OpenCells,
        low: i32,
        high: i32,
    ) -> Result<(), Conflict> {
        if let &[cell] = open.cells() {
            return store.restrict(cell, to_range_mask(low, high));
        }
        let sets = self.table.get_sets(open.length, low..=high);
        if sets.len() <= MAX_SET_COUNT || low == high {
            return open.filter_by_sets(store, clique, sets);
        }
        open.cells().iter().try_for_each(|&cell| {
            let mut others = SumRange::default();
            let other_cells = open.cells().iter().filter(|&&other| other != cell);
            other_cells.for_each(|&other| others.add_cell(store.get(other)));
            store.restrict(cell, to_range_mask(low - others.max, high - others.min))
        })
    }
}

/// Returns a maximal clique of at most `side` of the `cells`.
fn find_clique(cells: CellSet, peers: &[CellSet], seeds: &[CellSet], side: usize) -> CellSet {
    let extend = |seed: CellSet| {
        let (mut clique, mut options, mut length) = (CellSet::EMPTY, cells, 0);
        for cell in seed.iter().chain((cells - seed).iter()) {
            if options.contains(cell) && length < side {
                clique.insert(cell);
                (options, length) = (options & peers[usize::from(cell)], length + 1);
            }
        }
        clique
    };
    let first_fit = extend(CellSet::EMPTY);
    if first_fit == cells {
        return cells;
    }
    let seed = seeds.iter().map(|&seed| seed & cells).max_by_key(CellSet::len);
    seed.map_or(first_fit, extend)
}

/// Bounds on the sum of distinct digits. For the minimum, each cell takes the smallest digit that
/// is not below its candidates and that no earlier cell took. The order of cells does not matter.
#[derive(Default)]
struct SumRange {
    min: i32,
    max: i32,
    smallest: u32,
    /// The digit `d` is bit `d - 1 + MAX_SIDE`, which leaves room for values below 1.
    largest: u32,
}

impl SumRange {
    #[inline]
    fn add_cell(&mut self, digits: Mask) {
        let smallest = (!self.smallest & u32::MAX << (get_min(digits) - 1)).trailing_zeros();
        let largest = (!self.largest & u32::MAX >> (MAX_SIDE as i32 - get_max(digits)) | 1).ilog2();
        self.smallest |= 1 << smallest;
        self.largest |= 1 << largest;
        self.min += smallest as i32 + 1;
        self.max += largest as i32 + 1 - MAX_SIDE as i32;
    }
}

/// Enforces arc consistency on two or three `terms` with this `sum`, including their distinctness.
fn propagate_exactly(
    store: &mut Store,
    terms: &[(CellIndex, i32)],
    sum: i32,
) -> Result<(), Conflict> {
    let [(b, b_factor), (c, c_factor)] = [terms[0], terms[1]];
    // Without a third term, one iteration of the outer loop adds nothing.
    let (a, a_factor) = terms.get(2).copied().unwrap_or((b, 0));
    let has_third = a_factor != 0;
    let if_peers = |one: CellIndex, other| match store.peers[usize::from(one)].contains(other) {
        true => Mask::MAX,
        false => 0,
    };
    let [ab, ac] = if has_third { [if_peers(a, b), if_peers(a, c)] } else { [0; 2] };
    let (bc, mut supports) = (if_peers(b, c), [0; 3]);
    for a_value in iterate_values(if has_third { store.get(a) } else { 1 }) {
        let a_mask = to_mask(a_value);
        let c_digits = store.get(c) & !(a_mask & ac);
        for b_value in iterate_values(store.get(b) & !(a_mask & ab)) {
            let rest = sum - a_factor * a_value - b_factor * b_value;
            let c_value = match c_factor {
                1 | -1 => rest * c_factor,
                _ if rest % c_factor == 0 => rest / c_factor,
                _ => 0,
            };
            let c_mask = (1 as Mask).unbounded_shl((c_value - 1) as u32);
            let c_mask = c_mask & c_digits & !(to_mask(b_value) & bc);
            let if_valid = if c_mask == 0 { 0 } else { Mask::MAX };
            supports[0] |= to_mask(b_value) & if_valid;
            supports[1] |= c_mask;
            supports[2] |= a_mask & if_valid;
        }
    }
    terms.iter().zip(supports).try_for_each(|(term, support)| store.restrict(term.0, support))
}
