//! What is searched for, what was found, and which of it is chosen.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use super::at_rate::AtRate;
use super::filter::{Filter, Group};
use super::levels::{Levels, Offer, Order};
use crate::base::diagnostic::Problem;
use crate::engine::chart::Level;
use crate::engine::rules::PlaybackRate;
use crate::formats::convert::Converter;
use crate::session::text_line::TextLine;
use crate::store::library::{Catalog, Entry, Library, Mapset, Sort};
use crate::store::map::{Map, MapSet};
use crate::store::scores::Scores;

/// What the command line asks song select to open at.
#[derive(Default)]
pub(crate) struct Start {
    /// As mapped.
    pub map: Option<Map>,
    /// That very difficulty was named, and not only its set.
    pub is_named: bool,
    pub level: Option<Level>,
    /// The address of a race to join first.
    pub room: Option<String>,
}

/// The song, the difficulty and the level that is liked.
pub(super) type Position = (usize, usize, Option<Level>);

#[derive(Default)]
pub(super) struct Selection {
    search: TextLine,
    filter: Filter,
    pub at_rate: AtRate,
    pub found: Vec<Mapset>,
    /// Indices into `found`, and into that set.
    pub song: usize,
    pub difficulty: usize,
    /// The catalog that `found` came from.
    catalog: Arc<Catalog>,
    /// And the revision of the scores.
    revision: u64,
    /// Something else has changed since.
    is_stale: bool,
    /// The hash of a map to go to as soon as it is listed.
    awaited: Option<String>,
    /// The search has just grown, so a song with that title outranks the one that is chosen.
    was_typed_in: bool,
    /// The stars of the difficulty chosen last, which other songs open nearest to.
    liked_stars: f64,
    /// The level chosen last. In every song that has it, it takes the place of `difficulty`.
    liked_level: Option<Level>,
    /// The hash of a difficulty that the command line or the profile wants a level of.
    named_source: Option<(String, Level)>,
    levels: Levels,
    /// The chosen song's levels, easiest first.
    offers: Vec<Offer>,
    /// The set named on the command line, which need not be in the library.
    guests: Vec<(Arc<Entry>, Map)>,
}

impl Selection {
    pub fn new(Start { map, is_named, level, .. }: Start, last_hash: &str) -> Self {
        let blank =
            Self { liked_level: level, liked_stars: level.map_or(0.0, Level::stars), ..Self::default() };
        let Some(map) = map else { return Self { awaited: Some(last_hash.into()), ..blank } };
        let named = Entry::of(&map);
        let siblings =
            MapSet::open(&map.files.location.path(), map.converter).map_or(Vec::new(), |set| set.maps);
        let mut guests: Vec<_> = siblings.into_iter().map(|map| (Arc::new(Entry::of(&map)), map)).collect();
        guests.retain(|(entry, _)| entry.set_key == named.set_key);
        if map.is_chart_file() || guests.iter().all(|(entry, _)| entry.hash != named.hash) {
            guests = vec![(Arc::new(named.clone()), map)];
        }
        let named_source = level.filter(|_| is_named).map(|level| (named.hash.clone(), level));
        Self { awaited: Some(named.hash), guests, named_source, ..blank }
    }

    pub fn set(&self) -> Option<&Mapset> {
        self.found.get(self.song)
    }

    fn as_mapped(&self) -> Option<&Arc<Entry>> {
        self.set()?.0.get(self.difficulty)
    }

    /// What would be played: a level, or a difficulty.
    pub fn entry(&self) -> Option<&Arc<Entry>> {
        self.level().map(|offer| &offer.entry).or(self.as_mapped())
    }

    /// The difficulty that is chosen, or that the chosen level is made from.
    pub fn source(&self) -> Option<&Arc<Entry>> {
        self.level().map(|offer| &offer.source).or(self.as_mapped())
    }

    pub fn levels(&self) -> &[Offer] {
        &self.offers
    }

    pub fn level(&self) -> Option<&Offer> {
        self.offers.iter().find(|offer| Some(offer.level) == self.liked_level)
    }

    pub fn liked_level(&self) -> Option<Level> {
        self.liked_level
    }

    pub fn is_being_made(&self) -> bool {
        self.level().is_some_and(|offer| !offer.is_made())
    }

    pub fn position(&self) -> Position {
        (self.song, self.difficulty, self.liked_level)
    }

