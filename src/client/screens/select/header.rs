//! The top of song select: logo, modes, the search field, the profile, and what the list is showing.

use super::Command;
use super::launch::Mode;
use super::selection::Selection;
use crate::client::context::Context;
use crate::client::frame::Frame;
use crate::client::gfx::{Color, Fill, Gfx, Rect, TextStyle, Tint, Vec2, WHITE, vec2};
use crate::client::theme::{ACCENT, AIR, GOLD, INK, MUTED, PANEL_LIGHT, TEXT, VIOLET};
use crate::client::widgets::{TextField, grouped, inset, key_cap};
use crate::session::text_line::TextLine;
use crate::store::library::Progress;

const MODE_WIDTH: f32 = 102.0;

pub(super) fn show(
    context: &mut Context,
    frame: &Frame,
    left: f32,
    selection: &mut Selection,
    search: &mut TextField,
    mode: Mode,
    rating: f64,
) -> Option<Command> {
    let mut command = profile_button(context, frame, Rect::new(left + 1092.0, 20.0, 150.0, 46.0), rating);
    let gfx = &mut context.gfx;
    let skin = gfx.skin().clone();
    gfx.picture(skin.pictures.get("hud/logo"), Rect::new(left + 22.0, 6.0, 216.0, 72.0), WHITE);

    let modes = Rect::new(left + 668.0 - 3.0 * MODE_WIDTH - 8.0, 20.0, 3.0 * MODE_WIDTH + 8.0, 46.0);
    gfx.rounded(modes, 23.0, INK.fade(0.85));
    for (index, each) in Mode::ALL.into_iter().enumerate() {
        let tab = Rect::new(modes.x + 4.0 + MODE_WIDTH * index as f32, modes.y + 4.0, MODE_WIDTH, 38.0);
        if each == mode {
            gfx.rounded(tab, 19.0, Fill::horizontal(ACCENT, VIOLET));
        }
        let color = if each == mode || tab.contains(frame.pointer) { TEXT } else { MUTED };
        gfx.text(each.label(), tab.center(), TextStyle::bold(18.0).color(color).centered());
        command = command.or(frame.clicks(tab).then_some(Command::Mode(each)));
    }

    let field = Rect::new(left + 722.0, 20.0, 362.0, 46.0);
    selection.edit_search(|line| search_field(gfx, frame, field, search, line));

    let (library, mut right) = (&context.library, vec2(left + 1242.0, 91.0));
    let (broken, filter) = (library.catalog().broken.len(), selection.filter());
    let pills = [
        Some((Command::SortMenu, "icons/loop", AIR, context.settings.progress.sort.label().to_owned())),
        Some(if filter.is_off() {
            (Command::Filters, "icons/filter", AIR, "Filter".into())
        } else {
            (Command::Filters, "icons/filter", GOLD, filter.summary())
        }),
        Some((Command::ImportFiles, "icons/folder", MUTED, "Import".into())),
        (broken > 0).then(|| (Command::Broken, "icons/warning", GOLD, grouped(broken as u64))),
    ];
    for (asked, icon, color, label) in pills.into_iter().flatten() {
        let area = pill(gfx, frame, right, (icon, color), &label);
        right.x = area.x - 6.0;
        let reach = if frame.uses_touch { 10.0 } else { 0.0 };
        command = command
            .or(frame.clicks(Rect { y: area.y - reach, h: area.h + 2.0 * reach, ..area }).then_some(asked));
    }
    status(
        gfx,
        Rect::new(field.x + 6.0, 79.0, right.x - field.x - 14.0, 24.0),
        library.progress(),
        selection,
    );
    command
}

