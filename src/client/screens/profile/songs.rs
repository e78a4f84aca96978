//! The profile's lists of songs. Each gives the places of its rows.

use super::charts::say;
use crate::client::gfx::{Gfx, Rect, TextStyle, Tint, vec2};
use crate::client::theme::{AIR, GOLD, GOOD, INK, MUTED, TEXT};
use crate::client::widgets::{
    chip, lamp_light, modifier_names, percent, plate, star_badge, star_color, titled_panel,
};
use crate::store::career::{Career, Next, TOP_PLAYS, TopPlay};
use crate::store::library::Entry;

pub(super) fn next(gfx: &mut Gfx, area: Rect, next: &Next, focus: usize) -> Vec<Rect> {
    let room = titled_panel(gfx, area, "PLAY NEXT");
    if next.daily.is_none() {
        say(gfx, room, "Add some songs, and a few that suit you will be offered here.");
    }
    let songs = next.daily.iter().chain(&next.suggestions).enumerate();
    let draw = |(index, entry): (usize, &Entry)| {
        let row = Rect::new(room.x - 6.0, room.y + 70.0 * index as f32, room.w + 12.0, 63.0);
        plate(gfx, row, index == focus);
        let (left, badge) = (row.x + 14.0, vec2(row.right() - 80.0, row.y + 21.0));
        let mut title = vec2(left, row.y + 21.0);
        if index == 0 {
            let (label, color) =
                if next.is_daily_cleared { ("Daily: cleared", GOOD) } else { ("Daily", GOLD) };
            title.x += chip(gfx, label, title, color) + 8.0;
        }
        gfx.text(&entry.title, title, TextStyle::bold(18.0).fit(badge.x - title.x - 8.0));
        star_badge(gfx, entry.stars, badge);
        let faint = TextStyle::body(14.0).color(if index == focus { TEXT } else { MUTED }).fit(row.w - 28.0);
        gfx.text(
            &format!("{}  ·  {}", entry.difficulty_label(), entry.artist),
            vec2(left, row.y + 46.0),
            faint,
        );
        row
    };
    songs.map(draw).collect()
}

pub(super) fn top(gfx: &mut Gfx, area: Rect, career: &Career, focus: Option<usize>) -> Vec<Rect> {
    let room = titled_panel(gfx, area, "TOP PLAYS");
    if career.top.is_empty() {
        say(
            gfx,
            room,
            "Your best Classic clear of each song goes here. Harder and more exact ones count for more.",
        );
        return Vec::new();
    }
    let column = |from_right: f32| room.right() - from_right;
    for (label, x) in [("stars", 222.0), ("accuracy", 140.0), ("worth", 76.0), ("adds", 10.0)] {
        gfx.text(label, vec2(column(x), area.y + 30.0), TextStyle::bold(13.0).color(MUTED).right());
    }
    let pitch = (room.h + 6.0) / TOP_PLAYS as f32;
    let row = |index: usize| {
        Rect::new(room.x - 6.0, room.y - 2.0 + pitch * index as f32, room.w + 12.0, pitch - 2.0)
    };
    (career.top.len()..TOP_PLAYS).for_each(|index| gfx.rounded(row(index), 9.0, INK.fade(0.25)));
    for (index, TopPlay { score, worth, adds }) in career.top.iter().enumerate() {
        let (row, is_focused) = (row(index), focus == Some(index));
        if is_focused {
            plate(gfx, row, true)
        } else {
            gfx.rounded(row, 9.0, INK.fade(0.55))
        }
        let (y, figure) = (row.center().y, TextStyle::bold(14.0).tabular().right());
        let tinted = |color| if is_focused { TEXT } else { color };
        gfx.text(&(index + 1).to_string(), vec2(row.x + 26.0, y), figure.color(tinted(MUTED)));
        lamp_light(gfx, Rect::new(row.x + 35.0, y - 8.0, 7.0, 16.0), Some(score.result.lamp()));
        let left =
            row.x + 52.0 + gfx.text(&score.title, vec2(row.x + 52.0, y), TextStyle::bold(15.0).fit(230.0)).x;
        let rate = (!score.rate.is_normal()).then(|| format!("{}×", score.rate));
        let notes =
            [score.difficulty_label(), rate.unwrap_or_default(), modifier_names(score.modifiers.iter())];
        let notes: Vec<_> = notes.into_iter().filter(|note| !note.is_empty()).collect();
        let faint = TextStyle::body(13.0).color(tinted(MUTED)).fit(column(280.0) - left);
        gfx.text(&notes.join(" · "), vec2(left + 8.0, y), faint);
        let stars = score.figures.proven_stars;
        gfx.text(&format!("{stars:.2}"), vec2(column(222.0), y), figure.color(tinted(star_color(stars))));
        gfx.text(&percent(score.result.accuracy), vec2(column(140.0), y), figure);
        gfx.text(&format!("{worth:.2}"), vec2(column(76.0), y), figure.color(tinted(GOLD)));
        gfx.text(&format!("+{adds:.2}"), vec2(column(10.0), y), figure.color(tinted(AIR)));
    }
    (0..career.top.len()).map(row).collect()
}
