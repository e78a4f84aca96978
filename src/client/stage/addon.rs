//! How a rule set adds to the picture, without the stage knowing of it.

use crate::client::gfx::{Gfx, Sprite};
use crate::session::view::{ObjectOverrides, Piece, Scene};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct BossStyle<'a> {
    /// In place of the air gun, the ground gun and the cannon.
    pub wrecks: [Option<Sprite>; 3],
    /// The preloaded environment whose boss it is.
    pub environment: Option<&'a str>,
}

/// Objects are named by their index in the referee's chart, and fights by theirs in its `bosses`.
pub(crate) trait Addon: ObjectOverrides {
    /// In place of the object's own picture.
    fn sprite(&self, _object: usize) -> Option<Sprite> {
        None
    }

    /// Under all objects.
    fn under_object(&self, _gfx: &mut Gfx, _piece: &Piece) {}

    fn over_object(&self, _gfx: &mut Gfx, _piece: &Piece) {}

    /// A preloaded environment to show in place of the look's own.
    fn environment(&self) -> Option<&str> {
        None
    }

    fn boss(&self, _fight: usize) -> BossStyle<'_> {
        BossStyle::default()
    }

    /// Between the scenery and the lanes, in the window's coordinates.
    fn draw_behind(&self, _gfx: &mut Gfx, _scene: &Scene) {}

    /// Over the runner and under the markers and the objects, in the stage's coordinates and through its camera.
    fn draw_effects(&self, _gfx: &mut Gfx, _scene: &Scene) {}

    /// The same, but over the objects too.
    fn draw_world(&self, _gfx: &mut Gfx, _scene: &Scene) {}

    /// Over the HUD, in the window's coordinates.
    fn draw_hud(&self, _gfx: &mut Gfx, _scene: &Scene) {}
}

impl Addon for () {}
