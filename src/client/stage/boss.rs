//! A boss, its guns and its end.

use std::f32::consts::TAU;

use super::skin_sprites::SkinSprites;
use crate::client::gfx::{Color, Gfx, Place, Sprite, Tint, Vec2, WHITE, vec2};
use crate::session::view::motion::{decay, ease_out, lerp, noise, ramp};
use crate::session::view::{AIR_GUN, Boss, BossMood, CANNON, Effects, GROUND_GUN, Gun, RETURN_SECONDS};
use crate::store::content::Environment;

/// From its pivot down to where it stands.
const HALF_HEIGHT: f32 = 160.0;
const EXPLOSIONS: usize = 9;

pub(super) struct BossSprites {
    body: Sprite,
    face: Sprite,
    hurt_face: Sprite,
    guns: [Sprite; 3],
}

impl BossSprites {
    pub fn new(gfx: &mut Gfx, environment: &Environment) -> Self {
        let mut part = |name| gfx.sprite_of(environment.pictures.get(name), 1.0);
        Self {
            body: part("boss_body"),
            face: part("boss_face"),
            hurt_face: part("boss_face_hurt"),
            guns: ["boss_gun_air", "boss_gun_ground", "boss_cannon"].map(part),
        }
    }

    pub fn draw(
        &self,
        gfx: &mut Gfx,
        skin: &SkinSprites,
        boss: &Boss,
        wrecks: [Option<Sprite>; 3],
        effects: Effects,
    ) {
        let struck = match boss.mood {
            BossMood::Beaten(age) if age >= RETURN_SECONDS => Some(age - RETURN_SECONDS),
            _ => None,
        };
        let draw_gun = |gfx: &mut Gfx, index: usize| {
            let place = Place::at(boss.guns[index].position).rotate(boss.angle);
            gfx.draw(wrecks[index].unwrap_or(self.guns[index]), place);
        };
        let body = Place::at(boss.pivot + vec2(0.0, HALF_HEIGHT * boss.squash))
            .rotate(boss.angle)
            .stretch(1.0 + boss.squash, 1.0 - boss.squash);
        draw_gun(gfx, AIR_GUN);
        draw_gun(gfx, GROUND_GUN);
        gfx.draw(self.body, body);
        let is_hurt = struck.is_some() || wrecks[CANNON].is_some();
        gfx.draw(if is_hurt { self.hurt_face } else { self.face }, body);
        draw_gun(gfx, CANNON);
        let colors: [Color; 3] = [skin.colors.air, skin.colors.ground, skin.colors.danger].map(Color::from);
        for (index, gun) in boss.guns.iter().enumerate() {
            draw_muzzle(gfx, skin, gun, colors[index], if index == CANNON { 1.8 } else { 1.0 });
        }
        if let Some(age) = struck {
            gfx.draw(self.body, body.fade(decay(age, 0.35)).additive());
            draw_explosions(
                gfx,
                skin,
                boss,
                age,
                if effects.low_effects { EXPLOSIONS / 2 } else { EXPLOSIONS },
            );
        }
    }
}

fn draw_muzzle(gfx: &mut Gfx, skin: &SkinSprites, gun: &Gun, color: Color, size: f32) {
    let place = Place::at(gun.muzzle).scale(size);
    if gun.glow > 0.0 {
        gfx.draw(
            skin.glow,
            place.scale(lerp(0.4, 0.75, gun.glow)).tint(color).fade(gun.glow * 1.5).additive(),
        );
        gfx.draw(skin.ring, place.scale(lerp(0.6, 0.2, gun.glow)).tint(color).fade(gun.glow));
        gfx.draw(skin.spark, place.scale(0.7 * gun.glow).rotate(gun.glow * 1.5));
    }
    if gun.flash > 0.0 {
        gfx.draw(skin.muzzle_flash, place.scale(lerp(0.3, 0.55, gun.flash)).fade(gun.flash * 3.0));
    }
}

fn draw_explosions(gfx: &mut Gfx, skin: &SkinSprites, boss: &Boss, age: f32, count: usize) {
    let shock = ramp(age, 0.0, 0.45);
    gfx.draw(
        skin.ring,
        Place::at(boss.pivot).scale(1.0 + 2.5 * ease_out(shock)).fade(1.0 - shock).additive(),
    );
    for index in 0..count {
        let share = (age - index as f32 * 0.075) / 0.34;
        if !(0.0..1.0).contains(&share) {
            continue;
        }
        let chance = |draw| noise(boss.fight * EXPLOSIONS + index, draw);
        let spot = boss.pivot + Vec2::from_angle(index as f32 * 2.4 + 3.0) * lerp(60.0, 140.0, chance(0));
        let place = Place::at(spot).rotate(chance(1) * TAU);
        let size = ease_out(ramp(share, 0.0, 0.4)) * ramp(share, 1.0, 0.55) * lerp(0.9, 1.4, chance(2));
        gfx.draw(skin.puff, place.scale(1.2 + 1.5 * share).fade(0.8 * (1.0 - share)));
        gfx.draw(skin.burst, place.scale(size).tint(skin.colors.miss.mix(skin.colors.reward.into(), 0.35)));
        gfx.draw(skin.burst, place.scale(size * 0.72).rotate(0.3).tint(skin.colors.reward));
        gfx.draw(skin.burst, place.scale(size * 0.4).tint(WHITE));
    }
}
