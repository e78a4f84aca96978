//! The replay files behind the scores.

use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::base::diagnostic::Problem;
use crate::base::hash::sha256_hex;
use crate::engine::replay::{EXTENSION, Replay};
use crate::store::library::{Imported, file_name};
use crate::store::map_files::{read_replay, write_atomically};

/// The folder, inside that of the replays, of those that others played.
pub(super) const FRIENDS: &str = "friends";
/// Starts the name of a play that could not be saved. Importing it makes it the player's own again.
const RESCUED: &str = "beatlane-unsaved ";
/// Who sent a file straight from their own folder, where it is named for the song.
const NAMELESS: &str = "Friend";
const MAX_NAME_CHARS: usize = 24;

/// The name holds a hash of the contents, so no two plays share one and no play is kept twice.
fn name_for(replay: &Replay, json: &str) -> String {
    let song = &replay.chart.song;
    let words = file_name(&format!("{} [{}]", song.title, song.difficulty));
    format!("{words}.{}.{EXTENSION}", &sha256_hex(json.as_bytes())[..12])
}

pub(super) fn write(folder: &Path, replay: &Replay) -> Result<PathBuf, Problem> {
    let json = replay.to_json();
    let path = folder.join(name_for(replay, &json));
    fs::create_dir_all(folder).map_err(|error| Problem::writing(folder, &error))?;
    write_atomically(&path, json.as_bytes()).map(|()| path)
}

/// Leaves a copy of a play on what may be another disk, and adds to `problem` where.
pub(super) fn rescue(replay: &Replay, mut problem: Problem) -> Problem {
    let json = replay.to_json();
    let path = env::temp_dir().join(format!("{RESCUED}{}", name_for(replay, &json)));
    problem.cause = format!("this play is not saved yet: {}", problem.cause);
    problem.fix += "; the game tries again after the next play and when it ends";
    if write_atomically(&path, json.as_bytes()).is_ok() {
        problem.fix += &format!(", or you can import {}", path.display());
    }
    problem
}

/// The name in the replay, or else that of its file, which people can change.
pub(super) fn player(replay: &Replay, path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let name = replay.circumstances.player.as_deref().unwrap_or(&stem);
    name.chars().take(MAX_NAME_CHARS).collect()
}

/// Copies a friend's replay into `folder`, if its inputs really give its result.
pub(crate) fn import(folder: &Path, path: &Path) -> Result<Imported, Problem> {
    let mut replay = read_replay(path)?;
    if replay.verify().is_err() {
        let cause = "its inputs do not give the result that it states";
        return Err(Problem::new(cause, "ask for the file again; `beatlane verify` shows what differs"));
    }
    let (name, usual_name) =
        (path.file_name().unwrap_or_default().to_string_lossy(), name_for(&replay, &replay.to_json()));
    let is_own = folder.join(&usual_name).exists() || name.starts_with(RESCUED);
    let player = match &replay.circumstances.player {
        _ if is_own => "you".into(),
        None if name == usual_name => NAMELESS.into(),
        _ => player(&replay, path),
    };
    if is_own {
        write(folder, &replay)?;
    } else {
        replay.circumstances.player = Some(player.clone());
        write(&folder.join(FRIENDS), &replay)?;
    }
    Ok(Imported::Replay { player, title: replay.chart.song.title.clone(), is_ranked: replay.is_ranked() })
}
