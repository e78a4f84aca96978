//! Reads movement over the playfield as a melody: up or left is higher, and goes to the air.

use super::Streak;
use crate::engine::chart::Lane;
use crate::formats::convert::reason::LaneReason;
use crate::formats::convert::v1::onsets::Onset;
use crate::formats::osu::beatmap::Point;

/// Notes closer than this many osu! pixels are a stack.
const STACK: f32 = 12.0;

#[derive(Clone, Copy, Debug)]
pub(super) enum Axis {
    Across,
    Down,
}

impl Axis {
    /// The axis along which a phrase moves most, so that turning a pattern does not change its melody.
    pub fn of(phrase: &[Onset]) -> Self {
        let travel =
            |axis: Self| phrase.windows(2).map(|pair| axis.step(&pair[0], &pair[1]).abs()).sum::<f32>();
        if travel(Self::Across) > travel(Self::Down) { Self::Across } else { Self::Down }
    }

    /// From the middle of the field.
    fn offset(self, point: Point) -> f32 {
        match self {
            Self::Across => point.x - 256.0,
            Self::Down => point.y - 192.0,
        }
    }

    fn step(self, from: &Onset, to: &Onset) -> f32 {
        self.offset(to.position) - self.offset(from.position)
    }

    fn lane_of_move(self, from: &Onset, to: &Onset) -> Option<Lane> {
        let step = self.step(from, to);
        (step.abs() >= STACK).then_some(if step < 0.0 { Lane::Air } else { Lane::Ground })
    }

    /// The lane of `phrase[index]`, where those before it have theirs.
    pub fn lane(self, phrase: &[Onset], index: usize) -> (Lane, LaneReason) {
        if let Some(previous) = index.checked_sub(1).map(|previous| &phrase[previous]) {
            let moved = self.lane_of_move(previous, &phrase[index]);
            return moved.map_or((previous.lane, LaneReason::Stack), |lane| (lane, LaneReason::Movement));
        }
        // A melody that first rises has started low.
        match phrase.windows(2).find_map(|pair| self.lane_of_move(&pair[0], &pair[1])) {
            Some(first_move) => (first_move.other(), LaneReason::Movement),
            None if self.offset(phrase[0].position) < 0.0 => (Lane::Air, LaneReason::Height),
            None => (Lane::Ground, LaneReason::Height),
        }
    }
}

/// The lane changes where the catcher turns.
pub(super) fn follow_catcher(phrase: &mut [Onset]) {
    let mut streak = Streak::NONE;
    for index in 0..phrase.len() {
        let (lane, reason) = streak.vary(Axis::Across.lane(phrase, index));
        phrase[index].put(lane, reason);
        streak.extend(lane);
    }
}
