//! What a trigger waits for.

use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::u32 as integer;
use nom::combinator::{all_consuming, opt, value};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use crate::formats::osu::beatmap::{SampleSet, Sounds};

/// `None` matches anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Condition {
    Passing(bool),
    AnyHit,
    Hit {
        set: Option<SampleSet>,
        addition_set: Option<SampleSet>,
        addition: Option<Sounds>,
        index: Option<u32>,
    },
}

impl Condition {
    /// `Passing`, `Failing`, `HitObjectHit` or `HitSound[set][additions' set][addition][index]`.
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
        let any_hit = value(Self::AnyHit, tag_no_case("HitObjectHit"));
        let mut condition =
            all_consuming(alt((hit, any_hit, state(true, "Passing"), state(false, "Failing"))));
        condition.parse(name).ok().map(|(_, condition)| condition)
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
