//! The boss: it slides in, fires each bullet, lunges for its attack, and is beaten or gets away.

use std::sync::Arc;

use macroquad::math::{Vec2, vec2};

use super::layout::{MARKER_X, MIDDLE_Y, MUZZLE_FROM_EDGE, lane_y};
use super::motion::{decay, ease_out, hump, lerp, overshoot, ramp, smooth};
use super::pieces::{self, Phase, Piece};
use super::scroll::Pace;
use super::snapshot::Snapshot;
use crate::base::time::{SongTime, Span};
use crate::engine::chart::{BossFight, Chart, Kind, Lane, Object, Variant};
use crate::engine::judge::{Fate, Outcome};

/// It starts this far to the right of where it rests.
const OFF_STAGE: f32 = 380.0;
/// The pivots of the air gun, the ground gun and the cannon, and a muzzle from its pivot.
const MOUNTS: [Vec2; 3] = [vec2(-100.0, -95.0), vec2(-100.0, 95.0), vec2(-50.0, 40.0)];
const MUZZLE: Vec2 = vec2(-90.0, 0.0);
/// Places in [`Boss::guns`].
pub(crate) const AIR_GUN: usize = 0;
pub(crate) const GROUND_GUN: usize = 1;
pub(crate) const CANNON: usize = 2;
const SLIDE: Span = Span::from_ms(900);
/// It is in place this long before its first shot, even if it has to enter early for that.
const QUICKEST_SLIDE: Span = Span::from_ms(450);
const GLOW_SECONDS: f32 = 0.3;
const CHARGE_SECONDS: f32 = 0.45;
const RECOIL_SECONDS: f32 = 0.18;
const LUNGE: f32 = 150.0;
/// The time that a boss attack takes to fly back.
pub(crate) const RETURN_SECONDS: f32 = 0.16;
/// After its fight it stays in the way for this long, and is gone after `EXIT`.
const LINGER: Span = Span::from_ms(1000);
const EXIT: Span = Span::from_ms(2200);
/// Far more than a gun can be seen to fire at once.
const MAX_SHOTS: usize = 256;

#[derive(Clone, Copy, Debug)]
pub(super) struct Fight {
    pub times: BossFight,
    /// The index and the time of its boss attack.
    attack: Option<(usize, SongTime)>,
}

impl Fight {
    /// When its first shot would be fired.
    fn opening(&self, pace: &Pace) -> SongTime {
        self.times.time - approach(pace, self.times.time)
    }

    fn entrance(&self, pace: &Pace) -> SongTime {
        self.times.enter.min(self.opening(pace) - QUICKEST_SLIDE)
    }

    fn slide(&self, pace: &Pace) -> Span {
        SLIDE.min(self.opening(pace) - self.entrance(pace))
    }

    /// The arrival times of what sets out while the boss is in its place.
    pub fn shooting(&self, pace: &Pace) -> [SongTime; 2] {
        let end = self.attack.map_or(self.times.end, |(_, time)| time);
        let placed = self.entrance(pace) + self.slide(pace) + approach(pace, self.times.time);
        [placed, self.times.end.max(end + LINGER + approach(pace, end))]
    }

    /// The same, from when it has come far enough to be in the way.
    pub fn blocking(&self, pace: &Pace) -> [SongTime; 2] {
        let [placed, until] = self.shooting(pace);
        [placed - self.slide(pace) * 4 / 5, until]
    }
}

fn approach(pace: &Pace, arrival: SongTime) -> Span {
    Span::from_secs_f64(pace.approach_at(arrival).into())
}

