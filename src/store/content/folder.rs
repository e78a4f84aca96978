//! A content folder, in the binary or on disk, and its TOML file.

use std::borrow::Cow;
use std::collections::BTreeSet;

use std::ops::Range;
use std::path::{Component, Path, PathBuf};

use include_dir::{Dir, include_dir};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;

use super::picture::{Picture, Pictures};
use crate::base::diagnostic::Problem;
use crate::base::file_name::{has_extension, is_litter};
use crate::base::text::{closest, decode_text, shortened};
use crate::store::disk;
use crate::store::files::{children, folder_of};

static BUNDLED: [(&str, Dir); 3] = [
    ("avatars", include_dir!("$CARGO_MANIFEST_DIR/assets/avatars")),
    ("skins", include_dir!("$CARGO_MANIFEST_DIR/assets/skins")),
    ("environments", include_dir!("$CARGO_MANIFEST_DIR/assets/environments")),
];

/// The newest version of the TOML files.
const VERSION: u32 = 1;
const MAX_FILE_BYTES: u64 = 32 << 20;
const PICTURE_TYPES: [&str; 2] = ["svg", "png"];
const SEEMING_PICTURES: [&str; 7] = ["svg", "png", "jpg", "jpeg", "gif", "webp", "bmp"];
const MAX_UNUSED_NAMED: usize = 10;
/// A folder that has a face of its own keeps it in the moods that it leaves out.
const MOODS: [(&str, &str); 3] =
    [("head_attack", "head"), ("head_hurt", "head"), ("boss_face_hurt", "boss_face")];

pub(super) enum Folder {
    Bundled(&'static Dir<'static>),
    Disk(PathBuf),
    /// The folder of this TOML file, whatever the file is called.
    Manifest(PathBuf),
}

impl Folder {
    pub fn bundled(kind: &str) -> Vec<Self> {
        let folders = BUNDLED.iter().filter(|(name, _)| *name == kind);
        folders.flat_map(|(_, packs)| packs.dirs()).map(Self::Bundled).collect()
    }

    /// Each file of a bundled one, by its path inside it.
    pub fn bundled_files(&self) -> Vec<(&'static Path, &'static [u8])> {
        let Self::Bundled(root) = *self else { return Vec::new() };
        let (mut files, mut ahead) = (Vec::new(), vec![root]);
        while let Some(dir) = ahead.pop() {
            files.extend(
                dir.files()
                    .filter_map(|file| Some((file.path().strip_prefix(root.path()).ok()?, file.contents()))),
            );
            ahead.extend(dir.dirs());
        }
        files
    }

    pub fn is_bundled(&self) -> bool {
        matches!(self, Self::Bundled(_))
    }

    pub fn name(&self) -> String {
        let path = self.path_of(".");
        // Only `.` and `..` are resolved: a link keeps the name that it was given.
        let whole = if path.file_name().is_some() { path } else { disk::canonicalize(&path).unwrap_or(path) };
        whole.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// What menus show: the name that its TOML file gives, or else its own.
    pub fn title(&self, given: Option<String>) -> String {
        given.map_or_else(|| self.name(), |name| shortened(&name).into())
    }

    pub fn path_of(&self, file: &str) -> PathBuf {
        match self {
            Self::Bundled(dir) => dir.path().join(file),
            Self::Disk(path) => path.join(file),
            Self::Manifest(path) => path.with_file_name(file),
        }
    }

    fn read(&self, path: &Path) -> Result<Cow<'static, [u8]>, Problem> {
        let unreadable = |error| Problem::reading(path, &error);
        if let Self::Bundled(dir) = self {
            let file = dir.get_file(path).ok_or_else(|| unreadable(std::io::ErrorKind::NotFound.into()))?;
            return Ok(file.contents().into());
        }
        let metadata = disk::metadata(path).map_err(unreadable)?;
        if !metadata.is_file() || metadata.len() > MAX_FILE_BYTES {
            let cause = format!("it is not a plain file of at most {} MiB", MAX_FILE_BYTES >> 20);
            return Err(Problem::new(cause, "replace it with a smaller file").in_file(path));
        }
        disk::read(path).map(Cow::Owned).map_err(unreadable)
    }

    fn has(&self, file: &str) -> bool {
        match self {
            Self::Bundled(dir) => dir.contains(self.path_of(file)),
            _ => disk::exists(&self.path_of(file)),
        }
    }

    pub fn manifest(&self, noun: &str) -> Result<Manifest, Problem> {
        let path = match self {
            Self::Manifest(path) => path.clone(),
            _ => self.path_of(&format!("{noun}.toml")),
        };
        if matches!(self, Self::Disk(_)) && !disk::exists(&path) {
            let fix = "put one directly in it, beside the pictures; it may be empty";
            return Err(Problem::new(format!("the folder has no {noun}.toml"), fix).in_file(path));
        }
        let text = decode_text(&self.read(&path)?).into_owned();
        Ok(Manifest { path, text })
    }

