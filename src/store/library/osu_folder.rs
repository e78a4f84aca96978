//! Finds osu!'s own folders.

use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::base::text::decode_text;
use crate::store::files::children;

/// Where to look, as the environment gives it.
struct Places {
    home: PathBuf,
    /// Windows' `%LOCALAPPDATA%` and the Program Files folders.
    program_folders: Vec<PathBuf>,
    wine_prefix: Option<PathBuf>,
}

/// osu!stable's Songs folders on this computer.
pub(crate) fn find_stable_songs() -> Vec<PathBuf> {
    let path = |name: &str| env::var_os(name).map(PathBuf::from);
    let places = Places {
        home: env::home_dir().unwrap_or_default(),
        program_folders: ["LOCALAPPDATA", "ProgramFiles", "ProgramFiles(x86)"]
            .into_iter()
            .filter_map(path)
            .collect(),
        wine_prefix: path("WINEPREFIX"),
    };
    places.songs_folders()
}

impl Places {
    fn songs_folders(&self) -> Vec<PathBuf> {
        let mut found = Vec::new();
        for (install, prefix) in self.installs().into_iter().filter(|(install, _)| install.is_dir()) {
            let moved =
                configured_folders(&install).map(|folder| resolve(&folder, &install, prefix.as_deref()));
            let mut folders: Vec<_> = moved.filter(|folder| folder.is_dir()).collect();
            if folders.is_empty() {
                folders.push(install.join("Songs"));
            }
            for folder in folders.iter().filter_map(|folder| super::absolute(folder).ok()) {
                if !found.contains(&folder) {
                    found.push(folder);
                }
            }
        }
        found
    }

    /// Where osu! may be installed, each with its Wine prefix.
    fn installs(&self) -> Vec<(PathBuf, Option<PathBuf>)> {
        let mut installs: Vec<_> =
            self.program_folders.iter().map(|folder| (folder.join("osu!"), None)).collect();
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

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn finds_plain_wine_and_moved_installs() {
        let scratch = tempfile::tempdir().unwrap();
        let home = scratch.path().canonicalize().unwrap();
        let make = |path: &str| fs::create_dir_all(home.join(path)).map(|()| home.join(path)).unwrap();
        let places = Places { home: home.clone(), program_folders: vec![make("Local")], wine_prefix: None };
        assert!(places.songs_folders().is_empty());

        let plain = make("Local/osu!/Songs");
        let wine = make(".wine/drive_c/users/me/AppData/Local/osu!/Songs");
        assert_eq!(places.songs_folders(), [plain.clone(), wine.clone()]);

        let config = wine.with_file_name("osu!.me.cfg");
        let (relative, on_d) = (make(".wine/drive_c/users/me/AppData/Local/osu!/My/Maps"), make("disk/Maps"));
        std::os::unix::fs::symlink(home.join("disk"), make(".wine/dosdevices").join("d:")).unwrap();
        for (value, expected) in [(r"My\Maps", relative), (r"D:\Maps", on_d), (r"E:\Gone", wine.clone())] {
            fs::write(&config, format!("# config\r\nVolume = 3\r\nBeatmapDirectory = {value}\r\n")).unwrap();
            assert_eq!(places.songs_folders(), [plain.clone(), expected]);
        }
    }
}
