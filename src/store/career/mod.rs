//! What the player's plays add up to. All of it is derived from the scores, and so from the replays.

#[cfg(feature = "client")]
mod gain;
mod next;
mod rating;
#[cfg(all(test, feature = "client"))]
mod tests;

use std::collections::HashMap;

pub(crate) use next::Next;
use rating::Rating;
#[cfg(feature = "client")]
pub(crate) use {
    gain::Gain,
    rating::{TOP_PLAYS, Unrated},
};

use crate::base::time::Span;
use crate::engine::judge::Lamp;
use crate::engine::rules::JOURNEY_SONGS;
use crate::store::scores::{Score, Scores, Unranked};

/// The last one takes every chart from there up.
pub(crate) const STAR_BANDS: usize = 8;
/// The drift is that of this many of the latest clears.
const DRIFT_PLAYS: usize = 10;

pub(crate) struct TopPlay {
    pub score: Score,
    /// In stars.
    pub worth: f64,
    /// Its part of the rating.
    pub adds: f64,
}

#[derive(Default)]
pub(crate) struct Journeys {
    pub begun: u32,
    pub completed: u32,
    /// The last stage of the one that went furthest, and of those that scored most.
    pub best: Option<Score>,
}

#[derive(Default)]
pub(crate) struct Career {
    pub rating: f64,
    /// Each rise of the rating, after its time in seconds since 1970.
    pub history: Vec<(i64, f64)>,
    /// Best first.
    pub top: Vec<TopPlay>,
    pub plays: usize,
    pub time_played: Span,
    /// For each whole number of stars, how many charts have each lamp, in the order of [`Lamp::ALL`].
    pub lamps: [[u32; Lamp::ALL.len()]; STAR_BANDS],
    /// The median error of each clear, after its time, oldest first.
    pub leans: Vec<(i64, Span)>,
    pub journeys: Journeys,
}

impl Career {
    pub fn of(scores: &Scores) -> Self {
        let (mut career, mut rating, mut charts) = (Self::default(), Rating::default(), HashMap::new());
        for score in scores.all().into_iter().filter(|score| score.is_own_play()) {
            career.plays += 1;
            career.time_played += score.figures.length;
            career.leans.extend(score.figures.lean.map(|lean| (score.played_at, lean)));
            career.journeys.add(score);
            if rating.add(score) && rating.value() > career.rating {
                career.rating = rating.value();
                career.history.push((score.played_at, career.rating));
            }
            if score.is_ranked() {
                // A thinned play has fewer stars than its chart.
                let stars: &mut f64 = charts.entry((&score.source_hash, score.level)).or_default();
                *stars = stars.max(score.figures.stars);
            }
        }
        for ((hash, level), stars) in charts {
            if let Some(best) = scores.best(hash, level) {
                career.lamps[(stars as usize).min(STAR_BANDS - 1)][best.lamp as usize] += 1;
            }
        }
        let top = rating.top().map(|(score, worth, share)| TopPlay {
            score: score.clone(),
            worth,
            adds: worth * share,
        });
        Self { top: top.collect(), ..career }
    }

    /// As in `3 h 20 min`.
    pub fn time_played_text(&self) -> String {
        match (self.time_played.ms() + 30_000) / 60_000 {
            minutes @ ..60 => format!("{minutes} min"),
            minutes => format!("{} h {} min", minutes / 60, minutes % 60),
        }
    }

    /// How late the player has been hitting. Early is negative.
    pub fn drift(&self) -> Option<Span> {
        let mut latest: Vec<_> = self.leans.iter().rev().take(DRIFT_PLAYS).map(|&(_, lean)| lean).collect();
        latest.sort_unstable();
        latest.get(latest.len() / 2).copied()
    }
}

impl Journeys {
    /// How many songs a journey had behind it after this stage.
    pub fn songs_done(stage: &Score) -> u32 {
        stage.figures.stage.map_or(0, |before| before + u32::from(!stage.result.failed))
    }

    fn add(&mut self, score: &Score) {
        if score.unranked != Some(Unranked::Journey) {
            return;
        }
        self.begun += u32::from(score.figures.stage == Some(0));
        self.completed += u32::from(Self::songs_done(score) as usize == JOURNEY_SONGS);
        let merit = |stage: &Score| (Self::songs_done(stage), stage.result.score);
        if self.best.as_ref().is_none_or(|best| merit(best) < merit(score)) {
            self.best = Some(score.clone());
        }
    }
}
