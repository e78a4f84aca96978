use std::io::{self, Write};

use encoding_rs::{SHIFT_JIS, WINDOWS_1252};
use tempfile::TempDir;
use zip::write::SimpleFileOptions;

use super::*;
use crate::store::files::MIB;
use crate::testing::folder_with;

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
    for number in 0..=archive::MAX_ENTRIES {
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
