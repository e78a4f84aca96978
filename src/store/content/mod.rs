//! Avatars, skins and environments: the bundled ones, and those that people add as folders.
//!
//! Only an avatar's ability reaches the judge.

mod avatar;
#[cfg_attr(not(feature = "client"), expect(dead_code, reason = "it is checked there, and never drawn"))]
mod environment;
mod folder;
#[cfg(feature = "client")]
mod installed;
#[cfg_attr(web, allow(clippy::disallowed_methods, reason = "a page has no author's folder to find"))]
mod own_folder;
mod picture;
mod rgb;
#[cfg_attr(not(feature = "client"), expect(dead_code, reason = "it is checked there, and never drawn"))]
mod skin;
mod svg;
#[cfg(all(test, feature = "client"))]
mod tests;

use std::path::Path;
use std::sync::{Arc, LazyLock};

pub(crate) use avatar::Avatar;
pub(crate) use environment::Environment;
use folder::Folder;
pub(crate) use own_folder::{Kind, OwnFolder};
pub(crate) use picture::{Picture, Pictures};
pub(crate) use rgb::Rgb;
pub(crate) use skin::Skin;
#[cfg(feature = "client")]
pub(crate) use {
    environment::Layer, installed::Content, own_folder::OwnContent, picture::PivotBox, skin::Palette,
};

use crate::base::diagnostic::Problem;
use crate::engine::rules::AvatarChoice;
use crate::store::disk;
use crate::store::files::children;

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
        let paths = data_folder.into_iter().flat_map(|data| children(&data.join(T::FOLDER)));
        let own = paths.filter(|path| disk::is_dir(path)).map(Folder::Disk);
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
        let folder = if disk::is_dir(path) {
            Folder::Disk(path.into())
        } else if disk::is_file(path) {
            Folder::Manifest(path.into())
        } else {
            let mut problem = self.unknown(name_or_path);
            problem.fix += &format!(", or give the path of a folder with a file {}.toml", T::NOUN);
            return Err(problem);
        };
        T::read(&folder, self).map(Arc::new)
    }
}

/// A bundled avatar by its name, or any by its path.
pub(crate) fn find_avatar(name_or_path: &str) -> Result<Arc<Avatar>, Problem> {
    Packs::load(None).find(name_or_path)
}

/// What the rules store of the bundled avatar with this name. The default runner is none.
pub(crate) fn bundled_avatar(name: &str) -> Option<AvatarChoice> {
    static BUNDLED: LazyLock<Vec<AvatarChoice>> = LazyLock::new(|| {
        Packs::<Avatar>::load(None).packs.iter().filter_map(|avatar| avatar.choice()).collect()
    });
    BUNDLED.iter().find(|avatar| avatar.name.eq_ignore_ascii_case(name)).cloned()
}

/// Whether a bundled avatar has this name and these numbers.
pub(crate) fn is_bundled_avatar(choice: &AvatarChoice) -> bool {
    bundled_avatar(&choice.name).as_ref() == Some(choice)
}
