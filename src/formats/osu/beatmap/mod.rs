//! Reads `.osu` beatmaps as osu! does, and says which lines it had to skip.

mod curve;
mod hit_object;
#[cfg_attr(
    not(feature = "client"),
    allow(dead_code, reason = "with no sound, only the files' names are read")
)]
mod hit_sound;
pub(crate) mod limits;
mod read;
#[cfg(test)]
pub(crate) mod samples;
mod sound;
pub(crate) mod tags;
#[cfg(test)]
mod tests;
mod timing;

use std::borrow::Cow;

pub(crate) use hit_object::{HitObject, Point, Shape};
pub(crate) use hit_sound::HitSound;
pub(crate) use hit_sound::Moment;
#[cfg(feature = "client")]
pub(crate) use hit_sound::SampleName;
pub(crate) use read::{Section, format_version, is_video, plain_lines, plain_row};
pub(crate) use sound::{SampleSet, Sounds};
pub(crate) use timing::{Interval, Style, Timing};

use crate::base::diagnostic::{Problem, Warning};
use crate::base::time::{SongTime, Span};

pub(crate) const EXTENSION: &str = "osu";

/// The osu! game mode that a beatmap was made for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mode {
    /// Circles, sliders and spinners.
    #[default]
    Standard,
    /// Drums.
    Taiko,
    /// Falling fruit.
    Catch,
    /// Keys in columns.
    Mania,
}

impl Mode {
    /// The name that files use.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Standard => "standard",
            Self::Taiko => "taiko",
            Self::Catch => "catch",
            Self::Mania => "mania",
        }
    }
}

/// Who made a song and its map. What the file does not say is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Metadata {
    /// The title in Latin letters.
    pub title: String,
    /// The title in its own script.
    pub title_unicode: String,
    /// The artist in Latin letters.
    pub artist: String,
    /// The artist in their own script.
    pub artist_unicode: String,
    /// The mapper.
    pub creator: String,
    /// The name of the difficulty.
    pub difficulty: String,
    /// The game, film or album that the song is from.
    pub source: String,
    /// Search words, separated by spaces.
    pub tags: String,
}

/// One difficulty of an osu! mapset.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Beatmap {
    /// Its titles and names.
    pub metadata: Metadata,
    /// The mode that it was made for.
    pub mode: Mode,
    /// The song's file as the map spells it, relative to the map's folder. It may be empty or `virtual`.
    pub audio_file: String,
    /// The background picture as the map spells it, or else its first sprite.
    pub background_file: Option<String>,
    /// Where song select starts to play the song.
    pub preview_time: Option<SongTime>,
    /// How long before the first object a play is to start, if that is before the audio.
    pub audio_lead_in: Span,
    /// The SHA-256 of the file, in hexadecimal.
    pub source_hash: String,
    /// The number of its mapset on osu!'s site, if it was submitted there.
    pub(crate) set_id: Option<u32>,
    pub(crate) format_version: u32,
    pub(crate) widescreen_storyboard: bool,
    pub(crate) epilepsy_warning: bool,
    /// From 0 to 10.
    pub(crate) overall_difficulty: f64,
    /// In mania, the number of keys.
    pub(crate) circle_size: f64,
    pub(crate) timing: Timing,
    /// Whether the file lists its timing points out of order, so that their order has a say in `timing`.
    pub(crate) has_unsorted_timing: bool,
    /// Sorted by start.
    pub(crate) breaks: Vec<Interval>,
    /// Sorted by time.
    pub(crate) objects: Vec<HitObject>,
    /// The sounds of slider heads, repeats and tails, as far as the file spells them out.
    edges: Vec<sound::Edge>,
    sample_files: Vec<String>,
    warnings: Vec<Warning>,
    /// What to do about each warning.
    fixes: Vec<&'static str>,
    /// Only for the few maps where it may differ.
    first_reading: Option<Box<FirstReading>>,
}

/// The first release sorted timing points before it settled them, and measured drumrolls like other sliders.
#[derive(Clone, Debug, PartialEq)]
struct FirstReading {
    timing: Timing,
    objects: Vec<HitObject>,
}

impl Beatmap {
    /// Reads the bytes of a `.osu` file, in any common encoding. A bad line is skipped with a warning.
    ///
    /// # Errors
    /// If the bytes are no beatmap at all, or pass one of the stated limits.
    pub fn parse(bytes: &[u8]) -> Result<Self, Problem> {
        read::beatmap(bytes)
    }

    /// What was odd about the file, in the order of its lines.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The mean tempo from the first object to the end of the last, weighted by duration.
    /// Tempos outside 20 to 1000 BPM are gimmicks, and left out.
    pub fn average_bpm(&self) -> f64 {
        let start = self.objects.first().map_or(0.0, |object| object.time);
        let end = self.objects.iter().fold(start, |end, object| end.max(object.end));
        self.timing.average_bpm(Interval { start, end })
    }

    /// Each warning with what to do about it.
    pub(crate) fn warnings_with_fixes(&self) -> impl Iterator<Item = (&Warning, &'static str)> {
        self.warnings.iter().zip(self.fixes.iter().copied())
    }

    /// The map as the first release read it, which converter 1 has to go on seeing.
    pub(crate) fn as_first_read(&self) -> Cow<'_, Self> {
        match self.first_reading.as_deref().cloned() {
            None => Cow::Borrowed(self),
            Some(FirstReading { timing, objects }) => {
                Cow::Owned(Self { timing, objects, first_reading: None, ..self.clone() })
            }
        }
    }

    /// The milliseconds that were added to every time in the file.
    pub(crate) fn time_offset(&self) -> f64 {
        const EARLY_FORMAT_OFFSET: f64 = 24.0;
        if self.format_version < 5 { EARLY_FORMAT_OFFSET } else { 0.0 }
    }

    fn warn(&mut self, warning: Warning, fix: &'static str) {
        self.warnings.push(warning);
        self.fixes.push(fix);
    }
}

/// A time in a beatmap, to the nearest whole millisecond.
pub(crate) fn whole_ms(ms: f64) -> SongTime {
    // The margin leaves room for what is placed around an object, such as a boss's entrance.
    const FURTHEST: i64 = SongTime::LIMIT.ms() - 10_000;
    SongTime::from_ms(((ms + 0.5_f64.copysign(ms)) as i64).clamp(-FURTHEST, FURTHEST))
}
