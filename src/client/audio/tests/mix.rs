//! What the mixer gives the device for a song and its sounds, and the tones that can be heard in it.

use std::f64::consts::TAU;
use std::ops::Range;

use super::fake::{Rig, SAMPLE_RATE, STEADY};
use crate::client::audio::{Music, SoundEffects, clicks};
use crate::testing::ms;

/// The level of [`tone`].
const LEVEL: f64 = 0.2;

/// A WAV file of 100 ms.
pub(crate) fn tone(hz: u32) -> Vec<u8> {
    const RATE: u32 = 22_050;
    let wave = |frame| (TAU * f64::from(hz) * f64::from(frame) / f64::from(RATE)).sin();
    let frames = (0..RATE / 10).map(|frame| (LEVEL * wave(frame) * f64::from(i16::MAX)) as i16);
    let mut bytes = clicks::wav(0, RATE, 0);
    bytes[40..44].copy_from_slice(&(RATE / 10 * 4).to_le_bytes());
    bytes.extend(frames.flat_map(|sample| [sample.to_le_bytes(); 2]).flatten());
    bytes
}

/// The left ear, from song time zero on.
pub(crate) struct Mix(Vec<f32>);

impl Mix {
    pub fn of(song: Music, secs: f64, schedule: impl FnOnce(&SoundEffects)) -> Self {
        let mut rig = Rig::new(STEADY, true);
        rig.audio.load(song);
        rig.audio.play(ms(-200));
        schedule(&rig.audio.effects());
        rig.run(secs + 0.3);
        Self(rig.heard_since_zero())
    }

    /// How loud a pitch is during these milliseconds, in percent of a [`tone`].
    pub fn percent(&self, hz: u32, times: Range<usize>) -> u32 {
        let [from, to] = [times.start, times.end].map(|ms| ms * SAMPLE_RATE as usize / 1000);
        // The window keeps other pitches out.
        let window = |index: usize| 1.0 - (TAU * index as f64 / (to - from) as f64).cos();
        let part = |wave: fn(f64) -> f64| {
            let phase = |index| TAU * f64::from(hz) * index as f64 / f64::from(SAMPLE_RATE);
            let samples = self.0[from..to].iter().enumerate();
            samples
                .map(|(index, &sample)| f64::from(sample) * window(index) * wave(phase(index)))
                .sum::<f64>()
        };
        (200.0 * part(f64::cos).hypot(part(f64::sin)) / (to - from) as f64 / LEVEL).round() as u32
    }

    /// The song milliseconds at which the clicks of a click track are heard.
    pub fn clicks(&self) -> Vec<i64> {
        clicks::find(&self.0, SAMPLE_RATE).iter().map(|secs| (secs * 1e3).round() as i64).collect()
    }
}
