//! Packs small images onto shared pages, so that they share draw calls.

use etagere::{AtlasAllocator, size2};

use super::texture::Textures;
use super::{Pixels, Rect, Texture};

const PAGE_SIDE: u32 = 2048;
const SMALL_PAGE_SIDE: u32 = 1024;
/// Anything with a longer side gets a texture of its own.
const MAX_PACKED_SIDE: u32 = 1022;

/// Where an image went.
#[derive(Clone, Debug)]
pub(super) struct Region {
    pub texture: Texture,
    pub uv: Rect,
}

struct Page {
    texture: Texture,
    room: AtlasAllocator,
}

#[derive(Default)]
pub(super) struct Atlas {
    pages: Vec<Page>,
    starts_small: bool,
}

impl Atlas {
    /// For images that seldom fill a page.
    pub fn small() -> Self {
        Self { starts_small: true, ..Self::default() }
    }

    pub fn pages(&self) -> usize {
        self.pages.len()
    }

    pub fn add(&mut self, pixels: Pixels, textures: &mut Textures) -> Region {
        self.add_packed(&pixels, textures).unwrap_or_else(|| {
            let texture = textures.blank(pixels.width, pixels.height);
            textures.write(&texture, 0, 0, pixels);
            Region { texture, uv: Rect::new(0.0, 0.0, 1.0, 1.0) }
        })
    }

    /// On a page, which lives as long as the atlas. None if it is too large.
    pub fn add_packed(&mut self, pixels: &Pixels, textures: &mut Textures) -> Option<Region> {
        if pixels.width.max(pixels.height) > MAX_PACKED_SIDE {
            return None;
        }
        let bordered = with_border(pixels);
        loop {
            let reserve = |page: &mut Page| {
                let spot = page.room.allocate(size2(bordered.width, bordered.height).to_i32())?.rectangle.min;
                Some((page.texture.clone(), page.room.size().width, spot.to_u32().to_tuple()))
            };
            if let Some((texture, side, (x, y))) = self.pages.iter_mut().find_map(reserve) {
                textures.write(&texture, x, y, bordered);
                let [x, y, w, h] =
                    [x + 1, y + 1, pixels.width, pixels.height].map(|n| n as f32 / side as f32);
                return Some(Region { texture, uv: Rect { x, y, w, h } });
            }
            let side = if self.starts_small && self.pages.is_empty() { SMALL_PAGE_SIDE } else { PAGE_SIDE };
            let room = AtlasAllocator::new(size2(side, side).to_i32());
            self.pages.push(Page { texture: textures.blank(side, side), room });
        }
    }
}

/// Repeats the edge pixels, so that filtering neither reads a neighbour nor opens a seam between tiles.
fn with_border(pixels: &Pixels) -> Pixels {
    let (width, height) = (pixels.width + 2, pixels.height + 2);
    let mut rgba = Vec::with_capacity((width * height * 4) as usize);
    let rows = || pixels.rgba.chunks_exact(pixels.width as usize * 4);
    for row in rows().take(1).chain(rows()).chain(rows().next_back()) {
        rgba.extend_from_slice(&row[..4]);
        rgba.extend_from_slice(row);
        rgba.extend_from_slice(&row[row.len() - 4..]);
    }
    Pixels { width, height, rgba }
}
