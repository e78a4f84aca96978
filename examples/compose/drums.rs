//! The drum kit.

use crate::dsp::{Filter, Frame, Noise, Oscillator, decay, pan, ramp, record};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Drum {
    Kick,
    Snare,
    Clap,
    Rim,
    Hat,
    OpenHat,
    Shaker,
    Crash,
    /// Noise that swells for as long as it is held.
    Riser,
}

impl Drum {
    pub fn play(self, held: f32) -> Vec<Frame> {
        let mut noise = Noise::new(self as u32);
        let [mut body, mut ring] = [Oscillator::default(); 2];
        let mut filters = [Filter::default(); 2];
        match self {
            Self::Kick => record(0.24, |t| {
                let thump = body.sine(49.0 + 130.0 * decay(t, 0.024) + 500.0 * decay(t, 0.003));
                let click = filters[0].band(noise.sample(), 3500.0, 0.8) * decay(t, 0.005);
                [(1.7 * thump * decay(t, 0.09)).tanh() * ramp(0.24 - t, 0.08) + 0.5 * click; 2]
            }),
            Self::Snare => record(0.3, |t| {
                let shell = body.sine(185.0 + 90.0 * decay(t, 0.01)) + 0.4 * ring.sine(335.0);
                let wires = filters[0].band(noise.sample(), 3800.0, 0.45) * decay(t, 0.065);
                [(1.1 * shell * decay(t, 0.04) + 2.2 * wires).tanh(); 2]
            }),
            Self::Clap => record(0.3, |t| {
                let hands = if t < 0.018 { decay(t % 0.009, 0.004) } else { decay(t - 0.018, 0.05) };
                [0, 1].map(|side| (4.0 * filters[side].band(noise.sample(), 1500.0, 1.1) * hands).tanh())
            }),
            Self::Rim => record(0.1, |t| {
                let wood = body.sine(470.0) + 0.7 * ring.sine(1680.0) + 0.5 * noise.sample();
                pan((2.0 * wood * decay(t, 0.014)).tanh(), -0.15)
            }),
            Self::Hat => cymbal(0.018, 7500.0, 0.3),
            Self::OpenHat => cymbal(0.07, 6500.0, 0.2),
            Self::Crash => cymbal(0.55, 3800.0, 0.0),
            Self::Shaker => record(0.12, |t| {
                pan(filters[0].band(noise.sample(), 7000.0, 1.3) * ramp(t, 0.008) * decay(t, 0.025), -0.4)
            }),
            Self::Riser => record(held, |t| {
                let progress = t / held;
                let cutoff = 400.0 * 20f32.powf(progress);
                [0, 1].map(|side| filters[side].band(noise.sample(), cutoff, 2.0) * progress)
            }),
        }
    }
}

/// Square waves at clashing frequencies, mixed with noise.
fn cymbal(ring: f32, cutoff: f32, position: f32) -> Vec<Frame> {
    let mut plates = [317.0, 463.0, 587.0, 811.0, 1049.0, 1277.0].map(|hertz| (Oscillator::default(), hertz));
    let (mut noise, mut filters) = (Noise::new(cutoff as u32), [Filter::default(); 2]);
    record(ring * 5.0, |t| {
        let metal: f32 = plates.iter_mut().map(|(plate, hertz)| plate.pulse(*hertz, 0.5)).sum();
        let level = pan(decay(t, ring), position);
        [0, 1].map(|side| filters[side].band(0.25 * metal + noise.sample(), cutoff * 1.3, 0.9) * level[side])
    })
}
