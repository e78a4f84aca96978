//! Replaces parts of a running show's media, when their files have been saved.

use std::sync::Arc;

use super::media::load_song;
use super::{Media, OwnSounds, Show, backdrop_for};
use crate::base::diagnostic::Problem;
use crate::client::audio::Music;
use crate::client::backdrop::Footage;
use crate::client::context::Context;
use crate::formats::original::Original;
use crate::session::preview::Stale;
use crate::session::settings::Settings;
use crate::store::map::Map;

/// What is `None` stays as it is. A song that cannot be read is silent, as it would be for a player.
pub(crate) struct Parts {
    pub song: Option<Result<Music, Problem>>,
    original: Arc<dyn Original>,
    pub footage: Option<Footage>,
    pub own_sounds: Option<OwnSounds>,
}

impl Parts {
    pub fn load(map: &Map, settings: &Settings, stale: Stale) -> Self {
        Self {
            song: stale.song.then(|| load_song(map)),
            original: map.original.clone(),
            footage: stale.pictures.then(|| Media::pictures_only(map, settings).footage),
            own_sounds: (stale.hit_sounds && settings.audio.map_hit_sounds).then(|| OwnSounds::load(map)),
        }
    }

    /// Those that are worth a word.
    pub fn names(&self) -> Option<&'static str> {
        match (matches!(self.song, Some(Ok(_))), self.footage.is_some()) {
            (true, true) => Some("audio and the storyboard"),
            (true, false) => Some("audio"),
            (false, true) => Some("storyboard"),
            (false, false) => None,
        }
    }
}

impl Show {
    /// A new song plays from the next [`Self::load_song`]. Gives whether other sounds may differ.
    pub fn replace(&mut self, context: &mut Context, parts: Parts) -> bool {
        let Parts { song, original, footage, own_sounds } = parts;
        let own_sounds = own_sounds.filter(|new| !(new.is_empty() && self.voices.own.is_empty()));
        let sounds_differ = footage.is_some() || own_sounds.is_some();
        self.original = original;
        if let Some(song) = song {
            self.song = song.unwrap_or_else(|_| Music::silent());
        }
        if let Some(footage) = footage {
            (self.backdrop, self.hints) = backdrop_for(context, footage);
        }
        if let Some(own_sounds) = own_sounds {
            self.voices.own = own_sounds;
        }
        sounds_differ
    }
}
