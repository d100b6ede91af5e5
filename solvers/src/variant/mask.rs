//! Digit sets of variant puzzles as 16-bit masks, and the sets that have each size and sum.

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use crate::grid::constraint::MAX_SIDE;

/// A set of digits, in which bit 0 is the digit 1.
pub type Mask = u16;

/// Returns the mask of the digit `value`.
#[inline]
pub fn to_mask(value: i32) -> Mask {
    1 << (value - 1)
}

/// Returns the mask of the digits from `low` to `high`, either of which may be out of range.
#[inline]
pub fn to_range_mask(low: i32, high: i32) -> Mask {
    let up_to = |last: i32| ((1u32 << last.clamp(0, MAX_SIDE as i32)) - 1) as Mask;
    up_to(high) & !up_to(low - 1)
}

/// Whether `mask` has two digits or more.
#[inline]
pub fn has_several(mask: Mask) -> bool {
    mask & mask.wrapping_sub(1) != 0
}

/// Returns the smallest digit of a non-empty `mask`.
#[inline]
pub fn get_min(mask: Mask) -> i32 {
    mask.trailing_zeros() as i32 + 1
}

/// Returns the largest digit of a non-empty `mask`.
#[inline]
pub fn get_max(mask: Mask) -> i32 {
    (Mask::BITS - mask.leading_zeros()) as i32
}

/// Iterates over the digits of `mask` in ascending order.
#[inline]
pub fn iterate_values(mut mask: Mask) -> impl Iterator<Item = i32> + Clone {
    std::iter::from_fn(move || {
        let value = (mask != 0).then(|| get_min(mask))?;
        mask &= mask - 1;
        Some(value)
    })
}

/// Same as [`iterate_values`], with the type `Digit`.
#[cfg(any(feature = "ilp", feature = "sat"))]
pub fn iterate_digits(mask: Mask) -> impl Iterator<Item = crate::Digit> + Clone {
    iterate_values(mask).map(|value| crate::Digit::from_index(value as usize - 1))
}

/// Every set of the digits of one side, sorted by size and then by sum.
#[derive(Debug)]
pub struct SumTable {
    sets: Vec<Mask>,
    /// The sum of each set, indexed by its mask.
    sums: Vec<u8>,
    /// For each size and each sum, the index of the first set with that sum or a larger one.
    offsets: Vec<[u32; SUM_LIMIT + 1]>,
}

/// One more than the largest sum of distinct digits.
const SUM_LIMIT: usize = MAX_SIDE * (MAX_SIDE + 1) / 2 + 1;

impl SumTable {
    /// Returns the table of the digits from 1 to `side`, which is built on first use.
    pub fn get(side: usize) -> &'static SumTable {
        static TABLES: [OnceLock<SumTable>; MAX_SIDE + 1] = [const { OnceLock::new() }; _];
        TABLES[side].get_or_init(|| {
            let mut sets = Vec::from_iter(0..=to_range_mask(1, side as i32));
            let sums = Vec::from_iter(sets.iter().map(|&it| iterate_values(it).sum::<i32>() as u8));
            let get_key = |&set: &Mask| (set.count_ones(), i32::from(sums[usize::from(set)]));
            sets.sort_by_cached_key(get_key);
            let find_offsets = |size| {
                std::array::from_fn(|sum| {
                    sets.partition_point(|set| get_key(set) < (size, sum as i32)) as u32
                })
            };
            let offsets = (0..=side as u32).map(find_offsets).collect();
            SumTable { sets, sums, offsets }
        })
    }

    /// Returns the sum of the digits of `set`.
    #[inline]
    pub fn get_sum(&self, set: Mask) -> i32 {
        self.sums[usize::from(set)].into()
    }

    /// Returns the sets of `size` digits whose sum is in `sums`.
    #[inline]
    pub fn get_sets(&self, size: usize, sums: RangeInclusive<i32>) -> &[Mask] {
        let Some(offsets) = self.offsets.get(size) else { return &[] };
        let get_offset = |sum: i32| offsets[sum.clamp(0, SUM_LIMIT as i32) as usize] as usize;
        let range = get_offset(*sums.start())..get_offset(sums.end().saturating_add(1));
        self.sets.get(range).unwrap_or_default()
    }
}
