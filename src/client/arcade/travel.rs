//! Areas, wormholes, warps and rewinds.

use std::f32::consts::{FRAC_PI_2, TAU};

use super::art::{LABEL, TIME, WARP};
use super::scene::ArcadeScene;
use super::words::area_color;
use crate::client::gfx::{Color, Fill, Gfx, Place, Rect, Tint, Vec2, WHITE, rgb, vec2};
use crate::engine::arcade::{Occurrence, WARP_TIME};
use crate::engine::chart::Lane;
use crate::session::view::Scene;
use crate::session::view::layout::{MIDDLE_Y, lane_y, marker};
use crate::session::view::motion::{ease_out, hump, lerp, noise, overshoot, ramp, smooth};

const STREAKS: usize = 26;
const HOOPS: usize = 7;
/// Above the air lane.
const SKY_Y: f32 = 168.0;
const TUNNEL: Color = rgb(0x120a33);
/// How long the end of a lead-in is marked.
const GO_SECONDS: f32 = 0.4;

/// How far a rewind's lead-in has come.
struct LeadIn {
    /// Seconds since it began, and since it ended.
    age: f32,
    overdue: f32,
    /// The share of it that is still to come.
    left: f32,
    strength: f32,
}

/// It tells an area from a song whose own environment is that area's backdrop.
pub(super) fn draw_sky(now: &ArcadeScene, gfx: &mut Gfx, scene: &Scene) {
    let spot = vec2(0.62 * gfx.size().x, scene.layout.to_window(Vec2::Y * SKY_Y).y);
    gfx.draw(now.art.skies[now.run.area_key_at(now.time)], Place::at(spot));
}

pub(super) fn draw_wormhole(now: &ArcadeScene, gfx: &mut Gfx, scene: &Scene) {
    if let Some((fight, wormhole)) = now.run.open_wormhole(now.time) {
        let center = vec2(scene.scroll.x_of(wormhole.time, now.time), lane_y(wormhole.lane));
        if (-100.0..scene.layout.width + 100.0).contains(&center.x) {
            // With a long approach time, it opens in sight.
            let opened = ramp(now.since(now.run.plan.fights[fight].end), 0.0, 0.35);
            let opacity = opened * lerp(1.0, 0.4, ramp(now.since(wormhole.time), 0.13, 0.2));
            let beyond = &now.run.plan.setup.areas[&now.run.area_at(now.time).wormhole_to];
            draw_vortex(now, gfx, scene, Place::at(center).scale(0.95 * overshoot(opened)).fade(opacity));
            let style = LABEL.centered().gradient(WHITE, area_color(beyond));
            gfx.faded(opacity, |gfx| {
                gfx.text(&format!("TO {}", beyond.name.to_uppercase()), center - vec2(0.0, 96.0), style)
            });
        }
    }
    let entered =
        now.latest(|moment| if let Occurrence::Warped(lane) = moment.what { Some(lane) } else { None });
    if let Some((lane, age)) = entered.filter(|&(_, age)| age < 0.6) {
        let swell = ease_out(age / 0.6);
        let place = Place::at(marker(lane).lerp(scene.runner.center, swell)).scale(1.0 + 1.2 * swell);
        draw_vortex(now, gfx, scene, place.fade(1.0 - swell * swell));
    }
}

fn draw_vortex(now: &ArcadeScene, gfx: &mut Gfx, scene: &Scene, place: Place) {
    for (sprite, spin) in now.art.wormhole.into_iter().zip([0.0, -5.0, 2.0]) {
        gfx.draw(sprite, place.rotate(scene.ticks * spin));
    }
}

