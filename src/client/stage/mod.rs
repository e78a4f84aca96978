//! Draws a play: the scenery, the cast, the effects and the HUD of a [`Scene`].

mod addon;
mod banner;
mod boss;
mod figure;
mod hud;
mod objects;
mod scenery;
mod skin_sprites;
mod sparks;
#[cfg(test)]
pub(super) mod tests;

use std::sync::Arc;

pub(crate) use addon::{Addon, BossStyle};
pub(crate) use banner::prepare_hint;
use boss::BossSprites;
pub(crate) use figure::Figure;
pub(crate) use scenery::Scenery;
use scenery::{Sky, Weather};
pub(crate) use skin_sprites::SkinSprites;

use super::backdrop::Backdrop;
use super::gfx::{BLACK, Fill, Gfx, Rect, Sprite, Tint, WHITE, vec2};
use crate::base::time::{SongTime, Span};
use crate::engine::referee::Referee;
use crate::engine::rules::Modifier;
use crate::session::view::layout::{MARKER_X, MIDDLE_Y};
use crate::session::view::{Effects, Phase, Scene, View};
use crate::store::content::{Avatar, Environment};

/// How a play looks. None of it reaches the judge.
#[derive(Clone, Debug)]
pub(crate) struct Look {
    pub avatar: Arc<Avatar>,
    pub environment: Arc<Environment>,
    /// How long an object takes from the right edge to the markers, in song time.
    pub approach: Span,
    pub effects: Effects,
}

/// What others add to a frame.
#[derive(Clone, Copy)]
pub(crate) struct Hooks<'a> {
    /// The map's own background and storyboard. The scenery's layers in the sky make way for them.
    pub backdrop: Option<&'a Backdrop>,
    /// How far the backdrop fades into the sky, from 0 to 1.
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
    /// The sky, with whatever the map brings.
    fn draw_backdrop(&self, gfx: &mut Gfx, scene: &Scene, weather: &Weather, hooks: Hooks) -> Sky {
        let dim = self.scenery.dim(hooks.dim, weather);
        let backdrop = hooks.backdrop.filter(|_| hooks.dim < 1.0);
        if let Some(backdrop) =
            backdrop.filter(|backdrop| backdrop.shows_sprites && !scene.effects.low_effects)
        {
            let draw_sky = |gfx: &mut Gfx| self.scenery.draw_sky(gfx, weather, None);
            backdrop.draw(gfx, scene.time, dim, draw_sky);
            return Sky::Storyboard;
        }
        let picture = backdrop.and_then(Backdrop::still);
        self.scenery.draw_sky(gfx, weather, picture.map(|texture| (texture, dim)));
        if picture.is_some() { Sky::Picture } else { Sky::Own }
    }

    /// Only the map's own pictures, or the scenery where it has none.
    fn draw_cinema(&self, gfx: &mut Gfx, scene: &Scene, hooks: Hooks) {
        let weather = Weather::calm(scene.scroll, scene.effects.low_effects);
        match hooks.backdrop.filter(|backdrop| backdrop.replaces_sky() && hooks.dim < 1.0) {
            Some(backdrop) => {
                backdrop.draw(gfx, scene.time, hooks.dim, |gfx| self.scenery.draw_sky(gfx, &weather, None))
            }
            None => self.scenery.draw(gfx, scene.scroll, scene.effects.low_effects),
        }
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
            view: View::new(Arc::clone(referee.field().chart()), look.approach, look.effects),
            skin: SkinSprites::new(gfx),
            figure: Figure::new(gfx, &look.avatar, 1.0),
            environments: Vec::new(),
        };
        stage.preload(gfx, look.environment);
        stage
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
        sparks::prepare(gfx);
        objects::prepare(gfx);
        gfx.prepare_sprites();
    }

    /// Draws any instant, in any order. `referee` should have been advanced to about `time`.
    pub fn draw(&self, gfx: &mut Gfx, referee: &Referee, time: SongTime, hooks: Hooks) {
        let addon = hooks.addon;
        let scene = self.view.scene(referee, time, gfx.size(), addon);
        let modifiers = referee.rules().modifiers();

        let environment = self.environment(addon.environment());

        if modifiers.contains(Modifier::Cinema) {
            return environment.draw_cinema(gfx, &scene, hooks);
        }
        let weather = Weather::of(&scene);
        let sky = environment.draw_backdrop(gfx, &scene, &weather, hooks);
        let (corner, camera) = (scene.layout.to_window(vec2(0.0, 0.0)), scene.camera.transform());
        gfx.shifted(corner, |gfx| {
            sparks::draw_fever_sky(gfx, &self.skin, &scene);
            gfx.transformed(camera, |gfx| environment.scenery.draw_layers(gfx, &weather, sky));
        });
        addon.draw_behind(gfx, &scene);
        gfx.shifted(corner, |gfx| {
            gfx.transformed(camera, |gfx| self.draw_cast(gfx, &scene, environment, addon));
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
        self.draw_flashes(gfx, &scene);
        let boss_name =
            |fight| &*self.environment(addon.boss(fight).environment).scenery.environment.boss_name;
        hud::draw(gfx, &self.skin, &scene, modifiers.plays_itself());
        banner::draw(gfx, &self.skin, &scene, hooks.hint, boss_name);
        addon.draw_hud(gfx, &scene);
    }

    fn environment(&self, name: Option<&str>) -> &EnvironmentSprites {
        let is_named = |sprites: &&EnvironmentSprites| Some(&*sprites.scenery.environment.id) == name;
        self.environments.iter().find(is_named).unwrap_or(&self.environments[0])
    }

    fn draw_cast(&self, gfx: &mut Gfx, scene: &Scene, environment: &EnvironmentSprites, addon: &dyn Addon) {
        let skin = &self.skin;
        objects::draw_shadows(gfx, skin, scene);
        for boss in scene.departing.iter().chain(&scene.boss) {
            let style = addon.boss(boss.fight);
            self.environment(style.environment).boss.draw(gfx, skin, boss, style.wrecks, scene.effects);
        }
        objects::draw_markers(gfx, skin, scene);
        sparks::draw_trail(gfx, skin, scene);
        objects::draw(gfx, skin, scene, environment.trim, addon, |phase| phase != Phase::Coming);
        if let Some(double) = &scene.double {
            self.figure.draw_double(gfx, double, skin.colors.air.mix(WHITE, 0.4));
        }
        self.figure.draw_runner(gfx, &scene.runner, skin.colors.miss.into());
        sparks::draw_bursts(gfx, skin, scene, self.figure.accent);
        // No spark hides what is still to be hit.
        objects::draw(gfx, skin, scene, environment.trim, addon, |phase| phase == Phase::Coming);
        addon.draw_world(gfx, scene);
        objects::draw_hits_left(gfx, skin, scene);
        sparks::draw_verdicts(gfx, skin, scene);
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
