//! Meteors, buffed enemies, carriers and Arcade's pickups.

use super::art::{BLUE, FIRE, GREEN, LABEL, RED, TIME, WARP};
use super::boss;
use super::scene::{ArcadeScene, pop_up};
use super::words::booster_color;
use crate::base::time::SongTime;
use crate::client::gfx::{Gfx, Place, Sprite, Tint, Vec2, WHITE, vec2};
use crate::client::theme::{GOLD, INK};
use crate::engine::arcade::{Form, Mark, Occurrence, WaveKind};
use crate::engine::chart::Lane;
use crate::session::view::layout::marker;
use crate::session::view::motion::{ease_out, lerp, noise, ramp};
use crate::session::view::{ObjectOverrides, Phase, Piece, Scene};

const SWIFT_SPEED: f32 = 1.45;
/// The radius of the body that the armour is drawn for.
const ARMOUR_FIT: f32 = 42.0;
/// A pickup that shares its beat with a minion floats this far over it.
const RIDER_LIFT: f32 = 78.0;
const SHOOTING_STARS: usize = 9;

impl ObjectOverrides for ArcadeScene<'_> {
    fn is_hidden(&self, object: usize) -> bool {
        is_only_trappings(self.run.form(object)) && self.run.is_gone(object)
    }

    fn speed(&self, object: usize) -> f32 {
        if self.run.form(object) == Form::Swift { SWIFT_SPEED } else { 1.0 }
    }

    fn has_tail(&self, object: usize) -> bool {
        matches!(self.run.form(object), Form::Meteor | Form::Sweep)
    }

    fn destroyed_at(&self, object: usize) -> Option<SongTime> {
        if let Mark::Cleared(at) | Mark::ShotDown(at) = self.run.mark(object)? { Some(at) } else { None }
    }

    fn is_beaten(&self, fight: usize) -> Option<bool> {
        Some(self.run.boss(boss::fight_of(self, fight)?).beaten_at().is_some())
    }
}

fn is_only_trappings(form: Form) -> bool {
    matches!(form, Form::Sweep | Form::Holo | Form::Clock)
}

pub(super) fn sprite(now: &ArcadeScene, object: usize) -> Option<Sprite> {
    let lane = now.run.plan.chart.objects()[object].lane().unwrap_or(Lane::Ground);
    match now.run.form(object) {
        Form::Meteor => Some(now.art.meteor[lane]),
        form => is_only_trappings(form).then(Sprite::default),
    }
}

pub(super) fn draw_aura(now: &ArcadeScene, gfx: &mut Gfx, piece: &Piece) {
    if piece.phase == Phase::Beaten {
        return;
    }
    let (form, place) = (now.run.form(piece.object), Place::at(piece.position).fade(piece.opacity));
    let color = match form {
        Form::Armour { .. } | Form::Core { .. } => GREEN,
        Form::Sweep if piece.phase == Phase::Coming => return boss::draw_aim(gfx, piece),
        Form::Fierce => RED,
        Form::Swift => BLUE,
        _ if now.run.cargo(piece.object).is_some() => GOLD,
        _ => return,
    };
    let throb = 1.0 + 0.08 * (now.since(now.run.plan.start) * 14.0).sin();
    gfx.draw(now.skin.glow, place.scale(throb * (piece.radius + 44.0) / 64.0).tint(color));
    if color != GREEN {
        gfx.draw(now.skin.ring, place.scale(throb * (piece.radius + 14.0) / 64.0).tint(color));
    }
    if form == Form::Swift {
        for (ahead, down) in [(105.0, -22.0), (135.0, 0.0), (95.0, 22.0)] {
            let line = Place { position: piece.position + vec2(ahead, down), ..place };
            gfx.draw(now.skin.speed_line, line.stretch(0.8, 1.6).tint(BLUE.mix(WHITE, 0.5)));
        }
    }
}

pub(super) fn draw_trappings(now: &ArcadeScene, gfx: &mut Gfx, piece: &Piece) {
    let body =
        Place { angle: piece.angle, scale: piece.scale, ..Place::at(piece.position) }.fade(piece.opacity);
    let overhead = |lift: f32| Place::at(piece.position - vec2(0.0, piece.radius + lift)).fade(piece.opacity);
    let form = now.run.form(piece.object);
    match form {
        Form::Sweep => boss::draw_sweep(now, gfx, piece),
        Form::Holo | Form::Clock => {
            let lift = if is_riding(now, piece.object) { RIDER_LIFT } else { 0.0 };
            let (sprite, color) =
                if form == Form::Holo { (now.art.holo, WARP) } else { (now.art.clock, TIME) };
            let place = Place { position: body.position - vec2(0.0, lift), ..body };
            gfx.draw(now.skin.glow, place.scale(0.9).tint(color).additive());
            gfx.draw(sprite, place.scale(if lift > 0.0 { 1.0 } else { 1.3 }));
        }
        _ if piece.phase == Phase::Beaten => {}
        Form::Armour { .. } | Form::Core { .. } if now.run.mark(piece.object).is_none() => {
            gfx.draw(now.art.armour, body.scale(piece.radius / ARMOUR_FIT));
        }
        Form::Fierce => gfx.draw(now.art.red_badge, overhead(30.0).scale(1.15)),
        Form::Swift => gfx.draw(now.art.blue_badge, overhead(30.0).scale(1.15)),
        _ => {
            if let Some(booster) = now.run.cargo(piece.object) {
                gfx.draw(now.skin.glow, overhead(38.0).scale(0.8).tint(booster_color(booster)).additive());
                gfx.draw(now.art.booster(booster), overhead(38.0));
            }
        }
    }
}

