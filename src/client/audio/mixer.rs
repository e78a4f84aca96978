//! What runs in the audio callback. Nothing here allocates, frees, locks or decodes: orders come in through
//! one wait-free queue, and reports and spent memory leave through two others.

use std::num::NonZero;
use std::time::Duration;

use rodio::Source;
use rodio::source::{Limit, LimitSettings};
use rtrb::{Consumer, Producer, RingBuffer};

use super::Sample;
use crate::base::instant::Instant;
use crate::formats::audio::{SILENCE, Stereo};
use crate::session::clock::DeviceReport;

pub const MAX_ORDERS: usize = 1024;
/// Sounding and scheduled together.
const MAX_VOICES: usize = 512;
/// Minutes of callbacks, for when the game's own thread is held up.
const MAX_REPORTS: usize = 1 << 15;
const BLOCK_FRAMES: usize = 256;
/// A segment starts when this much of it is ready.
pub const READY_SECS: f64 = 0.1;
/// A sound that is scheduled later than this is entered midway; otherwise it is heard whole.
pub const LATE_SECS: f64 = 0.1;
/// What is left of cut-off music after each frame. It dies away in a few milliseconds, with no click.
const TAIL_DECAY: f32 = 0.98;

pub enum Order {
    /// Ends the last segment, and starts this one when its music is ready.
    Start {
        segment: u64,
        music: Option<Consumer<Stereo>>,
    },
    Stop,
    /// Moves the music's gain to `target` over so many frames.
    Gain {
        target: f32,
        frames: f32,
    },
    Play(Voice),
}

pub struct Voice {
    pub sample: Sample,
    pub gain: f32,
    /// The frame of the segment at which it starts. Such a voice ends with the segment.
    pub due: Option<i64>,
    /// In the sample's frames.
    pub position: f64,
}

#[derive(Clone, Copy)]
pub struct Progress {
    pub report: DeviceReport,
    /// The longest that a sound which is asked for now takes to be heard.
    pub latency: Duration,
    /// The segment that is sounding, and the second of the stream at which it began.
    pub segment: Option<(u64, f64)>,
}

/// The ends of the mixer's queues that other threads hold.
pub struct Remote {
    pub orders: Producer<Order>,
    /// Orders that are done with. Empty it before each new order, and it never fills.
    pub spent: Consumer<Order>,
}

struct Playing {
    segment: u64,
    music: Option<Consumer<Stereo>>,
    /// The frame of the stream at which it began.
    origin: Option<u64>,
    /// Frames of music that were not ready in time. They are skipped, so that what follows is not late.
    owed: usize,
}

impl Playing {
    /// Silence is always ready.
    fn has_music_for(&self, frames: usize) -> bool {
        self.music.as_ref().is_none_or(|music| music.slots() >= frames || music.is_abandoned())
    }
}

pub struct Mixer {
    orders: Consumer<Order>,
    spent: Producer<Order>,
    progress: Producer<Progress>,
    sample_rate: f64,
    written: u64,
    /// Set when the device says that it has run out of sound, for the next report.
    pub ran_dry: bool,
    playing: Option<Playing>,
    voices: Vec<Voice>,
    gain: f32,
    gain_target: f32,
    gain_step: f32,
    last_music: Stereo,
    tail: Stereo,
    limiter: Limit<Block>,
}

impl Mixer {
    pub fn new(sample_rate: u32) -> (Self, Remote, Consumer<Progress>) {
        let (order_sender, orders) = RingBuffer::new(MAX_ORDERS);
        let (spent, spent_receiver) = RingBuffer::new(MAX_ORDERS + MAX_VOICES + 2);
        let (progress, progress_receiver) = RingBuffer::new(MAX_REPORTS);
        let limit = LimitSettings::new().with_threshold(-1.0).with_knee_width(1.0);
        let block = Block { frames: [SILENCE; BLOCK_FRAMES], next: 0, sample_rate };
        let mixer = Self {
            orders,
            spent,
            progress,
            sample_rate: f64::from(sample_rate),
            written: 0,
            ran_dry: false,
            playing: None,
            voices: Vec::with_capacity(MAX_VOICES),
            gain: 0.0,
            gain_target: 0.0,
            gain_step: 0.0,
            last_music: SILENCE,
            tail: SILENCE,
            limiter: block.limit(limit.with_attack(Duration::from_micros(100))),
        };
        (mixer, Remote { orders: order_sender, spent: spent_receiver }, progress_receiver)
    }

    /// Gives `count` frames to `emit`. The first of them will be heard `delay` after `at`.
    pub fn render(&mut self, count: usize, at: Instant, delay: Duration, mut emit: impl FnMut(Stereo)) {
        self.take_orders();
        let ready = (READY_SECS * self.sample_rate) as usize;
        if let Some(playing) = &mut self.playing
            && playing.has_music_for(ready)
        {
            playing.origin.get_or_insert(self.written);
        }
        let secs = |frames: u64| frames as f64 / self.sample_rate;
        let heard = secs(self.written) - delay.as_secs_f64();
        let report = DeviceReport {
            at,
            heard,
            written: secs(self.written + count as u64),
            ran_dry: std::mem::take(&mut self.ran_dry),
        };
        let segment =
            self.playing.as_ref().and_then(|playing| Some((playing.segment, secs(playing.origin?))));
        let latency = Duration::from_secs_f64((report.written - report.heard).max(0.0));
        let _ = self.progress.push(Progress { report, latency, segment });

        for done in (0..count).step_by(BLOCK_FRAMES) {
            let (mut frames, length) = ([SILENCE; BLOCK_FRAMES], BLOCK_FRAMES.min(count - done));
            self.mix_music(&mut frames[..length]);
            self.mix_voices(&mut frames[..length]);
            self.written += length as u64;
            let block = self.limiter.inner_mut();
            (block.frames, block.next) = (frames, 0);
            let mut limited = || self.limiter.next().unwrap_or(0.0).clamp(-1.0, 1.0);
            (0..length).for_each(|_| emit([limited(), limited()]));
        }
    }

