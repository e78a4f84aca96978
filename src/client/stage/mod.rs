//! Draws a play: the scenery, the cast, the effects and the HUD of a [`Scene`].

mod addon;
mod banner;
mod boss;
mod figure;
mod hud;
mod lanes;
mod objects;
mod scenery;
mod skin_sprites;
mod sparks;
#[cfg(test)]
pub(super) mod tests;
mod verdicts;

use std::sync::Arc;

pub(crate) use addon::{Addon, BossStyle};
pub(crate) use banner::prepare_hint;
use boss::BossSprites;
pub(crate) use figure::Figure;
use lanes::Behind;
pub(crate) use scenery::Scenery;
use scenery::Weather;
pub(crate) use skin_sprites::SkinSprites;

use super::backdrop::Backdrop;
use super::gfx::{Affine2, BLACK, Fill, Gfx, Rect, Sprite, Tint, WHITE, vec2};
use crate::base::time::SongTime;
use crate::engine::referee::Referee;
use crate::engine::rules::Modifier;
use crate::session::view::layout::{MARKER_X, MIDDLE_Y};
use crate::session::view::{Effects, Pace, Phase, Scene, View};
use crate::store::content::{Avatar, Environment};

/// How a play looks. None of it reaches the judge.
#[derive(Clone, Debug)]
pub(crate) struct Look {
    pub avatar: Arc<Avatar>,
    pub environment: Arc<Environment>,
    pub pace: Pace,
    pub effects: Effects,
}

/// What others add to a frame.
#[derive(Clone, Copy)]
pub(crate) struct Hooks<'a> {
    /// The map's own background and storyboard, which take the scenery's place.
    pub backdrop: Option<&'a Backdrop>,
    /// How far the backdrop fades to black, from 0 to 1.
    pub dim: f32,
    /// A line of the tutorial.
    pub hint: Option<&'a str>,
    pub addon: &'a dyn Addon,
}

impl Default for Hooks<'_> {
    fn default() -> Self {
        Self { backdrop: None, dim: 0.0, hint: None, addon: &() }
    }
}

/// An environment's sprites.
struct EnvironmentSprites {
    scenery: Scenery,
    boss: BossSprites,
    trim: Sprite,
}

impl EnvironmentSprites {
    /// The map's own pictures, or the scenery where it has none. `camera` is for what is on the stage.
    fn draw_background(
        &self,
        gfx: &mut Gfx,
        scene: &Scene,
        weather: &Weather,
        hooks: Hooks,
        camera: Affine2,
    ) -> Behind {
        let low_effects = scene.effects.low_effects;
        let art = hooks.backdrop.and_then(|backdrop| backdrop.draw(gfx, scene.time, hooks.dim, low_effects));
        if art.is_none() {
            self.scenery.draw_sky(gfx, weather);
        }
        gfx.transformed(camera, |gfx| self.scenery.draw_layers(gfx, weather, art));
        art.map_or(Behind::Scenery, |_| Behind::Art(hooks.dim))
    }
}

pub(crate) struct Stage {
    view: View,
    pub skin: SkinSprites,
    figure: Figure,
    /// The look's own comes first.
    environments: Vec<EnvironmentSprites>,
}

impl Stage {
    /// Rasterises everything that the play can show. The skin is that of `gfx`.
    pub fn new(gfx: &mut Gfx, referee: &Referee, look: Look) -> Self {
        let mut stage = Self {
            view: View::new(Arc::clone(referee.field().chart()), look.pace, look.effects),
            skin: SkinSprites::new(gfx),
            figure: Figure::new(gfx, &look.avatar, 1.0),
            environments: Vec::new(),
        };
        stage.view.is_plain = gfx.skin().is_plain;
        stage.preload(gfx, look.environment);
        stage
    }

    /// It holds from the next frame.
    pub fn set_pace(&mut self, pace: Pace) {
        self.view.pace = pace;
    }

    /// Adds an environment that an [`Addon`] may switch to.
    pub fn preload(&mut self, gfx: &mut Gfx, environment: Arc<Environment>) {
        banner::prepare(gfx, &environment.boss_name);
        self.environments.push(EnvironmentSprites {
            boss: BossSprites::new(gfx, &environment),
            trim: gfx.sprite_of(environment.pictures.get("trim"), 1.18),
            scenery: Scenery::new(gfx, environment),
        });
        hud::prepare(gfx);
        verdicts::prepare(gfx);
        objects::prepare(gfx);
        gfx.prepare_sprites();
    }

