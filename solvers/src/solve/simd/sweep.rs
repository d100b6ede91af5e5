//! Propagation: one pass of deductions over a pack of boards, with no branch and no look-up.
//!
//! The masks are in octal, so that one octal digit stands for the three boxes of a band, and three
//! for one row of every box. See `bitboard` for the layout.
//!
//! A pass applies naked singles, locked candidates and hidden singles. The mask per digit with
//! locked candidates comes from JCZSolve and the `sudoku` crate. Reasoning on both minirows and
//! minicolumns comes from Tom Dillon's tdoku.

use super::bitboard::ALL;
use super::pack::{Cells, Pack, any};
use crate::vector::{LaneSet, Vector};

/// The digits that are worked on side by side. One at a time would need 8% fewer sweeps, but each
/// instruction would wait for the one before, and with AVX2 that took 1.5 times as long.
const GROUP: usize = 3;

/// What a sweep left in each lane.
pub struct Swept<V> {
    /// The lanes whose boards have no solution.
    pub dead: LaneSet,
    /// A number that falls whenever a cell is decided, and is 0 when all are.
    pub undecided: V,
}

/// Applies naked singles, locked candidates and hidden singles once to each digit.
///
/// A board with one candidate in every cell survives a sweep only if it is a solution.
#[inline(always)]
pub fn sweep<V: Vector>(pack: &mut Pack<V>) -> Swept<V> {
    let nowhere = [V::splat(0); 3];
    let mut later = [nowhere; 9];
    for digit in (0..8).rev() {
        for k in 0..3 {
            later[digit][k] = later[digit + 1][k] | pack.digits[digit + 1][k];
        }
    }
    let mut pass = Pass { later, earlier: nowhere, taken: nowhere, dead: V::splat(0) };
    // The compiler would not unroll a loop, and would then keep all this in memory.
    let placed = [pass.group(pack, 0), pass.group(pack, GROUP), pass.group(pack, 2 * GROUP)];
    let (Pass { taken, dead, .. }, placed) = (pass, placed.as_flattened());

    let (mut once, mut twice) = (nowhere, nowhere);
    for digit in 0..9 {
        for k in 0..3 {
            let cells = pack.digits[digit][k].without(taken[k]) | placed[digit][k];
            twice[k] = twice[k] | once[k] & cells;
            once[k] = once[k] | cells;
            pack.digits[digit][k] = cells;
        }
    }
    let no_empty_cell = (once[0] & once[1] & once[2]).equals(V::splat(ALL));
    Swept {
        dead: !no_empty_cell.without(dead).lane_set(),
        undecided: twice[0].plus(twice[1]).plus(twice[2]),
    }
}

/// What a sweep carries from one group of digits to the next.
struct Pass<V> {
    /// For each digit, the cells that a later digit can hold.
    later: [Cells<V>; 9],
    /// The cells that a digit of an earlier group can hold.
    earlier: Cells<V>,
    /// The cells that are such a digit's only place in their box.
    taken: Cells<V>,
    /// All ones in the lanes where such a digit has no place.
    dead: V,
}

impl<V: Vector> Pass<V> {
    /// Sweeps the group of digits from `first`, and gives the cells that each of them takes.
    #[inline(always)]
    fn group(&mut self, pack: &mut Pack<V>, first: usize) -> [Cells<V>; GROUP] {
        let nowhere = [V::splat(0); 3];
        let (mut digits, mut placed) = ([nowhere; GROUP], [nowhere; GROUP]);
        let mut others = self.earlier;
        for (i, cells) in digits.iter_mut().enumerate() {
            let mut naked = nowhere;
            for k in 0..3 {
                cells[k] = pack.digits[first + i][k].without(self.taken[k]);
                naked[k] = cells[k].without(others[k] | self.later[first + i][k]);
                others[k] = others[k] | cells[k];
            }
            *cells = without_box_peers(*cells, naked);
        }
        for cells in &mut digits {
            *cells = lock_columns(*cells);
        }
        for cells in &mut digits {
            *cells = lock_rows(*cells);
        }
        for (i, &cells) in digits.iter().enumerate() {
            // A digit with no place in some house has by now lost its whole band or stack, and
            // loses the rest by the next sweep.
            self.dead = self.dead | any(cells).is_zero();
            let hidden = alone_in_box(cells);
            for k in 0..3 {
                placed[i][k] = hidden[k].without(self.taken[k]);
                self.taken[k] = self.taken[k] | hidden[k];
                self.earlier[k] = self.earlier[k] | cells[k];
            }
            pack.digits[first + i] = cells;
        }
        placed
    }
}

