//! Turns a picture into pixels, and finds the parts of a large one that need no texture or no drawing.

use std::collections::HashMap;

use super::texture::MAX_SIDE;
use super::{Pixels, Rect};
use crate::store::content::Picture;

/// Pictures with fewer pixels are drawn as one quad.
const MIN_PIXELS_TO_CUT: u32 = 100_000;
/// The side of the cells that a picture is cut into, in design units.
const CELL_UNITS: f32 = 16.0;
/// A shorter run of one colour costs more in triangles than it saves.
const MIN_SOLID_CELLS: usize = 3;

/// What a part of a picture holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Cover {
    /// One opaque colour.
    Solid([u8; 3]),
    Textured,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Patch {
    /// In fractions of the picture.
    pub part: Rect,
    pub cover: Cover,
}

pub(super) struct Raster {
    pub pixels: Pixels,
    /// They leave out what is transparent. Sorted by cover, so that like ones share a draw call.
    pub patches: Vec<Patch>,
}

pub(super) fn rasterise(picture: &Picture, density: f32) -> Raster {
    let frame = picture.frame();
    let [width, height] =
        [frame.width, frame.height].map(|side| ((side * density).round() as u32).clamp(1, MAX_SIDE));
    let pixels = match picture.render(width, height) {
        Ok(pixmap) => Pixels { width, height, rgba: pixmap.take() },
        // It was checked when its folder was read, where a mistake can be reported.
        Err(_) => Pixels { width: 1, height: 1, rgba: vec![0; 4] },
    };
    let patches = if pixels.width * pixels.height < MIN_PIXELS_TO_CUT {
        trimmed(&pixels).map(|part| Patch { part, cover: Cover::Textured }).into_iter().collect()
    } else {
        cut(&pixels, (CELL_UNITS * density).max(CELL_UNITS) as usize)
    };
    Raster { pixels, patches }
}

/// The box round all that is not transparent, with the one pixel more that the filter reads.
fn trimmed(pixels: &Pixels) -> Option<Rect> {
    let rows = pixels.rgba.as_chunks::<4>().0.chunks(pixels.width as usize).enumerate();
    let spans = rows.filter_map(|(y, row)| {
        let is_seen = |pixel: &[u8; 4]| pixel[3] > 0;
        let (first, last) = (row.iter().position(is_seen)?, row.iter().rposition(is_seen)?);
        Some(Rect::new(first as f32 - 1.0, y as f32 - 1.0, (last - first) as f32 + 3.0, 3.0))
    });
    let size = pixels.size();
    let seen = spans.reduce(Rect::combine_with)?.intersect(Rect::new(0.0, 0.0, size.x, size.y))?;
    Some(Rect::new(seen.x / size.x, seen.y / size.y, seen.w / size.x, seen.h / size.y))
}

/// Runs of like cells, row by row. A run that repeats the one above it extends that one.
fn cut(pixels: &Pixels, cell: usize) -> Vec<Patch> {
    let (width, height) = (pixels.width as usize, pixels.height as usize);
    let mut patches: Vec<Patch> = Vec::new();
    let mut above = HashMap::new();
    for y in (0..height).step_by(cell) {
        let mut covers: Vec<_> = (0..width).step_by(cell).map(|x| cover_of(pixels, x, y, cell)).collect();
        for run in
            covers.chunk_by_mut(|a, b| a == b).filter(|run| run.len() < MIN_SOLID_CELLS && run[0].is_some())
        {
            run.fill(Some(Cover::Textured));
        }
        let (mut x, mut row) = (0, HashMap::new());
        for run in covers.chunk_by(PartialEq::eq) {
            let w = (run.len() * cell).min(width - x);
            if let Some(cover) = run[0] {
                let index = above.get(&(x, w, cover)).copied().unwrap_or_else(|| {
                    let part = Rect::new(
                        x as f32 / width as f32,
                        y as f32 / height as f32,
                        w as f32 / width as f32,
                        0.0,
                    );
                    patches.push(Patch { part, cover });
                    patches.len() - 1
                });
                patches[index].part.h = (y + cell).min(height) as f32 / height as f32 - patches[index].part.y;
                row.insert((x, w, cover), index);
            }
            x += w;
        }
        above = row;
    }
    patches.sort_by_key(|patch| patch.cover == Cover::Textured);
    patches
}

/// None if the cell is transparent. It looks one pixel further, as the filter does.
fn cover_of(pixels: &Pixels, x: usize, y: usize, cell: usize) -> Option<Cover> {
    let (width, height) = (pixels.width as usize, pixels.height as usize);
    let (left, right) = (x.saturating_sub(1), (x + cell + 1).min(width));
    let row = |y: usize| &pixels.rgba[(y * width + left) * 4..(y * width + right) * 4];
    let first = row(y);
    let is_even = first[4..] == first[..first.len() - 4]
        && (y.saturating_sub(1)..(y + cell + 1).min(height)).all(|y| row(y) == first);
    match first[3] {
        0 if is_even => None,
        u8::MAX if is_even => Some(Cover::Solid([first[0], first[1], first[2]])),
        _ => Some(Cover::Textured),
    }
}
