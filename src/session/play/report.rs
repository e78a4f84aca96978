//! What the results screen shows beyond the result itself.

use crate::base::time::{SongTime, Span};
use crate::engine::judge::Outcome;
use crate::engine::referee::Referee;

const BIN_WIDTH: Span = Span::from_ms(5);
/// Misses closer than this are one spot to practise.
const SPOT_LENGTH: Span = Span::from_ms(2000);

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
