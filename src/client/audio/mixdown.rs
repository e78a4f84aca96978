//! The game's own mix with no device and no clock, as fast or as slowly as it is asked for.

use std::time::Duration;

use rtrb::{Producer, RingBuffer};

use super::feed::Renderer;
use super::mixer::{Mixer, Order};
use super::{Music, SoundEffects, Volumes};
use crate::base::instant::Instant;
use crate::base::time::SongTime;
use crate::formats::audio::{SILENCE, Stereo, StereoStream};
use crate::session::clock::Segment;

pub(crate) struct Mixdown {
    mixer: Mixer,
    effects: SoundEffects,
    song: Music,
    music: Option<(Renderer, Producer<Stereo>)>,
    cues: u64,
}

impl Mixdown {
    pub const SAMPLE_RATE: u32 = 48_000;

    pub fn new(song: Music, volumes: Volumes) -> Self {
        let ((mixer, remote, _), effects) = (Mixer::new(Self::SAMPLE_RATE), SoundEffects::default());
        let mut link = effects.link();
        link.attach(remote, Self::SAMPLE_RATE);
        link.volumes = volumes;
        link.send(Order::Gain { target: volumes.music, frames: 0.0 });
        drop(link);
        Self { mixer, effects, song, music: None, cues: 0 }
    }

    /// Where sounds are scheduled, and the count of cues, each of which drops those that were.
    pub fn stage(&self) -> (&SoundEffects, u64) {
        (&self.effects, self.cues)
    }

    /// The next frame is the segment's first.
    pub fn cue(&mut self, segment: Segment) {
        let (producer, queue) = RingBuffer::new(2 * Self::SAMPLE_RATE as usize);
        self.music = self.song.0.as_ref().map(|it| (Renderer::new(it, segment, Self::SAMPLE_RATE), producer));
        self.cues += 1;
        let start = Order::Start { segment: self.cues, music: self.music.as_ref().map(|_| queue) };
        self.effects.link().change_segment(Some(segment), start);
    }

    /// The next frames, at most a second of them, as 16-bit samples. `now` is their song time.
    pub fn mix(&mut self, frames: usize, now: SongTime) -> Vec<u8> {
        if let Some((renderer, queue)) = &mut self.music {
            let mut block = vec![SILENCE; queue.slots()];
            renderer.read(&mut block);
            block.into_iter().for_each(|frame| _ = queue.push(frame));
        }
        self.effects.link().tidy(now);
        let mut bytes = Vec::with_capacity(4 * frames);
        let emit = |frame: Stereo| {
            bytes.extend(frame.map(|it| ((it * f32::from(i16::MAX)) as i16).to_le_bytes()).as_flattened())
        };
        self.mixer.render(frames, Instant::now(), Duration::ZERO, emit);
        bytes
    }
}
