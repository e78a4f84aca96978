//! The player's songs: found in folders, archives and osu!lazer's library, indexed in SQLite, and searched in memory.

#[cfg(feature = "client")]
mod browsing;
mod catalog;
mod changes;
mod checks;
mod collections;
mod common;
#[cfg(web)]
mod dropped;
mod entry;
mod import;
mod inbox;
mod index;
mod known;
mod lazer;
mod levels;
#[cfg_attr(web, allow(clippy::disallowed_methods, reason = "a page has no osu! to find"))]
mod osu_folder;
mod query;
mod scanner;
mod sort;
mod source;
#[cfg(all(test, feature = "client"))]
mod tests;
mod text;
mod walk;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

pub(crate) use catalog::{Catalog, Mapset};
pub(crate) use checks::Checks;
pub(crate) use collections::Collections;
pub(crate) use entry::Entry;
pub(crate) use import::{Imported, import_received};
pub(crate) use scanner::Progress;
pub(crate) use sort::Sort;
#[cfg(feature = "client")]
pub(crate) use {browsing::importable_extensions, osu_folder::find_osu_folders};

use crate::base::background;
use crate::base::diagnostic::Problem;
use crate::store::choices::Choices;
use crate::store::database::Database;
use crate::store::disk;
use crate::store::home::Home;
use crate::store::scores::Scores;
use scanner::{Reply, Request, Scanner};

/// What to tell someone whose maps are in osu!lazer.
#[cfg(feature = "client")]
pub(crate) const LAZER_ADVICE: &str = if cfg!(web) {
    "Nothing is uploaded: your maps and scores stay in this browser. From osu!lazer, export the maps first."
} else {
    "osu!lazer's songs and collections are read in place. Add its data folder \
    under Settings, Folders, or drop that folder onto this window."
};

/// Something to tell the player.
#[derive(Debug, PartialEq)]
pub(crate) enum News {
    Imported(Imported),
    NotImported(Problem),
    Warning(Problem),
    /// osu!lazer's library cannot be read, which the catalog has among its broken maps too.
    Unreadable(Problem),
}

/// No method but [`Self::wait`] waits for a scan.
pub(crate) struct Library {
    pub database: Database,
    pub choices: Choices,
    home: Home,
    catalog: Arc<Catalog>,
    has_index: bool,
    progress: Progress,
    news: Vec<News>,
    requests: Sender<Request>,
    replies: Receiver<Reply>,
    /// Requests that have not been carried out yet.
    pending: usize,
    /// Something was imported, which only a scan will list.
    needs_scan: bool,
}

impl Library {
    /// The library as the last scan left it. Fails only for a database from a later version.
    pub fn open(home: &Home) -> Result<Self, Problem> {
        let mut library = Self::start(home, Database::open(&home.database())?);
        library.wait_for_index();
        Ok(library)
    }

    /// For the game, which starts with the bundled songs while the index loads.
    pub fn start(home: &Home, database: Database) -> Self {
        let (outbound, replies) = mpsc::channel();
        let mut scanner = Scanner::new(home.clone(), database.clone(), outbound);
        let catalog = scanner.catalog();
        let own_folders = home.clone();
        let requests = background::serve("scanner", move || {
            scanner.load_index();
            own_folders.tidy();
            move |request| scanner.step(request)
        });
        let (choices, news) = match Choices::load(&home.choices()) {
            Ok(choices) => (choices, Vec::new()),
            Err(problem) => (Choices::default(), vec![News::Warning(problem)]),
        };
        Self {
            home: home.clone(),
            database,
            choices,
            catalog,
            has_index: false,
            progress: Progress::default(),
            news,
            requests,
            replies,
            pending: 0,
            needs_scan: false,
        }
    }

    /// It is replaced, never changed, so a pointer comparison tells whether a search is out of date.
    pub fn catalog(&self) -> &Arc<Catalog> {
        &self.catalog
    }

    fn wait_for_index(&mut self) {
        while !self.has_index {
            let Ok(reply) = self.replies.recv() else { break };
            self.take(reply);
        }
    }

    pub fn search(&self, text: &str, sort: Sort, only_favourites: bool, scores: &Scores) -> Vec<Mapset> {
        let mut found = self.catalog.search(text, sort, scores);
        found.retain(|set| !only_favourites || self.is_favourite(set.first()));
        found
    }

    fn request(&mut self, request: Request) {
        self.pending += usize::from(self.requests.send(request).is_ok());
    }

    /// Starts reading whatever is new or changed in the folders.
    pub fn scan(&mut self) {
        // Another copy, or an import, may have added a folder.
        if let Ok(choices) = Choices::load(&self.home.choices()) {
            self.choices.imported = choices.imported;
            self.choices.favourites.extend(choices.favourites);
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
        #[cfg(web)]
        dropped::pieces(&path).into_iter().for_each(|piece| self.request(Request::Import(piece)));
        #[cfg(not(web))]
        self.request(Request::Import(path));
    }

    /// How far the scan is, while there is work left.
    pub fn progress(&self) -> Option<Progress> {
        (self.pending > 0 || self.needs_scan).then_some(self.progress)
    }

    /// Takes in what the background has done. After an imported replay, the scores need a refresh.
    pub fn poll(&mut self) -> Vec<News> {
        while let Ok(reply) = self.replies.try_recv() {
            self.take(reply);
        }
        if self.needs_scan {
            self.scan();
        }
        self.news.drain(..).chain(self.database.take_problems().into_iter().map(News::Warning)).collect()
    }

    /// Waits until all imports and scans are done.
    pub fn wait(&mut self, mut show: impl FnMut(Progress)) -> Vec<News> {
        while let Some(progress) = self.progress() {
            show(progress);
            if self.pending == 0 {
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
            Reply::Done(count) => (self.pending, self.progress) = (self.pending - count, Progress::default()),
            Reply::Unreadable(problem) => self.news.push(News::Unreadable(problem)),
            Reply::Imported(Err(problem)) => self.news.push(News::NotImported(problem)),
            Reply::Imported(Ok(imported)) => {
                self.needs_scan |= !matches!(imported, Imported::Replay(_));
                self.news.push(News::Imported(imported));
            }
        }
    }

    /// The folders and single maps that are read in place.
    pub fn folders(&self) -> impl Iterator<Item = &PathBuf> {
        self.choices.roots()
    }

    pub fn is_favourite(&self, entry: &Entry) -> bool {
        self.choices.favourites.contains(&entry.set_key)
    }
}

/// One spelling for each existing path, without the `\\?\` that canonical paths have on Windows.
fn absolute(path: &Path) -> Result<PathBuf, Problem> {
    let resolved = disk::canonicalize(path)
        .and_then(|real| if cfg!(windows) { std::path::absolute(path) } else { Ok(real) });
    resolved.map_err(|error| Problem::reading(path, &error))
}
