//! The replay files behind the scores.

use std::io::Read;
use std::path::{Path, PathBuf};

use super::{Scores, Unranked, map_key};
use crate::base::diagnostic::Problem;
use crate::base::file_name::{has_extension, safe_name};
use crate::base::hash::sha256_hex;
use crate::base::text::decode_text;
use crate::base::wall_clock;
use crate::engine::replay::{EXTENSION, MAX_BYTES, Replay};
use crate::store::choices::MAX_NAME_CHARS;
use crate::store::disk;
use crate::store::files::{self, write_atomically};
pub(super) use crate::store::home::FRIENDS;

/// Starts the name of a play that could not be saved. Importing it makes it the player's own again.
pub(super) const RESCUED: &str = "beatlane-unsaved ";
/// Starts the name of the player's own play in a race, whose chart was the host's.
const RACED: &str = "beatlane-race ";
/// Who sent a file straight from their own folder, where it is named for the song.
const NAMELESS: &str = "Friend";
const HASH_DIGITS: usize = 12;

/// How a replay came to be among the scores, which decides how far its chart is trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Provenance {
    /// The game wrote it, and it is as it was then.
    Saved,
    /// Put among the player's own by hand, or changed there. It ranks unless its map shows it wrong.
    Placed,
    /// The player's own with a chart from elsewhere: rescued and imported, or raced. It waits for its map.
    Unproven,
    Friend,
}

/// A replay that came in.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ImportedReplay {
    pub player: String,
    pub title: String,
    source_hash: String,
    /// Its copy.
    path: PathBuf,
}

impl ImportedReplay {
    /// What to tell the player, once `scores` has read and checked it.
    pub fn outcome(&self, scores: &Scores) -> String {
        let unranked = scores.find(&self.source_hash, &self.path).and_then(|score| score.unranked);
        let note = unranked.map_or(String::new(), |why| format!(", which is not ranked: {}", why.reason()));
        format!("Imported the replay by {} of {}{note}", self.player, self.title)
    }
}

pub(crate) fn is_replay(path: &Path) -> bool {
    has_extension(path, &[EXTENSION])
}

pub(crate) fn read_replay(path: &Path) -> Result<Replay, Problem> {
    parse(&files::read(path, MAX_BYTES)?, path)
}

fn parse(bytes: &[u8], path: &Path) -> Result<Replay, Problem> {
    Replay::from_json(&decode_text(bytes)).map_err(|problem| problem.in_file(path))
}

/// Reads one of those in `folder`.
pub(super) fn read_kept(folder: &Path, path: &Path) -> Result<(Replay, Provenance), Problem> {
    let bytes = files::read(path, MAX_BYTES)?;
    let (replay, name) = (parse(&bytes, path)?, path.file_name().unwrap_or_default().to_string_lossy());
    // The game writes a name only into a replay that is sent or received.
    let provenance = if path.starts_with(folder.join(FRIENDS)) || replay.circumstances.player.is_some() {
        Provenance::Friend
    } else if name.starts_with(RESCUED) || name.starts_with(RACED) {
        Provenance::Unproven
    } else if name.ends_with(&ending(&bytes)) {
        Provenance::Saved
    } else {
        Provenance::Placed
    };
    Ok((replay, provenance))
}

fn ending(contents: &[u8]) -> String {
    format!(".{}.{EXTENSION}", &sha256_hex(contents)[..HASH_DIGITS])
}

/// The map that a replay names in its first lines, which spares reading the plays of other maps.
pub(super) fn peek_source_hash(path: &Path) -> Option<String> {
    let mut start = [0; 256];
    disk::File::open(path).ok()?.read_exact(&mut start).ok()?;
    let text = String::from_utf8_lossy(&start);
    let (hash, _) = text.split_once("\"source_hash\": \"")?.1.split_once('"')?;
    (!hash.is_empty()).then(|| hash.into())
}

