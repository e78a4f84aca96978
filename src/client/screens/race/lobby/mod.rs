//! A room between songs. It stays under the song and under song select, and leaving it leaves the room.

mod cards;
mod commands;
mod players;
mod podium;
mod song;

use std::cell::Cell;
use std::rc::Rc;

use cards::Invitation;
use commands::Command;
use podium::Podium;
use song::RoomSong;

use super::track::{Solo, Track};
use super::{Chosen, terms_of};
use crate::base::background::Task;
use crate::base::console::count;
use crate::base::diagnostic::Problem;
use crate::client::app::{Screen, Transition};
use crate::client::audio::Sound;
use crate::client::context::Context;
use crate::client::frame::Frame;
use crate::client::gfx::{Rect, TextStyle, Vec2, vec2};
use crate::client::screens::intake::Intake;
use crate::client::screens::select::Covers;
use crate::client::theme::{BAD, GOLD, INK, TEXT};
use crate::client::widgets::{Menu, MenuAction, heading_style, page, shortcuts, veil};
use crate::race::guest::{Connection, Offer};
use crate::race::protocol::{PlayerId, Results, RoomState, Round, SongState, Standings, Status};
use crate::race::visit::Visit;
use crate::store::map::Map;

/// A copy of what the guest knows, so that the network waits for no frame.
struct View {
    connection: Connection,
    you: Option<PlayerId>,
    room: RoomState,
    status: Status,
    /// Of the race that is running.
    standings: Option<Standings>,
    is_offering: bool,
}

impl View {
    fn of(visit: &Visit) -> Self {
        let guest = visit.guest();
        Self {
            connection: guest.connection.clone(),
            you: guest.you,
            room: guest.room.clone(),
            status: guest.status().clone(),
            standings: guest.standings.clone().filter(|standings| standings.round == guest.room.round),
            is_offering: guest.is_offering(),
        }
    }

    fn is_host(&self) -> bool {
        self.you == Some(self.room.host)
    }

    fn headline(&self) -> String {
        let present = self.room.players.iter().filter(|player| player.present);
        let (ready, all) = (present.clone().filter(|player| player.status.ready).count(), present.count());
        match (&self.connection, self.room.starts_with) {
            (Connection::Opening, _) => "Connecting…".into(),
            (Connection::Lost | Connection::Closed(_), _) => "No connection. Trying again…".into(),
            _ if self.room.race.is_some() => "A race is on".into(),
            (_, Some(needed)) => format!("{ready} ready. The race starts with {needed}."),
            _ if all < 2 => "Waiting for friends to join".into(),
            _ => format!("{ready} of {all} ready. The race starts when all are."),
        }
    }
}

type Packed = Result<(Offer, Option<Problem>), Problem>;

enum Focus {
    Menu,
    Podium(Podium),
    Removing(PlayerId),
    /// It would close the room, so it is asked again.
    Leaving,
}

pub(crate) struct Lobby {
    visit: Rc<Visit>,
    focus: Focus,
    menu: Menu,
    song: RoomSong,
    invitation: Invitation,
    covers: Covers,
    intake: Intake,
    /// What song select hands back.
    chosen: Rc<Cell<Option<Chosen>>>,
    packing: Option<Task<Packed>>,
    keeping: Option<Task<Result<(), Problem>>>,
    /// The round that the player has said to be ready for, and the latest that was played, and shown.
    ready_for: Option<Round>,
    raced: Option<Round>,
    shown_results: Option<Round>,
    solo: Solo,
    tell: Box<dyn Fn(&Results)>,
    title: String,
}

impl Lobby {
    /// `hosted` is the map of a pick that has been made already.
    pub fn new(visit: Visit, hosted: Option<Map>) -> Self {
        let mut song = RoomSong::default();
        song.hosted = hosted;
        Self {
            invitation: Invitation::new(&visit),
            visit: Rc::new(visit),
            focus: Focus::Menu,
            menu: Menu::compact(0),
            song,
            covers: Covers::new(),
            intake: Intake::default(),
            chosen: Rc::default(),
            packing: None,
            keeping: None,
            ready_for: None,
            raced: None,
            shown_results: None,
            solo: Solo::default(),
            tell: Box::new(|_| {}),
            title: "Race lobby".into(),
        }
    }

