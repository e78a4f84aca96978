//! fair.
