//! The state of a journey between its songs, and which songs it offers next.

use std::sync::Arc;

use crate::engine::chart::Level;
use crate::engine::judge::PlayResult;
use crate::engine::referee::Referee;
use crate::engine::rules::{Area, Carried, JOURNEY_SONGS, Rules, Setup};
use crate::session::view::motion::noise;
use crate::store::library::{Catalog, Entry};
use crate::store::map_files::Location;
use crate::store::scores::Scores;

const FEWEST_OFFERS: usize = 2;
const MOST_OFFERS: usize = 3;
/// Each song aims this much above the first one's stars.
const STARS_PER_SONG: f64 = 0.3;
/// Songs are drawn at random from those within about this many stars of the aim.
const STAR_LEEWAY: f64 = 0.8;
const FEWEST_OBJECTS: u32 = 20;

/// A song, and the key of the area that it is played in.
#[derive(Clone, Debug)]
pub(super) struct Offer {
    pub song: Arc<Entry>,
    pub area: String,
}

#[derive(Debug)]
pub(super) struct Leg {
    pub offer: Offer,
    pub result: PlayResult,
}

#[derive(Debug)]
pub(super) struct Route {
    rules: Rules,
    /// Its area is the one where the latest song ended.
    setup: Setup,
    first: Arc<Entry>,
    /// Every harder song is played at it.
    level: Option<Level>,
    pub legs: Vec<Leg>,
    pub carried: Carried,
}

impl Route {
    /// `rules` are Arcade's.
    pub fn new(first: Entry, level: Option<Level>, rules: Rules) -> Self {
        let carried = Carried { health: rules.ability().max_health, ..Carried::default() };
        let setup = Setup::clone(&rules.setup);
        Self { rules, setup, first: Arc::new(first), level, legs: Vec::new(), carried }
    }

    pub fn areas(&self) -> impl Iterator<Item = (&String, &Area)> {
        self.setup.areas.iter()
    }

    pub fn area(&self, key: &str) -> &Area {
        &self.setup.areas[key]
    }

    pub fn has_failed(&self) -> bool {
        self.legs.last().is_some_and(|leg| leg.result.failed)
    }

    pub fn is_over(&self) -> bool {
        self.legs.len() >= JOURNEY_SONGS || self.has_failed()
    }

    pub fn score(&self) -> u64 {
        self.legs.last().map_or(0, |leg| leg.result.score)
    }

    /// The first song alone, and later two or three that have not been played, of which one is beyond a wormhole.
    /// Those at a level are as [expected](Entry::expected_at), and still to be made.
    pub fn offers(&self, catalog: &Catalog, scores: &Scores) -> Vec<Offer> {
        if self.is_over() {
            return Vec::new();
        } else if self.legs.is_empty() {
            return vec![Offer { song: Arc::clone(&self.first), area: self.setup.area.clone() }];
        }
        let tutorial = Location::bundled_named("tutorial");
        let is_a_song = |entry: &&Arc<Entry>| {
            entry.objects >= FEWEST_OBJECTS && entry.has_audio && Some(&entry.location) != tutorial.as_ref()
        };
        let aim = self.level.map_or(self.first.stars + STARS_PER_SONG * self.legs.len() as f64, Level::stars);
        let distance = |entry: &Entry| (entry.stars - aim).abs();
        let (mut fresh, mut played) = (Vec::new(), Vec::new());
        for (index, set) in catalog.sets.iter().enumerate() {
            let source = self.level.map(|level| (set.source_of(level, scores), level));
            let at_level = source
                .filter(|(source, _)| is_a_song(source))
                .and_then(|(source, level)| source.expected_at(level));
            let nearest =
                || set.0.iter().filter(is_a_song).min_by(|a, b| distance(a).total_cmp(&distance(b))).cloned();
            let Some(song) = at_level.map(Arc::new).or_else(nearest) else { continue };
            let luck = STAR_LEEWAY * f64::from(noise(self.score() as usize, index));
            let is_played = self.legs.iter().any(|leg| leg.offer.song.set_key == song.set_key);
            if is_played { &mut played } else { &mut fresh }.push((distance(&song) + luck, song));
        }
        fresh.sort_by(|a, b| a.0.total_cmp(&b.0));
        let count = fresh.len().clamp(FEWEST_OFFERS, MOST_OFFERS);
        let songs = fresh
            .into_iter()
            .chain(played)
            .map(|(_, song)| song)
            .chain(std::iter::repeat(Arc::clone(&self.first)));
        let areas = [&self.setup.area, &self.area(&self.setup.area).wormhole_to].into_iter().cycle();
        songs.zip(areas).take(count).map(|(song, area)| Offer { song, area: area.clone() }).collect()
    }

