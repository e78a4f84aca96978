//! What the player has achieved on one chart.

use super::Score;
use crate::engine::goals::Goals;
use crate::engine::judge::{Grade, Lamp};

/// The best of their ranked plays, on any of its boards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Best {
    pub grade: Grade,
    pub lamp: Lamp,
    pub goals: Goals,
}

impl Best {
    /// Of these scores, those of friends and those that are not ranked count for nothing.
    pub fn among<'a>(scores: impl Iterator<Item = &'a Score>) -> Option<Self> {
        scores.filter(|score| score.friend.is_none() && score.is_ranked()).map(Self::of).reduce(Self::and)
    }

    /// An easier play than the chart's own cannot clear it.
    fn of(score: &Score) -> Self {
        let (grade, lamp) = (score.result.grade, score.result.lamp());
        if score.figures.is_eased {
            Self { grade, lamp: lamp.min(Lamp::Finished), goals: Goals::default() }
        } else {
            Self { grade, lamp, goals: score.figures.goals }
        }
    }

    pub fn and(self, other: Self) -> Self {
        Self {
            grade: self.grade.max(other.grade),
            lamp: self.lamp.max(other.lamp),
            goals: self.goals.union(other.goals),
        }
    }
}
