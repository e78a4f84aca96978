//! What the library knows of one difficulty.

use super::query::search_text;
use crate::base::diagnostic::Problem;
use crate::base::hash::{Md5, md5};
use crate::base::time::{SongTime, Span};
use crate::engine::chart::Level;
use crate::formats::convert::Converter;
use crate::store::map::Map;
use crate::store::map_files::{Location, MapFiles};

/// Longer texts are cut, so that no map can fill the memory of a library of thousands.
const MAX_TEXT_CHARS: usize = 250;
const MAX_TAG_CHARS: usize = 1000;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry {
    pub location: Location,
    /// The map's file in it.
    pub name: String,
    /// The SHA-256 of that file, by which scores and offsets know the map.
    pub hash: String,
    /// By which collections know it. Only a scan fills it in.
    pub(super) md5: Md5,
    pub title: String,
    pub title_unicode: String,
    pub artist: String,
    pub artist_unicode: String,
    pub creator: String,
    pub difficulty: String,
    /// The library lists maps as mapped. Only song select and a journey have entries for levels.
    pub level: Option<Level>,
    pub(super) tags: String,
    /// Tells apart two sets of one song by one mapper, such as its short and its full version.
    pub(super) set_id: Option<u32>,
    pub mode: String,
    pub stars: f64,
    pub bpm: f64,
    pub length: Span,
    pub objects: u32,
    /// As the map names it.
    pub audio: String,
    pub has_audio: bool,
    pub preview: SongTime,
    pub background: Option<String>,
    /// When its file last changed, in nanoseconds since 1970; 0 for a bundled map.
    pub(super) added: i64,
    /// The same for all difficulties of a song by one mapper, wherever their files are. It sorts by title.
    pub set_key: String,
    pub(super) search_text: String,
}

impl Entry {
    pub(super) fn read(files: &MapFiles, name: &str, added: i64) -> Result<Self, Problem> {
        let map = Map::load(files, name, Converter::NEWEST)?;
        Ok(Self { added, md5: md5(&map.source()?), ..Self::of(&map) })
    }

    pub fn of(map: &Map) -> Self {
        let (chart, song, listing) = (&map.chart, &map.chart.song, map.original.listing());
        let text = |choices: &[&str]| {
            let first = choices.iter().map(|text| text.trim()).find(|text| !text.is_empty());
            first.unwrap_or_default().chars().take(MAX_TEXT_CHARS).collect::<String>()
        };
        let (start, end) = (chart.start(), chart.end());
        let entry = Self {
            location: map.files.location.clone(),
            name: map.name.clone(),
            hash: crate::store::scores::map_key(chart),
            md5: Md5::default(),
            title: text(&[&song.title, listing.title_unicode, &map.name]),
            title_unicode: text(&[listing.title_unicode]),
            artist: text(&[&song.artist, listing.artist_unicode]),
            artist_unicode: text(&[listing.artist_unicode]),
            creator: text(&[listing.host, &song.creator]),
            difficulty: text(&[map.difficulty()]),
            level: chart.level,
            tags: listing.tags.chars().take(MAX_TAG_CHARS).collect(),
            set_id: listing.set_id,
            mode: listing.mode.into(),
            stars: chart.stars.filter(|stars| stars.is_finite()).unwrap_or_default(),
            bpm: chart.average_bpm.filter(|bpm| bpm.is_finite()).unwrap_or_default(),
            length: end - start,
            objects: chart.objects().len() as u32,
            audio: text(&[&song.audio]),
            has_audio: map.files.contains(&song.audio),
            preview: listing.preview.unwrap_or(start + (end - start) * 2 / 5),
            background: listing.background.map(|name| text(&[name])),
            added: 0,
            set_key: String::new(),
            search_text: String::new(),
        };
        entry.indexed()
    }

    /// Fills in what follows from the other fields.
    pub(super) fn indexed(self) -> Self {
        // Favourites are stored by this key, so its form is fixed.
        let set_key = format!("{}\t{}\t{}", self.title, self.artist, self.creator).to_lowercase();
        Self { set_key, search_text: search_text(&self), ..self }
    }

    /// The same for every version of one difficulty.
    pub(super) fn lineage(&self) -> (&str, Option<u32>, &str, &str) {
        (&self.set_key, self.set_id, &self.mode, &self.difficulty)
    }

    #[cfg(feature = "client")]
    pub fn load(&self, converter: Converter) -> Result<Map, Problem> {
        Map::load(&self.location.open()?, &self.name, converter)
    }

    /// Its difficulty, with its level.
    #[cfg(feature = "client")]
    pub fn difficulty_label(&self) -> String {
        crate::engine::chart::difficulty_label(&self.difficulty, self.level)
    }

    /// Its length as `m:ss`.
    pub fn length_text(&self) -> String {
        (SongTime::ZERO + self.length).clock_form()
    }
}
