//! What a board shows of a replay, and its row in the database.

use std::cmp::Reverse;
use std::error::Error;
use std::path::{Path, PathBuf};

use rusqlite::types::Type;
use rusqlite::{Connection, Row, params};

use super::{map_key, replay_files};
use crate::base::wall_clock;
use crate::engine::chart::Level;
use crate::engine::judge::PlayResult;
use crate::engine::replay::Replay;
use crate::engine::rules::{Modifiers, PlaybackRate};
use crate::formats::convert::Converter;
use crate::store::files::Stamp;

const NANOS_PER_SEC: i64 = 1_000_000_000;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Score {
    /// The file, which also tells one score from another.
    pub replay: PathBuf,
    pub(super) stamp: Stamp,
    pub source_hash: String,
    converter: Option<u32>,
    pub title: String,
    pub artist: String,
    pub difficulty: String,
    /// Each level of a map has boards of its own.
    pub level: Option<Level>,
    pub modifiers: Modifiers,
    pub rate: PlaybackRate,
    pub avatar: Option<String>,
    /// Who sent it, if it is not the player's own.
    pub friend: Option<String>,
    /// Seconds since 1970.
    pub played_at: i64,
    pub is_ranked: bool,
    pub result: PlayResult,
}

impl Score {
    pub(super) fn of(replay: &Replay, path: PathBuf, stamp: Stamp, folder: &Path) -> Self {
        let (song, circumstances) = (&replay.chart.song, &replay.circumstances);
        let is_a_friends = path.starts_with(folder.join(replay_files::FRIENDS));
        Self {
            friend: is_a_friends.then(|| replay_files::player(replay, &path)),
            replay: path,
            stamp,
            source_hash: map_key(&replay.chart),
            converter: replay.chart.converter,
            title: song.title.clone(),
            artist: song.artist.clone(),
            difficulty: song.difficulty.clone(),
            level: replay.chart.level,
            modifiers: replay.rules.modifiers.clone(),
            rate: replay.rules.rate,
            avatar: replay.rules.avatar.as_ref().map(|avatar| avatar.name.clone()),
            played_at: circumstances.played_at.unwrap_or(stamp.modified / NANOS_PER_SEC),
            is_ranked: replay.is_ranked(),
            result: replay.result.clone(),
        }
    }

    /// The friend's name, or "You".
    pub fn player(&self) -> &str {
        self.friend.as_deref().unwrap_or("You")
    }

    /// Whether the map converts to another chart today, or is judged by later rules.
    pub fn is_older_conversion(&self) -> bool {
        self.converter.is_some_and(|converter| converter < Converter::NEWEST.number())
            || self.result.rules < self.result.ruleset.version()
    }

    /// The day of the play where the player is, as `2025-12-31`.
    pub fn date(&self) -> String {
        wall_clock::local_date(self.played_at)
    }

    /// Orders a board: the higher score, and of equals the earlier.
    pub(super) fn standing(&self) -> (Reverse<u64>, i64, &Path) {
        (Reverse(self.result.score), self.played_at, &self.replay)
    }

    /// Relative, so that the data folder can move.
    fn row_key(&self, folder: &Path) -> String {
        self.replay.strip_prefix(folder).unwrap_or(&self.replay).to_string_lossy().into_owned()
    }

    pub(super) fn delete(&self, connection: &Connection, folder: &Path) -> rusqlite::Result<()> {
        connection
            .prepare_cached("DELETE FROM scores WHERE replay = ?")?
            .execute([self.row_key(folder)])
            .map(drop)
    }

    pub(super) fn store(&self, connection: &Connection, folder: &Path) -> rusqlite::Result<()> {
        let result = serde_json::to_string(&self.result).expect("a result has string keys");
        let mut insert = connection.prepare_cached(
            "INSERT OR REPLACE INTO scores VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        )?;
        #[rustfmt::skip]
        insert.execute(params![
            self.row_key(folder), self.stamp.size, self.stamp.modified, self.source_hash, self.converter,
            self.title, self.artist, self.difficulty, self.modifiers.to_string(), self.avatar, self.friend,
            self.played_at, self.is_ranked, result, self.level.map(Level::name), self.rate.to_string(),
        ])?;
        Ok(())
    }

    pub(super) fn load_all(connection: &Connection, folder: &Path) -> rusqlite::Result<Vec<Self>> {
        let read = |row: &Row| {
            Ok(Self {
                replay: folder.join(row.get::<_, String>(0)?),
                stamp: Stamp { size: row.get(1)?, modified: row.get(2)? },
                source_hash: row.get(3)?,
                converter: row.get(4)?,
                title: row.get(5)?,
                artist: row.get(6)?,
                difficulty: row.get(7)?,
                level: row.get::<_, Option<String>>(14)?.map(|_| parsed(row, 14, str::parse)).transpose()?,
                modifiers: parsed(row, 8, str::parse)?,
                rate: parsed(row, 15, str::parse)?,
                avatar: row.get(9)?,
                friend: row.get(10)?,
                played_at: row.get(11)?,
                is_ranked: row.get(12)?,
                result: parsed(row, 13, |text| serde_json::from_str(text))?,
            })
        };
        connection.prepare("SELECT * FROM scores")?.query_map([], read)?.collect()
    }
}

fn parsed<T, E>(row: &Row, column: usize, parse: impl Fn(&str) -> Result<T, E>) -> rusqlite::Result<T>
where
    E: Error + Send + Sync + 'static,
{
    parse(&row.get::<_, String>(column)?)
        .map_err(|error| rusqlite::Error::FromSqlConversionFailure(column, Type::Text, error.into()))
}