    /// Draws any instant, in any order, and gives it. `referee` should have been advanced to about `time`.
    pub fn draw(&self, gfx: &mut Gfx, referee: &Referee, time: SongTime, hooks: Hooks) -> Scene {
        let addon = hooks.addon;
        let scene = self.view.scene(referee, time, gfx.size(), addon);
        let modifiers = referee.rules().modifiers();

        let environment = self.environment(addon.environment());

        let corner = scene.layout.to_window(vec2(0.0, 0.0));
        if modifiers.contains(Modifier::Cinema) {
            let calm = Weather::calm(scene.run_seconds, scene.effects.low_effects);
            environment.draw_background(gfx, &scene, &calm, hooks, Affine2::from_translation(corner));
            return scene;
        }
        let (weather, camera) =
            (Weather::of(&scene), Affine2::from_translation(corner) * scene.camera.transform());
        let behind = environment.draw_background(gfx, &scene, &weather, hooks, camera);
        gfx.shifted(corner, |gfx| sparks::draw_fever_sky(gfx, &self.skin, &scene));
        addon.draw_behind(gfx, &scene);
        self.draw_flashes(gfx, &scene);
        gfx.transformed(camera, |gfx| {
            lanes::draw(gfx, &self.skin, &scene, behind, weather.distance);
            self.draw_bosses(gfx, &scene, addon);
            lanes::draw_halos(gfx, &self.skin, &scene, behind);
            self.draw_cast(gfx, &scene, environment, addon);
        });
        gfx.shifted(corner, |gfx| {
            if modifiers.contains(Modifier::Flashlight) {
                let reach = 150.0 + 0.3 * (scene.layout.width - MARKER_X);
                gfx.spotlight(
                    vec2(MARKER_X - 30.0, MIDDLE_Y),
                    reach * 0.72,
                    reach,
                    self.skin.colors.ink.mix(BLACK, 0.7),
                );
            }
        });
        let boss_name =
            |fight| &*self.environment(addon.boss(fight).environment).scenery.environment.boss_name;
        hud::draw(gfx, &self.skin, &scene, modifiers.plays_itself());
        banner::draw(gfx, &self.skin, &scene, hooks.hint, boss_name);
        addon.draw_hud(gfx, &scene);
        scene
    }

    fn environment(&self, name: Option<&str>) -> &EnvironmentSprites {
        let is_named = |sprites: &&EnvironmentSprites| Some(&*sprites.scenery.environment.id) == name;
        self.environments.iter().find(is_named).unwrap_or(&self.environments[0])
    }

    fn draw_bosses(&self, gfx: &mut Gfx, scene: &Scene, addon: &dyn Addon) {
        objects::draw_shadows(gfx, &self.skin, scene);
        for boss in scene.departing.iter().chain(&scene.boss) {
            let style = addon.boss(boss.fight);
            self.environment(style.environment).boss.draw(gfx, &self.skin, boss, style.wrecks, scene.effects);
        }
    }

    /// From the back: what is done with, the runner, every effect, the markers, and what is still to play.
    fn draw_cast(&self, gfx: &mut Gfx, scene: &Scene, environment: &EnvironmentSprites, addon: &dyn Addon) {
        let skin = &self.skin;
        sparks::draw_trail(gfx, skin, scene);
        let trim = if scene.is_plain { Sprite::default() } else { environment.trim };
        scene.pieces.iter().for_each(|piece| addon.under_object(gfx, piece));
        objects::draw(gfx, skin, scene, trim, addon, |phase| phase < Phase::Coming);
        if let Some(double) = &scene.double {
            self.figure.draw_double(gfx, double, skin.colors.air.mix(WHITE, 0.4));
        }
        self.figure.draw_runner(gfx, &scene.runner, skin.colors.miss.into());
        sparks::draw_bursts(gfx, skin, scene, self.figure.accent);
        addon.draw_effects(gfx, scene);
        verdicts::draw(gfx, skin, scene);
        objects::draw_hits_left(gfx, skin, scene);
        objects::draw_orb_links(gfx, skin, scene);
        objects::draw_markers(gfx, skin, scene);
        objects::draw(gfx, skin, scene, trim, addon, |phase| phase >= Phase::Coming);
        addon.draw_world(gfx, scene);
    }

    fn draw_flashes(&self, gfx: &mut Gfx, scene: &Scene) {
        const EDGE: f32 = 130.0;
        let Rect { w, h, .. } = gfx.bounds();
        gfx.rect(gfx.bounds(), Fill::from(WHITE.fade(0.28 * scene.camera.flash)).additive());
        let (red, clear) =
            (self.skin.colors.miss.fade(0.5 * scene.camera.pain), self.skin.colors.miss.fade(0.0));
        gfx.rect(Rect::new(0.0, 0.0, EDGE, h), Fill::horizontal(red, clear));
        gfx.rect(Rect::new(0.0, 0.0, w, EDGE), Fill::vertical(red, clear));
        gfx.rect(Rect::new(0.0, h - EDGE, w, EDGE), Fill::vertical(clear, red));
    }
}
