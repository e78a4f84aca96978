use std::fs;
use std::io::{self, Write};

use encoding_rs::{BIG5, EUC_KR, GBK, IBM866, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
use proptest::prelude::{any, prop};
use tempfile::TempDir;
use zip::CompressionMethod;
use zip::write::SimpleFileOptions;

use super::*;
use crate::store::files::MIB;
use crate::testing::{check, folder_with};

fn zip_bytes(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(io::Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn open_archive(bytes: &[u8]) -> (TempDir, Result<MapFiles, Problem>) {
    let scratch = folder_with(&[("set.osz", bytes)]);
    let path = scratch.path().join("set.osz");
    (scratch, Location::Archive(path).open())
}

fn replace_all(bytes: &mut [u8], from: &[u8], to: &[u8]) {
    for at in memchr::memmem::find_iter(bytes, from).collect::<Vec<_>>() {
        bytes[at..at + to.len()].copy_from_slice(to);
    }
}

#[test]
fn a_folder_finds_names_in_any_spelling_and_nothing_outside() {
    let scratch = folder_with(&[("set/SB/Étoile.PNG", b"star"), ("secret", b"secret")]);
    let secret = scratch.path().join("secret");
    let files = Location::Folder(scratch.path().join("set")).open().unwrap();
    for name in ["sb/étoile.png", "SB\\Étoile.PNG", "\"sb\\\\ÉTOILE.png\"", "./sb/../sb/étoile.png"] {
        assert_eq!(files.read(name, MIB).unwrap(), b"star", "{name}");
    }
    for name in ["../secret", "sb\\..\\..\\secret", secret.to_str().unwrap(), "sb", ""] {
        assert!(files.read(name, MIB).is_err() && !files.contains(name), "{name}");
    }
}

#[test]
fn an_archive_may_have_a_top_folder_and_litter() {
    let entries: [(_, &[u8]); 5] = [
        ("__MACOSX/._a.osu", b"litter"),
        ("../evil.osu", b"evil"),
        ("Set/B.OSU", b"b"),
        ("Set/a.osu", b"a"),
        ("Set\\sb\\Star.png", b"star"),
    ];
    let (_scratch, files) = open_archive(&zip_bytes(&entries));
    let files = files.unwrap();
    assert_eq!(files.maps(), ["B.OSU", "a.osu"]);
    assert_eq!(files.read("SB/star.png", MIB).unwrap(), b"star");
}

#[test]
fn no_beatmap_of_an_archive_is_lost_in_silence() {
    let entries: [(_, &[u8]); 4] =
        [("Set/a.osu", b"a"), ("Set/A.osu", b"A"), ("set/b.osu", b"b"), ("Other/c.osu", b"c")];
    let (_scratch, files) = open_archive(&zip_bytes(&entries));
    let files = files.unwrap();
    assert_eq!(files.maps(), ["A.osu", "Other/c.osu", "a.osu", "b.osu"]);
    assert_eq!(["a.osu", "A.osu", "b.osu"].map(|name| files.read(name, MIB).unwrap()), [b"a", b"A", b"b"]);
    assert!(files.read("Other/c.osu", MIB).unwrap_err().cause.contains("several mapsets"));
}

#[test]
fn a_mapset_at_another_depth_is_named_too() {
    for first in ["a.osu", "Set/a.osu"] {
        let (_scratch, files) = open_archive(&zip_bytes(&[(first, b"a"), ("More/Other/c.osu", b"c")]));
        assert_eq!(files.unwrap().maps(), ["More/Other/c.osu", "a.osu"]);
    }
}

#[test]
fn a_pack_of_archives_is_told_apart() {
    assert!(open_archive(&zip_bytes(&[("Pack/a.osz", b"PK")])).1.unwrap_err().fix.contains("unzip"));
}

#[test]
fn archive_names_may_be_shift_jis_or_unflagged_utf8() {
    let mut bytes = zip_bytes(&[("JJJJ.ogg", b"legacy"), ("UUU.ogg", b"unflagged")]);
    replace_all(&mut bytes, b"JJJJ", &SHIFT_JIS.encode("見本").0);
    replace_all(&mut bytes, b"UUU", "夜".as_bytes());
    let (_scratch, files) = open_archive(&bytes);
    let files = files.unwrap();
    assert_eq!(files.read("見本.ogg", MIB).unwrap(), b"legacy");
    assert_eq!(files.read("夜.ogg", MIB).unwrap(), b"unflagged");
}

#[test]
fn a_name_too_short_to_tell_its_script_by_is_shift_jis_or_western() {
    for (name, encoding) in [("桜.ogg", SHIFT_JIS), ("☆.ogg", SHIFT_JIS), ("è.ogg", WINDOWS_1252)] {
        let stored = encoding.encode(name).0;
        let stand_in = "J".repeat(stored.len());
        let mut bytes = zip_bytes(&[(&stand_in, b"")]);
        replace_all(&mut bytes, stand_in.as_bytes(), &stored);
        assert!(open_archive(&bytes).1.unwrap().contains(name), "{name}");
    }
}

/// What each name may have become on its way.
fn other_spellings() -> Vec<(&'static str, Vec<u8>)> {
    let stored =
        |name, encoding: &'static encoding_rs::Encoding| (name, encoding.encode(name).0.into_owned());
    vec![
        stored("测试.mp3", GBK),
        stored("sb/乗.png", GBK),
        stored("功夫.mp3", BIG5),
        stored("노래.mp3", EUC_KR),
        stored("表.ogg", SHIFT_JIS),
        stored("Песня.mp3", WINDOWS_1251),
        stored("Żółć.mp3", WINDOWS_1250),
        ("ПЕСНЯ.MP3", IBM866.encode("песня.mp3").0.into_owned()),
        ("Grüße.mp3", b"Gr\x81\xe1e.mp3".to_vec()),
        ("caf\u{e9} \u{304c}.mp3", "cafe\u{301} \u{304b}\u{3099}.mp3".into()),
        ("cafe\u{301}.mp3", "CAF\u{c9}.mp3".into()),
        // Garbled by an unzip, and in the map.
        ("测试.mp3", "▓Γ╩╘.mp3".into()),
        ("café.mp3", "cafÃ©.mp3".into()),
        ("²âÊÔ.mp3", GBK.encode("测试.mp3").0.into_owned()),
    ]
}

#[test]
fn an_archive_finds_a_name_that_was_encoded_or_composed_otherwise() {
    for (name, stored) in other_spellings() {
        for top in ["", "Set/"] {
            let stand_in = "J".repeat(stored.len());
            let [map, other, song] = ["a.osu", "夜.mp3", &stand_in].map(|name| format!("{top}{name}"));
            let mut bytes = zip_bytes(&[(&map, b""), (&other, b"other")]);
            let mut zip = zip::ZipWriter::new_append(io::Cursor::new(&mut bytes)).unwrap();
            zip.start_file(song, SimpleFileOptions::default()).unwrap();
            zip.write_all(b"song").unwrap();
            zip.finish().unwrap();
            replace_all(&mut bytes, stand_in.as_bytes(), &stored);
            let (_scratch, files) = open_archive(&bytes);
            let files = files.unwrap();
            assert_eq!(files.read(name, MIB).as_deref(), Ok(&b"song"[..]), "{top}{name}");
            assert!(!files.contains("朝.mp3"));
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_folder_finds_a_name_that_was_encoded_or_composed_otherwise() {
    use std::os::unix::ffi::OsStrExt;
    for (name, stored) in other_spellings() {
        let scratch = folder_with(&[("sb/夜.mp3", b"other"), ("夜.mp3", b"other")]);
        fs::write(scratch.path().join(std::ffi::OsStr::from_bytes(&stored)), "song").unwrap();
        let files = Location::Folder(scratch.path().into()).open().unwrap();
        assert_eq!(files.read(name, MIB).as_deref(), Ok(&b"song"[..]), "{name}");
        assert!(!files.contains("朝.mp3"));
    }
}

const TEXT: &[u8] = b"la la la la la la la la";
/// Without a long match, Deflate64 is the same.
const DEFLATED: &[u8] = b"\xcb\x49\x54\xc8\xc1\x82\x00";
const LZMA: &[u8] =
    b"\x09\x04\x05\x00\x5d\x00\x00\x80\x00\x00\x36\x18\x40\x14\xfe\x93\x19\xf8\x3f\xff\xfe\x10\x78\x00";

/// `a.ogg` as a tool has packed it that the zip crate cannot stand in for.
fn packed_by(method: u16, packed: &[u8]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(io::Cursor::new(Vec::new()));
    zip.start_file("a.ogg", SimpleFileOptions::default().compression_method(CompressionMethod::Stored))
        .unwrap();
    zip.write_all(packed).unwrap();
    let mut bytes = zip.finish().unwrap().into_inner();
    let central = memchr::memmem::rfind(&bytes, b"PK\x01\x02").unwrap();
    for at in [8, central + 10] {
        bytes[at..][..2].copy_from_slice(&method.to_le_bytes());
        bytes[at + 6..][..4].copy_from_slice(&crc32fast::hash(TEXT).to_le_bytes());
        bytes[at + 14..][..4].copy_from_slice(&(TEXT.len() as u32).to_le_bytes());
    }
    bytes
}

fn every_method() -> Vec<Vec<u8>> {
    let written =
        [CompressionMethod::Stored, CompressionMethod::Bzip2, CompressionMethod::Ppmd, CompressionMethod::Xz];
    let written = written.map(|method| {
        let mut zip = zip::ZipWriter::new(io::Cursor::new(Vec::new()));
        zip.start_file("a.ogg", SimpleFileOptions::default().compression_method(method)).unwrap();
        zip.write_all(TEXT).unwrap();
        zip.finish().unwrap().into_inner()
    });
    let (deflate64, lzma, zstandard) = (9, 14, 93);
    let fastest = ruzstd::encoding::CompressionLevel::Fastest;
    let others = [
        packed_by(deflate64, DEFLATED),
        packed_by(lzma, LZMA),
        packed_by(zstandard, &ruzstd::encoding::compress_to_vec(TEXT, fastest)),
    ];
    written.into_iter().chain(others).collect()
}

#[test]
fn every_method_that_tools_write_is_read() {
    for (place, bytes) in every_method().iter().enumerate() {
        assert_eq!(open_archive(bytes).1.unwrap().read("a.ogg", MIB).as_deref(), Ok(TEXT), "{place}");
    }
    let unknown = open_archive(&packed_by(97, TEXT)).1.unwrap();
    assert!(unknown.damaged(Scrutiny::Headers)[0].cause.contains("does not know"));
}

#[test]
fn a_damaged_archive_gives_its_contents_or_an_error() {
    let changes = prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4);
    check(400, (prop::sample::select(every_method()), changes), |(mut bytes, changes)| {
        changes.iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = *byte);
        let read = open_archive(&bytes).1.and_then(|files| files.read("a.ogg", MIB));
        assert!(read.is_err() || read.as_deref() == Ok(TEXT));
    });
}

#[test]
fn one_bad_entry_costs_only_itself() {
    let sound = zip_bytes(&[("a.osu", b"map"), ("video.avi", TEXT), ("a.ogg", b"song")]);
    let [local, central] = [b"PK\x03\x04", b"PK\x01\x02"]
        .map(|signature| memchr::memmem::find_iter(&sound, signature).nth(1).unwrap());
    let (flags, checksum, offset) = (central + 8, central + 16, central + 45);
    for (at, scrutiny) in [
        (local, Scrutiny::Headers),
        (flags, Scrutiny::Headers),
        (offset, Scrutiny::Headers),
        (checksum, Scrutiny::Contents),
    ] {
        let mut bytes = sound.clone();
        bytes[at] ^= 1;
        let (_scratch, files) = open_archive(&bytes);
        let files = files.unwrap();
        assert_eq!(["a.osu", "a.ogg"].map(|name| files.read(name, MIB).unwrap()), [&b"map"[..], b"song"]);
        assert_eq!(files.damaged(scrutiny), [files.read("video.avi", MIB).unwrap_err()], "{at}");
    }
}

#[test]
fn an_entry_past_its_limit_is_refused_even_when_it_lies_about_its_size() {
    let size = 3 * MIB as u32;
    let mut bytes = zip_bytes(&[("a.osu", &vec![0; size as usize])]);
    assert!(open_archive(&bytes).1.unwrap().read("a.osu", MIB).unwrap_err().cause.contains("limit of 1 MiB"));
    replace_all(&mut bytes, &size.to_le_bytes(), &10_u32.to_le_bytes());
    assert!(open_archive(&bytes).1.unwrap().read("a.osu", MIB).is_err());
}

#[test]
fn an_archive_that_claims_to_unpack_to_too_much_is_refused() {
    let contents = [7; 0x1234];
    let mut bytes = zip_bytes(&[("a", &contents), ("b", &contents), ("c", &contents)]);
    replace_all(&mut bytes, &0x1234_u32.to_le_bytes(), &0xf000_0000_u32.to_le_bytes());
    assert!(open_archive(&bytes).1.unwrap_err().cause.contains("unpacks to"));
}

#[test]
fn an_archive_with_too_many_entries_is_refused() {
    let mut zip = zip::ZipWriter::new(io::Cursor::new(Vec::new()));
    for number in 0..=zip_file::MAX_ENTRIES {
        zip.add_directory(number.to_string(), SimpleFileOptions::default()).unwrap();
    }
    assert!(open_archive(zip.finish().unwrap().get_ref()).1.unwrap_err().cause.contains("60001 entries"));
}

#[test]
fn a_bundled_set_opens_by_its_location() {
    let path = Location::bundled_named("tutorial").unwrap().path();
    let set = Location::bundled_named(path.to_str().unwrap()).unwrap().open().unwrap();
    assert_eq!(set.maps(), ["tutorial.osu"]);
    assert!(set.read("Tutorial.OSU", MIB).unwrap().starts_with(b"osu file format"));
}
