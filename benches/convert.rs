//! convert.

fn main() {}
