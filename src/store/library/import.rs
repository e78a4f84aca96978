//! Brings an archive, a folder, a map or a friend's replay into the library.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::source::Source;
use super::{absolute, collections};
use crate::base::console::count;
use crate::base::diagnostic::Problem;
use crate::base::escape;
use crate::base::file_name::safe_name;
use crate::engine::chart::Song;
use crate::formats::convert::Converter;
use crate::formats::table;
use crate::store::backup;
use crate::store::choices::Choices;
use crate::store::disk::{self, File};
use crate::store::files::{self, Scratch, Stamp, find_below};
use crate::store::home::Home;
use crate::store::lazer;
use crate::store::map::Map;
use crate::store::map_files::{Location, PackedSet, each_set, is_archive};
use crate::store::scores::{self, ImportedReplay, Scores};

/// Something that came in.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Imported {
    /// `hash` is that of its first difficulty.
    Maps {
        title: String,
        difficulties: usize,
        hash: String,
        is_new: bool,
    },
    Folder {
        path: PathBuf,
        files: usize,
    },
    Lazer {
        path: PathBuf,
        sets: usize,
        collections: usize,
    },
    Collections {
        path: PathBuf,
        collections: usize,
    },
    Replay(ImportedReplay),
    /// What was new in an export.
    Export(backup::Tally),
}

impl Imported {
    /// What to tell the player. `scores` has read and checked the replays that came in.
    pub fn outcome(&self, scores: &Scores) -> String {
        let text = match self {
            Self::Maps { title, is_new: false, .. } => format!("{title} is in the library already"),
            Self::Maps { title, difficulties: 1, .. } => format!("Imported {title}: 1 difficulty"),
            Self::Maps { title, difficulties, .. } => {
                format!("Imported {title}: {difficulties} difficulties")
            }
            Self::Folder { path, files: 1 } => format!("Added {}: 1 map file, read in place", path.display()),
            Self::Folder { path, files } => {
                format!("Added {}: {files} map files, read in place", path.display())
            }
            Self::Lazer { path, sets, collections } => {
                let (sets, collections) = (count(*sets, "set"), count(*collections, "collection"));
                format!(
                    "Added osu!lazer's library in {}: {sets} and {collections}, read in place",
                    path.display()
                )
            }
            Self::Collections { path, collections } => {
                format!("Added {}: {}, read in place", path.display(), count(*collections, "collection"))
            }
            Self::Replay(replay) => replay.outcome(scores),
            Self::Export(tally) => format!("Imported {}", tally.words()),
        };
        escape::terminal(&text).into()
    }
}

/// Files are copied or noted down, and never changed. A scan then finds them.
pub(super) fn import(home: &Home, path: &Path) -> Vec<Result<Imported, Problem>> {
    let outcomes = match disk::metadata(path) {
        Err(error) => vec![Err(Problem::reading(path, &error))],
        Ok(_) if lazer::data_folder(path).is_some() => vec![import_lazer(home, path)],
        Ok(metadata) if metadata.is_file() && path.ends_with(lazer::DATABASE) => {
            vec![import_lazer(home, files::folder_of(path))]
        }
        Ok(metadata) if metadata.is_file() && collections::is_named_so(path) => {
            vec![import_collections(home, path)]
        }
        #[cfg(web)]
        Ok(metadata) if metadata.is_dir() => import_copy(home, path),
        Ok(metadata) if metadata.is_dir() => import_folder(home, path),
        Ok(_) if backup::is_export(path) => match backup::restore(home, path) {
            Ok((tally, problems)) => {
                problems.into_iter().map(Err).chain([Ok(Imported::Export(tally))]).collect()
            }
            Err(problem) => vec![Err(problem)],
        },
        Ok(metadata) if metadata.is_file() && is_archive(path) => import_archive(home, path),
        Ok(metadata) if metadata.is_file() && table::is_map(path) => vec![import_map(home, path)],
        Ok(metadata) if metadata.is_file() && scores::is_replay(path) => {
            vec![scores::import(&home.replays(), path).map(Imported::Replay)]
        }
        Ok(_) => vec![Err(Problem::new(
            "this kind of file cannot be imported",
            "choose an .osz, .olz, .mdm or .zip archive, a .osu or .bms map, a .blr replay, or a folder of them",
        ))],
    };
    outcomes.into_iter().map(|outcome| outcome.map_err(|problem| problem.in_file(path))).collect()
}

