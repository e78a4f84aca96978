//! The standings at the side of a race, which slide past each other as places change.

use std::collections::BTreeMap;

use crate::client::arcade::booster_picture;
use crate::client::gfx::{Color, Gfx, Rect, TextStyle, Tint, Vec2, WHITE, vec2};
use crate::client::theme::{ACCENT, AIR, BAD, GOLD, GOOD, INK, MUTED, TEXT};
use crate::client::widgets::grouped;
use crate::race::protocol::{PlayerId, Racer, Row, Standings};

const CORNER: Vec2 = vec2(18.0, 98.0);
const ROW: Vec2 = vec2(250.0, 23.0);
const ROW_PITCH: f32 = 26.0;
/// More would reach the judgements over the air lane.
const ROWS_SHOWN: usize = 5;
const SLIDE_ROWS_PER_SECOND: f32 = 6.0;
const NAME_STYLE: TextStyle = TextStyle::bold(14.0).fit(112.0);
const NUMBER_STYLE: TextStyle = TextStyle::bold(14.0).tabular();
const NOTE_STYLE: TextStyle = TextStyle::bold(12.0).color(INK).tabular();

pub(super) struct LiveBoard {
    racers: Vec<Racer>,
    /// Best first.
    pub rows: Vec<Row>,
    /// Where each row that shows is now, in rows from the top.
    places: BTreeMap<PlayerId, f32>,
}

/// The ranks that show: the leader's, and those around one's own.
fn ranks_shown(count: usize, own: usize) -> impl Iterator<Item = usize> {
    let first = own.saturating_sub(ROWS_SHOWN / 2).min(count.saturating_sub(ROWS_SHOWN - 1)).max(1);
    [0].into_iter().chain(first..).take(ROWS_SHOWN.min(count))
}

impl LiveBoard {
    pub fn new(gfx: &mut Gfx, racers: &[Racer]) -> Self {
        racers.iter().for_each(|racer| gfx.prepare_text(&racer.name, NAME_STYLE));
        gfx.prepare_text("0123456789,", NUMBER_STYLE);
        gfx.prepare_text("0123456789/% FEVER GOAL BOSS OUT LEFT LAG", NOTE_STYLE);
        let row = |racer: &Racer| Row { player: racer.player, health_percent: 100, ..Row::default() };
        Self { racers: racers.to_vec(), rows: racers.iter().map(row).collect(), places: BTreeMap::new() }
    }

    pub fn follow(&mut self, standings: &Standings) {
        self.rows.clone_from(&standings.rows);
    }

    pub fn rank_of(&self, player: PlayerId) -> usize {
        self.rows.iter().position(|row| row.player == player).unwrap_or(0)
    }

    pub fn show(&mut self, gfx: &mut Gfx, own: PlayerId, delta: f32) {
        let before = std::mem::take(&mut self.places);
        for (slot, rank) in ranks_shown(self.rows.len(), self.rank_of(own)).enumerate() {
            let (row, step) = (&self.rows[rank], SLIDE_ROWS_PER_SECOND * delta);
            let place = before
                .get(&row.player)
                .map_or(slot as f32, |place| place + (slot as f32 - place).clamp(-step, step));
            self.places.insert(row.player, place);
            let area = Rect::new(CORNER.x, CORNER.y + place * ROW_PITCH, ROW.x, ROW.y);
            let name =
                self.racers.iter().find(|racer| racer.player == row.player).map_or("", |racer| &racer.name);
            draw_row(gfx, area, rank, name, row, row.player == own);
            draw_notes(gfx, vec2(area.right() + 4.0, area.center().y), row, row.player == own);
        }
    }
}

fn draw_row(gfx: &mut Gfx, area: Rect, rank: usize, name: &str, row: &Row, is_own: bool) {
    let (y, color) = (area.center().y, if row.left || row.late { MUTED } else { TEXT });
    gfx.rounded(area, ROW.y / 2.0, if is_own { ACCENT.fade(0.85) } else { INK.fade(0.7) });
    let health = Rect::new(
        area.x + 36.0,
        area.bottom() - 3.0,
        (area.w - 48.0) * f32::from(row.health_percent.min(100)) / 100.0,
        2.0,
    );
    gfx.rect(
        health,
        if is_own {
            WHITE
        } else if row.health_percent < 30 {
            BAD
        } else {
            GOOD
        }
        .fade(0.8),
    );
    gfx.text(
        &(rank + 1).to_string(),
        vec2(area.x + 18.0, y),
        NUMBER_STYLE.color(if rank == 0 { GOLD } else { TEXT }).centered(),
    );
    gfx.text(name, vec2(area.x + 36.0, y - 1.0), NAME_STYLE.color(color));
    gfx.text(&grouped(row.score), vec2(area.right() - 12.0, y - 1.0), NUMBER_STYLE.color(color).right());
}

/// One's own fever, goal and gear are on the HUD already.
fn draw_notes(gfx: &mut Gfx, mut left: Vec2, row: &Row, is_own: bool) {
    let is_rival = !(is_own || row.left || row.late);
    let notes: [Option<(String, Color)>; 6] = [
        row.left.then(|| ("LEFT".into(), MUTED)),
        row.late.then(|| ("LAG".into(), MUTED)),
        (row.fallen && !row.left).then(|| ("OUT".into(), BAD)),
        (row.fever && is_rival).then(|| ("FEVER".into(), GOLD)),
        row.boss_percent.filter(|_| is_rival).map(|left| (format!("BOSS {left}%"), ACCENT)),
        row.goal.filter(|_| is_rival).map(|(done, target)| (format!("GOAL {done}/{target}"), AIR)),
    ];
    for (text, color) in notes.into_iter().flatten() {
        let width = gfx.measure(&text, NOTE_STYLE).x + 12.0;
        gfx.rounded(Rect::new(left.x, left.y - 9.0, width, 18.0), 9.0, color.fade(0.9));
        gfx.text(&text, left + vec2(6.0, 0.0), NOTE_STYLE);
        left.x += width + 3.0;
    }
    for &booster in row.boosters.iter().filter(|_| is_rival).take(5) {
        gfx.icon(booster_picture(booster), left + vec2(12.0, 0.0), 24.0, WHITE);
        left.x += 24.0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_leader_and_ones_own_row_always_show() {
        let shown = |count, own| ranks_shown(count, own).collect::<Vec<_>>();
        assert_eq!(shown(2, 1), [0, 1]);
        assert_eq!(shown(16, 0), [0, 1, 2, 3, 4]);
        assert_eq!(shown(16, 9), [0, 7, 8, 9, 10]);
        assert_eq!(shown(16, 15), [0, 12, 13, 14, 15]);
    }
}
