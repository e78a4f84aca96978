//! Makes a level's rhythm from a harder one. Each bar keeps the pulse first, and then what the mapper stressed.

use std::cmp::Reverse;

use super::Outline;
use super::grid::{TICKS_PER_BEAT, Weight};
use super::manner::Manner;
use super::notes::{self, Note};
use super::sections::Section;
use crate::base::time::Span;
use crate::formats::osu::beatmap::Sounds;

/// A hard level keeps bursts of up to this many notes whole.
const LONGEST_BURST: usize = 5;

/// The presses a second that can be asked for, in steps small enough to come near any stars.
pub(super) fn rates() -> Vec<f64> {
    std::iter::successors(Some(0.7), |rate| Some(rate * 1.12)).take(24).collect()
}

pub(super) fn thin(outline: &mut Outline, rate: f64) {
    let Outline { manner, notes, phrases, .. } = outline;
    let mut kept = Vec::new();
    for phrase in phrases.iter() {
        // The sections keep their order of energy.
        let share = match phrase.section {
            Section::Quiet => 0.65,
            Section::Steady => 0.85,
            Section::Driving | Section::BuildUp => 1.0,
            Section::Kiai | Section::Climax => 1.15,
        };
        let mut first = phrase.range(notes).start;
        for bar in notes[phrase.range(notes)].chunk_by(|a, b| a.place.bar == b.place.bar) {
            let place = bar[0].place;
            // What does not divide evenly goes to the bars that lead on: the fourth, then the second.
            let rounding = [0.125, 0.625, 0.375, 0.875][phrase.place_of(place.bar)];
            let budget = rate * share * (place.beat * place.meter.into()).secs_f64() + rounding;
            kept.extend(choose(notes, first..first + bar.len(), (budget as usize).max(1), *manner));
            first += bar.len();
        }
    }
    notes::keep_apart(&mut kept, manner.fastest_pace());
    *notes = kept;
}

fn choose(notes: &[Note], bar: std::ops::Range<usize>, budget: usize, manner: Manner) -> Vec<Note> {
    let mut order: Vec<_> = bar.clone().collect();
    order.sort_by_cached_key(|&index| Reverse(worth(notes, index, manner)));
    let mut kept: Vec<usize> = Vec::new();
    for index in order {
        let note = &notes[index];
        let is_clear = |gap: Span| kept.iter().all(|&other| (notes[other].time - note.time).abs() >= gap);
        // A note between the beats limps without its neighbours, unless it is a syncopation with room of its own.
        let has_neighbours =
            [index.wrapping_sub(1), index + 1].iter().all(|other| kept.contains(other) || *other == bar.end);
        let weakest = if manner == Manner::Easy { Weight::Beat } else { Weight::Eighth };
        let fits = note.place.weight >= weakest
            || manner >= Manner::Hard && has_neighbours
            || is_clear(note.place.beat * 5 / 8)
                && (kept.is_empty()
                    || notes::room(notes, index) * 5 >= note.place.beat * 2
                    || note.place.weight >= Weight::Eighth);
        if note.is_needed || kept.len() < budget && fits && is_clear(manner.fastest_pace()) {
            kept.push(index);
        }
    }
    kept.sort_unstable();
    kept.into_iter().map(|index| notes[index]).collect()
}

/// Among equals, the notes that lead into a strong beat come first.
fn worth(notes: &[Note], index: usize, manner: Manner) -> (u8, u8, u8) {
    let note = &notes[index];
    let is_fast = |pair: &&[Note]| (pair[1].time - pair[0].time) * 5 < note.place.beat * 2;
    let run = || {
        notes[..=index].windows(2).rev().take(LONGEST_BURST).take_while(is_fast).count()
            + notes[index..].windows(2).take(LONGEST_BURST).take_while(is_fast).count()
    };
    let is_in_burst = manner >= Manner::Hard && (2..LONGEST_BURST).contains(&run());
    let pulse = match note.place.weight {
        _ if note.is_needed => 9,
        Weight::Downbeat => 8,
        Weight::MidBar => 7,
        Weight::Beat => 6,
        Weight::Eighth if note.is_held() || note.sounds.has(Sounds::FINISH) => 6,
        Weight::Eighth if is_in_burst => 5,
        _ if is_in_burst => 4,
        Weight::Eighth => 3,
        Weight::Sixteenth | Weight::Between => 2,
    };
    let stress = 2 * u8::from(note.sounds.has(Sounds::FINISH))
        + u8::from(note.sounds.has(Sounds::CLAP))
        + u8::from(note.is_held());
    let beat = note.place.tick / TICKS_PER_BEAT;
    (pulse, stress, beat % 2 * 8 + beat)
}