    /// `tell` gets the results of each race that ends.
    pub fn telling(self, tell: impl Fn(&Results) + 'static) -> Self {
        Self { tell: Box::new(tell), ..self }
    }

    pub(super) fn offer(&mut self, context: &mut Context, (map, rules): Chosen) {
        let terms = terms_of(context, &rules);
        self.song.hosted = Some(map.clone());
        self.packing = Some(map.files.location.clone().when_at_hand(move || Offer::of(&map, terms)));
    }

    fn follow_work(&mut self, context: &mut Context) {
        match Task::finished(&mut self.packing).flatten() {
            Some(Ok((offer, lack))) => {
                lack.iter().for_each(|problem| context.report(problem));
                self.visit.guest().offer(offer);
            }
            Some(Err(problem)) => context.report(&problem),
            None => {}
        }
        if let Some(kept) = Task::finished(&mut self.keeping).flatten() {
            kept.unwrap_or_else(|problem| context.report(&problem));
            self.read_replays(context);
        }
        let mut guest = self.visit.guest();
        let (record, problems) = (guest.take_record(), std::mem::take(&mut guest.problems));
        let is_ready =
            self.ready_for == Some(guest.room.round) && self.song.media.is_some() && self.packing.is_none();
        guest.set_ready(is_ready);
        drop(guest);
        problems.iter().for_each(|problem| context.report(problem));
        if let Some(record) = record {
            let folder = context.home.replays();
            self.keeping = Some(Task::start("replays", move || record.keep(&folder)));
        }
    }

    fn read_replays(&self, context: &mut Context) {
        context.scores.refresh();
        self.song.map.iter().for_each(|(map, _)| context.scores.check_against(map));
    }

    /// Results from before the player came are shown only when asked for.
    fn follow_results(&mut self, context: &Context, is_asked: bool) {
        let guest = self.visit.guest();
        let Some(results) = guest
            .results
            .as_ref()
            .filter(|results| is_asked || self.shown_results != Some(results.round))
            .cloned()
        else {
            return;
        };
        let is_news = !is_asked && guest.start.as_ref().is_some_and(|start| start.round == results.round);
        drop(guest);
        self.shown_results = Some(results.round);
        if is_news {
            (self.tell)(&results);
            self.solo.take();
            context.play_sound(Sound::Clear);
        }
        if is_news || is_asked {
            self.focus = Focus::Podium(Podium { finishers: results.finishers, age: 0.0 });
        }
    }

    /// For the running race: once if the player is in it, and to watch as often as asked.
    fn open_track(&mut self, context: &mut Context, only_watches: bool) -> Transition {
        let guest = self.visit.guest();
        let Some(mut start) = guest.start.as_ref().filter(|start| start.round == guest.room.round).cloned()
        else {
            return Transition::Stay;
        };
        drop(guest);
        if only_watches {
            start.own = None;
        } else if start.own.is_none() || self.raced.replace(start.round) == Some(start.round) {
            return Transition::Stay;
        }
        (self.focus, self.menu) = (Focus::Menu, Menu::compact(0));
        let media = self.song.take_media(context);
        Track::new(context, Rc::clone(&self.visit), start, media, Rc::clone(&self.solo))
            .map_or(Transition::Stay, Transition::push)
    }

    /// A podium stays until it has been seen, and a play with no results gets one of its own.
    fn follow_closing(&mut self, context: &mut Context, why: Option<&Problem>) -> Transition {
        if let Some(own) = self.solo.take() {
            context.toasts.news("The server has gone, so this was a solo play. It is saved.");
            self.focus = Focus::Podium(Podium { finishers: vec![own], age: 0.0 });
        }
        if matches!(self.focus, Focus::Podium(_)) || self.keeping.is_some() {
            return Transition::Stay;
        }
        why.into_iter().for_each(|problem| context.report(problem));
        Transition::Pop
    }

