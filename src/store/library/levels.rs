//! Which difficulty of a song its levels are made from.

use std::sync::Arc;

use super::{Entry, Mapset};
use crate::engine::chart::Level;
use crate::store::scores::Scores;

/// Enough for every level to have notes to choose from. What is harder still is often a stunt.
const AMPLE_STARS: f64 = 5.0;

impl Mapset {
    /// The easiest difficulty with ample stars, or else the hardest. Once the level has a ranked score, it stays
    /// with that score's difficulty, so that its board does not move when the set grows.
    pub fn source_of(&self, level: Level, scores: &Scores) -> &Arc<Entry> {
        let first_score = |entry: &Entry| {
            let ranked = scores
                .of_map(&entry.hash)
                .iter()
                .filter(|score| score.is_ranked() && score.level == Some(level));
            ranked.map(|score| (score.friend.is_some(), score.played_at)).min()
        };
        let played = self
            .0
            .iter()
            .filter_map(|entry| Some((first_score(entry)?, entry)))
            .min_by_key(|(first, _)| *first);
        let has_audio = self.0.iter().any(|entry| entry.has_audio);
        let mut usable = self.0.iter().filter(|entry| entry.has_audio == has_audio);
        let unplayed = usable.clone().find(|entry| entry.stars >= AMPLE_STARS).or(usable.next_back());
        played.map(|(_, entry)| entry).or(unplayed).unwrap_or(&self.0[0])
    }
}

impl Entry {
    /// What to show of a level of it until that is made. Nothing if it seems as easy already.
    pub fn expected_at(&self, level: Level) -> Option<Self> {
        level.is_easier_than(self.stars).then(|| Self {
            level: Some(level),
            stars: level.stars(),
            ..self.clone()
        })
    }
}

#[cfg(all(test, feature = "client"))]
mod tests {
    use super::*;
    use crate::engine::replay::Replay;
    use crate::engine::rules::Rules;
    use crate::formats::convert::Converter;
    use crate::store::map::MapSet;

    #[test]
    fn levels_come_from_an_ample_difficulty_and_stay_where_they_were_played() {
        let map = MapSet::open("tidepool".as_ref(), Converter::NEWEST).unwrap().maps.remove(0);
        let set = |stars: &[f64]| {
            let entry = |&stars: &f64| Arc::new(Entry { stars, hash: stars.to_string(), ..Entry::of(&map) });
            Mapset(stars.iter().map(entry).collect())
        };
        let (small, grown) = (set(&[2.0, 4.5]), set(&[2.0, 4.5, 5.5, 9.0]));
        let folder = tempfile::tempdir().unwrap();
        let mut scores = Scores::of_maps(folder.path().into(), Vec::new());
        assert_eq!([&small, &grown].map(|set| set.source_of(Level::Easy, &scores).stars), [4.5, 5.5]);

        for (hash, played_at) in [("4.5", 1), ("9", 2)] {
            let mut chart = map.chart.as_ref().clone();
            (chart.song.source_hash, chart.level) = (hash.into(), Some(Level::Easy));
            let mut replay = Replay::record(Arc::new(chart), Rules::default(), Vec::new());
            replay.circumstances.played_at = Some(played_at);
            scores.save(&replay).unwrap();
        }
        assert_eq!([Level::Easy, Level::Hard].map(|level| grown.source_of(level, &scores).stars), [4.5, 5.5]);
    }
}
