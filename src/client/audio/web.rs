//! The browser's sound backend. It carries out the mixer's orders with buffers that the browser starts on time.
//!
//! That needs no thread of ours, and unlike a worklet it is allowed over plain HTTP. See `web/src/sound.js`.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, TryRecvError};
use std::sync::{Arc, Weak};
use std::time::Duration;

use rtrb::{Consumer, Producer, RingBuffer};
use serde::Deserialize;

use super::Sample;
use super::backend::{Backend, Connection, DeviceInfo, Opening, Output};
use super::mixer::{LATE_SECS, MAX_ORDERS, Order, Progress, READY_SECS, Remote, Voice};
use crate::base::diagnostic::Problem;
use crate::base::instant::Instant;
use crate::base::{background, page};
use crate::formats::audio::Stereo;
use crate::session::clock::DeviceReport;

/// The browser has this much of the song, so that only a longer stall makes a gap.
const AHEAD_SECS: f64 = 3.0;
const CHUNK_FRAMES: usize = 4096;
const REPORT_EVERY: Duration = Duration::from_millis(8);

pub(crate) fn device_names() -> Vec<String> {
    Vec::new()
}

pub(super) struct Native;

impl Backend for Native {
    fn now(&self) -> Instant {
        Instant::now()
    }

    fn open(&self, _output: &Output) -> Opening {
        let (answer, opening) = mpsc::channel();
        let blocked = || {
            let fix = "tap the page or press a key; if that does not help, allow sound for this site";
            Problem::new("the browser blocks the sound, so the game plays without it", fix)
        };
        let _ = answer.send(page::ask::<Option<_>>("sound.rate", ()).map(connect).ok_or_else(blocked));
        opening
    }
}

fn connect(sample_rate: u32) -> Connection {
    let ((order_sender, orders), (progress, progress_receiver)) =
        (RingBuffer::new(4 * MAX_ORDERS), RingBuffer::new(1 << 12));
    let (keep_open, closed) = mpsc::channel();
    let mut graph = Graph {
        orders,
        progress,
        sample_rate: sample_rate.into(),
        playing: None,
        samples: BTreeMap::new(),
        reported: None,
    };
    background::repeat("sound", || {
        move || {
            let is_open = closed.try_recv() == Err(TryRecvError::Empty);
            graph.step();
            is_open.then_some(Duration::ZERO)
        }
    });
    Connection {
        info: DeviceInfo { name: "the browser".into(), sample_rate, buffer_frames: CHUNK_FRAMES as u32 },
        remote: Remote { orders: order_sender, spent: RingBuffer::new(0).1 },
        progress: progress_receiver,
        keep_open,
        is_outdated: Arc::default(),
    }
}

/// In seconds of the browser's stream.
#[derive(Deserialize)]
struct Reading {
    at: Instant,
    heard: f64,
    /// What is being mixed.
    current: f64,
    /// The earliest at which a buffer is sure to start on time.
    soonest: f64,
}

struct Playing {
    segment: u64,
    music: Option<Consumer<Stereo>>,
    /// The frame of the stream at which it begins, once its music is ready.
    origin: Option<i64>,
    /// Frames of music that have been taken.
    taken: i64,
    /// For the origin.
    waiting: Vec<Voice>,
}

struct Graph {
    orders: Consumer<Order>,
    progress: Producer<Progress>,
    sample_rate: f64,
    playing: Option<Playing>,
    /// Those that the page has a copy of, by their address, which no other takes while this is held.
    samples: BTreeMap<usize, Weak<Vec<[i16; 2]>>>,
    reported: Option<Instant>,
}

impl Graph {
    fn step(&mut self) {
        while let Ok(order) = self.orders.pop() {
            self.carry_out(order);
        }
        let Some(reading) = page::ask::<Option<Reading>>("sound.clock", ()) else { return };
        self.schedule(&reading);
        if self.reported.is_none_or(|reported| reading.at - reported >= REPORT_EVERY) {
            self.reported = Some(reading.at);
            let Reading { at, heard, current, .. } = reading;
            // The browser's stream runs on, whatever it has been given.
            let report = DeviceReport { at, heard, written: f64::INFINITY, ran_dry: false };
            let latency = Duration::try_from_secs_f64(current - heard).unwrap_or_default();
            let segment = self
                .playing
                .as_ref()
                .and_then(|playing| Some((playing.segment, playing.origin? as f64 / self.sample_rate)));
            let _ = self.progress.push(Progress { report, latency, segment });
        }
    }

    fn carry_out(&mut self, order: Order) {
        match order {
            Order::Start { segment, music } => {
                page::tell("sound.stop", ());
                self.playing = Some(Playing { segment, music, origin: None, taken: 0, waiting: Vec::new() });
            }
            Order::Stop => {
                page::tell("sound.stop", ());
                self.playing = None;
            }
            Order::Gain { target, frames } => {
                page::tell("sound.gain", (target, f64::from(frames) / self.sample_rate))
            }
            Order::Play(voice) if voice.due.is_none() => self.play(&voice, None),
            Order::Play(voice) => self
                .playing
                .as_mut()
                .into_iter()
                .zip([voice])
                .for_each(|(playing, voice)| playing.waiting.push(voice)),
        }
    }

    fn schedule(&mut self, reading: &Reading) {
        let (Some(playing), rate) = (&mut self.playing, self.sample_rate) else { return };
        let is_ready = playing.music.as_ref().is_none_or(|music| music.slots() as f64 >= READY_SECS * rate);
        playing.origin = playing.origin.or(is_ready.then(|| (reading.soonest * rate).ceil() as i64));
        let Some(origin) = playing.origin else { return };
        while let start = (origin + playing.taken) as f64 / rate
            && start < reading.current + AHEAD_SECS
            && let Some(Ok(chunk)) = playing.music.as_mut().map(|music| music.read_chunk(CHUNK_FRAMES))
        {
            let mut bytes = Vec::with_capacity(CHUNK_FRAMES * size_of::<Stereo>());
            chunk.into_iter().flatten().for_each(|sample| bytes.extend_from_slice(&sample.to_le_bytes()));
            page::send("sound.music", [start], &bytes);
            playing.taken += CHUNK_FRAMES as i64;
        }
        for voice in std::mem::take(&mut playing.waiting) {
            self.play(&voice, voice.due.map(|due| (origin + due) as f64 / rate));
        }
    }

    fn play(&mut self, Voice { sample, gain, .. }: &Voice, start: Option<f64>) {
        if !sample.frames.is_empty() {
            page::tell("sound.play", (self.lend(sample), gain, start, LATE_SECS));
        }
    }

    /// Gives the number by which the page knows it.
    fn lend(&mut self, sample: &Sample) -> usize {
        let address = Arc::as_ptr(&sample.frames).addr();
        if self.samples.insert(address, Arc::downgrade(&sample.frames)).is_none() {
            let bytes: Vec<u8> =
                sample.frames.as_flattened().iter().flat_map(|sample| sample.to_le_bytes()).collect();
            page::send("sound.keep", (address, sample.sample_rate), &bytes);
            for (gone, _) in self.samples.extract_if(.., |_, sample| sample.strong_count() == 0) {
                page::tell("sound.forget", [gone]);
            }
        }
        address
    }
}
