//! The memory that all rooms together may hold.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

/// How many quarters of the budget it may fill, so that songs never crowd out a running race.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Song = 2,
    Chart = 3,
    Inputs = 4,
}

/// Clones share it.
#[derive(Clone)]
pub(crate) struct Budget {
    held: Arc<AtomicUsize>,
    limit: usize,
}

impl Budget {
    pub fn new(limit: usize) -> Self {
        Self { held: Arc::default(), limit }
    }

    pub fn held(&self) -> usize {
        self.held.load(Ordering::Relaxed)
    }

    pub(super) fn lease(&self) -> Lease {
        Lease { budget: self.clone(), bytes: 0 }
    }
}

/// A share of the budget, which goes back when this is dropped.
pub(super) struct Lease {
    budget: Budget,
    bytes: usize,
}

impl Lease {
    /// Gives whether there was so much to spare.
    pub fn grow(&mut self, bytes: usize, purpose: Purpose) -> bool {
        let limit = self.budget.limit / 4 * purpose as usize;
        let grown = |held: usize| held.checked_add(bytes).filter(|&held| held <= limit || bytes == 0);
        let is_granted = self.budget.held.fetch_update(Ordering::Relaxed, Ordering::Relaxed, grown).is_ok();
        self.bytes += if is_granted { bytes } else { 0 };
        is_granted
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.budget.held.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}
