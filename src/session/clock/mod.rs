//! The one clock: which instant of the song the player hears, with every offset applied.
//!
//! `song time = heard position - 20 ms + map offset + rate * audio offset`

mod heard;
mod rate;
#[cfg(test)]
mod tests;

pub(crate) use heard::DeviceReport;
use heard::Heard;
pub(crate) use rate::Rate;

use crate::base::instant::Instant;
use crate::base::time::{SongTime, Span};
pub(crate) use crate::engine::rules::Pitch;

/// osu! maps are timed so that a note's sound lies about this much later in the audio.
pub(crate) const MAP_CONVENTION: Span = Span::from_ms(20);

/// Fewer errors than this say little about a player's offset.
pub(crate) const ERRORS_FOR_OFFSET: usize = 8;

/// A positive offset makes the notes come earlier against the music.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Offsets {
    /// Real time, for the sound device: negative for one that sounds late.
    pub audio: Span,
    /// Real time, for the display: positive for one that shows late. It moves only what is drawn.
    pub visual: Span,
    /// Song time, for one map.
    pub map: Span,
}

/// The median of hit errors (late is positive): what to subtract from an offset to centre them.
pub(crate) fn steady_error(errors: &[Span]) -> Option<Span> {
    let mut sorted = errors.to_vec();
    sorted.sort_unstable();
    let count = sorted.len();
    (count >= ERRORS_FOR_OFFSET).then(|| (sorted[(count - 1) / 2] + sorted[count / 2]) / 2)
}

/// One stretch of playing without a pause or a seek. Its seconds count from its first sound.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Segment {
    pub from: SongTime,
    pub rate: Rate,
    pub offsets: Offsets,
}

impl Segment {
    pub(crate) fn time_after(&self, secs: f64) -> SongTime {
        SongTime::from_secs_f64(self.rate.advance(self.from, secs))
    }

    /// The place in the audio file, in seconds, that sounds after `secs`.
    pub(crate) fn audio_position(&self, secs: f64) -> f64 {
        let time = self.rate.advance(self.from, secs - self.offsets.audio.secs_f64());
        time + (MAP_CONVENTION - self.offsets.map).secs_f64()
    }

    /// After how many seconds a sound must start to fall on the music's beat at `time`.
    pub(crate) fn secs_until(&self, time: SongTime) -> f64 {
        self.rate.real_secs(self.from, time) + self.offsets.audio.secs_f64()
    }
}

/// When a segment's first sound is heard.
#[derive(Clone, Copy, Default)]
enum Origin {
    #[default]
    Unknown,
    /// At this many seconds of the device's stream.
    Device(f64),
    /// At this instant, with no device.
    Wall(Instant),
}

/// Turns instants into song times. Within a segment it never goes back, and its answer for an instant is the
/// same however much later it is asked.
#[derive(Default)]
pub(crate) struct Clock {
    heard: Heard,
    segment: Segment,
    origin: Origin,
    paused_at: Option<Instant>,
}

impl Clock {
    /// Stands at the start of `segment` until one of the `start` methods is called.
    pub(crate) fn cue(&mut self, segment: Segment) {
        (self.segment, self.origin, self.paused_at) = (segment, Origin::Unknown, None);
    }

    /// The segment begins `secs` into the device's stream.
    pub(crate) fn start_on_device(&mut self, secs: f64) {
        if self.paused_at.is_none() {
            self.origin = Origin::Device(secs);
        }
    }

    pub(crate) fn start_silently(&mut self, at: Instant) {
        self.origin = Origin::Wall(at);
    }

    /// Instants before `at` keep their times.
    pub(crate) fn pause(&mut self, at: Instant) {
        if self.paused_at.is_none() {
            self.paused_at = Some(at);
            // Later reports may not move an instant that has been asked about.
            self.elapsed(at);
        }
    }

    /// Gives whether the device had run dry.
    pub(crate) fn observe(&mut self, report: DeviceReport) -> bool {
        self.heard.observe(report)
    }

    pub(crate) fn segment(&self) -> Segment {
        self.segment
    }

    /// The time to judge a key by. `instant` is not in the future.
    pub(crate) fn time_at(&mut self, instant: Instant) -> SongTime {
        let secs = self.elapsed(instant);
        self.segment.time_after(secs)
    }

    /// The time to draw.
    pub(crate) fn shown_at(&mut self, instant: Instant) -> SongTime {
        let secs = self.elapsed(instant) + self.segment.offsets.visual.secs_f64();
        self.segment.time_after(secs)
    }

    fn elapsed(&mut self, instant: Instant) -> f64 {
        let instant = self.paused_at.map_or(instant, |paused_at| paused_at.min(instant));
        match self.origin {
            Origin::Unknown => 0.0,
            Origin::Device(secs) => (self.heard.at(instant) - secs).max(0.0),
            Origin::Wall(start) => instant.saturating_duration_since(start).as_secs_f64(),
        }
    }
}
