//! Variety with a reason: accents become heavier minions, hammers or dual orbs, and calm notes ghosts.

use super::beats::Strength;
use super::level::Level;
use super::onsets::Onset;
use super::phrases;
use super::reason::Reason;
use crate::beatmap::{Mode, Sounds};
use crate::chart::Variant;
use crate::time::Span;

/// A hammer's swing needs this much time before it to be read.
const HAMMER_ROOM: Span = Span::from_ms(140);
/// A catcher that crosses this many osu! pixels, at this many a millisecond, is dashing.
const LEAP_PIXELS: f32 = 220.0;
const LEAP_SPEED: f32 = 0.9;
/// Ghosts are hard to see, so they never come faster than this.
const FASTEST_GHOSTS: Span = Span::from_ms(200);
const MOST_GHOSTS_IN_A_PHRASE: usize = 3;

enum Accent {
    Minion(Variant),
    Dual,
}

pub(super) fn mark(onsets: &mut [Onset], mode: Mode, level: Level) {
    for phrase in phrases::each(onsets) {
        for index in 0..phrase.len() {
            let onset = &phrase[index];
            if !onset.is_single_tap() || onset.reason == Reason::Repeat {
                continue;
            }
            let previous = index.checked_sub(1).map(|previous| &phrase[previous]);
            let accent = match mode {
                Mode::Standard => of_sounds(onset, previous, level).or_else(|| of_phrasing(onset)),
                Mode::Taiko => of_big_note(onset, level),
                Mode::Catch => of_leap(onset, previous)
                    .or_else(|| of_sounds(onset, previous, level))
                    .or_else(|| of_phrasing(onset)),
                Mode::Mania => of_chord(onset).or_else(|| of_phrasing(onset)),
            };
            let onset = &mut phrase[index];
            match accent {
                Some((Accent::Minion(variant), reason)) => (onset.variant, onset.reason) = (variant, reason),
                Some((Accent::Dual, reason)) => (onset.twin, onset.reason) = (Some(onset.time), reason),
                None => {}
            }
        }
    }
}

fn of_sounds(onset: &Onset, previous: Option<&Onset>, level: Level) -> Option<(Accent, Reason)> {
    if !onset.sounds.has(Sounds::FINISH) {
        return onset.sounds.has(Sounds::CLAP).then_some((Accent::Minion(Variant::Medium), Reason::Clap));
    }
    // In a row of finishes only the first stands out.
    let stands_out = !previous.is_some_and(|previous| previous.sounds.has(Sounds::FINISH));
    Some(if stands_out && onset.room() >= level.room_for_duals() && onset.after * 4 >= onset.beat * 3 {
        (Accent::Dual, Reason::FinishWithRoom)
    } else if onset.starts_phrase && onset.before >= HAMMER_ROOM {
        (Accent::Minion(Variant::Hammer), Reason::Entrance)
    } else {
        (Accent::Minion(Variant::Large), Reason::Finish)
    })
}

/// The accents that are left where hit sounds give none.
fn of_phrasing(onset: &Onset) -> Option<(Accent, Reason)> {
    let opens_bar = onset.starts_phrase && onset.strength == Strength::Downbeat;
    let (rests_before, rests_after) =
        (phrases::is_rest(onset.before, onset.beat), phrases::is_rest(onset.after, onset.beat));
    match (rests_before, rests_after) {
        (false, true) if onset.strength >= Strength::MidBar => {
            Some((Accent::Minion(Variant::Large), Reason::Closing))
        }
        (true, false) if opens_bar => Some((Accent::Minion(Variant::Hammer), Reason::Entrance)),
        (false, false) if opens_bar => Some((Accent::Minion(Variant::Medium), Reason::Downbeat)),
        _ => None,
    }
}

fn of_big_note(onset: &Onset, level: Level) -> Option<(Accent, Reason)> {
    let has_room = onset.room() >= level.room_for_duals() && onset.after * 4 >= onset.beat * 3;
    let accent = if has_room { Accent::Dual } else { Accent::Minion(Variant::Large) };
    onset.sounds.has(Sounds::FINISH).then_some((accent, Reason::BigNote))
}

fn of_leap(onset: &Onset, previous: Option<&Onset>) -> Option<(Accent, Reason)> {
    let previous = previous.filter(|previous| previous.reason == Reason::Circle)?;
    let distance = (onset.position.x - previous.position.x).abs();
    let is_leap = distance >= LEAP_PIXELS.max(LEAP_SPEED * onset.before.ms() as f32);
    (is_leap && onset.before >= HAMMER_ROOM && onset.strength >= Strength::Beat)
        .then_some((Accent::Minion(Variant::Hammer), Reason::Leap))
}

fn of_chord(onset: &Onset) -> Option<(Accent, Reason)> {
    let variant = match onset.halves.air.notes.saturating_add(onset.halves.ground.notes) {
        0 | 1 => return None,
        3.. if onset.strength >= Strength::Beat => Variant::Large,
        _ => Variant::Medium,
    };
    Some((Accent::Minion(variant), Reason::FoldedChord))
}

/// In a phrase that is quiet, or slow for its map, the last plain notes fade into ghosts.
pub(super) fn mark_ghosts(onsets: &mut [Onset], level: Level) {
    let calm_pace = level.slowest_pace() * 3 / 2;
    for phrase in phrases::each(onsets) {
        let is_gentle = |onset: &Onset| {
            !onset.is_kiai && onset.after >= FASTEST_GHOSTS && !onset.sounds.has(Sounds::CLAP)
        };
        let reason = if !phrase.iter().all(is_gentle) {
            continue;
        } else if phrase.iter().all(|onset| onset.is_quiet) {
            Reason::Quiet
        } else if phrase.iter().all(|onset| onset.after >= calm_pace) {
            Reason::Calm
        } else {
            continue;
        };
        // The note that opens the phrase stays solid, as something to count from.
        let is_plain = |onset: &&mut Onset| {
            onset.is_single_tap() && onset.variant == Variant::Small && onset.reason != Reason::Repeat
        };
        for onset in phrase[1..].iter_mut().rev().filter(is_plain).take(MOST_GHOSTS_IN_A_PHRASE) {
            (onset.is_ghost, onset.reason) = (true, reason);
        }
    }
}
