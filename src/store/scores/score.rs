//! What a board shows of a replay, and its row in the database.

use std::cmp::Reverse;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

#[cfg(not(web))]
use rusqlite::types::Type;
#[cfg(not(web))]
use rusqlite::{Connection, Row, params};
use serde::{Deserialize, Serialize};

use super::replay_files::{self, Provenance};
use super::{Claim, Figures, Unranked, map_key};
use crate::base::wall_clock;
use crate::engine::chart::{Level, difficulty_label};
use crate::engine::judge::PlayResult;
use crate::engine::replay::Replay;
use crate::engine::rules::{Modifiers, PlaybackRate};
use crate::formats::convert::Converter;
use crate::store::files::Stamp;

const NANOS_PER_SEC: i64 = 1_000_000_000;

/// The database holds it as JSON, so a change to its fields takes a migration that empties the table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Score {
    /// The file, which also tells one score from another.
    #[serde(skip)]
    pub replay: PathBuf,
    #[serde(skip)]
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
    pub unranked: Option<Unranked>,
    /// What has still to be checked against its map.
    pub(super) claim: Option<Claim>,
    /// What its inputs give, whatever the file states.
    pub result: PlayResult,
    pub figures: Figures,
}

impl Score {
    pub(super) fn of(replay: &Replay, path: PathBuf, stamp: Stamp, provenance: Provenance) -> Self {
        let (song, circumstances, referee) =
            (&replay.chart.song, &replay.circumstances, replay.referee_at_end());
        let (fault, result) = (Unranked::of(replay, replay.verify_by(&referee).is_ok()), referee.result());
        let is_doubted = match provenance {
            Provenance::Saved => false,
            Provenance::Placed => !song.source_hash.is_empty(),
            Provenance::Unproven | Provenance::Friend => true,
        };
        let claim = (is_doubted && fault.is_none()).then(|| Claim::of(replay));
        let wait = claim.as_ref().filter(|_| provenance != Provenance::Placed).map(|claim| {
            if claim.is_from_a_later_converter() { Unranked::NewerConverter } else { Unranked::WaitsForMap }
        });
        Self {
            friend: (provenance == Provenance::Friend).then(|| replay_files::player(replay, &path)),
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
            unranked: fault.or(wait),
            claim,
            figures: Figures::of(replay, &referee, &result),
            result,
        }
    }

    pub fn is_ranked(&self) -> bool {
        self.unranked.is_none()
    }

    /// Whether the player played it, and did not just watch.
    pub fn is_own_play(&self) -> bool {
        self.friend.is_none() && !self.modifiers.plays_itself()
    }

    /// The friend's name, or "You".
    pub fn player(&self) -> &str {
        self.friend.as_deref().unwrap_or("You")
    }

    /// Its difficulty, with its level.
    pub fn difficulty_label(&self) -> String {
        difficulty_label(&self.difficulty, self.level)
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

    /// Orders plays by time.
    pub fn turn(&self) -> (i64, &OsStr) {
        (self.played_at, self.replay.as_os_str())
    }

    /// Orders a board: a play that reached the end, then the higher score, and of equals the earlier.
    pub(super) fn standing(&self) -> (bool, Reverse<u64>, (i64, &OsStr)) {
        (self.result.failed, Reverse(self.result.score), self.turn())
    }

    /// Relative, so that the data folder can move.
    fn row_key(&self, folder: &Path) -> String {
        self.replay.strip_prefix(folder).unwrap_or(&self.replay).to_string_lossy().into_owned()
    }

    #[cfg(not(web))]
    pub(super) fn delete(&self, connection: &Connection, folder: &Path) -> rusqlite::Result<()> {
        connection
            .prepare_cached("DELETE FROM scores WHERE replay = ?")?
            .execute([self.row_key(folder)])
            .map(drop)
    }

    #[cfg(not(web))]
    pub(super) fn store(&self, connection: &Connection, folder: &Path) -> rusqlite::Result<()> {
        let summary = serde_json::to_string(self).expect("a score has string keys");
        let mut insert = connection.prepare_cached("INSERT OR REPLACE INTO scores VALUES (?, ?, ?, ?)")?;
        insert.execute(params![self.row_key(folder), self.stamp.size, self.stamp.modified, summary]).map(drop)
    }

    #[cfg(not(web))]
    pub(super) fn load_all(connection: &Connection, folder: &Path) -> rusqlite::Result<Vec<Self>> {
        let read = |row: &Row| {
            let summary = serde_json::from_str(row.get_ref(3)?.as_str()?)
                .map_err(|error| rusqlite::Error::FromSqlConversionFailure(3, Type::Text, error.into()))?;
            let stamp = Stamp { size: row.get(1)?, modified: row.get(2)? };
            Ok(Self { replay: folder.join(row.get_ref(0)?.as_str()?), stamp, ..summary })
        };
        connection.prepare("SELECT * FROM scores")?.query_map([], read)?.collect()
    }
}
