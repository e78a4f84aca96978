//! Shapes with smooth edges. Each has a fringe that fades out, which costs far less than multisampling.

use std::f32::consts::{FRAC_PI_2, TAU};

use super::batch::{Material, Vertex, corners};
use super::{Color, Fill, Gfx, Rect, Vec2, vec2};

const BLENDED: Material = Material::flat(false);
/// How far a sharp corner may stick out, in line widths.
const MITER_LIMIT: f32 = 2.0;

impl Gfx {
    /// A plain rectangle with hard edges, so that neighbours meet without a seam.
    pub fn rect(&mut self, area: Rect, fill: impl Into<Fill>) {
        let fill = fill.into();
        if !fill.is_invisible(self.opacity) {
            let quad = corners(area).map(|point| self.vertex(point, fill.at(point, area, self.opacity)));
            self.list.quad(Material::flat(fill.is_opaque(self.opacity)), quad, self.pixels);
        }
    }

    pub fn rounded(&mut self, area: Rect, radius: f32, fill: impl Into<Fill>) {
        self.polygon(&self.rounded_path(area, radius), fill);
    }

    /// A line of `width` along the edge of a rounded rectangle.
    pub fn rounded_outline(&mut self, area: Rect, radius: f32, width: f32, fill: impl Into<Fill>) {
        self.stroke(&self.rounded_path(area, radius), true, width, fill.into());
    }

    /// A rounded rectangle whose edge fades over `blur`: a shadow or a glow.
    pub fn shadow(&mut self, area: Rect, radius: f32, blur: f32, color: Color) {
        self.feathered(&self.rounded_path(area, radius.max(blur / 2.0)), blur, color.into());
    }

    pub fn circle(&mut self, center: Vec2, radius: f32, fill: impl Into<Fill>) {
        let points: Vec<_> = self.arc_path(center, radius, 0.0, TAU).skip(1).collect();
        self.polygon(&points, fill);
    }

    /// From `start` through `sweep`, in radians clockwise from three o'clock. A full turn makes a ring.
    pub fn arc(
        &mut self,
        center: Vec2,
        radius: f32,
        start: f32,
        sweep: f32,
        width: f32,
        fill: impl Into<Fill>,
    ) {
        let is_ring = sweep.abs() >= TAU;
        let path = self.arc_path(center, radius, start, sweep.clamp(-TAU, TAU));
        self.stroke(&path.skip(is_ring.into()).collect::<Vec<_>>(), is_ring, width, fill.into());
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, fill: impl Into<Fill>) {
        self.polyline(&[from, to], width, fill);
    }

    pub fn polyline(&mut self, points: &[Vec2], width: f32, fill: impl Into<Fill>) {
        self.stroke(points, false, width, fill.into());
    }

    /// A convex polygon, in either direction.
    pub fn polygon(&mut self, points: &[Vec2], fill: impl Into<Fill>) {
        self.feathered(points, self.pixel(), fill.into());
    }

    /// Covers everything in `color` but a round hole, whose edge fades in from `clear` to `dark`.
    pub fn spotlight(&mut self, center: Vec2, clear: f32, dark: f32, color: Color) {
        let beyond = 2.0 * self.size().length();
        let circle: Vec<_> = self.arc_path(center, clear, 0.0, TAU).skip(1).collect();
        let rails = [(0.0, 0.0), (dark - clear, 1.0), (beyond, 1.0)];
        let (vertices, indices) = self.ribbon(&circle, true, &rails, color.into());
        self.list.push(BLENDED, &vertices, &indices);
    }

    /// A pixel in the caller's units.
    pub(super) fn pixel(&self) -> f32 {
        self.transform.matrix2.determinant().abs().sqrt().max(1e-3).recip()
    }

    fn vertex(&self, point: Vec2, color: [u8; 4]) -> Vertex {
        Vertex { position: self.transform.transform_point2(point), uv: Vec2::ZERO, color }
    }

    fn arc_path(
        &self,
        center: Vec2,
        radius: f32,
        start: f32,
        sweep: f32,
    ) -> impl Iterator<Item = Vec2> + use<> {
        // This many chords stay within a fifth of a pixel of the circle.
        let steps = (sweep.abs() * (radius.abs() / self.pixel()).sqrt() * 0.8).ceil().clamp(1.0, 128.0);
        (0..=steps as u32).map(move |i| center + Vec2::from_angle(start + sweep * i as f32 / steps) * radius)
    }

