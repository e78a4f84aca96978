//! Which keys a perfect player presses, and when.

use std::sync::Arc;

use super::{MAX_MASHES, Stroke, lane_inputs};
use crate::base::time::{SongTime, Span};
use crate::engine::chart::{Chart, Kind, Lane, Object, PerLane};
use crate::engine::judge::{Fate, Judge, TOUCH_WINDOW};
use crate::engine::rules::{Modifier, Modifiers, Rules};

const TAP_LENGTH: Span = Span::from_ms(40);
const SLOWEST_MASH: Span = Span::from_ms(120);
/// Leaving a saw blade's lane a little early looks like a dodge, and not like luck.
const DODGE_LEAD: Span = Span::from_ms(80);

/// A press that is only needed if the runner is in the wrong lane for a saw blade, note or heart.
struct Errand {
    object: usize,
    stroke: Stroke,
}

pub(super) fn strokes(chart: &Arc<Chart>) -> Vec<Stroke> {
    let rules = Rules::new(Modifiers::default().with(Modifier::NoFail));
    let mut on_targets = PerLane::<Vec<Stroke>>::default();
    let mut strokes = Vec::new();
    for object in chart.objects() {
        match (object.kind, object.lane()) {
            (Kind::MiniBoss { end, hits }, _) => {
                strokes.extend(mash(object.time, end, hits).take(MAX_MASHES - strokes.len()))
            }
            (Kind::NoteSheet { lane, end }, _) => {
                on_targets[lane].push(Stroke { lane, down: object.time, up: end })
            }
            (_, Some(lane)) if object.is_target() => on_targets[lane].push(tap(lane, object.time)),
            _ => {}
        }
    }

    let errand = |(index, object)| {
        Some(Errand { object: index, stroke: errand_for(object, &mut on_targets, &rules)? })
    };
    let mut errands: Vec<_> = chart.objects().iter().enumerate().filter_map(errand).collect();
    errands.sort_by_key(|errand| errand.stroke.down);
    strokes.extend(on_targets.air.iter().chain(&on_targets.ground));
    // In their final order, which at one instant decides where the runner ends up.
    strokes.sort_by_key(|stroke| stroke.down);

    // The judge itself says where the runner is, so its rules are not written twice.
    let mut judge = Judge::new(Arc::clone(chart), rules);
    let mut planned = lane_inputs(&strokes).into_iter().peekable();
    for Errand { object, stroke } in errands {
        while let Some(input) = planned.next_if(|input| input.time <= stroke.down) {
            judge.input(input);
        }
        judge.advance_to(stroke.down);
        let is_needed = match chart.objects()[object] {
            Object { kind: Kind::SawBlade { lane }, time } => judge.field.runner().lane_at(time) == lane,
            _ => judge.field.fate(object) == Fate::Pending,
        };
        if is_needed {
            judge.input(stroke.press());
            judge.input(Stroke { up: stroke.down, ..stroke }.release());
            strokes.push(stroke);
        }
    }
    strokes.sort_by_key(|stroke| stroke.down);
    strokes
}

fn tap(lane: Lane, down: SongTime) -> Stroke {
    Stroke { lane, down, up: down + TAP_LENGTH }
}

fn mash(time: SongTime, end: SongTime, hits: u32) -> impl Iterator<Item = Stroke> {
    let interval = Span::from_ms((end - time).ms() / i64::from(hits)).min(SLOWEST_MASH);
    (0..i64::from(hits)).map(move |hit| tap(Lane::BOTH[(hit % 2) as usize].other(), time + interval * hit))
}

/// The press that a saw blade, note or heart may need, placed so that it takes no target too early.
fn errand_for(object: &Object, on_targets: &mut PerLane<Vec<Stroke>>, rules: &Rules) -> Option<Stroke> {
    let (lane, earliest) = match object.kind {
        Kind::SawBlade { lane } => (lane.other(), object.time - DODGE_LEAD),
        Kind::Note { lane } | Kind::Heart { lane } => (lane, object.time - TOUCH_WINDOW),
        _ => return None,
    };
    let latest = object.time + TOUCH_WINDOW;
    let preferred = if object.is_pickup() { object.time } else { earliest };
    let strokes = &mut on_targets[lane];
    let next = strokes.partition_point(|stroke| stroke.down < earliest);
    match strokes.get_mut(next) {
        Some(next) if next.down <= earliest + rules.great_window => {
            // No press before this target is safe, so its own press does the errand, at most 10 ms early.
            next.down = next.down.min(latest);
            None
        }
        Some(next) if next.down <= latest => None,
        Some(next) if next.down <= preferred + rules.great_window => Some(tap(lane, earliest)),
        _ => Some(tap(lane, preferred)),
    }
}
