//! The stretches in which nothing has to be done, where saw blades and pickups can go.

use super::Placed;
use crate::base::time::{SongTime, Span};
use crate::engine::chart::Lane;

#[derive(Clone, Copy, Debug)]
pub(super) struct Gap {
    pub start: SongTime,
    pub end: SongTime,
    /// The lane in which the last press leaves the runner, where that is certain.
    pub runner: Option<Lane>,
    /// The source line of the object before it, and how many objects come before it.
    pub line: u32,
    pub objects_before: usize,
}

impl Gap {
    pub fn length(&self) -> Span {
        self.end - self.start
    }
}

/// The gaps of at least `shortest` between the objects, which are sorted by time.
pub(super) fn between(placed: &[Placed], shortest: Span) -> impl Iterator<Item = Gap> {
    let (mut start, mut runner) = (SongTime::DAWN, None);
    placed.windows(2).enumerate().filter_map(move |(index, pair)| {
        let (object, end) = (pair[0].object, pair[1].object.time);
        if object.end() >= start {
            runner = object.lane().filter(|_| object.is_target() && object.end() > start);
            start = object.end();
        }
        (end - start >= shortest).then_some(Gap {
            start,
            end,
            runner,
            line: pair[0].origin.line,
            objects_before: index + 1,
        })
    })
}
