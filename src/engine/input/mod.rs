//! What a player did and when: the one way into the judge, for keys, replays and autoplay alike.

mod file;
mod number;
#[cfg(test)]
mod tests;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use file::{inputs_from_csv, inputs_to_csv};

use crate::base::time::SongTime;
use crate::engine::chart::Lane;

/// What a key stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    /// The air lane.
    Air,
    /// The ground lane.
    Ground,
    /// Starts a full fever, with the `manual-fever` modifier.
    Fever,
    /// Spends the power bar, in Arcade.
    Power,
    /// Spends the time bar, in Arcade. Time starts earlier again after it.
    Rewind,
}

impl Action {
    pub(crate) const ALL: [Self; 5] = [Self::Air, Self::Ground, Self::Fever, Self::Power, Self::Rewind];

    /// The name that files use.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Air => "air",
            Self::Ground => "ground",
            Self::Fever => "fever",
            Self::Power => "power",
            Self::Rewind => "rewind",
        }
    }

    pub(crate) const fn lane(self) -> Option<Lane> {
        match self {
            Self::Air => Some(Lane::Air),
            Self::Ground => Some(Lane::Ground),
            _ => None,
        }
    }
}

impl From<Lane> for Action {
    fn from(lane: Lane) -> Self {
        match lane {
            Lane::Air => Self::Air,
            Lane::Ground => Self::Ground,
        }
    }
}

/// Which way a key moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum KeyState {
    /// It went down.
    Press,
    /// It came up.
    Release,
}

impl KeyState {
    /// The name that files use.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Press => "press",
            Self::Release => "release",
        }
    }
}

/// One movement of one key. In JSON it is the row `[time_ms, action, state]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(from = "Row", into = "Row")]
#[non_exhaustive]
pub struct Input {
    /// When it happened.
    pub time: SongTime,
    /// What the key stands for.
    pub action: Action,
    /// Which way it moved.
    pub state: KeyState,
}

type Row = (SongTime, Action, KeyState);

impl Input {
    /// An input at `time`.
    pub const fn new(time: SongTime, action: Action, state: KeyState) -> Self {
        Self { time, action, state }
    }
}

impl From<Row> for Input {
    fn from((time, action, state): Row) -> Self {
        Self::new(time, action, state)
    }
}

impl From<Input> for Row {
    fn from(input: Input) -> Self {
        (input.time, input.action, input.state)
    }
}

/// Sorts by time within each segment, keeping the order at equal times. A `rewind` row ends a segment.
pub(crate) fn sort(inputs: &mut [Input]) {
    for segment in inputs.split_mut(|input| input.action == Action::Rewind) {
        segment.sort_by_key(|input| input.time);
    }
}
