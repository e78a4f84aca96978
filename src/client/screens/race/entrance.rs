//! The way into a race: host the chosen song, paste an address, or pick a room on the local network.

use macroquad::miniquad::window::clipboard_get;

use super::{Chosen, Lobby, avatar_name};
use crate::base::console;
use crate::base::diagnostic::Problem;
use crate::client::app::{Screen, Transition};
use crate::client::audio::Sound;
use crate::client::context::Context;
use crate::client::frame::Frame;
use crate::client::gfx::{Gfx, Rect, TextStyle, vec2};
use crate::client::screens::name::NameScreen;
use crate::client::theme::{AIR, GOLD, INK, MUTED, PANEL_LIGHT};
use crate::client::widgets::{Menu, MenuAction, MenuRow, Shortcut, TextField, panel, shortcuts, titled_page};
use crate::race::address::Address;
use crate::race::discovery::{Finder, FoundRoom};
use crate::race::protocol::Opening;
use crate::race::visit::{Venue, Visit, Visitor};
use crate::session::controls::{Key, Pad};
use crate::session::text_line::TextLine;

const ROOMS_SHOWN: usize = 5;

#[derive(Clone, Copy)]
enum Row {
    JoinTyped,
    JoinFound(usize),
    #[cfg(not(web))]
    HostHere,
    HostOnServer,
    Paste,
    Name,
}

pub(in crate::client::screens) struct Entrance {
    song: Option<Chosen>,
    line: TextLine,
    field: TextField,
    menu: Menu,
    finder: Option<Finder>,
    found: Vec<FoundRoom>,
    /// A link has led here, and what it still takes to join: the last comes first.
    to_follow: Vec<Row>,
}

impl Entrance {
    pub fn new(context: &Context, song: Option<Chosen>) -> Self {
        let finder = Finder::on(context.settings.race.listen.ip());
        Self {
            song,
            line: TextLine::default(),
            field: TextField::default(),
            menu: Menu::compact(0),
            finder,
            found: Vec::new(),
            to_follow: Vec::new(),
        }
    }

    /// It asks for a name, if the player has none, and joins.
    pub fn by_link(context: &Context, room: &str) -> Self {
        let mut entrance = Self::new(context, None);
        entrance.line.insert(room);
        entrance.to_follow = [Row::JoinTyped]
            .into_iter()
            .chain(context.choices().name().is_none().then_some(Row::Name))
            .collect();
        entrance
    }

    /// The one that is typed, or with none typed the one that was hosted on last.
    fn server(&self, context: &Context) -> Option<Address> {
        let text = if self.line.text().is_empty() { &context.settings.race.server } else { self.line.text() };
        text.parse().ok().filter(|address: &Address| address.room.is_none())
    }

    /// What is typed comes first, so that Enter takes it. Rooms come last, since they come and go.
    fn rows(&self, context: &Context) -> Vec<MenuRow<Row>> {
        let (server, is_typed) = (self.server(context), !self.line.text().is_empty());
        let on_server =
            server.map(|server| MenuRow::button(Row::HostOnServer, format!("Host on {}", server.machine())));
        #[cfg(web)]
        let here = None;
        #[cfg(not(web))]
        let here = Some(MenuRow::button(Row::HostHere, "Host on this computer"));
        let mut rows: Vec<_> = match on_server {
            Some(on_server) if is_typed => [Some(on_server), here],
            None if is_typed => [Some(MenuRow::button(Row::JoinTyped, "Join this room")), here],
            on_server => [here, on_server],
        }
        .into_iter()
        .flatten()
        .collect();
        // A page may not read the clipboard unasked.
        rows.extend((!cfg!(web)).then(|| MenuRow::button(Row::Paste, "Paste an address")));
        rows.push(MenuRow::button(Row::Name, format!("Your name: {}", context.choices().shown_name())));
        let found = self.found.iter().take(ROOMS_SHOWN).enumerate();
        rows.extend(found.map(|(index, room)| {
            MenuRow::button(Row::JoinFound(index), format!("Join {}'s room", room.host))
        }));
        rows
    }

    fn choose(&mut self, context: &mut Context, row: Row) -> Result<Transition, Problem> {
        let visitor = Visitor {
            name: context.choices().shown_name().to_owned().into(),
            avatar: avatar_name(context).into(),
        };
        let venue = match row {
            Row::JoinTyped => return join(self.line.text().parse()?, visitor),
            Row::JoinFound(index) => return join(self.found[index].address.clone(), visitor),
            Row::Name => return Ok(Transition::push(NameScreen::new(context, |_| {}))),
            Row::Paste => {
                let empty = || Problem::new("there is no text to paste", "copy the room's address first");
                let text = clipboard_get().filter(|text| !text.trim().is_empty()).ok_or_else(empty)?;
                self.line.select_all();
                self.line.insert(text.trim());
                self.menu = Menu::compact(0);
                return Ok(Transition::Stay);
            }
            #[cfg(not(web))]
            Row::HostHere => Venue::Own(context.settings.race.listen),
            Row::HostOnServer => {
                let Some(server) = self.server(context) else { return Ok(Transition::Stay) };
                context.settings.race.server = server.to_string();
                Venue::Server(server)
            }
        };
        let visit = Visit::host(venue, visitor, Opening::default())?;
        console::note(format_args!("The room is at {}", visit.address));
        let mut lobby = Lobby::new(visit, None);
        self.song.take().into_iter().for_each(|song| lobby.offer(context, song));
        Ok(Transition::replace(lobby))
    }

