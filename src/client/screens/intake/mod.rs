//! Files that the player brings: dropped on the window, or picked in the system's dialog.

#[cfg_attr(web, path = "web_picker.rs")]
mod picker;

use std::path::PathBuf;
use std::sync::{Arc, Weak};

use crate::base::background::Task;
use crate::base::diagnostic::Problem;
use crate::client::context::Context;
use crate::store::disk;

use crate::client::frame::Frame;
use crate::store::library::{Catalog, Checks, Imported, News};
use crate::store::scores::Verdicts;

/// The checks of replays run in the background, so the game goes on drawing.
#[derive(Default)]
pub(super) struct Intake {
    pub picker: picker::Picker,
    checks: Option<Task<Verdicts>>,
    /// The revision of the scores, and the catalog, that were last searched for something to check.
    checked: (u64, Weak<Catalog>),
    /// Replays that are announced once they are checked.
    arrivals: Vec<Imported>,
}

impl Intake {
    /// Takes in what was dropped or picked, and shows the library's news. Gives the hash of a map that came in.
    pub fn poll(&mut self, context: &mut Context, frame: &Frame) -> Option<String> {
        frame.dropped().for_each(|path| context.library.import(path.clone()));
        for path in self.picker.take(context) {
            if disk::is_dir(&path) { add_folder(context, path) } else { context.library.import(path) }
        }
        let (mut arrived, replays) = (None, self.arrivals.len());
        for news in context.library.poll() {
            match news {
                News::Imported(replay @ Imported::Replay(_)) => self.arrivals.push(replay),
                News::Imported(imported) => {
                    context.toasts.news(imported.outcome(&context.scores));
                    match imported {
                        Imported::Maps { hash, .. } => arrived = Some(hash),
                        Imported::Export(_) => context.reload_choices(),
                        _ => {}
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
