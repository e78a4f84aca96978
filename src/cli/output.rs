//! The files that commands write, and their progress bar.

use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressStyle};

use crate::base::console::print_bytes;
use crate::base::diagnostic::Problem;
use crate::base::file_name::has_extension;
use crate::engine::replay;
use crate::formats::osu::storyboard;
use crate::formats::{edits, muse_dash, table};
use crate::store::files;
use crate::store::map::Map;

/// A slip of the shell's completion must not cost anyone a map, a replay or an input file. Such a file is only
/// replaced by another of its kind, which `extension` names.
pub(super) fn check_replaceable(path: &Path, extension: &str) -> Result<(), Problem> {
    let is_precious =
        table::holds_maps(path) || has_extension(path, &[storyboard::EXTENSION, replay::EXTENSION, "csv"]);
    if path.is_file() && (edits::is_named_so(path) || is_precious && !has_extension(path, &[extension])) {
        let cause = format!("this file would be lost, since the output is a .{extension} file");
        return Err(Problem::new(cause, "write to another file").in_file(path));
    }
    Ok(())
}

/// `verb` says what is being done to the map.
pub(super) fn check_not_source(map: &Map, output: &Path, verb: &str) -> Result<(), Problem> {
    let mut sources = vec![map.files.path_of(&map.name), map.files.location.path()];
    sources.extend(map.original.album().map(|_| map.files.path_of(muse_dash::INFO_FILE)));
    let is_source =
        |output: PathBuf| sources.iter().any(|it| it.canonicalize().is_ok_and(|source| source == output));
    if !map.is_chart_file() && output.is_file() && output.canonicalize().is_ok_and(is_source) {
        let cause = format!("this is the map being {verb}, which would be lost");
        return Err(Problem::new(cause, "give -o another file name").in_file(output));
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
