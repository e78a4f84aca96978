//! Notes that trail through gaps, and hearts.

use super::level::Level;
use crate::base::time::{SongTime, Span};
use crate::engine::chart::{Chart, Kind, Lane};
use crate::engine::fair;
use crate::formats::convert::gaps::{self, Gap};
use crate::formats::convert::reason::Reason;
use crate::formats::convert::trails::{MOST_NOTES, trail};
use crate::formats::convert::{Placed, sort};

pub(super) const SHORTEST_TRAIL_GAP: Span = Span::from_ms(1400);

const HEART_PERIOD: Span = Span::from_ms(30_000);
/// The stretch at the start of each period in which its heart looks for room.
const HEART_WINDOW: Span = Span::from_ms(5000);
/// Nobody needs healing this soon after the first object.
const WARM_UP: Span = Span::from_ms(10_000);
/// A heart fits between two presses this far apart, if the runner is in its lane anyway.
const TIGHT_GAP: Span = Span::from_ms(140);
/// In a gap this long there is time to go and get it.
const OPEN_GAP: Span = Span::from_ms(600);
/// A passage is hard if it keeps up its level's hard pace for this long. No two earned hearts are closer.
const HARD_PASSAGE: Span = Span::from_ms(4000);

/// Adds them to `placed`, which is sorted by time.
pub(super) fn add(song: &Chart, level: Level, placed: &mut Vec<Placed>) {
    let (mut pickups, mut last_earned) = (Vec::new(), SongTime::DAWN);
    for gap in gaps::between(placed, OPEN_GAP) {
        let first = pickups.len();
        if gap.length() >= SHORTEST_TRAIL_GAP && first < MOST_NOTES {
            trail(&gap, song, &mut pickups);
        }
        if follows_hard_passage(&gap, placed, level) && gap.start - last_earned > HARD_PASSAGE {
            last_earned = gap.start;
            match pickups.get_mut(first) {
                Some(note) => *note = heart_in_place_of(note, Reason::EarnedHeart),
                None => pickups.extend(heart_in(&gap, placed, Reason::EarnedHeart)),
            }
        }
    }
    let regular = regular_hearts(placed, &mut pickups);
    placed.extend(pickups.into_iter().chain(regular));
    sort(placed);
}

pub(super) fn follows_hard_passage(gap: &Gap, placed: &[Placed], level: Level) -> bool {
    let count = (HARD_PASSAGE.ms() / level.hard_pace().ms()) as usize;
    let first = gap.objects_before.checked_sub(count).map(|first| placed[first].object.time);
    // Near a regular heart, that one is the reward.
    let into_period = gap.start.ms().rem_euclid(HEART_PERIOD.ms());
    let is_far_from_regular =
        (2 * HEART_WINDOW.ms()..HEART_PERIOD.ms() - HEART_WINDOW.ms()).contains(&into_period);
    is_far_from_regular && first.is_some_and(|first| gap.start - first <= HARD_PASSAGE)
}

fn heart_in_place_of(other: &Placed, reason: Reason) -> Placed {
    let lane = other.object.lane().unwrap_or(Lane::Ground);
    Placed::new(other.object.time, Kind::Heart { lane }, other.origin.line, reason)
}

fn heart_in(gap: &Gap, placed: &[Placed], reason: Reason) -> Option<Placed> {
    let time = gap.start + Span::from_ms(gap.length().ms() / 2);
    let lane = if gap.length() >= OPEN_GAP { Lane::Air } else { gap.runner? };
    let (before, after) = placed.split_at(gap.objects_before);
    let is_near = |other: &&Placed| (other.object.time - time).abs() <= fair::SAW_GAP;
    let mut near = before.iter().rev().take_while(is_near).chain(after.iter().take_while(is_near));
    let is_near_saw = near.any(|near| matches!(near.object.kind, Kind::SawBlade { .. }));
    (!is_near_saw).then(|| Placed::new(time, Kind::Heart { lane }, gap.line, reason))
}

fn range_within(placed: &[Placed], start: SongTime, end: SongTime) -> std::ops::Range<usize> {
    placed.partition_point(|placed| placed.object.time < start)
        ..placed.partition_point(|placed| placed.object.time < end)
}

/// Each window's heart takes the place of a note, or else the widest gap, or else rides on a press.
fn regular_hearts(placed: &[Placed], pickups: &mut [Placed]) -> Vec<Placed> {
    let (Some(first), Some(last)) = (placed.first(), placed.last()) else {
        return Vec::new();
    };
    let period_at = |time: SongTime| time.ms().div_euclid(HEART_PERIOD.ms());
    let periods = period_at(first.object.time + WARM_UP) + 1..=period_at(last.object.time);
    let windows = periods
        .map(|period| SongTime::ZERO + HEART_PERIOD * period)
        .map(|start| (start, start + HEART_WINDOW));
    let mut widest_gaps: Vec<Gap> = Vec::new();
    for gap in gaps::between(placed, TIGHT_GAP) {
        let is_in_window = gap.start.ms().rem_euclid(HEART_PERIOD.ms()) < HEART_WINDOW.ms();
        if is_in_window
            && gap.length() < SHORTEST_TRAIL_GAP
            && heart_in(&gap, placed, Reason::RegularHeart).is_some()
        {
            match widest_gaps.last_mut().filter(|widest| period_at(widest.start) == period_at(gap.start)) {
                Some(widest) if gap.length() > widest.length() => *widest = gap,
                Some(_) => {}
                None => widest_gaps.push(gap),
            }
        }
    }
    let mut widest_gaps = widest_gaps.into_iter().peekable();
    let mut hearts = Vec::new();
    for (start, end) in windows {
        while widest_gaps.next_if(|gap| gap.start < start).is_some() {}
        let notes = range_within(pickups, start, end);
        if let Some(note) = pickups[notes].first_mut() {
            *note = heart_in_place_of(note, Reason::RegularHeart);
        } else if let Some(gap) = widest_gaps.next_if(|gap| gap.start < end) {
            hearts.extend(heart_in(&gap, placed, Reason::RegularHeart));
        } else {
            // Of two presses the ground one, which stays if they turn out to end a boss fight.
            let moments =
                placed[range_within(placed, start, end)].chunk_by(|a, b| a.object.time == b.object.time);
            let presses = moments.filter_map(|moment| {
                Some((moment.len(), moment.iter().rfind(|placed| placed.object.is_target())?))
            });
            let rider = presses.min_by_key(|&(company, _)| company);
            hearts.extend(rider.map(|(_, press)| heart_in_place_of(press, Reason::RegularHeart)));
        }
    }
    hearts
}
