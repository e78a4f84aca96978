//! backdrop.
