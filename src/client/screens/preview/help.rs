//! The lists of keys that F1 shows.

use crate::client::gfx::{Gfx, TextStyle, vec2};
use crate::client::theme::{AIR, MUTED};
use crate::client::widgets::{around, panel, veil};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Page {
    Moving,
    Editing,
}

const MOVING: [[&str; 3]; 19] = [
    ["MOVING (F1: editing)", "KEYS AND MOUSE", "PAD"],
    ["Play or pause", "Space", "A"],
    ["Take over, and go back", "F5", "Start"],
    ["Step by a beat", "← →, or the wheel", "← →"],
    ["Step by a bar", "Page Up, Page Down, or Shift with a step", "LB, RB"],
    ["Steps in a beat", "1 to 9", ""],
    ["Step by an object", "Comma, full stop", ""],
    ["Start, end", "Home, End", ""],
    ["Scrub", "Drag on the timeline or the strip below it", ""],
    ["Next change", "N; with Shift, the one before", "Y"],
    ["Next problem", "P; with Shift, the one before", "R3"],
    ["Rate", "↑ ↓", "↑ ↓"],
    ["Loop four bars, or stop", "L", "X"],
    ["The loop's start and end", "[ and ], or drag with the right button", ""],
    ["Zoom", "- and =, or Ctrl with the wheel", "LT, RT"],
    ["Copy or paste a time", "Ctrl+C, Ctrl+V", ""],
    ["Show a held save anyway", "Enter", "L3"],
    ["Next difficulty of the set", "Tab", ""],
    ["Quit", "Esc", "B"],
];

const EDITING: [[&str; 3]; 19] = [
    ["EDITING", "KEYS AND MOUSE; with Shift, backwards", ""],
    ["Select", "Go to an object, or click it; Ctrl+click adds one", ""],
    ["One of two at a time", "Ctrl+↑, Ctrl+↓", ""],
    ["Select a range, or all", "R at each end, or Shift+drag on the timeline; Ctrl+A", ""],
    ["Select nothing", "Esc", ""],
    ["Flip the lane", "F", ""],
    ["Next kind", "K", ""],
    ["Next size, or longer", "S", ""],
    ["Remove", "Delete or Backspace", ""],
    ["Add on the grid", "A in the air, G on the ground", ""],
    ["Another figure for the bar", "O", ""],
    ["Move the nearest fight", "B: to start at the playhead, or to cover the range", ""],
    ["Next environment", "E", ""],
    ["Play the spot", "T", ""],
    ["Next edit", "J", ""],
    ["Take edits back", "X", ""],
    ["Find lost edits a place", "M", ""],
    ["Undo, redo", "Ctrl+Z, Ctrl+Y", ""],
    ["Save the edits", "Ctrl+S", ""],
];

pub(super) fn draw(gfx: &mut Gfx, page: Page) {
    const ROW: f32 = 29.0;
    let rows = if page == Page::Moving { MOVING } else { EDITING };
    veil(gfx, 0.75);
    let area = around(gfx.bounds().center(), vec2(720.0, ROW * rows.len() as f32 + 36.0));
    panel(gfx, area);
    for (row, texts) in rows.iter().enumerate() {
        let body = TextStyle::body(16.0).color(if row == 0 { MUTED } else { AIR });
        let columns = [(28.0, TextStyle::bold(16.0)), (262.0, body), (632.0, body)];
        for (text, (x, style)) in texts.iter().zip(columns) {
            gfx.text(text, area.point() + vec2(x, 32.0 + ROW * row as f32), style);
        }
    }
}
