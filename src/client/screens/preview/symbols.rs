//! Small pictures of objects: the chart's in the skin's own art, and the beatmap's as the editor has them.

use std::f32::consts::TAU;

use crate::client::gfx::{Color, Gfx, TextStyle, Vec2, WHITE, rgb};
use crate::client::theme::{ACCENT, AIR, INK, VIOLET};
use crate::engine::chart::{Kind, Lane, Object, Variant};
use crate::formats::osu::beatmap::{HitObject, Shape, Sounds};
use crate::session::preview::Draft;
use crate::session::preview::words::ADDITIONS;

pub(super) const SOURCE: Color = rgb(0xcfc6ee);

pub(super) const fn lane_color(lane: Option<Lane>) -> Color {
    match lane {
        Some(Lane::Air) => AIR,
        Some(Lane::Ground) => ACCENT,
        None => VIOLET,
    }
}

/// About 32 across at a `scale` of 1.
pub(super) fn draw_object(gfx: &mut Gfx, object: &Object, center: Vec2, scale: f32) {
    let (name, size) = match object.kind {
        Kind::Minion { variant, .. } => match variant {
            Variant::Small => ("small", 30.0),
            Variant::Medium => ("medium", 36.0),
            Variant::Large => ("large", 42.0),
            Variant::Hammer => ("hammer", 40.0),
            Variant::Orb => ("orb", 32.0),
            Variant::Bullet => ("bullet", 32.0),
        },
        Kind::NoteSheet { .. } => ("sheet_head", 32.0),
        Kind::Note { .. } | Kind::Heart { .. } => (object.kind.name(), 26.0),
        Kind::MiniBoss { .. } | Kind::BossAttack { .. } => (object.kind.name(), 44.0),
        Kind::SawBlade { .. } | Kind::Ghost { .. } => (object.kind.name(), 32.0),
    };
    let picture = match object.lane().filter(|_| !matches!(object.kind, Kind::SawBlade { .. })) {
        Some(lane) => format!("objects/{name}_{}", lane.name()),
        None => format!("objects/{name}"),
    };
    gfx.icon(&picture, center, size * scale, WHITE);
}

/// A disc with the initials of its hit sounds. A spinner's is a ring.
pub(super) fn draw_source(gfx: &mut Gfx, draft: &Draft, source: &HitObject, center: Vec2, radius: f32) {
    const SMALLEST_WITH_LETTERS: f32 = 7.0;
    gfx.circle(center, radius + 1.0, INK);
    if source.shape == Shape::Spinner {
        return gfx.arc(center, radius - 1.5, 0.0, TAU, 3.0, SOURCE);
    }
    gfx.circle(center, radius, if source.starts_combo { WHITE } else { SOURCE });
    let sounds = draft.sounds_of(source);
    if sounds != Sounds::NONE && radius >= SMALLEST_WITH_LETTERS {
        let sounds = ADDITIONS.into_iter().filter(|&(sound, _)| sounds.has(sound));
        let initials = sounds.map(|(_, name)| &name[..1]).collect::<String>().to_uppercase();
        let size = radius * 1.35 / (initials.len().max(1) as f32).powf(0.65);
        gfx.text(&initials, center, TextStyle::bold(size).color(INK).centered());
    }
}
