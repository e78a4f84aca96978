//! What a play has added: a new best against the old, the lamp, the rating and the goals.

use crate::base::background::Task;
use crate::base::diagnostic::sentence;
use crate::client::context::Context;
use crate::client::gfx::{Color, Gfx, Rect, TextStyle, Tint, vec2};
use crate::client::theme::{GOLD, GOOD, INK, MUTED, TEXT};
use crate::client::widgets::{chip, goal_line, grouped, lamp_chip, percent, titled_panel};
use crate::engine::goals::Goals;
use crate::store::career::{Gain, Unrated};
use crate::store::database::Database;
use crate::store::disk;
use crate::store::scores::{Score, Scores};

const NOTE: TextStyle = TextStyle::body(13.0).color(MUTED);

pub(super) struct Progress {
    goals: Goals,
    gain: Option<Gain>,
    /// A window for one song has read only that song's scores, and the rating takes them all.
    reading: Option<Task<Gain>>,
}

impl Progress {
    pub fn new(context: &Context, goals: Goals, score: Option<&Score>) -> Self {
        let (is_whole, home) = (context.scores.is_whole(), context.home.clone());
        let read = |score: Score| {
            let index = disk::exists(&home.database()).then(|| Database::open_anyway(&home.database()));
            Task::start("scores", move || {
                Gain::of(&Scores::open(home.replays(), index.unwrap_or_default()), &score)
            })
        };
        Self {
            goals,
            gain: score.filter(|_| is_whole).map(|score| Gain::of(&context.scores, score)),
            reading: score.filter(|_| !is_whole).cloned().map(read),
        }
    }

    pub fn show(&mut self, gfx: &mut Gfx, area: Rect, score: Option<&Score>) {
        if let Some(gain) = Task::finished(&mut self.reading) {
            self.gain = gain;
        }
        let room = titled_panel(gfx, area, "PROGRESS");
        let Some((score, gain)) = score.zip(self.gain.as_ref()) else {
            let why =
                if self.reading.is_some() { "Adding it up…" } else { "This play is not among your scores" };
            gfx.text(why, room.center() - vec2(0.0, 16.0), NOTE.centered());
            return;
        };
        let row = |index: f32| Rect::new(room.x, room.y - 4.0 + 56.0 * index, room.w, 51.0);
        draw_best(gfx, row(0.0), score, gain);
        draw_rating(gfx, row(1.0), gain);
        let lamps = Rect { h: 36.0, ..row(2.0) };
        draw_lamps(gfx, lamps, gain);
        for (index, goal) in self.goals.iter().enumerate() {
            let [was_met, is_met] = gain.bests.map(|best| best.is_some_and(|best| best.goals.contains(goal)));
            let left = vec2(room.x + 12.0, lamps.bottom() + 22.0 + 27.0 * index as f32);
            let width = goal_line(gfx, goal, is_met, left, 16.0);
            if is_met && !was_met {
                chip(gfx, "New", left + vec2(width + 10.0, 0.0), GOOD);
            }
        }
    }
}

fn line(gfx: &mut Gfx, row: Rect, (label, figure): (&str, &str), color: Color, note: &str) {
    gfx.rounded(row, 10.0, INK.fade(0.55));
    gfx.text(label, row.point() + vec2(12.0, 17.0), TextStyle::bold(17.0).color(color));
    gfx.text(
        figure,
        vec2(row.right() - 12.0, row.y + 17.0),
        TextStyle::bold(17.0).color(color).tabular().right(),
    );
    gfx.text(note, row.point() + vec2(12.0, 38.0), NOTE.fit(row.w - 16.0));
}

fn draw_best(gfx: &mut Gfx, row: Rect, score: &Score, gain: &Gain) {
    if let Some(why) = score.unranked {
        return line(gfx, row, ("Not ranked", ""), MUTED, &sentence(why.reason()));
    }
    let (label, color) = if gain.is_new_best { ("New best!", GOLD) } else { ("Against your best", TEXT) };
    let Some(old) = &gain.old_best else {
        let label = if gain.is_new_best { label } else { "No best yet" };
        return line(gfx, row, (label, ""), color, "You had no score on this board");
    };
    let (new, was) = (score.result.score, old.result.score);
    let change = format!("{}{}", if new < was { "−" } else { "+" }, grouped(new.abs_diff(was)));
    let failed = if old.result.failed { ", failed" } else { "" };
    let note =
        format!("It was {} at {}{failed}, on {}", grouped(was), percent(old.result.accuracy), old.date());
    line(gfx, row, (label, &change), color, &note);
}

fn draw_rating(gfx: &mut Gfx, row: Rect, gain: &Gain) {
    let [before, after] = gain.ratings;
    let note = match gain.worth {
        Ok(worth) if after > before => format!("Up from {before:.2}. This clear is worth {worth:.2}"),
        Ok(worth) => format!("This clear is worth {worth:.2}, and you have better"),
        Err(Unrated::NotRanked) => "Only your own ranked plays count".into(),
        Err(Unrated::Arcade) => "Only Classic counts".into(),
        Err(Unrated::NoClear) => "Only a clear counts: fewer misses and strays".into(),
        Err(Unrated::Trivial) => "This chart is too short or too easy to count".into(),
    };
    let (change, color) =
        if after > before { (format!("+{:.2}", after - before), GOLD) } else { (String::new(), TEXT) };
    line(gfx, row, (&format!("Rating ★ {after:.2}"), &change), color, &note);
}

fn draw_lamps(gfx: &mut Gfx, row: Rect, gain: &Gain) {
    let [before, after] = gain.bests.map(|best| best.map(|best| best.lamp));
    let (label, color) = if after > before { ("New lamp!", GOLD) } else { ("Your lamp", TEXT) };
    gfx.rounded(row, 10.0, INK.fade(0.55));
    gfx.text(label, vec2(row.x + 12.0, row.center().y), TextStyle::bold(17.0).color(color));
    let mut right = vec2(row.right() - 10.0, row.center().y);
    right.x -= match after {
        Some(lamp) => lamp_chip(gfx, lamp, right),
        None => gfx.text("None yet", right, NOTE.right()).x,
    };
    if let Some(old) = before.filter(|_| after > before) {
        gfx.text("→", right - vec2(12.0, 0.0), TextStyle::bold(15.0).centered());
        gfx.faded(0.6, |gfx| lamp_chip(gfx, old, right - vec2(24.0, 0.0)));
    }
}
