//! Plays samples from any thread.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Sample;
use super::mixer::{LATE_SECS, Order, Remote, Voice};
use crate::base::time::{SongTime, Span};
use crate::session::clock::Segment;
use crate::session::settings::Settings;

/// Gains from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Volumes {
    pub music: f32,
    pub hits: f32,
    pub menus: f32,
}

impl Volumes {
    pub fn of(Settings { audio, .. }: &Settings) -> Self {
        let [music, hits, menus] =
            [audio.music, audio.hits, audio.menus].map(|own| own.fraction() * audio.master.fraction());
        Self { music, hits, menus }
    }
}

impl Default for Volumes {
    fn default() -> Self {
        Self { music: 1.0, hits: 1.0, menus: 1.0 }
    }
}

/// A sound at a song time. It is kept until it has ended, for a device that takes over in mid-song.
pub(super) struct Scheduled {
    sample: Sample,
    gain: f32,
    time: SongTime,
}

/// The way to the mixer. Its lock is among senders; the callback never takes it.
#[derive(Default)]
pub(super) struct Link {
    pub remote: Option<Remote>,
    pub sample_rate: f64,
    pub volumes: Volumes,
    segment: Option<Segment>,
    scheduled: Vec<Scheduled>,
}

impl Link {
    /// The queue fills only when the device has stopped, and then the order does not matter.
    pub fn send(&mut self, order: Order) {
        self.free_spent();
        if let Some(remote) = &mut self.remote {
            let _ = remote.orders.push(order);
        }
    }

    /// Gives what was scheduled, for [`Self::schedule_again`] once the segment has started on the new device.
    pub fn attach(&mut self, remote: Remote, sample_rate: u32) -> Vec<Scheduled> {
        (self.remote, self.sample_rate) = (Some(remote), f64::from(sample_rate));
        std::mem::take(&mut self.scheduled)
    }

    pub fn schedule_again(&mut self, scheduled: Vec<Scheduled>) {
        // What has only just begun would be heard twice.
        let from = self.segment.map_or(SongTime::DUSK, |segment| segment.from);
        let just_begun = from - Span::from_secs_f64(LATE_SECS)..from;
        scheduled
            .into_iter()
            .filter(|sound| !just_begun.contains(&sound.time))
            .for_each(|sound| self.schedule(sound));
    }

    /// `order` starts or stops it in the mixer, which drops what was scheduled.
    pub fn change_segment(&mut self, segment: Option<Segment>, order: Order) {
        self.segment = segment;
        self.scheduled.clear();
        self.send(order);
    }

    pub fn tidy(&mut self, now: SongTime) {
        if let Some(segment) = self.segment {
            self.scheduled.retain(|sound| segment.rate.real_secs(sound.time, now) < sound.sample.secs());
        }
        self.free_spent();
    }

    fn schedule(&mut self, sound: Scheduled) {
        let secs_until = self.segment.map(|segment| segment.secs_until(sound.time));
        if let Some(secs) = secs_until.filter(|secs| secs + sound.sample.secs() > 0.0) {
            let due = (secs * self.sample_rate).round() as i64;
            self.play(sound.sample.clone(), sound.gain, Some(due));
            self.scheduled.push(sound);
        }
    }

    fn free_spent(&mut self) {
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
pub(crate) struct SoundEffects(Arc<Mutex<Link>>);

impl SoundEffects {
    /// Starts a [`Sound`](super::Sound) or a [`Sample`] in the device's next buffer.
    pub(crate) fn play(&self, sample: impl Into<Sample>, gain: f32) {
        self.link().play(sample.into(), gain, None);
    }

    /// Starts it exactly on the music's beat at `time`, if it is asked 100 ms and the audio offset ahead.
    /// One that should have begun long ago is entered midway, unless it would be over. A pause, a seek or a
    /// new rate drops it.
    pub(crate) fn play_at(&self, sample: impl Into<Sample>, gain: f32, time: SongTime) {
        self.link().schedule(Scheduled { sample: sample.into(), gain, time });
    }

    pub(super) fn link(&self) -> MutexGuard<'_, Link> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