/// A tunnel hides the change of scenery. The cast stays in front of it, since the song does not wait.
pub(super) fn draw_warp(now: &ArcadeScene, gfx: &mut Gfx, scene: &Scene) {
    let Some(warp) = now.run.warps.last() else { return };
    let age = now.since(warp.arrival);
    let strength = smooth(ramp(age, -WARP_TIME.secs_f32(), -0.7) * ramp(age, 0.5, 0.05));
    if strength <= 0.0 {
        return;
    }
    let color = WARP.mix(area_color(now.run.area_at(warp.arrival)), ramp(age, -0.6, 0.0));
    let (size, axis) = (gfx.size(), scene.layout.to_window(Vec2::Y * MIDDLE_Y).y);
    gfx.faded(strength, |gfx| {
        let wall = TUNNEL.mix(WARP, 0.35);
        gfx.rect(Rect::new(0.0, 0.0, size.x, axis), Fill::vertical(wall, TUNNEL));
        gfx.rect(Rect::new(0.0, axis, size.x, size.y - axis), Fill::vertical(TUNNEL, wall));
        for hoop in 0..HOOPS {
            // Each comes from far off on the right, and grows as it passes.
            let nearness = (hoop as f32 / HOOPS as f32 + 0.9 * age).rem_euclid(1.0).powi(2);
            let place = Place::at(vec2(lerp(size.x - 60.0, -260.0, nearness), axis)).stretch(0.4, 1.0);
            let (radius, width) = (lerp(70.0, 720.0, nearness), lerp(8.0, 46.0, nearness));
            gfx.transformed(place.transform(), |gfx| {
                gfx.arc(Vec2::ZERO, radius, 0.0, TAU, width, color.fade(0.4 * ramp(nearness, 0.0, 0.03)));
            });
        }
        draw_streaks(now, gfx, scene, -2.6 * age, color.mix(WHITE, 0.6));
    });
}

fn lead_in(now: &ArcadeScene) -> Option<LeadIn> {
    let rewind = now.arcade.rewinds().last()?;
    let (age, overdue) = (now.since(rewind.lead_in), now.since(rewind.resume));
    let (left, strength) = (ramp(age, age - overdue, 0.0), ramp(overdue, 0.15, -0.1));
    (overdue < GO_SECONDS).then_some(LeadIn { age, overdue, left, strength })
}

/// Through a lead-in, the picture runs like a tape.
pub(super) fn draw_rewind(now: &ArcadeScene, gfx: &mut Gfx, scene: &Scene) {
    let Some(LeadIn { age, left, strength, .. }) = lead_in(now) else { return };
    let (Rect { w, h, .. }, tint) = (gfx.bounds(), TIME.fade(0.45 * strength));
    gfx.rect(Rect::new(0.0, 0.0, w, 0.36 * h), Fill::vertical(tint, tint.fade(0.0)));
    gfx.rect(Rect::new(0.0, 0.8 * h, w, 0.2 * h), Fill::vertical(tint.fade(0.0), tint));
    draw_streaks(now, gfx, scene, 2.0 * age, TIME.mix(WHITE, 0.5).fade(0.8 * strength * left));
}

/// A ring round each marker counts down to the player's turn.
pub(super) fn draw_countdown(now: &ArcadeScene, gfx: &mut Gfx) {
    let Some(LeadIn { overdue, left, strength, .. }) = lead_in(now) else { return };
    for center in Lane::BOTH.map(marker) {
        gfx.arc(center, 66.0, -FRAC_PI_2, TAU * left, 8.0, TIME.fade(strength));
        now.shock_wave(gfx, center, 2.0, TIME, overdue / GO_SECONDS);
    }
}

/// They have moved right by `travel` widths of the window.
fn draw_streaks(now: &ArcadeScene, gfx: &mut Gfx, scene: &Scene, travel: f32, color: Color) {
    for streak in 0..if scene.effects.low_effects { STREAKS / 3 } else { STREAKS } {
        let across = (noise(streak, 0) + travel * lerp(0.7, 1.4, noise(streak, 1))).rem_euclid(1.0);
        let place = Place::at(gfx.size() * Vec2::new(across * 1.4 - 0.2, noise(streak, 2)));
        gfx.draw(
            now.skin.speed_line,
            place.stretch(lerp(1.2, 3.0, noise(streak, 3)), 1.0).tint(color).fade(hump(across)),
        );
    }
}
