//! A click track, and a way to find its clicks again, for tests and the benchmark.

use std::f64::consts::TAU;

/// Clicks are centred half of this after zero, and then this far apart.
pub(crate) const PERIOD_SECS: f64 = 0.5;
const PITCH_HZ: f64 = 2000.0;
const WIDTH_SECS: f64 = 0.0007;
/// A click is what rises above this level, with all that lies so near to it.
const LEVEL: f32 = 0.05;
const REACH_SECS: f64 = 0.05;

/// A 16-bit stereo WAV file of whole `secs`, with the clicks in one channel and silence in the other.
pub(crate) fn wav(secs: usize, sample_rate: u32, channel: usize) -> Vec<u8> {
    let second = (0..sample_rate).flat_map(|frame| {
        let from_click = error(f64::from(frame) / f64::from(sample_rate));
        let level = 0.6 * (TAU * PITCH_HZ * from_click).cos() * (-(from_click / WIDTH_SECS).powi(2)).exp();
        [0, 1].map(|ear| if ear == channel { (level * f64::from(i16::MAX)) as i16 } else { 0 })
    });
    let data = second.flat_map(i16::to_le_bytes).collect::<Vec<_>>().repeat(secs);
    let word = |number: usize| (number as u32).to_le_bytes();
    let rate = sample_rate as usize;
    let format = [word(16), [1, 0, 2, 0], word(rate), word(rate * 4), [4, 0, 16, 0]];
    [
        b"RIFF",
        &word(36 + data.len())[..],
        b"WAVEfmt ",
        format.as_flattened(),
        b"data",
        &word(data.len()),
        &data,
    ]
    .concat()
}

/// How far `secs` of the track lies after the nearest click.
pub(crate) fn error(secs: f64) -> f64 {
    secs.rem_euclid(PERIOD_SECS) - PERIOD_SECS / 2.0
}

/// The second of each click's centre of energy, which lossy coding and stretching leave in place.
pub(crate) fn find(samples: &[f32], sample_rate: u32) -> Vec<f64> {
    let (reach, mut next, mut found) = ((REACH_SECS * f64::from(sample_rate)) as usize, 0, Vec::new());
    while let Some(rise) = samples[next..].iter().position(|sample| sample.abs() > LEVEL) {
        let start = (next + rise).saturating_sub(reach);
        next = (next + rise + reach).min(samples.len());
        let energies = (start..next).map(|index| (index as f64, f64::from(samples[index]).powi(2)));
        let (moment, total) =
            energies.fold((0.0, 0.0), |sums, (at, energy)| (sums.0 + at * energy, sums.1 + energy));
        found.push(moment / total / f64::from(sample_rate));
    }
    found
}
