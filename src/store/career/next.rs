//! What to play next: the song of the day, and a few just above the player's rating.

use crate::base::hash::sha256;
use crate::engine::chart::Level;
use crate::engine::judge::Lamp;
use crate::store::library::{Catalog, Entry, Mapset};
use crate::store::map_files::Location;
use crate::store::scores::{FEWEST_HITS, SHORTEST, Scores};

const SUGGESTIONS: usize = 3;
/// How far above the rating to aim, in stars.
const STRETCH: f64 = 0.2;
/// Within this many stars of the aim, the day decides.
const LEEWAY: f64 = 0.25;

/// Those at a level are as [expected](Entry::expected_at).
pub(crate) struct Next {
    pub daily: Option<Entry>,
    /// Whether any chart of the daily song has been cleared on that day.
    pub is_daily_cleared: bool,
    pub suggestions: Vec<Entry>,
}

impl Next {
    /// `date` is as `2025-12-31`.
    pub fn on(date: &str, rating: f64, catalog: &Catalog, scores: &Scores) -> Self {
        let tutorial = Location::bundled_named("tutorial");
        let is_a_song = |entry: &Entry| {
            let is_long = entry.objects as usize >= FEWEST_HITS && entry.length >= SHORTEST;
            is_long && entry.has_audio && Some(&entry.location) != tutorial.as_ref()
        };
        // Each song draws its own lot, so the day's choice stays when others come and go.
        let lot = |set: &Mapset| {
            let hash = sha256(format!("{date}\n{}", set.first().set_key).as_bytes());
            f64::from(u32::from_le_bytes(hash.as_chunks().0[0])) / f64::from(u32::MAX)
        };
        let songs = catalog.sets.iter().filter(|set| set.0.iter().any(|entry| is_a_song(entry)));
        let mut songs: Vec<_> = songs.map(|set| (lot(set), set)).collect();
        songs.sort_by(|a, b| a.0.total_cmp(&b.0));

        let fit = |entry: &Entry| {
            (entry.stars - rating - STRETCH).abs() + if entry.stars > rating { 0.0 } else { 100.0 }
        };
        let fittest = |set: &Mapset, is_wanted: &dyn Fn(&Entry) -> bool| {
            let levels =
                Level::ALL.iter().filter_map(|&level| set.source_of(level, scores).expected_at(level));
            let charts = set.0.iter().map(|entry| Entry::clone(entry)).chain(levels);
            charts
                .filter(|entry| is_a_song(entry) && is_wanted(entry))
                .min_by(|a, b| fit(a).total_cmp(&fit(b)))
        };
        let is_open =
            |entry: &Entry| scores.best(&entry.hash, entry.level).is_none_or(|best| best.lamp < Lamp::Clear);
        let offer = |&(lot, set): &(f64, &Mapset)| {
            fittest(set, &is_open).map(|entry| (fit(&entry) + lot * LEEWAY, entry))
        };
        let mut offers: Vec<_> = songs.iter().skip(1).filter_map(offer).collect();
        offers.sort_by(|a, b| a.0.total_cmp(&b.0));

        let daily = songs.first().map(|&(_, set)| set);
        let mut plays = daily.iter().flat_map(|set| &set.0).flat_map(|entry| scores.of_map(&entry.hash));
        Self {
            daily: daily.and_then(|set| fittest(set, &|_| true)),
            is_daily_cleared: plays.any(|score| {
                score.is_own_play()
                    && score.is_ranked()
                    && score.result.lamp() >= Lamp::Clear
                    && score.date() == date
            }),
            suggestions: offers.into_iter().take(SUGGESTIONS).map(|(_, entry)| entry).collect(),
        }
    }
}
