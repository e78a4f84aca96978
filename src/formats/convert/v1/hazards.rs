//! Saw blades: opposite accents, beside long sheets, and on strong beats that have no note.

use super::level::Level;
use super::onsets::Onset;
use super::pickups;
use crate::base::time::{SongTime, Span};
use crate::engine::chart::{Chart, Kind, Lane, Variant};
use crate::engine::fair;
use crate::formats::convert::beats::{Pulse, SNAP, Strength, strength};
use crate::formats::convert::reason::Reason;
use crate::formats::convert::{Placed, gaps, sort};

/// Around a blade opposite a press, which dodges it.
const ACCENT_ROOM: Span = fair::SAW_GAP;
/// Around one beside a sheet. It stays fair if a boss attack takes the sheet's place.
const CLEARANCE: Span = fair::DODGE_GAP;
/// A jump needs more, since it is a press of its own.
const JUMP_ROOM: Span = Span::from_ms(290);
const EASY_JUMP_ROOM: Span = Span::from_ms(500);
/// Saw blades come only while the music is under way: never with the first note, nor in a lull.
const UNDER_WAY: Span = Span::from_ms(1500);
const FASTEST_PULSE: Span = Span::from_ms(300);
const MOST_BESIDE_A_SHEET: usize = 4;
/// Keeps the chart within its own limit, whatever the map.
const MOST_SAWS: usize = 200_000;

/// Adds them to `placed`, which is sorted and stays so.
pub(super) fn add(onsets: &[Onset], song: &Chart, level: Level, placed: &mut Vec<Placed>) {
    let mut saws = Vec::new();
    on_silent_beats(placed, song, level, &mut saws);
    if level > Level::Easy {
        let mut busy_until = SongTime::DAWN;
        for onset in onsets {
            if onset.twin.is_none() {
                opposite_accent(onset, busy_until, &mut saws);
                beside_sheet(onset, busy_until + CLEARANCE, song, &mut saws);
            }
            busy_until = busy_until.max(onset.last_end());
        }
    }
    sort(&mut saws);
    saws.dedup_by(|next, kept| next.object.time - kept.object.time < fair::OPPOSITE_SAW_GAP);
    saws.truncate(MOST_SAWS);
    placed.append(&mut saws);
    sort(placed);
}

fn saw(time: SongTime, lane: Lane, line: u32, reason: Reason) -> Placed {
    Placed::new(time, Kind::SawBlade { lane }, line, reason)
}

fn opposite_accent(onset: &Onset, busy_until: SongTime, saws: &mut Vec<Placed>) {
    let is_accent = match onset.variant {
        Variant::Hammer => true,
        Variant::Large => onset.strength >= Strength::MidBar,
        // In a fight every minion is a bullet, so the blades are what marks its bars.
        _ => onset.is_kiai && onset.strength == Strength::Downbeat,
    };
    let has_room = onset.time >= busy_until + ACCENT_ROOM && onset.after >= ACCENT_ROOM;
    if is_accent && has_room && !onset.is_held() && onset.before < UNDER_WAY {
        saws.push(saw(onset.time, onset.lane.other(), onset.line, Reason::OppositeAccent));
    }
}

fn beside_sheet(onset: &Onset, clear_from: SongTime, song: &Chart, saws: &mut Vec<Placed>) {
    if (onset.end - onset.time) * 4 < onset.beat * 7 || onset.is_quiet {
        return;
    }
    let pulse = Pulse::of_beats(song.timing_at(onset.time), FASTEST_PULSE);
    let last = onset.end.min(onset.time + onset.after) - CLEARANCE;
    let first = pulse.next_after(clear_from.max(onset.time + CLEARANCE));
    let beats = std::iter::successors(Some(first), |&time| Some(pulse.next_after(time)));
    let beats = beats.take_while(|&time| time <= last).take(MOST_BESIDE_A_SHEET);
    saws.extend(beats.map(|time| saw(time, onset.lane.other(), onset.line, Reason::BesideSheet)));
}

/// Only in gaps that get no pickups. The blade is on the ground, since one in the air asks nothing.
fn on_silent_beats(placed: &[Placed], song: &Chart, level: Level, saws: &mut Vec<Placed>) {
    // `run_up` is how many objects lead to the gap while the music is under way.
    let (room, weakest, run_up) = match level {
        Level::Easy => (EASY_JUMP_ROOM, Strength::Downbeat, 2),
        Level::Normal => (JUMP_ROOM, Strength::MidBar, 3),
        Level::Hard | Level::Expert => (JUMP_ROOM, Strength::Beat, 5),
    };
    let is_for_pickups = |gap: &gaps::Gap| {
        gap.length() >= pickups::SHORTEST_TRAIL_GAP || pickups::follows_hard_passage(gap, placed, level)
    };
    for gap in gaps::between(placed, room * 2).filter(|gap| !is_for_pickups(gap)) {
        let tempo = song.timing_at(gap.start + room);
        let time = Pulse::of_beats(tempo, FASTEST_PULSE).next_after(gap.start + room - SNAP * 2);
        let run_up =
            gap.objects_before.checked_sub(run_up).map(|first| gap.start - placed[first].object.time);
        if time + room <= gap.end
            && strength(tempo, time) >= weakest
            && run_up.is_some_and(|run_up| run_up <= UNDER_WAY)
        {
            saws.push(saw(time, Lane::Ground, gap.line, Reason::SilentBeat));
        }
    }
}
