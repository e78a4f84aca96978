//! The background thread that scans folders, imports files and watches the inbox.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::import::{Imported, import};
use super::inbox::Inbox;
use super::source::{Source, Stamp};
use super::{Catalog, DataPaths, MAP_FILES};
use crate::base::diagnostic::Problem;
use crate::store::database::Database;
use crate::store::map_files::{MapFiles, find_below};

/// Files read between two looks at the requests, and stored in one transaction.
const BATCH: usize = 256;
const PUBLISH_EVERY: Duration = Duration::from_millis(700);
const INBOX_EVERY: Duration = Duration::from_millis(500);

pub(super) enum Request {
    Scan(Vec<PathBuf>),
    Import(PathBuf),
    WatchInbox,
    Rest(bool),
}

pub(super) enum Reply {
    Catalog(Arc<Catalog>),
    Progress(Progress),
    Imported(Result<Imported, Problem>),
    /// All of this many requests have been carried out.
    Idle(usize),
}

/// How many of the new and changed files a scan has read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Progress {
    pub done: usize,
    pub total: usize,
}

pub(super) struct Scanner {
    paths: DataPaths,
    database: Database,
    replies: Sender<Reply>,
    bundled: Vec<Source>,
    sources: HashMap<PathBuf, Source>,
    /// Parts of the folders that could not be read, such as an unplugged drive. Their rows are kept.
    unreachable: Vec<Problem>,
    /// Still to be read, the next one last.
    queue: Vec<(PathBuf, Stamp)>,
    progress: Progress,
    has_news: bool,
    inbox: Option<Inbox>,
    is_resting: bool,
}

impl Scanner {
    pub fn new(paths: DataPaths, database: Database, replies: Sender<Reply>) -> Self {
        Self {
            bundled: MapFiles::bundled().iter().map(|set| Source::of_set(set, Stamp::default())).collect(),
            sources: HashMap::new(),
            paths,
            database,
            replies,
            unreachable: Vec::new(),
            queue: Vec::new(),
            progress: Progress::default(),
            has_news: false,
            inbox: None,
            is_resting: false,
        }
    }

    pub fn catalog(&self) -> Arc<Catalog> {
        let reachable =
            self.sources.iter().filter(|(path, _)| self.is_reachable(path)).map(|(_, source)| source);
        let sources: Vec<_> = self.bundled.iter().chain(reachable).collect();
        let broken =
            sources.iter().flat_map(|source| &source.broken).chain(&self.unreachable).cloned().collect();
        let imports = super::absolute(&self.paths.songs).unwrap_or_else(|_| self.paths.songs.clone());
        Arc::new(Catalog::new(sources.iter().flat_map(|source| &source.entries).collect(), &imports, broken))
    }

    fn is_reachable(&self, path: &Path) -> bool {
        !self
            .unreachable
            .iter()
            .filter_map(|problem| problem.file.as_ref())
            .any(|part| path.starts_with(part))
    }

