//! What can be told from a file's name, and what may go into one.

use std::path::Path;

/// Those of osu! first, in the order in which it tries them.
pub(crate) const SOUND_EXTENSIONS: [&str; 10] =
    ["wav", "mp3", "ogg", "flac", "opus", "m4a", "aac", "mp2", "aiff", "aif"];

/// Whether the path ends in one of these extensions, in any letter case.
pub(crate) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|wanted| found.eq_ignore_ascii_case(wanted)))
}

/// macOS leaves a `._name` beside each file that it copies to a foreign disk.
pub(crate) fn is_litter(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"._"))
}

/// Text from a map, cut down to what any file system takes as part of a name.
pub(crate) fn safe_name(text: &str) -> String {
    const MAX_CHARS: usize = 48;
    let safe = |c: char| if c.is_alphanumeric() || " -_()[]".contains(c) { c } else { '_' };
    text.chars().take(MAX_CHARS).map(safe).collect::<String>().trim().into()
}
