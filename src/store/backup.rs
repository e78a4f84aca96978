//! The player's things as one zip, to take to a browser, a desktop or another computer.

use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use toml_edit::{DocumentMut, Item};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::choices::Choices;
use super::disk::{self, File};
use super::files::{self, MIB, Scratch, Stamp, find_below, folder_of, write_atomically};
use super::home::Home;
use super::map_files::{MAX_ENTRIES, MAX_UNPACKED_BYTES, ZipFile, damaged};
use crate::base::console::count;
use crate::base::diagnostic::Problem;
use crate::base::file_name::{has_extension, safe_name};
use crate::base::json::{self, Format};
use crate::base::text::decode_text;

const MARK: &str = "beatlane-export.json";
const SETTINGS: &str = "settings.toml";
const SHELF: &str = "shelf.json";
const FOLDERS: [&str; 5] = ["songs", "replays", "avatars", "skins", "environments"];
const MAX_TEXT_BYTES: u64 = 64 * MIB;
/// These describe a machine, and not its player.
const STAY_BEHIND: [&str; 7] =
    ["version", "audio.offset_ms", "audio.device", "audio.buffer_frames", "display", "folders", "race"];
const FORMAT: Format =
    Format { name: "beatlane-export", version: 1, noun: "export", remedy: "export it again", mix_up: None };

#[derive(Serialize, Deserialize)]
struct Mark {
    format: String,
    version: u64,
}

/// What went into an export, or was new in one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Tally {
    sets: usize,
    replays: usize,
}

impl Tally {
    fn add(&mut self, name: &str) {
        self.sets += usize::from(name.starts_with("songs/"));
        self.replays += usize::from(name.starts_with("replays/"));
    }

    pub fn words(self) -> String {
        format!("{}, {} and your settings", count(self.sets, "set"), count(self.replays, "replay"))
    }
}

/// Folders that are read in place are not copied.
pub(crate) fn export(home: &Home, output: &Path) -> Result<Tally, Problem> {
    let is_own = |path: &Path| !path.file_name().unwrap_or_default().as_encoded_bytes().starts_with(b".");
    let mut sources = vec![(SETTINGS.to_owned(), home.settings()), (SHELF.to_owned(), home.choices())];
    sources.retain(|(_, path)| disk::is_file(path));
    for folder in FOLDERS.map(|name| home.data.join(name)).iter().filter(|folder| disk::is_dir(folder)) {
        for path in find_below(folder, is_own) {
            let path = path?;
            let parts =
                path.strip_prefix(&home.data).unwrap_or(&path).iter().map(|part| part.to_string_lossy());
            sources.push((Vec::from_iter(parts).join("/"), path));
        }
    }
    // The date of an archive decides between the versions of a set, and an import dates them in this order.
    let stamp = |path: &Path| Stamp::of(path).unwrap_or_default();
    sources.sort_by_cached_key(|(_, path)| stamp(path).modified);
    let bytes: u64 = sources.iter().map(|(_, path)| stamp(path).size as u64).sum();
    if bytes >= MAX_UNPACKED_BYTES || sources.len() >= MAX_ENTRIES {
        let (files, size, limit) = (sources.len(), bytes / MIB, MAX_UNPACKED_BYTES / MIB);
        let cause =
            format!("it has {files} files of {size} MiB, and an export holds {MAX_ENTRIES} of {limit} MiB");
        return Err(Problem::new(cause, "remove some songs, or copy the folder itself").in_file(&home.data));
    }
    let (scratch, mut tally) = (Scratch::new(folder_of(output))?, Tally::default());
    let mark = json::to_rows(&Mark { format: FORMAT.name.into(), version: FORMAT.version.into() });
    let writing = |error: io::Error| Problem::writing(output, &error);
    let mut zip = ZipWriter::new_stream(BufWriter::new(scratch.file()));
    let mut add = |name: &str, contents: &mut dyn Read| {
        let method =
            if name.starts_with("songs/") { CompressionMethod::Stored } else { CompressionMethod::Deflated };
        zip.start_file(
            name,
            SimpleFileOptions::default().compression_method(method).large_file(bytes >= u32::MAX.into()),
        )?;
        io::copy(contents, &mut zip).map(drop)
    };
    add(MARK, &mut mark.as_bytes()).map_err(writing)?;
    for (name, path) in sources {
        add(&name, &mut File::open(&path).map_err(|error| Problem::reading(&path, &error))?)
            .map_err(writing)?;
        tally.add(&name);
    }
    zip.finish().map_err(io::Error::from).and_then(|mut out| out.flush()).map_err(writing)?;
    write_atomically(output, File::open(scratch.path()).map_err(writing)?).map(|()| tally)
}

