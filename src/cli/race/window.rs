//! A race that opens the game at the lobby.

use std::net::SocketAddr;

use super::standings;
use crate::base::diagnostic::Problem;
use crate::client::app;
use crate::client::context::{Profile, Scope};
use crate::client::screens::race::Lobby;
use crate::race::protocol::Name;
use crate::race::visit::Visit;
use crate::store::map::Map;

pub(super) struct Person {
    profile: Profile,
    is_json: bool,
}

impl Person {
    /// With the name of their avatar.
    pub fn load(avatar: Option<&str>, is_json: bool) -> Result<(Self, Name), Problem> {
        app::check_display()?;
        let mut profile = Profile::load()?;
        profile.overrides.avatar = avatar.map(|name| profile.content.avatar(name)).transpose()?;
        let avatar = profile.overrides.avatar_name(&profile.settings);
        Ok((Self { profile, is_json }, avatar.into()))
    }

    pub fn listen(&self) -> SocketAddr {
        self.profile.settings.race.listen
    }

    pub fn race(self, visit: Visit, hosted: Option<Map>) -> Result<(), Problem> {
        let is_json = self.is_json;
        app::run(self.profile, Scope::Library, move |context| {
            context.library.use_settings_folders(&context.settings.folders.songs);
            Box::new(
                Lobby::new(visit, hosted)
                    .telling(move |results| _ = standings::print(&results.finishers, is_json)),
            )
        })
    }
}
