//! One difficulty, loaded from whatever a person names as a map.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use super::map_files::{Location, MapFiles, is_archive};
use super::{files, lazer};
use crate::base::diagnostic::Problem;
use crate::base::text::decode_text;
use crate::engine::chart::Chart;
use crate::formats::convert::{Converter, Explained, Origin};
use crate::formats::edits::{self, Edits, Lost, Place};
use crate::formats::original::{FileSet, Original};
use crate::formats::table::{self, MapFormat};
use crate::store::disk;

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
    /// The mapper's, from the file beside the map. The chart has them in, but for those that are lost.
    pub edits: Arc<Edits>,
    pub lost: Arc<Vec<Lost>>,
    /// Where each edit stands in the file, as that was read.
    pub edit_lines: Arc<HashMap<Place, u32>>,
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
        let (edits, lost, edit_lines) = Default::default();
        Self { files, name, format, converter, original, chart, origins, edits, lost, edit_lines }
            .with_saved_edits()
    }

    fn with_saved_edits(self) -> Result<Self, Problem> {
        let name = self.edits_name();
        let Some(beatmap) = self.original.beatmap().filter(|_| self.files.contains(&name)) else {
            return Ok(self);
        };
        let bytes = self.files.read(&name, edits::MAX_BYTES)?;
        let text = decode_text(&bytes);
        let edits = Edits::from_json(&text).map_err(|problem| problem.in_file(self.files.path_of(&name)))?;
        let edited = self.converter.basis(beatmap).edited(&edits);
        Ok(Self { edit_lines: Arc::new(edits::lines(&text).into_iter().collect()), ..self }
            .with_edits(edits, edited))
    }

    /// Takes what these edits have given.
    pub fn with_edits(
        self,
        edits: Edits,
        (Explained { chart, origins }, lost): (Explained, Vec<Lost>),
    ) -> Self {
        Self { chart: chart.into(), origins: origins.into(), edits: edits.into(), lost: lost.into(), ..self }
    }

    /// The name, in its set, of the file for its edits.
    pub fn edits_name(&self) -> String {
        edits::file_name(&self.name)
    }

    /// How a message names that file.
    pub fn edits_path(&self) -> String {
        self.files.path_of(&self.edits_name()).display().to_string()
    }

    /// The file and line to blame for some of the chart's objects: an edit of one of them, or else the first one's source.
    pub fn place_of(&self, objects: impl Iterator<Item = usize> + Clone) -> (String, Option<u32>) {
        let place = |object: usize| Some(Place::Objects(self.chart.objects().get(object)?.time));
        let edited =
            objects.clone().filter(|&object| self.origins.get(object).is_some_and(|it| it.is_edited()));
        match edited.filter_map(place).find_map(|place| self.edit_lines.get(&place)) {
            Some(&line) => (self.edits_path(), Some(line)),
            None => (self.path(), objects.take(1).find_map(|object| Some(self.origins.get(object)?.line))),
        }
    }

    /// One for each lost edit.
    pub fn lost_edits(&self) -> impl Iterator<Item = Problem> {
        self.lost.iter().map(|lost| {
            let cause = format!("{} - {}", lost.place.time().editor_form(), lost.cause());
            Problem { line: self.edit_lines.get(&lost.place).copied(), ..Problem::new(cause, Lost::FIX) }
                .in_file(self.edits_path())
        })
    }

    /// A map that is named by itself, whatever its extension. Its folder is its set.
    fn from_file(path: &Path, converter: Converter) -> Result<Self, Problem> {
        if edits::is_named_so(path) {
            let cause = "this file holds a map's edits, which are applied wherever that map is named";
            return Err(Problem::new(cause, "name the .osu file beside it").in_file(path));
        }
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
        let location = match path.to_str().filter(|_| !disk::exists(path)).and_then(Location::bundled_named) {
            Some(bundled) => bundled,
            None if disk::is_dir(path) => Location::Folder(path.into()),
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
