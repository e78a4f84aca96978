//! Undoes what a spreadsheet does to the rows of a beatmap.

use super::{Reader, Section};
use crate::base::text::lines;

/// The separator with which a spreadsheet has padded a section's heading, as it then has every line.
pub(super) fn padding(heading: &[u8]) -> Option<u8> {
    heading.last().copied().filter(|byte| matches!(byte, b',' | b';'))
}

/// The line without its padding, and without the quotes around a single cell.
pub(super) fn unpadded(mut line: &[u8], padding: Option<u8>) -> &[u8] {
    while line.last().is_some_and(|&byte| Some(byte) == padding) {
        line = line[..line.len() - 1].trim_ascii_end();
    }
    match line {
        [b'"', cell @ .., b'"'] if !cell.contains(&b'"') => cell,
        _ => line,
    }
}

/// The row as osu! writes it, if it has quoted cells, or semicolons or tabs and so perhaps decimal commas.
pub(crate) fn plain_row(row: &[u8]) -> Option<Vec<u8>> {
    let separator = [b';', b'\t'].into_iter().find(|separator| row.contains(separator)).unwrap_or(b',');
    let mut is_quoted = false;
    let plain = row.iter().filter_map(|&byte| match byte {
        b'"' => {
            is_quoted = !is_quoted;
            None
        }
        _ if byte == separator && !is_quoted => Some(b','),
        b',' => Some(b'.'),
        _ => Some(byte),
    });
    Some(plain.collect()).filter(|plain| plain != row)
}

/// Each line of a beatmap with its section, in a form that osu! reads as we read the original.
pub(crate) fn plain_lines(text: &str) -> impl Iterator<Item = (Section, String)> {
    let mut reader = Reader::new();
    let plain = move |line: &[u8]| {
        let row = line.trim_ascii();
        let plain = if let Some(section) = Section::of_heading(row) {
            (reader.section, reader.padding) = (section, padding(row));
            section.heading().map_or(unpadded(row, reader.padding), str::as_bytes).to_vec()
        } else {
            let cells = unpadded(row, reader.padding);
            let has_cells = matches!(reader.section, Section::Events | Section::TimingPoints);
            let mended = (has_cells && reader.read_row(cells).is_err()).then(|| plain_row(cells)).flatten();
            // A storyboard's commands are told by their indent.
            let indent = &line[..line.len() - line.trim_ascii_start().len()];
            mended.filter(|row| reader.read_row(row).is_ok()).unwrap_or_else(|| [indent, cells].concat())
        };
        (reader.section, String::from_utf8_lossy(&plain).into_owned())
    };
    lines(text.as_bytes()).map(plain)
}
