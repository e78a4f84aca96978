//! The switches that calm the picture down.

use serde::{Deserialize, Serialize};

/// None of these changes what is judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Effects {
    /// Flashes of the whole screen.
    pub flashes: bool,
    pub shake: bool,
    /// The zoom while a mini boss is beaten.
    pub zoom: bool,
    /// Ghosts fade as they near.
    pub ghost_fade: bool,
    /// Runs of minions enter along a curve, and hammers swing in.
    pub formations: bool,
    pub hit_stop: bool,
    /// Fewer layers and particles, for slow graphics.
    pub low_effects: bool,
}

impl Default for Effects {
    fn default() -> Self {
        Self {
            flashes: true,
            shake: true,
            zoom: true,
            ghost_fade: true,
            formations: true,
            hit_stop: true,
            low_effects: false,
        }
    }
}
