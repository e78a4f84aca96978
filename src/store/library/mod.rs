//! The player's songs: found in folders and archives, indexed in SQLite, and searched in memory.

mod catalog;
mod entry;
mod import;
mod inbox;
mod osu_folder;
mod query;
mod scanner;
mod sort;
mod source;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::{fs, thread};

pub(crate) use catalog::{Catalog, Mapset};
pub(crate) use entry::Entry;
pub(crate) use import::Imported;
pub(crate) use osu_folder::{LAZER_ADVICE, find_stable_songs};
pub(crate) use scanner::Progress;
pub(crate) use sort::Sort;
pub(crate) use source::Stamp;

use crate::base::diagnostic::Problem;
use crate::base::time::Span;
use crate::store::choices::Choices;
use crate::store::database::Database;
use crate::store::home::Home;
use crate::store::scores::Scores;
use scanner::{Reply, Request, Scanner};

const ARCHIVES: &[&str] = &crate::store::map_files::ARCHIVE_EXTENSIONS;
/// What a scan reads. A `.zip` is a mapset only when someone says so, by importing it.
const MAP_FILES: &[&str] = &["osu", "osz", "olz"];
/// What an import copies, so that the original may go.
const COPIED_FILES: &[&str] = &["osz", "olz", "zip", crate::engine::replay::EXTENSION];

/// The extensions that a file dialog should offer.
pub(crate) fn importable_extensions() -> Vec<&'static str> {
    [&["osu"], COPIED_FILES].concat()
}

/// Where things are in the data folder.
#[derive(Clone, Debug)]
pub(crate) struct DataPaths {
    pub database: PathBuf,
    choices: PathBuf,
    /// Imported archives.
    pub songs: PathBuf,
    pub inbox: PathBuf,
    pub replays: PathBuf,
}

impl DataPaths {
    pub fn new(home: &Home) -> Self {
        let at = |name| home.data.join(name);
        Self {
            database: at("library.db"),
            choices: at("shelf.json"),
            songs: at("songs"),
            inbox: at("inbox"),
            replays: at("replays"),
        }
    }
}

/// Something to tell the player.
#[derive(Debug, PartialEq)]
pub(crate) enum News {
    Imported(Imported),
    NotImported(Problem),
    Warning(Problem),
}

/// No method but [`Self::wait`] waits for a scan.
pub(crate) struct Library {
    pub scores: Scores,
    pub paths: DataPaths,
    database: Database,
    choices: Choices,
    catalog: Arc<Catalog>,
    has_index: bool,
    progress: Progress,
    news: Vec<News>,
    requests: Sender<Request>,
    replies: Receiver<Reply>,
    requested: usize,
    carried_out: usize,
    /// Something was imported, which only a scan will list.
    needs_scan: bool,
}

impl Library {
    /// The library as the last scan left it. Fails only for a database from a later version.
    pub fn open(home: &Home) -> Result<Self, Problem> {
        let paths = DataPaths::new(home);
        let mut library = Database::open(&paths.database).map(|database| Self::with(paths, database))?;
        library.wait_for_index();
        Ok(library)
    }

    /// For the game, which starts with the bundled songs while the index loads. It goes on without a database
    /// that it must refuse, and says so in its news.
    pub fn open_anyway(home: &Home) -> Self {
        let paths = DataPaths::new(home);
        let database = Database::open(&paths.database);
        let mut library = Self::with(paths, database.clone().unwrap_or_default());
        library.news.extend(database.err().map(News::Warning));
        library
    }

    fn with(paths: DataPaths, database: Database) -> Self {
        let scores = Scores::open(paths.replays.clone(), database.clone());
        let ((requests, inbound), (outbound, replies)) = (mpsc::channel(), mpsc::channel());
        let scanner = Scanner::new(paths.clone(), database.clone(), outbound);
        let catalog = scanner.catalog();
        thread::spawn(move || {
            // A pool of its own, or the window's parallel work would queue behind a scan.
            match rayon::ThreadPoolBuilder::new().build() {
                Ok(pool) => pool.install(move || scanner.run(&inbound)),
                Err(_) => scanner.run(&inbound),
            }
        });
        let (choices, news) = match Choices::load(&paths.choices) {
            Ok(choices) => (choices, Vec::new()),
            Err(problem) => (Choices::default(), vec![News::Warning(problem)]),
        };
        Self {
            scores,
            paths,
            database,
            choices,
            catalog,
            has_index: false,
            progress: Progress::default(),
            news,
            requests,
            replies,
            requested: 0,
            carried_out: 0,
            needs_scan: false,
        }
    }

    /// It is replaced, never changed, so a pointer comparison tells whether a search is out of date.
    pub fn catalog(&self) -> &Arc<Catalog> {
        &self.catalog
    }

    /// The map whose `.osu` file has this SHA-256, as far as the last scan knew.
    pub fn find(&mut self, source_hash: &str) -> Option<&Arc<Entry>> {
        self.wait_for_index();
        self.catalog.find(source_hash)
    }

    fn wait_for_index(&mut self) {
        while !self.has_index {
            let Ok(reply) = self.replies.recv() else { break };
            self.take(reply);
        }
    }

    pub fn search(&self, text: &str, sort: Sort, only_favourites: bool) -> Vec<Mapset> {
        let mut found = self.catalog.search(text, sort, |entry| self.scores.last_played(&entry.hash));
        found.retain(|set| !only_favourites || self.is_favourite(set.first()));
        found
    }