fn is_riding(now: &ArcadeScene, index: usize) -> bool {
    let objects = now.run.plan.chart.objects();
    let mut beside = objects[..index].iter().rev().take_while(|other| other.time == objects[index].time);
    beside.any(|other| other.lane() == objects[index].lane())
}

/// A chain between the two notes of each armoured enemy.
pub(super) fn draw_armour_links(now: &ArcadeScene, gfx: &mut Gfx, scene: &Scene) {
    const LINK_SPACING: f32 = 22.0;
    let coming = || scene.pieces.iter().filter(|piece| piece.phase == Phase::Coming);
    for armour in coming() {
        let Form::Armour { core } = now.run.form(armour.object) else { continue };
        let Some(core) = coming().find(|piece| piece.object == core) else { continue };
        let (from, to) =
            (armour.position + vec2(armour.radius + 14.0, 0.0), core.position - vec2(core.radius + 4.0, 0.0));
        let links = ((to.x - from.x) / LINK_SPACING) as usize;
        gfx.faded(armour.opacity, |gfx| {
            for link in 0..links {
                let spot = from.lerp(to, (link as f32 + 0.5) / links as f32);
                gfx.circle(spot, 8.0, INK);
                gfx.circle(spot, 5.0, GREEN);
            }
        });
    }
}

/// Shooting stars, high above the lanes, while meteors rain.
pub(super) fn draw_weather(now: &ArcadeScene, gfx: &mut Gfx, scene: &Scene) {
    let Some((start, WaveKind::Meteors { until })) = now.run.wave().map(|wave| (wave.start, wave.kind))
    else {
        return;
    };
    let strength = ramp(now.since(start), 0.0, 0.5) * ramp(now.since(until), 0.0, -0.5);
    let heading = vec2(-0.9, 0.44);
    for star in 0..if scene.effects.low_effects { SHOOTING_STARS / 3 } else { SHOOTING_STARS } {
        let flight = now.since(start) * lerp(0.7, 1.2, noise(star, 0)) + noise(star, 1);
        let (share, from) =
            (flight.fract(), vec2(300.0 + scene.layout.width * noise(star, 2 + flight as usize), -20.0));
        let (head, opacity) = (from + heading * 580.0 * share, strength * ramp(share, 1.0, 0.7));
        let tail = Place::at(head - heading * 70.0).rotate(heading.to_angle()).stretch(0.8, 1.5);
        gfx.draw(now.skin.speed_line, tail.tint(GOLD).fade(opacity));
        gfx.draw(now.skin.spark, Place::at(head).scale(0.55).rotate(flight * 5.0).fade(opacity));
    }
}

/// Flying armour, bombed hazards, and the points that enemies give on top of the hit.
pub(super) fn draw_enemy_news(now: &ArcadeScene, gfx: &mut Gfx, scene: &Scene) {
    for (moment, age) in now.recent().filter(|&(_, age)| age < 0.6) {
        let points = |gfx: &mut Gfx, spot: Vec2, color| {
            pop_up(gfx, &format!("+{}", moment.points), spot, LABEL.centered(), color, age / 0.6);
        };
        match moment.what {
            Occurrence::MeteorHit(lane) => points(gfx, marker(lane) + vec2(0.0, 66.0), GOLD),
            Occurrence::BuffedBeaten(lane) => points(gfx, marker(lane) + vec2(0.0, 66.0), GREEN),
            Occurrence::ArmourBroken(lane) => {
                let spot = marker(lane) + vec2(-260.0 * age, -520.0 * age + 900.0 * age * age);
                gfx.draw(now.art.armour, Place::at(spot).rotate(-9.0 * age).fade(ramp(age, 0.5, 0.2)));
            }
            Occurrence::Pierced(lane) => {
                let lance = Place::at(marker(lane) + vec2(60.0 + 500.0 * ease_out(ramp(age, 0.0, 0.3)), 0.0));
                gfx.draw(
                    now.skin.speed_line,
                    lance.stretch(2.4, 4.0).tint(TIME).fade(ramp(age, 0.3, 0.1)).additive(),
                );
                points(gfx, marker(lane) + vec2(0.0, 66.0), TIME);
            }
            Occurrence::HazardCleared(index) => {
                let spot = now.position_of(scene, index, moment.time);
                let spot = spot.with_x(spot.x.min(scene.layout.width - 60.0));
                boss::draw_explosion(now, gfx, spot, FIRE, age / 0.3);
                points(gfx, spot - vec2(0.0, 70.0), GOLD);
            }
            _ => {}
        }
    }
}
