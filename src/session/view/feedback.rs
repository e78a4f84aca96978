//! Sparks, slashes and the words that judge a hit.

use macroquad::math::{Vec2, vec2};

use super::layout::{FLOOR_Y, MARKER_X, MIDDLE_Y, RUNNER_X, lane_y, marker};
use super::motion::noise;
use super::runner;
use super::snapshot::Snapshot;
use crate::base::time::Span;
use crate::engine::chart::{Kind, Lane, Variant};
use crate::engine::judge::{Event, Happening, Judgement, Outcome};

const BURST_SECONDS: f32 = 0.5;
const VERDICT_SECONDS: f32 = 0.55;
/// Keeps a stream of hits from becoming a blaze.
const MAX_BURSTS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BurstKind {
    Slash {
        is_rising: bool,
    },
    Hit {
        outcome: Outcome,
        is_heavy: bool,
    },
    Pickup {
        is_heart: bool,
    },
    Blow,
    /// From feet that leave or meet the floor.
    Dust,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Burst {
    pub kind: BurstKind,
    pub lane: Lane,
    pub position: Vec2,
    /// In seconds.
    pub age: f32,
    /// The same in every frame, and different from its neighbours'.
    pub seed: usize,
}

/// The latest judgement in a lane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Verdict {
    pub lane: Lane,
    pub outcome: Outcome,
    pub is_dodge: bool,
    /// Negative when early.
    pub error: Option<Span>,
    /// From 0 to 1.
    pub progress: f32,
}

pub(super) fn bursts(now: &Snapshot) -> Vec<Burst> {
    let fresh = now.recent.iter().rev().take_while(|event| now.age(event.time) < BURST_SECONDS);
    let slashes = runner::swings(now).take(if now.view.is_plain { 0 } else { 2 }).map(|swing| Burst {
        kind: BurstKind::Slash { is_rising: swing.is_rising },
        lane: swing.lane,
        position: vec2(RUNNER_X + 88.0, lane_y(swing.lane) - 6.0),
        age: now.age(swing.time),
        seed: 0,
    });
    let mut bursts: Vec<_> = fresh.filter_map(|event| burst(now, event)).take(MAX_BURSTS).collect();
    bursts.extend(slashes.filter(|slash| slash.age < BURST_SECONDS));
    bursts.reverse();
    bursts
}

fn burst(now: &Snapshot, event: &Event) -> Option<Burst> {
    let seed = event.time.ms() as usize;
    let (kind, lane, position) = match event.happening {
        Happening::Moved(lane) => (BurstKind::Dust, lane, vec2(RUNNER_X, FLOOR_Y - 8.0)),
        Happening::MiniBossHit { hits_left, .. } => {
            let spot = vec2(MARKER_X + 5.0 + 45.0 * noise(seed, 0), MIDDLE_Y + 110.0 * noise(seed, 1));
            let kind = BurstKind::Hit { outcome: Outcome::Perfect, is_heavy: hits_left == 0 };
            (kind, Lane::BOTH[hits_left as usize % 2], spot)
        }
        Happening::Judged { judgement, hurts: true } => {
            let lane = now.object(judgement.object).lane().unwrap_or(Lane::Ground);
            (BurstKind::Blow, lane, vec2(RUNNER_X + 35.0, lane_y(lane) - 20.0))
        }
        Happening::Judged { judgement, .. } if is_shown(now, judgement) => {
            let (object, outcome) = (now.object(judgement.object), judgement.outcome);
            let kind = match (outcome, object.kind) {
                (Outcome::Miss, _) | (_, Kind::SawBlade { .. }) => return None,
                (Outcome::Collected, kind) => {
                    BurstKind::Pickup { is_heart: matches!(kind, Kind::Heart { .. }) }
                }
                (
                    _,
                    Kind::BossAttack { .. } | Kind::Minion { variant: Variant::Large | Variant::Hammer, .. },
                ) => BurstKind::Hit { outcome, is_heavy: true },
                _ => BurstKind::Hit { outcome, is_heavy: false },
            };
            (kind, object.lane()?, marker(object.lane()?))
        }
        _ => return None,
    };
    Some(Burst { kind, lane, position, age: now.age(event.time), seed: seed.wrapping_add(lane as usize) })
}

fn is_shown(now: &Snapshot, judgement: Judgement) -> bool {
    !now.overrides.is_hidden(judgement.object)
}

pub(super) fn verdicts(now: &Snapshot) -> Vec<Verdict> {
    let verdict_in = |lane: Lane| {
        let judgement = now.recent.iter().rev().filter_map(Event::judgement).find(|judgement| {
            judgement.outcome != Outcome::Collected
                && now.object(judgement.object).lane().unwrap_or(Lane::Air) == lane
        })?;
        let is_saw = matches!(now.object(judgement.object).kind, Kind::SawBlade { .. });
        Some(Verdict {
            lane,
            outcome: judgement.outcome,
            is_dodge: is_saw && judgement.outcome != Outcome::Miss,
            error: judgement.error,
            progress: now.since(judgement.time) / VERDICT_SECONDS,
        })
    };
    Lane::BOTH.into_iter().filter_map(verdict_in).filter(|verdict| verdict.progress < 1.0).collect()
}
