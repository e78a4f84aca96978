//! All that a map brings beside its chart, read and decoded off the main thread.

use std::collections::HashMap;
use std::sync::Arc;

use crate::base::diagnostic::Problem;
use crate::base::time::SongTime;
use crate::client::audio::{Music, Sample};
use crate::client::backdrop::{Footage, Wanted};
use crate::formats::original::{FileSet, Original};
use crate::formats::table::chart_file::ChartOnly;
use crate::session::settings::Settings;
use crate::store::files::MIB;
use crate::store::map::Map;
use crate::store::map_files::MapFiles;

const MAX_SAMPLE_BYTES: u64 = 16 * MIB;
/// A keysounded map has about a thousand.
const MAX_SAMPLES: usize = 5000;
/// For all of them together, decoded.
const SAMPLES_BUDGET: u64 = 384 * MIB;
const SAMPLE_EXTENSIONS: [&str; 4] = ["", ".wav", ".ogg", ".mp3"];

/// The map's own samples for one hit.
#[derive(Clone, Default)]
pub(super) struct OwnSounds {
    pub samples: Vec<(Sample, f32)>,
    /// Whether the plain hit is among them, and not only a whistle, finish or clap.
    pub replaces_ours: bool,
}

pub(crate) struct Media {
    pub song: Music,
    /// Why the song is silent.
    pub notice: Option<Problem>,
    pub(super) original: Arc<dyn Original>,
    pub footage: Footage,
    pub(super) own_sounds: HashMap<SongTime, OwnSounds>,
}

impl Media {
    /// For a replay whose map is not at hand.
    pub fn silent(notice: Option<Problem>) -> Self {
        Self {
            song: Music::silent(),
            notice,
            original: Arc::new(ChartOnly::default()),
            footage: Footage::default(),
            own_sounds: HashMap::new(),
        }
    }

    /// Never fails: what cannot be read is left out.
    pub fn load(map: &Map, settings: &Settings) -> Self {
        let own_sounds = if settings.audio.map_hit_sounds { load_own_sounds(map) } else { HashMap::new() };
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

pub(super) fn load_own_sounds(map: &Map) -> HashMap<SongTime, OwnSounds> {
    let mut samples = Samples::new(&map.files, SAMPLES_BUDGET);
    let mut own_sounds = HashMap::new();
    for object in map.chart.objects().iter().filter(|object| object.is_target()) {
        own_sounds.entry(object.time).or_insert_with(|| {
            let (mut own, mut heard) = (OwnSounds::default(), Vec::new());
            for hit in map.original.hit_sounds_at(object.time) {
                for name in hit.sample_names() {
                    let is_plain = hit.file == Some(&name) || name.contains("-hitnormal");
                    if let Some(sample) = (!heard.contains(&name)).then(|| samples.get(&name)).flatten() {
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

/// A mapset's hit sounds, each decoded once. Where one cannot be had, the game's own sounds.
struct Samples<'a> {
    files: &'a MapFiles,
    by_name: HashMap<String, Option<Sample>>,
    bytes_left: u64,
}

impl<'a> Samples<'a> {
    fn new(files: &'a MapFiles, budget: u64) -> Self {
        Self { files, by_name: HashMap::new(), bytes_left: budget }
    }

    fn get(&mut self, name: &str) -> Option<Sample> {
        if !self.by_name.contains_key(name) && self.by_name.len() < MAX_SAMPLES && self.bytes_left > 0 {
            let sample = self.decode(name);
            let bytes = sample.as_ref().map_or(0, Sample::bytes);
            self.bytes_left = self.bytes_left.saturating_sub(bytes as u64);
            self.by_name.insert(name.into(), sample);
        }
        self.by_name.get(name)?.clone()
    }

    fn decode(&self, name: &str) -> Option<Sample> {
        let mut names = SAMPLE_EXTENSIONS.iter().map(|extension| format!("{name}{extension}"));
        let file = names.find(|file| self.files.contains(file))?;
        Sample::decode(&file, self.files.read(&file, MAX_SAMPLE_BYTES).ok()?).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::client::audio::clicks;

    #[test]
    fn no_hit_sound_is_decoded_once_the_budget_is_spent() {
        let wav = clicks::wav(1, 1000, 0);
        let folder = crate::testing::folder_with(&[("a.wav", &wav), ("b.wav", &wav), ("c.wav", &wav)]);
        let files = crate::store::map_files::Location::Folder(folder.path().into()).open().unwrap();
        let mut samples = Samples::new(&files, 8000);
        let found = ["a", "gone", "a", "b.wav", "c", "a"].map(|name| samples.get(name).is_some());
        assert_eq!(found, [true, false, true, true, false, true]);
    }
}
