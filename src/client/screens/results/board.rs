//! The top five, with the new entry highlighted.

use crate::client::context::Context;
use crate::client::gfx::{Gfx, Rect, TextStyle, vec2};
use crate::client::theme::{GOLD, MUTED, TEXT};
use crate::client::widgets::{grade, grouped, lamp_light, plate, titled_panel};
use crate::engine::replay::Replay;
use crate::store::scores::Score;

const ROWS: usize = 5;

pub(super) struct Board {
    top: Vec<Score>,
    /// The new entry's index on the whole board.
    rank: Option<usize>,
}

impl Board {
    pub fn new(context: &Context, replay: &Replay, score: Option<&Score>) -> Self {
        let board = context.scores.board_of(&replay.chart, &replay.rules);
        Self {
            top: board.take(ROWS).cloned().collect(),
            rank: score.and_then(|score| context.scores.rank_of(score)),
        }
    }

    pub fn draw(&self, gfx: &mut Gfx, area: Rect) {
        let room = titled_panel(gfx, area, "TOP FIVE");
        let (verdict, color) = match self.rank {
            Some(0) if !self.top[0].result.failed => ("First place!".into(), GOLD),
            Some(rank) => (format!("This play is number {}", rank + 1), TEXT),
            None => ("This play is not ranked".into(), MUTED),
        };
        gfx.text(&verdict, vec2(room.right(), area.y + 26.0), TextStyle::bold(14.0).color(color).right());
        for index in 0..ROWS {
            let row = Rect::new(room.x, room.y + 48.0 * index as f32, room.w, 42.0);
            let (y, score) = (row.center().y, self.top.get(index));
            gfx.faded(if score.is_some() { 1.0 } else { 0.35 }, |gfx| {
                plate(gfx, row, self.rank == Some(index));
                gfx.text(
                    &(index + 1).to_string(),
                    vec2(row.x + 20.0, y),
                    TextStyle::display(18.0).color(TEXT).centered(),
                );
            });
            let Some(score) = score else { continue };
            grade(gfx, score.result.grade, vec2(row.x + 56.0, y - 4.0), 22.0);
            lamp_light(gfx, Rect::new(row.x + 43.0, y + 9.0, 26.0, 6.0), Some(score.result.lamp()));
            // There is no room for both.
            let age = if score.is_older_conversion() { "Older conversion".into() } else { score.date() };
            gfx.text(
                score.player(),
                vec2(row.x + 84.0, y - 8.0),
                TextStyle::bold(15.0).color(TEXT).fit(130.0),
            );
            let color = if self.rank == Some(index) { TEXT } else { MUTED };
            gfx.text(&age, vec2(row.x + 84.0, y + 10.0), TextStyle::body(12.0).color(color).fit(170.0));
            gfx.text(
                &grouped(score.result.score),
                vec2(row.right() - 14.0, y),
                TextStyle::bold(19.0).color(TEXT).right().tabular(),
            );
        }
    }
}
