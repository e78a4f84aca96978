//! How much room objects have in their lanes, and the scroll speed that gives them enough.

use super::layout::{MARKER_X, MUZZLE_FROM_EDGE, STAGE_WIDTH};
use crate::base::time::Span;
use crate::engine::chart::{Chart, Kind, Lane, Object, PerLane, Variant};

/// Left between two bodies.
const GAP: f32 = 10.0;
const TAIL_RADIUS: f32 = 10.0;
/// Any smaller, and an object could not be told from its like.
const SMALLEST: f32 = 0.5;

/// The automatic approach time is this many beats, unless the chart needs more room.
const APPROACH_BEATS: f64 = 3.5;
const AUTOMATIC_MS: [i64; 2] = [650, 1300];
const AUTOMATIC_STEP_MS: i64 = 50;
/// It leaves this share of the neighbours at least this much of their size. One burst does not decide.
const ROOMY_SHARE: f32 = 0.97;
const ROOMY_SIZE: f32 = 0.82;

/// Of its body, at full size.
pub(super) fn radius(object: Object) -> f32 {
    match object.kind {
        Kind::Minion { variant: Variant::Bullet, .. } => 34.0,
        Kind::Minion { variant: Variant::Small, .. } | Kind::Note { .. } => 38.0,
        Kind::Minion { variant: Variant::Orb, .. } | Kind::Heart { .. } => 42.0,
        Kind::Minion { variant: Variant::Medium, .. } | Kind::Ghost { .. } | Kind::NoteSheet { .. } => 49.0,
        Kind::Minion { variant: Variant::Large | Variant::Hammer, .. } | Kind::SawBlade { .. } => 62.0,
        Kind::BossAttack { .. } => 70.0,
        Kind::MiniBoss { .. } => 110.0,
    }
}

#[derive(Clone, Copy, Debug)]
struct Neighbour {
    seconds: f32,
    radius: f32,
}

/// What is round one object.
#[derive(Clone, Copy, Debug)]
pub(super) struct Room {
    /// In its lane.
    before: Option<Neighbour>,
    after: Option<Neighbour>,
    /// Seconds to the nearest object of another time, in either lane.
    pub clearance: f32,
}

impl Room {
    /// The factor on an object of `radius` that keeps it off its neighbours. The larger of two gives way first.
    pub fn size(&self, radius: f32, speed: f32) -> f32 {
        let allowed = [self.before, self.after].into_iter().flatten().map(|neighbour| {
            let between = neighbour.seconds * speed - GAP;
            (between / 2.0).max(between - neighbour.radius)
        });
        (allowed.fold(radius, f32::min) / radius).max(SMALLEST)
    }

    /// Seconds until the next object of its lane.
    pub fn behind(&self) -> f32 {
        self.after.map_or(f32::MAX, |neighbour| neighbour.seconds)
    }
}

/// Each object that follows another in its lane, with that one. What rides on an object or a sheet is none.
fn neighbours(objects: &[Object]) -> impl Iterator<Item = [usize; 2]> {
    let mut latest = PerLane::<Option<usize>>::default();
    objects.iter().enumerate().filter_map(move |(index, object)| {
        let latest = &mut latest[object.lane().unwrap_or(Lane::Ground)];
        let is_rider = latest.is_some_and(|before| object.time <= objects[before].end());
        if is_rider || object.lane().is_none() { None } else { Some([latest.replace(index)?, index]) }
    })
}

fn trailing_radius(object: Object) -> f32 {
    if object.end() > object.time { TAIL_RADIUS } else { radius(object) }
}

/// One for each object.
pub(super) fn rooms(chart: &Chart) -> Vec<Room> {
    let objects = chart.objects();
    let mut rooms = Vec::with_capacity(objects.len());
    for moment in objects.chunk_by(|a, b| a.time == b.time) {
        let beside =
            [rooms.len().wrapping_sub(1), rooms.len() + moment.len()].map(|index| objects.get(index));
        let gaps = beside.into_iter().flatten().map(|other| (other.time - moment[0].time).abs().secs_f32());
        let room = Room { before: None, after: None, clearance: gaps.fold(f32::MAX, f32::min) };
        rooms.extend(moment.iter().map(|_| room));
    }
    for [first, second] in neighbours(objects) {
        let seconds = (objects[second].time - objects[first].end()).secs_f32();
        rooms[second].before = Some(Neighbour { seconds, radius: trailing_radius(objects[first]) });
        // A sheet's head is far from what follows its tail.
        let seconds = (objects[second].time - objects[first].time).secs_f32();
        rooms[first].after = Some(Neighbour { seconds, radius: radius(objects[second]) });
    }
    rooms
}

/// The approach time that suits a chart, in the narrowest window.
pub(crate) fn automatic_approach(chart: &Chart) -> Span {
    let objects = chart.objects();
    let longest_for = |[first, second]: [usize; 2]| {
        let (first, second) = (objects[first], objects[second]);
        let fight = chart.bosses.partition_point(|fight| fight.end <= second.time);
        let is_in_fight = chart.bosses.get(fight).is_some_and(|fight| fight.time <= second.time);
        let runway = STAGE_WIDTH - MARKER_X - if is_in_fight { MUZZLE_FROM_EDGE } else { 0.0 };
        let needed = (trailing_radius(first) + radius(second)) * ROOMY_SIZE + GAP;
        (second.time - first.end()).secs_f32() * runway / needed
    };
    let mut longest: Vec<_> = neighbours(objects).map(longest_for).collect();
    longest.sort_by(f32::total_cmp);
    let by_density =
        longest.get((longest.len() as f32 * (1.0 - ROOMY_SHARE)) as usize).map(|&s| f64::from(s));
    let beat = chart.average_bpm.map_or(chart.timing_at(chart.start()).beat().secs_f64(), |bpm| 60.0 / bpm);
    let seconds = (APPROACH_BEATS * beat).min(by_density.unwrap_or(f64::MAX));
    let steps = (seconds * 1e3 / AUTOMATIC_STEP_MS as f64).round() as i64;
    Span::from_ms(steps.saturating_mul(AUTOMATIC_STEP_MS).clamp(AUTOMATIC_MS[0], AUTOMATIC_MS[1]))
}
