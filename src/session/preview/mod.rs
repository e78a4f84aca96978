//! The mapper's view, with no window: following saves, what they changed, editing, and moving by beats and bars.

mod changes;
mod content_watcher;
mod draft;
pub(crate) mod editor;
mod fingerprints;
pub(crate) mod grid;
#[cfg(test)]
mod tests;
mod unfinished;
mod watcher;
pub(crate) mod words;

pub(crate) use changes::{Changes, Mark};
pub(crate) use content_watcher::ContentWatcher;
pub(crate) use draft::{Draft, Remark};
pub(crate) use watcher::{Held, SaveEvent, Stale, Watcher};
