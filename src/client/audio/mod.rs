//! Sound: the device, the song's transport and its clock, and sound effects.
//!
//! ```text
//! file -- decode -- stretch -- resample --queue--> mixer --> device
//!                    any thread: Effects --queue-->   '--queue--> reports --> Clock
//! ```

#[cfg(any(test, feature = "bench"))]
pub(crate) mod clicks;
mod decode;
mod effects;
mod feed;
mod mixer;
mod output;
mod preview;
mod resample;
mod sample;
mod song;
mod sound;
mod stretch;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::sync::LazyLock;
use std::sync::mpsc::{Sender, TryRecvError};
use std::time::{Duration, Instant};

pub(crate) use effects::{Effects, Volumes};
use mixer::{Order, Progress};
use output::{Connection, Opening};
pub(crate) use output::{DeviceInfo, Output, device_names};
pub(crate) use preview::Preview;
use rtrb::Consumer;
pub(crate) use sample::Sample;
pub(crate) use song::Song;
pub(crate) use sound::Sound;

use crate::clock::{Clock, Offsets, Rate, Run};
use crate::diagnostic::Problem;
use crate::time::SongTime;

/// A device whose callback has not run for this long is lost. The clock stands still meanwhile.
const LOST_AFTER: Duration = Duration::from_millis(750);
const RETRY_AFTER: Duration = Duration::from_secs(1);
/// How long the game waits for a device that is being opened, before it goes on without one.
const OPENING_PATIENCE: Duration = Duration::from_secs(3);
const VOLUME_GLIDE: Duration = Duration::from_millis(20);

/// News of the sound device.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Notice {
    /// It has stopped, and the song is paused. Playing on uses a silent clock.
    Lost(Problem),
    /// The device of this name plays now. A song that was playing silently goes on aloud.
    Back(String),
}

/// What the device has told of itself, and the clock that follows it.
struct Follower {
    clock: Clock,
    progress: Option<Consumer<Progress>>,
    /// Counts runs, so that reports of an earlier one are told apart.
    run: u64,
    last_report: Instant,
    latency: Duration,
}

impl Follower {
    fn catch_up(&mut self) -> &mut Clock {
        while let Some(Progress { report, run }) = self.progress.as_mut().and_then(|queue| queue.pop().ok()) {
            self.clock.observe(report);
            if let Some((_, origin)) = run.filter(|&(run, _)| run == self.run) {
                self.clock.start_on_device(origin);
            }
            self.last_report = self.last_report.max(report.at);
            self.latency = Duration::from_secs_f64((report.written - report.heard).max(0.0));
        }
        &mut self.clock
    }
}

enum Device {
    Working { info: DeviceInfo, _keep_open: Sender<()> },
    Missing { why: Problem, since: Instant, opening: Option<Opening> },
}

/// What lies outside. Tests put a fake device and their own time here.
struct World {
    open: Box<dyn Fn(&Output) -> Opening>,
    now: Box<dyn Fn() -> Instant>,
}

pub(crate) struct Audio {
    world: World,
    output: Output,
    device: Device,
    follower: RefCell<Follower>,
    effects: Effects,
    song: Song,
    is_playing: bool,
    fade_level: f32,
}

impl Audio {
    /// With no device, [`Self::device`] says why, the clock runs silently, and the search goes on.
    pub(crate) fn open(output: Output) -> Self {
        Self::open_in(World { open: Box::new(output::open), now: Box::new(Instant::now) }, output)
    }

    fn open_in(world: World, output: Output) -> Self {
        let (opening, now) = ((world.open)(&output), (world.now)());
        LazyLock::force(&sound::SAMPLES);
        let follower = Follower {
            clock: Clock::default(),
            progress: None,
            run: 0,
            last_report: now,
            latency: Duration::ZERO,
        };
        let mut audio = Self {
            world,
            output,
            device: Device::Missing { why: unanswered(), since: now, opening: None },
            follower: RefCell::new(follower),
            effects: Effects::default(),
            song: Song::silent(),
            is_playing: false,
            fade_level: 1.0,
        };
        audio.wait_for(opening);
        audio
    }

    /// Watches the device. Call it every frame.
    pub(crate) fn update(&mut self) -> Option<Notice> {
        let now = (self.world.now)();
        self.effects.link().free_spent();
        match &mut self.device {
            Device::Working { info, .. } => {
                let follower = self.follower.get_mut();
                // A full queue has dropped the latest reports, so their absence means nothing.
                if follower.progress.as_ref().is_some_and(|queue| queue.slots() == queue.buffer().capacity())
                {
                    follower.last_report = now;
                }
                follower.catch_up();
                if now.saturating_duration_since(follower.last_report) < LOST_AFTER + follower.latency {
                    return None;
                }
                let why = Problem::new(
                    format!("the sound device ({}) has stopped", info.name),
                    "connect it or another one, and the sound comes back by itself; or go on without sound",
                );
                self.pause();
                self.disconnect(why.clone());
                Some(Notice::Lost(why))
            }
            Device::Missing { since, opening, .. } => {
                match opening.as_ref().map(Opening::try_recv) {
                    Some(Ok(Ok(connection))) => {
                        let name = connection.info.name.clone();
                        self.connect(connection);
                        return Some(Notice::Back(name));
                    }
                    Some(Err(TryRecvError::Empty)) => {}
                    Some(_) => (*since, *opening) = (now, None),
                    None if now - *since >= RETRY_AFTER => *opening = Some((self.world.open)(&self.output)),
                    None => {}
                }
                None
            }
        }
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
        self.follower.borrow().latency
    }

