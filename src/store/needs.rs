//! The files of its set that a map needs, found or not.

use std::collections::{BTreeSet, HashSet};

use super::map::Map;
use super::map_files::MapFiles;
use crate::base::diagnostic::Problem;
use crate::base::text::{decode_text, lines};
use crate::formats::muse_dash::INFO_FILE;
use crate::formats::original::FileSet;
use crate::formats::osu::storyboard::Reader;

/// Of each kind. Each costs some looks at the disk.
const MAX_NAMES: usize = 20_000;
/// So many missing files are given with their line, since each is a search of the text.
const MAX_LOCATED: usize = 100;

/// From what a play can least do without.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Purpose {
    /// The edits, or an album's description: part of what the chart is.
    Chart,
    Song,
    Background,
    HitSound,
    Script,
    StoryboardSound,
    StoryboardPicture,
    /// Only osu! plays it.
    Video,
}

impl Purpose {
    const fn noun(self) -> &'static str {
        match self {
            Self::Chart | Self::Script => "file",
            Self::Song => "audio file",
            Self::Background => "background",
            Self::HitSound => "hit sound",
            Self::StoryboardSound => "storyboard's sample",
            Self::StoryboardPicture => "storyboard's picture",
            Self::Video => "video",
        }
    }
}

/// Both are sorted by purpose.
#[derive(Default)]
pub(crate) struct Needs {
    /// By names that the set finds.
    pub found: Vec<(Purpose, String)>,
    pub missing: Vec<(Purpose, Problem)>,
}

struct Search<'a> {
    map: &'a Map,
    /// The map and its script, each with its text in lower case.
    texts: Vec<(&'a str, String)>,
    sought: HashSet<String>,
    needs: Needs,
}

impl Needs {
    pub fn of(map: &Map) -> Self {
        let (files, mut reader, has_storyboard) =
            (&map.files, Reader::default(), map.original.has_storyboard());
        let script = has_storyboard.then(|| files.script_for(&map.name)).flatten();
        let mut search = Search { map, texts: Vec::new(), sought: HashSet::new(), needs: Self::default() };
        for name in [&map.name].into_iter().chain(&script).filter(|_| has_storyboard) {
            let bytes = files.read(name, map.format.max_bytes).unwrap_or_default();
            let text = decode_text(&bytes);
            reader.read(&text);
            search.texts.push((name, text.to_lowercase()));
        }
        let as_named = |files: &MapFiles, name: &str| files.contains(name).then(|| name.to_owned());
        let of_chart = if map.original.album().is_some() { INFO_FILE.into() } else { map.edits_name() };
        search.seek(Purpose::Chart, as_named(files, &of_chart).as_deref(), as_named);
        let audio = Some(map.chart.song.audio.trim()).filter(|name| !name.eq_ignore_ascii_case("virtual"));
        search.seek(Purpose::Song, audio, as_named);
        search.seek(Purpose::Background, map.original.listing().background, MapFiles::picture_named);
        search.seek_hit_sounds();
        search.seek(Purpose::Script, script.as_deref(), as_named);
        let (images, sounds) = reader.file_names();
        search.seek(Purpose::StoryboardSound, sounds.iter().map(String::as_str), MapFiles::sound_named);
        search.seek(Purpose::StoryboardPicture, images.iter().map(String::as_str), MapFiles::picture_named);
        search.seek(Purpose::Video, reader.video_names().iter().map(String::as_str), as_named);
        search.needs
    }
}

impl Search<'_> {
    fn seek<'a>(
        &mut self,
        purpose: Purpose,
        names: impl IntoIterator<Item = &'a str>,
        find: impl Fn(&MapFiles, &str) -> Option<String>,
    ) {
        for name in names.into_iter().filter(|name| !name.is_empty()).take(MAX_NAMES) {
            if self.sought.insert(name.replace('\\', "/").to_lowercase()) {
                match find(&self.map.files, name) {
                    Some(file) => self.needs.found.push((purpose, file)),
                    None => self.needs.missing.push((purpose, self.missing(purpose, name))),
                }
            }
        }
    }

    fn seek_hit_sounds(&mut self) {
        let map = self.map;
        let hits: HashSet<_> = map.original.hit_sounds().map(|hit| hit.sound).collect();
        let samples: BTreeSet<_> = hits
            .iter()
            .flat_map(|hit| hit.samples())
            .map(|sample| (sample.choices, sample.is_keysound))
            .collect();
        for (choices, is_keysound) in samples.iter().take(MAX_NAMES) {
            // A bank's sample that the set lacks is left to the skin, as the mapper meant.
            let name = choices.iter().find(|name| *is_keysound || map.files.sound_named(name).is_some());
            self.seek(Purpose::HitSound, name.map(String::as_str), MapFiles::sound_named);
        }
    }

    /// Names the first line that holds the file's name, where one does.
    fn missing(&self, purpose: Purpose, name: &str) -> Problem {
        let cause = format!("the {} \"{name}\" is missing", purpose.noun());
        let problem = Problem::new(cause, "add the file to the set, or correct or delete its name here");
        let leaf = name.rsplit(['/', '\\']).next().unwrap_or(name).to_lowercase();
        let mut texts = self.texts.iter().filter(|_| self.needs.missing.len() < MAX_LOCATED);
        let place = texts.find_map(|(file, text)| Some((file, &text[..text.find(&leaf)? + leaf.len()])));
        match place {
            Some((file, start)) => {
                problem.at_line(lines(start.as_bytes()).count() as u32).in_file(self.map.files.path_of(file))
            }
            None => problem.in_file(self.map.path()),
        }
    }
}
