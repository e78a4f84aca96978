//! What the results screen shows beyond the result itself.

use crate::base::time::{SongTime, Span};
use crate::engine::judge::Outcome;
use crate::engine::referee::Referee;
use crate::session::clock::steady_error;

const BIN_WIDTH: Span = Span::from_ms(5);
/// Misses closer than this are one spot to practise.
const SPOT_LENGTH: Span = Span::from_ms(2000);

/// An offset is offered only after this many hits,
const HITS_FOR_OFFSET: usize = 30;
/// if half of them lie this close to their median,
const WIDEST_SPREAD: Span = Span::from_ms(25);
/// and if the median is this large.
const NOTABLE_ERROR: Span = Span::from_ms(4);

/// The median of these hit errors, to the millisecond, where it says that the offset is wrong.
pub(crate) fn lean_of(errors: &[Span]) -> Option<Span> {
    let median = steady_error(errors).filter(|_| errors.len() >= HITS_FOR_OFFSET)?;
    let spread = steady_error(&errors.iter().map(|&error| (error - median).abs()).collect::<Vec<_>>())?;
    // Chance alone moves a median by about 1.9 spreads over the root of the count. This is twice that.
    let chance = Span::from_secs_f64(3.8 * spread.secs_f64() / (errors.len() as f64).sqrt());
    (spread <= WIDEST_SPREAD && median.abs() >= NOTABLE_ERROR.max(chance)).then(|| Span::from_ms(median.ms()))
}

pub(crate) struct Report {
    /// Of every target that was hit; early is negative.
    pub errors: Vec<Span>,
    /// Greats before their time.
    pub early: usize,
    pub late: usize,
    /// Each change of health, after the starting value.
    pub health: Vec<(SongTime, u32)>,
    /// The times of the objects that were missed, sorted.
    pub misses: Vec<SongTime>,
    reach: Span,
}

impl Report {
    pub fn of(referee: &Referee) -> Self {
        let objects = referee.field().chart().objects();
        let with = |outcome| referee.judgements().filter(move |judgement| judgement.outcome == outcome);
        let (early, late): (Vec<_>, Vec<_>) =
            with(Outcome::Great).partition(|great| great.error < Some(Span::ZERO));
        let mut misses: Vec<_> = with(Outcome::Miss).map(|miss| objects[miss.object].time).collect();
        misses.sort();
        misses.dedup();
        let start = (SongTime::DAWN, referee.rules().ability().max_health);
        let mut health: Vec<_> = [start]
            .into_iter()
            .chain(referee.events().iter().map(|event| (event.time, event.health)))
            .collect();
        health.dedup_by_key(|(_, health)| *health);
        Self {
            errors: referee.judgements().filter_map(|judgement| judgement.error).collect(),
            early: early.len(),
            late: late.len(),
            health,
            misses,
            reach: referee.rules().great_window,
        }
    }

    /// The middle of each bin and its count, from the earliest hit possible to the latest.
    pub fn histogram(&self) -> Vec<(Span, usize)> {
        let bin_of = |error: Span| (error + BIN_WIDTH / 2).micros().div_euclid(BIN_WIDTH.micros());
        let side = bin_of(self.reach);
        let mut bins: Vec<_> = (-side..=side).map(|bin| (BIN_WIDTH * bin, 0)).collect();
        for &error in &self.errors {
            bins[(bin_of(error).clamp(-side, side) + side) as usize].1 += 1;
        }
        bins
    }

    /// The first miss of each cluster.
    pub fn spots(&self) -> Vec<SongTime> {
        let mut spots = self.misses.clone();
        spots.dedup_by(|later, first| *later - *first < SPOT_LENGTH);
        spots
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Errors that lie evenly within `reach` of `middle`.
    fn lean(count: i64, middle: i64, reach: i64) -> Option<i64> {
        let error = |index| Span::from_micros(1000 * (middle - reach) + 2000 * reach * index / (count - 1));
        lean_of(&(0..count).map(error).collect::<Vec<_>>()).map(Span::ms)
    }

    #[test]
    fn an_offset_takes_enough_hits_that_are_close_together_and_off_centre() {
        assert_eq!([lean(31, 20, 20), lean(401, -6, 30)], [Some(20), Some(-6)]);
        assert_eq!(lean(29, 20, 1), None, "too few");
        assert_eq!(lean(401, 20, 110), None, "all over the window");
        assert_eq!(lean(401, 3, 5), None, "too small to matter");
        assert_eq!(lean(31, 6, 30), None, "it may be chance");
    }
}
