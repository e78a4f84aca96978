//! What the window itself reports, once a frame.

use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};

use crate::session::controls::{Button, Key, Mouse};

/// The window's units for one notch of the wheel.
const WHEEL_NOTCH: f32 = if cfg!(windows) {
    120.0
} else if cfg!(target_os = "macos") {
    10.0
} else {
    1.0
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Seen {
    /// No button stands for a key that the layout hides or that has no name.
    Down {
        button: Option<Button>,
        is_repeat: bool,
    },
    Up(Button),
    Char(char),
    Wheel(f32),
    Focus(bool),
}

/// Unlike macroquad's `is_key_pressed`, this keeps the order of events, and double taps within a frame.
pub struct Subscriber(usize);

impl Subscriber {
    pub fn register() -> Self {
        Self(register_input_subscriber())
    }

    pub fn take(&self) -> Vec<Seen> {
        let mut log = Log(Vec::new());
        repeat_all_miniquad_input(&mut log, self.0);
        log.0
    }
}

struct Log(Vec<Seen>);

impl EventHandler for Log {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, code: KeyCode, _: KeyMods, is_repeat: bool) {
        self.0.push(Seen::Down { button: key(code).map(Button::Key), is_repeat });
    }

    fn key_up_event(&mut self, code: KeyCode, _: KeyMods) {
        self.0.extend(key(code).map(Button::Key).map(Seen::Up));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, _: f32, _: f32) {
        self.0.push(Seen::Down { button: mouse(button), is_repeat: false });
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, _: f32, _: f32) {
        self.0.extend(mouse(button).map(Seen::Up));
    }

    fn char_event(&mut self, character: char, held: KeyMods, _: bool) {
        // Windows reports AltGr as Ctrl with Alt. macOS gives arrows and the like as private characters.
        let is_shortcut = (held.ctrl && !held.alt) || held.logo;
        if !is_shortcut && !character.is_control() && !('\u{f700}'..='\u{f8ff}').contains(&character) {
            self.0.push(Seen::Char(character));
        }
    }

    fn mouse_wheel_event(&mut self, _: f32, up: f32) {
        if up != 0.0 {
            self.0.push(Seen::Wheel(up / WHEEL_NOTCH));
        }
    }

    fn window_minimized_event(&mut self) {
        self.0.push(Seen::Focus(false));
    }

    fn window_restored_event(&mut self) {
        self.0.push(Seen::Focus(true));
    }
}

fn mouse(button: MouseButton) -> Option<Button> {
    Some(Button::Mouse(match button {
        MouseButton::Left => Mouse::Left,
        MouseButton::Right => Mouse::Right,
        MouseButton::Middle => Mouse::Middle,
        MouseButton::Unknown => return None,
    }))
}

fn key(code: KeyCode) -> Option<Key> {
    macro_rules! translate {
        ($($same:ident)*; $($theirs:ident = $ours:ident)*) => {
            match code {
                $(KeyCode::$same => Some(Key::$same),)*
                $(KeyCode::$theirs => Some(Key::$ours),)*
                _ => None,
            }
        };
    }
    translate! {
        A B C D E F G H I J K L M N O P Q R S T U V W X Y Z Minus Equal LeftBracket RightBracket
        Semicolon Apostrophe Backslash Comma Period Slash Space Enter Escape Tab Backspace Insert
        Delete Home End PageUp PageDown Up Down Left Right LeftShift RightShift LeftControl
        RightControl LeftAlt RightAlt LeftSuper RightSuper CapsLock Menu F1 F2 F3 F4 F5 F6 F7 F8 F9
        F10 F11 F12;
        Key0=Digit0 Key1=Digit1 Key2=Digit2 Key3=Digit3 Key4=Digit4 Key5=Digit5 Key6=Digit6
        Key7=Digit7 Key8=Digit8 Key9=Digit9 GraveAccent=Grave World1=IsoBackslash Kp0=Numpad0
        Kp1=Numpad1 Kp2=Numpad2 Kp3=Numpad3 Kp4=Numpad4 Kp5=Numpad5 Kp6=Numpad6 Kp7=Numpad7
        Kp8=Numpad8 Kp9=Numpad9 KpDecimal=NumpadPeriod KpDivide=NumpadSlash KpMultiply=NumpadStar
        KpSubtract=NumpadMinus KpAdd=NumpadPlus KpEnter=NumpadEnter
    }
}
