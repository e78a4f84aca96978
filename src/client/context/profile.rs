//! The player's settings and content, read before the window opens so that mistakes in flags need none.

use std::sync::Arc;

use crate::base::diagnostic::Problem;
use crate::session::clock::Pitch;
use crate::session::settings::{Settings, SettingsFile};
use crate::store::content::{Avatar, Content, Environment};
use crate::store::home::Home;

/// What the command line asks for. It outranks the settings, and is never saved.
#[derive(Clone, Default)]
pub(crate) struct Overrides {
    pub avatar: Option<Arc<Avatar>>,
    pub environment: Option<Arc<Environment>>,
    pub frame_cap: Option<u32>,
    pub pitch: Option<Pitch>,
    /// Nothing will be played, so a missing sound device is not worth a word.
    pub is_mute: bool,
    /// A script waits for a result, so leaving without one is an error.
    pub owes_a_result: bool,
}

impl Overrides {
    pub fn avatar_name(&self, settings: &Settings) -> String {
        self.avatar.as_ref().map_or(&settings.play.avatar, |avatar| &avatar.id).clone()
    }
}

pub(crate) struct Profile {
    pub home: Home,
    pub settings: Settings,
    pub file: SettingsFile,
    pub content: Content,
    pub overrides: Overrides,
    /// What fell back to its default.
    pub problems: Vec<Problem>,
}

impl Profile {
    pub fn load() -> Result<Self, Problem> {
        let home = Home::locate()?;
        let (file, settings, mut problems) = SettingsFile::load(home.settings());
        let content = Content::load(&home.data);
        problems.extend(content.problems().chain(content.warnings()).cloned());
        problems
            .extend(settings.check_names(&content).into_iter().map(|problem| problem.in_file(file.path())));
        Ok(Self { home, settings, file, content, overrides: Overrides::default(), problems })
    }
}
