//! The card of the chosen avatar: its portrait, its ability, and the others to choose from.

use crate::client::context::Context;
use crate::client::frame::Frame;
use crate::client::gfx::{Color, Fill, Gfx, Rect, TextStyle, Tint, Vec2, WHITE, vec2};
use crate::client::theme::{BAD, GOLD, GOOD, INK, MUTED, PANEL, RADIUS, TEXT};
use crate::client::widgets::{around, inset, panel, rows_in_view, wrapped};
use crate::engine::rules::Ability;

const PORTRAITS_SHOWN: usize = 5;

fn chosen(context: &Context) -> usize {
    let chosen = context.content.avatar_or_default(&context.settings.play.avatar);
    context.content.avatars().iter().position(|avatar| avatar.id == chosen.id).unwrap_or(0)
}

pub(super) fn step(context: &mut Context, step: isize) {
    let avatars = context.content.avatars();
    context.settings.play.avatar = avatars[wrapped(chosen(context), step, avatars.len())].id.clone();
}

/// Gives how far from the chosen avatar the one that was clicked is.
pub(super) fn show(context: &mut Context, frame: &Frame, area: Rect) -> Option<isize> {
    let chosen = chosen(context);
    let (gfx, avatars, x) = (&mut context.gfx, context.content.avatars(), area.center().x);
    let (avatar, color) = (&avatars[chosen], Color::from(avatars[chosen].color));
    panel(gfx, area);
    gfx.rounded(
        Rect { h: 300.0, ..inset(area, 2.0) },
        RADIUS,
        Fill::vertical(color.fade(0.55), PANEL.fade(0.0)),
    );
    let bob = (frame.seconds * 2.0).sin() * 3.0;
    gfx.picture(
        avatar.pictures.get("portrait"),
        around(vec2(x, area.y + 128.0 + bob), Vec2::splat(230.0)),
        WHITE,
    );
    gfx.text(
        &avatar.name,
        vec2(x, area.y + 262.0),
        TextStyle::display(38.0).gradient(WHITE, color).centered().fit(area.w - 30.0),
    );
    gfx.text(
        &avatar.description,
        vec2(x, area.y + 302.0),
        TextStyle::body(15.0).centered().wrap(area.w - 44.0, 2),
    );
    draw_ability(gfx, Rect::new(area.x + 24.0, area.y + 354.0, area.w - 48.0, 0.0), &avatar.ability);
    if !avatar.bundled {
        gfx.text(
            "Home-made: not ranked",
            vec2(x, area.y + 18.0),
            TextStyle::bold(14.0).color(GOLD).outline(2.0, INK).centered(),
        );
    }

    let shown =
        rows_in_view(&mut chosen.saturating_sub(PORTRAITS_SHOWN / 2), chosen, avatars.len(), PORTRAITS_SHOWN);
    let mut picked = None;
    for (place, index) in shown.clone().enumerate() {
        let center = vec2(x + 64.0 * (place as f32 - (shown.len() - 1) as f32 / 2.0), area.bottom() - 46.0);
        let spot = around(center, Vec2::splat(62.0));
        if index == chosen {
            gfx.circle(center + vec2(0.0, 3.0), 31.0, WHITE);
        }
        let is_lit = index == chosen || spot.contains(frame.pointer);
        gfx.picture(
            avatars[index].pictures.get("portrait"),
            spot,
            if is_lit { WHITE } else { MUTED.mix(INK, 0.2) },
        );
        picked = picked.or(frame.clicks(spot).then_some(index as isize - chosen as isize));
    }
    picked
}

/// Each number of the ability, marked where it is better or worse than the plain rules.
fn draw_ability(gfx: &mut Gfx, area: Rect, ability: &Ability) {
    type Row = (&'static str, fn(&Ability) -> u32, &'static str, bool);
    const ROWS: [Row; 8] = [
        ("Health", |ability| ability.max_health, "", true),
        ("Damage taken", |ability| ability.damage_percent, "%", false),
        ("A heart heals", |ability| ability.heart_healing, "", true),
        ("Fever starts at", |ability| ability.fever_threshold, "", false),
        ("Fever lasts", |ability| ability.fever_duration_ms, " ms", true),
        ("A note scores", |ability| ability.note_score, "", true),
        ("A dodge scores", |ability| ability.dodge_score, "", true),
        ("Score", |ability| ability.score_percent, "%", true),
    ];
    for (index, (label, number, unit, is_more_better)) in ROWS.into_iter().enumerate() {
        let (own, plain, y) = (number(ability), number(&Ability::default()), area.y + 24.0 * index as f32);
        let color = if own == plain {
            MUTED
        } else if (own > plain) == is_more_better {
            GOOD
        } else {
            BAD
        };
        if own != plain {
            gfx.rounded(Rect::new(area.x - 10.0, y - 11.0, area.w + 20.0, 22.0), 8.0, color.fade(0.16));
        }
        gfx.text(
            label,
            vec2(area.x, y),
            TextStyle::body(15.0).color(if own == plain { MUTED } else { TEXT }),
        );
        gfx.text(
            &format!("{own}{unit}"),
            vec2(area.right(), y),
            TextStyle::bold(15.0).color(color).right().tabular(),
        );
    }
}
