//! One difficulty, for the guests of a race.

use zip::CompressionMethod;

use super::Packer;
use crate::base::diagnostic::Problem;
use crate::store::map::Map;
use crate::store::needs::{Needs, Purpose};

/// An `.osz` of at most `max_bytes`. Pictures and samples that do not fit or cannot be read are left out.
pub(crate) fn difficulty(map: &Map, max_bytes: usize) -> Result<Vec<u8>, Problem> {
    if map.is_chart_file() {
        return Err(Problem::new("a chart file is no mapset that could be sent", "choose its map")
            .in_file(map.path()));
    }
    // Music and pictures are compressed already.
    let mut packer = Packer::new(&map.files, max_bytes, CompressionMethod::Stored);
    packer.add_map(map)?;
    for (purpose, name) in Needs::of(map).found {
        match purpose {
            Purpose::Chart | Purpose::Song => packer.add(&name)?,
            Purpose::Video => {}
            _ => _ = packer.add(&name),
        }
    }
    packer.finish()
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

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
