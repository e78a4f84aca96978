//! What a player can do in the lobby, by menu, key and click.

use macroquad::miniquad::window::clipboard_set;

use super::{Focus, Lobby, View, players};
use crate::client::app::Transition;
use crate::client::context::Context;
use crate::client::screens::race::avatar_name;
use crate::client::screens::select::Select;
use crate::client::widgets::{Menu, MenuRow, Shortcut, cycled};
use crate::race::protocol::{PlayerId, SongState};
use crate::session::controls::{Key, Pad};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Command {
    Ready,
    Song(SongState),
    Watch,
    ChooseSong,
    Hurry,
    Avatar(isize),
    CopyAddress,
    Results,
    /// To the player so many further on, for removing.
    Mark(isize),
    AskToRemove(PlayerId),
    Remove(PlayerId),
    Back,
    Leave,
}

impl Lobby {
    pub(super) fn rows(&self, context: &Context, view: &View) -> Vec<MenuRow<Command>> {
        let (song, ready) =
            (view.status.song, view.room.players.iter().filter(|player| player.status.ready).count());
        let on_offer =
            view.room.pick.as_ref().and_then(|pick| pick.song).filter(|_| view.room.race.is_none());
        let fetch = on_offer.filter(|_| matches!(song, SongState::Lacks | SongState::Silent)).map(|song| {
            let label = format!("Get the song from the host ({:.1} MB)", song.size as f64 / 1e6);
            MenuRow::button(Command::Song(SongState::Fetching), label)
        });
        let (first, second) = match song {
            _ if self.song.course.is_none() => (None, None),
            _ if view.room.race.is_some() => (Some(MenuRow::button(Command::Watch, "Watch the race")), None),
            SongState::Lacks => {
                (fetch, Some(MenuRow::button(Command::Song(SongState::Silent), "Race without the music")))
            }
            SongState::Fetching => (
                Some(MenuRow::button(
                    Command::Song(SongState::Lacks),
                    format!("Stop fetching ({}%)", view.status.percent),
                )),
                None,
            ),
            _ => (
                Some(MenuRow::option(Command::Ready, "Ready", self.ready_for == Some(view.room.round))),
                fetch,
            ),
        };
        let is_deciding = view.is_host() && view.room.race.is_none();
        let avatar = context
            .overrides
            .avatar
            .clone()
            .unwrap_or_else(|| context.content.avatar_or_default(&avatar_name(context)));
        let rows = [
            first,
            second,
            is_deciding.then(|| MenuRow::button(Command::ChooseSong, "Choose a song")),
            Some(MenuRow::stepper(Command::Avatar(0), "Avatar", &avatar.name)),
            (is_deciding && ready > 0)
                .then(|| MenuRow::button(Command::Hurry, format!("Start now, with {ready} ready"))),
        ];
        rows.into_iter().flatten().collect()
    }

    pub(super) fn shortcuts(&self, view: &View) -> Vec<Shortcut<Command>> {
        let back = |label| Shortcut::new(Command::Back, Key::Escape, Pad::East, label);
        match self.focus {
            Focus::Podium(_) => {
                vec![Shortcut::new(Command::Back, Key::Enter, Pad::South, "Go on"), back("Lobby")]
            }
            Focus::Removing(player) => vec![
                Shortcut::new(Command::Mark(-1), Key::Up, Pad::Up, ""),
                Shortcut::new(Command::Mark(1), Key::Down, Pad::Down, "Another player"),
                Shortcut::new(Command::Remove(player), Key::Enter, Pad::South, "Remove from the room"),
                back("Cancel"),
            ],
            Focus::Leaving => vec![
                Shortcut::new(
                    Command::Leave,
                    Key::Enter,
                    Pad::South,
                    "Leave, and close the room for everyone",
                ),
                back("Stay"),
            ],
            Focus::Menu => {
                let can_remove = view.is_host() && view.room.players.len() > 1;
                let entries = [
                    Some(Shortcut::new(Command::CopyAddress, Key::F2, Pad::West, "Copy the address")),
                    self.shown_results
                        .map(|_| Shortcut::new(Command::Results, Key::F3, Pad::North, "Last results")),
                    can_remove.then(|| {
                        Shortcut::new(Command::Mark(0), Key::Delete, Pad::RightBumper, "Remove a player")
                    }),
                    Some(Shortcut::new(Command::Leave, Key::Escape, Pad::East, "Leave")),
                ];
                entries.into_iter().flatten().collect()
            }
        }
    }

    pub(super) fn carry_out(&mut self, context: &mut Context, view: &View, command: Command) -> Transition {
        let before = std::mem::replace(&mut self.focus, Focus::Menu);
        match command {
            Command::Ready => {
                self.ready_for = Some(view.room.round).filter(|&round| self.ready_for != Some(round))
            }
            Command::Song(state) => {
                self.visit.guest().set_song(state);
                self.menu = Menu::compact(0);
            }
            Command::Watch => return self.open_track(context, true),
            Command::ChooseSong => {
                (self.ready_for, self.menu) = (None, Menu::compact(0));
                self.visit.guest().set_ready(false);
                drop(self.song.take_media(context));
                return Transition::push(Select::for_race(context, self.chosen.clone()));
            }
            Command::Hurry => {
                self.visit.guest().hurry();
                self.menu = Menu::compact(0);
            }
            Command::Avatar(step) => {
                let names: Vec<_> =
                    context.content.avatars().iter().map(|avatar| avatar.id.clone()).collect();
                context.settings.play.avatar = cycled(&names, &avatar_name(context), step).clone();
                context.overrides.avatar = None;
                self.visit.guest().set_avatar(avatar_name(context).into());
            }
            Command::CopyAddress => {
                clipboard_set(&self.visit.address.link());
                context.toasts.news("The address is copied. Send it to your friends.");
            }
            Command::Results => self.follow_results(context, true),
            Command::Mark(step) => {
                let others: Vec<_> = players::in_order(view)
                    .iter()
                    .map(|player| player.id)
                    .filter(|&id| view.you != Some(id))
                    .collect();
                let marked =
                    if let Focus::Removing(marked) = before { Some(marked) } else { others.first().copied() };
                self.focus = marked
                    .filter(|_| !others.is_empty())
                    .map_or(Focus::Menu, |marked| Focus::Removing(*cycled(&others, &marked, step)));
            }
            Command::AskToRemove(player) if !matches!(before, Focus::Removing(marked) if marked == player) => {
                self.focus = Focus::Removing(player);
            }
            Command::AskToRemove(player) | Command::Remove(player) => self.visit.guest().remove(player),
            Command::Back => {}
            Command::Leave => {
                let closes_it = self.visit.port_notice().is_some() && view.room.players.len() > 1;
                if !closes_it || matches!(before, Focus::Leaving) {
                    return Transition::Pop;
                }
                self.focus = Focus::Leaving;
            }
        }
        Transition::Stay
    }
}
