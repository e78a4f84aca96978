//! Spinners, swells and banana showers become mini bosses, trimmed to the room that the notes leave.

use super::reason::Reason;
use super::{Placed, sort};
use crate::base::time::{SongTime, Span};
use crate::engine::chart::{Kind, Lane, Variant};
use crate::engine::fair::{self, ROOM_AFTER_MINI_BOSS, ROOM_BEFORE_MINI_BOSS};
use crate::formats::osu::beatmap::{Beatmap, Shape, whole_ms};

/// The one formula for crafted and generated mini bosses alike.
pub(super) fn hits(length: Span, overall_difficulty: f64) -> u32 {
    /// Beyond this a mini boss is mashed at half the rate, and beyond `MOST_HITS` no longer.
    const SPRINT_MS: i64 = 3000;
    const MOST_HITS: i64 = 60;
    let per_100_seconds = 300 + (25.0 * overall_difficulty) as i64;
    let counted_ms = (length.ms() + length.ms().min(SPRINT_MS)) / 2;
    (1 + counted_ms * per_100_seconds / 100_000).clamp(fair::FEWEST_HITS.into(), MOST_HITS) as u32
}

/// Adds them to `placed`, which holds the presses in order of time and stays sorted.
pub(super) fn add(map: &Beatmap, placed: &mut Vec<Placed>) {
    let mut added = Vec::new();
    let mut presses = placed.iter().map(|placed| placed.object).peekable();
    let (mut busy_until, mut taken_until) = (SongTime::DAWN, SongTime::DAWN);
    for spinner in map.objects.iter().filter(|object| object.shape == Shape::Spinner) {
        let (start, end) = (whole_ms(spinner.time), whole_ms(spinner.end));
        let mut widest: Option<(SongTime, SongTime)> = None;
        loop {
            let from = start.max(busy_until + ROOM_BEFORE_MINI_BOSS).max(taken_until + ROOM_AFTER_MINI_BOSS);
            let to = presses.peek().map_or(end, |next| end.min(next.time - ROOM_AFTER_MINI_BOSS));
            if to >= from && widest.is_none_or(|(start, end)| to - from > end - start) {
                widest = Some((from, to));
            }
            match presses.next_if(|press| press.time < end) {
                Some(press) => busy_until = busy_until.max(press.end()),
                None => break,
            }
        }
        match widest {
            Some((from, to)) if to - from >= fair::SHORTEST_MINI_BOSS => {
                let reason =
                    if (from, to) == (start, end) { Reason::Spinner } else { Reason::TrimmedSpinner };
                let kind = Kind::MiniBoss { end: to, hits: hits(to - from, map.overall_difficulty) };
                added.push(Placed::new(from, kind, spinner.line, reason));
                taken_until = to;
            }
            Some((from, _)) if from == start => {
                let kind = Kind::Minion { lane: Lane::Ground, variant: Variant::Large };
                added.push(Placed::new(start, kind, spinner.line, Reason::ShortSpinner));
                taken_until = start;
            }
            _ => {}
        }
    }
    if !added.is_empty() {
        placed.append(&mut added);
        sort(placed);
    }
}
