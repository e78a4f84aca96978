//! The library at one moment: difficulties grouped into songs, ready to search.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use super::query::Query;
use super::text::fold;
use super::{Collections, Entry, Sort};
use crate::base::diagnostic::Problem;
use crate::store::map_files::Location;
use crate::store::scores::{Best, Scores};

/// The difficulties of one song by one mapper, easiest first. Never empty.
#[derive(Clone, Debug)]
pub(crate) struct Mapset(pub Vec<Arc<Entry>>);

impl Mapset {
    /// Speaks for the set where any difficulty would do.
    pub fn first(&self) -> &Entry {
        &self.0[0]
    }

    /// The player's best on any of its difficulties and levels.
    pub fn best(&self, scores: &Scores) -> Option<Best> {
        self.0.iter().filter_map(|entry| scores.best_of_all(&entry.hash)).reduce(Best::and)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Catalog {
    /// By title.
    pub sets: Vec<Mapset>,
    pub broken: Vec<Problem>,
    pub collections: Arc<Collections>,
    /// Difficulties of which a later version was imported. They are kept for their scores and replays.
    replaced: Vec<Arc<Entry>>,
    /// Indices into `sets`.
    by_artist: Vec<usize>,
}

impl Catalog {
    /// Copies of one map collapse to one: one with its audio, and then the bundled or the newest one.
    /// `imports` is the folder of the imported archives.
    pub fn new<'a>(entries: Vec<&'a Arc<Entry>>, imports: &Path, mut broken: Vec<Problem>) -> Self {
        let (mut entries, mut replaced) = split_off_replaced(entries, imports);
        let preference = |entry: &'a Entry| {
            (!entry.has_audio, entry.added != 0, Reverse(entry.added), &entry.location, &entry.name)
        };
        let mut unique: HashMap<&str, usize> = HashMap::with_capacity(entries.len());
        let mut is_kept = vec![true; entries.len()];
        for (at, entry) in entries.iter().enumerate() {
            let kept = unique.entry(&entry.hash).or_insert(at);
            if *kept != at {
                let is_better = preference(entry) < preference(entries[*kept]);
                is_kept[if is_better { std::mem::replace(kept, at) } else { at }] = false;
            }
        }
        replaced.retain(|entry| !unique.contains_key(&*entry.hash));
        drop(unique);
        let mut is_kept = is_kept.into_iter();
        entries.retain(|_| is_kept.next() == Some(true));

        // A song's maps mostly come in a row, which leaves far fewer to sort.
        let mut rows: Vec<_> =
            entries.chunk_by(|a, b| a.set_key == b.set_key).map(|row| (&*row[0].set_key, row)).collect();
        rows.sort_unstable_by_key(|(key, _)| *key);
        let set = |rows: &[(_, &[&Arc<Entry>])]| {
            Mapset(rows.iter().flat_map(|(_, row)| *row).copied().cloned().collect())
        };
        let mut sets: Vec<_> = rows.chunk_by(|a, b| a.0 == b.0).map(set).collect();
        for set in &mut sets {
            set.0.sort_by(|a, b| a.stars.total_cmp(&b.stars).then_with(|| a.hash.cmp(&b.hash)));
        }
        let mut by_artist: Vec<_> = (0..sets.len()).collect();
        by_artist.sort_by_cached_key(|&index| fold(&sets[index].first().artist));
        broken.sort_by(|a, b| a.file.cmp(&b.file));
        Self {
            sets,
            broken,
            collections: Arc::default(),
            replaced: replaced.into_iter().cloned().collect(),
            by_artist,
        }
    }

    /// The sets with a match, each cut down to its matching difficulties. Ties stay in the order of titles.
    pub fn search(&self, text: &str, sort: Sort, scores: &Scores) -> Vec<Mapset> {
        let query = Query::parse(text, &self.collections);
        let order = (0..self.sets.len()).map(|at| if sort == Sort::Artist { self.by_artist[at] } else { at });
        let mut found: Vec<_> = order
            .map(|at| {
                Mapset(self.sets[at].0.iter().filter(|entry| query.matches(entry, scores)).cloned().collect())
            })
            .filter(|set| !set.0.is_empty())
            .collect();
        let mut rank = |key: &dyn Fn(&Entry) -> i64| {
            found.sort_by_cached_key(|set| set.0.iter().map(|entry| key(entry)).max());
        };
        match sort {
            Sort::Title | Sort::Artist => {}
            Sort::Stars => rank(&|entry| (entry.stars * 1e3) as i64),
            Sort::Bpm => rank(&|entry| (entry.bpm * 1e3) as i64),
            Sort::Length => rank(&|entry| entry.length.ms()),
            Sort::Newest => {
                found.sort_by_cached_key(|set| Reverse(set.0.iter().map(|entry| entry.added).max()))
            }
            Sort::LastPlayed => {
                found.sort_by_cached_key(|set| {
                    Reverse(set.0.iter().filter_map(|entry| scores.last_played(&entry.hash)).max())
                });
            }
            Sort::Lamp => found.sort_by_cached_key(|set| Reverse(set.best(scores).map(|best| best.lamp))),
        }
        found
    }

    pub fn entries(&self) -> impl Iterator<Item = &Arc<Entry>> {
        self.sets.iter().flat_map(|set| &set.0)
    }

    /// Those that are listed, and those that are replaced.
    pub(super) fn every_version(&self) -> impl Iterator<Item = &Arc<Entry>> {
        self.entries().chain(&self.replaced)
    }
}

#[cfg(feature = "client")]
impl Catalog {
    /// The whole of the set with this key, of which a search may have found a part.
    pub fn set(&self, set_key: &str) -> Option<&Mapset> {
        let index = self.sets.binary_search_by_key(&set_key, |set| &set.first().set_key).ok()?;
        Some(&self.sets[index])
    }

    /// The map whose `.osu` file has this SHA-256, listed or replaced.
    pub fn find(&self, hash: &str) -> Option<&Arc<Entry>> {
        self.every_version().find(|entry| entry.hash == hash)
    }

    /// The hashes of the versions that `entry` has replaced.
    pub fn earlier_versions(&self, entry: &Entry) -> std::collections::BTreeSet<&str> {
        let earlier = self.replaced.iter().filter(|other| other.lineage() == entry.lineage());
        earlier.map(|other| other.hash.as_str()).collect()
    }
}

/// Of the imported versions of a difficulty, the last one stays. Folders are shown as their owner keeps them.
fn split_off_replaced<'a>(
    entries: Vec<&'a Arc<Entry>>,
    imports: &Path,
) -> (Vec<&'a Arc<Entry>>, Vec<&'a Arc<Entry>>) {
    let (imported, mut kept): (Vec<_>, Vec<_>) = entries
        .into_iter()
        .partition(|entry| matches!(&entry.location, Location::Archive(path) if path.starts_with(imports)));
    let mut latest: HashMap<_, &Entry> = HashMap::new();
    for &entry in &imported {
        let latest = latest.entry(entry.lineage()).or_insert(entry);
        if entry.added > latest.added {
            *latest = entry;
        }
    }
    let (replaced, current): (Vec<_>, Vec<_>) = imported.into_iter().partition(|entry| {
        let latest = latest[&entry.lineage()];
        entry.added < latest.added && entry.hash != latest.hash
    });
    kept.extend(current);
    (kept, replaced)
}