    /// The rules of the next stage. They hold its starting state, so that its replay stands alone.
    pub fn rules_for(&self, offer: &Offer) -> Rules {
        let setup =
            Setup { area: offer.area.clone(), carried: Some(self.carried.clone()), ..self.setup.clone() };
        Rules { setup: Arc::new(setup), ..self.rules.clone() }
    }

    /// `referee` has judged the stage to its end.
    pub fn finish(&mut self, offer: Offer, referee: &Referee) {
        let result = referee.result();
        if let Some((arcade, figures)) = referee.arcade().zip(result.arcade.as_ref()) {
            self.carried = arcade.run().carried_out();
            self.setup.area.clone_from(&figures.area);
        }
        self.legs.push(Leg { offer, result });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::replay::Replay;
    use crate::formats::convert::Converter;
    use crate::store::map::MapSet;
    use crate::store::scores::Unranked;

    fn bundled() -> (Vec<Arc<Entry>>, Catalog) {
        let sets = ["tidepool", "skyline-strut", "neon-overdrive", "polar-rush", "tutorial"];
        let maps =
            sets.into_iter().flat_map(|set| MapSet::open(set.as_ref(), Converter::NEWEST).unwrap().maps);
        let entries: Vec<_> = maps.map(|map| Arc::new(Entry::of(&map))).collect();
        let catalog = Catalog::new(entries.iter().collect(), "songs".as_ref(), Vec::new());
        (entries, catalog)
    }

    fn no_scores() -> Scores {
        Scores::of_maps("replays".into(), Vec::new())
    }

    #[test]
    fn a_journey_that_starts_on_a_level_goes_on_at_it() {
        let map = MapSet::open("tidepool".as_ref(), Converter::V2(Some(Level::Easy))).unwrap().maps.remove(0);
        let mut route = Route::new(Entry::of(&map), Some(Level::Easy), Rules::new("arcade".parse().unwrap()));
        let (_, catalog) = bundled();
        let first = route.offers(&catalog, &no_scores()).remove(0);
        let rules = route.rules_for(&first);
        let inputs = Referee::autoplay(&map.chart, &rules);
        route.finish(first, &Referee::judge_all(map.chart, rules, &inputs));

        let labels: Vec<_> =
            route.offers(&catalog, &no_scores()).iter().map(|offer| offer.song.difficulty_label()).collect();
        assert_eq!(labels, ["Easy level of Hard"; 3]);
    }

    #[test]
    fn a_journey_carries_everything_through_three_different_songs_and_each_stage_verifies() {
        let (entries, catalog) = bundled();
        let mut route = Route::new(Entry::clone(&entries[0]), None, Rules::new("arcade".parse().unwrap()));

        for count in [1, 3, 2] {
            let offers = route.offers(&catalog, &no_scores());
            assert_eq!(offers.len(), count);
            assert!(count == 1 || offers[0].area != offers[1].area);
            let offer = offers[count / 2].clone();
            assert!(route.legs.iter().all(|leg| leg.offer.song.title != offer.song.title));

            let (chart, rules, score) =
                (offer.song.load(Converter::NEWEST).unwrap().chart, route.rules_for(&offer), route.score());
            assert_eq!(Referee::new(Arc::clone(&chart), rules.clone()).result().score, score);
            let inputs = Referee::autoplay(&chart, &rules);
            let saved = Replay::from_json(&Replay::record(chart, rules, inputs).to_json()).unwrap();
            assert_eq!(Unranked::of(&saved, saved.verify().is_ok()), Some(Unranked::Journey));
            route.finish(offer, &saved.referee_at_end());
            assert!(route.score() > score);
        }
        assert!(route.is_over() && route.offers(&catalog, &no_scores()).is_empty());
    }

    #[test]
    fn with_no_other_song_the_first_is_offered_in_each_area_and_failing_ends_the_journey() {
        let map = MapSet::open("tidepool".as_ref(), Converter::NEWEST).unwrap().maps.remove(2);
        let mut route = Route::new(Entry::of(&map), None, Rules::new("arcade".parse().unwrap()));
        let empty = Catalog::default();
        for is_idle in [false, true] {
            let offer = route.offers(&empty, &no_scores()).remove(0);
            let rules = route.rules_for(&offer);
            let inputs = if is_idle { Vec::new() } else { Referee::autoplay(&map.chart, &rules) };
            route.finish(offer, &Referee::judge_all(Arc::clone(&map.chart), rules, &inputs));
            assert_eq!(
                (route.has_failed(), route.offers(&empty, &no_scores()).len()),
                (is_idle, if is_idle { 0 } else { 2 })
            );
        }
    }
}
