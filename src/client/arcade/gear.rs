//! What flies round the runner: medals, drones, shots and the shield.

use std::f32::consts::PI;

use super::art::{GREEN, LABEL, LASER, RED};
use super::costume::{Costume, pop_up};
use super::words::booster_color;
use crate::arcade::{Booster, MEDAL_LIFE, Medal, Occurrence, Point, fan_slopes};
use crate::chart::Lane;
use crate::client::gfx::{Color, Gfx, Place, Tint, Vec2, WHITE, vec2};
use crate::client::widgets::theme::GOLD;
use crate::time::SongTime;
use crate::view::Scene;
use crate::view::layout::{RUNNER_X, lane_y, marker};
use crate::view::motion::{decay, ease_out, hump, ramp};

const KNOCK_SECONDS: f32 = 0.2;
const PULL_SECONDS: f32 = 0.16;
const SHOT_SECONDS: f32 = 0.22;
const SHOT_RANGE: f32 = 680.0;

fn medal_position(medal: Medal, time: SongTime) -> Vec2 {
    let Point { ahead, up } = medal.place(time);
    let resting = vec2(RUNNER_X + ahead as f32, lane_y(Lane::Ground) - up as f32);
    marker(medal.lane).lerp(resting, ease_out(ramp((time - medal.dropped_at).secs_f32(), 0.0, KNOCK_SECONDS)))
}

impl Costume<'_> {
    pub(super) fn draw_gear(&self, gfx: &mut Gfx, scene: &Scene) {
        if self.run.tally.standing().failed_at.is_some() {
            return;
        }
        let runner = scene.runner.center;
        for &medal in &self.run.medals {
            let age = self.since(medal.dropped_at);
            let place =
                Place::at(medal_position(medal, self.time)).fade(ramp(age, MEDAL_LIFE.secs_f32(), 2.4));
            gfx.draw(
                self.art.medals[medal.metal as usize],
                place.stretch(0.7 + 0.45 * (age * 7.0).cos().abs(), 1.15),
            );
        }
        for shield in 0..self.run.boosters.shields {
            let size = 0.92 + 0.1 * shield as f32 + 0.02 * scene.pulse;
            gfx.draw(self.art.bubble, Place::at(runner).scale(size).rotate(shield as f32 * 2.0).fade(0.8));
        }
        if let Some(drones) = self.run.boosters.active(Booster::Drone, self.time) {
            for drone in 0..drones.tier.drones() {
                let place = Place::at(drone_position(scene, drone)).rotate(0.1 * (scene.ticks * 5.0).sin());
                gfx.draw(self.art.drone, place.scale(1.1).fade(ramp(self.since(drones.until), 0.0, -0.4)));
            }
        }
        if self.run.heat.is_over(self.time) {
            gfx.draw(self.art.glow, Place::at(runner).scale(1.8).tint(RED).fade(0.6).additive());
            for puff in 0..3 {
                let share = (scene.ticks * 1.6 + puff as f32 / 3.0).fract();
                let spot = runner + vec2(-20.0 - 70.0 * share, -70.0 - 50.0 * share);
                gfx.draw(self.art.smoke, Place::at(spot).scale(0.4 + 0.6 * share).fade(hump(share)));
            }
        }
        for (moment, age) in self.recent().filter(|&(_, age)| age < 0.7) {
            self.draw_use(gfx, scene, moment.what, age);
            if let Occurrence::MedalCaught(medal) = moment.what {
                let pull = age / PULL_SECONDS;
                if pull < 1.0 {
                    let spot = medal_position(medal, moment.time).lerp(runner, pull * pull);
                    gfx.draw(self.art.medals[medal.metal as usize], Place::at(spot).scale(1.0 - 0.4 * pull));
                }
                self.shock_wave(gfx, runner, 0.8, GOLD, (age - PULL_SECONDS) / 0.25);
                let text = format!("+{}", moment.points);
                pop_up(
                    gfx,
                    &text,
                    runner + vec2(-95.0, -20.0 - 60.0 * age),
                    LABEL.centered(),
                    GOLD,
                    (age - PULL_SECONDS) / 0.5,
                );
            }
        }
    }

    fn draw_use(&self, gfx: &mut Gfx, scene: &Scene, what: Occurrence, age: f32) {
        let runner = scene.runner.center;
        let ahead = |lane: Lane| marker(lane) + vec2(SHOT_RANGE, 0.0);
        match what {
            Occurrence::Fanned(lane, tier) => {
                for &slope in fan_slopes(tier) {
                    let to = ahead(lane) - vec2(0.0, SHOT_RANGE * slope as f32 / 1000.0);
                    self.draw_shot(gfx, [marker(lane), to], WHITE.fade(0.8), age);
                }
            }
            Occurrence::RapidShot(lane) => self.draw_shot(gfx, [marker(lane), ahead(lane)], GOLD, age),
            Occurrence::DroneShot { drone, enemy: None } => {
                self.draw_shot(gfx, [drone_position(scene, drone), ahead(Lane::BOTH[drone])], WHITE, age);
            }
            Occurrence::DroneShot { drone, enemy: Some(lane) } => {
                let enemy = vec2(RUNNER_X + 45.0, lane_y(lane));
                gfx.line(
                    drone_position(scene, drone),
                    enemy,
                    9.0 * decay(age, 0.3),
                    GREEN.fade(decay(age, 0.4)),
                );
                self.draw_explosion(gfx, enemy, age / 0.3);
            }
            Occurrence::ShieldBlocked => {
                let place = Place::at(runner).scale(1.0 + 0.6 * ease_out(ramp(age, 0.0, 0.4)));
                gfx.draw(self.art.bubble, place.fade(2.0 * decay(age, 0.5)));
                self.shock_wave(gfx, runner, 2.6, booster_color(Booster::Shield), age / 0.4);
            }
            Occurrence::BoosterTaken(Booster::Bomb, _) => {
                self.shock_wave(gfx, runner, 14.0, LASER, age / 0.5)
            }
            Occurrence::BoosterTaken(booster, _) => {
                self.shock_wave(gfx, runner, 2.4, booster_color(booster), age / 0.45)
            }
            _ => {}
        }
    }

    fn draw_shot(&self, gfx: &mut Gfx, [from, to]: [Vec2; 2], tint: Color, age: f32) {
        if age < SHOT_SECONDS {
            let place =
                Place::at(from.lerp(to, 0.08 + 0.92 * age / SHOT_SECONDS)).rotate((to - from).to_angle());
            gfx.draw(self.art.shot, place.stretch(1.5, 1.0).tint(tint));
        }
    }
}

/// Drones circle behind the runner, clear of the markers.
fn drone_position(scene: &Scene, drone: usize) -> Vec2 {
    scene.runner.center
        + vec2(-112.0, -30.0)
        + Vec2::from_angle(scene.ticks * PI + PI * drone as f32) * vec2(28.0, 76.0)
}
