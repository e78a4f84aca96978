//! Files and folders that are given to a page, and are gone at its next start unless they are copied.

use std::collections::BTreeSet;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::base::diagnostic::Problem;
use crate::base::file_name::has_extension;
use crate::formats::table;
use crate::store::disk::File;
use crate::store::files::{Scratch, children, find_below, folder_of};
use crate::store::scores::is_replay;

/// The game shows none, and they would fill the storage.
const VIDEOS: [&str; 7] = ["avi", "flv", "m4v", "mov", "mpg", "webm", "wmv"];

/// What to import of all that came at once, one piece at a time: sets' folders, archives, and then replays.
pub(super) fn pieces(arrival: &Path) -> Vec<PathBuf> {
    let is_wanted = |path: &Path| table::holds_maps(path) || is_replay(path);
    let piece_of = |path: PathBuf| if table::is_map(&path) { folder_of(&path).into() } else { path };
    let mut pieces: BTreeSet<_> =
        find_below(arrival, is_wanted).into_iter().flatten().map(piece_of).collect();
    if !pieces.contains(arrival) {
        // Whatever else was named is tried too, and so gets its message.
        let named = children(arrival)
            .into_iter()
            .filter(|named| !pieces.iter().any(|piece| piece.starts_with(named)));
        pieces.extend(named.collect::<Vec<_>>());
    }
    let mut pieces = Vec::from_iter(pieces);
    pieces.sort_by_key(|piece| is_replay(piece));
    pieces
}

/// The same files give the same bytes, so a second import finds its copy.
pub(super) fn packed(folder: &Path) -> Result<Scratch, Problem> {
    if !children(folder).iter().any(|path| table::is_map(path)) {
        let fix =
            "choose a folder with maps in it, such as osu!'s Songs; from osu!lazer, export the maps first";
        return Err(Problem::new("it holds no .osu, .osz, .olz, .bms, .mdm or .blr file", fix));
    }
    let is_needed = |path: &Path| {
        let is_another_sets = table::holds_maps(path) && !(table::is_map(path) && folder_of(path) == folder);
        !is_another_sets && !has_extension(path, &VIDEOS)
    };
    let scratch = Scratch::new(folder)?;
    let write = || -> io::Result<()> {
        let mut zip = ZipWriter::new_stream(BufWriter::new(scratch.file()));
        for path in find_below(folder, is_needed).into_iter().flatten() {
            let name = path.strip_prefix(folder).unwrap_or(&path).to_string_lossy();
            zip.start_file(name, SimpleFileOptions::default().compression_method(CompressionMethod::Stored))?;
            io::copy(&mut File::open(&path)?, &mut zip)?;
        }
        zip.finish()?.flush()
    };
    write().map_err(|error| Problem::reading(folder, &error)).map(|()| scratch)
}
