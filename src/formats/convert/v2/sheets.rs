//! Makes the lanes playable: fits sheets around the presses, and splits what is too fast for one lane.

use super::lanes;
use super::manner::Manner;
use super::notes::Note;
use super::why::LaneCause;
use crate::base::time::{SongTime, Span};
use crate::engine::chart::{Lane, PerLane};
use crate::engine::fair;
use crate::formats::convert::reason::Reason;
use crate::formats::osu::beatmap::{Beatmap, Mode};

/// A press this near a sheet's end comes after it, not against it.
const AT_THE_END: Span = Span::from_ms(40);

pub(super) fn fit(notes: &mut [Note], map: &Beatmap, manner: Manner) {
    let mut free_from = PerLane { air: SongTime::DAWN, ground: SongTime::DAWN };
    for index in 0..notes.len() {
        let (note, later) = notes[index..].split_first_mut().expect("the index is inside");
        if note.time < free_from[note.lane] {
            note.put(note.lane.other(), LaneCause::TooFast);
        }
        if note.is_held() {
            let against = presses_against(note, later, map, manner);
            for other in &mut later[..against] {
                other.is_against_sheet = true;
                if !lanes::are_given(map) {
                    other.put(note.lane.other(), LaneCause::BesideSheet);
                    let_go(other, other.time, manner);
                }
            }
            later.get(against).into_iter().for_each(|next| let_go(note, next.time, manner));
        }
        for lane in Lane::BOTH.into_iter().filter(|&lane| note.is_dual || lane == note.lane) {
            free_from[lane] = note.end + fair::SAME_LANE_GAP;
        }
    }
}

/// How many of the next notes are played in the other lane while the sheet is held: all that it spans, or none.
fn presses_against(sheet: &Note, later: &[Note], map: &Beatmap, manner: Manner) -> usize {
    let is_free = !sheet.is_dual && !sheet.is_against_sheet && map.mode != Mode::Taiko;
    let Some(pace) = manner.pace_against_sheets().filter(|_| is_free) else { return 0 };
    let (mut count, mut previous) = (0, sheet.time);
    for note in later.iter().take_while(|note| note.time + AT_THE_END < sheet.end) {
        let has_own_lane = note.is_dual || lanes::are_given(map) && note.lane == sheet.lane;
        if note.time - previous < pace || has_own_lane || note.is_needed {
            // Cut short after some presses, it is still a sheet. Before any, it is cut at the first.
            break;
        }
        (count, previous) = (count + 1, note.time);
    }
    count
}

/// Ends a sheet a breath before `next`, on the beat's grid. With too little left, it is hit once.
fn let_go(sheet: &mut Note, next: SongTime, manner: Manner) {
    if !sheet.is_held() || next - sheet.end >= manner.breath() {
        return;
    }
    let on_grid =
        [4, 2, 1].map(|parts| sheet.place.beat / parts).into_iter().find(|&gap| gap >= manner.breath());
    let end = next - Span::from_ms(on_grid.unwrap_or(manner.breath()).ms());
    let is_left = end - sheet.time >= fair::SHORTEST_SHEET.max(manner.shortest_tone() * 2 / 3);
    (sheet.end, sheet.reason) =
        if is_left { (end, Reason::HeldShorter) } else { (sheet.time, Reason::NoRoomToHold) };
}
