//! A sprite's commands, sorted for looking up.

use crate::base::time::{SongTime, Span};

/// One of the 35 curves that a command can follow, by its number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Easing(pub u8);

impl Easing {
    const LAST: u8 = 34;

    pub const LINEAR: Self = Self(0);

    /// Keeps the first value until the very end. No file can name it; switches use it.
    pub const HOLD: Self = Self(u8::MAX);

    pub fn numbered(number: i64) -> Option<Self> {
        u8::try_from(number).ok().filter(|&number| number <= Self::LAST).map(Self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Property {
    X,
    Y,
    Scale,
    StretchX,
    StretchY,
    Rotation,
    Opacity,
    Red,
    Green,
    Blue,
    FlipX,
    FlipY,
    Additive,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Command {
    pub property: Property,
    pub easing: Easing,
    pub start: SongTime,
    /// Never before `start`.
    pub end: SongTime,
    pub from: f32,
    pub to: f32,
}

impl Command {
    pub fn delayed(self, delay: Span) -> Self {
        Self { start: self.start + delay, end: self.end + delay, ..self }
    }
}

/// Commands sorted by property and then by time.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Timeline(pub Box<[Command]>);

impl Timeline {
    pub fn new(mut commands: Vec<Command>) -> Self {
        commands.sort_by_key(|command| (command.property, command.start, command.end));
        Self(commands.into())
    }

    /// The first start and the last end.
    pub fn extent(&self) -> Option<(SongTime, SongTime)> {
        extent(self.0.iter().map(|command| (command.start, command.end)))
    }
}

/// The stretch of time that covers all of `stretches`.
pub(super) fn extent(
    stretches: impl IntoIterator<Item = (SongTime, SongTime)>,
) -> Option<(SongTime, SongTime)> {
    stretches.into_iter().reduce(|all, next| (all.0.min(next.0), all.1.max(next.1)))
}

/// One property's share of an `L` group. Only the first round is stored.
#[derive(Debug, PartialEq)]
pub(super) struct Loop {
    pub property: Property,
    /// Never empty.
    pub round: Timeline,
    pub period: Span,
    pub repeats: i64,
    pub start: SongTime,
    pub end: SongTime,
}

impl Loop {
    /// `commands` count from `start`. A round lasts from their first start to their last end.
    pub fn split(start: SongTime, rounds: i64, commands: Vec<Command>) -> Vec<Self> {
        let all = Timeline::new(
            commands.into_iter().map(|command| command.delayed(start - SongTime::ZERO)).collect(),
        );
        let period = all.extent().map_or(Span::ZERO, |(first, last)| last - first);
        let repeats = (rounds - 1).clamp(0, Span::LIMIT.micros().checked_div(period.micros()).unwrap_or(0));
        let share = |commands: &[Command]| {
            let round = Timeline(commands.into());
            let (start, end) = round.extent()?;
            Some(Self {
                property: commands[0].property,
                round,
                period,
                repeats,
                start,
                end: end + period * repeats,
            })
        };
        all.0.chunk_by(|a, b| a.property == b.property).filter_map(share).collect()
    }
}

/// All that a sprite does by itself.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Script {
    pub plain: Timeline,
    /// Sorted by property and then by start, each with the last end of its property's loops so far.
    pub loops: Box<[(Loop, SongTime)]>,
}

impl Script {
    pub fn new(plain: Vec<Command>, mut loops: Vec<Loop>) -> Self {
        loops.sort_by_key(|group| (group.property, group.start));
        let mut reach = None;
        let with_reach = |group: Loop| {
            let own = (group.property, group.end);
            let (_, end) = *reach.insert(own.max(reach.unwrap_or(own)));
            (group, end)
        };
        Self { plain: Timeline::new(plain), loops: loops.into_iter().map(with_reach).collect() }
    }

    pub fn extent(&self) -> Option<(SongTime, SongTime)> {
        extent(self.loops.iter().map(|(group, _)| (group.start, group.end)).chain(self.plain.extent()))
    }
}
