//! Particles. Each is a function of its age, so nothing is simulated.

use std::f32::consts::TAU;

use super::skin_sprites::SkinSprites;
use crate::client::gfx::{Color, Gfx, Place, Sprite, Tint, Vec2, WHITE, vec2};
use crate::engine::chart::Lane;
use crate::engine::judge::Outcome;
use crate::session::view::layout::{FLOOR_Y, LANES_TOP, marker};
use crate::session::view::motion::{decay, ease_out, hump, lerp, noise, ramp};
use crate::session::view::{Burst, BurstKind, Scene, Weapon};

/// Shorter than the gap in a stream.
const STAR_SECONDS: f32 = 0.075;
/// Sprays fan out backwards by this much to each side, so that none flies down a lane.
const FAN: f32 = 0.27 * TAU;

/// `share` of the way across the fan.
fn backwards(share: f32) -> Vec2 {
    -Vec2::from_angle(lerp(-FAN, FAN, share))
}

/// Pieces that fly out from a burst.
struct Spray {
    sprite: Sprite,
    colors: [Color; 2],
    count: usize,
    reach: f32,
    size: f32,
    /// How far they sink by the end.
    sag: f32,
    seconds: f32,
}

impl Spray {
    fn draw(&self, gfx: &mut Gfx, burst: &Burst, scene: &Scene) {
        let share = burst.age / self.seconds;
        let count = if scene.effects.low_effects { self.count / 2 } else { self.count };
        for index in (0..count).filter(|_| share < 1.0) {
            let chance = |draw: usize| noise(burst.seed, index * 4 + draw + self.count * 64);
            let direction = backwards((index as f32 + chance(0)) / count as f32);
            let flown = direction * self.reach * lerp(0.35, lerp(0.7, 1.1, chance(1)), ease_out(share));
            let place = Place::at(burst.position + flown + vec2(0.0, self.sag * share * share))
                .scale(self.size * lerp(0.6, 1.1, chance(2)) * (1.0 - share * share))
                .rotate(chance(3) * TAU + share * 3.0);
            gfx.draw(self.sprite, place.tint(self.colors[index % 2]));
        }
    }
}

