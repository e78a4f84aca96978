//! The choice of modifiers, rate and avatar for the next plays.

mod avatars;
mod rate;

use crate::client::app::{Screen, Transition};
use crate::client::audio::Sound;
use crate::client::context::Context;
use crate::client::frame::{Frame, Nav};
use crate::client::gfx::{Color, Fill, Gfx, Rect, TextStyle, Tint, WHITE, vec2};
use crate::client::theme::{ACCENT, BAD, GOLD, GOOD, INK, MUTED, PANEL, PANEL_LIGHT, RADIUS, TEXT, VIOLET};
use crate::client::widgets::{Shortcut, capitalised, shortcuts, titled_page};
use crate::engine::rules::{Modifier, Modifiers};
use crate::session::controls::{Key, Pad};

const COLUMNS: usize = 3;

/// Arcade is chosen in song select, as a mode.
fn tiles() -> impl Iterator<Item = Modifier> {
    Modifier::ALL.iter().copied().filter(|&modifier| modifier != Modifier::Arcade)
}

#[derive(Clone, Copy)]
enum Command {
    Toggle,
    Avatar(isize),
    Clear,
    Done,
}

#[derive(Default)]
pub(super) struct ModifiersScreen {
    focus: usize,
    /// The row of the rate has the focus, in place of that tile.
    is_on_rate: bool,
    is_rate_dragged: bool,
    /// What is on, for the window's title.
    summary: String,
}

impl ModifiersScreen {
    fn navigate(&mut self, context: &mut Context, frame: &Frame) {
        let count = tiles().count();
        for nav in &frame.navs {
            let (column, is_top, is_bottom) =
                (self.focus % COLUMNS, self.focus < COLUMNS, self.focus + COLUMNS >= count);
            match (nav, self.is_on_rate) {
                (Nav::Left | Nav::Right, true) => {
                    let rate =
                        context.chosen_rules().steady_rate().stepped(if *nav == Nav::Left { -1 } else { 1 });
                    context.settings.play.set_rate(rate);
                }
                (Nav::Down, true) => (self.focus, self.is_on_rate) = (column, false),
                (Nav::Up, true) => (self.focus, self.is_on_rate) = (count - COLUMNS + column, false),
                (Nav::Up, false) if is_top => self.is_on_rate = true,
                (Nav::Down, false) if is_bottom => self.is_on_rate = true,
                (Nav::Up, false) => self.focus -= COLUMNS,
                (Nav::Down, false) => self.focus += COLUMNS,
                (Nav::Left, false) => self.focus = (self.focus + count - 1) % count,
                (Nav::Right, false) => self.focus = (self.focus + 1) % count,
                _ => continue,
            }
            context.play_sound(Sound::MenuMove);
        }
    }

    /// Gives whether a tile was clicked.
    fn show_tiles(&mut self, context: &mut Context, frame: &Frame, area: Rect) -> bool {
        let pitch = (area.size() + 10.0) / vec2(COLUMNS as f32, tiles().count().div_ceil(COLUMNS) as f32);
        let mut is_clicked = false;
        for (index, modifier) in tiles().enumerate() {
            let corner = area.point() + pitch * vec2((index % COLUMNS) as f32, (index / COLUMNS) as f32);
            let tile = Rect::new(corner.x, corner.y, pitch.x - 10.0, pitch.y - 10.0);
            if frame.hovers(tile) || frame.clicks(tile) {
                (self.focus, self.is_on_rate, is_clicked) = (index, false, frame.clicks(tile));
            }
            draw_tile(
                &mut context.gfx,
                tile,
                modifier,
                &context.settings.play.modifiers,
                index == self.focus && !self.is_on_rate,
            );
        }
        is_clicked
    }
}

fn factor_color(percent: u64) -> Color {
    match percent {
        ..100 => BAD,
        100 => MUTED,
        _ => GOOD,
    }
}

fn factor_text(percent: u64) -> String {
    format!("×{}.{:02}", percent / 100, percent % 100)
}

