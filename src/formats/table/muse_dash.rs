//! Muse Dash's custom albums, which play as they are charted.

use std::sync::Arc;

use super::MapFormat;
use crate::base::diagnostic::Warning;
use crate::formats::muse_dash::{self, Album, INFO_FILE, MAX_INFO_BYTES, Surroundings};
use crate::formats::original::{Listing, Original};

pub(super) const FORMAT: MapFormat = MapFormat {
    extension: muse_dash::EXTENSION,
    archives: &["mdm"],
    starts: &["*--", "#PLAYER ", "#GENRE ", "#TITLE ", "#BPM "],
    signature: None,
    max_bytes: muse_dash::MAX_FILE_BYTES,
    read: |set, name, converter| {
        let info = set.has(INFO_FILE).then(|| set.read(INFO_FILE, MAX_INFO_BYTES));
        let beside = Surroundings { info, has_file: &|name| set.has(name) };
        let album = Album::parse(name, &set.read(name, FORMAT.max_bytes)?, beside)?;
        Ok((converter.explain_album(&album)?, Arc::new(album)))
    },
};

impl Original for Album {
    fn listing(&self) -> Listing<'_> {
        Listing {
            mode: "muse-dash",
            title_unicode: &self.own_title,
            host: &self.host,
            tags: format!("{} {}", self.song.creator, self.tags),
            background: self.cover,
            ..Listing::default()
        }
    }

    fn warnings(&self) -> Vec<(&Warning, &'static str)> {
        self.warnings.iter().map(|(warning, fix)| (warning, *fix)).collect()
    }

    fn album(&self) -> Option<&Album> {
        Some(self)
    }
}
