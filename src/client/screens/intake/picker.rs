//! Asks for files in the system's dialog, while the game goes on drawing.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use crate::base::background::Task;
use crate::base::diagnostic::Problem;
use crate::client::context::Context;
use crate::client::desktop::dialogs::{self, Wanted};
use crate::store::library::importable_extensions;

/// Nobody cancels this fast. The dialog library gives no other sign that there was no dialog to show.
const NEVER_SHOWN: Duration = Duration::from_millis(400);

#[derive(Default)]
pub(crate) struct Picker(Option<Task<Result<Vec<PathBuf>, Problem>>>);

impl Picker {
    fn ask(&mut self, pick: impl FnOnce() -> Vec<PathBuf> + Send + 'static) {
        let ask = move || {
            let (opened, picked) = (Instant::now(), pick());
            if picked.is_empty() && opened.elapsed() < NEVER_SHOWN {
                let fix = "drop the file or folder onto this window, or install xdg-desktop-portal or zenity";
                return Err(Problem::new("this desktop has no file dialog", fix));
            }
            Ok(picked)
        };
        self.0.get_or_insert_with(|| Task::start("file dialog", ask));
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

    pub fn take(&mut self, context: &mut Context) -> Vec<PathBuf> {
        let picked = Task::finished(&mut self.0).flatten();
        picked
            .and_then(|picked| picked.inspect_err(|problem| context.report(problem)).ok())
            .unwrap_or_default()
    }
}
