//! The candidates of a 9×9 grid as 27 words of 27 bits.
//!
//! Each digit has three words. Word `k` holds the cells that lie in column `k` of their box, and
//! within it a cell is bit `9 × (row in the box) + (box)`:
//!
//! ```text
//!     word   0  1  2    0  1  2    0  1  2
//!          ┌──────────┬──────────┬──────────┐
//!          │ 0  0  0  │ 1  1  1  │ 2  2  2  │
//!          │ 9  9  9  │10 10 10  │11 11 11  │
//!          │18 18 18  │19 19 19  │20 20 20  │
//!          ├──────────┼──────────┼──────────┤
//!          │ 3  3  3  │ 4  4  4  │ 5  5  5  │
//!          │12 12 12  │13 13 13  │14 14 14  │
//!          │21 21 21  │22 22 22  │23 23 23  │
//!          ├──────────┼──────────┼──────────┤
//!          │ 6  6  6  │ 7  7  7  │ 8  8  8  │
//!          │15 15 15  │16 16 16  │17 17 17  │
//!          │24 24 24  │25 25 25  │26 26 26  │
//!          └──────────┴──────────┴──────────┘
//! ```
//!
//! So the three cells that a row shares with a box, a *minirow*, have the same bit, and the OR of
//! a digit's words says which of the 27 minirows can hold it.

/// The 27 bits of a word that are in use.
pub const ALL: u32 = (1 << 27) - 1;

/// A value's four bits, one at the bottom of each 16-bit field.
static SPREAD: [u64; 256] = {
    let mut spread = [0; 256];
    let mut value = 1;
    while value < 16 {
        spread[value] = spread[value / 2] << 16 | value as u64 & 1;
        value += 1;
    }
    spread
};

/// The word that holds `cell`, and the mask of its bit.
fn place(cell: usize) -> (usize, u32) {
    let (row, column) = (cell / 9, cell % 9);
    (column % 3, 1 << (9 * (row % 3) + row / 3 * 3 + column / 3))
}

/// The cell at `bit` of `word`.
const fn cell(word: usize, bit: usize) -> usize {
    let (row, block) = (bit / 9, bit % 9);
    9 * (block / 3 * 3 + row) + block % 3 * 3 + word
}

/// For each digit, the cells that can still hold it. Digits are numbered from 0 here.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bitboard(pub [[u32; 3]; 9]);

impl Bitboard {
    /// A blank may hold any digit, and a given only its own. Nothing is deduced yet.
    pub fn new(values: &[u8; 81]) -> Bitboard {
        let mut board = Bitboard::default();
        for word in 0..3 {
            // Plane `p` holds the cells whose value has bit `p` set.
            let mut planes = [0; 4];
            for row in 0..3 {
                let value = |block: usize| values[cell(word, 9 * row + block)];
                let fields =
                    (0..9).rev().fold(0, |sum, at| 2 * sum + SPREAD[usize::from(value(at))]);
                for (p, plane) in planes.iter_mut().enumerate() {
                    *plane |= u32::from((fields >> (16 * p)) as u16) << (9 * row);
                }
            }
            let holding = |value: usize| {
                let agreeing = |p: usize| if value >> p & 1 == 1 { planes[p] } else { !planes[p] };
                (0..4).fold(ALL, |cells, p| cells & agreeing(p))
            };
            for digit in 0..9 {
                board.0[digit][word] = holding(digit + 1) | holding(0);
            }
        }
        board
    }

    /// The cells that can hold both of the first two digits: the blanks, if the board is new.
    #[inline(always)]
    pub fn blanks(&self) -> u32 {
        (0..3).map(|word| (self.0[0][word] & self.0[1][word]).count_ones()).sum()
    }

    /// Whether `cell` can hold `digit`.
    pub fn allows(&self, cell: usize, digit: usize) -> bool {
        let (word, mask) = place(cell);
        self.0[digit][word] & mask != 0
    }

    /// Whether each cell can hold each digit.
    #[inline(always)]
    pub fn candidates(&self) -> [[bool; 9]; 81] {
        std::array::from_fn(|cell| std::array::from_fn(|digit| self.allows(cell, digit)))
    }

    /// The number of candidates in all the cells together.
    #[inline(always)]
    pub fn count(&self) -> u32 {
        self.0.as_flattened().iter().map(|word| word.count_ones()).sum()
    }

    /// Lets `cell` hold any digit.
    pub fn clear(&mut self, cell: usize) {
        let (word, mask) = place(cell);
        self.0.iter_mut().for_each(|words| words[word] |= mask);
    }

    /// Rules out `digit` in `cell`.
    pub fn forbid(&mut self, cell: usize, digit: usize) {
        let (word, mask) = place(cell);
        self.0[digit][word] &= !mask;
    }

    /// This board with every other digit ruled out in `cell`.
    pub fn assuming(mut self, cell: usize, digit: usize) -> Bitboard {
        (0..9).filter(|&other| other != digit).for_each(|other| self.forbid(cell, other));
        self
    }

    /// The cells of a solved board, in reading order and with digits from 1.
    pub fn values(&self) -> [u8; 81] {
        let mut values = [0; 81];
        for word in 0..3 {
            let mut planes = [0; 4];
            for digit in 0..9 {
                for p in 0..4 {
                    planes[p] |= self.0[digit][word] * ((digit as u32 + 1) >> p & 1);
                }
            }
            for row in 0..3 {
                let field = |p: usize| u64::from(planes[p] >> (9 * row) & 0o777) << (16 * p);
                let fields = field(0) | field(1) | field(2) | field(3);
                for block in 0..9 {
                    // The product lines up the four bits at the top, undoing `SPREAD`.
                    let value = (fields >> block & SPREAD[15]).wrapping_mul(0x1000_2000_4000_8000);
                    values[cell(word, 9 * row + block)] = (value >> 60) as u8;
                }
            }
        }
        values
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_value_in_every_cell_has_its_own_place() {
        for (cell, value) in (0..81).flat_map(|cell| (1..=9).map(move |value| (cell, value))) {
            let (mut puzzle, mut full) = ([0; 81], [6; 81]);
            (puzzle[cell], full[cell]) = (value, value);
            let expected = Bitboard([[ALL; 3]; 9]).assuming(cell, usize::from(value) - 1);
            assert_eq!(Bitboard::new(&puzzle), expected);
            assert_eq!(Bitboard::new(&full).values(), full);
        }
    }
}
