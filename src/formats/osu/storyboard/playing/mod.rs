//! What a storyboard shows and sounds: a pure function of the time and the [`History`] of the play, so it
//! seeks freely.

mod easing;
mod hints;
mod history;
mod lifetimes;
mod picture;
#[cfg(test)]
mod tests;
mod values;

pub(crate) use hints::{Hint, hints};
pub(crate) use history::History;
use lifetimes::Lifetimes;
pub(crate) use picture::Picture;

use super::condition::Condition;
use super::sprite::Sprite;
use super::{Layer, Reader, Sample};
use crate::base::time::SongTime;

#[derive(Debug, Default)]
pub(crate) struct Storyboard {
    /// The path of each image, once, as the files name it.
    pub images: Vec<String>,
    /// The path of each sound, likewise.
    pub sounds: Vec<String>,
    /// The map's still picture, as an index into `images`.
    pub background: Option<usize>,
    /// A sprite of that picture on the background layer hides it, even if the sprite never shows.
    pub hides_background: bool,
    /// Whether sprites show beyond the 4:3 frame.
    pub widescreen: bool,
    /// In drawing order.
    sprites: Vec<Sprite>,
    lifetimes: Lifetimes,
    /// In order of time.
    samples: Vec<Sample>,
    /// Everything that a trigger waits for, once.
    conditions: Vec<Condition>,
}

impl Storyboard {
    pub fn of(reader: Reader) -> Self {
        let Reader { images, sounds, background, widescreen, mut sprites, mut samples, conditions, .. } =
            reader;
        let mut behind = sprites.iter().filter(|sprite| sprite.layer == Layer::Background);
        let hides_background = behind.any(|sprite| Some(sprite.frames.images[0]) == background);
        sprites.sort_by_key(|sprite| sprite.layer);
        samples.sort_by_key(|sample| sample.time);
        let lives =
            sprites.iter().enumerate().filter_map(|(index, sprite)| Some((index, sprite.lifetime()?)));
        let (images, sounds, lifetimes) = (images.list, sounds.list, Lifetimes::new(lives));
        Self {
            images,
            sounds,
            background,
            hides_background,
            widescreen,
            sprites,
            lifetimes,
            samples,
            conditions,
        }
    }

    /// The image of every sprite and animation frame, with repeats.
    pub fn images_in_use(&self) -> impl Iterator<Item = usize> {
        self.sprites.iter().flat_map(|sprite| sprite.frames.images.iter().copied())
    }

    /// The times of the first and the last event: of the samples, and of the sprites if they are shown.
    pub fn extent(&self, with_sprites: bool) -> Option<[SongTime; 2]> {
        let sprites = self.sprites.iter().filter(|sprite| with_sprites && sprite.triggers.is_empty());
        let lives = sprites.filter_map(Sprite::lifetime).flat_map(<[SongTime; 2]>::from);
        let times = lives.chain(self.samples.iter().map(|sample| sample.time));
        Some([times.clone().min()?, times.max()?])
    }

    /// The history of a play in which nothing has happened yet.
    pub fn history(&self) -> History {
        History::new(&self.conditions)
    }

    /// What is visible at `time`, from back to front.
    pub fn pictures(&self, time: SongTime, history: &History) -> impl Iterator<Item = Picture> {
        let alive = self.lifetimes.at(time).into_iter().map(|index| &self.sprites[index]);
        alive
            .filter(move |sprite| history.shows(sprite.layer, time))
            .filter_map(move |sprite| sprite.picture(time, history))
    }

    /// The samples due in `from <= time < to`.
    pub fn samples(&self, from: SongTime, to: SongTime, history: &History) -> impl Iterator<Item = Sample> {
        let first = self.samples.partition_point(|sample| sample.time < from);
        let due = self.samples[first..].iter().copied().take_while(move |sample| sample.time < to);
        due.filter(|sample| history.shows(sample.layer, sample.time))
    }
}
