//! The game among other programs: its terminal or the lack of one, the system's dialogs, crashes, and file types.

pub(crate) mod crash;
pub(crate) mod dialogs;
pub(crate) mod file_types;
pub(crate) mod terminal;
