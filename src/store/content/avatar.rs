//! Avatars: a runner's parts, its weapon and its ability.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use super::{Folder, Pack, Packs, Pictures, Rgb};
use crate::base::diagnostic::Problem;
use crate::base::text::shortened;
use crate::engine::rules::{Ability, AvatarChoice};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Avatar {
    /// The folder's name, which flags, settings and replays use.
    pub id: String,
    pub name: String,
    pub description: String,
    pub color: Rgb,
    pub ability: Ability,
    pub bundled: bool,
    /// The parts of the rig, and `portrait`.
    pub pictures: Pictures,
    pub warnings: Vec<Problem>,
}

impl Avatar {
    /// What the rules store. The default runner is no avatar at all.
    pub fn choice(&self) -> Option<AvatarChoice> {
        let is_default = self.bundled && self.id == Self::DEFAULT;
        (!is_default).then(|| AvatarChoice {
            name: self.id.clone(),
            bundled: self.bundled,
            ability: self.ability,
        })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AvatarFile {
    #[serde(rename = "version")]
    _version: Option<u32>,
    name: Option<String>,
    #[serde(default)]
    description: String,
    color: Option<Rgb>,
    #[serde(default)]
    ability: Ability,
}

/// Where each number of the ability stands in the file.
#[derive(Deserialize)]
struct AbilityPlaces {
    ability: BTreeMap<String, Spanned<u32>>,
}

impl Pack for Avatar {
    const NOUN: &str = "avatar";
    const FOLDER: &str = "avatars";
    const DEFAULT: &str = "default";

    fn read(folder: &Folder, packs: &Packs<Self>) -> Result<Self, Problem> {
        let manifest = folder.manifest(Self::NOUN)?;
        let (file, base): (AvatarFile, _) = (manifest.parse()?, packs.fallback());
        if let Err((key, problem)) = file.ability.check() {
            let places = manifest.parse::<AbilityPlaces>()?.ability;
            return Err(manifest.place(problem, places.get(key).map(Spanned::span).unwrap_or_default()));
        }
        Ok(Self {
            id: folder.name(),
            name: folder.title(file.name),
            description: shortened(&file.description).into(),
            color: file.color.unwrap_or(base.color),
            ability: file.ability,
            bundled: folder.is_bundled(),
            pictures: folder.pictures_over(&base.pictures)?,
            warnings: folder.unused_pictures(&base.pictures, &[]),
        })
    }

    fn id(&self) -> &str {
        &self.id
    }
}
