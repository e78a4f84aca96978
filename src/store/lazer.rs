//! osu!lazer's data folder, read in place. Nothing there is written or locked, and lazer may be running.
//!
//! Only `storage.ini`, `client.realm` and `files/` are looked at. A set is known by the path
//! `client.realm/KEY`, as if the database were a folder.

use std::fs::{self, File};
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use super::files::{self, MIB, Stamp};
use crate::base::diagnostic::Problem;
use crate::base::hash::hex;
use crate::base::text::decode_text;
use crate::formats::osu::lazer::{self, Contents};
use crate::formats::realm::{Fault, HEADER_BYTES, Key};

pub(crate) const DATABASE: &str = "client.realm";
const FILES: &str = "files";
const ATTEMPTS: usize = 6;
/// Most nodes are smaller, and lie far from the next one that is needed.
const BUFFER_BYTES: usize = 1024;
const EXPORT_INSTEAD: &str = "update Beatlane, or export your maps from osu!lazer instead: right-click one, \
    choose Edit, then File, Export, and import the .osz or .olz";

/// The folder that holds the data, if `folder` is lazer's. A library that was moved leaves its new place behind.
pub(crate) fn data_folder(folder: &Path) -> Option<PathBuf> {
    moved_to(folder).or_else(|| folder.join(DATABASE).is_file().then(|| folder.into()))
}

fn moved_to(folder: &Path) -> Option<PathBuf> {
    let file = Some(folder.join("storage.ini")).filter(|file| file.is_file())?;
    decode_text(&files::read(&file, MIB).ok()?).lines().find_map(|line| {
        let (key, value) = line.split_once('=')?;
        (key.trim() == "FullPath" && !value.trim().is_empty()).then(|| folder.join(value.trim()))
    })
}

/// The data folder and the key, if this is the path of a set.
pub(crate) fn split_set_path(path: &Path) -> Option<(&Path, Key)> {
    let key = path.file_name()?.to_str()?.parse().ok()?;
    Some((path.parent().filter(|database| database.ends_with(DATABASE))?.parent()?, key))
}

/// Every commit changes the header, also where writes through a memory map leave the file's time alone.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Version(Stamp, Vec<u8>);

impl Version {
    pub fn of(folder: &Path) -> Result<Self, Problem> {
        let (path, mut header) = (folder.join(DATABASE), Vec::new());
        let reading = |error| Problem::reading(&path, &error);
        let stamp = Stamp::of(&path).map_err(reading)?;
        open(&path)?.take(HEADER_BYTES as u64).read_to_end(&mut header).map_err(reading)?;
        Ok(Self(stamp, header))
    }
}

fn open(database: &Path) -> Result<File, Problem> {
    // Opening a pipe could hang.
    if !database.is_file() {
        return Err(explain(&Fault::Foreign).in_file(database));
    }
    File::open(database).map_err(|error| Problem::reading(database, &error))
}

/// What the library in `folder` holds. Nothing while lazer changes it without a pause.
pub(crate) fn contents(folder: &Path) -> Result<Option<Contents>, Problem> {
    let contents = read(folder, Contents::read)?;
    if contents.as_ref().is_some_and(|contents| !contents.sets.is_empty()) {
        let files = folder.join(FILES);
        fs::metadata(&files).map_err(|error| Problem::reading(files, &error))?;
    }
    Ok(contents)
}

/// Each name in the set at `path`, with where its file is stored. Nothing if lazer no longer has the set.
pub(crate) fn files_of(path: &Path) -> Result<Option<Vec<(String, PathBuf)>>, Problem> {
    let Some((folder, key)) = split_set_path(path) else { return Ok(None) };
    let files = read(folder, |database| lazer::files_of(database, key))?.ok_or_else(|| busy(folder))?;
    let stored = |file: lazer::NamedFile| {
        let hash = hex(&file.hash);
        (file.name, folder.join(FILES).join(&hash[..1]).join(&hash[..2]).join(hash))
    };
    Ok(files.map(|files| files.into_iter().map(stored).collect()))
}

/// Whether the set at `path` has gone, or the whole library with it.
pub(crate) fn has_lost(path: &Path) -> bool {
    let is_there = |(folder, _): (&Path, _)| [DATABASE, FILES].iter().all(|name| folder.join(name).exists());
    !split_set_path(path).is_some_and(is_there) || files_of(path) == Ok(None)
}

pub(crate) fn busy(folder: &Path) -> Problem {
    let problem = Problem::new(
        "osu!lazer is changing its library right now",
        "wait until it has finished, or close it",
    );
    problem.in_file(folder.join(DATABASE))
}

/// What to say of the sets that were left out.
pub(crate) fn damage(folder: &Path, contents: &Contents) -> Option<Problem> {
    let count = contents.damaged_sets;
    let cause = format!("{count} of osu!lazer's sets cannot be read from its database");
    (count > 0).then(|| Problem::new(cause, EXPORT_INSTEAD).in_file(folder.join(DATABASE)))
}

fn read<T: PartialEq>(
    folder: &Path,
    parse: impl Fn(BufReader<File>) -> Result<T, Fault>,
) -> Result<Option<T>, Problem> {
    let database = folder.join(DATABASE);
    let read = || {
        let source = BufReader::with_capacity(BUFFER_BYTES, open(&database)?);
        parse(source).map_err(|fault| explain(&fault).in_file(&database))
    };
    read_steadily(|| Version::of(folder), read)
}

/// Lazer knows of no reader, and may write over what is being read. So a reading counts only if nothing was
/// committed meanwhile, or if the next one agrees, as while lazer works out its star ratings.
fn read_steadily<V: PartialEq, T: PartialEq>(
    mut version: impl FnMut() -> Result<V, Problem>,
    mut read: impl FnMut() -> Result<T, Problem>,
) -> Result<Option<T>, Problem> {
    let mut last = None;
    for _ in 0..ATTEMPTS {
        let (before, outcome) = (version()?, read());
        let is_confirmed = outcome.as_ref().is_ok_and(|value| last.as_ref() == Some(value));
        if is_confirmed || before == version()? {
            return outcome.map(Some);
        }
        last = outcome.ok();
    }
    Ok(None)
}

fn explain(fault: &Fault) -> Problem {
    Problem::new(format!("osu!lazer's library cannot be read, since {fault}"), EXPORT_INSTEAD)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each reading gives a number, or is torn. Lazer commits at every look, up to the `last` version.
    fn outcome(last: u32, readings: &[Option<u8>]) -> Result<Option<u8>, Problem> {
        let (mut versions, mut readings) = (0.., readings.iter().cycle());
        let read = || readings.next().unwrap().ok_or_else(|| explain(&Fault::Damaged("torn")));
        read_steadily(|| Ok(versions.next().unwrap().min(last)), read)
    }

    #[test]
    fn a_reading_counts_when_lazer_kept_still_or_the_next_agrees() {
        assert_eq!(outcome(0, &[Some(1)]), Ok(Some(1)));
        assert!(outcome(0, &[None]).unwrap_err().fix.contains("Export"));
        assert_eq!(outcome(1, &[Some(1), Some(2)]), Ok(Some(2)));
        assert_eq!(outcome(1, &[None, Some(2)]), Ok(Some(2)));
        assert_eq!(outcome(99, &[Some(1), Some(2), Some(2)]), Ok(Some(2)));
        assert_eq!(outcome(99, &[Some(1), None, Some(1), Some(2)]), Ok(None));
    }
}
