//! Sound: the device, the song's transport and its clock, and sound effects.
//!
//! ```text
//! file -- decode -- stretch -- resample --queue--> mixer --> device
//!               any thread: SoundEffects --queue-->   '--queue--> reports --> Clock
//! ```

mod backend;
#[cfg(any(test, feature = "bench"))]
pub(crate) mod clicks;

mod effects;
mod excerpt;
mod feed;
mod follower;
mod mixdown;
mod mixer;
mod music;
#[cfg_attr(web, path = "web.rs")]
mod native;
mod resample;
mod sample;
mod sound;
mod stretch;
#[cfg(test)]
pub(crate) mod tests;
mod watch;

use std::cell::RefCell;
use std::sync::LazyLock;
use std::time::Duration;

use backend::{Backend, Opening};
pub(crate) use backend::{DeviceInfo, Output};
pub(crate) use effects::{SoundEffects, Volumes};
pub(crate) use excerpt::Excerpt;
use follower::Follower;
pub(crate) use mixdown::Mixdown;
use mixer::Order;
pub(crate) use music::Music;
pub(crate) use native::device_names;
pub(crate) use sample::Sample;
pub(crate) use sound::Sound;
use watch::Device;
pub(crate) use watch::Notice;

use crate::base::diagnostic::Problem;
use crate::base::instant::Instant;
use crate::base::time::SongTime;
use crate::session::clock::{Offsets, Rate, Segment};

const VOLUME_GLIDE: Duration = Duration::from_millis(20);

pub(crate) struct Audio {
    backend: Box<dyn Backend>,
    output: Output,
    /// The setting, or more where that proved too small.
    buffer_frames: u32,
    device: Device,
    opening: Option<Opening>,
    follower: RefCell<Follower>,
    effects: SoundEffects,
    song: Music,
    is_playing: bool,
    fade_level: f32,
    cues: u64,
}

impl Audio {
    /// With no device, [`Self::device`] says why, the clock runs silently, and the search goes on.
    pub(crate) fn open(output: Output) -> Self {
        Self::open_in(Box::new(native::Native), output)
    }

    fn open_in(backend: Box<dyn Backend>, output: Output) -> Self {
        let mut audio = Self {
            device: Device::unanswered(backend.now()),
            backend,
            buffer_frames: output.buffer_frames,
            output,
            opening: None,
            follower: RefCell::default(),
            effects: SoundEffects::default(),
            song: Music::silent(),
            is_playing: false,
            fade_level: 1.0,
            cues: 0,
        };
        audio.start_opening();
        #[cfg(not(web))]
        LazyLock::force(&sound::SAMPLES);
        audio.wait_for_opening();
        audio
    }

    /// The device that plays, or why none does.
    pub(crate) fn device(&self) -> Result<&DeviceInfo, &Problem> {
        match &self.device {
            Device::Working { info, .. } => Ok(info),
            Device::Missing { why, .. } => Err(why),
        }
    }

    /// The longest that a hit sound takes from here to the ear, by the device's word.
    pub(crate) fn latency(&self) -> Duration {
        self.follower.borrow().latency()
    }

    /// How often the device has run out of sound in mid-song.
    pub(crate) fn dropouts(&self) -> u32 {
        self.follower.borrow().dropouts
    }

    pub(crate) fn effects(&self) -> SoundEffects {
        self.effects.clone()
    }

    pub(crate) fn set_volumes(&mut self, volumes: Volumes) {
        if std::mem::replace(&mut self.effects.link().volumes, volumes) != volumes {
            self.fade(self.fade_level, VOLUME_GLIDE);
        }
    }

    pub(crate) fn set_offsets(&mut self, offsets: Offsets) {
        if offsets != self.segment().offsets {
            self.cue(Segment { from: self.now(), offsets, ..self.segment() });
        }
    }

    pub(crate) fn set_rate(&mut self, rate: Rate) {
        if rate != self.segment().rate {
            self.cue(Segment { from: self.now(), rate, ..self.segment() });
        }
    }

    /// Takes the music to `level`, from 0 to 1, of its volume.
    pub(crate) fn fade(&mut self, level: f32, over: Duration) {
        self.fade_level = level;
        let mut link = self.effects.link();
        let (target, frames) = (level * link.volumes.music, (over.as_secs_f64() * link.sample_rate) as f32);
        link.send(Order::Gain { target: if target > 0.0 { target.min(1.0) } else { 0.0 }, frames });
    }

    /// Changes the song. It is paused at zero, at the normal rate and unfaded.
    pub(crate) fn load(&mut self, song: Music) {
        self.pause();
        self.song = song;
        self.cue(Segment { offsets: self.segment().offsets, ..Segment::default() });
        self.fade(1.0, Duration::ZERO);
    }

    /// Any time will do, in the lead-in and past the end too. The clock stands there until that is heard.
    pub(crate) fn play(&mut self, from: SongTime) {
        self.is_playing = true;
        self.seek(from);
    }

    pub(crate) fn pause(&mut self) {
        if std::mem::take(&mut self.is_playing) {
            self.follower.get_mut().catch_up().pause(self.backend.now());
            self.effects.link().change_segment(None, Order::Stop);
        }
    }

    pub(crate) fn resume(&mut self) {
        if !self.is_playing {
            self.play(self.now());
        }
    }

    /// Moves to `time`, playing or paused as before.
    pub(crate) fn seek(&mut self, time: SongTime) {
        self.cue(Segment { from: time, ..self.segment() });
    }

    pub(crate) fn is_playing(&self) -> bool {
        self.is_playing
    }

    /// It changes whenever the song starts afresh and so has no scheduled sounds: after a pause, a seek, or a
    /// new rate or offset.
    pub(crate) fn cue_count(&self) -> u64 {
        self.cues
    }

    /// The song time that is being heard. It never goes back, except by a seek.
    pub(crate) fn now(&self) -> SongTime {
        self.time_at(self.backend.now())
    }

    /// The song time at which a key was stamped. Instants before the last seek or resume give its time.
    pub(crate) fn time_at(&self, instant: Instant) -> SongTime {
        self.follower.borrow_mut().time_at(instant)
    }

    /// The song time to draw: [`Self::now`] with the visual offset.
    pub(crate) fn shown(&self) -> SongTime {
        let now = self.backend.now();
        self.follower.borrow_mut().catch_up().shown_at(now)
    }

    fn segment(&self) -> Segment {
        self.follower.borrow().clock.segment()
    }

    fn cue(&mut self, segment: Segment) {
        self.cues += 1;
        self.follower.get_mut().forget_earlier();
        self.start(segment);
    }

    fn start(&mut self, segment: Segment) {
        let follower = self.follower.get_mut();
        follower.segment += 1;
        follower.clock.cue(segment);
        if !self.is_playing {
            return;
        }
        let music = match &self.device {
            Device::Working { info, .. } => {
                self.song.0.clone().map(|recording| feed::start(recording, segment, info.sample_rate))
            }
            Device::Missing { .. } => {
                follower.clock.start_silently(self.backend.now());
                None
            }
        };
        self.effects.link().change_segment(Some(segment), Order::Start { segment: follower.segment, music });
    }
}
