//! How a rule set adds to the picture, without the stage knowing of it.

use crate::base::time::SongTime;
use crate::client::gfx::{Gfx, Sprite};
use crate::session::view::{ObjectOverrides, Piece, Scene};

#[derive(Clone, Copy, Debug)]
pub(crate) struct ObjectStyle {
    /// The add-on draws it, and its sparks.
    pub hidden: bool,
    /// In place of its own picture.
    pub sprite: Option<Sprite>,
    /// A factor of at least 1 on the speed of its approach.
    pub speed: f32,
    /// When something other than a hit knocked it away.
    pub destroyed_at: Option<SongTime>,
}

impl Default for ObjectStyle {
    fn default() -> Self {
        Self { hidden: false, sprite: None, speed: 1.0, destroyed_at: None }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct BossStyle<'a> {
    /// In place of the air gun, the ground gun and the cannon.
    pub wrecks: [Option<Sprite>; 3],
    /// How the fight ends, where the boss attack does not decide that.
    pub beaten: Option<bool>,
    /// The preloaded environment whose boss it is.
    pub environment: Option<&'a str>,
}

/// Objects are named by their index in the referee's chart, and fights by theirs in its `bosses`.
pub(crate) trait Addon {
    fn style(&self, _object: usize) -> ObjectStyle {
        ObjectStyle::default()
    }

    fn under_object(&self, _gfx: &mut Gfx, _piece: &Piece) {}

    fn over_object(&self, _gfx: &mut Gfx, _piece: &Piece) {}

    /// A preloaded environment to show in place of the look's own.
    fn environment(&self) -> Option<&str> {
        None
    }

    fn boss(&self, _fight: usize) -> BossStyle<'_> {
        BossStyle::default()
    }

    /// Between the scenery and the cast, in the window's coordinates.
    fn draw_behind(&self, _gfx: &mut Gfx, _scene: &Scene) {}

    /// Over the cast, in the stage's coordinates and through its camera.
    fn draw_world(&self, _gfx: &mut Gfx, _scene: &Scene) {}

    /// Over the HUD, in the window's coordinates.
    fn draw_hud(&self, _gfx: &mut Gfx, _scene: &Scene) {}
}

impl Addon for () {}

impl ObjectOverrides for &dyn Addon {
    fn is_hidden(&self, object: usize) -> bool {
        self.style(object).hidden
    }

    fn speed(&self, object: usize) -> f32 {
        self.style(object).speed
    }

    fn destroyed_at(&self, object: usize) -> Option<SongTime> {
        self.style(object).destroyed_at
    }

    fn is_beaten(&self, fight: usize) -> Option<bool> {
        self.boss(fight).beaten
    }
}
