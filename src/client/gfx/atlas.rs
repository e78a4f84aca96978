//! Packs small images onto shared pages, so that they share draw calls.

use super::texture::Textures;
use super::{Pixels, Rect, Texture};

const PAGE_SIDE: u32 = 2048;
/// Anything with a longer side gets a texture of its own.
const MAX_PACKED_SIDE: u32 = 1022;

/// Where an image went.
#[derive(Clone, Debug)]
pub(super) struct Region {
    pub texture: Texture,
    pub uv: Rect,
}

/// A row of images of about one height.
struct Shelf {
    y: u32,
    height: u32,
    used: u32,
}

struct Page {
    texture: Texture,
    shelves: Vec<Shelf>,
}

impl Page {
    fn reserve(&mut self, width: u32, height: u32) -> Option<(u32, u32)> {
        let suits = |shelf: &Shelf| {
            (height..=height + height / 2 + 4).contains(&shelf.height) && shelf.used + width <= PAGE_SIDE
        };
        let index = self.shelves.iter().position(suits).or_else(|| {
            let y = self.shelves.last().map_or(0, |shelf| shelf.y + shelf.height);
            (y + height <= PAGE_SIDE).then(|| {
                self.shelves.push(Shelf { y, height, used: 0 });
                self.shelves.len() - 1
            })
        })?;
        let shelf = &mut self.shelves[index];
        shelf.used += width;
        Some((shelf.used - width, shelf.y))
    }
}

#[derive(Default)]
pub(super) struct Atlas {
    pages: Vec<Page>,
}

impl Atlas {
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
                page.reserve(bordered.width, bordered.height).map(|spot| (page.texture.clone(), spot))
            };
            if let Some((texture, (x, y))) = self.pages.iter_mut().find_map(reserve) {
                textures.write(&texture, x, y, bordered);
                let [x, y, w, h] =
                    [x + 1, y + 1, pixels.width, pixels.height].map(|n| n as f32 / PAGE_SIDE as f32);
                return Some(Region { texture, uv: Rect { x, y, w, h } });
            }
            self.pages.push(Page { texture: textures.blank(PAGE_SIDE, PAGE_SIDE), shelves: Vec::new() });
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