fn import_folder(home: &Home, folder: &Path) -> Vec<Result<Imported, Problem>> {
    let is_wanted =
        |path: &Path| table::holds_maps(path) || scores::is_replay(path) || path.ends_with(lazer::DATABASE);
    let found = find_below(folder, is_wanted).into_iter().flatten();
    let (mut replays, maps): (Vec<_>, Vec<_>) = found.partition(|path| scores::is_replay(path));
    // A folder that holds the data folder must not turn the player's own plays into a friend's.
    if let Ok(own) = absolute(&home.replays()) {
        replays.retain(|path| !absolute(path).is_ok_and(|path| path.starts_with(&own)));
    }
    let mut outcomes: Vec<_> = replays.iter().flat_map(|path| import(home, path)).collect();
    if !maps.is_empty() {
        outcomes.push(note_down(home, folder).map(|(path, _)| Imported::Folder { path, files: maps.len() }));
    }
    if outcomes.is_empty() {
        let fix = "choose a folder with maps in it, such as osu!'s Songs or osu!lazer's data folder";
        outcomes.push(Err(Problem::new("it holds no .osu, .osz, .olz, .bms, .mdm or .blr file", fix)));
    }
    outcomes
}

/// A browser cannot read a folder in place, so the set in it becomes an archive.
#[cfg(web)]
fn import_copy(home: &Home, folder: &Path) -> Vec<Result<Imported, Problem>> {
    let import = |archive: Scratch| {
        import_set(home, &PackedSet { file: archive.path(), name: &folder.with_added_extension("osz") })
    };
    vec![super::dropped::packed(folder).and_then(import)]
}

/// The folder that is noted down is the one that was named, so that a library is followed when lazer moves it.
fn import_lazer(home: &Home, folder: &Path) -> Result<Imported, Problem> {
    let data = lazer::data_folder(folder).unwrap_or_else(|| folder.into());
    let contents = lazer::contents(&data)?.ok_or_else(|| lazer::busy(&data))?;
    let (path, _) = note_down(home, folder)?;
    Ok(Imported::Lazer { path, sets: contents.sets.len(), collections: contents.collections.len() })
}

fn import_collections(home: &Home, path: &Path) -> Result<Imported, Problem> {
    let collections = collections::read(path)?.len();
    Ok(Imported::Collections { path: note_down(home, path)?.0, collections })
}

/// Gives the path as it is kept, and whether it is new.
fn note_down(home: &Home, path: &Path) -> Result<(PathBuf, bool), Problem> {
    let path = absolute(path)?;
    let imported = Choices::load(&home.choices())?.imported;
    let known = imported.into_iter().find(|known| files::identity(known) == files::identity(&path));
    let (is_new, path) = (known.is_none(), known.unwrap_or(path));
    Choices::update(&home.choices(), |choices| _ = choices.imported.insert(path.clone()))?;
    Ok((path, is_new))
}

/// Each set of a pack becomes an archive of its own, as if it had come alone.
fn import_archive(home: &Home, path: &Path) -> Vec<Result<Imported, Problem>> {
    let mut outcomes = Vec::new();
    each_set(path, &home.songs(), &mut |set| outcomes.push(set.and_then(|set| import_set(home, &set))));
    outcomes
}

