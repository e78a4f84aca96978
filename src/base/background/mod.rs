//! Work that goes on beside the frames: on threads, or in a browser between them. Nothing else starts a thread;
//! only the libraries under the race server and its discovery have their own.
//!
//! Long work is written as steps that say how long to rest, so that a timer can drive it just as well.

#[cfg_attr(not(web), path = "threads.rs")]
#[cfg_attr(web, path = "web.rs")]
mod platform;

#[cfg(feature = "client")]
use std::sync::mpsc;

pub(crate) use platform::*;

/// One piece of work, whose result a later frame picks up.
#[cfg(feature = "client")]
pub(crate) struct Task<T>(mpsc::Receiver<T>);

#[cfg(feature = "client")]
impl<T: Send + 'static> Task<T> {
    pub fn start(name: &str, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, result) = mpsc::channel();
        spawn(name, move || _ = sender.send(work()));
        Self(result)
    }

    #[cfg(web)]
    pub fn start_when(
        name: &str,
        is_ready: impl FnMut() -> bool + Send + 'static,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Self {
        let (sender, result) = mpsc::channel();
        spawn_when(name, is_ready, move || _ = sender.send(work()));
        Self(result)
    }

    /// Empties `slot` once its task has ended, and gives the result, of which work that panicked has none.
    pub fn finished(slot: &mut Option<Self>) -> Option<Option<T>> {
        let result = slot.as_ref()?.0.try_recv();
        slot.take_if(|_| !matches!(result, Err(mpsc::TryRecvError::Empty))).map(|_| result.ok())
    }
}