    fn guest(&self, entry: &Arc<Entry>) -> Option<&Map> {
        self.guests.iter().find(|(guest, _)| Arc::ptr_eq(guest, entry)).map(|(_, map)| map)
    }

    pub fn load(&self, entry: &Arc<Entry>) -> Result<Map, Problem> {
        self.guest(entry).cloned().map_or_else(|| entry.load(Converter::NEWEST), Ok)
    }

    /// Offers the chosen song's levels, as far as they are made.
    pub fn follow_levels(&mut self, scores: &Scores) {
        let orders = self.whole_set().map_or(Vec::new(), |set| {
            let order = |&level: &Level| {
                let is_named = |entry: &&Arc<Entry>| {
                    self.named_source
                        .as_ref()
                        .is_some_and(|(hash, asked)| (hash, *asked) == (&entry.hash, level))
                };
                let source = set.0.iter().find(is_named).unwrap_or_else(|| set.source_of(level, scores));
                let guest = self.guest(source).cloned();
                (!guest.as_ref().is_some_and(Map::is_chart_file)).then(|| Order {
                    source: Arc::clone(source),
                    level,
                    guest,
                })
            };
            Level::ALL.iter().filter_map(order).collect()
        });
        self.offers = self.levels.offers(orders, self.liked_level);
    }

    /// A search hides difficulties, which must not change what the levels are made from.
    fn whole_set(&self) -> Option<&Mapset> {
        let set = self.set()?;
        let listed = self.catalog.set(&set.first().set_key);
        listed.filter(|_| self.guest(&set.0[0]).is_none()).or(Some(set))
    }

    pub fn search_again(&mut self) {
        self.is_stale = true;
    }

    pub fn text(&self) -> &str {
        self.search.text()
    }

    pub fn edit_search<T>(&mut self, edit: impl FnOnce(&mut TextLine) -> T) -> T {
        let before = self.text().to_owned();
        let outcome = edit(&mut self.search);
        if self.text() != before {
            self.was_typed_in |= self.text().len() >= before.len() || !before.contains(self.text());
            self.awaited.take_if(|_| self.was_typed_in);
            self.search_again();
        }
        outcome
    }

    pub fn clear_search(&mut self) {
        self.edit_search(|line| *line = TextLine::default());
    }

    pub fn filter(&self) -> &Filter {
        &self.filter
    }

    pub fn set_filter(&mut self, filter: Filter) {
        self.filter = filter;
        self.search_again();
    }

    /// Shows the map with this hash, once a scan has listed it.
    pub fn go_to(&mut self, hash: String) {
        self.clear_search();
        self.set_filter(Filter::default());
        self.awaited = Some(hash);
    }

    /// The same, at a level or as mapped.
    pub fn go_to_chart(&mut self, hash: String, level: Option<Level>) {
        self.liked_level = level;
        self.named_source = level.map(|level| (hash.clone(), level));
        self.go_to(hash);
    }

    /// Works out the chosen song's stars at `rate`, those that are chosen first.
    pub fn follow_rate(&mut self, rate: PlaybackRate) {
        let mut at_rate = std::mem::take(&mut self.at_rate);
        let levels = self.offers.iter().filter_map(|offer| Some((&offer.entry, Some(offer.chart()?))));
        let as_mapped = self.as_mapped().into_iter().chain(self.set().into_iter().flat_map(|set| &set.0));
        at_rate.rate = rate;
        at_rate.follow(levels.chain(as_mapped.map(|entry| (entry, self.guest(entry).map(|map| &map.chart)))));
        self.at_rate = at_rate;
    }

    /// Searches if anything has changed, and takes in the levels that have been made.
    pub fn refresh(&mut self, library: &Library, scores: &Scores, sort: Sort) {
        if self.is_stale || self.revision != scores.revision || !Arc::ptr_eq(&self.catalog, library.catalog())
        {
            self.search(library, scores, sort);
        }
        self.follow_levels(scores);
    }

