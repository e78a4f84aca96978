//! A map's file or an archive: what it holds, and its rows in the database.

use std::collections::HashMap;
use std::panic;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rusqlite::{Connection, Row, params};

use super::Entry;
use crate::base::diagnostic::Problem;
use crate::base::time::{SongTime, Span};
use crate::formats::convert::Converter;
use crate::formats::table;
use crate::store::files::Stamp;
use crate::store::map_files::{Location, MapFiles, Scrutiny};

#[derive(Debug, Default)]
pub(super) struct Source {
    pub stamp: Stamp,
    pub converter: u32,
    pub entries: Vec<Arc<Entry>>,
    pub broken: Vec<Problem>,
}

/// The folder or archive that holds a source's maps.
fn location(path: &Path) -> Location {
    if table::is_archive(path) {
        Location::Archive(path.into())
    } else {
        Location::Folder(path.parent().unwrap_or(path).into())
    }
}

impl Source {
    pub fn read(path: &Path, stamp: Stamp) -> Self {
        match location(path) {
            set @ Location::Archive(_) => Self::of_set(&set, stamp),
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

    /// Broken ones are always tried again: mending a file's permissions does not change its stamp. Nor does
    /// audio that comes after its map, as when a folder is scanned while it is being copied.
    pub fn is_current(&self, stamp: Stamp) -> bool {
        let has_gained_audio = |entry: &Arc<Entry>| {
            !entry.has_audio
                && matches!(entry.location, Location::Folder(_))
                && entry.location.open().is_ok_and(|files| files.contains(&entry.audio))
        };
        self.stamp == stamp
            && self.converter == Converter::NEWEST.number()
            && !self.entries.is_empty()
            && !self.entries.iter().any(has_gained_audio)
    }

    pub fn delete(connection: &Connection, path: &Path) -> rusqlite::Result<()> {
        for table in ["sources", "maps", "broken"] {
            connection
                .prepare_cached(&format!("DELETE FROM {table} WHERE path = ?"))?
                .execute([blob(path)])?;
        }
        Ok(())
    }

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
            "INSERT INTO maps VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        )?;
        for map in &self.entries {
            #[rustfmt::skip]
            insert.execute(params![
                path, map.name, map.hash, map.title, map.title_unicode, map.artist, map.artist_unicode,
                map.creator, map.difficulty, map.tags, map.mode, map.stars, map.bpm, map.length.ms(),
                map.objects, map.audio, map.has_audio, map.preview.ms(), map.background, map.set_id,
                map.md5,
            ])?;
        }
        Ok(())
    }

    pub fn load_all(connection: &mut Connection) -> rusqlite::Result<HashMap<PathBuf, Self>> {
        // One transaction, so that another copy's scan cannot come between the three queries.
        let transaction = connection.transaction()?;
        let mut sources = HashMap::new();
        each_row(&transaction, "SELECT * FROM sources", |path, row| {
            let stamp = Stamp { size: row.get(1)?, modified: row.get(2)? };
            sources.insert(path, Self { stamp, converter: row.get(3)?, ..Self::default() });
            Ok(())
        })?;
        each_row(&transaction, "SELECT * FROM maps", |path, row| {
            if let Some(source) = sources.get_mut(&path) {
                source.entries.push(Arc::new(entry_of(row, &path, source.stamp)?));
            }
            Ok(())
        })?;
        each_row(&transaction, "SELECT * FROM broken", |path, row| {
            if let Some(source) = sources.get_mut(&path) {
                source.broken.push(Problem {
                    file: row.get(1)?,
                    line: row.get(2)?,
                    cause: row.get(3)?,
                    fix: row.get(4)?,
                });
            }
            Ok(())
        })?;
        Ok(sources)
    }
}

fn each_row(
    connection: &Connection,
    query: &str,
    mut take: impl FnMut(PathBuf, &Row) -> rusqlite::Result<()>,
) -> rusqlite::Result<()> {
    let mut statement = connection.prepare(query)?;
    let mut rows = statement.query([])?;
    while let Some(row) = rows.next()? {
        take(path_of(row.get(0)?), row)?;
    }
    Ok(())
}

fn entry_of(row: &Row, path: &Path, stamp: Stamp) -> rusqlite::Result<Entry> {
    let entry = Entry {
        location: location(path),
        name: row.get(1)?,
        level: None,
        hash: row.get(2)?,
        title: row.get(3)?,
        title_unicode: row.get(4)?,
        artist: row.get(5)?,
        artist_unicode: row.get(6)?,
        creator: row.get(7)?,
        difficulty: row.get(8)?,
        tags: row.get(9)?,
        mode: row.get(10)?,
        stars: row.get(11)?,
        bpm: row.get(12)?,
        length: Span::from_ms(row.get(13)?),
        objects: row.get(14)?,
        audio: row.get(15)?,
        has_audio: row.get(16)?,
        preview: SongTime::from_ms(row.get(17)?),
        background: row.get(18)?,
        set_id: row.get(19)?,
        md5: row.get(20)?,
        added: stamp.modified,
        set_key: String::new(),
        search_text: String::new(),
    };
    Ok(entry.indexed())
}

/// Paths are stored as bytes, since old archives unpack to names that are not UTF-8.
fn blob(path: &Path) -> &[u8] {
    path.as_os_str().as_encoded_bytes()
}

#[cfg(unix)]
fn path_of(bytes: Vec<u8>) -> PathBuf {
    <std::ffi::OsString as std::os::unix::ffi::OsStringExt>::from_vec(bytes).into()
}

#[cfg(not(unix))]
fn path_of(bytes: Vec<u8>) -> PathBuf {
    String::from_utf8_lossy(&bytes).into_owned().into()
}
