//! Gives each onset a lane, by the musical logic of its map's mode.

mod movement;
mod standard;

use super::level::Level;
use super::onsets::Onset;
use super::phrases;
use crate::engine::chart::Lane;
use crate::formats::convert::beats::Strength;
use crate::formats::convert::reason::{LaneReason, Reason};
use crate::formats::osu::beatmap::{Mode, Sounds};

pub(super) fn choose(onsets: &mut [Onset], mode: Mode, level: Level) {
    match mode {
        Mode::Standard => phrases::each(onsets).for_each(|phrase| standard::choose(phrase, level)),
        Mode::Taiko => onsets.iter_mut().for_each(by_colour),
        Mode::Catch => phrases::each(onsets).for_each(movement::follow_catcher),
        Mode::Mania => phrases::each(onsets).for_each(|phrase| by_column(phrase, level)),
    }
}

fn by_colour(onset: &mut Onset) {
    let is_rim = onset.sounds.has(Sounds::WHISTLE.with(Sounds::CLAP));
    onset.put(if is_rim { Lane::Air } else { Lane::Ground }, LaneReason::Colour);
}

/// A chord across both halves takes both lanes where there is room, and else its heavier half.
fn by_column(phrase: &mut [Onset], level: Level) {
    let mut previous = Lane::Air;
    for onset in phrase {
        let (air, ground) = (onset.halves.air, onset.halves.ground);
        match (air.notes, air.hold_ms > 0).cmp(&(ground.notes, ground.hold_ms > 0)) {
            // Thinning may leave one column of a roll, which would make a long run in one lane.
            _ if onset.is_roll && !onset.is_held() => onset.put(previous.other(), LaneReason::Roll),
            std::cmp::Ordering::Greater => onset.put(Lane::Air, LaneReason::Column),
            std::cmp::Ordering::Less => onset.put(Lane::Ground, LaneReason::Column),
            std::cmp::Ordering::Equal => onset.put(previous.other(), LaneReason::MiddleColumn),
        }
        // The strongest beats of a dense chart keep their chords with less room.
        let room = if onset.strength >= Strength::MidBar {
            level.room_for_duals() * 3 / 4
        } else {
            level.room_for_duals()
        };
        if air.notes > 0 && ground.notes > 0 && onset.room() >= room {
            onset.end = onset.time + onset.halves[onset.lane].hold();
            onset.twin = Some(onset.time + onset.halves[onset.lane.other()].hold());
            onset.reason = Reason::Chord;
        }
        previous = onset.lane;
    }
}

/// Counts the presses in a row that one lane has had.
#[derive(Clone, Copy, Debug)]
struct Streak {
    lane: Lane,
    length: usize,
}

impl Streak {
    /// More than this many in one lane are dull, unless the sounds ask for them.
    const LONGEST: usize = 4;
    const NONE: Self = Self { lane: Lane::Ground, length: 0 };

    /// The wanted lane, or the other if the run has gone on for long enough.
    fn vary(self, (lane, reason): (Lane, LaneReason)) -> (Lane, LaneReason) {
        if lane == self.lane && self.length >= Self::LONGEST {
            (lane.other(), LaneReason::Variety)
        } else {
            (lane, reason)
        }
    }

    fn extend(&mut self, lane: Lane) {
        *self = Self { lane, length: if lane == self.lane { self.length + 1 } else { 1 } };
    }
}
