//! Xbox pads, and all that pass for one.

use windows_sys::Win32::UI::Input::XboxController::{
    XINPUT_GAMEPAD_A, XINPUT_GAMEPAD_B, XINPUT_GAMEPAD_BACK, XINPUT_GAMEPAD_DPAD_DOWN,
    XINPUT_GAMEPAD_DPAD_LEFT, XINPUT_GAMEPAD_DPAD_RIGHT, XINPUT_GAMEPAD_DPAD_UP,
    XINPUT_GAMEPAD_LEFT_SHOULDER, XINPUT_GAMEPAD_LEFT_THUMB, XINPUT_GAMEPAD_RIGHT_SHOULDER,
    XINPUT_GAMEPAD_RIGHT_THUMB, XINPUT_GAMEPAD_START, XINPUT_GAMEPAD_X, XINPUT_GAMEPAD_Y, XINPUT_STATE,
    XInputGetState,
};

use crate::client::devices::polled_pads::Reading;
use crate::session::controls::Pad;

const BUTTONS: [(u16, Pad); 14] = [
    (XINPUT_GAMEPAD_A, Pad::South),
    (XINPUT_GAMEPAD_B, Pad::East),
    (XINPUT_GAMEPAD_X, Pad::West),
    (XINPUT_GAMEPAD_Y, Pad::North),
    (XINPUT_GAMEPAD_DPAD_UP, Pad::Up),
    (XINPUT_GAMEPAD_DPAD_DOWN, Pad::Down),
    (XINPUT_GAMEPAD_DPAD_LEFT, Pad::Left),
    (XINPUT_GAMEPAD_DPAD_RIGHT, Pad::Right),
    (XINPUT_GAMEPAD_LEFT_SHOULDER, Pad::LeftBumper),
    (XINPUT_GAMEPAD_RIGHT_SHOULDER, Pad::RightBumper),
    (XINPUT_GAMEPAD_LEFT_THUMB, Pad::LeftStick),
    (XINPUT_GAMEPAD_RIGHT_THUMB, Pad::RightStick),
    (XINPUT_GAMEPAD_BACK, Pad::Select),
    (XINPUT_GAMEPAD_START, Pad::Start),
];

/// Nothing for an empty slot, which is slow to ask.
pub fn read(slot: usize) -> Option<Reading> {
    let mut state = XINPUT_STATE::default();
    // SAFETY: the pointer is to a live local.
    let pad = (unsafe { XInputGetState(slot as u32, &mut state) } == 0).then_some(state.Gamepad)?;
    Some(Reading {
        held: BUTTONS.iter().filter(|(bit, _)| pad.wButtons & bit != 0).map(|&(_, button)| button).collect(),
        stick: [pad.sThumbLX, pad.sThumbLY].map(|tilt| f32::from(tilt) / f32::from(i16::MAX)),
        triggers: [pad.bLeftTrigger, pad.bRightTrigger].map(|pull| f32::from(pull) / f32::from(u8::MAX)),
    })
}