/// The `cells` that share their box with none of `a`, `b` and `c` but themselves.
#[inline(always)]
pub fn without_box_peers<V: Vector>(cells: Cells<V>, [a, b, c]: Cells<V>) -> Cells<V> {
    let other_rows = rest_of_boxes(a | b | c);
    [
        cells[0].without(other_rows | b | c),
        cells[1].without(other_rows | a | c),
        cells[2].without(other_rows | a | b),
    ]
}

/// The `cells` that share their box with no other of them.
#[inline(always)]
pub fn alone_in_box<V: Vector>([a, b, c]: Cells<V>) -> Cells<V> {
    let crowded = rest_of_boxes(a | b | c) | (a & b | c & (a | b));
    [a.without(crowded), b.without(crowded), c.without(crowded)]
}

/// The other two minirows in the box of each of `minirows`. The five spare bits are not clear.
#[inline(always)]
fn rest_of_boxes<V: Vector>(minirows: V) -> V {
    minirows.rotate_27(9) | minirows.rotate_27(18)
}

/// Locked candidates in the three bands at once.
///
/// In a band a digit takes three minirows, no two in one row or one box. So it can take the
/// minirow `x` only if it can take both `p`, or both `q`:
///
/// ```text
///   x . .
///   . p q
///   . q p
/// ```
///
/// This one rule covers pointing and claiming, and clears the row of a digit that is placed.
#[inline(always)]
pub fn lock_rows<V: Vector>([a, b, c]: Cells<V>) -> Cells<V> {
    let minirows = a | b | c;
    let (last_stack, later_stacks) = (V::splat(0o444_444_444), V::splat(0o666_666_666));
    let next_box = last_stack.select_bits(minirows << 2, minirows >> 1);
    let previous_box = later_stacks.select_bits(minirows << 1, minirows >> 2);
    let viable = next_row(next_box & next_row(previous_box) | previous_box & next_row(next_box));
    [a & viable, b & viable, c & viable]
}

/// Gives each minirow the bit of the one below it in its box, wrapping round. The five spare bits
/// of `word` must be clear, and those of the result are not.
#[inline(always)]
fn next_row<V: Vector>(word: V) -> V {
    word.rotate_27(18)
}

/// The rule of [`lock_rows`] for the minicolumns of the three stacks.
#[inline(always)]
pub fn lock_columns<V: Vector>(mut cells: Cells<V>) -> Cells<V> {
    let next_box = [open_below(cells[0]), open_below(cells[1]), open_below(cells[2])];
    for k in 0..3 {
        let (i, j) = (next_box[(k + 1) % 3], next_box[(k + 2) % 3]);
        cells[k] = cells[k] & (i & j >> 3 | i >> 3 & j);
    }
    cells
}

/// Every bit of each box whose neighbour below, wrapping round, has one of the cells of `word`.
/// The spare bits repeat the lowest, so that a shift by a band wraps round too.
#[inline(always)]
fn open_below<V: Vector>(word: V) -> V {
    if V::ROTATES {
        return word.rotate_27(6) | word.rotate_27(15) | word.rotate_27(24);
    }
    let boxes = (word >> 3 | word >> 12 | word >> 21 | word << 6) & V::splat(0o777);
    boxes.times(V::splat(0o1_001_001_001))
}
