//! The player's settings, and the commented TOML file that holds them.

mod fields;
mod file;
mod knob;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

pub(crate) use fields::{FIELDS, Field, Kind, Names};
pub(crate) use file::SettingsFile;
pub(crate) use knob::Knob;

use crate::base::diagnostic::Problem;
use crate::base::time::Span;
use crate::engine::autoplay::bot::Skill;
use crate::engine::rules::{Modifiers, PlaybackRate};
use crate::race::address::USUAL_PORT;
use crate::session::controls::Bindings;
use crate::session::view::Effects;
use crate::store::content::Content;
use crate::store::library::Sort;

/// Every setting. [`FIELDS`] describes each, and gives its range.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Settings {
    pub play: Play,
    pub audio: Audio,
    pub display: Display,
    pub effects: Effects,
    pub look: Look,
    pub bindings: Bindings,
    pub folders: Folders,
    pub race: Race,
    pub progress: Progress,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Play {
    pub auto_scroll: bool,
    /// In real time, where the scroll is not automatic.
    #[serde(rename = "approach_ms")]
    pub approach: Span,
    pub follow_map_speed: bool,
    /// The name of its folder. `default` changes nothing.
    pub avatar: String,
    /// Those chosen last in song select.
    pub modifiers: Modifiers,
    pub rate: PlaybackRate,
    pub keep_pitch: bool,
    pub rivals: Rivals,
    pub bot_skill: Skill,
}

impl Default for Play {
    fn default() -> Self {
        Self {
            auto_scroll: true,
            approach: Span::from_ms(1200),
            follow_map_speed: false,
            avatar: DEFAULT_NAME.into(),
            modifiers: Modifiers::default(),
            rate: PlaybackRate::NORMAL,
            keep_pitch: true,
            rivals: Rivals::Best,
            bot_skill: Skill::default(),
        }
    }
}

impl Play {
    /// It takes the place of a rate modifier.
    pub fn set_rate(&mut self, rate: PlaybackRate) {
        if let Some(modifier) = self.modifiers.of_rate() {
            self.modifiers = self.modifiers.clone().without(modifier);
        }
        self.rate = rate;
    }

    /// A rate modifier takes the place of the rate.
    pub fn set_modifiers(&mut self, modifiers: Modifiers) {
        if modifiers.of_rate().is_some() {
            self.rate = PlaybackRate::NORMAL;
        }
        self.modifiers = modifiers;
    }
}

/// The avatar and the skin that come first.
pub(crate) const DEFAULT_NAME: &str = "default";
/// The environment and the audio device that the game chooses by itself.
pub(crate) const AUTOMATIC: &str = "auto";

/// Who fills the live leaderboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Rivals {
    Off,
    Best,
    Friends,
    Bots,
}

/// A whole percentage, from 0 to 100.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Percent(pub u32);

