//! How hard a map means to be, which decides what the chart may ask of the player.
//!
//! It is measured over the whole map, but has few steps, so an edit rarely moves it.

use crate::base::time::Span;
use crate::formats::osu::beatmap::Beatmap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Level {
    Easy,
    Normal,
    Hard,
    Expert,
}

impl Level {
    /// From the mean time between notes. Chords count once, and breaks as a short rest.
    pub fn of(map: &Beatmap) -> Self {
        const CHORD_MS: f64 = 10.0;
        const LONGEST_REST_MS: f64 = 1200.0;
        let gaps =
            map.objects.windows(2).map(|pair| pair[1].time - pair[0].time).filter(|&gap| gap > CHORD_MS);
        let (count, total) =
            gaps.fold((0.0, 0.0), |(count, total), gap| (count + 1.0, total + gap.min(LONGEST_REST_MS)));
        let is_reached = |level: &Self| total < count * level.slowest_pace().ms() as f64;
        [Self::Expert, Self::Hard, Self::Normal].into_iter().find(is_reached).unwrap_or(Self::Easy)
    }

    /// The longest mean time between notes in a map of this level.
    pub const fn slowest_pace(self) -> Span {
        Span::from_ms(match self {
            Self::Easy => 900,
            Self::Normal => 420,
            Self::Hard => 300,
            Self::Expert => 190,
        })
    }

    /// The mean time between objects in a passage that is hard for this level.
    pub const fn hard_pace(self) -> Span {
        Span::from_ms(match self {
            Self::Easy => 240,
            Self::Normal => 180,
            Self::Hard => 140,
            Self::Expert => 95,
        })
    }

    /// The least time between presses against a held sheet, where they are asked for at all.
    pub const fn pace_against_sheets(self) -> Option<Span> {
        match self {
            Self::Easy => None,
            Self::Normal => Some(Span::from_ms(260)),
            Self::Hard => Some(Span::from_ms(150)),
            Self::Expert => Some(Span::from_ms(120)),
        }
    }

    /// The time that a press in both lanes needs before and after it.
    pub const fn room_for_duals(self) -> Span {
        Span::from_ms(match self {
            Self::Easy => 280,
            Self::Normal => 200,
            Self::Hard => 150,
            Self::Expert => 130,
        })
    }
}
