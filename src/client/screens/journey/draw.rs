//! The journey's map, and what the runner carries along it.

use super::route::{Leg, Offer, Route};
use crate::client::arcade::{area_color, booster_picture, tier_name};
use crate::client::gfx::{Color, Gfx, Place, Rect, TextStyle, Tint, Vec2, WHITE, vec2};
use crate::client::stage::Figure;
use crate::client::theme::{BAD, GOLD, INK, MUTED, PANEL_LIGHT, TEXT};
use crate::client::widgets::{self, chip, grouped, heading_style, page, panel, plate};
use crate::engine::rules::{Booster, JOURNEY_SONGS, MAX_POWER};
use crate::session::view::motion::smooth;

pub(super) const FIGURE_SCALE: f32 = 0.6;
/// On the page.
const ROAD_Y: f32 = 345.0;
const ROAD_ENDS: [f32; 2] = [100.0, 1180.0];
const CARD: Vec2 = vec2(440.0, 112.0);
const CARD_PITCH: f32 = 130.0;
const NODE: f32 = 104.0;
const CAPTION: TextStyle = TextStyle::bold(17.0).centered().fit(190.0).outline(2.0, INK);

pub(super) fn heading(gfx: &mut Gfx, route: &Route) {
    let corner = page(gfx).point();
    let (title, line) = match route.legs.len() {
        _ if route.has_failed() => (
            "Journey's end",
            "The runner fell. Your profile keeps the record, and each song is saved as a replay.".into(),
        ),
        JOURNEY_SONGS => {
            ("Journey complete!", "Your profile keeps the record, and each song is saved as a replay.".into())
        }
        0 => (
            "Journey",
            format!("{JOURNEY_SONGS} songs as one run. Score, health, boosters and bars carry over."),
        ),
        done => ("Journey", format!("Choose song {} of {JOURNEY_SONGS}.", done + 1)),
    };
    gfx.text(title, corner + vec2(48.0, 58.0), heading_style(52.0));
    gfx.text(&line, corner + vec2(52.0, 108.0), TextStyle::bold(20.0).outline(2.0, INK));
}

/// The start, a stop for each song and the finish, from left to right. Gives the offers' cards.
pub(super) fn map(
    gfx: &mut Gfx,
    route: &Route,
    offers: &[Offer],
    focus: usize,
    figure: &Figure,
    seconds: f32,
) -> Vec<Rect> {
    let (corner, next) = (page(gfx).point(), route.legs.len() + 1);
    let card_width = if offers.is_empty() { 0.0 } else { CARD.x - NODE };
    let pitch = (ROAD_ENDS[1] - ROAD_ENDS[0] - card_width) / (JOURNEY_SONGS + 1) as f32;
    let stop = |index: usize| {
        corner
            + vec2(ROAD_ENDS[0] + pitch * index as f32 + if index > next { card_width } else { 0.0 }, ROAD_Y)
    };
    let card = |index: usize| {
        let rise = CARD_PITCH * (index as f32 - (offers.len() - 1) as f32 / 2.0);
        Rect::new(stop(next).x - NODE / 2.0, stop(next).y + rise - CARD.y / 2.0, CARD.x, CARD.y)
    };
    let cards: Vec<_> = (0..offers.len()).map(card).collect();
    let is_won = route.is_over() && !route.has_failed();

    for index in (0..=JOURNEY_SONGS).filter(|&index| offers.is_empty() || !(next - 1..=next).contains(&index))
    {
        road(
            gfx,
            stop(index),
            stop(index + 1),
            if index + 1 < next || is_won { GOLD } else { MUTED.fade(0.5) },
            0.0,
        );
    }
    for (index, (offer, &card)) in offers.iter().zip(&cards).enumerate() {
        let (color, flow) = if index == focus { (WHITE, seconds * 2.0) } else { (MUTED.fade(0.5), 0.0) };
        road(gfx, stop(next - 1), vec2(card.x, card.center().y), color, flow);
        road(gfx, vec2(card.right(), card.center().y), stop(next + 1), MUTED.fade(0.5), 0.0);
        draw_offer(gfx, route, offer, card, index == focus);
    }
    marker(gfx, stop(0), "icons/play", GOLD);
    marker(gfx, stop(JOURNEY_SONGS + 1), "icons/trophy", if is_won { GOLD } else { MUTED });
    for index in next + usize::from(!offers.is_empty())..=JOURNEY_SONGS {
        marker(gfx, stop(index), "icons/dice", MUTED);
    }
    let mut score_before = 0;
    for (index, leg) in route.legs.iter().enumerate() {
        draw_leg(gfx, route, leg, stop(index + 1), leg.result.score.saturating_sub(score_before));
        score_before = leg.result.score;
    }
    if !route.has_failed() {
        let (here, lift) = if is_won {
            (JOURNEY_SONGS + 1, 36.0)
        } else {
            (next - 1, if next == 1 { 36.0 } else { NODE / 2.0 })
        };
        figure.draw_running(gfx, Place::at(stop(here) - vec2(0.0, lift)).scale(FIGURE_SCALE), seconds.into());
    }
    cards
}

