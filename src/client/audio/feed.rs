//! Decodes, stretches and resamples a run on a thread, a little ahead of the device.

use std::thread;
use std::time::Duration;

use rtrb::{Consumer, RingBuffer};

use super::decode::{Frame, Frames, Recording, SILENCE, Tape};
use super::resample::{REACH, Resampler};
use super::stretch::Stretcher;
use crate::session::clock::{Pitch, Run};

/// All that is ever held of a song's decoded sound.
const AHEAD_SECS: usize = 2;
/// The position in the song is exact at the edges of each block, and a straight line between them.
const BLOCK_FRAMES: usize = 256;
const REST: Duration = Duration::from_millis(40);
/// The stretcher starts this many frames early, to be settled by the first one that is heard.
const STRETCH_RUN_UP: i64 = 4096;

/// A run's frames at the device's sample rate.
pub struct Playback {
    resampler: Resampler,
    /// The resampler's position after so many seconds.
    position: Box<dyn Fn(f64) -> f64>,
    device_rate: f64,
    done: u64,
}

impl Playback {
    pub fn new(recording: &Recording, run: Run, device_rate: u32) -> Self {
        let (song_rate, device_rate) = (f64::from(recording.sample_rate()), f64::from(device_rate));
        let step = song_rate / device_rate;
        if run.rate.pitch() == Pitch::Kept
            && let Ok(stretcher) = Stretcher::new(recording, run, -STRETCH_RUN_UP)
        {
            let resampler = Resampler::new(Box::new(stretcher), -STRETCH_RUN_UP, step);
            return Self {
                resampler,
                position: Box::new(move |secs| secs * song_rate),
                device_rate,
                done: 0,
            };
        }
        let position = Box::new(move |secs| run.audio_position(secs) * song_rate);
        let first = position(0.0).floor() as i64 - REACH;
        let resampler =
            Resampler::new(Box::new(Tape::new(recording, first)), first, step * run.rate.fastest());
        Self { resampler, position, device_rate, done: 0 }
    }
}

impl Frames for Playback {
    fn read(&mut self, out: &mut [Frame]) {
        for block in out.chunks_mut(BLOCK_FRAMES) {
            let edges = [self.done, self.done + block.len() as u64];
            let [from, to] = edges.map(|frame| (self.position)(frame as f64 / self.device_rate));
            let step = (to - from) / block.len() as f64;
            for (index, frame) in block.iter_mut().enumerate() {
                *frame = self.resampler.at(from + step * index as f64);
            }
            self.done = edges[1];
        }
    }
}

/// The thread ends when the queue that this returns is dropped.
pub fn start(recording: Recording, run: Run, device_rate: u32) -> Consumer<Frame> {
    let (mut producer, consumer) = RingBuffer::new(AHEAD_SECS * device_rate as usize);
    // Without a thread the queue is abandoned, which plays as silence.
    let _ = thread::Builder::new().name("song".into()).spawn(move || {
        let (mut playback, mut block) =
            (Playback::new(&recording, run, device_rate), [SILENCE; BLOCK_FRAMES]);
        while !producer.is_abandoned() {
            match producer.write_chunk_uninit(BLOCK_FRAMES) {
                Ok(room) => {
                    playback.read(&mut block);
                    room.fill_from_iter(block);
                }
                Err(_) => thread::sleep(REST),
            }
        }
    });
    consumer
}
