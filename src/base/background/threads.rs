//! Background work on threads.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use rayon::prelude::*;

/// Where the system has no thread to give, `work` is dropped, which closes its channels.
pub(crate) fn spawn(name: &str, work: impl FnOnce() + Send + 'static) {
    let _ = try_spawn(name, work);
}

/// For work with no channel by which its loss would show.
pub(crate) fn try_spawn(name: &str, work: impl FnOnce() + Send + 'static) -> std::io::Result<()> {
    thread::Builder::new().name(name.into()).spawn(work).map(drop)
}

/// Calls the step that `start` makes with each request, or with none when the wait that it gave has passed.
/// It ends when the sender is dropped.
pub(crate) fn serve<Request: Send + 'static, Step: FnMut(Option<Request>) -> Duration>(
    name: &str,
    start: impl FnOnce() -> Step + Send + 'static,
) -> Sender<Request> {
    let (sender, requests) = mpsc::channel();
    spawn(name, move || {
        let (mut step, mut wait) = (start(), Duration::ZERO);
        loop {
            wait = match requests.recv_timeout(wait) {
                Err(RecvTimeoutError::Disconnected) => return,
                request => step(request.ok()),
            };
        }
    });
    sender
}

/// Calls the step that `start` makes, resting for as long as it says, until it gives nothing.
#[cfg(feature = "client")]
pub(crate) fn repeat<Step: FnMut() -> Option<Duration>>(
    name: &str,
    start: impl FnOnce() -> Step + Send + 'static,
) {
    spawn(name, move || std::iter::from_fn(start()).for_each(thread::sleep));
}

/// The cores, for work that comes in many like pieces.
pub(crate) struct Pool(Option<rayon::ThreadPool>);

impl Pool {
    pub const SHARED: Self = Self(None);

    /// For long work, behind which the window's own would have to queue.
    pub fn own() -> Self {
        Self(rayon::ThreadPoolBuilder::new().build().ok())
    }

    /// The results are in the order of the items.
    pub fn map<T: Send, U: Send>(&self, items: Vec<T>, work: impl Fn(T) -> U + Send + Sync) -> Vec<U> {
        let all = || items.into_par_iter().map(work).collect();
        if let Some(pool) = &self.0 { pool.install(all) } else { all() }
    }
}
