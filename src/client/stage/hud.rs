//! Score, accuracy, lamp, combo, and the bars for progress, health, fever and hit errors.

use super::skin_sprites::SkinSprites;
use crate::client::gfx::{Color, Fill, Gfx, Place, Rect, Sprite, TextStyle, Tint, Vec2, WHITE, rgb, vec2};
use crate::client::theme::{INK, lamp_color};
use crate::client::widgets::{grouped, lamp_label, percent};
use crate::engine::judge::Lamp;
use crate::session::view::motion::{lerp, ramp};
use crate::session::view::{Hud, Scene};

const MARGIN: f32 = 28.0;
const PALE: Color = rgb(0xd5e6ff);
const LABEL: TextStyle = TextStyle::display(16.0).color(PALE);
const SCORE: TextStyle = TextStyle::display(44.0).gradient(WHITE, PALE).tabular();
const ACCURACY: TextStyle = TextStyle::display(32.0).gradient(WHITE, PALE).tabular().right();
const COMBO: TextStyle = TextStyle::display(68.0).centered().tabular();
const COURSE: TextStyle = TextStyle::display(16.0).tabular().right();
const SMALL: TextStyle = TextStyle::display(19.0).centered();
/// A shorter combo is not shown.
const MIN_COMBO: u32 = 3;
const BAR_SIZE: Vec2 = vec2(236.0, 28.0);
/// How far a bar's frame reaches over its fill, and the width of its ends.
const BAR_RIM: f32 = 6.0;
const BAR_CAP: f32 = 14.0;
const LOW_HEALTH: f32 = 0.3;
const ERROR_BAR_REACH: f32 = 110.0;

pub(super) fn prepare(gfx: &mut Gfx) {
    for style in [SCORE, ACCURACY, COMBO, SMALL, COURSE] {
        gfx.prepare_text("0123456789", style);
    }
    gfx.prepare_text(",", SCORE);
    for text in ["FAILED", "HITS SHORT", "CLEAR", "FULL COMBO", "ALL PERFECT"] {
        gfx.prepare_text(text, COURSE);
    }
    gfx.prepare_text(".%", ACCURACY);
    gfx.prepare_text("SCORE ACCURACY AUTOPLAY ON OFF COURSE", LABEL);
    for text in ["COMBO", "COMBO ×1.1", "FEVER", "FEVER READY"] {
        gfx.prepare_text(text, SMALL);
    }
}

pub(super) fn draw(gfx: &mut Gfx, skin: &SkinSprites, scene: &Scene, is_autoplay: bool) {
    let (hud, size) = (&scene.hud, gfx.size());
    let bars = vec2(size.x / 2.0, size.y - 34.0);
    draw_progress(gfx, skin, hud);
    draw_errors(gfx, skin, hud, bars - vec2(0.0, 34.0));
    draw_bars(gfx, skin, scene, bars);
    draw_combo(gfx, skin, scene);
    gfx.text("SCORE", vec2(MARGIN + 4.0, 32.0), LABEL);
    gfx.text(&grouped(hud.score), vec2(MARGIN, 65.0), SCORE);
    gfx.text(if is_autoplay { "AUTOPLAY" } else { "ACCURACY" }, vec2(size.x - MARGIN, 32.0), LABEL.right());
    gfx.text(&percent(hud.accuracy), vec2(size.x - MARGIN, 61.0), ACCURACY);
    draw_course(gfx, hud, vec2(size.x - MARGIN - 176.0, 61.0));
}

/// The lamp that the play is on course for, or how far it is from a clear.
fn draw_course(gfx: &mut Gfx, hud: &Hud, light: Vec2) {
    let text = match hud.lamp {
        Lamp::Finished if hud.hits_to_spare == -1 => "1 HIT SHORT".into(),
        Lamp::Finished => format!("{} HITS SHORT", -hud.hits_to_spare),
        lamp => lamp_label(lamp).to_uppercase(),
    };
    gfx.circle(light, 9.0, INK);
    gfx.circle(light, 6.5, lamp_color(hud.lamp));
    gfx.text(
        if hud.lamp < Lamp::Clear { "OFF COURSE" } else { "ON COURSE" },
        light + vec2(9.0, -29.0),
        LABEL.right(),
    );
    gfx.text(&text, light - vec2(15.0, 0.0), COURSE.color(lamp_color(hud.lamp).mix(WHITE, 0.3)));
}

fn draw_progress(gfx: &mut Gfx, skin: &SkinSprites, hud: &Hud) {
    let width = gfx.size().x;
    gfx.rect(Rect::new(0.0, 0.0, width, 8.0), skin.colors.ink.fade(0.7));
    let fill = Fill::horizontal(
        skin.colors.air.into(),
        skin.colors.air.mix(skin.colors.ground.into(), hud.progress),
    );
    gfx.rect(Rect::new(0.0, 0.0, width * hud.progress, 6.0), fill);
    gfx.draw(skin.progress, Place::at(vec2(width - 14.0, 14.0)).scale(0.5));
    gfx.draw(skin.spark, Place::at(vec2(width * hud.progress, 4.0)).scale(0.5));
}

