//! The runner, its ghost double and the hit markers.

use macroquad::math::{Vec2, vec2};

use super::layout::{FLOOR_Y, RUNNER_X, lane_y};
use super::motion::{decay, ease_out, hump, lerp, ramp, smooth};
use super::pose::Pose;
use super::snapshot::Snapshot;
use crate::base::time::SongTime;
use crate::engine::chart::{Lane, PerLane};
use crate::engine::judge::{AIR_TIME, Happening};

/// How far the feet rise in a jump, which brings the weapon level with the air marker.
const JUMP_HEIGHT: f32 = lane_y(Lane::Ground) - lane_y(Lane::Air) - 8.0;
const BODY_CENTER: Vec2 = vec2(0.0, -85.0);
/// A press moves the runner almost at once. A jump that runs out ends more gently.
const DASH_SECONDS: f32 = 0.07;
const DROP_SECONDS: f32 = 0.09;
const SWING_SECONDS: f32 = 0.34;
const HURT_SECONDS: f32 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Expression {
    Calm,
    Fierce,
    Hurt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Weapon {
    Own,
    /// Under autoplay, whichever the avatar.
    Pillow,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Runner {
    /// The point between its feet.
    pub root: Vec2,
    pub center: Vec2,
    /// Of the whole body, about its root.
    pub angle: f32,
    pub scale: Vec2,
    pub pose: Pose,
    pub expression: Expression,
    pub weapon: Weapon,
    pub opacity: f32,
    /// 1 at a blow, dying away.
    pub pain: f32,
    /// Whether its feet kick up dust.
    pub is_running: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Marker {
    /// 1 at a press, dying away.
    pub kick: f32,
    pub is_down: bool,
    pub is_holding_sheet: bool,
}

/// A press that swung the weapon.
#[derive(Clone, Copy, Debug)]
pub(super) struct Swing {
    pub time: SongTime,
    pub lane: Lane,
    pub is_double: bool,
    /// Swings take turns to come from above and below.
    pub is_rising: bool,
}

/// Latest first. An air press that finds nothing to hit is only a jump.
pub(super) fn swings(now: &Snapshot) -> impl Iterator<Item = Swing> {
    now.recent.iter().enumerate().rev().filter_map(|(index, event)| {
        let Happening::Pressed { lane, double } = event.happening else { return None };
        let mut results = now.recent[index + 1..].iter().map(|event| event.happening);
        let count = match results.find(|happening| !matches!(happening, Happening::Moved(_))) {
            Some(Happening::Stray) if lane == Lane::Air && !double => return None,
            Some(Happening::MiniBossHit { hits_left, .. }) => hits_left,
            _ => event.combo,
        };
        Some(Swing { time: event.time, lane, is_double: double, is_rising: count % 2 == 1 })
    })
}

/// 0 on the ground and 1 in the air, and when it last changed lane.
fn height(now: &Snapshot) -> (f32, Option<SongTime>) {
    let height_of = |lane| f32::from(lane == Lane::Air);
    let mut moves = now.recent.iter().enumerate().rev().filter_map(|(index, event)| match event.happening {
        Happening::Moved(lane) => Some((index, event.time, lane)),
        _ => None,
    });
    let Some((index, at, lane)) = moves.next() else {
        return (height_of(now.referee.field().runner().lane_at(now.time)), None);
    };
    let is_pressed = now.recent[..index].last().is_some_and(|before| before.time == at);
    let share = if is_pressed || lane == Lane::Air {
        // Already well on its way in the first frame, since the blow has landed.
        ease_out(ramp(now.since(at), -0.02, DASH_SECONDS))
    } else {
        lerp(0.15, 1.0, ramp(now.since(at), 0.0, DROP_SECONDS).powf(1.4))
    };
    let came_so_far = moves
        .next()
        .map_or(1.0, |(_, before, _)| ease_out(ramp((at - before).secs_f32(), 0.0, DASH_SECONDS)));
    let from = lerp(height_of(lane), height_of(lane.other()), came_so_far);
    (lerp(from, height_of(lane), share), Some(at))
}

pub(super) fn runner(now: &Snapshot, duel: f32) -> Runner {
    let pinned = now.referee.field().runner().pinned();
    let (mut height, moved_at) = height(now);
    let lifted_at = now.latest(|happening| match happening {
        Happening::Pressed { lane, .. } => lane == Lane::Air,
        Happening::Judged { judgement, .. } => {
            judgement.tail && now.object(judgement.object).lane() == Some(Lane::Air)
        }
        _ => false,
    });
    let flight = lifted_at.filter(|_| pinned.is_none()).map_or(0.0, |at| now.since(at) / AIR_TIME.secs_f32());
    if flight < 1.0 {
        height *= 1.0 + 0.07 * hump(flight) - 0.15 * ramp(flight, 0.7, 1.0).powi(2);
    }
    // Mashing both lanes would make it flicker between them.
    height = lerp(height, 0.14 + 0.12 * height, duel);
    let aloft = ramp(height, 0.0, 0.25);

    let mut runner = figure_at(now, height);
    runner.pose =
        Pose::running(now.beat()).mix(Pose::JUMP.mix(Pose::DESCEND, smooth(ramp(flight, 0.5, 1.0))), aloft);
    runner.is_running = aloft == 0.0;
    if let Some(at) = moved_at {
        let stretch = 0.14 * hump(ramp(now.age(at), 0.0, 0.1))
            - 0.12 * (1.0 - aloft) * hump(ramp(now.age(at), 0.06, 0.22));
        runner.scale = vec2(1.0 - stretch, 1.0 + stretch).lerp(Vec2::ONE, duel);
    }
    if pinned.is_some() {
        hold(now, &mut runner, aloft);
    }
    if let Some(swing) = swings(now).find(|swing| !swing.is_double).filter(|_| pinned.is_none()) {
        take_swing(now, &mut runner, swing, aloft);
    }
    if let Some(age) = now.latest_blow().map(|at| now.age(at)).filter(|&age| age < HURT_SECONDS) {
        runner.pain = ramp(age, HURT_SECONDS, 0.0);
        runner.pose = runner.pose.mix(Pose::HURT, smooth(runner.pain) * ramp(age, -0.02, 0.04));
        runner.expression = Expression::Hurt;
    }
    if let Some(at) = now.failed_at() {
        fall(&mut runner, now.since(at));
    }
    runner.center = runner.root + Vec2::from_angle(runner.angle).rotate(BODY_CENTER);
    runner
}

pub(super) fn double(now: &Snapshot) -> Option<Runner> {
    let held = now.referee.field().runner();
    let holding = held.pinned().map(Lane::other).filter(|&lane| held.held_sheet(lane).is_some());
    let swing = swings(now).find(|swing| swing.is_double).filter(|swing| now.age(swing.time) < SWING_SECONDS);
    let lane = holding.or(swing.map(|swing| swing.lane)).filter(|_| now.failed_at().is_none())?;
    let aloft = f32::from(lane == Lane::Air);
    let mut double = figure_at(now, aloft);
    if let Some(swing) = swing.filter(|_| holding.is_none()) {
        double.pose = Pose::SWINGS[usize::from(swing.is_rising)][2].airborne(aloft);
        take_swing(now, &mut double, swing, aloft);
        double.opacity = ramp(now.age(swing.time), SWING_SECONDS, SWING_SECONDS / 2.0);
    } else {
        hold(now, &mut double, aloft);
    }
    Some(double)
}

fn figure_at(now: &Snapshot, height: f32) -> Runner {
    let root = vec2(RUNNER_X, FLOOR_Y - JUMP_HEIGHT * height);
    Runner {
        root,
        center: root + BODY_CENTER,
        angle: 0.0,
        scale: Vec2::ONE,
        pose: Pose::STRIKE,
        expression: Expression::Calm,
        weapon: if now.referee.rules().modifiers().plays_itself() { Weapon::Pillow } else { Weapon::Own },
        opacity: 1.0,
        pain: 0.0,
        is_running: false,
    }
}

fn hold(now: &Snapshot, runner: &mut Runner, aloft: f32) {
    let shiver = (now.ticks() * 42.0).sin();
    runner.pose = Pose::STRIKE.airborne(aloft);
    runner.pose.weapon += 3.0 * shiver;
    runner.pose.back += 9.0 * (now.ticks() * 21.0).sin();
    runner.pose.crouch += 1.2 * shiver;
    runner.expression = Expression::Fierce;
}

fn take_swing(now: &Snapshot, runner: &mut Runner, swing: Swing, aloft: f32) {
    let age = now.age(swing.time);
    let [start, strike, end] = Pose::SWINGS[usize::from(swing.is_rising)];
    let swung = start.mix(strike, ramp(age, -0.012, 0.025)).mix(end, ease_out(ramp(age, 0.06, 0.17)));
    let share = smooth(ramp(age, SWING_SECONDS, 0.18));

    runner.pose = runner.pose.mix(swung.airborne(aloft), share);
    if share > 0.3 {
        runner.expression = Expression::Fierce;
    }
}

pub(super) fn markers(now: &Snapshot) -> PerLane<Marker> {
    let held = now.referee.field().runner();
    let [air, ground] = Lane::BOTH.map(|lane| Marker {
        kick: (now.latest(|happening| matches!(happening, Happening::Pressed { lane: l, .. } if l == lane)))
            .map_or(0.0, |at| decay(now.since(at), 0.2)),
        is_down: held.keys_down(lane) > 0,
        is_holding_sheet: held.held_sheet(lane).is_some() && now.failed_at().is_none(),
    });
    PerLane { air, ground }
}

/// Thrown onto its back, with one bounce.
fn fall(runner: &mut Runner, age: f32) {
    let share = ramp(age, 0.0, 0.5);
    let bounce = 70.0 * hump(share) + 14.0 * hump(ramp(age, 0.5, 0.72));
    runner.root = runner.root.lerp(vec2(RUNNER_X + 30.0, FLOOR_Y - 22.0), share * share) - vec2(0.0, bounce);
    runner.angle = -1.35 * ease_out(share);
    runner.pose = Pose::HURT.mix(Pose::FALLEN, smooth(share));
    (runner.expression, runner.is_running, runner.scale) = (Expression::Hurt, false, Vec2::ONE);
}
