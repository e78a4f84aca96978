//! Files that the player brings: dropped on the window, or picked in the system's dialog.

use std::path::PathBuf;
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use crate::base::background::Task;
use crate::base::diagnostic::Problem;
use crate::client::context::Context;
use crate::client::desktop::dialogs::{self, Wanted};
use crate::client::frame::Frame;
use crate::store::library::{Catalog, Checks, Imported, News, importable_extensions};
use crate::store::scores::Verdicts;

/// Nobody cancels this fast. The dialog library gives no other sign that there was no dialog to show.
const NEVER_SHOWN: Duration = Duration::from_millis(400);

/// The dialog and the checks of replays run in the background, so the game goes on drawing.
#[derive(Default)]
pub(super) struct Intake {
    dialog: Option<Task<Result<Vec<PathBuf>, Problem>>>,
    checks: Option<Task<Verdicts>>,
    /// The revision of the scores, and the catalog, that were last searched for something to check.
    checked: (u64, Weak<Catalog>),
    /// Replays that are announced once they are checked.
    arrivals: Vec<Imported>,
}

impl Intake {
    fn ask(&mut self, pick: impl FnOnce() -> Vec<PathBuf> + Send + 'static) {
        let ask = move || {
            let (opened, picked) = (Instant::now(), pick());
            if picked.is_empty() && opened.elapsed() < NEVER_SHOWN {
                let fix = "drop the file or folder onto this window, or install xdg-desktop-portal or zenity";
                return Err(Problem::new("this desktop has no file dialog", fix));
            }
            Ok(picked)
        };
        self.dialog.get_or_insert_with(|| Task::start("file dialog", ask));
    }

    pub fn ask_for_files(&mut self, context: &Context) {
        let owner = context.devices.owner();
        self.ask(move || {
            dialogs::pick("Import maps or replays", Wanted::Files(&importable_extensions()), owner)
        });
    }

    pub fn ask_for_folder(&mut self, context: &Context) {
        let owner = context.devices.owner();
        self.ask(move || dialogs::pick("Add a song folder", Wanted::Folders, owner));
    }

    /// Takes in what was dropped or picked, and shows the library's news. Gives the hash of a map that came in.
    pub fn poll(&mut self, context: &mut Context, frame: &Frame) -> Option<String> {
        frame.dropped().for_each(|path| context.library.import(path.clone()));
        self.take_picked(context);
        let (mut arrived, replays) = (None, self.arrivals.len());
        for news in context.library.poll() {
            match news {
                News::Imported(replay @ Imported::Replay(_)) => self.arrivals.push(replay),
                News::Imported(imported) => {
                    context.toasts.news(imported.outcome(&context.scores));
                    if let Imported::Maps { hash, .. } = imported {
                        arrived = Some(hash);
                    }
                }
                News::NotImported(problem) | News::Warning(problem) | News::Unreadable(problem) => {
                    context.report(&problem)
                }
            }
        }
        if self.arrivals.len() > replays {
            context.scores.refresh();
        }
        self.check_replays(context);
        context.scores.take_problems().iter().for_each(|problem| context.report(problem));
        arrived
    }

    fn check_replays(&mut self, context: &mut Context) {
        if let Some(verdicts) = Task::finished(&mut self.checks).flatten() {
            context.scores.settle(&verdicts);
        }
        let now = (context.scores.revision, Arc::downgrade(context.library.catalog()));
        if self.checks.is_none() && !(now.0 == self.checked.0 && now.1.ptr_eq(&self.checked.1)) {
            self.checked = now;
            let due = Checks::due(&context.scores, context.library.catalog());
            self.checks = due.map(|checks| Task::start("replays", move || checks.run()));
        }
        if self.checks.is_none() {
            self.arrivals.drain(..).for_each(|replay| context.toasts.news(replay.outcome(&context.scores)));
        }
    }

    fn take_picked(&mut self, context: &mut Context) {
        let Some(picked) = Task::finished(&mut self.dialog).flatten() else { return };
        for path in picked.inspect_err(|problem| context.report(problem)).unwrap_or_default() {
            if path.is_dir() { add_folder(context, path) } else { context.library.import(path) }
        }
    }
}

/// Adds a song folder to the settings, and scans it.
pub(super) fn add_folder(context: &mut Context, folder: PathBuf) {
    let folders = &mut context.settings.folders.songs;
    if folder.to_str().is_none() {
        context.report(&Problem::new("its name is not valid Unicode", "rename it").in_file(folder));
    } else if !folders.contains(&folder) {
        context.toasts.news(format!("Reading {} in place", folder.display()));
        folders.push(folder);
        context.library.use_settings_folders(folders);
    }
}
