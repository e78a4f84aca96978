//! Reads what a window command names, so that mistakes are reported at once, and opens its first screen.

use std::path::PathBuf;

use super::{LookArgs, OpenArgs, PlayArgs, PreviewArgs, ScreenshotArgs, SelectArgs, WatchArgs};
use crate::base::background::Pool;
use crate::base::console;
use crate::base::diagnostic::Problem;
use crate::cli::args::{MapArgs, RuleArgs};
use crate::cli::{Status, output, wildcards};
use crate::client::app::{self, Screen, Transition};
use crate::client::context::{Context, Profile, Scope};
use crate::client::screens::play::{self, PlayRequest};
use crate::client::screens::select::{Select, Start, choose};
use crate::client::screens::{preview, screenshot, watch};
use crate::engine::chart::Level;
use crate::engine::replay;
use crate::engine::rules::{Modifier, PlaybackRate, Rules};
use crate::formats::convert::Converter;
use crate::session::play::Practice;
use crate::store::content::OwnFolder;
use crate::store::files;
use crate::store::library::Entry;
use crate::store::map::{Map, MapSet};
use crate::store::scores::{is_replay, map_key, read_replay};

pub fn select(args: SelectArgs) -> Result<Status, Problem> {
    // A file that is dragged onto the program comes with no command.
    if let Some(replay) = args.path.clone().filter(|path| is_replay(path)) {
        return watch(WatchArgs { replay });
    }
    let mut start = Start { level: args.conversion.level, ..Start::default() };
    if let Some(path) = args.path {
        let args = MapArgs { path, difficulty: args.difficulty, conversion: args.conversion };
        let set = args.open_set()?;
        // Song select is itself a choice of difficulty.
        start.is_named = !is_open_choice(&args, &set);
        start.map = Some(if start.is_named {
            // It takes the map as mapped, and makes the level itself.
            args.choose(&set)?.converted_by(set.maps[0].converter)?
        } else {
            let aim = start.level.map_or(0.0, Level::stars);
            let distance = |map: &&Map| (map.chart.stars.unwrap_or(0.0) - aim).abs();
            set.maps.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(&set.maps[0]).clone()
        });
    } else if args.conversion.converter()?.number() != Converter::NEWEST.number() {
        let cause = "the library is always converted by the newest converter";
        return Err(Problem::new(cause, "name a map beside --converter, or leave it out"));
    }
    open(Profile::load()?, Scope::Library, |context| Box::new(Select::new(context, start)))
}

pub fn open_files(OpenArgs { paths }: OpenArgs) -> Result<Status, Problem> {
    match &wildcards::expanded(paths)[..] {
        [replay] if is_replay(replay) => watch(WatchArgs { replay: replay.clone() }),
        paths => {
            let paths = paths.to_vec();
            open(Profile::load()?, Scope::Library, |context| {
                let select = Box::new(Select::new(context, Start::default()));
                paths.into_iter().for_each(|path| context.library.import(path));
                select
            })
        }
    }
}

pub fn play(args: PlayArgs) -> Result<Status, Problem> {
    let mut profile = profile(&args.rules, &args.look)?;
    (profile.overrides.frame_cap, profile.overrides.owes_a_result) = (args.fps, args.exit);
    profile.overrides.pitch = args.pitch;
    let mut modifiers = args.rules.modifiers()?;
    if args.auto && !modifiers.plays_itself() {
        modifiers = modifiers.with(Modifier::Autoplay);
    }
    args.record.iter().try_for_each(|path| output::check_replaceable(path, replay::EXTENSION))?;
    if let Some(folder) = args.record.as_deref().map(files::folder_of).filter(|folder| !folder.is_dir()) {
        return Err(Problem::new("there is no such folder for --record", "create it, or choose another")
            .in_file(folder));
    }
    let rate = Rules { rate: args.rules.rate(), ..Rules::new(modifiers.clone()) }.steady_rate();
    with_map(profile, &args.map, rate, own_boards, move |context, map| {
        let from = args.from.map(|from| Practice::leaving_something(&map.chart, from));
        if let Some(last) = from.filter(|_| from != args.from) {
            let cause =
                format!("--from is past the last object, so practice starts there, at {}", last.clock_form());
            context.report(&Problem::new(cause, "give an earlier time").in_file(map.path()));
        }
        let mut request = PlayRequest::new(map, args.rules.completed(context.rules(modifiers)));
        (request.practice, request.record) = (from.map(Practice::new), args.record);
        if args.exit {
            request = request
                .then(|_, replay, _| Transition::Quit(console::print_json(&replay.result().with_lamp())));
        }
        Box::new(play::open(request))
    })
}

