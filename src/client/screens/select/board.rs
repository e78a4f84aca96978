//! The scores of the chosen difficulty or level, as a ranking or by date.

use std::cmp::Reverse;

use super::Command;
use super::scores::Errand;
use crate::base::diagnostic::sentence;
use crate::client::audio::Sound;
use crate::client::context::Context;
use crate::client::frame::{Frame, Nav};
use crate::client::gfx::{Color, Gfx, Rect, TextStyle, Tint, vec2};
use crate::client::theme::{AIR, BAD, GOLD, INK, MUTED, PANEL_LIGHT, TEXT};
use crate::client::widgets::{
    grade, grouped, lamp_label, lamp_light, modifier_names, panel, percent, plate, rows_in_view, scroll_bar,
};
use crate::engine::chart::Level;
use crate::store::library::Entry;
use crate::store::scores::Score;

const HEADING_HEIGHT: f32 = 42.0;
const PITCH: f32 = 36.0;

#[derive(Default)]
pub(super) struct Board {
    /// Every play, newest first, in place of the ranking for the chosen modifiers.
    shows_all: bool,
    /// The map and level that it was drawn for last.
    hash: String,
    level: Option<Level>,
    first: usize,
    focus: usize,
    chosen: Option<Score>,
    /// Deleting the chosen score was asked for once.
    is_asking: bool,
}

impl Board {
    pub fn chosen(&self) -> Option<&Score> {
        self.chosen.as_ref()
    }

    pub fn is_asking(&self) -> bool {
        self.is_asking
    }

    /// Gives whether this is the second asking.
    pub fn ask(&mut self) -> bool {
        self.is_asking ^= true;
        !self.is_asking
    }

    pub fn summary(&self) -> String {
        self.chosen().map_or("no score".into(), |score| {
            let question = if self.is_asking { ", delete it?" } else { "" };
            format!("{} by {}{question}", score.result.score, score.player())
        })
    }

    pub fn turn_page(&mut self) {
        (self.shows_all, self.focus) = (!self.shows_all, 0);
    }

    pub fn show(
        &mut self,
        context: &mut Context,
        frame: &Frame,
        area: Rect,
        entry: &Entry,
        has_focus: bool,
    ) -> Option<Command> {
        if (&self.hash, self.level) != (&entry.hash, entry.level) {
            (self.hash, self.level, self.focus) = (entry.hash.clone(), entry.level, 0);
        }
        if has_focus && frame.navs.iter().any(|nav| matches!(nav, Nav::Up | Nav::Down)) {
            context.play_sound(Sound::MenuMove);
        }
        let rules = context.chosen_rules();
        let Context { gfx, library, scores, .. } = context;
        let versions = library.catalog().earlier_versions(entry).into_iter().chain([entry.hash.as_str()]);
        let mut all: Vec<_> = versions
            .flat_map(|hash| scores.of_map(hash))
            .filter(|score| score.level == entry.level)
            .collect();

        panel(gfx, area);
        // Its tab has room only for the start of a long name.
        let why = self.chosen.as_ref().and_then(|score| score.unranked).filter(|_| has_focus);
        let note =
            why.map_or_else(|| (entry.difficulty_label(), MUTED), |why| (sentence(why.reason()), GOLD));
        self.heading(gfx, frame, area, note, all.len());
        let advice = match (all.is_empty(), all.iter().all(|score| score.source_hash != entry.hash)) {
            (true, _) => "No score yet. Set the first one!",
            (_, true) => "No score on this version of the map yet",
            _ if !rules.rate().is_normal() => "No ranked score at this rate yet",
            _ => "No ranked score with these modifiers yet",
        };
        let scores = if self.shows_all {
            all.sort_unstable_by_key(|score| Reverse(score.turn()));
            all
        } else {
            scores.board(&entry.hash, entry.level, rules.modifiers(), rules.rate()).collect()
        };

        let body =
            Rect::new(area.x + 8.0, area.y + HEADING_HEIGHT, area.w - 22.0, area.h - HEADING_HEIGHT - 4.0);
        let room = (body.h / PITCH) as usize;
        let wheel = if area.contains(frame.pointer) { frame.wheel().round() as isize } else { 0 };
        if wheel != 0 {
            self.first = self.first.saturating_add_signed(-wheel).min(scores.len().saturating_sub(room));
            self.focus = self.focus.min(self.first + room - 1).max(self.first);
        }
        let steps = |nav| isize::from(has_focus && frame.has(nav));
        self.focus = self
            .focus
            .saturating_add_signed(steps(Nav::Down) - steps(Nav::Up))
            .min(scores.len().saturating_sub(1));
        let shown = rows_in_view(&mut self.first, self.focus, scores.len(), room);
        let track = Rect::new(area.right() - 10.0, body.y, 4.0, body.h - 8.0);
        scroll_bar(gfx, track, shown.start as f32..shown.end as f32, scores.len() as f32);
        let mut command = None;
        for index in shown {
            let row = Rect::new(body.x, body.y + PITCH * (index - self.first) as f32, body.w, PITCH - 3.0);
            let is_focused = has_focus && index == self.focus;
            if is_focused && self.is_asking {
                gfx.rounded(row, 10.0, BAD.mix(INK, 0.3));
            } else if is_focused {
                plate(gfx, row, true);
            } else {
                gfx.rounded(
                    row,
                    10.0,
                    if row.contains(frame.pointer) { PANEL_LIGHT } else { INK.fade(0.55) },
                );
            }
            draw_score(gfx, row, scores[index], entry, (!self.shows_all).then_some(index + 1), is_focused);
            if frame.clicks(row) {
                // The first click brings up the keys for that score.
                self.focus = index;
                command = Some(if is_focused { Command::Score(Errand::Results) } else { Command::Board });
            }
        }
        if scores.is_empty() {
            gfx.icon("icons/trophy", body.center() - vec2(0.0, 30.0), 46.0, PANEL_LIGHT.mix(MUTED, 0.3));
            gfx.text(advice, body.center() + vec2(0.0, 18.0), TextStyle::bold(17.0).color(MUTED).centered());
        }
        let chosen = scores.get(self.focus).copied();
        self.is_asking &= has_focus && chosen == self.chosen.as_ref();
        self.chosen = chosen.cloned();
        command
    }

