//! The sound effects, each a few layers added together.

use std::f32::consts::TAU;

use crate::dsp::{Filter, Frame, Noise, Oscillator, add, decay, from_decibels, ramp, record, samples};
use crate::instruments::Instrument::{self, Bell, Brass, Chip, Marimba};

/// Frequencies go from the first value to the second; `ring` is the time of decay, in seconds.
#[derive(Clone, Copy)]
enum Layer {
    /// A sine that drops or rises at once: the body of a blow.
    Thump(f32, f32, f32),
    /// Filtered noise: from, to, ring.
    Hiss(f32, f32, f32),
    /// Inharmonic FM: frequency, ring.
    Clang(f32, f32),
    /// A saw wave that glides over the whole sound: from, to, ring.
    Zap(f32, f32, f32),
    /// A sine that glides and wavers: from, to, wavers a second.
    Warble(f32, f32, f32),
    /// Noise that swells and fades: from, to.
    Whoosh(f32, f32),
    /// MIDI notes, so many seconds apart.
    Run(Instrument, &'static [i32], f32),
}

use Layer::*;

/// Name, seconds, peak in dB, layers. Hits have no clear pitch, so they suit a song in any key.
const SOUNDS: &[(&str, f32, f32, &[Layer])] = &[
    ("hit_small", 0.09, -4.0, &[Thump(900.0, 260.0, 0.018), Hiss(5200.0, 3000.0, 0.016)]),
    ("hit_large", 0.16, -2.0, &[Thump(520.0, 95.0, 0.045), Hiss(3600.0, 1100.0, 0.035)]),
    ("hammer", 0.2, -2.0, &[Thump(380.0, 75.0, 0.05), Clang(610.0, 0.04), Hiss(4000.0, 1500.0, 0.015)]),
    ("orb", 0.14, -6.0, &[Thump(500.0, 1250.0, 0.025), Clang(2100.0, 0.03), Hiss(7000.0, 6000.0, 0.015)]),
    ("bullet", 0.11, -4.0, &[Thump(1500.0, 300.0, 0.02), Clang(1450.0, 0.018), Hiss(6000.0, 2500.0, 0.02)]),
    ("ghost", 0.2, -7.0, &[Hiss(6000.0, 2000.0, 0.02), Warble(1100.0, 600.0, 22.0)]),
    ("sheet_head", 0.12, -5.0, &[Thump(500.0, 900.0, 0.025), Hiss(5000.0, 8000.0, 0.03)]),
    ("sheet_tail", 0.12, -7.0, &[Thump(900.0, 1800.0, 0.02), Hiss(8000.0, 10_000.0, 0.03)]),
    ("mini_boss_hit", 0.07, -5.0, &[Thump(650.0, 170.0, 0.018), Hiss(2800.0, 1800.0, 0.015)]),
    ("mini_boss_down", 0.4, -2.0, &[Thump(400.0, 55.0, 0.1), Hiss(4000.0, 300.0, 0.1), Clang(880.0, 0.05)]),
    ("boss_attack", 0.4, -1.5, &[Thump(600.0, 60.0, 0.1), Clang(420.0, 0.08), Hiss(6000.0, 600.0, 0.07)]),
    ("saw_dodge", 0.15, -9.0, &[Whoosh(6000.0, 2200.0), Clang(3100.0, 0.02)]),
    ("note", 0.16, -10.0, &[Run(Bell, &[88, 95], 0.035)]),
    ("heart", 0.35, -7.0, &[Run(Marimba, &[79, 84, 88, 91], 0.045)]),
    ("jump", 0.1, -14.0, &[Whoosh(900.0, 3000.0), Thump(260.0, 520.0, 0.02)]),
    ("swing", 0.09, -14.0, &[Whoosh(3200.0, 900.0)]),
    ("pillow", 0.13, -4.0, &[Thump(300.0, 120.0, 0.03), Hiss(1300.0, 400.0, 0.035)]),
    ("hurt", 0.24, -3.0, &[Thump(240.0, 60.0, 0.06), Zap(330.0, 90.0, 0.09), Hiss(1600.0, 500.0, 0.04)]),
    ("combo_break", 0.22, -8.0, &[Zap(520.0, 170.0, 0.08), Zap(550.0, 160.0, 0.08)]),
    ("fever", 0.55, -5.0, &[Run(Chip, &[72, 76, 79, 84, 88, 91, 96], 0.04), Whoosh(1200.0, 8000.0)]),
    ("boss_warning", 0.9, -7.0, &[Run(Brass, &[57, 63, 57, 63], 0.2), Thump(160.0, 50.0, 0.15)]),
    ("boss_down", 1.0, -1.5, &[Thump(300.0, 42.0, 0.22), Hiss(4500.0, 120.0, 0.28), Zap(700.0, 50.0, 0.2)]),
    ("fail", 1.1, -6.0, &[Run(Brass, &[67, 66, 65, 60], 0.19), Run(Chip, &[55, 54, 53, 48], 0.19)]),
    ("clear", 1.0, -5.0, &[Run(Brass, &[67, 72, 76, 79], 0.11), Run(Bell, &[79, 84, 88, 84], 0.11)]),
    ("full_combo", 1.2, -4.0, &[Run(Brass, &[67, 72, 76, 79, 76, 84], 0.1), Run(Bell, FANFARE, 0.07)]),
    ("countdown", 0.13, -8.0, &[Run(Marimba, &[81], 0.1)]),
    ("go", 0.35, -6.0, &[Run(Bell, &[93], 0.1), Run(Marimba, &[81], 0.1)]),
    ("click", 0.04, -3.0, &[Thump(2400.0, 1700.0, 0.006), Hiss(5000.0, 5000.0, 0.002)]),
    ("menu_move", 0.05, -13.0, &[Thump(900.0, 1300.0, 0.012)]),
    ("menu_select", 0.2, -9.0, &[Run(Marimba, &[84, 91], 0.05)]),
    ("menu_back", 0.18, -10.0, &[Run(Marimba, &[79, 72], 0.05)]),
    ("medal", 0.18, -9.0, &[Run(Chip, &[88, 93], 0.045), Clang(3500.0, 0.02)]),
    ("booster", 0.35, -7.0, &[Run(Chip, &[67, 74, 79, 86], 0.05), Whoosh(800.0, 5000.0)]),
    ("shield_block", 0.22, -4.0, &[Clang(980.0, 0.06), Thump(500.0, 200.0, 0.025)]),
    ("bomb", 0.65, -2.0, &[Thump(260.0, 40.0, 0.16), Hiss(3000.0, 100.0, 0.18)]),
    ("drone_shot", 0.09, -12.0, &[Zap(2200.0, 500.0, 0.035)]),
    ("laser_charge", 0.6, -11.0, &[Warble(250.0, 1700.0, 28.0), Whoosh(500.0, 4000.0)]),
    ("laser", 0.4, -6.0, &[Zap(1500.0, 180.0, 0.18), Zap(1530.0, 186.0, 0.18), Hiss(5000.0, 2000.0, 0.1)]),
    ("part_down", 0.35, -3.0, &[Clang(330.0, 0.07), Thump(350.0, 60.0, 0.07), Hiss(3000.0, 400.0, 0.08)]),
    ("rewind", 0.55, -9.0, &[Warble(400.0, 2400.0, 14.0), Whoosh(5000.0, 900.0)]),
    ("wormhole", 0.7, -8.0, &[Warble(900.0, 110.0, 9.0), Whoosh(300.0, 3500.0)]),
    ("goal", 0.6, -6.0, &[Run(Bell, &[84, 88, 91, 96], 0.07)]),
    ("wave", 0.45, -8.0, &[Run(Brass, &[62, 69, 74], 0.09)]),
    ("power", 0.45, -5.0, &[Zap(140.0, 1100.0, 0.25), Thump(300.0, 70.0, 0.06), Whoosh(700.0, 7000.0)]),
    ("meteor", 0.45, -5.0, &[Hiss(2400.0, 180.0, 0.14), Thump(200.0, 50.0, 0.1), Zap(900.0, 120.0, 0.05)]),
    ("armour", 0.13, -5.0, &[Clang(740.0, 0.028), Clang(1190.0, 0.02), Hiss(4500.0, 3500.0, 0.008)]),
];

const FANFARE: &[i32] = &[72, 76, 79, 84, 88, 91, 96, 91, 96];

/// Each sound's name and mono samples.
pub fn all() -> impl Iterator<Item = (&'static str, Vec<f32>)> {
    SOUNDS.iter().map(|&(name, length, peak, layers)| {
        let mut sum = vec![[0.0; 2]; samples(length)];
        for layer in layers {
            add(&mut sum, 0, &layer.play(length), 1.0);
        }
        let fade = |index: usize| ramp((sum.len() - 1 - index) as f32, 0.3 * sum.len() as f32);
        let mono: Vec<f32> = sum
            .iter()
            .enumerate()
            .map(|(index, [left, right])| (0.4 * (left + right)).tanh() * fade(index))
            .collect();
        let gain = from_decibels(peak) / mono.iter().fold(0.0, |most, sample| sample.abs().max(most));
        (name, mono.into_iter().map(|sample| sample * gain).collect())
    })
}

impl Layer {
    fn play(self, length: f32) -> Vec<Frame> {
        let [mut carrier, mut modulator] = [Oscillator::default(); 2];
        let (mut noise, mut filter) = (Noise::new(samples(length) as u32), Filter::default());
        let glide = |from: f32, to: f32, t: f32| from * (to / from).powf(t / length);
        let mono = |voice: &mut dyn FnMut(f32) -> f32| record(length, |t| [voice(t); 2]);
        match self {
            Thump(from, to, ring) => {
                mono(&mut |t| carrier.sine(to + (from - to) * decay(t, ring / 2.0)) * decay(t, ring))
            }
            Hiss(from, to, ring) => {
                mono(&mut |t| 2.5 * filter.band(noise.sample(), glide(from, to, t), 0.9) * decay(t, ring))
            }
            Clang(frequency, ring) => mono(&mut |t| {
                let clash = 2.5 * decay(t, ring) * modulator.sine(frequency * 1.41);
                0.6 * carrier.modulated(frequency, clash) * decay(t, ring)
            }),
            Zap(from, to, ring) => {
                mono(&mut |t| 0.6 * filter.low(carrier.saw(glide(from, to, t)), 4000.0, 1.0) * decay(t, ring))
            }
            Warble(from, to, rate) => {
                mono(&mut |t| 0.4 * carrier.sine(glide(from, to, t) * (1.0 + 0.08 * (TAU * rate * t).sin())))
            }
            Whoosh(from, to) => mono(&mut |t| {
                let swell = 0.3 + (t / length * TAU / 2.0).sin();
                swell * filter.band(noise.sample(), glide(from, to, t), 1.8)
            }),
            Run(instrument, pitches, gap) => {
                let mut run = vec![[0.0; 2]; samples(length)];
                for (index, &pitch) in pitches.iter().enumerate() {
                    let start = index as f32 * gap;
                    let held = if index + 1 == pitches.len() { length - start } else { 0.8 * gap };
                    add(&mut run, samples(start), &instrument.play(pitch, held), 0.5);
                }
                run
            }
        }
    }
}
