//! Hit sounds: which samples osu! plays for an object.

use std::num::NonZeroU32;

use super::{Beatmap, HitObject, Shape};
use crate::base::time::SongTime;

/// The additions to the plain hit sound.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sounds(u8);

impl Sounds {
    pub const NONE: Self = Self(0);
    pub const WHISTLE: Self = Self(2);
    pub const FINISH: Self = Self(4);
    pub const CLAP: Self = Self(8);

    pub(super) const fn from_bits(bits: i32) -> Self {
        Self((bits & 0b1110) as u8)
    }

    /// As a `.osu` file writes them.
    pub const fn bits(self) -> u8 {
        self.0
    }

    /// Whether any of `sounds` is among these.
    pub const fn has(self, sounds: Self) -> bool {
        self.0 & sounds.0 != 0
    }

    pub const fn with(self, sounds: Self) -> Self {
        Self(self.0 | sounds.0)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum SampleSet {
    #[default]
    Normal,
    Soft,
    Drum,
}

impl SampleSet {
    /// 0 leaves the choice to the timing point.
    pub(super) const fn from_number(number: i32) -> Option<Self> {
        match number {
            0 => None,
            2 => Some(Self::Soft),
            3 => Some(Self::Drum),
            _ => Some(Self::Normal),
        }
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Normal => "normal",
            Self::Soft => "soft",
            Self::Drum => "drum",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Sets {
    pub normal: Option<SampleSet>,
    pub addition: Option<SampleSet>,
}

/// What an object says of its samples. Zeros leave the choice to the timing point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Bank {
    pub sets: Sets,
    pub volume: u8,
    pub index: u32,
    /// Counted from 1 in the beatmap's `sample_files`.
    pub file: Option<NonZeroU32>,
}

/// The sound of a slider's head, repeat or tail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Edge {
    pub sounds: Sounds,
    pub sets: Sets,
}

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
    fn edge(&self, object: &HitObject, edge: u16) -> Edge {
        let spelled = &self.edges[object.edges.start as usize..object.edges.end as usize];
        let inherited = Edge { sounds: object.sounds, sets: object.bank.sets };
        spelled.get(usize::from(edge)).copied().unwrap_or(inherited)
    }

    /// The additions on an object's head (0), or on a slider's repeat or tail.
    pub(crate) fn edge_sounds(&self, object: &HitObject, edge: u16) -> Sounds {
        self.edge(object, edge).sounds
    }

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
