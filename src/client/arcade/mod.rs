//! How Arcade sounds and looks. Its look is an add-on for the stage, drawn from the run's state and the time alone.

mod art;
mod banners;
mod boss;
mod enemies;
mod gear;
mod hints;
mod hud;
mod scene;
mod sounds;
#[cfg(test)]
mod tests;
mod travel;
mod words;

use art::Art;
use hints::Hints;
use scene::{ArcadeScene, Keys};
pub(crate) use sounds::ArcadeSounds;
pub(crate) use words::{area_color, booster_picture, tier_name};

use super::context::Context;
use super::gfx::{Gfx, Sprite};
use super::stage::{Addon, BossStyle, Hooks, Stage};
use crate::base::time::SongTime;
use crate::engine::input::Action;
use crate::engine::referee::Referee;
use crate::session::view::{Piece, Scene};
use crate::store::content::Content;

/// What a play's rule set adds to the stage. For Classic that is nothing.
#[derive(Default)]
pub(crate) struct ArcadeDisplay {
    art: Option<Box<Art>>,
    keys: Keys,
    hints: Hints,
    /// A race has no rewinds, and its standings take the room of the hints.
    pub is_race: bool,
}

impl ArcadeDisplay {
    /// Rasterises all that the rule set can show, and adds its areas' environments to `stage`.
    pub fn install(gfx: &mut Gfx, content: &Content, stage: &mut Stage, referee: &Referee) -> Self {
        let Some(arcade) = referee.arcade() else { return Self::default() };
        let areas = arcade.run().plan.setup.areas.values();
        let art = Box::new(Art::new(gfx, arcade));
        let mut environments: Vec<_> =
            areas.flat_map(|area| [&area.backdrop, &area.boss.look]).flatten().collect();
        environments.sort();
        environments.dedup();
        environments.into_iter().for_each(|name| stage.preload(gfx, content.environment_or_default(name)));
        gfx.prepare_sprites();
        Self { art: Some(art), ..Self::default() }
    }

    /// For each frame: names the keys and, while a person plays, gives hints.
    pub fn follow(&mut self, context: &mut Context, referee: &Referee, uses_pad: bool, is_live: bool) {
        let Some(arcade) = referee.arcade() else { return };
        let [power, rewind] =
            [Action::Power, Action::Rewind].map(|action| context.key_label(action, uses_pad));
        self.keys = Keys {
            is_by_touch: context.devices.uses_touch(),
            power,
            rewind: (!self.is_race).then_some(rewind),
        };
        if is_live && !self.is_race {
            self.hints.follow(arcade, self.keys, &mut context.settings.progress.hints_seen);
        }
    }

    /// Draws `stage`, with what the rule set adds.
    pub fn draw(
        &self,
        stage: &Stage,
        gfx: &mut Gfx,
        referee: &Referee,
        time: SongTime,
        hooks: Hooks,
    ) -> Scene {
        let Some((art, arcade)) = self.art.as_deref().zip(referee.arcade()) else {
            return stage.draw(gfx, referee, time, hooks);
        };
        let hint = hooks.hint.or(self.hints.text());
        let (skin, run, has_hint) = (&stage.skin, arcade.run(), hint.is_some());
        let addon = ArcadeScene { art, skin, arcade, run, time, keys: self.keys, has_hint };
        // Far from home, the map's own background would hide the area's sky.
        let backdrop = hooks.backdrop.filter(|_| addon.environment().is_none());
        stage.draw(gfx, referee, time, Hooks { addon: &addon, hint, backdrop, ..hooks })
    }
}

impl Addon for ArcadeScene<'_> {
    fn sprite(&self, object: usize) -> Option<Sprite> {
        enemies::sprite(self, object)
    }

    fn under_object(&self, gfx: &mut Gfx, piece: &Piece) {
        enemies::draw_aura(self, gfx, piece);
    }

    fn over_object(&self, gfx: &mut Gfx, piece: &Piece) {
        enemies::draw_trappings(self, gfx, piece);
    }

    fn environment(&self) -> Option<&str> {
        self.run.area_at(self.time).backdrop.as_deref()
    }

    fn boss(&self, fight: usize) -> BossStyle<'_> {
        boss::boss_style(self, fight)
    }

    fn draw_behind(&self, gfx: &mut Gfx, scene: &Scene) {
        travel::draw_sky(self, gfx, scene);
        enemies::draw_weather(self, gfx, scene);
        travel::draw_warp(self, gfx, scene);
        travel::draw_rewind(self, gfx, scene);
        gear::draw_bomb_blast(self, gfx, scene);
    }

    fn draw_effects(&self, gfx: &mut Gfx, scene: &Scene) {
        travel::draw_countdown(self, gfx);
        travel::draw_wormhole(self, gfx, scene);
        boss::draw_boss(self, gfx, scene);
        gear::draw_gear(self, gfx, scene);
        enemies::draw_enemy_news(self, gfx, scene);
        enemies::draw_armour_links(self, gfx, scene);
    }

    fn draw_hud(&self, gfx: &mut Gfx, scene: &Scene) {
        hud::draw_gauges(self, gfx, scene);
        banners::draw_banner(self, gfx, scene);
    }
}
