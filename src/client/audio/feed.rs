//! Decodes, stretches and resamples a segment in the background, a little ahead of the device.

use std::time::Duration;

use rtrb::{Consumer, RingBuffer};

use super::resample::{REACH, Resampler};
use super::stretch::Stretcher;
use crate::base::background;
use crate::formats::audio::{FrameReader, Recording, SILENCE, Stereo, StereoStream};
use crate::session::clock::{Pitch, Segment};

/// All that is ever held of a song's decoded sound.
const AHEAD_SECS: usize = 2;
/// The position in the song is exact at the edges of each block, and a straight line between them.
const BLOCK_FRAMES: usize = 256;
const REST: Duration = Duration::from_millis(40);
/// The stretcher starts this many frames early, to be settled by the first one that is heard.
const STRETCH_RUN_UP: i64 = 4096;

/// A segment's frames at the device's sample rate.
pub struct Renderer {
    resampler: Resampler,
    /// The resampler's position after so many seconds.
    position: Box<dyn Fn(f64) -> f64>,
    device_rate: f64,
    done: u64,
}

impl Renderer {
    pub fn new(recording: &Recording, segment: Segment, device_rate: u32) -> Self {
        let (song_rate, device_rate) = (f64::from(recording.sample_rate()), f64::from(device_rate));
        let step = song_rate / device_rate;
        if segment.rate.pitch() == Pitch::Kept
            && let Ok(stretcher) = Stretcher::new(recording, segment, -STRETCH_RUN_UP)
        {
            let resampler = Resampler::new(Box::new(stretcher), -STRETCH_RUN_UP, step);
            return Self {
                resampler,
                position: Box::new(move |secs| secs * song_rate),
                device_rate,
                done: 0,
            };
        }
        let position = Box::new(move |secs| segment.audio_position(secs) * song_rate);
        let first = position(0.0).floor() as i64 - REACH;
        let resampler = Resampler::new(
            Box::new(FrameReader::new(recording, first)),
            first,
            step * segment.rate.fastest(),
        );
        Self { resampler, position, device_rate, done: 0 }
    }
}

impl StereoStream for Renderer {
    fn read(&mut self, out: &mut [Stereo]) {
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

/// The work ends when the queue that this returns is dropped.
pub fn start(recording: Recording, segment: Segment, device_rate: u32) -> Consumer<Stereo> {
    let (mut producer, consumer) = RingBuffer::new(AHEAD_SECS * device_rate as usize);
    // Without a thread the queue is abandoned, which plays as silence.
    background::repeat("song", move || {
        let (mut renderer, mut block) =
            (Renderer::new(&recording, segment, device_rate), [SILENCE; BLOCK_FRAMES]);
        move || {
            while !producer.is_abandoned() {
                let Ok(room) = producer.write_chunk_uninit(BLOCK_FRAMES) else { return Some(REST) };
                renderer.read(&mut block);
                room.fill_from_iter(block);
            }
            None
        }
    });
    consumer
}
