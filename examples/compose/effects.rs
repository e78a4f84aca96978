//! Echo, reverb, loudness and limiting.

use crate::dsp::{Filter, Frame, flush, from_decibels, samples};

struct Delay {
    line: Vec<f32>,
    position: usize,
}

impl Delay {
    fn new(seconds: f32) -> Self {
        Self { line: vec![0.0; samples(seconds)], position: 0 }
    }

    fn output(&self) -> f32 {
        self.line[self.position]
    }

    fn feed(&mut self, sample: f32) {
        self.line[self.position] = flush(sample);
        self.position = (self.position + 1) % self.line.len();
    }

    fn all_pass(&mut self, input: f32) -> f32 {
        let output = self.output() - 0.6 * input;
        self.feed(input + 0.6 * output);
        output
    }
}

/// The repeats alone, bouncing from side to side and growing duller.
pub fn echo(input: &[Frame], seconds: f32) -> Vec<Frame> {
    let (mut left, mut right, mut tone) = (Delay::new(seconds), Delay::new(seconds), Filter::default());
    let repeat = |frame: &Frame| {
        let output = [left.output(), right.output()];
        left.feed(tone.low(0.5 * (frame[0] + frame[1]) + 0.45 * output[1], 3500.0, 0.7));
        right.feed(0.7 * output[0]);
        output
    };
    input.iter().map(repeat).collect()
}

/// The room alone: a feedback delay network that falls by 60 dB in `length` seconds.
pub fn reverb(input: &[Frame], length: f32) -> Vec<Frame> {
    const PATHS: [f32; 8] = [0.0311, 0.0373, 0.0437, 0.0509, 0.0593, 0.0677, 0.0787, 0.0893];
    let mut lines = PATHS.map(Delay::new);
    let losses = PATHS.map(|path| from_decibels(-60.0 * path / length));
    let mut damped = [0.0; PATHS.len()];
    let mut diffusers = [[0.0047, 0.0083, 0.0127], [0.0053, 0.0079, 0.0139]].map(|side| side.map(Delay::new));
    let mut rumble = [Filter::default(); 2];
    let reflect = |frame: &Frame| {
        let diffuse = [0, 1].map(|side| {
            let thin = rumble[side].high(frame[side], 280.0, 0.7);
            diffusers[side].iter_mut().fold(thin, |sample, diffuser| diffuser.all_pass(sample))
        });
        for (index, state) in damped.iter_mut().enumerate() {
            *state = flush(*state + 0.55 * (lines[index].output() * losses[index] - *state));
        }
        let shared = damped.iter().sum::<f32>() * 2.0 / PATHS.len() as f32;
        for (index, line) in lines.iter_mut().enumerate() {
            line.feed(diffuse[index % 2] + damped[(index + 3) % PATHS.len()] - shared);
        }
        [0, 1].map(|side| 0.4 * (damped[side] - damped[side + 2] + damped[side + 4] - damped[side + 6]))
    };
    input.iter().map(reflect).collect()
}

/// Close to integrated loudness in LUFS: weighted like hearing, with the quiet stretches left out.
pub fn loudness(track: &[Frame]) -> f32 {
    let mut filters = [[Filter::default(); 2]; 2];
    let mut power = |frame: &Frame| -> f32 {
        let weighted = filters.iter_mut().zip(frame).map(|([rumble, shelf], &sample)| {
            let sample = rumble.high(sample, 38.0, 0.5);
            sample + 0.585 * (sample - shelf.low(sample, 2600.0, 0.5))
        });
        weighted.map(|sample| sample * sample).sum()
    };
    let blocks: Vec<f32> = track
        .chunks(samples(0.4))
        .map(|block| block.iter().map(&mut power).sum::<f32>() / block.len() as f32)
        .collect();
    let mean_above = |gate: f32| {
        let loud = blocks.iter().filter(|&&power| power > gate);
        loud.clone().sum::<f32>() / loud.count() as f32
    };
    10.0 * mean_above(mean_above(1e-7) / 10.0).log10() - 0.691
}

/// Turns the track down smoothly ahead of every peak above `ceiling`.
pub fn limit(track: &mut [Frame], ceiling: f32) {
    let mut gains: Vec<f32> =
        track.iter().map(|frame| (ceiling / frame[0].abs().max(frame[1].abs())).min(1.0)).collect();
    let (attack, release) = (1.0 / samples(0.008) as f32, 1.0 / samples(0.07) as f32);
    for index in (1..gains.len()).rev() {
        gains[index - 1] = gains[index - 1].min(gains[index] + attack);
    }
    let mut gain = 1.0;
    for (frame, allowed) in track.iter_mut().zip(gains) {
        gain = allowed.min(gain + (1.0 - gain) * release);
        *frame = frame.map(|sample| sample * gain);
    }
}
