//! beatmap.
