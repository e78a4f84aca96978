//! The pitched voices.

use std::f32::consts::TAU;

use crate::dsp::{Filter, Frame, Noise, Oscillator, decay, hertz, pan, ramp, record};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Instrument {
    Marimba,
    Bell,
    ElectricPiano,
    Flute,
    Brass,
    Chip,
    SuperSaw,
    Pad,
    Pluck,
    RoundBass,
    SlapBass,
    SawBass,
    ReeseBass,
}

impl Instrument {
    /// One note, held for `held` seconds, with its release.
    pub fn play(self, pitch: i32, held: f32) -> Vec<Frame> {
        let note = Key { frequency: hertz(pitch), held, seed: pitch as u32 };
        match self {
            Self::Marimba => marimba(note),
            Self::Bell => bell(note),
            Self::ElectricPiano => electric_piano(note),
            Self::Flute => flute(note),
            Self::Brass => saws(note, 3, 0.005, (0.008, 0.07), |t| {
                note.frequency * (1.5 + ramp(t, 0.03) * (3.0 + 5.0 * decay(t, 0.14)))
            }),
            Self::Chip => chip(note),
            Self::SuperSaw => saws(note, 7, 0.011, (0.003, 0.12), |t| 4200.0 + 6000.0 * decay(t, 0.12)),
            Self::Pad => saws(note, 5, 0.007, (0.12, 0.5), |t| 1300.0 + 900.0 * ramp(t, 1.2)),
            Self::Pluck => saws(note, 3, 0.006, (0.001, 0.16), |t| 350.0 + 7000.0 * decay(t, 0.055)),
            Self::RoundBass => bass(note, 0.0, 0.8, |t| 220.0 + 700.0 * decay(t, 0.08)),
            Self::SlapBass => bass(note, 0.0, 2.6, |t| 380.0 + 2800.0 * decay(t, 0.045)),
            Self::SawBass => bass(note, 0.003, 1.4, |t| 480.0 + 2000.0 * decay(t, 0.06)),
            Self::ReeseBass => bass(note, 0.012, 1.1, |t| 750.0 + 300.0 * (TAU * 1.8 * t).sin()),
        }
    }
}

#[derive(Clone, Copy)]
struct Key {
    frequency: f32,
    held: f32,
    seed: u32,
}

impl Key {
    fn shaped(self, attack: f32, release: f32, mut voice: impl FnMut(f32) -> Frame) -> Vec<Frame> {
        record(self.held + release, |t| {
            let envelope = ramp(t, attack) * (1.0 - ramp(t - self.held, release)).powi(2);
            voice(t).map(|sample| sample * envelope)
        })
    }

    /// Vibrato sets in late, as a player's does, so short notes stay steady.
    fn with_vibrato(self, t: f32) -> f32 {
        self.frequency * (1.0 + 0.007 * ramp(t - 0.2, 0.3) * (TAU * 5.5 * t).sin())
    }

    fn partial(self, ratio: f32, t: f32) -> f32 {
        let audible = self.frequency * ratio < 16_000.0;
        if audible { (TAU * self.frequency * ratio * t).sin() } else { 0.0 }
    }

    /// Low notes sit to the left and high ones to the right.
    fn place(self) -> f32 {
        ((self.frequency / 600.0).log2() * 0.3).clamp(-0.5, 0.5)
    }
}

fn marimba(key: Key) -> Vec<Frame> {
    key.shaped(0.001, 0.45, |t| {
        let bar = key.partial(1.0, t) * decay(t, 0.26)
            + 0.18 * key.partial(2.0, t) * decay(t, 0.12)
            + 0.45 * key.partial(4.0, t) * decay(t, 0.05)
            + 0.2 * key.partial(9.9, t) * decay(t, 0.012);
        pan(bar, key.place())
    })
}

