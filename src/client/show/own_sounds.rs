//! A map's own hit sounds: those that a press makes, and those that play by themselves.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use crate::base::diagnostic::Problem;
use crate::base::time::{SongTime, Span};
use crate::client::audio::Sample;
use crate::client::skipped::Skipped;
use crate::engine::chart::{Chart, Object};
use crate::formats::original::FileSet;
use crate::formats::osu::beatmap::{HitSound, Moment, SampleName};
use crate::store::files::MIB;
use crate::store::map::Map;
use crate::store::map_files::MapFiles;

const MAX_SAMPLE_BYTES: u64 = 16 * MIB;
/// A keysounded map has about a thousand.
const MAX_SAMPLES: usize = 5000;
/// For all of them together, decoded.
const SAMPLES_BUDGET: u64 = 384 * MIB;
/// A marathon has a fifth as many.
const MAX_HITS: usize = 1_000_000;
/// More than all the columns of a mania map play together.
const MAX_AT_ONCE: usize = 32;
/// The editor rounds, so the objects of one beat may lie this far apart.
const TOLERANCE: Span = Span::from_ms(2);

pub(super) struct OwnSound {
    pub time: SongTime,
    pub sample: Sample,
    pub gain: f32,
    /// Whether it is the hit itself, and not a whistle, finish or clap on top of that.
    pub replaces_ours: bool,
    /// Whether it is heard even if the chart has no target for it.
    is_music: bool,
}

/// Clones share the sounds.
#[derive(Clone, Default)]
pub(crate) struct OwnSounds {
    /// Sorted by time.
    sounds: Arc<Vec<OwnSound>>,
    /// Which files cannot sound, and why.
    pub problem: Option<Problem>,
}

impl OwnSounds {
    pub(super) fn load(map: &Map) -> Self {
        let has_song = map.files.contains(&map.chart.song.audio);
        let mut hits: Vec<Moment> = map.original.hit_sounds().take(MAX_HITS).collect();
        hits.sort_by_key(|hit| hit.time);

        let mut samples = Samples::new(&map.files, SAMPLES_BUDGET);
        let mut chosen = HashMap::<HitSound, Vec<_>>::new();
        let mut sounds = Vec::<OwnSound>::new();
        for Moment { time, is_head, sound, .. } in hits {
            let found = |name: SampleName| Some((samples.get(&name)?, name));
            let chosen = chosen.entry(sound);
            for (sample, name) in
                chosen.or_insert_with(|| sound.samples().into_iter().filter_map(found).collect())
            {
                // The plain sample of a dropped note would be heard as a press that nobody made.
                let is_music = !has_song || !is_head || name.is_keysound || !name.is_base;
                let (sample, replaces_ours) = (sample.clone(), name.is_base);
                add(&mut sounds, OwnSound { time, sample, gain: sound.gain(), replaces_ours, is_music });
            }
        }
        let problem = samples.skipped.problem("hit sound").map(|problem| problem.in_file(map.path()));
        Self { sounds: Arc::new(sounds), problem }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.sounds.is_empty()
    }

    #[cfg(test)]
    pub(super) fn all(&self) -> &[OwnSound] {
        &self.sounds
    }

    /// Those of a target at this time.
    pub(super) fn at(&self, time: SongTime) -> &[OwnSound] {
        self.during(around(time))
    }

    /// Those that no target of `chart` makes: slider tails, and what conversion or a modifier has dropped.
    pub(super) fn unstruck(&self, chart: &Chart, times: Range<SongTime>) -> impl Iterator<Item = &OwnSound> {
        self.during(times).iter().filter(|sound| sound.is_music && targets_at(chart, sound.time) == 0)
    }

    fn during(&self, times: Range<SongTime>) -> &[OwnSound] {
        let later = &self.sounds[self.sounds.partition_point(|sound| sound.time < times.start)..];
        &later[..later.partition_point(|sound| sound.time < times.end)]
    }
}

fn around(time: SongTime) -> Range<SongTime> {
    time - TOLERANCE..time + TOLERANCE + Span::INSTANT
}

/// How many targets share the sounds of this time.
pub(super) fn targets_at(chart: &Chart, time: SongTime) -> usize {
    let (objects, times) = (chart.objects(), around(time));
    let later = objects[objects.partition_point(|object| object.time < times.start)..].iter();
    later
        .take_while(|object| object.time < times.end)
        .take(MAX_AT_ONCE)
        .copied()
        .filter(Object::is_target)
        .count()
}

/// A chord plays a sample once, however many of its notes have it.
fn add(sounds: &mut Vec<OwnSound>, new: OwnSound) {
    let first = sounds.partition_point(|sound| sound.time < new.time - TOLERANCE);
    if let Some(same) = sounds[first..].iter_mut().find(|sound| sound.sample.is(&new.sample)) {
        same.gain = same.gain.max(new.gain);
        same.is_music |= new.is_music;
    } else if sounds.len() - first < MAX_AT_ONCE {
        sounds.push(new);
    }
}

/// A mapset's hit sounds, each decoded once. Where one cannot be had, the game's own sounds.
struct Samples<'a> {
    files: &'a MapFiles,
    by_name: HashMap<SampleName, Option<Sample>>,
    by_file: HashMap<String, Option<Sample>>,
    bytes_left: u64,
    skipped: Skipped,
}

impl<'a> Samples<'a> {
    fn new(files: &'a MapFiles, budget: u64) -> Self {
        let (by_name, by_file, skipped) = Default::default();
        Self { files, by_name, by_file, bytes_left: budget, skipped }
    }

    fn get(&mut self, name: &SampleName) -> Option<Sample> {
        if let Some(known) = self.by_name.get(name) {
            return known.clone();
        }
        // Each name costs some looks at the disk, found or not.
        let is_sought = self.by_name.len() < 4 * MAX_SAMPLES;
        let file = name.choices.iter().filter(|_| is_sought).find_map(|name| self.files.sound_named(name));
        // A bank's sample that the set lacks is left to the skin, as the mapper meant.
        if file.is_none() && name.is_keysound {
            self.skipped.missing(&name.choices[0]);
        }
        let sample = file.and_then(|file| self.of_file(&file));
        self.by_name.insert(name.clone(), sample.clone());
        sample
    }

    fn of_file(&mut self, file: &str) -> Option<Sample> {
        let key = file.to_lowercase();
        if !self.by_file.contains_key(&key) {
            let sample = self.decode(file).map_err(|why| self.skipped.add(file, why)).ok();
            self.bytes_left = self.bytes_left.saturating_sub(sample.as_ref().map_or(0, Sample::bytes) as u64);
            self.by_file.insert(key.clone(), sample);
        }
        self.by_file[&key].clone()
    }

    fn decode(&self, file: &str) -> Result<Sample, Problem> {
        if self.by_file.len() >= MAX_SAMPLES || self.bytes_left == 0 {
            let cause =
                format!("past the limit of {MAX_SAMPLES} files or {} MiB in all", SAMPLES_BUDGET / MIB);
            return Err(Problem::new(cause, "use fewer or shorter samples"));
        }
        Sample::decode(file, self.files.read(file, MAX_SAMPLE_BYTES)?)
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
        let name = |name: &str| SampleName { choices: vec![name.into()], is_keysound: false, is_base: true };
        let found = ["a", "gone", "a", "b.wav", "c", "a"].map(|file| samples.get(&name(file)).is_some());
        assert_eq!(found, [true, false, true, true, false, true]);
        assert!(samples.skipped.problem("sound").unwrap().cause.contains("\"c.wav\" (past the limit"));
    }
}
