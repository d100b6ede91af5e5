//! The [`Vector`] that every CPU has.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Shl, Shr};

use super::{Kernel, LaneSet, Vector};

#[inline(never)]
pub fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Portable<8>>()
}

/// A vector of one lane, with which code over vectors becomes ordinary code.
pub type Scalar = Portable<1>;

/// A plain array of up to eight lanes, which the compiler maps to whatever vectors every CPU of
/// the target has.
#[derive(Clone, Copy)]
pub struct Portable<const LANES: usize>([u32; LANES]);

/// Marks each method `#[inline(always)]`, as a [`Kernel`] needs.
macro_rules! inlined {
    ($($method:item)*) => { $(#[inline(always)] $method)* };
}

impl<const LANES: usize> Portable<LANES> {
    #[inline(always)]
    fn zip(mut self, other: Self, operation: impl Fn(u32, u32) -> u32) -> Self {
        for lane in 0..LANES {
            self.0[lane] = operation(self.0[lane], other.0[lane]);
        }
        self
    }
}

impl<const LANES: usize> Vector for Portable<LANES> {
    const LANES: usize = LANES;
    // The vectors that every x86 has cannot multiply 32-bit lanes.
    const ROTATES: bool = LANES > 1;

    inlined! {
        fn load(lanes: &[u32]) -> Self { Portable(lanes.as_chunks().0[0]) }
        fn load_halves(halves: &[u16]) -> Self {
            Portable(from_fn(|at| u32::from(halves[2 * at]) | u32::from(halves[2 * at + 1]) << 16))
        }
        fn lanes(&self) -> &[u32] { &self.0 }
        fn splat(value: u32) -> Self { Portable([value; LANES]) }
        fn without(self, other: Self) -> Self { self.zip(other, |a, b| a & !b) }
        fn plus(self, other: Self) -> Self { self.zip(other, u32::wrapping_add) }
        fn minus(self, other: Self) -> Self { self.zip(other, u32::wrapping_sub) }
        fn times(self, other: Self) -> Self { self.zip(other, u32::wrapping_mul) }
        fn count_ones(self) -> Self { self.zip(self, |a, _| a.count_ones()) }
        fn equals(self, other: Self) -> Self {
            self.zip(other, |a, b| if a == b { u32::MAX } else { 0 })
        }
        fn exceeds(self, other: Self) -> Self {
            self.zip(other, |a, b| if a as i32 > b as i32 { u32::MAX } else { 0 })
        }
        fn lane_set(self) -> LaneSet {
            (0..LANES).fold(0, |set, lane| set | ((self.0[lane] >> 31) as LaneSet) << lane)
        }
        fn select(self, yes: Self, no: Self) -> Self { self.select_bits(yes, no) }
        fn permute(self, sources: Self) -> Self {
            Portable(from_fn(|lane| self.0[sources.0[lane] as usize % LANES]))
        }
    }
}

impl<const LANES: usize> BitAnd for Portable<LANES> {
    type Output = Self;
    inlined! { fn bitand(self, other: Self) -> Self { self.zip(other, |a, b| a & b) } }
}

impl<const LANES: usize> BitOr for Portable<LANES> {
    type Output = Self;
    inlined! { fn bitor(self, other: Self) -> Self { self.zip(other, |a, b| a | b) } }
}

impl<const LANES: usize> Shl<u32> for Portable<LANES> {
    type Output = Self;
    inlined! { fn shl(self, bits: u32) -> Self { self.zip(self, |a, _| a << bits) } }
}

impl<const LANES: usize> Shr<u32> for Portable<LANES> {
    type Output = Self;
    inlined! { fn shr(self, bits: u32) -> Self { self.zip(self, |a, _| a >> bits) } }
}
