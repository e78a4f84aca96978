//! Someone who presses at a steady pace with their eyes shut, against whom the lamps are measured.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::{Stroke, lane_inputs};
use crate::base::time::Span;
use crate::engine::chart::{Chart, Lane};
use crate::engine::input::Input;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Masher {
    /// A press of both lanes together counts as one.
    pub presses_a_second: i64,
    /// Or else by turns.
    pub is_together: bool,
}

impl Masher {
    pub fn all() -> impl Iterator<Item = Self> {
        let at_any_pace =
            |is_together| (6..=12).map(move |presses_a_second| Self { presses_a_second, is_together });
        [true, false].into_iter().flat_map(at_any_pace)
    }

    /// From the first object to the last, with a hand's unevenness.
    pub fn inputs(self, chart: &Chart, seed: u64) -> Vec<Input> {
        let (mut rng, period) =
            (ChaCha8Rng::seed_from_u64(seed), Span::from_ms(1000) / self.presses_a_second);
        let mut strokes = Vec::new();
        for beat in 0..=(chart.end() - chart.start()).micros() / period.micros() + 1 {
            let down = chart.start() + period * beat + Span::from_ms(rng.random_range(-10..=10));
            let lanes =
                if self.is_together { &Lane::BOTH[..] } else { &Lane::BOTH[beat as usize % 2..][..1] };
            strokes.extend(lanes.iter().map(|&lane| Stroke { lane, down, up: down + period / 2 }));
        }
        lane_inputs(&strokes)
    }
}
