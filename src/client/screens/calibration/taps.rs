//! The arithmetic of calibration: from taps along a beat to an offset.

use std::collections::VecDeque;

use crate::base::time::{SongTime, Span};
use crate::session::clock;
use crate::session::settings::Settings;

/// Slow enough that a wireless headset's delay is not taken for the next beat.
pub const BEAT: Span = Span::from_ms(700);
/// Only so many of the latest taps count, so a clumsy start does no harm.
pub const WANTED: usize = 16;
/// Half of the taps must lie this near to their median.
const WIDEST_SPREAD: Span = Span::from_ms(45);
/// The settings' range.
const MOST: Span = Span::from_ms(500);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Sound,
    Picture,
}

impl Step {
    pub fn other(self) -> Self {
        if self == Self::Sound { Self::Picture } else { Self::Sound }
    }

    pub fn offset(self, settings: &mut Settings) -> &mut Span {
        match self {
            Self::Sound => &mut settings.audio.offset,
            Self::Picture => &mut settings.display.visual_offset,
        }
    }

    /// How the offset must change for taps that are late: the notes wait for a late sound, and a late
    /// picture is drawn sooner.
    fn sign(self) -> i64 {
        match self {
            Self::Sound => -1,
            Self::Picture => 1,
        }
    }
}

/// To whole milliseconds, within the settings' range.
pub fn settable(offset: Span) -> Span {
    Span::from_ms((offset + Span::from_micros(500)).ms()).clamp(-MOST, MOST)
}

/// How long after the nearest beat `time` is.
pub fn from_beat(time: SongTime) -> Span {
    Span::from_micros((time + BEAT / 2).micros().rem_euclid(BEAT.micros())) - BEAT / 2
}

pub struct Taps {
    pub step: Step,
    /// For each tap, the offset that would have put it on the beat. So they outlast a change of offset.
    ideal_offsets: VecDeque<Span>,
}

impl Taps {
    pub fn new(step: Step) -> Self {
        Self { step, ideal_offsets: VecDeque::new() }
    }

    /// A tap at `time` while `offset` was in use.
    pub fn add(&mut self, time: SongTime, offset: Span) {
        if self.ideal_offsets.len() == WANTED {
            self.ideal_offsets.pop_front();
        }
        self.ideal_offsets.push_back(offset + from_beat(time) * self.step.sign());
    }

    /// How late each would be under `offset`, oldest first.
    pub fn errors(&self, offset: Span) -> Vec<Span> {
        self.ideal_offsets.iter().map(|&ideal| (ideal - offset) * self.step.sign()).collect()
    }

    /// There is none while the taps are too few, or too scattered to mean anything.
    pub fn suggestion(&self) -> Option<Span> {
        let median = clock::steady_error(&Vec::from(self.ideal_offsets.clone()))?;
        let spread: Vec<_> = self.errors(median).into_iter().map(Span::abs).collect();
        (clock::steady_error(&spread)? <= WIDEST_SPREAD).then(|| settable(median))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn late_taps_give_the_offset_that_centres_them() {
        for (step, expected) in [(Step::Sound, -110), (Step::Picture, 130)] {
            let (mut taps, offset) = (Taps::new(step), Span::from_ms(10));
            let wild_start = [-300, 250, 300].into_iter();
            for (beat, late) in wild_start.chain([115, 120, 125, 120].repeat(4)).enumerate() {
                assert_eq!(taps.suggestion().is_some(), beat >= clock::ERRORS_FOR_OFFSET);
                taps.add(SongTime::from_ms(late) + BEAT * beat as i64, offset);
            }
            assert_eq!(taps.suggestion(), Some(Span::from_ms(expected)));
            assert_eq!(taps.errors(Span::from_ms(expected))[..3], [-5, 0, 5].map(Span::from_ms));
        }
    }

    #[test]
    fn taps_off_any_beat_suggest_nothing() {
        let mut taps = Taps::new(Step::Sound);
        (0..16).for_each(|tap| taps.add(SongTime::from_ms(tap * 610), Span::ZERO));
        assert_eq!(taps.suggestion(), None);
    }
}
