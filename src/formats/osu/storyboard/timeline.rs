//! Commands, and the value that they give a property at a time. Where commands overlap, the one
//! that began last decides.

use super::playing::easing::Easing;
use crate::base::time::{SongTime, Span};

/// How many overlapping loops of one property are looked at.
const MOST_LOOPS_AT_ONCE: usize = 16;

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

#[derive(Clone, Copy, Debug)]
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

    pub fn value(&self, time: SongTime) -> f32 {
        if time >= self.end {
            self.to
        } else if time >= self.start {
            let progress = (time - self.start).secs_f64() / (self.end - self.start).secs_f64();
            self.from + (self.to - self.from) * self.easing.apply(progress as f32)
        } else if self.easing == Easing::HOLD {
            // A switch is off beforehand, unless it is one that stays on for good.
            self.to
        } else {
            self.from
        }
    }
}

/// Commands sorted by property and then by time.
#[derive(Debug, Default)]
pub(super) struct Timeline(Box<[Command]>);

impl Timeline {
    pub fn new(mut commands: Vec<Command>) -> Self {
        commands.sort_by_key(|command| (command.property, command.start, command.end));
        Self(commands.into())
    }

    pub fn of(&self, property: Property) -> &[Command] {
        let rest = &self.0[self.0.partition_point(|command| command.property < property)..];
        &rest[..rest.partition_point(|command| command.property == property)]
    }

    /// The last command to have begun by `time`.
    pub fn latest(&self, property: Property, time: SongTime) -> Option<Command> {
        let begun = self.0.partition_point(|command| (command.property, command.start) <= (property, time));
        self.0[..begun].last().filter(|command| command.property == property).copied()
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
#[derive(Debug)]
pub(super) struct Loop {
    property: Property,
    /// Never empty.
    round: Timeline,
    period: Span,
    repeats: i64,
    start: SongTime,
    end: SongTime,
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

    fn latest(&self, time: SongTime) -> Option<Command> {
        let round = (time - self.start).micros().checked_div(self.period.micros()).unwrap_or(0);
        let delay = self.period * round.clamp(0, self.repeats);
        self.round.latest(self.property, time - delay).map(|command| command.delayed(delay))
    }
}

/// All that a sprite does by itself.
#[derive(Debug, Default)]
pub(super) struct Script {
    plain: Timeline,
    /// Sorted by property and then by start, each with the last end of its property's loops so far.
    loops: Box<[(Loop, SongTime)]>,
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

    fn loops_of(&self, property: Property) -> &[(Loop, SongTime)] {
        let rest = &self.loops[self.loops.partition_point(|(group, _)| group.property < property)..];
        &rest[..rest.partition_point(|(group, _)| group.property == property)]
    }

    /// The last command to have begun by `time`.
    pub fn latest(&self, property: Property, time: SongTime) -> Option<Command> {
        let mut latest = self.plain.latest(property, time);
        let loops = self.loops_of(property);
        let begun = &loops[..loops.partition_point(|(group, _)| group.start <= time)];
        for (group, reach) in begun.iter().rev().take(MOST_LOOPS_AT_ONCE) {
            if latest.is_some_and(|command| command.start > *reach) {
                break;
            }
            latest = group
                .latest(time)
                .into_iter()
                .chain(latest)
                .max_by_key(|command| (command.start, command.end));
        }
        latest
    }

    pub fn first(&self, property: Property) -> Option<Command> {
        let looped = self.loops_of(property).first().map(|(group, _)| &group.round.0[0]);
        self.plain.of(property).first().into_iter().chain(looped).min_by_key(|command| command.start).copied()
    }

    pub fn extent(&self) -> Option<(SongTime, SongTime)> {
        extent(self.loops.iter().map(|(group, _)| (group.start, group.end)).chain(self.plain.extent()))
    }

    /// The extent without the stretches at either end in which the sprite is fully faded.
    pub fn visible_extent(&self) -> Option<(SongTime, SongTime)> {
        let (start, end) = self.extent()?;
        let (Some(first), Some(last)) = (self.first(Property::Opacity), self.latest(Property::Opacity, end))
        else {
            return Some((start, end));
        };
        let looped = self.loops_of(Property::Opacity).iter().map(|(group, _)| group.start);
        let fades = self.plain.of(Property::Opacity).iter();
        let shown = fades.filter(|fade| fade.from > 0.0 || fade.to > 0.0).map(|fade| fade.start);
        let appears = shown.chain(looped).min()?;
        Some((if first.from > 0.0 { start } else { appears }, if last.to > 0.0 { end } else { last.end }))
    }
}
