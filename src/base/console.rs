//! Results go to standard output; warnings and progress to standard error. A closed pipe is no error.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use crate::base::diagnostic::{Problem, Warning};
use crate::base::json;
use crate::store::map_files;

/// More would bury the result; `check` prints them all.
const MAX_WARNINGS_SHOWN: usize = 10;

/// Writes `text` as it is. Text from maps goes through [`crate::base::escape::terminal`] first.
pub fn print(text: &str) -> Result<(), Problem> {
    print_bytes(text.as_bytes())
}

fn print_bytes(bytes: &[u8]) -> Result<(), Problem> {
    let mut out = io::stdout().lock();
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Problem::writing("standard output", &error))
        }
        _ => Ok(()),
    }
}

/// JSON with a line for each key, and for each row of a list.
pub fn print_json(value: &impl Serialize) -> Result<(), Problem> {
    print(&json::to_rows(value))
}

/// A slip of the shell's completion must not cost anyone a map, a replay or an input file. Such a file is only
/// replaced by another of its kind, which `extension` names.
pub fn check_replaceable(path: &Path, extension: &str) -> Result<(), Problem> {
    const PRECIOUS: [&str; 6] = ["osu", "osb", "osz", "olz", "blr", "csv"];
    if path.is_file()
        && map_files::has_extension(path, &PRECIOUS)
        && !map_files::has_extension(path, &[extension])
    {
        let cause = format!("this file would be lost, since the output is a .{extension} file");
        return Err(Problem::new(cause, "write to another file").in_file(path));
    }
    Ok(())
}

/// Writes to the file that a flag names, or with `-` to standard output.
pub fn save(path: &Path, extension: &str, bytes: &[u8]) -> Result<(), Problem> {
    if path == Path::new("-") {
        return print_bytes(bytes);
    }
    check_replaceable(path, extension).and_then(|()| map_files::write_atomically(path, bytes))
}

/// A line on standard error.
pub fn note(line: impl Display) {
    // With standard error gone there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{line}");
}

pub fn error(problem: &Problem) {
    note(format_args!("error: {problem}"));
}

/// Something went wrong, and the command goes on.
pub fn warning(problem: &Problem) {
    note(format_args!("warning: {problem}"));
}

pub fn file_warnings(file: &str, warnings: &[Warning]) {
    for warning in warnings.iter().take(MAX_WARNINGS_SHOWN) {
        note(format_args!("warning: {}", warning.located(file)));
    }
    if warnings.len() > MAX_WARNINGS_SHOWN {
        note(format_args!("warning: and {} more", warnings.len() - MAX_WARNINGS_SHOWN));
    }
}

/// A bar on standard error, drawn only on a terminal. It clears itself when dropped.
pub fn progress(verb: &'static str, length: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}").expect("the template is fixed");
    ProgressBar::new(length as u64).with_style(style).with_message(verb)
}

/// "1 replay", "2 replays".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
