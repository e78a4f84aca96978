//! Lists what the latest save changed, in the room that the problems leave.

use super::commands::Command;
use super::layout::{CAPTION, PADDING};
use super::marks::CHANGED;
use super::survey::Sight;
use crate::base::console::count;
use crate::client::frame::Frame;
use crate::client::gfx::{Gfx, Rect, TextStyle, vec2};
use crate::client::theme::{MUTED, PANEL_LIGHT, TEXT};
use crate::session::preview::grid::TOLERANCE;
use crate::session::preview::words;

const ROW_HEIGHT: f32 = 21.0;
const STYLE: TextStyle = TextStyle::body(13.0);

/// Those around the playhead are shown, as many as fit.
pub(super) fn show(gfx: &mut Gfx, frame: &Frame, area: Rect, sight: &Sight) -> Option<Command> {
    let (changes, left) = (&sight.survey.changes, area.x + PADDING - 4.0);
    let room = ((area.h / ROW_HEIGHT) as usize).checked_sub(1).filter(|&room| room > 0)?;
    if changes.times.is_empty() {
        let hint = "After a save, what it changed is ringed on the stage and the timeline, and listed here.";
        gfx.text(hint, vec2(left, area.y + 14.0), STYLE.color(MUTED).wrap(area.w - 2.0 * PADDING, room + 1));
        return None;
    }
    let heading = format!("The latest save changed {}", count(changes.times.len(), "place"));
    gfx.text(&heading, vec2(left, area.y + 12.0), CAPTION);
    let next = changes.times.partition_point(|&time| time < sight.now - TOLERANCE);
    let first = (next / room * room).min(changes.times.len().saturating_sub(room));
    let mut command = None;
    for (place, &time) in changes.times[first..].iter().take(room).enumerate() {
        let row = Rect { y: area.y + ROW_HEIGHT * (place + 1) as f32, h: ROW_HEIGHT, ..area };
        if row.contains(frame.pointer) || (time - sight.now).abs() <= TOLERANCE {
            gfx.rounded(row, 6.0, PANEL_LIGHT);
        }
        let (anchor, what) = (vec2(left, row.center().y), words::change_at(sight.draft(), changes, time));
        gfx.text(&time.editor_form(), anchor, CAPTION.color(CHANGED).tabular());
        gfx.text(&what, anchor + vec2(72.0, 0.0), STYLE.color(TEXT).fit(area.w - 88.0));
        command = command.or(frame.clicks(row).then_some(Command::GoTo(time)));
    }
    command
}
