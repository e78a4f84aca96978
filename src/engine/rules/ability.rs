//! The closed list of numbers that an avatar may set.

use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::base::diagnostic::Problem;

/// What an avatar changes. The default changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Ability {
    pub max_health: u32,
    /// Scales every blow, rounded down.
    pub damage_percent: u32,
    pub heart_healing: u32,
    pub fever_threshold: u32,
    pub fever_duration_ms: u32,
    pub note_score: u32,
    /// The base score of a dodged saw blade.
    pub dodge_score: u32,
    pub score_percent: u32,
}

impl Default for Ability {
    fn default() -> Self {
        Self {
            max_health: 100,
            damage_percent: 100,
            heart_healing: 30,
            fever_threshold: 120,
            fever_duration_ms: 5000,
            note_score: 100,
            dodge_score: 200,
            score_percent: 100,
        }
    }
}

impl Ability {
    /// The first key whose value is out of its range, with the problem.
    pub fn check(&self) -> Result<(), (&'static str, Problem)> {
        let ranges: [(_, _, RangeInclusive<u32>); 8] = [
            ("max_health", self.max_health, 1..=10_000),
            ("damage_percent", self.damage_percent, 0..=10_000),
            ("heart_healing", self.heart_healing, 0..=10_000),
            ("fever_threshold", self.fever_threshold, 1..=10_000),
            ("fever_duration_ms", self.fever_duration_ms, 1..=600_000),
            ("note_score", self.note_score, 0..=100_000),
            ("dodge_score", self.dodge_score, 0..=100_000),
            ("score_percent", self.score_percent, 0..=1000),
        ];
        match ranges.into_iter().find(|(_, value, range)| !range.contains(value)) {
            None => Ok(()),
            Some((key, value, range)) => {
                let fix = format!("set it between {} and {}", range.start(), range.end());
                Err((key, Problem::new(format!("`{key}` is {value}, which is out of range"), fix)))
            }
        }
    }
}

/// The avatar of a play, with its numbers, so that a replay needs no avatar file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct AvatarChoice {
    pub name: String,
    /// Plays with a home-made avatar stay off the standard boards.
    pub bundled: bool,
    pub ability: Ability,
}