/// While a race's song is being chosen it is lit, and takes that song.
pub(super) fn race_button(gfx: &mut Gfx, frame: &Frame, left: f32, is_choosing: bool) -> Option<Command> {
    let area = Rect::new(left + 246.0, 20.0, 100.0, 46.0);
    let (fill, color) = match (is_choosing, area.contains(frame.pointer)) {
        (true, _) => (GOLD, INK),
        (_, true) => (PANEL_LIGHT, TEXT),
        _ => (INK.fade(0.85), TEXT),
    };
    gfx.rounded(area, 23.0, fill);
    gfx.icon("icons/flag", vec2(area.x + 26.0, area.center().y), 20.0, if is_choosing { INK } else { GOLD });
    gfx.text("Race", vec2(area.x + 43.0, area.center().y), TextStyle::bold(18.0).color(color));
    frame.clicks(area).then_some(Command::Race)
}

fn profile_button(context: &mut Context, frame: &Frame, area: Rect, rating: f64) -> Option<Command> {
    let (name, gfx) = (context.choices().shown_name().to_owned(), &mut context.gfx);
    gfx.rounded(area, 23.0, if area.contains(frame.pointer) { PANEL_LIGHT } else { INK.fade(0.85) });
    gfx.rounded_outline(area, 23.0, 2.0, PANEL_LIGHT);
    gfx.text(&name, area.point() + vec2(18.0, 14.0), TextStyle::bold(13.0).color(MUTED).fit(78.0));
    gfx.text(&format!("★ {rating:.2}"), area.point() + vec2(18.0, 31.0), TextStyle::bold(17.0).color(GOLD));
    if !frame.uses_pad && !frame.uses_touch {
        key_cap(gfx, "F12", vec2(area.right() - 51.0, area.center().y));
    }
    frame.clicks(area).then_some(Command::Profile)
}

fn search_field(gfx: &mut Gfx, frame: &Frame, field: Rect, search: &mut TextField, line: &mut TextLine) {
    let inner = Rect::new(field.x + 46.0, field.y, field.w - 64.0, field.h);
    gfx.rounded(field, 23.0, INK.fade(0.85));
    gfx.rounded_outline(field, 23.0, 2.0, if search.is_edited() { AIR } else { PANEL_LIGHT });
    gfx.icon("icons/search", vec2(field.x + 26.0, field.center().y), 20.0, AIR);
    if line.text().is_empty() {
        let advice = TextStyle::body(17.0).color(MUTED);
        gfx.text("Type to search, or try stars>4", vec2(inner.x + 8.0, inner.center().y), advice);
    }
    search.show(gfx, frame, inner, line);
}

/// A small button that ends at `right`.
fn pill(gfx: &mut Gfx, frame: &Frame, right: Vec2, (icon, color): (&str, Color), label: &str) -> Rect {
    let style = TextStyle::bold(14.0).fit(130.0);
    let width = gfx.measure(label, style).x + 46.0;
    let area = Rect::new(right.x - width, right.y - 14.0, width, 28.0);
    gfx.rounded(area, 14.0, if area.contains(frame.pointer) { PANEL_LIGHT } else { INK.fade(0.85) });
    gfx.icon(icon, vec2(area.x + 19.0, right.y), 16.0, color);
    gfx.text(label, vec2(area.x + 33.0, right.y), style);
    area
}

fn status(gfx: &mut Gfx, area: Rect, progress: Option<Progress>, selection: &Selection) {
    let style = TextStyle::bold(14.0).tabular();
    let Some(Progress { done, total }) = progress.filter(|progress| progress.total > 0) else {
        let count = selection.found.len();
        let text = format!("{} song{}", grouped(count as u64), if count == 1 { "" } else { "s" });
        gfx.text(&text, vec2(area.x, area.center().y), style);
        return;
    };
    gfx.rounded(area, 12.0, INK.fade(0.85));
    let bar = inset(area, 2.0);
    gfx.rounded(Rect { w: (bar.w * done as f32 / total as f32).max(bar.h), ..bar }, 10.0, VIOLET);
    let text = format!("Reading {} of {}", grouped(done as u64), grouped(total as u64));
    gfx.text(&text, area.center(), style.centered().fit(area.w - 8.0));
}
