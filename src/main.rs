//! The `beatlane` command.

fn main() {}
