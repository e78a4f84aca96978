//! A set's difficulties as a list with their whole names, for however many there are.

use crate::client::audio::Sound;
use crate::client::context::Context;
use crate::client::frame::{Frame, Nav};
use crate::client::gfx::{Gfx, Rect, TextStyle, vec2};
use crate::client::theme::{MUTED, TEXT};
use crate::client::widgets::{best_mark, plate, rows_in_view, scroll_bar, star_badge, wrapped};
use crate::store::scores::Best;

/// Rows are as high as lets all of them show, within these bounds.
const PITCHES: [f32; 2] = [46.0, 62.0];

pub(super) struct Row {
    pub name: String,
    pub stars: f64,
    pub note: String,
    pub best: Option<Best>,
}

#[derive(Default)]
pub(super) struct DifficultyList {
    first: usize,
    is_dragged: bool,
}

impl DifficultyList {
    /// Moves `focus`, and gives whether its row was clicked. There is at least one row.
    pub fn show(
        &mut self,
        context: &mut Context,
        frame: &Frame,
        area: Rect,
        rows: &[Row],
        focus: &mut usize,
    ) -> bool {
        let pitch = (area.h / rows.len() as f32).floor().clamp(PITCHES[0], PITCHES[1]);
        let (room, last, before) = ((area.h / pitch) as usize, rows.len() - 1, *focus);
        for nav in &frame.navs {
            *focus = match nav {
                Nav::Up => wrapped(*focus, -1, rows.len()),
                Nav::Down => wrapped(*focus, 1, rows.len()),
                Nav::Left | Nav::PageUp => focus.saturating_sub(room),
                Nav::Right | Nav::PageDown => *focus + room,
                Nav::Home => 0,
                Nav::End => last,
                _ => *focus,
            };
        }
        let track = Rect::new(area.right() + 7.0, area.y, 5.0, pitch * room as f32 - 6.0);
        self.is_dragged = frame.clicks(Rect::new(area.right(), area.y, 20.0, area.h))
            || self.is_dragged && frame.is_mouse_down;
        if self.is_dragged {
            *focus = ((frame.pointer.y - track.y) / track.h * rows.len() as f32) as usize;
        }
        *focus = focus.saturating_add_signed(-frame.wheel().round() as isize).min(last);
        if *focus != before {
            context.play_sound(Sound::MenuMove);
        }

        let shown = rows_in_view(&mut self.first, *focus, rows.len(), room);
        scroll_bar(&mut context.gfx, track, shown.start as f32..shown.end as f32, rows.len() as f32);
        let mut is_clicked = false;
        for index in shown {
            let place = Rect { y: area.y + pitch * (index - self.first) as f32, h: pitch - 6.0, ..area };
            if !self.is_dragged && (frame.hovers(place) || frame.clicks(place)) {
                (*focus, is_clicked) = (index, frame.clicks(place));
            }
            draw_row(&mut context.gfx, place, &rows[index], index == *focus);
        }
        is_clicked
    }
}

fn draw_row(gfx: &mut Gfx, place: Rect, row: &Row, is_focused: bool) {
    let y = place.center().y;
    plate(gfx, place, is_focused);
    star_badge(gfx, row.stars, vec2(place.x + 14.0, y));
    let faint = TextStyle::body(14.0).color(if is_focused { TEXT } else { MUTED });
    let width = place.w - 160.0 - gfx.text(&row.note, vec2(place.right() - 56.0, y), faint.right()).x;
    let (large, small) = (TextStyle::bold(19.0), TextStyle::bold(14.0).wrap(width, 2));
    if gfx.measure(&row.name, large).x <= width {
        gfx.text(&row.name, vec2(place.x + 96.0, y), large);
    } else {
        let rise = (gfx.measure(&row.name, small).y - gfx.measure("A", small).y) / 2.0;
        gfx.text(&row.name, vec2(place.x + 96.0, y - rise), small);
    }
    if let Some(best) = row.best {
        best_mark(gfx, best, vec2(place.right() - 30.0, y), 24.0);
    }
}
