//! Vectors of 32-bit lanes, over which `simd`, the bands counter and the rater's screen are written.
//! The design of the trait follows that of the memchr crate.
//!
//! `scripts/test-arm` may compile this module as a crate of its own with Rust 1.94, so it must use
//! nothing else of the library, and no later feature of Rust.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;
mod portable;
mod tables;
#[cfg(test)]
mod tests;

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Shl, Shr};

pub use portable::Scalar;

/// Defines methods whose bodies are intrinsics on registers, or copies to and from arrays.
#[allow(unused_macros, reason = "some CPUs have only the portable vector")]
macro_rules! intrinsics {
    ($(fn $name:ident $parameters:tt -> $output:ty $body:block)*) => {$(
        #[inline(always)]
        fn $name $parameters -> $output {
            // SAFETY: a vector's methods run only on a CPU that has them; see the top of its file.
            // Each `transmute` is between a register and its lanes, of which every pattern is valid.
            unsafe { $body }
        }
    )*};
}
#[allow(unused_imports, reason = "some CPUs have only the portable vector")]
use intrinsics;

/// The most lanes that a [`Vector`] has.
pub const MAX_LANES: usize = 16;

/// A set of lanes: bit `i` stands for lane `i`.
pub type LaneSet = u16;

/// Numbers that are worked on at once. Only `permute` and `swap_blocks` mix lanes.
pub trait Vector:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const LANES: usize;
    const ALL_LANES: LaneSet = LaneSet::MAX >> (MAX_LANES - Self::LANES);
    /// Whether [`dot_halves`](Self::dot_halves) is one instruction.
    const HAS_DOT: bool = false;
    /// Whether three calls of [`rotate_27`](Self::rotate_27) are cheaper than four shifts and a product.
    const ROTATES: bool = false;

    /// The first numbers of `lanes`, which must have enough.
    fn load(lanes: &[u32]) -> Self;
    /// Two numbers to a lane, the first in the low 16 bits.
    fn load_halves(halves: &[u16]) -> Self;
    fn lanes(&self) -> &[u32];
    fn splat(value: u32) -> Self;
    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    /// The sum, wrapping.
    fn plus(self, other: Self) -> Self;
    /// The difference, wrapping.
    fn minus(self, other: Self) -> Self;
    /// The product, wrapping.
    fn times(self, other: Self) -> Self;
    /// The number of bits set.
    fn count_ones(self) -> Self;
    /// All ones in the lanes that are equal, and zero in the others.
    fn equals(self, other: Self) -> Self;
    /// All ones in the lanes where `self` is the greater as a signed number, and zero elsewhere.
    fn exceeds(self, other: Self) -> Self;
    /// The lanes whose top bit is set.
    fn lane_set(self) -> LaneSet;
    /// `yes` in the lanes where `self` is all ones, and `no` in those where it is zero.
    fn select(self, yes: Self, no: Self) -> Self;
    /// Lane `i` becomes lane `sources[i] % LANES`.
    fn permute(self, sources: Self) -> Self;

    /// The product of the low 16 bits plus that of the high 16. Each half must be below 2¹⁵.
    #[inline(always)]
    fn dot_halves(self, other: Self) -> Self {
        let low = Self::splat(0xffff);
        (self & low).times(other & low).plus((self >> 16).times(other >> 16))
    }

    /// Rotates the low 27 bits left by at least five. The five spare bits must be clear, and those
    /// of the result repeat its lowest.
    #[inline(always)]
    fn rotate_27(self, bits: u32) -> Self {
        self << bits | self >> (27 - bits)
    }

    /// The bits of `yes` where `self` has a one, and those of `no` elsewhere.
    #[inline(always)]
    fn select_bits(self, yes: Self, no: Self) -> Self {
        yes & self | no.without(self)
    }

    /// The sources with which `permute` moves the lanes of `set` to the front, in order.
    #[inline(always)]
    fn compression(set: LaneSet) -> Self {
        Self::load(&tables::COMPRESSIONS[usize::from(set as u8)])
    }

    /// The sources with which `permute` moves the front lanes to those of `set`, in order.
    #[inline(always)]
    fn expansion(set: LaneSet) -> Self {
        Self::load(&tables::EXPANSIONS[usize::from(set as u8)])
    }

    /// All ones in the lanes that are not in `set`, and zero in those that are.
    #[inline(always)]
    fn outside(set: LaneSet) -> Self {
        Self::expansion(set).equals(Self::splat(u32::MAX))
    }

    /// `i` in lane `i`.
    #[inline(always)]
    fn lane_numbers() -> Self {
        Self::load(&from_fn::<_, MAX_LANES, _>(|lane| lane as u32))
    }

    /// Lane `i` becomes lane `i ^ size`, where `size` is a power of two below `LANES`.
    #[inline(always)]
    fn swap_blocks(self, size: u32) -> Self {
        let (lanes, size) = (Self::lane_numbers(), Self::splat(size));
        self.permute(lanes.without(size) | size.without(lanes))
    }

    /// Overwrites the first numbers of `lanes`.
    #[inline(always)]
    fn store(self, lanes: &mut [u32]) {
        lanes[..Self::LANES].copy_from_slice(self.lanes());
    }

    /// All ones in the lanes that are zero, and zero in the others.
    #[inline(always)]
    fn is_zero(self) -> Self {
        self.equals(Self::splat(0))
    }
}

/// A computation that is written once for every kind of [`Vector`].
///
/// `run`, and all that it calls with vectors, must be `#[inline(always)]`: only code that is
/// inlined into the entry point is compiled with that entry point's instructions.
pub trait Kernel {
    type Output;

    fn run<V: Vector>(self) -> Self::Output;
}

/// How many lanes a [`Kernel`] gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    Widest,
    /// The same on every CPU, for a kernel whose result depends on the number of lanes.
    Eight,
}

/// The most that a [`Kernel`] may use of the CPU's instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instructions {
    Best,
    /// Anything but AVX-512.
    UpToAvx2,
    Portable,
}

impl Instructions {
    /// What this means on this CPU.
    pub fn name(self) -> &'static str {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Best if avx512::is_available() => "avx512",
            #[cfg(target_arch = "x86_64")]
            Self::Best | Self::UpToAvx2 if avx2::is_available() => "avx2",
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Self::Best | Self::UpToAvx2 => "neon",
            _ => "portable",
        }
    }

    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        self.run_on(Width::Widest, kernel)
    }

    #[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
    #[inline(always)]
    pub fn run_on<K: Kernel>(self, width: Width, kernel: K) -> K::Output {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Best if avx512::is_available() => avx512::run(kernel, width),
            #[cfg(target_arch = "x86_64")]
            Self::Best | Self::UpToAvx2 if avx2::is_available() => avx2::run(kernel),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Self::Best | Self::UpToAvx2 => neon::run(kernel),
            _ => portable::run(kernel),
        }
    }
}
