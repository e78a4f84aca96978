//! `beatlane doctor`: what the game finds on this machine. It changes nothing.

use std::path::Path;
use std::thread;
use std::time::Duration;

use super::Status;
use crate::base::diagnostic::Problem;
use crate::base::time::SongTime;
use crate::base::{console, escape};
use crate::client::audio::{self, Audio, Output};
use crate::client::devices;
use crate::session::settings::{Settings, SettingsFile};
use crate::store::home::Home;
use crate::store::library::find_osu_folders;

/// The device plays silence for this long, to show whether it keeps up.
const LISTENING: Duration = Duration::from_millis(500);

#[derive(Default)]
struct Findings {
    text: String,
    has_fault: bool,
}

impl Findings {
    fn heading(&mut self, title: &str) {
        self.text += &format!("{title}\n");
    }

    fn row(&mut self, label: &str, value: impl AsRef<str>) {
        self.text += &format!("  {label:<10}{}\n", escape::terminal(value.as_ref()));
    }

    fn fault(&mut self, problem: &Problem) {
        self.has_fault = true;
        self.row("problem", problem.headline());
        self.row("fix", &problem.fix);
    }

    fn path(&mut self, label: &str, path: &Path) {
        self.row(label, format!("{}{}", path.display(), if path.exists() { "" } else { " (not there yet)" }));
    }
}

/// The status is 1 when something needs mending.
pub(super) fn run() -> Result<Status, Problem> {
    let home = Home::locate()?;
    let (file, settings, problems) = SettingsFile::load(home.config.join("settings.toml"));
    let mut findings = Findings::default();
    findings.heading(concat!("Beatlane ", env!("CARGO_PKG_VERSION")));
    check_sound(&mut findings, &settings);
    check_input(&mut findings);

    findings.heading("\nFolders");
    findings.path("settings", file.path());
    problems.iter().for_each(|problem| findings.fault(problem));
    findings.path("data", &home.data);
    findings.path("imported", &home.songs());
    findings.path("inbox", &home.inbox());
    findings.path("replays", &home.replays());
    settings.folders.songs.iter().for_each(|folder| findings.path("songs", folder));

    find_osu_folders().iter().for_each(|folder| findings.path("osu!", folder));
    findings.path("logs", &home.logs());

    console::print(&findings.text)?;
    Ok(if findings.has_fault { Status::Failed } else { Status::Fine })
}

fn check_sound(findings: &mut Findings, settings: &Settings) {
    findings.heading("\nSound");
    // A device that is playing may be left out of the list.
    let (names, wanted) = (audio::device_names(), Output::of(settings));
    let mut audio = Audio::open(wanted.clone());
    if audio.device().is_ok() {
        audio.play(SongTime::ZERO);
        thread::sleep(LISTENING);
        audio.update();
    }
    match audio.device() {
        Ok(device) => {
            findings.row("device", format!("{}, {} Hz", device.name, device.sample_rate));
            audio.substitution().iter().for_each(|problem| findings.fault(problem));
            findings.row(
                "buffer",
                format!("{} frames ({} asked for)", device.buffer_frames, wanted.buffer_frames),
            );
            findings.row(
                "latency",
                format!("{:.1} ms, by the device's word", audio.latency().as_secs_f64() * 1e3),
            );
            let advice =
                if audio.dropouts() > 0 { "; raise audio.buffer_frames if sound crackles" } else { "" };
            findings.row("dropouts", format!("{} in {} ms{advice}", audio.dropouts(), LISTENING.as_millis()));
        }
        Err(problem) => findings.fault(problem),
    }
    findings.row(
        "offsets",
        format!("audio {} ms, visual {} ms", settings.audio.offset, settings.display.visual_offset),
    );
    names.iter().for_each(|name| findings.row("found", name));
}

fn check_input(findings: &mut Findings) {
    findings.heading("\nInput");
    match devices::check_display().map(|()| devices::raw_input()) {
        Ok(Ok(source)) => findings.row("keys", format!("{source}, stamped as they arrive")),
        Ok(Err(why)) => findings.row("keys", format!("stamped mid-frame: {why}")),
        Err(problem) => findings.fault(&problem),
    }
    match devices::pad_names() {
        Ok(names) if names.is_empty() => findings.row("gamepad", "none is connected"),
        Ok(names) => names.iter().for_each(|name| findings.row("gamepad", name)),
        Err(why) => findings.row("gamepad", format!("none can be read: {why}")),
    }
}
