//! The background work that scans folders, imports files, and watches the inbox and osu!lazer.

use std::collections::{BTreeMap, HashSet};

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Duration;

use super::changes::Changes;
use super::common::Sharing;
use super::import::{Imported, import};
use super::inbox::Inbox;
use super::index::{Index, is_within};
use super::known::Known;
use super::lazer::Lazer;
use super::source::Source;
use super::walk::Walk;
use super::{Catalog, Collections, collections};
use crate::base::background::Pool;
use crate::base::diagnostic::Problem;
use crate::base::instant::Instant;
use crate::formats::osu::collections::Collection;
use crate::store::database::Database;
use crate::store::disk;
use crate::store::files::Stamp;
use crate::store::home::Home;
use crate::store::map_files::Location;

/// Files read between two looks at the requests, and stored in one transaction. In a browser the frames wait for them.
const BATCH: usize = if cfg!(web) { 1 } else { 256 };
const PUBLISH_EVERY: Duration = Duration::from_millis(700);
const INBOX_EVERY: Duration = Duration::from_millis(500);
const LAZER_EVERY: Duration = Duration::from_secs(2);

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
    /// A whole library cannot be read. The catalog has it too, among the broken maps.
    Unreadable(Problem),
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
    bundled: Vec<Known>,
    index: Index,
    roots: Vec<PathBuf>,
    /// Parts of the folders that could not be read, such as an unplugged drive. Their rows are kept.
    unreachable: BTreeMap<PathBuf, Problem>,
    lazer: Vec<Lazer>,
    /// What each `collection.db` holds.
    collection_files: Vec<Result<Vec<Collection>, Problem>>,
    collections: Arc<Collections>,
    /// What went away between the walk and its turn, in this scan.
    lost: HashSet<PathBuf>,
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
    lazer_seen: Instant,
}

impl Scanner {
    pub fn new(home: Home, database: Database, replies: Sender<Reply>) -> Self {
        Self {
            bundled: Location::bundled()
                .map(|set| Known::new("".as_ref(), Source::of_set(&set, Stamp::default())))
                .collect(),
            index: Index::default(),
            home,
            database,
            replies,
            roots: Vec::new(),
            unreachable: BTreeMap::new(),
            lazer: Vec::new(),
            collection_files: Vec::new(),
            collections: Arc::default(),
            lost: HashSet::new(),
            queue: Vec::new(),
            progress: Progress::default(),
            has_news: false,
            inbox: None,
            is_resting: false,
            pool: Pool::own(),
            unanswered: 0,
            published: Instant::now(),
            inbox_seen: Instant::now(),
            lazer_seen: Instant::now(),
        }
    }

    pub fn catalog(&self) -> Arc<Catalog> {
        let sources: Vec<_> = self.bundled.iter().chain(self.index.sources(&self.hidden())).collect();
        let broken =
            sources.iter().flat_map(|source| source.broken()).chain(self.problems()).cloned().collect();
        let imports = super::absolute(&self.home.songs()).unwrap_or_else(|_| self.home.songs());
        let mut catalog =
            Catalog::new(sources.into_iter().flat_map(Known::entries).collect(), &imports, broken);
        catalog.collections = Arc::clone(&self.collections);
        Arc::new(catalog)
    }

    /// The places whose songs cannot be played for now.
    fn hidden(&self) -> HashSet<&Path> {
        let lazer = self.lazer.iter().filter(|lazer| lazer.is_unreadable).map(|lazer| &lazer.folder);
        self.unreachable.keys().chain(lazer).map(PathBuf::as_path).collect()
    }

    /// Those of no single source.
    fn problems(&self) -> impl Iterator<Item = &Problem> {
        let of_collections = self.collection_files.iter().filter_map(|file| file.as_ref().err());
        self.unreachable
            .values()
            .chain(self.lazer.iter().flat_map(|lazer| &lazer.problem))
            .chain(of_collections)
    }

