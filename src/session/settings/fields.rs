//! What each setting is called, means and may be. The file's comments and the settings screen both come from here.

use toml::Value;

use crate::engine::rules::PlaybackRate;

/// One setting.
pub(crate) struct Field {
    /// Its table and key in the file, such as `audio.music`.
    pub key: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Switch,
    /// A whole number. The screen moves it by `step`; the file may hold any in the range.
    Number {
        min: i64,
        max: i64,
        step: i64,
        unit: &'static str,
    },
    /// A whole number in the range of `usual`, which is what the screen offers.
    Preset {
        usual: &'static [i64],
        unit: &'static str,
    },
    Choice(&'static [&'static str]),
    /// The name of something that is installed or plugged in, which only the game can list.
    Name(Names),
    /// Song select sets it.
    Rate,
    /// A list that a screen of its own edits.
    List,
    Text,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Names {
    Avatars,
    Skins,
    Environments,
    Devices,
}

impl Kind {
    fn range(self) -> Option<(i64, i64)> {
        match self {
            Self::Number { min, max, .. } => Some((min, max)),
            Self::Preset { usual, .. } => Some((*usual.first()?, *usual.last()?)),
            _ => None,
        }
    }

    /// What a value may be, to follow "it must be".
    pub(super) fn allowed(self) -> String {
        match (self, self.range()) {
            (_, Some((min, max))) => format!("a whole number from {min} to {max}"),
            (Self::Choice(names), _) => format!("one of \"{}\"", names.join("\", \"")),
            (Self::Name(_) | Self::Text, _) => "a name in quotes".into(),
            (Self::Rate, _) => "a number from 0.5 to 2, in steps of 0.05".into(),
            (Self::List, _) => "a list in square brackets".into(),
            _ => "true or false".into(),
        }
    }

    pub(super) fn check(self, value: &Value) -> Result<(), String> {
        let fits = match (self, value) {
            (Self::Switch, Value::Boolean(_))
            | (Self::List, Value::Array(_))
            | (Self::Text, Value::String(_)) => true,
            (Self::Name(_), Value::String(name)) => !name.is_empty(),
            (Self::Choice(names), Value::String(name)) => names.contains(&name.as_str()),
            (Self::Rate, rate) => rate.clone().try_into::<PlaybackRate>().is_ok(),
            (_, Value::Integer(number)) => {
                self.range().is_some_and(|(min, max)| (min..=max).contains(number))
            }
            _ => false,
        };
        fits.then_some(()).ok_or_else(|| format!("it must be {}", self.allowed()))
    }
}

impl Field {
    pub fn find(key: &str) -> Option<&'static Self> {
        FIELDS.iter().find(|field| field.key == key)
    }
}

const fn field(key: &'static str, label: &'static str, kind: Kind, help: &'static str) -> Field {
    Field { key, label, help, kind }
}

const PERCENT: Kind = Kind::Number { min: 0, max: 100, step: 5, unit: "%" };
const OFFSET: Kind = Kind::Number { min: -500, max: 500, step: 1, unit: "ms" };
const TEMPO: Kind = Kind::Number { min: 0, max: 1000, step: 5, unit: "BPM" };
const APPROACH: Kind = Kind::Number { min: 400, max: 4000, step: 50, unit: "ms" };
const SKILL: Kind = Kind::Choice(&["beginner", "casual", "good", "expert", "master"]);
const BUFFER: Kind = Kind::Preset { usual: &[64, 128, 256, 512, 1024, 2048, 4096], unit: "frames" };
const FRAME_CAP: Kind = Kind::Preset { usual: &[0, 30, 60, 120, 144, 165, 240, 360, 500, 1000], unit: "fps" };
const WIDTH: Kind =
    Kind::Preset { usual: &[320, 960, 1280, 1366, 1600, 1920, 2560, 3440, 3840, 7680], unit: "px" };
const HEIGHT: Kind = Kind::Preset { usual: &[240, 540, 720, 768, 900, 1080, 1440, 2160, 4320], unit: "px" };
const SORTS: Kind =
    Kind::Choice(&["title", "artist", "stars", "bpm", "length", "newest", "last_played", "lamp"]);
const RIVALS: Kind = Kind::Choice(&["off", "best", "friends", "bots"]);

