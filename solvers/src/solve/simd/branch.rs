//! Branching: choosing a cell in each board of a pack, and splitting the boards on it.

use super::bitboard::Bitboard;
use super::pack::{Cells, Pack, any, without};
use crate::vector::{MAX_LANES, Scalar, Vector};

/// The cells that are scored for each guess. Scoring 12 or more saves up to 7% of the guesses, but
/// takes as long as those would.
const SCORED_CELLS: usize = 6;

/// With no more blanks than this a tree is small, and scoring cells costs more than it saves.
pub const FEW_BLANKS: u32 = 50;

/// The cell to branch on in each lane.
///
/// Of the first few cells with the fewest candidates, it takes the one with the highest [`score`].
/// In the lanes where `skip_scoring` is all ones, it takes the first.
#[inline(always)]
pub fn choose<V: Vector>(pack: &Pack<V>, skip_scoring: V) -> Cells<V> {
    let (mut options, pairs) = fewest_and_pairs(pack);
    let (mut best, mut best_score) = (first(options), V::splat(0));
    options = without(options, [skip_scoring; 3]);
    for _ in 0..SCORED_CELLS {
        if any(options).is_zero().lane_set() == V::ALL_LANES {
            break;
        }
        let cell = first(options);
        options = without(options, cell);
        let score = score(cell, pack, pairs);
        let better = score.exceeds(best_score);
        best_score = better.select(score, best_score);
        for k in 0..3 {
            best[k] = better.select(cell[k], best[k]);
        }
    }
    best
}

/// [`choose`] for one board, whose root had so many `blanks`. Each cell is scored in its own lane.
#[inline(always)]
pub fn choose_one<V: Vector>(board: &Bitboard, blanks: u32) -> Cells<u32> {
    let scalars = |cells: Cells<Scalar>| cells.map(|word| word.lanes()[0]);
    let (mut options, pairs) = fewest_and_pairs(&Pack::splat(board));
    if blanks <= FEW_BLANKS {
        return scalars(first(options));
    }
    let mut lanes = [[0; MAX_LANES]; 3];
    for lane in 0..8 {
        let cell = first(options);
        options = without(options, cell);
        [lanes[0][lane], lanes[1][lane], lanes[2][lane]] = scalars(cell);
    }
    let cells = [V::load(&lanes[0]), V::load(&lanes[1]), V::load(&lanes[2])];
    let [a, b, c] = scalars(pairs);
    let scores = score(cells, &Pack::splat(board), [V::splat(a), V::splat(b), V::splat(c)]);
    // The low bits tell the lane, and favour the first of equal scores.
    let best = (0..8).fold(0, |best, lane| best.max(8 * scores.lanes()[lane] + 7 - lane as u32));
    lanes.map(|word| word[7 - best as usize % 8])
}

/// The undecided cells with the fewest candidates, and the cells with two.
#[inline(always)]
fn fewest_and_pairs<V: Vector>(pack: &Pack<V>) -> (Cells<V>, Cells<V>) {
    // `more_than[n]` holds the cells with more than `n` candidates.
    let mut more_than = [[V::splat(0); 3]; 4];
    for cells in &pack.digits {
        for k in 0..3 {
            for n in (1..4).rev() {
                more_than[n][k] = more_than[n][k] | more_than[n - 1][k] & cells[k];
            }
            more_than[0][k] = more_than[0][k] | cells[k];
        }
    }
    let pairs = without(more_than[1], more_than[2]);
    let triples = without(more_than[2], more_than[3]);
    (or_else(pairs, or_else(triples, more_than[3])), pairs)
}

/// A point for each peer that shares a candidate with `cell`, and two more if it is among `pairs`.
#[inline(always)]
fn score<V: Vector>(cell: Cells<V>, pack: &Pack<V>, pairs: Cells<V>) -> V {
    let (peers, sharing) = (houses_through(cell), places_of_digits_in(cell, pack));
    let mut score = V::splat(0);
    for k in 0..3 {
        let affected = peers[k] & sharing[k];
        score = score.plus(affected.count_ones()).plus((affected & pairs[k]).count_ones() << 1);
    }
    score
}

/// Leaves `cell` its lowest candidate, and returns the boards in which it has the others.
#[inline(always)]
pub fn split<V: Vector>(pack: &mut Pack<V>, cell: Cells<V>) -> Pack<V> {
    let mut rest = *pack;
    let mut found = [V::splat(0); 3];
    for digit in 0..9 {
        for k in 0..3 {
            let cells = pack.digits[digit][k];
            let here = cells & cell[k];
            pack.digits[digit][k] = cells.without(found[k]);
            rest.digits[digit][k] = cells.without(here.without(found[k]));
            found[k] = found[k] | here;
        }
    }
    rest
}

/// The row, column and box of one `cell`.
#[inline(always)]
fn houses_through<V: Vector>(mut cell: Cells<V>) -> Cells<V> {
    let (minirow, first_stack) = (any(cell), V::splat(0o111_111_111));
    let block = (minirow | minirow >> 9 | minirow >> 18) & V::splat(0o777);
    let row = ((minirow | minirow >> 1 | minirow >> 2) & first_stack).times(V::splat(7));
    let column = ((block | block >> 3 | block >> 6) & V::splat(7)).times(first_stack);
    for word in &mut cell {
        *word = row | block.times(V::splat(0o001_001_001)) | column.without(word.is_zero());
    }
    cell
}

/// The cells that share a candidate with one `cell`.
#[inline(always)]
fn places_of_digits_in<V: Vector>(cell: Cells<V>, pack: &Pack<V>) -> Cells<V> {
    let mut places = [V::splat(0); 3];
    for cells in &pack.digits {
        let absent = (cells[0] & cell[0] | cells[1] & cell[1] | cells[2] & cell[2]).is_zero();
        for k in 0..3 {
            places[k] = places[k] | cells[k].without(absent);
        }
    }
    places
}

/// The lowest bit of the first word that has one.
#[inline(always)]
fn first<V: Vector>(mut cells: Cells<V>) -> Cells<V> {
    let mut wanted = V::splat(u32::MAX);
    for word in &mut cells {
        let lowest = *word & V::splat(0).minus(*word) & wanted;
        wanted = wanted & word.is_zero();
        *word = lowest;
    }
    cells
}

/// `a` in the lanes where it has a cell, and `b` in the others.
#[inline(always)]
fn or_else<V: Vector>(a: Cells<V>, b: Cells<V>) -> Cells<V> {
    let empty = any(a).is_zero();
    [a[0] | b[0] & empty, a[1] | b[1] & empty, a[2] | b[2] & empty]
}
