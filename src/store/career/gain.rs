//! What one play has added to those before it.

use super::rating::{Rating, Unrated, worth};
use crate::store::scores::{Best, Score, Scores};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Gain {
    /// The player's best earlier play on its board.
    pub old_best: Option<Score>,
    pub is_new_best: bool,
    /// On its chart, before it and after.
    pub bests: [Option<Best>; 2],
    pub ratings: [f64; 2],
    pub worth: Result<f64, Unrated>,
}

impl Gain {
    pub fn of(scores: &Scores, play: &Score) -> Self {
        let is_earlier = |score: &&Score| score.friend.is_none() && score.turn() < play.turn();
        let mut rating = Rating::default();
        scores.all().into_iter().filter(is_earlier).for_each(|score| _ = rating.add(score));
        let before = rating.value();
        rating.add(play);

        let on_chart = scores.of_map(&play.source_hash).iter().filter(|score| score.level == play.level);
        let earlier = on_chart.filter(is_earlier);
        let old_best =
            scores.board(&play.source_hash, play.level, &play.modifiers, play.rate).find(is_earlier);
        let beats = |old: &Score| old.result.failed || old.result.score < play.result.score;
        Self {
            is_new_best: play.friend.is_none()
                && play.is_ranked()
                && !play.result.failed
                && old_best.is_none_or(beats),
            old_best: old_best.cloned(),
            bests: [Best::among(earlier.clone()), Best::among(earlier.chain([play]))],
            ratings: [before, rating.value()],
            worth: worth(play),
        }
    }
}
