//! Scores and their boards. Each score is a replay file; the database only saves reading them all.

mod best;
mod checks;
mod export;
mod figures;
mod replay_files;
#[cfg(feature = "client")]
mod saving;
mod score;
#[cfg(all(test, feature = "client"))]
mod tests;
mod trust;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

pub(crate) use best::Best;
pub(crate) use checks::Verdicts;
pub(crate) use export::{to_csv, to_json};
pub(crate) use figures::{FEWEST_HITS, Figures, SHORTEST};
#[cfg(feature = "client")]
pub(crate) use replay_files::share;
pub(crate) use replay_files::{ImportedReplay, import, is_replay, keep_raced, read_replay};
pub(crate) use score::Score;
pub(crate) use trust::{Claim, Unranked};

use crate::base::background::Pool;
use crate::base::diagnostic::Problem;
use crate::engine::chart::{Chart, Level};
use crate::engine::judge::Lamp;
#[cfg(feature = "client")]
use crate::engine::rules::{Modifier, Modifiers, PlaybackRate};
use crate::store::database::Database;
use crate::store::disk;
use crate::store::files::{Stamp, find_below};

/// What a chart's scores and offset are known by, at every level: its source map's hash, or else its own.
pub(crate) fn map_key(chart: &Chart) -> String {
    if chart.song.source_hash.is_empty() { chart.hash() } else { chart.song.source_hash.clone() }
}

#[derive(Default)]
struct MapScores {
    /// Best first.
    scores: Vec<Score>,
    /// For each level that the player has a ranked score at.
    bests: Vec<(Option<Level>, Best)>,
}

pub(crate) struct Scores {
    folder: PathBuf,
    database: Database,
    /// Where only some maps' scores are wanted, their [keys](map_key).
    only: Option<Vec<String>>,
    by_map: HashMap<String, MapScores>,
    /// It rises with every change.
    pub revision: u64,
    /// Plays that could not be written, to try again.
    #[cfg(feature = "client")]
    unsaved: Vec<crate::engine::replay::Replay>,
    /// Files that are no sound replay, so that each is reported once.
    rejected: HashMap<PathBuf, Stamp>,
    problems: Vec<Problem>,
}

impl Scores {
    pub fn open(folder: PathBuf, database: Database) -> Self {
        Self::with(folder, database, None)
    }

    /// Those of a few maps, straight from their files.
    #[cfg(feature = "client")]
    pub fn of_maps(folder: PathBuf, keys: Vec<String>) -> Self {
        Self::with(folder, Database::default(), Some(keys))
    }

    fn with(folder: PathBuf, database: Database, only: Option<Vec<String>>) -> Self {
        #[cfg(web)]
        let known = Vec::new();
        #[cfg(not(web))]
        let known = database.read(|connection| Score::load_all(connection, &folder)).unwrap_or_default();
        let mut scores = Self {
            folder,
            database,
            only,
            by_map: HashMap::new(),
            revision: 0,
            #[cfg(feature = "client")]
            unsaved: Vec::new(),
            rejected: HashMap::new(),
            problems: Vec::new(),
        };
        scores.reconcile(known);
        scores
    }

    fn replay_files(&mut self) -> HashMap<PathBuf, Stamp> {
        let mut files = HashMap::new();
        let may_be_wanted = |path: &Path| {
            self.only.as_ref().is_none_or(|keys| {
                replay_files::peek_source_hash(path).is_none_or(|hash| keys.contains(&hash))
            })
        };
        if disk::exists(&self.folder) && self.only.as_ref().is_none_or(|keys| !keys.is_empty()) {
            for found in find_below(&self.folder, |path| is_replay(path) && may_be_wanted(path)) {
                match found {
                    Ok(path) => files.extend(Stamp::of(&path).map(|stamp| (path, stamp))),
                    Err(problem) => self.problems.push(problem),
                }
            }
        }
        files
    }

    /// Reads the replays that `known` lacks, and drops from it those that have gone or changed.
    fn reconcile(&mut self, known: Vec<Score>) {
        let mut unread = self.replay_files();
        #[cfg_attr(web, expect(unused_variables))]
        let (kept, stale): (Vec<_>, Vec<_>) =
            known.into_iter().partition(|score| unread.get(&score.replay) == Some(&score.stamp));
        kept.iter().for_each(|score| _ = unread.remove(&score.replay));
        unread.retain(|path, stamp| self.rejected.get(path) != Some(stamp));

        let read = |(path, stamp): (PathBuf, Stamp)| {
            let score = replay_files::read_kept(&self.folder, &path)
                .map(|(replay, provenance)| Score::of(&replay, path.clone(), stamp, provenance));
            (path, stamp, score)
        };
        let mut new = Vec::new();
        for (path, stamp, outcome) in Pool::SHARED.map(unread.into_iter().collect(), read) {
            match outcome {
                Ok(score) => new.push(score),
                Err(problem) => {
                    self.rejected.insert(path, stamp);
                    self.problems.push(problem);
                }
            }
        }
        #[cfg(not(web))]
        if !(stale.is_empty() && new.is_empty()) {
            self.database.write(|connection| {
                stale.iter().try_for_each(|score| score.delete(connection, &self.folder))?;
                new.iter().try_for_each(|score| score.store(connection, &self.folder))
            });
        }
        let mut by_map = HashMap::<_, Vec<_>>::new();
        kept.into_iter()
            .chain(new)
            .for_each(|score| by_map.entry(score.source_hash.clone()).or_default().push(score));
        by_map.into_iter().for_each(|(key, found)| self.change(&key, |scores| *scores = found));
        self.revision += 1;
    }

