//! Chooses what each note looks like: its section's size, or an accent that opens, stresses or closes a phrase.

use std::ops::Range;

use super::grid::Weight;
use super::manner::Manner;
use super::notes::{self, Note};
use super::sections::{Phrase, Section};
use super::why::Look;
use crate::base::time::Span;
use crate::formats::osu::beatmap::{Mode, Sounds};

/// Notes this close overlap unless they are small.
const STREAM: Span = Span::from_ms(110);
const ROOM_FOR_LARGE: Span = Span::from_ms(230);
const ROOM_FOR_HAMMER: Span = Span::from_ms(125);
/// Ghosts are hard to see, so they never come faster than this.
const ROOM_FOR_GHOST: Span = Span::from_ms(120);
/// A song starts simply.
const WARM_UP: Span = Span::from_ms(4000);
/// Only so many notes close a phrase.
const LAST_NOTES: usize = 8;

pub(super) fn mark(notes: &mut [Note], phrases: &[Phrase], mode: Mode, manner: Manner, has_ghosts: bool) {
    for (index, phrase) in phrases.iter().enumerate() {
        let range = phrase.range(notes);
        if range.is_empty() {
            continue;
        }
        size(&mut notes[range.clone()], phrase.section);
        if !phrase.section.is_fight() && (index > 0 || phrase.times.end - notes[0].time >= WARM_UP) {
            let rises = phrases.get(index + 1).is_some_and(|next| next.section > phrase.section);
            close(notes, range.clone(), phrase, rises, manner, has_ghosts);
            fade_soft_notes(notes, range.clone(), manner);
        }
        range.clone().for_each(|index| stress(notes, index, mode, manner));
        if index > 0 {
            open(notes, range.start, phrase, manner);
        }
    }
}

/// A phrase has one size, but for a bar in it that is all stream.
fn size(notes: &mut [Note], section: Section) {
    let fast_tenths = |notes: &[Note]| {
        10 * notes.windows(2).filter(|pair| pair[1].time - pair[0].time <= STREAM).count() / notes.len()
    };
    let is_stream = fast_tenths(notes) >= 6;
    for bar in notes.chunk_by_mut(|a, b| a.place.bar == b.place.bar) {
        let look = match section {
            Section::Quiet => Look::Quiet,
            _ if is_stream || fast_tenths(bar) >= 8 => Look::Stream,
            _ => Look::Staple,
        };
        bar.iter_mut().for_each(|note| note.look = look);
    }
}

/// The last notes of a section: hammers where the song steps up, and ghosts where it falls. Inside a section,
/// eight bars close with large minions or, lacking the room, hammers; where it is calm, by turns with ghosts.
/// A hard driving section turns every four.
fn close(
    notes: &mut [Note],
    range: Range<usize>,
    phrase: &Phrase,
    rises: bool,
    manner: Manner,
    has_ghosts: bool,
) {
    let looks: &[Look] = match phrase.section {
        _ if phrase.ends_section && rises => &[Look::Transition],
        _ if phrase.ends_section => &[Look::Fading, Look::Closing],
        Section::Driving if phrase.number() % 2 == 0 && manner >= Manner::Hard => &[Look::Turn],
        _ if phrase.number() % 2 == 0 => return,
        Section::Quiet => &[Look::Fading, Look::Closing],
        Section::Steady if phrase.number().rem_euclid(4) == 3 => &[Look::Fading, Look::Closing],
        _ => &[Look::Closing, Look::Turn],
    };
    let last_bar = notes[range.end - 1].place.bar;
    let last: Vec<_> =
        range.rev().take_while(|&index| notes[index].place.bar == last_bar).take(LAST_NOTES).collect();
    for &look in looks.iter().filter(|&&look| has_ghosts || look != Look::Fading) {
        let (room, most) = match look {
            Look::Fading => (ROOM_FOR_GHOST, if manner == Manner::Easy { 2 } else { 4 }),
            Look::Closing => (ROOM_FOR_LARGE, 3),
            Look::Turn => (ROOM_FOR_HAMMER, 4),
            _ => (ROOM_FOR_HAMMER, if manner == Manner::Easy { 3 } else { LAST_NOTES }),
        };
        let suits = |&&index: &&usize| {
            let note = &notes[index];
            let is_faint =
                !note.is_needed && !note.sounds.has(Sounds::FINISH) && note.place.weight != Weight::Downbeat;
            note.is_single_tap()
                && !note.is_in_fight
                && notes::room(notes, index) >= room
                && (is_faint || look != Look::Fading)
        };
        // One unbroken row, as late in the bar as it can be.
        let row: Vec<_> =
            last.iter().skip_while(|index| !suits(index)).take_while(suits).take(most).collect();
        if !row.is_empty() {
            return row.into_iter().for_each(|&index| notes[index].look = look);
        }
    }
}

