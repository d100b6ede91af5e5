//! Small tools that know nothing of Sudoku.

pub mod deadline;
pub mod graph;
pub mod names;
pub mod random;

/// The positions of the set bits of `mask`, lowest first.
#[inline(always)]
pub fn bits(mask: impl Into<u32>) -> impl Iterator<Item = usize> + Clone {
    let mut mask: u32 = mask.into();
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(lowest)
    })
}
