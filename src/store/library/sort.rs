//! The orders of song select.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Sort {
    #[default]
    Title,
    Artist,
    Stars,
    Bpm,
    Length,
    Newest,
    LastPlayed,
    Lamp,
}

#[cfg(feature = "client")]
impl Sort {
    pub const ALL: [Self; 8] = [
        Self::Title,
        Self::Artist,
        Self::Stars,
        Self::Bpm,
        Self::Length,
        Self::Newest,
        Self::LastPlayed,
        Self::Lamp,
    ];

    pub const fn label(self) -> &'static str {
        match self {
            Self::Title => "Title",
            Self::Artist => "Artist",
            Self::Stars => "Stars",
            Self::Bpm => "BPM",
            Self::Length => "Length",
            Self::Newest => "Newest",
            Self::LastPlayed => "Last played",
            Self::Lamp => "Lamp",
        }
    }
}
