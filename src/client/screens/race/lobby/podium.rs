//! A race's results: the first three on a podium, and everyone in a table.

use super::View;
use crate::client::context::Context;
use crate::client::gfx::{Color, Fill, Rect, TextStyle, Tint, Vec2, WHITE, rgb, vec2};
use crate::client::screens::race::portrait;
use crate::client::theme::{ACCENT, BAD, GOLD, GOOD, INK, MUTED, PANEL_LIGHT, TEXT, ease_out, grade_color};
use crate::client::widgets::{around, grouped, percent, titled_panel};
use crate::race::protocol::Finisher;

/// By place: height and colour.
const STEPS: [(f32, Color); 3] = [(230.0, GOLD), (170.0, rgb(0xcfd6f0)), (120.0, rgb(0xe8985a))];
/// From the middle, for the first three finishers.
const SIDES: [f32; 3] = [0.0, -1.0, 1.0];
const STEP_WIDTH: f32 = 164.0;

pub(super) struct Podium {
    pub finishers: Vec<Finisher>,
    pub age: f32,
}

/// What it is ranked by.
fn score(finisher: &Finisher) -> u64 {
    finisher.played_on.unwrap_or(finisher.result.score)
}

impl Podium {
    pub fn summary(&self) -> String {
        let line = |finisher: &Finisher| {
            format!("{}. {} {}", finisher.place, finisher.racer.name, finisher.result.score)
        };
        self.finishers.iter().map(line).collect::<Vec<_>>().join(", ")
    }

    pub fn draw(&self, context: &mut Context, page: Rect, view: &View) {
        let floor = vec2(page.x + 296.0, page.y + 640.0);
        for (finisher, side) in self.finishers.iter().zip(SIDES) {
            let (height, color) = STEPS[finisher.place.clamp(1, STEPS.len()) - 1];
            let height = height * ease_out(self.age - 0.15 * (3.0 - finisher.place as f32), 0.5).max(0.15);
            let step = Rect::new(
                floor.x + side * (STEP_WIDTH + 8.0) - STEP_WIDTH / 2.0,
                floor.y - height,
                STEP_WIDTH,
                height,
            );
            let hop = if finisher.place == 1 { 10.0 * (self.age * 4.0).sin().abs() } else { 0.0 };
            let face = around(vec2(step.center().x, step.y - 118.0 - hop), Vec2::splat(160.0));
            portrait(context, &finisher.racer.avatar, face, WHITE);
            let (gfx, x) = (&mut context.gfx, step.center().x);
            if finisher.place == 1 {
                gfx.icon("icons/crown", vec2(x, face.y - 22.0), 56.0, GOLD);
            }
            gfx.text(
                &finisher.racer.name,
                vec2(x, step.y - 20.0),
                TextStyle::bold(21.0).outline(3.0, INK).centered().fit(STEP_WIDTH),
            );
            gfx.rounded(step, 12.0, Fill::vertical(color, color.mix(INK, 0.55)));
            gfx.clipped(step, |gfx| {
                gfx.text(
                    &finisher.place.to_string(),
                    vec2(x, step.y + 44.0),
                    TextStyle::display(60.0).centered(),
                );
                gfx.text(
                    &grouped(score(finisher)),
                    vec2(x, step.y + 94.0),
                    TextStyle::bold(21.0).outline(3.0, INK).centered(),
                );
            });
        }
        self.draw_table(context, Rect::new(page.x + 590.0, page.y + 92.0, 650.0, 564.0), view);
    }

    fn draw_table(&self, context: &mut Context, area: Rect, view: &View) {
        let gfx = &mut context.gfx;
        let inner = titled_panel(gfx, area, "THIS SONG");
        for (caption, x) in [("SCORE", 330.0), ("ACCURACY", 430.0), ("POINTS", 538.0), ("IN ALL", 596.0)] {
            gfx.text(caption, vec2(inner.x + x, area.y + 27.0), TextStyle::bold(13.0).color(MUTED).right());
        }
        let pitch = (inner.h / self.finishers.len().max(1) as f32).min(54.0);
        let style = TextStyle::bold(if pitch < 40.0 { 16.0 } else { 19.0 }).tabular();
        for (index, finisher) in self.finishers.iter().enumerate() {
            let Finisher { place, racer, result, .. } = finisher;
            let row =
                Rect::new(inner.x, inner.y + pitch * index as f32, inner.w, pitch - (pitch / 10.0).round());
            let at = |x: f32| vec2(row.x + x, row.center().y);
            gfx.rounded(
                row,
                10.0,
                if view.you == Some(racer.player) { ACCENT.fade(0.35) } else { PANEL_LIGHT.fade(0.8) },
            );
            gfx.text(
                &place.to_string(),
                at(22.0),
                style.color(if *place == 1 { GOLD } else { TEXT }).centered(),
            );
            gfx.text(&racer.name, at(46.0), style.fit(180.0));
            gfx.text(&grouped(score(finisher)), at(330.0), style.right());
            match (finisher.left, result.failed) {
                (true, _) => gfx.text("Gave up", at(430.0), style.color(MUTED).right()),
                (_, true) => gfx.text("Out", at(430.0), style.color(BAD).right()),
                _ => gfx.text(&percent(result.accuracy), at(430.0), style.right()),
            };
            gfx.text(result.grade.name(), at(464.0), style.color(grade_color(result.grade)).centered());
            gfx.text(&format!("+{}", finisher.points), at(538.0), style.color(GOOD).right());
            let player = view.room.players.iter().find(|player| player.id == racer.player);
            gfx.text(
                &player.map_or("–".into(), |player| player.points.to_string()),
                at(596.0),
                style.color(GOLD).right(),
            );
        }
    }
}
