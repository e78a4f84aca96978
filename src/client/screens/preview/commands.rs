//! What the mapper can ask for, by which keys, and the two places that list them.

use crate::base::time::SongTime;
use crate::client::context::Context;
use crate::client::devices::{Devices, Event};
use crate::client::frame::Frame;
use crate::client::gfx::{Gfx, TextStyle, vec2};
use crate::client::theme::{AIR, MUTED};
use crate::client::widgets::{Shortcut, around, panel, shortcuts, veil};
use crate::engine::input::Action;
use crate::session::controls::{Button, Key, Mouse, Pad};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Landmark {
    Object,
    Change,
    Breach,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Command {
    Leave,
    Help,
    /// Opens the set's difficulty that is this many further on.
    Difficulty(isize),
    Toggle,
    TakeOver,
    Speed(isize),
    Zoom(f32),
    /// Steps are this many to a beat.
    Divide(u32),
    /// Moves the playhead, and leaves the timeline where it is.
    Point(SongTime),
    GoTo(SongTime),
    Beats(i32),
    Bars(i32),
    /// The next one, or else the one before.
    Visit(Landmark, bool),
    Loop,
    LoopFrom,
    LoopUntil,
    LoopOver(SongTime, SongTime),
    /// Shows a held save after all.
    Accept,
    Copy,
    Paste,
}

impl Command {
    fn of_key(key: Key, shift: bool, control: bool) -> Option<Self> {
        Some(match key {
            Key::C if control => Self::Copy,
            Key::V if control => Self::Paste,
            Key::Escape => Self::Leave,
            Key::F1 | Key::H => Self::Help,
            Key::Tab if !control => Self::Difficulty(if shift { -1 } else { 1 }),
            Key::Space => Self::Toggle,
            Key::F5 => Self::TakeOver,
            Key::Left if shift => Self::Bars(-1),
            Key::Right if shift => Self::Bars(1),
            Key::Left => Self::Beats(-1),
            Key::Right => Self::Beats(1),
            Key::PageUp => Self::Bars(-1),
            Key::PageDown => Self::Bars(1),
            Key::Home => Self::GoTo(SongTime::DAWN),
            Key::End => Self::GoTo(SongTime::DUSK),
            Key::Up => Self::Speed(1),
            Key::Down => Self::Speed(-1),
            Key::Equal | Key::NumpadPlus => Self::Zoom(1.0),
            Key::Minus | Key::NumpadMinus => Self::Zoom(-1.0),
            Key::Comma => Self::Visit(Landmark::Object, false),
            Key::Period => Self::Visit(Landmark::Object, true),
            Key::N => Self::Visit(Landmark::Change, !shift),
            Key::P => Self::Visit(Landmark::Breach, !shift),
            Key::L => Self::Loop,
            Key::LeftBracket => Self::LoopFrom,
            Key::RightBracket => Self::LoopUntil,
            Key::Enter | Key::NumpadEnter => Self::Accept,
            digit => Self::Divide(digit.label().parse().ok().filter(|&parts| parts > 0)?),
        })
    }

    const fn of_pad(pad: Pad) -> Self {
        match pad {
            Pad::South => Self::Toggle,
            Pad::East => Self::Leave,
            Pad::West => Self::Loop,
            Pad::North => Self::Visit(Landmark::Change, true),
            Pad::Left => Self::Beats(-1),
            Pad::Right => Self::Beats(1),
            Pad::Up => Self::Speed(1),
            Pad::Down => Self::Speed(-1),
            Pad::LeftBumper => Self::Bars(-1),
            Pad::RightBumper => Self::Bars(1),
            Pad::LeftTrigger => Self::Zoom(-1.0),
            Pad::RightTrigger => Self::Zoom(1.0),
            Pad::LeftStick => Self::Accept,
            Pad::RightStick => Self::Visit(Landmark::Breach, true),
            Pad::Select => Self::Help,
            Pad::Start => Self::TakeOver,
        }
    }

    const fn repeats(&self) -> bool {
        matches!(self, Self::Beats(_) | Self::Bars(_) | Self::Zoom(_) | Self::Visit(Landmark::Object, _))
    }
}

/// What this frame's keys and pad buttons ask for, in order.
pub(super) fn pressed(frame: &Frame, devices: &Devices) -> Vec<Command> {
    let of = |button| match button {
        Button::Key(key) => Command::of_key(key, devices.shift(), devices.control()),
        Button::Pad(pad) => Some(Command::of_pad(pad)),
        Button::Mouse(_) => None,
    };
    let of_event = |event: &Event| match *event {
        // Alt with Tab is on its way to the editor.
        Event::Press(Button::Key(_), _) if devices.alt() => None,
        Event::Press(button, _) => of(button),
        Event::Repeat(button) => of(button).filter(Command::repeats),
        _ => None,
    };
    frame.events.iter().filter_map(of_event).collect()
}

/// Whether a key has moved the playhead, or may have.
pub(super) fn has_key(frame: &Frame) -> bool {
    frame.presses().any(|button| match button {
        Button::Key(key) => Command::of_key(key, false, false).is_some(),
        other => matches!(other, Button::Pad(_)),
    })
}

/// The main commands. Gives the one that is clicked; their keys are left to [`pressed`], which knows of Shift.
pub(super) fn show_shortcuts(context: &mut Context, frame: &Frame, is_taken: bool) -> Option<Command> {
    let clicks =
        frame.events.iter().filter(|event| matches!(event, Event::Press(Button::Mouse(Mouse::Left), _)));
    let frame = Frame { events: clicks.cloned().collect(), navs: Vec::new(), ..*frame };
    if is_taken {
        let [air, ground] =
            [Action::Air, Action::Ground].map(|action| context.key_label(action, frame.uses_pad));
        let label = format!("Back to the preview.  Air: {air}, ground: {ground}.  Nothing is recorded.");
        shortcuts(&mut context.gfx, &frame, &[Shortcut::new((), Key::Escape, Pad::Start, label)]);
        return None;
    }
    let is_wide = context.gfx.size().x >= 1100.0;
    let entries = [
        (Key::Space, Pad::South, if context.audio.is_playing() { "Pause" } else { "Play" }, true),
        (Key::Left, Pad::Left, "", true),
        (Key::Right, Pad::Right, "Beat", true),
        (Key::PageUp, Pad::LeftBumper, "", is_wide),
        (Key::PageDown, Pad::RightBumper, "Bar", is_wide),
        (Key::Up, Pad::Up, "", true),
        (Key::Down, Pad::Down, "Rate", true),
        (Key::L, Pad::West, "Loop", true),
        (Key::N, Pad::North, "Next change", is_wide),
        (Key::P, Pad::RightStick, "Next problem", is_wide),
        (Key::F5, Pad::Start, "Take over", true),
        (Key::F1, Pad::Select, "Keys", true),
    ];
    let entries = entries.into_iter().filter(|&(.., is_shown)| is_shown);
    let entries = entries.map(|(key, pad, label, _)| Shortcut::new(Command::of_pad(pad), key, pad, label));
    shortcuts(&mut context.gfx, &frame, &entries.collect::<Vec<_>>())
}

const HELP: [[&str; 3]; 19] = [
    ["", "KEYS AND MOUSE", "PAD"],
    ["Play or pause", "Space", "A"],
    ["Take over, and go back", "F5", "Start"],
    ["Step by a beat", "← →, or the wheel", "← →"],
    ["Step by a bar", "Page Up, Page Down, or Shift with a step", "LB, RB"],
    ["Steps in a beat", "1 to 9", ""],
    ["Step by an object", "Comma, full stop", ""],
    ["Start, end", "Home, End", ""],
    ["Scrub", "Drag on the timeline or the strip below it", ""],
    ["Next change", "N; with Shift, the one before", "Y"],
    ["Next fair-play problem", "P; with Shift, the one before", "R3"],
    ["Rate", "↑ ↓", "↑ ↓"],
    ["Loop four bars, or stop", "L", "X"],
    ["The loop's start and end", "[ and ], or drag with the right button", ""],
    ["Zoom", "- and =, or Ctrl with the wheel", "LT, RT"],
    ["Copy or paste a time", "Ctrl+C, Ctrl+V", ""],
    ["Show a held save anyway", "Enter", "L3"],
    ["Next difficulty of the set", "Tab", ""],
    ["Quit", "Esc", "B"],
];

pub(super) fn draw_help(gfx: &mut Gfx) {
    const ROW: f32 = 29.0;
    veil(gfx, 0.75);
    let area = around(gfx.bounds().center(), vec2(700.0, ROW * HELP.len() as f32 + 36.0));
    panel(gfx, area);
    for (row, texts) in HELP.iter().enumerate() {
        let body = TextStyle::body(16.0).color(if row == 0 { MUTED } else { AIR });
        let columns = [(28.0, TextStyle::bold(16.0)), (262.0, body), (612.0, body)];
        for (text, (x, style)) in texts.iter().zip(columns) {
            gfx.text(text, area.point() + vec2(x, 32.0 + ROW * row as f32), style);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn modifiers_and_digits_change_what_a_key_does() {
        assert_eq!(Command::of_key(Key::Right, true, false), Some(Command::Bars(1)));
        assert_eq!(Command::of_key(Key::C, false, true), Some(Command::Copy));
        assert_eq!(Command::of_key(Key::Digit3, false, false), Some(Command::Divide(3)));
        for key in [Key::C, Key::Digit0, Key::F11] {
            assert_eq!(Command::of_key(key, false, false), None);
        }
    }
}
