//! The chosen song: its picture and facts, and how it would be played.

use super::Command;
use super::covers::{Covers, Use};
use super::selection::Selection;
use crate::base::time::SongTime;
use crate::client::context::Context;
use crate::client::frame::Frame;
use crate::client::gfx::{Color, Fill, Gfx, Rect, TextStyle, Tint, Vec2, WHITE, rgb, vec2};
use crate::client::theme::{ACCENT, AIR, GOLD, INK, MUTED, PANEL_LIGHT, RADIUS, TEXT};
use crate::client::widgets::{around, capitalised, goal_line, grouped, key_cap, modifier_names, panel};
use crate::engine::rules::{Modifier, PlaybackRate};
use crate::store::library::{Entry, LAZER_ADVICE};

pub(super) fn card(
    context: &mut Context,
    frame: &Frame,
    area: Rect,
    entry: &Entry,
    is_being_made: bool,
    covers: &mut Covers,
) -> Option<Command> {
    let (rate, gfx) = (context.chosen_rules().steady_rate(), &mut context.gfx);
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
    let length = SongTime::from_secs_f64(entry.length.secs_f64() / rate.factor());
    let of_rate = if rate.is_normal() { AIR } else { GOLD };
    let facts = [
        Some(("icons/clock", of_rate, length.clock_form())),
        (entry.bpm > 0.0).then(|| ("icons/play", of_rate, format!("{:.0} BPM", entry.bpm * rate.factor()))),
        (!is_being_made).then(|| ("icons/star", AIR, format!("{} objects", grouped(entry.objects.into())))),
        entry.level.map(|level| ("icons/bot", AIR, format!("{} level", level.label()))),
        (!entry.has_audio).then(|| ("icons/warning", GOLD, "No audio".into())),
    ];
    for (icon, color, text) in facts.into_iter().flatten() {
        at.x += fact(gfx, at, (icon, color), &text) + 6.0;
    }

    let met = context.scores.best(&entry.hash, entry.level).map(|best| best.goals).unwrap_or_default();
    let mut at = area.point() + vec2(14.0, 100.0);
    for goal in entry.goals.iter().filter(|_| !is_being_made) {
        let width = gfx.measure(goal.label(), TextStyle::bold(13.0)).x + 41.0;
        gfx.rounded(Rect::new(at.x, at.y - 13.0, width, 26.0), 13.0, INK.fade(0.8));
        goal_line(gfx, goal, met.contains(goal), at + vec2(6.0, 0.0), 13.0);
        at.x += width + 6.0;
    }

    let heart = around(vec2(area.right() - 32.0, area.y + 32.0), Vec2::splat(40.0));
    let color = if context.library.is_favourite(entry) { ACCENT } else { WHITE.fade(0.45) };
    gfx.circle(heart.center(), 19.0, INK.fade(0.8));
    gfx.icon("icons/favourite", heart.center() + vec2(0.0, 1.0), 21.0, color);

    let button = Rect::new(area.right() - 186.0, area.bottom() - 68.0, 170.0, 52.0);
    play_button(gfx, frame, button);
    let [slower, faster] = rate_stepper(gfx, frame, vec2(area.x + 14.0, area.y + 64.0), rate);
    let setup = setup(context, vec2(faster.right() + 6.0, area.y + 64.0), area.w - 220.0);
    let places = [
        (button, Command::Play),
        (heart, Command::Favourite),
        (setup, Command::Modifiers),
        (slower, Command::Rate(-1)),
        (faster, Command::Rate(1)),
    ];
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

/// Gives its two halves.
fn rate_stepper(gfx: &mut Gfx, frame: &Frame, left: Vec2, rate: PlaybackRate) -> [Rect; 2] {
    let area = Rect::new(left.x, left.y - 14.0, 116.0, 28.0);
    gfx.rounded(area, 14.0, INK.fade(0.8));
    let style = TextStyle::bold(15.0).color(if rate.is_normal() { TEXT } else { GOLD }).tabular().centered();
    gfx.text(&format!("{rate}×"), area.center(), style);
    [("−", area.x, area.x + 14.0), ("+", area.center().x, area.right() - 14.0)].map(|(sign, x, middle)| {
        let (half, middle) = (Rect { x, w: area.w / 2.0, ..area }, vec2(middle, left.y));
        gfx.circle(middle, 11.0, if half.contains(frame.pointer) { ACCENT } else { PANEL_LIGHT });
        gfx.text(sign, middle - vec2(0.0, 1.0), TextStyle::bold(17.0).centered());
        half
    })
}

/// The avatar and the modifiers that a play would start with.
fn setup(context: &mut Context, left: Vec2, most_width: f32) -> Rect {
    let rules = context.chosen_rules();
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
    if frame.uses_touch {
        gfx.text("PLAY", area.center(), TextStyle::display(30.0).centered());
        return;
    }
    gfx.text("PLAY", vec2(area.x + 20.0, area.center().y), TextStyle::display(27.0));
    let (name, x) = if frame.uses_pad { ("A", 122.0) } else { ("Enter", 106.0) };
    key_cap(gfx, name, vec2(area.x + x, area.center().y));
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
    let (heading, advice) = if !selection.filter().is_off() {
        ("No song passes the filters", "Change or clear them: F7, or the button under the search.")
    } else {
        (
            "No song matches",
            "Search for words, or compare stars, bpm, length, objects, artist, mapper, diff, mode, lamp or collection.",
        )
    };
    let style = TextStyle::body(17.0).centered().wrap(area.w - 120.0, 4);
    gfx.text(heading, vec2(x, area.y + 270.0), TextStyle::display(36.0).centered());
    gfx.text(advice, vec2(x, area.y + 322.0), style);
    gfx.text(LAZER_ADVICE, vec2(x, area.bottom() - 110.0), style.color(MUTED));
}
