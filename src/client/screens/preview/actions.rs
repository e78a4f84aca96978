//! What each command does.

use macroquad::miniquad::window::{clipboard_get, clipboard_set};

use super::commands::{Command, Landmark};
use super::help::Page;
use super::survey::Survey;
use super::{Preview, Setting, open};
use crate::base::diagnostic::Problem;
use crate::base::time::SongTime;
use crate::client::app::Transition;
use crate::client::context::Context;
use crate::session::preview::editor::Selection;
use crate::session::preview::grid::{self, Step};
use crate::session::preview::{Watcher, words};

impl Preview {
    pub(super) fn carry_out(&mut self, context: &mut Context, command: Command) -> Transition {
        let has_unsaved_edits = self.has_unsaved_edits();
        let (survey, transport) = (&self.survey, &mut self.transport);
        let (chart, now) = (survey.draft.chart(), context.audio.now());
        match command {
            Command::Leave if self.help.is_some() => self.help = None,
            Command::Leave if self.selection != Selection::Playhead => self.selection = Selection::Playhead,
            Command::Leave if transport.looped().is_some() => transport.set_loop(None),
            Command::Leave | Command::Difficulty(_) if has_unsaved_edits && !self.is_leaving => {
                self.is_leaving = true;
                let fix =
                    "Ctrl+S saves them; press the key again to leave them for the next preview of this map";
                context.toasts.problem(&Problem::new("there are unsaved edits", fix));
            }
            Command::Leave => return Transition::Pop,
            Command::Help => {
                self.help = match self.help {
                    None => Some(Page::Moving),
                    Some(Page::Moving) => Some(Page::Editing),
                    Some(Page::Editing) => None,
                }
            }
            Command::Select(selecting) => self.select(selecting, now),
            Command::Edit(command) => self.edit(context, command),
            Command::TrySpot => transport.try_spot(context, survey, self.selection.times(now)),
            Command::Difficulty(steps) => match survey.draft.sibling(steps) {
                Some(Ok(map)) => {
                    return Transition::replace(open(
                        map,
                        Setting { from: Some(now), ..self.setting.clone() },
                    ));
                }
                Some(Err(problem)) => context.report(&problem),
                None => context.toasts.news("The set has no other difficulty"),
            },
            Command::Toggle => transport.toggle(context, survey),
            Command::TakeOver => transport.take_over(context, survey),
            Command::Speed(steps) => transport.step_speed(context, steps),
            Command::Zoom(steps) => self.lens.zoom(steps),
            Command::Divide(parts) => self.lens.step = Step::Division(parts),
            Command::Point(time) => self.seek(context, time),
            Command::GoTo(time) => self.go_to(context, time),
            Command::Beats(count) => self.step(context, self.lens.step, count),
            Command::Bars(count) => self.step(context, Step::Bar, count),
            Command::Visit(landmark, is_forward) => self.visit(context, landmark, is_forward),
            Command::Loop => transport.toggle_loop(chart, now),
            Command::LoopFrom => transport.loop_from(survey, now),
            Command::LoopUntil => transport.loop_until(survey, now),
            Command::LoopOver(from, until) => transport.set_loop(Some(from.min(until)..from.max(until))),
            Command::Accept => self.watcher.iter().for_each(Watcher::accept),
            Command::Copy => {
                let time = self.pointed.map_or(now, |subject| subject.time(&survey.draft, &survey.changes));
                clipboard_set(&time.editor_form());
                context.toasts.news(format!("Copied {}", time.editor_form()));
            }
            Command::Paste => match clipboard_get().as_deref().and_then(words::pasted_time) {
                Some(time) => self.go_to(context, time),
                None => context.toasts.problem(&Problem::new(
                    "The clipboard holds no time",
                    "Copy objects in the osu! editor, or a time such as 01:23:500",
                )),
            },
        }
        Transition::Stay
    }

    fn go_to(&mut self, context: &mut Context, time: SongTime) {
        self.lens.recentre();
        self.seek(context, time);
    }

    /// One selected object is left behind, so that the next edit is done where the mapper is looking.
    fn seek(&mut self, context: &mut Context, time: SongTime) {
        if matches!(&self.selection, Selection::Objects(spots) if spots.len() == 1) {
            self.selection = Selection::Playhead;
        }
        self.transport.seek(context, &self.survey, time);
    }

    fn step(&mut self, context: &mut Context, step: Step, count: i32) {
        let (chart, mut time) = (self.survey.draft.chart(), context.audio.now());
        // A running song has just left a line, and would only ever get back to that one.
        let extra = i32::from(count < 0 && context.audio.is_playing());
        for _ in 0..count.abs() + extra {
            time = if count > 0 { step.after(chart, time) } else { step.before(chart, time) };
        }
        self.go_to(context, time);
    }

    fn visit(&mut self, context: &mut Context, landmark: Landmark, is_forward: bool) {
        let (Survey { draft, changes, .. }, now) = (&self.survey, context.audio.now());
        let objects = draft.chart().objects().iter();
        let (time, none) = match landmark {
            Landmark::Object => {
                (grid::neighbour(objects.map(|object| object.time), now, is_forward), "The chart is empty")
            }
            Landmark::Change => {
                (grid::neighbour(changes.times.iter().copied(), now, is_forward), "No changes to go to")
            }
            Landmark::Problem => (
                grid::neighbour(self.survey.problem_times.iter().copied(), now, is_forward),
                "No problems to go to",
            ),
            Landmark::Edit => (
                grid::neighbour(self.survey.edit_times.iter().copied(), now, is_forward),
                "No edits to go to",
            ),
        };
        match time {
            Some(time) => self.go_to(context, time),
            None => context.toasts.news(none),
        }
    }
}
