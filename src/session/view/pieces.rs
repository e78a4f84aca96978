//! The objects that are in sight.

use std::f32::consts::PI;

use macroquad::math::{Vec2, vec2};

use super::layout::{FLOOR_Y, MARKER_X, RUNNER_X, STRAIGHT_SECONDS, lane_y, marker};
use super::motion::{decay, ease_out, hump, lerp, noise, ramp, smooth};
use super::snapshot::Snapshot;
use super::{boss, room};
use crate::base::time::{SongTime, Span};
use crate::engine::chart::{Chart, Kind, Lane, Object, PerLane, Variant};
use crate::engine::judge::{Fate, Outcome};
use crate::engine::rules::Modifier;

/// No picture reaches further from its pivot.
const MARGIN: f32 = 150.0;
/// What was judged is gone after this.
const LINGER: Span = Span::from_ms(1200);
/// Far more than a playable chart shows at once.
const MAX_PIECES: usize = 500;
const PASSED_OPACITY: f32 = 0.4;
const KNOCK_SECONDS: f32 = 0.3;
/// An object leaves its lane on the way in only with this many units to the nearest other.
const ROOM_TO_ROAM: f32 = 165.0;
/// What leaves a boss's gun grows to its size over this many units.
const POP: f32 = 36.0;
/// The length of a hammer's swing, which starts below the HUD.
const HAMMER_ARM: PerLane<f32> = PerLane { air: 190.0, ground: 460.0 };
/// A mini boss stands on the floor, with its fists at the markers.
const MINI_BOSS_STAND: Vec2 = vec2(MARKER_X + 135.0, FLOOR_Y - 116.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Form {
    Minion(Variant),
    /// `body` is the opacity of all but the head. It is cut off at `end_x`, where the tail is still to come.
    Sheet {
        tail_x: f32,
        end_x: f32,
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
    /// Of its body, as large as it is drawn.
    pub radius: f32,
    /// Whether it has the room to hop, and to wear what reaches beyond its body.
    pub is_roomy: bool,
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

fn form_of(object: Object) -> Form {
    match object.kind {
        Kind::Minion { variant, .. } => Form::Minion(variant),
        Kind::NoteSheet { .. } => Form::Sheet { tail_x: 0.0, end_x: 0.0, body: 1.0 },
        Kind::MiniBoss { hits, .. } => Form::MiniBoss { hits_left: hits, hits, time_left: 1.0, sting: 0.0 },
        Kind::SawBlade { .. } => Form::Saw,
        Kind::Ghost { .. } => Form::Ghost,
        Kind::Note { .. } => Form::Note,
        Kind::Heart { .. } => Form::Heart,
        Kind::BossAttack { .. } => Form::BossAttack,
    }
}

pub(super) fn pieces(now: &Snapshot) -> Vec<Piece> {
    let objects = now.view.chart.objects();
    let [from, to] = now.scroll.in_sight(now.world_time);
    let from = from.min(now.world_time - LINGER);
    let [first, last] = [from, to].map(|time| objects.partition_point(|object| object.time < time));
    let indices = now.view.long_objects.lasting(first, from).chain(first..last).take(MAX_PIECES);
    let shown = indices.filter(|&index| !now.overrides.is_hidden(index));
    let mut pieces: Vec<_> = shown.filter_map(|index| piece(now, index)).collect();
    // Whatever must be hit next is in front, unless its tail would lie on what follows.
    pieces.sort_by_key(|piece| {
        let has_tail = now.overrides.has_tail(piece.object);
        (
            piece.phase != Phase::Beaten,
            !matches!(piece.form, Form::MiniBoss { .. }),
            !matches!(piece.form, Form::Sheet { .. }),
            !has_tail,
            if has_tail { piece.object } else { usize::MAX - piece.object },
        )
    });
    pieces
}

/// A factor on the speed of its approach. It never passes what follows it, and is seen for long enough.
fn haste(now: &Snapshot, index: usize) -> f32 {
    let (wanted, arrival) = (now.overrides.speed(index), now.object(index).time);
    if wanted <= 1.0 || now.scroll.gate_x(arrival).is_some() {
        return 1.0;
    }
    let approach = now.view.pace.approach_at(arrival);
    let lead = (now.view.rooms[index].behind() - ROOM_TO_ROAM / now.scroll.speed_at(arrival)).max(0.0);
    let shortest = (approach - lead).max(STRAIGHT_SECONDS * now.view.pace.rate.at(arrival) as f32);
    wanted.min(approach / shortest)
}

/// Where an object that flies straight is at `time`.
fn x_at(now: &Snapshot, index: usize, arrival: SongTime, time: SongTime) -> f32 {
    lerp(MARKER_X, now.scroll.x_of(arrival, time), haste(now, index))
}

/// For how many seconds of song it flies straight.
pub(super) fn straight_seconds(now: &Snapshot, arrival: SongTime) -> f32 {
    let pace = &now.view.pace;
    (STRAIGHT_SECONDS * pace.rate.at(arrival) as f32).max(pace.approach_at(arrival) / 2.0)
}

fn piece(now: &Snapshot, index: usize) -> Option<Piece> {
    let (object, room) = (now.object(index), now.view.rooms[index]);
    let (form, lane) = (form_of(object), object.lane().unwrap_or(Lane::Ground));
    let (radius, speed) = (room::radius(object), now.scroll.speed_at(object.time));
    let size = if now.view.is_plain { 1.0 } else { room.size(radius, speed) };
    let mut piece = Piece {
        object: index,
        form,
        lane,
        phase: Phase::Coming,
        position: vec2(x_at(now, index, object.time, now.world_time), lane_y(lane)),
        radius: radius * size,
        is_roomy: room.clearance * speed >= ROOM_TO_ROAM,
        angle: 0.0,
        scale: Vec2::splat(size),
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
    let (until_hit, approach) =
        ((object.time - now.world_time).secs_f32(), now.view.pace.approach_at(object.time));
    let gate = match piece.form {
        Form::BossAttack => boss::leave_cannon(now, piece, object.time),
        _ => now.scroll.gate_x(object.time),
    };
    if !now.view.is_plain {
        let straight = straight_seconds(now, object.time);
        let may_roam = gate.is_none() && until_hit > straight;
        animate(now, piece, if may_roam { ramp(until_hit, straight, approach) } else { 0.0 });
    }
    gate.into_iter().for_each(|gate| emerge(piece, gate));
    let nearness = until_hit / approach;
    if piece.form == Form::Ghost && now.view.effects.ghost_fade {
        piece.opacity *= lerp(0.14, 1.0, smooth(ramp(nearness, 0.15, 0.6)));
    }
    if now.has(Modifier::Hidden) {
        piece.opacity *= ramp(nearness, 0.27, 0.5);
    }
}

/// Nothing is seen before a boss, where it would be taken for a part of it.
fn emerge(piece: &mut Piece, gate_x: f32) {
    piece.opacity *= f32::from(piece.position.x <= gate_x);
    piece.scale *= lerp(0.7, 1.0, ease_out(ramp(gate_x - piece.position.x, 0.0, POP)));
}

/// `entry` is 1 at the right edge, and 0 from where it must fly straight.
fn animate(now: &Snapshot, piece: &mut Piece, entry: f32) {
    let (beat, has_formations) = (now.beat(), now.view.effects.formations);
    match piece.form {
        Form::Minion(Variant::Hammer) if has_formations && piece.is_roomy => {
            piece.angle = -1.25 * smooth(entry);
            piece.position.y -= HAMMER_ARM[piece.lane] * (1.0 - piece.angle.cos());
        }
        Form::Minion(Variant::Hammer | Variant::Bullet) | Form::BossAttack | Form::Saw => {}
        // In a crowd, all that moves besides the scroll is noise.
        _ if !piece.is_roomy => {}
        Form::Minion(Variant::Orb) | Form::Note | Form::Heart | Form::Sheet { .. } => {
            piece.scale *= 1.0 + 0.1 * now.pulse();
        }
        _ => {
            // The body squashes on the beat all the way, but its centre keeps to the lane near the end.
            let squash = 0.11 * now.pulse() - 0.03;
            piece.scale *= vec2(1.0 + squash, 1.0 - squash);
            piece.angle = 0.07 * ((beat + piece.object as f32) * PI).sin();
            piece.position.y -= 14.0 * hump(beat.fract()) * (entry * 4.0).min(1.0);
            let speed = now.scroll.speed_at(now.object(piece.object).time);
            let member = now.view.formations[piece.object].filter(|_| has_formations);
            if let Some(member) = member.filter(|member| member.clearance * speed >= ROOM_TO_ROAM) {
                piece.position += member.offset(piece.lane, entry);
            }
        }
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

/// Air minions fly up and ground minions down, fast enough to be out of the lane before the next one comes.
fn knock_away(now: &Snapshot, piece: &mut Piece, at: SongTime) {
    let (share, chance) = (ramp(now.age(at), 0.0, KNOCK_SECONDS), noise(piece.object, 0));
    let rise = if piece.lane == Lane::Air { -lerp(250.0, 330.0, chance) } else { lerp(150.0, 190.0, chance) };
    piece.phase = Phase::Beaten;
    piece.position +=
        vec2(lerp(-60.0, 190.0, noise(piece.object, 1)) * share, rise * ease_out(share.powf(0.75)));
    piece.angle = share * lerp(2.5, 5.0, chance);
    piece.scale *= lerp(0.85, 0.4, share);
    piece.flash = decay(share, 0.4);
    piece.opacity = if now.view.is_plain { 0.0 } else { ramp(share, 1.0, 0.35) };
}

fn collect(now: &Snapshot, piece: &mut Piece, object: Object, at: SongTime) {
    let share = ramp(now.age(at), 0.0, 0.35);
    piece.phase = Phase::Beaten;
    piece.position.x = x_at(now, piece.object, object.time, at);
    piece.position += vec2(-70.0, -110.0) * ease_out(share);
    piece.scale *= 1.0 - 0.5 * share;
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
            piece.scale *= 0.9 + 0.04 * (now.ticks() * 40.0).sin() * f32::from(!now.view.is_plain);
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
            if now.scroll.gate_x(object.time).is_some_and(|gate_x| piece.position.x > gate_x) {
                return None;
            }
            // With the head hidden, a faint band remains, as it must once it is held.
            body = piece.opacity.max(0.25);
        }
    }
    let tail_x = tail_x.max(piece.position.x);
    // The band leaves a boss's gun like a tape.
    let at_the_gun = now.world_time + Span::from_secs_f64(now.view.pace.approach_at(object.end()).into());
    let end_x =
        now.scroll.gate_x(at_the_gun).map_or(tail_x, |gate_x| tail_x.min(gate_x.max(piece.position.x)));
    piece.form = Form::Sheet { tail_x, end_x, body };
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
            piece.position.x -= now.since(at) * now.scroll.speed_at(at) * 1.3;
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
            now.scroll
                .gate_x(object.time)
                .into_iter()
                .for_each(|x| emerge(piece, x + MINI_BOSS_STAND.x - MARKER_X));
        }
    }
    piece.form = Form::MiniBoss { hits_left, hits, time_left, sting };
}
