//! Cuts the song into phrases of four bars, measures their energy, and joins like ones into sections.

use std::ops::Range;

use super::fights::Fights;
use super::grid::{Grid, Weight};
use super::notes::Note;
use crate::base::time::{SongTime, Span};
use crate::formats::convert::bosses;
use crate::formats::osu::beatmap::{Beatmap, Sounds, whole_ms};

pub(super) const BARS: i32 = 4;
/// Shares of the energy that the song's strongest fifth reaches.
const QUIET_BELOW: f32 = 0.6;
const DRIVING_FROM: f32 = 0.86;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Section {
    Quiet,
    Steady,
    Driving,
    /// The phrase before a fight.
    BuildUp,
    Kiai,
    /// The fight of a song that has no kiai.
    Climax,
}

impl Section {
    pub fn is_fight(self) -> bool {
        self >= Self::Kiai
    }
}

/// Only phrases with notes are listed.
#[derive(Clone, Debug)]
pub(super) struct Phrase {
    /// Four bars, or fewer where kiai or a tempo starts or ends.
    pub bars: Range<i32>,
    pub times: Range<SongTime>,
    /// The bar from which phrases are counted here, so that a chorus is counted alike each time.
    pub origin: i32,
    /// 1 for a phrase that is as strong as the song's strongest fifth.
    pub energy: f32,
    pub section: Section,
    pub section_start: SongTime,
    pub ends_section: bool,
}

impl Phrase {
    pub fn range(&self, notes: &[Note]) -> Range<usize> {
        let first_of = |bar: i32| notes.partition_point(|note| note.place.bar < bar);
        first_of(self.bars.start)..first_of(self.bars.end)
    }

    pub fn opens_section(&self) -> bool {
        self.section_start == self.times.start
    }

    /// Which phrase since the origin it is.
    pub fn number(&self) -> i32 {
        (self.bars.start - self.origin).div_euclid(BARS)
    }

    /// From 0 to 3.
    pub fn place_of(&self, bar: i32) -> usize {
        (bar - self.origin).rem_euclid(BARS) as usize
    }
}

/// The phrase that `time` is in, or else the one before.
pub(super) fn at(phrases: &[Phrase], time: SongTime) -> Option<&Phrase> {
    phrases.get(phrases.partition_point(|phrase| phrase.times.start <= time).saturating_sub(1))
}

pub(super) fn phrases(map: &Beatmap, grid: &Grid, notes: &[Note]) -> Vec<Phrase> {
    let (landmarks, mut phrases) = (landmarks(map, grid), Vec::new());
    let mut rest = notes;
    while let Some(first) = rest.first() {
        let next = landmarks.partition_point(|&(bar, _)| bar <= first.place.bar);
        let (before, after) = (landmarks[..next].last().copied(), landmarks.get(next).copied());
        let stretch = before.map_or(i32::MIN, |(bar, _)| bar)..after.map_or(i32::MAX, |(bar, _)| bar);
        let mut inside;
        (inside, rest) = rest.split_at(rest.partition_point(|note| note.place.bar < stretch.end).max(1));
        let origin = origin(grid, inside, before, after);
        while let Some(first) = inside.first() {
            let start = first.place.bar - (first.place.bar - origin).rem_euclid(BARS);
            let bars = start.max(stretch.start)..(start + BARS).min(stretch.end);
            let own;
            (own, inside) = inside.split_at(inside.partition_point(|note| note.place.bar < bars.end).max(1));
            let times = grid.start_of(bars.start)..grid.start_of(bars.end);
            let (section, section_start) = (Section::Steady, times.start);
            phrases.push(Phrase {
                bars,
                times,
                origin,
                energy: energy(own),
                section,
                section_start,
                ends_section: false,
            });
        }
    }
    let mut energies: Vec<_> = phrases.iter().map(|phrase| phrase.energy).collect();
    if !energies.is_empty() {
        let strong = *energies.select_nth_unstable_by(phrases.len() * 4 / 5, f32::total_cmp).1;
        let strong = in_coarse_steps(strong);
        phrases.iter_mut().for_each(|phrase| phrase.energy /= strong);
    }
    phrases
}

/// Rounds to one of eight steps in each doubling, so that an edit rarely moves what all phrases are measured by.
fn in_coarse_steps(energy: f32) -> f32 {
    const STEP: u32 = 1 << (f32::MANTISSA_DIGITS - 4);
    f32::from_bits((energy.to_bits() + STEP / 2) / STEP * STEP)
}