    /// Keeps the chosen map chosen if it is still there.
    fn search(&mut self, library: &Library, scores: &Scores, sort: Sort) {
        let before = self.as_mapped().cloned();
        (self.catalog, self.revision, self.is_stale) =
            (Arc::clone(library.catalog()), scores.revision, false);
        self.levels.forget_failures();
        self.found = library.search(
            &(self.filter.terms() + self.text()),
            sort,
            self.filter.group == Group::Favourites,
            scores,
        );
        self.filter.keep_by_play(&mut self.found, scores);
        if !self.guests.is_empty() && self.text().is_empty() && self.filter.is_off() {
            let guests = Mapset(self.guests.iter().map(|(entry, _)| Arc::clone(entry)).collect());
            self.found.retain(|set| {
                set.0.iter().any(|entry| guests.0.iter().all(|guest| guest.hash != entry.hash))
            });
            self.found.insert(0, guests);
        }
        let place_of = |hash: &str| {
            let place_in = |set: &Mapset| set.0.iter().position(|entry| entry.hash == hash);
            self.found.iter().enumerate().find_map(|(song, set)| Some((song, place_in(set)?)))
        };
        if let Some((song, difficulty)) = self.awaited.as_deref().and_then(place_of) {
            let level = self.liked_level;
            self.song = song;
            self.choose_difficulty(difficulty);
            level.into_iter().for_each(|level| self.choose_level(level));
        } else if let Some(place) = before.as_ref().and_then(|entry| place_of(&entry.hash)) {
            (self.song, self.difficulty) = place;
        } else {
            let same_song = before
                .and_then(|entry| self.found.iter().position(|set| set.first().set_key == entry.set_key));
            self.open_song(same_song.unwrap_or(0));
        }
        if std::mem::take(&mut self.was_typed_in) {
            self.prefer_the_title();
        }
    }

    /// Words also match tags and names, but people mostly type the start of a title.
    fn prefer_the_title(&mut self) {
        let typed = self.text().trim().to_lowercase();
        let is_meant = |set: &Mapset| set.first().set_key.starts_with(&typed);
        if let Some(song) = self.found.iter().position(is_meant).filter(|_| !self.set().is_some_and(is_meant))
        {
            self.open_song(song);
        }
    }

    fn open_song(&mut self, index: usize) {
        self.song = index.min(self.found.len().saturating_sub(1));
        let distances =
            self.set().into_iter().flat_map(|set| &set.0).map(|entry| (entry.stars - self.liked_stars).abs());
        self.difficulty =
            distances.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index);
    }

    pub fn choose_song(&mut self, index: usize) {
        self.awaited = None;
        self.open_song(index);
    }

    /// Goes round at the ends.
    pub fn step_song(&mut self, step: isize) {
        self.choose_song((self.song as isize + step).rem_euclid(self.found.len().max(1) as isize) as usize);
    }

    pub fn choose_difficulty(&mut self, index: usize) {
        (self.awaited, self.liked_level) = (None, None);
        self.difficulty = index.min(self.set().map_or(0, |set| set.0.len() - 1));
        self.liked_stars = self.as_mapped().map_or(self.liked_stars, |entry| entry.stars);
    }

    /// A song that is too easy to have this level opens at its difficulty that is nearest to it.
    pub fn choose_level(&mut self, level: Level) {
        (self.awaited, self.liked_level, self.liked_stars) = (None, Some(level), level.stars());
    }

    /// Through the levels and then the difficulties, as they are shown. Past an end nothing changes.
    pub fn step_difficulty(&mut self, step: isize) {
        let (levels, difficulties) = (self.offers.len(), self.set().map_or(0, |set| set.0.len()));
        let level = self.offers.iter().position(|offer| Some(offer.level) == self.liked_level);
        match level.unwrap_or(levels + self.difficulty).checked_add_signed(step) {
            Some(to) if to < levels => self.choose_level(self.offers[to].level),
            Some(to) if to < levels + difficulties => self.choose_difficulty(to - levels),
            _ => self.awaited = None,
        }
    }

    /// Never the song that is chosen already, if there is another.
    pub fn choose_at_random(&mut self) {
        let others = self.found.len().saturating_sub(1).max(1) as u64;
        self.step_song(1 + (RandomState::new().hash_one(self.song) % others) as isize);
    }

    /// Goes to the next song, up or down, whose title has another first letter. It is the pad's search.
    pub fn step_letter(&mut self, step: isize) {
        let from = self.set().map(initial);
        for _ in 0..self.found.len() {
            self.step_song(step);
            if self.set().map(initial) != from {
                break;
            }
        }
    }
}

