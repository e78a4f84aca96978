//! Passages too dense to read: they are thinned to their pulse or, where they build up to a fight, mashed.

use std::ops::RangeInclusive;

use super::fights::Fights;
use super::notes::{self, Note};
use crate::base::time::Span;
use crate::formats::convert::mini_bosses::Wish;
use crate::formats::convert::reason::Reason;

/// The hardest hand-made streams pass 16 notes a second only briefly.
const MOST_NEAR: usize = 31;
const NEAR: Span = Span::from_ms(1000);
/// What a thinned passage keeps between its notes.
const PULSE: Span = Span::from_ms(66);
const MASHED: RangeInclusive<Span> = Span::from_ms(900)..=Span::from_ms(6000);
/// A passage builds up to a fight that starts this soon after it.
const LEADS_ON: Span = Span::from_ms(500);

/// Gives the passages that are to be mini bosses.
pub(super) fn make_readable(notes: &mut Vec<Note>, fights: &Fights) -> Vec<Wish> {
    let is_crowded = |window: &[Note]| window[MOST_NEAR].time - window[0].time < NEAR * 2;
    let mut is_dense = Vec::new();
    for (first, _) in notes.windows(MOST_NEAR + 1).enumerate().filter(|(_, window)| is_crowded(window)) {
        is_dense.resize(notes.len(), false);
        is_dense[first..=first + MOST_NEAR].fill(true);
    }
    let (mut kept, mut blurs, mut first) = (Vec::with_capacity(is_dense.len()), Vec::new(), 0);
    if is_dense.is_empty() {
        return blurs;
    }
    for run in is_dense.chunk_by(|a, b| a == b) {
        let mut passage = notes[first..first + run.len()].to_vec();
        first += run.len();
        if run[0] {
            blurs.extend(take_build_up(&mut passage, fights));
            thin_to_pulse(&mut passage);
        }
        kept.append(&mut passage);
    }
    *notes = kept;
    blurs
}

/// Takes out the fast notes with which a passage runs into a fight.
fn take_build_up(passage: &mut Vec<Note>, fights: &Fights) -> Option<Wish> {
    let end = passage.iter().position(|note| note.is_in_fight).unwrap_or(passage.len());
    let last = (1..end).rfind(|&index| notes::gaps(passage, index)[0] < PULSE)?;
    let first = (0..last).rfind(|&index| notes::gaps(passage, index)[0] >= PULSE)?;
    let (start, end) = (passage[first].time, passage[last].time);
    let wish = Wish { start, end, line: passage[first].line, reason: Reason::Blur };
    (MASHED.contains(&(end - start)) && fights.covers(end + LEADS_ON))
        .then(|| passage.drain(first..=last))
        .map(|_| wish)
}

/// The stronger beats choose first, so that an even stream stays even.
fn thin_to_pulse(passage: &mut Vec<Note>) {
    let mut order: Vec<_> = (0..passage.len()).collect();
    order.sort_by_key(|&index| std::cmp::Reverse(passage[index].rank()));
    let mut is_kept = vec![false; passage.len()];
    for index in order {
        // Notes are over half the pulse apart, so only a neighbour can be in the way.
        let mut neighbours = [index.wrapping_sub(1), index + 1].into_iter().zip(notes::gaps(passage, index));
        is_kept[index] = neighbours.all(|(other, gap)| gap >= PULSE || !is_kept[other]);
    }
    let mut is_kept = is_kept.into_iter();
    passage.retain(|_| is_kept.next() == Some(true));
}
