//! The ways out of song select, into a play.

use super::{Command, Focus, Select};
use crate::base::diagnostic::Problem;
use crate::client::app::Transition;
use crate::client::context::Context;
use crate::client::screens::journey::Journey;
use crate::client::screens::play::{self, PlayRequest};
use crate::client::screens::race::Entrance;
use crate::client::widgets::cycled;
use crate::engine::chart::Level;
use crate::engine::rules::Modifier;
use crate::session::play::Practice;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mode {
    Classic,
    Arcade,
    Journey,
}

impl Mode {
    pub const ALL: [Self; 3] = [Self::Classic, Self::Arcade, Self::Journey];

    pub fn next(self) -> Self {
        *cycled(&Self::ALL, &self, 1)
    }

    pub const fn label(self) -> &'static str {
        match self {
            Self::Classic => "Classic",
            Self::Arcade => "Arcade",
            Self::Journey => "Journey",
        }
    }
}

impl Select {
    pub(super) fn mode(&self, context: &Context) -> Mode {
        match (context.settings.play.modifiers.contains(Modifier::Arcade), self.is_journey) {
            (false, _) => Mode::Classic,
            (true, false) => Mode::Arcade,
            (true, true) => Mode::Journey,
        }
    }

    pub(super) fn set_mode(&mut self, context: &mut Context, mode: Mode) {
        let others = context.settings.play.modifiers.clone().without(Modifier::Arcade);
        context.settings.play.modifiers =
            if mode == Mode::Classic { others } else { others.with(Modifier::Arcade) };
        self.is_journey = mode == Mode::Journey;
    }

    pub(super) fn launch(&mut self, context: &mut Context, command: Command) -> Transition {
        if self.selection.is_being_made() {
            self.waiting = Some((command, self.selection.position()));
            return Transition::Stay;
        }
        match self.open(context, command) {
            Ok(Transition::Stay) => Transition::Stay,
            Ok(transition) => {
                self.stop_preview(context);
                transition
            }
            Err(problem) => {
                // The file has gone or changed since the last scan.
                context.report(&problem);
                context.library.scan();
                Transition::Stay
            }
        }
    }

    /// A play that was asked for before its level was made starts now, unless the player has moved on.
    pub(super) fn launch_when_made(&mut self, context: &mut Context) -> Transition {
        let is_still_chosen =
            |position| position == self.selection.position() && matches!(self.focus, Focus::Songs);
        match self.waiting.take().filter(|_| self.selection.level().is_some()) {
            Some((command, position)) if is_still_chosen(position) => self.launch(context, command),
            _ => Transition::Stay,
        }
    }

    fn open(&self, context: &mut Context, command: Command) -> Result<Transition, Problem> {
        let opens_a_room = command == Command::Race && self.for_race.is_none();
        let Some(entry) = self.selection.source() else {
            return Ok(if opens_a_room {
                Transition::push(Entrance::new(context, None))
            } else {
                Transition::Stay
            });
        };
        let level = self.selection.liked_level();
        context.settings.progress.last_map.clone_from(&entry.hash);
        context.settings.progress.last_level = level.map_or("", Level::name).into();
        let (mut map, rules) = (self.selection.load(entry)?, context.chosen_rules());
        if let Some(offer) = self.selection.level() {
            map = offer.map(map)?;
        }
        if opens_a_room {
            return Ok(Transition::push(Entrance::new(context, Some((map, rules)))));
        }
        if let Some(chosen) = self.for_race.as_ref().filter(|_| command != Command::Practise) {
            chosen.set(Some((map, rules)));
            return Ok(Transition::Pop);
        }
        if self.mode(context) == Mode::Journey && command != Command::Practise {
            return Ok(Transition::push(Journey::new(context, map, level, rules)));
        }
        let mut request = PlayRequest::new(map, rules);
        request.practice = (command == Command::Practise).then(|| Practice::new(request.map.chart.start()));
        Ok(Transition::push(play::open(request)))
    }
}
