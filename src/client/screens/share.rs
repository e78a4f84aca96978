//! Saves a score as a file to send to a friend.

use super::name::NameScreen;
use crate::base::{console, escape};
use crate::client::app::Transition;
use crate::client::context::Context;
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
        Ok(path) => {
            let news = format!("Send this file to a friend: {}", path.display());
            console::note(escape::terminal(&news));
            context.toasts.news(news);
        }
        Err(problem) => context.report(&problem),
    }
}
