//! What a run notes about some of a chart's objects or fights.

use std::collections::BTreeMap;

/// By index. It remembers the order of its changes, so that it can return to an earlier state cheaply.
#[derive(Clone, Debug)]
pub(super) struct Notes<T> {
    latest: BTreeMap<usize, T>,
    changed: Vec<usize>,
}

impl<T> Default for Notes<T> {
    fn default() -> Self {
        Self { latest: BTreeMap::new(), changed: Vec::new() }
    }
}

impl<T: Copy> Notes<T> {
    pub fn get(&self, index: usize) -> Option<T> {
        self.latest.get(&index).copied()
    }

    pub fn insert(&mut self, index: usize, note: T) {
        self.latest.insert(index, note);
        self.changed.push(index);
    }

    /// `earlier` is a state that these have been in.
    pub fn returned_to(mut self, earlier: &Self) -> Self {
        for index in self.changed.drain(earlier.changed.len()..) {
            match earlier.get(index) {
                Some(note) => self.latest.insert(index, note),
                None => self.latest.remove(&index),
            };
        }
        self
    }
}