    fn show_room(
        &mut self,
        context: &mut Context,
        frame: &Frame,
        page: Rect,
        view: &View,
    ) -> Option<Command> {
        let color = if view.connection == Connection::Joined {
            if view.room.race.is_some() { GOLD } else { TEXT }
        } else {
            BAD
        };
        let style = TextStyle::bold(21.0).color(color).outline(3.0, INK).right();
        context.gfx.text(&view.headline(), page.point() + vec2(1240.0, 54.0), style);
        let card = Rect::new(page.x + 690.0, page.y + 92.0, 550.0, 144.0);
        let is_awaited = view.room.pick.is_some() || view.is_offering || self.packing.is_some();
        cards::draw_song(&mut context.gfx, card, &self.song, &mut self.covers, is_awaited);
        self.invitation.draw(&mut context.gfx, Rect::new(card.x, card.bottom() + 10.0, card.w, 152.0));

        let marked = if let Focus::Removing(player) = self.focus { Some(player) } else { None };
        let crossed =
            players::show(context, frame, Rect::new(page.x + 40.0, card.y, 634.0, 564.0), view, marked);
        let (rows, untouched) =
            (self.rows(context, view), Frame { pointer: Vec2::NEG_ONE, ..Frame::default() });
        let has_keys = matches!(self.focus, Focus::Menu);
        let action = self.menu.show(
            context,
            if has_keys { frame } else { &untouched },
            vec2(card.center().x, page.y + 434.0),
            &rows,
        );
        crossed.map(Command::AskToRemove).or(action.map(|action| match action {
            MenuAction::Chosen(command) => command,
            MenuAction::Stepped(_, step) => Command::Avatar(step as isize),
        }))
    }

    fn describe(&self, view: &View) -> String {
        let song = self.song.course.as_ref().map_or("no song".into(), |course| course.chart.label());
        let state = match (&self.focus, view.status.song) {
            (Focus::Podium(podium), _) => return format!("Race results: {}", podium.summary()),
            (Focus::Removing(_), _) => " (remove?)",
            (Focus::Leaving, _) => " (close the room?)",
            _ if view.room.race.is_some() => " (a race is on)",
            (_, SongState::Looking) => " (looking)",
            (_, SongState::Lacks) => " (you lack it)",
            (_, SongState::Fetching) => " (fetching)",
            _ if view.status.ready => " (ready)",
            _ => " (not ready)",
        };
        format!("Race lobby: {}, {song}{state}", count(view.room.players.len(), "player"))
    }
}

impl Screen for Lobby {
    fn title(&self) -> String {
        self.title.clone()
    }

    fn enter(&mut self, context: &mut Context) {
        self.chosen.take().into_iter().for_each(|chosen| self.offer(context, chosen));
        self.visit.guest().set_avatar(super::avatar_name(context).into());
        self.read_replays(context);
    }

    fn frame(&mut self, context: &mut Context, frame: &Frame) -> Transition {
        self.intake.poll(context, frame);
        self.song.follow(context, &self.visit);
        self.follow_work(context);
        self.follow_results(context, false);
        let (view, page) = (View::of(&self.visit), page(&context.gfx));
        self.covers.draw_backdrop(
            &mut context.gfx,
            self.song.map.as_ref().map(|(_, entry)| entry),
            frame.delta,
        );
        veil(&mut context.gfx, 0.35);
        let heading = if matches!(self.focus, Focus::Podium(_)) { "Results" } else { "Race" };
        context.gfx.text(heading, page.point() + vec2(44.0, 52.0), heading_style(44.0));
        let clicked = if let Focus::Podium(podium) = &mut self.focus {
            podium.age += frame.delta;
            podium.draw(context, page, &view);
            None
        } else {
            self.show_room(context, frame, page, &view)
        };
        self.covers.request();
        let struck = shortcuts(&mut context.gfx, frame, &self.shortcuts(&view));
        struck.iter().for_each(|_| context.play_sound(Sound::MenuMove));
        self.title = self.describe(&view);

        match (struck.or(clicked), &view.connection) {
            (Some(command), _) => self.carry_out(context, &view, command),
            (None, Connection::Closed(why)) => self.follow_closing(context, why.as_ref()),
            (None, _) => self.open_track(context, false),
        }
    }
}