pub(super) fn draw_bursts(gfx: &mut Gfx, skin: &SkinSprites, scene: &Scene, accent: Color) {
    let reward = Color::from(skin.colors.reward);
    let stars = Spray {
        sprite: skin.star,
        colors: [reward, WHITE],
        count: 5,
        reach: 130.0,
        size: 0.55,
        sag: 20.0,
        seconds: 0.32,
    };
    for burst in scene.bursts.iter().filter(|burst| !scene.is_plain || burst.kind != BurstKind::Dust) {
        let (place, age) = (Place::at(burst.position), burst.age);
        match burst.kind {
            BurstKind::Slash { is_rising } => {
                let (share, way) = (ramp(age, 0.0, 0.12), if is_rising { -1.0 } else { 1.0 });
                let place = place
                    .stretch(lerp(0.85, 1.0, ease_out(share)), 0.72 * way)
                    .rotate(way * lerp(-0.45, 0.35, ease_out(share)));
                gfx.draw(skin.slash, place.tint(accent).fade(1.0 - share * share));
                if !scene.effects.low_effects {
                    gfx.draw(skin.slash, place.scale(0.94).fade(0.65 - share).additive());
                }
            }
            BurstKind::Hit { outcome, .. } if scene.is_plain => {
                draw_wave(gfx, burst, skin.outcome_color(outcome))
            }
            BurstKind::Hit { outcome, is_heavy } => {
                let size =
                    if is_heavy { 1.15 } else { 1.0 } * if outcome == Outcome::Perfect { 1.0 } else { 0.8 };
                let (color, lane_color) = (skin.outcome_color(outcome), skin.lane_color(burst.lane));

                Spray { colors: [color, lane_color], reach: 130.0 * size, size: 0.55 * size, ..stars }
                    .draw(gfx, burst, scene);
                if scene.runner.weapon == Weapon::Pillow {
                    Spray {
                        sprite: skin.feather,
                        colors: [WHITE; 2],
                        count: 2,
                        reach: 110.0,
                        size: 0.8,
                        sag: 40.0,
                        seconds: 0.4,
                    }
                    .draw(gfx, burst, scene);
                } else {
                    Spray {
                        sprite: skin.spark,
                        colors: [WHITE; 2],
                        count: 3,
                        reach: 160.0,
                        sag: 0.0,
                        seconds: 0.22,
                        ..stars
                    }
                    .draw(gfx, burst, scene);
                }
                draw_impact(gfx, skin, scene, burst, size, [lane_color, color]);
            }
            BurstKind::Pickup { is_heart } => {
                let color = if is_heart { skin.colors.health.into() } else { reward };
                let share = ramp(age, 0.0, 0.3);
                gfx.draw(
                    skin.ring,
                    place.scale(lerp(0.5, 0.95, ease_out(share))).tint(color).fade(1.0 - share),
                );
                Spray { sprite: skin.spark, colors: [color, WHITE], reach: 95.0, sag: -50.0, ..stars }
                    .draw(gfx, burst, scene);
            }
            BurstKind::Blow => {
                draw_impact(gfx, skin, scene, burst, 0.8, [skin.colors.ink.into(), skin.colors.miss.into()]);
                Spray { colors: [skin.colors.miss.into(), reward], reach: 110.0, ..stars }
                    .draw(gfx, burst, scene);
            }
            BurstKind::Dust => {
                let share = ramp(age, 0.0, 0.35);
                for spread in [-85.0, -40.0, 45.0] {
                    let spot = burst.position + vec2(spread * ease_out(share) - 50.0 * share, -14.0 * share);
                    gfx.draw(
                        skin.puff,
                        Place::at(spot).scale(lerp(0.3, 0.75, share)).fade(0.6 * (1.0 - share)),
                    );
                }
            }
        }
    }
    for lane in Lane::BOTH.into_iter().filter(|&lane| scene.markers[lane].is_holding_sheet) {
        draw_grinding(gfx, skin, scene, lane);
    }
}

/// A comic-book star that is gone within a few frames, and a ring that spreads from it.
fn draw_impact(
    gfx: &mut Gfx,
    skin: &SkinSprites,
    scene: &Scene,
    burst: &Burst,
    size: f32,
    [outer, inner]: [Color; 2],
) {
    // It leans towards the runner, away from the next object.
    let place = Place::at(burst.position - vec2(12.0, 0.0)).scale(size);
    if !scene.effects.low_effects {
        let glow = Place::at(burst.position - vec2(34.0, 0.0)).scale(1.15 * size);
        gfx.draw(skin.glow, glow.tint(outer).fade(0.7 * decay(burst.age, 0.16)).additive());
    }
    draw_wave(gfx, burst, outer.mix(WHITE, 0.45));
    if burst.age < STAR_SECONDS {
        let pop = lerp(0.6, 0.72, ramp(burst.age, 0.0, 0.02)) * ramp(burst.age, STAR_SECONDS, 0.025);
        let star = place.scale(pop).rotate(noise(burst.seed, 0) * TAU);
        let layers = [(1.12, skin.colors.ink.into()), (1.0, outer), (0.76, inner), (0.52, WHITE)];
        for (size, color) in layers.into_iter().skip(if scene.effects.low_effects { 2 } else { 0 }) {
            gfx.draw(skin.burst, star.scale(size).tint(color));
        }
    }
}

/// A ring that spreads from the marker, open towards the lane.
fn draw_wave(gfx: &mut Gfx, burst: &Burst, color: Color) {
    let share = ramp(burst.age, 0.0, 0.2);
    let (radius, start) = (lerp(46.0, 74.0, ease_out(share)), TAU / 2.0 - 1.1 * FAN);
    if share < 1.0 {
        gfx.arc(burst.position, radius, start, 2.2 * FAN, 9.0 * (1.0 - share), color.fade(2.0 - 2.0 * share));
    }
}

