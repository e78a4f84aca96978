//! The pages of the settings screen, and what is on each.

use std::path::PathBuf;

use crate::client::context::Context;
use crate::client::widgets::capitalised;
use crate::session::controls::Control;
use crate::session::settings::{FIELDS, Field, Kind};
use crate::store::files::children;
use crate::store::library::LAZER_ADVICE;

/// A browser decides these itself.
const NOT_IN_A_PAGE: [&str; 5] =
    ["audio.device", "audio.buffer_frames", "display.width", "display.height", "display.vsync"];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Page {
    Play,
    Controls,
    Audio,
    Display,
    Effects,
    Look,
    Folders,
}

pub(super) enum Row {
    Field(&'static Field),
    Calibrate,
    HintsAgain,
    Binding(Control),
    DefaultBindings,
    Folder(PathBuf),
    /// One that was found, and is not in the library.
    OsuFolder(PathBuf),
    AddFolder,
    Import,
    Export,
    /// An imported one. Only a page lists them, since its files cannot be deleted in any other way.
    Set(PathBuf),
    FileTypes,
}

impl Page {
    pub const ALL: [Self; 7] =
        [Self::Play, Self::Controls, Self::Audio, Self::Display, Self::Effects, Self::Look, Self::Folders];

    pub const fn label(self) -> &'static str {
        self.facts().0
    }

    pub const fn icon(self) -> &'static str {
        self.facts().1
    }

    const fn facts(self) -> (&'static str, &'static str) {
        match self {
            Self::Play => ("Play", "icons/trophy"),
            Self::Controls => ("Controls", "icons/gamepad"),
            Self::Audio => ("Audio", "icons/play"),
            Self::Display => ("Display", "icons/gear"),
            Self::Effects => ("Effects", "icons/star"),
            Self::Look => ("Look", "icons/favourite"),
            Self::Folders => (if cfg!(web) { "Your files" } else { "Folders" }, "icons/folder"),
        }
    }

    /// Never empty.
    pub fn rows(self, context: &Context, osu_folders: &[PathBuf]) -> Vec<Row> {
        let fields = |prefix: &'static str| {
            FIELDS
                .iter()
                .filter(move |field| {
                    field.key.starts_with(prefix) && !matches!(field.kind, Kind::List | Kind::Rate)
                })
                .filter(|field| !(cfg!(web) && NOT_IN_A_PAGE.contains(&field.key)))
                .map(Row::Field)
        };
        match self {
            Self::Play => {
                fields("play.").chain(fields("progress.first_run")).chain([Row::HintsAgain]).collect()
            }
            Self::Controls => Control::all().map(Row::Binding).chain([Row::DefaultBindings]).collect(),
            Self::Audio => [Row::Calibrate].into_iter().chain(fields("audio.")).collect(),
            Self::Display => fields("display.").collect(),
            Self::Effects => fields("effects.").collect(),
            Self::Look => fields("look.").collect(),
            Self::Folders if cfg!(web) => [Row::Import, Row::AddFolder, Row::Export]
                .into_iter()
                .chain(children(&context.home.songs()).into_iter().map(Row::Set))
                .collect(),
            Self::Folders => {
                let folders: Vec<_> = context.library.folders().cloned().collect();
                let offers: Vec<_> =
                    osu_folders.iter().filter(|folder| !folders.contains(folder)).cloned().collect();
                let offers = offers.into_iter().map(Row::OsuFolder);
                [Row::AddFolder]
                    .into_iter()
                    .chain(offers)
                    .chain(folders.into_iter().map(Row::Folder))
                    .chain((!cfg!(target_os = "macos")).then_some(Row::FileTypes))
                    .chain([Row::Export])
                    .collect()
            }
        }
    }
}

impl Row {
    pub fn label(&self) -> String {
        match self {
            Self::Field(field) => field.label.into(),
            Self::Calibrate => "Calibrate by tapping along".into(),
            Self::HintsAgain => "Show the hints again".into(),
            Self::Binding(control) => capitalised(control.name()),
            Self::DefaultBindings => "Restore the default controls".into(),
            Self::Folder(folder) => folder.display().to_string(),
            Self::OsuFolder(folder) => format!("Found: {}", folder.display()),
            Self::FileTypes => "Open replays and albums with Beatlane".into(),
            Self::AddFolder => "Add a song folder…".into(),
            Self::Set(file) => file.file_prefix().unwrap_or_default().display().to_string(),
            Self::Import => "Import maps, replays or an export…".into(),
            Self::Export => "Export my songs, scores and settings".into(),
        }
    }

    pub fn help(&self) -> &'static str {
        match self {
            Self::Field(field) => field.help,
            Self::Calibrate => "Measures the delay of your sound, and sets the audio offset.",
            Self::HintsAgain => "Each hint is shown once, when its subject first appears.",
            Self::Binding(_) => {
                "Choose it, then press a key, mouse button or pad button to add it, or one that it has to remove it."
            }
            Self::DefaultBindings => "Puts every action back on its first keys and buttons.",
            Self::Folder(_) => {
                "Read in place, never written. Removing it from the library keeps its files and your scores."
            }
            Self::OsuFolder(_) => "osu!'s songs and collections. They are read in place, and never written.",
            Self::AddFolder => LAZER_ADVICE,
            Self::Set(_) => "Removing it frees the browser's storage, and keeps your scores.",
            Self::Import => {
                "An .osz, .olz, .mdm or .blr file, or the zip that the game exports anywhere else."
            }
            Self::Export if cfg!(web) => {
                "One zip, to drop onto the game on a desktop or in another browser. It is also your backup."
            }
            Self::Export => {
                "One zip, to drop onto the game in a browser or on another computer. Folders that are read in place are not copied."
            }
            Self::FileTypes => {
                "A double click on a .blr or .mdm file then opens it here. An .osz stays osu!'s, and gets Beatlane under \"Open with\"."
            }
        }
    }
}
