//! Oscillators, noise, filters and envelopes.

use std::f32::consts::{PI, TAU};

pub const RATE: f32 = 44_100.0;

/// Left and right.
pub type Frame = [f32; 2];

pub fn samples(seconds: f32) -> usize {
    (seconds * RATE).round() as usize
}

pub fn seconds(samples: usize) -> f32 {
    samples as f32 / RATE
}

/// The frequency of a MIDI note number.
pub fn hertz(pitch: i32) -> f32 {
    440.0 * ((pitch - 69) as f32 / 12.0).exp2()
}

pub fn from_decibels(level: f32) -> f32 {
    10f32.powf(level / 20.0)
}

/// Falls from 1 to 1/e in `time` seconds.
pub fn decay(t: f32, time: f32) -> f32 {
    (-t / time).exp()
}

/// Rises from 0 to 1 in `time` seconds and stays there.
pub fn ramp(t: f32, time: f32) -> f32 {
    (t / time).clamp(0.0, 1.0)
}

/// Calls `voice` with each sample's time, and fades the very end so that it cannot click.
pub fn record(length: f32, mut voice: impl FnMut(f32) -> Frame) -> Vec<Frame> {
    let at = |t| voice(t).map(|sample| sample * ramp(length - t, 0.005));
    (0..samples(length)).map(seconds).map(at).collect()
}

/// Places a sound between -1 (left) and 1 (right) at constant power.
pub fn pan(sample: f32, position: f32) -> Frame {
    [sample * (1.0 - position).sqrt(), sample * (1.0 + position).sqrt()]
}

/// Adds `sound` to `track` from sample `start`, as far as the track goes.
pub fn add(track: &mut [Frame], start: usize, sound: &[Frame], gain: f32) {
    for (out, frame) in track.iter_mut().skip(start).zip(sound) {
        out[0] += frame[0] * gain;
        out[1] += frame[1] * gain;
    }
}

/// White noise from a xorshift generator, the same in every run.
pub struct Noise(u32);

impl Noise {
    pub fn new(seed: u32) -> Self {
        Self(seed.wrapping_add(1).wrapping_mul(0x9e37_79b9) | 1)
    }

    pub fn sample(&mut self) -> f32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        self.0 as i32 as f32 / i32::MAX as f32
    }
}

/// Each call gives one sample and moves on. Saw and pulse are band-limited (polyBLEP).
#[derive(Clone, Copy, Default)]
pub struct Oscillator {
    pub phase: f32,
}

impl Oscillator {
    fn advance(&mut self, frequency: f32) -> f32 {
        let phase = self.phase;
        self.phase = (phase + frequency / RATE).fract();
        phase
    }

    pub fn sine(&mut self, frequency: f32) -> f32 {
        self.modulated(frequency, 0.0)
    }

    /// A sine whose phase is shifted by `radians`: one operator of an FM voice.
    pub fn modulated(&mut self, frequency: f32, radians: f32) -> f32 {
        (TAU * self.advance(frequency) + radians).sin()
    }

    pub fn saw(&mut self, frequency: f32) -> f32 {
        saw_at(self.advance(frequency), frequency / RATE)
    }

    pub fn pulse(&mut self, frequency: f32, width: f32) -> f32 {
        let (phase, step) = (self.advance(frequency), frequency / RATE);
        saw_at(phase, step) - saw_at((phase + width).fract(), step)
    }
}

fn saw_at(phase: f32, step: f32) -> f32 {
    let rounded_corner = if phase < step {
        (1.0 - phase / step).powi(2)
    } else if phase > 1.0 - step {
        -(1.0 - (1.0 - phase) / step).powi(2)
    } else {
        0.0
    };
    2.0 * phase - 1.0 + rounded_corner
}

/// A two-pole state-variable filter, which stays stable while its cutoff moves.
#[derive(Clone, Copy, Default)]
pub struct Filter {
    band: f32,
    low: f32,
}

impl Filter {
    fn step(&mut self, input: f32, cutoff: f32, q: f32) -> (f32, f32) {
        let g = (PI * cutoff.min(18_000.0) / RATE).tan();
        let band = (self.band + g * (input - self.low)) / (1.0 + g * (g + 1.0 / q));
        let low = self.low + g * band;
        (self.band, self.low) = (flush(2.0 * band - self.band), flush(2.0 * low - self.low));
        (low, band / q)
    }

    pub fn low(&mut self, input: f32, cutoff: f32, q: f32) -> f32 {
        self.step(input, cutoff, q).0
    }

    pub fn band(&mut self, input: f32, cutoff: f32, q: f32) -> f32 {
        self.step(input, cutoff, q).1
    }

    pub fn high(&mut self, input: f32, cutoff: f32, q: f32) -> f32 {
        let (low, band) = self.step(input, cutoff, q);
        input - low - band
    }
}

/// Feedback that dies away would end in denormal numbers, which are very slow.
pub fn flush(sample: f32) -> f32 {
    if sample.abs() < 1e-12 { 0.0 } else { sample }
}
