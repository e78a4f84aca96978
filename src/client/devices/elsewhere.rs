//! Systems with no input thread, where keys are stamped mid-frame.

use super::hub::Hub;
use crate::session::controls::Key;

pub const NAME: &str = "the window's events";

pub enum Native {}

pub fn check_display() -> Result<(), String> {
    Ok(())
}

pub fn check_raw_input() -> Result<(), String> {
    Err("keys are stamped off the frame only on X11 and Windows".into())
}

impl Native {
    pub fn find(_title: &str) -> Option<Self> {
        None
    }

    pub fn set_title(&self, _title: &str) {
        match *self {}
    }

    pub fn letter_on(&self, _key: Key) -> Option<char> {
        match *self {}
    }

    pub fn watch(&self, _hub: Hub) -> bool {
        match *self {}
    }
}
