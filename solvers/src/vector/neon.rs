//! The [`Vector`] of 64-bit Arm processors: two NEON registers of four lanes each.
//!
//! Every such processor has NEON, so its instructions are always sound to run.

#![allow(unsafe_code)]

use std::arch::aarch64::*;
use std::mem::transmute;
use std::ops::{BitAnd, BitOr, Shl, Shr};

use super::{Kernel, LaneSet, Vector, intrinsics};

#[inline(never)]
pub fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Neon>()
}

/// Lanes 0 to 3, and lanes 4 to 7.
#[derive(Clone, Copy)]
#[repr(transparent)]
struct Neon([uint32x4_t; 2]);

/// Calls a function on the first register of each vector, and again on the second.
macro_rules! both {
    ($function:expr, $($vector:expr),+) => {
        Neon([$function($($vector.0[0]),+), $function($($vector.0[1]),+)])
    };
}

impl Vector for Neon {
    const LANES: usize = 8;

    intrinsics! {
        fn load(lanes: &[u32]) -> Self { transmute::<[u32; 8], Self>(lanes.as_chunks().0[0]) }
        fn load_halves(halves: &[u16]) -> Self { transmute::<[u16; 16], Self>(halves.as_chunks().0[0]) }
        fn lanes(&self) -> &[u32] { transmute::<&Self, &[u32; 8]>(self) }
        fn splat(value: u32) -> Self { Neon([vdupq_n_u32(value); 2]) }
        fn without(self, other: Self) -> Self { both!(vbicq_u32, self, other) }
        fn plus(self, other: Self) -> Self { both!(vaddq_u32, self, other) }
        fn minus(self, other: Self) -> Self { both!(vsubq_u32, self, other) }
        fn times(self, other: Self) -> Self { both!(vmulq_u32, self, other) }
        fn equals(self, other: Self) -> Self { both!(vceqq_u32, self, other) }
        fn select(self, yes: Self, no: Self) -> Self { both!(vbslq_u32, self, yes, no) }
        fn select_bits(self, yes: Self, no: Self) -> Self { both!(vbslq_u32, self, yes, no) }

        fn exceeds(self, other: Self) -> Self {
            both!(|a, b| vcgtq_s32(vreinterpretq_s32_u32(a), vreinterpretq_s32_u32(b)), self, other)
        }
        fn count_ones(self) -> Self {
            // Count each byte, then add neighbours twice over.
            both!(|a| vpaddlq_u16(vpaddlq_u8(vcntq_u8(vreinterpretq_u8_u32(a)))), self)
        }
        fn lane_set(self) -> LaneSet {
            // The top halves of all eight lanes fit one register. Give each its bit, and add them.
            let tops = vuzp2q_s16(vreinterpretq_s16_u32(self.0[0]), vreinterpretq_s16_u32(self.0[1]));
            let bits = transmute::<[u16; 8], uint16x8_t>([1, 2, 4, 8, 16, 32, 64, 128]);
            vaddvq_u16(vandq_u16(vcltzq_s16(tops), bits))
        }
        fn swap_blocks(self, size: u32) -> Self {
            match size {
                1 => both!(vrev64q_u32, self),
                2 => both!(vextq_u32::<2>, self, self),
                _ => Neon([self.0[1], self.0[0]]),
            }
        }
        fn permute(self, sources: Self) -> Self {
            // NEON looks up bytes, and those of lane `i` are `4i` to `4i + 3`.
            let first_bytes = (sources & Self::splat(7)).times(Self::splat(0x04_04_04_04));
            let bytes = first_bytes.plus(Self::splat(0x03_02_01_00));
            let table = transmute::<Self, uint8x16x2_t>(self);
            both!(|at| vreinterpretq_u32_u8(vqtbl2q_u8(table, vreinterpretq_u8_u32(at))), bytes)
        }
    }

    /// The two shifts have no bit in common, and NEON can shift and add in one instruction.
    #[inline(always)]
    fn rotate_27(self, bits: u32) -> Self {
        (self << bits).plus(self >> (27 - bits))
    }
}

impl BitAnd for Neon {
    type Output = Self;
    intrinsics! { fn bitand(self, other: Self) -> Self { both!(vandq_u32, self, other) } }
}

impl BitOr for Neon {
    type Output = Self;
    intrinsics! { fn bitor(self, other: Self) -> Self { both!(vorrq_u32, self, other) } }
}

impl Shl<u32> for Neon {
    type Output = Self;
    intrinsics! {
        fn shl(self, bits: u32) -> Self { both!(|a| vshlq_u32(a, vdupq_n_s32(bits as i32)), self) }
    }
}

impl Shr<u32> for Neon {
    type Output = Self;
    intrinsics! {
        fn shr(self, bits: u32) -> Self { both!(|a| vshlq_u32(a, vdupq_n_s32(-(bits as i32))), self) }
    }
}