fn import_set(home: &Home, &PackedSet { file, name }: &PackedSet<'_>) -> Result<Imported, Problem> {
    let source = Source::of_set(&Location::Archive(file.into()), Stamp::default());
    keep_if_sound(source, || Ok(copy_archive(file, name, &home.songs())?.1)).map_err(|problem| {
        let [file, name] = [file, name].map(|path| path.display().to_string());
        Problem { file: problem.file.map(|at| at.replacen(&file, &name, 1)), ..problem }
    })
}

/// Imports an archive that a race's host has sent, if it holds the map of `song`, and opens that.
pub(crate) fn import_received(home: &Home, archive: &[u8], song: &Song) -> Result<Map, Problem> {
    let (songs, name) =
        (home.songs(), format!("{} - {}.osz", song.artist, song.title).replace(['/', '\\'], "_"));
    let scratch = Scratch::new(&songs)?;
    scratch.file().write_all(archive).map_err(|error| Problem::writing(&songs, &error))?;
    let source = Source::of_set(&Location::Archive(scratch.path().into()), Stamp::default());
    let Some(entry) = source.entries.iter().find(|entry| entry.hash == song.source_hash) else {
        let cause = "what the host has sent does not hold the map that is raced";
        return Err(Problem::new(cause, "race without music, or ask for another song").in_file(name));
    };
    let (copy, _) = copy_archive(scratch.path(), name.as_ref(), &songs)?;
    Map::load(&Location::Archive(copy).open()?, &entry.name, Converter::NEWEST)
}

fn import_map(home: &Home, path: &Path) -> Result<Imported, Problem> {
    let source = Source::read(&absolute(path)?, Stamp::default());
    keep_if_sound(source, || note_down(home, path).map(|(_, is_new)| is_new))
}

/// `keep` gives whether the source is new. It is called only if at least one map can be read.
fn keep_if_sound(source: Source, keep: impl FnOnce() -> Result<bool, Problem>) -> Result<Imported, Problem> {
    let Source { entries, broken, .. } = source;
    let Some(first) = entries.first() else {
        return Err(broken.into_iter().next().expect("a source with no map has a reason"));
    };
    let title = format!("{} - {}", first.artist, first.title);
    Ok(Imported::Maps { title, difficulties: entries.len(), hash: first.hash.clone(), is_new: keep()? })
}

/// Archives stay packed, so no entry's name ever becomes a path. Gives the copy, and whether it is new.
///
/// A copy is dated by its last import, which decides between the versions of a set.
fn copy_archive(path: &Path, name: &Path, songs: &Path) -> Result<(PathBuf, bool), Problem> {
    let reading = |error| Problem::reading(path, &error);
    let writing = |error| Problem::writing(songs, &error);
    let own = fingerprint(path).map_err(reading)?;
    let ending = format!(".{own}.osz");
    disk::create_dir_all(songs).map_err(writing)?;
    let mut copies = disk::read_dir(songs).map_err(writing)?.flatten().map(|file| file.path());
    let name = safe_name(&name.file_stem().unwrap_or_default().to_string_lossy()) + &ending;
    let copy =
        copies.find(|file| file.to_string_lossy().ends_with(&ending)).unwrap_or_else(|| songs.join(name));
    // One that is there, but damaged, is made again.
    let is_new = !fingerprint(&copy).is_ok_and(|found| found == own);
    if is_new {
        files::write_atomically(&copy, File::open(path).map_err(reading)?)?;
    }
    let _ = disk::touch(&copy);
    Ok((copy, is_new))
}

/// Reads in pieces, since an archive with a video may be larger than the memory to spare.
fn fingerprint(path: &Path) -> io::Result<String> {
    let (mut file, mut hasher, mut piece) = (File::open(path)?, Sha256::new(), vec![0; 1 << 16]);
    while let length @ 1.. = file.read(&mut piece)? {
        hasher.update(&piece[..length]);
    }
    Ok(hasher.finalize()[..6].iter().map(|byte| format!("{byte:02x}")).collect())
}
