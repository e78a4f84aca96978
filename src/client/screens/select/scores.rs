//! What can be done with the score that has the focus: watch it, reopen its results, send it or delete it.

use super::{Command, Select};
use crate::base::diagnostic::Problem;
use crate::client::app::Transition;
use crate::client::context::Context;
use crate::client::screens::play::PlayRequest;
use crate::client::screens::results::Results;
use crate::client::screens::share::share;
use crate::client::screens::watch;
use crate::client::widgets::Shortcut;
use crate::engine::rules::Rules;
use crate::formats::convert::Converter;
use crate::session::controls::{Key, Pad};
use crate::store::map::Map;
use crate::store::scores::{Score, read_replay};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Errand {
    Watch,
    Results,
    Share,
    Delete,
}

impl Select {
    pub(super) fn score_shortcuts(&self) -> Vec<Shortcut<Command>> {
        let delete = if self.board.is_asking() { "Press again to delete it for good" } else { "Delete" };
        let keys = [
            (Errand::Watch, Key::Enter, Pad::South, "Watch"),
            (Errand::Results, Key::R, Pad::North, "Results"),
            (Errand::Share, Key::E, Pad::West, "Send to a friend"),
            (Errand::Delete, Key::Delete, Pad::LeftTrigger, delete),
        ];
        let keys = keys.into_iter().filter(|_| self.board.chosen().is_some());
        keys.map(|(errand, key, pad, label)| Shortcut::new(Command::Score(errand), key, pad, label)).collect()
    }

    pub(super) fn run_errand(&mut self, context: &mut Context, errand: Errand) -> Transition {
        let Some(score) = self.board.chosen().cloned() else { return Transition::Stay };
        let outcome = match errand {
            Errand::Watch => read_replay(&score.replay).map(|replay| {
                let map = self.map_of(context, &score).ok();
                self.stop_preview(context);
                Transition::Push(watch::open(replay, map, score.unranked))
            }),
            Errand::Results => self.results_of(context, score),
            Errand::Share => Ok(share(context, &score)),
            Errand::Delete if !self.board.ask() => Ok(Transition::Stay),
            Errand::Delete => context.scores.delete(&score).map(|()| Transition::Stay),
        };
        outcome.unwrap_or_else(|problem| {
            context.report(&problem);
            Transition::Stay
        })
    }

    /// As mapped. It may be a version that the chosen one has replaced.
    fn map_of(&self, context: &Context, score: &Score) -> Result<Map, Problem> {
        let chosen = self.selection.source().filter(|entry| entry.hash == score.source_hash);
        let entry = chosen.or_else(|| context.library.catalog().find(&score.source_hash));
        self.selection
            .load(entry.ok_or_else(|| Problem::new("its map is not in the library", "import it again"))?)
    }

    fn results_of(&self, context: &mut Context, score: Score) -> Result<Transition, Problem> {
        let (replay, map) = (read_replay(&score.replay)?, self.map_of(context, &score)?);
        let map = if score.level.is_some() { map.converted_by(Converter::V2(score.level))? } else { map };
        // A retry is the player's own play, with their own avatar.
        let rules = Rules { rate: score.rate, ..context.rules(score.modifiers.clone()) };
        Ok(Transition::push(Results::reopened(
            context,
            PlayRequest::new(map, rules),
            replay.rejudged(),
            score,
        )))
    }
}
