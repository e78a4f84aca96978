//! What the file system says of files, which changes when they are saved.

use std::fs::{self, Metadata};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use crate::base::file_name::{SOUND_EXTENSIONS, has_extension};
use crate::formats::osu::storyboard;

/// Far more than a mapset has. It bounds the search when a map lies in some huge folder.
const MAX_FILES: usize = 20_000;
const MAX_DEPTH: usize = 5;
const PICTURES: [&str; 10] =
    [storyboard::EXTENSION, "png", "jpg", "jpeg", "bmp", "gif", "webp", "tga", "tif", "tiff"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Fingerprint(u64);

impl Fingerprint {
    /// A missing file has the default one.
    pub fn of(path: &Path) -> Self {
        fs::metadata(path).map_or_else(|_| Self::default(), |about| Self::of_entry(path, &about))
    }

    /// Of the files in and below it.
    pub fn of_folder(folder: &Path) -> Self {
        let files = entries_below(folder).filter(|entry| entry.file_type().is_file());
        Self(files.fold(0, |sum, entry| sum ^ Self::of(entry.path()).0))
    }

    fn of_entry(path: &Path, about: &Metadata) -> Self {
        let mut hasher = DefaultHasher::new();
        (path, about.len(), about.modified().ok(), about.created().ok()).hash(&mut hasher);
        // A copy that keeps the old date and length still changes these.
        #[cfg(unix)]
        {
            use std::os::unix::fs::MetadataExt;
            (about.ino(), about.ctime(), about.ctime_nsec()).hash(&mut hasher);
        }
        Self(hasher.finish())
    }
}

/// One fingerprint for each part of a mapset that is loaded by itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct MediaFingerprints {
    pub song: Fingerprint,
    pub pictures: Fingerprint,
    pub samples: Fingerprint,
}

impl MediaFingerprints {
    pub fn of(folder: &Path, song: Option<&Path>) -> Self {
        let mut fingerprints =
            Self { song: song.map(Fingerprint::of).unwrap_or_default(), ..Self::default() };
        for entry in entries_below(folder).filter(|entry| Some(entry.path()) != song) {
            let sum = if has_extension(entry.path(), &PICTURES) {
                &mut fingerprints.pictures
            } else if has_extension(entry.path(), &SOUND_EXTENSIONS) {
                &mut fingerprints.samples
            } else {
                continue;
            };
            sum.0 ^= Fingerprint::of(entry.path()).0;
        }
        fingerprints
    }
}

fn entries_below(folder: &Path) -> impl Iterator<Item = walkdir::DirEntry> {
    walkdir::WalkDir::new(folder)
        .follow_links(true)
        .max_depth(MAX_DEPTH)
        .into_iter()
        .take(MAX_FILES)
        .flatten()
}
