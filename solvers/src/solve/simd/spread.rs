//! One board with a digit in each lane, for a search whose tree is too small to fill a pack.
//!
//! ```text
//!              lane 0      lane 1            lane 8    lanes 9 to 15
//! word 0    │ digit 1  │  digit 2  │ ··· │  digit 9  │    empty    │
//! word 1    │ digit 1  │  digit 2  │ ··· │  digit 9  │    empty    │
//! word 2    │ digit 1  │  digit 2  │ ··· │  digit 9  │    empty    │
//! ```
//!
//! A vector of eight lanes has no room for the ninth digit, which then goes in ordinary registers.
//! The CPU works on those at the same time, where a second vector would double the work.
//!
//! The deductions are those of `sweep`, made for all digits at once. That takes a few more sweeps
//! than a pack needs, but each is several times shorter.

use std::array::from_fn;

use super::bitboard::{ALL, Bitboard};
use super::pack::{Cells, any, without};
use super::sweep::{alone_in_box, lock_columns, lock_rows, without_box_peers};
use crate::vector::{LaneSet, MAX_LANES, Scalar, Vector};

/// The set of all nine digits.
const DIGITS: LaneSet = 0o777;

/// How propagation ends.
pub enum End {
    Dead,
    Solved,
    Stalled,
}

/// The cells that each digit can hold.
#[derive(Clone, Copy)]
pub struct Spread<V> {
    lanes: Cells<V>,
    /// The ninth digit, if it has no lane. Otherwise nothing depends on this.
    ninth: Cells<Scalar>,
}

impl<V: Vector> Spread<V> {
    /// Whether `V` has no lane for the ninth digit.
    const IS_SHORT: bool = V::LANES < 9;

    #[inline(always)]
    pub fn new(board: &Bitboard) -> Spread<V> {
        let mut spread = Spread::splat(board.0[8]);
        for k in 0..3 {
            let word = |digit: usize| board.0.get(digit).map_or(0, |words| words[k]);
            spread.lanes[k] = V::load(&from_fn::<_, MAX_LANES, _>(word));
        }
        spread
    }

    /// The same `cells` for every digit.
    #[inline(always)]
    fn splat([a, b, c]: Cells<u32>) -> Spread<V> {
        Spread {
            lanes: [V::splat(a), V::splat(b), V::splat(c)],
            ninth: [a, b, c].map(Scalar::splat),
        }
    }

    #[inline(always)]
    pub fn board(&self) -> Bitboard {
        let word = |digit: usize, k: usize| {
            *self.lanes[k].lanes().get(digit).unwrap_or(&self.ninth[k].lanes()[0])
        };
        Bitboard(from_fn(|digit| from_fn(|k| word(digit, k))))
    }

    /// Sweeps until a sweep decides no cell.
    #[inline(always)]
    pub fn propagate(&mut self) -> End {
        // For each digit, a number that grows whenever it becomes another cell's only candidate.
        let mut decided = (V::splat(u32::MAX), Scalar::splat(u32::MAX));
        loop {
            let others = self.other_digits();
            let naked = self.without(&others);
            let alive =
                Self::set(is_alive(self.lanes, others.lanes), is_alive(self.ninth, others.ninth));
            let now = (sum(naked.lanes), sum(naked.ninth));
            if alive != DIGITS {
                return End::Dead;
            } else if Self::set(now.0.equals(decided.0), now.1.equals(decided.1)) == DIGITS {
                return if self.without(&naked).digits() == 0 { End::Solved } else { End::Stalled };
            }
            decided = now;
            self.lanes = lock_rows(lock_columns(without_box_peers(self.lanes, naked.lanes)));
            self.ninth = lock_rows(lock_columns(without_box_peers(self.ninth, naked.ninth)));
            let hidden =
                Spread { lanes: alone_in_box(self.lanes), ninth: alone_in_box(self.ninth) };
            *self = self.without(&hidden.other_digits());
        }
    }

    /// Leaves `cell` its lowest candidate, and returns the board in which it has the others.
    #[inline(always)]
    pub fn split(&mut self, cell: Cells<u32>) -> Spread<V> {
        let all = Spread::splat(cell);
        let candidates = self.without(&self.without(&all)).digits();
        let lowest = candidates.isolate_lowest_one();
        // The ninth digit is never the lowest of several.
        let lanes = without(all.lanes, [V::outside(lowest); 3]);
        let guess = Spread { lanes, ..Spread::splat([0; 3]) };
        let rest = self.without(&guess);
        *self = self.without(&all.without(&guess));
        rest
    }

    /// The digits whose lane is all ones.
    #[inline(always)]
    fn set(lanes: V, ninth: Scalar) -> LaneSet {
        if Self::IS_SHORT {
            lanes.lane_set() | ninth.lane_set() << 8
        } else {
            lanes.lane_set() & DIGITS
        }
    }

    /// The digits that have a cell.
    #[inline(always)]
    fn digits(&self) -> LaneSet {
        DIGITS & !Self::set(any(self.lanes).is_zero(), any(self.ninth).is_zero())
    }

    #[inline(always)]
    fn without(self, other: &Spread<V>) -> Spread<V> {
        Spread { lanes: without(self.lanes, other.lanes), ninth: without(self.ninth, other.ninth) }
    }

    /// For each digit, the cells that any other digit has.
    #[inline(always)]
    fn other_digits(&self) -> Spread<V> {
        let mut others = *self;
        for k in 0..3 {
            // Each step doubles the lanes that `all` covers, and `rest` covers them but for its own.
            let mut all = self.lanes[k];
            let mut rest = V::splat(if Self::IS_SHORT { self.ninth[k].lanes()[0] } else { 0 });
            for step in (0..V::LANES.ilog2()).rev() {
                let neighbours = all.swap_blocks(1 << step);
                (all, rest) = (all | neighbours, rest | neighbours);
            }
            (others.lanes[k], others.ninth[k]) = (rest, Scalar::load(all.lanes()));
        }
        others
    }
}

/// All ones in the lanes whose digit has a place, unless some cell has no candidate.
#[inline(always)]
fn is_alive<V: Vector>([a, b, c]: Cells<V>, [x, y, z]: Cells<V>) -> V {
    let no_empty_cell = ((a | x) & (b | y) & (c | z)).equals(V::splat(ALL));
    no_empty_cell.without((a | b | c).is_zero())
}

#[inline(always)]
fn sum<V: Vector>([a, b, c]: Cells<V>) -> V {
    a.plus(b).plus(c)
}
