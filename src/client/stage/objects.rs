//! The markers, and the things that come down the lanes.

use std::f32::consts::{FRAC_PI_2, TAU};

use super::Addon;
use super::skin_sprites::SkinSprites;
use crate::client::gfx::{Fill, Gfx, Place, Rect, Sprite, TextStyle, Tint, Vec2, WHITE, vec2};
use crate::engine::chart::{Lane, Variant};
use crate::session::view::layout::{FLOOR_Y, MARKER_X, MIDDLE_Y, lane_y, marker};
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
    for lane in Lane::BOTH {
        let (state, color) = (scene.markers[lane], skin.lane_color(lane));
        if !scene.effects.low_effects {
            let guide = Rect::new(MARKER_X + 52.0, lane_y(lane) - 1.5, 520.0, 3.0);
            gfx.rect(guide, Fill::horizontal(color.fade(0.45), color.fade(0.0)));
        }
        let size = 1.0 + 0.05 * scene.pulse + 0.14 * state.kick - if state.is_down { 0.06 } else { 0.0 };
        let place = Place::at(marker(lane)).scale(size);
        gfx.draw(skin.marker[lane], place);
        gfx.draw(skin.marker[lane], place.fade(state.kick.max(0.45 * f32::from(state.is_down))).additive());
    }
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
    for piece in scene.pieces.iter().filter(|piece| piece.phase != Phase::Beaten) {
        shadow(piece.position.x, lane_y(Lane::Ground) - piece.position.y, piece.radius, piece.opacity);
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
    let pieces = || scene.pieces.iter().filter(|piece| is_wanted(piece.phase));
    let orbs =
        || pieces().filter(|piece| piece.form == Form::Minion(Variant::Orb) && piece.phase == Phase::Coming);
    for orb in orbs().filter(|orb| orb.lane == Lane::Air) {
        if orbs().any(|other| other.lane == Lane::Ground && other.position.x == orb.position.x) {
            let flicker = if (scene.ticks * 14.0).fract() < 0.5 { 1.0 } else { -1.0 };
            gfx.draw(
                skin.orb_link,
                Place::at(vec2(orb.position.x, MIDDLE_Y)).stretch(flicker, 1.0).fade(orb.opacity),
            );
        }
    }
    for piece in pieces() {
        let sprite = addon.sprite(piece.object);
        let place = Place { angle: piece.angle, scale: piece.scale, ..Place::at(piece.position) };
        let place = place.fade(piece.opacity);
        let draw = |gfx: &mut Gfx, place: Place| match sprite {
            Some(sprite) => gfx.draw(sprite, place),
            None => draw_form(gfx, skin, scene, piece, trim, place),
        };
        if piece.phase == Phase::Coming
            && piece.form != Form::Minion(Variant::Bullet)
            && !scene.effects.low_effects
        {
            // A dark halo keeps what passes in front of the boss from being taken for a part of it.
            let overlap = scene.boss.map_or(0.0, |boss| ramp(boss.pivot.x - piece.position.x, 230.0, 140.0));
            let halo = Place::at(piece.position).scale(piece.radius / 20.0).tint(skin.colors.ink);
            gfx.draw(skin.glow, halo.fade(overlap * piece.opacity));
        }
        addon.under_object(gfx, piece);
        draw(gfx, place);
        if piece.flash > 0.0 && !scene.effects.low_effects {
            draw(gfx, place.fade(piece.flash).additive());
        }
        addon.over_object(gfx, piece);
    }
}

/// The place of a part that sits at `offset` on a body.
fn on(body: Place, offset: Vec2) -> Place {
    Place { position: body.transform().transform_point2(offset), ..body }
}

fn draw_form(gfx: &mut Gfx, skin: &SkinSprites, scene: &Scene, piece: &Piece, trim: Sprite, place: Place) {
    let lane = piece.lane;
    let mut draw_trimmed = |body: Sprite, ground_top: f32, trim_size: f32| {
        let top = if lane == Lane::Air { piece.radius } else { ground_top };
        gfx.draw(body, place);
        gfx.draw(trim, on(place, vec2(0.0, -top)).scale(trim_size));
    };
    match piece.form {
        Form::Minion(Variant::Small) => draw_trimmed(skin.small[lane], 30.0, 0.85),
        Form::Minion(Variant::Medium) => draw_trimmed(skin.medium[lane], 42.0, 1.0),
        Form::Minion(Variant::Large) => draw_trimmed(skin.large[lane], 58.0, 1.25),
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
        Form::Sheet { tail_x, body } => {
            draw_band(gfx, skin, scene, piece, tail_x, body);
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

fn draw_band(gfx: &mut Gfx, skin: &SkinSprites, scene: &Scene, piece: &Piece, tail_x: f32, opacity: f32) {
    const NOTE_SPACING: f32 = 96.0;
    let (sprite, y) = (skin.sheet_body[piece.lane], piece.position.y);
    let from = piece.position.x.max(-SHEET_OVERHANG);
    let to = tail_x.min(scene.layout.width + SHEET_OVERHANG);
    let band = Rect::new(from, y + sprite.frame.y, to - from, sprite.frame.h);
    gfx.draw_stretched(sprite, band, 0.0, WHITE.fade(opacity));
    // Counted from the tail, so that they move with the sheet while its head stands still.
    let mut count = ((tail_x - to) / NOTE_SPACING).ceil().max(1.0);
    while tail_x - count * NOTE_SPACING > from + 20.0 && count < 1e6 {
        let spot = vec2(tail_x - count * NOTE_SPACING, y + 9.0 * (count * 2.3).sin());
        gfx.draw(skin.star, Place::at(spot).scale(0.55).rotate(count).fade(opacity * 0.9));
        count += 1.0;
    }
    if piece.phase == Phase::Engaged {
        let shine = Fill::horizontal(WHITE.fade(0.55), WHITE.fade(0.0)).additive();
        gfx.rect(Rect::new(band.x, band.y + 4.0, band.w.min(260.0), band.h - 8.0), shine);
    }
    gfx.draw(skin.sheet_tail[piece.lane], Place::at(vec2(tail_x, y)).fade(opacity));
}

/// Over each mini boss: its hits left, in a ring that shows its time.
pub(super) fn draw_hits_left(gfx: &mut Gfx, skin: &SkinSprites, scene: &Scene) {
    for piece in scene.pieces.iter().filter(|piece| piece.phase >= Phase::Coming) {
        let Form::MiniBoss { hits_left, hits, time_left, sting } = piece.form else { continue };
        let place = Place::at(piece.position + vec2(95.0, -150.0)).scale(1.0 + 0.25 * sting);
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
