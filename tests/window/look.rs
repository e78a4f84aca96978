//! look.