fn bell(key: Key) -> Vec<Frame> {
    let mut carrier = Oscillator::default();
    key.shaped(0.001, 0.6, |t| {
        let body = carrier.modulated(key.frequency, 1.3 * decay(t, 0.22) * key.partial(3.0, t));
        pan(body * decay(t, 0.5) + 0.2 * key.partial(5.4, t) * decay(t, 0.05), key.place())
    })
}

fn electric_piano(key: Key) -> Vec<Frame> {
    let mut carrier = Oscillator::default();
    key.shaped(0.002, 0.12, |t| {
        let tine = 0.3 * decay(t, 0.03) * key.partial(14.0, t);
        let bark = (0.7 + 1.7 * decay(t, 0.2)) * key.partial(1.003, t);
        let tremolo = 0.4 * (TAU * 3.5 * t + key.seed as f32).sin();
        pan(carrier.modulated(key.frequency, bark + tine) * decay(t, 1.1), tremolo)
    })
}

fn flute(key: Key) -> Vec<Frame> {
    let ([mut carrier, mut modulator], mut noise) = ([Oscillator::default(); 2], Noise::new(key.seed));
    let mut breath = Filter::default();
    key.shaped(0.01, 0.12, |t| {
        let frequency = key.with_vibrato(t) * (1.0 - 0.02 * decay(t, 0.018));
        let tone =
            carrier.modulated(frequency, (0.5 + 0.7 * decay(t, 0.08)) * modulator.sine(frequency * 2.0));
        let chiff = breath.band(noise.sample(), key.frequency * 3.0, 2.0) * (0.15 + 1.2 * decay(t, 0.03));
        [(tone + chiff) * (0.65 + 0.35 * decay(t, 0.15)); 2]
    })
}

fn chip(key: Key) -> Vec<Frame> {
    let (mut oscillator, mut filter) = (Oscillator::default(), Filter::default());
    key.shaped(0.002, 0.06, |t| {
        let wave = oscillator.pulse(key.with_vibrato(t), 0.34 + 0.12 * (TAU * 1.3 * t).sin());
        [filter.low(wave, 3000.0 + 4000.0 * decay(t, 0.08), 0.9) * (0.6 + 0.4 * decay(t, 0.12)); 2]
    })
}

/// Detuned saws spread from left to right, through a moving low-pass filter.
fn saws(
    key: Key,
    count: usize,
    detune: f32,
    (attack, release): (f32, f32),
    cutoff: impl Fn(f32) -> f32,
) -> Vec<Frame> {
    let mut noise = Noise::new(key.seed);
    let mut voices: Vec<_> = (0..count)
        .map(|index| {
            (Oscillator { phase: noise.sample().abs() }, 2.0 * index as f32 / (count - 1) as f32 - 1.0)
        })
        .collect();
    let mut filters = [Filter::default(); 2];
    key.shaped(attack, release, |t| {
        let frequency = key.with_vibrato(t);
        let mut sum = [0.0; 2];
        for (oscillator, side) in &mut voices {
            let wave = oscillator.saw(frequency * (1.0 + detune * *side * side.abs().sqrt()));
            let [left, right] = pan(wave * (1.0 - 0.45 * side.abs()), 0.85 * *side);
            sum = [sum[0] + left, sum[1] + right];
        }
        [0, 1].map(|channel| filters[channel].low(sum[channel], cutoff(t), 0.9) / count as f32)
    })
}

/// A clean sine carries the weight; a driven pair of saws makes it heard on small speakers.
fn bass(key: Key, detune: f32, resonance: f32, cutoff: impl Fn(f32) -> f32) -> Vec<Frame> {
    let mut pair = [Oscillator { phase: 0.5 }; 2];
    let mut filter = Filter::default();
    key.shaped(0.003, 0.03, |t| {
        let wave = pair[0].saw(key.frequency * (1.0 + detune)) + pair[1].saw(key.frequency * (1.0 - detune));
        let growl = filter.low(wave, cutoff(t), resonance).tanh();
        [(0.7 * key.partial(1.0, t) + 0.7 * growl) * (0.75 + 0.25 * decay(t, 0.1)); 2]
    })
}
