//! Makes the presses playable: splits fast streams over both lanes, and fits sheets around other presses.

use super::level::Level;
use super::onsets::Onset;
use crate::base::time::{SongTime, Span};
use crate::engine::chart::{Lane, PerLane};
use crate::engine::fair;
use crate::formats::convert::reason::{LaneReason, Reason};
use crate::formats::osu::beatmap::Mode;

/// The time in which a hand comfortably lets go and presses again.
const EASY_RELEASE: Span = Span::from_ms(110);

/// The latest press in a lane.
#[derive(Clone, Copy)]
struct Latest {
    index: usize,
    time: SongTime,
    end: SongTime,
}

impl Latest {
    const NONE: Self = Self { index: 0, time: SongTime::DAWN, end: SongTime::DAWN };

    fn holds_past(self, time: SongTime) -> bool {
        self.end > self.time && self.end > time
    }
}

pub(super) fn make_playable(onsets: &mut [Onset], mode: Mode, level: Level) {
    let mut latest = PerLane { air: Latest::NONE, ground: Latest::NONE };
    for index in 0..onsets.len() {
        let onset = &mut onsets[index];
        if onset.is_held() && onset.end - onset.time < fair::SHORTEST_SHEET {
            onset.end = onset.time;
        }
        let is_free = |lane: Lane, pace: Span| onset.time - latest[lane].end >= pace;
        // A player presses against a sheet only at the pace that the map's level allows.
        let may_press_in = |lane: Lane| {
            !latest[lane.other()].holds_past(onset.time)
                || (mode != Mode::Taiko
                    && level.pace_against_sheets().is_some_and(|pace| onset.time - latest[lane].time >= pace))
        };
        let (own, other) = (onset.lane, onset.lane.other());
        let may_press = PerLane { air: may_press_in(Lane::Air), ground: may_press_in(Lane::Ground) };
        if onset.twin.is_none() {
            let is_blocked = latest[own].holds_past(onset.time - EASY_RELEASE);
            if onset.time - latest[own].time < fair::SAME_LANE_GAP {
                onset.put(other, LaneReason::TooFast);
            } else if is_blocked && mode != Mode::Taiko && is_free(other, EASY_RELEASE) && may_press[other] {
                onset.put(other, LaneReason::BesideSheet);
            }
        }

        let onset = *onset;
        for lane in Lane::BOTH {
            let end = if lane == onset.lane { Some(onset.end) } else { onset.twin };
            let must_let_go = match end {
                Some(_) => latest[lane].holds_past(onset.time - fair::SAME_LANE_GAP),
                None => !may_press[onset.lane],
            };
            if must_let_go {
                latest[lane].end = let_go(&mut onsets[latest[lane].index], lane, onset.time);
            }
            if let Some(end) = end {
                latest[lane] = Latest { index, time: onset.time, end };
            }
        }
    }
}

/// Ends the sheet in `lane` a little before `next`, on the beat's grid if it can, and gives its new end.
fn let_go(sheet: &mut Onset, lane: Lane, next: SongTime) -> SongTime {
    let fitting = [sheet.beat / 2, sheet.beat / 4, fair::SAME_LANE_GAP]
        .into_iter()
        .filter(|&gap| (fair::SAME_LANE_GAP..=EASY_RELEASE * 2).contains(&gap))
        .map(|gap| next - Span::from_ms(gap.ms()))
        .find(|&end| end - sheet.time >= fair::SHORTEST_SHEET + fair::SAME_LANE_GAP / 2);
    let end = fitting.unwrap_or(sheet.time);
    if lane == sheet.lane {
        sheet.end = end;
    } else {
        sheet.twin = Some(end);
    }
    if sheet.twin.is_none() {
        sheet.reason = if fitting.is_some() { Reason::HeldShorter } else { Reason::NoRoomToHold };
    }
    end
}
