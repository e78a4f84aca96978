//! Wine on a private desktop.

use std::env;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::desktop::{Desktop, Process, wait_for};
use crate::support::Finished;

/// Each test has this data folder.
pub const HOME: &str = "私の データ";

pub struct Wine {
    pub desktop: Desktop,
}

fn setting(name: &str) -> PathBuf {
    env::var_os(name).expect("scripts/test-windows sets it").into()
}

/// As a Windows program names a file of this system.
pub fn windows_path(path: &Path) -> String {
    format!("Z:{}", path.display()).replace('/', "\\")
}

pub fn program(name: &str) -> String {
    windows_path(&setting("BEATLANE_WINDOWS").join(name))
}

impl Wine {
    pub fn start() -> Self {
        let wine = Self { desktop: Desktop::start() };
        wine.desktop.sandbox.write(&format!("{HOME}/settings.toml"), "[progress]\nfirst_run = false\n");
        wine.restart();
        wine
    }

    /// The server's own programs start here, so that they hold no later command's pipe open.
    pub fn restart(&self) {
        ["-k", "-w", "-p"].into_iter().for_each(|flag| self.server(flag));
        assert!(
            self.command(&["wineboot"])
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .status()
                .unwrap()
                .success()
        );
    }

    /// It is the server of the tests' own prefix alone.
    fn server(&self, flag: &str) {
        let mut server = self.desktop.tool(setting("WINESERVER").to_str().unwrap());
        server.arg(flag).stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap();
    }

    pub fn command(&self, words: &[&str]) -> Command {
        let mut command = self.desktop.tool(setting("WINELOADER").to_str().unwrap());
        command.args(words).current_dir(self.desktop.sandbox.path("")).stdin(Stdio::null());
        command.env("BEATLANE_HOME", windows_path(&self.desktop.sandbox.path(HOME)));
        command
    }

    pub fn run(&self, words: &[&str]) -> Finished {
        self.command(words).output().unwrap().into()
    }

    pub fn beatlane(&self, args: &[&str]) -> Finished {
        self.run(&[&[&*program("beatlane.exe")], args].concat())
    }

    pub fn probe(&self, args: &[&str]) -> Finished {
        self.run(&[&[&*program("probe.exe")], args].concat())
    }

    /// `value` is as `reg add` takes it.
    pub fn set(&self, key: &str, value: &[&str]) {
        self.run(&[&["reg", "add", key, "/f"], value].concat()).exits(0);
    }

    /// Starts the game, and waits for a title with these words.
    pub fn launch(&self, args: &[&str], title: &str) -> Process {
        let output = |name| File::create(self.desktop.sandbox.path(name)).unwrap();
        let mut command = self.command(&[&[&*program("beatlane.exe")], args].concat());
        let game = Process(command.stdout(output("stdout")).stderr(output("stderr")).spawn().unwrap());
        self.focus(title);
        game
    }

    pub fn focus(&self, title: &str) {
        self.desktop.wait_for_title(title);
        self.desktop.xdotool(&["windowfocus", "--sync", &self.desktop.window().unwrap()]);
    }

    /// Waits for a dialog, closes it, and gives whether the game owns it and what it says.
    pub fn dialog(&self) -> String {
        wait_for("a dialog", || Some(self.probe(&["dialog"]).stdout).filter(|text| text.lines().count() > 1))
    }
}

impl Drop for Wine {
    fn drop(&mut self) {
        ["-k", "-w"].into_iter().for_each(|flag| self.server(flag));
    }
}
