//! `beatlane render`: finds the play and its song, and reports the progress.

use std::io::{self, IsTerminal};
use std::sync::Arc;

use super::RenderArgs;
use super::launch::{open, profile};
use crate::base::console;
use crate::base::diagnostic::Problem;
use crate::cli::args::MapArgs;
use crate::cli::{Status, output};
use crate::client::app::Screen;
use crate::client::context::{Context, Scope};
use crate::client::screens::render::{self, Order, Video};
use crate::client::screens::watch;
use crate::engine::referee::Referee;
use crate::engine::replay::Replay;
use crate::engine::rules::Modifier;
use crate::engine::{autoplay, whole_play};
use crate::store::files;
use crate::store::map::Map;
use crate::store::scores::{is_replay, read_replay};

pub fn run(args: RenderArgs) -> Result<Status, Problem> {
    let (mut profile, modifiers) = (profile(&args.rules, &args.look)?, args.rules.modifiers()?);
    profile.overrides.is_mute = true;
    let video = Video { file: args.output.clone(), size: args.size, fps: args.fps };
    video.check()?;
    if let Some(folder) = Some(files::folder_of(&video.file)).filter(|folder| !folder.is_dir()) {
        return Err(
            Problem::new("there is no such folder for -o", "create it, or choose another").in_file(folder)
        );
    }
    let (from, to) = (args.from, args.to);
    let screen = move |replay: Replay, map: Option<Map>| -> Box<dyn Screen> {
        let next = move |context: &mut Context, replay, media| {
            render::open(context, Order { replay, from, to, video, progress: Box::new(progress()) }, media)
        };
        watch::with_media(replay, map, next)
    };
    if is_replay(&args.map.path) {
        let replay = read_replay(&args.map.path)?;
        let song = args.song.map(|path| song_of(&replay, MapArgs { path, ..args.map })).transpose()?;
        let scope = if song.is_some() { Scope::Maps(Vec::new()) } else { Scope::Library };
        return open(profile, scope, move |context| {
            let map = song.or_else(|| watch::map_in_library(context, &replay));
            screen(replay, map)
        });
    }
    let map = args.map.load()?;
    autoplay::check_limit(&map.chart).map_err(|problem| problem.in_file(map.path()))?;
    open(profile, Scope::Maps(Vec::new()), move |context| {
        let modifiers = if modifiers.plays_itself() { modifiers } else { modifiers.with(Modifier::Autoplay) };
        let rules = args.rules.completed(context.rules(modifiers));
        let chart = whole_play::played_chart(&map.chart, rules.modifiers());
        let inputs = Referee::autoplay(&chart, &rules);
        screen(Replay::record(Arc::clone(&chart), rules, inputs), Some(map))
    })
}

/// Of several difficulties, the one that was played.
fn song_of(replay: &Replay, mut args: MapArgs) -> Result<Map, Problem> {
    let set = args.open_set()?;
    args.difficulty =
        args.difficulty.or((set.maps.len() > 1).then(|| replay.chart().song.difficulty.clone()));
    args.choose(&set)
}

/// A bar on a terminal, and elsewhere a line at each tenth.
fn progress() -> impl FnMut(u64, u64) {
    let (mut bar, is_terminal) = (None, io::stderr().is_terminal());
    move |done, frames| {
        bar.get_or_insert_with(|| output::progress("rendering", frames as usize)).set_position(done);
        if !is_terminal && 10 * done / frames > 10 * (done - 1) / frames {
            console::note(format_args!("rendered {done} of {frames} frames"));
        }
    }
}
