//! Moving through a list that may be longer than its place.

use std::ops::Range;

use crate::client::gfx::{Gfx, Rect, Tint, WHITE};

/// The index `step` places on in a list of `count`, going round at the ends.
pub(crate) fn wrapped(index: usize, step: isize, count: usize) -> usize {
    (index as isize + step).rem_euclid(count as isize) as usize
}

/// The nearest of the `sorted` values above `value`, or with a negative `step` below it.
pub(crate) fn neighbour<T: PartialOrd + Copy>(sorted: &[T], value: T, step: isize) -> Option<T> {
    let mut others = sorted.iter().copied();
    if step > 0 { others.find(|&other| other > value) } else { others.rfind(|&other| other < value) }
}

/// The item `step` places from `current`, going round at the ends.
pub(crate) fn cycled<'a, T: PartialEq>(items: &'a [T], current: &T, step: isize) -> &'a T {
    let index = items.iter().position(|item| item == current).unwrap_or(0);
    &items[wrapped(index, step, items.len())]
}

/// The rows to draw of `count`, when `room` fit: `first` moves just enough to keep `focus` among them.
pub(crate) fn rows_in_view(first: &mut usize, focus: usize, count: usize, room: usize) -> Range<usize> {
    *first = (*first).min(focus).max((focus + 1).saturating_sub(room)).min(count.saturating_sub(room));
    *first..count.min(*first + room)
}

/// Draws where `shown` lies among `count` rows, unless all of them show.
pub(crate) fn scroll_bar(gfx: &mut Gfx, track: Rect, shown: Range<f32>, count: f32) {
    let length = shown.end - shown.start;
    if count > length {
        let height = (track.h * length / count).max(28.0);
        let top = track.y + (track.h - height) * (shown.start / (count - length)).clamp(0.0, 1.0);
        gfx.rounded(track, track.w / 2.0, WHITE.fade(0.12));
        gfx.rounded(Rect { y: top, h: height, ..track }, track.w / 2.0, WHITE.fade(0.75));
    }
}
