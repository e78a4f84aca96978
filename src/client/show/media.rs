//! All that a map brings beside its chart, read and decoded off the main thread.

use std::sync::Arc;

use super::OwnSounds;
use crate::base::diagnostic::Problem;
use crate::client::audio::Music;
use crate::client::backdrop::{Footage, Wanted};
use crate::formats::original::Original;
use crate::formats::table::chart_file::ChartOnly;
use crate::session::settings::Settings;
use crate::store::map::Map;

pub(crate) struct Media {
    pub song: Music,
    /// Why the song is silent.
    pub notice: Option<Problem>,
    pub(super) original: Arc<dyn Original>,
    pub footage: Footage,
    pub own_sounds: OwnSounds,
}

impl Media {
    /// For a replay whose map is not at hand.
    pub fn silent(notice: Option<Problem>) -> Self {
        Self {
            song: Music::silent(),
            notice,
            original: Arc::new(ChartOnly::default()),
            footage: Footage::default(),
            own_sounds: OwnSounds::default(),
        }
    }

    /// Never fails: what cannot be read is left out.
    pub fn load(map: &Map, settings: &Settings) -> Self {
        let own_sounds =
            if settings.audio.map_hit_sounds { OwnSounds::load(map) } else { OwnSounds::default() };
        let media = Self { own_sounds, ..Self::pictures_only(map, settings) };
        match load_song(map) {
            Ok(song) => Self { song, ..media },
            Err(problem) => Self { notice: Some(problem), ..media },
        }
    }

    pub fn pictures_only(map: &Map, settings: &Settings) -> Self {
        let wanted = match (settings.look.map_pictures, settings.look.storyboard) {
            (false, _) => Wanted::Nothing,
            (true, false) => Wanted::Background,
            (true, true) => Wanted::Storyboard,
        };
        let footage = map.original.has_storyboard().then(|| Footage::load(&map.files, &map.name, wanted));
        Self { original: map.original.clone(), footage: footage.unwrap_or_default(), ..Self::silent(None) }
    }
}

pub(super) fn load_song(map: &Map) -> Result<Music, Problem> {
    let name = map.chart.song.audio.trim();
    let song = if name.is_empty() || name.eq_ignore_ascii_case("virtual") {
        Err(Problem::new("the map names no audio file", "set its AudioFilename, if it has a song")
            .in_file(map.path()))
    } else {
        Music::load(&map.files, name)
    };
    song.map_err(|mut problem| {
        problem.cause += "; playing with hit sounds only";
        problem
    })
}
