//! How a chart of each difficulty is written.

use crate::base::time::Span;
use crate::engine::chart::Level;
use crate::formats::osu::beatmap::Beatmap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Manner {
    Easy,
    Normal,
    Hard,
    Expert,
}

impl From<Level> for Manner {
    fn from(level: Level) -> Self {
        match level {
            Level::Easy => Self::Easy,
            Level::Normal => Self::Normal,
            Level::Hard => Self::Hard,
        }
    }
}

impl Manner {
    /// A map's own, from the mean time between its notes. It has few steps, so an edit rarely moves it.
    pub fn of(map: &Beatmap) -> Self {
        const CHORD_MS: f64 = 10.0;
        const LONGEST_REST_MS: f64 = 1200.0;
        let gaps =
            map.objects.windows(2).map(|pair| pair[1].time - pair[0].time).filter(|&gap| gap > CHORD_MS);
        let (count, total) =
            gaps.fold((0.0, 0.0), |(count, total), gap| (count + 1.0, total + gap.min(LONGEST_REST_MS)));
        let paces = [(Self::Expert, 190.0), (Self::Hard, 300.0), (Self::Normal, 450.0)];
        paces.into_iter().find(|(_, pace)| total < count * pace).map_or(Self::Easy, |(manner, _)| manner)
    }

    const fn pick(self, ms: [i64; 4]) -> Span {
        Span::from_ms(ms[self as usize])
    }

    /// A tone that is shorter is hit once.
    pub const fn shortest_tone(self) -> Span {
        self.pick([480, 340, 280, 250])
    }

    /// The time from letting go of a sheet to the next press.
    pub const fn breath(self) -> Span {
        self.pick([200, 140, 90, 60])
    }

    /// The least time between presses against a held sheet, where they are asked for at all.
    pub fn pace_against_sheets(self) -> Option<Span> {
        (self >= Self::Hard).then(|| self.pick([0, 0, 150, 120]))
    }

    /// The time that a press in both lanes needs before and after it.
    pub const fn room_for_duals(self) -> Span {
        self.pick([400, 200, 150, 130])
    }

    /// The least time between two presses of a level.
    pub const fn fastest_pace(self) -> Span {
        self.pick([280, 145, 70, 70])
    }
}
