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
pub(crate) fn narrow(bytes: &[u8]) -> Cow<'_, [u8]> {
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

pub(crate) fn decode_narrow(bytes: &[u8]) -> Cow<'_, str> {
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
    let utf8 = || String::from_utf8_lossy(line);
    if stray == 0 || wide > stray {
        return utf8();
    }
    // Two kanji often hold one UTF-8 character by chance, so a tie is no proof.
    as_cyrillic(line).or_else(|| as_japanese(line)).unwrap_or_else(|| {
        if wide == stray { utf8() } else { WINDOWS_1252.decode_without_bom_handling(line).0 }
    })
}

fn as_cyrillic(line: &[u8]) -> Option<Cow<'_, str>> {
    let is_letter = |byte: &u8| matches!(byte, 0xc0..|0xa8| 0xb8);
    let is_punctuation = |byte: &u8| matches!(byte, 0x85 | 0x96 | 0x97 | 0xab | 0xb9 | 0xbb);
    let has_word = line.windows(3).any(|letters| letters.iter().all(is_letter));
    (has_word && line.iter().all(|byte| byte.is_ascii() || is_letter(byte) || is_punctuation(byte)))
        .then(|| WINDOWS_1251.decode_without_bom_handling(line).0)
}

/// An accent or a curly quote, with the letter after it, is often valid Shift-JIS too: `don’t` reads as `don稚`.
fn as_japanese(line: &[u8]) -> Option<Cow<'_, str>> {
    let text = SHIFT_JIS.decode_without_bom_handling_and_without_replacement(line)?;
    let is_never_western = |byte: &u8| matches!(byte, 0x81..=0x83 | 0x86..=0x89 | 0x8d | 0x8f | 0x90 | 0x98);
    let has_common_lead = line.iter().any(|byte| matches!(byte, 0x81..=0x9f));
    let has_wide_pair = line.windows(2).any(|pair| !pair[0].is_ascii() && !pair[1].is_ascii());
    let is_kanji = |c: &char| ('\u{4e00}'..='\u{9fff}').contains(c);
    let words =
        || text.split(|c: char| c.is_ascii() && !c.is_ascii_alphanumeric()).filter(|word| !word.is_ascii());
    let has_own_words = words().all(|word| !word.contains(|c: char| c.is_ascii()))
        && (has_common_lead || words().any(|word| word.chars().filter(is_kanji).count() > 1));
    (line.iter().any(is_never_western) || (has_common_lead && has_wide_pair) || has_own_words).then_some(text)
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
