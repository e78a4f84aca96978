//! Pictures, rasterised for the size of the window.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::atlas::{Atlas, Region};
use super::batch::Material;
use super::color::premultiplied;
use super::raster::{Cover, Patch, Raster, rasterise};
use super::texture::Textures;
use super::{Affine2, Color, Gfx, Rect, Tint, Vec2, WHITE};
use crate::base::background::{Pool, Task};
use crate::store::content::{Picture, PivotBox};

/// Details are rounded to this many steps in an octave.
const DETAIL_STEPS: f32 = 4.0;
/// A window that is being dragged changes size on every frame.
const FRAMES_TO_SETTLE: u32 = 8;

/// A handle to a picture. The default one draws nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Sprite {
    entry: Option<usize>,
    /// Its box in design units, measured from its pivot.
    pub frame: Rect,
}

/// Where a pivot goes, and how the picture about it is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Place {
    pub position: Vec2,
    /// Radians, clockwise.
    pub angle: f32,
    /// A negative factor flips.
    pub scale: Vec2,
    pub tint: Color,
    pub is_additive: bool,
}

impl Place {
    pub fn at(position: Vec2) -> Self {
        Self { position, angle: 0.0, scale: Vec2::ONE, tint: WHITE, is_additive: false }
    }

    pub fn rotate(self, radians: f32) -> Self {
        Self { angle: self.angle + radians, ..self }
    }

    pub fn scale(self, factor: f32) -> Self {
        self.stretch(factor, factor)
    }

    pub fn stretch(self, x: f32, y: f32) -> Self {
        Self { scale: self.scale * Vec2::new(x, y), ..self }
    }

    pub fn tint(self, tint: impl Into<Color>) -> Self {
        Self { tint: tint.fade(self.tint.a), ..self }
    }

    pub fn fade(self, opacity: f32) -> Self {
        Self { tint: self.tint.fade(opacity), ..self }
    }

    pub fn additive(self) -> Self {
        Self { is_additive: true, ..self }
    }

    pub fn transform(&self) -> Affine2 {
        Affine2::from_scale_angle_translation(self.scale, self.angle, self.position)
    }
}

struct Packed {
    region: Region,
    patches: Vec<Patch>,
}

struct Entry {
    picture: Picture,
    detail: f32,
    packed: Option<Rc<Packed>>,
}

/// An entry, its picture and the density to draw it at.
type Job = (usize, Picture, f32);
type Rasters = Vec<(usize, Raster)>;

#[derive(Default)]
pub(super) struct Sprites {
    entries: Vec<Entry>,
    by_picture: FxHashMap<(Picture, i32), usize>,
    atlas: Atlas,
    /// The density that the atlas is made for.
    density: f32,
    /// The window's density, and for how many frames it has had it.
    wanted: (f32, u32),
    /// The pictures that are being drawn anew, and at which density.
    remake: Option<Task<Rasters>>,
    remade_density: f32,
    pub rasterised: usize,
}

impl Sprites {
    /// Keeps up with the window's density, without ever making a frame wait.
    pub fn follow(&mut self, density: f32, textures: &mut Textures) {
        self.wanted = (density, if self.wanted.0 == density { self.wanted.1.saturating_add(1) } else { 0 });
        if self.rasterised == 0 {
            self.density = density;
        } else if let Some(rasters) = Task::finished(&mut self.remake) {
            (self.density, self.atlas) = (self.remade_density, Atlas::default());
            self.pack(rasters.unwrap_or_default(), textures);
        } else if self.remake.is_none() && self.density != density && self.wanted.1 >= FRAMES_TO_SETTLE {
            let jobs =
                self.jobs((0..self.entries.len()).filter(|&i| self.entries[i].packed.is_some()), density);
            self.remake = Some(Task::start("sprites", move || jobs.into_iter().map(run).collect()));
            self.remade_density = density;
        }
    }

    fn jobs(&self, entries: impl Iterator<Item = usize>, density: f32) -> Vec<Job> {
        entries.map(|i| (i, self.entries[i].picture.clone(), density * self.entries[i].detail)).collect()
    }

    fn pack(&mut self, mut rasters: Rasters, textures: &mut Textures) {
        rasters.sort_by_key(|(_, raster)| std::cmp::Reverse(raster.pixels.height));
        for (entry, Raster { pixels, patches }) in rasters {
            self.entries[entry].packed =
                Some(Rc::new(Packed { region: self.atlas.add(pixels, textures), patches }));
            self.rasterised += 1;
        }
    }
}

fn run((entry, picture, density): Job) -> (usize, Raster) {
    (entry, rasterise(&picture, density))
}

fn part_of(whole: Rect, part: Rect) -> Rect {
    Rect::new(whole.x + part.x * whole.w, whole.y + part.y * whole.h, part.w * whole.w, part.h * whole.h)
}

