//! The files that commands write, and their progress bar.

use std::path::Path;

use indicatif::{ProgressBar, ProgressStyle};

use crate::base::console::print_bytes;
use crate::base::diagnostic::Problem;
use crate::base::file_name::has_extension;
use crate::engine::replay;
use crate::formats::osu::storyboard;
use crate::formats::table;
use crate::store::files;

/// A slip of the shell's completion must not cost anyone a map, a replay or an input file. Such a file is only
/// replaced by another of its kind, which `extension` names.
pub(super) fn check_replaceable(path: &Path, extension: &str) -> Result<(), Problem> {
    let is_precious =
        table::holds_maps(path) || has_extension(path, &[storyboard::EXTENSION, replay::EXTENSION, "csv"]);
    if path.is_file() && is_precious && !has_extension(path, &[extension]) {
        let cause = format!("this file would be lost, since the output is a .{extension} file");
        return Err(Problem::new(cause, "write to another file").in_file(path));
    }
    Ok(())
}

/// Writes to the file that a flag names, or with `-` to standard output.
pub(super) fn save(path: &Path, extension: &str, bytes: &[u8]) -> Result<(), Problem> {
    if path == Path::new("-") {
        return print_bytes(bytes);
    }
    check_replaceable(path, extension).and_then(|()| files::write_atomically(path, bytes))
}

/// A bar on standard error, drawn only on a terminal. It clears itself when dropped.
pub(super) fn progress(verb: &'static str, length: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}").expect("the template is fixed");
    ProgressBar::new(length as u64).with_style(style).with_message(verb)
}
