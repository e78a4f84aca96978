//! Skins: the pictures and colours of objects, effects, the HUD and icons.

use serde::Deserialize;

use super::{Folder, Pack, Packs, Pictures, Rgb};
use crate::base::diagnostic::Problem;

macro_rules! palette {
    ($($key:ident),*) => {
        /// The colours of what is drawn by code and not from a picture.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub(crate) struct Palette {
            $(pub $key: Rgb,)*
        }

        #[derive(Default, Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Colors {
            $($key: Option<Rgb>,)*
        }

        impl Colors {
            fn over(self, base: Palette) -> Palette {
                Palette { $($key: self.$key.unwrap_or(base.$key),)* }
            }
        }
    };
}

palette!(air, ground, danger, reward, ink, perfect, great, miss, health, fever);

#[derive(Clone, Debug, Default)]
pub(crate) struct Skin {
    /// The folder's name.
    pub id: String,
    pub name: String,
    /// Objects keep their size and pose and wear no trim, and hits throw no sparks.
    pub is_plain: bool,
    pub colors: Palette,
    pub pictures: Pictures,
    pub warnings: Vec<Problem>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SkinFile {
    #[serde(rename = "version")]
    _version: Option<u32>,
    name: Option<String>,
    #[serde(default)]
    plain: bool,
    #[serde(default)]
    colors: Colors,
}

impl Pack for Skin {
    const NOUN: &str = "skin";
    const FOLDER: &str = "skins";
    const DEFAULT: &str = "default";

    fn read(folder: &Folder, packs: &Packs<Self>) -> Result<Self, Problem> {
        let (file, base): (SkinFile, _) = (folder.manifest(Self::NOUN)?.parse()?, packs.fallback());
        Ok(Self {
            id: folder.name(),
            name: folder.title(file.name),
            is_plain: file.plain,
            colors: file.colors.over(base.colors),
            pictures: folder.pictures_over(&base.pictures)?,
            warnings: folder.unused_pictures(&base.pictures, &[]),
        })
    }

    fn id(&self) -> &str {
        &self.id
    }
}
