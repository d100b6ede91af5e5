//! What a search starts from, and how it comes into the lanes.

use std::ops::Range;

use super::bitboard::{ALL, Bitboard};
use super::pack::Pack;
use crate::vector::{MAX_LANES, Vector};

/// The root of each tree.
#[derive(Clone, Copy)]
pub enum Roots<'a> {
    /// A batch, of which only answers that do not depend on the order of the search are used.
    Puzzles(&'a [&'a [u8; 81]]),
    Boards(&'a [Bitboard]),
}

impl Roots<'_> {
    pub fn len(self) -> usize {
        match self {
            Roots::Puzzles(puzzles) => puzzles.len(),
            Roots::Boards(boards) => boards.len(),
        }
    }

    pub fn part(self, range: Range<usize>) -> Self {
        match self {
            Roots::Puzzles(puzzles) => Roots::Puzzles(&puzzles[range]),
            Roots::Boards(boards) => Roots::Boards(&boards[range]),
        }
    }

    /// The roots in the front lanes of a pack, which must have room for them all.
    #[inline(always)]
    pub fn pack<V: Vector>(self) -> Pack<V> {
        let (mut words, mut pack) = ([[0; MAX_LANES]; 27], Pack::idle());
        match self {
            Roots::Puzzles(puzzles) => {
                for (lane, values) in puzzles.iter().enumerate().take(MAX_LANES) {
                    for band in 0..3 {
                        for row in 0..3 {
                            let cells = &values[27 * band + 9 * row..];
                            let four = |at: usize| u32::from_le_bytes(cells[at..].as_chunks().0[0]);
                            let bit = 9 * row + 3 * band;
                            words[bit][lane] = four(0);
                            words[bit + 1][lane] = four(3);
                            words[bit + 2][lane] = four(5) >> 8;
                        }
                    }
                }
                from_minirows(&words, &mut pack);
            }
            Roots::Boards(boards) => {
                for (lane, board) in boards.iter().enumerate().take(MAX_LANES) {
                    for (row, &word) in board.0.as_flattened().iter().enumerate() {
                        words[row][lane] = word;
                    }
                }
                for (row, word) in pack.digits.as_flattened_mut().iter_mut().enumerate() {
                    *word = V::load(&words[row]);
                }
            }
        }
        pack
    }
}

/// [`Bitboard::new`] in each lane, from each puzzle's `minirows`, whose three low bytes are cells.
#[inline(always)]
fn from_minirows<V: Vector>(minirows: &[[u32; MAX_LANES]; 27], pack: &mut Pack<V>) {
    // `planes[p][k]` holds the cells of word `k` whose value has bit `p` set.
    let mut planes = [[V::splat(0); 3]; 4];
    for p in 0..4 {
        // Eight minirows at a time, each of the three bytes collects eight bits of its word.
        for start in [0, 8, 16, 24] {
            let mut bytes = V::splat(0);
            for bit in start..27.min(start + 8) {
                let ones = V::load(&minirows[bit]) & V::splat(0x01_01_01 << p);
                bytes = bytes | ones << (bit - start) as u32;
            }
            for k in 0..3 {
                planes[p][k] =
                    planes[p][k] | (bytes >> (8 * k + p) as u32 & V::splat(0xff)) << start as u32;
            }
        }
    }
    for k in 0..3 {
        let mut holding = [V::splat(ALL); 10];
        for value in 0..10 {
            for p in 0..4 {
                let (cells, plane) = (holding[value], planes[p][k]);
                holding[value] =
                    if value >> p & 1 == 1 { cells & plane } else { cells.without(plane) };
            }
        }
        for digit in 0..9 {
            pack.digits[digit][k] = holding[digit + 1] | holding[0];
        }
    }
}
