//! Asks for files in the browser's dialog. What is picked there arrives as if it were dropped.

use std::path::PathBuf;

use crate::base::page;
use crate::client::context::Context;

#[derive(Default)]
pub(crate) struct Picker;

impl Picker {
    pub fn ask_for_files(&mut self, _context: &Context) {
        page::tell("intake.pick", [false]);
    }

    pub fn ask_for_folder(&mut self, _context: &Context) {
        page::tell("intake.pick", [true]);
    }

    pub fn take(&mut self, _context: &mut Context) -> Vec<PathBuf> {
        Vec::new()
    }
}
