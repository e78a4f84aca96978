//! The background work that scans folders, imports files and watches the inbox.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use super::Catalog;
use super::import::{Imported, import};
use super::inbox::Inbox;
use super::source::Source;
use crate::base::background::Pool;
use crate::base::diagnostic::Problem;
use crate::formats::table;
use crate::store::database::Database;
use crate::store::files::{Stamp, find_below};
use crate::store::home::Home;
use crate::store::map_files::Location;

/// Files read between two looks at the requests, and stored in one transaction.
const BATCH: usize = 256;
const PUBLISH_EVERY: Duration = Duration::from_millis(700);
const INBOX_EVERY: Duration = Duration::from_millis(500);

pub(super) enum Request {
    Scan(Vec<PathBuf>),
    Import(PathBuf),
    #[cfg(feature = "client")]
    WatchInbox,
    #[cfg(feature = "client")]
    Rest(bool),
}

pub(super) enum Reply {
    Catalog(Arc<Catalog>),
    Progress(Progress),
    Imported(Result<Imported, Problem>),
    /// So many more requests have been carried out.
    Done(usize),
}

/// How many of the new and changed files a scan has read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Progress {
    pub done: usize,
    pub total: usize,
}

pub(super) struct Scanner {
    home: Home,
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
    pool: Pool,
    /// Requests since the last [`Reply::Done`].
    unanswered: usize,
    published: Instant,
    inbox_seen: Instant,
}

impl Scanner {
    pub fn new(home: Home, database: Database, replies: Sender<Reply>) -> Self {
        Self {
            bundled: Location::bundled().map(|set| Source::of_set(&set, Stamp::default())).collect(),
            sources: HashMap::new(),
            home,
            database,
            replies,
            unreachable: Vec::new(),
            queue: Vec::new(),
            progress: Progress::default(),
            has_news: false,
            inbox: None,
            is_resting: false,
            pool: Pool::own(),
            unanswered: 0,
            published: Instant::now(),
            inbox_seen: Instant::now(),
        }
    }

    pub fn catalog(&self) -> Arc<Catalog> {
        let reachable =
            self.sources.iter().filter(|(path, _)| self.is_reachable(path)).map(|(_, source)| source);
        let sources: Vec<_> = self.bundled.iter().chain(reachable).collect();
        let broken =
            sources.iter().flat_map(|source| &source.broken).chain(&self.unreachable).cloned().collect();
        let imports = super::absolute(&self.home.songs()).unwrap_or_else(|_| self.home.songs());
        Arc::new(Catalog::new(sources.iter().flat_map(|source| &source.entries).collect(), &imports, broken))
    }

    fn is_reachable(&self, path: &Path) -> bool {
        !self
            .unreachable
            .iter()
            .filter_map(|problem| problem.file.as_ref())
            .any(|part| path.starts_with(part))
    }

    pub fn load_index(&mut self) {
        self.sources = self.database.read(Source::load_all).unwrap_or_default();
        self.reply(Reply::Catalog(self.catalog()));
    }

    /// Carries out a request, or else reads a batch. Gives how long to wait for the next request.
    pub fn step(&mut self, request: Option<Request>) -> Duration {
        match request {
            Some(request) => self.handle(request),
            None if self.is_working() => self.read_batch(),
            None => {}
        }
        if self.inbox_seen.elapsed() >= INBOX_EVERY && !self.is_resting {
            self.empty_inbox();
            self.inbox_seen = Instant::now();
        }
        let is_due =
            self.queue.is_empty() || self.progress.done <= BATCH || self.published.elapsed() >= PUBLISH_EVERY;
        if self.has_news && is_due {
            self.reply(Reply::Catalog(self.catalog()));
            (self.has_news, self.published) = (false, Instant::now());
        }
        if self.queue.is_empty() && self.unanswered > 0 {
            let count = std::mem::take(&mut self.unanswered);
            self.reply(Reply::Done(count));
        }
        if self.is_working() { Duration::ZERO } else { INBOX_EVERY }
    }

    fn is_working(&self) -> bool {
        !self.queue.is_empty() && !self.is_resting
    }

    fn reply(&self, reply: Reply) {
        // With nobody listening, the next look at the requests ends the work.
        let _ = self.replies.send(reply);
    }

    fn handle(&mut self, request: Request) {
        self.unanswered += 1;
        match request {
            Request::Scan(roots) => self.plan(roots),
            Request::Import(path) => _ = self.import(&path),
            #[cfg(feature = "client")]
            Request::WatchInbox => self.inbox = Some(Inbox::new(self.home.inbox())),
            #[cfg(feature = "client")]
            Request::Rest(is_resting) => self.is_resting = is_resting,
        }
    }

    /// Gives whether all of it came in.
    fn import(&self, path: &Path) -> bool {
        let outcomes = import(&self.home, path);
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
        roots.extend(super::absolute(&self.home.songs()));
        let (mut paths, mut unreachable) = (Vec::new(), Vec::new());
        for found in roots.iter().flat_map(|root| find_below(root, table::holds_maps)) {
            match found {
                Ok(path) => paths.push(path),
                Err(problem) => unreachable.push(problem),
            }
        }
        let stamped = self.pool.map(paths, |path| Stamp::of(&path).ok().map(|stamp| (path, stamp)));
        let present: HashMap<_, _> = stamped.into_iter().flatten().collect();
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
        let mut changed = self.pool.map(batch, |(path, stamp)| (Source::read(&path, stamp), path));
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
