//! A journey: several songs as one Arcade run, with a map between them on which to choose the next.

mod draw;
mod route;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::play::{self, PlayRequest};
use crate::base::background::Task;
use crate::client::app::{Screen, Transition};
use crate::client::audio::Sound;
use crate::client::context::Context;
use crate::client::frame::{Frame, Nav};
use crate::client::show::environment_for;
use crate::client::stage::{Figure, Scenery};
use crate::client::widgets::{Shortcut, shortcuts, veil, wrapped};
use crate::engine::chart::Level;
use crate::engine::rules::{JOURNEY_SONGS, Rules};
use crate::formats::convert::Converter;
use crate::session::controls::{Key, Pad};
use crate::store::library::Entry;
use crate::store::map::Map;
use crate::store::scores::map_key;
use route::{Offer, Route};

pub(crate) struct Journey {
    /// Shared with the play screen, which reports to it.
    route: Rc<RefCell<Route>>,
    /// It may be in no library, and so cannot be loaded again.
    first: Map,
    offers: Vec<Offer>,
    /// Makes those offers that are levels.
    making: Option<Task<Vec<Option<Map>>>>,
    /// What it has made, in the order of the offers.
    made: Vec<Option<Map>>,
    /// An offer was chosen before the levels were made.
    is_starting: bool,
    focus: usize,
    /// A journey that is under way is given up only at the second asking.
    is_leaving: bool,
    /// By the key of the area.
    sceneries: BTreeMap<String, Scenery>,
    figure: Figure,
}

impl Journey {
    /// Starts with `first`, and goes on at `level`. `rules` are Arcade's.
    pub fn new(context: &mut Context, first: Map, level: Option<Level>, rules: Rules) -> Self {
        let avatar = context.avatar_of(&rules);
        let figure = Figure::new(&mut context.gfx, &avatar, draw::FIGURE_SCALE);
        let route = Route::new(Entry::of(&first), level, rules);
        let mut sceneries = BTreeMap::new();
        for (key, area) in route.areas() {
            let backdrop = area.backdrop.as_ref().map(|name| context.content.environment_or_default(name));
            let environment = backdrop.unwrap_or_else(|| environment_for(context, &first.chart));
            sceneries.insert(key.clone(), Scenery::new(&mut context.gfx, environment));
        }
        Self {
            route: Rc::new(RefCell::new(route)),
            first,
            offers: Vec::new(),
            making: None,
            made: Vec::new(),
            is_starting: false,
            focus: 0,
            is_leaving: false,
            sceneries,
            figure,
        }
    }

    fn is_first(&self, offer: &Offer) -> bool {
        (&offer.song.hash, offer.song.level) == (&map_key(&self.first.chart), self.first.chart.level)
    }

    fn make_levels(&mut self) {
        let wanted =
            |offer: &Offer| (offer.song.level.is_some() && !self.is_first(offer)).then(|| offer.song.clone());
        let songs: Vec<_> = self.offers.iter().map(wanted).collect();
        let make = |song: Option<Arc<Entry>>| song.and_then(|song| song.load(Converter::V2(song.level)).ok());
        self.made.clear();
        self.making = songs
            .iter()
            .any(Option::is_some)
            .then(|| Task::start("levels", move || songs.into_iter().map(make).collect()));
    }

    /// Puts the real stars in place of those that were expected.
    fn take_levels(&mut self) {
        let Some(made) = Task::finished(&mut self.making).flatten() else { return };
        for (offer, map) in self.offers.iter_mut().zip(&made) {
            if let Some(map) = map {
                offer.song = Arc::new(Entry::of(map));
            }
        }
        self.made = made;
    }

