//! Keeps the plays of a running game, also when the disk will not take them, and deletes them.

use std::io;

use super::replay_files::{self, Provenance, RESCUED, rescue};
use super::{Score, Scores};
use crate::base::diagnostic::Problem;
use crate::base::wall_clock;
use crate::engine::replay::Replay;
use crate::store::disk;
use crate::store::files::Stamp;

impl Scores {
    /// Takes in replays that were added or removed from outside.
    pub fn refresh(&mut self) {
        let known = self.by_map.drain().flat_map(|(_, map)| map.scores).collect();
        self.reconcile(known);
    }

    /// Keeps a finished play, ranked or not, and dates it if it has no date.
    ///
    /// A play that cannot be written is tried again at the next save and at the end, and a copy is left in the
    /// system's temporary folder, which the problem names.
    pub fn save(&mut self, replay: &Replay) -> Result<Score, Problem> {
        self.save_unsaved();
        let mut replay = replay.clone();
        replay.circumstances.played_at.get_or_insert_with(wall_clock::seconds_now);
        self.write(&replay).map_err(|mut problem| {
            problem.fix += "; the game tries again after the next play and when it ends";
            let problem = rescue(&replay, problem);
            self.unsaved.push(replay);
            problem
        })
    }

    /// Removes its replay for good.
    pub fn delete(&mut self, score: &Score) -> Result<(), Problem> {
        match disk::remove_file(&score.replay) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                return Err(Problem::writing(&score.replay, &error));
            }
            _ => {}
        }
        #[cfg(not(web))]
        self.database.write(|connection| score.delete(connection, &self.folder));
        self.change(&score.source_hash, |scores| scores.retain(|other| other.replay != score.replay));
        Ok(())
    }

    fn write(&mut self, replay: &Replay) -> Result<Score, Problem> {
        let path = replay_files::write(&self.folder, "", replay)?;
        // The player may have imported its rescued copy in the meantime.
        let twin = self.folder.join(format!("{RESCUED}{}", path.file_name().unwrap_or_default().display()));
        let _ = disk::remove_file(&twin);
        let stamp = Stamp::of(&path).unwrap_or_default();
        let score = Score::of(replay, path, stamp, Provenance::Saved);
        #[cfg(not(web))]
        self.database.write(|connection| score.store(connection, &self.folder));
        self.change(&score.source_hash, |scores| {
            scores.retain(|other| other.replay != score.replay && other.replay != twin);
            scores.push(score.clone());
        });
        Ok(score)
    }

    fn save_unsaved(&mut self) {
        let mut unsaved = std::mem::take(&mut self.unsaved);
        unsaved.retain(|replay| self.write(replay).is_err());
        self.unsaved = unsaved;
    }
}

impl Drop for Scores {
    fn drop(&mut self) {
        self.save_unsaved();
    }
}
