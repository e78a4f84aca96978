//! Reads a stream between its frames, through a windowed sinc.
//!
//! The caller names each position outright, so no rounding adds up however long the song is.

use std::f64::consts::PI;

use crate::formats::audio::{SILENCE, Stereo, StereoStream};

/// Zero crossings on each side of the kernel.
const CROSSINGS: f64 = 8.0;
const PHASES: usize = 512;
/// The kernel grows with the step up to here. Beyond, what folds back is far above hearing to begin with.
const WIDEST_STEP: f64 = 4.0;
const READ_FRAMES: usize = 1024;

/// A stream must begin this many frames before the first position that is asked for.
pub const REACH: i64 = (CROSSINGS * WIDEST_STEP) as i64;

pub struct Resampler {
    source: Box<dyn StereoStream>,
    frames: Vec<Stereo>,
    /// The number of the first of `frames`.
    first: i64,
    /// One row of `taps` weights for each phase.
    kernel: Vec<f32>,
    taps: usize,
}

impl Resampler {
    /// `first` numbers the source's next frame, and positions will be at most `step` frames apart.
    pub fn new(source: Box<dyn StereoStream>, first: i64, step: f64) -> Self {
        let width = step.clamp(1.0, WIDEST_STEP);
        let reach = (CROSSINGS * width).ceil();
        let taps = 2 * reach as usize;
        let mut kernel = Vec::with_capacity(taps * PHASES);
        for phase in 0..PHASES {
            let centre = reach - 1.0 + phase as f64 / PHASES as f64;
            let row: Vec<f64> = (0..taps).map(|tap| lanczos((tap as f64 - centre) / width)).collect();
            let sum: f64 = row.iter().sum();
            kernel.extend(row.iter().map(|weight| (weight / sum) as f32));
        }
        Self { source, frames: Vec::new(), first, kernel, taps }
    }

    /// Positions may not go back.
    pub fn at(&mut self, position: f64) -> Stereo {
        let phases = (position * PHASES as f64).round() as i64;
        let (whole, phase) = (phases.div_euclid(PHASES as i64), phases.rem_euclid(PHASES as i64) as usize);
        let mut start = (whole + 1 - self.taps as i64 / 2 - self.first).max(0) as usize;
        while start + self.taps > self.frames.len() {
            let used = start.min(self.frames.len());
            self.frames.drain(..used);
            (self.first, start) = (self.first + used as i64, start - used);
            let kept = self.frames.len();
            self.frames.resize(kept + READ_FRAMES, SILENCE);
            self.source.read(&mut self.frames[kept..]);
        }
        let (frames, weights) =
            (&self.frames[start..][..self.taps], &self.kernel[phase * self.taps..][..self.taps]);
        let (mut sum, mut tap) = (SILENCE, 0);
        // A plain loop, since unoptimised builds have to keep up with the song too.
        while tap < self.taps {
            sum[0] += frames[tap][0] * weights[tap];
            sum[1] += frames[tap][1] * weights[tap];
            tap += 1;
        }
        sum
    }
}

fn lanczos(x: f64) -> f64 {
    let sinc = |x: f64| if x == 0.0 { 1.0 } else { (PI * x).sin() / (PI * x) };
    if x.abs() < CROSSINGS { sinc(x) * sinc(x / CROSSINGS) } else { 0.0 }
}