    /// How often this device has run out of sound. A larger buffer helps.
    pub(crate) fn dropouts(&self) -> u32 {
        self.follower.borrow().clock.dropouts()
    }

    pub(crate) fn effects(&self) -> Effects {
        self.effects.clone()
    }

    /// Changes the device or its buffer, and waits until it plays.
    pub(crate) fn set_output(&mut self, output: Output) {
        if output != self.output {
            let was_playing = self.is_playing;
            self.output = output;
            self.pause();
            self.disconnect(unanswered());
            self.wait_for((self.world.open)(&self.output));
            if was_playing {
                self.resume();
            }
        }
    }

    pub(crate) fn set_volumes(&mut self, volumes: Volumes) {
        if std::mem::replace(&mut self.effects.link().volumes, volumes) != volumes {
            self.fade(self.fade_level, VOLUME_GLIDE);
        }
    }

    pub(crate) fn set_offsets(&mut self, offsets: Offsets) {
        if offsets != self.run().offsets {
            self.cue(Run { from: self.now(), offsets, ..self.run() });
        }
    }

    pub(crate) fn set_rate(&mut self, rate: Rate) {
        if rate != self.run().rate {
            self.cue(Run { from: self.now(), rate, ..self.run() });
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
    pub(crate) fn load(&mut self, song: Song) {
        self.pause();
        self.song = song;
        self.cue(Run { offsets: self.run().offsets, ..Run::default() });
        self.fade(1.0, Duration::ZERO);
    }

    /// Any time will do, in the lead-in and past the end too. The clock stands there until that is heard.
    pub(crate) fn play(&mut self, from: SongTime) {
        self.is_playing = true;
        self.seek(from);
    }

    pub(crate) fn pause(&mut self) {
        if std::mem::take(&mut self.is_playing) {
            self.follower.get_mut().catch_up().pause((self.world.now)());
            let mut link = self.effects.link();
            link.run = None;
            link.send(Order::Stop);
        }
    }

    pub(crate) fn resume(&mut self) {
        if !self.is_playing {
            self.play(self.now());
        }
    }

    /// Moves to `time`, playing or paused as before.
    pub(crate) fn seek(&mut self, time: SongTime) {
        self.cue(Run { from: time, ..self.run() });
    }

    pub(crate) fn is_playing(&self) -> bool {
        self.is_playing
    }

    /// The song time that is being heard. It never goes back, except by a seek.
    pub(crate) fn now(&self) -> SongTime {
        self.time_at((self.world.now)())
    }

    /// The song time at which a key was stamped. Instants before the last seek or resume give its time.
    pub(crate) fn time_at(&self, instant: Instant) -> SongTime {
        self.follower.borrow_mut().catch_up().time_at(instant)
    }

    /// The song time to draw: [`Self::now`] with the visual offset.
    pub(crate) fn shown(&self) -> SongTime {
        let now = (self.world.now)();
        self.follower.borrow_mut().catch_up().shown_at(now)
    }

    fn run(&self) -> Run {
        self.follower.borrow().clock.run()
    }

    fn cue(&mut self, run: Run) {
        let follower = self.follower.get_mut();
        follower.run += 1;
        follower.clock.cue(run);
        match &self.device {
            _ if !self.is_playing => {}
            Device::Missing { .. } => follower.clock.start_silently((self.world.now)()),
            Device::Working { info, .. } => {
                let music =
                    self.song.0.clone().map(|recording| feed::start(recording, run, info.sample_rate));
                let mut link = self.effects.link();
                link.run = Some(run);
                link.send(Order::Start { run: follower.run, music });
            }
        }
    }

    fn wait_for(&mut self, opening: Opening) {
        let (why, opening) = match opening.recv_timeout(OPENING_PATIENCE) {
            Ok(Ok(connection)) => return self.connect(connection),
            Ok(Err(why)) => (why, None),
            Err(_) => (unanswered(), Some(opening)),
        };
        self.device = Device::Missing { why, since: (self.world.now)(), opening };
    }

    fn connect(&mut self, Connection { info, remote, progress, keep_open }: Connection) {
        let from = self.now();
        let follower = self.follower.get_mut();
        follower.clock.forget_device();
        (follower.progress, follower.last_report) = (Some(progress), (self.world.now)());
        {
            let mut link = self.effects.link();
            (link.remote, link.sample_rate) = (Some(remote), f64::from(info.sample_rate));
        }
        self.device = Device::Working { info, _keep_open: keep_open };
        self.fade(self.fade_level, Duration::ZERO);
        self.seek(from);
    }

    fn disconnect(&mut self, why: Problem) {
        let follower = self.follower.get_mut();
        (follower.progress, follower.latency) = (None, Duration::ZERO);
        self.effects.link().remote = None;
        self.device = Device::Missing { why, since: (self.world.now)(), opening: None };
    }
}

fn unanswered() -> Problem {
    output::no_device("it does not answer")
}
