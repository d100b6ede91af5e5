//! A fixed amount of work, whose time shows how fast the machine is at that moment.
//!
//! `compare` divides each run's times by it. It must therefore never change, and it uses no code of
//! any solver, which a user may be changing.

use std::hint::black_box;
use std::sync::atomic::{AtomicU64, Ordering};

/// The digits that are placed in one go, which takes about a fifth of a millisecond.
const STEPS: usize = 400;

/// Fills Sudoku grids at random, always in the cell with the fewest candidates.
///
/// A busy neighbour slows different code by different amounts, so this is the kind of work that a
/// solver does. Its choices are new each time, because the processor would learn the branches of a
/// search that was repeated, and then run it twice as fast.
pub fn work() {
    static CALLS: AtomicU64 = AtomicU64::new(0);
    black_box(fill(CALLS.fetch_add(1, Ordering::Relaxed)));
}

/// Takes [`STEPS`] steps, and gives the number of grids that came to an end, full or stuck.
fn fill(mut random: u64) -> usize {
    let houses = |cell: usize| [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3];
    let (mut used, mut is_filled, mut grids) = ([0_u16; 27], [false; 81], 0);
    for _ in 0..STEPS {
        let candidates =
            |cell: usize| houses(cell).iter().fold(0x1FF, |open, &house| open & !used[house]);
        let empty = (0..81).filter(|&cell| !is_filled[cell]).map(|cell| (cell, candidates(cell)));
        let Some((cell, mut open @ 1..)) = empty.min_by_key(|(_, open)| open.count_ones()) else {
            (used, is_filled, grids) = ([0; 27], [false; 81], grids + 1);
            continue;
        };
        // Knuth's linear congruential generator.
        random =
            random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        for _ in 0..(random >> 33) as u32 % open.count_ones() {
            open &= open - 1;
        }
        houses(cell).into_iter().for_each(|house| used[house] |= open.isolate_lowest_one());
        is_filled[cell] = true;
    }
    grids
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_seed_spends_its_steps_on_grids_that_are_soon_stuck() {
        assert!((0..100).map(super::fill).all(|grids| (4..=10).contains(&grids)));
    }
}
