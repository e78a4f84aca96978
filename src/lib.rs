//! Beatlane.

// The headless build leaves out the screens, which are all that use some of the services.
#![cfg_attr(not(feature = "client"), allow(dead_code, unused_imports))]

mod arcade;
mod autoplay;
mod beatmap;
#[cfg(feature = "bench")]
#[doc(hidden)]
pub mod bench;
mod chart;
mod cli;
#[cfg(feature = "client")]
mod client;
#[cfg(feature = "client")]
mod clock;
mod content;
#[cfg(feature = "client")]
mod controls;
mod convert;
mod diagnostic;
mod escape;
mod fair;
mod files;
mod front;
mod hash;
mod input;
mod json;
mod judge;
mod library;
mod map;
mod overview;
#[cfg(feature = "client")]
mod play;
mod rating;
mod referee;
mod replay;
mod rules;
mod scores;
#[cfg(feature = "client")]
mod settings;
mod storyboard;
#[cfg(test)]
mod testing;
mod time;
#[cfg(feature = "client")]
mod view;

pub use arcade::ArcadeResult;
pub use beatmap::{Beatmap, Metadata, Mode};
pub use chart::{BossFight, Chart, Kind, Lane, Object, Song, TimingPoint, Variant};
#[doc(hidden)]
pub use cli::run_command_line;
pub use convert::convert;
pub use diagnostic::{Problem, Warning};
pub use front::{autoplay, judge};
pub use input::{Action, Input, KeyState, inputs_from_csv, inputs_to_csv};
pub use judge::{Grade, Judgement, Outcome, PlayResult};
pub use replay::{Mismatch, Replay};
pub use rules::{Modifier, Modifiers, Rules, Ruleset};
pub use time::{SongTime, Span};
