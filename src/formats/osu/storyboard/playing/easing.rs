//! The 35 curves that a command can follow.

use std::f32::consts::{FRAC_PI_2, TAU};

use crate::formats::osu::storyboard::timeline::Easing;

/// Each curve is given in its "in" form; the other forms are reflections of it.
type Curve = fn(f32) -> f32;

impl Easing {
    /// How far along the value is when `t` of the time, from 0 to 1, has passed.
    pub fn apply(self, t: f32) -> f32 {
        const FAMILIES: [Curve; 7] =
            [quadratic, |t| t.powi(3), |t| t.powi(4), |t| t.powi(5), sine, expo, circle];
        match self.0 {
            0 => t,
            1 => out(quadratic, t),
            2 => quadratic(t),
            number @ 3..=23 => form(FAMILIES[usize::from(number / 3 - 1)], number % 3, t),
            24 => elastic(1.0 - t, 1.0, ELASTIC_PERIOD),
            25 => 1.0 - elastic(t, 1.0, ELASTIC_PERIOD),
            26 => 1.0 - elastic(t, 0.5, ELASTIC_PERIOD),
            27 => 1.0 - elastic(t, 0.25, ELASTIC_PERIOD),
            28 => in_out(|t| elastic(1.0 - t, 1.0, 1.5 * ELASTIC_PERIOD), t),
            number @ 29..=30 => form(|t| back(t, OVERSHOOT), number - 29, t),
            31 => in_out(|t| back(t, 1.525 * OVERSHOOT), t),
            number @ 32..=34 => form(bounce, number - 32, t),
            _ => t.floor(),
        }
    }
}

const ELASTIC_PERIOD: f32 = 0.3;
const OVERSHOOT: f32 = 1.70158;

fn form(curve: Curve, form: u8, t: f32) -> f32 {
    match form {
        0 => curve(t),
        1 => out(curve, t),
        _ => in_out(curve, t),
    }
}

fn out(curve: Curve, t: f32) -> f32 {
    1.0 - curve(1.0 - t)
}

fn in_out(curve: Curve, t: f32) -> f32 {
    if t < 0.5 { curve(2.0 * t) / 2.0 } else { 0.5 + out(curve, 2.0 * t - 1.0) / 2.0 }
}

fn quadratic(t: f32) -> f32 {
    t * t
}

fn sine(t: f32) -> f32 {
    1.0 - (t * FRAC_PI_2).cos()
}

fn expo(t: f32) -> f32 {
    (10.0 * (t - 1.0)).exp2()
}

fn circle(t: f32) -> f32 {
    1.0 - (1.0 - t * t).sqrt()
}

/// A swing that starts at 1 and dies away.
fn elastic(t: f32, speed: f32, period: f32) -> f32 {
    (-10.0 * t).exp2() * (TAU * speed * t / period).cos()
}

fn back(t: f32, overshoot: f32) -> f32 {
    t * t * ((overshoot + 1.0) * t - overshoot)
}

/// Four parabolas, each a quarter as high as the next.
fn bounce(t: f32) -> f32 {
    let from_end = 2.75 * (1.0 - t);
    let arcs = [(0.0, 1.0), (1.5, 0.25), (2.25, 0.0625), (2.625, 0.015625)];
    arcs.into_iter()
        .map(|(middle, height): (f32, f32)| height - (from_end - middle).powi(2))
        .fold(0.0, f32::max)
}
