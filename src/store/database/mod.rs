//! The SQLite file. It is an index of the song folders and replays, so whatever befalls it loses nothing.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rusqlite::{Connection, Error, ErrorCode, TransactionBehavior};

use super::files::{MIB, lock_beside};
use crate::base::diagnostic::Problem;

/// Step `n` takes the schema from version `n` to `n + 1`. Released steps never change; add one.
const MIGRATIONS: &[&str] = &[
    include_str!("schema-1.sql"),
    include_str!("schema-2.sql"),
    include_str!("schema-3.sql"),
    include_str!("schema-4.sql"),
    include_str!("schema-5.sql"),
];
/// How long to wait for another running copy's transaction.
const BUSY_TIMEOUT: Duration = Duration::from_secs(10);
/// Checking more would hold up the start. Damage to a larger file shows when its rows are read or written.
const MAX_CHECKED_BYTES: u64 = 16 * MIB;

/// Clones share one connection. With none, every query gives nothing and the callers read the files instead.
#[derive(Clone, Default)]
pub(crate) struct Database(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    path: PathBuf,
    connection: Option<Connection>,
    problems: Vec<Problem>,
    has_reported_failure: bool,
}

enum Failure {
    Newer(usize),
    Damaged(String),
    Unusable(String),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let is_damage = match error.sqlite_error_code() {
            // `Unknown` is a missing table or column, and no code is a value of the wrong type.
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase | ErrorCode::Unknown) | None => true,
            Some(_) => false,
        };
        if is_damage { Self::Damaged(error.to_string()) } else { Self::Unusable(error.to_string()) }
    }
}

impl Database {
    /// Fails only for a database from a later version, which is left untouched.
    pub fn open(path: &Path) -> Result<Self, Problem> {
        let mut state = State { path: path.into(), ..State::default() };
        let _lock = lock_beside(path);
        match connect(path, MIGRATIONS) {
            Ok(connection) => state.connection = Some(connection),
            Err(Failure::Newer(version)) => return Err(newer(path, version)),
            Err(failure) => state.recover(failure),
        }
        Ok(Self(Arc::new(Mutex::new(state))))
    }

    /// Goes on without a database that it must refuse, and keeps the reason for [`Self::take_problems`].
    #[cfg(feature = "client")]
    pub fn open_anyway(path: &Path) -> Self {
        let without =
            |problem| Self(Arc::new(Mutex::new(State { problems: vec![problem], ..State::default() })));
        Self::open(path).unwrap_or_else(without)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Gives nothing when the query fails, and keeps the reason for [`Self::take_problems`].
    pub fn read<T>(&self, query: impl FnOnce(&mut Connection) -> rusqlite::Result<T>) -> Option<T> {
        let mut state = self.state();
        let error = match query(state.connection.as_mut()?) {
            Ok(value) => return Some(value),
            Err(error) => error,
        };
        let _lock = lock_beside(&state.path);
        state.recover(error.into());
        None
    }

    /// Makes all of the changes or none.
    pub fn write(&self, changes: impl FnOnce(&Connection) -> rusqlite::Result<()>) {
        self.read(|connection| {
            let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            changes(&transaction)?;
            transaction.commit()
        });
    }

    pub fn take_problems(&self) -> Vec<Problem> {
        std::mem::take(&mut self.state().problems)
    }
}

impl State {
    fn recover(&mut self, failure: Failure) {
        match failure {
            Failure::Newer(version) => self.problems.push(newer(&self.path, version)),
            Failure::Damaged(reason) => {
                self.connection = None;
                match self.start_anew() {
                    Ok(aside) => {
                        let cause = format!(
                            "the database was damaged ({reason}), and is rebuilt from your folders and replays"
                        );
                        let fix = format!("nothing is lost; you may delete {}", aside.display());
                        self.problems.push(Problem::new(cause, fix).in_file(&self.path));
                    }
                    Err(_) => self.recover(Failure::Unusable(reason)),
                }
            }
            Failure::Unusable(reason) if !self.has_reported_failure => {
                self.has_reported_failure = true;
                let cause =
                    format!("the database cannot be kept up to date ({reason}), so scans take longer");
                let fix = "free some space, or make its folder writable";
                self.problems.push(Problem::new(cause, fix).in_file(&self.path));
            }
            Failure::Unusable(_) => {}
        }
    }

