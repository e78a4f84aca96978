//! Small maps and archives for tests.

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

/// A standard map of `circles` quarter notes.
pub(crate) fn osu(title: &str, difficulty: &str, bpm: u32, circles: u32) -> String {
    let beat = 60_000.0 / f64::from(bpm);
    let circle = |n| format!("{},192,{},1,0\n", n * 97 % 512, 1000 + (f64::from(n) * beat) as u32);
    format!(
        "osu file format v14\n[General]\nAudioFilename: song.ogg\n[Metadata]\nTitle:{title}\nArtist:Tester\n\
         Creator:Mapper\nVersion:{difficulty}\nTags:sample\n[TimingPoints]\n1000,{beat},4,1,0,100,1,0\n[HitObjects]\n{}",
        (0..circles).map(circle).collect::<String>()
    )
}

pub(crate) fn zip(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let options = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        zip.start_file(*name, options).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub(crate) fn write(path: &Path, contents: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, contents).unwrap();
}