pub(super) fn initial(set: &Mapset) -> char {
    set.first()
        .title
        .chars()
        .next()
        .filter(char::is_ascii_alphabetic)
        .map_or('#', |letter| letter.to_ascii_uppercase())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::session::text_line::{Direction, Reach};
    use crate::store::home::Home;

    fn with_library(test: impl Fn(&mut Selection, &dyn Fn(&mut Selection) -> String)) {
        let home = tempfile::tempdir().unwrap();
        let library = Library::open(&Home::at(home.path())).unwrap();
        let chosen = |selection: &mut Selection| {
            let scores = Scores::of_maps(home.path().into(), Vec::new());
            selection.refresh(&library, &scores, Sort::Title);
            while !selection.levels().iter().all(Offer::is_made) {
                std::thread::yield_now();
                selection.follow_levels(&scores);
            }
            selection
                .entry()
                .map_or(String::new(), |entry| format!("{} {}", entry.title, entry.difficulty_label()))
        };
        test(&mut Selection::new(Start::default(), ""), &chosen);
    }

    #[test]
    fn the_chosen_map_stays_chosen_when_the_search_widens() {
        with_library(|selection, chosen| {
            selection.edit_search(|line| line.insert("tidepool hard"));
            assert_eq!(chosen(selection), "Tidepool Hard");
            selection.edit_search(|line| line.erase(Direction::Back, Reach::Word));
            assert_eq!((chosen(selection), selection.text()), ("Tidepool Hard".into(), "tidepool "));
            selection.clear_search();
            assert_eq!(chosen(selection), "Tidepool Hard");
        });
    }

    #[test]
    fn typing_goes_to_the_title_that_starts_so() {
        with_library(|selection, chosen| {
            assert_eq!(chosen(selection), "First Steps Tutorial");
            selection.edit_search(|line| line.insert("T"));
            assert_eq!(chosen(selection), "Tidepool Easy");
        });
    }

    #[test]
    fn stars_at_a_rate_come_to_be_those_of_the_chart_at_that_rate() {
        with_library(|selection, chosen| {
            selection.edit_search(|line| line.insert("tidepool hard"));
            chosen(selection);
            let (entry, rate) = (Arc::clone(selection.entry().unwrap()), "1.5".parse().unwrap());
            let exact = crate::engine::rating::stars_at(&selection.load(&entry).unwrap().chart, rate);
            let deadline = std::time::Instant::now() + std::time::Duration::from_secs(60);
            while selection.at_rate.stars(&entry) != exact {
                assert!(std::time::Instant::now() < deadline);
                selection.follow_rate(rate);
                std::thread::yield_now();
            }
            assert!(exact > 1.25 * entry.stars);
        });
    }

    #[test]
    fn random_always_moves_and_an_empty_list_takes_every_key() {
        with_library(|selection, chosen| {
            for _ in 0..20 {
                let before = chosen(selection);
                selection.choose_at_random();
                assert_ne!(chosen(selection), before);
            }
            let mut filter = Filter::default();
            filter.group = Group::Favourites;
            selection.set_filter(filter);
            assert_eq!(chosen(selection), "");
            selection.choose_at_random();
            selection.step_letter(-1);
            selection.choose_difficulty(3);
            assert_eq!(selection.position(), (0, 0, None));
        });
    }

    #[test]
    fn a_level_stays_chosen_from_song_to_song_and_a_search_does_not_move_its_source() {
        with_library(|selection, chosen| {
            selection.edit_search(|line| line.insert("tidepool easy"));
            assert_eq!(chosen(selection), "Tidepool Easy");
            (0..5).for_each(|_| selection.step_difficulty(-1));
            assert_eq!(chosen(selection), "Tidepool Easy level of Hard");
            let offer = selection.level().unwrap();
            let played = offer.map(selection.load(&offer.source).unwrap()).unwrap().chart;
            assert_eq!(played, offer.source.load(Converter::V2(Some(Level::Easy))).unwrap().chart);
            assert_eq!(played.stars, Some(offer.entry.stars));

            selection.clear_search();
            assert_eq!(chosen(selection), "Tidepool Easy level of Hard");
            selection.step_song(1);
            assert_eq!((chosen(selection), selection.levels().len()), ("First Steps Tutorial".into(), 0));
            selection.step_difficulty(-1);
            selection.step_song(1);
            assert_eq!(chosen(selection), "Neon Overdrive Easy level of Hard");
            (0..selection.levels().len()).for_each(|_| selection.step_difficulty(1));
            assert_eq!(chosen(selection), "Neon Overdrive Easy");
        });
    }
}