    /// Sets the file aside under a name that is free, and gives that name.
    fn start_anew(&mut self) -> Result<PathBuf, Failure> {
        let mut names = (1..).map(|number| self.path.with_added_extension(format!("damaged-{number}")));
        let aside = names.find(|name| !name.exists()).expect("the numbers do not end");
        fs::rename(&self.path, &aside).map_err(|error| Failure::Unusable(error.to_string()))?;
        self.connection = Some(connect(&self.path, MIGRATIONS)?);
        Ok(aside)
    }
}

fn newer(path: &Path, version: usize) -> Problem {
    let known = MIGRATIONS.len();
    let cause = format!("this library has version {version}, and this Beatlane reads up to version {known}");
    Problem::new(cause, "update Beatlane; the file was left untouched").in_file(path)
}

fn connect(path: &Path, migrations: &[&str]) -> Result<Connection, Failure> {
    let mut connection = Connection::open(path)?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
    let version = connection.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0))? as usize;
    let steps = migrations.get(version..).ok_or(Failure::Newer(version))?;
    let check = || connection.query_row("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0));
    if fs::metadata(path).is_ok_and(|file| file.len() <= MAX_CHECKED_BYTES) && check()? != "ok" {
        return Err(Failure::Damaged("its pages do not add up".into()));
    }
    if !steps.is_empty() {
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        steps.iter().try_for_each(|step| transaction.execute_batch(step))?;
        transaction.pragma_update(None, "user_version", migrations.len() as u32)?;
        transaction.commit()?;
    }
    Ok(connection)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_migration_keeps_the_rows_and_one_that_fails_changes_nothing() {
        let scratch = tempfile::tempdir().unwrap();
        let path = scratch.path().join("library.db");
        let open = |extra: &[&str]| connect(&path, &[MIGRATIONS, extra].concat());
        let add_column = "ALTER TABLE sources ADD COLUMN later INTEGER DEFAULT 7";
        let insert = "INSERT INTO sources (path, size, modified, converter) VALUES (x'61', 1, 2, 3)";
        open(&[]).ok().unwrap().execute(insert, []).unwrap();

        assert!(open(&[add_column, "NONSENSE"]).is_err());
        assert!(open(&[]).is_ok());

        let migrated = open(&[add_column]).ok().unwrap();
        assert_eq!(migrated.query_row("SELECT size + later FROM sources", [], |row| row.get(0)), Ok(8));
        assert!(matches!(open(&[]), Err(Failure::Newer(version)) if version == MIGRATIONS.len() + 1));
    }

    #[test]
    fn scores_are_read_again_if_they_could_have_a_level_or_a_rate() {
        let scratch = tempfile::tempdir().unwrap();
        let path = scratch.path().join("library.db");
        let released = connect(&path, &MIGRATIONS[..1]).ok().unwrap();
        let insert = "INSERT INTO scores VALUES (?, 0, 0, '', ?, '', '', '', '', NULL, NULL, 0, 1, '')";
        for row in [("chart", None), ("first", Some(1)), ("second", Some(2))] {
            released.execute(insert, row).unwrap();
        }

        let migrated = connect(&path, &MIGRATIONS[..2]).ok().unwrap();
        let kept = "SELECT group_concat(replay), count(level) FROM scores";
        assert_eq!(migrated.query_row(kept, [], |row| row.try_into()), Ok(("chart,first".to_owned(), 0)));

        // Any of them could have a rate.
        let migrated = connect(&path, &MIGRATIONS[..3]).ok().unwrap();
        assert_eq!(migrated.query_row("SELECT count(rate) FROM scores", [], |row| row.get(0)), Ok(0));
    }
}
