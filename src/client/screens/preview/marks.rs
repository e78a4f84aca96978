//! Marks on objects: what a save or an edit changed, what breaks fair play, and what is selected or pointed at.

use std::cell::Cell;
use std::f32::consts::TAU;

use super::survey::Sight;
use crate::client::gfx::{Color, Gfx, TextStyle, Tint, Vec2, WHITE, rgb, vec2};
use crate::client::stage::Addon;
use crate::client::theme::{BAD, GOLD, GOOD, INK};
use crate::session::preview::Mark;
use crate::session::preview::words::Subject;
use crate::session::view::layout::{MIDDLE_Y, lane_y, stage_top};
use crate::session::view::{ObjectOverrides, Phase, Piece, Scene};

const ADDED: Color = GOOD;
pub(super) const CHANGED: Color = GOLD;
pub(super) const REMOVED: Color = rgb(0xff9a4d);
pub(super) const BREACH: Color = BAD;
pub(super) const EDITED: Color = rgb(0xb79bff);
const REMOVED_RADIUS: f32 = 38.0;

/// A ring with a badge, so that marks differ in more than colour.
fn draw_ring(gfx: &mut Gfx, center: Vec2, radius: f32, width: f32, (color, sign): (Color, &str), side: f32) {
    gfx.arc(center, radius, 0.0, TAU, width, color);
    let (badge, size) = (center + vec2(0.75 * side, -0.75) * radius, 2.0 * width + 3.0);
    gfx.circle(badge, size, color);
    gfx.text(sign, badge, TextStyle::bold(2.0 * size).color(INK).centered());
}

/// All the marks of the chart's `object`, around a picture of this radius and in lines of this width.
pub(super) fn draw_marks(gfx: &mut Gfx, sight: &Sight, object: usize, center: Vec2, radius: f32, width: f32) {
    let mark = sight.survey.changes.mark_of(object).map(|mark| match mark {
        Mark::Added => (ADDED, "+"),
        Mark::Changed(_) => (CHANGED, "~"),
    });
    let is_edited = sight.draft().map.origins.get(object).is_some_and(|origin| origin.is_edited());
    let mark = mark.or(is_edited.then_some((EDITED, "e")));
    if sight.is_selected(object) {
        gfx.circle(center, radius, WHITE.fade(0.3));
    }
    let breach = (!sight.draft().breaches_of(object).is_empty()).then_some((BREACH, "!"));
    if sight.is_lit(object) || sight.is_selected(object) {
        let beyond = if mark.or(breach).is_some() { 1.3 * width } else { 0.0 };
        gfx.arc(center, radius + beyond, 0.0, TAU, width, WHITE);
    }
    for (look, side) in [(mark, 1.0), (breach, -1.0)] {
        look.into_iter().for_each(|look| draw_ring(gfx, center, radius, width, look, side));
    }
}

pub(super) fn draw_removed(gfx: &mut Gfx, center: Vec2, radius: f32, width: f32) {
    gfx.circle(center, radius, INK.fade(0.45));
    gfx.arc(center, radius, 0.0, TAU, width, REMOVED);
    for arm in [vec2(0.4, 0.4) * radius, vec2(0.4, -0.4) * radius] {
        gfx.line(center - arm, center + arm, width, REMOVED);
    }
}

/// The marks on the stage. It learns what is under the pointer as the objects are drawn.
pub(super) struct Marks<'a> {
    sight: &'a Sight<'a>,
    /// In the stage's coordinates.
    pointer: Option<Vec2>,
    nearest: Cell<Option<(f32, Subject)>>,
}

impl<'a> Marks<'a> {
    /// `pointer` is in a stage of `size`.
    pub fn new(sight: &'a Sight<'a>, pointer: Option<Vec2>, size: Vec2) -> Self {
        Self {
            sight,
            pointer: pointer.map(|pointer| pointer - vec2(0.0, stage_top(size))),
            nearest: Cell::new(None),
        }
    }

    pub fn pointed(&self) -> Option<Subject> {
        self.nearest.get().map(|(_, subject)| subject)
    }

    fn offer(&self, subject: Subject, center: Vec2, radius: f32) {
        let distance = self.pointer.map_or(f32::MAX, |pointer| pointer.distance(center));
        if distance <= radius && self.nearest.get().is_none_or(|(nearest, _)| distance < nearest) {
            self.nearest.set(Some((distance, subject)));
        }
    }
}

impl ObjectOverrides for Marks<'_> {}

impl Addon for Marks<'_> {
    fn over_object(&self, gfx: &mut Gfx, piece: &Piece) {
        if piece.phase != Phase::Beaten {
            self.offer(Subject::Object(piece.object), piece.position, piece.radius + 16.0);
            draw_marks(gfx, self.sight, piece.object, piece.position, piece.radius + 16.0, 6.0);
        }
    }

    fn draw_world(&self, gfx: &mut Gfx, scene: &Scene) {
        let removed = &self.sight.survey.changes.removed;
        let [first, last] = scene
            .scroll
            .in_sight(scene.time)
            .map(|time| removed.partition_point(|object| object.time < time));
        for (index, object) in removed.iter().enumerate().take(last).skip(first) {
            let center =
                vec2(scene.scroll.x_of(object.time, scene.time), object.lane().map_or(MIDDLE_Y, lane_y));
            self.offer(Subject::Removed(index), center, REMOVED_RADIUS);
            draw_removed(gfx, center, REMOVED_RADIUS, 6.0);
        }
    }
}
