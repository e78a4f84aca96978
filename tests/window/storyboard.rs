//! storyboard.
