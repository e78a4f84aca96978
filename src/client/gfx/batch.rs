//! A frame as a list of triangles, in as few draw calls as its order allows.

use super::{Rect, Vec2};

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(super) struct Vertex {
    /// In pixels.
    pub position: Vec2,
    pub uv: Vec2,
    /// Premultiplied.
    pub color: [u8; 4],
}

/// How triangles are filled. Software GL pays for every texel that it reads and every pixel that it blends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Material {
    /// A slot of [`Textures`](super::texture::Textures).
    pub texture: Option<usize>,
    pub blend: Blend,
    /// Reads the nearest texel in place of four.
    pub is_rough: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Blend {
    Over,
    Opaque,
}

impl Material {
    pub const fn flat(is_opaque: bool) -> Self {
        Self { texture: None, blend: if is_opaque { Blend::Opaque } else { Blend::Over }, is_rough: false }
    }

    pub const fn textured(slot: usize) -> Self {
        Self { texture: Some(slot), ..Self::flat(false) }
    }
}

#[derive(Debug)]
pub(super) struct Batch {
    pub material: Material,
    pub clip: Option<Rect>,
    /// Where its share of the indices ends.
    pub end: usize,
}

/// What is being drawn, for the measures of what covers what.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Label {
    Marker,
    /// One that is still to be played, by its index.
    Object(usize),
    Other,
}

#[derive(Debug, Default)]
pub(super) struct DrawList {
    /// Each holds from that place in `indices`.
    pub labels: Vec<(usize, Label)>,
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    pub batches: Vec<Batch>,
    /// In pixels, for what is added from now on.
    pub clip: Option<Rect>,
}

impl DrawList {
    pub fn clear(&mut self) {
        self.labels.clear();
        self.vertices.clear();
        self.indices.clear();
        self.batches.clear();
    }

    /// Adds the triangles that `write` appends, given the index that its first vertex will have.
    pub fn add(&mut self, material: Material, write: impl FnOnce(u32, &mut Vec<Vertex>, &mut Vec<u32>)) {
        write(self.vertices.len() as u32, &mut self.vertices, &mut self.indices);
        let (clip, end) = (self.clip, self.indices.len());
        match self.batches.last_mut() {
            Some(batch) if batch.material == material && batch.clip == clip => batch.end = end,
            _ => self.batches.push(Batch { material, clip, end }),
        }
    }

    /// Adds a quad from its corners in order, unless it lies outside a target of this size.
    pub fn quad(&mut self, material: Material, corners: [Vertex; 4], target: Vec2) {
        let [a, b, c, d] = corners.map(|corner| corner.position);
        let (low, high) = (a.min(b).min(c.min(d)), a.max(b).max(c.max(d)));
        if high.x > 0.0 && high.y > 0.0 && low.x < target.x && low.y < target.y {
            self.add(material, |first, vertices, indices| {
                vertices.extend_from_slice(&corners);
                indices.extend_from_slice(&[0, 1, 2, 0, 2, 3].map(|corner| first + corner));
            });
        }
    }
}

/// Clockwise from the top left.
pub(super) fn corners(area: Rect) -> [Vec2; 4] {
    let Rect { x, y, w, h } = area;
    [Vec2::new(x, y), Vec2::new(x + w, y), Vec2::new(x + w, y + h), Vec2::new(x, y + h)]
}
