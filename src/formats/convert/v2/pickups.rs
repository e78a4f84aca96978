//! Notes that trail through rests, and a heart for each minute.

use super::notes::Note;
use super::sections::{self, Phrase};
use crate::base::time::{SongTime, Span};
use crate::engine::chart::{Chart, Kind, Lane};
use crate::formats::convert::gaps::{self, Gap};
use crate::formats::convert::reason::Reason;
use crate::formats::convert::trails::{MOST_NOTES, trail};
use crate::formats::convert::{Placed, sort};

pub(super) const SHORTEST_TRAIL_GAP: Span = Span::from_ms(2000);
const HEART_PERIOD: Span = Span::from_ms(60_000);
/// A heart looks this far for a rest.
const HEART_REACH: Span = Span::from_ms(3500);
/// A heart fits between two presses this far apart, if the runner is in its lane anyway.
const TIGHT_GAP: Span = Span::from_ms(240);
/// In a gap this long there is time to go and get it.
const OPEN_GAP: Span = Span::from_ms(600);

/// Adds them to `placed`, which is sorted and stays so. A heart takes the place of a trail's note, or else lies in a
/// rest, or else rides on a plain press.
pub(super) fn add(presses: &[Note], phrases: &[Phrase], song: &Chart, placed: &mut Vec<Placed>) {
    let mut notes = Vec::new();
    for gap in gaps::between(placed, SHORTEST_TRAIL_GAP) {
        if notes.len() < MOST_NOTES {
            trail(&gap, song, &mut notes);
        }
    }
    let mut rests =
        gaps::between(placed, TIGHT_GAP).filter(|gap| gap.length() < SHORTEST_TRAIL_GAP).peekable();
    let mut hearts = Vec::new();
    for time in heart_times(phrases) {
        let near = time - HEART_REACH..time + HEART_REACH;
        let rests = std::iter::from_fn(|| rests.next_if(|gap| gap.start < near.end))
            .filter(|gap| gap.start >= near.start);
        let in_a_rest = heart_in_a_rest(time, rests, placed);
        let first = notes.partition_point(|note: &Placed| note.object.time < near.start);
        match notes.get_mut(first).filter(|note| note.object.time < near.end) {
            Some(note) => {
                *note = heart(note.object.time, note.object.lane().unwrap_or(Lane::Air), note.origin.line)
            }
            None => hearts.extend(in_a_rest.or_else(|| heart_on_a_press(time, presses))),
        }
    }
    drop(rests);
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

fn heart(time: SongTime, lane: Lane, line: u32) -> Placed {
    Placed::new(time, Kind::Heart { lane }, line, Reason::HeartOfItsPart)
}

fn heart_in_a_rest(time: SongTime, rests: impl Iterator<Item = Gap>, placed: &[Placed]) -> Option<Placed> {
    let lane_in = |gap: &Gap| {
        let mut near = placed[gap.objects_before.saturating_sub(2)..].iter().take(4);
        let is_by_a_saw = near.any(|near| matches!(near.object.kind, Kind::SawBlade { .. }));
        if gap.length() >= OPEN_GAP { Some(Lane::Air) } else { gap.runner.filter(|_| !is_by_a_saw) }
    };
    let with_lanes = rests.filter_map(|gap| Some((gap, lane_in(&gap)?)));
    let (gap, lane) =
        with_lanes.min_by_key(|(gap, _)| (gap.length() < OPEN_GAP, (gap.start - time).abs()))?;
    Some(heart(gap.start + Span::from_ms(gap.length().ms() / 2), lane, gap.line))
}

fn heart_on_a_press(time: SongTime, presses: &[Note]) -> Option<Placed> {
    let near = presses[presses.partition_point(|press| press.time < time - HEART_REACH)..].iter();
    let plain = near
        .take_while(|press| press.time < time + HEART_REACH)
        .filter(|press| press.is_single_tap() && !press.is_needed);
    plain.min_by_key(|press| (press.time - time).abs()).map(|rider| heart(rider.time, rider.lane, rider.line))
}