    pub fn load_index(&mut self) {
        #[cfg(not(web))]
        if let Some(index) = self.database.read(Index::load) {
            self.index = index;
        }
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
        if self.lazer_seen.elapsed() >= LAZER_EVERY && !self.is_resting {
            self.follow_lazer();
            self.lazer_seen = Instant::now();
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
            Request::Scan(roots) => {
                self.roots = super::absolute(&self.home.songs()).into_iter().chain(roots).collect();
                (self.lost, self.progress) = Default::default();
                self.plan();
            }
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
                let _ = disk::remove_file(path);
            }
        }
    }

    /// Walks the folders, forgets what has gone, and queues what is new or changed.
    fn plan(&mut self) {
        let before: Vec<_> = self.problems().cloned().collect();
        self.queue = Vec::new();
        let Walk { mut changes, unreachable, mut lazer, collection_files } =
            Walk::through(&self.roots, &self.index, &self.pool);
        self.unreachable = unreachable;
        self.collection_files = collection_files.iter().map(|path| collections::read(path)).collect();
        self.lazer.retain(|known| lazer.remove(&known.folder));
        self.lazer.extend(lazer.into_iter().map(Lazer::at));
        changes.extend(self.lazer.iter_mut().map(|lazer| lazer.look(&self.index, &self.pool)));
        self.take_changes(changes, &before);
    }

    fn follow_lazer(&mut self) {
        if !self.lazer.iter().any(Lazer::has_changed) {
            return;
        }
        let (before, mut changes) = (Vec::from_iter(self.problems().cloned()), Vec::new());
        for lazer in &mut self.lazer {
            let database = lazer.database();
            self.queue.retain(|(path, _)| path.parent() != Some(&database));
            changes.push(lazer.look(&self.index, &self.pool));
        }
        self.take_changes(changes, &before);
    }

    /// `before` are the [problems](Self::problems) from before the look that found these.
    fn take_changes(&mut self, mut changes: Vec<Changes>, before: &[Problem]) {
        let of_lazer = self.lazer.iter().flat_map(|lazer| &lazer.problem);
        for problem in of_lazer.filter(|problem| !before.contains(problem)) {
            self.reply(Reply::Unreadable(problem.clone()));
        }
        let of_lazer = self.lazer.iter().flat_map(|lazer| &lazer.collections);
        let collections = Collections::new(of_lazer.chain(self.collection_files.iter().flatten().flatten()));
        self.has_news |= !self.problems().eq(before) || collections != *self.collections;
        self.collections = Arc::new(collections);

        let hidden = self.hidden();
        let gone = changes.iter_mut().flat_map(|folder| std::mem::take(&mut folder.gone));
        let gone: Vec<_> = gone.filter(|path| !is_within(path, &hidden)).collect();
        if !gone.is_empty() {
            #[cfg(not(web))]
            self.database
                .write(|connection| gone.iter().try_for_each(|path| Source::delete(connection, path)));
            self.index.remove(gone.iter());
            self.has_news = true;
        }

        // The newest come first, so that a fresh import never waits for a long scan. A set's maps stay in a row.
        changes.iter_mut().for_each(|folder| folder.stale.sort_by_key(|(_, stamp)| stamp.modified));
        changes.sort_by_key(|folder| folder.stale.last().map(|(_, stamp)| stamp.modified));
        self.queue.extend(changes.into_iter().flat_map(|folder| folder.stale));
        self.progress.total = self.progress.done + self.queue.len();
        self.reply(Reply::Progress(self.progress));
    }

    fn read_batch(&mut self) {
        let batch = self.queue.split_off(self.queue.len().saturating_sub(BATCH));
        self.progress.done += batch.len();
        let read = self.pool.map(batch, |(path, stamp)| {
            let source = Source::read(&path, stamp);
            (source.was_lost(&path), path, source)
        });
        let (mut changed, mut sharing, lost) = (Vec::new(), Sharing::default(), self.lost.len());
        for (was_lost, path, mut source) in read {
            let is_as_broken = |known: &Known| known.entries().is_empty() && known.broken() == source.broken;
            if was_lost {
                self.lost.insert(path);
            } else if !(source.entries.is_empty() && self.index.get(&path).is_some_and(is_as_broken)) {
                source.share(&mut sharing);
                changed.push((path, source));
            }
        }
        if !changed.is_empty() {
            #[cfg(not(web))]
            self.database.write(|connection| {
                changed.iter().try_for_each(|(path, source)| source.store(connection, path))
            });
            self.index.insert(changed);
            self.has_news = true;
        }
        self.reply(Reply::Progress(self.progress));
        // Another walk tells a file that was deleted, which is no problem, from a whole folder, which is one.
        if self.lost.len() > lost {
            self.plan();
        }
        if self.queue.is_empty() {
            (self.queue, self.progress) = Default::default();
        }
    }
}
