//! Finds osu!'s own folders.

use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::base::text::decode_text;
use crate::formats::osu::collections;
use crate::store::files::children;

/// Where to look, as the environment gives it.
struct Places {
    home: PathBuf,
    /// Windows' `%LOCALAPPDATA%` and the Program Files folders.
    program_folders: Vec<PathBuf>,
    /// Where Windows' registry says that osu! is.
    registered: Vec<PathBuf>,
    wine_prefix: Option<PathBuf>,
}

/// osu!lazer's data folders and osu!stable's Songs folders on this computer.
#[cfg(feature = "client")]
pub(crate) fn find_osu_folders() -> Vec<PathBuf> {
    #[cfg(web)]
    return Vec::new();
    #[cfg(not(web))]
    {
        let (places, data) = (Places::of_environment(), directories::BaseDirs::new());
        [places.lazer_folders(data.as_ref().map(directories::BaseDirs::data_dir)), places.songs_folders()]
            .concat()
    }
}

/// osu!stable keeps its collections beside its Songs folder, unless that was moved.
pub(super) fn collections_of(songs: &Path) -> Option<PathBuf> {
    let file_in = |folder: &Path| Some(folder.join(collections::FILE_NAME)).filter(|file| file.is_file());
    songs.parent().and_then(file_in).or_else(|| file_in(&Places::of_environment().install_of(songs)?))
}

impl Places {
    fn of_environment() -> Self {
        let path = |name: &str| env::var_os(name).map(PathBuf::from);
        let program_folders =
            ["LOCALAPPDATA", "ProgramFiles", "ProgramFiles(x86)"].into_iter().filter_map(path);
        Self {
            home: env::home_dir().unwrap_or_default(),
            program_folders: program_folders.collect(),
            registered: registered_installs(),
            wine_prefix: path("WINEPREFIX"),
        }
    }

    /// `data` is where the system has programs keep theirs.
    #[cfg(feature = "client")]
    fn lazer_folders(&self, data: Option<&Path>) -> Vec<PathBuf> {
        let others = [".local/share", ".var/app/sh.ppy.osu/data"].map(|folder| self.home.join(folder));
        let folders =
            data.into_iter().chain(others.iter().map(PathBuf::as_path)).map(|data| data.join("osu"));
        let folders = folders.filter(|folder| crate::store::lazer::data_folder(folder).is_some());
        unique(folders.filter_map(|folder| super::absolute(&folder).ok()))
    }

    #[cfg(feature = "client")]
    fn songs_folders(&self) -> Vec<PathBuf> {
        unique(self.songs_of_installs().into_iter().map(|(songs, _)| songs))
    }

    fn install_of(&self, songs: &Path) -> Option<PathBuf> {
        let songs = super::absolute(songs).ok()?;
        self.songs_of_installs().into_iter().find(|(own, _)| *own == songs).map(|(_, install)| install)
    }

    fn songs_of_installs(&self) -> Vec<(PathBuf, PathBuf)> {
        let mut found = Vec::new();
        for (install, prefix) in self.installs().into_iter().filter(|(install, _)| install.is_dir()) {
            let moved =
                configured_folders(&install).map(|folder| resolve(&folder, &install, prefix.as_deref()));
            let mut folders: Vec<_> = moved.filter(|folder| folder.is_dir()).collect();
            if folders.is_empty() {
                folders.push(install.join("Songs"));
            }
            found.extend(
                folders.iter().filter_map(|folder| Some((super::absolute(folder).ok()?, install.clone()))),
            );
        }
        found
    }

    /// Where osu! may be installed, each with its Wine prefix.
    fn installs(&self) -> Vec<(PathBuf, Option<PathBuf>)> {
        let mut installs: Vec<_> =
            self.program_folders.iter().map(|folder| (folder.join("osu!"), None)).collect();
        installs.extend(
            self.registered.iter().cloned().chain([self.home.join(".osu")]).map(|install| (install, None)),
        );
        let share = self.home.join(".local/share");
        // The osu-winello installer keeps the game beside its prefix.
        installs.push((share.join("osu-wine/osu!"), Some(share.join("wineprefixes/osu-wineprefix"))));

        let mut prefixes: Vec<_> =
            self.wine_prefix.iter().cloned().chain([self.home.join(".wine")]).collect();
        for holder in [share.join("wineprefixes"), share.join("bottles/bottles"), self.home.join("Games")] {
            prefixes.extend(children(&holder));
        }
        for prefix in prefixes {
            let drive = prefix.join("drive_c");
            let mut folders = vec![drive.join("Program Files"), drive.join("Program Files (x86)")];
            for user in children(&drive.join("users")) {
                folders.extend([user.join("AppData/Local"), user.join("Local Settings/Application Data")]);
            }
            let inside = folders.iter().map(|folder| folder.join("osu!"));
            let at_top = [drive.join("osu!"), drive.join("osu")];
            installs.extend(inside.chain(at_top).map(|install| (install, Some(prefix.clone()))));
        }
        installs
    }
}

