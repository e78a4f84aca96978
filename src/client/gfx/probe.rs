//! Reads single points of a frame with no window, layer by layer, so that what covers what can be measured.

use std::collections::HashMap;

use macroquad::math::{Vec3, Vec4};

use super::batch::Vertex;
use super::texture::Upload;
use super::{Gfx, Label, Pixels, Vec2};

/// What one triangle puts on a point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layer {
    pub label: Label,
    /// Premultiplied. Added light has no alpha.
    pub color: Vec4,
}

impl Layer {
    /// The colour that these leave on black.
    #[cfg(test)]
    pub fn blend(layers: &[Self]) -> Vec3 {
        layers.iter().fold(Vec3::ZERO, |below, layer| {
            (layer.color.truncate() + below * (1.0 - layer.color.w)).min(Vec3::ONE)
        })
    }

    /// How far it changes what is below it, from 0 to 1.
    pub fn strength(&self) -> f32 {
        self.color.max_element()
    }
}

/// It takes the place of the GPU for one [`Gfx`], which must not present.
#[derive(Default)]
pub(crate) struct Probe {
    textures: HashMap<usize, Pixels>,
}

impl Probe {
    /// For each point in design units, all that the frame draws there, from the back.
    pub fn layers_at(&mut self, gfx: &mut Gfx, points: &[Vec2]) -> Vec<Vec<Layer>> {
        gfx.textures.uploads.drain(..).for_each(|upload| self.upload(upload));
        // Off the diagonals that two triangles share.
        let points: Vec<_> =
            points.iter().map(|&point| point * gfx.density + Vec2::new(0.013, 0.037)).collect();
        let mut by_x: Vec<_> = (0..points.len()).collect();
        by_x.sort_by(|&a, &b| points[a].x.total_cmp(&points[b].x));
        let (list, mut found, mut start) = (&gfx.list, vec![Vec::new(); points.len()], 0);
        for batch in &list.batches {
            let texture = batch.material.texture.map(|slot| &self.textures[&slot]);
            for at in (start..batch.end).step_by(3) {
                let corner = |nth: usize| &list.vertices[list.indices[at + nth] as usize];
                let corners = [corner(0), corner(1), corner(2)];
                let (a, b, c) = (corners[0].position, corners[1].position, corners[2].position);
                let (low, high) = (a.min(b).min(c), a.max(b).max(c));
                for &index in &by_x[by_x.partition_point(|&index| points[index].x < low.x)..] {
                    let point = points[index];
                    if point.x > high.x {
                        break;
                    }
                    let is_near = (low.y..=high.y).contains(&point.y)
                        && batch.clip.is_none_or(|clip| clip.contains(point));
                    if let Some(color) = is_near.then(|| shade(corners, texture, point)).flatten() {
                        let labelled = &list.labels[..list.labels.partition_point(|&(from, _)| from <= at)];
                        found[index].push(Layer {
                            label: labelled.last().map_or(Label::Other, |&(_, label)| label),
                            color,
                        });
                    }
                }
            }
            start = batch.end;
        }
        found
    }

    fn upload(&mut self, upload: Upload) {
        match upload {
            Upload::Create { slot, width, height } => {
                self.textures
                    .insert(slot, Pixels { width, height, rgba: vec![0; (width * height * 4) as usize] });
            }
            Upload::Write { slot, x, y, pixels } => {
                let texture = self.textures.get_mut(&slot).expect("it is created first");
                for (row, line) in (y..).zip(pixels.rgba.chunks(pixels.width as usize * 4)) {
                    texture.rgba[((row * texture.width + x) * 4) as usize..][..line.len()]
                        .copy_from_slice(line);
                }
            }
        }
    }
}

/// None outside the triangle, and where it is clear.
fn shade(corners: [&Vertex; 3], texture: Option<&Pixels>, point: Vec2) -> Option<Vec4> {
    let [a, b, c] = corners.map(|corner| corner.position - point);
    let areas = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
    let weights =
        Some(areas / (areas.x + areas.y + areas.z)).filter(|weights| weights.cmpge(Vec3::ZERO).all())?;
    let shares = |rgba: [u8; 4]| Vec4::from(rgba.map(f32::from)) / 255.0;
    let tint: Vec4 = (0..3).map(|nth| shares(corners[nth].color) * weights[nth]).sum();
    let texel = texture.map_or(Vec4::ONE, |texture| {
        let uv: Vec2 = (0..3).map(|nth| corners[nth].uv * weights[nth]).sum();
        let spot = (uv * texture.size()).min(texture.size() - 1.0).as_uvec2();
        shares(texture.rgba.as_chunks().0[(spot.y * texture.width + spot.x) as usize])
    });
    Some(tint * texel).filter(|color| color.max_element() > 0.0)
}