    /// Changes a map's scores, and brings their order and the bests up to date.
    fn change(&mut self, source_hash: &str, change: impl FnOnce(&mut Vec<Score>)) {
        let MapScores { scores, bests } = self.by_map.entry(source_hash.into()).or_default();
        change(scores);
        scores.sort_by(|a, b| a.standing().cmp(&b.standing()));
        let best = |level| Some((level, Best::among(scores.iter().filter(|score| score.level == level))?));
        *bests = Level::ALL.iter().copied().map(Some).chain([None]).filter_map(best).collect();
        self.revision += 1;
    }

    /// Whether it has those of every map, and not just of a few.
    #[cfg(feature = "client")]
    pub fn is_whole(&self) -> bool {
        self.only.is_none()
    }

    fn each(&self) -> impl Iterator<Item = &Score> {
        self.by_map.values().flat_map(|map| &map.scores)
    }

    pub fn find(&self, source_hash: &str, replay: &Path) -> Option<&Score> {
        self.of_map(source_hash).iter().find(|score| score.replay.as_os_str() == replay.as_os_str())
    }

    /// Every score of a map, best first, at any level and on a board or not.
    pub fn of_map(&self, source_hash: &str) -> &[Score] {
        self.by_map.get(source_hash).map_or(&[], |map| &map.scores)
    }

    /// The ranked scores of the player and friends at this level and rate and with these modifiers, best first.
    /// `arcade` picks the rule set. Autoplay and cinema have no board, and show the one without them.
    #[cfg(feature = "client")]
    pub fn board<'a>(
        &'a self,
        source_hash: &str,
        level: Option<Level>,
        modifiers: &Modifiers,
        rate: PlaybackRate,
    ) -> impl Iterator<Item = &'a Score> + use<'a> {
        let modifiers = modifiers.clone().without(Modifier::Autoplay).without(Modifier::Cinema);
        self.of_map(source_hash).iter().filter(move |score| {
            score.is_ranked() && (score.level, score.rate) == (level, rate) && score.modifiers == modifiers
        })
    }

    /// The [board](Self::board) that a play of this chart is on.
    #[cfg(feature = "client")]
    pub fn board_of<'a>(
        &'a self,
        chart: &Chart,
        rules: &crate::engine::rules::Rules,
    ) -> impl Iterator<Item = &'a Score> + use<'a> {
        self.board(&map_key(chart), chart.level, rules.modifiers(), rules.rate())
    }

    /// Its index on its board, unless it is not ranked.
    #[cfg(feature = "client")]
    pub fn rank_of(&self, score: &Score) -> Option<usize> {
        self.board(&score.source_hash, score.level, &score.modifiers, score.rate)
            .position(|other| other.replay == score.replay)
    }

    fn bests(&self, source_hash: &str) -> &[(Option<Level>, Best)] {
        self.by_map.get(source_hash).map_or(&[], |map| &map.bests)
    }

    /// The player's best on the map at this level.
    pub fn best(&self, source_hash: &str, level: Option<Level>) -> Option<Best> {
        self.bests(source_hash).iter().find(|(other, _)| *other == level).map(|&(_, best)| best)
    }

    /// The player's best on the map as mapped and at every level.
    pub fn best_of_all(&self, source_hash: &str) -> Option<Best> {
        self.bests(source_hash).iter().map(|&(_, best)| best).reduce(Best::and)
    }

    /// The lamp by which a search knows a map: its own, or with none the best of its levels.
    pub fn lamp(&self, source_hash: &str) -> Option<Lamp> {
        self.best(source_hash, None).or_else(|| self.best_of_all(source_hash)).map(|best| best.lamp)
    }

    pub fn last_played(&self, source_hash: &str) -> Option<i64> {
        self.of_map(source_hash)
            .iter()
            .filter(|score| score.friend.is_none())
            .map(|score| score.played_at)
            .max()
    }

    /// Oldest first.
    pub fn all(&self) -> Vec<&Score> {
        let mut all: Vec<_> = self.each().collect();
        all.sort_unstable_by_key(|score| score.turn());
        all
    }

    /// Oldest first, each with its index on its board unless it is not ranked.
    fn all_with_ranks(&self) -> Vec<(&Score, Option<usize>)> {
        let mut counts = HashMap::new();
        let mut all = Vec::new();
        for score in self.each() {
            let board = (&score.source_hash, score.level, &score.modifiers, score.rate);
            let next = || {
                let count = counts.entry(board).or_insert(0);
                std::mem::replace(count, *count + 1)
            };
            all.push((score, score.is_ranked().then(next)));
        }
        all.sort_unstable_by_key(|(score, _)| score.turn());
        all
    }

    pub fn take_problems(&mut self) -> Vec<Problem> {
        self.database.take_problems().into_iter().chain(self.problems.drain(..)).collect()
    }
}
