//! The menu behind Escape: what is needed less often, and all that a pad has no button for.

use super::{Command, Focus, Select, selection};
use crate::base::time::Span;
use crate::client::context::Context;
use crate::client::frame::Frame;
use crate::client::gfx::{Rect, TextStyle, vec2};
use crate::client::theme::{AIR, INK, MUTED, RADIUS};
use crate::client::widgets::{MenuAction, MenuRow, SHORTCUTS_HEIGHT, heading_style, page, panel, veil};
use crate::store::library::LAZER_ADVICE;

#[derive(Clone, Copy)]
enum Row {
    Do(Command),
    Letter,
    Offset,
}

impl Select {
    fn menu_rows(&self, context: &Context) -> Vec<MenuRow<Row>> {
        let letter = self.selection.set().map_or('#', selection::initial);
        let offset = self.selection.entry().map_or(Span::ZERO, |entry| context.offset_of(&entry.hash));
        let broken = context.library.catalog().broken.len();
        let mut rows = vec![
            MenuRow::button(Row::Do(Command::Profile), "Your profile"),
            MenuRow::button(Row::Do(Command::Race), "Race your friends…"),
            MenuRow::button(Row::Do(Command::ImportFiles), "Import maps or replays…"),
            MenuRow::button(Row::Do(Command::AddFolder), "Add a song folder…"),
            MenuRow::button(
                Row::Do(Command::Rescan),
                if cfg!(web) { "Look for new songs" } else { "Scan the folders again" },
            ),
            MenuRow::button(Row::Do(Command::Filters), "Filter the songs…"),
            MenuRow::stepper(Row::Letter, "Jump to letter", letter),
            MenuRow::stepper(Row::Offset, "This map's offset", format!("{:+} ms", offset.ms())),
            MenuRow::button(Row::Do(Command::Broken), format!("Broken maps ({broken})")),
        ];
        rows.extend((!cfg!(web)).then(|| MenuRow::button(Row::Do(Command::Quit), "Quit")));
        rows
    }

    pub(super) fn show_menu(&mut self, context: &mut Context, frame: &Frame) -> Option<Command> {
        let (rows, page) = (self.menu_rows(context), page(&context.gfx));
        let Focus::Menu(menu) = &mut self.focus else { return None };
        veil(&mut context.gfx, 0.72);
        let area = Rect::new(page.x + 150.0, page.y + 56.0, 980.0, 572.0);
        context.gfx.rounded(area, RADIUS, INK);
        panel(&mut context.gfx, area);
        draw_advice(context, Rect::new(area.x + 510.0, area.y + 28.0, 440.0, area.h - 56.0));

        let above_the_strip = Rect { h: context.gfx.size().y - SHORTCUTS_HEIGHT, ..context.gfx.bounds() };
        if frame.clicks(above_the_strip) && !frame.clicks(area) {
            return Some(Command::Back);
        }
        match menu.show(context, frame, area.point() + vec2(248.0, 61.0), &rows)? {
            MenuAction::Chosen(Row::Do(command)) => return Some(command),
            MenuAction::Stepped(Row::Letter, step) => self.selection.step_letter(step as isize),
            MenuAction::Stepped(Row::Offset, step) => {
                let hash = &self.selection.entry()?.hash;
                let offset = context.offset_of(hash) + Span::from_ms(step.into());
                context.set_offset_of(hash, offset);
            }
            _ => {}
        }
        None
    }
}

/// The ways to bring songs in.
fn draw_advice(context: &mut Context, area: Rect) {
    let inbox = format!(
        "Archives and replays in this folder come in by themselves: {}",
        context.home.inbox().display()
    );
    let notes = [
        (
            "icons/arrow",
            "Drag and drop",
            "Drop an .osz, .olz or .mdm, a folder of maps or a friend's .blr replay onto this window.",
        ),
        if cfg!(web) {
            (
                "icons/folder",
                "To and from a desktop",
                "Export everything under Settings, and import that file on the other side.",
            )
        } else {
            ("icons/folder", "Inbox", &inbox)
        },
        ("icons/star", if cfg!(web) { "Yours alone" } else { "osu!lazer" }, LAZER_ADVICE),
    ];
    let (gfx, mut at) = (&mut context.gfx, area.point() + vec2(0.0, 24.0));
    gfx.text("Bring your songs", at, heading_style(34.0));
    at.y += 66.0;
    for (icon, heading, text) in notes {
        gfx.icon(icon, at + vec2(12.0, 0.0), 22.0, AIR);
        gfx.text(heading, at + vec2(36.0, 0.0), TextStyle::bold(20.0));
        let style = TextStyle::body(16.0).color(MUTED).wrap(area.w - 36.0, 5);
        at.y += 54.0 + gfx.text(text, at + vec2(36.0, 30.0), style).y;
    }
}
