//! A map's file, an archive or one of osu!lazer's sets: what it holds, and its rows in the database.

use std::borrow::Cow;
use std::panic;
use std::path::Path;
use std::sync::Arc;

#[cfg(not(web))]
use rusqlite::{Connection, Row, params};

use super::Entry;
use super::common::{Fields, Sharing};
use crate::base::diagnostic::Problem;
use crate::base::time::{SongTime, Span};
use crate::engine::goals::Goals;
use crate::formats::convert::Converter;
use crate::formats::table;
use crate::store::files::Stamp;
use crate::store::lazer;
use crate::store::map_files::{Location, MapFiles, Scrutiny};

#[derive(Debug, Default)]
pub(super) struct Source {
    pub stamp: Stamp,
    pub converter: u32,
    pub entries: Vec<Arc<Entry>>,
    pub broken: Vec<Problem>,
}

/// The set that holds a source's maps.
fn location(path: &Path) -> Location {
    if table::is_archive(path) {
        Location::Archive(path.into())
    } else if lazer::split_set_path(path).is_some() {
        Location::Lazer(path.into())
    } else {
        Location::Folder(path.parent().unwrap_or(path).into())
    }
}

impl Source {
    pub fn read(path: &Path, stamp: Stamp) -> Self {
        match location(path) {
            set @ (Location::Archive(_) | Location::Lazer(_)) => Self::of_set(&set, stamp),
            set => Self::of_maps(&set, stamp, |_| {
                vec![path.file_name().unwrap_or_default().to_string_lossy().into()]
            }),
        }
    }

    pub fn of_set(set: &Location, stamp: Stamp) -> Self {
        let mut source = Self::of_maps(set, stamp, MapFiles::maps);
        if source.entries.is_empty() && source.broken.is_empty() {
            let problem = Problem::new("it holds no .osu or .bms file", "export or download it again");
            source.broken.push(problem.in_file(set.path()));
        }
        source
    }

    fn of_maps(set: &Location, stamp: Stamp, names: impl Fn(&MapFiles) -> Vec<String>) -> Self {
        let mut source = Self { stamp, converter: Converter::NEWEST.number(), ..Self::default() };
        let files = match set.open() {
            Ok(files) => files,
            Err(problem) => return Self { broken: vec![problem], ..source },
        };
        for name in &names(&files) {
            // One map in thousands that trips a bug must not end the scan.
            let read =
                panic::catch_unwind(panic::AssertUnwindSafe(|| Entry::read(&files, name, stamp.modified)));
            let fault = |_| Err(Problem::new("Beatlane failed on this map", "report it, with the file"));
            match read.unwrap_or_else(fault) {
                Ok(entry) => source.entries.push(Arc::new(entry)),
                Err(problem) => source.broken.push(problem.in_file(files.path_of(name))),
            }
        }
        if !source.entries.is_empty() {
            source.broken.extend(files.damaged(Scrutiny::Headers));
        }
        source
    }

    /// Whether it was read badly because it went away meanwhile.
    pub fn was_lost(&self, path: &Path) -> bool {
        let is_whole = self.broken.is_empty() && self.entries.iter().all(|entry| entry.has_audio);
        let is_lazers = || matches!(location(path), Location::Lazer(_));
        !is_whole && if is_lazers() { lazer::has_lost(path) } else { Stamp::of(path).is_err() }
    }

    /// Frees what it has in common with the sources before it.
    pub fn share(&mut self, sharing: &mut Sharing) {
        for entry in self.entries.iter_mut().filter_map(Arc::get_mut) {
            entry.common = sharing.share(entry.fields());
        }
        self.entries.shrink_to_fit();
    }

    #[cfg(not(web))]
    pub fn delete(connection: &Connection, path: &Path) -> rusqlite::Result<()> {
        for table in ["sources", "maps", "broken"] {
            connection
                .prepare_cached(&format!("DELETE FROM {table} WHERE path = ?"))?
                .execute([blob(path)])?;
        }
        Ok(())
    }

    #[cfg(not(web))]
    pub fn store(&self, connection: &Connection, path: &Path) -> rusqlite::Result<()> {
        Self::delete(connection, path)?;
        let path = blob(path);
        let mut insert = connection.prepare_cached("INSERT INTO sources VALUES (?, ?, ?, ?)")?;
        insert.execute(params![path, self.stamp.size, self.stamp.modified, self.converter])?;
        let mut insert = connection.prepare_cached("INSERT INTO broken VALUES (?, ?, ?, ?, ?)")?;
        for Problem { file, line, cause, fix } in &self.broken {
            insert.execute(params![path, file, line, cause, fix])?;
        }
        let mut insert = connection.prepare_cached(
            "INSERT INTO maps VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        )?;
        for map in &self.entries {
            let set = map.fields();
            #[rustfmt::skip]
            insert.execute(params![
                path, map.name, map.hash, set.title, set.title_unicode, set.artist, set.artist_unicode,
                set.creator, map.difficulty.as_str(), set.tags, set.mode, map.stars, map.bpm, map.length.ms(),
                map.objects, set.audio, map.has_audio, map.preview.ms(), set.background, set.set_id,
                map.md5, map.goals.0,
            ])?;
        }
        Ok(())
    }
}

/// From a row of `maps`. When it was added is in its source's row.
#[cfg(not(web))]
pub(super) fn entry_of(row: &Row, path: &Path, sharing: &mut Sharing) -> rusqlite::Result<Entry> {
    let text = |column| Ok::<_, rusqlite::Error>(row.get_ref(column)?.as_str()?);
    let common = sharing.share(Fields {
        location: &location(path),
        title: text(3)?,
        title_unicode: text(4)?,
        artist: text(5)?,
        artist_unicode: text(6)?,
        creator: text(7)?,
        tags: text(9)?,
        mode: text(10)?,
        audio: text(15)?,
        background: row.get_ref(18)?.as_str_or_null()?,
        set_id: row.get(19)?,
    });
    Ok(Entry {
        common,
        name: text(1)?.into(),
        hash: row.get(2)?,
        difficulty: text(8)?.into(),
        level: None,
        stars: row.get(11)?,
        bpm: row.get(12)?,
        length: Span::from_ms(row.get(13)?),
        objects: row.get(14)?,
        has_audio: row.get(16)?,
        preview: SongTime::from_ms(row.get(17)?),
        md5: row.get(20)?,
        goals: Goals(row.get(21)?),
        added: 0,
    })
}

/// Paths are stored as bytes, since old archives unpack to names that are not UTF-8.
fn blob(path: &Path) -> &[u8] {
    path.as_os_str().as_encoded_bytes()
}

#[cfg(unix)]
pub(super) fn path_of(bytes: &[u8]) -> Cow<'_, Path> {
    Path::new(<std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes)).into()
}

#[cfg(not(unix))]
pub(super) fn path_of(bytes: &[u8]) -> Cow<'_, Path> {
    Cow::Owned(String::from_utf8_lossy(bytes).into_owned().into())
}
