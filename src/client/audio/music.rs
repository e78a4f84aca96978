//! A song: indexed when it is opened, and decoded only as it plays.

use std::path::Path;

use crate::base::diagnostic::Problem;
use crate::base::time::{SongTime, Span};
use crate::formats::audio::{AudioBytes, FrameReader, MAX_SONG_MINUTES, Recording, SILENCE, StereoStream};
use crate::session::clock::MAP_CONVENTION;
use crate::store::map_files::MapFiles;

/// Clones share the file.
#[derive(Clone)]
pub(crate) struct Music(pub(super) Option<Recording>);

impl Music {
    /// For a map with no audio. The clock runs all the same.
    pub(crate) fn silent() -> Self {
        Self(None)
    }

    /// The audio file `name` of a mapset.
    pub(crate) fn load(files: &MapFiles, name: &str) -> Result<Self, Problem> {
        Self::index(&files.path_of(name), files.audio(name)?)
    }

    /// `name` is for messages.
    #[cfg(any(test, feature = "bench"))]
    pub(crate) fn open(name: impl AsRef<Path>, bytes: Vec<u8>) -> Result<Self, Problem> {
        Self::index(name.as_ref(), AudioBytes::in_memory(bytes))
    }

    fn index(name: &Path, media: AudioBytes) -> Result<Self, Problem> {
        let recording = Recording::open(media, MAX_SONG_MINUTES).map_err(|problem| problem.in_file(name))?;
        Ok(Self(Some(recording)))
    }

    /// The song time at which the audio ends.
    pub(crate) fn end(&self) -> SongTime {
        self.0.as_ref().map_or(SongTime::ZERO, |recording| {
            let secs = recording.frames() as f64 / f64::from(recording.sample_rate());
            SongTime::from_secs_f64(secs) - MAP_CONVENTION
        })
    }

    /// The highest level, from 0 to 1, in each `step` of song time from zero on. It decodes the whole song.
    pub(crate) fn peaks(&self, step: Span) -> Vec<f32> {
        let Some(recording) = &self.0 else { return Vec::new() };
        let step = step.max(Span::from_ms(1));
        let edge = |number: i64| {
            ((step * number + MAP_CONVENTION).secs_f64() * f64::from(recording.sample_rate())).round() as i64
        };
        let (mut reader, mut frames) = (FrameReader::new(recording, edge(0)), Vec::new());
        let steps = (0..).take_while(|&number| edge(number) < recording.frames());
        let peaks = steps.map(|number| {
            frames.resize((edge(number + 1).min(recording.frames()) - edge(number)) as usize, SILENCE);
            reader.read(&mut frames);
            frames.as_flattened().iter().fold(0.0, |peak, sample| sample.abs().max(peak)).min(1.0)
        });
        peaks.collect()
    }
}
