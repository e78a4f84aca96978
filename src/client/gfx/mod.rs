//! gfx.
