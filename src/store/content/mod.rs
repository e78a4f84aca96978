//! Avatars, skins and environments: the bundled ones, and those that people add as folders.
//!
//! Only an avatar's ability reaches the judge.

mod avatar;
mod environment;
mod folder;
mod picture;
mod skin;
#[cfg(test)]
mod tests;

use std::fs;
use std::path::Path;
use std::sync::Arc;

pub(crate) use avatar::Avatar;
pub(crate) use environment::{Environment, Layer};
use folder::Folder;
pub(crate) use picture::{Picture, Pictures, PivotBox};
pub(crate) use skin::{Palette, Rgb, Skin};

use crate::base::diagnostic::Problem;
use crate::engine::rules::Rules;

/// A kind of content. Each one of it is a folder `FOLDER/NAME` with a `NOUN.toml` in it.
trait Pack: Default {
    const NOUN: &str;
    const FOLDER: &str;
    /// The bundled one that fills in what others leave out.
    const DEFAULT: &str;

    fn read(folder: &Folder, packs: &Packs<Self>) -> Result<Self, Problem>;

    fn id(&self) -> &str;
}

/// All of one kind: the default first, then the other bundled ones, then people's own.
#[derive(Clone, Debug, Default)]
struct Packs<T> {
    packs: Vec<Arc<T>>,
    /// Folders that could not be read, by name.
    broken: Vec<(String, Problem)>,
}

impl<T: Pack> Packs<T> {
    fn load(data_folder: Option<&Path>) -> Self {
        let mut packs = Self::default();
        let mut folders = Folder::bundled(T::FOLDER);
        folders.sort_by_key(|folder| folder.name() != T::DEFAULT);
        let entries = data_folder.and_then(|data| fs::read_dir(data.join(T::FOLDER)).ok());
        let mut paths: Vec<_> = entries.into_iter().flatten().flatten().map(|entry| entry.path()).collect();
        paths.sort();
        let own = paths.into_iter().filter(|path| path.is_dir()).map(Folder::Disk);
        folders.extend(own.filter(|folder| !folder.name().starts_with('.')));
        // One may be based on another that comes later, so those that fail are tried again.
        loop {
            let before = folders.len();
            packs.broken.clear();
            folders.retain(|folder| !packs.add(folder));
            if folders.len() == before {
                return packs;
            }
        }
    }

    /// Gives whether the folder could be read.
    fn add(&mut self, folder: &Folder) -> bool {
        let pack = match self.named(&folder.name()) {
            None => T::read(folder, self),
            Some(_) => {
                let cause = format!("there is another {} of this name", T::NOUN);
                Err(Problem::new(cause, "rename the folder").in_file(folder.path_of("")))
            }
        };
        let is_sound = pack.is_ok();
        match pack {
            Ok(pack) => self.packs.push(Arc::new(pack)),
            Err(problem) => self.broken.push((folder.name(), problem)),
        }
        is_sound
    }

    fn fallback(&self) -> Arc<T> {
        self.packs.first().cloned().unwrap_or_default()
    }

    fn named(&self, name: &str) -> Option<Arc<T>> {
        self.packs.iter().find(|pack| pack.id().eq_ignore_ascii_case(name)).cloned()
    }

    fn unknown(&self, name: &str) -> Problem {
        let names: Vec<_> = self.packs.iter().map(|pack| pack.id()).collect();
        let fix = format!("choose from {}", names.join(", "));
        Problem::new(format!("there is no {} \"{name}\"", T::NOUN), fix)
    }

    fn find(&self, name_or_path: &str) -> Result<Arc<T>, Problem> {
        if let Some(pack) = self.named(name_or_path) {
            return Ok(pack);
        }
        if let Some((_, problem)) =
            self.broken.iter().find(|(name, _)| name.eq_ignore_ascii_case(name_or_path))
        {
            return Err(problem.clone());
        }
        let path = Path::new(name_or_path);
        let folder = if path.is_dir() {
            Folder::Disk(path.into())
        } else if path.is_file() {
            Folder::Manifest(path.into())
        } else {
            let mut problem = self.unknown(name_or_path);
            problem.fix += &format!(", or give the path of a folder with a file {}.toml", T::NOUN);
            return Err(problem);
        };
        T::read(&folder, self).map(Arc::new)
    }
}

/// Everything that a player can choose from.
#[derive(Clone, Debug)]
pub(crate) struct Content {
    avatars: Packs<Avatar>,
    skins: Packs<Skin>,
    environments: Packs<Environment>,
}

impl Content {
    /// What is in the binary. It touches no folder until it is asked for a path.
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
