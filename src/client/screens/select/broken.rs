//! The maps and folders that could not be read, each with its reason.

use crate::client::app::{Screen, Transition};
use crate::client::context::Context;
use crate::client::frame::{Frame, Nav};
use crate::client::gfx::{Rect, TextStyle, vec2};
use crate::client::theme::{GOLD, GOOD, MUTED};
use crate::client::widgets::{Shortcut, panel, rows_in_view, scroll_bar, shortcuts, titled_page};
use crate::session::controls::{Key, Pad};

const ROWS_SHOWN: usize = 6;
const PITCH: f32 = 94.0;
/// The end of a path says more than its start.
const MAX_PATH_CHARS: usize = 140;

#[derive(Default)]
pub(super) struct BrokenMaps {
    first: usize,
}

impl Screen for BrokenMaps {
    fn title(&self) -> String {
        "Broken maps".into()
    }

    fn frame(&mut self, context: &mut Context, frame: &Frame) -> Transition {
        let (gfx, broken) = (&mut context.gfx, &context.library.catalog().broken);
        let page = titled_page(gfx, "Broken maps", frame.seconds);
        let step = |nav: &Nav| match nav {
            Nav::Up => -1,
            Nav::Down => 1,
            Nav::PageUp | Nav::Left => -(ROWS_SHOWN as isize),
            Nav::PageDown | Nav::Right => ROWS_SHOWN as isize,
            Nav::Home => -(broken.len() as isize),
            Nav::End => broken.len() as isize,
            _ => 0,
        };
        let top = self.first.saturating_add_signed(
            frame.navs.iter().map(step).sum::<isize>() - frame.wheel().round() as isize,
        );
        self.first = top;
        let shown = rows_in_view(&mut self.first, top, broken.len(), ROWS_SHOWN);
        let track = Rect::new(page.right() - 34.0, page.y + 100.0, 5.0, PITCH * ROWS_SHOWN as f32 - 8.0);
        scroll_bar(gfx, track, shown.start as f32..shown.end as f32, broken.len() as f32);
        for (place, problem) in broken[shown].iter().enumerate() {
            let row =
                Rect::new(page.x + 44.0, page.y + 100.0 + PITCH * place as f32, page.w - 88.0, PITCH - 8.0);
            let (at, width) = (|y| row.point() + vec2(68.0, y), row.w - 90.0);
            let file = problem.file.as_deref().unwrap_or_default();
            let file = file
                .char_indices()
                .nth_back(MAX_PATH_CHARS)
                .map_or(file.into(), |(cut, _)| format!("…{}", &file[cut..]));
            panel(gfx, row);
            gfx.icon("icons/warning", vec2(row.x + 34.0, row.center().y), 30.0, GOLD);
            gfx.text(&file, at(19.0), TextStyle::body(14.0).color(MUTED).fit(width));
            gfx.text(&problem.cause, at(43.0), TextStyle::bold(18.0).fit(width));
            gfx.text(
                &format!("Fix: {}", problem.fix),
                at(67.0),
                TextStyle::body(15.0).color(GOOD).fit(width),
            );
        }
        if broken.is_empty() {
            gfx.icon("icons/check", page.center() - vec2(0.0, 60.0), 72.0, GOOD);
            gfx.text("Every map was read", page.center() + vec2(0.0, 10.0), TextStyle::bold(26.0).centered());
        }
        shortcuts(gfx, frame, &[Shortcut::new((), Key::Escape, Pad::East, "Back")])
            .map_or(Transition::Stay, |()| Transition::Pop)
    }

    fn keeps_the_song(&self) -> bool {
        true
    }
}