/// Every setting but the bindings, in the order of the file.
#[rustfmt::skip]
pub(crate) const FIELDS: &[Field] = &[
    field("play.auto_scroll", "Automatic scroll speed", Kind::Switch, "Suits the approach time to each chart's tempo and density."),
    field("play.approach_ms", "Approach time", APPROACH, "Where the scroll speed is not automatic, the real time in which an object crosses the stage."),
    field("play.follow_map_speed", "Follow the map's speed", Kind::Switch, "Scrolls faster and slower with the map's slider velocity and tempo."),
    field("play.avatar", "Avatar", Kind::Name(Names::Avatars), "Who runs. Each but \"default\" has an ability."),
    field("play.modifiers", "Modifiers", Kind::List, "The modifiers chosen last in song select."),
    field("play.rate", "Rate", Kind::Rate, "The rate chosen last in song select."),
    field("play.keep_pitch", "Keep the pitch", Kind::Switch, "At another rate the song keeps its pitch, or else sounds higher or lower, as a tape does."),
    field("play.rivals", "Rivals", RIVALS, "Who you race on the live leaderboard: your best replays, friends' replays or bots."),
    field("play.bot_skill", "Bot skill", SKILL, "How well the bots play."),
    field("audio.offset_ms", "Audio offset", OFFSET, "Makes up for the delay of your speakers or headphones. Calibration sets it."),
    field("audio.master", "Master volume", PERCENT, "The volume of everything."),
    field("audio.music", "Music", PERCENT, "The volume of songs and their previews."),
    field("audio.hits", "Hit sounds", PERCENT, "The volume of hits and other sounds in play."),
    field("audio.menus", "Menu sounds", PERCENT, "The volume of the menus."),
    field("audio.map_hit_sounds", "Maps' own hit sounds", Kind::Switch, "Plays a map's own hit sounds when it has them."),
    field("audio.device", "Device", Kind::Name(Names::Devices), "Where sound goes: \"auto\", or a name that `beatlane doctor` lists."),
    field("audio.buffer_frames", "Buffer", BUFFER, "Smaller answers sooner. Raise it if sound crackles."),
    field("display.width", "Window width", WIDTH, "The width of the window."),
    field("display.height", "Window height", HEIGHT, "The height of the window."),
    field("display.full_screen", "Full screen", Kind::Switch, "Fills the screen."),
    field("display.vsync", "Vertical sync", Kind::Switch, "Draws in step with the monitor. It takes effect at the next start."),
    field("display.frame_cap", "Frame cap", FRAME_CAP, "The most frames a second, or 0 for no cap. Judging does not depend on it."),
    field("display.overlay", "Timing overlay", Kind::Switch, "Shows frame time and latency."),
    field("display.visual_offset_ms", "Visual offset", OFFSET, "Shifts only the picture, for a slow monitor."),
    field("effects.flashes", "Flashes", Kind::Switch, "Flashes of light on the music's accents."),
    field("effects.shake", "Screen shake", Kind::Switch, "The stage shakes at a blow."),
    field("effects.zoom", "Zoom", Kind::Switch, "The view closes in on a mini boss."),
    field("effects.ghost_fade", "Ghosts fade", Kind::Switch, "Ghosts fade as they come near."),
    field("effects.formations", "Formations", Kind::Switch, "Runs of minions fly in as zig-zags, spirals and loops."),
    field("effects.hit_stop", "Hit-stop", Kind::Switch, "Characters freeze for a moment at a big blow. The song never does."),
    field("effects.low_effects", "Low effects", Kind::Switch, "Fewer layers and sparks, for slow graphics."),
    field("look.skin", "Skin", Kind::Name(Names::Skins), "The pictures of objects and the HUD."),
    field("look.environment", "Environment", Kind::Name(Names::Environments), "One environment for every song, or \"auto\" to choose by tempo."),
    field("look.rooftops_from_bpm", "Rooftops from", TEMPO, "Slower songs play in the ocean."),
    field("look.neon_from_bpm", "Neon from", TEMPO, "The tempo at which neon takes over from the rooftops."),
    field("look.aurora_from_bpm", "Aurora from", TEMPO, "The tempo at which the aurora takes over from neon."),
    field("look.map_pictures", "Maps' own pictures", Kind::Switch, "Shows a map's background in place of the scenery."),
    field("look.background_dim", "Background dim", PERCENT, "Darkens a map's own background and storyboard, at 100 to black."),
    field("look.storyboard", "Storyboards", Kind::Switch, "Shows a map's storyboard when it has one."),
    field("folders.songs", "Song folders", Kind::List, "Read in place, never written. Single quotes keep backslashes: ['C:\\osu!\\Songs']."),
    field("race.listen", "Race address", Kind::Text, "Where the game listens while you host, and on which network it looks for rooms. 0.0.0.0 is all of them."),
    field("race.server", "Race server", Kind::Text, "The server that you hosted on last."),
    field("progress.first_run", "Welcome screen", Kind::Switch, "Offers the tutorial and calibration at the next start."),
    field("progress.hints_seen", "Hints seen", Kind::List, "Each hint is shown once. Empty this to see them again."),
    field("progress.sort", "Sort by", SORTS, "The order of song select."),
    field("progress.last_map", "Last map", Kind::Text, "The hash of the map at which song select opens."),
    field("progress.last_level", "Last level", Kind::Text, "The level at which song select opens: easy, normal, hard, or empty for none."),
];
