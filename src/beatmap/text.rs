//! Text as editors save it: any common encoding, and any line ending.

use std::borrow::Cow;

use encoding_rs::{Encoding, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1251, WINDOWS_1252};

/// Decodes UTF-8 or UTF-16, with or without a byte-order mark. A line in neither is read as Shift-JIS,
/// Windows-1251 or Windows-1252, whichever it looks like. Line endings stay as they are.
pub(crate) fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    match narrow(bytes) {
        Cow::Borrowed(bytes) => decode_narrow(bytes),
        Cow::Owned(bytes) => decode_narrow(&bytes).into_owned().into(),
    }
}

/// The text with no byte-order mark, in an encoding in which ASCII is itself.
pub(super) fn narrow(bytes: &[u8]) -> Cow<'_, [u8]> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (unmarked_encoding(bytes), 0));
    if encoding == UTF_8 {
        bytes[mark..].into()
    } else {
        encoding.decode_without_bom_handling(&bytes[mark..]).0.into_owned().into_bytes().into()
    }
}

/// UTF-16 that is mostly ASCII has a zero in every other byte.
fn unmarked_encoding(bytes: &[u8]) -> &'static Encoding {
    const SAMPLE_UNITS: usize = 32;
    let units = || bytes.chunks_exact(2).take(SAMPLE_UNITS);
    let is_mostly_ascii = |high: usize| {
        2 * units().filter(|unit| unit[high] == 0 && unit[1 - high] != 0).count() > units().count()
    };
    if is_mostly_ascii(1) {
        UTF_16LE
    } else if is_mostly_ascii(0) {
        UTF_16BE
    } else {
        UTF_8
    }
}

pub(super) fn decode_narrow(bytes: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(bytes) {
        Ok(text) => text.into(),
        Err(_) => {
            bytes.split_inclusive(|byte| b"\r\n".contains(byte)).map(decode_line).collect::<String>().into()
        }
    }
}

fn decode_line(line: &[u8]) -> Cow<'_, str> {
    let (wide, stray) = line.utf8_chunks().fold((0, 0), |(wide, stray), chunk| {
        (wide + chunk.valid().chars().filter(|c| !c.is_ascii()).count(), stray + chunk.invalid().len())
    });
    if wide >= stray {
        return String::from_utf8_lossy(line);
    }
    let is_cyrillic_letter = |byte: &u8| matches!(byte, 0xc0..|0xa8| 0xb8);
    let is_punctuation = |byte: &u8| matches!(byte, 0x85 | 0x96 | 0x97 | 0xab | 0xb9 | 0xbb);
    let has_cyrillic_word = line.windows(3).any(|letters| letters.iter().all(is_cyrillic_letter));
    if has_cyrillic_word
        && line.iter().all(|byte| byte.is_ascii() || is_cyrillic_letter(byte) || is_punctuation(byte))
    {
        return WINDOWS_1251.decode_without_bom_handling(line).0;
    }
    // Kana and the common kanji start with bytes that are rare punctuation in Western text.
    let japanese_leads = line.iter().filter(|byte| matches!(byte, 0x81..=0x9f)).count();
    let has_wide_pair = line.windows(2).any(|pair| !pair[0].is_ascii() && !pair[1].is_ascii());
    let has_katakana = line.contains(&0x83);
    SHIFT_JIS
        .decode_without_bom_handling_and_without_replacement(line)
        .filter(|_| japanese_leads > 0 && (has_wide_pair || has_katakana))
        .unwrap_or_else(|| WINDOWS_1252.decode_without_bom_handling(line).0)
}

/// The lines of a text, ended by LF, CRLF or CR.
pub(crate) fn lines(mut rest: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        let (line, ending) = rest.split_at(memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()));
        rest = ending.strip_prefix(b"\r\n").or(ending.get(1..)).unwrap_or_default();
        Some(line)
    })
}
