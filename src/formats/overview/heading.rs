//! The top of the picture: the song, its figures, its difficulty over time, and the legend with counts.

use super::{
    BOLD, BOSS, Canvas, Comparison, EFFECTS, FAULT, GOLD, MARGIN, MUTED, PANEL, RIGHT, TEXT, WIDTH, symbols,
};
use crate::base::time::SongTime;
use crate::engine::chart::{Chart, Lane};
use crate::engine::rating;

pub(super) const HEIGHT: f64 = 226.0;
const CURVE: [f64; 4] = [1060.0, 34.0, 360.0, 92.0];
const CURVE_SLICES: usize = 90;
const LEGEND_TOP: f64 = 148.0;

pub(super) fn title(chart: &Chart) -> String {
    let title = if chart.song.title.is_empty() { "Untitled" } else { &chart.song.title };
    if chart.song.artist.is_empty() { title.into() } else { format!("{} - {title}", chart.song.artist) }
}

/// Cuts a text to about `width` narrow letters. Capitals and Asian scripts take more room.
fn fitted(text: &str, width: f64) -> String {
    let mut used = 0.0;
    let fits = |c: &char| {
        used += match c {
            '\u{1100}'.. | 'M' | 'W' | 'm' | 'w' => 1.8,
            _ if c.is_uppercase() => 1.3,
            _ => 1.0,
        };
        used <= width
    };
    let kept: String = text.chars().take_while(fits).collect();
    if kept.len() < text.len() { kept + "..." } else { kept }
}

pub(super) fn draw(canvas: &mut Canvas, chart: &Chart, breaches: usize) {
    let song = &chart.song;
    canvas.text([MARGIN, 62.0], 30.0, TEXT, BOLD, &fitted(&title(chart), 58.0));
    let mapper = (!song.creator.is_empty()).then(|| format!("mapped by {}", song.creator));
    let credits: Vec<_> =
        Some(chart.difficulty_label()).filter(|name| !name.is_empty()).into_iter().chain(mapper).collect();
    canvas.text([MARGIN, 94.0], 19.0, TEXT, "", &fitted(&credits.join(" · "), 92.0));
    canvas.text([MARGIN, 122.0], 15.0, MUTED, "", &figures(chart));
    if breaches > 0 {
        canvas.text(
            [CURVE[0] - 20.0, 122.0],
            15.0,
            FAULT,
            RIGHT,
            &format!("fair-play problems, ringed in red: {breaches}"),
        );
    }
    difficulty(canvas, chart);
    legend(canvas, chart);
}

/// The key to the marks, with their counts, and the stars before.
pub(super) fn draw_changes(canvas: &mut Canvas, Comparison { old, changes }: &Comparison) {
    for (index, (effect, name, sign, colour)) in EFFECTS.into_iter().enumerate() {
        let count = changes.iter().filter(|change| change.change == effect).count();
        canvas.text(
            [MARGIN + 130.0 * index as f64, 24.0],
            15.0,
            colour,
            BOLD,
            &format!("{sign} {count} {name}"),
        );
    }
    canvas.text([WIDTH - MARGIN, 40.0], 15.0, MUTED, RIGHT, &format!("was {:.2}", rating::stars(old)));
}

fn figures(chart: &Chart) -> String {
    let presses = || chart.objects().iter().filter(|object| object.is_target());
    let air = presses().filter(|press| press.lane() == Some(Lane::Air)).count();
    let figures = [
        Some(chart.end().clock_form()),
        chart.average_bpm.map(|bpm| format!("{bpm:.0} BPM")),
        chart.environment.as_deref().map(|name| fitted(name, 24.0)),
        Some(format!("{} presses, {}% in the air", presses().count(), 100 * air / presses().count().max(1))),
        Some(format!("{} boss fight{}", chart.bosses.len(), if chart.bosses.len() == 1 { "" } else { "s" })),
    ];
    figures.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

fn difficulty(canvas: &mut Canvas, chart: &Chart) {
    let [left, top, width, height] = CURVE;
    let (start, end, stars) = (chart.start(), chart.end(), rating::stars(chart));
    canvas.rect(CURVE, 10.0, PANEL, 1.0);
    canvas.text([left + 12.0, top + 19.0], 12.0, MUTED, "", "difficulty over time");
    let curve = rating::curve(chart, start, end, CURVE_SLICES);
    let peak = f64::from(curve.iter().copied().fold(1.0, f32::max));
    let pitch = (width - 24.0) / CURVE_SLICES as f64;
    for (slice, &value) in curve.iter().enumerate() {
        let time: SongTime = start + (end - start) / CURVE_SLICES as i64 * slice as i64;
        let is_fight = chart.bosses.iter().any(|boss| (boss.time..boss.end).contains(&time));
        let bar = 1.0 + (height - 38.0) * f64::from(value) / peak;
        let place = [left + 12.0 + pitch * slice as f64, top + height - 10.0 - bar, pitch - 1.0, bar];
        canvas.rect(place, 1.0, if is_fight { BOSS } else { symbols::MINI_BOSS }, 1.0);
    }
    canvas.text([WIDTH - MARGIN, 88.0], 44.0, GOLD, &format!("{BOLD} {RIGHT}"), &format!("{stars:.2}"));
    canvas.text([WIDTH - MARGIN, 114.0], 15.0, MUTED, RIGHT, "stars");
}

fn legend(canvas: &mut Canvas, chart: &Chart) {
    let symbols = symbols::all();
    let width = WIDTH - 2.0 * MARGIN;
    canvas.rect([MARGIN, LEGEND_TOP, width, 56.0], 10.0, PANEL, 1.0);
    for (index, (id, name, _)) in symbols.iter().enumerate() {
        let count = chart.objects().iter().filter(|object| symbols::id_of(object.kind) == *id).count();
        let x = MARGIN + 28.0 + (width - 16.0) * index as f64 / symbols.len() as f64;
        symbols::put(canvas, id, [x, LEGEND_TOP + 28.0], Lane::BOTH[index % 2]);
        canvas.text(
            [x + 22.0, LEGEND_TOP + 26.0],
            16.0,
            if count > 0 { TEXT } else { MUTED },
            BOLD,
            &count.to_string(),
        );
        canvas.text([x + 22.0, LEGEND_TOP + 43.0], 12.0, MUTED, "", name);
    }
}
