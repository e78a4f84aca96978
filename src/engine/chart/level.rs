//! The levels at which a harder map can be played.

use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::base::diagnostic::Problem;

/// How hard a chart was made from a harder map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Level {
    /// Half and quarter notes, mostly on the ground.
    Easy,
    /// With eighths, duals and ghosts.
    Normal,
    /// With short bursts, and presses against sheets.
    Hard,
}

impl Level {
    /// From the easiest.
    pub const ALL: &[Self] = &[Self::Easy, Self::Normal, Self::Hard];

    /// The name that files and `--level` use.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Normal => "normal",
            Self::Hard => "hard",
        }
    }

    /// A map within 0.3 stars of a level is left as it is.
    pub(crate) fn is_easier_than(self, stars: f64) -> bool {
        stars > self.stars() + 0.3
    }

    /// As the screens write it.
    pub(crate) const fn label(self) -> &'static str {
        match self {
            Self::Easy => "Easy",
            Self::Normal => "Normal",
            Self::Hard => "Hard",
        }
    }

    /// The stars that it aims for.
    pub const fn stars(self) -> f64 {
        match self {
            Self::Easy => 1.5,
            Self::Normal => 2.7,
            Self::Hard => 4.0,
        }
    }
}

/// `Insane`, or `Easy level of Insane`. The level comes first, since a long name is cut at its end.
pub(crate) fn difficulty_label(difficulty: &str, level: Option<Level>) -> String {
    match level {
        None => difficulty.into(),
        Some(level) if difficulty.is_empty() => format!("{} level", level.label()),
        Some(level) => format!("{} level of {difficulty}", level.label()),
    }
}

impl FromStr for Level {
    type Err = Problem;

    fn from_str(name: &str) -> Result<Self, Problem> {
        let level = Self::ALL.iter().find(|level| level.name().eq_ignore_ascii_case(name.trim()));
        level.copied().ok_or_else(|| {
            Problem::new(format!("there is no level \"{name}\""), "choose easy, normal or hard")
        })
    }
}
