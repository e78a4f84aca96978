//! How fast a song plays.

use std::ops::RangeInclusive;

use crate::base::time::SongTime;
use crate::engine::rules::Pitch;

/// Song seconds per real second: constant, or changing evenly between two song times.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rate {
    /// Song seconds and the speed there. The two points are equal, or differ in both.
    first: (f64, f64),
    last: (f64, f64),
    pitch: Pitch,
}

impl Default for Rate {
    fn default() -> Self {
        Self::NORMAL
    }
}

impl Rate {
    pub(crate) const NORMAL: Self = Self { first: (0.0, 1.0), last: (0.0, 1.0), pitch: Pitch::Shifted };
    /// Speeds outside this range are brought into it.
    pub(crate) const SPEEDS: RangeInclusive<f64> = 0.5..=2.0;
    /// Speeds that are closer than this count as one.
    const SAME_SPEED: f64 = 1e-6;

    pub(crate) fn constant(speed: f64, pitch: Pitch) -> Self {
        let speed = Self::bounded(speed);
        if (speed - 1.0).abs() < Self::SAME_SPEED {
            return Self::NORMAL;
        }
        Self { first: (0.0, speed), last: (0.0, speed), pitch }
    }

    /// The speed is steady before `first` and after `last`.
    pub(crate) fn ramp(first: (SongTime, f64), last: (SongTime, f64), pitch: Pitch) -> Self {
        let [first, last] = [first, last].map(|(time, speed)| (time.secs_f64(), Self::bounded(speed)));
        if last.0 <= first.0 || (last.1 - first.1).abs() < Self::SAME_SPEED {
            return Self::constant(first.1, pitch);
        }
        Self { first, last, pitch }
    }

    fn bounded(speed: f64) -> f64 {
        if speed.is_nan() { 1.0 } else { speed.clamp(*Self::SPEEDS.start(), *Self::SPEEDS.end()) }
    }

    /// The speed at `time`.
    pub(crate) fn at(self, time: SongTime) -> f64 {
        self.speed(time.secs_f64())
    }

    pub(crate) fn pitch(self) -> Pitch {
        self.pitch
    }

    pub(crate) fn is_constant(self) -> bool {
        self.first == self.last
    }

    pub(crate) fn fastest(self) -> f64 {
        self.first.1.max(self.last.1)
    }

    /// The real seconds that playing from one time to another takes.
    pub(crate) fn real_secs(self, from: SongTime, to: SongTime) -> f64 {
        self.real(to.secs_f64()) - self.real(from.secs_f64())
    }

    /// The song second that is reached `secs` real seconds after `from`.
    pub(super) fn advance(self, from: SongTime, secs: f64) -> f64 {
        let real = self.real(from.secs_f64()) + secs;
        let ramp_secs = self.real(self.last.0);
        if real <= 0.0 {
            self.first.0 + real * self.first.1
        } else if real >= ramp_secs {
            self.last.0 + (real - ramp_secs) * self.last.1
        } else {
            self.first.0 + self.first.1 * (self.slope() * real).exp_m1() / self.slope()
        }
    }

    /// Real seconds from the first point to song second `song`: the integral of one over the speed.
    fn real(self, song: f64) -> f64 {
        let before = (song - self.first.0).min(0.0) / self.first.1;
        let after = (song - self.last.0).max(0.0) / self.last.1;
        let within =
            if self.is_constant() { 0.0 } else { (self.speed(song) / self.first.1).ln() / self.slope() };
        before + within + after
    }

    fn speed(self, song: f64) -> f64 {
        self.first.1 + self.slope() * (song.clamp(self.first.0, self.last.0) - self.first.0)
    }

    fn slope(self) -> f64 {
        if self.is_constant() { 0.0 } else { (self.last.1 - self.first.1) / (self.last.0 - self.first.0) }
    }
}
