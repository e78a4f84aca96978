//! What the game needs of a platform's sound: a device that pulls from the mixer, and the time.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{Receiver, Sender};

use rtrb::Consumer;

use super::mixer::{Progress, Remote};
use crate::base::diagnostic::Problem;
use crate::base::instant::Instant;
use crate::session::settings::Settings;

pub(super) trait Backend {
    /// Starts a new mixer on a device. It never waits: the answer comes when it is known.
    fn open(&self, output: &Output) -> Opening;

    /// On the clock of the mixer's reports.
    fn now(&self) -> Instant;
}

/// The player's choice of device.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Output {
    /// One of [`super::device_names`]. With none, or one that does not work, the system's default plays.
    pub device: Option<String>,
    pub buffer_frames: u32,
}

impl Output {
    pub(crate) fn of(settings: &Settings) -> Self {
        Self {
            device: settings.audio.device().map(String::from),
            buffer_frames: settings.audio.buffer_frames,
        }
    }
}

#[cfg(any(test, feature = "bench"))]
impl Default for Output {
    fn default() -> Self {
        Self::of(&Settings::default())
    }
}

/// The device that is playing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct DeviceInfo {
    pub name: String,
    pub sample_rate: u32,
    pub buffer_frames: u32,
}

/// A running stream. Dropping `keep_open` closes it.
pub(super) struct Connection {
    pub info: DeviceInfo,
    pub remote: Remote,
    pub progress: Consumer<Progress>,
    pub keep_open: Sender<()>,
    /// Set when the system's default device has become another. This stream plays on where it is.
    pub is_outdated: Arc<AtomicBool>,
}

pub(super) type Opening = Receiver<Result<Connection, Problem>>;

pub(super) fn no_device(why: &str) -> Problem {
    Problem::new(
        format!("no sound device works ({why}), so the game plays without sound"),
        "connect one, or start the sound server; the game takes it up by itself",
    )
}
