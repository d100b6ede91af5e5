//! Ruling out candidates by counting, as the linear relaxation of the puzzle would.
//!
//! Give each digit in each house a positive *factor*, and let a candidate weigh the product of its
//! three. A solution has each digit once in each house, so the product of its 81 weights is that
//! of all the factors. A candidate is therefore impossible if that product is out of reach even
//! with the heaviest candidate in every other cell.
//!
//! That holds for any factors. Good ones come from iterative proportional fitting (Deming and
//! Stephan, 1940), which scales the candidates' shares until those of each constraint add up to
//! one. The share of a candidate that no fractional solution uses keeps shrinking, so the scalings
//! of a few passes make it light.
//!
//! Only sums, products and quotients are taken, in a fixed order, so every CPU gets the same result.

use super::bitboard::Bitboard;
use crate::vector::MAX_LANES;
use crate::{Cell, Shape};

/// The passes over all the constraints whose scalings make one set of factors.
const PASSES: usize = 20;

/// A share is never left below this, so that it can grow again and its arithmetic stays quick.
const LEAST_SHARE: f32 = 1e-12;

/// A bound must fall short by this ratio, which is far more than rounding could explain.
const MARGIN: f64 = 0.999_999;

/// A number for each digit, padded to a whole vector.
type ByDigit = [f32; MAX_LANES];

/// Each candidate's share of its cell, as far as the fitting has come.
#[derive(Clone)]
#[repr(align(64))]
pub struct Relaxation([ByDigit; 81]);

impl Relaxation {
    pub fn new() -> Box<Relaxation> {
        let equal: ByDigit = std::array::from_fn(|digit| if digit < 9 { 1.0 } else { 0.0 });
        Box::new(Relaxation([equal; 81]))
    }

    /// Fits the shares to `board` a little further, and removes the candidates that this refutes.
    #[inline(always)]
    pub fn prune(&mut self, board: &mut Bitboard) {
        for (cell, shares) in self.0.iter_mut().enumerate() {
            for digit in 0..9 {
                let is_open = board.allows(cell, digit);
                shares[digit] = if is_open { shares[digit].max(LEAST_SHARE) } else { 0.0 };
            }
        }
        let mut factors = [[1.0; MAX_LANES]; 27];
        for _ in 0..PASSES {
            self.scale_houses(&mut factors);
            self.scale_cells();
        }
        remove_light_candidates(board, &factors);
    }

    /// Makes each digit's shares add up to one in each house in turn, and notes the `factors`.
    #[inline(always)]
    fn scale_houses(&mut self, factors: &mut [ByDigit; 27]) {
        let layout = Shape::CLASSIC.layout();
        for (house, factors) in Shape::CLASSIC.houses().zip(factors) {
            let mut sums = [LEAST_SHARE; MAX_LANES];
            for cell in layout.cells_of(house) {
                let shares = self.0[cell.index()];
                (0..MAX_LANES).for_each(|digit| sums[digit] += shares[digit]);
            }
            let scales = sums.map(f32::recip);
            for cell in layout.cells_of(house) {
                multiply(&mut self.0[cell.index()], scales);
            }
            multiply(factors, scales);
        }
    }

    /// Makes the shares of each cell add up to one.
    #[inline(always)]
    fn scale_cells(&mut self) {
        // In a plain loop over the cells, the compiler would gather a digit from many of them into
        // a vector, and a pass would take four times as long.
        for row in Shape::CLASSIC.houses().take(9) {
            for cell in Shape::CLASSIC.layout().cells_of(row) {
                let shares = &mut self.0[cell.index()];
                let sum: f32 = shares[..9].iter().sum();
                multiply(shares, [(sum + LEAST_SHARE).recip(); MAX_LANES]);
            }
        }
    }
}

#[inline(always)]
fn multiply(numbers: &mut ByDigit, scales: ByDigit) {
    (0..MAX_LANES).for_each(|digit| numbers[digit] *= scales[digit]);
}

/// Removes each candidate with which no choice of the others could weigh as much as a solution.
/// If no choice at all could, that is every candidate.
#[inline(always)]
fn remove_light_candidates(board: &mut Bitboard, factors: &[ByDigit; 27]) {
    let (mut weights, mut heaviest) = ([[0.0; 9]; 81], [0.0_f64; 81]);
    for cell in 0..81 {
        let houses = Shape::CLASSIC.houses_of(Cell::new(cell));
        for digit in (0..9).filter(|&digit| board.allows(cell, digit)) {
            let [row, column, block] = houses.map(|house| f64::from(factors[house.index()][digit]));
            weights[cell][digit] = row * column * block;
            heaviest[cell] = heaviest[cell].max(weights[cell][digit]);
        }
    }
    // The heaviest choice as a multiple of a solution's weight. An overflow proves nothing.
    let divisors =
        factors.iter().flat_map(|house| &house[..9]).map(|&factor| f64::from(factor).recip());
    let times =
        |product: f64, term: f64| Some(product * term).filter(|product| product.is_normal());
    let Some(surplus) = divisors.chain(heaviest).try_fold(1.0, times) else { return };
    for cell in 0..81 {
        for digit in 0..9 {
            if weights[cell][digit] / heaviest[cell] * surplus < MARGIN {
                board.forbid(cell, digit);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is left of the empty board once the first row has `digits` only in its first `cells`.
    fn pruned(digits: usize, cells: usize) -> Bitboard {
        let (mut board, mut relaxation) = (Bitboard::new(&[0; 81]), Relaxation::new());
        (cells..9).for_each(|cell| (0..digits).for_each(|digit| board.forbid(cell, digit)));
        (0..30).for_each(|_| relaxation.prune(&mut board));
        board
    }

    #[test]
    fn five_digits_in_five_cells_leave_no_room_for_others() {
        let board = pruned(5, 5);
        for (cell, digit) in (0..9).flat_map(|cell| (0..9).map(move |digit| (cell, digit))) {
            assert_eq!(board.allows(cell, digit), (cell < 5) == (digit < 5));
            assert!(board.allows(72 + cell, digit));
        }
    }

    #[test]
    fn five_digits_do_not_fit_in_four_cells() {
        assert_eq!(pruned(5, 4), Bitboard::default());
    }
}
