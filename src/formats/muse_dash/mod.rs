//! Reads Muse Dash's custom albums: an `info.json`, music, a cover, and a BMS file for each difficulty.

mod codes;
mod info;
mod lines;
mod notes;
#[cfg(test)]
mod tests;
mod timing;

pub(crate) use codes::{BossCue, Enemy};
pub(crate) use notes::{Cue, Note};
pub(crate) use timing::Tempo;

use crate::base::diagnostic::{Problem, Warning};
use crate::base::hash::sha256_hex;
use crate::base::text::{decode_text, shortened};
use crate::engine::chart::Song;
use info::Info;
use lines::Lines;

pub(crate) const EXTENSION: &str = "bms";
pub(crate) const INFO_FILE: &str = "info.json";
/// A long chart is about 50 KiB, and an `info.json` 1 KiB.
pub(crate) const MAX_FILE_BYTES: u64 = 16 << 20;
pub(crate) const MAX_INFO_BYTES: u64 = 1 << 20;
/// Further warnings are only counted.
const MAX_WARNINGS: usize = 1000;

/// Those of `map1.bms` to `map5.bms`.
const DIFFICULTIES: [&str; 5] = ["Easy", "Hard", "Master", "Hidden", "Extra"];
const MUSIC_FILES: [&str; 4] = ["music.ogg", "music.mp3", "music.wav", "music.flac"];
const COVER_FILES: [&str; 5] = ["cover.png", "cover.gif", "cover.jpg", "cover.jpeg", "cover.webp"];

/// What lies beside a BMS file.
pub(crate) struct Surroundings<'a> {
    /// The bytes of `info.json`, if there is one.
    pub info: Option<Result<Vec<u8>, Problem>>,
    pub has_file: &'a dyn Fn(&str) -> bool,
}

/// One difficulty of an album.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Album {
    pub song: Song,
    /// The title in its own script.
    pub own_title: String,
    /// Who charted the album as a whole. A difficulty may be a guest's.
    pub host: String,
    /// As Muse Dash shows it, usually from 1 to 12.
    pub level: String,
    pub tags: String,
    pub cover: Option<&'static str>,
    /// Never empty. These three are sorted by time.
    pub tempos: Vec<Tempo>,
    pub notes: Vec<Note>,
    pub cues: Vec<Cue>,
    /// Each with what to do about it.
    pub warnings: Vec<(Warning, &'static str)>,
}

#[derive(Default)]
struct Warnings {
    listed: Vec<(Warning, &'static str)>,
    unlisted: usize,
}

impl Warnings {
    /// Line 0 is the whole file.
    fn add(&mut self, line: u32, message: impl Into<String>, fix: &'static str) {
        if self.listed.len() < MAX_WARNINGS {
            self.listed.push((Warning::at_line(line, message), fix));
        } else {
            self.unlisted += 1;
        }
    }

    fn finish(mut self) -> Vec<(Warning, &'static str)> {
        if self.unlisted > 0 {
            let rest = Warning::whole_file(format!("there are {} more faults", self.unlisted));
            self.listed.push((rest, "mend the lines listed, and check again"));
        }
        self.listed.sort_by_key(|(warning, _)| warning.line_number().unwrap_or(u32::MAX));
        self.listed
    }
}

impl Album {
    /// Reads the BMS file `name`. A bad line is skipped with a warning, and so is a bad `info.json`.
    pub fn parse(name: &str, bytes: &[u8], beside: Surroundings<'_>) -> Result<Self, Problem> {
        let (text, mut warnings) = (decode_text(bytes), Warnings::default());
        let lines = Lines::read(&text, &mut warnings)?;
        let clock = timing::Clock::of(&lines, &mut warnings)?;
        let (notes, cues) = notes::collect(&lines.marks, &clock, &mut warnings)?;
        if notes.is_empty() {
            warnings.add(0, "the chart has no objects", "place some in channels 13 and 14");
        }
        let info = beside.info.map(|bytes| Info::parse(&bytes?)).transpose().unwrap_or_else(|problem| {
            let message = format!("{INFO_FILE} is left out: {}", problem.cause);
            warnings.add(0, message, "correct it; until then the names come from the chart's own header");
            None
        });

        let slot = (1..=DIFFICULTIES.len()).find(|slot| name.eq_ignore_ascii_case(&format!("map{slot}.bms")));
        let stage = lines.header("GENRE").to_ascii_lowercase();
        if !stage.is_empty() && !stage.starts_with("scene_") && slot.is_none() {
            let message = "its #GENRE is no stage of Muse Dash, so it may be a chart for another game";
            warnings.add(0, message, "set it to a stage, such as scene_01");
        }

        let info = info.unwrap_or_default();
        let own = |key: &str| slot.map(|slot| info.text(&format!("{key}{slot}"))).unwrap_or_default();
        let first = |choices: &[&str]| {
            shortened(choices.iter().find(|text| !text.is_empty()).unwrap_or(&"")).into_owned()
        };
        let designers = ["", "1", "2", "3", "4", "5"].map(|slot| info.text(&format!("levelDesigner{slot}")));
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        // Outside an album, the music is where the editor's marker points.
        let mut music = MUSIC_FILES.into_iter().chain([lines.header("WAV10")]);
        let song = Song {
            title: first(&[&info.text("name_romanized"), &info.text("name"), lines.header("TITLE")]),
            artist: first(&[&info.text("author"), lines.header("ARTIST")]),
            creator: first(&[&own("levelDesigner"), &designers[0], lines.header("LEVELDESIGN")]),
            difficulty: slot.map_or(stem, |slot| DIFFICULTIES[slot - 1]).into(),
            audio: first(&[music.find(|name| (beside.has_file)(name)).unwrap_or(MUSIC_FILES[0])]),
            source_hash: sha256_hex(bytes),
        };
        Ok(Self {
            song,
            own_title: first(&[&info.text("name")]),
            host: first(&designers.each_ref().map(String::as_str)),
            level: first(&[&own("difficulty"), lines.header("PLAYLEVEL")]),
            tags: first(&[&info.text("searchTags")]),
            cover: COVER_FILES.into_iter().find(|name| (beside.has_file)(name)),
            tempos: clock.tempos(),
            notes,
            cues,
            warnings: warnings.finish(),
        })
    }
}
