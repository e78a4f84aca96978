//! The things that come down the lanes.

use std::fmt;
use std::ops::{Index, IndexMut};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::base::time::SongTime;

/// One of the two lanes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Lane {
    /// The upper lane.
    Air,
    /// The lower lane, where the runner starts.
    Ground,
}

impl Lane {
    pub(crate) const BOTH: [Self; 2] = [Self::Air, Self::Ground];

    /// The opposite lane.
    pub const fn other(self) -> Self {
        match self {
            Self::Air => Self::Ground,
            Self::Ground => Self::Air,
        }
    }

    /// The name that files use.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Air => "air",
            Self::Ground => "ground",
        }
    }
}

/// One value for each lane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PerLane<T> {
    pub air: T,
    pub ground: T,
}

impl<T> Index<Lane> for PerLane<T> {
    type Output = T;
    fn index(&self, lane: Lane) -> &T {
        match lane {
            Lane::Air => &self.air,
            Lane::Ground => &self.ground,
        }
    }
}

impl<T> IndexMut<Lane> for PerLane<T> {
    fn index_mut(&mut self, lane: Lane) -> &mut T {
        match lane {
            Lane::Air => &mut self.air,
            Lane::Ground => &mut self.ground,
        }
    }
}

/// How a minion looks and sounds. All variants are judged alike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Variant {
    /// An ordinary beat.
    #[default]
    Small,
    /// A light accent.
    Medium,
    /// A strong accent.
    Large,
    /// An accent that swings in.
    Hammer,
    /// One half of dual orbs.
    Orb,
    /// Fired by a boss.
    Bullet,
}

/// What an object is, with what only that kind has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are named as in the chart format")]
pub enum Kind {
    /// Hit it.
    Minion { lane: Lane, variant: Variant },
    /// Hit it and hold until `end`.
    NoteSheet { lane: Lane, end: SongTime },
    /// Press `hits` times before `end`, in either lane.
    MiniBoss { end: SongTime, hits: u32 },
    /// Be in the other lane.
    SawBlade { lane: Lane },
    /// Hit it, or let it pass at no cost.
    Ghost { lane: Lane },
    /// Run through it for bonus score.
    Note { lane: Lane },
    /// Run through it for health.
    Heart { lane: Lane },
    /// Hit it; it hurts wherever the runner is.
    BossAttack { lane: Lane },
}

impl Kind {
    /// The name that files use.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Minion { .. } => "minion",
            Self::NoteSheet { .. } => "note_sheet",
            Self::MiniBoss { .. } => "mini_boss",
            Self::SawBlade { .. } => "saw_blade",
            Self::Ghost { .. } => "ghost",
            Self::Note { .. } => "note",
            Self::Heart { .. } => "heart",
            Self::BossAttack { .. } => "boss_attack",
        }
    }

    const fn lane_mut(&mut self) -> Option<&mut Lane> {
        match self {
            Self::Minion { lane, .. }
            | Self::NoteSheet { lane, .. }
            | Self::SawBlade { lane }
            | Self::Ghost { lane }
            | Self::Note { lane }
            | Self::Heart { lane }
            | Self::BossAttack { lane } => Some(lane),
            Self::MiniBoss { .. } => None,
        }
    }
}

/// One object of a chart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Object {
    /// When it reaches the hit markers: a whole millisecond.
    pub time: SongTime,
    /// What it is.
    pub kind: Kind,
}

impl Object {
    /// An object of `kind` at `time`.
    pub const fn new(time: SongTime, kind: Kind) -> Self {
        Self { time, kind }
    }

    /// Its lane. A mini boss has none.
    pub fn lane(&self) -> Option<Lane> {
        { self.kind }.lane_mut().copied()
    }

    /// When it ends, which for most kinds is its time.
    pub const fn end(&self) -> SongTime {
        match self.kind {
            Kind::NoteSheet { end, .. } | Kind::MiniBoss { end, .. } => end,
            _ => self.time,
        }
    }

    /// Whether one timed press takes it: a minion, ghost, boss attack or note sheet head.
    pub const fn is_target(&self) -> bool {
        matches!(
            self.kind,
            Kind::Minion { .. } | Kind::Ghost { .. } | Kind::BossAttack { .. } | Kind::NoteSheet { .. }
        )
    }

    /// Whether it is a note or a heart.
    pub const fn is_pickup(&self) -> bool {
        matches!(self.kind, Kind::Note { .. } | Kind::Heart { .. })
    }

    fn noun(&self) -> String {
        let lane = self.lane().map_or(String::new(), |lane| format!("{} ", lane.name()));
        lane + &self.kind.name().replace('_', " ")
    }

    /// In words, all that the judge reads of it but its time.
    pub(crate) fn label(&self) -> String {
        match self.kind {
            Kind::NoteSheet { end, .. } => format!("{} until {}", self.noun(), end.editor_form()),
            Kind::MiniBoss { end, hits } => {
                format!("{} of {hits} hits until {}", self.noun(), end.editor_form())
            }
            _ => self.noun(),
        }
    }

    /// As in "large air minion".
    pub(crate) fn name(&self) -> String {
        let Kind::Minion { lane, variant } = self.kind else { return self.label() };
        let (size, noun) = match variant {
            Variant::Small => ("small ", "minion"),
            Variant::Medium => ("medium ", "minion"),
            Variant::Large => ("large ", "minion"),
            Variant::Hammer => ("", "hammer"),
            Variant::Orb => ("", "orb"),
            Variant::Bullet => ("", "bullet"),
        };
        format!("{size}{} {noun}", lane.name())
    }

    /// At another time and, if it lasts, with another end.
    #[cfg(feature = "client")]
    pub(crate) const fn moved(mut self, time: SongTime, new_end: SongTime) -> Self {
        if let Kind::NoteSheet { end, .. } | Kind::MiniBoss { end, .. } = &mut self.kind {
            *end = new_end;
        }
        Self { time, ..self }
    }

    pub(crate) fn mirrored(mut self) -> Self {
        if let Some(lane) = self.kind.lane_mut() {
            *lane = lane.other();
        }
        self
    }
}

/// As in "air minion at 00:02:000".
impl fmt::Display for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {}", self.noun(), self.time.editor_form())
    }
}
