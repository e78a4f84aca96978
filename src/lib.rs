//! Beatlane.
