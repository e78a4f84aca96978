//! Follows a map's files as they are saved.
//!
//! It takes their fingerprints many times a second. Unlike notifications, that also works on network shares
//! and under Wine or WSL, and whether a file is overwritten, renamed over, or deleted and made anew.

use std::ops::BitOrAssign;

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use super::fingerprints::{Fingerprint, MediaFingerprints};
use super::{Changes, Draft, Remark, unfinished};
use crate::base::background;
use crate::formats::edits;
use crate::store::edit_files;
use crate::store::map_files::Location;

const POLL: Duration = Duration::from_millis(10);
/// A file is read once it has been left alone for this long.
const SETTLE: Duration = Duration::from_millis(20);
/// A bad save is only reported after this long, since it is usually a good one on its way.
const GRACE: Duration = Duration::from_millis(300);
/// Some disks keep dates to two seconds, and would hide a second save within them.
const SECOND_LOOK: Duration = Duration::from_millis(2100);
const MEDIA_POLL: Duration = Duration::from_millis(100);
/// The search for changed media takes at most one part in this many of the time.
const MEDIA_REST: u32 = 20;

/// The parts of a map that have to be loaded again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stale {
    pub song: bool,
    /// The background and the storyboard, with its samples.
    pub pictures: bool,
    pub hit_sounds: bool,
}

impl BitOrAssign for Stale {
    fn bitor_assign(&mut self, other: Self) {
        self.song |= other.song;
        self.pictures |= other.pictures;
        self.hit_sounds |= other.hit_sounds;
    }
}

/// A save that is not shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Held {
    /// Never empty.
    pub remarks: Vec<Remark>,
    /// Whether it gives a chart, which [`Watcher::accept`] would show.
    pub is_readable: bool,
}

#[derive(Debug)]
pub(crate) enum SaveEvent {
    Saved(Arc<Draft>, Changes),
    Held(Held),
    /// After a held save, the file is again as it is shown.
    Restored,
    Stale(Stale),
}

/// Follows a map in the background, until it is dropped.
pub(crate) struct Watcher {
    news: Receiver<SaveEvent>,
    acceptances: Sender<()>,
}

impl Watcher {
    /// Nothing for a map inside the program, which has no files to follow.
    pub fn start(draft: Arc<Draft>) -> Option<Self> {
        let mut follower = Follower::new(draft, Instant::now())?;
        let (tell, news) = mpsc::channel();
        let step = move |acceptance| {
            match acceptance {
                Some(()) => follower.accept(),
                None => follower.poll(Instant::now()),
            }
            follower.news.drain(..).for_each(|news| drop(tell.send(news)));
            POLL
        };
        let acceptances = background::serve("watcher", || step);
        Some(Self { news, acceptances })
    }

    pub fn news(&self) -> Vec<SaveEvent> {
        self.news.try_iter().collect()
    }

    /// Shows the held save after all.
    pub fn accept(&self) {
        let _ = self.acceptances.send(());
    }
}

/// How far the latest change of the map's file has been dealt with.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Look {
    Settling,
    InGrace,
    Second,
    Done,
}

pub(super) struct Follower {
    pub news: Vec<SaveEvent>,
    good: Arc<Draft>,
    held: Option<(Held, Option<Arc<Draft>>)>,
    /// The map's file. It is not that of `good` while a renamed map is held.
    name: String,
    is_archive: bool,
    /// The other difficulties, so that a new name is told from theirs.
    siblings: Vec<String>,
    fingerprint: [Fingerprint; 2],
    changed_at: Instant,
    look: Look,
    /// As they were loaded, and as they were last seen.
    media: [MediaFingerprints; 2],
    media_due: Instant,
}

impl Follower {
    pub fn new(good: Arc<Draft>, now: Instant) -> Option<Self> {
        let is_archive = match good.map.files.location {
            Location::Folder(_) => false,
            Location::Archive(_) => true,
            Location::Bundled(_) | Location::Lazer(_) => return None,
        };
        let mut follower = Self {
            news: Vec::new(),
            held: None,
            name: good.map.name.clone(),
            is_archive,
            siblings: good.map.files.maps(),
            fingerprint: Default::default(),
            // It may have been saved since it was read, so a second look is due at once.
            changed_at: now.checked_sub(SECOND_LOOK).unwrap_or(now),
            look: Look::Second,
            media: Default::default(),
            media_due: now,
            good,
        };
        (follower.fingerprint, follower.media) =
            (follower.present_fingerprint(), [follower.media_fingerprints(); 2]);
        Some(follower)
    }

    pub fn poll(&mut self, now: Instant) {
        let fingerprint = self.present_fingerprint();
        if fingerprint != self.fingerprint {
            (self.fingerprint, self.changed_at, self.look) = (fingerprint, now, Look::Settling);
        }
        let wait = match self.look {
            Look::Settling => SETTLE,
            Look::InGrace => GRACE,
            Look::Second => SECOND_LOOK,
            Look::Done => Duration::MAX,
        };
        if now.saturating_duration_since(self.changed_at) >= wait {
            self.look = self.read();
        } else if self.look != Look::Settling && now >= self.media_due {
            self.poll_media(now);
        }
    }

