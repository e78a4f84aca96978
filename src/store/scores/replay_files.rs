//! The replay files behind the scores.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::base::diagnostic::Problem;
use crate::base::file_name::{has_extension, safe_name};
use crate::base::hash::sha256_hex;
use crate::base::text::decode_text;
use crate::engine::replay::{EXTENSION, MAX_BYTES, Replay};
use crate::store::files::{self, write_atomically};
pub(super) use crate::store::home::FRIENDS;

/// Starts the name of a play that could not be saved. Importing it makes it the player's own again.
pub(super) const RESCUED: &str = "beatlane-unsaved ";
/// Who sent a file straight from their own folder, where it is named for the song.
const NAMELESS: &str = "Friend";
const MAX_NAME_CHARS: usize = 24;

/// A replay that came in.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ImportedReplay {
    pub player: String,
    pub title: String,
    pub is_ranked: bool,
}

pub(crate) fn is_replay(path: &Path) -> bool {
    has_extension(path, &[EXTENSION])
}

pub(crate) fn read_replay(path: &Path) -> Result<Replay, Problem> {
    Replay::from_json(&decode_text(&files::read(path, MAX_BYTES)?)).map_err(|problem| problem.in_file(path))
}

/// The map that a replay names in its first lines, which spares reading the plays of other maps.
pub(super) fn peek_source_hash(path: &Path) -> Option<String> {
    let mut start = [0; 256];
    fs::File::open(path).ok()?.read_exact(&mut start).ok()?;
    let text = String::from_utf8_lossy(&start);
    let (hash, _) = text.split_once("\"source_hash\": \"")?.1.split_once('"')?;
    (!hash.is_empty()).then(|| hash.into())
}

/// The name holds a hash of the contents, so no two plays share one and no play is kept twice.
pub(super) fn name_for(replay: &Replay, json: &str) -> String {
    let words = safe_name(&format!("{} [{}]", replay.chart.song.title, replay.chart.difficulty_label()));
    format!("{words}.{}.{EXTENSION}", &sha256_hex(json.as_bytes())[..12])
}

pub(super) fn write(folder: &Path, replay: &Replay) -> Result<PathBuf, Problem> {
    let json = replay.to_json();
    let path = folder.join(name_for(replay, &json));
    fs::create_dir_all(folder).map_err(|error| Problem::writing(folder, &error))?;
    write_atomically(&path, json.as_bytes()).map(|()| path)
}

/// The name in the replay, or else that of its file, which people can change.
pub(super) fn player(replay: &Replay, path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let name = replay.circumstances.player.as_deref().unwrap_or(&stem);
    name.chars().take(MAX_NAME_CHARS).collect()
}

/// Copies a friend's replay into `folder`, if its inputs really give its result.
pub(crate) fn import(folder: &Path, path: &Path) -> Result<ImportedReplay, Problem> {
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
    Ok(ImportedReplay { player, title: replay.chart.song.title.clone(), is_ranked: replay.is_ranked() })
}