    /// The picture in `file`, or none if the folder has no such file.
    pub fn picture(&self, file: &str, replaced: Option<&Picture>) -> Result<Option<Picture>, Problem> {
        let stays_inside = Path::new(file).components().all(|part| matches!(part, Component::Normal(_)));
        if !stays_inside || !self.has(file) {
            return Ok(None);
        }
        let path = self.path_of(file);
        let picture = Picture::new(self.read(&path)?, replaced).map_err(|problem| problem.in_file(&path))?;
        if !self.is_bundled() {
            picture.check().map_err(|problem| problem.in_file(&path))?;
        }
        Ok(Some(picture))
    }

    /// The folder's pictures in place of those of `base`. Only the bundled folders bring new names.
    pub fn pictures_over(&self, base: &Pictures) -> Result<Pictures, Problem> {
        let mut pictures = base.clone();
        let mut names: Vec<_> = base.names().map(String::from).collect();
        if let Self::Bundled(dir) = self {
            names = picture_names(dir, dir.path());
        }
        for name in names {
            for extension in PICTURE_TYPES {
                if let Some(picture) = self.picture(&format!("{name}.{extension}"), base.get(&name))? {
                    pictures.insert(&name, picture);
                }
            }
        }
        for (mood, face) in MOODS {
            let is_own = |name| pictures.get(name) != base.get(name);
            if let Some(own) = pictures.get(face).filter(|_| is_own(face) && !is_own(mood)).cloned() {
                pictures.insert(mood, own);
            }
        }
        Ok(pictures)
    }

    /// A warning for each picture that is neither one of `known` nor among the `layers`.
    pub fn unused_pictures(&self, known: &Pictures, layers: &[String]) -> Vec<Problem> {
        if self.is_bundled() {
            return Vec::new();
        }
        let root = folder_of(&self.path_of("any")).to_owned();
        let inner: BTreeSet<_> = known
            .names()
            .map(|name| name.rsplit_once('/').map_or("", |(folder, _)| folder))
            .chain([""])
            .collect();
        let files = inner.iter().flat_map(|folder| children(&root.join(folder)));
        let files = files.filter(|path| has_extension(path, &SEEMING_PICTURES) && !is_litter(path));
        let warning = |path: PathBuf| {
            let file = path.strip_prefix(&root).ok()?.to_string_lossy().replace('\\', "/");
            let (name, extension) = file.rsplit_once('.')?;
            // Some disks do not mind letter case.
            let is_found = |wanted: &str| wanted.eq_ignore_ascii_case(&file) && self.has(wanted);
            let usual =
                known.names().flat_map(|name| PICTURE_TYPES.map(|extension| format!("{name}.{extension}")));
            if usual.chain(layers.iter().cloned()).any(|wanted| is_found(&wanted)) {
                return None;
            }
            let fix = match (closest(name, known.names()), extension.to_lowercase()) {
                (Some(meant), extension) if PICTURE_TYPES.contains(&&*extension) => {
                    format!("rename it to {meant}.{extension}, or remove it")
                }
                (Some(meant), _) => format!("save it as {meant}.png, or remove it"),
                (None, _) => "give it one of the names in docs/content.md, or remove it".into(),
            };
            Some(Problem::new("no picture has this name, so it is not used", fix).in_file(&path))
        };
        files.filter_map(warning).take(MAX_UNUSED_NAMED).collect()
    }
}

fn picture_names(dir: &Dir, root: &Path) -> Vec<String> {
    let files = dir.files().filter_map(|file| file.path().strip_prefix(root).ok()?.to_str());
    let names = files.filter_map(|file| file.strip_suffix(".svg")).map(|name| name.replace('\\', "/"));
    names.chain(dir.dirs().flat_map(|inner| picture_names(inner, root))).collect()
}

/// A TOML file that can say where in it a mistake is.
pub(super) struct Manifest {
    path: PathBuf,
    text: String,
}

impl Manifest {
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        #[derive(Deserialize)]
        struct Versioned {
            version: Option<Spanned<u32>>,
        }
        // A later version may have keys that this one would call mistakes.
        match self.deserialize::<Versioned>()?.version {
            Some(version) if *version.get_ref() > VERSION => {
                let cause = format!("it has version {version}, and this Beatlane reads up to {VERSION}");
                Err(self.place(Problem::new(cause, "update Beatlane"), version.span()))
            }
            _ => self.deserialize(),
        }
    }

    fn deserialize<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        toml::from_str(&self.text).map_err(|error| {
            let problem = Problem::new(error.message(), "correct that line; docs/content.md lists the keys");
            self.place(problem, error.span().unwrap_or_default())
        })
    }

    pub fn place(&self, problem: Problem, span: Range<usize>) -> Problem {
        let lines_before = self.text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
        problem.in_file(&self.path).at_line(lines_before as u32 + 1)
    }
}
