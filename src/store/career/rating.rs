//! The player's rating: a weighted mean, in stars, of their best clears of ten songs.

use std::collections::HashMap;

use crate::engine::judge::Lamp;
use crate::engine::rules::Ruleset;
use crate::store::scores::Score;

pub(crate) const TOP_PLAYS: usize = 10;
/// Each play counts this much of the one above it.
const FALL_OFF: f64 = 0.8;
/// At this accuracy a clear is worth its stars.
const PAR_ACCURACY: f64 = 0.9;
const FEWEST_STARS: f64 = 1.2;

/// Why a play is worth nothing to the rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unrated {
    NotRanked,
    Arcade,
    NoClear,
    Trivial,
}

/// What a play is worth, in stars.
pub(crate) fn worth(score: &Score) -> Result<f64, Unrated> {
    if score.friend.is_some() || !score.is_ranked() {
        Err(Unrated::NotRanked)
    } else if score.result.ruleset != Ruleset::Classic {
        Err(Unrated::Arcade)
    } else if score.result.lamp() < Lamp::Clear {
        Err(Unrated::NoClear)
    } else if score.figures.is_short || score.figures.proven_stars < FEWEST_STARS {
        Err(Unrated::Trivial)
    } else {
        Ok(score.figures.proven_stars * score.result.accuracy / PAR_ACCURACY)
    }
}

/// It takes the plays in the order in which they were played.
#[derive(Default)]
pub(super) struct Rating<'a> {
    /// Best first, each with its song and worth. A song that has dropped out returns only with a better play.
    top: Vec<(String, f64, &'a Score)>,
    /// The song that each chart was first played as, so that a copy under another name is no new song.
    songs: HashMap<u64, String>,
}

impl<'a> Rating<'a> {
    /// Gives whether it has raised the rating.
    pub fn add(&mut self, score: &'a Score) -> bool {
        let Ok(worth) = worth(score) else { return false };
        let name = || format!("{}\n{}", score.title.trim(), score.artist.trim()).to_lowercase();
        let song = self.songs.entry(score.figures.rhythm).or_insert_with(name);
        let place = self.top.partition_point(|(_, better, _)| *better >= worth);
        if place == TOP_PLAYS || self.top[..place].iter().any(|(other, ..)| other == song) {
            return false;
        }
        self.top.retain(|(other, ..)| other != song);
        self.top.insert(place, (song.clone(), worth, score));
        self.top.truncate(TOP_PLAYS);
        true
    }

    /// Best first, each with its worth and the share of the rating that its place has.
    pub fn top(&self) -> impl Iterator<Item = (&'a Score, f64, f64)> {
        let weights = std::iter::successors(Some(1.0), |weight| Some(weight * FALL_OFF)).take(TOP_PLAYS);
        let total: f64 = weights.clone().sum();
        self.top.iter().zip(weights).map(move |(&(_, worth, score), weight)| (score, worth, weight / total))
    }

    /// To two decimals.
    pub fn value(&self) -> f64 {
        (self.top().fold(0.0, |sum, (_, worth, share)| sum + worth * share) * 100.0).round() / 100.0
    }
}