/// Notes that the mapper turned down to under three fifths of their phrase's loudest.
fn fade_soft_notes(notes: &mut [Note], range: Range<usize>, manner: Manner) {
    let loudest = notes[range.clone()].iter().map(|note| u32::from(note.volume)).max().unwrap_or(0);
    let is_soft = |note: &Note| u32::from(note.volume) * 5 < loudest * 3;
    if manner > Manner::Easy
        && notes[range.clone()].iter().filter(|note| is_soft(note)).count() * 3 <= range.len()
    {
        for index in range {
            if is_soft(&notes[index])
                && !notes[index].is_in_fight
                && !notes[index].is_needed
                && matches!(notes[index].look, Look::Staple | Look::Quiet)
                && notes[index].is_single_tap()
                && notes::room(notes, index) >= ROOM_FOR_GHOST
            {
                notes[index].look = Look::Soft;
            }
        }
    }
}

/// A finish stands out unless it is one of a row. In taiko it is a big note, which always does.
fn stress(notes: &mut [Note], index: usize, mode: Mode, manner: Manner) {
    let has_finish = |index: usize| notes.get(index).is_some_and(|note| note.sounds.has(Sounds::FINISH));
    if !has_finish(index) || !notes[index].is_single_tap() {
        return;
    }
    let (room, is_alone) = (notes::room(notes, index), !has_finish(index.wrapping_sub(1)));
    let note = &mut notes[index];
    if mode == Mode::Taiko {
        note.is_dual = manner > Manner::Easy && is_alone && room >= manner.room_for_duals() * 2;
        note.look = Look::BigNote;
    } else if is_alone
        && room >= manner.room_for_duals().min(ROOM_FOR_LARGE)
        && note.place.weight >= Weight::Beat
    {
        note.look = Look::Finish;
    }
}

/// A section opens in both lanes, and a cymbal or a wide chord divides one likewise.
fn open(notes: &mut [Note], index: usize, phrase: &Phrase, manner: Manner) {
    let (room, is_against_next) =
        (notes::room(notes, index), notes.get(index + 1).is_some_and(|next| next.is_against_sheet));
    let note = &mut notes[index];
    let is_stressed = note.sounds.has(Sounds::FINISH) || note.spans_both_halves();
    let look = match phrase.section {
        _ if note.place.weight != Weight::Downbeat || note.is_against_sheet || is_against_next => return,
        Section::Quiet if !is_stressed => return,
        _ if phrase.opens_section() => Look::Opening,
        _ if is_stressed && phrase.section > Section::Quiet => Look::Dividing,
        _ => return,
    };
    let takes_both = manner > Manner::Easy
        && room >= manner.room_for_duals()
        && !matches!(note.lane_cause, super::why::LaneCause::Colour | super::why::LaneCause::Column);
    if takes_both || room >= ROOM_FOR_LARGE && !note.is_held() {
        (note.is_dual, note.look) = (note.is_dual || takes_both, look);
    }
}
