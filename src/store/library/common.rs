//! What the difficulties of a set usually have in common. A large library has room for it only once.

use std::collections::VecDeque;
use std::sync::Arc;

use smol_str::SmolStr;

use super::text::fold;
use crate::store::map_files::Location;

/// A set's maps are read in a row, and seldom differ in more ways than this.
const MOST_RECENT: usize = 4;

/// Short texts take no memory beyond their fields.
#[derive(Debug, PartialEq)]
pub(crate) struct Common {
    pub location: Location,
    pub title: SmolStr,
    pub title_unicode: SmolStr,
    pub artist: SmolStr,
    pub artist_unicode: SmolStr,
    pub creator: SmolStr,
    pub mode: SmolStr,
    /// Tells apart two sets of one song by one mapper, such as its short and its full version.
    pub(super) set_id: Option<u32>,
    /// As the map names it.
    pub audio: SmolStr,
    pub background: Option<SmolStr>,
    /// The same for all difficulties of a song by one mapper, wherever their files are. It sorts by title.
    pub set_key: String,
    /// A line for each text from the title to the mode, and one for the tags, all folded.
    pub(super) search_text: Box<str>,
}

/// What a [`Common`] is made from.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Fields<'a> {
    pub location: &'a Location,
    pub title: &'a str,
    pub title_unicode: &'a str,
    pub artist: &'a str,
    pub artist_unicode: &'a str,
    pub creator: &'a str,
    pub mode: &'a str,
    pub tags: &'a str,
    pub set_id: Option<u32>,
    pub audio: &'a str,
    pub background: Option<&'a str>,
}

impl Common {
    pub(super) fn new(fields: Fields) -> Self {
        let Fields { title, title_unicode, artist, artist_unicode, creator, mode, tags, .. } = fields;
        let lines = [title, title_unicode, artist, artist_unicode, creator, mode, tags];
        let lines = lines.map(|line| line.split('\n').next().unwrap_or_default());
        Self {
            location: fields.location.clone(),
            title: title.into(),
            title_unicode: title_unicode.into(),
            artist: artist.into(),
            artist_unicode: artist_unicode.into(),
            creator: creator.into(),
            mode: mode.into(),
            set_id: fields.set_id,
            audio: fields.audio.into(),
            background: fields.background.map(Into::into),
            // Favourites are stored by this key, so its form is fixed.
            set_key: [title, artist, creator].join("\t").to_lowercase(),
            search_text: fold(&lines.join("\n")).into(),
        }
    }

    /// Tags are only ever searched, so they are kept as they are folded.
    pub(super) fn fields(&self) -> Fields<'_> {
        Fields {
            location: &self.location,
            title: &self.title,
            title_unicode: &self.title_unicode,
            artist: &self.artist,
            artist_unicode: &self.artist_unicode,
            creator: &self.creator,
            mode: &self.mode,
            tags: self.search_text.rsplit('\n').next().unwrap_or_default(),
            set_id: self.set_id,
            audio: &self.audio,
            background: self.background.as_deref(),
        }
    }
}

/// Gives maps that come in a row one [`Common`] between them, where they agree.
#[derive(Default)]
pub(super) struct Sharing(VecDeque<Arc<Common>>);

impl Sharing {
    pub fn share(&mut self, fields: Fields) -> Arc<Common> {
        let known =
            self.0.iter().find(|known| known.title == fields.title && known.fields() == fields).cloned();
        known.unwrap_or_else(|| {
            // Its tags may not have been folded yet.
            let new = Common::new(fields);
            let known = self.0.iter().find(|known| ***known == new).cloned();
            known.unwrap_or_else(|| {
                self.0.truncate(MOST_RECENT - 1);
                self.0.push_front(Arc::new(new));
                Arc::clone(&self.0[0])
            })
        })
    }
}
