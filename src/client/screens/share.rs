//! Files that leave the game: a score for a friend, and an export of everything.

use std::path::{Path, PathBuf};

use super::name::NameScreen;
use crate::base::background::Task;
use crate::base::diagnostic::Problem;
use crate::base::{console, escape, wall_clock};
use crate::client::app::Transition;
use crate::client::context::Context;
use crate::store::backup::{self, Tally};
use crate::store::scores::{self, Score, read_replay};

/// It asks for the player's name first, if the score is theirs and they have none yet.
pub(super) fn share(context: &mut Context, score: &Score) -> Transition {
    if score.friend.is_none() && context.choices().name().is_none() {
        let score = score.clone();
        return Transition::push(NameScreen::new(context, move |context| save(context, &score)));
    }
    save(context, score);
    Transition::Stay
}

fn save(context: &mut Context, score: &Score) {
    let player = score.friend.as_deref().unwrap_or(context.choices().shown_name());
    match read_replay(&score.replay).and_then(|replay| scores::share(&context.home.outbox(), replay, player))
    {
        Ok(path) => hand_over(context, "Send this file to a friend", &path),
        Err(problem) => context.report(&problem),
    }
}

/// A page hands it over as a download.
fn hand_over(context: &mut Context, words: &str, file: &Path) {
    #[cfg(web)]
    crate::base::page::tell("files.download", [file]);
    let shown = if cfg!(web) { file.file_name().unwrap_or_default().as_ref() } else { file };
    let news = format!("{words}: {}", shown.display());
    console::note(escape::terminal(&news));
    context.toasts.news(news);
}

#[derive(Default)]
pub(super) struct Export(Option<Task<Result<(Tally, PathBuf), Problem>>>);

impl Export {
    pub fn start(&mut self, context: &mut Context) {
        context.save_settings();
        context.toasts.news("Exporting…");
        let (home, name) = (
            context.home.clone(),
            format!("Beatlane {}.zip", wall_clock::local_date(wall_clock::seconds_now())),
        );
        let export = move || {
            let file = home.outbox().join(name);
            backup::export(&home, &file).map(|tally| (tally, file))
        };
        self.0.get_or_insert_with(|| Task::start("export", export));
    }

    pub fn poll(&mut self, context: &mut Context) {
        match Task::finished(&mut self.0).flatten() {
            Some(Ok((tally, file))) => hand_over(context, &format!("Exported {}", tally.words()), &file),
            Some(Err(problem)) => context.report(&problem),
            None => {}
        }
    }
}
