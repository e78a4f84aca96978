//! A short sound, decoded whole.

use std::path::Path;
use std::sync::Arc;

use crate::base::diagnostic::Problem;
use crate::formats::audio::{
    AudioBytes, FrameReader, MAX_SAMPLE_MINUTES, Recording, SILENCE, Stereo, StereoStream,
};

/// The longest sound at 48 kHz. At a higher sample rate it would take up to a gigabyte.
const MAX_FRAMES: i64 = MAX_SAMPLE_MINUTES * 60 * 48_000;
const FULL_SCALE: f32 = i16::MAX as f32;

/// Clones share the sound.
#[derive(Clone)]
pub(crate) struct Sample {
    pub(super) frames: Arc<Vec<[i16; 2]>>,
    pub(super) sample_rate: u32,
    /// Whether the menus' volume applies, in place of the hit sounds'.
    pub(super) is_menu: bool,
}

impl Sample {
    pub(super) fn silent() -> Self {
        Self { frames: Arc::default(), sample_rate: 1, is_menu: false }
    }

    /// `name` is for messages. An empty file, with which maps mute a hit sound, is silence.
    pub(crate) fn decode(name: impl AsRef<Path>, bytes: Vec<u8>) -> Result<Self, Problem> {
        if bytes.is_empty() {
            return Ok(Self::silent());
        }
        let recording = Recording::open(AudioBytes::in_memory(bytes), MAX_SAMPLE_MINUTES)
            .map_err(|why| why.in_file(&name))?;
        if recording.frames() > MAX_FRAMES {
            let cause =
                format!("the sound is too long for its sample rate of {} Hz", recording.sample_rate());
            return Err(Problem::new(cause, "shorten it, or save it at 48 kHz").in_file(name));
        }
        let mut frames = vec![[0; 2]; recording.frames() as usize];
        let (mut reader, mut decoded) = (FrameReader::new(&recording, 0), [SILENCE; 1024]);
        for chunk in frames.chunks_mut(decoded.len()) {
            reader.read(&mut decoded);
            for (frame, [left, right]) in chunk.iter_mut().zip(&decoded) {
                *frame = [(left * FULL_SCALE) as i16, (right * FULL_SCALE) as i16];
            }
        }
        Ok(Self { frames: Arc::new(frames), sample_rate: recording.sample_rate(), is_menu: false })
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.frames, &other.frames)
    }

    /// The memory that it takes.
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(self.frames.as_slice())
    }

    pub(super) fn secs(&self) -> f64 {
        self.frames.len() as f64 / f64::from(self.sample_rate)
    }

    /// The sound at a place between two frames, on a Catmull-Rom curve; `None` after its end.
    pub(super) fn at(&self, position: f64) -> Option<Stereo> {
        let (index, frames) = (position as usize, self.frames.as_slice());
        let here = *frames.get(index)?;
        let near = |index: usize| if index < frames.len() { frames[index] } else { [0; 2] };
        let (before, next, after) = (near(index.wrapping_sub(1)), near(index + 1), near(index + 2));
        let t = (position - index as f64) as f32;
        let curve = |ear: usize| {
            let (a, b, c, d) = (before[ear] as f32, here[ear] as f32, next[ear] as f32, after[ear] as f32);
            let bend = 2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a);
            (b + 0.5 * t * (c - a + t * bend)) / FULL_SCALE
        };
        Some([curve(0), curve(1)])
    }
}

impl From<&Sample> for Sample {
    fn from(sample: &Sample) -> Self {
        sample.clone()
    }
}
