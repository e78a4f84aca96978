//! What a storyboard shows and sounds in a play.

pub(super) mod easing;
pub(super) mod hints;
pub(super) mod history;
pub(super) mod lifetimes;
#[cfg(test)]
mod tests;
