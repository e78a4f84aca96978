//! The list of what is wrong: why a save is held, or else breaches of fair play and warnings.

use super::commands::Command;
use super::history;
use super::layout::{CAPTION, PADDING, PROSE, card};
use super::marks::BREACH;
use super::survey::Sight;
use crate::base::console::count;
use crate::base::diagnostic::sentence;
use crate::client::frame::Frame;
use crate::client::gfx::{Color, Gfx, Rect, TextStyle, vec2};
use crate::client::theme::{BAD, GOLD, GOOD, MUTED, PANEL_LIGHT};
use crate::client::widgets::{inset, key_cap};
use crate::session::preview::grid::TOLERANCE;
use crate::session::preview::{Held, Remark};

/// Of a held save, on the terminal.
pub(super) const MOST_PRINTED: usize = 10;

/// Listed at once. They are put into words in each frame.
const MOST_LOST: usize = 200;

#[derive(Default)]
pub(super) struct Remarks {
    first: usize,
    /// The breach at or after the playhead, as of the last frame. The list moves along with it.
    followed: usize,
}

impl Remarks {
    pub fn show(
        &mut self,
        gfx: &mut Gfx,
        frame: &Frame,
        area: Rect,
        sight: &Sight,
        held: Option<&Held>,
        notices: &[&Remark],
    ) -> Option<Command> {
        card(gfx, area);
        let (draft, inner) = (sight.draft(), inset(area, PADDING));
        let (breaches, warnings): (_, Vec<_>) = match held {
            Some(held) => (&[][..], held.remarks.clone()),
            None => (
                &draft.breaches[..],
                draft
                    .lost_edits()
                    .take(MOST_LOST)
                    .chain(draft.warnings())
                    .chain(notices.iter().copied().cloned())
                    .collect(),
            ),
        };
        let total = breaches.len() + warnings.len();
        let mut command = show_heading(gfx, frame, area, held, breaches.len(), warnings.len());

        let next = breaches.partition_point(|breach| breach.time < sight.now - TOLERANCE);
        if std::mem::replace(&mut self.followed, next) != next {
            self.first = next;
        }
        let notches = if area.contains(frame.pointer) { frame.wheel() } else { 0.0 };
        let rows = -notches.abs().ceil().copysign(notches) as isize;
        self.first = self.first.saturating_add_signed(rows).min(total.saturating_sub(1));

        let list = Rect::new(area.x + 4.0, inner.y + 22.0, area.w - 8.0, area.bottom() - inner.y - 26.0);
        let remark = |row: usize| match breaches.get(row) {
            Some(breach) => (draft.remark_on(breach), BREACH),
            None => (warnings[row - breaches.len()].clone(), GOLD),
        };
        let mut top = list.y;
        gfx.clipped(list, |gfx| {
            for (remark, color) in (self.first..total).map(remark) {
                if top >= list.bottom() {
                    break;
                }
                let row = draw_row(gfx, frame, Rect { y: top, ..list }, &remark, color);
                let is_clicked = frame.clicks(row) && list.contains(frame.pointer);
                command = command.or(remark.time.filter(|_| is_clicked).map(Command::GoTo));
                top = row.bottom();
            }
        });
        if self.first > 0 || top > list.bottom() {
            let y = list.y + (list.h - 24.0) * self.first as f32 / (total - 1).max(1) as f32;
            gfx.rounded(Rect::new(area.right() - 7.0, y, 4.0, 24.0), 2.0, MUTED);
        }
        let rest = Rect { y: top, h: list.bottom() - top, ..list };
        command.or(held.is_none().then(|| history::show(gfx, frame, rest, sight)).flatten())
    }
}

fn show_heading(
    gfx: &mut Gfx,
    frame: &Frame,
    area: Rect,
    held: Option<&Held>,
    breaches: usize,
    warnings: usize,
) -> Option<Command> {
    let counts = [(breaches, "fair-play problem"), (warnings, "warning")].into_iter();
    let counts: Vec<_> =
        counts.filter(|&(number, _)| number > 0).map(|(number, noun)| count(number, noun)).collect();
    let (icon, color, text) = match held {
        Some(_) => ("icons/warning", BAD, "Save not shown".into()),
        None if counts.is_empty() => ("icons/check", GOOD, "Fair to play, and no warnings".into()),
        None => ("icons/warning", if breaches > 0 { BREACH } else { GOLD }, counts.join(", ")),
    };
    let left = area.point() + vec2(PADDING, 19.0);
    gfx.icon(icon, left + vec2(9.0, 0.0), 18.0, color);
    gfx.text(&text, left + vec2(26.0, 0.0), TextStyle::bold(15.0).color(color).fit(area.w - 50.0));
    let held = held?;
    gfx.rounded_outline(area, 10.0, 2.0, BAD);
    let button = Rect::new(area.right() - 156.0, area.y + 5.0, 150.0, 28.0);
    if held.is_readable {
        let cap = key_cap(gfx, if frame.uses_pad { "L3" } else { "Enter" }, vec2(button.x, left.y));
        gfx.text("Show anyway", vec2(button.x + cap + 6.0, left.y), TextStyle::bold(13.0));
    }
    frame.clicks(button).then_some(Command::Accept)
}

/// Draws from the top of `room`, and gives the area that it took.
fn draw_row(gfx: &mut Gfx, frame: &Frame, room: Rect, remark: &Remark, color: Color) -> Rect {
    let width = room.w - 26.0;
    let place = [remark.time.map(|time| time.editor_form()), remark.line.map(|line| format!("line {line}"))];
    let place = place.into_iter().flatten().collect::<Vec<_>>().join("  ·  ");
    let texts = [
        (place, CAPTION.color(color)),
        (sentence(&remark.cause), PROSE.wrap(width, 3)),
        (format!("Fix: {}", remark.fix), TextStyle::body(13.0).color(MUTED).wrap(width, 2)),
    ];
    let texts = || texts.iter().filter(|(text, _)| !text.is_empty());
    let row =
        Rect { h: texts().map(|(text, style)| gfx.measure(text, *style).y).sum::<f32>() + 10.0, ..room };
    if remark.time.is_some() && row.contains(frame.pointer) {
        gfx.rounded(row, 7.0, PANEL_LIGHT);
    }
    gfx.rounded(Rect::new(row.x + 7.0, row.y + 6.0, 3.0, row.h - 12.0), 1.5, color);
    texts().fold(row.y + 13.0, |y, (text, style)| y + gfx.text(text, vec2(row.x + 17.0, y), *style).y);
    row
}
