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

/// A stretch that is to be mashed.
#[derive(Clone, Copy)]
pub(super) struct Wish {
    pub start: SongTime,
    pub end: SongTime,
    pub line: u32,
    pub reason: Reason,
}

pub(super) fn spinners(map: &Beatmap) -> impl Iterator<Item = Wish> {
    map.objects.iter().filter(|object| object.shape == Shape::Spinner).map(|spinner| Wish {
        start: whole_ms(spinner.time),
        end: whole_ms(spinner.end),
        line: spinner.line,
        reason: Reason::Spinner,
    })
}

/// Adds them to `placed`, which holds the presses in order of time and stays sorted.
pub(super) fn add(map: &Beatmap, wishes: impl Iterator<Item = Wish>, placed: &mut Vec<Placed>) {
    let mut added = Vec::new();
    let mut presses = placed.iter().map(|placed| placed.object).peekable();
    let (mut busy_until, mut taken_until) = (SongTime::DAWN, SongTime::DAWN);
    for Wish { start, end, line, reason } in wishes {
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
                let is_trimmed = reason == Reason::Spinner && (from, to) != (start, end);
                let reason = if is_trimmed { Reason::TrimmedSpinner } else { reason };
                let kind = Kind::MiniBoss { end: to, hits: hits(to - from, map.overall_difficulty) };
                added.push(Placed::new(from, kind, line, reason));
                taken_until = to;
            }
            Some((from, _)) if from == start && reason == Reason::Spinner => {
                let kind = Kind::Minion { lane: Lane::Ground, variant: Variant::Large };
                added.push(Placed::new(start, kind, line, Reason::ShortSpinner));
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
