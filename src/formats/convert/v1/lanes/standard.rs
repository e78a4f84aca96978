//! Lanes for a phrase of a standard map: by its hit sounds where they tell its notes apart, else by its
//! movement. Streams get figures of four, as a drummer would stick them.

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

use super::Streak;
use super::movement::Axis;
use crate::base::time::Span;
use crate::engine::chart::Lane;
use crate::formats::convert::reason::LaneReason;
use crate::formats::convert::v1::level::Level;
use crate::formats::convert::v1::onsets::Onset;
use crate::formats::osu::beatmap::Sounds;

/// Notes at most this far apart are read as one figure, not one by one.
const STREAM_GAP: Span = Span::from_ms(125);
/// A stream this fast gets only the figures that share it evenly between the hands.
const RAPID_GAP: Span = Span::from_ms(72);

/// For each note of four, whether it is in the other lane than the first.
type Figure = [bool; 4];
const PAIRS: Figure = [false, false, true, true];
const TRILL: Figure = [false, true, false, true];
const BLOCK: Figure = [false; 4];
const SKIP: Figure = [false, false, true, false];
const ARCH: Figure = [false, true, true, false];
const LIFT: Figure = [false, false, false, true];

pub(super) fn choose(phrase: &mut [Onset], level: Level) {
    let (bright, axis) = (bright_sounds(phrase), Axis::of(phrase));
    let mut dice = Dice::of(phrase);
    let bright_count = phrase.iter().filter(|onset| onset.sounds.has(bright)).count();
    // A lone clap in a bar would leave the air lane nearly empty, so it takes a neighbour along.
    let companion = (bright_count > 0 && bright_count * 3 < phrase.len())
        .then(|| dice.pick(0, &[LaneReason::LeadIn, LaneReason::Echo]));
    let (mut streak, mut stream) = (Streak::NONE, Stream::default());
    for index in 0..phrase.len() {
        if index == stream.notes.end {
            stream = Stream::starting_at(index, phrase, level, &mut dice);
        }
        let is_bright = phrase[index].sounds.has(bright);
        let (lane, reason) = match stream.lane(phrase, index, is_bright) {
            Some(lane) => (lane, LaneReason::Stream),
            None if is_bright => (Lane::Air, LaneReason::BrightSound),
            None if bright_count > 0 => streak.vary(beside_bright(phrase, index, bright, companion)),
            None => streak.vary(axis.lane(phrase, index)),
        };
        phrase[index].put(lane, reason);
        streak.extend(lane);
    }
}

/// The sounds that stand out in this phrase. One that is on most notes says nothing.
fn bright_sounds(phrase: &[Onset]) -> Sounds {
    let stands_out = |sounds: &Sounds| {
        let count = phrase.iter().filter(|onset| onset.sounds.has(*sounds)).count();
        count > 0 && count * 3 <= phrase.len() * 2
    };
    [Sounds::CLAP.with(Sounds::WHISTLE), Sounds::CLAP, Sounds::WHISTLE]
        .into_iter()
        .find(stands_out)
        .unwrap_or(Sounds::NONE)
}

fn beside_bright(
    phrase: &[Onset],
    index: usize,
    bright: Sounds,
    companion: Option<LaneReason>,
) -> (Lane, LaneReason) {
    let neighbour = if companion == Some(LaneReason::LeadIn) { index + 1 } else { index.wrapping_sub(1) };
    let is_beside = phrase.get(neighbour).is_some_and(|onset| onset.sounds.has(bright));
    match companion {
        Some(reason) if is_beside && index > 0 && !phrase[index].sounds.has(Sounds::FINISH) => {
            (Lane::Air, reason)
        }
        _ => (Lane::Ground, LaneReason::PlainSound),
    }
}

/// Notes of a phrase that follow each other fast. A slower note is a stream of one.
#[derive(Default)]
struct Stream {
    notes: std::ops::Range<usize>,
    figure: Figure,
    is_rapid: bool,
}

impl Stream {
    fn starting_at(start: usize, phrase: &[Onset], level: Level, dice: &mut Dice) -> Self {
        let length = 1 + phrase[start + 1..].iter().take_while(|onset| onset.before <= STREAM_GAP).count();
        let is_rapid = length > 1 && phrase[start].after < RAPID_GAP;
        let figures: &[Figure] = match (length, level) {
            (1, _) => &[BLOCK],
            _ if is_rapid => &[TRILL, PAIRS],
            (..=3, Level::Easy | Level::Normal) => &[BLOCK],
            (..=3, _) => &[BLOCK, PAIRS, TRILL],
            (_, Level::Easy | Level::Normal) => &[PAIRS],
            (..=7, _) => &[PAIRS, TRILL],
            (_, Level::Hard) => &[PAIRS, TRILL, BLOCK],
            (_, Level::Expert) => &[PAIRS, TRILL, BLOCK, SKIP, ARCH, LIFT],
        };
        let figure = if let [only] = figures { *only } else { dice.pick(1, figures) };
        Self { notes: start..start + length, figure, is_rapid }
    }

    /// The lane that the figure gives a note, unless the note is free to follow its own sound or movement.
    fn lane(&self, phrase: &[Onset], index: usize, is_bright: bool) -> Option<Lane> {
        let (step, is_last) = (index - self.notes.start, index + 1 == self.notes.end);
        let place = step % 4;
        if self.is_rapid && self.notes.len() >= 4 {
            // All start on the ground, so that one which runs through several phrases never trips at a seam.
            return Some(if self.figure[place] { Lane::Air } else { Lane::Ground });
        }
        if step == 0 || (is_bright && (is_last || (place == 0 && self.figure != BLOCK))) {
            return None;
        }
        let (first, is_flipped) = match place {
            0 => (phrase[index - 4].lane, self.figure == BLOCK),
            _ => (phrase[index - place].lane, self.figure[place]),
        };
        Some(if is_flipped { first.other() } else { first })
    }
}

/// Free choices, seeded by a phrase's rhythm and sounds alone, so that they return when it does.
struct Dice {
    seed: u64,
    rolls: Option<[u32; 2]>,
}

impl Dice {
    fn of(phrase: &[Onset]) -> Self {
        const FNV_PRIME: u64 = 0x100_0000_01b3;
        let seed = phrase.iter().enumerate().fold(0, |seed: u64, (index, onset)| {
            // In twelfths of a beat, which rounding to milliseconds does not disturb.
            let gap =
                if index == 0 { 0.0 } else { onset.before.micros() as f64 / onset.beat.micros() as f64 };
            (seed ^ ((gap * 12.0 + 0.4) as u64) << 8 ^ u64::from(onset.sounds.bits())).wrapping_mul(FNV_PRIME)
        });
        Self { seed, rolls: None }
    }

    /// One die always gives the same choice, so that a phrase keeps one style throughout.
    fn pick<T: Copy>(&mut self, die: usize, choices: &[T]) -> T {
        let rolls = self.rolls.get_or_insert_with(|| {
            let mut key = [0; 32];
            key[..8].copy_from_slice(&self.seed.to_le_bytes());
            let mut generator = ChaCha8Rng::from_seed(key);
            [generator.next_u32(), generator.next_u32()]
        });
        choices[rolls[die] as usize % choices.len()]
    }
}
