//! How runs of minions enter, before they settle into their lanes.

use std::f32::consts::{PI, TAU};

use macroquad::math::{Vec2, vec2};

use super::motion::{hump, smooth};
use super::room::Room;
use crate::base::time::Span;
use crate::engine::chart::{Chart, Kind, Lane, Object, Variant};

/// A run has at least this many minions, each within a beat and `MAX_GAP` of the one before.
const MIN_RUN: usize = 4;
const MAX_GAP: Span = Span::from_ms(400);
/// Beats and object times are rounded differently.
const SLACK: Span = Span::from_ms(5);
/// A longer run changes its shape after this many.
const GROUP: usize = 7;
/// How far from its lane a minion strays. Less than half the way to the other, so that its lane is never in doubt.
const REACH: f32 = 85.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    ZigZag,
    Spiral,
    Vee,
    Loop,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Member {
    pub shape: Shape,
    /// The least of its group's.
    pub clearance: f32,
    place: u8,
    of: u8,
}

/// Each object's place in a formation.
pub(super) fn members(chart: &Chart, rooms: &[Room]) -> Vec<Option<Member>> {
    let objects = chart.objects();
    let marches = |object: Object| {
        matches!(object.kind, Kind::Minion { variant: Variant::Small | Variant::Medium | Variant::Large, .. })
    };
    let marchers: Vec<_> = (0..objects.len()).filter(|&index| marches(objects[index])).collect();
    let runs = marchers.chunk_by(|&a, &b| {
        objects[b].time - objects[a].time <= chart.timing_at(objects[a].time).beat().min(MAX_GAP) + SLACK
    });
    let groups = runs.flat_map(|run| run.chunks(GROUP)).filter(|group| group.len() >= MIN_RUN);
    let shapes = [Shape::ZigZag, Shape::Spiral, Shape::Vee, Shape::Loop].into_iter().cycle();
    let mut members = vec![None; objects.len()];
    for (group, shape) in groups.zip(shapes) {
        let clearance = group.iter().map(|&index| rooms[index].clearance).fold(f32::MAX, f32::min);
        for (place, &index) in group.iter().enumerate() {
            members[index] = Some(Member { shape, clearance, place: place as u8, of: group.len() as u8 });
        }
    }
    members
}

impl Member {
    /// Its offset from the straight path. `entry` goes from 1 at the edge to 0 where it has settled.
    pub fn offset(self, lane: Lane, entry: f32) -> Vec2 {
        let (place, spread) = (f32::from(self.place), smooth((entry * 1.6).min(1.0)));
        let shape = match self.shape {
            Shape::ZigZag => vec2(0.0, ((entry * 1.5 + place) * PI).cos().asin() / (PI / 2.0)) * spread,
            Shape::Spiral => Vec2::from_angle(entry * 1.25 * TAU + place * 0.9) * spread,
            Shape::Vee => {
                let from_tip = (2.0 * place / f32::from(self.of - 1) - 1.0).abs();
                vec2(0.0, 0.6 - 1.6 * from_tip) * spread
            }
            Shape::Loop => vec2((smooth(entry) * TAU).sin() * 1.2, -hump(smooth(entry)).powi(2)),
        };
        // Air minions have the sky up to the HUD, and ground minions cannot go below the floor.
        let height = match lane {
            Lane::Air if shape.y < 0.0 => shape.y * 1.3,
            Lane::Air => shape.y * 0.6,
            Lane::Ground => shape.y.min(0.0) * 0.65,
        };
        vec2(shape.x * 0.5, height) * REACH
    }
}
