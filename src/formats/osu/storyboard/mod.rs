//! osu! storyboards: the `[Events]` of a map and of its `.osb` file.
//!
//! What a storyboard shows is a pure function of the time and the [`History`] of the play, so it
//! seeks freely. Positions are in osu!'s 640 by 480 frame.

mod fields;
mod playing;
mod read;
mod sprite;
mod timeline;
mod variables;

pub(crate) use playing::hints::{Hint, hints};
pub(crate) use playing::history::History;
pub(crate) use read::Reader;
pub(crate) use sprite::Picture;

use crate::base::time::SongTime;
use playing::history::Condition;
use playing::lifetimes::Lifetimes;
use sprite::Sprite;

/// Of the script that a set's maps share.
pub(crate) const EXTENSION: &str = "osb";

/// From back to front.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Layer {
    Background,
    Fail,
    Pass,
    Foreground,
    Overlay,
}

/// A sound that the storyboard plays by itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sample {
    pub time: SongTime,
    /// An index into [`Storyboard::sounds`].
    pub sound: usize,
    /// From 0 to 1.
    pub volume: f32,
    layer: Layer,
}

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
    /// The image of every sprite and animation frame, with repeats.
    pub fn images_in_use(&self) -> impl Iterator<Item = usize> {
        self.sprites.iter().flat_map(|sprite| sprite.frames.images.iter().copied())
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