pub(super) fn fights(chart: &Chart) -> Arc<[Fight]> {
    let objects = chart.objects();
    let attacks: Vec<_> =
        (0..objects.len()).filter(|&i| matches!(objects[i].kind, Kind::BossAttack { .. })).collect();
    let fight = |&times: &BossFight| {
        let before_end = &attacks[..attacks.partition_point(|&i| objects[i].time < times.end)];
        let attack = before_end.last().map(|&i| (i, objects[i].time));
        Fight { times, attack: attack.filter(|&(_, time)| time >= times.time) }
    };
    chart.bosses.iter().map(fight).collect()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum BossMood {
    Fighting,
    /// For this many seconds.
    Beaten(f32),
    Escaping(f32),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Gun {
    /// Its pivot, recoil included.
    pub position: Vec2,
    pub muzzle: Vec2,
    /// Rises to 1 before a shot.
    pub glow: f32,
    /// 1 at a shot, dying away.
    pub flash: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Boss {
    /// An index into the chart's `bosses`.
    pub fight: usize,
    pub pivot: Vec2,
    pub angle: f32,
    /// How far its body is squashed, on the beat.
    pub squash: f32,
    pub mood: BossMood,
    /// The air gun, the ground gun and the cannon.
    pub guns: [Gun; 3],
    /// Seconds since it began to slide in.
    pub age: f32,
    pub(super) menace: f32,
    /// When the fight was decided.
    pub(super) decided_at: SongTime,
}

fn rest(now: &Snapshot) -> Vec2 {
    vec2(now.layout.width - MUZZLE_FROM_EDGE - MOUNTS[AIR_GUN].x - MUZZLE.x, MIDDLE_Y)
}

/// When a shot that arrives at `arrival` leaves its gun.
fn fired_at(now: &Snapshot, gun: usize, arrival: SongTime) -> SongTime {
    let way = rest(now).x + MOUNTS[gun].x + MUZZLE.x - MARKER_X;
    arrival - Span::from_secs_f64((way / now.scroll.speed_at(arrival)).into())
}

/// The last two fights that have begun, the later one first.
fn latest_fights(now: &Snapshot) -> impl Iterator<Item = usize> {
    (0..now.view.fights.partition_point(|fight| fight.entrance(&now.view.pace) <= now.world_time))
        .rev()
        .take(2)
}

/// When the fight is decided, and whether the boss is beaten, as far as that is known yet.
fn outcome(now: &Snapshot, index: usize) -> (SongTime, bool) {
    let fight = now.view.fights[index];
    let (at, is_hit) = match fight.attack.map(|(attack, _)| now.fate(attack)) {
        Some(Fate::Judged { at, outcome }) => (at, outcome != Outcome::Miss),
        Some(_) => (SongTime::DUSK, false),
        None => (fight.times.end, false),
    };
    (at, now.overrides.is_beaten(index).unwrap_or(is_hit))
}

pub(super) fn boss_defeats(now: &Snapshot) -> impl Iterator<Item = SongTime> {
    let outcomes = latest_fights(now).map(|fight| outcome(now, fight));
    outcomes.filter(|&(at, is_beaten)| is_beaten && at <= now.time).map(|(at, _)| at)
}

/// The boss of the latest fight, and that of the one before.
pub(super) fn bosses(now: &Snapshot) -> (Option<Boss>, Option<Boss>) {
    let mut bosses = latest_fights(now).filter_map(|fight| boss(now, fight));
    (bosses.next(), bosses.next())
}

fn boss(now: &Snapshot, index: usize) -> Option<Boss> {
    let (fight, (decided_at, is_beaten)) = (now.view.fights[index], outcome(now, index));
    if now.time > decided_at + EXIT {
        return None;
    }
    let age = (now.world_time - fight.entrance(&now.view.pace)).secs_f32();
    let slide = fight.slide(&now.view.pace).secs_f32();
    let mut offset = vec2(OFF_STAGE * (1.0 - overshoot(ramp(age, 0.0, slide))), 0.0);
    offset.y += 5.0 * (now.ticks() * 2.4).sin();
    let mut angle = 0.0;
    if let Some(attack) = fight.attack.map(|(attack, _)| now.object(attack)) {
        let launch = (now.world_time - fired_at(now, CANNON, attack.time)).secs_f32();
        let rear = smooth(ramp(launch, -CHARGE_SECONDS, -0.05)) * ramp(launch, 0.08, -0.05);
        // It follows its shot, and never catches up with what it has fired.
        let lunge = smooth(ramp(launch, 0.1, 0.45)) * smooth(ramp(launch, 1.1, 0.55));
        let rise = if attack.lane() == Some(Lane::Air) { -90.0 } else { 0.0 };
        offset += vec2(50.0 * rear - LUNGE * lunge, rise * lunge);
        angle += 0.1 * rear - 0.16 * lunge;
    }
    let over = now.age(decided_at);
    let mood = if now.time < decided_at {
        BossMood::Fighting
    } else if is_beaten {
        let (reel, flung) = ((over - RETURN_SECONDS).max(0.0), (over - 0.85).max(0.0));
        offset +=
            vec2(45.0 * ease_out(ramp(reel, 0.0, 0.2)) + 8.0 * (reel * 70.0).sin() * decay(reel, 1.0), 0.0);
        offset += vec2(520.0 * flung, -900.0 * flung + 700.0 * flung * flung);
        angle += 0.14 * ease_out(ramp(reel, 0.0, 0.2)) + 4.0 * flung;
        BossMood::Beaten(over)
    } else {
        let (gloat, away) = (hump((over * 4.0).fract()) * ramp(over, 0.8, 0.7), ramp(over, 0.7, 1.5).powi(2));
        offset += vec2((OFF_STAGE + 200.0) * away, -24.0 * gloat - 160.0 * away);
        angle += 0.2 * away;
        BossMood::Escaping(over)
    };
    let pivot = rest(now) + offset;
    Some(Boss {
        fight: index,
        pivot,
        angle,
        squash: 0.03 * now.pulse(),
        mood,
        guns: guns(now, fight.times, pivot, Vec2::from_angle(angle)),
        age,
        menace: smooth(ramp(age, 0.0, 1.0).min(ramp(now.since(decided_at), EXIT.secs_f32(), 0.9))),
        decided_at,
    })
}

fn guns(now: &Snapshot, times: BossFight, pivot: Vec2, turn: Vec2) -> [Gun; 3] {
    let mut guns = [Gun::default(); 3];
    let objects = now.view.chart.objects();
    let from = now.world_time.max(times.time);
    let to =
        (now.scroll.in_sight(now.world_time)[1] + Span::from_secs_f64(CHARGE_SECONDS.into())).min(times.end);
    let first = objects.partition_point(|object| object.time < from);
    for object in objects[first..].iter().take(MAX_SHOTS).take_while(|object| object.time < to) {
        let Some(gun) = gun_of(*object) else { continue };
        let fired = (now.world_time - fired_at(now, gun, object.time)).secs_f32();
        if fired >= 0.0 {
            guns[gun].flash = guns[gun].flash.max(decay(fired, RECOIL_SECONDS));
        } else {
            let warning = if gun == CANNON { CHARGE_SECONDS } else { GLOW_SECONDS };
            guns[gun].glow = guns[gun].glow.max(ramp(fired, -warning, 0.0));
        }
    }
    for (gun, mount) in guns.iter_mut().zip(MOUNTS) {
        gun.position = pivot + turn.rotate(mount + vec2(20.0 * gun.flash, 0.0));
        gun.muzzle = gun.position + turn.rotate(MUZZLE);
    }
    guns
}

/// A boss attack drops from the cannon into its lane. Gives where that is, unless no boss is there to fire it.
pub(super) fn leave_cannon(now: &Snapshot, piece: &mut Piece, arrival: SongTime) -> Option<f32> {
    now.scroll.gate_x(arrival)?;
    let (muzzle, flight) = (rest(now) + MOUNTS[CANNON] + MUZZLE, arrival - fired_at(now, CANNON, arrival));
    let until_hit = (arrival - now.world_time).secs_f32();
    let share = ramp(until_hit, pieces::straight_seconds(now, arrival), flight.secs_f32());
    piece.position.y = lerp(piece.position.y, muzzle.y, smooth(share));
    Some(muzzle.x)
}

pub(super) fn return_to_boss(now: &Snapshot, piece: &mut Piece, at: SongTime) {
    let share = now.age(at) / RETURN_SECONDS;
    piece.phase = Phase::Beaten;
    // Between the lanes, clear of whatever comes next.
    let x = lerp(MARKER_X, rest(now).x - 90.0, share);
    piece.position = vec2(x, lerp(lane_y(piece.lane), MIDDLE_Y, ease_out(ramp(share, 0.0, 0.3))));
    piece.scale *= vec2(-0.7, 0.6);
    (piece.opacity, piece.flash) = (f32::from(share < 1.0), 0.5);
}

fn gun_of(object: Object) -> Option<usize> {
    match object.kind {
        Kind::Minion { variant: Variant::Bullet, lane: Lane::Air } => Some(AIR_GUN),
        Kind::Minion { variant: Variant::Bullet, lane: Lane::Ground } => Some(GROUND_GUN),
        Kind::BossAttack { .. } => Some(CANNON),
        _ => None,
    }
}
