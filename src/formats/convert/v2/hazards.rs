//! Saw blades: on the ground under air notes and air sheets or on silent beats, and in a fight in either lane.

use super::grid::Weight;
use super::manner::Manner;
use super::notes::{self, Note};
use super::pickups::SHORTEST_TRAIL_GAP;
use super::sections::{self, Phrase, Section};
use crate::base::time::{SongTime, Span};
use crate::engine::chart::{Chart, Kind, Lane};
use crate::engine::fair;
use crate::formats::convert::beats::{Pulse, SNAP, Strength, strength};
use crate::formats::convert::reason::Reason;
use crate::formats::convert::{Placed, gaps, sort};
use crate::formats::osu::beatmap::Sounds;

/// A jump is a press of its own, so it needs more room than a blade that a note dodges.
const JUMP_ROOM: Span = Span::from_ms(290);
const EASY_JUMP_ROOM: Span = Span::from_ms(500);
const FASTEST_PULSE: Span = Span::from_ms(300);
const MOST_UNDER_A_SHEET: usize = 4;
/// Keeps the chart within its own limit, whatever the map.
const MOST_SAWS: usize = 200_000;

/// Adds them to `placed`, which is sorted and stays so.
pub(super) fn add(
    notes: &[Note],
    phrases: &[Phrase],
    song: &Chart,
    manner: Manner,
    placed: &mut Vec<Placed>,
) {
    let mut saws = Vec::new();
    on_silent_beats(placed, phrases, song, manner, &mut saws);
    for phrase in phrases.iter().skip(1).filter(|phrase| {
        phrase.section != Section::Quiet && (manner > Manner::Easy || phrase.number() % 2 != 0)
    }) {
        let mut first = phrase.range(notes).start;
        for bar in notes[phrase.range(notes)].chunk_by(|a, b| a.place.bar == b.place.bar) {
            let every = if phrase.section == Section::Steady || manner <= Manner::Normal { 4 } else { 2 };
            // A fight's bars are marked where they start, and others where they lead on.
            let place = phrase.place_of(bar[0].place.bar) + usize::from(!phrase.section.is_fight());
            let indices = first..first + bar.len();
            if place % every == 0 {
                saws.extend(opposite_a_note(notes, indices.clone()));
            }
            indices
                .filter(|&index| notes[index].is_held())
                .for_each(|index| under_sheet(notes, index, song, &mut saws));
            first += bar.len();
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

/// Whether the lane opposite a note is clear around it, and no sheet ends there.
fn is_clear_opposite(notes: &[Note], index: usize) -> bool {
    let note = &notes[index];
    let is_in_the_way = |other: &Note| other.lane != note.lane || other.is_dual || other.is_against_sheet;
    // Notes are far enough apart that these are all which can be near.
    let (before, after) =
        (&notes[index.saturating_sub(4)..index], &notes[index + 1..notes.len().min(index + 5)]);
    !before
        .iter()
        .any(|other| note.time - other.end < fair::SAW_GAP && (other.is_held() || is_in_the_way(other)))
        && !before.last().is_some_and(|other| other.is_against_sheet)
        && !after.iter().any(|other| other.time - note.time < fair::SAW_GAP && is_in_the_way(other))
}

/// Under the bar's most stressed air note, or in a fight opposite its strongest.
fn opposite_a_note(notes: &[Note], bar: std::ops::Range<usize>) -> Option<Placed> {
    let can_carry = |&index: &usize| {
        let note = &notes[index];
        (note.is_in_fight || note.lane == Lane::Air)
            && note.place.weight >= Weight::Beat
            && note.is_single_tap()
            && !note.is_needed
            && is_clear_opposite(notes, index)
    };
    let stress = |&index: &usize| {
        (
            !notes[index].is_in_fight && notes[index].sounds.has(Sounds::CLAP.with(Sounds::FINISH)),
            notes[index].place.weight,
        )
    };
    let note = &notes[bar.filter(can_carry).max_by_key(stress)?];
    Some(saw(
        note.time,
        note.lane.other(),
        note.line,
        if note.is_in_fight { Reason::MarksTheBar } else { Reason::UnderAirNote },
    ))
}

fn under_sheet(notes: &[Note], index: usize, song: &Chart, saws: &mut Vec<Placed>) {
    let sheet = &notes[index];
    let is_alone =
        !sheet.is_dual && !sheet.is_against_sheet && notes::gaps(notes, index)[1] > sheet.end - sheet.time;
    if sheet.lane == Lane::Air && is_alone && (sheet.end - sheet.time) * 4 >= sheet.place.beat * 7 {
        let pulse = Pulse::of_beats(song.timing_at(sheet.time), FASTEST_PULSE);
        let beats = std::iter::successors(Some(pulse.next_after(sheet.time + fair::DODGE_GAP)), |&time| {
            Some(pulse.next_after(time))
        });
        let beats = beats.take_while(|&time| time + fair::DODGE_GAP <= sheet.end).take(MOST_UNDER_A_SHEET);
        saws.extend(beats.map(|time| saw(time, Lane::Ground, sheet.line, Reason::BesideSheet)));
    }
}

/// Calm parts are filled with jumps, in gaps too short for a trail of notes. The song's start is left plain.
fn on_silent_beats(
    placed: &[Placed],
    phrases: &[Phrase],
    song: &Chart,
    manner: Manner,
    saws: &mut Vec<Placed>,
) {
    let room = if manner == Manner::Easy { EASY_JUMP_ROOM } else { JUMP_ROOM };
    let weakest = if manner < Manner::Hard { Strength::MidBar } else { Strength::Beat };
    for gap in gaps::between(placed, room * 2).filter(|gap| gap.length() < SHORTEST_TRAIL_GAP) {
        let tempo = song.timing_at(gap.start + room);
        let time = Pulse::of_beats(tempo, FASTEST_PULSE).next_after(gap.start + room - SNAP * 2);
        let is_wanted = |phrase: &Phrase| {
            // In the second half of a quiet phrase, and in the last bar of any other.
            let quarters = if phrase.section == Section::Quiet { 2 } else { 3 };
            let is_late =
                (time - phrase.times.start) * 4 >= (phrase.times.end - phrase.times.start) * quarters;
            phrase.bars != phrases[0].bars && is_late
        };
        if time + room <= gap.end
            && strength(tempo, time) >= weakest
            && sections::at(phrases, time).is_some_and(is_wanted)
        {
            saws.push(saw(time, Lane::Ground, gap.line, Reason::SilentBeat));
        }
    }
}
