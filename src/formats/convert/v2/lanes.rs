//! Gives each note its lane: that of its bar's figure, which is flipped or not by its place.

use super::figures::FIGURES;
use super::manner::Manner;
use super::notes::{self, Note};
use super::sections::Phrase;
use super::taste::{FAST, Taste, scramble};
use super::why::LaneCause;
use crate::engine::chart::Lane;
use crate::formats::osu::beatmap::{Beatmap, Mode};

/// Which bars of two phrases are flipped. The first plan is how a song starts, and how easy charts go on.
const FLIPS: [[u8; 8]; 4] =
    [[0, 0, 0, 0, 0, 0, 1, 1], [0, 0, 1, 1, 1, 1, 0, 0], [0, 0, 0, 0, 1, 1, 1, 1], [0, 1, 0, 1, 0, 1, 0, 1]];

/// A person chose the lanes of taiko and of two-key mania.
pub(super) fn are_given(map: &Beatmap) -> bool {
    map.mode == Mode::Taiko || map.mode == Mode::Mania && notes::keys(map) == 2
}

pub(super) fn choose(notes: &mut [Note], phrases: &[Phrase], map: &Beatmap, manner: Manner) {
    if are_given(map) {
        return (0..notes.len()).for_each(|index| keep_given(notes, index, map.mode, manner));
    }
    for (index, phrase) in phrases.iter().enumerate() {
        let range = phrase.range(notes);
        // Four phrases share their likings, and so does a chorus with its return. The tempo tells songs apart.
        let tempo = notes.get(range.start).map_or(0, |note| note.place.beat.ms() as u32 / 4);
        let style =
            scramble(((phrase.number() & !3) as u32 | u32::from(phrase.section.is_fight())) ^ tempo << 16);
        let taste = Taste::of(
            &notes[range.clone()],
            map.mode,
            if index == 0 { manner.min(Manner::Normal) } else { manner },
            style,
        );
        let is_plain = index == 0 || manner == Manner::Easy;
        let flips = FLIPS[if is_plain { 0 } else { 1 + (style >> 8) as usize % 3 }];
        for bar in notes[range].chunk_by_mut(|a, b| a.place.bar == b.place.bar) {
            let (figure, choice) = taste.best_figure(bar);
            let is_flipped = index > 0
                && flips[phrase.number().rem_euclid(2) as usize * 4 + phrase.place_of(bar[0].place.bar)] == 1;
            for note in bar {
                let lane = if (FIGURES[figure].air >> note.place.sixteenth() & 1 == 1) != is_flipped {
                    Lane::Air
                } else {
                    Lane::Ground
                };
                note.put(lane, LaneCause::Figure { figure: figure as u8, is_flipped, choice });
            }
        }
    }
    keep_triples_together(notes);
}

fn keep_given(notes: &mut [Note], index: usize, mode: Mode, manner: Manner) {
    let has_room = notes::room(notes, index) >= manner.breath();
    let note = &mut notes[index];
    let (is_air, cause) = if mode == Mode::Taiko {
        (note.is_bright(), LaneCause::Colour)
    } else {
        (note.chord[2] == 0, LaneCause::Column)
    };
    note.put(if is_air { Lane::Air } else { Lane::Ground }, cause);
    note.is_dual = note.spans_both_halves() && has_room;
}

/// A burst of two or three takes the lane of its strongest note, also across a bar line.
fn keep_triples_together(notes: &mut [Note]) {
    let is_burst = |a: &Note, b: &Note| b.time - a.time <= FAST && (b.time - a.time) * 5 < a.place.beat * 2;
    for burst in notes.chunk_by_mut(is_burst).filter(|burst| (2..=3).contains(&burst.len())) {
        let lane = burst.iter().max_by_key(|note| note.place.weight).map_or(Lane::Ground, |note| note.lane);
        burst.iter_mut().filter(|note| note.lane != lane).for_each(|note| note.put(lane, LaneCause::Triple));
    }
}
