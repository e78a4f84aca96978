//! What the library knows of one difficulty.

use std::ops::Deref;
use std::sync::Arc;

use smol_str::SmolStr;

use super::common::{Common, Fields};
use crate::base::diagnostic::Problem;
use crate::base::hash::{Md5, md5};
use crate::base::time::{SongTime, Span};
use crate::engine::chart::Level;
use crate::engine::goals::Goals;
use crate::formats::convert::Converter;
use crate::formats::original::FileSet;
use crate::formats::table;
use crate::store::map::Map;
use crate::store::map_files::MapFiles;

/// Longer texts are cut, so that no map can fill the memory of a library of thousands.
const MAX_TEXT_CHARS: usize = 250;
const MAX_TAG_CHARS: usize = 1000;

/// The [`Common`] fields read as its own.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry {
    pub(super) common: Arc<Common>,
    /// The map's file in its set.
    pub name: Box<str>,
    /// The hash of that file and its edits, by which scores and offsets know the map.
    pub hash: String,
    /// By which collections know it. Only a scan fills it in.
    pub(super) md5: Md5,
    pub difficulty: SmolStr,
    /// The library lists maps as mapped. Only song select and a journey have entries for levels.
    pub level: Option<Level>,
    pub stars: f64,
    pub bpm: f64,
    pub length: Span,
    pub objects: u32,
    pub goals: Goals,
    pub has_audio: bool,
    pub preview: SongTime,
    /// When its file last changed, in nanoseconds since 1970; 0 for a bundled map.
    pub(super) added: i64,
}

impl Deref for Entry {
    type Target = Common;

    fn deref(&self) -> &Common {
        &self.common
    }
}

impl Entry {
    pub(super) fn read(files: &MapFiles, name: &str, added: i64) -> Result<Self, Problem> {
        let bytes = files.read(name, table::by_name(name.as_ref()).unwrap_or(table::USUAL).max_bytes)?;
        let md5 = md5(&bytes);
        let map = Map::load(&files.clone().holding(name, bytes), name, Converter::NEWEST)?;
        Ok(Self { added, md5, ..Self::of(&map) })
    }

    pub fn of(map: &Map) -> Self {
        let (chart, song, listing) = (&map.chart, &map.chart.song, map.original.listing());
        let text = |choices: &[&str]| {
            let first = choices.iter().map(|text| text.trim()).find(|text| !text.is_empty());
            first.unwrap_or_default().chars().take(MAX_TEXT_CHARS).collect::<String>()
        };
        let (start, end) = (chart.start(), chart.end());
        let common = Common::new(Fields {
            location: &map.files.location,
            title: &text(&[&song.title, listing.title_unicode, &map.name]),
            title_unicode: &text(&[listing.title_unicode]),
            artist: &text(&[&song.artist, listing.artist_unicode]),
            artist_unicode: &text(&[listing.artist_unicode]),
            creator: &text(&[listing.host, &song.creator]),
            mode: listing.mode,
            tags: &listing.tags.chars().take(MAX_TAG_CHARS).collect::<String>().replace('\n', " "),
            set_id: listing.set_id,
            audio: &text(&[&song.audio]),
            background: listing.background.map(|name| text(&[name])).as_deref(),
        });
        Self {
            common: Arc::new(common),
            name: map.name.as_str().into(),
            hash: crate::store::scores::map_key(chart),
            md5: Md5::default(),
            difficulty: text(&[map.difficulty()]).into(),
            level: chart.level,
            stars: chart.stars.filter(|stars| stars.is_finite()).unwrap_or_default(),
            bpm: chart.average_bpm.filter(|bpm| bpm.is_finite()).unwrap_or_default(),
            length: end - start,
            objects: chart.objects().len() as u32,
            goals: Goals::of(chart),
            has_audio: map.files.contains(&song.audio),
            preview: listing.preview.unwrap_or(start + (end - start) * 2 / 5),
            added: 0,
        }
    }

    /// The same for every version of one difficulty.
    pub(super) fn lineage(&self) -> (&str, Option<u32>, &str, &str) {
        (&self.set_key, self.set_id, &self.mode, &self.difficulty)
    }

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