pub(crate) fn is_export(path: &Path) -> bool {
    has_extension(path, &["zip"])
        && ZipFile::open(path).is_ok_and(|(_, members)| members.iter().any(|member| member.name == MARK))
}

/// Adds what `home` lacks, and replaces no song, replay or picture. A damaged file costs only itself.
pub(crate) fn restore(home: &Home, archive: &Path) -> Result<(Tally, Vec<Problem>), Problem> {
    let (mut zip, mut members) = ZipFile::open(archive)?;
    members.sort_by_key(|member| member.name != MARK);
    let (mut tally, mut problems) = (Tally::default(), Vec::new());
    for member in members {
        let mut text = || {
            let contents = zip.contents(member.index)?;
            let bytes = files::read_limited(contents, member.size, MAX_TEXT_BYTES, |error| damaged(error))?;
            Ok::<_, Problem>(decode_text(&bytes).into_owned())
        };
        let outcome = match &*member.name {
            MARK => Ok(_ = FORMAT.parse(&text()?, |mark: &Mark| (&mark.format, mark.version))?),
            SETTINGS => text().and_then(|text| take_settings(&home.settings(), &text)),
            SHELF => text()
                .and_then(|text| Choices::parse(&text))
                .and_then(|theirs| Choices::update(&home.choices(), |choices| choices.take_from(&theirs))),
            name => match place_of(home, name).filter(|path| !disk::exists(path)) {
                Some(path) => zip.contents(member.index).and_then(|contents| {
                    disk::create_dir_all(folder_of(&path))
                        .map_err(|error| Problem::writing(&path, &error))?;
                    write_atomically(&path, contents).map(|()| tally.add(name))
                }),
                None => Ok(()),
            },
        };
        problems.extend(outcome.err().map(|problem| problem.in_file(archive.join(&member.name))));
    }
    Ok((tally, problems))
}

/// A name stays as it is, so that a second import finds it, unless some system would take it for more than a name.
fn place_of(home: &Home, name: &str) -> Option<PathBuf> {
    let (folder, rest) = name.split_once('/').filter(|(folder, _)| FOLDERS.contains(folder))?;
    let plain = |part: &str| if part.contains([':', '\\']) { safe_name(part) } else { part.into() };
    Some(rest.split('/').map(plain).fold(home.data.join(folder), |path, part| path.join(part)))
}

/// The file that this replaces is kept beside it.
fn take_settings(path: &Path, text: &str) -> Result<(), Problem> {
    let parse = |text: &str| {
        let unreadable =
            |_| Problem::new("the settings are not valid TOML", "mend them, and import it again");
        text.parse::<DocumentMut>().map_err(unreadable)
    };
    let before = if disk::exists(path) { files::read(path, MAX_TEXT_BYTES)? } else { Vec::new() };
    let (theirs, mut own) =
        (parse(text)?, parse(&decode_text(&before)).map_err(|problem| problem.in_file(path))?);
    for (table, values) in theirs.iter().filter(|(table, _)| !STAY_BEHIND.contains(table)) {
        for (key, value) in values.as_table_like().into_iter().flat_map(|values| values.iter()) {
            let own = own.entry(table).or_insert_with(toml_edit::table).as_table_like_mut();
            if let Some(own) = own.filter(|_| !STAY_BEHIND.contains(&&*format!("{table}.{key}"))) {
                *own.entry(key).or_insert(Item::None) = value.clone();
            }
        }
    }
    let after = own.to_string();
    if after.as_bytes() == before {
        return Ok(());
    }
    disk::create_dir_all(folder_of(path)).map_err(|error| Problem::writing(path, &error))?;
    if !before.is_empty() {
        write_atomically(&path.with_extension("before-import.toml"), &before[..])?;
    }
    write_atomically(path, after.as_bytes())
}