    /// Works until the library is dropped.
    pub fn run(mut self, requests: &Receiver<Request>) {
        self.sources = self.database.read(Source::load_all).unwrap_or_default();
        self.reply(Reply::Catalog(self.catalog()));
        let (mut handled, mut reported_idle) = (0, 0);
        let (mut published, mut looked) = (Instant::now(), Instant::now());
        loop {
            let is_working = !self.queue.is_empty() && !self.is_resting;
            match requests.recv_timeout(if is_working { Duration::ZERO } else { INBOX_EVERY }) {
                Ok(request) => {
                    handled += 1;
                    self.handle(request);
                }
                Err(RecvTimeoutError::Timeout) if is_working => self.read_batch(),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
            if looked.elapsed() >= INBOX_EVERY && !self.is_resting {
                self.empty_inbox();
                looked = Instant::now();
            }
            let is_first_batch = self.progress.done <= BATCH;
            if self.has_news
                && (self.queue.is_empty() || is_first_batch || published.elapsed() >= PUBLISH_EVERY)
            {
                self.has_news = false;
                self.reply(Reply::Catalog(self.catalog()));
                published = Instant::now();
            }
            if self.queue.is_empty() && handled > reported_idle {
                reported_idle = handled;
                self.reply(Reply::Idle(handled));
            }
        }
    }

    fn reply(&self, reply: Reply) {
        // With nobody listening, the next look at the requests ends the thread.
        let _ = self.replies.send(reply);
    }

    fn handle(&mut self, request: Request) {
        match request {
            Request::Scan(roots) => self.plan(roots),
            Request::Import(path) => _ = self.import(&path),
            Request::WatchInbox => self.inbox = Some(Inbox::new(self.paths.inbox.clone())),
            Request::Rest(is_resting) => self.is_resting = is_resting,
        }
    }

    /// Gives whether all of it came in.
    fn import(&self, path: &Path) -> bool {
        let outcomes = import(&self.paths, path);
        let is_complete = outcomes.iter().all(Result::is_ok);
        outcomes.into_iter().for_each(|outcome| self.reply(Reply::Imported(outcome)));
        is_complete
    }

    fn empty_inbox(&mut self) {
        for path in self.inbox.as_mut().map(Inbox::arrivals).unwrap_or_default() {
            // Only once its copy is safe on disk. One that cannot be removed is not offered again.
            if self.import(&path) {
                let _ = fs::remove_file(path);
            }
        }
    }

    /// Walks the folders, forgets what has gone, and queues what is new or changed.
    fn plan(&mut self, mut roots: Vec<PathBuf>) {
        roots.extend(super::absolute(&self.paths.songs));
        let (mut paths, mut unreachable) = (Vec::new(), Vec::new());
        for found in roots.iter().flat_map(|root| find_below(root, MAP_FILES)) {
            match found {
                Ok(path) => paths.push(path),
                Err(problem) => unreachable.push(problem),
            }
        }
        let present: HashMap<_, _> = paths
            .into_par_iter()
            .filter_map(|path| Stamp::of(&path).ok().map(|stamp| (path, stamp)))
            .collect();
        self.has_news |= unreachable != self.unreachable;
        self.unreachable = unreachable;

        let is_gone = |path: &&PathBuf| !present.contains_key(*path) && self.is_reachable(path);
        let gone: Vec<_> = self.sources.keys().filter(is_gone).cloned().collect();
        if !gone.is_empty() {
            self.database
                .write(|connection| gone.iter().try_for_each(|path| Source::delete(connection, path)));
            gone.iter().for_each(|path| drop(self.sources.remove(path)));
            self.has_news = true;
        }

        let is_current =
            |path: &PathBuf, stamp| self.sources.get(path).is_some_and(|known| known.is_current(stamp));
        self.queue = present.into_iter().filter(|(path, stamp)| !is_current(path, *stamp)).collect();
        // The newest come first, so that a fresh import never waits for a long scan.
        self.queue.sort_by_key(|(_, stamp)| stamp.modified);
        self.progress = Progress { done: 0, total: self.queue.len() };
        self.reply(Reply::Progress(self.progress));
    }

    fn read_batch(&mut self) {
        let batch = self.queue.split_off(self.queue.len().saturating_sub(BATCH));
        self.progress.done += batch.len();
        let read = batch.into_par_iter().map(|(path, stamp)| (Source::read(&path, stamp), path));
        let mut changed: Vec<_> = read.collect();
        changed.retain(|(source, path)| {
            let is_as_broken = |known: &Source| known.entries.is_empty() && known.broken == source.broken;
            !(source.entries.is_empty() && self.sources.get(path).is_some_and(is_as_broken))
        });
        if !changed.is_empty() {
            self.database.write(|connection| {
                changed.iter().try_for_each(|(source, path)| source.store(connection, path))
            });
            self.sources.extend(changed.into_iter().map(|(source, path)| (path, source)));
            self.has_news = true;
        }
        self.reply(Reply::Progress(self.progress));
    }
}
