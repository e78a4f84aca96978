//! Cuts the onsets into phrases. A phrase's lanes depend on nothing outside it, so one that returns
//! is played the same way, and an edit changes only the phrases that it touches.

use super::onsets::Onset;
use crate::base::time::{SongTime, Span};
use crate::engine::chart::Chart;
use crate::formats::convert::beats::{Pulse, SNAP};

/// A silence that always ends a phrase, if it is also longer than a beat.
const REST: Span = Span::from_ms(600);
/// Combos that follow each other faster than this are colour, not phrasing.
const SHORTEST_COMBO: Span = Span::from_ms(550);
/// A longer phrase is cut at its bar lines.
const LONGEST_PHRASE: Span = Span::from_ms(3600);
const SHORTEST_BAR: Span = Span::from_ms(1300);

pub(super) fn mark(onsets: &mut [Onset], song: &Chart) {
    let (mut combo_start, mut sound_end) = (SongTime::DAWN, SongTime::DAWN);
    for onset in onsets.iter_mut() {
        let follows_rest = is_rest(onset.time - sound_end, onset.beat);
        onset.starts_phrase =
            follows_rest || (onset.starts_combo && onset.time - combo_start >= SHORTEST_COMBO);
        if onset.starts_combo {
            combo_start = onset.time;
        }
        sound_end = onset.end;
    }
    for phrase in each(onsets) {
        if phrase[phrase.len() - 1].time - phrase[0].time > LONGEST_PHRASE {
            cut_at_bars(phrase, song);
        }
    }
}

pub(super) fn is_rest(silence: Span, beat: Span) -> bool {
    silence >= REST && silence * 4 > beat.min(LONGEST_PHRASE) * 5
}

fn cut_at_bars(phrase: &mut [Onset], song: &Chart) {
    let mut bar_end = SongTime::DAWN;
    for onset in phrase {
        if onset.time + SNAP >= bar_end {
            onset.starts_phrase = true;
            bar_end = Pulse::of_bars(song.timing_at(onset.time), SHORTEST_BAR).next_after(onset.time);
        }
    }
}

pub(super) fn each(onsets: &mut [Onset]) -> impl Iterator<Item = &mut [Onset]> {
    onsets.chunk_by_mut(|_, next| !next.starts_phrase)
}
