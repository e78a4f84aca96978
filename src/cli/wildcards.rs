//! Windows' shells leave `*` and `?` to the program.

use std::path::PathBuf;

use glob::{MatchOptions, Pattern};

/// No name on Windows holds either sign. A pattern that fits nothing stays, to be reported as missing.
pub(super) fn expanded(paths: Vec<PathBuf>) -> Vec<PathBuf> {
    if cfg!(windows) { paths.into_iter().flat_map(matches).collect() } else { paths }
}

fn matches(path: PathBuf) -> Vec<PathBuf> {
    let Some(text) = path.to_str().filter(|text| text.trim_start_matches(r"\\?\").contains(['*', '?']))
    else {
        return vec![path];
    };
    // osu! puts brackets in every map's name.
    let pattern = Pattern::escape(text).replace("[*]", "*").replace("[?]", "?");
    let options = MatchOptions { case_sensitive: false, ..MatchOptions::new() };
    let found: Vec<_> = glob::glob_with(&pattern, options).into_iter().flatten().flatten().collect();
    if found.is_empty() { vec![path] } else { found }
}
