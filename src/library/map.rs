//! One difficulty, loaded from whatever a person names as a map.

use std::sync::Arc;

use crate::beatmap::{self, Beatmap};
use crate::chart::Chart;
use crate::convert;
use crate::diagnostic::Problem;
use crate::files::MapFiles;

const MAX_BEATMAP_BYTES: u64 = beatmap::limits::MAX_FILE_BYTES as u64;

/// Clones are cheap.
#[derive(Clone, Debug)]
pub(crate) struct Map {
    pub files: MapFiles,
    /// The name of its `.osu` or `.json` among `files`.
    pub name: String,
    /// A chart file has none.
    pub beatmap: Option<Arc<Beatmap>>,
    /// As converted, before any modifier.
    pub chart: Arc<Chart>,
}

impl Map {
    /// Reads and converts the beatmap `name` of a set.
    pub fn load(files: &MapFiles, name: &str) -> Result<Self, Problem> {
        Self::from_beatmap(files, name, &files.read(name, MAX_BEATMAP_BYTES)?)
    }

    fn from_beatmap(files: &MapFiles, name: &str, bytes: &[u8]) -> Result<Self, Problem> {
        let beatmap = Beatmap::parse(bytes).map_err(|problem| problem.in_file(files.path_of(name)))?;
        let chart = Arc::new(convert::convert(&beatmap));
        Ok(Self { files: files.clone(), name: name.into(), beatmap: Some(Arc::new(beatmap)), chart })
    }

    /// What `--difficulty` takes: its own name, or else its file's.
    pub fn difficulty(&self) -> &str {
        Some(self.chart.song.difficulty.as_str()).filter(|name| !name.is_empty()).unwrap_or(&self.name)
    }
}
