//! Plays samples from any thread.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Sample;
use super::mixer::{Order, Remote, Voice};
use crate::clock::Run;
use crate::time::SongTime;

/// Gains from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Volumes {
    pub music: f32,
    pub hits: f32,
    pub menus: f32,
}

impl Default for Volumes {
    fn default() -> Self {
        Self { music: 1.0, hits: 1.0, menus: 1.0 }
    }
}

/// The way to the mixer. Its lock is among senders; the callback never takes it.
#[derive(Default)]
pub(super) struct Link {
    pub remote: Option<Remote>,
    pub sample_rate: f64,
    pub run: Option<Run>,
    pub volumes: Volumes,
}

impl Link {
    /// The queue fills only when the device has stopped, and then the order does not matter.
    pub fn send(&mut self, order: Order) {
        self.free_spent();
        if let Some(remote) = &mut self.remote {
            let _ = remote.orders.push(order);
        }
    }

    pub fn free_spent(&mut self) {
        while self.remote.as_mut().is_some_and(|remote| remote.spent.pop().is_ok()) {}
    }

    fn play(&mut self, sample: Sample, gain: f32, due: Option<i64>) {
        let gain = gain * if sample.is_menu { self.volumes.menus } else { self.volumes.hits };
        if gain > 0.0 && gain.is_finite() {
            self.send(Order::Play(Voice { sample, gain, due, position: 0.0 }));
        }
    }
}

/// A cheap handle that outlives changes of device.
#[derive(Clone, Default)]
pub(crate) struct Effects(Arc<Mutex<Link>>);

impl Effects {
    /// Starts a [`Sound`](super::Sound) or a [`Sample`] in the device's next buffer.
    pub(crate) fn play(&self, sample: impl Into<Sample>, gain: f32) {
        self.link().play(sample.into(), gain, None);
    }

    /// Starts it exactly on the music's beat at `time`, if it is asked 100 ms and the audio offset ahead.
    /// One that should have begun long ago is entered midway. A pause, a seek or a new rate drops it.
    pub(crate) fn play_at(&self, sample: impl Into<Sample>, gain: f32, time: SongTime) {
        let mut link = self.link();
        if let Some(run) = link.run {
            let due = (run.secs_until(time) * link.sample_rate).round() as i64;
            link.play(sample.into(), gain, Some(due));
        }
    }

    pub(super) fn link(&self) -> MutexGuard<'_, Link> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
