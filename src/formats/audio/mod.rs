//! Decodes a sound file from any frame, with osu!'s time zero.
//!
//! Each format is first indexed into blocks whose places in time are known. That makes seeking exact, and
//! lets a damaged block be silence of the right length. MP3, Ogg and WAV, which nearly all maps use, have
//! indexers that forgive what osu! forgives. Symphonia takes the other formats apart.

mod bytes;
mod codec;
mod container;
mod edit_list;
mod mp3;
mod ogg;
mod opus;
mod reader;
mod wav;

use std::sync::Arc;

pub(crate) use bytes::AudioBytes;
#[cfg(feature = "client")]
pub(crate) use reader::FrameReader;
use symphonia::core::codecs::audio::AudioCodecParameters;

use crate::base::diagnostic::Problem;

/// One sample for the left ear and one for the right.
pub(crate) type Stereo = [f32; 2];

#[cfg(feature = "client")]
pub(crate) const SILENCE: Stereo = [0.0; 2];
/// The longest song, and the longest hit sound or storyboard sample.
pub(crate) const MAX_SONG_MINUTES: i64 = 6 * 60;
pub(crate) const MAX_SAMPLE_MINUTES: i64 = 10;
const DAMAGED: &str = "its content is damaged";
const UNKNOWN_FORMAT: &str = "it is in no sound format that the game knows";
const SAMPLE_RATES: std::ops::RangeInclusive<u32> = 1000..=384_000;

/// An endless stream of frames, read in order.
#[cfg(feature = "client")]
pub(crate) trait StereoStream {
    fn read(&mut self, out: &mut [Stereo]);
}

/// Bytes that decode together: an MP3 frame, an Ogg page, a slice of a WAV file.
pub(crate) struct Block {
    pub offset: usize,
    pub size: usize,
    /// The frame after its last, counted from time zero.
    pub end: i64,
    /// Whether something is missing between it and the block before.
    after_gap: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Framing {
    /// A block is one packet.
    Packets,
    /// A block is a page of packets. The last page of a whole stream decodes to more than it counts.
    OggPages { is_whole: bool },
}

struct Index {
    codec: AudioCodecParameters,
    sample_rate: u32,
    framing: Framing,
    /// The first frame of the first block. An encoder's delay lies before time zero.
    start: i64,
    blocks: Vec<Block>,
    /// How many earlier blocks a decoder must have seen to get a block right.
    run_up: usize,
}

/// How many of these blocks last as long as a decoder of AAC or Opus needs to settle.
fn run_up(blocks: &[Block], sample_rate: u32) -> usize {
    const SETTLING_SECS: f64 = 0.3;
    let secs = blocks.last().map_or(0, |block| block.end) as f64 / f64::from(sample_rate);
    ((SETTLING_SECS * blocks.len() as f64 / secs.max(SETTLING_SECS)) as usize).clamp(2, 256)
}

/// An indexed audio file. Clones share it.
#[derive(Clone)]
pub(crate) struct Recording {
    media: AudioBytes,
    index: Arc<Index>,
}

impl Recording {
    /// Tells the format from the content, since names often lie.
    pub fn open(mut media: AudioBytes, max_minutes: i64) -> Result<Self, Problem> {
        let start = mp3::skip_tags(&mut media, 0);
        let index = match media.get(start, 12) {
            [] => Err("it is empty"),
            [b'O', b'g', b'g', b'S', ..] => ogg::index(&mut media, start),
            [b'R', _, _, _, _, _, _, _, b'W', b'A', b'V', b'E'] => wav::index(&mut media, start),
            [0x30, 0x26, 0xb2, 0x75, ..] => Err("it is WMA"),
            head if container::has_signature(head) => container::index(&mut media, start),
            // Bare frames of AAC or MP2, unless an MP3 was cut where it looks like one.
            [0xff, kind @ 0xe0..=0xff, ..] if kind & 6 != 2 => {
                container::index(&mut media, start).or_else(|why| mp3::index(&mut media, start).or(Err(why)))
            }
            _ => mp3::index(&mut media, start).or_else(|_| container::index(&mut media, start)),
        };
        let index = index.map_err(undecodable)?;
        if !SAMPLE_RATES.contains(&index.sample_rate) {
            return Err(undecodable(&format!("it states a sample rate of {} Hz", index.sample_rate)));
        }
        let recording = Self { media, index: Arc::new(index) };
        if recording.frames() > max_minutes * 60 * i64::from(recording.sample_rate()) {
            let cause = format!("the audio is longer than the limit of {max_minutes} minutes");
            return Err(Problem::new(cause, "shorten it"));
        }
        if !reader::decodes(&recording) {
            return Err(undecodable(DAMAGED));
        }
        Ok(recording)
    }

    #[cfg(all(test, feature = "client"))]
    pub fn blocks(&self) -> &[Block] {
        &self.index.blocks
    }

    pub fn sample_rate(&self) -> u32 {
        self.index.sample_rate
    }

    pub fn frames(&self) -> i64 {
        self.index.blocks.last().map_or(0, |block| block.end.max(0))
    }
}

fn undecodable(why: &str) -> Problem {
    Problem::new(
        format!("the audio cannot be decoded: {why}"),
        "replace it with an MP3, Ogg Vorbis or WAV file",
    )
}
