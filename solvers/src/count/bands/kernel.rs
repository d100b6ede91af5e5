//! The innermost loop, where a long count spends its time.

use super::chute::Key;
use super::table::{LANES, Lanes, MAX_ENTRY};
use crate::vector::Vector;

/// The most vectors that make up one [`Lanes`].
const VECTORS: usize = LANES / 2 / 8;

/// Deals of the third stack, so few that their products can be added up in 32 bits.
pub(super) struct Block(Vec<Run>);

/// Deals with the same grouping in the top band, whose products have a common factor.
struct Run {
    top: u16,
    /// Each deal's groupings in the middle and bottom bands.
    rest: Vec<[u16; 2]>,
}

impl Block {
    const MAX_DEALS: usize = (u32::MAX / MAX_ENTRY.pow(3)) as usize;

    /// Cuts a stack's sorted keys into blocks.
    pub(super) fn all_of(keys: &[Key]) -> Vec<Block> {
        let run = |keys: &[Key]| Run {
            top: keys[0][0],
            rest: keys.iter().map(|&[_, middle, bottom]| [middle, bottom]).collect(),
        };
        let block = |keys: &[Key]| Block(keys.chunk_by(|a, b| a[0] == b[0]).map(run).collect());
        keys.chunks(Block::MAX_DEALS).map(block).collect()
    }

    /// Adds up, in each lane, the products of the entries that the deals pick from three rows.
    ///
    /// With NEON, one instruction widens, multiplies and adds four lanes of this.
    #[inline(always)]
    pub(super) fn products(&self, [tops, middles, bottoms]: [&[Lanes]; 3]) -> [u32; LANES] {
        let mut sums = [0u32; LANES];
        for run in &self.0 {
            let mut pairs = [0u32; LANES];
            for &[middle, bottom] in &run.rest {
                let (middle, bottom) = (middles[usize::from(middle)], bottoms[usize::from(bottom)]);
                for (lane, pair) in pairs.iter_mut().enumerate() {
                    *pair += u32::from(middle.0[lane]) * u32::from(bottom.0[lane]);
                }
            }
            let top = tops[usize::from(run.top)];
            for (lane, sum) in sums.iter_mut().enumerate() {
                *sum += u32::from(top.0[lane]) * pairs[lane];
            }
        }
        sums
    }

    /// [`Block::products`], faster where [`Vector::dot_halves`] is one instruction. That adds each
    /// even lane's product to its odd neighbour's, and a second one with the odd lanes masked
    /// tells the two apart again.
    #[inline(always)]
    pub(super) fn products_by_dot<V: Vector>(&self, rows: [&[Lanes]; 3]) -> [u32; LANES] {
        let ([tops, middles, bottoms], vectors) = (rows, LANES / 2 / V::LANES);
        let (zero, evens) = ([V::splat(0); VECTORS], V::splat(0xffff));
        let (mut even_sums, mut odd_sums) = (zero, zero);
        for run in &self.0 {
            let (mut even, mut both) = (zero, zero);
            for &[middle, bottom] in &run.rest {
                for at in 0..vectors {
                    let (middle, bottom) =
                        (load::<V>(middles, middle, at), load(bottoms, bottom, at));
                    even[at] = even[at].plus((middle & evens).dot_halves(bottom));
                    both[at] = both[at].plus(middle.dot_halves(bottom));
                }
            }
            for at in 0..vectors {
                let top = load::<V>(tops, run.top, at);
                even_sums[at] = even_sums[at].plus((top & evens).times(even[at]));
                odd_sums[at] = odd_sums[at].plus((top >> 16).times(both[at].minus(even[at])));
            }
        }
        let mut sums = [0; LANES];
        for at in 0..vectors {
            let (even, odd) = (even_sums[at].lanes(), odd_sums[at].lanes());
            for word in 0..V::LANES {
                let lane = 2 * (at * V::LANES + word);
                (sums[lane], sums[lane + 1]) = (even[word], odd[word]);
            }
        }
        sums
    }
}

/// Vector number `at` of one entry of a table's row.
#[inline(always)]
fn load<V: Vector>(row: &[Lanes], entry: u16, at: usize) -> V {
    V::load_halves(&row[usize::from(entry)].0[2 * at * V::LANES..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_block_of_the_largest_entries_does_not_overflow() {
        let row: &[Lanes] = &[Lanes([MAX_ENTRY as u16; LANES])];
        let blocks = Block::all_of(&[[0; 3]; 1000]);
        let total: u64 = blocks.iter().map(|block| u64::from(block.products([row; 3])[0])).sum();
        assert_eq!(total, 1000 * 288 * 288 * 288);
    }
}
