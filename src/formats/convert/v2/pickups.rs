//! Notes that trail through rests, and a heart for each minute.

use super::sections::{self, Phrase};
use crate::base::time::{SongTime, Span};
use crate::engine::chart::{Chart, Kind, Lane};
use crate::formats::convert::reason::Reason;
use crate::formats::convert::trails::{MOST_NOTES, trail};
use crate::formats::convert::{Placed, gaps, sort};

pub(super) const SHORTEST_TRAIL_GAP: Span = Span::from_ms(2000);
const HEART_PERIOD: Span = Span::from_ms(60_000);
/// A heart looks this far for a rest.
const HEART_REACH: Span = Span::from_ms(3500);
/// In a gap this long there is time to go and get it.
const OPEN_GAP: Span = Span::from_ms(600);

/// Adds them to `placed`, which is sorted and stays so.
pub(super) fn add(phrases: &[Phrase], song: &Chart, placed: &mut Vec<Placed>) {
    let mut notes = Vec::new();
    for gap in gaps::between(placed, SHORTEST_TRAIL_GAP) {
        if notes.len() < MOST_NOTES {
            trail(&gap, song, &mut notes);
        }
    }
    let hearts: Vec<_> =
        heart_times(phrases).into_iter().filter_map(|time| heart_near(time, placed, &mut notes)).collect();
    placed.extend(notes.into_iter().chain(hearts));
    sort(placed);
}

/// The starts of the phrases that part the song evenly: in a song of two minutes, at a third and two thirds.
fn heart_times(phrases: &[Phrase]) -> Vec<SongTime> {
    let (Some(first), Some(last)) = (phrases.first(), phrases.last()) else { return Vec::new() };
    let length = last.times.end - first.times.start;
    let count = (length + HEART_PERIOD * 2 / 3).micros() / HEART_PERIOD.micros();
    let parts =
        (1..=count).filter_map(|part| sections::at(phrases, first.times.start + length * part / (count + 1)));
    let mut times: Vec<_> = parts.map(|phrase| phrase.times.end).collect();
    times.dedup_by(|next, kept| *next - *kept <= HEART_REACH * 3);
    times
}

/// It takes the place of a trail's note, or else lies in a rest, or else rides on a press.
fn heart_near(time: SongTime, placed: &[Placed], notes: &mut [Placed]) -> Option<Placed> {
    let heart = |time, lane, line| Placed::new(time, Kind::Heart { lane }, line, Reason::HeartOfItsPart);
    let near = |placed: &[Placed]| {
        let first_from = |time: SongTime| placed.partition_point(|placed| placed.object.time < time);
        first_from(time - HEART_REACH)..first_from(time + HEART_REACH)
    };
    let range = near(notes);
    if let Some(note) = notes[range].first_mut() {
        *note = heart(note.object.time, note.object.lane()?, note.origin.line);
        return None;
    }
    let distance = |other: SongTime| (other - time).abs();
    let rests = gaps::between(&placed[..near(placed).end], OPEN_GAP)
        .filter(|gap| gap.length() < SHORTEST_TRAIL_GAP && distance(gap.start) < HEART_REACH);
    if let Some(gap) = rests.min_by_key(|gap| distance(gap.start)) {
        return Some(heart(gap.start + Span::from_ms(gap.length().ms() / 2), Lane::Air, gap.line));
    }
    let alone = placed[near(placed)]
        .chunk_by(|a, b| a.object.time == b.object.time)
        .filter(|moment| moment.len() == 1);
    let minions =
        alone.map(|moment| moment[0]).filter(|press| matches!(press.object.kind, Kind::Minion { .. }));
    let rider = minions.min_by_key(|press| distance(press.object.time))?;
    Some(heart(rider.object.time, rider.object.lane()?, rider.origin.line))
}
