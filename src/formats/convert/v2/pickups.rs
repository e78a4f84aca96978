//! Notes that trail through rests, and a heart for each minute.

use super::notes::Note;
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
/// A heart fits between two presses this far apart, if the runner is in its lane anyway.
const TIGHT_GAP: Span = Span::from_ms(240);
/// In a gap this long there is time to go and get it.
const OPEN_GAP: Span = Span::from_ms(600);

/// Adds them to `placed`, which is sorted and stays so.
pub(super) fn add(presses: &[Note], phrases: &[Phrase], song: &Chart, placed: &mut Vec<Placed>) {
    let mut notes = Vec::new();
    for gap in gaps::between(placed, SHORTEST_TRAIL_GAP) {
        if notes.len() < MOST_NOTES {
            trail(&gap, song, &mut notes);
        }
    }
    let hearts: Vec<_> = heart_times(phrases)
        .into_iter()
        .filter_map(|time| heart_near(time, presses, placed, &mut notes))
        .collect();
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

/// It takes the place of a trail's note, or else lies in a rest, or else rides on a plain press.
fn heart_near(time: SongTime, presses: &[Note], placed: &[Placed], notes: &mut [Placed]) -> Option<Placed> {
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
    // One object more, so that a gap which starts in reach has its end.
    let until = (near(placed).end + 1).min(placed.len());
    let rests = gaps::between(&placed[..until], TIGHT_GAP)
        .filter(|gap| gap.length() < SHORTEST_TRAIL_GAP && distance(gap.start) < HEART_REACH);
    let is_by_a_saw = |gap: &gaps::Gap| {
        placed[gap.objects_before.saturating_sub(2)..]
            .iter()
            .take(4)
            .any(|near| matches!(near.object.kind, Kind::SawBlade { .. }))
    };
    let lane_in = |gap: &gaps::Gap| {
        if gap.length() >= OPEN_GAP { Some(Lane::Air) } else { gap.runner.filter(|_| !is_by_a_saw(gap)) }
    };
    let rest = rests
        .filter_map(|gap| Some((gap, lane_in(&gap)?)))
        .min_by_key(|(gap, _)| (gap.length() < OPEN_GAP, distance(gap.start)));
    if let Some((gap, lane)) = rest {
        return Some(heart(gap.start + Span::from_ms(gap.length().ms() / 2), lane, gap.line));
    }
    let range = presses.partition_point(|press| press.time < time - HEART_REACH)
        ..presses.partition_point(|press| press.time < time + HEART_REACH);
    let plain = presses[range].iter().filter(|press| press.is_single_tap() && !press.is_needed);
    let rider = plain.min_by_key(|press| distance(press.time))?;
    Some(heart(rider.time, rider.lane, rider.line))
}
