//! Breaks a chart into rows of whole bars, all drawn at one scale.

use std::ops::Range;

use crate::base::time::{SongTime, Span};
use crate::engine::chart::{Chart, TimingPoint};

/// A row lasts at least this long and under twice that, unless the song is too long for it.
const SHORTEST_ROW: Span = Span::from_ms(5000);
/// A sparse chart has room for more.
const SPARSE_PACE: Span = Span::from_ms(260);
const MOST_ROWS: i64 = 150;
/// Closer lines would be a blur.
const MOST_LINES_IN_A_ROW: i64 = 72;
/// Objects are rounded to milliseconds, so one on a bar line may lie just before it.
const SLACK: Span = Span::from_ms(8);

pub(super) struct Layout {
    pub rows: Vec<Range<SongTime>>,
    /// The time that a full row covers.
    pub row_length: Span,
    /// Sorted.
    pub lines: Vec<Line>,
}

#[derive(Clone, Copy)]
pub(super) struct Line {
    pub time: SongTime,
    pub is_bar: bool,
}

impl Layout {
    pub fn of(chart: &Chart) -> Self {
        let (objects, first, end) = (chart.objects(), chart.start(), chart.end());
        let pace = (end - first) / (objects.len() as i64).max(1);
        let shortest = if pace > SPARSE_PACE { SHORTEST_ROW * 3 / 2 } else { SHORTEST_ROW }
            .max((end - first) / MOST_ROWS);
        let mut row_length =
            chart.timing_at(objects.get(objects.len() / 2).map_or(first, |middle| middle.time)).bar();
        while row_length < shortest {
            row_length = row_length * 2;
        }
        while row_length >= shortest * 2 {
            row_length = row_length / 2;
        }

        let lines = lines(chart, first - row_length..end + row_length * 2, row_length / MOST_LINES_IN_A_ROW);
        let last_bar_within = |after: SongTime, until: SongTime| {
            let before = &lines[..lines.partition_point(|line| line.time <= until + SLACK)];
            before
                .iter()
                .rev()
                .take_while(|line| line.time > after)
                .find(|line| line.is_bar)
                .map_or(until, |bar| bar.time)
        };
        let mut start = last_bar_within(first - row_length / 2, first);
        let mut rows = Vec::new();
        while !objects.is_empty() && start - SLACK <= end {
            let next = last_bar_within(start + row_length / 2, start + row_length);
            rows.push(start - SLACK..next - SLACK);
            start = next;
        }
        Self { rows, row_length, lines }
    }

    /// The time of the bar line with which a row starts.
    pub fn first_line(row: &Range<SongTime>) -> SongTime {
        row.start + SLACK
    }
}

/// Bar and beat lines, at least `closest` apart.
fn lines(chart: &Chart, shown: Range<SongTime>, closest: Span) -> Vec<Line> {
    let timing = if chart.timing.is_empty() { &[TimingPoint::FALLBACK] } else { &chart.timing[..] };
    let mut lines: Vec<Line> = Vec::new();
    for (index, tempo) in timing.iter().enumerate() {
        let start = if index == 0 { shown.start } else { tempo.time.max(shown.start) };
        let end = timing.get(index + 1).map_or(shown.end, |next| next.time.min(shown.end));
        let mut step = if tempo.beat() < closest { tempo.bar() } else { tempo.beat() };
        while step < closest {
            step = step * 2;
        }
        let first = -(tempo.time - start).micros().div_euclid(step.micros());
        for time in (first..).map(|count| tempo.time + step * count).take_while(|&time| time < end) {
            let is_bar = (time - tempo.time).micros() % tempo.bar().micros() == 0;
            match lines.last_mut().filter(|last| time - last.time < closest) {
                Some(last) if is_bar && !last.is_bar => *last = Line { time, is_bar },
                Some(_) => {}
                None => lines.push(Line { time, is_bar }),
            }
        }
    }
    lines
}
