//! Bounds on whole blocks, rounded to 16-bit *levels*, so that a few vector instructions can test 64 blocks.
//!
//! The bounds assume nothing about the metric. They decide only which blocks are skipped, and never change a value.

use fearless_simd::{Simd, SimdFrom, i8x64, i16x32, prelude::*};

use crate::support::simd::{greater, lesser};

/// The blocks in a group: one for each bit of a word.
pub const GROUP: usize = 64;

/// The level of infinity. It is above that of any real value, and small enough that adding two cannot overflow.
pub const FAR: i16 = i16::MAX / 2;

/// Turns values into levels. A value times the scale lies between its level and that level plus 1.
#[derive(Clone, Copy)]
pub struct Scale(f64);

impl Scale {
    pub fn up_to(highest: f64) -> Self {
        Self(f64::from(FAR - 8) / highest)
    }

    #[inline(always)]
    pub fn level(self, value: f64) -> i16 {
        // Adding 1.5·2⁵² rounds to a whole number, and leaves it in the low bits. A cast takes twice the instructions.
        const WHOLE: f64 = (3_u64 << 51) as f64;
        (lesser(greater(value * self.0 - 0.5, -2.0), FAR.into()) + WHOLE).to_bits() as i16
    }
}

/// A level for each block of a group.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Levels([[i16; GROUP / 2]; 2]);

impl Levels {
    pub fn all(level: i16) -> Self {
        Self([[level; GROUP / 2]; 2])
    }

    #[inline(always)]
    pub fn of(&mut self, block: usize) -> &mut i16 {
        &mut self.0.as_flattened_mut()[block % GROUP]
    }

    /// A mask of the blocks whose level plus `raise` is at most their level in `ceilings`.
    #[inline(always)]
    pub fn at_most<S: Simd>(&self, simd: S, raise: i16, ceilings: &Self) -> u64 {
        let excess = |half: usize| {
            i16x32::simd_from(simd, self.0[half]) + i16x32::splat(simd, raise)
                - i16x32::simd_from(simd, ceilings.0[half])
        };
        // Narrowing to bytes keeps the signs, and one instruction then turns 64 bytes into a mask.
        simd.saturating_narrow_i16x32(excess(0), excess(1)).simd_le(i8x64::splat(simd, 0)).to_bitmask()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing;

    proptest! {
        #![proptest_config(testing::cases(300))]
        #[test]
        fn a_level_is_at_most_its_scaled_value_and_within_one_of_it(whole in 0..FAR - 8, fraction in prop_oneof![Just(0.0), 0.0..1.0]) {
            let value = f64::from(whole) + fraction;
            let level = f64::from(Scale(1.0).level(value));
            prop_assert!(level <= value && value <= level + 1.0);
        }
    }

    #[test]
    fn levels_stop_at_both_ends() {
        assert_eq!([f64::NEG_INFINITY, f64::INFINITY].map(|value| Scale(1.0).level(value)), [-2, FAR]);
    }
}