impl Percent {
    pub fn fraction(self) -> f32 {
        self.0 as f32 / 100.0
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Audio {
    #[serde(rename = "offset_ms")]
    pub offset: Span,
    pub master: Percent,
    pub music: Percent,
    pub hits: Percent,
    pub menus: Percent,
    pub map_hit_sounds: bool,
    device: String,
    pub buffer_frames: u32,
}

impl Audio {
    /// The device's name, or none for the system's own choice.
    pub fn device(&self) -> Option<&str> {
        Some(self.device.as_str()).filter(|name| *name != AUTOMATIC)
    }
}

impl Default for Audio {
    fn default() -> Self {
        Self {
            offset: Span::ZERO,
            master: Percent(80),
            music: Percent(80),
            hits: Percent(80),
            menus: Percent(60),
            map_hit_sounds: true,
            device: AUTOMATIC.into(),
            buffer_frames: 256,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Display {
    pub width: u32,
    pub height: u32,
    pub full_screen: bool,
    pub vsync: bool,
    /// Frames a second, or 0 for no cap.
    pub frame_cap: u32,
    pub overlay: bool,
    #[serde(rename = "visual_offset_ms")]
    pub visual_offset: Span,
}

impl Default for Display {
    fn default() -> Self {
        Self {
            width: 1280,
            height: 720,
            full_screen: false,
            vsync: true,
            frame_cap: 240,
            overlay: false,
            visual_offset: Span::ZERO,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Look {
    pub skin: String,
    environment: String,
    rooftops_from_bpm: u32,
    neon_from_bpm: u32,
    aurora_from_bpm: u32,
    pub map_pictures: bool,
    pub background_dim: Percent,
    pub storyboard: bool,
}

impl Look {
    /// The environment for every song, or none to choose by tempo.
    pub fn environment(&self) -> Option<&str> {
        Some(self.environment.as_str()).filter(|name| *name != AUTOMATIC)
    }

    /// The tempos at which rooftops, neon and aurora begin. They never descend.
    pub fn bpm_thresholds(&self) -> [f64; 3] {
        [self.rooftops_from_bpm, self.neon_from_bpm, self.aurora_from_bpm].map(f64::from)
    }
}

impl Default for Look {
    fn default() -> Self {
        Self {
            skin: DEFAULT_NAME.into(),
            environment: AUTOMATIC.into(),
            rooftops_from_bpm: 130,
            neon_from_bpm: 170,
            aurora_from_bpm: 210,
            map_pictures: true,
            background_dim: Percent(60),
            storyboard: true,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Folders {
    /// Read in place, never written.
    pub songs: Vec<PathBuf>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Race {
    pub listen: SocketAddr,
    /// The address of the one that was hosted on last, or empty.
    pub server: String,
}

impl Default for Race {
    fn default() -> Self {
        Self { listen: (Ipv4Addr::UNSPECIFIED, USUAL_PORT).into(), server: String::new() }
    }
}

/// What the game remembers from one start to the next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Progress {
    pub first_run: bool,
    pub hints_seen: BTreeSet<String>,
    pub sort: Sort,
    /// The hash of the map that was played last.
    pub last_map: String,
    /// The name of the level that was chosen then, if one was.
    pub last_level: String,
}

impl Default for Progress {
    fn default() -> Self {
        Self {
            first_run: true,
            hints_seen: BTreeSet::new(),
            sort: Sort::default(),
            last_map: String::new(),
            last_level: String::new(),
        }
    }
}

impl Settings {
    fn to_tree(&self) -> toml::Value {
        toml::Value::try_from(self).expect("`set` and song select admit only what TOML can hold")
    }

    /// The value of a dotted key.
    pub fn get(&self, key: &str) -> Option<toml::Value> {
        key.split('.').try_fold(&self.to_tree(), |value, part| value.get(part)).cloned()
    }

    /// Changes the value of a dotted key, or says what is wrong with it and changes nothing.
    pub fn set(&mut self, key: &str, value: toml::Value) -> Result<(), String> {
        let mut changed = self.with(key, value)?;
        changed.check_thresholds()?;
        // Whoever chooses an approach time means to play with it.
        changed.play.auto_scroll &= key != "play.approach_ms";
        *self = changed;
        Ok(())
    }

    /// A problem for each name that stands for no avatar, skin or environment.
    pub fn check_names(&self, content: &Content) -> Vec<Problem> {
        let (avatar, skin) = (self.play.avatar.as_str(), self.look.skin.as_str());
        let mut names = vec![
            ("play.avatar", avatar, content.avatar_or_default(avatar).id.clone()),
            ("look.skin", skin, content.skin_or_default(skin).id.clone()),
        ];
        if let Some(name) = self.look.environment() {
            names.push(("look.environment", name, content.environment_or_default(name).id.clone()));
        }
        names.retain(|(_, name, found)| !name.eq_ignore_ascii_case(found));
        let problem = |(key, name, found)| {
            let cause = format!("`{key}` is \"{name}\", but no such folder could be read");
            Problem::new(
                cause,
                format!("add it, or choose another in the settings; until then it is \"{found}\""),
            )
        };
        names.into_iter().map(problem).collect()
    }

    /// Checks the value by itself, and not against the others.
    fn with(&self, key: &str, value: toml::Value) -> Result<Self, String> {
        if let Some(field) = Field::find(key) {
            field.kind.check(&value)?;
        }
        let mut tree = self.to_tree();
        let slot = key.split('.').try_fold(&mut tree, |value, part| value.get_mut(part));
        *slot.ok_or("there is no such setting")? = value;
        tree.try_into().map_err(|error: toml::de::Error| error.message().to_owned())
    }

    fn check_thresholds(&self) -> Result<(), String> {
        let is_sorted = self.look.bpm_thresholds().is_sorted();
        is_sorted.then_some(()).ok_or_else(|| "the tempos of rooftops, neon and aurora must rise".into())
    }
}
