//! The small shapes that stand for objects. Each is told apart by its outline as well as its colour.

use super::{BOSS, Canvas, GOLD, PAPER, colour};
use crate::engine::chart::{Kind, Lane, Variant};

pub(super) const MINI_BOSS: &str = "#a77bff";

/// Each shape's id, its name in the legend, and its drawing about (0, 0), in which `currentColor` is the lane's.
pub(super) fn all() -> [(&'static str, &'static str, String); 13] {
    let disc = |radius: f64| format!(r#"<circle r="{radius}" fill="currentColor"/>"#);
    let ring = |radius: f64, stroke: &str| {
        format!(r#"<circle r="{radius}" fill="none" stroke="{stroke}" stroke-width="1.8"/>"#)
    };
    let path = |outline: &str, fill: &str| format!(r#"<path d="{outline}" fill="{fill}"/>"#);
    let saw = "M0-11 3-7.4 7.8-7.8 7.4-3 11 0 7.4 3 7.8 7.8 3 7.4 0 11-3 7.4-7.8 7.8-7.4 3-11 0-7.4-3-7.8-7.8-3-7.4Z";
    let star = "M0-14 4-5 14-4.5 6.5 2.5 9 12 0 7-9 12-6.5 2.5-14-4.5-4-5Z";
    [
        ("small", "small", disc(6.5)),
        ("medium", "medium", disc(8.5) + &ring(3.5, PAPER)),
        ("large", "large", disc(11.5) + &ring(6.5, "#fff")),
        ("hammer", "hammer", path("M-10-11h20v12h-7v11h-6v-11h-7Z", "currentColor")),
        ("orb", "orb", disc(9.0) + r##"<circle r="4.5" fill="#fff" stroke="none"/>"##),
        ("bullet", "bullet", path("M-8 0 0-9.5 8 0 0 9.5Z", "currentColor")),
        ("note_sheet", "sheet", r#"<rect x="-6" y="-9" width="12" height="18" rx="4" fill="currentColor"/>"#.into()),
        ("ghost", "ghost", r#"<path d="M-7 8v-9a7 7 0 0 1 14 0v9l-3.5-3-3.5 3-3.5-3Z" fill="currentColor" fill-opacity=".25" stroke="currentColor"/>"#.into()),
        ("saw_blade", "saw blade", path(saw, "#c3cad9") + r##"<circle r="3.5" fill="#ffc933"/>"##),
        ("note", "note", format!(r#"<path d="M1.5-8 7-5.5v3l-4-1.5v8a4 3.3 0 1 1-1.5-2.6Z" fill="{GOLD}" stroke="none"/>"#)),
        ("heart", "heart", r##"<path d="M0 8C-13-1-6-11 0-4 6-11 13-1 0 8Z" fill="#ff4155" stroke="#fff"/>"##.into()),
        ("mini_boss", "mini boss", path("M-10 9v-19l6 6h8l6-6v19Z", MINI_BOSS) + &path("M-6 0h3v4h-3ZM3 0h3v4h-3Z", PAPER)),
        ("boss_attack", "boss attack", path(star, BOSS) + &disc(4.5)),
    ]
}

pub(super) fn id_of(kind: Kind) -> &'static str {
    match kind {
        Kind::Minion { variant, .. } => match variant {
            Variant::Small => "small",
            Variant::Medium => "medium",
            Variant::Large => "large",
            Variant::Hammer => "hammer",
            Variant::Orb => "orb",
            Variant::Bullet => "bullet",
        },
        _ => kind.name(),
    }
}

pub(super) fn define(canvas: &mut Canvas) {
    canvas.add("<defs>");
    for (id, _, drawing) in all() {
        canvas.add(format!(
            r#"<g id="{id}" stroke="{PAPER}" stroke-width="1.4" stroke-linejoin="round">{drawing}</g>"#
        ));
    }
    canvas.add("</defs>");
}

pub(super) fn put(canvas: &mut Canvas, id: &str, [x, y]: [f64; 2], lane: Lane) {
    canvas.add(format!(r##"<use href="#{id}" x="{x:.1}" y="{y:.1}" color="{}"/>"##, colour(lane)));
}