impl Gfx {
    /// The skin's picture of this name, such as `icons/star`, to be drawn at about its own size.
    pub fn sprite(&mut self, name: &str) -> Sprite {
        let picture = self.skin.pictures.get(name).cloned();
        self.sprite_of(picture.as_ref(), 1.0)
    }

    /// Any picture, sharpest when it is drawn at `detail` times its size.
    pub fn sprite_of(&mut self, picture: Option<&Picture>, detail: f32) -> Sprite {
        let Some(picture) = picture else { return Sprite::default() };
        let step = (detail.clamp(0.1, 4.0).log2() * DETAIL_STEPS).ceil();
        let Sprites { entries, by_picture, .. } = &mut self.sprites;
        let entry = *by_picture.entry((picture.clone(), step as i32)).or_insert_with(|| {
            entries.push(Entry {
                picture: picture.clone(),
                detail: (step / DETAIL_STEPS).exp2(),
                packed: None,
            });
            entries.len() - 1
        });
        let PivotBox { x, y, width, height } = picture.frame();
        Sprite { entry: Some(entry), frame: Rect::new(x, y, width, height) }
    }

    /// Rasterises, on all cores, every sprite that was looked up and not yet drawn. Call it before a song.
    pub fn prepare_sprites(&mut self) {
        let sprites = &mut self.sprites;
        let waiting = (0..sprites.entries.len()).filter(|&i| sprites.entries[i].packed.is_none());
        // Those that are made now would miss a remake that is under way.
        let density = if sprites.remake.is_some() { sprites.remade_density } else { sprites.density };
        let rasters = Pool::SHARED.map(sprites.jobs(waiting, density), run);
        sprites.pack(rasters, &mut self.textures);
    }

    pub fn draw(&mut self, sprite: Sprite, place: Place) {
        self.draw_part(sprite, None, sprite.frame, place);
    }

    /// Stretches a sprite over `area`. Its ends, each `cap` wide in the picture, keep their shape.
    pub fn draw_stretched(&mut self, sprite: Sprite, area: Rect, cap: f32, tint: Color) {
        let (share, width) = (cap / sprite.frame.w, (cap * area.h / sprite.frame.h).min(area.w / 2.0));
        let from = [0.0, share, 1.0 - share, 1.0];
        let to = [area.x, area.x + width, area.right() - width, area.right()];
        for i in (0..3).filter(|&i| to[i + 1] > to[i]) {
            let part = Rect::new(from[i], 0.0, from[i + 1] - from[i], 1.0);
            let area = Rect::new(to[i], area.y, to[i + 1] - to[i], area.h);
            self.draw_part(sprite, Some(part), area, Place::at(Vec2::ZERO).tint(tint));
        }
    }

    /// The skin's picture of this name, centred, with `size` as its longer side.
    pub fn icon(&mut self, name: &str, center: Vec2, size: f32, tint: Color) {
        let picture = self.skin.pictures.get(name).cloned();
        let area = Rect::new(center.x - size / 2.0, center.y - size / 2.0, size, size);
        self.picture(picture.as_ref(), area, tint);
    }

    /// Fits a picture into `area`, sharp at any size. Each new size is rasterised, so this is for menus.
    pub fn picture(&mut self, picture: Option<&Picture>, area: Rect, tint: Color) {
        let Some(frame) = picture.map(Picture::frame) else { return };
        let scale = (area.w / frame.width).min(area.h / frame.height);
        let sprite = self.sprite_of(picture, scale);
        self.draw(sprite, Place::at(area.center() - sprite.frame.center() * scale).scale(scale).tint(tint));
    }

    fn draw_part(&mut self, sprite: Sprite, part: Option<Rect>, area: Rect, place: Place) {
        let Some(entry) = sprite.entry else { return };
        if self.sprites.entries[entry].packed.is_none() {
            self.prepare_sprites();
        }
        let Some(packed) = self.sprites.entries[entry].packed.clone() else { return };
        let Region { texture, uv } = &packed.region;
        let textured = Material { is_rough: self.is_rough, ..Material::textured(texture.slot()) };
        let to_pixels = self.transform * place.transform();
        let color = premultiplied(place.tint, self.opacity, place.is_additive);
        if let Some(part) = part {
            return self.textured_quad(textured, to_pixels, area, part_of(*uv, part), color);
        }
        for &Patch { part, cover } in &packed.patches {
            let (material, color) = match cover {
                Cover::Textured => (textured, color),
                Cover::Solid(solid) => {
                    let times = |i: usize| ((color[i] as u32 * solid[i] as u32 + 127) / 255) as u8;
                    let flat = Material::flat(color[3] == u8::MAX);
                    (flat, [times(0), times(1), times(2), color[3]])
                }
            };
            self.textured_quad(material, to_pixels, part_of(area, part), part_of(*uv, part), color);
        }
    }
}
