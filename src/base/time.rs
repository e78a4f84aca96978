//! Song time and lengths of it, in whole microseconds.

use std::borrow::Cow;
use std::fmt;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};
use std::str::FromStr;

use super::diagnostic::Problem;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

const MICROS_PER_MS: i64 = 1000;

/// An instant of a song, counted from the start of its audio. It is negative in the lead-in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SongTime(i64);

/// A signed length of song time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span(i64);

macro_rules! microsecond_type {
    ($name:ident) => {
        impl $name {
            /// Zero.
            pub const ZERO: Self = Self(0);
            /// How far from zero a chart may reach, about 25 days. Sums of such values cannot overflow.
            pub const LIMIT: Self = Self::from_ms(1 << 31);

            /// From whole milliseconds.
            pub const fn from_ms(ms: i64) -> Self {
                Self(ms.saturating_mul(MICROS_PER_MS))
            }

            /// From whole microseconds.
            pub const fn from_micros(micros: i64) -> Self {
                Self(micros)
            }

            /// In whole milliseconds, rounded down.
            pub const fn ms(self) -> i64 {
                self.0.div_euclid(MICROS_PER_MS)
            }

            /// In microseconds.
            pub const fn micros(self) -> i64 {
                self.0
            }

            /// To the nearest microsecond, held within [`Self::LIMIT`].
            pub(crate) fn from_secs_f64(secs: f64) -> Self {
                Self(((secs * 1e6).round() as i64).clamp(-Self::LIMIT.0, Self::LIMIT.0))
            }
        }

        /// Milliseconds, with up to three decimals.
        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                (self.0 as f64 / 1e3).fmt(f)
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                if self.0 % MICROS_PER_MS == 0 {
                    serializer.serialize_i64(self.ms())
                } else {
                    serializer.serialize_f64(self.0 as f64 / 1e3)
                }
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let ms = f64::deserialize(deserializer)?;
                micros_of(ms).map(Self).ok_or_else(|| de::Error::custom(format!("{ms} ms is out of range")))
            }
        }

        impl JsonSchema for $name {
            fn schema_name() -> Cow<'static, str> {
                "Milliseconds".into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!({ "description": "Milliseconds, with up to three decimals.", "type": "number" })
            }
        }

        impl Add<Span> for $name {
            type Output = Self;
            fn add(self, span: Span) -> Self {
                Self(self.0.saturating_add(span.0))
            }
        }

        impl Sub<Span> for $name {
            type Output = Self;
            fn sub(self, span: Span) -> Self {
                Self(self.0.saturating_sub(span.0))
            }
        }

        impl AddAssign<Span> for $name {
            fn add_assign(&mut self, span: Span) {
                *self = *self + span;
            }
        }

        impl SubAssign<Span> for $name {
            fn sub_assign(&mut self, span: Span) {
                *self = *self - span;
            }
        }
    };
}

microsecond_type!(SongTime);
microsecond_type!(Span);

fn micros_of(ms: f64) -> Option<i64> {
    // Inputs and judgements fall around a chart's objects, and must still be read when those are at the limit.
    const FURTHEST: i64 = SongTime::LIMIT.0 + Span::from_ms(60_000).0;
    let micros = (ms * 1e3).round();
    (micros.abs() <= FURTHEST as f64).then_some(micros as i64)
}

impl SongTime {
    #[cfg(feature = "client")]
    pub(crate) fn secs_f64(self) -> f64 {
        (self - Self::ZERO).secs_f64()
    }

    /// Before anything can happen.
    pub(crate) const DAWN: Self = Self(-4 * Self::LIMIT.0);
    /// After everything has happened.
    pub(crate) const DUSK: Self = Self(4 * Self::LIMIT.0);

    pub(crate) const fn is_within_limit(self) -> bool {
        self.0.unsigned_abs() <= Self::LIMIT.0.unsigned_abs()
    }

    /// To the nearest microsecond, or nothing for what is no number or well past [`Self::LIMIT`].
    pub(crate) fn from_ms_f64(ms: f64) -> Option<Self> {
        micros_of(ms).map(Self)
    }

    /// The osu! editor's `mm:ss:mmm`.
    pub(crate) fn editor_form(self) -> String {
        let (sign, ms) = (if self.ms() < 0 { "-" } else { "" }, self.ms().abs());
        format!("{sign}{:02}:{:02}:{:03}", ms / 60_000, ms / 1000 % 60, ms % 1000)
    }

