//! What flies round the runner: medals, drones, shots and the shield.

use std::f32::consts::{PI, TAU};

use super::art::{GREEN, LABEL, LASER, LIME, RED};
use super::boss;
use super::scene::{ArcadeScene, pop_up};
use super::words::booster_color;
use crate::base::time::SongTime;
use crate::client::gfx::{Color, Gfx, Place, Tint, Vec2, WHITE, vec2};
use crate::client::theme::GOLD;
use crate::engine::arcade::{MEDAL_LIFE, Medal, Moment, Occurrence, Point, fan_slopes};
use crate::engine::chart::Lane;
use crate::engine::rules::Booster;
use crate::session::view::Scene;
use crate::session::view::layout::{MIDDLE_Y, RUNNER_X, lane_y, marker};
use crate::session::view::motion::{decay, ease_out, hump, lerp, ramp, smooth};

const KNOCK_SECONDS: f32 = 0.2;
const PULL_SECONDS: f32 = 0.16;
const SHOT_SECONDS: f32 = 0.22;
const SHOT_RANGE: f32 = 680.0;
const BLAST_SECONDS: f32 = 0.55;
/// From an enemy to where a drone shoots it down from, clear of the runner's face.
const GUARD_POST: Vec2 = vec2(48.0, -140.0);

fn medal_position(medal: Medal, time: SongTime) -> Vec2 {
    let Point { ahead, up } = medal.place(time);
    let resting = vec2(RUNNER_X + ahead as f32, lane_y(Lane::Ground) - up as f32);
    marker(medal.lane).lerp(resting, ease_out(ramp((time - medal.dropped_at).secs_f32(), 0.0, KNOCK_SECONDS)))
}

