//! Which `.osb` file belongs to a map.

use std::path::Path;

use crate::formats::original::FileSet;
use crate::formats::osu::beatmap::Beatmap;
use crate::formats::osu::beatmap::limits::MAX_FILE_BYTES;
use crate::store::map_files::MapFiles;

/// The one that osu! names after the song. In a set that was renamed, one named like the map, or else any.
pub(super) fn script_for(files: &MapFiles, map: &str) -> Option<String> {
    let mut scripts = files.scripts();
    if scripts.len() > 1 {
        let beatmap = files.read(map, MAX_FILE_BYTES as u64).and_then(|bytes| Beatmap::parse(&bytes));
        let (wanted, map) = (beatmap.ok().map(|beatmap| plain(&song_name(&beatmap))), plain(map));
        scripts.sort_by_cached_key(|script| {
            let name = plain(&stem(script));
            (Some(&name) != wanted.as_ref(), if map.starts_with(&name) { name.len() } else { usize::MAX })
        });
    }
    scripts.into_iter().next()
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
    use super::*;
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
            assert_eq!(script_for(&files, MAP).unwrap(), best_first[first]);
        }
    }
}
