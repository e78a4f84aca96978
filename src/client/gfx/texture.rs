//! Images from people's files, and the table of all textures.

use std::rc::{Rc, Weak};

use super::batch::{Material, Vertex, corners};
use super::color::premultiplied;
use super::{Affine2, Color, Gfx, Place, Rect, Vec2, vec2};

/// The longest side of an image, in pixels. Every GL driver of the last fifteen years takes this.
pub(super) const MAX_SIDE: u32 = 8192;
const WHOLE: Rect = Rect { x: 0.0, y: 0.0, w: 1.0, h: 1.0 };

/// A decoded image. Unlike a [`Texture`], it can be made on any thread.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pixels {
    pub width: u32,
    pub height: u32,
    /// Rows from the top, with premultiplied alpha.
    pub rgba: Vec<u8>,
}

impl Pixels {
    pub(super) fn premultiply(&mut self) {
        for [r, g, b, alpha] in self.rgba.as_chunks_mut().0 {
            if *alpha < u8::MAX {
                for channel in [r, g, b] {
                    *channel = ((*channel as u32 * *alpha as u32 + 127) / 255) as u8;
                }
            }
        }
    }

    /// Halved until no side is longer than `side`. It saves memory, and a small copy does not shimmer.
    pub fn shrunk_to(mut self, side: u32) -> Self {
        while self.width.max(self.height) > side && self.width.min(self.height) > 1 {
            let (width, height, stride) = (self.width / 2, self.height / 2, self.width as usize * 4);
            let mut rgba = Vec::with_capacity(width as usize * height as usize * 4);
            for rows in self.rgba.chunks_exact(2 * stride) {
                let (upper, lower) = rows.split_at(stride);
                for (a, b) in upper.as_chunks::<8>().0.iter().zip(lower.as_chunks::<8>().0) {
                    let mean = |i: usize| {
                        ((a[i] as u32 + a[i + 4] as u32 + b[i] as u32 + b[i + 4] as u32 + 2) / 4) as u8
                    };
                    rgba.extend_from_slice(&[mean(0), mean(1), mean(2), mean(3)]);
                }
            }
            self = Self { width, height, rgba };
        }
        self
    }

    pub fn size(&self) -> Vec2 {
        vec2(self.width as f32, self.height as f32)
    }
}

/// An image that can be drawn. Its memory is freed when the last clone is dropped.
#[derive(Clone, Debug)]
pub(crate) struct Texture {
    slot: Rc<usize>,
    size: Vec2,
    is_opaque: bool,
}

impl Texture {
    pub(super) fn slot(&self) -> usize {
        *self.slot
    }

    /// Its middle part that has the shape of `area`, in fractions of it.
    fn covering(&self, area: Rect) -> Rect {
        let shown = area.size() / self.size / (area.size() / self.size).max_element();
        Rect::new((1.0 - shown.x) / 2.0, (1.0 - shown.y) / 2.0, shown.x, shown.y)
    }
}

/// What the GPU has yet to do, in order.
pub(super) enum Upload {
    Create { slot: usize, width: u32, height: u32 },
    Write { slot: usize, x: u32, y: u32, pixels: Pixels },
}

#[derive(Default)]
pub(super) struct Textures {
    slots: Vec<Option<Weak<usize>>>,
    free: Vec<usize>,
    pub uploads: Vec<Upload>,
}

impl Textures {
    pub fn blank(&mut self, width: u32, height: u32) -> Texture {
        let slot = Rc::new(self.free.pop().unwrap_or(self.slots.len()));
        self.slots.resize(self.slots.len().max(*slot + 1), None);
        self.slots[*slot] = Some(Rc::downgrade(&slot));
        self.uploads.push(Upload::Create { slot: *slot, width, height });
        Texture { slot, size: vec2(width as f32, height as f32), is_opaque: false }
    }

    pub fn write(&mut self, texture: &Texture, x: u32, y: u32, pixels: Pixels) {
        self.uploads.push(Upload::Write { slot: texture.slot(), x, y, pixels });
    }

    /// Frees the slots of dropped textures. Only between frames, since a draw list holds bare slots.
    pub fn sweep(&mut self, mut delete: impl FnMut(usize)) {
        for (slot, owner) in self.slots.iter_mut().enumerate() {
            if owner.take_if(|owner| owner.strong_count() == 0).is_some() {
                self.free.push(slot);
                delete(slot);
            }
        }
    }
}

impl Gfx {
    /// It reaches the GPU with the next frame, whether or not it is drawn.
    pub fn texture(&mut self, pixels: Pixels) -> Texture {
        let mut texture = self.textures.blank(pixels.width, pixels.height);
        texture.is_opaque = pixels.rgba.as_chunks::<4>().0.iter().all(|pixel| pixel[3] == u8::MAX);
        self.textures.write(&texture, 0, 0, pixels);
        texture
    }

    /// Stretches the texture over `area`, which is measured from the pivot that `place` places.
    pub fn image(&mut self, texture: &Texture, area: Rect, place: Place) {
        self.image_part(texture, WHOLE, area, place);
    }

    /// Fills `area` with the middle of the texture, keeping its shape.
    pub fn image_covering(&mut self, texture: &Texture, area: Rect, tint: Color) {
        self.image_part(texture, texture.covering(area), area, Place::at(Vec2::ZERO).tint(tint));
    }

    fn image_part(&mut self, texture: &Texture, uv: Rect, area: Rect, place: Place) {
        let color = premultiplied(place.tint, self.opacity, place.is_additive);
        let is_opaque = texture.is_opaque && color[3] == u8::MAX;
        let material =
            Material { texture: Some(texture.slot()), is_rough: self.is_rough, ..Material::flat(is_opaque) };
        self.textured_quad(material, self.transform * place.transform(), area, uv, color);
    }

    pub(super) fn textured_quad(
        &mut self,
        material: Material,
        to_pixels: Affine2,
        area: Rect,
        uv: Rect,
        color: [u8; 4],
    ) {
        if color != [0; 4] {
            let (points, uvs) = (corners(area), corners(uv));
            let corner =
                |i: usize| Vertex { position: to_pixels.transform_point2(points[i]), uv: uvs[i], color };
            self.list.quad(material, [corner(0), corner(1), corner(2), corner(3)], self.pixels);
        }
    }
}
