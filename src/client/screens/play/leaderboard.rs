//! The four rows at the side of a play, which slide past each other as the scores change.

use std::sync::Arc;

use crate::client::context::Context;
use crate::client::gfx::{Gfx, Rect, TextStyle, Tint, Vec2, vec2};
use crate::client::theme::{ACCENT, GOLD, INK, MUTED, TEXT};
use crate::client::widgets::grouped;
use crate::engine::chart::Chart;
use crate::engine::referee::Referee;
use crate::engine::rules::Rules;
use crate::session::play::{Leaderboard, Rival, RivalKind, Row};
use crate::session::settings::Rivals;
use crate::store::scores::read_replay;

const CORNER: Vec2 = vec2(18.0, 98.0);
const ROW: Vec2 = vec2(232.0, 23.0);
const ROW_PITCH: f32 = 26.0;
const SLIDE_ROWS_PER_SECOND: f32 = 6.0;
const NAME_STYLE: TextStyle = TextStyle::bold(14.0).fit(112.0);
const NUMBER_STYLE: TextStyle = TextStyle::bold(14.0).tabular();

#[derive(Default)]
pub(super) struct LeaderboardView {
    board: Leaderboard,
    /// Best first.
    rows: Vec<Row>,
    /// Where each rival's row is now, in rows from the top, and then the player's.
    places: Vec<f32>,
}

impl LeaderboardView {
    /// The rivals that the settings ask for, on this chart's board.
    pub fn new(context: &mut Context, chart: &Arc<Chart>, rules: &Rules) -> Self {
        let wanted = context.settings.play.rivals;
        let board = context.scores.board_of(chart, rules);
        let replays =
            board.filter(|score| score.friend.is_some() == (wanted == Rivals::Friends)).filter_map(|score| {
                let (name, kind) = match &score.friend {
                    Some(friend) => (friend.clone(), RivalKind::Friend),
                    None => (score.date(), RivalKind::OwnReplay),
                };
                Some(Rival::replay(name, kind, read_replay(&score.replay).ok()?))
            });
        let skill = context.settings.play.bot_skill;
        let rivals: Vec<_> = match wanted {
            Rivals::Off => Vec::new(),
            Rivals::Best | Rivals::Friends => replays.take(Leaderboard::MAX_RIVALS).collect(),
            Rivals::Bots => (1..)
                .map(|number| Rival::bot(chart, rules, skill, number))
                .take(Leaderboard::MAX_RIVALS)
                .collect(),
        };
        for name in rivals.iter().map(|rival| rival.name.as_str()).chain(["You"]) {
            context.gfx.prepare_text(name, NAME_STYLE);
        }
        context.gfx.prepare_text("0123456789,", NUMBER_STYLE);
        Self {
            places: (0..=rivals.len()).map(|place| place as f32).collect(),
            rows: Vec::new(),
            board: Leaderboard { rivals },
        }
    }

    /// Judges the rivals as far as the player has come, and moves the rows.
    pub fn follow(&mut self, player: &Referee, delta: f32) {
        if self.board.rivals.is_empty() {
            return;
        }
        self.rows = self.board.rows_at(player.now(), player);
        for (rank, row) in self.rows.iter().enumerate() {
            let place = &mut self.places[row.rival.unwrap_or(self.board.rivals.len())];
            let step = SLIDE_ROWS_PER_SECOND * delta;
            *place += (rank as f32 - *place).clamp(-step, step);
        }
    }

    pub fn draw(&self, gfx: &mut Gfx) {
        for (rank, row) in self.rows.iter().enumerate() {
            let place = self.places[row.rival.unwrap_or(self.board.rivals.len())];
            let area = Rect::new(CORNER.x, CORNER.y + place * ROW_PITCH, ROW.x, ROW.y);
            let (rival, y) = (row.rival.map(|index| &self.board.rivals[index]), area.center().y);
            gfx.rounded(area, ROW.y / 2.0, if rival.is_some() { INK.fade(0.6) } else { ACCENT.fade(0.85) });
            gfx.text(
                &(rank + 1).to_string(),
                vec2(area.x + 11.0, y),
                NUMBER_STYLE.color(if rank == 0 { GOLD } else { TEXT }),
            );
            let icon = rival.map_or("icons/play", |rival| match rival.kind {
                RivalKind::OwnReplay => "icons/trophy",
                RivalKind::Friend => "icons/favourite",
                RivalKind::Bot => "icons/bot",
            });
            gfx.icon(icon, vec2(area.x + 34.0, y), 15.0, if rival.is_some() { MUTED } else { TEXT });
            gfx.text(
                rival.map_or("You", |rival| &rival.name),
                vec2(area.x + 47.0, y),
                NAME_STYLE.color(TEXT),
            );
            let style = NUMBER_STYLE.color(if row.is_waiting { MUTED } else { TEXT }).right();
            gfx.text(&grouped(row.score), vec2(area.right() - 10.0, y), style);
        }
    }
}
