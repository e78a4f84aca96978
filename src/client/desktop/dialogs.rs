//! The system's own dialogs. They may be asked for on any thread.

use std::path::PathBuf;
use std::process::{Command, Stdio};

use crate::client::devices::Owner;

const TITLE: &str = "Beatlane";

#[derive(Clone, Copy)]
pub(crate) enum Wanted<'a> {
    /// With one of these extensions.
    Files(&'a [&'a str]),
    Folders,
}

/// Nothing if it is cancelled.
#[cfg(not(target_os = "macos"))]
pub(crate) fn pick(title: &str, wanted: Wanted, owner: Owner) -> Vec<PathBuf> {
    let dialog = owner.of(rfd::FileDialog::new().set_title(title));
    match wanted {
        Wanted::Files(extensions) => dialog.add_filter("Maps and replays", extensions).pick_files(),
        Wanted::Folders => dialog.pick_folders(),
    }
    .unwrap_or_default()
}

/// AppKit's panels are for the main thread, which the window's loop never lets go of. So another process shows one.
#[cfg(target_os = "macos")]
pub(crate) fn pick(title: &str, wanted: Wanted, _owner: Owner) -> Vec<PathBuf> {
    let (noun, extensions) =
        if let Wanted::Files(extensions) = wanted { ("file", extensions) } else { ("folder", &[][..]) };
    let types = if extensions.is_empty() { "" } else { "of type (rest of words_)" };
    let script = format!(
        "set picked to choose {noun} with prompt (item 1 of words_) {types} with multiple selections allowed\n\
         set paths to \"\"\n\
         repeat with one in picked\nset paths to paths & POSIX path of one & linefeed\nend repeat\n\
         return paths"
    );
    let output = apple_script(&script)
        .arg(title)
        .args(extensions)
        .output()
        .map(|done| done.stdout)
        .unwrap_or_default();
    String::from_utf8_lossy(&output).lines().filter(|line| !line.is_empty()).map(PathBuf::from).collect()
}

/// Its arguments are the list `words_`, so no text becomes part of the script.
#[cfg(target_os = "macos")]
fn apple_script(body: &str) -> Command {
    let mut command = Command::new("osascript");
    command.args(["-e", &format!("on run words_\nactivate\n{body}\nend run"), "--"]).stdin(Stdio::null());
    command
}

#[cfg(target_os = "macos")]
pub(super) fn alert(text: &str) {
    let _ = apple_script("display alert (item 1 of words_) message (item 2 of words_) as critical")
        .args([TITLE, text])
        .status();
}

/// Another process shows it. In this one it would wait for the game's window, which answers no more.
#[cfg(windows)]
pub(super) fn alert(text: &str) {
    use std::os::windows::process::CommandExt;

    let mut command = Command::new(std::env::current_exe().unwrap_or_default());
    command.args(["alert", "--", text]).stdin(Stdio::null());
    let _ = command.creation_flags(windows_sys::Win32::System::Threading::CREATE_NO_WINDOW).spawn();
}

/// What that process does.
#[cfg(windows)]
pub(crate) fn show_alert(text: &str) {
    rfd::MessageDialog::new()
        .set_level(rfd::MessageLevel::Error)
        .set_title(TITLE)
        .set_description(text)
        .show();
}

/// By the first of these programs that the desktop has.
#[cfg(all(unix, not(target_os = "macos")))]
pub(super) fn alert(text: &str) {
    // kdialog takes a text for HTML if its first line has a tag, and xmessage for an option if it starts with a dash.
    let titled = format!("{TITLE}\n\n{text}");
    let programs: [(&str, &[&str]); 3] = [
        ("zenity", &["--error", "--no-markup", "--title", TITLE, "--text", text]),
        ("kdialog", &["--title", TITLE, "--error", &titled]),
        ("xmessage", &["-center", &titled]),
    ];
    let _ = programs
        .iter()
        .any(|(name, args)| Command::new(name).args(*args).stdin(Stdio::null()).status().is_ok());
}
