//! Maps a song from its score: the melody first, then the drums in the room that it leaves.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::drums::Drum;
use crate::notation::{BAR, BEAT};
use crate::osu::{CLAP, FINISH, Map, Object, PLAYFIELD_WIDTH, Shape, WHISTLE};
use crate::score::{Mood, Note, Song, Track};

const PHRASE: u32 = 2 * BAR;
const SHORTEST_SLIDER_SECONDS: f64 = 0.28;
/// The longest slider that fits the playfield from anywhere without repeating.
const LONGEST_SPAN: u32 = 12;
const TOP: i32 = 48;
const BOTTOM: i32 = 336;

/// The fewest steps that a difficulty leaves around a melody note and around a drum hit.
#[derive(Clone, Copy)]
pub struct Spacing {
    pub melody: u32,
    pub drums: u32,
}

impl Spacing {
    /// Whether there is room for cymbals, and for drums under a slider.
    fn is_tight(self) -> bool {
        self.drums <= 2
    }
}

/// Easy, Normal and Hard.
pub fn three_difficulties(song: &Song, score: &[Note], spacings: [Spacing; 3]) -> Vec<Map> {
    let map = |((version, overall_difficulty), spacing)| {
        let mut objects = Vec::new();
        for (start, section) in song.timeline().filter(|(_, section)| section.mood != Mood::Rest) {
            let end = start + section.steps();
            let notes: Vec<_> =
                score.iter().filter(|note| (start..end).contains(&note.step)).copied().collect();
            let last_build = !song.timeline().any(|(later, next)| later > start && next.mood == Mood::Build);
            let spins = section.mood == Mood::Ending || (section.mood == Mood::Build && last_build);
            objects.extend(Passage { song, notes, start, end, mood: section.mood, spacing, spins }.objects());
        }
        Map { version, overall_difficulty, objects, hints: Vec::new() }
    };
    [("Easy", 2), ("Normal", 5), ("Hard", 7)].into_iter().zip(spacings).map(map).collect()
}

fn room_after(shape: Shape, gap: u32) -> u32 {
    if shape == Shape::Circle { gap } else { gap.clamp(2, BEAT) }
}

/// One section at one difficulty.
struct Passage<'a> {
    song: &'a Song,
    notes: Vec<Note>,
    start: u32,
    end: u32,
    mood: Mood,
    spacing: Spacing,
    /// Whether the last melody note is a spinner.
    spins: bool,
}

/// The chosen notes by step.
type Rhythm = BTreeMap<u32, (Note, Shape)>;

