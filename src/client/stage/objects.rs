//! The markers, and the things that come down the lanes.

use std::f32::consts::{FRAC_PI_2, TAU};

use super::Addon;
use super::skin_sprites::SkinSprites;
use crate::client::gfx::{Fill, Gfx, Label, Place, Rect, Sprite, TextStyle, Tint, Vec2, WHITE, vec2};
use crate::engine::chart::{Lane, Variant};
use crate::session::view::layout::{FLOOR_Y, LANES_TOP, MIDDLE_Y, lane_y, marker};
use crate::session::view::motion::{lerp, ramp};
use crate::session::view::{Form, Phase, Piece, Scene};

const HITS_LEFT: TextStyle = TextStyle::display(50.0).centered();
/// Radians a second.
const SAW_SPIN: f32 = -13.0;
/// What a sheet shows beyond the edges of the window.
const SHEET_OVERHANG: f32 = 40.0;

pub(super) fn prepare(gfx: &mut Gfx) {
    gfx.prepare_text("0123456789", HITS_LEFT);
}

pub(super) fn draw_markers(gfx: &mut Gfx, skin: &SkinSprites, scene: &Scene) {
    gfx.label(Label::Marker);
    for lane in Lane::BOTH {
        let state = scene.markers[lane];
        let pulse = if scene.is_plain { 0.0 } else { 0.04 * scene.pulse + 0.08 * state.kick };
        let place = Place::at(marker(lane)).scale(1.0 + pulse - if state.is_down { 0.05 } else { 0.0 });
        gfx.draw(skin.pin, Place::at(marker(lane)).tint(skin.lane_color(lane).mix(WHITE, 0.5)));
        gfx.draw(skin.marker[lane], place);
        gfx.draw(skin.marker[lane], place.fade(state.kick.max(0.45 * f32::from(state.is_down))).additive());
    }
    gfx.label(Label::Other);
}

pub(super) fn draw_shadows(gfx: &mut Gfx, skin: &SkinSprites, scene: &Scene) {
    let mut shadow = |x: f32, lift: f32, radius: f32, opacity: f32| {
        let nearness = ramp(lift, 330.0, 0.0);
        let place = Place::at(vec2(x, FLOOR_Y + 7.0)).scale(radius / 42.0 * lerp(0.4, 1.0, nearness));
        gfx.draw(skin.shadow, place.fade(opacity * nearness));
    };
    shadow(scene.runner.center.x, FLOOR_Y - scene.runner.root.y, 52.0, 1.0);
    for boss in scene.boss.iter().chain(&scene.departing) {
        shadow(boss.pivot.x, MIDDLE_Y - boss.pivot.y, 130.0, 1.0);
    }
    for piece in scene.pieces.iter().filter(|piece| piece.phase != Phase::Beaten && !scene.is_plain) {
        shadow(piece.position.x, lane_y(Lane::Ground) - piece.position.y, piece.radius, piece.opacity);
    }
}

pub(super) fn draw_orb_links(gfx: &mut Gfx, skin: &SkinSprites, scene: &Scene) {
    let orbs = || {
        scene
            .pieces
            .iter()
            .filter(|piece| piece.form == Form::Minion(Variant::Orb) && piece.phase == Phase::Coming)
    };
    for orb in orbs().filter(|orb| orb.lane == Lane::Air) {
        if orbs().any(|other| other.lane == Lane::Ground && other.position.x == orb.position.x) {
            let flicker = if scene.is_plain || (scene.ticks * 14.0).fract() < 0.5 { 1.0 } else { -1.0 };
            gfx.draw(
                skin.orb_link,
                Place::at(vec2(orb.position.x, MIDDLE_Y)).stretch(flicker, 1.0).fade(orb.opacity),
            );
        }
    }
}

pub(super) fn draw(
    gfx: &mut Gfx,
    skin: &SkinSprites,
    scene: &Scene,
    trim: Sprite,
    addon: &dyn Addon,
    is_wanted: fn(Phase) -> bool,
) {
    for piece in scene.pieces.iter().filter(|piece| is_wanted(piece.phase)) {
        let sprite = addon.sprite(piece.object);
        let place = Place { angle: piece.angle, scale: piece.scale, ..Place::at(piece.position) };
        let place = place.fade(piece.opacity);
        let draw = |gfx: &mut Gfx, place: Place| match sprite {
            Some(sprite) => gfx.draw(sprite, place),
            None => draw_form(gfx, skin, scene, piece, trim, place),
        };
        gfx.label(if piece.phase >= Phase::Coming { Label::Object(piece.object) } else { Label::Other });
        draw_pin(gfx, skin, piece);
        draw(gfx, place);
        if piece.flash > 0.0 && !scene.effects.low_effects {
            draw(gfx, place.fade(piece.flash).additive());
        }
        addon.over_object(gfx, piece);
    }
    gfx.label(Label::Other);
}

/// The line through the centre of what is to be pressed. It is on time when this meets the marker's own.
fn draw_pin(gfx: &mut Gfx, skin: &SkinSprites, piece: &Piece) {
    let is_pressed =
        matches!(piece.form, Form::Minion(_) | Form::Sheet { .. } | Form::Ghost | Form::BossAttack);
    if is_pressed && piece.phase == Phase::Coming {
        let settled = ramp((piece.position.y - lane_y(piece.lane)).abs(), 40.0, 14.0);
        gfx.draw(
            skin.pin,
            Place::at(piece.position.with_y(lane_y(piece.lane))).fade(settled * piece.opacity),
        );
    }
}