/// The name holds a hash of the contents, so no two plays share one and no play is kept twice.
pub(super) fn name_for(replay: &Replay, json: &str) -> String {
    safe_name(&format!("{} [{}]", replay.chart.song.title, replay.chart.difficulty_label()))
        + &ending(json.as_bytes())
}

/// `prefix` goes before its usual name.
pub(super) fn write(folder: &Path, prefix: &str, replay: &Replay) -> Result<PathBuf, Problem> {
    let json = replay.to_json();
    let path = folder.join(format!("{prefix}{}", name_for(replay, &json)));
    disk::create_dir_all(folder).map_err(|error| Problem::writing(folder, &error))?;
    write_atomically(&path, json.as_bytes()).map(|()| path)
}

/// Leaves a copy of a play on what may be another disk, and adds to `problem` where.
pub(super) fn rescue(replay: &Replay, mut problem: Problem) -> Problem {
    let json = replay.to_json();
    // A page has no temporary folder, and offers as a download what it cannot store.
    let folder = if cfg!(web) { "/unsaved".into() } else { std::env::temp_dir() };
    let path = folder.join(format!("{RESCUED}{}", name_for(replay, &json)));
    problem.cause = format!("this play is not saved yet: {}", problem.cause);
    if write_atomically(&path, json.as_bytes()).is_ok() {
        problem.fix += &format!(", or you can import {}", path.display());
    }
    problem
}

/// Dates and keeps a play from a race: a friend's if it has a player's name, and else the player's own.
pub(crate) fn keep_raced(folder: &Path, mut replay: Replay) -> Result<(), Problem> {
    replay.circumstances.played_at = Some(wall_clock::seconds_now());
    match replay.circumstances.player {
        Some(_) => write(&folder.join(FRIENDS), "", &replay),
        None => write(folder, RACED, &replay).map_err(|problem| rescue(&replay, problem)),
    }
    .map(drop)
}

/// Writes a copy for a friend into `outbox`, under the name of whoever played it.
#[cfg(feature = "client")]
pub(crate) fn share(outbox: &Path, mut replay: Replay, player: &str) -> Result<PathBuf, Problem> {
    replay.circumstances.player = Some(player.into());
    write(outbox, &format!("{} - ", safe_name(player)), &replay)
}

/// The name in the replay, or else that of its file, which people can change.
pub(super) fn player(replay: &Replay, path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let name = replay.circumstances.player.as_deref().unwrap_or(&stem);
    if name.trim().is_empty() || name.trim().eq_ignore_ascii_case("you") {
        return NAMELESS.into();
    }
    name.chars().take(MAX_NAME_CHARS).collect()
}

/// Copies a friend's replay into `folder`, if its inputs really give its result.
pub(crate) fn import(folder: &Path, path: &Path) -> Result<ImportedReplay, Problem> {
    let mut replay = read_replay(path)?;
    if replay.verify().is_err() {
        let fix =
            "ask for the file again; `beatlane verify` shows what differs, and `beatlane watch` the play";
        return Err(Problem::new(Unranked::WrongResult.reason(), fix));
    }
    let (name, named_player) =
        (path.file_name().unwrap_or_default().to_string_lossy(), player(&replay, path));
    let is_named = replay.circumstances.player.take().is_some();
    let usual_name = name_for(&replay, &replay.to_json());
    let (player, path) = if disk::exists(&folder.join(&usual_name)) {
        ("you".into(), folder.join(usual_name))
    } else if name.starts_with(RESCUED) {
        ("you".into(), write(folder, RESCUED, &replay)?)
    } else {
        let player = if !is_named && name == usual_name { NAMELESS.into() } else { named_player };
        replay.circumstances.player = Some(player.clone());
        (player, write(&folder.join(FRIENDS), "", &replay)?)
    };
    Ok(ImportedReplay {
        player,
        title: replay.chart.song.title.clone(),
        source_hash: map_key(&replay.chart),
        path,
    })
}
