//! Packs of several sets, and archives with a bad entry.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::support::Sandbox;

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Its music is named for it, so that it cannot be found in another set.
fn map(title: &str) -> Vec<u8> {
    format!(
        "osu file format v14\n[General]\nAudioFilename: {title}.ogg\n[Metadata]\nTitle:{title}\nArtist:Packed\n\
         [TimingPoints]\n0,500\n[HitObjects]\n0,0,1000,1,0\n"
    )
    .into()
}

fn set(title: &str) -> Vec<u8> {
    zip(&[("map.osu", &map(title)), (&format!("{title}.ogg"), b"music")])
}

fn titles(sandbox: &Sandbox) -> Vec<String> {
    let rows = sandbox.run(&["list", "artist=Packed", "--json"]).json();
    let rows = rows.as_array().unwrap().iter().inspect(|row| assert_eq!(row["has_audio"], true, "{row}"));
    rows.map(|row| row["title"].as_str().unwrap().into()).collect()
}

#[test]
fn a_pack_imports_whole_and_only_once() {
    let sandbox = Sandbox::new();
    let album =
        zip(&[("map1.bms", b"#TITLE G\n#ARTIST Packed\n#BPM 90\n#00114:01"), ("music.ogg", b"music")]);
    let pack = zip(&[
        ("Pack/a.osz", &set("A")),
        ("Pack/more.zip", &zip(&[("b.OLZ", &set("B")), ("g.mdm", &album)])),
        ("Pack/._a.osz", b"litter"),
        ("readme.txt", b"hello"),
    ]);
    sandbox.write("pack.zip", pack);
    let folders = zip(&[
        ("c.osu", &map("C")),
        ("C.ogg", b"music"),
        ("One/map.osu", &map("D")),
        ("one/d.ogg", b"music"),
        ("Deep\\Two\\map.osu", &map("E")),
        ("Deep\\Two\\E.ogg", b"music"),
        ("f.osz", &set("F")),
    ]);
    sandbox.write("folders.osz", folders);
    sandbox.write("a.osz", set("A"));

    let first = sandbox.run(&["import", "pack.zip", "folders.osz"]).exits(0);
    assert_eq!((first.stdout.matches("Imported").count(), &*first.stderr), (7, ""));
    assert_eq!(titles(&sandbox), ["A", "B", "C", "D", "E", "F", "G"]);
    let second = sandbox.run(&["import", "pack.zip", "folders.osz", "a.osz"]).exits(0);
    assert_eq!(second.stdout.matches("already").count(), 8);
    assert_eq!(sandbox.path("home/songs").read_dir().unwrap().count(), 7);
    sandbox.run(&["convert", "pack.zip"]).refuses(&["pack of mapsets", "beatlane import"]);
}

#[test]
fn a_broken_set_of_a_pack_is_named_and_the_others_come_in() {
    let sandbox = Sandbox::new();
    let deep = (0..4).fold(set("Deep"), |inner, _| zip(&[("again.zip", &inner)]));
    let no_map = zip(&[("map.osu", b"<html>")]);
    sandbox.write(
        "pack.zip",
        zip(&[("x.osz", b"<html>"), ("y.osz", &no_map), ("z.zip", &deep), ("a.osz", &set("A"))]),
    );
    sandbox.run(&["import", "pack.zip"]).refuses(&[
        "x.osz: the archive is broken",
        "y.osz",
        "inside 3 others",
    ]);
    assert_eq!(titles(&sandbox), ["A"]);
}

#[test]
fn an_archive_with_one_bad_entry_plays_with_a_warning() {
    let sandbox = Sandbox::new();
    let mut bytes = zip(&[("map.osu", &map("A")), ("A.ogg", b"music"), ("video.avi", b"video")]);
    let header = bytes.windows(4).rposition(|signature| signature == b"PK\x03\x04").unwrap();
    bytes[header] = 0;
    sandbox.write("set.osz", bytes);
    for command in ["convert", "import"] {
        let stderr = sandbox.run(&[command, "set.osz"]).exits(0).stderr;
        assert!(stderr.starts_with("warning:") && stderr.contains("video.avi"), "{stderr}");
    }
    let report = sandbox.run(&["check", "set.osz", "--json"]).json();
    let problems = report["problems"].as_array().unwrap();
    assert!(problems.iter().any(|problem| problem["file"].as_str().unwrap().ends_with("video.avi")));
    assert_eq!(titles(&sandbox), ["A"]);
}