    fn rounded_path(&self, area: Rect, radius: f32) -> Vec<Vec2> {
        if area.w <= 0.0 || area.h <= 0.0 {
            return Vec::new();
        }
        let radius = radius.min(area.w / 2.0).min(area.h / 2.0).max(0.0);
        let centers =
            Rect::new(area.x + radius, area.y + radius, area.w - 2.0 * radius, area.h - 2.0 * radius);
        let turns = corners(centers).into_iter().zip([2.0, 3.0, 0.0, 1.0]);
        let mut path: Vec<_> = turns
            .flat_map(|(center, turn)| self.arc_path(center, radius, turn * FRAC_PI_2, FRAC_PI_2))
            .collect();
        path.dedup_by(|a, b| a.distance_squared(*b) < 1e-4);
        if path.len() > 1 && path[0].distance_squared(path[path.len() - 1]) < 1e-4 {
            path.pop();
        }
        path
    }

    fn feathered(&mut self, points: &[Vec2], feather: f32, fill: Fill) {
        if points.len() < 3 || fill.is_invisible(self.opacity) {
            return;
        }
        let next = points.iter().cycle().skip(1);
        let winding: f32 =
            points.iter().zip(next).map(|(a, b)| (*a - points[0]).perp_dot(*b - points[0])).sum();
        let outward = feather / 2.0 * winding.signum();
        let (vertices, mut indices) = self.ribbon(points, true, &[(-outward, 1.0), (outward, 0.0)], fill);
        (2..points.len() as u32).for_each(|i| indices.extend([0, 2 * (i - 1), 2 * i]));
        self.list.push(BLENDED, &vertices, &indices);
    }

    fn stroke(&mut self, points: &[Vec2], is_closed: bool, width: f32, fill: Fill) {
        if points.len() < 2 || fill.is_invisible(self.opacity) {
            return;
        }
        let pixel = self.pixel();
        let (inner, strength) = ((width - pixel).max(0.0) / 2.0, (width / pixel).clamp(0.0, 1.0));
        let rails = [(-inner - pixel, 0.0), (-inner, strength), (inner, strength), (inner + pixel, 0.0)];
        let (vertices, indices) = self.ribbon(points, is_closed, &rails, fill);
        self.list.push(BLENDED, &vertices, &indices);
    }

    /// Strips between rails that follow a path, each rail with its sideways offset and its opacity.
    fn ribbon(
        &self,
        points: &[Vec2],
        is_closed: bool,
        rails: &[(f32, f32)],
        fill: Fill,
    ) -> (Vec<Vertex>, Vec<u32>) {
        let (count, across) = (points.len(), rails.len());
        let (low, high) =
            points.iter().fold((points[0], points[0]), |(low, high), &p| (low.min(p), high.max(p)));
        let bounds = Rect::new(low.x, low.y, high.x - low.x, high.y - low.y);
        let segments = if is_closed { count } else { count - 1 };
        let normal_of = |segment: usize| {
            let along = (points[(segment + 1) % count] - points[segment]).normalize_or_zero();
            vec2(along.y, -along.x)
        };
        let mut vertices = Vec::with_capacity(count * across);
        let mut before = normal_of(if is_closed { count - 1 } else { 0 });
        for (i, &point) in points.iter().enumerate() {
            let after = normal_of(i.min(segments - 1));
            let mean = (before + after) / 2.0;
            let miter = mean / mean.length_squared().max(MITER_LIMIT.powi(-2));
            for &(offset, strength) in rails {
                let color =
                    if strength > 0.0 { fill.at(point, bounds, self.opacity * strength) } else { [0; 4] };
                vertices.push(self.vertex(point + miter * offset, color));
            }
            before = after;
        }
        let mut indices = Vec::with_capacity(count * across * 6);
        for segment in 0..segments {
            for rail in 0..across - 1 {
                let (a, b) =
                    ((segment * across + rail) as u32, ((segment + 1) % count * across + rail) as u32);
                indices.extend_from_slice(&[a, a + 1, b + 1, a, b + 1, b]);
            }
        }
        (vertices, indices)
    }
}
