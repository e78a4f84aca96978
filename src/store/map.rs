//! One difficulty, loaded from whatever a person names as a map.

use std::path::Path;
use std::sync::Arc;

use crate::base::diagnostic::Problem;
use crate::base::text::decode_text;
use crate::engine::chart::Chart;
use crate::formats::convert;
use crate::formats::osu::beatmap::{self, Beatmap};
use crate::store::map_files::{self, ARCHIVE_EXTENSIONS, MapFiles};

pub(crate) const MAX_BEATMAP_BYTES: u64 = beatmap::limits::MAX_FILE_BYTES as u64;
pub(crate) const MAX_CHART_BYTES: u64 = 256 * map_files::MIB;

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

    /// Reads a `.osu` or a chart file. Its folder is its set.
    fn from_file(path: &Path) -> Result<Self, Problem> {
        let is_json = map_files::has_extension(path, &["json", crate::engine::replay::EXTENSION]);
        let bytes = map_files::read(path, if is_json { MAX_CHART_BYTES } else { MAX_BEATMAP_BYTES })?;
        let files = MapFiles::open(map_files::folder_of(path))?;
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if is_json || bytes.trim_ascii_start().starts_with(b"{") && !map_files::has_extension(path, &["osu"])
        {
            let chart = Chart::from_json(&decode_text(&bytes)).map_err(|problem| problem.in_file(path))?;
            Ok(Self { files, name: name.into(), beatmap: None, chart: Arc::new(chart) })
        } else {
            Self::from_beatmap(&files, &name, &bytes)
        }
    }

    /// The bytes of its file, read anew.
    pub fn source(&self) -> Result<Vec<u8>, Problem> {
        self.files.read(&self.name, MAX_BEATMAP_BYTES)
    }

    /// How a message names its file.
    pub fn path(&self) -> String {
        self.files.path_of(&self.name).display().to_string()
    }

    /// What `--difficulty` takes: its own name, or else its file's.
    pub fn difficulty(&self) -> &str {
        Some(self.chart.song.difficulty.as_str()).filter(|name| !name.is_empty()).unwrap_or(&self.name)
    }

    /// Whether this is its difficulty's name or its file's, in any letter case.
    pub fn is_named(&self, wanted: &str) -> bool {
        [self.difficulty(), &self.name].iter().any(|name| name.to_lowercase() == wanted.trim().to_lowercase())
    }
}

/// All the difficulties that a `MAP` argument stands for.
#[derive(Debug)]
pub(crate) struct MapSet {
    /// Easiest first.
    pub maps: Vec<Map>,
    pub broken: Vec<Problem>,
}

impl MapSet {
    /// Opens a `.osu`, an archive, a folder, a chart file, or a bundled set by its name. At least one map loads.
    pub fn open(path: &Path) -> Result<Self, Problem> {
        let bundled = path.to_str().filter(|_| !path.exists()).and_then(MapFiles::bundled_named);
        let files = match bundled {
            Some(files) => files,
            None if path.is_dir() || is_archive(path) => MapFiles::open(path)?,
            None => return Ok(Self { maps: vec![Map::from_file(path)?], broken: Vec::new() }),
        };
        let mut set = Self { maps: Vec::new(), broken: Vec::new() };
        for name in files.beatmaps() {
            match Map::load(&files, &name) {
                Ok(map) => set.maps.push(map),
                Err(problem) => set.broken.push(problem),
            }
        }
        if set.maps.is_empty() {
            let none = Problem::new(
                "it holds no .osu file",
                "name a mapset's own folder or archive, or a .osu file",
            );
            return Err(set.broken.into_iter().next().unwrap_or_else(|| none.in_file(path)));
        }
        set.maps.sort_by(|a, b| a.chart.stars.unwrap_or(0.0).total_cmp(&b.chart.stars.unwrap_or(0.0)));
        Ok(set)
    }

    /// The difficulty with this name; with no name, the only one.
    pub fn choose(&self, difficulty: Option<&str>) -> Result<&Map, Problem> {
        let found: Vec<_> =
            self.maps.iter().filter(|map| difficulty.is_none_or(|name| map.is_named(name))).collect();
        let (cause, choices): (_, Vec<_>) = match (&found[..], difficulty) {
            ([map], _) => return Ok(map),
            (_, None) => (format!("it has {} difficulties", found.len()), self.difficulties()),
            ([], Some(name)) => (format!("it has no difficulty \"{name}\""), self.difficulties()),
            (_, Some(name)) => (
                format!("several difficulties are named \"{name}\""),
                found.iter().map(|map| &*map.name).collect(),
            ),
        };
        let fix = format!("pass --difficulty with one of: \"{}\"", choices.join("\", \""));
        Err(Problem::new(cause, fix).in_file(self.maps[0].files.location()))
    }

    fn difficulties(&self) -> Vec<&str> {
        self.maps.iter().map(Map::difficulty).collect()
    }
}

/// By its extension, or else by its first bytes: browsers rename downloads.
pub(crate) fn is_archive(path: &Path) -> bool {
    use std::io::Read;
    let mut magic = [0; 4];
    let mut starts_as_zip = || {
        std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut magic)).is_ok()
            && magic == *b"PK\x03\x04"
    };
    map_files::has_extension(path, &ARCHIVE_EXTENSIONS) || path.is_file() && starts_as_zip()
}
