//! One map as editors and spreadsheets save it.

use encoding_rs::{Encoding, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

use super::*;
use crate::base::text::decode_text;

/// The map without what depends on the bytes that it was saved as.
fn content(bytes: impl AsRef<[u8]>) -> Beatmap {
    let mut map = parse(bytes);
    map.source_hash.clear();
    map.objects.iter_mut().for_each(|object| object.line = 0);
    map
}

fn each_line(change: impl Fn(&str) -> String) -> String {
    EVERY_SHAPE.lines().map(|line| change(line) + "\n").collect()
}

fn each_row(change: impl Fn(&str) -> String) -> String {
    let is_row = |line: &str| {
        line.starts_with(|c: char| c.is_ascii_digit()) && !line.contains(".wav") && !line.contains(".jpg")
    };
    each_line(|line| if is_row(line) { change(line) } else { line.into() })
}

#[test]
fn every_encoding_gives_the_same_map() {
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let marked = format!("\u{feff}{EVERY_SHAPE}");
    for bytes in [
        marked.clone().into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        SHIFT_JIS.encode(EVERY_SHAPE).0.into_owned(),
    ] {
        assert_eq!(decode_text(&bytes), EVERY_SHAPE);
        assert_eq!(content(&bytes), content(EVERY_SHAPE));
    }
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let cause = Beatmap::parse(&utf16(EVERY_SHAPE, order)).unwrap_err().cause;
        assert_eq!(cause, "the text is UTF-16 with no byte-order mark");
    }
}

#[test]
fn legacy_encodings_give_their_own_script() {
    let western = "Cafés de l’été,Motörhead,don’t,Pokémon,80’s,’Til,À la,Él,ça,“Hi”,A – B,Canção,Größe,ÄÖ";
    let japanese = "東方の夜,雨,心,凛,紅蓮,薔薇,ハナ,東方Project";
    let saved = |title, encoding: &'static Encoding| {
        content(encoding.encode(&EVERY_SHAPE.replace("リスタート", title)).0)
    };
    for (titles, encoding) in
        [(western, WINDOWS_1252), ("Кино,Группа крови", WINDOWS_1251), (japanese, SHIFT_JIS)]
    {
        for title in titles.split(',') {
            assert_eq!(saved(title, encoding).metadata.title_unicode, title);
        }
    }
    // One short word may be too little to tell its script by, and then costs only its own spelling.
    for (title, encoding) in
        [("Œuvre", WINDOWS_1252), ("ДДТ", WINDOWS_1251), ("桜", SHIFT_JIS), ("☆", SHIFT_JIS)]
    {
        assert_eq!(saved(title, encoding).objects, content(EVERY_SHAPE).objects);
    }
}

#[test]
fn line_endings_keep_line_numbers() {
    for ending in ["\r\n", "\r"] {
        assert_eq!(parse(EVERY_SHAPE.replace('\n', ending)).objects, parse(EVERY_SHAPE).objects);
    }
}

#[test]
fn every_layout_gives_the_same_map() {
    let shout_keys = |line: &str| match line.split_once(':') {
        Some((key, value)) if !line.contains(',') => format!(" {} :{value}", key.to_uppercase()),
        _ if line.starts_with('[') => line.to_uppercase().replace('[', " [ "),
        _ => line.into(),
    };
    for (form, text) in [
        ("junk before the header", format!("\n  \nMy map, final\n\u{1a}{EVERY_SHAPE}")),
        ("no header", EVERY_SHAPE.replace("osu file format v14", "")),
        ("capitals and padding", each_line(shout_keys)),
        ("a decimal comma in a setting", EVERY_SHAPE.replace(":6.5", ":6,5").replace(":1.4", ": 1,4")),
        ("comments", each_row(|row| format!("// a note\n{row} // another"))),
        ("spaces after commas", each_row(|row| row.replace(',', ", "))),
        ("semicolons", each_row(|row| row.replace(',', ";").replace('.', ","))),
        ("tabs", each_row(|row| row.replace(',', "\t"))),
        ("quoted cells", each_row(|row| format!("\"{}\"", row.replace(',', "\",\"")))),
        ("padded rows", each_line(|line| format!("{line},,,"))),
    ] {
        assert_eq!(content(text), content(EVERY_SHAPE), "{form}");
    }
}

#[test]
fn a_decimal_comma_among_commas_is_named_as_ambiguous() {
    let map = parse(EVERY_SHAPE.replace("500.5", "500,5"));
    assert!(
        map.warnings().iter().any(|warning| warning.line == 27 && warning.message.contains("decimal comma"))
    );
}