/// The place of a part that sits at `offset` on a body.
fn on(body: Place, offset: Vec2) -> Place {
    Place { position: body.transform().transform_point2(offset), ..body }
}

fn draw_form(gfx: &mut Gfx, skin: &SkinSprites, scene: &Scene, piece: &Piece, trim: Sprite, place: Place) {
    let lane = piece.lane;
    let mut draw_trimmed = |body: Sprite, top: f32, trim_size: f32| {
        gfx.draw(body, place);
        gfx.draw(trim, on(place, vec2(0.0, -top)).scale(trim_size));
    };
    match piece.form {
        Form::Minion(Variant::Small) => draw_trimmed(skin.small[lane], 31.0, 0.85),
        Form::Minion(Variant::Medium) => draw_trimmed(skin.medium[lane], 42.0, 1.0),
        Form::Minion(Variant::Large) => draw_trimmed(skin.large[lane], 57.0, 1.25),
        Form::Minion(Variant::Hammer) => gfx.draw(skin.hammer[lane], place),
        Form::Minion(Variant::Orb) => gfx.draw(skin.orb[lane], place),
        Form::Minion(Variant::Bullet) => gfx.draw(skin.bullet[lane], place),
        Form::BossAttack => gfx.draw(skin.boss_attack[lane], place),
        Form::Ghost => gfx.draw(skin.ghost[lane], place),
        Form::Note => gfx.draw(skin.note[lane], place),
        Form::Heart => gfx.draw(skin.heart[lane], place),
        Form::Saw => {
            gfx.draw(skin.saw_mount[lane], place);
            gfx.draw(skin.saw_blade, place.rotate(scene.ticks * SAW_SPIN));
            gfx.draw(skin.saw_hub[lane], place);
        }
        Form::Sheet { tail_x, end_x, body } => {
            draw_band(gfx, skin, scene, piece, [tail_x, end_x], body);
            gfx.draw(skin.sheet_head[lane], place);
        }
        Form::MiniBoss { sting, .. } => {
            let punch = |phase: f32| 10.0 * (scene.ticks * 11.0 + phase).sin();
            let is_hurt = sting > 0.0 || piece.phase == Phase::Engaged;
            gfx.draw(skin.mini_boss_fist, on(place, vec2(85.0 + punch(2.0), 45.0)));
            gfx.draw(skin.mini_boss, place);
            gfx.draw(if is_hurt { skin.mini_boss_face_hurt } else { skin.mini_boss_face }, place);
            gfx.draw(
                skin.mini_boss_fist,
                on(place, vec2(-95.0 + punch(0.0), 35.0 - 30.0 * sting)).rotate(0.5 * sting),
            );
        }
    }
}

fn draw_band(
    gfx: &mut Gfx,
    skin: &SkinSprites,
    scene: &Scene,
    piece: &Piece,
    [tail_x, end_x]: [f32; 2],
    opacity: f32,
) {
    let (sprite, y) = (skin.sheet_body[piece.lane], piece.position.y);
    let from = piece.position.x.max(-SHEET_OVERHANG);
    let to = end_x.min(scene.layout.width + SHEET_OVERHANG);
    let band = Rect::new(from, y + sprite.frame.y, to - from, sprite.frame.h);
    gfx.draw_stretched(sprite, band, 0.0, WHITE.fade(opacity));
    if piece.phase == Phase::Engaged {
        let shine = Fill::horizontal(WHITE.fade(0.55), WHITE.fade(0.0)).additive();
        gfx.rect(Rect::new(band.x, band.y + 4.0, band.w.min(260.0), band.h - 8.0), shine);
    }
    if tail_x <= end_x {
        gfx.draw(skin.sheet_tail[piece.lane], Place::at(vec2(tail_x, y)).fade(opacity));
    }
}

/// Over each mini boss: its hits left, in a ring that shows its time.
pub(super) fn draw_hits_left(gfx: &mut Gfx, skin: &SkinSprites, scene: &Scene) {
    for piece in scene.pieces.iter().filter(|piece| piece.phase >= Phase::Coming && piece.opacity > 0.0) {
        let Form::MiniBoss { hits_left, hits, time_left, sting } = piece.form else { continue };
        let place = Place::at(vec2(piece.position.x + 40.0, LANES_TOP - 32.0)).scale(0.8 + 0.2 * sting);
        let color = skin.colors.miss.mix(skin.colors.reward.into(), ramp(time_left, 0.15, 0.45));
        gfx.transformed(place.transform(), |gfx| {
            gfx.circle(Vec2::ZERO, 56.0, skin.colors.ink);
            gfx.circle(
                Vec2::ZERO,
                40.0 * (hits_left as f32 / hits as f32).sqrt(),
                skin.colors.fever.fade(0.75),
            );
            gfx.arc(Vec2::ZERO, 47.0, -FRAC_PI_2, TAU * time_left, 9.0, color);
            gfx.text(&hits_left.to_string(), vec2(-2.0, 0.0), HITS_LEFT);
        });
    }
}
