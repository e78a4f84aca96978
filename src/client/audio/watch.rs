//! Watches the device: its loss, its return, and a buffer that is too small for this machine.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Sender, TryRecvError};
use std::time::Duration;

use super::backend::{self, Connection, Opening};
use super::{Audio, DeviceInfo, Output};
use crate::base::diagnostic::Problem;
use crate::base::instant::Instant;
use crate::session::clock::Segment;

const RETRY_AFTER: Duration = Duration::from_secs(1);
/// How long the game waits for a device that is being opened, before it goes on without one.
const OPENING_PATIENCE: Duration = Duration::from_secs(3);
const LARGEST_GROWN_BUFFER: u32 = 4096;

/// News of the sound device.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Notice {
    /// It has stopped, and the song is paused. Playing on uses a silent clock.
    Lost(Problem),
    /// The device of this name plays now. A song that was playing silently goes on aloud.
    Back(String),
    /// The system's default device has become the one of this name, and the song has gone along.
    Moved(String),
    /// It kept running out of sound, so its buffer has grown to this many frames until the game ends.
    Grown(u32),
}

pub(super) enum Device {
    Working { info: DeviceInfo, _keep_open: Sender<()>, is_outdated: Arc<AtomicBool> },
    Missing { why: Problem, since: Instant },
}

impl Device {
    pub fn unanswered(since: Instant) -> Self {
        Self::Missing { why: backend::no_device("it does not answer"), since }
    }
}

impl Audio {
    /// Call it every frame.
    pub(crate) fn update(&mut self) -> Option<Notice> {
        let (now, time) = (self.backend.now(), self.now());
        self.effects.link().tidy(time);
        if let Some(notice) = self.take_opened(now) {
            return Some(notice);
        }
        match &self.device {
            Device::Working { info, .. } if self.follower.get_mut().has_stopped(now) => {
                let why = Problem::new(
                    format!("the sound device ({}) has stopped", info.name),
                    "connect it or another one, and the sound comes back by itself; or go on without sound",
                );
                self.disconnect(Device::Missing { why: why.clone(), since: now });
                return Some(Notice::Lost(why));
            }
            _ if self.opening.is_some() => {}
            // The old stream plays on until the new one works.
            Device::Working { is_outdated, .. } if is_outdated.load(Ordering::Relaxed) => {
                self.start_opening()
            }
            Device::Working { .. } => {
                let grown = self.follower.get_mut().take_growth().map(|factor| factor * self.buffer_frames);
                if let Some(frames) = grown.filter(|_| self.buffer_frames < LARGEST_GROWN_BUFFER) {
                    self.buffer_frames = frames.min(LARGEST_GROWN_BUFFER);
                    self.start_opening();
                }
            }
            Device::Missing { since, .. } if now - *since >= RETRY_AFTER => self.start_opening(),
            Device::Missing { .. } => {}
        }
        None
    }

    /// Changes the device or its buffer, and waits until it plays. Gives [`Self::substitution`] after a change.
    pub(crate) fn set_output(&mut self, output: Output) -> Option<Problem> {
        if output == self.output {
            return None;
        }
        let was_playing = self.is_playing;
        (self.buffer_frames, self.output) = (output.buffer_frames, output);
        self.disconnect(Device::unanswered(self.backend.now()));
        self.start_opening();
        self.wait_for_opening();
        if was_playing {
            self.resume();
        }
        self.substitution()
    }

    /// What to tell the player when the default device plays in place of the chosen one.
    pub(crate) fn substitution(&self) -> Option<Problem> {
        let playing = &self.device().ok()?.name;
        let chosen = self.output.device.as_ref().filter(|&chosen| chosen != playing)?;
        Some(Problem::new(
            format!("the chosen sound device \"{chosen}\" does not play, so the default one does"),
            "connect it, or choose another in the settings (audio.device)",
        ))
    }

    pub(super) fn start_opening(&mut self) {
        let output = Output { buffer_frames: self.buffer_frames, ..self.output.clone() };
        self.opening = Some(self.backend.open(&output));
    }

    pub(super) fn wait_for_opening(&mut self) {
        let Some(opening) = self.opening.take() else { return };
        // A page answers at once, and cannot wait.
        #[cfg(web)]
        let answer = opening.try_recv();
        #[cfg(not(web))]
        let answer = opening.recv_timeout(OPENING_PATIENCE);
        match answer {
            Ok(Ok(connection)) => self.connect(connection),
            Ok(Err(why)) => self.device = Device::Missing { why, since: self.backend.now() },
            Err(_) => self.opening = Some(opening),
        }
    }

    fn take_opened(&mut self, now: Instant) -> Option<Notice> {
        let answer = self.opening.as_ref().map(Opening::try_recv)?;
        self.opening.take_if(|_| !matches!(answer, Err(TryRecvError::Empty)))?;
        match (answer.ok().and_then(Result::ok), &mut self.device) {
            (Some(connection), Device::Missing { .. }) => {
                let name = connection.info.name.clone();
                self.connect(connection);
                Some(Notice::Back(name))
            }
            (connection, Device::Working { is_outdated, .. })
                if is_outdated.swap(false, Ordering::Relaxed) =>
            {
                let name = connection.as_ref()?.info.name.clone();
                self.connect(connection?);
                Some(Notice::Moved(name))
            }
            (Some(connection), Device::Working { info, .. }) if connection.info.name == info.name => {
                self.connect(connection);
                Some(Notice::Grown(self.buffer_frames))
            }
            (None, Device::Missing { since, .. }) => {
                *since = now;
                None
            }
            // A device that takes only one stream keeps the one that it has.
            (_, Device::Working { .. }) => None,
        }
    }

    /// The song goes on from where it is, with what was scheduled.
    fn connect(&mut self, Connection { info, remote, progress, keep_open, is_outdated }: Connection) {
        let now = self.backend.now();
        let from = self.time_at(now);
        self.follower.get_mut().attach(progress, now);
        let scheduled = self.effects.link().attach(remote, info.sample_rate);
        self.device = Device::Working { info, _keep_open: keep_open, is_outdated };
        self.fade(self.fade_level, Duration::ZERO);
        self.start(Segment { from, ..self.segment() });
        self.effects.link().schedule_again(scheduled);
    }

    fn disconnect(&mut self, missing: Device) {
        self.pause();
        self.follower.get_mut().detach();
        self.effects.link().remote = None;
        (self.device, self.opening) = (missing, None);
    }
}
