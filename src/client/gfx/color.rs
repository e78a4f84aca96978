//! Colours and gradients.

use super::{Color, Rect, Vec2};
use crate::store::content::Rgb;

/// An opaque colour from `0xrrggbb`.
pub(crate) const fn rgb(hex: u32) -> Color {
    let [_, r, g, b] = hex.to_be_bytes();
    Color::new(r as f32 / 255.0, g as f32 / 255.0, b as f32 / 255.0, 1.0)
}

impl From<Rgb> for Color {
    fn from(Rgb([r, g, b]): Rgb) -> Self {
        rgb(u32::from_be_bytes([0, r, g, b]))
    }
}

pub(crate) trait Tint {
    /// With its opacity multiplied.
    fn fade(self, opacity: f32) -> Color;
    /// `share` of the way to `other`.
    fn mix(self, other: Color, share: f32) -> Color;
}

impl<T: Into<Color>> Tint for T {
    fn fade(self, opacity: f32) -> Color {
        let color = self.into();
        Color { a: color.a * opacity.clamp(0.0, 1.0), ..color }
    }

    fn mix(self, other: Color, share: f32) -> Color {
        Color::from_vec(self.into().to_vec().lerp(other.to_vec(), share.clamp(0.0, 1.0)))
    }
}

/// One colour, or a gradient across a shape's bounding box.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fill {
    from: Color,
    to: Color,
    direction: Vec2,
    is_additive: bool,
}

impl Fill {
    pub fn vertical(top: Color, bottom: Color) -> Self {
        Self { from: top, to: bottom, direction: Vec2::Y, is_additive: false }
    }

    pub fn horizontal(left: Color, right: Color) -> Self {
        Self { from: left, to: right, direction: Vec2::X, is_additive: false }
    }

    /// Adds light in place of covering.
    pub fn additive(self) -> Self {
        Self { is_additive: true, ..self }
    }

    pub(super) fn is_opaque(&self, opacity: f32) -> bool {
        !self.is_additive && self.from.a.min(self.to.a) * opacity >= 1.0
    }

    pub(super) fn is_plain(&self) -> bool {
        self.from == self.to
    }

    pub(super) fn is_invisible(&self, opacity: f32) -> bool {
        self.from.a.max(self.to.a) * opacity <= 0.0
    }

    pub(super) fn at(&self, point: Vec2, bounds: Rect, opacity: f32) -> [u8; 4] {
        let length = bounds.size().dot(self.direction).max(f32::EPSILON);
        let share = (point - bounds.point()).dot(self.direction) / length;
        premultiplied(self.from.mix(self.to, share), opacity, self.is_additive)
    }
}

impl From<Color> for Fill {
    fn from(color: Color) -> Self {
        Self::vertical(color, color)
    }
}

impl From<Rgb> for Fill {
    fn from(color: Rgb) -> Self {
        Color::from(color).into()
    }
}

/// With premultiplied colours, light that covers nothing is additive, so both kinds share a draw call.
pub(super) fn premultiplied(color: Color, opacity: f32, is_additive: bool) -> [u8; 4] {
    let alpha = color.a.clamp(0.0, 1.0) * opacity;
    let byte = |value: f32| (value * alpha * 255.0 + 0.5) as u8;
    [byte(color.r), byte(color.g), byte(color.b), if is_additive { 0 } else { byte(1.0) }]
}
