//! The steady rate at which a player chooses to play a song.

use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::base::diagnostic::Problem;
use crate::base::time::Span;

/// What a change of speed does to the pitch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pitch {
    Kept,
    /// It follows the speed, as on a tape.
    Shifted,
}

impl FromStr for Pitch {
    type Err = Problem;

    fn from_str(name: &str) -> Result<Self, Problem> {
        match name.trim().to_lowercase().as_str() {
            "kept" | "keep" => Ok(Self::Kept),
            "shifted" | "shift" => Ok(Self::Shifted),
            _ => Err(Problem::new(format!("the pitch cannot be \"{name}\""), "choose kept or shifted")),
        }
    }
}

/// A rate from 0.5 to 2, in steps of 0.05. It parses from and prints as `1.25`.
///
/// The judge never reads it, since windows are in song time. It chooses the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "f64", into = "f64")]
pub struct PlaybackRate {
    percent: u8,
}

impl PlaybackRate {
    /// The song as it is.
    pub const NORMAL: Self = Self { percent: 100 };
    pub(crate) const HALF_TIME: Self = Self { percent: 75 };
    pub(crate) const DOUBLE_TIME: Self = Self { percent: 150 };
    const SLOWEST: u8 = 50;
    const FASTEST: u8 = 200;
    const STEP: u8 = 5;

    /// Seconds of song in a real second.
    pub fn factor(self) -> f64 {
        f64::from(self.percent) / 100.0
    }

    /// How much of the song passes in this much real time.
    pub(crate) fn song_span(self, real: Span) -> Span {
        real * self.percent.into() / 100
    }

    pub(crate) fn is_normal(&self) -> bool {
        *self == Self::NORMAL
    }

    /// Slowest first.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (Self::SLOWEST..=Self::FASTEST).step_by(Self::STEP.into()).map(|percent| Self { percent })
    }

    /// It stops at the ends.
    #[cfg(feature = "client")]
    pub(crate) fn stepped(self, steps: i32) -> Self {
        let percent = i32::from(self.percent) + steps * i32::from(Self::STEP);
        Self { percent: percent.clamp(Self::SLOWEST.into(), Self::FASTEST.into()) as u8 }
    }

    fn refusal(given: impl fmt::Display) -> Problem {
        Problem::new(
            format!("there is no rate {given}"),
            "give one from 0.5 to 2 in steps of 0.05, such as 1.25",
        )
    }
}

impl Default for PlaybackRate {
    fn default() -> Self {
        Self::NORMAL
    }
}

impl TryFrom<f64> for PlaybackRate {
    type Error = Problem;

    fn try_from(factor: f64) -> Result<Self, Problem> {
        Self::all().find(|rate| (rate.factor() - factor).abs() < 1e-6).ok_or_else(|| Self::refusal(factor))
    }
}

impl From<PlaybackRate> for f64 {
    fn from(rate: PlaybackRate) -> Self {
        rate.factor()
    }
}

impl FromStr for PlaybackRate {
    type Err = Problem;

    /// Also as people type it: `1,25`, `1.25x` or `x1.25`.
    fn from_str(text: &str) -> Result<Self, Problem> {
        let number = text.trim().trim_matches(['x', 'X', '×']).replace(',', ".");
        number.parse::<f64>().map_err(|_| Self::refusal(format_args!("\"{text}\"")))?.try_into()
    }
}

impl fmt::Display for PlaybackRate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.2}", self.factor())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_rate_survives_text_and_json() {
        assert_eq!(PlaybackRate::all().count(), 31);
        for rate in PlaybackRate::all() {
            assert_eq!(rate.to_string().parse(), Ok(rate));
            assert_eq!(serde_json::from_value::<PlaybackRate>(serde_json::json!(rate)).unwrap(), rate);
        }
    }

    #[test]
    fn it_reads_what_people_type_and_rounds_nothing() {
        for text in ["1.2", " 1,20 ", "1.2x", "x1.2", "1.2×"] {
            assert_eq!(text.parse().map(PlaybackRate::factor), Ok(1.2), "{text}");
        }
        for text in ["1.23", "0.45", "2.05", "-1", "120", "nan", "inf", "fast", ""] {
            assert!(text.parse::<PlaybackRate>().unwrap_err().fix.contains("steps of 0.05"), "{text}");
        }
    }
}
