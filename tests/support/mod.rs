//! Runs the built binary in a scratch folder.

#![allow(dead_code, reason = "each test program uses its own share of these")]

use std::ffi::OsStr;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// A path inside the repository.
pub fn repo(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

/// A scratch folder that is the working folder and holds `BEATLANE_HOME`.
pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    /// Writes a file, and its folders.
    pub fn write(&self, relative: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    pub fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.path(relative)).unwrap()
    }

    /// The binary, with no display. `BEATLANE_HOME` is `home` in the sandbox.
    pub fn command(&self, args: &[impl AsRef<OsStr>]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_beatlane"));
        command.args(args).current_dir(self.0.path()).stdin(Stdio::null());
        command
            .env_remove("BEATLANE_WEB")
            .env("BEATLANE_HOME", self.path("home"))
            .env("HOME", self.path("user"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("XDG_DATA_HOME");
        command
    }

    pub fn run(&self, args: &[impl AsRef<OsStr>]) -> Finished {
        self.command(args).output().unwrap().into()
    }

    pub fn run_with_stdin(&self, args: &[impl AsRef<OsStr>], stdin: &str) -> Finished {
        let mut command = self.command(args);
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(stdin.as_bytes()).unwrap();
        child.wait_with_output().unwrap().into()
    }
}

#[derive(Debug)]
pub struct Finished {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Finished {
    fn from(output: Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { code: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }
}

impl Finished {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}{}", self.stdout, self.stderr);
        self
    }

    /// Asserts success, and parses standard output.
    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.exits(0).stdout).unwrap()
    }

    /// Asserts exit status 2, with a message that holds all of `words` and a fix.
    #[track_caller]
    pub fn refuses(self, words: &[&str]) {
        let stderr = self.exits(2).stderr;
        for word in words.iter().chain(&["fix:"]) {
            assert!(stderr.contains(word), "no {word:?} in {stderr}");
        }
    }
}
