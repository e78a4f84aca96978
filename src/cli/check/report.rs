//! What `check` has found, as text, JSON and annotations.

use std::fmt;

use serde::Serialize;

use crate::base::diagnostic::{Problem, Warning};
use crate::base::time::SongTime;
use crate::base::{console, escape};
use crate::cli::github::{self, Level};

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Severity {
    Warning,
    /// A breach of fair play.
    Error,
    Unreadable,
}

#[derive(Serialize)]
pub(super) struct Finding {
    pub severity: Severity,
    pub file: String,
    pub line: Option<u32>,
    pub time: Option<SongTime>,
    pub editor_time: Option<String>,
    pub rule: Option<u8>,
    pub cause: String,
    pub fix: String,
    /// It is about the media of a map that has none at all, as repositories keep them. That fails no run.
    #[serde(skip)]
    pub is_expected: bool,
}

#[derive(Serialize)]
pub(super) struct Report {
    pub maps: usize,
    /// Avatars, skins and environments.
    pub content_folders: usize,
    pub errors: usize,
    pub warnings: usize,
    pub unreadable: usize,
    pub problems: Vec<Finding>,
}

impl Finding {
    pub fn new(severity: Severity, file: String, line: Option<u32>, cause: String, fix: String) -> Self {
        Self {
            severity,
            file,
            line,
            time: None,
            editor_time: None,
            rule: None,
            cause,
            fix,
            is_expected: false,
        }
    }

    pub fn warning(file: &str, warning: &Warning, fix: &str) -> Self {
        Self::new(Severity::Warning, file.into(), warning.line_number(), warning.message.clone(), fix.into())
    }

    pub fn doubt(problem: Problem) -> Self {
        Self { severity: Severity::Warning, ..Self::unreadable(problem) }
    }

    fn message(&self) -> String {
        let time = self.editor_time.as_ref().map_or(String::new(), |time| format!("{time} - "));
        let rule = self.rule.map_or(String::new(), |rule| format!(" (fair play, rule {rule})"));
        format!("{time}{}{rule}", self.cause)
    }

    fn annotation(&self) -> String {
        let level = if self.severity == Severity::Warning { Level::Warning } else { Level::Error };
        let problem = Problem { line: self.line, ..Problem::new(self.message(), &self.fix) };
        github::of_problem(level, "beatlane check", &problem.in_file(&self.file))
    }

    pub fn unreadable(Problem { file, line, cause, fix }: Problem) -> Self {
        Self::new(Severity::Unreadable, file.unwrap_or_default(), line, cause, fix)
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map_or(String::new(), |line| format!(":{line}"));
        let severity = if self.severity == Severity::Warning { "warning" } else { "error" };
        let headline = format!("{}{line}: {severity}: {}", self.file, self.message());
        write!(f, "{}\n  fix: {}", escape::terminal(&headline), escape::terminal(&self.fix))
    }
}

impl Report {
    pub fn of(maps: usize, content_folders: usize, problems: Vec<Finding>) -> Self {
        let count = |severity| problems.iter().filter(|finding| finding.severity == severity).count();
        Self {
            maps,
            content_folders,
            errors: count(Severity::Error),
            warnings: count(Severity::Warning),
            unreadable: count(Severity::Unreadable),
            problems,
        }
    }

    pub fn text(&self, as_annotations: bool) -> String {
        let line =
            |finding: &Finding| if as_annotations { finding.annotation() } else { format!("{finding}\n") };
        self.problems.iter().map(line).chain([self.summary()]).collect()
    }

    fn summary(&self) -> String {
        let counts = |counts: &[(usize, &str, bool)]| {
            let shown = counts.iter().filter(|&&(number, _, is_always_shown)| number > 0 || is_always_shown);
            shown.map(|&(number, noun, _)| console::count(number, noun)).collect::<Vec<_>>().join(", ")
        };
        let is_of_maps = self.maps > 0 || self.content_folders == 0;
        let checked =
            counts(&[(self.maps, "map", is_of_maps), (self.content_folders, "content folder", false)]);
        let found = [
            (self.errors, "fair-play error", is_of_maps),
            (self.warnings, "warning", true),
            (self.unreadable, "unreadable file", false),
        ];
        format!("checked {checked}: {}\n", counts(&found))
    }
}
