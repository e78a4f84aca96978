//! What each command does.

use macroquad::miniquad::window::{clipboard_get, clipboard_set};

use super::commands::{Command, Landmark};
use super::survey::Survey;
use super::{Preview, open};
use crate::base::diagnostic::Problem;
use crate::base::time::SongTime;
use crate::client::app::Transition;
use crate::client::context::Context;
use crate::session::preview::grid::{self, Step};
use crate::session::preview::{Watcher, words};

impl Preview {
    pub(super) fn carry_out(&mut self, context: &mut Context, command: Command) -> Transition {
        let (survey, transport) = (&self.survey, &mut self.transport);
        let (chart, now) = (survey.draft.chart(), context.audio.now());
        match command {
            Command::Leave if self.shows_help => self.shows_help = false,
            Command::Leave if transport.looped().is_some() => transport.set_loop(None),
            Command::Leave => return Transition::Pop,
            Command::Help => self.shows_help ^= true,
            Command::Difficulty(steps) => match survey.draft.sibling(steps) {
                Some(Ok(map)) => return Transition::replace(open(map, Some(now))),
                Some(Err(problem)) => context.report(&problem),
                None => context.toasts.news("The set has no other difficulty"),
            },
            Command::Toggle => transport.toggle(context, survey),
            Command::TakeOver => transport.take_over(context, survey),
            Command::Speed(steps) => transport.step_speed(context, steps),
            Command::Zoom(steps) => self.lens.zoom(steps),
            Command::Divide(parts) => self.lens.step = Step::Division(parts),
            Command::Point(time) => transport.seek(context, survey, time),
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
        let (objects, breaches) = (draft.chart().objects().iter(), draft.breaches.iter());
        let (time, none) = match landmark {
            Landmark::Object => {
                (grid::neighbour(objects.map(|object| object.time), now, is_forward), "The chart is empty")
            }
            Landmark::Change => {
                (grid::neighbour(changes.times.iter().copied(), now, is_forward), "No changes to go to")
            }
            Landmark::Breach => (
                grid::neighbour(breaches.map(|breach| breach.time), now, is_forward),
                "No fair-play problems",
            ),
        };
        match time {
            Some(time) => self.go_to(context, time),
            None => context.toasts.news(none),
        }
    }
}
