//! The colours, measures and motion of the menus.

use crate::client::gfx::{Color, rgb};
use crate::engine::judge::{Grade, Lamp};

pub const INK: Color = rgb(0x1a1033);
pub const PANEL: Color = rgb(0x221744);
pub const PANEL_LIGHT: Color = rgb(0x372868);
pub const TEXT: Color = rgb(0xffffff);
pub const MUTED: Color = rgb(0xb3a6dc);
pub const AIR: Color = rgb(0x3fd8ff);
/// Also the ground lane's colour.
pub const ACCENT: Color = rgb(0xff4f9a);
pub const VIOLET: Color = rgb(0x9a5cff);
pub const GOLD: Color = rgb(0xffd84a);
pub const GOOD: Color = rgb(0x7dffb0);
pub const BAD: Color = rgb(0xff5a5a);

pub const RADIUS: f32 = 14.0;

pub const fn grade_color(grade: Grade) -> Color {
    match grade {
        Grade::SS | Grade::S => GOLD,
        Grade::A => GOOD,
        Grade::B => AIR,
        Grade::C => VIOLET,
        Grade::D => MUTED,
        Grade::F => BAD,
    }
}

pub const fn lamp_color(lamp: Lamp) -> Color {
    match lamp {
        Lamp::Failed => BAD,
        Lamp::Finished => rgb(0x9488bd),
        Lamp::Clear => GOOD,
        Lamp::FullCombo => AIR,
        Lamp::AllPerfect => GOLD,
    }
}

/// From 0 to 1 over `duration`, fast at first.
pub fn ease_out(elapsed: f32, duration: f32) -> f32 {
    1.0 - (1.0 - (elapsed / duration).clamp(0.0, 1.0)).powi(3)
}