pub fn watch(args: WatchArgs) -> Result<Status, Problem> {
    let replay = read_replay(&args.replay)?;
    open(Profile::load()?, Scope::Library, |context| watch::open_with_library(context, replay))
}

pub fn preview(mut args: PreviewArgs) -> Result<Status, Problem> {
    let folder_at = |path: &PathBuf| {
        let cause = "it holds no avatar.toml, skin.toml or environment.toml";
        OwnFolder::at(path).ok_or_else(|| Problem::new(cause, "make one with `beatlane new`").in_file(path))
    };
    let mut folders = args.with.iter().map(folder_at).collect::<Result<Vec<_>, _>>()?;
    let alone = OwnFolder::at(&args.map.path);
    if alone.is_some() {
        // It has every kind of object, and a boss.
        args.map.path = "bundled:tutorial".into();
    }
    let setting = preview::Setting { from: args.from, is_of_content: alone.is_some(), folders: Vec::new() };
    folders.splice(..0, alone);
    let first = move |_: &mut Context, map| -> Box<dyn Screen> {
        Box::new(preview::open(map, preview::Setting { folders, ..setting }))
    };
    with_map(Profile::load()?, &args.map, PlaybackRate::NORMAL, |_| Scope::Maps(Vec::new()), first)
}

pub fn screenshot(args: ScreenshotArgs) -> Result<Status, Problem> {
    let (mut profile, modifiers) = (profile(&args.rules, &args.look)?, args.rules.modifiers()?);
    profile.overrides.is_mute = true;
    output::check_replaceable(&args.output, "png")?;
    let map = args.map.load()?;
    crate::engine::autoplay::check_limit(&map.chart).map_err(|problem| problem.in_file(map.path()))?;
    open(profile, Scope::Maps(Vec::new()), move |context| {
        let modifiers = if modifiers.plays_itself() { modifiers } else { modifiers.with(Modifier::Autoplay) };
        let rules = args.rules.completed(context.rules(modifiers));
        Box::new(screenshot::Screenshot { map, rules, time: args.at, size: args.size, file: args.output })
    })
}

pub(super) fn profile(rules: &RuleArgs, look: &LookArgs) -> Result<Profile, Problem> {
    let mut profile = Profile::load()?;
    let content = &profile.content;
    profile.overrides.avatar = rules.avatar.as_ref().map(|name| content.avatar(name)).transpose()?;
    profile.overrides.environment =
        look.environment.as_ref().map(|name| content.environment(name)).transpose()?;
    let of_avatar = profile.overrides.avatar.iter().flat_map(|avatar| &avatar.warnings);
    for warning in of_avatar.chain(profile.overrides.environment.iter().flat_map(|chosen| &chosen.warnings)) {
        if !profile.problems.contains(warning) {
            profile.problems.push(warning.clone());
        }
    }
    Ok(profile)
}

/// Opens `first` on the map that is meant. Where that is not clear, the window offers the choice.
fn with_map(
    profile: Profile,
    args: &MapArgs,
    rate: PlaybackRate,
    scope: fn(&MapSet) -> Scope,
    first: impl FnOnce(&mut Context, Map) -> Box<dyn Screen> + 'static,
) -> Result<Status, Problem> {
    let set = args.open_set()?;
    let scope = scope(&set);
    if is_open_choice(args, &set) {
        let (converter, level) = (args.conversion.converter()?, args.conversion.level);
        let offers = Pool::SHARED.map(set.maps, |map| Ok((Entry::of(&map), map.converted_by(converter)?)));
        let offers = offers.into_iter().collect::<Result<_, Problem>>()?;
        return open(profile, scope, move |context| {
            choose(context, offers, level, rate, |context, map| Transition::Replace(first(context, map)))
        });
    }
    let map = args.choose(&set)?;
    open(profile, scope, |context| first(context, map))
}

fn own_boards(set: &MapSet) -> Scope {
    Scope::Maps(set.maps.iter().map(|map| map_key(&map.chart)).collect())
}

fn is_open_choice(args: &MapArgs, set: &MapSet) -> bool {
    args.difficulty.is_none() && set.maps.len() > 1
}

pub(super) fn open(
    profile: Profile,
    scope: Scope,
    first: impl FnOnce(&mut Context) -> Box<dyn Screen> + 'static,
) -> Result<Status, Problem> {
    app::run(profile, scope, first).map(|()| Status::Fine)
}
