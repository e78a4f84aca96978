//! A race that has ended, with everyone's inputs.

use std::path::Path;
use std::sync::Arc;

use crate::base::diagnostic::Problem;
use crate::engine::input::Input;
use crate::engine::replay::Replay;
use crate::race::course::Course;
use crate::race::parcel::Parcel;
use crate::race::protocol::{PlayerId, Results};
use crate::store::scores::keep_raced;

pub(crate) struct Record {
    pub(super) course: Arc<Course>,
    pub(super) results: Results,
    pub(super) inputs: Parcel,
    pub(super) own: Option<PlayerId>,
}

impl Record {
    /// The others' plays, judged here and each under its player's name.
    pub fn replays(&self) -> Result<Vec<Replay>, Problem> {
        let inputs: Vec<Vec<Input>> = serde_json::from_slice(&self.inputs.contents()).map_err(|error| {
            Problem::new(format!("the others' replays cannot be read: {error}"), "ask them for their files")
        })?;
        let racers = self.results.finishers.iter().map(|finisher| &finisher.racer).zip(inputs);
        let others = racers.filter(|(racer, _)| Some(racer.player) != self.own).map(|(racer, inputs)| {
            let mut replay = self.course.replay(&racer.avatar, inputs);
            replay.circumstances.player = Some(racer.name.to_string());

            replay
        });
        Ok(others.collect())
    }

    /// Keeps them among the friends' replays in `folder`.
    pub fn keep(&self, folder: &Path) -> Result<(), Problem> {
        self.replays()?.into_iter().try_for_each(|replay| keep_raced(folder, replay))
    }
}
