//! Chance that depends on the seed and on what is asked, never on the order of asking. So a rewind rolls nothing anew.

use crate::engine::chart::{Chart, Lane};

/// What a roll decides. The numbers are part of the rules.
#[derive(Clone, Copy)]
pub(super) enum Question {
    Buff = 1,
    Armour = 2,
    Medal = 3,
    MedalRise = 4,
    Cargo = 5,
    SameCargo = 6,
    PowerBooster = 7,
    Goal = 8,
    Lane = 9,
    Spacing = 10,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Dice {
    pub seed: u64,
}

impl Dice {
    /// The default seed comes from the chart. It is short enough to type, and for any JSON reader.
    pub fn new(seed: Option<u64>, chart: &Chart) -> Self {
        let of_chart = || {
            let words = chart.objects().iter().map(|object| {
                (object.time.ms().cast_unsigned() << 1) | u64::from(object.lane() == Some(Lane::Air))
            });
            words.fold(0, |hash, word| mix(hash ^ word)) >> 32
        };
        Self { seed: seed.unwrap_or_else(of_chart) }
    }

    /// A number below `sides` (0 if there are none), for the thing numbered `subject`.
    pub fn roll(self, question: Question, subject: usize, sides: u32) -> u32 {
        let hash = mix(mix(mix(self.seed) ^ question as u64) ^ subject as u64);
        (((hash >> 32) * u64::from(sides)) >> 32) as u32
    }

    pub fn chance(self, question: Question, subject: usize, percent: u32) -> bool {
        self.roll(question, subject, 100) < percent
    }

    /// Both lanes, in the order in which to try them.
    pub fn lanes(self, subject: usize) -> [Lane; 2] {
        let first = if self.chance(Question::Lane, subject, 50) { Lane::Air } else { Lane::Ground };
        [first, first.other()]
    }
}

/// One step of SplitMix64.
const fn mix(state: u64) -> u64 {
    let mut bits = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}
