//! A desktop entry, an icon and MIME types in the user's own data folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::base::diagnostic::Problem;
use crate::store::files::{folder_of, write_atomically};

const ENTRY: &str = "applications/beatlane.desktop";
const TYPES: &str = "mime/packages/beatlane.xml";
const ICON: &str = "icons/hicolor/scalable/apps/beatlane.svg";
/// As osu!lazer's packages and osu-winello name a mapset.
const MAPSETS: [&str; 2] = ["application/x-osu-beatmap-archive", "application/x-osu-archive"];

fn data_folder() -> Result<PathBuf, Problem> {
    let folders = directories::BaseDirs::new()
        .ok_or_else(|| Problem::new("this user has no home folder", "set HOME"))?;
    Ok(folders.data_dir().into())
}

pub fn register(program: &str) -> Result<(), Problem> {
    let data = data_folder()?;
    // An entry of the user's own would come before that of osu!, unless osu! is named as the default.
    let openers = MAPSETS.map(|kind| output(Command::new("xdg-mime").args(["query", "default", kind])));
    let mut entry =
        include_str!("../../../../packaging/linux/beatlane.desktop").replace("Exec=beatlane", &exec(program));
    if let Some(openers) = openers.iter().cloned().collect::<Option<Vec<_>>>() {
        for (kind, opener) in
            MAPSETS.iter().zip(&openers).filter(|(_, it)| !["", "beatlane.desktop"].contains(&it.trim()))
        {
            output(Command::new("xdg-mime").args(["default", opener.trim(), kind]));
        }
        entry = entry.replace("MimeType=", &format!("MimeType={};", MAPSETS.join(";")));
    }
    let types = include_str!("../../../../packaging/linux/beatlane.xml");
    let icon = include_str!("../../../../assets/skins/default/hud/window_icon.svg");
    for (path, text) in [(data.join(ENTRY), &*entry), (data.join(TYPES), types), (data.join(ICON), icon)] {
        fs::create_dir_all(folder_of(&path)).map_err(|error| Problem::writing(folder_of(&path), &error))?;
        write_atomically(&path, text.as_bytes())?;
    }
    if refresh(&data) && openers.iter().all(Option::is_some) {
        return Ok(());
    }
    let fix = "install xdg-utils, shared-mime-info and desktop-file-utils, and register again";
    Err(Problem::new("the game is in the desktop's menu, but the tools for file types are missing", fix))
}

pub fn unregister() -> Result<(), Problem> {
    let data = data_folder()?;
    for path in [ENTRY, TYPES, ICON].map(|file| data.join(file)).iter().filter(|path| path.exists()) {
        fs::remove_file(path).map_err(|error| Problem::writing(path, &error))?;
    }
    refresh(&data);
    Ok(())
}

/// The specification escapes an argument for its quotes, and then once more as a value.
fn exec(program: &str) -> String {
    let quoted = ['\\', '"', '`', '$']
        .iter()
        .fold(program.to_owned(), |text, sign| text.replace(*sign, &format!("\\{sign}")));
    // Desktops look for the first word as it is written, so a plain path goes without quotes.
    let is_plain = program.chars().all(|letter| letter.is_alphanumeric() || "/._-".contains(letter));
    if is_plain {
        format!("Exec={program}")
    } else {
        format!("Exec=\"{}\"", quoted.replace('\\', "\\\\").replace('%', "%%"))
    }
}

/// Gives whether both tools are there.
fn refresh(data: &Path) -> bool {
    let tools = [("update-mime-database", "mime"), ("update-desktop-database", "applications")];
    tools.map(|(tool, folder)| output(Command::new(tool).arg(data.join(folder)))).iter().all(Option::is_some)
}

/// Nothing if there is no such program.
fn output(command: &mut Command) -> Option<String> {
    Some(String::from_utf8_lossy(&command.stdin(Stdio::null()).output().ok()?.stdout).into())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_path_stays_one_argument() {
        assert_eq!(super::exec("/opt/beatlane"), "Exec=/opt/beatlane");
        assert_eq!(super::exec(r#"/my "$games"/100%"#), r#"Exec="/my \\"\\$games\\"/100%%""#);
    }
}
