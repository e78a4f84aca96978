//! Beatlane is a two-lane rhythm action game that turns any osu! beatmap into a run. This library is the part
//! of it that needs no window: it reads a beatmap, converts it to a chart, and judges a play of that chart.
//!
//! The judge is exact. A result is a pure function of chart, rules and inputs, computed in integers, so it is
//! the same on every platform, and a [`Replay`] keeps its result for ever.
//!
//! ```
//! use beatlane::{Beatmap, Grade, Replay, Rules};
//!
//! let beatmap = Beatmap::parse(&std::fs::read("beatmaps/tidepool/normal.osu")?)?;
//! let chart = beatlane::convert(&beatmap);
//! let rules = Rules::new("hidden,double-time".parse()?);
//! let inputs = beatlane::autoplay(&chart, &rules);
//! let replay = beatlane::judge(&chart, &rules, &inputs);
//! assert_eq!(replay.result().grade, Grade::SS);
//!
//! // A replay carries its chart, so it is its own golden score.
//! Replay::from_json(&replay.to_json())?.verify()?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A chart and its inputs can also be written by hand:
//!
//! ```
//! use beatlane::{Chart, Kind, Lane, Object, Rules, Ruleset, SongTime};
//!
//! let chart = Chart::new(vec![Object::new(SongTime::from_ms(1000), Kind::BossAttack { lane: Lane::Air })])?;
//! let (inputs, _warnings) = beatlane::inputs_from_csv("1080,air,press", Ruleset::Classic)?;
//! let replay = beatlane::judge(&chart, &Rules::default(), &inputs);
//! assert_eq!((replay.result().great, replay.result().score), (1, 500));
//! # Ok::<(), beatlane::Problem>(())
//! ```
//!
//! Depend on it with `default-features = false` to leave out the window and the sound, and with them every
//! system library. Bad input gives a [`Problem`], never a panic.

#![cfg_attr(
    web,
    allow(
        dead_code,
        unused_imports,
        reason = "what only the commands use; the desktop's build checks these"
    )
)]

mod base;
#[cfg(feature = "bench")]
#[doc(hidden)]
pub mod bench;
#[cfg(not(web))]
mod cli;
#[cfg(feature = "client")]
mod client;
mod engine;
mod formats;
mod race;
#[cfg(feature = "client")]
mod session;
mod store;
#[cfg(test)]
mod testing;
#[cfg(web)]
mod web;

pub use base::diagnostic::{Problem, Warning};
pub use base::time::{SongTime, Span};
#[cfg(not(web))]
#[doc(hidden)]
pub use cli::run_command_line;
pub use engine::chart::{BossFight, Chart, Kind, Lane, Level, Object, Song, TimingPoint, Variant};
pub use engine::input::{Action, Input, KeyState, inputs_from_csv, inputs_to_csv};
pub use engine::judge::{ArcadeResult, Grade, Judgement, Lamp, Outcome, PlayResult};
pub use engine::replay::{Mismatch, Replay};
pub use engine::rules::{Modifier, Modifiers, PlaybackRate, Rules, Ruleset};
pub use engine::whole_play::{autoplay, judge};
pub use formats::convert::{Converter, convert};
pub use formats::osu::beatmap::{Beatmap, Metadata, Mode};
#[cfg(web)]
#[doc(hidden)]
pub use web::run_in_page;