    fn show_field(&mut self, gfx: &mut Gfx, frame: &Frame, field: Rect) {
        let inner = Rect::new(field.x + 50.0, field.y, field.w - 70.0, field.h);
        gfx.rounded(field, 26.0, INK);
        gfx.rounded_outline(field, 26.0, 2.0, if self.field.is_edited() { AIR } else { PANEL_LIGHT });
        gfx.icon("icons/flag", vec2(field.x + 28.0, field.center().y), 22.0, AIR);
        if self.line.text().is_empty() {
            let advice = "Type or paste the address of a room to join, or of a server to host on";
            gfx.text(advice, vec2(inner.x + 8.0, inner.center().y), TextStyle::body(18.0).color(MUTED));
        }
        self.field.show(gfx, frame, inner, &mut self.line);
    }

    fn draw_advice(&self, gfx: &mut Gfx, area: Rect) {
        let song = self.song.as_ref().map_or("You choose the song in the lobby.".into(), |(map, _)| {
            format!("You start with {}. Whoever lacks it is offered it.", map.chart.label())
        });
        let nearby = match (&self.finder, self.found.len()) {
            (None, _) if cfg!(web) => {
                "Scan the QR code in a friend's lobby, or open the link that they send.".into()
            }
            (None, _) => "No network is searched. Join by address.".into(),
            (_, 0) => "Looking for rooms… They appear on the left.".into(),
            (_, rooms) => format!("{} found.", console::count(rooms, "room")),
        };
        let notes = [
            (
                "icons/crown",
                "Host",
                if cfg!(web) {
                    format!("{song} A browser hosts on a server: give its address above.")
                } else {
                    format!(
                        "{song} Hosting on this computer opens a port to your network until you leave the room."
                    )
                },
            ),
            ("icons/search", "On your network", nearby),
            (
                "icons/flag",
                "Over the internet",
                "Host on a server that you all can reach, and send your friends the room's address.".into(),
            ),
        ];
        panel(gfx, area);
        let mut at = area.point() + vec2(32.0, 48.0);
        for (icon, heading, text) in notes {
            gfx.icon(icon, at + vec2(12.0, 0.0), 24.0, GOLD);
            gfx.text(heading, at + vec2(40.0, 0.0), TextStyle::display(24.0));
            at.y += 72.0
                + gfx
                    .text(
                        &text,
                        at + vec2(40.0, 36.0),
                        TextStyle::body(17.0).color(MUTED).wrap(area.w - 104.0, 4),
                    )
                    .y;
        }
    }
}

fn join(address: Address, visitor: Visitor) -> Result<Transition, Problem> {
    Ok(Transition::push(Lobby::new(Visit::join(address, visitor)?, None)))
}

impl Screen for Entrance {
    fn title(&self) -> String {
        format!("Race your friends: {} found", console::count(self.found.len(), "room"))
    }

    fn frame(&mut self, context: &mut Context, frame: &Frame) -> Transition {
        self.found = self.finder.as_mut().map(Finder::rooms).unwrap_or_default();
        let before = self.line.text().to_owned();
        self.field.take_keys(&mut self.line, &context.devices, frame);
        if self.line.text() != before {
            self.menu = Menu::compact(0);
        }
        let page = titled_page(&mut context.gfx, "Race your friends", frame.seconds);
        self.show_field(&mut context.gfx, frame, Rect::new(page.x + 100.0, page.y + 108.0, 1080.0, 52.0));
        self.draw_advice(&mut context.gfx, Rect::new(page.x + 570.0, page.y + 186.0, 610.0, 442.0));
        let rows = self.rows(context);
        let action = self.menu.show(context, frame, page.point() + vec2(320.0, 207.0), &rows);
        if shortcuts(&mut context.gfx, frame, &[Shortcut::new((), Key::Escape, Pad::East, "Back")]).is_some()
        {
            context.play_sound(Sound::MenuBack);
            return Transition::Pop;
        }
        let Some(MenuAction::Chosen(row)) = action.or(self.to_follow.pop().map(MenuAction::Chosen)) else {
            return Transition::Stay;
        };
        self.choose(context, row).unwrap_or_else(|problem| {
            context.report(&problem);
            Transition::Stay
        })
    }
}
