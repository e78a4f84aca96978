//! The atlas of glyphs and their outlines.

use cosmic_text::{CacheKey, Command, FontSystem, SwashCache, SwashContent};
use resvg::tiny_skia::{LineJoin, Paint, PathBuilder, Pixmap, Stroke, Transform};
use rustc_hash::FxHashMap;

use super::atlas::Atlas;
use super::fonts::GlyphId;
use super::texture::Textures;
use super::{Pixels, Rect, Vec2, vec2};

/// Small glyphs are kept at this many offsets within a pixel, so that they are sharp and evenly spaced.
pub(super) const PHASES: u32 = 4;
/// With more, the atlas starts afresh.
const MAX_PAGES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct GlyphKey {
    pub id: GlyphId,
    /// In quarters of a pixel, as is the outline.
    pub size: u32,
    /// How far it reaches beyond the glyph, or 0 for the glyph itself.
    pub outline: u32,
    pub phase: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct GlyphImage {
    pub slot: usize,
    pub uv: Rect,
    /// In pixels from the glyph's origin.
    pub area: Rect,
    pub is_colored: bool,
}

pub(super) struct Glyphs {
    scaler: SwashCache,
    atlas: Atlas,
    images: FxHashMap<GlyphKey, Option<GlyphImage>>,
    pub rasterised: usize,
}

impl Default for Glyphs {
    fn default() -> Self {
        Self { scaler: SwashCache::new(), atlas: Atlas::small(), images: FxHashMap::default(), rasterised: 0 }
    }
}

impl Glyphs {
    /// Only between frames.
    pub fn make_room(&mut self) {
        if self.atlas.pages() > MAX_PAGES {
            self.atlas = Atlas::small();
            self.images.clear();
        }
    }

    /// None for a blank.
    pub fn get(
        &mut self,
        key: GlyphKey,
        fonts: &mut FontSystem,
        textures: &mut Textures,
    ) -> Option<GlyphImage> {
        *self.images.entry(key).or_insert_with(|| {
            self.rasterised += 1;
            let (corner, pixels, is_colored) = rasterise(key, &mut self.scaler, fonts)?;
            let area = Rect::new(corner.x, corner.y, pixels.size().x, pixels.size().y);
            let region = self.atlas.add_packed(&pixels, textures)?;
            Some(GlyphImage { slot: region.texture.slot(), uv: region.uv, area, is_colored })
        })
    }
}

fn rasterise(key: GlyphKey, scaler: &mut SwashCache, fonts: &mut FontSystem) -> Option<(Vec2, Pixels, bool)> {
    #[cfg(web)]
    if let Some(character) = key.id.borrowed {
        return filled(super::borrowed::draw(character, key)?);
    }
    let (id, offset) = (key.id, (key.phase as f32 / PHASES as f32, 0.0));
    let (cache_key, ..) =
        CacheKey::new(id.font, id.index, key.size as f32 / 4.0, offset, id.weight, id.flags);
    if key.outline == 0 {
        filled(scaler.get_image_uncached(fonts, cache_key)?)
    } else {
        stroked(&scaler.get_outline_commands_uncached(fonts, cache_key)?, key.outline as f32 / 4.0)
    }
}

/// With a clear margin of one pixel, so that its edge stays smooth when it is scaled.
fn filled(image: cosmic_text::SwashImage) -> Option<(Vec2, Pixels, bool)> {
    let is_colored = image.content != SwashContent::Mask;
    let row_bytes = image.placement.width as usize * if is_colored { 4 } else { 1 };
    if row_bytes == 0 || image.data.is_empty() {
        return None;
    }
    let (width, height) = (image.placement.width + 2, image.placement.height + 2);
    let mut pixels = Pixels { width, height, rgba: vec![0; (width * height * 4) as usize] };
    for (from, to) in image.data.chunks(row_bytes).zip(pixels.rgba.chunks_mut(width as usize * 4).skip(1)) {
        if is_colored {
            to[4..4 + from.len()].copy_from_slice(from);
        } else {
            from.iter().zip(to[4..].as_chunks_mut().0).for_each(|(&cover, pixel)| *pixel = [cover; 4]);
        }
    }
    if is_colored {
        pixels.premultiply();
    }
    Some((vec2(image.placement.left as f32 - 1.0, -image.placement.top as f32 - 1.0), pixels, is_colored))
}

fn stroked(commands: &[Command], reach: f32) -> Option<(Vec2, Pixels, bool)> {
    let mut path = PathBuilder::new();
    for command in commands {
        match *command {
            Command::MoveTo(p) => path.move_to(p.x, -p.y),
            Command::LineTo(p) => path.line_to(p.x, -p.y),
            Command::QuadTo(a, p) => path.quad_to(a.x, -a.y, p.x, -p.y),
            Command::CurveTo(a, b, p) => path.cubic_to(a.x, -a.y, b.x, -b.y, p.x, -p.y),
            Command::Close => path.close(),
        }
    }
    let path = path.finish()?;
    let bounds = path.bounds().outset(reach + 1.0, reach + 1.0)?.round_out()?;
    let mut pixmap = Pixmap::new(bounds.width(), bounds.height())?;
    let mut white = Paint::default();
    white.set_color_rgba8(u8::MAX, u8::MAX, u8::MAX, u8::MAX);
    let corner = vec2(bounds.x() as f32, bounds.y() as f32);
    let stroke = Stroke { width: 2.0 * reach, line_join: LineJoin::Round, ..Stroke::default() };
    let into_box = Transform::from_translate(-corner.x, -corner.y);
    pixmap.stroke_path(&path, &white, &stroke, into_box, None);
    pixmap.fill_path(&path, &white, resvg::tiny_skia::FillRule::Winding, into_box, None);
    Some((corner, Pixels { width: bounds.width(), height: bounds.height(), rgba: pixmap.take() }, false))
}
