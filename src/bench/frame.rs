//! frame.

/// Runs the benchmark and prints its figures.
pub fn run() {}
