//! Files that the player brings: dropped on the window, or picked in the system's dialog.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use rfd::FileDialog;

use crate::base::background::Task;
use crate::base::diagnostic::Problem;
use crate::client::context::Context;
use crate::client::frame::Frame;
use crate::store::library::{Imported, News, importable_extensions};

/// Nobody cancels this fast. The dialog library gives no other sign that there was no dialog to show.
const NEVER_SHOWN: Duration = Duration::from_millis(400);

/// The dialog runs in the background, so the game goes on drawing.
#[derive(Default)]
pub(super) struct Intake(Option<Task<Result<Vec<PathBuf>, Problem>>>);

impl Intake {
    fn ask(&mut self, pick: fn(FileDialog) -> Option<Vec<PathBuf>>) {
        let ask = move || {
            let (opened, picked) = (Instant::now(), pick(FileDialog::new()).unwrap_or_default());
            if picked.is_empty() && opened.elapsed() < NEVER_SHOWN {
                let fix = "drop the file or folder onto this window, or install xdg-desktop-portal or zenity";
                return Err(Problem::new("this desktop has no file dialog", fix));
            }
            Ok(picked)
        };
        self.0.get_or_insert_with(|| Task::start("file dialog", ask));
    }

    pub fn ask_for_files(&mut self) {
        self.ask(|dialog| {
            dialog
                .set_title("Import maps or replays")
                .add_filter("Maps and replays", &importable_extensions())
                .pick_files()
        });
    }

    pub fn ask_for_folder(&mut self) {
        self.ask(|dialog| dialog.set_title("Add a song folder").pick_folders());
    }

    /// Takes in what was dropped or picked, and shows the library's news. Gives the hash of a map that came in.
    pub fn poll(&mut self, context: &mut Context, frame: &Frame) -> Option<String> {
        frame.dropped().for_each(|path| context.library.import(path.clone()));
        self.take_picked(context);
        let mut arrived = None;
        for news in context.library.poll() {
            match news {
                News::Imported(imported) => {
                    context.toasts.news(imported.to_string());
                    match imported {
                        Imported::Maps { hash, .. } => arrived = Some(hash),
                        Imported::Replay(_) => context.scores.refresh(),
                        Imported::Folder { .. } | Imported::Lazer { .. } | Imported::Collections { .. } => {}
                    }
                }
                News::NotImported(problem) | News::Warning(problem) | News::Unreadable(problem) => {
                    context.report(&problem)
                }
            }
        }
        context.scores.take_problems().iter().for_each(|problem| context.report(problem));
        arrived
    }

    fn take_picked(&mut self, context: &mut Context) {
        let Some(picked) = Task::finished(&mut self.0).flatten() else { return };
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
