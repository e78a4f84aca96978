//! The row of levels, above the mapper's own difficulties.

use super::Command;
use super::difficulty_tabs::{TAB_GAP, tab_plate};
use super::selection::Selection;
use crate::client::context::Context;
use crate::client::frame::Frame;
use crate::client::gfx::{Rect, TextStyle, Tint, vec2};
use crate::client::theme::{ACCENT, AIR, INK, MUTED, RADIUS, TEXT};
use crate::client::widgets::{best_mark, star_color};

const CAPTION_WIDTH: f32 = 148.0;

pub(super) fn show(
    context: &mut Context,
    frame: &Frame,
    area: Rect,
    selection: &Selection,
) -> Option<Command> {
    let (gfx, offers) = (&mut context.gfx, selection.levels());
    let faint = TextStyle::body(13.0).color(MUTED);
    let Some(named) = selection.level().or(offers.first()) else {
        gfx.rounded(area, RADIUS, INK.fade(0.85));
        gfx.text("No easier levels for this song", area.center(), faint.centered());
        return None;
    };
    let (caption, left) = (Rect { w: CAPTION_WIDTH, ..area }, vec2(area.x + 13.0, area.center().y));
    gfx.rounded(caption, RADIUS, INK.fade(0.85));
    gfx.text("Made by the game", left - vec2(0.0, 8.0), TextStyle::bold(13.0).color(AIR));
    gfx.text(
        &format!("from {}", named.source.difficulty),
        left + vec2(0.0, 8.0),
        faint.fit(caption.w - 20.0),
    );

    let gap = TAB_GAP / 2.0;
    let pitch = (area.w - caption.w) / offers.len() as f32;
    let mut command = None;
    for (index, offer) in offers.iter().enumerate() {
        let tab = Rect::new(caption.right() + gap + pitch * index as f32, area.y, pitch - gap, area.h);
        let (stars, at) = (selection.at_rate.stars(&offer.entry), |x: f32| vec2(x, tab.center().y));
        let is_chosen = selection.liked_level() == Some(offer.level);
        tab_plate(gfx, frame, tab, stars, is_chosen);
        let name = TextStyle::bold(15.0).color(if is_chosen { TEXT } else { MUTED });
        let after = tab.x + 12.0 + gfx.text(offer.level.label(), at(tab.x + 12.0), name).x;
        if offer.is_made() {
            gfx.icon("icons/star", at(after + 13.0), 13.0, star_color(stars));
            gfx.text(&format!("{stars:.2}"), at(after + 22.0), name.color(star_color(stars)).tabular());
        } else {
            gfx.arc(at(after + 18.0), 7.0, frame.seconds * 7.0, 4.2, 2.5, ACCENT);
        }
        if let Some(best) = context.scores.best(&offer.source.hash, Some(offer.level)) {
            best_mark(gfx, best, at(tab.right() - 21.0), 18.0);
        }
        command = command.or(frame.clicks(tab).then_some(Command::Level(offer.level)));
    }
    command
}
