//! Writes that survive a crash, locks between running copies, and searches that follow links.

use std::collections::{BTreeSet, HashSet, VecDeque};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::folder_of;
use crate::base::diagnostic::Problem;
use crate::base::file_name::is_litter;
use crate::base::wall_clock;

const DRAFT_PREFIX: &str = ".beatlane-";
/// A draft this old belongs to no running write.
const ABANDONED_AFTER: Duration = Duration::from_secs(3600);

/// Replaces a file in one step: after a crash or a full disk it is either as it was or complete.
pub(crate) fn write_atomically(path: &Path, mut contents: impl Read) -> Result<(), Problem> {
    let mut write = || {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) || is_device(path) {
            // A pipe or a device, such as /dev/stdout, is written to and must not be replaced.
            return io::copy(&mut contents, &mut File::options().write(true).open(path)?).map(drop);
        }
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        remove_drafts(folder_of(&path), false);
        let mut draft = tempfile::Builder::new()
            .prefix(DRAFT_PREFIX)
            .suffix(".tmp")
            .make_in(folder_of(&path), |draft| File::create_new(draft))?;
        // Where the disk has no locks, nobody else gets one either.
        let _ = draft.as_file().try_lock();
        io::copy(&mut contents, draft.as_file_mut())?;
        if let Some(existing) = existing {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        draft.as_file().sync_all()?;
        draft.persist(&path).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(|error| Problem::writing(path, &error))
}

/// Windows has `NUL` and `CON` in every folder, and they have nothing to say of themselves.
fn is_device(path: &Path) -> bool {
    cfg!(windows)
        && std::path::absolute(path)
            .is_ok_and(|path| path.as_os_str().as_encoded_bytes().starts_with(br"\\.\"))
}

/// A hidden file that is removed when this is dropped.
pub(crate) struct Scratch(tempfile::NamedTempFile);

impl Scratch {
    /// Makes the folder too.
    pub fn new(folder: &Path) -> Result<Self, Problem> {
        let make = |()| tempfile::Builder::new().prefix(".").suffix(".tmp").tempfile_in(folder);
        fs::create_dir_all(folder).and_then(make).map(Self).map_err(|error| Problem::writing(folder, &error))
    }

    pub fn file(&self) -> &File {
        self.0.as_file()
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }
}

/// Removes what killed writes have left in a folder, once in a run.
///
/// A running write holds a lock on its draft. Without one, as for a [`Scratch`] and version 0.1, age tells.
fn remove_drafts(folder: &Path, is_ours: bool) {
    static SWEPT: Mutex<BTreeSet<(PathBuf, bool)>> = Mutex::new(BTreeSet::new());
    if !SWEPT.lock().unwrap_or_else(PoisonError::into_inner).insert((folder.into(), is_ours)) {
        return;
    }
    let is_abandoned = |entry: &fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        let is_draft = name.starts_with(DRAFT_PREFIX) && name.ends_with(".tmp");
        let is_leftover = name.starts_with('.') && name.ends_with(".tmp") || name.ends_with(".draft");
        let file = (is_draft || is_ours && is_leftover)
            .then(|| entry.metadata().ok())?
            .filter(fs::Metadata::is_file)?;
        // An empty one may be about to be locked.
        let is_free = is_draft && file.len() > 0 && File::open(entry.path()).ok()?.try_lock().is_ok();
        Some(is_free || wall_clock::now().duration_since(file.modified().ok()?).ok()? > ABANDONED_AFTER)
    };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if is_abandoned(&entry) == Some(true) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Removes what killed writes have left in one of our own folders. Other folders are swept by the next write there.
pub(crate) fn remove_abandoned_drafts(folder: &Path) {
    remove_drafts(folder, true);
}

/// The wanted files below `folder`, sorted, and a problem for each part that is unreadable.
///
/// Each folder is visited once, however many links lead to it, and by its own path if that lies below `folder`.
pub(crate) fn find_below(folder: &Path, is_wanted: impl Fn(&Path) -> bool) -> Vec<Result<PathBuf, Problem>> {
    let is_wanted = |path: &Path| is_wanted(path) && !is_litter(path);
    let (mut found, mut visited) = (Vec::new(), HashSet::new());
    let mut links = VecDeque::from([folder.to_owned()]);
    while let Some(link) = links.pop_front() {
        match fs::metadata(&link) {
            Ok(target) if target.is_dir() => {}
            Ok(target) if !(target.is_file() && is_wanted(&link)) => continue,
            other => {
                found.push(other.map(|_| link.clone()).map_err(|error| Problem::reading(&link, &error)));
                continue;
            }
        }
        let real = fs::canonicalize(&link).unwrap_or_else(|_| link.clone());
        let mut is_new = |path: &Path| visited.insert(real.join(path.strip_prefix(&link).unwrap_or(path)));
        if !is_new(&link) {
            continue;
        }
        let entries = walkdir::WalkDir::new(&link).min_depth(1).sort_by_file_name().into_iter();
        for entry in entries.filter_entry(|entry| !entry.file_type().is_dir() || is_new(entry.path())) {
            match entry {
                Ok(entry) if entry.path_is_symlink() => links.push_back(entry.into_path()),
                Ok(entry) if entry.file_type().is_file() && is_wanted(entry.path()) => {
                    found.push(Ok(entry.into_path()))
                }
                Ok(_) => {}
                Err(error) => {
                    let path = error.path().unwrap_or(&link);
                    found.extend(error.io_error().map(|cause| Err(Problem::reading(path, cause))));
                }
            }
        }
    }
    fn path_of(found: &Result<PathBuf, Problem>) -> Option<&Path> {
        found.as_ref().map_or_else(|problem| problem.file.as_ref().map(Path::new), |path| Some(path))
    }
    found.sort_by(|a, b| path_of(a).cmp(&path_of(b)));
    found
}

/// Makes running copies take turns at `path`. Where no lock can be made, nothing can be written either.
pub(crate) fn lock_beside(path: &Path) -> Option<File> {
    fs::create_dir_all(path.parent()?).ok()?;
    let file = File::options().create(true).append(true).read(true).open(path.with_extension("lock")).ok()?;
    file.lock().ok().map(|()| file)
}

#[cfg(test)]
mod tests {
    use std::time::UNIX_EPOCH;

    use super::*;

    #[test]
    fn an_atomic_write_replaces_the_file_and_leaves_no_draft() {
        let scratch = tempfile::tempdir().unwrap();
        let path = scratch.path().join("file");
        write_atomically(&path, &b"first"[..]).unwrap();
        write_atomically(&path, &b"second"[..]).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"second");
        assert_eq!(fs::read_dir(scratch.path()).unwrap().count(), 1);
        assert!(
            write_atomically(&scratch.path().join("no/file"), &b""[..])
                .unwrap_err()
                .cause
                .contains("does not exist")
        );
    }

    #[test]
    fn drafts_of_killed_writes_are_removed_and_nothing_else() {
        let names = [".beatlane-busy.tmp", ".beatlane-dead.tmp", ".new.tmp", ".old.tmp", "mine.tmp"];
        let scratch = crate::testing::folder_with(&names.map(|name| (name, &b"half"[..])));
        let open = |name| File::options().write(true).open(scratch.path().join(name)).unwrap();
        let busy = open(names[0]);
        busy.lock().unwrap();
        names[3..].iter().for_each(|name| open(name).set_modified(UNIX_EPOCH).unwrap());
        let left = || names.map(|name| scratch.path().join(name).exists());

        write_atomically(&scratch.path().join("file"), &b""[..]).unwrap();
        assert_eq!(left(), [true, false, true, true, true]);
        remove_abandoned_drafts(scratch.path());
        assert_eq!(left(), [true, false, true, false, true]);
    }
}