fn draw_combo(gfx: &mut Gfx, skin: &SkinSprites, scene: &Scene) {
    let hud = &scene.hud;
    if hud.combo < MIN_COMBO {
        return;
    }
    let heat = ramp(hud.factor_tenths as f32, 10.0, 15.0);
    let color =
        PALE.mix(skin.colors.reward.into(), heat * 1.5).mix(skin.colors.ground.into(), 0.7 * scene.fever);
    let center = vec2(gfx.size().x / 2.0, 58.0);
    let flare = Place::at(center).scale(lerp(2.2, 0.8, hud.factor_kick));
    gfx.draw(skin.ring, flare.tint(skin.colors.reward).fade(hud.factor_kick));
    let place = Place::at(center).scale(1.0 + 0.16 * hud.combo_kick + 0.25 * hud.factor_kick);
    gfx.transformed(place.transform(), |gfx| {
        gfx.text(&hud.combo.to_string(), vec2(-4.0, 0.0), COMBO.gradient(WHITE, color));
    });
    let label = match hud.factor_tenths {
        ..=10 => "COMBO".into(),
        tenths => format!("COMBO ×{}.{}", tenths / 10, tenths % 10),
    };
    gfx.text(&label, center + vec2(0.0, 46.0), SMALL.color(color));
}

fn draw_bars(gfx: &mut Gfx, skin: &SkinSprites, scene: &Scene, center: Vec2) {
    let hud = &scene.hud;
    let [health, fever] = [-BAR_SIZE.x - 12.0, 36.0]
        .map(|x| Rect::new(center.x + x, center.y - BAR_SIZE.y / 2.0, BAR_SIZE.x, BAR_SIZE.y));
    let alarm = if hud.health_bar <= LOW_HEALTH { scene.pulse } else { 0.0 };
    let health_color = skin.colors.health.mix(WHITE, 0.4 * alarm);
    draw_bar(gfx, skin, health, &[(hud.health_trail, WHITE), (hud.health_bar, health_color)]);
    draw_icon(gfx, skin.health, health, alarm);

    let blaze = scene.fever.max(f32::from(hud.is_fever_ready));
    let fever_color = skin.colors.fever.mix(skin.colors.reward.mix(WHITE, 0.4 * scene.pulse), blaze);
    draw_bar(gfx, skin, fever, &[(hud.fever_bar, fever_color)]);
    draw_icon(gfx, skin.fever, fever, blaze * scene.pulse);

    gfx.text(&hud.health.to_string(), health.center(), SMALL);
    gfx.text(if hud.is_fever_ready { "FEVER READY" } else { "FEVER" }, fever.center(), SMALL);
}

fn draw_bar(gfx: &mut Gfx, skin: &SkinSprites, area: Rect, fills: &[(f32, Color)]) {
    gfx.draw_stretched(skin.bar_back, area, BAR_CAP, WHITE);
    for &(share, color) in fills {
        let size = area.size() - 2.0 * BAR_RIM;
        let filled = Rect::new(area.x + BAR_RIM, area.y + BAR_RIM, size.x * share, size.y);
        gfx.rounded(filled, size.y / 2.0, Fill::vertical(color.mix(WHITE, 0.35), color));
    }
    gfx.draw_stretched(skin.bar_frame, area, BAR_CAP, WHITE);
}

fn draw_icon(gfx: &mut Gfx, icon: Sprite, bar: Rect, throb: f32) {
    gfx.draw(icon, Place::at(vec2(bar.x, bar.center().y - 1.0)).scale(1.0 + 0.25 * throb));
}

/// Early is to the left.
fn draw_errors(gfx: &mut Gfx, skin: &SkinSprites, hud: &Hud, center: Vec2) {
    let about = |x: f32, reach: f32, height: f32| {
        Rect::new(center.x + x - reach, center.y - height / 2.0, 2.0 * reach, height)
    };
    gfx.rounded(about(0.0, ERROR_BAR_REACH + 3.0, 10.0), 5.0, skin.colors.ink.fade(0.75));
    gfx.rect(about(0.0, ERROR_BAR_REACH - 1.0, 4.0), skin.colors.great.fade(0.5));
    gfx.rect(about(0.0, ERROR_BAR_REACH * hud.perfect_share, 4.0), skin.colors.perfect.fade(0.85));
    gfx.rect(about(0.0, 1.0, 14.0), WHITE);
    for tick in hud.errors.iter().rev() {
        let color = skin.outcome_color(tick.outcome).mix(WHITE, 0.35).fade(tick.freshness);
        gfx.rect(about(tick.offset * ERROR_BAR_REACH, 1.5, lerp(12.0, 22.0, tick.freshness.powi(8))), color);
    }
}