impl Passage<'_> {
    fn melody(&self) -> impl Iterator<Item = &Note> {
        self.notes.iter().filter(|note| matches!(note.track, Track::Melody(_)))
    }

    fn struck(&self, step: u32, drums: &[Drum]) -> bool {
        self.drums(drums).any(|note| note.step == step)
    }

    /// Leaves out the ghost notes.
    fn drums(&self, drums: &[Drum]) -> impl Iterator<Item = &Note> {
        self.notes.iter().filter(move |note| {
            matches!(note.track, Track::Drum(drum) if drums.contains(&drum))
                && note.force > 0.5 * self.mood.force()
        })
    }

    fn rhythm(&self) -> Rhythm {
        let mut rhythm = Rhythm::new();
        // Strong beats and long notes are what a listener taps to, so they get the first pick.
        let weight = |note: &&Note| Reverse(note.step.trailing_zeros().min(4) * 2 + note.length.min(8));
        let mut melody: Vec<_> = self.melody().collect();
        melody.sort_by_key(weight);
        for note in melody {
            self.place(&mut rhythm, note, self.shape(note), self.spacing.melody);
        }
        let mut drums: Vec<_> = self.drums(&[Drum::Kick, Drum::Snare, Drum::Clap, Drum::Rim]).collect();
        drums.sort_by_key(weight);
        if self.spacing.is_tight() {
            // Cymbals fill out the end of each phrase, which leaves its start to breathe.
            let fill = if self.mood == Mood::Chorus { BAR / 2 } else { BAR + BAR / 2 };
            let cymbals = self.drums(&[Drum::OpenHat, Drum::Hat, Drum::Shaker]);
            drums.extend(
                cymbals.filter(|note| note.step % 2 == 0 && (note.step - self.start) % PHRASE >= fill),
            );
        }
        let first = rhythm.keys().next().copied().unwrap_or(self.end);
        // Only the chorus and its build get the full drum part, so that they stand out.
        let busy = matches!(self.mood, Mood::Build | Mood::Chorus);
        let gap = if busy { self.spacing.drums } else { self.spacing.drums.max(2) };
        for note in drums.into_iter().filter(|note| note.step > first) {
            self.place(&mut rhythm, note, Shape::Circle, gap);
        }
        rhythm
    }

    fn place(&self, rhythm: &mut Rhythm, note: &Note, shape: Shape, gap: u32) {
        let (start, end) = (note.step, note.step + shape.steps());
        let clear = |(other, other_shape): &(Note, Shape)| {
            end + room_after(shape, gap) <= other.step
                || other.step + other_shape.steps() + room_after(*other_shape, gap) <= start
        };
        // The next section's first beat is taken for granted.
        if start + gap <= self.end && rhythm.values().all(clear) {
            rhythm.insert(start, (*note, shape));
        }
    }

    fn shape(&self, note: &Note) -> Shape {
        if self.spins && self.melody().last().is_some_and(|last| last.step == note.step) {
            return Shape::Spinner { steps: note.length.min(self.end - note.step - BEAT) };
        }
        let steps = note.length.saturating_sub(self.spacing.melody.clamp(2, BEAT)) / 2 * 2;
        let beats = steps / BEAT;
        let on_drums = (1..beats)
            .all(|beat| self.struck(note.step + beat * BEAT, &[Drum::Kick, Drum::Snare, Drum::Clap]));
        if self.song.seconds(steps) < SHORTEST_SLIDER_SECONDS {
            Shape::Circle
        } else if beats >= 2 && on_drums && self.spacing.is_tight() {
            Shape::Slider { steps: beats * BEAT, spans: beats }
        } else {
            Shape::Slider { steps: steps.min(LONGEST_SPAN), spans: 1 }
        }
    }

    fn objects(&self) -> Vec<Object> {
        let mut last_phrase = None;
        let object = |(step, (note, shape)): (u32, (Note, Shape))| {
            let (phrase, within) = ((step - self.start) / PHRASE, (step - self.start) % PHRASE);
            // Phrases sweep across the playfield and back.
            let across = 48 + 13 * within as i32;
            let x = if phrase.is_multiple_of(2) { across } else { PLAYFIELD_WIDTH - across };
            let new_combo = last_phrase.replace(phrase) != Some(phrase);
            Object { step, x, y: self.height(&note), shape, sound: self.sound(&note), new_combo }
        };
        self.rhythm().into_iter().map(object).collect()
    }

    /// The lowest and highest pitch in a melody note's phrase.
    fn compass(&self, note: &Note) -> (i32, i32) {
        let phrase = |note: &Note| (note.step - self.start) / PHRASE;
        let pitches = self.melody().filter(|other| phrase(other) == phrase(note)).map(|other| other.pitch);
        pitches.fold((note.pitch, note.pitch), |(low, high), pitch| (low.min(pitch), high.max(pitch)))
    }

    fn height(&self, note: &Note) -> i32 {
        match note.track {
            Track::Drum(Drum::Kick) => BOTTOM - 24,
            Track::Drum(Drum::OpenHat | Drum::Hat | Drum::Shaker) => TOP,
            Track::Drum(_) if self.mood == Mood::Build && note.step % 2 == 1 => BOTTOM - 72,
            Track::Drum(_) => TOP + 48,
            _ => {
                let (low, high) = self.compass(note);
                BOTTOM - (BOTTOM - TOP) * (note.pitch - low) / (high - low).max(1)
            }
        }
    }

    fn sound(&self, note: &Note) -> u8 {
        let peak = matches!(note.track, Track::Melody(_)) && note.pitch == self.compass(note).1;
        let place = (note.step - self.start) % (2 * PHRASE);
        let climax = peak && place > PHRASE && note.length >= 3;
        // An accent on every backbeat would be no accent, so only a phrase's last one gets it.
        let backbeat = place % PHRASE == PHRASE - BEAT && self.struck(note.step, &[Drum::Snare, Drum::Clap]);
        // Whistles mark the upper voice, which the game sends to the air lane.
        let high = self.height(note) < (TOP + BOTTOM) / 2;
        let accents =
            [(FINISH, climax || self.struck(note.step, &[Drum::Crash])), (CLAP, backbeat), (WHISTLE, high)];
        accents.into_iter().find(|&(_, present)| present).map_or(0, |(sound, _)| sound)
    }
}
