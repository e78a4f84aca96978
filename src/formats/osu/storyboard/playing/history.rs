//! What has happened in a play, as far as a storyboard can react to it.

use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::u32 as integer;
use nom::combinator::{all_consuming, opt, value};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use crate::base::time::SongTime;
use crate::formats::osu::beatmap::{HitSound, SampleSet, Sounds};
use crate::formats::osu::storyboard::Layer;

/// What a trigger waits for. `None` matches anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::formats::osu::storyboard) enum Condition {
    Passing(bool),
    Hit {
        set: Option<SampleSet>,
        addition_set: Option<SampleSet>,
        addition: Option<Sounds>,
        index: Option<u32>,
    },
}

impl Condition {
    /// `Passing`, `Failing` or `HitSound[set][additions' set][addition][index]`.
    pub fn named(name: &str) -> Option<Self> {
        let word = |meaning: Sounds, word| value(meaning, tag_no_case(word));
        let addition = alt((
            word(Sounds::WHISTLE, "Whistle"),
            word(Sounds::FINISH, "Finish"),
            word(Sounds::CLAP, "Clap"),
        ));
        let sound = (opt(sample_set), opt(sample_set), opt(addition), opt(integer));
        let hit = preceded(tag_no_case("HitSound"), sound).map(|(first, second, addition, index)| {
            // A lone set before an addition is that addition's set.
            let (set, addition_set) =
                if second.is_none() && addition.is_some() { (None, first) } else { (first, second) };
            Self::Hit { set: set.flatten(), addition_set: addition_set.flatten(), addition, index }
        });
        let state = |passing, word| value(Self::Passing(passing), tag_no_case(word));
        let mut condition = all_consuming(alt((hit, state(true, "Passing"), state(false, "Failing"))));
        condition.parse(name).ok().map(|(_, condition)| condition)
    }

    fn matches(self, sound: &HitSound) -> bool {
        let Self::Hit { set, addition_set, addition, index } = self else { return false };
        set.is_none_or(|set| set == sound.normal_set)
            && addition_set.is_none_or(|set| set == sound.addition_set)
            && addition.is_none_or(|addition| sound.sounds.has(addition))
            && index.is_none_or(|index| index == sound.index)
    }
}

fn sample_set(input: &str) -> IResult<&str, Option<SampleSet>> {
    let word = |meaning, word| value(meaning, tag_no_case(word));
    alt((
        word(None, "All"),
        word(Some(SampleSet::Normal), "Normal"),
        word(Some(SampleSet::Soft), "Soft"),
        word(Some(SampleSet::Drum), "Drum"),
    ))
    .parse(input)
}

/// Filled in order of time. A play starts out passing.
#[derive(Clone, Debug, Default)]
pub(crate) struct History {
    /// When each of the storyboard's conditions was met.
    met: Vec<(Condition, Vec<SongTime>)>,
    /// When the play went from passing to failing, and back, and so on.
    turns: Vec<SongTime>,
}

impl History {
    pub(in crate::formats::osu::storyboard) fn new(conditions: &[Condition]) -> Self {
        Self { met: conditions.iter().map(|&condition| (condition, Vec::new())).collect(), turns: Vec::new() }
    }

    pub fn hit(&mut self, time: SongTime, sound: &HitSound) {
        self.note(time, |condition| condition.matches(sound));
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

    pub(in crate::formats::osu::storyboard) fn shows(&self, layer: Layer, time: SongTime) -> bool {
        let passing = || self.turns.partition_point(|&turn| turn <= time).is_multiple_of(2);
        match layer {
            Layer::Pass => passing(),
            Layer::Fail => !passing(),
            _ => true,
        }
    }

    /// The last time, up to `until`, that a condition was met.
    pub(in crate::formats::osu::storyboard) fn last_met(
        &self,
        condition: usize,
        until: SongTime,
    ) -> Option<SongTime> {
        let (_, times) = self.met.get(condition)?;
        times[..times.partition_point(|&time| time <= until)].last().copied()
    }
}