    /// `m:ss`, as a music player shows it. The lead-in reads as zero.
    pub(crate) fn clock_form(self) -> String {
        let secs = self.ms().max(0) / 1000;
        format!("{}:{:02}", secs / 60, secs % 60)
    }
}

impl Span {
    /// The shortest step from one instant to the next.
    pub(crate) const INSTANT: Self = Self(1);

    /// The length without its sign.
    pub const fn abs(self) -> Self {
        Self(self.0.saturating_abs())
    }

    pub(crate) fn secs_f64(self) -> f64 {
        self.0 as f64 / 1e6
    }

    #[cfg(feature = "client")]
    pub(crate) fn secs_f32(self) -> f32 {
        self.secs_f64() as f32
    }
}

impl Sub for SongTime {
    type Output = Span;
    fn sub(self, earlier: Self) -> Span {
        Span(self.0.saturating_sub(earlier.0))
    }
}

impl Neg for Span {
    type Output = Self;
    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

impl Mul<i64> for Span {
    type Output = Self;
    fn mul(self, factor: i64) -> Self {
        Self(self.0.saturating_mul(factor))
    }
}

impl Div<i64> for Span {
    type Output = Self;
    fn div(self, divisor: i64) -> Self {
        Self(self.0 / divisor)
    }
}

/// Milliseconds, `mm:ss`, or the osu! editor's `mm:ss:mmm` with whatever the editor copies after it.
impl FromStr for SongTime {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        parse_ms(text).and_then(Self::from_ms_f64).ok_or_else(|| {
            Problem::new(
                format!("\"{text}\" is not a time"),
                "write milliseconds (83500), mm:ss (1:23) or the osu! editor's mm:ss:mmm (01:23:500)",
            )
        })
    }
}

fn parse_ms(text: &str) -> Option<f64> {
    let mut words = text.split_whitespace();
    let word = words.next()?;
    let is_editor_suffix = |rest: &str| rest.starts_with(['(', '-']);
    if !words.next().is_none_or(is_editor_suffix) {
        return None;
    }
    let (sign, word) = word.strip_prefix('-').map_or((1.0, word), |rest| (-1.0, rest));
    let number = |part: &str, below: f64| {
        let is_plain = part.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
        part.parse::<f64>().ok().filter(|&value| is_plain && value < below)
    };
    let ms = match word.split(':').collect::<Vec<_>>()[..] {
        [ms] => number(ms, f64::MAX)?,
        [minutes, secs] => number(minutes, f64::MAX)? * 60e3 + number(secs, 60.0)? * 1e3,
        [minutes, secs, ms] => {
            number(minutes, f64::MAX)? * 60e3 + number(secs, 60.0)? * 1e3 + number(ms, 1e3)?
        }
        _ => return None,
    };
    Some(sign * ms)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_every_documented_form() {
        for (text, ms) in [
            ("83500", 83_500),
            ("1:23", 83_000),
            ("1:23.5", 83_500),
            ("01:23:500", 83_500),
            ("01:23:500 (1,2,3) - ", 83_500),
            ("-500", -500),
            ("90:00:001", 5_400_001),
        ] {
            assert_eq!(text.parse::<SongTime>().unwrap(), SongTime::from_ms(ms), "{text}");
        }
    }

    #[test]
    fn refuses_what_is_no_time() {
        for text in ["", "soon", "1:75", "1:2:3:4", "nan", "1e30", "1 2", "99999999999999", "1:-5"] {
            assert!(text.parse::<SongTime>().is_err(), "{text}");
        }
    }

    #[test]
    fn prints_milliseconds_without_noise() {
        assert_eq!(SongTime::from_micros(610_250).to_string(), "610.25");
        assert_eq!(SongTime::from_micros(-1).to_string(), "-0.001");
        assert_eq!(SongTime::from_ms(571).to_string(), "571");
        assert_eq!(SongTime::from_ms(83_500).editor_form(), "01:23:500");
    }

    #[test]
    fn json_keeps_every_microsecond() {
        for micros in [0, 1, -1, 610_250, SongTime::LIMIT.micros() - 1] {
            let time = SongTime::from_micros(micros);
            assert_eq!(
                serde_json::from_str::<SongTime>(&serde_json::to_string(&time).unwrap()).unwrap(),
                time
            );
        }
    }
}
