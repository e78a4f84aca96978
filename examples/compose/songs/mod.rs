//! The scores.

mod neon_overdrive;
mod polar_rush;
mod skyline_strut;
mod tidepool;
mod tutorial;

use crate::score::Song;

pub const ALL: [Song; 5] =
    [tidepool::SONG, skyline_strut::SONG, neon_overdrive::SONG, polar_rush::SONG, tutorial::SONG];

/// Patterns that many songs share.
const WHOLE_BAR: &str = "x--- ---- ---- ----";
const EVERY_BEAT: &str = "x...";
const BACKBEAT: &str = ".... x...";
const OFFBEAT: &str = "..x.";
const LAST_CHORD: &str = "x--- ---- ---- ---- ---- ---- .... ....";
const LAST_BASS: &str = "1--- ---- ---- ---- .... .... .... ....";
const LAST_HIT: &str = "x... .... .... .... .... .... .... ....";