    fn heading(
        &mut self,
        gfx: &mut Gfx,
        frame: &Frame,
        area: Rect,
        (note, color): (String, Color),
        plays: usize,
    ) {
        let mut left = area.point() + vec2(20.0, 21.0);
        for (label, shows_all) in
            [("Ranking".into(), false), (format!("All plays ({})", grouped(plays as u64)), true)]
        {
            let is_shown = shows_all == self.shows_all;
            let width =
                gfx.text(&label, left, TextStyle::bold(16.0).color(if is_shown { TEXT } else { MUTED })).x;
            if is_shown {
                gfx.rounded(Rect::new(left.x, left.y + 12.0, width, 3.0), 1.5, AIR);
            } else if frame.clicks(Rect::new(left.x - 8.0, area.y, width + 16.0, HEADING_HEIGHT)) {
                self.turn_page();
            }
            left.x += width + 24.0;
        }

        let right = vec2(area.right() - 20.0, left.y);
        gfx.text(&note, right, TextStyle::bold(15.0).color(color).right().fit(right.x - left.x));
    }
}

fn draw_score(gfx: &mut Gfx, row: Rect, score: &Score, entry: &Entry, rank: Option<usize>, is_focused: bool) {
    let at = |x: f32| vec2(if x < 0.0 { row.right() + x } else { row.x + x }, row.center().y);
    let (bold, faint) = (
        TextStyle::bold(16.0).tabular(),
        TextStyle::body(13.0).tabular().color(if is_focused { TEXT } else { MUTED }),
    );
    if let Some(rank) = rank {
        gfx.text(&rank.to_string(), at(31.0), bold.color(if rank == 1 { GOLD } else { TEXT }).centered());
    }
    lamp_light(gfx, Rect::new(row.x + 6.0, row.y + 7.0, 6.0, row.h - 14.0), Some(score.result.lamp()));
    grade(gfx, score.result.grade, at(if rank.is_some() { 66.0 } else { 36.0 }), 21.0);

    let left = if rank.is_some() { 90.0 } else { 60.0 };
    let color = if score.friend.is_some() && !is_focused { AIR } else { TEXT };
    let name = gfx.text(score.player(), at(left), bold.color(color).fit(110.0)).x;
    let notes = [
        Some(if score.is_ranked() { lamp_label(score.result.lamp()) } else { "Not ranked".into() }),
        (score.source_hash != entry.hash).then(|| "Replaced version".into()),
        score.is_older_conversion().then(|| "Older conversion".into()),
        rank.is_none().then(|| modifier_names(score.modifiers.iter())).filter(|names| !names.is_empty()),
        (rank.is_none() && !score.rate.is_normal()).then(|| format!("{}×", score.rate)),
    ];
    let notes: Vec<String> = notes.into_iter().flatten().collect();
    gfx.text(&notes.join(" · "), at(left + name + 10.0), faint.fit(row.w - left - name - 282.0));
    gfx.text(&score.date(), at(-186.0), faint.right());
    gfx.text(&percent(score.result.accuracy), at(-116.0), faint.right());
    gfx.text(&grouped(score.result.score), at(-14.0), bold.right());
}
