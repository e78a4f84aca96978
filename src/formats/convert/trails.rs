//! Notes that trail through a gap, on the beat.

use super::Placed;
use super::beats::Pulse;
use super::gaps::Gap;
use super::reason::Reason;
use crate::base::time::Span;
use crate::engine::chart::{Chart, Kind, Lane};

/// A trail keeps this far from the objects around it, so that following it risks nothing.
const TRAIL_MARGIN: Span = Span::from_ms(330);
const FASTEST_TRAIL: Span = Span::from_ms(200);
/// A longer break is left empty from here on.
const LONGEST_TRAIL: Span = Span::from_ms(60_000);
/// Low, a breath, high, and a longer breath.
const WAVE: [Option<Lane>; 8] = {
    let (low, high) = (Some(Lane::Ground), Some(Lane::Air));
    [low, low, low, None, high, high, None, None]
};
/// Keeps the chart within its own limit, whatever the map.
pub(super) const MOST_NOTES: usize = 200_000;

pub(super) fn trail(gap: &Gap, song: &Chart, notes: &mut Vec<Placed>) {
    let last = (gap.end - TRAIL_MARGIN).min(gap.start + LONGEST_TRAIL);
    let mut earliest = gap.start + TRAIL_MARGIN;
    loop {
        let pulse = Pulse::of_beats(song.timing_at(earliest), FASTEST_TRAIL);
        let time = pulse.next_after(earliest);
        if time > last {
            return;
        }
        if let Some(lane) = WAVE[pulse.index_at(time).rem_euclid(WAVE.len() as i64) as usize] {
            notes.push(Placed::new(time, Kind::Note { lane }, gap.line, Reason::Trail));
        }
        earliest = time + FASTEST_TRAIL * 3 / 4;
    }
}
