//! The chosen song: its picture and facts, and its difficulties.

use super::Command;
use super::covers::{Covers, Use};
use super::selection::Selection;
use super::stars::{star_badge, star_color};
use crate::client::context::Context;
use crate::client::frame::Frame;
use crate::client::gfx::{Color, Fill, Gfx, Rect, TextStyle, Tint, Vec2, WHITE, rgb, vec2};
use crate::client::theme::{ACCENT, AIR, GOLD, INK, MUTED, PANEL, PANEL_LIGHT, RADIUS, TEXT};
use crate::client::widgets::{around, capitalised, grade, grouped, key_cap, modifier_names, panel};
use crate::engine::rules::Modifier;
use crate::store::library::{Entry, LAZER_ADVICE};

const TABS_SHOWN: usize = 4;
pub(super) const TAB_GAP: f32 = 8.0;

pub(super) fn card(
    context: &mut Context,
    frame: &Frame,
    area: Rect,
    entry: &Entry,
    is_being_made: bool,
    covers: &mut Covers,
) -> Option<Command> {
    let gfx = &mut context.gfx;
    covers.draw(gfx, entry, Use::Card, area);
    let shade = Rect::new(area.x, area.bottom() - 140.0, area.w, 140.0);
    gfx.rounded(shade, RADIUS, Fill::vertical(INK.fade(0.0), INK.fade(0.9)));
    gfx.rounded_outline(area, RADIUS, 3.0, WHITE);

    let (left, width) = (area.x + 22.0, area.w - 216.0);
    let size =
        if gfx.measure(&entry.title, TextStyle::display(38.0)).x > area.w - 44.0 { 27.0 } else { 38.0 };
    gfx.text(&entry.title, vec2(left, area.bottom() - 98.0), TextStyle::display(size).fit(area.w - 44.0));
    let own_title = Some(&entry.title_unicode).filter(|title| **title != entry.title);
    let byline: Vec<_> = [Some(&entry.artist), own_title]
        .into_iter()
        .flatten()
        .filter(|text| !text.is_empty())
        .cloned()
        .collect();
    gfx.text(
        &byline.join("  ·  "),
        vec2(left, area.bottom() - 58.0),
        TextStyle::bold(19.0).outline(2.5, INK).fit(width),
    );
    if !entry.creator.is_empty() {
        let credit = format!("Mapped by {}  ·  {}", entry.creator, capitalised(&entry.mode));
        gfx.text(
            &credit,
            vec2(left, area.bottom() - 30.0),
            TextStyle::body(15.0).color(MUTED.mix(WHITE, 0.5)).outline(2.0, INK).fit(width),
        );
    }

    let mut at = area.point() + vec2(14.0, 28.0);
    let facts = [
        Some(("icons/clock", AIR, entry.length_text())),
        (entry.bpm > 0.0).then(|| ("icons/play", AIR, format!("{:.0} BPM", entry.bpm))),
        (!is_being_made).then(|| ("icons/star", AIR, format!("{} objects", grouped(entry.objects.into())))),
        entry.level.map(|level| ("icons/bot", AIR, format!("{} level", level.label()))),
        (!entry.has_audio).then(|| ("icons/warning", GOLD, "No audio".into())),
    ];
    for (icon, color, text) in facts.into_iter().flatten() {
        at.x += fact(gfx, at, (icon, color), &text) + 6.0;
    }

    let heart = around(vec2(area.right() - 32.0, area.y + 32.0), Vec2::splat(40.0));
    let color = if context.library.is_favourite(entry) { ACCENT } else { WHITE.fade(0.45) };
    gfx.circle(heart.center(), 19.0, INK.fade(0.8));
    gfx.icon("icons/favourite", heart.center() + vec2(0.0, 1.0), 21.0, color);

    let button = Rect::new(area.right() - 186.0, area.bottom() - 68.0, 170.0, 52.0);
    play_button(gfx, frame, button);
    let setup = setup(context, vec2(area.x + 14.0, area.y + 64.0), area.w - 90.0);
    let places = [(button, Command::Play), (heart, Command::Favourite), (setup, Command::Modifiers)];
    places.into_iter().find(|(place, _)| frame.clicks(*place)).map(|(_, command)| command)
}

/// Gives its width.
fn fact(gfx: &mut Gfx, left: Vec2, (icon, color): (&str, Color), text: &str) -> f32 {
    let style = TextStyle::bold(14.0);
    let width = gfx.measure(text, style).x + 42.0;
    gfx.rounded(Rect::new(left.x, left.y - 14.0, width, 28.0), 14.0, INK.fade(0.8));
    gfx.icon(icon, left + vec2(17.0, 0.0), 14.0, color);
    gfx.text(text, left + vec2(30.0, 0.0), style);
    width
}

/// The avatar and the modifiers that a play would start with.
fn setup(context: &mut Context, left: Vec2, most_width: f32) -> Rect {
    let rules = context.rules(context.settings.play.modifiers.clone());
    let avatar = context.content.avatar_of(&rules);
    let names = modifier_names(rules.modifiers().iter().filter(|&modifier| modifier != Modifier::Arcade));
    let text = if names.is_empty() { avatar.name.clone() } else { format!("{}  ·  {names}", avatar.name) };
    let (gfx, style) = (&mut context.gfx, TextStyle::bold(14.0).color(GOLD).fit(most_width - 52.0));
    let area = Rect::new(left.x, left.y - 14.0, gfx.measure(&text, style).x + 52.0, 28.0);
    gfx.rounded(area, 14.0, INK.fade(0.8));
    gfx.picture(avatar.pictures.get("portrait"), around(left + vec2(16.0, 0.0), Vec2::splat(38.0)), WHITE);
    gfx.text(&text, left + vec2(40.0, 0.0), style);
    area
}

