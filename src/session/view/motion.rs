//! Curves for animation. Each takes and gives a share from 0 to 1.

use std::f32::consts::PI;

/// How far `value` is on the way from `from` to `to`, held between 0 and 1.
pub(crate) fn ramp(value: f32, from: f32, to: f32) -> f32 {
    if from == to { f32::from(value >= to) } else { ((value - from) / (to - from)).clamp(0.0, 1.0) }
}

pub(crate) fn lerp(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// Slow at both ends.
pub(crate) fn smooth(share: f32) -> f32 {
    share * share * (3.0 - 2.0 * share)
}

/// Fast, then slow.
pub(crate) fn ease_out(share: f32) -> f32 {
    1.0 - (1.0 - share).powi(3)
}

/// Goes a little past 1 and comes back.
pub(crate) fn overshoot(share: f32) -> f32 {
    let left = share - 1.0;
    1.0 + left * left * (2.7 * left + 1.7)
}

/// Up to 1 and down again.
pub(crate) fn hump(share: f32) -> f32 {
    (share * PI).sin().max(0.0)
}

/// 1 at an age of 0, dying away to 0 at `length`.
pub(crate) fn decay(age: f32, length: f32) -> f32 {
    ramp(age, length, 0.0).powi(2)
}

/// A number from 0 to 1 that looks random and is the same in every frame.
pub(crate) fn noise(seed: usize, draw: usize) -> f32 {
    let mut bits = (seed as u32).wrapping_mul(0x9e37_79b9) ^ (draw as u32 + 1).wrapping_mul(0x85eb_ca6b);
    for _ in 0..2 {
        bits = (bits ^ (bits >> 15)).wrapping_mul(0x2c1b_3c6d);
    }
    (bits >> 8) as f32 / (1 << 24) as f32
}
