//! Short messages that show over any screen for a while.

use std::collections::VecDeque;
use std::path::Path;

use super::theme::{GOLD, GOOD, INK, MUTED, RADIUS, ease_out};
use crate::base::diagnostic::{Problem, sentence};
use crate::base::file_name::has_extension;
use crate::client::gfx::{Gfx, Rect, TextStyle, Tint, vec2};

const MOST_SHOWN: usize = 3;
const MOST_WAITING: usize = 12;
const WIDTH: f32 = 780.0;
const FADE_SECONDS: f32 = 0.25;

#[derive(Debug)]
struct Toast {
    text: String,
    /// Only a problem has one.
    fix: Option<String>,
    age: f32,
}

impl Toast {
    fn lifetime(&self) -> f32 {
        if self.fix.is_some() { 7.0 } else { 3.5 }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Toasts(VecDeque<Toast>);

impl Toasts {
    pub fn news(&mut self, text: impl Into<String>) {
        self.add(text.into(), None);
    }

    pub fn problem(&mut self, problem: &Problem) {
        let file = problem.file.as_deref().map(short_name);
        // Problems are worded to follow a file's name, or "error:" on a terminal.
        let cause = if file.is_some() { problem.cause.clone() } else { sentence(&problem.cause) };
        self.add(Problem { file, cause, ..problem.clone() }.headline(), Some(sentence(&problem.fix)));
    }

    fn add(&mut self, text: String, fix: Option<String>) {
        if self.0.len() < MOST_WAITING && self.0.iter().all(|toast| toast.text != text) {
            self.0.push_back(Toast { text, fix, age: 0.0 });
        }
    }

    pub fn draw(&mut self, gfx: &mut Gfx, delta: f32) {
        self.0.retain(|toast| toast.age < toast.lifetime());
        let mut top = 8.0;
        for toast in self.0.iter_mut().take(MOST_SHOWN) {
            toast.age += delta;
            let text_style = TextStyle::bold(17.0).wrap(WIDTH - 80.0, 3);
            let fix_style = TextStyle::body(15.0).color(MUTED).wrap(WIDTH - 80.0, 2);
            let text_height = gfx.measure(&toast.text, text_style).y;
            let fix_height = toast.fix.as_ref().map_or(0.0, |fix| gfx.measure(fix, fix_style).y);
            let area = Rect::new((gfx.size().x - WIDTH) / 2.0, top, WIDTH, text_height + fix_height + 16.0);
            let (icon, color) =
                if toast.fix.is_some() { ("icons/warning", GOLD) } else { ("icons/check", GOOD) };
            gfx.faded(ease_out(toast.age.min(toast.lifetime() - toast.age), FADE_SECONDS), |gfx| {
                gfx.rounded(area, RADIUS, INK.fade(0.94));
                gfx.rounded_outline(area, RADIUS, 2.0, color);
                gfx.icon(icon, vec2(area.x + 30.0, area.center().y), 26.0, color);
                gfx.text(&toast.text, area.point() + vec2(58.0, 19.0), text_style);
                if let Some(fix) = &toast.fix {
                    gfx.text(fix, area.point() + vec2(58.0, 18.0 + text_height), fix_style);
                }
            });
            top += area.h + 8.0;
        }
    }
}

/// The whole path is on the terminal; here it would push the cause out of sight. Files of avatars, skins and
/// environments all have the same names, so they keep their folder's.
fn short_name(file: &str) -> String {
    let path = Path::new(file);
    let kept = if has_extension(path, &["toml", "svg", "png"]) { 2 } else { 1 };
    let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
    parts[parts.len().saturating_sub(kept)..].join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_problem_starts_with_a_capital_or_with_its_files_own_name() {
        let (mut toasts, problem) = (Toasts::default(), Problem::new("it is broken", "mend it"));
        toasts.problem(&problem);
        toasts.problem(&problem.in_file("songs/map.osu"));
        let shown: Vec<_> = toasts.0.iter().map(|toast| (&*toast.text, toast.fix.as_deref())).collect();
        assert_eq!(shown, [("It is broken", Some("Mend it")), ("map.osu: it is broken", Some("Mend it"))]);
    }
}