    fn request(&mut self, request: Request) {
        self.requested += usize::from(self.requests.send(request).is_ok());
    }

    /// Starts reading whatever is new or changed in the folders.
    pub fn scan(&mut self) {
        // Another copy, or an import, may have added a folder.
        if let Ok(choices) = Choices::load(&self.paths.choices) {
            self.choices.imported = choices.imported;
        }
        self.needs_scan = false;
        let expanded = |folder: &PathBuf| match (folder.strip_prefix("~"), std::env::home_dir()) {
            (Ok(rest), Some(home)) => home.join(rest),
            _ => folder.clone(),
        };
        self.request(Request::Scan(self.folders().map(expanded).collect()));
    }

    /// Starts importing a file or folder. The outcome comes as news.
    pub fn import(&mut self, path: PathBuf) {
        self.request(Request::Import(path));
    }

    pub fn watch_inbox(&mut self) {
        self.request(Request::WatchInbox);
    }

    /// Holds scans and the inbox back, so that a play has the processor to itself.
    pub fn rest(&mut self, is_resting: bool) {
        self.request(Request::Rest(is_resting));
    }

    /// How far the scan is, while there is work left.
    pub fn progress(&self) -> Option<Progress> {
        (self.carried_out < self.requested || self.needs_scan).then_some(self.progress)
    }

    /// Takes in what the background has done.
    pub fn poll(&mut self) -> Vec<News> {
        while let Ok(reply) = self.replies.try_recv() {
            self.take(reply);
        }
        if self.needs_scan {
            self.scan();
        }
        let problems = [self.database.take_problems(), self.scores.take_problems()];
        self.news.drain(..).chain(problems.into_iter().flatten().map(News::Warning)).collect()
    }

    /// Waits until all imports and scans are done.
    pub fn wait(&mut self, mut show: impl FnMut(Progress)) -> Vec<News> {
        while let Some(progress) = self.progress() {
            show(progress);
            if self.carried_out == self.requested {
                self.scan();
            }
            let Ok(reply) = self.replies.recv() else { break };
            self.take(reply);
        }
        self.poll()
    }

    fn take(&mut self, reply: Reply) {
        match reply {
            Reply::Catalog(catalog) => (self.catalog, self.has_index) = (catalog, true),
            Reply::Progress(progress) => self.progress = progress,
            Reply::Idle(count) => (self.carried_out, self.progress) = (count, Progress::default()),
            Reply::Imported(Err(problem)) => self.news.push(News::NotImported(problem)),
            Reply::Imported(Ok(imported)) => {
                match imported {
                    Imported::Replay { .. } => self.scores.refresh(),
                    Imported::Maps { .. } | Imported::Folder { .. } => self.needs_scan = true,
                }
                self.news.push(News::Imported(imported));
            }
        }
    }

    /// A change that cannot be written still holds until the game ends, and is reported as news.
    fn change_choices(&mut self, change: impl Fn(&mut Choices)) {
        change(&mut self.choices);
        if let Err(problem) = Choices::update(&self.paths.choices, change) {
            self.news.push(News::Warning(problem));
        }
    }

    /// The folders and single maps that are read in place.
    pub fn folders(&self) -> impl Iterator<Item = &PathBuf> {
        self.choices.roots()
    }

    /// Takes the folders that the settings name, and scans.
    pub fn use_settings_folders(&mut self, folders: &[PathBuf]) {
        let folders: BTreeSet<_> = folders.iter().cloned().collect();
        self.change_choices(|choices| choices.from_settings.clone_from(&folders));
        self.scan();
    }

    /// Stops reading a folder that was imported. Its files and its scores stay.
    pub fn forget_folder(&mut self, folder: &Path) {
        self.change_choices(|choices| _ = choices.imported.remove(folder));
        self.scan();
    }

    pub fn is_favourite(&self, entry: &Entry) -> bool {
        self.choices.favourites.contains(&entry.set_key)
    }

    /// Marks or unmarks the whole set.
    pub fn toggle_favourite(&mut self, entry: &Entry) {
        let (key, was_favourite) = (&entry.set_key, self.is_favourite(entry));
        self.change_choices(|choices| {
            let _ = if was_favourite {
                choices.favourites.remove(key)
            } else {
                choices.favourites.insert(key.clone())
            };
        });
    }

    /// The offset of one map, on top of the audio offset.
    pub fn offset(&self, source_hash: &str) -> Span {
        self.choices.offsets_ms.get(source_hash).copied().unwrap_or_default()
    }

    pub fn set_offset(&mut self, source_hash: &str, offset: Span) {
        self.change_choices(|choices| {
            choices.offsets_ms.insert(source_hash.into(), offset);
            choices.offsets_ms.retain(|_, offset| *offset != Span::ZERO);
        });
    }
}

/// One spelling for each existing path, without the `\\?\` that canonical paths have on Windows.
fn absolute(path: &Path) -> Result<PathBuf, Problem> {
    let resolved = fs::canonicalize(path)
        .and_then(|real| if cfg!(windows) { std::path::absolute(path) } else { Ok(real) });
    resolved.map_err(|error| Problem::reading(path, &error))
}

/// Text from a map, cut down to what any file system takes as part of a name.
pub(crate) fn file_name(text: &str) -> String {
    const MAX_CHARS: usize = 48;
    let safe = |c: char| if c.is_alphanumeric() || " -_()[]".contains(c) { c } else { '_' };
    text.chars().take(MAX_CHARS).map(safe).collect::<String>().trim().into()
}
