//! All the content that is installed.

use std::path::Path;
use std::sync::Arc;

use super::{Avatar, Environment, Packs, Skin};
use crate::base::diagnostic::Problem;
use crate::engine::rules::Rules;

/// Everything that a player can choose from.
#[derive(Clone, Debug)]
pub(crate) struct Content {
    avatars: Packs<Avatar>,
    skins: Packs<Skin>,
    environments: Packs<Environment>,
}

impl Content {
    #[cfg(any(test, feature = "bench"))]
    pub fn bundled() -> Self {
        Self::with_folder(None)
    }

    /// The bundled content, and the folders in `avatars`, `skins` and `environments` of `data_folder`.
    pub fn load(data_folder: &Path) -> Self {
        Self::with_folder(Some(data_folder))
    }

    fn with_folder(data_folder: Option<&Path>) -> Self {
        Self {
            avatars: Packs::load(data_folder),
            skins: Packs::load(data_folder),
            environments: Packs::load(data_folder),
        }
    }

    /// Why folders are missing from the lists.
    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        let broken = self.avatars.broken.iter().chain(&self.skins.broken).chain(&self.environments.broken);
        broken.map(|(_, problem)| problem)
    }

    /// What is odd in folders that are in the lists.
    pub fn warnings(&self) -> impl Iterator<Item = &Problem> {
        let avatars = self.avatars().iter().flat_map(|avatar| &avatar.warnings);
        let skins = self.skins().iter().flat_map(|skin| &skin.warnings);
        avatars.chain(skins).chain(self.environments().iter().flat_map(|environment| &environment.warnings))
    }

    /// The default runner comes first.
    pub fn avatars(&self) -> &[Arc<Avatar>] {
        &self.avatars.packs
    }

    pub fn skins(&self) -> &[Arc<Skin>] {
        &self.skins.packs
    }

    pub fn environments(&self) -> &[Arc<Environment>] {
        &self.environments.packs
    }

    pub fn avatar(&self, name_or_path: &str) -> Result<Arc<Avatar>, Problem> {
        self.avatars.find(name_or_path)
    }

    pub fn environment(&self, name_or_path: &str) -> Result<Arc<Environment>, Problem> {
        self.environments.find(name_or_path)
    }

    /// The avatar that a play was judged with, or the default runner where it is not installed.
    pub fn avatar_of(&self, rules: &Rules) -> Arc<Avatar> {
        let chosen = rules.avatar.as_ref().and_then(|choice| self.avatars.named(&choice.name));
        chosen.unwrap_or_else(|| self.avatars.fallback())
    }

    /// For names from settings, which may have outlived their folder.
    pub fn avatar_or_default(&self, name: &str) -> Arc<Avatar> {
        self.avatars.named(name).unwrap_or_else(|| self.avatars.fallback())
    }

    pub fn skin_or_default(&self, name: &str) -> Arc<Skin> {
        self.skins.named(name).unwrap_or_else(|| self.skins.fallback())
    }

    /// For names from charts and settings, which are never taken as paths.
    pub fn environment_or_default(&self, name: &str) -> Arc<Environment> {
        self.environments.named(name).unwrap_or_else(|| self.environments.fallback())
    }
}
