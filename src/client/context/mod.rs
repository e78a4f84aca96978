//! What every screen works with.

mod profile;

use std::cell::LazyCell;
use std::sync::Arc;

pub(crate) use profile::{Overrides, Profile};

use crate::base::console;
use crate::base::diagnostic::Problem;
use crate::base::time::Span;
use crate::client::audio::{Audio, Output, Sound, Volumes};
use crate::client::devices::Devices;
use crate::client::gfx::Gfx;
use crate::client::toasts::Toasts;
use crate::engine::chart::Chart;
use crate::engine::input::Action;
use crate::engine::rules::{Modifiers, Rules};
use crate::session::clock::{Offsets, Pitch, Rate};
use crate::session::controls::{Button, Key};
use crate::session::play;
use crate::session::settings::{Settings, SettingsFile};
use crate::store::choices::Choices;
use crate::store::content::{Avatar, Content};
use crate::store::database::Database;
use crate::store::home::Home;
use crate::store::library::Library;
use crate::store::scores::Scores;

const MAX_MAP_OFFSET: Span = Span::from_ms(500);

/// Which maps a window can come to show.
pub(crate) enum Scope {
    Library,
    /// Those with these keys, which need no database.
    Maps(Vec<String>),
}

type LazyLibrary = LazyCell<Library, Box<dyn FnOnce() -> Library>>;

/// They are opened before the window, so that the index loads while that comes up.
pub(crate) struct Stores {
    scores: Scores,
    library: LazyLibrary,
}

impl Stores {
    pub fn open(home: &Home, scope: Scope) -> Self {
        let home = home.clone();
        match scope {
            Scope::Library => {
                let database = Database::open_anyway(&home.database());
                let scores = Scores::open(home.replays(), database.clone());
                let library = Library::start(&home, database);
                Self { scores, library: LazyCell::new(Box::new(|| library)) }
            }
            Scope::Maps(keys) => Self {
                scores: Scores::of_maps(home.replays(), keys),
                library: LazyCell::new(Box::new(move || Library::start(&home, Database::default()))),
            },
        }
    }
}

pub(crate) struct Context {
    pub gfx: Gfx,
    pub audio: Audio,
    pub devices: Devices,
    /// A change takes effect at the next frame, and is saved at the next change of screen.
    pub settings: Settings,
    pub content: Content,
    pub scores: Scores,
    /// In a play of one song it never starts.
    pub library: LazyLibrary,
    pub home: Home,
    pub toasts: Toasts,
    /// The offset of the map that is playing. The settings have the other two.
    pub map_offset: Span,
    pub overrides: Overrides,
    file: SettingsFile,
    /// For the maps' offsets and the player's name. The library has the rest.
    choices: Choices,
}

impl Context {
    /// Needs the window.
    pub(crate) fn open(profile: Profile, Stores { scores, library }: Stores) -> Self {
        let Profile { home, settings, file, content, overrides, problems } = profile;
        let mut context = Self {
            gfx: Gfx::new(content.skin_or_default(&settings.look.skin), Gfx::window_pixels()),
            audio: Audio::open(Output::of(&settings)),
            devices: Devices::open(),
            scores,
            choices: Choices::load(&home.choices()).unwrap_or_default(),
            home,
            library,
            settings,
            content,
            toasts: Toasts::default(),
            map_offset: Span::ZERO,
            overrides,
            file,
        };
        let of_sound = context.audio.device().err().cloned().or_else(|| context.audio.substitution());
        let of_sound = of_sound.filter(|_| !context.overrides.is_mute);
        problems.iter().chain(&of_sound).for_each(|problem| context.report(problem));
        context.apply_audio_settings();
        context
    }

    /// Tells the player, on screen and on the terminal.
    pub fn report(&mut self, problem: &Problem) {
        console::warning(problem);
        self.toasts.problem(problem);
    }

    /// Holds scans and the inbox back, so that a play has the processor to itself.
    pub fn rest_scans(&mut self, is_resting: bool) {
        LazyCell::get_mut(&mut self.library).into_iter().for_each(|library| library.rest(is_resting));
    }

    pub fn offset_of(&self, map_key: &str) -> Span {
        self.choices.offset(map_key)
    }

