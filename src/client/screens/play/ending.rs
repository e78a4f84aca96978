//! The end of a play: the fade of a failure, the turn of a loop, and keeping what was played.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::{Play, PlayRequest};
use crate::base::diagnostic::Problem;
use crate::base::time::{SongTime, Span};
use crate::base::wall_clock;
use crate::client::app::Transition;
use crate::client::context::Context;
use crate::client::frame::Frame;
use crate::client::screens::results::Results;
use crate::engine::input::Action;
use crate::engine::replay::Replay;
use crate::session::play::{LEAD_OUT, Skip};
use crate::store::files;
use crate::store::scores::Score;

/// The time to see a loop's last hit land.
const LOOP_TAIL: Span = Span::from_ms(600);

struct Kept {
    replay: Replay,
    saved: Option<Score>,
    recorded: Result<(), Problem>,
}

impl Play {
    /// Once it is, nothing can keep the play from being saved: there is no pause or quitting.
    pub(super) fn is_ending(&self) -> bool {
        self.loop_end().is_none() && self.attempt.over_since(None).is_some()
    }

    fn loop_end(&self) -> Option<SongTime> {
        self.practice.and_then(|practice| practice.until())
    }

    /// For each frame of a running play, once it has been judged.
    pub(super) fn end_when_over(&mut self, context: &mut Context, frame: &Frame) -> Transition {
        self.fade_after_failure(context);
        let over_for = self.attempt.over_since(self.loop_end()).map(|since| self.attempt.now() - since);
        let is_skip = |button| {
            context.settings.bindings.action(button) == Some(Action::Fever)
                && self.skip(context) == Some(Skip::Outro)
        };
        let is_cut_short = frame.presses().any(|button| button.is_reserved() || is_skip(button));
        match (over_for, self.loop_end()) {
            (Some(span), Some(_)) if span >= LOOP_TAIL => self.restart(context, None),
            (Some(_), None) if self.attempt.now() >= self.attempt.last_moment() || is_cut_short => {
                return self.finish(context);
            }
            _ => {}
        }
        Transition::Stay
    }

    fn fade_after_failure(&mut self, context: &mut Context) {
        if self.attempt.has_failed() && !std::mem::replace(&mut self.attempt.is_faded, true) {
            let speed = self.rate().at(self.attempt.now());
            context.audio.fade(0.0, Duration::from_secs_f64(LEAD_OUT.secs_f64() / speed));
        }
    }

    /// A play that has ended is kept first. If a script or a journey waits for its result, that stands.
    pub(super) fn retry_at_once(&mut self, context: &mut Context) {
        if self.is_ending() {
            if self.request.then.is_some() {
                return;
            }
            if let Err(problem) = self.keep(context).recorded {
                context.report(&problem);
            }
        }
        self.restart(context, None);
    }

    pub(super) fn finish(&mut self, context: &mut Context) -> Transition {
        let Kept { replay, saved, recorded } = self.keep(context);
        match recorded {
            Err(problem) if context.overrides.owes_a_result => return Transition::Quit(Err(problem)),
            Err(problem) => context.report(&problem),
            Ok(()) => {}
        }
        let request = PlayRequest { practice: self.practice, ..self.request.clone() };
        match &self.request.then {
            Some(then) => then(context, replay, self.attempt.player.referee()),
            None if self.is_cinema() => Transition::Pop,
            None => Transition::replace(Results::new(
                context,
                request,
                replay,
                saved,
                self.rate(),
                self.attempt.offset_since,
            )),
        }
    }

    /// Keeps the play among the scores, and in the file of `--record`.
    fn keep(&self, context: &mut Context) -> Kept {
        let (rules, inputs) =
            (self.attempt.player.referee().rules().clone(), self.attempt.player.inputs().to_vec());
        let record = |rules| Replay::record(Arc::clone(&self.attempt.chart), rules, inputs.clone());
        // A play that needed no forgiving stands under the rules as they were chosen, and so on their board.
        let as_chosen = (self.request.is_forgiving && self.practice.is_none())
            .then(|| record(self.request.rules.clone()));
        let mut replay = as_chosen.filter(|replay| !replay.result().failed).unwrap_or_else(|| record(rules));
        replay.circumstances.practice = self.practice.is_some();
        replay.circumstances.played_at = Some(wall_clock::seconds_now());

        // With nothing to hit, the SS would be free.
        let saved = (!replay.chart.objects().is_empty()).then(|| context.scores.save(&replay));
        let saved = saved.and_then(|saved| saved.inspect_err(|problem| context.report(problem)).ok());
        let record = |path: &PathBuf| files::write_atomically(path, replay.to_json().as_bytes());
        Kept { recorded: self.request.record.iter().try_for_each(record), replay, saved }
    }
}