/// Steady streams of particles. Each is given how far through its life it is, and a seed for this life.
fn stream(scene: &Scene, count: usize, seconds: f32, mut draw: impl FnMut(f32, usize)) {
    let count = if scene.effects.low_effects { count / 2 } else { count };
    for index in 0..count {
        let lives = scene.ticks / seconds + 1.0 + index as f32 / count as f32;
        draw(lives.fract(), lives as usize * count + index);
    }
}

fn draw_grinding(gfx: &mut Gfx, skin: &SkinSprites, scene: &Scene, lane: Lane) {
    let color = skin.lane_color(lane);
    if !scene.effects.low_effects {
        gfx.draw(
            skin.glow,
            Place::at(marker(lane) - vec2(24.0, 0.0)).scale(1.2).tint(color).fade(0.5).additive(),
        );
    }
    stream(scene, 2, 0.3, |share, _| {
        gfx.draw(
            skin.ring,
            Place::at(marker(lane)).scale(lerp(0.75, 1.05, share)).tint(color).fade(1.0 - share),
        );
    });
    stream(scene, if scene.is_plain { 0 } else { 8 }, 0.36, |share, seed| {
        let flown = backwards(noise(seed, 0)) * lerp(45.0, 120.0, ease_out(share));
        let place = Place::at(marker(lane) + flown).scale(0.65 * (1.0 - share)).rotate(share * 3.0);
        gfx.draw(skin.spark, place.tint(WHITE.mix(skin.colors.reward.into(), noise(seed, 1))));
    });
}

/// Behind the runner: dust from its feet, and its aura in a fever.
pub(super) fn draw_trail(gfx: &mut Gfx, skin: &SkinSprites, scene: &Scene) {
    let runner = &scene.runner;
    if runner.is_running {
        stream(scene, 4, 0.5, |share, seed| {
            let spot = vec2(
                runner.root.x - 25.0 - 150.0 * share,
                FLOOR_Y - 6.0 - lerp(8.0, 26.0, noise(seed, 0)) * share,
            );
            gfx.draw(skin.puff, Place::at(spot).scale(lerp(0.2, 0.6, share)).fade(0.4 * (1.0 - share)));
        });
    }
    if scene.fever > 0.0 {
        let aura = Place::at(runner.center).scale(2.4 + 0.3 * scene.pulse);
        if !scene.effects.low_effects {
            gfx.draw(skin.glow, aura.tint(skin.colors.reward).fade(0.6 * scene.fever).additive());
        }
        stream(scene, 8, 0.55, |share, seed| {
            let spot = runner.center + vec2(-20.0 - 190.0 * share, lerp(-90.0, 80.0, noise(seed, 0)));
            let place = Place::at(spot).scale(0.7 * hump(share) * scene.fever).rotate(share * 4.0);
            gfx.draw(skin.star, place.tint(skin.colors.reward.mix(WHITE, noise(seed, 1))));
        });
    }
}

/// Stars and speed lines, faint and above the lanes, so that they are not taken for objects.
pub(super) fn draw_fever_sky(gfx: &mut Gfx, skin: &SkinSprites, scene: &Scene) {
    if scene.fever <= 0.0 || scene.is_plain {
        return;
    }
    let across = |share: f32| lerp(scene.layout.width + 200.0, -200.0, share);
    let top = -scene.layout.top;
    stream(scene, 14, 2.6, |share, seed| {
        let spot = vec2(across(share), lerp(top + 20.0, LANES_TOP - 45.0, noise(seed, 0)));
        let place =
            Place::at(spot).scale(lerp(0.4, 1.1, noise(seed, 1)) + 0.25 * scene.pulse).rotate(-5.0 * share);
        gfx.draw(
            skin.star,
            place
                .tint(skin.colors.reward.mix(skin.colors.ground.into(), noise(seed, 2)))
                .fade(0.45 * scene.fever)
                .additive(),
        );
    });
    stream(scene, 12, 0.55, |share, seed| {
        let spot = vec2(across(share), lerp(top + 30.0, LANES_TOP - 15.0, noise(seed, 0)));
        gfx.draw(
            skin.speed_line,
            Place::at(spot).stretch(lerp(1.2, 2.4, noise(seed, 1)), 1.0).fade(0.4 * scene.fever).additive(),
        );
    });
}
