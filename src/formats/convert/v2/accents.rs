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
const ROOM_FOR_HAMMER: Span = Span::from_ms(140);
/// Ghosts are hard to see, so they never come faster than this.
const ROOM_FOR_GHOST: Span = Span::from_ms(135);
/// Of hammers, large minions or ghosts that close a phrase.
const LONGEST_ROW: usize = 4;

pub(super) fn mark(notes: &mut [Note], phrases: &[Phrase], mode: Mode, manner: Manner) {
    for (index, phrase) in phrases.iter().enumerate() {
        let range = phrase.range(notes);
        if range.is_empty() {
            continue;
        }
        size_bars(&mut notes[range.clone()], phrase.section);
        if !phrase.section.is_fight() {
            let rises = phrases.get(index + 1).is_some_and(|next| next.section > phrase.section);
            close(notes, range.clone(), phrase, rises, manner);
            fade_soft_notes(notes, range.clone(), manner);
        }
        range.clone().for_each(|index| stress(notes, index, mode, manner));
        if index > 0 {
            open(notes, range.start, phrase, manner);
        }
    }
}

fn size_bars(notes: &mut [Note], section: Section) {
    for bar in notes.chunk_by_mut(|a, b| a.place.bar == b.place.bar) {
        let fast = bar.windows(2).filter(|pair| pair[1].time - pair[0].time <= STREAM).count();
        let look = match section {
            Section::Quiet => Look::Quiet,
            _ if fast * 3 >= bar.len() * 2 => Look::Stream,
            _ => Look::Staple,
        };
        bar.iter_mut().for_each(|note| note.look = look);
    }
}

/// The last notes of a phrase: hammers where the song steps up, ghosts where it fades, large ones half-way.
fn close(notes: &mut [Note], range: Range<usize>, phrase: &Phrase, rises: bool, manner: Manner) {
    let (look, room) = match phrase.section {
        _ if phrase.ends_section && rises => (Look::Transition, ROOM_FOR_HAMMER),
        _ if phrase.ends_section => (Look::Fading, ROOM_FOR_GHOST),
        _ if phrase.number() % 2 == 0 => return,
        Section::Quiet => (Look::Fading, ROOM_FOR_GHOST),
        _ => (Look::Closing, ROOM_FOR_LARGE),
    };
    let last = notes[range.end - 1].place;
    let most = if manner == Manner::Easy && look == Look::Fading { 1 } else { LONGEST_ROW };
    for index in range.rev().take(most) {
        let note = &notes[index];
        let is_faint = !note.sounds.has(Sounds::FINISH) && note.place.weight != Weight::Downbeat;
        if note.place.bar != last.bar
            || !note.is_single_tap()
            || notes::room(notes, index) < room
            || look == Look::Fading && !is_faint
        {
            break;
        }
        notes[index].look = look;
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
    } else if is_alone && room >= ROOM_FOR_LARGE && note.place.weight >= Weight::MidBar {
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
