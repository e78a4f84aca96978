//! The formats that maps come in: how each is recognised, and what reads it. A new one adds a row.

pub(crate) mod chart_file;
mod muse_dash;
mod osu;

use std::path::Path;

use super::convert::Converter;
use super::original::{FileSet, Reading};
use crate::base::diagnostic::Problem;
use crate::base::file_name::has_extension;
use crate::base::text::decode_text;

#[derive(Debug)]
pub(crate) struct MapFormat {
    pub extension: &'static str,
    /// Of the zip archives in which its sets come.
    pub archives: &'static [&'static str],
    /// How its text may start, which tells a file that has no known extension.
    starts: &'static [&'static str],
    /// Where other programs' files have its extension too, text that only its own hold. Such a format's maps
    /// are named one by one, and are no part of a set or of the library.
    pub signature: Option<&'static str>,
    pub max_bytes: u64,
    /// Reads the map of this name in a set.
    pub read: fn(&dyn FileSet, &str, Converter) -> Result<Reading, Problem>,
}

pub(crate) static FORMATS: [&MapFormat; 3] = [&chart_file::FORMAT, USUAL, &muse_dash::FORMAT];
/// It takes what no other format claims, and can say best why that is no map.
pub(crate) const USUAL: &MapFormat = &osu::FORMAT;

pub(crate) fn by_name(path: &Path) -> Option<&'static MapFormat> {
    FORMATS.into_iter().find(|format| has_extension(path, &[format.extension]))
}

pub(crate) fn by_content(bytes: &[u8]) -> &'static MapFormat {
    let text = decode_text(bytes);
    FORMATS
        .into_iter()
        .find(|format| format.starts.iter().any(|start| text.trim_start().starts_with(start)))
        .unwrap_or(USUAL)
}

/// Whether its name alone makes it one of a set's maps.
pub(crate) fn is_map(path: &Path) -> bool {
    by_name(path).is_some_and(|format| format.signature.is_none())
}

pub(crate) fn is_archive(path: &Path) -> bool {
    FORMATS.iter().any(|format| has_extension(path, format.archives))
}

pub(crate) fn holds_maps(path: &Path) -> bool {
    is_map(path) || is_archive(path)
}
