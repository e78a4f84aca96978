//! Practice: a stretch of a chart, at any speed, as often as one likes.

use std::sync::Arc;

use crate::base::time::{SongTime, Span};
use crate::engine::chart::Chart;
use crate::engine::rules::{FailOn, Rules};
use crate::session::clock::{Pitch, Rate};

const SHORTEST_LOOP: Span = Span::from_ms(1000);
const JUMP: Span = Span::from_ms(4000);
const SPEED_STEP_PERCENT: i32 = 5;

/// What a key does to a practice that is running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Steer {
    Back,
    Ahead,
    Faster,
    Slower,
    StartLoop,
    /// Switches a loop off, if there is one.
    EndLoop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Practice {
    from: SongTime,
    /// At least [`SHORTEST_LOOP`] after `from`. With none, the song plays to its end.
    until: Option<SongTime>,
    /// With none, the modifiers decide.
    speed_percent: Option<i32>,
}

impl Practice {
    pub fn new(from: SongTime) -> Self {
        Self { from, until: None, speed_percent: None }
    }

    /// From `time`, or from the start of the sheet or mini boss that is under way then.
    pub fn at(chart: &Chart, time: SongTime) -> Self {
        let under_way = chart.objects().iter().find(|object| object.end() >= time);
        let from = under_way.map_or(time, |object| object.time.min(time)).max(chart.start());
        Self::new(Self::leaving_something(chart, from))
    }

    /// `time`, or the last object's if that is earlier. With nothing left to hit, a play would be an SS.
    pub fn leaving_something(chart: &Chart, time: SongTime) -> SongTime {
        chart.objects().last().map_or(time, |last| last.time.min(time))
    }

    pub fn from(&self) -> SongTime {
        self.from
    }

    pub fn until(&self) -> Option<SongTime> {
        self.until
    }

    /// A loop that this would turn inside out is switched off.
    pub fn set_from(&mut self, from: SongTime) {
        self.from = from;
        self.set_until(self.until);
    }

    pub fn set_until(&mut self, until: Option<SongTime>) {
        self.until = until.filter(|&until| until >= self.from + SHORTEST_LOOP);
    }

    pub fn rate(&self, of_modifiers: Rate) -> Rate {
        self.speed_percent
            .map_or(of_modifiers, |percent| Rate::constant(f64::from(percent) / 100.0, Pitch::Kept))
    }

    pub fn step_speed(&mut self, steps: i32, of_modifiers: Rate) {
        let percent = (self.rate(of_modifiers).at(self.from) * 100.0).round() as i32;
        let [slowest, fastest] =
            [Rate::SPEEDS.start(), Rate::SPEEDS.end()].map(|speed| (speed * 100.0) as i32);
        self.speed_percent = Some((percent + steps * SPEED_STEP_PERCENT).clamp(slowest, fastest));
    }

    /// Obeys a key at `here`. Gives the time from which to play afresh, unless the song can go on as it is.
    pub fn steer(
        &mut self,
        steer: Steer,
        here: SongTime,
        chart: &Chart,
        of_modifiers: Rate,
    ) -> Option<SongTime> {
        let until_before = self.until;
        match steer {
            Steer::Back => return Some((here - JUMP).max(chart.start().min(here))),
            Steer::Ahead => return Some(Self::leaving_something(chart, here + JUMP)),
            Steer::Faster => self.step_speed(1, of_modifiers),
            Steer::Slower => self.step_speed(-1, of_modifiers),
            Steer::StartLoop => self.set_from(Self::leaving_something(chart, here)),
            Steer::EndLoop => self.set_until(self.until.is_none().then_some(here)),
        }
        // A new loop starts over. One that is switched off goes on from here, with the rest of the song.
        (self.until != until_before).then_some(if self.until.is_some() { self.from } else { here })
    }

    /// The objects that start from `start` until the loop's end. The lead-in before them is empty.
    pub fn stretch(&self, chart: &Chart, start: SongTime) -> Arc<Chart> {
        let times = start..self.until.unwrap_or(SongTime::DUSK);
        let objects = chart.objects().iter().filter(|object| times.contains(&object.time));
        let mut stretch = chart.clone().with_objects(objects.copied().collect());
        stretch.bosses.retain(|boss| boss.end > times.start && boss.time < times.end);
        Arc::new(stretch)
    }

    /// Running out of health does not end practice; `sudden-death` and `perfect` still do.
    pub fn rules(mut rules: Rules) -> Rules {
        if rules.fail_on == FailOn::NoHealth {
            rules.fail_on = FailOn::Nothing;
        }
        rules
    }
}
