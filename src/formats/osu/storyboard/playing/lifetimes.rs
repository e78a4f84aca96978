//! Finds the sprites that are alive at a time without looking at the others.

use crate::base::time::{SongTime, Span};

#[derive(Clone, Copy, Debug)]
struct Life {
    start: SongTime,
    end: SongTime,
    index: usize,
}

/// Lives are shelved by length, in powers of two, and sorted by start. On each shelf only those that
/// started within one such length can be alive, and a fair share of those are.
#[derive(Debug, Default)]
pub(super) struct Lifetimes {
    shelves: Vec<(Span, Vec<Life>)>,
}

impl Lifetimes {
    /// From each sprite's index, first instant and last instant.
    pub fn new(lives: impl Iterator<Item = (usize, (SongTime, SongTime))>) -> Self {
        let mut shelves = vec![(Span::ZERO, Vec::new()); i64::BITS as usize];
        for (index, (start, end)) in lives {
            let length = Span::from_micros(end.micros().saturating_sub(start.micros()).max(1));
            let (longest, shelf) = &mut shelves[length.micros().ilog2() as usize];
            *longest = length.max(*longest);
            shelf.push(Life { start, end, index });
        }
        shelves.retain(|(_, shelf)| !shelf.is_empty());
        for (_, shelf) in &mut shelves {
            shelf.sort_by_key(|life| life.start);
        }
        Self { shelves }
    }

    /// In ascending order.
    pub fn at(&self, time: SongTime) -> Vec<usize> {
        let mut alive: Vec<_> =
            self.candidates(time).filter(|life| time <= life.end).map(|life| life.index).collect();
        alive.sort_unstable();
        alive
    }

    fn candidates(&self, time: SongTime) -> impl Iterator<Item = &Life> {
        self.shelves.iter().flat_map(move |(longest, shelf)| {
            let first = shelf.partition_point(|life| life.start < time - *longest);
            shelf[first..].iter().take_while(move |life| life.start <= time)
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;

    use super::*;
    use crate::testing::{check, ms};

    #[test]
    fn finds_what_a_scan_finds() {
        check(200, (vec((0..300_i64, 0..200_i64), 0..60), 0..500_i64), |(lives, time)| {
            let spans = lives.iter().map(|&(start, length)| (ms(start), ms(start + length)));
            let alive = |&index: &usize| (lives[index].0..=lives[index].0 + lives[index].1).contains(&time);
            let scanned: Vec<_> = (0..lives.len()).filter(alive).collect();
            assert_eq!(Lifetimes::new(spans.enumerate()).at(ms(time)), scanned);
        });
    }

    #[test]
    fn looks_at_no_more_sprites_in_a_longer_map() {
        let looked_at = |count: i64| {
            let short = (0..count).map(|index| (ms(index * 100), ms(index * 100 + 700)));
            let lives = short.chain([(ms(0), ms(count * 100))]);
            Lifetimes::new(lives.enumerate()).candidates(ms(count * 50)).count()
        };
        assert_eq!(looked_at(100), looked_at(50_000));
    }
}
