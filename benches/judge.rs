//! judge.

fn main() {}
