//! Timing points: tempo, slider velocity, sample choice and kiai.

use super::SampleSet;

/// A stretch of the song, in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Interval {
    pub start: f64,
    /// Infinite for kiai that is never switched off.
    pub end: f64,
}

/// An uninherited (red) timing point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tempo {
    pub time: f64,
    pub beat_ms: f64,
    pub meter: u32,
}

/// What any timing point sets until the next one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Style {
    pub time: f64,
    pub velocity: f64,
    pub sample_set: SampleSet,
    pub sample_index: u32,
    /// In percent, at most 100.
    pub volume: u8,
    pub is_kiai: bool,
}

impl Style {
    pub const DEFAULT: Self = Self {
        time: 0.0,
        velocity: 1.0,
        sample_set: SampleSet::Normal,
        sample_index: 0,
        volume: 100,
        is_kiai: false,
    };
}

/// Both lists are sorted, with one entry for a time.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Timing {
    pub tempos: Vec<Tempo>,
    pub styles: Vec<Style>,
    /// Hundreds of osu! pixels that a slider covers in a beat.
    pub slider_multiplier: f64,
}

impl Timing {
    /// What osu! assumes of a map with no timing.
    const DEFAULT_BEAT_MS: f64 = 1000.0;
    /// A sound takes the style of a point that is this little after it.
    pub const SOUND_LENIENCY_MS: f64 = 5.0;

    fn beat_ms_at(&self, time: f64) -> f64 {
        let started = self.tempos.partition_point(|tempo| tempo.time <= time);
        self.tempos.get(started.saturating_sub(1)).map_or(Self::DEFAULT_BEAT_MS, |tempo| tempo.beat_ms)
    }

    /// The speed of a slider that starts at `time`, in osu! pixels a millisecond.
    pub fn slider_speed_at(&self, time: f64) -> f64 {
        let started = self.styles.partition_point(|style| style.time <= time);
        self.slider_speed(started, self.beat_ms_at(time))
    }

    /// The same for times that come in order, with no search.
    pub(super) fn slider_speeds(&self) -> impl FnMut(f64) -> f64 {
        let (mut styles, mut tempo) = (0, 0);
        move |time| {
            styles += self.styles[styles..].iter().take_while(|style| style.time <= time).count();
            tempo += self.tempos.iter().skip(tempo + 1).take_while(|tempo| tempo.time <= time).count();
            self.slider_speed(
                styles,
                self.tempos.get(tempo).map_or(Self::DEFAULT_BEAT_MS, |tempo| tempo.beat_ms),
            )
        }
    }

    fn slider_speed(&self, styles_started: usize, beat_ms: f64) -> f64 {
        let velocity = styles_started.checked_sub(1).map_or(1.0, |index| self.styles[index].velocity);
        100.0 * self.slider_multiplier * velocity / beat_ms
    }

    pub(super) fn sound_style_at(&self, time: f64) -> Style {
        let started = self.styles.partition_point(|style| style.time <= time + Self::SOUND_LENIENCY_MS);
        self.styles.get(started.saturating_sub(1)).copied().unwrap_or(Style::DEFAULT)
    }

    /// The kiai sections as the file has them, in order.
    pub fn kiai(&self) -> impl Iterator<Item = Interval> {
        let mut styles = self.styles.iter();
        std::iter::from_fn(move || {
            let start = styles.find(|style| style.is_kiai)?.time;
            let end = styles.find(|style| !style.is_kiai).map_or(f64::INFINITY, |style| style.time);
            Some(Interval { start, end })
        })
    }

    /// The volume that the loudest fifth of `played` reaches. One loud cymbal does not move it.
    pub fn loud_volume(&self, played: Interval) -> u8 {
        const SHARE: f64 = 0.2;
        let mut durations = [0.0; 101];
        let mut end = played.end;
        for (index, style) in self.styles.iter().enumerate().rev() {
            let start = if index == 0 { played.start } else { style.time.max(played.start) };
            if start < end {
                durations[usize::from(style.volume)] += end - start;
                end = start;
            }
        }
        let mut wanted = (played.end - played.start) * SHARE;
        let is_reached = |&volume: &u8| {
            wanted -= durations[usize::from(volume)];
            wanted < 0.0
        };
        (0..=100).rev().find(is_reached).unwrap_or(0)
    }

    pub(super) fn average_bpm(&self, played: Interval) -> f64 {
        const MUSICAL_BPM: std::ops::RangeInclusive<f64> = 20.0..=1000.0;
        let bpm_of = |beat_ms: f64| 60_000.0 / beat_ms;
        let (mut sum, mut duration) = (0.0, 0.0);
        for (index, tempo) in self.tempos.iter().enumerate() {
            let start = if index == 0 { played.start } else { tempo.time.max(played.start) };
            let end = self.tempos.get(index + 1).map_or(played.end, |next| next.time.min(played.end));
            if end > start && MUSICAL_BPM.contains(&bpm_of(tempo.beat_ms)) {
                sum += bpm_of(tempo.beat_ms) * (end - start);
                duration += end - start;
            }
        }
        let mean = if duration > 0.0 { sum / duration } else { bpm_of(self.beat_ms_at(played.start)) };
        // Files round their beat lengths, so 170 BPM reads as 169.9999 and would miss its threshold.
        (mean.clamp(*MUSICAL_BPM.start(), *MUSICAL_BPM.end()) * 1e3).round() / 1e3
    }
}