fn play_button(gfx: &mut Gfx, frame: &Frame, area: Rect) {
    let glow = if area.contains(frame.pointer) { 0.7 } else { 0.3 + 0.15 * (frame.seconds * 4.0).sin() };
    gfx.shadow(area, 26.0, 14.0, GOLD.fade(glow));
    gfx.rounded(area, 26.0, Fill::vertical(rgb(0xffe66a), rgb(0xffa02a)));
    gfx.rounded_outline(area, 26.0, 3.0, INK);
    gfx.text("PLAY", vec2(area.x + 20.0, area.center().y), TextStyle::display(27.0));
    let (name, x) = if frame.uses_pad { ("A", 122.0) } else { ("Enter", 106.0) };
    key_cap(gfx, name, vec2(area.x + x, area.center().y));
}

pub(super) fn difficulties(
    context: &mut Context,
    frame: &Frame,
    area: Rect,
    selection: &Selection,
) -> Option<Command> {
    let (set, is_on_a_level) = (selection.set()?, selection.level().is_some());
    // From a level, the next step is to the easiest difficulty.
    let chosen = if is_on_a_level { 0 } else { selection.difficulty };
    let (gfx, count) = (&mut context.gfx, set.0.len());
    let shown = count.min(TABS_SHOWN);
    let first = chosen.saturating_sub(1).min(count - shown);
    let mut command = None;
    let margin = if count > shown { 34.0 } else { 0.0 };
    if count > shown {
        let sides = [
            (area.x, first, first.saturating_sub(1)),
            (area.right() - 28.0, count - first - shown, first + shown),
        ];
        for (x, hidden, target) in sides {
            let side = Rect::new(x, area.y, 28.0, area.h);
            gfx.rounded(side, 10.0, if hidden > 0 { PANEL_LIGHT } else { PANEL.fade(0.6) });
            if hidden > 0 {
                gfx.text(&format!("+{hidden}"), side.center(), TextStyle::bold(12.0).color(MUTED).centered());
                command = command.or(frame.clicks(side).then_some(Command::Difficulty(target)));
            }
        }
    }
    let pitch = (area.w - 2.0 * margin + TAB_GAP) / shown as f32;
    for (index, entry) in set.0.iter().enumerate().skip(first).take(shown) {
        let tab =
            Rect::new(area.x + margin + pitch * (index - first) as f32, area.y, pitch - TAB_GAP, area.h);
        let is_chosen = index == chosen && !is_on_a_level;
        tab_plate(gfx, frame, tab, entry.stars, is_chosen);
        let name = TextStyle::bold(16.0).color(if is_chosen { TEXT } else { MUTED }).fit(tab.w - 24.0);
        gfx.text(&entry.difficulty_label(), tab.point() + vec2(13.0, 16.0), name);
        star_badge(gfx, entry.stars, tab.point() + vec2(12.0, 39.0));
        if let Some(best) = context.scores.best_grade(&entry.hash, entry.level) {
            grade(gfx, best, vec2(tab.right() - 26.0, tab.y + 39.0), 22.0);
        }
        command = command.or(frame.clicks(tab).then_some(Command::Difficulty(index)));
    }
    command
}

pub(super) fn tab_plate(gfx: &mut Gfx, frame: &Frame, tab: Rect, stars: f64, is_chosen: bool) {
    let color = star_color(stars);
    if is_chosen {
        gfx.rounded(tab, RADIUS, Fill::vertical(PANEL_LIGHT.mix(color, 0.4), PANEL_LIGHT));
        gfx.rounded_outline(tab, RADIUS, 3.0, color);
    } else {
        gfx.rounded(tab, RADIUS, if tab.contains(frame.pointer) { PANEL_LIGHT } else { PANEL.fade(0.88) });
        gfx.rounded_outline(tab, RADIUS, 1.5, PANEL_LIGHT);
    }
}

pub(super) fn nothing_found(context: &mut Context, area: Rect, selection: &Selection) {
    let (gfx, x) = (&mut context.gfx, area.center().x);
    panel(gfx, area);
    let skin = gfx.skin().clone();
    gfx.picture(
        skin.pictures.get("objects/ghost_air"),
        around(vec2(x, area.y + 140.0), Vec2::splat(170.0)),
        WHITE,
    );
    let (heading, advice) = if selection.text.is_empty() {
        ("No favourites yet", "Show all songs again from the menu, and mark some.")
    } else {
        (
            "No song matches",
            "Search for words, or compare stars, bpm, length, objects, artist, mapper, diff or mode.",
        )
    };
    let style = TextStyle::body(17.0).centered().wrap(area.w - 120.0, 4);
    gfx.text(heading, vec2(x, area.y + 270.0), TextStyle::display(36.0).centered());
    gfx.text(advice, vec2(x, area.y + 322.0), style);
    gfx.text(LAZER_ADVICE, vec2(x, area.bottom() - 110.0), style.color(MUTED));
}
