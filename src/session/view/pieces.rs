//! The objects that are in sight.

use std::f32::consts::PI;

use macroquad::math::{Vec2, vec2};

use super::boss;
use super::layout::{FLOOR_Y, MARKER_X, RUNNER_X, STRAIGHT_SECONDS, lane_y, marker, top_speed};
use super::motion::{decay, ease_out, hump, lerp, noise, ramp, smooth};
use super::snapshot::Snapshot;
use crate::base::time::{SongTime, Span};
use crate::engine::chart::{Chart, Kind, Lane, Object, Variant};
use crate::engine::judge::{Fate, Outcome};
use crate::engine::rules::Modifier;

/// No picture reaches further from its pivot.
const MARGIN: f32 = 150.0;
/// What was judged is gone after this.
const LINGER: Span = Span::from_ms(1200);
/// Far more than a playable chart shows at once.
const MAX_PIECES: usize = 500;
const PASSED_OPACITY: f32 = 0.4;
const KNOCK_SECONDS: f32 = 0.5;
const GRAVITY: f32 = 1500.0;
/// The length of a hammer's swing.
const HAMMER_ARM: f32 = 330.0;
/// A mini boss stands on the floor, with its fists at the markers.
const MINI_BOSS_STAND: Vec2 = vec2(MARKER_X + 135.0, FLOOR_Y - 116.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Form {
    Minion(Variant),
    /// `body` is the opacity of all but the head.
    Sheet {
        tail_x: f32,
        body: f32,
    },
    /// `sting` is 1 at a hit and dies away. `time_left` is a share of its length.
    MiniBoss {
        hits_left: u32,
        hits: u32,
        time_left: f32,
        sting: f32,
    },
    Saw,
    Ghost,
    Note,
    Heart,
    BossAttack,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Phase {
    /// Hit or collected, and flying off.
    Beaten,
    /// Missed, dropped or dodged.
    Passed,
    Coming,
    /// A sheet that is held, or a mini boss that is being beaten.
    Engaged,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Piece {
    pub object: usize,
    pub form: Form,
    /// A mini boss counts as on the ground.
    pub lane: Lane,
    pub phase: Phase,
    pub position: Vec2,
    /// Of its body.
    pub radius: f32,
    pub angle: f32,
    pub scale: Vec2,
    pub opacity: f32,
    /// How white it is from a hit.
    pub flash: f32,
}

/// Finds the sheets and mini bosses that began long ago and are still there, without walking the chart.
#[derive(Clone, Debug)]
pub(super) struct LongObjects(Vec<LongObject>);

#[derive(Clone, Copy, Debug)]
struct LongObject {
    index: usize,
    end: SongTime,
    /// The nearest one before it that ends later.
    outlasted_by: Option<usize>,
}

impl LongObjects {
    pub fn of(chart: &Chart) -> Self {
        let mut long: Vec<LongObject> = Vec::new();
        for (index, object) in chart.objects().iter().enumerate().filter(|(_, o)| o.end() > o.time) {
            let mut outlasted_by = long.len().checked_sub(1);
            while let Some(earlier) = outlasted_by.filter(|&earlier| long[earlier].end <= object.end()) {
                outlasted_by = long[earlier].outlasted_by;
            }
            long.push(LongObject { index, end: object.end(), outlasted_by });
        }
        Self(long)
    }

    /// Those before the object `first` that last until `time`, latest first.
    fn lasting(&self, first: usize, time: SongTime) -> impl Iterator<Item = usize> + '_ {
        let mut next = self.0.partition_point(|long| long.index < first).checked_sub(1);
        std::iter::from_fn(move || {
            loop {
                let place = next?;
                let long = self.0[place];
                if long.end >= time {
                    next = place.checked_sub(1);
                    return Some(long.index);
                }
                next = long.outlasted_by;
            }
        })
    }
}

fn form_of(object: Object) -> (Form, f32) {
    match object.kind {
        Kind::Minion { variant, .. } => {
            let radius = match variant {
                Variant::Small | Variant::Bullet => 33.0,
                Variant::Medium | Variant::Orb | Variant::Hammer => 42.0,
                Variant::Large => 56.0,
            };
            (Form::Minion(variant), radius)
        }
        Kind::NoteSheet { .. } => (Form::Sheet { tail_x: 0.0, body: 1.0 }, 44.0),
        Kind::MiniBoss { hits, .. } => {
            (Form::MiniBoss { hits_left: hits, hits, time_left: 1.0, sting: 0.0 }, 110.0)
        }
        Kind::SawBlade { .. } => (Form::Saw, 58.0),
        Kind::Ghost { .. } => (Form::Ghost, 44.0),
        Kind::Note { .. } => (Form::Note, 32.0),
        Kind::Heart { .. } => (Form::Heart, 38.0),
        Kind::BossAttack { .. } => (Form::BossAttack, 70.0),
    }
}

pub(super) fn pieces(now: &Snapshot) -> Vec<Piece> {
    let objects = now.view.chart.objects();
    let from = now.world_time + now.layout.until_hit(-MARGIN).min(-LINGER);
    let to = now.world_time + now.layout.in_fight().until_hit(now.layout.width + MARGIN);
    let [first, last] = [from, to].map(|time| objects.partition_point(|object| object.time < time));
    let indices = now.view.long_objects.lasting(first, from).chain(first..last).take(MAX_PIECES);
    let shown = indices.filter(|&index| !now.overrides.is_hidden(index));
    let mut pieces: Vec<_> = shown.filter_map(|index| piece(now, index)).collect();
    // Whatever must be hit next is in front.
    pieces.sort_by_key(|piece| {
        (
            piece.phase != Phase::Beaten,
            !matches!(piece.form, Form::Sheet { .. }),
            std::cmp::Reverse(piece.object),
        )
    });
    pieces
}

/// In units a second. All of a fight moves as one, so that it keeps its order and its spacing.
fn speed(now: &Snapshot, index: usize) -> f32 {
    let layout = if boss::is_in_fight(now, now.object(index)) { now.layout.in_fight() } else { now.layout };
    (layout.speed * now.overrides.speed(index)).min(top_speed(layout.width))
}

/// Where an object that flies straight is at `time`.
fn x_at(now: &Snapshot, index: usize, arrival: SongTime, time: SongTime) -> f32 {
    MARKER_X + (arrival - time).secs_f32() * speed(now, index)
}

/// For how long everything flies straight.
pub(super) fn straight_seconds(now: &Snapshot) -> f32 {
    STRAIGHT_SECONDS.max(now.view.approach.secs_f32() / 2.0)
}

/// 1 at the right edge, and 0 from where an object with `until_hit` seconds to go must fly straight.
fn entry(now: &Snapshot, index: usize, until_hit: f32) -> f32 {
    let crossing = (now.layout.width - MARKER_X) / speed(now, index).min(now.layout.speed);
    let straight = straight_seconds(now);
    if until_hit <= straight { 0.0 } else { ramp(until_hit, straight, crossing.max(straight)) }
}

fn piece(now: &Snapshot, index: usize) -> Option<Piece> {
    let object = now.object(index);
    let ((form, radius), lane) = (form_of(object), object.lane().unwrap_or(Lane::Ground));
    let mut piece = Piece {
        object: index,
        form,
        lane,
        phase: Phase::Coming,
        position: vec2(x_at(now, index, object.time, now.world_time), lane_y(lane)),
        radius,
        angle: 0.0,
        scale: Vec2::ONE,
        opacity: 1.0,
        flash: 0.0,
    };
    let mut right_end = None;
    match (form, now.fate(index), now.overrides.destroyed_at(index)) {
        (Form::Sheet { .. }, fate, _) => right_end = Some(sheet(now, &mut piece, object, fate)?),
        (Form::MiniBoss { hits, .. }, fate, _) => mini_boss(now, &mut piece, object, hits, fate),
        (_, Fate::Judged { outcome: Outcome::Miss, at }, None) => pass(now, &mut piece, at),
        (Form::Saw, Fate::Judged { at, .. }, None) => fold_away(now, &mut piece, at),
        (Form::Note | Form::Heart, Fate::Judged { at, .. }, None) => collect(now, &mut piece, object, at),
        (Form::BossAttack, Fate::Judged { at, .. }, None) => boss::return_to_boss(now, &mut piece, at),
        (_, _, Some(at)) | (_, Fate::Judged { at, .. }, None) => {
            piece.position.x = x_at(now, index, object.time, at);
            knock_away(now, &mut piece, at);
        }
        // After a fail nothing is judged, and it would come to rest in front of the fallen runner.
        _ if now.failed_at().is_some() && object.time < now.world_time => {
            approach(now, &mut piece, object);
            piece.phase = Phase::Passed;
            piece.opacity *= lerp(1.0, PASSED_OPACITY, ramp(piece.position.x, MARKER_X, RUNNER_X));
        }
        _ => approach(now, &mut piece, object),
    }
    let is_in_sight =
        right_end.unwrap_or(piece.position.x) > -MARGIN && piece.position.x < now.layout.width + MARGIN;
    (is_in_sight && (piece.opacity > 0.0 || right_end.is_some())).then_some(piece)
}

fn approach(now: &Snapshot, piece: &mut Piece, object: Object) {
    let until_hit = (object.time - now.world_time).secs_f32();
    let (entry, effects) = (entry(now, piece.object, until_hit), now.view.effects);
    let (beat, nearness) = (now.beat(), until_hit / now.view.approach.secs_f32());
    match piece.form {
        Form::Minion(Variant::Bullet) | Form::BossAttack => boss::leave_gun(now, piece, object),
        Form::Minion(Variant::Hammer) if effects.formations => {
            piece.angle = -1.25 * smooth(entry);
            piece.position.y -= HAMMER_ARM * (1.0 - piece.angle.cos()) * 1.5;
        }
        Form::Minion(Variant::Hammer) | Form::Saw => {}
        Form::Minion(Variant::Orb) | Form::Note | Form::Heart | Form::Sheet { .. } => {
            piece.scale *= 1.0 + 0.1 * now.pulse();
        }
        _ => {
            // The body squashes on the beat all the way, but its centre keeps to the lane near the end.
            let squash = 0.11 * now.pulse() - 0.03;
            piece.scale = vec2(1.0 + squash, 1.0 - squash);
            piece.angle = 0.07 * ((beat + piece.object as f32) * PI).sin();
            piece.position.y -= 14.0 * hump(beat.fract()) * (entry * 4.0).min(1.0);
            if let Some(member) = now.view.formations[piece.object].filter(|_| effects.formations) {
                piece.position += member.offset(piece.lane, entry);
            }
        }
    }
    if piece.form == Form::Ghost && effects.ghost_fade {
        piece.opacity *= lerp(0.14, 1.0, smooth(ramp(nearness, 0.15, 0.6)));
    }
    if now.has(Modifier::Hidden) {
        piece.opacity *= ramp(nearness, 0.27, 0.5);
    }
}

fn pass(now: &Snapshot, piece: &mut Piece, at: SongTime) {
    piece.phase = Phase::Passed;
    piece.opacity = lerp(1.0, PASSED_OPACITY, ramp(now.since(at), 0.0, 0.1));
}

/// A saw blade that was dodged is gone before it reaches the runner, who may have landed by then.
fn fold_away(now: &Snapshot, piece: &mut Piece, at: SongTime) {
    let left = ramp(now.since(at), 0.14, 0.0);
    piece.phase = Phase::Passed;
    piece.scale *= lerp(0.5, 1.0, left);
    piece.position.y += 65.0 * (1.0 - piece.scale.y);
    piece.opacity = left;
}

/// Air minions fly up and ground minions down, so that neither hides what comes next.
fn knock_away(now: &Snapshot, piece: &mut Piece, at: SongTime) {
    let (age, chance) = (now.age(at), noise(piece.object, 0));
    let rise = if piece.lane == Lane::Air { -lerp(950.0, 1250.0, chance) } else { lerp(60.0, 260.0, chance) };
    let velocity = vec2(lerp(420.0, 820.0, noise(piece.object, 1)), rise);
    piece.phase = Phase::Beaten;
    piece.position += velocity * age + vec2(0.0, GRAVITY * age * age / 2.0);
    piece.angle = age * lerp(8.0, 16.0, chance);
    piece.scale = vec2(1.0 - 0.35 * decay(age, 0.1), 1.0 + 0.25 * decay(age, 0.1)) * (1.0 - 0.7 * age);
    piece.flash = decay(age, 0.16);
    piece.opacity = ramp(age, KNOCK_SECONDS, KNOCK_SECONDS * 0.4);
}

fn collect(now: &Snapshot, piece: &mut Piece, object: Object, at: SongTime) {
    let share = ramp(now.age(at), 0.0, 0.35);
    piece.phase = Phase::Beaten;
    piece.position.x = x_at(now, piece.object, object.time, at);
    piece.position += vec2(-70.0, -110.0) * ease_out(share);
    piece.scale *= 1.0 + 0.4 * hump(share) - 0.5 * share;
    (piece.opacity, piece.flash) = (1.0 - share * share, 0.6 * (1.0 - share));
}

/// Gives where its tail is, or none once it has been played to its end.
fn sheet(now: &Snapshot, piece: &mut Piece, object: Object, fate: Fate) -> Option<f32> {
    let tail_x = x_at(now, piece.object, object.end(), now.world_time);
    let mut body = 1.0;
    match fate {
        Fate::Held { .. } => {
            piece.phase = Phase::Engaged;
            piece.position = marker(piece.lane);
            piece.scale *= 1.08 + 0.06 * (now.ticks() * 40.0).sin();
        }
        Fate::Dropped { at } | Fate::Judged { at, outcome: Outcome::Miss } => {
            if matches!(fate, Fate::Dropped { .. }) {
                piece.position.x = x_at(now, piece.object, at, now.world_time);
            }
            pass(now, piece, at);
            body = piece.opacity;
        }
        Fate::Judged { .. } => return None,
        _ => {
            approach(now, piece, object);
            // With the head hidden, a faint band remains, as it must once it is held.
            body = piece.opacity.max(0.25);
        }
    }
    piece.form = Form::Sheet { tail_x: tail_x.max(piece.position.x), body };
    Some(tail_x)
}

fn mini_boss(now: &Snapshot, piece: &mut Piece, object: Object, hits: u32, fate: Fate) {
    let length = (object.end() - object.time).secs_f32();
    let time_left = ramp(now.since(object.time), length, 0.0);
    let (mut hits_left, mut sting) = (hits, 0.0);
    piece.position = MINI_BOSS_STAND + vec2((piece.position.x - MARKER_X).max(0.0), 0.0);
    match fate {
        Fate::Fought { hits_left: left, latest_hit, .. } => {
            (hits_left, sting) = (left, decay(now.age(latest_hit), 0.18));
            piece.phase = Phase::Engaged;
            piece.position.x += 26.0 * sting;
            piece.angle = sting * if left % 2 == 0 { 0.16 } else { -0.07 };
            piece.scale = vec2(1.0 - 0.12 * sting, 1.0 + 0.07 * sting);
            piece.flash = 0.35 * sting;
        }
        Fate::Judged { at, outcome: Outcome::Miss } => {
            piece.position.x -= now.since(at) * now.layout.speed * 1.3;
            piece.angle = -0.25;
            pass(now, piece, at);
        }
        Fate::Judged { at, .. } => {
            (hits_left, sting, piece.lane) = (0, 1.0, Lane::Air);
            knock_away(now, piece, at);
        }
        _ => {
            let squash = 0.07 * now.pulse();
            piece.scale = vec2(1.0 + squash, 1.0 - squash);
            piece.position.y += piece.radius * squash;
        }
    }
    piece.form = Form::MiniBoss { hits_left, hits, time_left, sting };
}
