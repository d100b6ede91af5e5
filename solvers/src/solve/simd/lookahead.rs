//! Choosing a branch by trying its options, which pays only near the top of a large tree.
//!
//! A *constraint* is a cell, which needs one digit, or a digit in a house, which needs one cell.
//! Its candidates are its options. Ordinary puzzles always have a cell with two, but a puzzle with
//! pencil marks often has its narrowest choice among the places of a digit.

use super::bitboard::Bitboard;
use super::roots::Roots;
use super::sweep::sweep;
use crate::Shape;
use crate::vector::Vector;

/// The size of a tree is taken to grow as this power of the candidates at its root.
const GROWTH: u32 = 12;

/// A cell and a digit.
type Candidate = (usize, usize);

/// The boards into which `board` splits, without those that fail at once. It must be undecided.
///
/// Of the constraints with the fewest options, it takes the one that leaves the least to search.
#[inline(always)]
pub fn branches<V: Vector>(board: &Bitboard) -> Vec<Bitboard> {
    let constraints = narrowest_constraints(board);
    let mut tried = constraints.concat();
    tried.sort_unstable();
    tried.dedup();
    let mut left = [[0; 9]; 81];
    for candidates in tried.chunks(V::LANES) {
        let boards =
            Vec::from_iter(candidates.iter().map(|&(at, digit)| board.assuming(at, digit)));
        let counts = candidates_left::<V>(&boards);
        for (&(cell, digit), &count) in candidates.iter().zip(counts.lanes()) {
            left[cell][digit] = count;
        }
    }
    let work = |&(cell, digit): &Candidate| u128::from(left[cell][digit]).pow(GROWTH);
    let best = constraints.iter().min_by_key(|options| options.iter().map(work).sum::<u128>());
    let alive = best.into_iter().flatten().filter(|&&(cell, digit)| left[cell][digit] > 0);
    alive.map(|&(cell, digit)| board.assuming(cell, digit)).collect()
}

/// The options of the undecided constraints that have the fewest.
fn narrowest_constraints(board: &Bitboard) -> Vec<Vec<Candidate>> {
    let open = board.candidates();
    let of_cells = (0..81).map(|cell| std::array::from_fn(|digit| (cell, digit)));
    let of_houses = Shape::CLASSIC.houses().flat_map(|house| {
        let cells = Shape::CLASSIC.layout().cells_of(house);
        (0..9).map(move |digit| std::array::from_fn(|at| (cells[at].index(), digit)))
    });
    let is_open = |&(cell, digit): &Candidate| open[cell][digit];
    let count = |options: &[Candidate; 9]| options.iter().filter(|option| is_open(option)).count();
    let all = of_cells.chain(of_houses);
    let fewest = all.clone().map(|options| count(&options)).filter(|&count| count > 1).min();
    let narrow = all.filter(|options| Some(count(options)) == fewest);
    narrow.map(|options| options.into_iter().filter(is_open).collect()).collect()
}

/// The candidates that two sweeps leave to each of a pack of `boards`, or 0 if they refute it.
#[inline(always)]
fn candidates_left<V: Vector>(boards: &[Bitboard]) -> V {
    let mut pack = Roots::Boards(boards).pack::<V>();
    let dead = sweep(&mut pack).dead | sweep(&mut pack).dead;
    let mut count = V::splat(0);
    for word in pack.digits.as_flattened() {
        count = count.plus(word.count_ones());
    }
    count & V::outside(dead & V::ALL_LANES)
}
