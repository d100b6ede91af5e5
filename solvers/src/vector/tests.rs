//! Each operation of each instruction set that this CPU has, against the portable vector.

use std::array::from_fn;

use super::{Instructions, Kernel, LaneSet, Vector, Width};

const BOUNDARY_VALUES: [u32; 8] =
    [0, 1, 0xffff, 0x1_0000, 0x07ff_ffff, 0x7fff_ffff, 0x8000_0000, u32::MAX];

/// A kernel that applies every operation, and returns the name and the result of each.
#[derive(Clone, Copy, Debug)]
struct AllOperations {
    operands: [[u32; 8]; 3],
    lane_set: LaneSet,
}

impl Kernel for AllOperations {
    type Output = Vec<(&'static str, Vec<u32>)>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let AllOperations { operands, lane_set } = self;
        let (a, b, c) = (V::load(&operands[0]), V::load(&operands[1]), V::load(&operands[2]));
        let halves: [u16; 16] = from_fn(|index| operands[index / 8][index % 8] as u16);
        let (half_mask, mask_27) = (V::splat(0x7fff_7fff), V::splat((1 << 27) - 1));
        // The lanes that a compression or an expansion does not fill are unspecified.
        let front_mask = V::splat(lane_set.count_ones()).exceeds(V::lane_numbers());
        let mut results = vec![
            ("load", a),
            ("load_halves", V::load_halves(&halves)),
            ("splat", V::splat(operands[0][0])),
            ("bitand", a & b),
            ("bitor", a | b),
            ("without", a.without(b)),
            ("plus", a.plus(b)),
            ("minus", a.minus(b)),
            ("times", a.times(b)),
            ("count_ones", a.count_ones()),
            ("equals", a.equals(b)),
            ("exceeds", a.exceeds(b)),
            ("is_zero", a.is_zero()),
            ("lane_set", V::splat(a.lane_set().into())),
            ("lane_numbers", V::lane_numbers()),
            ("outside", V::outside(lane_set)),
            ("select", V::outside(lane_set).select(a, b)),
            ("select_bits", a.select_bits(b, c)),
            ("permute", a.permute(b)),
            ("compression", a.permute(V::compression(lane_set)) & front_mask),
            ("expansion", a.permute(V::expansion(lane_set)).without(V::outside(lane_set))),
            ("dot_halves", (a & half_mask).dot_halves(b & half_mask)),
        ];
        for size in [1, 2, 4] {
            results.push(("swap_blocks", a.swap_blocks(size)));
        }
        for bits in 0..32 {
            results.extend([("shl", a << bits), ("shr", a >> bits)]);
        }
        for bits in 5..27 {
            results.push(("rotate_27", (a & mask_27).rotate_27(bits)));
        }
        let mut output = Vec::new();
        for (name, vector) in results {
            let mut lanes = vec![0; V::LANES];
            vector.store(&mut lanes);
            output.push((name, lanes));
        }
        output
    }
}

#[test]
fn each_operation_equals_the_portable_one() {
    // A linear congruential generator, since this module may not depend on a crate.
    let mut state = 1u64;
    let mut next_value = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let value = (state >> 31) as u32;
        if state >> 63 == 0 { value } else { BOUNDARY_VALUES[value as usize % 8] }
    };
    for lane_set in (0..256).cycle().take(4096) {
        let kernel = AllOperations { operands: from_fn(|_| from_fn(|_| next_value())), lane_set };
        let expected = Instructions::Portable.run_on(Width::Eight, kernel);
        for instructions in [Instructions::Best, Instructions::UpToAvx2] {
            for (actual, expected) in
                instructions.run_on(Width::Eight, kernel).iter().zip(&expected)
            {
                assert_eq!(actual, expected, "{} on {kernel:x?}", instructions.name());
            }
        }
    }
}

#[test]
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
fn arm_uses_neon() {
    assert_eq!(Instructions::Best.name(), "neon");
}
