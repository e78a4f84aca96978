//! Gives each bar the figure that suits its rhythm and what the mapper stressed, flipped or not by its place.

use super::figures::{AIR, FIGURES, PerFigure};
use super::grid::Weight;
use super::manner::Manner;
use super::notes::{self, Note};
use super::sections::Phrase;
use super::why::{Choice, LaneCause};
use crate::base::time::Span;
use crate::engine::chart::Lane;
use crate::formats::osu::beatmap::{Beatmap, Mode};

/// Notes this close are read as one burst or stream.
pub(super) const FAST: Span = Span::from_ms(150);
/// The most that chance adds to a figure's score.
const CHANCE: i16 = 15;
/// Which bars of two phrases are flipped. The first plan is how a song starts, and how easy charts go on.
const FLIPS: [[u8; 8]; 4] =
    [[0, 0, 0, 0, 0, 0, 1, 1], [0, 0, 1, 1, 0, 0, 1, 1], [0, 0, 0, 0, 1, 1, 1, 1], [0, 1, 0, 1, 0, 1, 0, 1]];

/// A person chose the lanes of taiko and of two-key mania.
pub(super) fn are_given(map: &Beatmap) -> bool {
    map.mode == Mode::Taiko || map.mode == Mode::Mania && notes::keys(map) == 2
}