/// The bars at which kiai or a tempo starts or ends, each with how surely a phrase starts there.
fn landmarks(map: &Beatmap, grid: &Grid) -> Vec<(i32, u32)> {
    let mut landmarks: Vec<_> = grid.lasting_tempos().map(|bar| (bar, 2)).collect();
    for kiai in bosses::long_sections(map) {
        let bar = |ms: f64| grid.nearest_bar(whole_ms(ms));
        landmarks.extend(
            [(bar(kiai.start), 12)].into_iter().chain(kiai.end.is_finite().then(|| (bar(kiai.end), 5))),
        );
    }
    landmarks.sort_by_key(|&(bar, votes)| (bar, std::cmp::Reverse(votes)));
    landmarks.dedup_by_key(|(bar, _)| *bar);
    landmarks
}

/// Phrases start where the landmarks, the cymbals and the changes of volume mostly do.
fn origin(grid: &Grid, notes: &[Note], before: Option<(i32, u32)>, after: Option<(i32, u32)>) -> i32 {
    let first = before.map_or(0, |(bar, _)| bar);
    let mut votes = [0; BARS as usize];
    let mut vote = |bar: i32, count: u32| votes[(bar - first).rem_euclid(BARS) as usize] += count;
    before
        .into_iter()
        .chain(after.map(|(bar, count)| (bar, count / 2)))
        .for_each(|(bar, count)| vote(bar, count));
    vote(grid.nearest_bar(notes[0].time), 2);
    for pair in notes.windows(2).filter(|pair| pair[1].place.weight == Weight::Downbeat) {
        let is_new =
            pair[0].volume.abs_diff(pair[1].volume) >= 10 || pair[1].place.bar - pair[0].place.bar > 1;
        vote(pair[1].place.bar, u32::from(pair[1].sounds.has(Sounds::FINISH)) + 2 * u32::from(is_new));
    }
    first + (0..BARS).rev().max_by_key(|&phase| votes[phase as usize]).unwrap_or(0)
}

/// Notes a second over the bars that have any. Chords and long tones count for more, and soft notes for less.
fn energy(notes: &[Note]) -> f32 {
    let (mut sum, mut volume) = (0.0, 0);
    for note in notes {
        let beats_held = if note.is_held() {
            (note.end - note.time).micros() as f32 / note.place.beat.micros() as f32
        } else {
            0.0
        };
        sum += 0.7 + 0.3 * f32::from(note.thickness().min(4)) + beats_held.min(4.0);
        volume += u64::from(note.volume.max(5));
    }
    let (first, last) = (notes[0].place, notes[notes.len() - 1].place);
    let length = first.beat * i64::from(first.meter) * i64::from(last.bar - first.bar + 1).max(1);
    sum / length.secs_f64() as f32 * (volume as f32 / notes.len() as f32).sqrt()
}

/// Gives each phrase its section.
pub(super) fn name(phrases: &mut [Phrase], fights: &Fights) {
    const SLIGHT: f32 = 1.25;
    /// Notes that are further apart belong to different sections.
    const BREAK: Span = Span::from_ms(1000);
    for phrase in phrases.iter_mut() {
        let middle = phrase.times.start + (phrase.times.end - phrase.times.start) / 2;
        phrase.section = match phrase.energy {
            _ if fights.covers(middle) => {
                if fights.is_at_climax {
                    Section::Climax
                } else {
                    Section::Kiai
                }
            }
            ..QUIET_BELOW => Section::Quiet,
            _ if fights.covers(phrase.times.end + BREAK) => Section::BuildUp,
            ..DRIVING_FROM => Section::Steady,
            _ => Section::Driving,
        };
    }
    // One phrase a little above or below both of its neighbours is no section of its own.
    for index in 2..phrases.len() {
        let [before, lone, after] = [2, 1, 0].map(|back| &phrases[index - back]);
        let is_slight = lone.energy.max(before.energy) < SLIGHT * lone.energy.min(before.energy);
        if is_slight
            && before.section == after.section
            && before.section.max(lone.section) <= Section::Driving
        {
            phrases[index - 1].section = before.section;
        }
    }
    for section in phrases.chunk_by_mut(|a, b| a.section == b.section && b.times.start - a.times.end < BREAK)
    {
        let start = section[0].times.start;
        section.iter_mut().for_each(|phrase| phrase.section_start = start);
        section[section.len() - 1].ends_section = true;
    }
}