    /// Lets the feeding thread catch up with a device that runs in simulated time.
    #[cfg(test)]
    pub fn wait_for_music(&mut self, count: usize) {
        self.take_orders();
        let wanted = count.max((READY_SECS * self.sample_rate) as usize);
        while self.playing.as_ref().is_some_and(|playing| !playing.has_music_for(wanted)) {
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    fn take_orders(&mut self) {
        while let Ok(order) = self.orders.pop() {
            self.carry_out(order);
        }
    }

    fn carry_out(&mut self, order: Order) {
        match order {
            Order::Start { segment, music } => {
                self.end_segment();
                self.playing = Some(Playing { segment, music, origin: None, owed: 0 });
            }
            Order::Stop => self.end_segment(),
            Order::Gain { target, frames } => {
                (self.gain_target, self.gain_step) = (target, (target - self.gain).abs() / frames.max(1.0));
                if frames < 1.0 {
                    self.gain = target;
                }
            }
            Order::Play(voice) if self.voices.len() < MAX_VOICES => self.voices.push(voice),
            Order::Play(_) => _ = self.spent.push(order),
        }
    }

    fn end_segment(&mut self) {
        if let Some(Playing { segment, music, .. }) = self.playing.take() {
            let _ = self.spent.push(Order::Start { segment, music });
        }
        for voice in self.voices.extract_if(.., |voice| voice.due.is_some()) {
            let _ = self.spent.push(Order::Play(voice));
        }
        self.tail = [self.tail[0] + self.last_music[0], self.tail[1] + self.last_music[1]];
        self.last_music = SILENCE;
    }

    fn mix_music(&mut self, out: &mut [Stereo]) {
        if let Some(Playing { music: Some(music), origin: Some(_), owed, .. }) = &mut self.playing {
            if let Ok(late) = music.read_chunk(music.slots().min(*owed)) {
                *owed -= late.len();
                late.commit_all();
            }
            for frame in out.iter_mut() {
                match if *owed == 0 { music.pop().ok() } else { None } {
                    Some(next) => *frame = next,
                    None => *owed += 1,
                }
            }
        }
        for frame in out {
            self.gain += (self.gain_target - self.gain).clamp(-self.gain_step, self.gain_step);
            self.last_music = [frame[0] * self.gain, frame[1] * self.gain];
            *frame = [self.last_music[0] + self.tail[0], self.last_music[1] + self.tail[1]];
            self.tail = [self.tail[0] * TAIL_DECAY, self.tail[1] * TAIL_DECAY];
        }
        // Left to decay, it would reach the subnormal numbers, which are slow.
        if self.tail[0].abs() + self.tail[1].abs() < f32::EPSILON {
            self.tail = SILENCE;
        }
    }

    fn mix_voices(&mut self, out: &mut [Stereo]) {
        let origin = self.playing.as_ref().and_then(|playing| playing.origin);
        let segment_frame = origin.map(|origin| (self.written - origin) as i64);
        for voice in self.voices.extract_if(.., |voice| !voice.mix(out, segment_frame, self.sample_rate)) {
            let _ = self.spent.push(Order::Play(voice));
        }
    }
}

impl Voice {
    /// Adds itself to `out`, which begins at `segment_frame`, and says whether there is more of it.
    fn mix(&mut self, out: &mut [Stereo], segment_frame: Option<i64>, device_rate: f64) -> bool {
        let step = f64::from(self.sample.sample_rate) / device_rate;
        let wait = match (self.due, segment_frame) {
            (None, _) => 0,
            (Some(_), None) => return true,
            (Some(due), Some(segment_frame)) => due - segment_frame,
        };
        if self.position == 0.0 && -wait as f64 > LATE_SECS * device_rate {
            self.position = -wait as f64 * step;
        }
        for frame in out.iter_mut().skip(wait.max(0) as usize) {
            let Some([left, right]) = self.sample.at(self.position) else { return false };
            *frame = [frame[0] + left * self.gain, frame[1] + right * self.gain];
            self.position += step;
        }
        true
    }
}

/// The mix, as a source for rodio's limiter, which keeps hit sounds on loud music from clipping.
struct Block {
    frames: [Stereo; BLOCK_FRAMES],
    next: usize,
    sample_rate: u32,
}

impl Iterator for Block {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.next += 1;
        self.frames.as_flattened().get(self.next - 1).copied()
    }
}

impl Source for Block {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> rodio::ChannelCount {
        const { NonZero::new(2).unwrap() }
    }

    fn sample_rate(&self) -> rodio::SampleRate {
        NonZero::new(self.sample_rate).unwrap_or(NonZero::<u32>::MIN)
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
