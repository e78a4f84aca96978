//! All that a map brings beside its chart, read and decoded off the main thread.

use std::collections::HashMap;
use std::sync::Arc;

use crate::beatmap::Beatmap;
use crate::client::audio::{Sample, Song};
use crate::client::backdrop::Scenery;
use crate::diagnostic::Problem;
use crate::files::MIB;
use crate::map::Map;
use crate::settings::Settings;
use crate::time::SongTime;

const MAX_SAMPLE_BYTES: u64 = 16 * MIB;
/// A keysounded map has about a thousand.
const MAX_SAMPLES: usize = 5000;
const SAMPLE_EXTENSIONS: [&str; 4] = ["", ".wav", ".ogg", ".mp3"];

/// The map's own samples for one hit.
#[derive(Clone, Default)]
pub(super) struct OwnSounds {
    pub samples: Vec<(Sample, f32)>,
    /// Whether the plain hit is among them, and not only a whistle, finish or clap.
    pub replaces_ours: bool,
}

pub(crate) struct Media {
    pub song: Song,
    /// Why the song is silent.
    pub notice: Option<Problem>,
    pub(super) beatmap: Option<Arc<Beatmap>>,
    pub(super) scenery: Scenery,
    pub(super) own_sounds: HashMap<SongTime, OwnSounds>,
}

impl Media {
    /// For a replay whose map is not at hand.
    pub fn silent(notice: Option<Problem>) -> Self {
        Self {
            song: Song::silent(),
            notice,
            beatmap: None,
            scenery: Scenery::default(),
            own_sounds: HashMap::new(),
        }
    }

    /// Never fails: what cannot be read is left out, and said.
    pub fn load(map: &Map, settings: &Settings) -> Self {
        let beatmap = map.beatmap.as_ref().filter(|_| settings.audio.map_hit_sounds);
        let own_sounds = beatmap.map_or_else(HashMap::new, |beatmap| load_own_sounds(map, beatmap));
        let media = Self { own_sounds, ..Self::pictures_only(map, settings) };
        match load_song(map) {
            Ok(song) => Self { song, ..media },
            Err(problem) => Self { notice: Some(problem), ..media },
        }
    }

    pub fn pictures_only(map: &Map, settings: &Settings) -> Self {
        let scenery =
            map.beatmap.as_ref().map(|_| Scenery::load(&map.files, &map.name, settings.look.storyboard));
        Self { beatmap: map.beatmap.clone(), scenery: scenery.unwrap_or_default(), ..Self::silent(None) }
    }
}

pub(super) fn load_song(map: &Map) -> Result<Song, Problem> {
    let name = map.chart.song.audio.trim();
    let song = if name.is_empty() || name.eq_ignore_ascii_case("virtual") {
        Err(Problem::new("the map names no audio file", "set its AudioFilename, if it has a song")
            .in_file(map.path()))
    } else {
        Song::load(&map.files, name)
    };
    song.map_err(|mut problem| {
        problem.cause += "; playing with hit sounds only";
        problem
    })
}

pub(super) fn load_own_sounds(map: &Map, beatmap: &Beatmap) -> HashMap<SongTime, OwnSounds> {
    let mut decoded = HashMap::<String, Option<Sample>>::new();
    let mut sample = |name: String| {
        if decoded.len() >= MAX_SAMPLES && !decoded.contains_key(&name) {
            return None;
        }
        decoded.entry(name).or_insert_with_key(|name| load_sample(map, name)).clone()
    };
    let mut own_sounds = HashMap::new();
    for object in map.chart.objects().iter().filter(|object| object.is_target()) {
        own_sounds.entry(object.time).or_insert_with(|| {
            let (mut own, mut heard) = (OwnSounds::default(), Vec::new());
            for hit in beatmap.hit_sounds_at(object.time) {
                for name in hit.sample_names() {
                    let is_plain = hit.file == Some(&name) || name.contains("-hitnormal");
                    if let Some(sample) = (!heard.contains(&name)).then(|| sample(name.clone())).flatten() {
                        own.samples.push((sample, f32::from(hit.volume) / 100.0));
                        own.replaces_ours |= is_plain;
                        heard.push(name);
                    }
                }
            }
            own
        });
    }
    own_sounds.retain(|_, own| !own.samples.is_empty());
    own_sounds
}

fn load_sample(map: &Map, name: &str) -> Option<Sample> {
    let file = SAMPLE_EXTENSIONS
        .iter()
        .map(|extension| format!("{name}{extension}"))
        .find(|file| map.files.contains(file))?;
    Sample::decode(&file, map.files.read(&file, MAX_SAMPLE_BYTES).ok()?).ok()
}