/// A dotted curve, whose dots have moved on by `flow`.
fn road(gfx: &mut Gfx, from: Vec2, to: Vec2, color: Color, flow: f32) {
    let dots = (from.distance(to) / 20.0).ceil();
    for dot in 0..dots as usize {
        let share = (dot as f32 + flow.fract()) / dots;
        gfx.circle(from + (to - from) * vec2(share, smooth(share)), 4.5, color);
    }
}

fn marker(gfx: &mut Gfx, center: Vec2, icon: &str, color: Color) {
    gfx.circle(center, 37.0, color);
    gfx.circle(center, 33.0, PANEL_LIGHT);
    gfx.icon(icon, center, 36.0, color);
}

fn medallion(gfx: &mut Gfx, route: &Route, area: &str, center: Vec2, size: f32) {
    gfx.circle(center, 0.46 * size, area_color(route.area(area)));
    gfx.icon(&format!("arcade/area_{area}"), center, size, WHITE);
}

fn draw_offer(gfx: &mut Gfx, route: &Route, offer: &Offer, card: Rect, is_focused: bool) {
    let (area, song) = (route.area(&offer.area), &offer.song);
    let (left, width) = (card.point() + vec2(114.0, 0.0), card.w - 130.0);
    plate(gfx, card, is_focused);
    medallion(gfx, route, &offer.area, card.point() + Vec2::splat(CARD.y / 2.0), NODE - 10.0);
    gfx.text(&song.title, left + vec2(0.0, 25.0), TextStyle::bold(24.0).fit(width));
    let facts = format!("{:.1} stars · {} · {}", song.stars, song.length_text(), song.difficulty_label());
    let detail = TextStyle::bold(15.0).color(if is_focused { TEXT } else { MUTED });
    gfx.text(&facts, left + vec2(0.0, 53.0), detail.fit(width));
    let used = chip(gfx, &area.name, left + vec2(0.0, 86.0), area_color(area)) + 10.0;
    gfx.text(&area.description, left + vec2(used, 86.0), detail.fit(width - used));
}

fn draw_leg(gfx: &mut Gfx, route: &Route, leg: &Leg, center: Vec2, gain: u64) {
    medallion(gfx, route, &leg.offer.area, center, NODE);
    widgets::grade(gfx, leg.result.grade, center + vec2(30.0, 36.0), 38.0);
    gfx.text(&leg.offer.song.title, center + vec2(0.0, 78.0), CAPTION);
    let color = if leg.result.failed { BAD } else { GOLD };
    gfx.text(&format!("+{}", grouped(gain)), center + vec2(0.0, 102.0), CAPTION.color(color));
}

pub(super) fn belongings(gfx: &mut Gfx, route: &Route) {
    const FIGURE: TextStyle = TextStyle::display(26.0);
    let (carried, corner) = (&route.carried, page(gfx).point());
    let strip = Rect::new(corner.x + 48.0, corner.y + 566.0, 1184.0, 88.0);
    panel(gfx, strip);
    let mut left = strip.point() + vec2(28.0, 56.0);
    let label = |gfx: &mut Gfx, text: &str, left: Vec2| {
        gfx.text(text, left - vec2(0.0, 34.0), TextStyle::bold(14.0).color(MUTED))
    };
    label(gfx, "SCORE", left);
    gfx.text(&grouped(route.score()), left, TextStyle::display(38.0).gradient(WHITE, GOLD));
    left.x += 260.0;

    let figures = [
        ("HEALTH", "hud/health", carried.health.to_string()),
        ("WAVES", "arcade/wave", carried.waves.to_string()),
        ("TIME BAR", "arcade/time_bar", format!("{:.1} s", carried.time_bar.secs_f32())),
        ("POWER", "arcade/power", format!("{}/{MAX_POWER}", carried.power)),
    ];
    for (name, icon, value) in figures {
        label(gfx, name, left);
        gfx.icon(icon, left + vec2(16.0, 0.0), 36.0, WHITE);
        gfx.text(&value, left + vec2(40.0, 0.0), FIGURE);
        left.x += 145.0;
    }
    label(gfx, "BOOSTERS", left);
    let timed = carried.boosters.iter().map(|(&booster, left)| (booster, tier_name(left.tier).to_owned()));
    let boosters: Vec<_> = timed
        .chain((carried.shields > 0).then(|| (Booster::Shield, format!("×{}", carried.shields))))
        .collect();
    if boosters.is_empty() {
        gfx.text("None", left, TextStyle::bold(18.0).color(MUTED));
    }
    for (booster, count) in boosters {
        gfx.icon(booster_picture(booster), left + vec2(20.0, 0.0), 42.0, WHITE);
        gfx.text(&count, left + vec2(38.0, 13.0), TextStyle::display(18.0).centered());
        left.x += 60.0;
    }
}
