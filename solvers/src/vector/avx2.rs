//! The [`Vector`] of x86-64 processors with AVX2.
//!
//! An AVX2 instruction is sound to run exactly when the CPU has AVX2. [`Avx2`] is named only here
//! and in `avx512`, by functions that ask the CPU first. So whenever a method of `Avx2` runs, the
//! CPU has AVX2.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{BitAnd, BitOr, Shl, Shr};

use super::{Kernel, LaneSet, Vector, intrinsics};

/// Whether this CPU has the instructions that [`enter`] is compiled with. The answer is cached.
pub fn is_available() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt")
}

/// Runs `kernel` with AVX2, which the CPU must have.
pub fn run<K: Kernel>(kernel: K) -> K::Output {
    assert!(is_available());
    // SAFETY: the CPU has just said that it has every feature that `enter` enables.
    unsafe { enter(kernel) }
}

#[target_feature(enable = "avx2,bmi1,popcnt")]
fn enter<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Avx2>()
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Avx2(__m256i);

impl Vector for Avx2 {
    const LANES: usize = 8;
    const HAS_DOT: bool = true;

    intrinsics! {
        fn load(lanes: &[u32]) -> Self { transmute::<[u32; 8], Self>(lanes.as_chunks().0[0]) }
        fn load_halves(halves: &[u16]) -> Self { transmute::<[u16; 16], Self>(halves.as_chunks().0[0]) }
        fn lanes(&self) -> &[u32] { transmute::<&Self, &[u32; 8]>(self) }
        fn splat(value: u32) -> Self { Avx2(_mm256_set1_epi32(value as i32)) }
        fn without(self, other: Self) -> Self { Avx2(_mm256_andnot_si256(other.0, self.0)) }
        fn plus(self, other: Self) -> Self { Avx2(_mm256_add_epi32(self.0, other.0)) }
        fn minus(self, other: Self) -> Self { Avx2(_mm256_sub_epi32(self.0, other.0)) }
        fn times(self, other: Self) -> Self { Avx2(_mm256_mullo_epi32(self.0, other.0)) }
        fn dot_halves(self, other: Self) -> Self { Avx2(_mm256_madd_epi16(self.0, other.0)) }
        fn exceeds(self, other: Self) -> Self { Avx2(_mm256_cmpgt_epi32(self.0, other.0)) }
        fn equals(self, other: Self) -> Self { Avx2(_mm256_cmpeq_epi32(self.0, other.0)) }
        fn lane_set(self) -> LaneSet { _mm256_movemask_ps(_mm256_castsi256_ps(self.0)) as LaneSet }
        fn select(self, yes: Self, no: Self) -> Self { Avx2(_mm256_blendv_epi8(no.0, yes.0, self.0)) }
        fn permute(self, from: Self) -> Self { Avx2(_mm256_permutevar8x32_epi32(self.0, from.0)) }

        fn count_ones(self) -> Self {
            // Look up the count of each half byte, then add neighbours twice over.
            let counts = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
            let counts = _mm256_broadcastsi128_si256(counts);
            let low = _mm256_shuffle_epi8(counts, (self & Self::splat(0x0f0f_0f0f)).0);
            let high = _mm256_shuffle_epi8(counts, (self >> 4 & Self::splat(0x0f0f_0f0f)).0);
            let pairs = _mm256_maddubs_epi16(_mm256_add_epi8(low, high), _mm256_set1_epi8(1));
            Avx2(_mm256_madd_epi16(pairs, _mm256_set1_epi16(1)))
        }
    }
}

impl BitAnd for Avx2 {
    type Output = Self;
    intrinsics! { fn bitand(self, other: Self) -> Self { Avx2(_mm256_and_si256(self.0, other.0)) } }
}

impl BitOr for Avx2 {
    type Output = Self;
    intrinsics! { fn bitor(self, other: Self) -> Self { Avx2(_mm256_or_si256(self.0, other.0)) } }
}

impl Shl<u32> for Avx2 {
    type Output = Self;
    intrinsics! {
        fn shl(self, bits: u32) -> Self { Avx2(_mm256_sllv_epi32(self.0, Self::splat(bits).0)) }
    }
}

impl Shr<u32> for Avx2 {
    type Output = Self;
    intrinsics! {
        fn shr(self, bits: u32) -> Self { Avx2(_mm256_srlv_epi32(self.0, Self::splat(bits).0)) }
    }
}
