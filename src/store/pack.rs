//! Packs one difficulty into an archive, with the files that it names and no others.

use std::collections::{BTreeSet, HashSet};
use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::map::Map;
use super::map_files::entry_name;
use crate::base::diagnostic::Problem;
use crate::base::text::decode_text;
use crate::formats::muse_dash::INFO_FILE;
use crate::formats::original::FileSet;
use crate::formats::osu::storyboard::Reader;
use crate::formats::table;

/// Both headers of an entry, beside its name, and enough for the archive's end.
const ENTRY_BYTES: usize = 256;
/// Each costs some looks at the disk.
const MAX_NAMES: usize = 20_000;

/// Those of the set's files that the map needs beside its own and its music, the most needed first.
fn extras(map: &Map) -> Vec<String> {
    let (files, mut reader) = (&map.files, Reader::default());
    let mut script = None;
    if map.original.has_storyboard() {
        script = files.script_for(&map.name);
        for name in script.iter().chain([&map.name]) {
            if let Ok(bytes) = files.read(name, map.format.max_bytes) {
                reader.read(&decode_text(&bytes));
            }
        }
    }
    let (images, sounds) = reader.file_names();
    let hits: HashSet<_> = map.original.hit_sounds().map(|hit| hit.sound).collect();
    let samples: BTreeSet<_> =
        hits.iter().flat_map(|hit| hit.samples()).map(|sample| sample.choices).collect();
    let samples = samples
        .iter()
        .take(MAX_NAMES)
        .filter_map(|choices| choices.iter().find_map(|name| files.sound_named(name)));
    let info = map.original.album().map(|_| INFO_FILE.to_owned());
    let background = map.original.listing().background.and_then(|name| files.picture_named(name));
    let sounds = sounds.iter().take(MAX_NAMES).filter_map(|name| files.sound_named(name));
    let images = images.iter().take(MAX_NAMES).filter_map(|name| files.picture_named(name));
    info.into_iter().chain(background).chain(samples).chain(script).chain(sounds).chain(images).collect()
}

/// An `.osz` of at most `max_bytes`. Pictures and samples that do not fit or cannot be read are left out.
pub(crate) fn difficulty(map: &Map, max_bytes: usize) -> Result<Vec<u8>, Problem> {
    if map.is_chart_file() {
        return Err(Problem::new("a chart file is no mapset that could be sent", "choose its map")
            .in_file(map.path()));
    }
    let (mut zip, mut room, mut packed) =
        (ZipWriter::new(Cursor::new(Vec::new())), max_bytes, BTreeSet::new());
    let failed = |error: &dyn std::error::Error| {
        Problem::new(format!("it cannot be packed: {error}"), "export it anew")
    };
    let mut add = |name: &str, entry: Option<String>| {
        let Some(entry) = entry.filter(|entry| packed.insert(entry.to_lowercase())) else { return Ok(()) };
        let left = room.saturating_sub(ENTRY_BYTES + 2 * entry.len());
        let bytes = map.files.read(name, left as u64)?;
        room = left - bytes.len();
        // Music and pictures are compressed already.
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        zip.start_file(entry, options).map_err(|error| failed(&error))?;
        zip.write_all(&bytes).map_err(|error| failed(&error))
    };
    // A map that was named by itself may have any extension.
    let is_listed = table::is_map(map.name.as_ref());
    add(&map.name, Some(if is_listed { map.name.clone() } else { format!("map.{}", map.format.extension) }))?;
    if map.files.contains(&map.chart.song.audio) {
        add(&map.chart.song.audio, entry_name(&map.chart.song.audio))?;
    }
    for name in extras(map) {
        let _ = add(&name, entry_name(&name));
    }
    zip.finish().map(Cursor::into_inner).map_err(|error| failed(&error).in_file(map.path()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::convert::Converter;
    use crate::store::map::MapSet;
    use crate::testing::folder_with;

    const MAP: &[u8] = b"osu file format v14\n[General]\nAudioFilename: Song.MP3\n[Events]\n0,0,\"bg.jpg\"\n\
        Video,0,\"film.avi\"\n[TimingPoints]\n0,500,4,2,1,100,1,0\n[HitObjects]\n0,0,1000,1,8\n0,0,2000,1,0,0:0:0:0:key.wav\n";

    #[test]
    fn it_holds_what_the_map_names_and_leaves_out_extras_before_the_music() {
        let folder = folder_with(&[
            ("hard.osu", MAP),
            ("easy.osu", MAP),
            ("song.mp3", &[0; 5000]),
            ("bg.jpg", &[0; 5000]),
            ("soft-hitclap.ogg", b"-"),
            ("soft-hitfinish.ogg", b"-"),
            ("key.wav", b"-"),
            ("set.osb", b"[Events]\nSprite,Foreground,Centre,\"sb\\star\",0,0\n F,0,0,9,1\nSample,0,0,\"../up.wav\",100"),
            ("sb/star.png", b"-"),
            ("film.avi", b"-"),
            ("letter.txt", b"-"),
        ]);
        let set = MapSet::open(&folder.path().join("hard.osu"), Converter::NEWEST).unwrap();
        let names = |max_bytes| {
            let bytes = difficulty(&set.maps[0], max_bytes).ok()?;
            assert!(bytes.len() <= max_bytes);
            let zip = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
            Some(zip.file_names().map(|name| name.unwrap().into_owned()).collect::<Vec<_>>().join(" "))
        };
        assert_eq!(
            names(20_000).unwrap(),
            "hard.osu Song.MP3 bg.jpg key.wav soft-hitclap.ogg set.osb sb/star.png"
        );
        assert_eq!(names(9000).unwrap(), "hard.osu Song.MP3 key.wav soft-hitclap.ogg set.osb sb/star.png");
        assert_eq!(names(4000), None);
    }
}
