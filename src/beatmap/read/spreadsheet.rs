//! Undoes what a spreadsheet does to the rows of a beatmap.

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
pub(super) fn plain_row(row: &[u8]) -> Option<Vec<u8>> {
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
