//! Drawing in design units: sprites, shapes, images and text.
//!
//! Calls only fill a list of triangles. Nothing needs a window until [`Gfx::present`] or [`Gfx::capture`].

mod atlas;
mod batch;
#[cfg(web)]
mod borrowed;
mod color;
mod fonts;
mod glyphs;
mod gpu;
mod image_file;
#[cfg(any(test, feature = "bench"))]
pub(crate) mod probe;
mod raster;
mod shapes;
mod sprites;
#[cfg(test)]
mod tests;
mod text;
mod texture;

use std::sync::Arc;

pub(crate) use batch::Label;
pub(crate) use color::{Fill, Tint, rgb};
pub(crate) use macroquad::color::{BLACK, Color, WHITE};
pub(crate) use macroquad::math::{Affine2, Rect, Vec2, vec2};
pub(crate) use sprites::{Place, Sprite};
pub(crate) use text::TextStyle;
pub(crate) use texture::{Pixels, Texture};

use crate::store::content::Skin;
use batch::DrawList;

/// The least that a window shows. One side is longer where the window is not 16:9.
pub(crate) const DESIGN_SIZE: Vec2 = vec2(1280.0, 720.0);

pub(crate) struct Gfx {
    skin: Arc<Skin>,
    pixels: Vec2,
    /// Pixels in a design unit.
    density: f32,
    /// From the caller's units to pixels.
    transform: Affine2,
    /// The size of the viewport, inside one.
    view: Option<Vec2>,
    opacity: f32,
    is_rough: bool,
    list: DrawList,
    textures: texture::Textures,
    sprites: sprites::Sprites,
    fonts: fonts::Fonts,
    glyphs: glyphs::Glyphs,
    gpu: Option<gpu::Gpu>,
}

/// What [`Gfx::leave_viewport`] goes back to.
#[must_use]
pub(crate) struct Outer {
    density: f32,
    transform: Affine2,
    view: Option<Vec2>,
    clip: Option<Rect>,
}

impl Gfx {
    /// For a target of this many pixels, with a frame begun.
    pub fn new(skin: Arc<Skin>, pixels: (u32, u32)) -> Self {
        let mut gfx = Self {
            skin,
            pixels: DESIGN_SIZE,
            density: 1.0,
            transform: Affine2::IDENTITY,
            view: None,
            opacity: 1.0,
            is_rough: false,
            list: DrawList::default(),
            textures: texture::Textures::default(),
            sprites: sprites::Sprites::default(),
            fonts: fonts::Fonts::new(),
            glyphs: glyphs::Glyphs::default(),
            gpu: None,
        };
        gfx.begin(pixels);
        gfx
    }

    /// The size of the window in real pixels, for [`Self::new`] and [`Self::begin`].
    pub fn window_pixels() -> (u32, u32) {
        let (width, height) = macroquad::miniquad::window::screen_size();
        (width as u32, height as u32)
    }

    /// As OpenGL names itself. It needs the window.
    pub fn driver() -> String {
        gpu::driver()
    }

    /// Starts a frame. After a change of size, sprites are stretched until a thread has drawn them anew.
    pub fn begin(&mut self, (width, height): (u32, u32)) {
        self.pixels = vec2(width.max(1) as f32, height.max(1) as f32);
        self.density = (self.pixels / DESIGN_SIZE).min_element();
        self.transform = Affine2::from_scale(Vec2::splat(self.density));
        self.list.clear();
        self.sprites.follow(self.density, &mut self.textures);
        self.fonts.age();
        self.glyphs.make_room();
    }

    /// Draws the frame in the window.
    pub fn present(&mut self) {
        self.gpu.get_or_insert_with(gpu::Gpu::new).present(&self.list, &mut self.textures, self.pixels);
    }

    /// Draws the frame off screen, at its own size, whatever the size of the window.
    pub fn capture(&mut self) -> Pixels {
        self.gpu.get_or_insert_with(gpu::Gpu::new).capture(&self.list, &mut self.textures, self.pixels)
    }

    /// In design units: at least [`DESIGN_SIZE`], with the origin at the top left.
    pub fn size(&self) -> Vec2 {
        self.view.unwrap_or(self.pixels / self.density)
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(0.0, 0.0, self.size().x, self.size().y)
    }

    /// A place in the window, from pixels to design units.
    pub fn in_units(&self, pixels: Vec2) -> Vec2 {
        pixels / self.density
    }

    pub fn skin(&self) -> &Arc<Skin> {
        &self.skin
    }

    /// Sprites that were looked up before keep their old pictures.
    pub fn set_skin(&mut self, skin: Arc<Skin>) {
        self.skin = skin;
    }

    /// Names what is drawn from here on. It changes nothing in the picture.
    pub fn label(&mut self, label: Label) {
        self.list.labels.push((self.list.indices.len(), label));
    }

    /// Whatever `draw` draws is first moved by `transform`.
    pub fn transformed<T>(&mut self, transform: Affine2, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.transform;
        self.transform = outer * transform;
        let result = draw(self);
        self.transform = outer;
        result
    }

    pub fn shifted<T>(&mut self, offset: Vec2, draw: impl FnOnce(&mut Self) -> T) -> T {
        self.transformed(Affine2::from_translation(offset), draw)
    }

    /// Multiplies the opacity of each thing that `draw` draws.
    pub fn faded<T>(&mut self, opacity: f32, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.opacity;
        self.opacity *= opacity.clamp(0.0, 1.0);
        let result = draw(self);
        self.opacity = outer;
        result
    }

    /// With `is_rough`, pictures that `draw` draws are not smoothed, which saves software GL a quarter of their cost.
    pub fn rough<T>(&mut self, is_rough: bool, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.is_rough, is_rough);
        let result = draw(self);
        self.is_rough = outer;
        result
    }

    /// Shows only what falls inside `area`, which must not be rotated. Clips nest.
    pub fn clipped<T>(&mut self, area: Rect, draw: impl FnOnce(&mut Self) -> T) -> T {
        let [from, to] = [area.point(), area.point() + area.size()]
            .map(|corner| self.transform.transform_point2(corner).round());
        let (from, size) = (from.min(to), (to - from).abs());
        let (outer, inner) = (self.list.clip, Rect::new(from.x, from.y, size.x, size.y));
        self.list.clip = Some(outer.map_or(inner, |outer| outer.intersect(inner).unwrap_or_default()));
        let result = draw(self);
        self.list.clip = outer;
        result
    }

    /// Makes `area` the whole window for what follows, with units `scale` times as large. Text stays sharp.
    pub fn enter_viewport(&mut self, area: Rect, scale: f32) -> Outer {
        let outer =
            Outer { density: self.density, transform: self.transform, view: self.view, clip: self.list.clip };
        self.list.clip = self.clipped(area, |gfx| gfx.list.clip);
        self.transform *= Affine2::from_scale_angle_translation(Vec2::splat(scale), 0.0, area.point());
        (self.density, self.view) = (self.density * scale, Some(area.size() / scale));
        outer
    }

    pub fn leave_viewport(&mut self, Outer { density, transform, view, clip }: Outer) {
        (self.density, self.transform, self.view, self.list.clip) = (density, transform, view, clip);
    }

    /// How many pictures and glyphs have been rasterised so far. It stands still during a song.
    #[cfg(any(test, feature = "bench"))]
    pub fn rasterised(&self) -> usize {
        self.sprites.rasterised + self.glyphs.rasterised
    }
}
