//! What the judge reports.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::base::time::{SongTime, Span};
use crate::engine::chart::Lane;

/// How an object, or one end of a note sheet, went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// Hit on time, held, beaten or dodged.
    Perfect,
    /// Hit a little early or late.
    Great,
    /// Missed, dropped or run into.
    Miss,
    /// A note or heart was picked up.
    Collected,
}

impl Outcome {
    /// The name that files use.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Perfect => "perfect",
            Self::Great => "great",
            Self::Miss => "miss",
            Self::Collected => "collected",
        }
    }
}

/// The verdict on one object. A note sheet gets two; a ghost, note or heart that passes gets none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Judgement {
    /// The object's index in [`Replay::judged_objects`](crate::Replay::judged_objects).
    pub object: usize,
    /// Whether this is about a note sheet's tail.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub tail: bool,
    /// How it went.
    pub outcome: Outcome,
    /// How late the press was (early is negative), for a target that was hit.
    pub error: Option<Span>,
    /// When it was judged.
    pub time: SongTime,
}

/// Something that happened in a play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Happening {
    /// A lane key went down; what it did follows. With `double`, the ghost double struck for a pinned runner.
    Pressed {
        lane: Lane,
        double: bool,
    },
    /// The press before this found nothing to hit.
    Stray,
    /// The runner is now in this lane.
    Moved(Lane),
    MiniBossHit {
        object: usize,
        hits_left: u32,
    },
    /// `hurts` is set on a miss that lands a blow.
    Judged {
        judgement: Judgement,
        hurts: bool,
    },
    FeverStarted,
    Failed,
}

/// A happening, with the figures as they stood after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Event {
    pub time: SongTime,
    pub happening: Happening,
    /// Before score factors.
    pub points: u64,
    /// What it added to `points` itself. A rule set's bonuses come between events.
    pub gain: u64,
    pub combo: u32,
    pub health: u32,
}

impl Event {
    pub fn judgement(&self) -> Option<Judgement> {
        match self.happening {
            Happening::Judged { judgement, .. } => Some(judgement),
            _ => None,
        }
    }
}

/// What has become of an object so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Fate {
    /// Not judged. A ghost, note or heart that passes stays so.
    #[default]
    Pending,
    /// A note sheet whose head was hit.
    Held {
        since: SongTime,
    },
    /// A mini boss that has taken some of its hits.
    Fought {
        hits_left: u32,
        first_hit: SongTime,
        latest_hit: SongTime,
    },
    /// A note sheet that was let go too early.
    Dropped {
        at: SongTime,
    },
    Judged {
        at: SongTime,
        outcome: Outcome,
    },
}
