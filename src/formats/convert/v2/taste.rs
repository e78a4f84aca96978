//! Which figure suits a bar: by its rhythm, by where its phrase is stressed, and among equals by chance.

use std::array;

use super::figures::{AIR, FIGURES, PerFigure};
use super::grid::Weight;
use super::manner::Manner;
use super::notes::Note;
use super::why::Choice;
use crate::base::time::Span;
use crate::formats::osu::beatmap::{Mode, Sounds};

/// Notes this close are read as one burst or stream.
pub(super) const FAST: Span = Span::from_ms(150);
/// The most that chance adds to a figure's score. A turn too many or too few costs about as much.
const CHANCE: u32 = 16;
/// Bounds the scores. No bar that can be read has more.
const MOST_STEPS: usize = 64;

/// What a phrase likes. It is the same for all of its bars, so one that returns gets its figure again.
pub(super) struct Taste {
    mode: Mode,
    manner: Manner,
    /// What a turn on each sixteenth is worth, for the hit sounds and for the map's own shape.
    stress: [[i16; 2]; 32],
    chance: PerFigure,
    /// What each figure costs in this manner and meter.
    cost: PerFigure,
}

pub(super) fn scramble(seed: u32) -> u32 {
    let mixed = (seed ^ 0x5bd1_e995).wrapping_mul(0x9e37_79b1);
    (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) >> 7
}

impl Taste {
    pub fn of(phrase: &[Note], mode: Mode, manner: Manner, style: u32) -> Self {
        let mut sums = [[0; 3]; 32];
        for pair in phrase.windows(2) {
            let (sum, [sounds, shape]) =
                (&mut sums[pair[1].place.sixteenth()], stress(&pair[0], &pair[1], mode));
            *sum = [sum[0] + sounds, sum[1] + shape, sum[2] + 1];
        }
        let beats = if phrase.first().is_some_and(|note| note.place.meter.is_multiple_of(3)) { 3 } else { 4 };
        let cost = |index: usize| match &FIGURES[index] {
            figure if figure.beats != beats || figure.from > manner => i16::MAX / 2,
            // Easy charts favour the ground.
            figure if manner == Manner::Easy => (figure.air.count_ones() as i16 / 2 - 4).max(0),
            _ => 0,
        };
        // One note alone is no habit, so it counts half.
        let mean = |[sounds, shape, count]: [i32; 3]| {
            [sounds, shape].map(|sum| (sum as f32 / count.max(2) as f32) as i16)
        };
        let chance = array::from_fn(|figure| (scramble(style ^ figure as u32) % CHANCE) as i16);
        Self { mode, manner, stress: sums.map(mean), chance, cost: array::from_fn(cost) }
    }

    /// The index of the figure, and what decided for it.
    pub fn best_figure(&self, bar: &[Note]) -> (usize, Choice) {
        let [mut rhythm, mut sounds, mut shape, mut turns] = [[0; FIGURES.len()]; 4];
        let mut usual_turns = 0;
        for pair in bar.windows(2).take(MOST_STEPS) {
            let [from, to] = [&pair[0], &pair[1]].map(|note| note.place.sixteenth());
            let ([of_sounds, of_shape], of_rhythm) = (self.stress[to], worth_of_turn(&pair[0], &pair[1]));
            for figure in 0..FIGURES.len() {
                let turn = AIR[from][figure] ^ AIR[to][figure];
                rhythm[figure] += turn * of_rhythm;
                sounds[figure] += turn * of_sounds;
                shape[figure] += turn * of_shape;
                turns[figure] += turn * 100;
            }
            usual_turns += self.usual_turns(pair[1].time - pair[0].time);
        }
        let total: PerFigure = array::from_fn(|figure| {
            let fit = rhythm[figure] - self.cost[figure] - (turns[figure] - usual_turns).abs() / 6;
            fit + sounds[figure] + shape[figure] + self.chance[figure]
        });
        let played = bar.iter().fold(0_u32, |played, note| played | 1 << note.place.sixteenth());
        let lanes = |figure: usize| FIGURES[figure].air & played;
        let best = lanes(best_of(total));
        let is_decisive =
            |part: &PerFigure| lanes(best_of(array::from_fn(|figure| total[figure] - part[figure]))) != best;
        let choice = if is_decisive(&sounds) {
            Choice::Sounds
        } else if is_decisive(&shape) {
            if self.mode == Mode::Mania { Choice::Columns } else { Choice::Movement }
        } else if is_decisive(&self.chance) {
            Choice::Free
        } else {
            Choice::Rhythm
        };
        let plainest =
            (0..FIGURES.len()).find(|&figure| lanes(figure) == best && self.cost[figure] < i16::MAX / 2);
        (plainest.unwrap_or(0), choice)
    }

    /// Of a hundred steps as long as this, how many change lane in a hand-made chart.
    fn usual_turns(&self, gap: Span) -> i16 {
        match self.manner {
            _ if gap <= FAST => 34,
            Manner::Easy => 45,
            _ => 54,
        }
    }
}

fn best_of(scores: PerFigure) -> usize {
    let best = scores.into_iter().fold(i16::MIN, i16::max);
    scores.iter().position(|&score| score == best).unwrap_or(0)
}

/// Charters change lane on the beat, above all coming from off it, and after a sheet.
fn worth_of_turn(from: &Note, to: &Note) -> i16 {
    let is_fast = to.time - from.time <= FAST;
    let of_place = match to.place.weight {
        Weight::Beat | Weight::MidBar | Weight::Downbeat => {
            if from.place.weight < Weight::Beat {
                4
            } else {
                2
            }
        }
        Weight::Eighth if is_fast => -3,
        _ if is_fast => -1,
        _ => 0,
    };
    of_place + 4 * i16::from(from.is_held())
}

/// How much the mapper set `to` off from the note before: by its hit sounds, and by its place or its chord.
fn stress(from: &Note, to: &Note, mode: Mode) -> [i32; 2] {
    /// In osu! pixels.
    const STACK: i32 = 12;
    const JUMP: i32 = 120;
    let differ = |sounds: Sounds| i32::from(from.sounds.has(sounds) != to.sounds.has(sounds));
    let shape = if mode == Mode::Mania {
        let side = |note: &Note| note.chord[0].cmp(&note.chord[2]);
        5 * to.thickness().cmp(&from.thickness()) as i32 - if side(from) == side(to) { 5 } else { 0 }
    } else {
        let [across, down] = [0, 1].map(|axis| (i32::from(to.spot[axis]) - i32::from(from.spot[axis])).abs());
        10 * i32::from(to.starts_combo) + 4 * i32::from(across.max(down) >= JUMP)
            - 5 * i32::from(across.max(down) < STACK)
    };
    // A habit of claps outweighs chance, so that a mapper can steer by them.
    [(CHANCE as i32 * differ(Sounds::CLAP)).max(6 * differ(Sounds::WHISTLE)), shape]
}
