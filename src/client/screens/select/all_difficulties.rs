//! The list of all the chosen song's difficulties, in the place of the songs.

use super::difficulty_list::Row;
use super::{Command, Focus, Select};
use crate::client::context::Context;
use crate::client::frame::{Frame, Nav};
use crate::client::gfx::{Rect, TextStyle, vec2};
use crate::client::theme::{INK, MUTED, RADIUS};
use crate::client::widgets::{SHORTCUTS_HEIGHT, capitalised, heading_style, page, panel};

impl Select {
    /// The card and the board beside it follow its focus.
    pub(super) fn show_difficulties(&mut self, context: &mut Context, frame: &Frame) -> Option<Command> {
        let Focus::Difficulties(list) = &mut self.focus else { return None };
        let Some(set) = self.selection.set() else { return Some(Command::Back) };
        let has_several_modes = set.0.iter().any(|entry| entry.mode != set.first().mode);
        let rows = set.0.iter().map(|entry| Row {
            name: entry.difficulty_label(),
            stars: self.selection.at_rate.stars(entry),
            note: if has_several_modes { capitalised(&entry.mode) } else { String::new() },
            best: context.scores.best(&entry.hash, entry.level),
        });
        let (rows, mut focus, gfx) = (rows.collect::<Vec<_>>(), self.selection.difficulty, &mut context.gfx);

        let above_the_strip = Rect { h: gfx.size().y - SHORTCUTS_HEIGHT, ..gfx.bounds() };
        let area = Rect::new(page(gfx).x + 682.0, 14.0, 586.0, above_the_strip.h - 24.0);
        gfx.rounded(area, RADIUS, INK);
        panel(gfx, area);
        gfx.text("Difficulties", area.point() + vec2(18.0, 36.0), heading_style(30.0));
        let place = format!("{} of {}", focus + 1, rows.len());
        gfx.text(
            &place,
            vec2(area.right() - 24.0, area.y + 38.0),
            TextStyle::bold(16.0).color(MUTED).right(),
        );
        let body = Rect::new(area.x + 14.0, area.y + 70.0, area.w - 34.0, area.h - 76.0);
        let is_clicked = list.show(context, frame, body, &rows, &mut focus);
        self.selection.choose_difficulty(focus);
        (is_clicked || frame.has(Nav::Confirm) || frame.clicks(above_the_strip) && !frame.clicks(area))
            .then_some(Command::Back)
    }
}