/// The folders of the programs that open osu!stable's files and links.
#[cfg(windows)]
fn registered_installs() -> Vec<PathBuf> {
    let install = |class: &str| {
        let key = windows_registry::CLASSES_ROOT.open(format!(r"{class}\shell\open\command")).ok()?;
        let command = key.get_string("").ok()?;
        let end = command.to_ascii_lowercase().find(".exe")?;
        Path::new(command[..end].trim_start_matches('"')).parent().map(PathBuf::from)
    };
    ["osustable.File.osz", "osu!", "osu"].into_iter().filter_map(install).collect()
}

#[cfg(not(windows))]
fn registered_installs() -> Vec<PathBuf> {
    Vec::new()
}

#[cfg(feature = "client")]
fn unique(folders: impl Iterator<Item = PathBuf>) -> Vec<PathBuf> {
    let mut seen = std::collections::HashSet::new();
    folders.filter(|folder| seen.insert(folder.clone())).collect()
}

/// The `BeatmapDirectory` of each `osu!.USER.cfg`.
fn configured_folders(install: &Path) -> impl Iterator<Item = String> {
    children(install).into_iter().filter_map(|path| {
        let name = path.file_name()?.to_str()?.to_lowercase();
        let bytes = (name.starts_with("osu!.") && name.ends_with(".cfg")).then(|| fs::read(&path))?.ok()?;
        decode_text(&bytes).lines().find_map(|line| {
            let (key, value) = line.split_once('=')?;
            (key.trim() == "BeatmapDirectory" && !value.trim().is_empty()).then(|| value.trim().to_owned())
        })
    })
}

/// Turns a Windows path from the config into one of this system.
fn resolve(folder: &str, install: &Path, wine_prefix: Option<&Path>) -> PathBuf {
    let Some(prefix) = wine_prefix else { return install.join(folder) };
    let folder = folder.replace('\\', "/");
    let Some((drive, rest)) = folder.split_once(":/") else { return install.join(folder) };
    let drive = drive.to_lowercase();
    let link = prefix.join("dosdevices").join(format!("{drive}:"));
    match drive.as_str() {
        "c" if !link.exists() => prefix.join("drive_c").join(rest),
        "z" if !link.exists() => Path::new("/").join(rest),
        _ => link.join(rest),
    }
}

#[cfg(all(test, unix, feature = "client"))]
mod tests {
    use super::*;

    #[test]
    fn finds_plain_wine_and_moved_installs() {
        let scratch = tempfile::tempdir().unwrap();
        let home = scratch.path().canonicalize().unwrap();
        let make = |path: &str| fs::create_dir_all(home.join(path)).map(|()| home.join(path)).unwrap();
        let places = Places {
            home: home.clone(),
            program_folders: vec![make("Local")],
            registered: Vec::new(),
            wine_prefix: None,
        };
        assert!(places.songs_folders().is_empty());

        let plain = make("Local/osu!/Songs");
        let wine = make(".wine/drive_c/users/me/AppData/Local/osu!/Songs");
        assert_eq!(places.songs_folders(), [plain.clone(), wine.clone()]);

        let config = wine.with_file_name("osu!.me.cfg");
        let (relative, on_d) = (make(".wine/drive_c/users/me/AppData/Local/osu!/My/Maps"), make("disk/Maps"));
        std::os::unix::fs::symlink(home.join("disk"), make(".wine/dosdevices").join("d:")).unwrap();
        for (value, expected) in [(r"My\Maps", relative), (r"D:\Maps", on_d), (r"E:\Gone", wine.clone())] {
            fs::write(&config, format!("# config\r\nVolume = 3\r\nBeatmapDirectory = {value}\r\n")).unwrap();
            assert_eq!(places.install_of(&expected).as_deref(), wine.parent());
            assert_eq!(places.songs_folders(), [plain.clone(), expected]);
        }
        let hidden = make(".osu/Songs");
        assert_eq!(places.songs_folders()[1], hidden);
    }

    #[test]
    fn finds_lazer_as_a_package_as_a_flatpak_and_moved() {
        let (plain, flatpak) = (".local/share/osu", ".var/app/sh.ppy.osu/data/osu");
        let scratch = crate::testing::folder_with(&[
            ("data/osu/storage.ini", b"FullPath = /disk/osu\r\n"),
            (&format!("{plain}/client.realm"), b""),
            (&format!("{flatpak}/client.realm"), b""),
            ("unused/osu/storage.ini", b"FullPath = \r\n"),
        ]);
        let home = scratch.path().canonicalize().unwrap();
        let places = Places {
            home: home.clone(),
            program_folders: Vec::new(),
            registered: Vec::new(),
            wine_prefix: None,
        };
        let found = |data| places.lazer_folders(Some(&home.join(data)));
        assert_eq!(found("data"), ["data/osu", plain, flatpak].map(|folder| home.join(folder)));
        for data in [".local/share", "unused"] {
            assert_eq!(found(data), [plain, flatpak].map(|folder| home.join(folder)));
        }
    }
}
