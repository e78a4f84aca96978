//! The row of editing commands. It names their keys, and each is a button.

use super::commands::{Command, EditCommand, Selecting};
use super::layout::card;
use crate::client::frame::Frame;
use crate::client::gfx::{Gfx, Rect, TextStyle, Tint, vec2};
use crate::client::theme::{AIR, GOLD, PANEL_LIGHT, TEXT};
use crate::engine::chart::Lane;
use crate::session::preview::editor::{Direction, Operation};

const LABEL: TextStyle = TextStyle::bold(13.0);
const KEY: TextStyle = TextStyle::bold(12.0).color(AIR);
const GAP: f32 = 5.0;

pub(super) fn show(
    gfx: &mut Gfx,
    frame: &Frame,
    area: Rect,
    has_shift: bool,
    is_saved: bool,
) -> Option<Command> {
    let direction = if has_shift { Direction::Back } else { Direction::Forward };
    let (edit, history) =
        (|it| Command::Edit(EditCommand::Do(it)), |it| Command::Edit(EditCommand::History(it)));
    let save = Command::Edit(EditCommand::Save);
    let buttons = [
        ("R", "Range", Command::Select(Selecting::RangeEnd)),
        ("F", "Flip", edit(Operation::Flip)),
        ("K", "Kind", edit(Operation::Kind(direction))),
        ("S", "Size", edit(Operation::Size(direction))),
        ("Del", "Remove", edit(Operation::Remove)),
        ("A", "+ Air", edit(Operation::Add(Lane::Air))),
        ("G", "+ Ground", edit(Operation::Add(Lane::Ground))),
        ("O", "Figure", edit(Operation::Figure(direction))),
        ("B", "Boss", edit(Operation::MoveBoss)),
        ("E", "Scenery", edit(Operation::Environment(direction))),
        ("X", "Take back", edit(Operation::TakeBack)),
        ("T", "Try", Command::TrySpot),
        ("Ctrl+Z", "Undo", history(Direction::Back)),
        ("Ctrl+Y", "Redo", history(Direction::Forward)),
        ("Ctrl+S", "Save", save),
    ];
    card(gfx, area);
    // A narrow window has room for the labels alone.
    let has_keys = area.w >= 1100.0;
    let buttons = buttons.map(|(key, label, command)| {
        let key_width = if has_keys { gfx.measure(key, KEY).x + GAP } else { 0.0 };
        (key, key_width, label, key_width + gfx.measure(label, LABEL).x, command)
    });
    let padding = (area.w - buttons.iter().map(|button| button.3).sum::<f32>()) / (2 * buttons.len()) as f32;
    let (mut left, mut clicked) = (area.x, None);
    for (key, key_width, label, width, command) in buttons {
        let (button, is_due) =
            (Rect { x: left, w: width + 2.0 * padding, ..area }, command == save && !is_saved);
        if is_due || button.contains(frame.pointer) {
            gfx.rounded(button, 10.0, if is_due { PANEL_LIGHT.mix(GOLD, 0.25) } else { PANEL_LIGHT });
        }
        let anchor = vec2(left + padding, area.center().y);
        if has_keys {
            gfx.text(key, anchor, KEY);
        }
        gfx.text(label, anchor + vec2(key_width, 0.0), LABEL.color(if is_due { GOLD } else { TEXT }));
        clicked = clicked.or(frame.clicks(button).then_some(command));
        left = button.right();
    }
    clicked
}
