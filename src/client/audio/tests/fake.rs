//! A sound device in simulated time, which drives the real mixer and keeps what it "plays".

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use crate::client::audio::backend::{Backend, Connection, Opening, no_device};
use crate::client::audio::mixer::Mixer;
use crate::client::audio::{Audio, DeviceInfo, Music, Notice, Output, clicks};
use crate::session::clock::MAP_CONVENTION;

pub const SAMPLE_RATE: u32 = 16_000;
/// A third of the frames that are asked for, as the sample rate is a third of the usual.
const BUFFER_DIVISOR: u32 = 3;
const TICK: f64 = 0.001;

#[derive(Clone, Copy)]
pub struct Habits {
    /// It asks for this many buffers at a time.
    pub burst: usize,
    /// Its own second, in real ones.
    pub speed: f64,
    /// The most by which it misstates its delay, in seconds.
    pub noise: f64,
}

pub const STEADY: Habits = Habits { burst: 1, speed: 1.0, noise: 0.0 };

pub struct Rig {
    pub audio: Audio,
    pub device: Rc<Fake>,
    /// Whether the device has stopped asking for sound.
    pub is_stalled: bool,
    pub notices: Vec<Notice>,
    habits: Habits,
    /// Each frame given to the device: the second at which it is heard, and its left sample.
    heard_at: Vec<f64>,
    samples: Vec<f32>,
    /// So many of them have been searched for clicks.
    checked: usize,
}

pub struct Fake {
    /// Whether it can be opened.
    pub is_plugged: Cell<bool>,
    pub name: Cell<&'static str>,
    /// Of the latest stream.
    pub is_outdated: RefCell<Arc<AtomicBool>>,
    epoch: Instant,
    secs: Cell<f64>,
    mixer: RefCell<Option<(Mixer, usize)>>,
}

impl Fake {
    fn instant(&self, secs: f64) -> Instant {
        self.epoch + Duration::from_secs_f64(secs)
    }
}

impl Backend for Rc<Fake> {
    fn open(&self, output: &Output) -> Opening {
        let (mixer, remote, progress) = Mixer::new(SAMPLE_RATE);
        let buffer_frames = output.buffer_frames / BUFFER_DIVISOR;
        let info = DeviceInfo { name: self.name.get().into(), sample_rate: SAMPLE_RATE, buffer_frames };
        let connection =
            Connection { info, remote, progress, keep_open: mpsc::channel().0, is_outdated: Arc::default() };
        self.is_outdated.replace(Arc::clone(&connection.is_outdated));
        self.mixer.replace(self.is_plugged.get().then_some((mixer, buffer_frames as usize)));
        let (answer, opening) = mpsc::channel();
        answer
            .send(if self.is_plugged.get() { Ok(connection) } else { Err(no_device("unplugged")) })
            .unwrap();
        opening
    }

    fn now(&self) -> Instant {
        self.instant(self.secs.get())
    }
}

impl Rig {
    pub fn new(habits: Habits, is_plugged: bool) -> Self {
        let (epoch, secs, mixer) = (Instant::now(), Cell::new(0.0), RefCell::new(None));
        let device = Rc::new(Fake {
            is_plugged: Cell::new(is_plugged),
            name: Cell::new("fake"),
            is_outdated: RefCell::default(),
            epoch,
            secs,
            mixer,
        });
        let mut audio = Audio::open_in(Box::new(Rc::clone(&device)), Output::default());
        audio.load(Music::open("clicks", clicks::wav(30, 11_025, 0)).unwrap());
        let (notices, heard_at, samples) = Default::default();
        Self { audio, device, is_stalled: false, notices, habits, heard_at, samples, checked: 0 }
    }

    pub fn unplug(&mut self) {
        self.device.is_plugged.set(false);
        self.device.mixer.take();
    }

    /// Lets time pass with the game's thread held up.
    pub fn idle(&mut self, secs: f64) {
        for _ in 0..(secs / TICK).round() as usize {
            self.device.secs.set(self.device.secs.get() + TICK);
            self.serve();
        }
    }

    /// Lets time pass in frames of 10 ms, and checks that the clock never goes back.
    pub fn run(&mut self, secs: f64) {
        for _ in 0..(secs * 100.0).round() as usize {
            let before = self.audio.now();
            self.idle(0.01);
            self.notices.extend(self.audio.update());
            assert!(self.audio.now() >= before);
        }
    }

    /// The device tops its queue up whenever only one buffer is left in it.
    fn serve(&mut self) {
        let mut mixer = self.device.mixer.borrow_mut();
        let Some((mixer, frames)) = mixer.as_mut().filter(|_| !self.is_stalled) else { return };
        let (now, frame_secs) = (self.device.secs.get(), 1.0 / (f64::from(SAMPLE_RATE) * self.habits.speed));
        let mut next = self.heard_at.last().map_or(now, |last| (last + frame_secs).max(now));
        if next - now > *frames as f64 * frame_secs {
            return;
        }
        for _ in 0..self.habits.burst {
            mixer.wait_for_music(*frames);
            let wobble = (self.samples.len() as f64).powi(2).sin() * self.habits.noise;
            let (at, delay) = (self.device.instant(now), (next - now + wobble).max(0.0));
            mixer.render(*frames, at, Duration::from_secs_f64(delay), |frame| {
                self.heard_at.push(next);
                self.samples.push(frame[0]);
                next += frame_secs;
            });
        }
    }

    /// The left samples from the one that was heard at song time zero, if the song has played without a break.
    pub fn heard_since_zero(&self) -> Vec<f32> {
        let last = self.heard_at.partition_point(|&secs| secs <= self.device.secs.get()) - 1;
        let secs = self.audio.time_at(self.device.instant(self.heard_at[last])).secs_f64();
        self.samples[last - (secs * f64::from(SAMPLE_RATE)).round() as usize..].to_vec()
    }

    /// For each click since the last call, the song second that the clock gave when it was heard.
    pub fn heard_clicks(&mut self) -> Vec<f64> {
        let start = std::mem::replace(&mut self.checked, self.samples.len());
        let found = clicks::find(&self.samples[start..], SAMPLE_RATE).into_iter();
        let heard = found.map(|secs| self.heard_at[start + (secs * f64::from(SAMPLE_RATE)).round() as usize]);
        let past = heard.filter(|&secs| secs <= self.device.secs.get());
        past.map(|secs| self.audio.time_at(self.device.instant(secs)).secs_f64()).collect()
    }

    /// Plays on, and checks the clock against every click of the song that is heard.
    #[track_caller]
    pub fn assert_in_time(&mut self, secs: f64, within_ms: f64) {
        self.heard_clicks();
        self.run(secs);
        let errors: Vec<_> = self
            .heard_clicks()
            .iter()
            .map(|time| clicks::error(time + MAP_CONVENTION.secs_f64()) * 1e3)
            .collect();
        assert!(errors.len() >= secs as usize && errors.iter().all(|ms| ms.abs() < within_ms), "{errors:?}");
    }
}
