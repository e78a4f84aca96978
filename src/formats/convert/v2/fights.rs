//! Where the boss is fought: in kiai up to its crash, or else at the song's climax.

use std::ops::Range;

use super::grid::{Grid, Weight};
use super::notes::{CRASH, Note};
use super::sections::Phrase;
use crate::base::time::{SongTime, Span};
use crate::formats::convert::bosses::{self, JOINING_GAP_MS, SHORTEST_FIGHT_MS};
use crate::formats::osu::beatmap::{Beatmap, Interval, Sounds, whole_ms};

/// A shorter song has no boss unless its mapper asks for one.
const SHORTEST_SONG_MS: f64 = 60_000.0;
const CLIMAX_LENGTH: Span = Span::from_ms(15_000);
/// How much more the end of a song counts than its start. Of two like choruses, the last is the climax.
const LATE_BONUS: f32 = 0.3;
/// For each sign that something starts there: a cymbal, a rise in energy, the first of eight bars.
const ACCENT_BONUS: f32 = 0.05;

#[derive(Clone, Debug, Default)]
pub(super) struct Fights {
    /// Sorted.
    pub added_kiai: Vec<Interval>,
    pub is_at_climax: bool,
    times: Vec<Range<SongTime>>,
}

fn inside(notes: &[Note], times: &Range<SongTime>) -> Range<usize> {
    let first_from = |time: SongTime| notes.partition_point(|note| note.time < time);
    first_from(times.start)..first_from(times.end.max(times.start))
}

impl Fights {
    /// Marks the notes that each fight needs.
    pub fn plan(map: &Beatmap, grid: &Grid, phrases: &[Phrase], notes: &mut [Note]) -> Self {
        let mut fights = Self::with(map, notes, up_to_crashes(map, notes));
        let end = map.objects.iter().fold(f64::MIN, |end, object| end.max(object.end));
        let is_long = map.objects.first().is_some_and(|first| end - first.time >= SHORTEST_SONG_MS);
        if fights.times.is_empty()
            && is_long
            && let Some(climax) = climax(grid, phrases, notes)
        {
            fights = Self { is_at_climax: true, ..Self::with(map, notes, vec![climax]) };
        }
        for times in &fights.times {
            let Range { start, end } = inside(notes, times);
            (notes[start].is_needed, notes[end - 1].is_needed) = (true, true);
            notes[start..end].iter_mut().for_each(|note| note.is_in_fight = true);
        }
        // Spinners that are hit once can still make a fight of kiai with too few notes.
        for kiai in bosses::long_sections(map) {
            let range = inside(notes, &(whole_ms(kiai.start.ceil())..whole_ms(kiai.end.ceil())));
            notes[range].iter_mut().for_each(|note| note.is_needed |= !note.is_in_fight);
        }
        fights
    }

    fn with(map: &Beatmap, notes: &[Note], added_kiai: Vec<Interval>) -> Self {
        let last = notes.last().map_or(0.0, |note| note.end.ms() as f64);
        let sections = bosses::sections(map, &added_kiai).into_iter();
        let long = sections.filter(
            |kiai| if kiai.end.is_finite() { kiai.end } else { last } - kiai.start >= SHORTEST_FIGHT_MS,
        );
        let times = long.map(|kiai| whole_ms(kiai.start.ceil())..whole_ms(kiai.end.ceil()));
        Self {
            times: times.filter(|times| inside(notes, times).len() >= 2).collect(),
            added_kiai,
            is_at_climax: false,
        }
    }

    pub fn covers(&self, time: SongTime) -> bool {
        self.times
            .get(self.times.partition_point(|times| times.end <= time))
            .is_some_and(|times| times.start <= time)
    }

    /// The last note of a fight becomes the boss's attack, so nothing may count on its being held.
    pub fn free_the_attacks(&self, notes: &mut [Note]) {
        for times in &self.times {
            let range = inside(notes, times);
            if let Some(last) = notes[range].last_mut().filter(|last| last.is_held()) {
                last.end = last.time;
            }
        }
    }
}

/// The moments by which kiai has to go on, to take in the press on which it is switched off.
fn up_to_crashes(map: &Beatmap, notes: &[Note]) -> Vec<Interval> {
    let sections = bosses::sections(map, &[]);
    let reach_on = |(index, kiai): (usize, &Interval)| {
        let end = whole_ms(kiai.end.ceil());
        let crash =
            notes[inside(notes, &(end..whole_ms(kiai.end.floor()) + CRASH + Span::INSTANT))].first()?;
        let end = crash.time.ms() as f64 + 1.0;
        let stays_apart = sections.get(index + 1).is_none_or(|next| next.start - end >= JOINING_GAP_MS);
        (stays_apart && kiai.end - kiai.start >= SHORTEST_FIGHT_MS)
            .then_some(Interval { start: kiai.end, end })
    };
    sections.iter().enumerate().filter_map(reach_on).collect()
}

/// The strongest run of phrases after the song's first quarter, from a bar line up to a press on another.
fn climax(grid: &Grid, phrases: &[Phrase], notes: &[Note]) -> Option<Interval> {
    let (first, last) = (notes.first()?.time, notes.last()?.time);
    let share = |part: Span, whole: Span| part.micros() as f32 / whole.micros().max(1) as f32;
    let candidates = phrases.iter().enumerate().skip(1).filter_map(|(index, opening)| {
        let (mut score, mut end) = (0.0, opening.bars.start);
        for phrase in &phrases[index..] {
            if phrase.bars.start != end || phrase.times.start - opening.times.start >= CLIMAX_LENGTH {
                break;
            }
            let counted = phrase.times.end.min(opening.times.start + CLIMAX_LENGTH) - phrase.times.start;
            (score, end) = (score + phrase.energy * share(counted, CLIMAX_LENGTH), phrase.bars.end);
        }
        let progress = share(opening.times.start - first, last - first);
        let fight = up_to_a_downbeat(grid, notes, opening.bars.start..end)?;
        let has_cymbal =
            notes[opening.range(notes)].first().is_some_and(|note| note.sounds.has(Sounds::FINISH));
        let accents = u8::from(has_cymbal)
            + u8::from(opening.energy > 1.1 * phrases[index - 1].energy)
            + u8::from(opening.number() % 2 == 0);
        let score = score * (1.0 + LATE_BONUS * progress + ACCENT_BONUS * f32::from(accents));
        Some((progress >= 0.25, score, fight))
    });
    candidates.max_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|(.., fight)| fight)
}

/// The fight over these bars. It ends with the strongest of the presses around their end.
fn up_to_a_downbeat(grid: &Grid, notes: &[Note], bars: Range<i32>) -> Option<Interval> {
    let own = &notes[notes.partition_point(|note| note.place.bar < bars.start)..];
    let own = &own[..own.partition_point(|note| (note.place.bar, note.place.tick) <= (bars.end, 0))];
    let closing =
        own.iter().skip(1).rev().take_while(|note| note.place.bar >= own[own.len() - 1].place.bar - 1);
    let attack = closing.max_by_key(|note| {
        (note.place.weight == Weight::Downbeat, note.place.weight >= Weight::Beat, note.time)
    })?;
    let (start, end) =
        (grid.start_of(bars.start).min(own[0].time).ms() as f64, attack.time.ms() as f64 + 1.0);
    (end - start >= SHORTEST_FIGHT_MS).then_some(Interval { start, end })
}
