//! One difficulty, loaded from whatever a person names as a map.

use std::path::Path;
use std::sync::Arc;

use super::map_files::{Location, MapFiles, is_archive};
use super::{files, lazer};
use crate::base::diagnostic::Problem;
use crate::engine::chart::Chart;
use crate::formats::convert::{Converter, Explained, Origin};
use crate::formats::original::{FileSet, Original};
use crate::formats::table::{self, MapFormat};

/// Clones are cheap.
#[derive(Clone, Debug)]
pub(crate) struct Map {
    pub files: MapFiles,
    /// The name of its own file among them.
    pub name: String,
    pub format: &'static MapFormat,
    pub converter: Converter,
    pub original: Arc<dyn Original>,
    /// As converted, before any modifier.
    pub chart: Arc<Chart>,
    /// One for each object of a converted chart.
    pub origins: Arc<Vec<Origin>>,
}

impl Map {
    /// One of a set's [maps](MapFiles::maps).
    pub fn load(files: &MapFiles, name: &str, converter: Converter) -> Result<Self, Problem> {
        Self::read(files.clone(), name, table::by_name(name.as_ref()).unwrap_or(table::USUAL), converter)
    }

    pub fn read(
        files: MapFiles,
        name: &str,
        format: &'static MapFormat,
        converter: Converter,
    ) -> Result<Self, Problem> {
        let (Explained { chart, origins }, original) =
            (format.read)(&files, name, converter).map_err(|problem| problem.in_file(files.path_of(name)))?;
        let (name, chart, origins) = (name.into(), Arc::new(chart), Arc::new(origins));
        Ok(Self { files, name, format, converter, original, chart, origins })
    }

    /// A map that is named by itself, whatever its extension. Its folder is its set.
    fn from_file(path: &Path, converter: Converter) -> Result<Self, Problem> {
        let format = table::by_name(path);
        let bytes = files::read(path, format.unwrap_or(table::USUAL).max_bytes)?;
        let format = format.unwrap_or_else(|| table::by_content(&bytes));
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let files = Location::Folder(files::folder_of(path).into()).open()?;
        Self::read(files.holding(&name, bytes), &name, format, converter)
    }

    /// The same file, as another converter or level makes it.
    pub fn converted_by(&self, converter: Converter) -> Result<Self, Problem> {
        if converter == self.converter {
            return Ok(self.clone());
        }
        Self::read(self.files.clone(), &self.name, self.format, converter)
    }

    /// The bytes of its file.
    pub fn source(&self) -> Result<Vec<u8>, Problem> {
        self.files.read(&self.name, self.format.max_bytes)
    }

    /// Whether its file is a chart already, and so no part of a set or of the library.
    pub fn is_chart_file(&self) -> bool {
        self.format.signature.is_some()
    }

    /// How a message names its file.
    pub fn path(&self) -> String {
        self.files.path_of(&self.name).display().to_string()
    }

    /// What `--difficulty` takes: its own name, or else its file's.
    pub fn difficulty(&self) -> &str {
        Some(self.chart.song.difficulty.as_str()).filter(|name| !name.is_empty()).unwrap_or(&self.name)
    }

    /// Its difficulty, with its level.
    #[cfg(feature = "client")]
    pub fn difficulty_label(&self) -> String {
        crate::engine::chart::difficulty_label(self.difficulty(), self.chart.level)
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
    /// Opens a map, an archive, a folder, or a bundled set by its name. At least one map loads.
    pub fn open(path: &Path, converter: Converter) -> Result<Self, Problem> {
        let location = match path.to_str().filter(|_| !path.exists()).and_then(Location::bundled_named) {
            Some(bundled) => bundled,
            None if path.is_dir() => Location::Folder(path.into()),
            None if lazer::split_set_path(path).is_some() => Location::Lazer(path.into()),
            None if is_archive(path) => Location::Archive(path.into()),
            None => return Ok(Self { maps: vec![Map::from_file(path, converter)?], broken: Vec::new() }),
        };
        let files = location.open()?;
        let mut set = Self { maps: Vec::new(), broken: Vec::new() };
        for name in files.maps() {
            match Map::load(&files, &name, converter) {
                Ok(map) => set.maps.push(map),
                Err(problem) => set.broken.push(problem),
            }
        }
        if set.maps.is_empty() {
            let none = Problem::new(
                "it holds no .osu or .bms file",
                "name a mapset's or album's own folder or archive, or a .osu or .bms file",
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
        Err(Problem::new(cause, fix).in_file(self.maps[0].files.location.path()))
    }

    fn difficulties(&self) -> Vec<&str> {
        self.maps.iter().map(Map::difficulty).collect()
    }
}
