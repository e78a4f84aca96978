//! Whether the sounds and pictures that maps name are there, and decode.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::report::Finding;
use crate::base::diagnostic::Problem;
use crate::formats::audio::{AudioBytes, MAX_SAMPLE_MINUTES, MAX_SONG_MINUTES, Recording};
use crate::formats::original::FileSet;
use crate::formats::picture;
use crate::store::files::MIB;
use crate::store::map::Map;
use crate::store::needs::{Needs, Purpose};

const MAX_BYTES: u64 = 512 * MIB;

/// Decodes each file once, however many maps name it.
#[derive(Default)]
pub(super) struct Decoder(Mutex<HashMap<PathBuf, Arc<OnceLock<Option<Problem>>>>>);

impl Decoder {
    pub fn findings_of(&self, map: &Map) -> Vec<Finding> {
        let Needs { found, missing } = Needs::of(map);
        let is_kept_bare =
            found.iter().all(|(purpose, _)| matches!(purpose, Purpose::Chart | Purpose::Script));
        let missing = missing.into_iter().filter(|(purpose, _)| *purpose != Purpose::Video);
        let undecodable = found.into_iter().filter_map(|(purpose, name)| {
            let path = map.files.path_of(&name);
            let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            let verdict = Arc::clone(known.entry(path.clone()).or_default());
            drop(known);
            verdict
                .get_or_init(|| decode(map, purpose, &name).err().map(|problem| problem.in_file(path)))
                .clone()
        });
        let problems = missing.map(|(_, problem)| problem).chain(undecodable);
        problems.map(|problem| Finding { is_expected: is_kept_bare, ..Finding::doubt(problem) }).collect()
    }
}

fn decode(map: &Map, purpose: Purpose, name: &str) -> Result<(), Problem> {
    let read = || map.files.read(name, MAX_BYTES);
    match purpose {
        Purpose::Chart | Purpose::Script | Purpose::Video => Ok(()),
        Purpose::Song => Recording::open(map.files.audio(name)?, MAX_SONG_MINUTES).map(drop),
        Purpose::Background | Purpose::StoryboardPicture => picture::decode(&read()?, drop),
        // Maps mute a sample with an empty file.
        Purpose::HitSound | Purpose::StoryboardSound => {
            Some(read()?).filter(|bytes| !bytes.is_empty()).map_or(Ok(()), |bytes| {
                Recording::open(AudioBytes::in_memory(bytes), MAX_SAMPLE_MINUTES).map(drop)
            })
        }
    }
}
