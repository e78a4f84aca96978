//! What the mapper can ask for, by which keys, and the strip that lists the main ones.

use crate::base::time::SongTime;
use crate::client::context::Context;
use crate::client::devices::{Devices, Event};
use crate::client::frame::Frame;
use crate::client::widgets::{Shortcut, shortcuts};
use crate::engine::chart::{Lane, Object};
use crate::engine::input::Action;
use crate::session::controls::{Button, Key, Mouse, Pad};
use crate::session::preview::editor::{Direction, Operation};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Landmark {
    Object,
    Change,
    /// A breach of fair play, or a lost edit.
    Problem,
    Edit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum EditCommand {
    Do(Operation),
    History(Direction),
    Save,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Selecting {
    Only(Object),
    Toggle(Object),
    /// What this lane has at the playhead.
    Lane(Lane),
    /// Starts a range at the playhead, or ends it there.
    RangeEnd,
    Range(SongTime, SongTime),
    All,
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
    Select(Selecting),
    Edit(EditCommand),
    /// Plays the selection or the playhead's surroundings, and comes back.
    TrySpot,
}

impl Command {
    fn of_key(key: Key, shift: bool, control: bool) -> Option<Self> {
        let direction = if shift { Direction::Back } else { Direction::Forward };
        let edit = |operation| Self::Edit(EditCommand::Do(operation));
        Some(match key {
            Key::C if control => Self::Copy,
            Key::V if control => Self::Paste,
            Key::S if control => Self::Edit(EditCommand::Save),
            Key::Z if control && !shift => Self::Edit(EditCommand::History(Direction::Back)),
            Key::Y | Key::Z if control => Self::Edit(EditCommand::History(Direction::Forward)),
            Key::A if control => Self::Select(Selecting::All),
            Key::Up if control => Self::Select(Selecting::Lane(Lane::Air)),
            Key::Down if control => Self::Select(Selecting::Lane(Lane::Ground)),
            // A shortcut that is meant for another program must not edit.
            _ if control && key.label().len() == 1 && key.label().starts_with(char::is_alphabetic) => {
                return None;
            }
            Key::R => Self::Select(Selecting::RangeEnd),
            Key::F => edit(Operation::Flip),
            Key::K => edit(Operation::Kind(direction)),
            Key::S => edit(Operation::Size(direction)),
            Key::Delete | Key::Backspace => edit(Operation::Remove),
            Key::A => edit(Operation::Add(Lane::Air)),
            Key::G => edit(Operation::Add(Lane::Ground)),
            Key::O => edit(Operation::Figure(direction)),
            Key::B => edit(Operation::MoveBoss),
            Key::E => edit(Operation::Environment(direction)),
            Key::X => edit(Operation::TakeBack),
            Key::M => edit(Operation::Refit),
            Key::J => Self::Visit(Landmark::Edit, !shift),
            Key::T => Self::TrySpot,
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
            Key::P => Self::Visit(Landmark::Problem, !shift),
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
            Pad::RightStick => Self::Visit(Landmark::Problem, true),
            Pad::Select => Self::Help,
            Pad::Start => Self::TakeOver,
        }
    }

    const fn repeats(&self) -> bool {
        matches!(
            self,
            Self::Beats(_)
                | Self::Bars(_)
                | Self::Zoom(_)
                | Self::Visit(Landmark::Object, _)
                | Self::Edit(EditCommand::History(_))
        )
    }
}

/// What this frame's keys and pad buttons ask for, in order.
pub(super) fn pressed(frame: &Frame, devices: &Devices) -> Vec<Command> {
    let of = |button| match button {
        Button::Key(key) => Command::of_key(devices.as_labelled(key), devices.shift(), devices.control()),
        Button::Pad(pad) => Some(Command::of_pad(pad)),
        Button::Mouse(_) | Button::Finger(..) => None,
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
