//! Filtering the cells of a clique by the digit sets that they may have.

use super::cell_set::{CellIndex, CellSet};
use super::store::{Conflict, Store};
use crate::variant::MAX_SIDE;
use crate::variant::mask::{Mask, has_several};

/// The number of sets that are tested at once. They fill a 128-bit vector, which every supported
/// processor has, and the compiler vectorises the loops over them.
const LANE_COUNT: usize = 8;

type Lanes = [Mask; LANE_COUNT];

/// Returns all ones if `condition` holds, and otherwise zero.
#[inline(always)]
fn to_lane(condition: bool) -> Mask {
    Mask::from(condition).wrapping_neg()
}

/// The cells of a clique that have several candidates.
pub struct OpenCells {
    cells: [CellIndex; MAX_SIDE],
    domains: [Mask; MAX_SIDE],
    pub length: usize,
    /// The digits of the other cells.
    pub fixed: Mask,
}

impl OpenCells {
    #[inline]
    pub fn new(cells: &[CellIndex], store: &Store) -> OpenCells {
        let mut open = OpenCells { cells: [0; _], domains: [0; _], length: 0, fixed: 0 };
        for &cell in cells {
            let digits = store.get(cell);
            open.cells[open.length % MAX_SIDE] = cell;
            open.domains[open.length % MAX_SIDE] = digits;
            open.length += usize::from(has_several(digits));
            open.fixed |= digits & !to_lane(has_several(digits));
        }
        open
    }

    #[inline]
    pub fn cells(&self) -> &[CellIndex] {
        &self.cells[..self.length]
    }

    /// Propagates that the open cells of `clique` have the digits of one of `sets`.
    ///
    /// Each set gets one round of hidden and naked singles, which is exact for two cells. A
    /// candidate must survive that for some set, and a digit of every surviving set is required.
    pub fn filter_by_sets(
        &self,
        store: &mut Store,
        clique: &CellSet,
        sets: &[Mask],
    ) -> Result<(), Conflict> {
        let domains = &self.domains[..self.length];
        if domains.is_empty() || sets.is_empty() {
            return if sets.is_empty() { Err(Conflict) } else { Ok(()) };
        }
        let (union, repeated) =
            domains.iter().fold((0, 0), |(once, twice), it| (once | it, twice | once & it));
        let (mut supports, mut required) = ([0; MAX_SIDE], Mask::MAX);
        let mut matches = [[0; LANE_COUNT]; MAX_SIDE];
        for chunk in sets.chunks(LANE_COUNT) {
            let sets: Lanes = std::array::from_fn(|lane| chunk[lane.min(chunk.len() - 1)]);
            // A lane of `errors` is non-zero if its set is impossible.
            let (mut errors, mut singles) = (sets.map(|set| set & !union), [0; LANE_COUNT]);
            for (matches, &domain) in matches.iter_mut().zip(domains) {
                match_cell(&sets, domain, repeated, matches, &mut singles, &mut errors);
            }
            let viable = errors.map(|error| to_lane(error == 0));
            for (support, matches) in supports.iter_mut().zip(&matches[..self.length]) {
                *support |= find_support(matches, &singles, &viable);
            }
            required &= (0..LANE_COUNT).fold(!0, |all, lane| all & (sets[lane] | !viable[lane]));
        }
        self.cells().iter().zip(supports).try_for_each(|(&cell, it)| store.restrict(cell, it))?;
        store.require_digits(*clique, required)
    }
}

/// Sets `matches` to the candidates in `domain` that each of `sets` leaves to one cell.
#[inline(always)]
fn match_cell(
    sets: &Lanes,
    domain: Mask,
    repeated: Mask,
    matches: &mut Lanes,
    singles: &mut Lanes,
    errors: &mut Lanes,
) {
    for lane in 0..LANE_COUNT {
        let (digits, hidden) = (domain & sets[lane], domain & !repeated & sets[lane]);
        let matched = hidden | digits & to_lane(hidden == 0);
        let single = matched & !to_lane(has_several(matched));
        errors[lane] |=
            to_lane(digits == 0) | hidden & hidden.wrapping_sub(1) | singles[lane] & single;
        singles[lane] |= single;
        matches[lane] = matched;
    }
}

/// Returns the union of the `viable` lanes of `matches`, without the `singles` of other cells.
#[inline(always)]
fn find_support(matches: &Lanes, singles: &Lanes, viable: &Lanes) -> Mask {
    (0..LANE_COUNT).fold(0, |support, lane| {
        let taken = singles[lane] & to_lane(has_several(matches[lane]));
        support | matches[lane] & !taken & viable[lane]
    })
}
