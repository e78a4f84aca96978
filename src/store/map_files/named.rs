//! Which of a set's files a map means: its `.osb` script, a sound or a picture.

use std::fs::File;
use std::path::Path;

use super::MapFiles;
use crate::base::diagnostic::Problem;
use crate::base::file_name::SOUND_EXTENSIONS;
use crate::formats::audio::AudioBytes;
use crate::formats::original::FileSet;
use crate::formats::osu::beatmap::Beatmap;
use crate::formats::osu::beatmap::limits::MAX_FILE_BYTES;
use crate::store::files::MIB;

impl MapFiles {
    /// The one that osu! names after the song. In a set that was renamed, one named like the map, or else any.
    pub fn script_for(&self, map: &str) -> Option<String> {
        let mut scripts = self.scripts();
        if scripts.len() > 1 {
            let beatmap = self.read(map, MAX_FILE_BYTES as u64).and_then(|bytes| Beatmap::parse(&bytes));
            let (wanted, map) = (beatmap.ok().map(|beatmap| plain(&song_name(&beatmap))), plain(map));
            scripts.sort_by_cached_key(|script| {
                let name = plain(&stem(script));
                (Some(&name) != wanted.as_ref(), if map.starts_with(&name) { name.len() } else { usize::MAX })
            });
        }
        scripts.into_iter().next()
    }

    /// As it is named, with an extension added, or with another one.
    pub fn sound_named(&self, name: &str) -> Option<String> {
        let stem = name.rsplit_once('.').filter(|(_, end)| !end.contains(['/', '\\'])).map(|(stem, _)| stem);
        let spellings = |name: &str| {
            let extended = SOUND_EXTENSIONS.map(|extension| format!("{name}.{extension}"));
            [name.to_owned()].into_iter().chain(extended)
        };
        [name].into_iter().chain(stem).flat_map(spellings).find(|file| self.contains(file))
    }

    /// A song, which is left on the disk if it is large.
    #[cfg_attr(web, allow(clippy::disallowed_methods, reason = "a page has no loose song to find"))]
    pub fn audio(&self, name: &str) -> Result<AudioBytes, Problem> {
        const SMALL_BYTES: u64 = 32 * MIB;
        /// A song in an archive has to be unpacked into memory.
        const MAX_PACKED_BYTES: u64 = 512 * MIB;
        let large = self.on_disk(name).and_then(|path| {
            let size = path.metadata().ok().filter(|about| about.len() > SMALL_BYTES)?.len();
            Some(AudioBytes::on_disk(File::open(path).ok()?, size.try_into().ok()?))
        });
        large.map_or_else(|| self.read(name, MAX_PACKED_BYTES).map(AudioBytes::in_memory), Ok)
    }

    /// As it is named, or with an extension added.
    pub fn picture_named(&self, name: &str) -> Option<String> {
        let guesses = ["", ".png", ".jpg", ".jpeg"].map(|extension| format!("{name}{extension}"));
        guesses.into_iter().find(|file| self.contains(file))
    }
}

/// `Artist - Title (Creator)`
fn song_name(map: &Beatmap) -> String {
    let (artist, title, creator) = (&map.metadata.artist, &map.metadata.title, &map.metadata.creator);
    let song = if artist.is_empty() { stem(&map.audio_file) } else { format!("{artist} - {title}") };
    if creator.is_empty() { song } else { format!("{song} ({creator})") }
}

fn stem(name: &str) -> String {
    Path::new(name).file_stem().unwrap_or_default().to_string_lossy().into()
}

/// Without the characters that a file's name cannot hold, which osu! leaves out or writes as `_`.
fn plain(name: &str) -> String {
    name.to_lowercase().replace(|letter| r#""*/:<>?\|_"#.contains(letter), "")
}

#[cfg(test)]
mod tests {
    use crate::store::map_files::Location;
    use crate::testing::folder_with;

    #[test]
    fn the_script_that_is_named_after_the_song_comes_first() {
        const MAP: &str = "Old - Name (Me) [Hard].osu";
        let text = b"osu file format v14\n[Metadata]\nArtist:We\nTitle:Re:Start?\nCreator:Me";
        let best_first =
            ["we - restart (me).osb", "Old - Name (Me).osb", "Old - Name (Me) [Hard].osb", "A.osb"];
        for first in 0..best_first.len() {
            let scripts = best_first[first..].iter().map(|&name| (name, &b""[..]));
            let folder = folder_with(&scripts.chain([(MAP, &text[..])]).collect::<Vec<_>>());
            let files = Location::Folder(folder.path().into()).open().unwrap();
            assert_eq!(files.script_for(MAP).unwrap(), best_first[first]);
        }
    }
}
