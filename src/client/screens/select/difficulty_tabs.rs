//! The chosen song's difficulties as tabs, with a strip of them all where they do not fit.

use super::Command;
use super::selection::Selection;
use crate::client::context::Context;
use crate::client::frame::Frame;
use crate::client::gfx::{Fill, Gfx, Rect, TextStyle, Tint, WHITE, vec2};
use crate::client::theme::{MUTED, PANEL, PANEL_LIGHT, RADIUS, TEXT};
use crate::client::widgets::{best_mark, key_cap, star_badge, star_color};

pub(super) const TAB_GAP: f32 = 8.0;
const MOST_TABS: usize = 4;
const NAME_STYLE: TextStyle = TextStyle::bold(16.0);
/// Of the button that lists them all.
const BUTTON_WIDTH: f32 = 64.0;
/// Names that share less at their start are left whole.
const SHORTEST_SHARED: usize = 8;

pub(super) fn show(
    context: &mut Context,
    frame: &Frame,
    area: Rect,
    selection: &Selection,
) -> Option<Command> {
    let (set, is_on_a_level) = (selection.set()?, selection.level().is_some());
    // From a level, the next step is to the easiest difficulty.
    let chosen = if is_on_a_level { 0 } else { selection.difficulty };
    let (gfx, count) = (&mut context.gfx, set.0.len());
    let names = told_apart(&set.0.iter().map(|entry| &*entry.difficulty).collect::<Vec<_>>());
    let wanted = names.iter().take(40).map(|name| gfx.measure(name, NAME_STYLE).x).fold(0.0, f32::max)
        + 24.0
        + TAB_GAP;
    let fits = count <= MOST_TABS && (count == 1 || wanted * count as f32 <= area.w + TAB_GAP);
    let tabs = if fits { area } else { Rect { w: area.w - BUTTON_WIDTH - TAB_GAP, ..area } };
    let shown =
        if fits { count } else { (((tabs.w + TAB_GAP) / wanted) as usize).clamp(2, MOST_TABS).min(count) };
    let first = chosen.saturating_sub((shown - 1) / 2).min(count - shown);

    let mut command = None;
    if !fits {
        let button = Rect::new(area.right() - BUTTON_WIDTH, area.y, BUTTON_WIDTH, area.h);
        gfx.rounded(
            button,
            RADIUS,
            if button.contains(frame.pointer) { PANEL_LIGHT.mix(WHITE, 0.15) } else { PANEL_LIGHT },
        );
        gfx.text(
            &format!("All {count}"),
            button.center() - vec2(0.0, if frame.uses_touch { 0.0 } else { 13.0 }),
            TextStyle::bold(14.0).centered(),
        );
        if !frame.uses_touch {
            key_cap(gfx, if frame.uses_pad { "R3" } else { "F9" }, button.center() + vec2(-15.0, 12.0));
        }
        command = frame.clicks(button).then_some(Command::Difficulties);
    }
    if count > shown {
        let strip = Rect::new(tabs.x + 4.0, tabs.bottom() + 2.0, tabs.w - 8.0, 4.0);
        let pitch = strip.w / count as f32;
        for (index, entry) in set.0.iter().enumerate() {
            let color = if index == chosen && !is_on_a_level {
                WHITE
            } else {
                star_color(selection.at_rate.stars(entry)).fade(0.7)
            };
            gfx.rect(Rect { x: strip.x + pitch * index as f32, w: (pitch - 2.0).max(1.0), ..strip }, color);
        }
    }
    let pitch = (tabs.w + TAB_GAP) / shown as f32;
    for (index, entry) in set.0.iter().enumerate().skip(first).take(shown) {
        let tab = Rect { x: tabs.x + pitch * (index - first) as f32, w: pitch - TAB_GAP, ..tabs };
        let (is_chosen, stars) = (index == chosen && !is_on_a_level, selection.at_rate.stars(entry));
        tab_plate(gfx, frame, tab, stars, is_chosen);
        let size = if gfx.measure(&names[index], NAME_STYLE).x > tab.w - 24.0 { 13.0 } else { 16.0 };
        let name = TextStyle::bold(size).color(if is_chosen { TEXT } else { MUTED }).fit(tab.w - 24.0);
        gfx.text(&names[index], tab.point() + vec2(13.0, 16.0), name);
        star_badge(gfx, stars, tab.point() + vec2(12.0, 39.0));
        if let Some(best) = context.scores.best(&entry.hash, entry.level) {
            best_mark(gfx, best, vec2(tab.right() - 26.0, tab.y + 39.0), 22.0);
        }
        command = command.or(frame.clicks(tab).then_some(Command::Difficulty(index)));
    }
    let wheel = if area.contains(frame.pointer) { frame.wheel().round() as isize } else { 0 };
    command.or((wheel != 0).then(|| Command::Difficulty(chosen.saturating_add_signed(-wheel))))
}

/// The names without the words that all of them start with, which would push what differs out of a tab.
fn told_apart(names: &[&str]) -> Vec<String> {
    let first = names.first().copied().unwrap_or_default();
    let is_shared =
        |&end: &usize| names.iter().all(|name| name.len() > end && name.starts_with(&first[..end]));
    let shared = first.match_indices(' ').map(|(space, _)| space + 1).take_while(is_shared).last();
    let cut = shared.filter(|&end| names.len() > 1 && end >= SHORTEST_SHARED);
    names.iter().map(|&name| cut.map_or(name.into(), |end| format!("…{}", &name[end..]))).collect()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_long_start_that_all_names_share_is_left_out() {
        assert_eq!(told_apart(&["[4K] 桜 Pack 1.1x", "[4K] 桜 Pack 1.2x"]), ["…1.1x", "…1.2x"]);
        for names in [
            &["4K Easy", "4K Hard"][..],
            &["Collaboration Easy", "Collaboration Hard", "Extra"],
            &["A long name alone"],
        ] {
            assert_eq!(told_apart(names), names);
        }
    }
}
