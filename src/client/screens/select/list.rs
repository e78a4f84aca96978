//! The scrolling list of songs. Only the rows in view cost anything.

use super::Command;
use super::at_rate::AtRate;
use super::covers::{Covers, Use};
use super::selection::Selection;
use crate::client::context::Context;
use crate::client::frame::Frame;
use crate::client::gfx::{Gfx, Rect, TextStyle, Tint, WHITE, vec2};
use crate::client::theme::{ACCENT, INK, MUTED, PANEL, PANEL_LIGHT, RADIUS, TEXT};
use crate::client::widgets::{grade, lamp_chip, lamp_light, plate, scroll_bar, star_color};
use crate::store::library::{Library, Mapset};
use crate::store::scores::Scores;

const ROW_HEIGHT: f32 = 72.0;
const PITCH: f32 = 80.0;
/// How far the chosen row stands out to the left.
const LIFT: f32 = 18.0;
const MAX_PIPS: usize = 8;
/// The share of the way to the chosen row that is left after a second.
const GLIDE: f32 = 1e-7;

#[derive(Default)]
pub(super) struct List {
    /// The row at the middle of the view, which glides towards the chosen one.
    middle: f32,
    wheel: f32,
    is_dragged: bool,
}

impl List {
    pub fn show(
        &mut self,
        context: &mut Context,
        frame: &Frame,
        area: Rect,
        selection: &Selection,
        covers: &mut Covers,
    ) -> Option<Command> {
        let (count, chosen, room) = (selection.found.len(), selection.song as f32, (area.h - 8.0) / PITCH);
        self.middle = chosen + (self.middle - chosen).clamp(-room, room) * GLIDE.powf(frame.delta);
        let first = (self.middle + 0.5 - room / 2.0).min(count as f32 - room).max(0.0);

        let mut command = None;
        let Context { gfx, library, scores, .. } = context;
        for index in first as usize..count.min((first + room).ceil() as usize + 1) {
            let (set, is_chosen) = (&selection.found[index], index == selection.song);
            let indent = 4.0 + LIFT * (index as f32 - self.middle).abs().min(1.0);
            let top = area.y + 6.0 + (index as f32 - first) * PITCH;
            let row = Rect::new(area.x + indent, top, area.w - indent - 14.0, ROW_HEIGHT);
            let is_pointed_at = area.contains(frame.pointer) && row.contains(frame.pointer);
            gfx.clipped(area, |gfx| {
                if is_chosen {
                    plate(gfx, row, true);
                } else {
                    gfx.rounded(row, RADIUS, if is_pointed_at { PANEL_LIGHT } else { PANEL.fade(0.9) });
                    gfx.rounded_outline(row, RADIUS, 1.5, PANEL_LIGHT);
                }
                covers.draw(
                    gfx,
                    set.first(),
                    Use::Thumbnail,
                    Rect::new(row.x + 22.0, row.y + 7.0, 104.0, 58.0),
                );
                draw_labels(gfx, library, scores, row, set, is_chosen);
                draw_pips(gfx, row, set, &selection.at_rate);
            });
            if is_pointed_at && frame.clicks(row) {
                command = Some(if is_chosen { Command::Play } else { Command::Song(index) });
            }
        }

        let track = Rect::new(area.right() - 4.0, area.y + 6.0, 5.0, area.h - 16.0);
        scroll_bar(gfx, track, first..first + room, count as f32);
        let grip = Rect::new(track.x - 8.0, track.y, 30.0, track.h);
        self.is_dragged = frame.clicks(grip) || self.is_dragged && frame.is_mouse_down;
        self.wheel = self.wheel.fract() - if frame.pointer.x >= area.x { frame.wheel() } else { 0.0 };
        let target = if self.is_dragged {
            ((frame.pointer.y - track.y) / track.h * count as f32) as usize
        } else {
            selection.song.saturating_add_signed(self.wheel as isize)
        };
        let target = target.min(count.saturating_sub(1));
        command.or((target != selection.song).then_some(Command::Song(target)))
    }
}

fn draw_labels(gfx: &mut Gfx, library: &Library, scores: &Scores, row: Rect, set: &Mapset, is_chosen: bool) {
    let entry = set.first();
    let pips = set.0.len().min(MAX_PIPS);
    let (left, right) = (row.x + 138.0, row.right() - 16.0);
    let mut marks = right;
    let best = set.best(scores);
    lamp_light(gfx, Rect::new(row.x + 8.0, row.y + 10.0, 8.0, row.h - 20.0), best.map(|best| best.lamp));
    if let Some(best) = best {
        grade(gfx, best.grade, vec2(marks - 16.0, row.y + 25.0), 24.0);
        marks -= 46.0 + lamp_chip(gfx, best.lamp, vec2(marks - 40.0, row.y + 25.0));
    }
    if library.is_favourite(entry) {
        gfx.icon(
            "icons/favourite",
            vec2(marks - 11.0, row.y + 25.0),
            22.0,
            if is_chosen { WHITE } else { ACCENT },
        );
        marks -= 30.0;
    }
    gfx.text(&entry.title, vec2(left, row.y + 25.0), TextStyle::bold(21.0).fit(marks - left));
    let artist = TextStyle::body(15.0).color(if is_chosen { TEXT } else { MUTED });
    let has_own_mapper = !entry.creator.is_empty() && entry.creator != entry.artist;
    let byline = if has_own_mapper {
        format!("{}  ·  {}", entry.artist, entry.creator)
    } else {
        entry.artist.to_string()
    };
    gfx.text(&byline, vec2(left, row.y + 51.0), artist.fit(right - left - 16.0 * pips as f32 - 16.0));
}

fn draw_pips(gfx: &mut Gfx, row: Rect, set: &Mapset, at_rate: &AtRate) {
    let (pips, right) = (set.0.len().min(MAX_PIPS), row.right() - 16.0);

    let width = 16.0 * pips as f32 + 6.0;
    gfx.rounded(Rect::new(right - width, row.y + 42.0, width, 19.0), 9.5, INK.fade(0.8));
    for pip in 0..pips {
        // A set with more difficulties than pips shows a spread from its easiest to its hardest.
        let stars = at_rate.stars(&set.0[pip * (set.0.len() - 1) / (pips - 1).max(1)]);
        gfx.circle(vec2(right - width + 11.0 + 16.0 * pip as f32, row.y + 51.5), 5.5, star_color(stars));
    }
}