    fn start(&self, context: &mut Context) -> Transition {
        let Some(offer) = self.offers.get(self.focus).cloned() else { return Transition::Pop };
        let made = if self.is_first(&offer) {
            Some(&self.first)
        } else {
            self.made.get(self.focus).and_then(Option::as_ref)
        };
        let loaded = made.cloned().map_or_else(|| offer.song.load(Converter::V2(offer.song.level)), Ok);
        let Ok(map) = loaded.inspect_err(|problem| context.report(problem)) else { return Transition::Stay };
        context.play_sound(Sound::MenuSelect);
        let (route, rules) = (Rc::clone(&self.route), self.route.borrow().rules_for(&offer));
        let mut request = PlayRequest::new(map, rules);
        // The next stage could not start with no health.
        request.is_forgiving = false;
        Transition::push(play::open(request.then(move |context, replay, _| {
            if !replay.result().failed {
                context.play_sound(Sound::Clear);
            }
            route.borrow_mut().finish(offer.clone(), &replay.referee_at_end());
            Transition::Pop
        })))
    }

    fn move_focus(&mut self, context: &Context, frame: &Frame, hovered: Option<usize>) {
        let step = isize::from(frame.has(Nav::Down)) - isize::from(frame.has(Nav::Up));
        let focus = hovered.unwrap_or(wrapped(self.focus, step, self.offers.len().max(1)));
        if std::mem::replace(&mut self.focus, focus) != focus {
            context.play_sound(Sound::MenuMove);
        }
    }
}

impl Screen for Journey {
    fn title(&self) -> String {
        let route = self.route.borrow();
        if route.is_over() {
            format!(
                "Journey - {}, score {}",
                if route.has_failed() { "failed" } else { "complete" },
                route.score()
            )
        } else if self.is_leaving {
            "Journey - give up?".into()
        } else {
            format!("Journey - song {} of {JOURNEY_SONGS}", route.legs.len() + 1)
        }
    }

    fn enter(&mut self, context: &mut Context) {
        self.offers = self.route.borrow().offers(context.library.catalog(), &context.scores);
        (self.focus, self.is_leaving) = (0, false);
        self.make_levels();
    }

    fn frame(&mut self, context: &mut Context, frame: &Frame) -> Transition {
        self.take_levels();
        let (gfx, route) = (&mut context.gfx, self.route.borrow());
        let shown = self.offers.get(self.focus).or(route.legs.last().map(|leg| &leg.offer));
        if let Some(offer) = shown {
            self.sceneries[&offer.area].draw(
                gfx,
                0.3 * f64::from(frame.seconds),
                context.settings.effects.low_effects,
            );
        }
        veil(gfx, 0.62);
        let cards = draw::map(gfx, &route, &self.offers, self.focus, &self.figure, frame.seconds);
        draw::heading(gfx, &route);
        draw::belongings(gfx, &route);

        let is_under_way = !route.is_over() && !route.legs.is_empty();
        let go = if route.is_over() { "Done" } else { "Play" };
        let leave = match (is_under_way, self.is_leaving) {
            (false, _) => "Back",
            (true, false) => "Give up",
            (true, true) => "Press again to give up the journey",
        };
        let entries = [
            Shortcut::new(Nav::Confirm, Key::Enter, Pad::South, go),
            Shortcut::new(Nav::Back, Key::Escape, Pad::East, leave),
        ];
        let chosen = shortcuts(gfx, frame, &entries);
        drop(route);

        let clicked = cards.iter().position(|&card| frame.clicks(card));
        self.move_focus(context, frame, clicked.or(cards.iter().position(|&card| frame.hovers(card))));
        if chosen == Some(Nav::Back) {
            self.is_starting = false;
            context.play_sound(Sound::MenuBack);
            let was_asked = std::mem::replace(&mut self.is_leaving, true);
            if is_under_way && !was_asked { Transition::Stay } else { Transition::Pop }
        } else if self.is_starting || chosen.is_some() || clicked.is_some() {
            self.is_starting = self.making.is_some();
            if self.is_starting { Transition::Stay } else { self.start(context) }
        } else {
            Transition::Stay
        }
    }
}