pub(super) fn choose(notes: &mut [Note], phrases: &[Phrase], map: &Beatmap, manner: Manner) {
    if are_given(map) {
        return (0..notes.len()).for_each(|index| keep_given(notes, index, map.mode, manner));
    }
    for (index, phrase) in phrases.iter().enumerate() {
        // Two phrases share their style, and so does a chorus with its return.
        let style = scramble((phrase.number() & !1) as u32 | u32::from(phrase.section.is_fight()));
        let is_plain = index == 0 || manner == Manner::Easy;
        let flips = FLIPS[if is_plain { 0 } else { 1 + (style >> 8) as usize % 3 }];
        let range = phrase.range(notes);
        for bar in notes[range].chunk_by_mut(|a, b| a.place.bar == b.place.bar) {
            let (figure, choice) = best_figure(
                bar,
                map.mode,
                if index == 0 { manner.min(Manner::Normal) } else { manner },
                style,
            );
            let is_flipped = index > 0
                && flips[phrase.number().rem_euclid(2) as usize * 4 + phrase.place_of(bar[0].place.bar)] == 1;
            for note in bar {
                let lane = if (air_at(note)[figure] == 1) != is_flipped { Lane::Air } else { Lane::Ground };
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

fn air_at(note: &Note) -> &'static PerFigure {
    &AIR[usize::from(note.place.tick / 3)]
}

fn scramble(seed: u32) -> u32 {
    let mixed = (seed ^ 0x5bd1_e995).wrapping_mul(0x9e37_79b1);
    (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) >> 7
}

/// Of a hundred steps as long as this, how many change lane in a hand-made chart.
fn usual_changes(gap: Span, manner: Manner) -> i16 {
    match manner {
        _ if gap <= FAST => 27,
        Manner::Easy => 45,
        _ => 55,
    }
}

/// What a change of lane on `to` is worth: for the rhythm, for the hit sounds, and for the map's own shape.
fn worth_of_turn(from: &Note, to: &Note, mode: Mode) -> [i16; 3] {
    let is_fast = to.time - from.time <= FAST;
    let rhythm = match to.place.weight {
        Weight::Beat | Weight::MidBar | Weight::Downbeat => {
            if from.place.weight < Weight::Beat {
                4
            } else {
                2
            }
        }
        Weight::Eighth if is_fast => -4,
        _ if is_fast => -10,
        _ => 0,
    } + 4 * i16::from(from.is_held());
    let sounds = 9 * i16::from(from.is_bright() != to.is_bright());
    let [across, down] = [0, 1].map(|axis| to.spot[axis].saturating_sub(from.spot[axis]).saturating_abs());
    let side = |note: &Note| note.chord[0].cmp(&note.chord[2]);
    let shape = match mode {
        Mode::Mania => 3 * i16::from(to.thickness() > from.thickness()) + i16::from(side(from) != side(to)),
        _ => {
            6 * i16::from(to.starts_combo) + 2 * i16::from(across.max(down) >= 120)
                - 3 * i16::from(across.max(down) < 12)
        }
    };
    [rhythm, sounds, shape]
}

fn best_figure(bar: &[Note], mode: Mode, manner: Manner, style: u32) -> (usize, Choice) {
    /// Bounds the scores. No bar that can be read has more.
    const MOST_STEPS: usize = 64;
    let (mut turns, mut worths) = ([0; FIGURES.len()], [[0; FIGURES.len()]; 3]);
    let (mut usual, mut seed) = (0, style);
    for pair in bar.windows(2).take(MOST_STEPS) {
        let (from, to, worth) = (air_at(&pair[0]), air_at(&pair[1]), worth_of_turn(&pair[0], &pair[1], mode));
        for figure in 0..FIGURES.len() {
            let turn = from[figure] ^ to[figure];
            turns[figure] += 100 * turn;
            (0..3).for_each(|kind| worths[kind][figure] += turn * worth[kind]);
        }
        usual += usual_changes(pair[1].time - pair[0].time, manner);
        seed = seed.wrapping_mul(31) + u32::from(pair[1].place.tick) & 0xff_ffff;
    }
    let [mut rhythm, sounds, shape] = worths;
    let (beats, seed) = (if bar[0].place.meter.is_multiple_of(3) { 3 } else { 4 }, scramble(seed));
    let mut chance = [0; FIGURES.len()];
    for (index, figure) in FIGURES.iter().enumerate() {
        let is_allowed = figure.beats() == beats && figure.from <= manner;
        rhythm[index] -= if is_allowed { (turns[index] - usual).abs() / 6 } else { i16::MAX / 2 };
        chance[index] = (seed as u16)
            .wrapping_mul(2 * index as u16 + 0x6d2b)
            .wrapping_mul(0x2f1d + 0x100 * index as u16) as i16
            >> 8
            & CHANCE;
    }
    // The score with its figure's number below it, so that the best is a plain maximum.
    let best = |with: [i16; 3]| {
        let score = |index: usize| {
            rhythm[index] + with[0] * sounds[index] + with[1] * shape[index] + with[2] * chance[index]
        };
        (0..FIGURES.len())
            .map(|index| i32::from(score(index)) << 8 | (255 - index as i32))
            .max()
            .map_or(0, |best| 255 - (best & 255) as usize)
    };
    let figure = best([1, 1, 1]);
    let differs = |other: usize| bar.iter().any(|note| air_at(note)[other] != air_at(note)[figure]);
    let choice = if differs(best([0, 1, 1])) {
        Choice::Sounds
    } else if differs(best([1, 0, 1])) {
        if mode == Mode::Mania { Choice::Columns } else { Choice::Movement }
    } else if differs(best([1, 1, 0])) {
        Choice::Free
    } else {
        Choice::Rhythm
    };
    (figure, choice)
}

/// A burst of two or three takes the lane of its strongest note, also across a bar line.
fn keep_triples_together(notes: &mut [Note]) {
    let is_burst = |a: &Note, b: &Note| b.time - a.time <= FAST && (b.time - a.time) * 5 < a.place.beat * 2;
    for burst in notes.chunk_by_mut(is_burst).filter(|burst| (2..=3).contains(&burst.len())) {
        let lane = burst.iter().max_by_key(|note| note.place.weight).map_or(Lane::Ground, |note| note.lane);
        burst.iter_mut().filter(|note| note.lane != lane).for_each(|note| note.put(lane, LaneCause::Triple));
    }
}
