//! Coarse bounds on whole blocks, which show at a glance that most of them cannot matter.
//!
//! They rest on no property of the metric, and decide only what is looked at, never a value.

use fearless_simd::{Simd, SimdFrom, i8x64, i16x32, prelude::*};

/// The blocks in a group: one for each bit of a word.
pub const GROUP: usize = 64;

/// Above the level of any value, and small enough that two can be added.
pub const FAR: i16 = i16::MAX / 2;

/// Rounds values down to levels. The sum of two levels is at most one above the level of the sum.
#[derive(Clone, Copy)]
pub struct Scale(f64);

impl Scale {
    pub fn up_to(highest: f64) -> Self {
        Self(f64::from(FAR - 8) / highest)
    }

    #[inline(always)]
    pub fn level(self, value: f64) -> i16 {
        ((value * self.0) as i32).clamp(-2, FAR.into()) as i16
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

    /// A bit for each block whose level, with `raise` added, is at most that in `ceilings`.
    #[inline(always)]
    pub fn at_most<S: Simd>(&self, simd: S, raise: i16, ceilings: &Self) -> u64 {
        let excess = |half: usize| {
            i16x32::simd_from(simd, self.0[half]) + i16x32::splat(simd, raise)
                - i16x32::simd_from(simd, ceilings.0[half])
        };
        // Bytes keep the sign, and give all their bits in one instruction.
        simd.saturating_narrow_i16x32(excess(0), excess(1)).simd_le(i8x64::splat(simd, 0)).to_bitmask()
    }
}
