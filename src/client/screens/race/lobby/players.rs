//! The list of those in a room, in the order of the evening's table.

use std::cmp::Reverse;

use super::View;
use crate::client::context::Context;
use crate::client::frame::Frame;
use crate::client::gfx::{Color, Rect, TextStyle, Tint, Vec2, WHITE, vec2};
use crate::client::screens::race::portrait;
use crate::client::theme::{ACCENT, AIR, BAD, GOLD, GOOD, INK, MUTED, PANEL_LIGHT, TEXT};
use crate::client::widgets::{around, grouped, titled_panel};
use crate::race::limits::MAX_PLAYERS;
use crate::race::protocol::{Player, PlayerId, SongState};

const TALLEST_ROW: f32 = 62.0;
const CAPTION_STYLE: TextStyle = TextStyle::bold(13.0).color(MUTED);

pub(super) fn in_order(view: &View) -> Vec<&Player> {
    let mut players: Vec<_> = view.room.players.iter().collect();
    players.sort_by_key(|player| Reverse((player.points, player.wins)));
    players
}

fn state(view: &View, player: &Player) -> (String, Color) {
    let row = view.standings.iter().flat_map(|standings| &standings.rows).find(|row| row.player == player.id);
    let (text, color) = match (row, player.status.song) {
        _ if !player.present => ("No connection", BAD),
        (Some(row), _) if row.left => ("Gave up", MUTED),
        (Some(row), _) => return (grouped(row.score), GOLD),
        _ if player.status.ready => ("Ready", GOOD),
        (_, SongState::Fetching) => return (format!("Fetching {}%", player.status.percent), AIR),
        (_, SongState::Lacks) => ("Lacks the song", GOLD),
        _ => ("Not ready", MUTED),
    };
    (text.into(), color)
}

/// `marked` is the one that the host is about to remove. Gives one whose cross was clicked.
pub(super) fn show(
    context: &mut Context,
    frame: &Frame,
    area: Rect,
    view: &View,
    marked: Option<PlayerId>,
) -> Option<PlayerId> {
    let caption = format!("PLAYERS  {} / {}", view.room.players.len(), MAX_PLAYERS);
    let inner = titled_panel(&mut context.gfx, area, &caption);
    for (caption, x) in [("PING", 446.0), ("WINS", 496.0), ("POINTS", 556.0)] {
        context.gfx.text(caption, vec2(inner.x + x, area.y + 27.0), CAPTION_STYLE.right());
    }
    let pitch = (inner.h / view.room.players.len().max(1) as f32).min(TALLEST_ROW);
    let mut clicked = None;
    for (index, player) in in_order(view).into_iter().enumerate() {
        let row = Rect::new(inner.x, inner.y + pitch * index as f32, inner.w, pitch - (pitch / 10.0).round());
        draw_row(context, row, view, player, marked == Some(player.id));
        if view.is_host() && view.you != Some(player.id) {
            let cross = around(vec2(row.right() - 18.0, row.center().y), Vec2::splat(28.0));
            let color = if cross.contains(frame.pointer) || marked == Some(player.id) {
                TEXT
            } else {
                MUTED.fade(0.5)
            };
            for slant in [vec2(5.0, 5.0), vec2(5.0, -5.0)] {
                context.gfx.line(cross.center() - slant, cross.center() + slant, 2.5, color);
            }
            clicked = clicked.or(frame.clicks(cross).then_some(player.id));
        }
    }
    clicked
}

fn draw_row(context: &mut Context, row: Rect, view: &View, player: &Player, is_marked: bool) {
    let (y, size) = (row.center().y, if row.h < 40.0 { 16.0 } else { 20.0 });
    let fill = if is_marked {
        BAD.fade(0.7)
    } else if view.you == Some(player.id) {
        ACCENT.fade(0.35)
    } else {
        PANEL_LIGHT.fade(0.8)
    };
    context.gfx.rounded(row, 10.0, fill);
    let face = around(vec2(row.x + 6.0 + row.h / 2.0, y), Vec2::splat(row.h));
    portrait(context, &player.status.avatar, face, if player.present { WHITE } else { MUTED });
    let (gfx, left) = (&mut context.gfx, face.right() + 8.0);
    let width = gfx.text(&player.name, vec2(left, y), TextStyle::bold(size).fit(row.x + 236.0 - left)).x;
    if view.room.host == player.id {
        gfx.icon("icons/crown", vec2(left + width + 15.0, y - 1.0), 18.0, GOLD);
    }
    let ((text, color), chip) = (state(view, player), around(vec2(row.x + 328.0, y), vec2(122.0, 22.0)));
    gfx.rounded(chip, 11.0, if color == MUTED { INK.fade(0.6) } else { color });
    gfx.text(
        &text,
        chip.center(),
        TextStyle::bold(14.0).color(if color == MUTED { MUTED } else { INK }).centered().tabular(),
    );
    let number = TextStyle::bold(size).tabular().right();
    let ping =
        player.ping_ms.filter(|_| player.present).map_or("–".into(), |ms| format!("{} ms", ms.min(9999)));
    gfx.text(&ping, vec2(row.x + 446.0, y), TextStyle::body(13.0).color(MUTED).tabular().right());
    gfx.text(&player.wins.to_string(), vec2(row.x + 496.0, y), number);
    gfx.text(&player.points.to_string(), vec2(row.x + 556.0, y), number.color(GOLD));
}
