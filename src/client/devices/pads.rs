//! Gamepads, read on a thread. All pads count as one.

use std::time::Instant;

use gilrs::{Axis, EventType, Gilrs};

use super::hub::Hub;
use crate::base::background;
use crate::client::priority;
use crate::session::controls::{Button, Pad};

/// The stick presses a direction beyond the first tilt, and lets go of it within the second.
pub(super) const PRESSING_TILT: f32 = 0.6;
pub(super) const RELEASING_TILT: f32 = 0.4;

/// The names of the pads that are connected, or why pads cannot be read.
pub(crate) fn pad_names() -> Result<Vec<String>, String> {
    let gilrs = Gilrs::new().map_err(|error| error.to_string())?;
    Ok(gilrs.gamepads().map(|(_, pad)| pad.name().to_owned()).collect())
}

/// While `polls_xinput` says so, Xbox pads are read elsewhere, and sooner.
pub(super) fn watch(hub: Hub, polls_xinput: fn() -> bool) {
    background::spawn("gamepads", move || {
        let Ok(mut gilrs) = Gilrs::new() else { return };
        priority::hasten_this_thread();
        let mut stick = Stick::default();
        loop {
            let Some(event) = gilrs.next_event_blocking(None) else { continue };
            // The library gives those no identity.
            if polls_xinput() && gilrs.gamepad(event.id).uuid() == [0; 16] {
                continue;
            }
            let (at, mut inbox) = (Instant::now(), hub.lock());
            let mut set = |pad, is_down| inbox.button(Button::Pad(pad), is_down, at);
            match event.event {
                EventType::ButtonPressed(button, _) => pad(button).into_iter().for_each(|pad| set(pad, true)),
                EventType::ButtonReleased(button, _) => {
                    pad(button).into_iter().for_each(|pad| set(pad, false))
                }
                EventType::AxisChanged(axis, tilt, _) => stick.tilt(axis, tilt, set),
                EventType::Disconnected => {
                    stick = Stick::default();
                    inbox.release_all(|button| matches!(button, Button::Pad(_)), at);
                }
                _ => {}
            }
        }
    });
}

/// The direction that each axis of the left stick holds.
#[derive(Default)]
struct Stick([Option<Pad>; 2]);

impl Stick {
    fn tilt(&mut self, axis: Axis, tilt: f32, mut set: impl FnMut(Pad, bool)) {
        let (held, towards) = match axis {
            Axis::LeftStickX => (&mut self.0[0], if tilt < 0.0 { Pad::Left } else { Pad::Right }),
            Axis::LeftStickY => (&mut self.0[1], if tilt < 0.0 { Pad::Down } else { Pad::Up }),
            _ => return,
        };
        if let Some(pad) = held.take_if(|pad| *pad != towards || tilt.abs() < RELEASING_TILT) {
            set(pad, false);
        }
        if held.is_none() && tilt.abs() > PRESSING_TILT {
            set(*held.insert(towards), true);
        }
    }
}

fn pad(button: gilrs::Button) -> Option<Pad> {
    use gilrs::Button as Theirs;
    Some(match button {
        Theirs::South => Pad::South,
        Theirs::East => Pad::East,
        Theirs::West => Pad::West,
        Theirs::North => Pad::North,
        Theirs::DPadUp => Pad::Up,
        Theirs::DPadDown => Pad::Down,
        Theirs::DPadLeft => Pad::Left,
        Theirs::DPadRight => Pad::Right,
        Theirs::LeftTrigger => Pad::LeftBumper,
        Theirs::RightTrigger => Pad::RightBumper,
        Theirs::LeftTrigger2 => Pad::LeftTrigger,
        Theirs::RightTrigger2 => Pad::RightTrigger,
        Theirs::LeftThumb => Pad::LeftStick,
        Theirs::RightThumb => Pad::RightStick,
        Theirs::Select => Pad::Select,
        Theirs::Start => Pad::Start,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wobbling_stick_presses_once() {
        let (mut stick, mut log) = (Stick::default(), vec![]);
        for tilt in [0.5, 0.7, 0.55, 0.65, -0.9, -0.1] {
            stick.tilt(Axis::LeftStickY, tilt, |pad, is_down| log.push((pad, is_down)));
        }
        assert_eq!(log, [(Pad::Up, true), (Pad::Up, false), (Pad::Down, true), (Pad::Down, false)]);
    }
}