    /// Gives what it has become, within the limits.
    pub fn set_offset_of(&mut self, map_key: &str, offset: Span) -> Span {
        let offset = offset.clamp(-MAX_MAP_OFFSET, MAX_MAP_OFFSET);
        self.change_choices(|choices| choices.set_offset(map_key, offset));
        offset
    }

    pub fn choices(&self) -> &Choices {
        &self.choices
    }

    pub fn set_player_name(&mut self, name: &str) {
        self.change_choices(|choices| choices.set_name(name));
    }

    /// A change that cannot be written still holds until the game ends.
    fn change_choices(&mut self, change: impl Fn(&mut Choices)) {
        change(&mut self.choices);
        if let Err(problem) = Choices::update(&self.home.choices(), change) {
            self.report(&problem);
        }
    }

    pub fn play_sound(&self, sound: Sound) {
        self.audio.effects().play(sound, 1.0);
    }

    /// The rules of these modifiers, with the chosen avatar.
    pub fn rules(&self, modifiers: Modifiers) -> Rules {
        let of_settings = || self.content.avatar_or_default(&self.settings.play.avatar);
        Rules {
            avatar: self.overrides.avatar.clone().unwrap_or_else(of_settings).choice(),
            ..Rules::new(modifiers)
        }
    }

    /// The rules that song select is set to. Should the file name a rate beside a rate modifier, the modifier holds.
    pub fn chosen_rules(&self) -> Rules {
        let rules = self.rules(self.settings.play.modifiers.clone());
        rules.clone().with_rate(self.settings.play.rate).unwrap_or(rules)
    }

    /// How the song is to be played under these rules, at the pitch that this player likes.
    pub fn rate_of(&self, rules: &Rules, chart: &Chart) -> Rate {
        let of_settings = if self.settings.play.keep_pitch { Pitch::Kept } else { Pitch::Shifted };
        play::rate_of(rules, chart, self.overrides.pitch.unwrap_or(of_settings))
    }

    /// The name of a key for `action`: the one under a forefinger, where that is bound.
    pub fn key_label(&self, action: Action, uses_pad: bool) -> &'static str {
        if self.devices.uses_touch() {
            return Button::Finger(action, 0).label();
        }
        let buttons = self.settings.bindings.buttons(action).iter().copied();
        let best = buttons.min_by_key(|button| {
            (matches!(button, Button::Pad(_)) != uses_pad, !matches!(button, Button::Key(Key::F | Key::J)))
        });
        best.map_or("(no key)", Button::label)
    }

    /// Who runs in a play with these rules.
    pub fn avatar_of(&self, rules: &Rules) -> Arc<Avatar> {
        let given = self.overrides.avatar.clone().filter(|avatar| avatar.choice() == rules.avatar);
        given.unwrap_or_else(|| self.content.avatar_of(rules))
    }

    pub(crate) fn frame_cap(&self) -> Option<u32> {
        self.overrides.frame_cap.or(Some(self.settings.display.frame_cap).filter(|&cap| cap > 0))
    }

    pub(crate) fn save_settings(&mut self) {
        if let Err(problem) = self.file.save(&self.settings) {
            self.report(&problem);
        }
    }

    /// After an export has been imported.
    pub fn reload_choices(&mut self) {
        self.save_settings();
        self.content = Content::load(&self.home.data);
        let problems;
        (self.file, self.settings, problems) = SettingsFile::load(self.home.settings());
        problems.iter().for_each(|problem| self.report(problem));
        self.choices = Choices::load(&self.home.choices()).unwrap_or_default();
        self.scores.refresh();
    }

    /// Each of these does nothing unless its value has changed.
    pub fn apply_audio_settings(&mut self) {
        let (audio, display) = (&self.settings.audio, &self.settings.display);
        let substitution = self.audio.set_output(Output::of(&self.settings));
        self.audio.set_volumes(Volumes::of(&self.settings));
        self.audio.set_offsets(Offsets {
            audio: audio.offset,
            visual: display.visual_offset,
            map: self.map_offset,
        });
        substitution.iter().for_each(|problem| self.report(problem));
    }
}
