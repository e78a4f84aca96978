//! Text as editors save it: any common encoding, and any line ending.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, SHIFT_JIS, UTF_8, WINDOWS_1252};
use oem_cp::code_table::{DECODING_TABLE_CP_MAP, ENCODING_TABLE_CP_MAP};

/// The code pages in which Windows, and so its zip tools, write names.
const NAME_ENCODINGS: [&str; 14] = [
    "shift_jis",
    "gbk",
    "big5",
    "euc-kr",
    "ibm866",
    "windows-874",
    "windows-1250",
    "windows-1251",
    "windows-1252",
    "windows-1253",
    "windows-1254",
    "windows-1255",
    "windows-1256",
    "windows-1257",
];
const DOS_CODE_PAGES: [u16; 3] = [437, 850, 852];

/// The most of a title or any other name that is kept. Real ones stay under a quarter of it.
pub(crate) const MAX_NAME_CHARS: usize = 1000;

/// At most `max_chars` characters, the last of which marks a cut.
pub(crate) fn cut(text: &str, max_chars: usize) -> Cow<'_, str> {
    let mut rest = text.char_indices().skip(max_chars - 1);
    match (rest.next(), rest.next()) {
        (Some((end, _)), Some(_)) => format!("{}…", &text[..end]).into(),
        _ => text.into(),
    }
}

/// A name from a file, within [`MAX_NAME_CHARS`].
pub(crate) fn shortened(text: &str) -> Cow<'_, str> {
    cut(text, MAX_NAME_CHARS)
}

/// The known word that a misspelt one is most like, if any is.
pub(crate) fn closest<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    const LEAST_LIKENESS: f64 = 0.8;
    let word = shortened(word).to_lowercase();
    let scored = known.map(|known| (strsim::jaro_winkler(&word, known), known));
    scored
        .filter(|&(likeness, _)| likeness >= LEAST_LIKENESS)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|best| best.1)
}

/// Line endings stay as they are, and a byte-order mark goes.
pub(crate) fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    // The detector says the same of valid UTF-8, but takes longer than all the rest of reading a map.
    if Encoding::utf8_valid_up_to(bytes) < bytes.len() {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, false);
        return detector.guess(None, Utf8Detection::Allow).decode(bytes).0;
    }
    UTF_8.decode(bytes).0
}

/// A name in an archive is too short to guess from. Old sets use Shift-JIS, or else Windows-1252.
pub(crate) fn decode_name(bytes: &[u8]) -> Cow<'_, str> {
    let strictly =
        |encoding: &'static Encoding| encoding.decode_without_bom_handling_and_without_replacement(bytes);
    [UTF_8, SHIFT_JIS, WINDOWS_1252].into_iter().find_map(strictly).unwrap_or_default()
}

fn name_encodings() -> impl Iterator<Item = &'static Encoding> {
    NAME_ENCODINGS.iter().filter_map(|label| Encoding::for_label(label.as_bytes()))
}

/// A name's bytes in each legacy code page that can hold it.
pub(crate) fn legacy_encodings(name: &str) -> Vec<Vec<u8>> {
    let windows = name_encodings().map(|encoding| encoding.encode(name));
    let windows = windows.filter(|(_, _, is_lossy)| !is_lossy).map(|(bytes, ..)| bytes.into_owned());
    let dos = DOS_CODE_PAGES.iter().filter_map(|page| ENCODING_TABLE_CP_MAP.get(page));
    let latin_1 = name.chars().map(|letter| u8::try_from(letter).ok()).collect::<Option<_>>();
    windows.chain(dos.filter_map(|table| oem_cp::encode_string_checked(name, table))).chain(latin_1).collect()
}

/// What a name's bytes say in each legacy code page that can read them.
pub(crate) fn legacy_readings(bytes: &[u8]) -> Vec<String> {
    let windows = name_encodings()
        .filter_map(|encoding| encoding.decode_without_bom_handling_and_without_replacement(bytes));
    let dos = DOS_CODE_PAGES.iter().filter_map(|page| DECODING_TABLE_CP_MAP.get(page));
    windows.map(Cow::into_owned).chain(dos.filter_map(|table| table.decode_string_checked(bytes))).collect()
}

/// The lines of a text, ended by LF, CRLF or CR.
pub(crate) fn lines(mut rest: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let line;
        (line, rest) = first_line(rest)?;
        Some(line)
    })
}

/// With all that follows it.
#[inline]
pub(crate) fn first_line(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let (line, ending) = text.split_at(memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len()));
    (!text.is_empty()).then(|| (line, ending.strip_prefix(b"\r\n").or(ending.get(1..)).unwrap_or_default()))
}
