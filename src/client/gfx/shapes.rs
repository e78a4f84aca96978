//! Shapes with smooth edges. Each has a fringe that fades out, which costs far less than multisampling.

use std::f32::consts::{FRAC_PI_2, TAU};

use super::batch::{Material, Vertex, corners};
use super::{Color, Fill, Gfx, Rect, Vec2};

const BLENDED: Material = Material::flat(false);
/// How far a sharp corner may stick out, in line widths.
const MITER_LIMIT: f32 = 2.0;

/// What becomes of a path's ends.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ends {
    Open,
    Joined,
    /// Joined, with the inside covered.
    Filled,
}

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
        self.stroke(&self.rounded_path(area, radius), Ends::Joined, width, fill.into());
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
        let ends = if is_ring { Ends::Joined } else { Ends::Open };
        self.stroke(&path.skip(is_ring.into()).collect::<Vec<_>>(), ends, width, fill.into());
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, fill: impl Into<Fill>) {
        self.polyline(&[from, to], width, fill);
    }

    pub fn polyline(&mut self, points: &[Vec2], width: f32, fill: impl Into<Fill>) {
        self.stroke(points, Ends::Open, width, fill.into());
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
        if circle.len() > 2 {
            self.ribbon(&circle, Ends::Joined, rails, color.into());
        }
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
        let (turn, mut spoke) = (Vec2::from_angle(sweep / steps), Vec2::from_angle(start) * radius);
        (0..steps as u32 + 1).map(move |_| {
            let point = center + spoke;
            spoke = turn.rotate(spoke);
            point
        })
    }

    fn rounded_path(&self, area: Rect, radius: f32) -> Vec<Vec2> {
        if area.w <= 0.0 || area.h <= 0.0 {
            return Vec::new();
        }
        let radius = radius.min(area.w / 2.0).min(area.h / 2.0).max(0.0);
        let centers =
            Rect::new(area.x + radius, area.y + radius, area.w - 2.0 * radius, area.h - 2.0 * radius);
        let turns = corners(centers).into_iter().zip([2.0, 3.0, 0.0, 1.0]);
        let mut path = Vec::with_capacity(32);
        turns.for_each(|(center, turn)| {
            path.extend(self.arc_path(center, radius, turn * FRAC_PI_2, FRAC_PI_2))
        });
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
        self.ribbon(points, Ends::Filled, [(-outward, 1.0), (outward, 0.0)], fill);
    }

    fn stroke(&mut self, points: &[Vec2], ends: Ends, width: f32, fill: Fill) {
        if points.len() < 2 || fill.is_invisible(self.opacity) {
            return;
        }
        let pixel = self.pixel();
        let (inner, strength) = ((width - pixel).max(0.0) / 2.0, (width / pixel).clamp(0.0, 1.0));
        let rails = [(-inner - pixel, 0.0), (-inner, strength), (inner, strength), (inner + pixel, 0.0)];
        self.ribbon(points, ends, rails, fill);
    }

    /// Adds strips between rails that follow a path, each rail with its sideways offset and its opacity.
    fn ribbon<const RAILS: usize>(
        &mut self,
        points: &[Vec2],
        ends: Ends,
        rails: [(f32, f32); RAILS],
        fill: Fill,
    ) {
        let (count, is_closed) = (points.len(), ends != Ends::Open);
        let (low, high) =
            points.iter().fold((points[0], points[0]), |(low, high), &p| (low.min(p), high.max(p)));
        let bounds = Rect::new(low.x, low.y, high.x - low.x, high.y - low.y);
        let (transform, opacity) = (self.transform, self.opacity);
        let colors_at = |point| {
            rails.map(
                |(_, strength)| {
                    if strength > 0.0 { fill.at(point, bounds, opacity * strength) } else { [0; 4] }
                },
            )
        };
        let plain = fill.is_plain().then(|| colors_at(low));
        let normal = |from: Vec2, to: Vec2| -(to - from).normalize_or_zero().perp();
        let closing = normal(points[count - 1], points[0]);
        self.list.add(BLENDED, |first, vertices, indices| {
            let mut before = if is_closed { closing } else { normal(points[0], points[1]) };
            for (i, &point) in points.iter().enumerate() {
                let last = if is_closed { closing } else { before };
                let after = points.get(i + 1).map_or(last, |&next| normal(point, next));
                let mean = (before + after) / 2.0;
                let miter =
                    transform.transform_vector2(mean / mean.length_squared().max(MITER_LIMIT.powi(-2)));
                let (middle, colors) =
                    (transform.transform_point2(point), plain.unwrap_or_else(|| colors_at(point)));
                vertices.extend((0..RAILS).map(|rail| Vertex {
                    position: middle + miter * rails[rail].0,
                    uv: Vec2::ZERO,
                    color: colors[rail],
                }));
                before = after;
            }
            let row = |i: usize| first + (i * RAILS) as u32;
            for i in 0..if is_closed { count } else { count - 1 } {
                let (here, next) = (row(i), if i + 1 == count { first } else { row(i + 1) });
                for (a, b) in (0..RAILS as u32 - 1).map(|rail| (here + rail, next + rail)) {
                    indices.extend_from_slice(&[a, a + 1, b + 1, a, b + 1, b]);
                }
            }
            if ends == Ends::Filled {
                (2..count).for_each(|i| indices.extend_from_slice(&[first, row(i - 1), row(i)]));
            }
        });
    }
}
