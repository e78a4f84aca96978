//! What to play for a hit: the sounds of an object, with all that they inherit.

use std::collections::{BTreeSet, HashSet};

use super::sound::Edge;
use super::{Beatmap, HitObject, Mode, SampleSet, Shape, Sounds, whole_ms};
use crate::base::time::SongTime;

/// osu! plays nothing more quietly, in percent.
const LEAST_VOLUME: u8 = 5;
/// This bounds the work on a map whose sliders all overlap.
const MAX_STYLES_IN_A_SLIDER: usize = 1000;

/// All that is needed to play one hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct HitSound<'a> {
    pub mode: Mode,
    pub sounds: Sounds,
    /// Whether the object asks for the plain sample beside its additions, which only mania needs.
    pub asks_for_plain: bool,
    pub normal_set: SampleSet,
    pub addition_set: SampleSet,
    /// 0 asks for the skin's samples; from 1 up, the map's own.
    pub index: u32,
    /// In percent.
    pub volume: u8,
    /// A file that replaces the plain sample.
    pub file: Option<&'a str>,
}

/// A hit sound at its place in the song.
pub(crate) struct Moment<'a> {
    pub object: &'a HitObject,
    pub time: SongTime,
    /// Whether it takes a press in osu!, unlike a repeat, a tail or a spinner's end.
    pub is_head: bool,
    pub sound: HitSound<'a>,
}

/// One of the samples of a hit.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SampleName {
    /// The first that the set has is played. A bank's names, such as `soft-hitclap2`, have no extension.
    pub choices: Vec<String>,
    /// Whether the object names the file itself.
    pub is_keysound: bool,
    /// Whether it is the hit itself, and not an addition on top of that.
    pub is_base: bool,
}

impl HitSound<'_> {
    pub fn gain(&self) -> f32 {
        f32::from(self.volume.max(LEAST_VOLUME)) / 100.0
    }

    /// The map's own samples to play together. It has none where it asks for the skin's.
    pub fn samples(&self) -> Vec<SampleName> {
        let is_rim = self.sounds.has(Sounds::WHISTLE.with(Sounds::CLAP));
        let has_plain = match self.mode {
            Mode::Taiko => !is_rim,
            Mode::Mania => self.sounds == Sounds::NONE || self.asks_for_plain,
            Mode::Standard | Mode::Catch => true,
        };
        let plain = match self.file {
            Some(file) => Some(SampleName { choices: vec![file.into()], is_keysound: true, is_base: true }),
            None => self.of_bank(self.normal_set, "normal", true).filter(|_| has_plain),
        };
        let [whistle, finish, clap] =
            [Sounds::WHISTLE, Sounds::FINISH, Sounds::CLAP].map(|it| self.sounds.has(it));
        let additions = match self.mode {
            // The drum decides: its rim claps, and a big note on the rim whistles too.
            Mode::Taiko => [("clap", is_rim), ("whistle", finish && is_rim), ("finish", finish && !is_rim)],
            _ => [("whistle", whistle), ("finish", finish), ("clap", clap)],
        };
        let is_base = !has_plain && plain.is_none();
        let asked = additions.into_iter().filter(|&(_, is_asked)| is_asked).enumerate();
        let additions = asked
            .filter_map(|(place, (sound, _))| self.of_bank(self.addition_set, sound, is_base && place == 0));
        plain.into_iter().chain(additions).collect()
    }

    /// A sample with no bank in its name stands in for every bank.
    fn of_bank(&self, set: SampleSet, sound: &str, is_base: bool) -> Option<SampleName> {
        let prefix = if self.mode == Mode::Taiko { "taiko-" } else { "" };
        let suffix = suffix(self.index);
        let choices = vec![format!("{prefix}{}-hit{sound}{suffix}", set.name()), format!("hit{sound}")];
        (self.index > 0).then_some(SampleName { choices, is_keysound: false, is_base })
    }
}

fn suffix(index: u32) -> String {
    if index > 1 { index.to_string() } else { String::new() }
}

impl Beatmap {
    /// Every sound of every object, in the order of the objects.
    pub(crate) fn hit_sounds(&self) -> impl Iterator<Item = Moment<'_>> {
        self.objects.iter().flat_map(move |object| {
            let edges = match object.shape {
                Shape::Circle | Shape::Hold => 0..=0,
                Shape::Spinner => 1..=1,
                Shape::Slider => 0..=object.spans,
            };
            edges.map(move |edge| Moment {
                object,
                time: whole_ms(object.edge_time(edge)),
                is_head: edge == 0,
                sound: self.hit_sound(object, edge),
            })
        })
    }

    /// What a circle at `time` writes for this sound: its two sets, its index and its volume. What the timing point
    /// gives anyway is 0.
    pub(crate) fn sample_numbers(&self, sound: &HitSound, time: SongTime) -> [u32; 4] {
        let style = self.timing.sound_style_at(time.ms() as f64);
        let [normal, addition, usual] =
            [sound.normal_set, sound.addition_set, style.sample_set].map(SampleSet::number);
        let own = [
            (normal.into(), usual.into()),
            (addition.into(), normal.into()),
            (sound.index, style.sample_index),
            (sound.volume.into(), style.volume.into()),
        ];
        own.map(|(own, inherited)| if own == inherited { 0 } else { own })
    }

    /// The names of the samples that osu! may play along sliders.
    pub(crate) fn slider_samples(&self) -> BTreeSet<String> {
        let (styles, mut banks) = (&self.timing.styles, HashSet::new());
        for slider in self.objects.iter().filter(|object| object.shape == Shape::Slider) {
            let [first, last] =
                [slider.time, slider.end].map(|time| styles.partition_point(|it| it.time <= time));
            let at_head = self.timing.sound_style_at(slider.time);
            for style in styles[first..last].iter().take(MAX_STYLES_IN_A_SLIDER).chain([&at_head]) {
                let (sets, normal) = (slider.bank.sets, slider.bank.sets.normal.unwrap_or(style.sample_set));
                let whistle =
                    slider.sounds.has(Sounds::WHISTLE).then(|| (sets.addition.unwrap_or(normal), "whistle"));
                let sounds = [(normal, "slide"), (normal, "tick")].into_iter().chain(whistle);
                banks.extend(
                    sounds.map(|(set, sound)| (set, sound, style.sample_index)).filter(|bank| bank.2 > 0),
                );
            }
        }
        banks
            .into_iter()
            .map(|(set, sound, index)| format!("{}-slider{sound}{}", set.name(), suffix(index)))
            .collect()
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
            mode: self.mode,
            sounds,
            asks_for_plain: bank.asks_for_plain,
            normal_set,
            addition_set: sets.addition.unwrap_or(normal_set),
            index: if bank.index > 0 { bank.index } else { style.sample_index },
            volume: if bank.volume > 0 { bank.volume } else { style.volume },
            file: bank.file.map(|number| self.sample_files[number.get() as usize - 1].as_str()),
        }
    }
}
