//! Variety with a reason: accents become heavier minions, hammers or dual orbs, and calm notes ghosts.

use super::level::Level;
use super::onsets::Onset;
use super::phrases;
use crate::base::time::Span;
use crate::engine::chart::Variant;
use crate::formats::convert::beats::Strength;
use crate::formats::convert::reason::Reason;
use crate::formats::osu::beatmap::{Mode, Sounds};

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
        let thinnest = phrase.iter().map(Onset::chord_size).min().unwrap_or(0).max(1);
        for index in 0..phrase.len() {
            let onset = &mut phrase[index];
            if matches!(mode, Mode::Standard | Mode::Catch) && is_grand_hold(onset, level) {
                (onset.twin, onset.reason) = (Some(onset.end), Reason::FinishWithRoom);
            }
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
                Mode::Mania => of_chord(onset, thinnest).or_else(|| of_phrasing(onset)),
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

/// A chord stands out only above the thinnest of its phrase, so that a chart of chords is not all accents.
fn of_chord(onset: &Onset, thinnest: u8) -> Option<(Accent, Reason)> {
    let variant = match onset.chord_size().saturating_sub(thinnest) {
        0 => return None,
        2.. if onset.strength >= Strength::Beat => Variant::Large,
        _ => Variant::Medium,
    };
    Some((Accent::Minion(variant), Reason::FoldedChord))
}

/// A long slider that starts with a finish, and has the stage to itself, is held in both lanes.
fn is_grand_hold(onset: &Onset, level: Level) -> bool {
    let (length, room) = (onset.end - onset.time, level.room_for_duals());
    onset.sounds.has(Sounds::FINISH)
        && onset.strength == Strength::Downbeat
        && length * 4 >= onset.beat * 5
        && onset.before >= room
        && onset.after >= length + room
}

/// In a phrase that is quiet, or slow for its map, the last plain notes fade into ghosts.
pub(super) fn mark_ghosts(onsets: &mut [Onset], level: Level) {
    let calm_pace = level.slowest_pace() * 3 / 2;
    let is_gentle = |onset: &Onset| !onset.is_kiai && onset.after >= FASTEST_GHOSTS;
    let is_plain = |onset: &&mut Onset| {
        onset.is_single_tap() && onset.variant == Variant::Small && onset.reason != Reason::Repeat
    };
    for phrase in phrases::each(onsets).filter(|phrase| phrase.iter().all(is_gentle)) {
        let length = phrase.iter().fold(Span::ZERO, |length, onset| length + onset.after.min(calm_pace * 2));
        let reason = if phrase.iter().all(|onset| onset.is_quiet) {
            Reason::Quiet
        } else if length >= calm_pace * phrase.len() as i64
            && !phrase.iter().any(|onset| onset.sounds.has(Sounds::CLAP))
        {
            Reason::Calm
        } else {
            continue;
        };
        // The note that opens the phrase, or a lone one that opens a bar, stays solid to count from.
        let solid =
            usize::from(phrase.len() > 1 || phrase[0].strength == Strength::Downbeat || level == Level::Easy);
        for onset in phrase[solid..].iter_mut().rev().filter(is_plain).take(MOST_GHOSTS_IN_A_PHRASE) {
            (onset.is_ghost, onset.reason) = (true, reason);
        }
    }
}
