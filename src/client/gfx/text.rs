//! Text, rasterised at the size at which it is shown.

use std::rc::Rc;

use super::batch::{Material, Vertex, corners};
use super::color::premultiplied;
use super::fonts::{Face, GlyphId, LINE_HEIGHT, Layout, Setting};
use super::glyphs::{GlyphImage, GlyphKey, PHASES};
use super::{Color, Gfx, Rect, Tint, Vec2, WHITE, vec2};

/// In pixels. Smaller text is placed to a fraction of a pixel, and larger text on whole ones.
const MAX_PHASED_SIZE: f32 = 30.0;
/// In pixels. Larger glyphs are stretched.
const MAX_GLYPH_SIZE: f32 = 640.0;
/// The outline of the display face, in ems.
const DISPLAY_OUTLINE: f32 = 0.11;
const DISPLAY_INK: Color = super::rgb(0x1a1033);

/// How a text looks. Its anchor is the left end of its first line, half way up the capitals.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TextStyle {
    face: Face,
    size: f32,
    top: Color,
    bottom: Color,
    outline: (f32, Color),
    /// 0 is left, 1 is right.
    align: f32,
    max_width: Option<f32>,
    max_lines: usize,
    is_tabular: bool,
}

impl TextStyle {
    pub const fn body(size: f32) -> Self {
        Self {
            face: Face::Body,
            size,
            top: WHITE,
            bottom: WHITE,
            outline: (0.0, WHITE),
            align: 0.0,
            max_width: None,
            max_lines: usize::MAX,
            is_tabular: false,
        }
    }

    pub const fn bold(size: f32) -> Self {
        Self { face: Face::Bold, ..Self::body(size) }
    }

    /// Heavy italic with a thick dark outline.
    pub const fn display(size: f32) -> Self {
        Self { face: Face::Display, ..Self::body(size).outline(size * DISPLAY_OUTLINE, DISPLAY_INK) }
    }

    pub const fn color(self, color: Color) -> Self {
        self.gradient(color, color)
    }

    pub const fn gradient(self, top: Color, bottom: Color) -> Self {
        Self { top, bottom, ..self }
    }

    pub const fn outline(self, width: f32, color: Color) -> Self {
        Self { outline: (width, color), ..self }
    }

    pub const fn centered(self) -> Self {
        Self { align: 0.5, ..self }
    }

    pub const fn right(self) -> Self {
        Self { align: 1.0, ..self }
    }

    /// One line, cut with an ellipsis at `width`.
    pub const fn fit(self, width: f32) -> Self {
        self.wrap(width, 1)
    }

    /// Breaks at `width`. The last of `lines` is cut with an ellipsis.
    pub const fn wrap(self, width: f32, lines: usize) -> Self {
        Self { max_width: Some(width), max_lines: lines, ..self }
    }

    /// Digits of one width, for numbers that change.
    pub const fn tabular(self) -> Self {
        Self { is_tabular: true, ..self }
    }
}

impl Gfx {
    /// Draws `text` and returns its size. To animate the size, use [`Self::transformed`], which rasterises nothing.
    pub fn text(&mut self, text: &str, anchor: Vec2, style: TextStyle) -> Vec2 {
        let layout = self.layout(text, style);
        let (reach, ink) = style.outline;
        if reach > 0.0 {
            // Outlines overlap, so they fade faster than the letters, which would else look dirty.
            let ink = ink.fade((style.top.a * self.opacity).sqrt() * style.top.a);
            self.draw_glyphs(&layout, anchor, style.color(ink), reach);
        }
        self.draw_glyphs(&layout, anchor, style, 0.0);
        layout.size * style.size
    }

    /// The width of its longest line and the height of all lines, each 1.3 times the size.
    pub fn measure(&mut self, text: &str, style: TextStyle) -> Vec2 {
        self.layout(text, style).size * style.size
    }

    /// Rasterises the glyphs of `text` now, so that a frame in mid-song need not.
    pub fn prepare_text(&mut self, text: &str, style: TextStyle) {
        for glyph in &self.layout(text, style).glyphs {
            for phase in 0..self.phases(style) {
                self.glyph(glyph.id, style, 0.0, phase);
                self.glyph(glyph.id, style, style.outline.0, phase);
            }
        }
    }

    fn layout(&mut self, text: &str, style: TextStyle) -> Rc<Layout> {
        let max_width = style.max_width.map(|width| (width / style.size * 100.0).ceil() as u32);
        let TextStyle { face, is_tabular, max_lines, .. } = style;
        self.fonts.layout(text, Setting { face, is_tabular, max_width, max_lines: max_lines.max(1) })
    }

    fn glyph_size(&self, style: TextStyle) -> f32 {
        ((style.size * self.density).clamp(1.0, MAX_GLYPH_SIZE) * 4.0).round() / 4.0
    }

    fn phases(&self, style: TextStyle) -> u32 {
        if style.outline.0 <= 0.0 && self.glyph_size(style) < MAX_PHASED_SIZE { PHASES } else { 1 }
    }

    fn glyph(&mut self, id: GlyphId, style: TextStyle, reach: f32, phase: u32) -> Option<GlyphImage> {
        let size = self.glyph_size(style) * 4.0;
        let key =
            GlyphKey { id, size: size as u32, outline: (reach / style.size * size).ceil() as u32, phase };
        self.glyphs.get(key, &mut self.fonts.system, &mut self.textures)
    }

    fn draw_glyphs(&mut self, layout: &Layout, anchor: Vec2, style: TextStyle, reach: f32) {
        let (glyph_size, phases) = (self.glyph_size(style), self.phases(style) as f32);
        let matrix = self.transform.matrix2 * (style.size / glyph_size);
        let is_unscaled = matrix.abs_diff_eq(macroquad::math::Mat2::IDENTITY, 0.02);
        for glyph in &layout.glyphs {
            let in_ems = glyph.origin - vec2(glyph.line_width * style.align, LINE_HEIGHT / 2.0);
            let mut origin = self.transform.transform_point2(anchor + in_ems * style.size);
            let mut phase = 0;
            if is_unscaled {
                let steps = (origin.x * phases).round();
                (origin, phase) =
                    (vec2((steps / phases).floor(), origin.y.round()), steps.rem_euclid(phases) as u32);
            }
            let Some(image) = self.glyph(glyph.id, style, reach, phase) else { continue };
            let color_at = |y: f32| {
                let color = style.bottom.mix(style.top, -y / (0.75 * glyph_size));
                premultiplied(if image.is_colored { WHITE.fade(color.a) } else { color }, self.opacity, false)
            };
            let Rect { y, h, .. } = image.area;
            let (points, uvs, colors) =
                (corners(image.area), corners(image.uv), [color_at(y), color_at(y + h)]);
            let corner = |i: usize| Vertex {
                position: origin + if is_unscaled { points[i] } else { matrix * points[i] },
                uv: uvs[i],
                color: colors[i / 2],
            };
            let material = Material::textured(image.slot);
            self.list.quad(material, [corner(0), corner(1), corner(2), corner(3)], self.pixels);
        }
    }
}
