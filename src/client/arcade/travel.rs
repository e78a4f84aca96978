//! Wormholes, warps and rewinds.

use std::f32::consts::{FRAC_PI_2, TAU};

use super::art::{LABEL, TIME, WARP};
use super::costume::Costume;
use super::words::area_color;
use crate::arcade::{Occurrence, WARP_TIME};
use crate::chart::Lane;
use crate::client::gfx::{Color, Fill, Gfx, Place, Rect, Tint, Vec2, WHITE, vec2};
use crate::view::Scene;
use crate::view::layout::{lane_y, marker};
use crate::view::motion::{decay, ease_out, hump, lerp, noise, ramp};

const STREAKS: usize = 26;
/// The change of backdrop is hidden in a flash this long.
const ARRIVAL_FLASH_SECONDS: f32 = 0.22;

impl Costume<'_> {
    pub(super) fn draw_wormhole(&self, gfx: &mut Gfx, scene: &Scene) {
        if let Some((_, wormhole)) = self.run.open_wormhole(self.time) {
            let center = vec2(scene.layout.x_of(wormhole.time - self.time), lane_y(wormhole.lane));
            if (-100.0..scene.layout.width + 100.0).contains(&center.x) {
                let opacity = lerp(1.0, 0.4, ramp(self.since(wormhole.time), 0.13, 0.2));
                let beyond = &self.run.plan.setup.areas[&self.run.area_at(self.time).wormhole_to];
                self.draw_vortex(gfx, scene, Place::at(center).scale(0.95).fade(opacity));
                let style = LABEL.centered().gradient(WHITE, area_color(beyond));
                gfx.faded(opacity, |gfx| {
                    gfx.text(&format!("TO {}", beyond.name.to_uppercase()), center - vec2(0.0, 96.0), style)
                });
            }
        }
        let entered =
            self.latest(|moment| if let Occurrence::Warped(lane) = moment.what { Some(lane) } else { None });
        if let Some((lane, age)) = entered.filter(|&(_, age)| age < 0.6) {
            let swell = ease_out(age / 0.6);
            let place = Place::at(marker(lane).lerp(scene.runner.center, swell)).scale(1.0 + 1.2 * swell);
            self.draw_vortex(gfx, scene, place.fade(1.0 - swell * swell));
        }
    }

    fn draw_vortex(&self, gfx: &mut Gfx, scene: &Scene, place: Place) {
        for (sprite, spin) in self.art.wormhole.into_iter().zip([0.0, -5.0, 2.0]) {
            gfx.draw(sprite, place.rotate(scene.ticks * spin));
        }
    }

    /// Stars streak past, and the lanes stay in sight: the song does not wait.
    pub(super) fn draw_warp(&self, gfx: &mut Gfx, scene: &Scene) {
        let Some(warp) = self.run.warps.last() else { return };
        let (age, color) = (self.since(warp.arrival), area_color(self.run.area_at(warp.arrival)));
        let strength = ramp(age, -WARP_TIME.secs_f32(), -0.8) * ramp(age, 0.5, 0.0);
        if strength > 0.0 {
            let color = WARP.mix(color, ramp(age, -0.6, 0.0));
            draw_edges(gfx, color.fade(0.45 * strength));
            self.draw_streaks(gfx, scene, -2.6 * age, color.mix(WHITE, 0.6).fade(strength));
            if scene.effects.flashes {
                let flash = decay(age.abs(), ARRIVAL_FLASH_SECONDS);
                gfx.rect(gfx.bounds(), Fill::from(color.mix(WHITE, 0.5).fade(0.28 * flash)).additive());
            }
        }
    }

    /// Through a lead-in, the picture runs like a tape, and a ring round each marker counts down to the player's turn.
    pub(super) fn draw_rewind(&self, gfx: &mut Gfx, scene: &Scene) {
        let Some(rewind) = self.arcade.rewinds().last() else { return };
        let (age, overdue) = (self.since(rewind.lead_in), self.since(rewind.resume));
        if overdue > 0.4 {
            return;
        }
        let (left, strength) = (ramp(overdue, overdue - age, 0.0), ramp(overdue, 0.15, -0.1));
        draw_edges(gfx, TIME.fade(0.45 * strength));
        self.draw_streaks(gfx, scene, 2.0 * age, TIME.mix(WHITE, 0.5).fade(0.8 * strength * (1.0 - left)));
        for center in Lane::BOTH.map(|lane| scene.layout.to_window(marker(lane))) {
            gfx.arc(center, 66.0, -FRAC_PI_2, TAU * (1.0 - left), 8.0, TIME.fade(strength));
            self.shock_wave(gfx, center, 2.0, TIME, overdue / 0.4);
        }
    }

    /// They have moved right by `travel` widths of the window.
    fn draw_streaks(&self, gfx: &mut Gfx, scene: &Scene, travel: f32, color: Color) {
        for streak in 0..if scene.effects.low_effects { STREAKS / 3 } else { STREAKS } {
            let across = (noise(streak, 0) + travel * lerp(0.7, 1.4, noise(streak, 1))).rem_euclid(1.0);
            let place = Place::at(gfx.size() * Vec2::new(across * 1.4 - 0.2, noise(streak, 2)));
            gfx.draw(
                self.art.speed_line,
                place.stretch(lerp(1.2, 3.0, noise(streak, 3)), 1.0).tint(color).fade(hump(across)),
            );
        }
    }
}

/// Tints the sky and the floor.
fn draw_edges(gfx: &mut Gfx, color: Color) {
    let Rect { w, h, .. } = gfx.bounds();
    gfx.rect(Rect::new(0.0, 0.0, w, 0.36 * h), Fill::vertical(color, color.fade(0.0)));
    gfx.rect(Rect::new(0.0, 0.8 * h, w, 0.2 * h), Fill::vertical(color.fade(0.0), color));
}
