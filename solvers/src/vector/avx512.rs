//! The [`Vector`] of x86-64 processors with AVX-512, its VBMI2 and its population count.
//!
//! An instruction is sound to run exactly when the CPU has it. [`Avx512`] is private to this file
//! and is named only by [`enter`], which [`run`] calls only after asking the CPU. So whenever a
//! method of `Avx512` runs, the CPU has its instructions.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{BitAnd, BitOr, Shl, Shr};

use super::avx2::{self, Avx2};
use super::{Kernel, LaneSet, Vector, Width, intrinsics};

/// Whether this CPU has the instructions that [`enter`] is compiled with. The answer is cached.
pub fn is_available() -> bool {
    avx2::is_available()
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512dq")
        && is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("avx512vbmi2")
        && is_x86_feature_detected!("avx512vpopcntdq")
}

/// Runs `kernel` with AVX-512, which the CPU must have.
#[inline(always)]
pub fn run<K: Kernel>(kernel: K, width: Width) -> K::Output {
    assert!(is_available());
    // SAFETY: the CPU has just said that it has every feature that `enter` enables.
    unsafe {
        match width {
            Width::Widest => enter::<Avx512, K>(kernel),
            // Eight lanes gain from it too: it has twice the registers, and three-input logic.
            Width::Eight => enter::<Avx2, K>(kernel),
        }
    }
}

#[target_feature(enable = "avx2,bmi1,popcnt")]
#[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,avx512vbmi2,avx512vpopcntdq")]
fn enter<V: Vector, K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<V>()
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Avx512(__m512i);

impl Vector for Avx512 {
    const LANES: usize = 16;
    const HAS_DOT: bool = true;
    const ROTATES: bool = true;

    intrinsics! {
        fn load(lanes: &[u32]) -> Self { transmute::<[u32; 16], Self>(lanes.as_chunks().0[0]) }
        fn load_halves(halves: &[u16]) -> Self { transmute::<[u16; 32], Self>(halves.as_chunks().0[0]) }
        fn lanes(&self) -> &[u32] { transmute::<&Self, &[u32; 16]>(self) }
        fn splat(value: u32) -> Self { Avx512(_mm512_set1_epi32(value as i32)) }
        fn without(self, other: Self) -> Self { Avx512(_mm512_andnot_epi32(other.0, self.0)) }
        fn plus(self, other: Self) -> Self { Avx512(_mm512_add_epi32(self.0, other.0)) }
        fn minus(self, other: Self) -> Self { Avx512(_mm512_sub_epi32(self.0, other.0)) }
        fn times(self, other: Self) -> Self { Avx512(_mm512_mullo_epi32(self.0, other.0)) }
        fn dot_halves(self, other: Self) -> Self { Avx512(_mm512_madd_epi16(self.0, other.0)) }
        fn count_ones(self) -> Self { Avx512(_mm512_popcnt_epi32(self.0)) }
        fn lane_set(self) -> LaneSet { _mm512_movepi32_mask(self.0) }
        fn permute(self, from: Self) -> Self { Avx512(_mm512_permutexvar_epi32(from.0, self.0)) }

        fn equals(self, other: Self) -> Self {
            Avx512(_mm512_movm_epi32(_mm512_cmpeq_epi32_mask(self.0, other.0)))
        }
        fn exceeds(self, other: Self) -> Self {
            Avx512(_mm512_movm_epi32(_mm512_cmpgt_epi32_mask(self.0, other.0)))
        }
        fn select(self, yes: Self, no: Self) -> Self {
            Avx512(_mm512_mask_blend_epi32(self.lane_set(), no.0, yes.0))
        }
        fn select_bits(self, yes: Self, no: Self) -> Self {
            Avx512(_mm512_ternarylogic_epi32::<0xca>(self.0, yes.0, no.0))
        }
        fn rotate_27(self, bits: u32) -> Self {
            Avx512(_mm512_shldv_epi32(self.0, (self << 5).0, Self::splat(bits).0))
        }
        fn outside(set: LaneSet) -> Self { Avx512(_mm512_movm_epi32(!set)) }
        fn compression(set: LaneSet) -> Self {
            Avx512(_mm512_maskz_compress_epi32(set, Self::lane_numbers().0))
        }
        fn expansion(set: LaneSet) -> Self {
            Avx512(_mm512_maskz_expand_epi32(set, Self::lane_numbers().0))
        }
    }
}

impl BitAnd for Avx512 {
    type Output = Self;
    intrinsics! { fn bitand(self, other: Self) -> Self { Avx512(_mm512_and_epi32(self.0, other.0)) } }
}

impl BitOr for Avx512 {
    type Output = Self;
    intrinsics! { fn bitor(self, other: Self) -> Self { Avx512(_mm512_or_epi32(self.0, other.0)) } }
}

impl Shl<u32> for Avx512 {
    type Output = Self;
    intrinsics! {
        fn shl(self, bits: u32) -> Self { Avx512(_mm512_sllv_epi32(self.0, Self::splat(bits).0)) }
    }
}

impl Shr<u32> for Avx512 {
    type Output = Self;
    intrinsics! {
        fn shr(self, bits: u32) -> Self { Avx512(_mm512_srlv_epi32(self.0, Self::splat(bits).0)) }
    }
}
