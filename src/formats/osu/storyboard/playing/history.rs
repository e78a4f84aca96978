//! What has happened in a play, as far as a storyboard can react to it.

use crate::base::time::SongTime;
use crate::formats::osu::beatmap::HitSound;
use crate::formats::osu::storyboard::Layer;
use crate::formats::osu::storyboard::condition::Condition;

/// Filled in order of time. A play starts out passing.
#[derive(Clone, Debug, Default)]
pub(crate) struct History {
    /// When each of the storyboard's conditions was met.
    met: Vec<(Condition, Vec<SongTime>)>,
    /// When the play went from passing to failing, and back, and so on.
    turns: Vec<SongTime>,
}

impl History {
    pub(super) fn new(conditions: &[Condition]) -> Self {
        Self { met: conditions.iter().map(|&condition| (condition, Vec::new())).collect(), turns: Vec::new() }
    }

    pub fn hit(&mut self, time: SongTime, sound: &HitSound) {
        self.note(time, |condition| condition.matches(sound));
    }

    /// For any object that is hit, whatever its sounds.
    pub fn strike(&mut self, time: SongTime) {
        self.note(time, |condition| condition == Condition::AnyHit);
    }

    pub fn set_passing(&mut self, time: SongTime, passing: bool) {
        if passing != self.turns.len().is_multiple_of(2) {
            self.turns.push(time);
            self.note(time, |condition| condition == Condition::Passing(passing));
        }
    }

    fn note(&mut self, time: SongTime, is_met: impl Fn(Condition) -> bool) {
        for (_, times) in self.met.iter_mut().filter(|(condition, _)| is_met(*condition)) {
            times.push(time);
        }
    }

    pub(super) fn shows(&self, layer: Layer, time: SongTime) -> bool {
        let passing = || self.turns.partition_point(|&turn| turn <= time).is_multiple_of(2);
        match layer {
            Layer::Pass => passing(),
            Layer::Fail => !passing(),
            _ => true,
        }
    }

    /// The last time, up to `until`, that a condition was met.
    pub(super) fn last_met(&self, condition: usize, until: SongTime) -> Option<SongTime> {
        let (_, times) = self.met.get(condition)?;
        times[..times.partition_point(|&time| time <= until)].last().copied()
    }
}

impl Condition {
    fn matches(self, sound: &HitSound) -> bool {
        let Self::Hit { set, addition_set, addition, index } = self else { return false };
        set.is_none_or(|set| set == sound.normal_set)
            && addition_set.is_none_or(|set| set == sound.addition_set)
            && addition.is_none_or(|addition| sound.sounds.has(addition))
            && index.is_none_or(|index| index == sound.index)
    }
}
