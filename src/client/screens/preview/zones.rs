//! The osu! playfield of a crafted map: its zones, and the objects that are about to come.

use std::f32::consts::TAU;

use super::layout::{CAPTION, PADDING, card};
use super::survey::Sight;
use super::symbols::{self, lane_color};
use crate::base::time::{SongTime, Span};
use crate::client::frame::Frame;
use crate::client::gfx::{Gfx, Rect, TextStyle, Tint, Vec2, WHITE, vec2};
use crate::client::theme::{INK, MUTED, TEXT};
use crate::engine::chart::Object;
use crate::formats::convert::crafted::{Role, Zone, zones_of};
use crate::formats::osu::beatmap::{Point, Shape, whole_ms};
use crate::session::preview::grid::TOLERANCE;
use crate::session::preview::words::Subject;

const PLAYFIELD: Vec2 = vec2(512.0, 384.0);
const APPROACH: Span = Span::from_ms(1500);
const MOST_SHOWN: usize = 12;
const RADIUS: f32 = 10.0;

/// Gives the object under the pointer.
pub(super) fn show(gfx: &mut Gfx, frame: &Frame, area: Rect, sight: &Sight) -> Option<Subject> {
    card(gfx, area);
    gfx.text(
        "Zones in the editor: air above, ground below",
        area.point() + vec2(PADDING, 17.0),
        CAPTION.fit(area.w - 2.0 * PADDING),
    );
    let room = Rect::new(area.x + 6.0, area.y + 30.0, area.w - 12.0, area.h - 36.0);
    // It is stretched to fill the card: the legend needs the room, and only the zone matters.
    let at =
        |x: f32, y: f32| room.point() + vec2(x, y).clamp(Vec2::ZERO, PLAYFIELD) / PLAYFIELD * room.size();
    let (sources, zones) = (sight.draft().sources(), zones_of(sight.draft().beatmap()?));
    let lit = sight.subject_source();
    let lit_zone = lit
        .map(|lit| &sources[lit])
        .filter(|lit| lit.shape != Shape::Spinner)
        .map(|lit| Zone::at(zones, lit.position));
    for &zone in zones {
        let (from, to) = (at(zone.left, zone.top) + 1.5, at(zone.right, zone.bottom) - 1.5);
        draw_zone(
            gfx,
            Rect::new(from.x, from.y, to.x - from.x, to.y - from.y),
            zone.role,
            lit_zone == Some(zone),
        );
    }

    let first = sources.partition_point(|source| whole_ms(source.time) < sight.now - TOLERANCE);
    let is_near = |index: &usize| whole_ms(sources[*index].time) < sight.now + APPROACH;
    let coming: Vec<_> = (first..sources.len()).take(MOST_SHOWN).take_while(is_near).collect();
    let mut pointed = None;
    for index in coming.iter().rev().copied().chain(lit) {
        let (source, Point { x, y }) = (&sources[index], sources[index].position);
        let wait = ((whole_ms(source.time) - sight.now).secs_f32() / APPROACH.secs_f32()).clamp(0.0, 1.0);
        gfx.faded(if lit == Some(index) { 1.0 } else { 1.0 - 0.8 * wait }, |gfx| {
            symbols::draw_source(gfx, sight.draft(), source, at(x, y), RADIUS);
            gfx.arc(at(x, y), RADIUS * (1.3 + 1.5 * wait), 0.0, TAU, 1.5, WHITE);
        });
        if frame.pointer.distance(at(x, y)) <= RADIUS && coming.contains(&index) {
            pointed = Some(Subject::Source(index));
        }
    }
    pointed
}

fn draw_zone(gfx: &mut Gfx, area: Rect, role: Role, is_lit: bool) {
    let lane = match role {
        Role::Minions(lane) | Role::Saws(lane) | Role::Hammers(lane) => Some(lane),
        Role::Only(kind) => Object::new(SongTime::ZERO, kind).lane(),
        Role::Duals | Role::Sound => None,
    };
    gfx.rounded(area, 6.0, INK.mix(lane_color(lane), if is_lit { 0.34 } else { 0.16 }));
    if is_lit {
        gfx.rounded_outline(area, 6.0, 2.0, lane_color(lane));
    }
    if let Role::Only(kind) = role {
        return symbols::draw_object(
            gfx,
            &Object::new(SongTime::ZERO, kind),
            area.point() + vec2(area.w / 2.0, 18.0),
            0.75,
        );
    }
    let ((name, variations), width) = (role.legend(), area.w - 6.0);
    gfx.clipped(area, |gfx| {
        let mut anchor = area.point() + vec2(4.0, 11.0);
        anchor.y += gfx.text(name, anchor, TextStyle::bold(11.5).wrap(width, 2)).y;
        for variation in variations.split(", ") {
            anchor.y += gfx
                .text(variation, anchor, TextStyle::body(11.0).color(MUTED.mix(TEXT, 0.4)).wrap(width, 2))
                .y;
        }
    });
}
