//! Where the input threads leave their events for the next frame.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Event, Listener};
use crate::base::instant::Instant;
use crate::session::controls::Button;

#[derive(Clone)]
pub struct Hub(Arc<Mutex<Inbox>>);

/// Presses and releases of a button strictly alternate here, and stamps never go back.
pub struct Inbox {
    events: Vec<Event>,
    held: BTreeSet<Button>,
    is_focused: bool,
    /// No event is stamped earlier than this.
    settled: Instant,
    pub listener: Option<Listener>,
}

impl Hub {
    pub fn new(now: Instant) -> Self {
        let inbox = Inbox {
            events: Vec::new(),
            held: BTreeSet::new(),
            is_focused: true,
            settled: now,
            listener: None,
        };
        Self(Arc::new(Mutex::new(inbox)))
    }

    pub fn lock(&self) -> MutexGuard<'_, Inbox> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Inbox {
    /// While the window is unfocused this keeps nothing.
    pub fn button(&mut self, button: Button, is_down: bool, at: Instant) {
        let is_news =
            self.is_focused && if is_down { self.held.insert(button) } else { self.held.remove(&button) };
        if !is_news {
            return;
        }
        self.settled = self.settled.max(at);
        let at = self.settled;
        self.events.push(if is_down { Event::Press(button, at) } else { Event::Release(button, at) });
        if let Some(listener) = self.listener.as_mut().filter(|_| is_down) {
            listener(button, at);
        }
    }

    /// The loss comes before the releases that it causes, so a play is paused when it sees them.
    pub fn focus(&mut self, is_focused: bool, at: Instant) {
        if is_focused != self.is_focused {
            self.events.push(if is_focused { Event::FocusGained } else { Event::FocusLost });
            self.release_all(|_| true, at);
            self.is_focused = is_focused;
        }
    }

    /// A window that opens without the focus has not lost it.
    #[cfg(any(target_os = "linux", windows, test))]
    pub fn start_focused(&mut self, is_focused: bool) {
        self.is_focused = is_focused;
    }

    pub fn release_all(&mut self, is_meant: impl Fn(Button) -> bool, at: Instant) {
        for button in self.held.clone().into_iter().filter(|&button| is_meant(button)) {
            self.button(button, false, at);
        }
    }

    pub fn dropped(&mut self, path: PathBuf) {
        self.note(Event::Dropped(path));
    }

    /// For an event with no stamp.
    pub fn note(&mut self, event: Event) {
        self.events.push(event);
    }

    /// The events so far, and an instant that no later one precedes.
    pub fn take(&mut self, now: Instant) -> (Vec<Event>, Instant) {
        self.settled = self.settled.max(now);
        (std::mem::take(&mut self.events), self.settled)
    }
}
