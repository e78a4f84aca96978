//! The menu behind Escape: what is needed less often, and all that a pad has no button for.

use super::{Command, Focus, Select, selection};
use crate::client::app::{Context, Frame};
use crate::client::gfx::{TextStyle, vec2};
use crate::client::widgets::theme::MUTED;
use crate::client::widgets::{MenuAction, MenuRow, page, veil};
use crate::library::LAZER_ADVICE;
use crate::time::Span;

const MAX_MAP_OFFSET: Span = Span::from_ms(500);

#[derive(Clone, Copy)]
enum Row {
    Do(Command),
    Letter,
    Offset,
}

impl Select {
    fn menu_rows(&self, context: &Context) -> Vec<MenuRow<Row>> {
        let shown = if self.selection.only_favourites { "Favourites" } else { "All songs" };
        let letter = self.selection.set().map_or('#', selection::initial);
        let offset = self.selection.entry().map_or(Span::ZERO, |entry| context.library.offset(&entry.hash));
        let broken = context.library.catalog().broken.len();
        vec![
            MenuRow::button(Row::Do(Command::ImportFiles), "Import maps or replays…"),
            MenuRow::button(Row::Do(Command::AddFolder), "Add a song folder…"),
            MenuRow::button(Row::Do(Command::Rescan), "Scan the folders again"),
            MenuRow::stepper(Row::Do(Command::OnlyFavourites), "Show", shown),
            MenuRow::stepper(Row::Letter, "Jump to letter", letter),
            MenuRow::stepper(Row::Offset, "This map's offset", format!("{:+} ms", offset.ms())),
            MenuRow::button(Row::Do(Command::Broken), format!("Broken maps ({broken})")),
            MenuRow::button(Row::Do(Command::Quit), "Quit"),
        ]
    }

    pub(super) fn show_menu(&mut self, context: &mut Context, frame: &Frame) -> Option<Command> {
        let (rows, page) = (self.menu_rows(context), page(&context.gfx));
        let Focus::Menu(menu) = &mut self.focus else { return None };
        veil(&mut context.gfx, 0.9);
        let inbox = context.library.layout.inbox.display();
        let note = format!("Drop .osz, .olz and .blr files onto this window, or into {inbox}");
        let style = TextStyle::body(15.0).color(MUTED).centered();
        context.gfx.text(&note, vec2(page.center().x, page.y + 588.0), style.fit(1100.0));
        context.gfx.text(LAZER_ADVICE, vec2(page.center().x, page.y + 616.0), style.wrap(820.0, 2));

        match menu.show(context, frame, vec2(page.center().x, page.y + 84.0), &rows)? {
            MenuAction::Chosen(Row::Do(command)) | MenuAction::Stepped(Row::Do(command), _) => {
                return Some(command);
            }
            MenuAction::Stepped(Row::Letter, step) => self.selection.step_letter(step as isize),
            MenuAction::Stepped(Row::Offset, step) => {
                let hash = &self.selection.entry()?.hash;
                let offset = context.library.offset(hash) + Span::from_ms(step.into());
                context.library.set_offset(hash, offset.clamp(-MAX_MAP_OFFSET, MAX_MAP_OFFSET));
            }
            MenuAction::Chosen(_) => {}
        }
        None
    }
}