pub(super) fn draw_gear(now: &ArcadeScene, gfx: &mut Gfx, scene: &Scene) {
    if now.run.tally.standing().failed_at.is_some() {
        return;
    }
    let runner = scene.runner.center;
    for &medal in &now.run.medals {
        let age = now.since(medal.dropped_at);
        let place = Place::at(medal_position(medal, now.time)).fade(ramp(age, MEDAL_LIFE.secs_f32(), 2.4));
        gfx.draw(
            now.art.medals[medal.metal as usize],
            place.stretch(0.7 + 0.45 * (age * 7.0).cos().abs(), 1.15),
        );
    }
    for shield in 0..now.run.boosters.shields {
        let size = 0.92 + 0.1 * shield as f32 + 0.02 * scene.pulse;
        gfx.draw(now.art.bubble, Place::at(runner).scale(size).rotate(shield as f32 * 2.0).fade(0.8));
    }
    if let Some(drones) = now.run.boosters.active(Booster::Drone, now.time) {
        for drone in 0..drones.tier.drones() {
            let place = Place::at(drone_position(now, scene, drone)).rotate(0.1 * (scene.ticks * 5.0).sin());
            gfx.draw(now.art.drone, place.scale(1.1).fade(ramp(now.since(drones.until), 0.0, -0.4)));
        }
    }
    if now.run.heat.is_over(now.time) {
        gfx.draw(now.skin.glow, Place::at(runner).scale(1.8).tint(RED).fade(0.6).additive());
        for puff in 0..3 {
            let share = (scene.ticks * 1.6 + puff as f32 / 3.0).fract();
            let spot = runner + vec2(-20.0 - 70.0 * share, -70.0 - 50.0 * share);
            gfx.draw(now.art.smoke, Place::at(spot).scale(0.4 + 0.6 * share).fade(hump(share)));
        }
    }
    for (moment, age) in now.recent().filter(|&(_, age)| age < 0.7) {
        draw_use(now, gfx, scene, moment, age);
        if let Occurrence::MedalCaught(medal) = moment.what {
            let pull = age / PULL_SECONDS;
            if pull < 1.0 {
                let spot = medal_position(medal, moment.time).lerp(runner, pull * pull);
                gfx.draw(now.art.medals[medal.metal as usize], Place::at(spot).scale(1.0 - 0.4 * pull));
            }
            now.shock_wave(gfx, runner, 0.8, GOLD, (age - PULL_SECONDS) / 0.25);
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

fn draw_use(now: &ArcadeScene, gfx: &mut Gfx, scene: &Scene, moment: Moment, age: f32) {
    let runner = scene.runner.center;
    let ahead = |lane: Lane| marker(lane) + vec2(SHOT_RANGE, 0.0);
    match moment.what {
        Occurrence::Fanned(lane, tier) => {
            for &slope in fan_slopes(tier) {
                let to = ahead(lane) - vec2(0.0, SHOT_RANGE * slope as f32 / 1000.0);
                draw_shot(now, gfx, [marker(lane), to], WHITE.fade(0.8), age);
            }
        }
        Occurrence::RapidShot(lane) => draw_shot(now, gfx, [marker(lane), ahead(lane)], GOLD, age),
        Occurrence::DroneShot { drone, enemy: None } => {
            draw_shot(now, gfx, [drone_position(now, scene, drone), ahead(Lane::BOTH[drone])], WHITE, age);
        }
        Occurrence::DroneShot { drone, enemy: Some(index) } => {
            let (from, to) = (drone_position(now, scene, drone), now.position_of(scene, index, moment.time));
            let (muzzle, strength) = (from + (to - from).clamp_length_max(26.0), ramp(age, 0.2, 0.05));
            for (width, color) in [(14.0, LIME), (5.0, WHITE)] {
                gfx.line(muzzle, to, width * strength, color.fade(strength));
            }
            gfx.draw(now.skin.spark, Place::at(muzzle).scale(0.6 * strength));
            boss::draw_explosion(now, gfx, to, [GREEN, LIME], 0.15 + age / 0.25);
        }
        Occurrence::ShieldBlocked => {
            let place = Place::at(runner).scale(1.0 + 0.6 * ease_out(ramp(age, 0.0, 0.4)));
            gfx.draw(now.art.bubble, place.fade(2.0 * decay(age, 0.5)));
            now.shock_wave(gfx, runner, 2.6, booster_color(Booster::Shield), age / 0.4);
        }
        Occurrence::BoosterTaken(booster, _) => {
            now.shock_wave(gfx, runner, 2.4, booster_color(booster), age / 0.45)
        }
        _ => {}
    }
}

fn draw_shot(now: &ArcadeScene, gfx: &mut Gfx, [from, to]: [Vec2; 2], tint: Color, age: f32) {
    if age < SHOT_SECONDS {
        let place = Place::at(from.lerp(to, 0.08 + 0.92 * age / SHOT_SECONDS)).rotate((to - from).to_angle());
        gfx.draw(now.art.shot, place.stretch(1.5, 1.0).tint(tint));
    }
}

/// Drones circle behind the runner, clear of the markers. One darts ahead to shoot down an enemy.
fn drone_position(now: &ArcadeScene, scene: &Scene, drone: usize) -> Vec2 {
    let turn = Vec2::from_angle(scene.ticks * PI + PI * drone as f32);
    let orbit = scene.runner.center + vec2(-112.0, -30.0) + turn * vec2(28.0, 76.0);
    let post = now.latest(|moment| match moment.what {
        Occurrence::DroneShot { drone: shooter, enemy: Some(index) } if shooter == drone => {
            Some(now.position_of(scene, index, moment.time) + GUARD_POST)
        }
        _ => None,
    });
    post.map_or(orbit, |(post, age)| post.lerp(orbit, smooth(ramp(age, 0.2, 0.55))))
}

/// Rings that cross the window. They are shapes, since a picture of this size would be coarse and slow.
pub(super) fn draw_bomb_blast(now: &ArcadeScene, gfx: &mut Gfx, scene: &Scene) {
    let is_bomb = |moment: Moment| matches!(moment.what, Occurrence::BoosterTaken(Booster::Bomb, _));
    let bomb = now.latest(|moment| is_bomb(moment).then_some(()));
    let Some(((), age)) = bomb.filter(|&(_, age)| age < BLAST_SECONDS) else { return };
    let (center, share) = (scene.layout.to_window(vec2(RUNNER_X, MIDDLE_Y)), age / BLAST_SECONDS);
    let front = lerp(120.0, scene.layout.width, 1.0 - (1.0 - share).powi(2));
    for (behind, width, color) in
        [(0.0, 8.0, WHITE), (14.0, 20.0, GOLD), (44.0, 40.0, LASER), (90.0, 10.0, RED)]
    {
        gfx.arc(center, front - behind, 0.0, TAU, width, color.fade(0.85 * ramp(share, 1.0, 0.3)));
    }
}