fn draw_tile(gfx: &mut Gfx, tile: Rect, modifier: Modifier, chosen: &Modifiers, is_focused: bool) {
    let is_on = chosen.contains(modifier);
    let rival = chosen.iter().find(|other| other.conflicts_with(modifier));
    if is_on {
        gfx.rounded(tile, RADIUS, Fill::horizontal(ACCENT, ACCENT.mix(VIOLET, 0.7)));
    } else {
        gfx.rounded(tile, RADIUS, if rival.is_some() { PANEL.fade(0.9) } else { PANEL_LIGHT.fade(0.95) });
    }
    if is_focused {
        gfx.rounded_outline(tile, RADIUS, 3.5, WHITE);
    }
    let mark = tile.point() + vec2(25.0, 21.0);
    gfx.circle(mark, 11.0, if is_on { WHITE } else { INK });
    if is_on {
        gfx.icon("icons/check", mark, 14.0, ACCENT);
    }
    let name = TextStyle::bold(19.0).color(if rival.is_some() { MUTED } else { TEXT });
    gfx.text(&capitalised(modifier.name()), mark + vec2(19.0, 0.0), name);

    let (badge, percent) =
        (Rect::new(tile.right() - 70.0, tile.y + 10.0, 58.0, 22.0), modifier.score_percent().into());
    gfx.rounded(badge, 11.0, INK.fade(0.85));
    gfx.text(
        &factor_text(percent),
        badge.center(),
        TextStyle::bold(14.0).color(factor_color(percent)).centered(),
    );

    let (note, color) = match rival {
        Some(other) => {
            (format!("Conflicts with {}, and would replace it.", capitalised(other.name())), GOLD.fade(0.85))
        }
        None => (modifier.description().into(), if is_on { TEXT } else { MUTED }),
    };
    gfx.text(
        &note,
        tile.point() + vec2(15.0, 45.0),
        TextStyle::body(13.5).color(color).wrap(tile.w - 28.0, 2),
    );
}

/// All factors together, ending at the right of `area`.
fn draw_total(context: &mut Context, area: Rect) {
    let rules = context.rules(context.settings.play.modifiers.clone());
    let is_ranked =
        !rules.modifiers().plays_itself() && rules.avatar.as_ref().is_none_or(|avatar| avatar.bundled);
    let (gfx, percent, right) =
        (&mut context.gfx, rules.scaled_score(100), vec2(area.right(), area.y - 44.0));
    let color = if percent == 100 { TEXT } else { factor_color(percent) };
    let width = gfx.text(&factor_text(percent), right, TextStyle::display(36.0).color(color).right()).x;
    let (label, color) = if is_ranked { ("Score", MUTED) } else { ("Not ranked", GOLD) };
    gfx.text(label, right + vec2(-width - 14.0, 3.0), TextStyle::bold(18.0).color(color).right());
}

impl Screen for ModifiersScreen {
    fn title(&self) -> String {
        format!("Modifiers: {}", self.summary)
    }

    fn frame(&mut self, context: &mut Context, frame: &Frame) -> Transition {
        self.navigate(context, frame);
        let page = titled_page(&mut context.gfx, "Modifiers", frame.seconds);
        let grid = Rect::new(page.x + 44.0, page.y + 98.0, 820.0, 512.0);
        let is_clicked = self.show_tiles(context, frame, grid);
        let row = Rect::new(grid.x, grid.bottom() + 8.0, grid.w, 42.0);
        self.is_on_rate |= frame.hovers(row);
        rate::show(context, frame, row, self.is_on_rate, &mut self.is_rate_dragged);
        draw_total(context, grid);
        let picked = avatars::show(context, frame, Rect::new(page.x + 888.0, page.y + 28.0, 348.0, 630.0));
        let keys = [
            Shortcut::new(
                Command::Toggle,
                Key::Enter,
                Pad::South,
                if self.is_on_rate { "Pitch" } else { "On or off" },
            ),
            Shortcut::new(
                Command::Avatar(if context.devices.shift() { -1 } else { 1 }),
                Key::Tab,
                Pad::RightBumper,
                "Avatar",
            ),
            Shortcut::new(Command::Clear, Key::Backspace, Pad::West, "Clear all"),
            Shortcut::new(Command::Done, Key::Escape, Pad::East, "Done"),
        ];
        let command = shortcuts(&mut context.gfx, frame, &keys)
            .or(is_clicked.then_some(Command::Toggle))
            .or(picked.or(frame.has(Nav::Previous).then_some(-1)).map(Command::Avatar));

        let (play, modifier) =
            (&mut context.settings.play, tiles().nth(self.focus).unwrap_or(Modifier::NoFail));
        let chosen = play.modifiers.clone();
        match command {
            Some(Command::Toggle) if self.is_on_rate => play.keep_pitch ^= true,
            Some(Command::Toggle) if chosen.contains(modifier) => {
                play.set_modifiers(chosen.without(modifier))
            }
            Some(Command::Toggle) => play.set_modifiers(chosen.with(modifier)),
            Some(Command::Clear) => {
                (play.modifiers, play.rate) = (tiles().fold(chosen, Modifiers::without), Default::default())
            }
            Some(Command::Avatar(step)) => avatars::step(context, step),
            Some(Command::Done) => {
                context.play_sound(Sound::MenuBack);
                return Transition::Pop;
            }
            None => {}
        }
        if command.is_some() {
            context.play_sound(Sound::MenuSelect);
        }
        let play = &context.settings.play;
        self.summary = format!("[{}] with {} at {}×", play.modifiers, play.avatar, play.rate);
        Transition::Stay
    }

    fn keeps_the_song(&self) -> bool {
        true
    }
}
