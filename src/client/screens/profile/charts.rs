//! The profile's plots: the rating over time, lamps by stars, and the drift of the timing.

use crate::base::wall_clock::local_date;
use crate::client::gfx::{Fill, Gfx, Rect, TextStyle, Tint, vec2};
use crate::client::theme::{AIR, GOLD, INK, MUTED, TEXT, lamp_color};
use crate::client::widgets::{grouped, lamp_label, titled_panel};
use crate::engine::judge::Lamp;
use crate::store::career::{Career, STAR_BANDS};

const AXIS: TextStyle = TextStyle::bold(12.0).color(MUTED);
/// Room at the left of a plot for its numbers.
const GUTTER: f32 = 28.0;
const COLUMNS: usize = 120;
const MOST_DOTS: usize = 60;

pub(super) fn say(gfx: &mut Gfx, room: Rect, advice: &str) {
    let style = TextStyle::body(15.0).color(MUTED).centered().wrap(room.w - 30.0, 3);
    gfx.text(advice, room.center() - vec2(0.0, 20.0), style);
}

fn plot_in(room: Rect) -> Rect {
    Rect::new(room.x + GUTTER, room.y + 4.0, room.w - GUTTER, room.h - 22.0)
}

fn grid_line(gfx: &mut Gfx, plot: Rect, y: f32, label: &str) {
    gfx.rect(Rect::new(plot.x, y - 0.5, plot.w, 1.0), MUTED.fade(0.2));
    gfx.text(label, vec2(plot.x - 6.0, y), AXIS.right());
}

fn ends(gfx: &mut Gfx, plot: Rect, [first, last]: [i64; 2]) {
    gfx.text(&local_date(first), vec2(plot.x, plot.bottom() + 15.0), AXIS);
    gfx.text(&local_date(last), vec2(plot.right(), plot.bottom() + 15.0), AXIS.right());
}

pub(super) fn rating(gfx: &mut Gfx, area: Rect, career: &Career) {
    let (room, history) = (titled_panel(gfx, area, "RATING"), &career.history);
    let (Some(&(first, _)), Some(&(last, _))) = (history.first(), history.last()) else {
        return say(
            gfx,
            room,
            "Clear a song to start your rating. It grows with your best clears of ten songs.",
        );
    };
    let (plot, step) = (plot_in(room), (career.rating / 4.0).ceil().max(1.0));
    let lines = (career.rating / step).floor() + 1.0;
    let y_of = |rating: f64| plot.bottom() - plot.h * (rating / (lines * step)) as f32;
    (0..=lines as u32)
        .map(|line| f64::from(line) * step)
        .for_each(|at| grid_line(gfx, plot, y_of(at), &at.to_string()));
    let point = |column: usize| {
        let share = column as f64 / COLUMNS as f64;
        let time = first as f64 + (last as f64 - first as f64) * share;
        let (_, rating) = history[history.partition_point(|&(at, _)| at as f64 <= time).saturating_sub(1)];
        vec2(plot.x + plot.w * share as f32, y_of(rating))
    };
    let points: Vec<_> = (0..=COLUMNS).map(point).collect();
    for pair in points.windows(2) {
        let column = Rect::new(pair[0].x, pair[0].y, pair[1].x - pair[0].x, plot.bottom() - pair[0].y);
        gfx.rect(column, Fill::vertical(GOLD.fade(0.45 * column.h / plot.h), GOLD.fade(0.03)));
        gfx.line(pair[0], pair[1], 2.5, GOLD);
    }
    gfx.circle(points[COLUMNS], 5.0, GOLD);
    ends(gfx, plot, [first, last]);
}

pub(super) fn lamps(gfx: &mut Gfx, area: Rect, career: &Career) {
    let room = titled_panel(gfx, area, "LAMPS BY STARS");
    let most = career.lamps.iter().map(|counts| counts.iter().sum::<u32>()).max().unwrap_or(0);
    if most == 0 {
        return say(gfx, room, "Each chart that you play lights a lamp, from Failed up to All perfect.");
    }
    let plot = Rect::new(room.x, room.y + 12.0, room.w - 138.0, room.h - 30.0);
    let pitch = plot.w / STAR_BANDS as f32;
    for (band, counts) in career.lamps.iter().enumerate() {
        let (x, mut top) = (plot.x + pitch * (band as f32 + 0.5), plot.bottom());
        gfx.rect(Rect::new(x - 0.38 * pitch, plot.y, 0.76 * pitch, plot.h), INK.fade(0.5));
        for (lamp, &count) in Lamp::ALL.into_iter().zip(counts).rev() {
            let height = plot.h * count as f32 / most as f32;
            top -= height;
            gfx.rect(Rect::new(x - 0.38 * pitch, top, 0.76 * pitch, height), lamp_color(lamp));
        }
        if top < plot.bottom() {
            gfx.text(
                &counts.iter().sum::<u32>().to_string(),
                vec2(x, top - 9.0),
                AXIS.color(TEXT).centered(),
            );
        }
        let label = format!("{band}{}", if band + 1 == STAR_BANDS { "+" } else { "" });
        gfx.text(&label, vec2(x, plot.bottom() + 15.0), AXIS.centered());
    }
    for (row, lamp) in Lamp::ALL.into_iter().rev().enumerate() {
        let (left, style) =
            (vec2(plot.right() + 14.0, plot.y + 10.0 + 25.0 * row as f32), TextStyle::bold(13.0));
        let total: u32 = career.lamps.iter().map(|counts| counts[lamp as usize]).sum();
        gfx.circle(left, 5.0, lamp_color(lamp));
        gfx.text(&lamp_label(lamp), left + vec2(11.0, 0.0), style.color(MUTED));
        gfx.text(&grouped(total.into()), vec2(room.right() + 4.0, left.y), style.tabular().right());
    }
}

pub(super) fn drift(gfx: &mut Gfx, area: Rect, career: &Career) {
    let room = titled_panel(gfx, area, "TIMING");
    let Some(drift) = career.drift() else {
        return say(gfx, room, "Each clear puts a dot here, which shows whether you hit early or late.");
    };
    let verdict = match drift.ms() {
        -1..=1 => "Lately on time".into(),
        ms => format!("Lately {} ms {}", ms.abs(), if ms < 0 { "early" } else { "late" }),
    };
    gfx.text(&verdict, vec2(room.right(), area.y + 26.0), TextStyle::bold(14.0).right());
    let (plot, leans) = (plot_in(room), &career.leans[career.leans.len().saturating_sub(MOST_DOTS)..]);
    let reach = (leans.iter().map(|(_, lean)| lean.abs().ms()).max().unwrap_or(0) / 10 + 1) * 10;
    let y_of = |ms: f32| plot.center().y - plot.h / 2.0 * ms / reach as f32;
    for ms in [-reach, 0, reach] {
        grid_line(gfx, plot, y_of(ms as f32), &if ms == 0 { "0".into() } else { format!("{ms:+}") });
    }
    gfx.text("late", vec2(plot.x + 4.0, plot.y + 9.0), AXIS.color(MUTED.fade(0.7)));
    gfx.text("early", vec2(plot.x + 4.0, plot.bottom() - 9.0), AXIS.color(MUTED.fade(0.7)));
    for (index, (_, lean)) in leans.iter().enumerate() {
        let x = plot.x + plot.w * (index as f32 + 0.5) / leans.len() as f32;
        gfx.circle(vec2(x, y_of(lean.secs_f32() * 1e3)), 3.0, AIR);
    }
    ends(gfx, plot, [leans[0].0, leans[leans.len() - 1].0]);
}
