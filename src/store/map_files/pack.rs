//! A pack: a zip of archives, or one with several sets in its folders.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use zip::ZipWriter;

use super::name;
use super::zip_file::{MAX_UNPACKED_BYTES, Member, ZipFile, damaged};
use crate::base::diagnostic::Problem;
use crate::base::file_name::has_extension;
use crate::formats::table;
use crate::store::files::{MIB, Scratch};

/// A pack of packs is unpacked too, but no archive that holds itself.
const MAX_DEPTH: usize = 3;
/// All that is written for one pack, since files in nested archives and folders count more than once.
const MAX_WRITTEN_BYTES: u64 = 2 * MAX_UNPACKED_BYTES;

/// One set of a pack, as an archive of its own.
pub(crate) struct PackedSet<'a> {
    /// It is there only while the set is being taken.
    pub file: &'a Path,
    /// The pack's path, and then the set's place in it.
    pub name: &'a Path,
}

/// Gives each set of the archive to `take`, and each part that is broken. A single set is given as it is.
pub(crate) fn each_set(archive: &Path, scratch: &Path, take: &mut dyn FnMut(Result<PackedSet<'_>, Problem>)) {
    Unpacker { scratch, room: MAX_WRITTEN_BYTES, take }.unpack(archive, archive, 0);
}

/// A plain `.zip` beside maps is just a file of theirs.
pub(super) fn inner_archives(members: &[Member]) -> Vec<&Member> {
    let has_maps = members.iter().any(Member::is_map);
    let is_archive = |name: &Path| table::is_archive(name) || !has_maps && has_extension(name, &["zip"]);
    members.iter().filter(|file| is_archive(file.name.as_ref())).collect()
}

/// By folder: its maps, and all the other files in or below it.
fn loose_sets(members: &[Member]) -> BTreeMap<String, Vec<&Member>> {
    let mut sets = BTreeMap::<_, Vec<_>>::new();
    for map in members.iter().filter(|file| file.is_map()) {
        sets.entry(name::key(&[map.folder()])).or_default().push(map);
    }
    for file in members.iter().filter(|file| !table::holds_maps(file.name.as_ref())) {
        let key = name::key(&[&file.name]);
        for folder in key.match_indices('/').map(|(at, _)| &key[..at]).chain([""]) {
            sets.get_mut(folder).into_iter().for_each(|set| set.push(file));
        }
    }
    sets
}

struct Unpacker<'a> {
    /// The folder in which each set lies for a while.
    scratch: &'a Path,
    /// The bytes that may still be written.
    room: u64,
    take: &'a mut dyn FnMut(Result<PackedSet<'_>, Problem>),
}

impl Unpacker<'_> {
    fn unpack(&mut self, file: &Path, name: &Path, depth: usize) {
        let (mut zip, members) = match ZipFile::open(file) {
            Ok(opened) => opened,
            Err(problem) => return (self.take)(Err(problem.in_file(name))),
        };
        let (archives, sets) = (inner_archives(&members), loose_sets(&members));
        if archives.is_empty() && sets.len() < 2 {
            return (self.take)(Ok(PackedSet { file, name }));
        }
        if depth == MAX_DEPTH {
            let cause = format!("it is a pack inside {MAX_DEPTH} others");
            return (self.take)(
                Err(Problem::new(cause, "unzip it, and import what is inside").in_file(name)),
            );
        }
        for files in sets.values() {
            let name: PathBuf = name.join(files[0].folder()).components().collect();
            match self.repack(&mut zip, files, &name) {
                Ok(set) => (self.take)(Ok(PackedSet { file: set.path(), name: &name })),
                Err(problem) => (self.take)(Err(problem.in_file(name))),
            }
        }
        for archive in archives {
            let name = name.join(&archive.name);
            match self.extract(&mut zip, archive) {
                Ok(inner) => self.unpack(inner.path(), &name, depth + 1),
                Err(problem) => (self.take)(Err(problem.in_file(name))),
            }
        }
    }

    fn scratch_for(&mut self, bytes: u64) -> Result<Scratch, Problem> {
        self.room = self.room.checked_sub(bytes).ok_or_else(|| {
            let cause = format!("with it the pack unpacks to over {} MiB", MAX_WRITTEN_BYTES / MIB);
            Problem::new(cause, "unzip the pack, and import what is inside")
        })?;
        Scratch::new(self.scratch)
    }

    fn extract(&mut self, zip: &mut ZipFile, archive: &Member) -> Result<Scratch, Problem> {
        let mut contents = zip.contents(archive.index)?;
        let (scratch, mut piece) = (self.scratch_for(archive.size)?, vec![0; 1 << 16]);
        // In pieces, to tell a broken pack from a full disk.
        while let length @ 1.. = contents.read(&mut piece).map_err(damaged)? {
            scratch
                .file()
                .write_all(&piece[..length])
                .map_err(|error| Problem::writing(self.scratch, &error))?;
        }
        Ok(scratch)
    }

    /// The same files give the same bytes, so a second import finds its copy.
    fn repack(&mut self, zip: &mut ZipFile, files: &[&Member], name: &Path) -> Result<Scratch, Problem> {
        let mut sound = Vec::new();
        for file in files {
            match zip.check(file.index) {
                Ok(()) => sound.push(file),
                Err(problem) => {
                    let inside = file.name.split('/').skip(files[0].name.matches('/').count());
                    (self.take)(Err(problem.in_file(name.join(inside.collect::<PathBuf>()))));
                }
            }
        }
        let scratch = self
            .scratch_for(sound.iter().map(|file| zip.packed_size(file.index)).fold(0, u64::saturating_add))?;
        let mut write = || -> io::Result<()> {
            let mut set = ZipWriter::new(BufWriter::new(scratch.file()));
            sound.iter().try_for_each(|file| zip.copy(file.index, &mut set))?;
            set.finish()?.flush()
        };
        write().map_err(|error| Problem::writing(self.scratch, &error))?;
        Ok(scratch)
    }
}
