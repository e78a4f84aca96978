//! A folder in which somebody makes an avatar, a skin or an environment.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Avatar, Environment, Folder, Pack, Packs, Skin};
use crate::base::diagnostic::Problem;
use crate::store::files::{self, children, folder_of};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Avatar,
    Skin,
    Environment,
}

impl Kind {
    pub const ALL: [Self; 3] = [Self::Avatar, Self::Skin, Self::Environment];

    /// Its noun, the folder of its kind, and its default.
    const fn names(self) -> [&'static str; 3] {
        match self {
            Self::Avatar => [Avatar::NOUN, Avatar::FOLDER, Avatar::DEFAULT],
            Self::Skin => [Skin::NOUN, Skin::FOLDER, Skin::DEFAULT],
            Self::Environment => [Environment::NOUN, Environment::FOLDER, Environment::DEFAULT],
        }
    }

    pub const fn noun(self) -> &'static str {
        self.names()[0]
    }

    /// Of its kind, in the data folder.
    pub const fn folder(self) -> &'static str {
        self.names()[1]
    }

    fn manifest(self) -> String {
        format!("{}.toml", self.noun())
    }

    pub fn bundled_names(self) -> Vec<String> {
        Folder::bundled(self.folder()).iter().map(Folder::name).collect()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct OwnFolder {
    pub kind: Kind,
    pub path: PathBuf,
}

pub(crate) enum OwnContent {
    Avatar(Arc<Avatar>),
    Skin(Arc<Skin>),
    Environment(Arc<Environment>),
}

impl OwnContent {
    pub fn warnings(&self) -> &[Problem] {
        match self {
            Self::Avatar(avatar) => &avatar.warnings,
            Self::Skin(skin) => &skin.warnings,
            Self::Environment(environment) => &environment.warnings,
        }
    }
}

impl OwnFolder {
    pub fn is_manifest(path: &Path) -> bool {
        Kind::ALL.iter().any(|kind| path.ends_with(kind.manifest()))
    }

    /// `path` is such a folder, or its TOML file.
    pub fn at(path: &Path) -> Option<Self> {
        Kind::ALL.into_iter().find_map(|kind| {
            let folder = if path.ends_with(kind.manifest()) { folder_of(path) } else { path };
            folder.join(kind.manifest()).is_file().then(|| Self { kind, path: folder.into() })
        })
    }

    pub fn read(&self) -> Result<OwnContent, Problem> {
        Ok(match self.kind {
            Kind::Avatar => OwnContent::Avatar(self.read_as()?),
            Kind::Skin => OwnContent::Skin(self.read_as()?),
            Kind::Environment => OwnContent::Environment(self.read_as()?),
        })
    }

    /// An environment that lies among others, as in the data folder, may be based on them.
    fn read_as<T: Pack>(&self) -> Result<Arc<T>, Problem> {
        let path = self.path.canonicalize().unwrap_or_default();
        let among =
            path.parent().filter(|parent| self.kind == Kind::Environment && parent.ends_with(T::FOLDER));
        T::read(&Folder::Disk(self.path.clone()), &Packs::load(among.and_then(Path::parent))).map(Arc::new)
    }

    /// Why the game would not list it under its name.
    pub fn name_problem(&self) -> Option<Problem> {
        let name = Folder::Disk(self.path.clone()).name().to_lowercase();
        let is_taken = name.starts_with("beatlane-") || self.kind.bundled_names().contains(&name);
        let cause = format!("this name is kept for a bundled {}", self.kind.noun());
        is_taken.then(|| Problem::new(cause, "give the folder another name").in_file(&self.path))
    }

    /// Fills a new folder with the files of a bundled one, or else of the default, and gives how many they are.
    pub fn start_from(&self, bundled: Option<&str>) -> Result<usize, Problem> {
        let [noun, of_kind, default] = self.kind.names();
        let wanted = bundled.unwrap_or(default);
        let Some(source) =
            Folder::bundled(of_kind).into_iter().find(|it| it.name().eq_ignore_ascii_case(wanted))
        else {
            let fix = format!("choose from {}", self.kind.bundled_names().join(", "));
            return Err(Problem::new(format!("there is no bundled {noun} \"{wanted}\""), fix));
        };
        if self.path.is_file() || !children(&self.path).is_empty() {
            return Err(Problem::new("it is there already", "name a new or empty folder").in_file(&self.path));
        }
        self.name_problem().map_or(Ok(()), Err)?;
        let files = source.bundled_files();
        for &(name, bytes) in &files {
            let path = self.path.join(name);
            fs::create_dir_all(folder_of(&path))
                .map_err(|error| Problem::writing(folder_of(&path), &error))?;
            let renamed = (*name == *self.kind.manifest()).then(|| self.with_own_name(bytes));
            files::write_atomically(&path, renamed.as_ref().map_or(bytes, String::as_bytes))?;
        }
        Ok(files.len())
    }

    /// So that menus do not show two of one name.
    fn with_own_name(&self, manifest: &[u8]) -> String {
        let mut manifest: toml_edit::DocumentMut =
            String::from_utf8_lossy(manifest).parse().expect("a test reads every bundled folder");
        manifest["name"] = toml_edit::value(Folder::Disk(self.path.clone()).name());
        manifest.to_string()
    }
}
