//! The length of a slider's path, for the few sliders whose declared length does not give their end.
//!
//! Only arithmetic and square roots are used, whose results are the same on every platform.

use std::ops::{Add, Mul, Sub};

use super::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Curve {
    Linear,
    Arc,
    Bezier,
    Catmull,
}

/// One entry of a path as the file spells it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Step {
    Begin(Curve),
    To(Point),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Vector(f64, f64);

impl Add for Vector {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Vector {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl Mul<f64> for Vector {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }
}

impl Vector {
    fn dot(self, other: Self) -> f64 {
        self.0 * other.0 + self.1 * other.1
    }

    fn length(self) -> f64 {
        self.dot(self).sqrt()
    }
}

/// Whether osu! stretches the path to a longer declared length. It does so along the last step of the drawn
/// path, and so cannot where that ends in two equal points.
pub(super) fn can_extend(head: Point, steps: &[Step]) -> bool {
    let points =
        steps.iter().rev().filter_map(|step| if let Step::To(point) = step { Some(*point) } else { None });
    let mut backwards = points.chain([head]);
    let last = backwards.next();
    match backwards.next() {
        None => false,
        before if before != last => true,
        _ => {
            // A doubled end only bends a smooth curve. It is drawn twice in a straight one, or as a piece of its own.
            let is_straight = match steps {
                [Step::Begin(Curve::Arc), _, _] | [_, .., Step::Begin(Curve::Arc), _, _, _] => true,
                _ => {
                    steps.iter().rfind(|step| matches!(step, Step::Begin(_)))
                        == Some(&Step::Begin(Curve::Linear))
                }
            };
            !is_straight && backwards.next().is_some_and(|third| Some(third) != last)
        }
    }
}

/// The length of the path from `head`, or `enough` if it is at least that long.
pub(super) fn path_length(head: Point, steps: &[Step], enough: f64) -> f64 {
    let vector = |point: Point| Vector(point.x.into(), point.y.into());
    let mut points = vec![vector(head)];
    let (mut curve, mut next_curve, mut length) = (Curve::Catmull, None, 0.0);
    for (index, &step) in steps.iter().enumerate() {
        match step {
            Step::Begin(first) if index == 0 => curve = first,
            Step::Begin(next) => next_curve = Some(next),
            Step::To(point) => {
                points.push(vector(point));
                // The first point of a new curve also ends the one before it.
                if let Some(next) = next_curve.take() {
                    length += curve_length(curve, &points, enough - length);
                    points.drain(..points.len() - 1);
                    curve = next;
                }
            }
        }
    }
    (length + curve_length(curve, &points, enough - length)).min(enough)
}

fn curve_length(curve: Curve, points: &[Vector], enough: f64) -> f64 {
    match (curve, points) {
        (Curve::Linear, _) => polyline_length(points.iter().copied(), enough),
        (Curve::Arc, &[start, middle, end]) => arc_length(start, middle, end),
        (Curve::Catmull, _) => catmull_length(points, enough),
        (Curve::Arc | Curve::Bezier, _) => {
            // A doubled point is a corner, where a new curve starts.
            let mut length = 0.0;
            for piece in points.chunk_by(|a, b| a != b) {
                if length >= enough {
                    break;
                }
                length += bezier_length(piece, enough - length);
            }
            length
        }
    }
}

/// Stops once it is `enough`.
fn polyline_length(mut points: impl Iterator<Item = Vector>, enough: f64) -> f64 {
    let (mut length, mut last) = (0.0, points.next().unwrap_or_default());
    for point in points {
        (length, last) = (length + (point - last).length(), point);
        if length >= enough {
            break;
        }
    }
    length
}

/// Halves the arc again and again, as Archimedes did, until its chords follow it.
fn arc_length(start: Vector, middle: Vector, end: Vector) -> f64 {
    const HALVINGS: u32 = 7;
    let (back, forth) = (start - middle, end - middle);
    let cross = back.0 * forth.1 - back.1 * forth.0;
    if cross.abs() < 1e-3 {
        return back.length() + forth.length();
    }
    let mut chord = (end - start).length();
    let radius = back.length() * forth.length() * chord / (2.0 * cross.abs());
    let mut is_major = back.dot(forth) > 0.0;
    for _ in 0..HALVINGS {
        let half = chord / 2.0;
        let to_centre = (radius * radius - half * half).max(0.0).sqrt();
        let height = if is_major { radius + to_centre } else { radius - to_centre };
        chord = Vector(half, height).length();
        is_major = false;
    }
    chord * f64::from(1 << HALVINGS)
}

fn catmull_length(points: &[Vector], enough: f64) -> f64 {
    const SAMPLES: u32 = 50;
    let piece = |index: usize| {
        let (a, b, c) = (points[index.saturating_sub(1)], points[index], points[index + 1]);
        let d = points.get(index + 2).copied().unwrap_or(c * 2.0 - b);
        let (square, cube) = (a * 2.0 - b * 5.0 + c * 4.0 - d, (b - c) * 3.0 + d - a);
        (0..=SAMPLES).map(move |sample| {
            let t = f64::from(sample) / f64::from(SAMPLES);
            b + ((cube * t + square) * t + (c - a)) * (t / 2.0)
        })
    };
    polyline_length((0..points.len().saturating_sub(1)).flat_map(piece), enough)
}

fn bezier_length(points: &[Vector], enough: f64) -> f64 {
    const SAMPLES_PER_POINT: usize = 8;
    const MOST_SAMPLES: usize = 512;
    if points.len() <= 2 {
        return polyline_length(points.iter().copied(), enough);
    }
    let samples = (points.len() * SAMPLES_PER_POINT).min(MOST_SAMPLES);
    let inner = (1..samples).map(|sample| bezier_at(points, sample as f64 / samples as f64));
    polyline_length([points[0]].into_iter().chain(inner).chain([points[points.len() - 1]]), enough)
}

/// Weighs the points outwards from the heaviest, so a curve of thousands costs only those that count.
fn bezier_at(points: &[Vector], t: f64) -> Vector {
    const NEGLIGIBLE: f64 = 1e-7;
    let degree = points.len() - 1;
    let heaviest = (t * degree as f64) as usize;
    let odds = t / (1.0 - t);
    let next_weight_ratio = |index: usize| odds * (degree - index) as f64 / (index + 1) as f64;
    let (mut sum, mut total) = (points[heaviest], 1.0);
    let (mut index, mut weight) = (heaviest, 1.0);
    while index < degree && weight > NEGLIGIBLE {
        weight *= next_weight_ratio(index);
        index += 1;
        (sum, total) = (sum + points[index] * weight, total + weight);
    }
    (index, weight) = (heaviest, 1.0);
    while index > 0 && weight > NEGLIGIBLE {
        index -= 1;
        weight /= next_weight_ratio(index);
        (sum, total) = (sum + points[index] * weight, total + weight);
    }
    sum * (1.0 / total)
}
