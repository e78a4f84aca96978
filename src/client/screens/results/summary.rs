//! Grade, score and counts.

use crate::client::gfx::{Affine2, Gfx, Rect, TextStyle, Tint, Vec2, WHITE, vec2};
use crate::client::theme::{
    ACCENT, AIR, BAD, GOLD, GOOD, INK, MUTED, PANEL_LIGHT, TEXT, ease_out, grade_color, lamp_color,
};
use crate::client::widgets::{around, grade, grouped, lamp_label, panel, percent};
use crate::engine::judge::PlayResult;
use crate::session::play::Report;
use crate::store::content::Avatar;

const COUNT_UP_SECONDS: f32 = 0.9;

pub(super) fn draw(
    gfx: &mut Gfx,
    area: Rect,
    result: &PlayResult,
    report: &Report,
    avatar: &Avatar,
    age: f32,
) {
    panel(gfx, area);
    let portrait = around(area.point() + vec2(112.0, 112.0), Vec2::splat(184.0));
    gfx.picture(avatar.pictures.get("portrait"), portrait, if result.failed { MUTED } else { WHITE });
    draw_grade(gfx, area.point() + vec2(306.0, 112.0), result, age);

    let counted = (result.score as f64 * f64::from(ease_out(age, COUNT_UP_SECONDS))).round() as u64;
    let style = TextStyle::display(54.0).gradient(WHITE, GOLD).outline(5.0, INK).centered().tabular();
    gfx.text(&grouped(counted), vec2(area.center().x, area.y + 246.0), style);
    let lamp = result.lamp();
    let ribbon = around(vec2(area.center().x, area.y + 298.0), vec2(180.0, 30.0));
    gfx.rounded(ribbon, 15.0, lamp_color(lamp));
    gfx.text(&lamp_label(lamp).to_uppercase(), ribbon.center(), TextStyle::bold(18.0).color(INK).centered());

    let last_pair = result.arcade.as_ref().map_or_else(
        || [("Notes", result.notes.to_string(), AIR), ("Hearts", result.hearts.to_string(), ACCENT)],
        |arcade| [("Medals", arcade.medals.to_string(), AIR), ("Bosses", arcade.bosses.to_string(), ACCENT)],
    );
    let cells = [
        ("Perfect", result.perfect.to_string(), GOLD),
        ("Accuracy", percent(result.accuracy), TEXT),
        ("Great", result.great.to_string(), GOOD),
        ("Early / late", format!("{} / {}", report.early, report.late), TEXT),
        ("Miss", result.miss.to_string(), BAD),
        ("Best combo", result.max_combo.to_string(), TEXT),
        ("Stray", result.stray.to_string(), MUTED),
        ("Damage", result.damage.to_string(), TEXT),
    ];
    for (index, (label, value, color)) in cells.into_iter().chain(last_pair).enumerate() {
        let (x, width) = if index % 2 == 0 { (20.0, 162.0) } else { (190.0, 210.0) };
        let cell = Rect::new(area.x + x, area.y + 330.0 + 38.0 * (index / 2) as f32, width, 32.0);
        gfx.faded(ease_out(age - 0.05 * index as f32, 0.3), |gfx| {
            gfx.rounded(cell, 9.0, PANEL_LIGHT);
            gfx.text(label, vec2(cell.x + 12.0, cell.center().y), TextStyle::bold(16.0).color(color));
            gfx.text(
                &value,
                vec2(cell.right() - 12.0, cell.center().y),
                TextStyle::bold(18.0).right().tabular(),
            );
        });
    }
}

/// The ring fills to the accuracy, and the letter is stamped into it.
fn draw_grade(gfx: &mut Gfx, center: Vec2, result: &PlayResult, age: f32) {
    use std::f32::consts::{FRAC_PI_2, TAU};
    let color = grade_color(result.grade);
    gfx.circle(center, 84.0, INK);
    gfx.arc(center, 84.0, 0.0, TAU, 12.0, color.fade(0.2));
    gfx.arc(
        center,
        84.0,
        -FRAC_PI_2,
        TAU * result.accuracy as f32 * ease_out(age, COUNT_UP_SECONDS),
        12.0,
        color,
    );
    let stamp = ease_out(age - 0.5, 0.3);
    let place = Affine2::from_scale_angle_translation(Vec2::splat(2.2 - 1.2 * stamp), -0.08, center);
    let size = if result.grade.name().len() > 1 { 88.0 } else { 112.0 };
    gfx.faded(stamp, |gfx| gfx.transformed(place, |gfx| grade(gfx, result.grade, vec2(-3.0, 0.0), size)));
}
