//! The value that commands give a property at a time. Where they overlap, the one that began last decides.

use crate::base::time::SongTime;
use crate::formats::osu::storyboard::timeline::{Command, Easing, Loop, Property, Script, Timeline};

/// How many overlapping loops of one property are looked at.
const MOST_LOOPS_AT_ONCE: usize = 16;

impl Command {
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

impl Timeline {
    pub fn of(&self, property: Property) -> &[Command] {
        let rest = &self.0[self.0.partition_point(|command| command.property < property)..];
        &rest[..rest.partition_point(|command| command.property == property)]
    }

    /// The last command to have begun by `time`.
    pub fn latest(&self, property: Property, time: SongTime) -> Option<Command> {
        let begun = self.0.partition_point(|command| (command.property, command.start) <= (property, time));
        self.0[..begun].last().filter(|command| command.property == property).copied()
    }
}

impl Loop {
    fn latest(&self, time: SongTime) -> Option<Command> {
        let round = (time - self.start).micros().checked_div(self.period.micros()).unwrap_or(0);
        let delay = self.period * round.clamp(0, self.repeats);
        self.round.latest(self.property, time - delay).map(|command| command.delayed(delay))
    }
}

impl Script {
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
