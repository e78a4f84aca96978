//! What to play for a hit: the sounds of an object, with all that they inherit.

use super::sound::Edge;
use super::{Beatmap, HitObject, SampleSet, Shape, Sounds};
use crate::base::time::SongTime;

/// All that is needed to play one hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct HitSound<'a> {
    pub sounds: Sounds,
    pub normal_set: SampleSet,
    pub addition_set: SampleSet,
    /// 0 asks for the skin's samples; from 1 up, the map's own.
    pub index: u32,
    /// In percent.
    pub volume: u8,
    /// A file that replaces the plain sample.
    pub file: Option<&'a str>,
}

impl HitSound<'_> {
    /// The map's own files to play together: `file` as it is spelled, and names such as `soft-hitclap2`,
    /// which have no extension. It is empty when the map asks for the skin's samples.
    pub fn sample_names(&self) -> Vec<String> {
        let suffix = if self.index > 1 { self.index.to_string() } else { String::new() };
        let name = |set: SampleSet, sound: &str| {
            (self.index > 0).then(|| format!("{}-hit{sound}{suffix}", set.name()))
        };
        let plain = self.file.map(str::to_owned).or_else(|| name(self.normal_set, "normal"));
        let additions = [(Sounds::WHISTLE, "whistle"), (Sounds::FINISH, "finish"), (Sounds::CLAP, "clap")]
            .into_iter()
            .filter(|&(sound, _)| self.sounds.has(sound))
            .filter_map(|(_, sound)| name(self.addition_set, sound));
        plain.into_iter().chain(additions).collect()
    }
}

impl Beatmap {
    /// The sounds of everything that starts, repeats or ends at the time of a chart's object.
    pub(crate) fn hit_sounds_at(&self, time: SongTime) -> impl Iterator<Item = HitSound<'_>> {
        const TOLERANCE_MS: f64 = 2.0;
        /// More objects than this do not overlap in a playable map.
        const LOOK_BACK: usize = 32;
        let ms = time.ms() as f64;
        let started = self.objects.partition_point(|object| object.time <= ms + TOLERANCE_MS);
        self.objects[started.saturating_sub(LOOK_BACK)..started].iter().filter_map(move |object| {
            let progress = (ms - object.time) / (object.end - object.time).max(1.0);
            let edge = match object.shape {
                Shape::Circle | Shape::Hold => 0,
                Shape::Spinner => 1,
                Shape::Slider => ((progress * f64::from(object.spans) + 0.5) as u16).min(object.spans),
            };
            ((object.edge_time(edge) - ms).abs() <= TOLERANCE_MS).then(|| self.hit_sound(object, edge))
        })
    }

    fn hit_sound(&self, object: &HitObject, edge: u16) -> HitSound<'_> {
        let Edge { sounds, sets } = self.edge(object, edge);
        let (bank, style) = (object.bank, self.timing.sound_style_at(object.edge_time(edge)));
        let normal_set = sets.normal.unwrap_or(style.sample_set);
        HitSound {
            sounds,
            normal_set,
            addition_set: sets.addition.unwrap_or(normal_set),
            index: if bank.index > 0 { bank.index } else { style.sample_index },
            volume: if bank.volume > 0 { bank.volume } else { style.volume },
            file: bank.file.map(|number| self.sample_files[number.get() as usize - 1].as_str()),
        }
    }
}