    pub fn accept(&mut self) {
        if let Some(draft) = self.held.as_ref().and_then(|(_, draft)| draft.clone()) {
            self.show(draft);
        }
    }

    /// Of the map's file and of its edits together.
    fn present_fingerprint(&self) -> [Fingerprint; 2] {
        let location = self.good.map.files.location.path();
        if self.is_archive {
            return [Fingerprint::of(&location); 2];
        }
        [&self.name, &edits::file_name(&self.name)].map(|name| Fingerprint::of(&location.join(name)))
    }

    /// Gives the next look to take.
    fn read(&mut self) -> Look {
        if self.look != Look::Settling {
            self.follow_renaming();
        }
        let (good, is_new_save) = (Arc::clone(&self.good), self.look == Look::Settling);
        let read = Draft::read(&good.map, &self.name);
        if self.present_fingerprint() != self.fingerprint {
            return Look::Settling;
        }
        let next = if self.look == Look::Second { Look::Done } else { Look::Second };
        let may_hide_media = self.is_archive && is_new_save;
        let (remarks, draft) = match read {
            Err(problem) if problem.file.as_ref().is_some_and(|file| edits::is_named_so(file.as_ref())) => {
                let cause = format!("in {}: {}", edits::file_name(&self.name), problem.cause);
                (vec![Remark { cause, ..problem.into() }], None)
            }
            Err(problem) => (vec![problem.into()], None),
            Ok(draft)
                if draft.is_same_save(&good) && draft.map.edits == good.map.edits && !may_hide_media =>
            {
                self.news.extend(self.held.take().map(|_| SaveEvent::Restored));
                return next;
            }
            Ok(draft) => (unfinished::reasons_to_hold(&good, &draft), Some(Arc::new(draft))),
        };
        let held_text = self.held.as_ref().and_then(|(_, draft)| Some(&draft.as_ref()?.text));
        let is_insisted = |draft: &Draft| {
            is_new_save && held_text == Some(&draft.text) && unfinished::may_be_meant(&good, draft)
        };
        match draft {
            Some(draft) if remarks.is_empty() || is_insisted(&draft) => self.show(draft),
            _ if is_new_save => return Look::InGrace,
            draft => self.hold(remarks, draft),
        }
        next
    }

    fn show(&mut self, draft: Arc<Draft>) {
        let stale = Stale {
            song: self.is_archive || draft.chart().song.audio != self.good.chart().song.audio,
            pictures: self.is_archive || !draft.picture_lines().eq(self.good.picture_lines()),
            hit_sounds: true,
        };
        let changes = Changes::between(&self.good, &draft);
        self.news.extend([SaveEvent::Saved(Arc::clone(&draft), changes), SaveEvent::Stale(stale)]);
        (self.siblings, self.good, self.held) = (draft.map.files.maps(), draft, None);
    }

    fn hold(&mut self, remarks: Vec<Remark>, draft: Option<Arc<Draft>>) {
        let held = Held { remarks, is_readable: draft.is_some() };
        if self.held.as_ref().is_none_or(|(known, _)| *known != held) {
            self.news.push(SaveEvent::Held(held.clone()));
        }
        self.held = Some((held, draft));
    }

    /// The osu! editor names a file after its title and difficulty, so changing those moves it.
    fn follow_renaming(&mut self) {
        let Ok(files) = self.good.map.files.location.open() else { return };
        let names = files.maps();
        let fresh: Vec<_> = names.iter().filter(|name| !self.siblings.contains(name)).collect();
        if let ([name], false) = (&fresh[..], names.contains(&self.name)) {
            edit_files::follow_renaming(&files.location.path(), &self.name, name);
            self.name.clone_from(name);
            self.fingerprint = self.present_fingerprint();
        }
    }

    fn media_fingerprints(&self) -> MediaFingerprints {
        // Opened anew, since a set remembers the names that it has seen.
        let files = (!self.is_archive).then(|| self.good.map.files.location.open().ok()).flatten();
        files.map_or_else(MediaFingerprints::default, |files| {
            MediaFingerprints::of(
                &files.location.path(),
                files.on_disk(self.good.chart().song.audio.trim()).as_deref(),
            )
        })
    }

    /// Media are loaded when two searches in a row agree, and so not while they are being written.
    fn poll_media(&mut self, now: Instant) {
        let (started, seen) = (Instant::now(), self.media_fingerprints());
        self.media_due = now + MEDIA_POLL.max(started.elapsed() * MEDIA_REST);
        let [loaded, seen_before] = self.media;
        self.media[1] = seen;
        if seen == seen_before && seen != loaded {
            self.media[0] = seen;
            let hit_sounds = seen.samples != loaded.samples;
            let pictures = hit_sounds || seen.pictures != loaded.pictures;
            self.news.push(SaveEvent::Stale(Stale { song: seen.song != loaded.song, pictures, hit_sounds }));
        }
    }
}
