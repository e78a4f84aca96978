//! Reads and writes `settings.toml`. A save edits only the values that changed, in the file as it is then.

use std::io;
use std::path::{Path, PathBuf};

use toml::Value;
use toml_edit::{Document, DocumentMut, Item, Table, TableLike};

use super::{Field, Kind, Settings};
use crate::base::diagnostic::Problem;
use crate::session::controls::Bindings;
use crate::store::disk;
use crate::store::files::write_atomically;

const VERSION: i64 = 1;
const HEADER: &str = "# Beatlane's settings. The game keeps your comments when it saves.\n\
                      # Remove a line to get its default back.\n\n";
const BINDINGS_COMMENT: &str = "\n# Keys are named by their place on a US keyboard: f, 7, semicolon, left-shift, numpad-4.\n\
                                # There are also mouse-left, pad-south, pad-up, pad-left-bumper and the like.\n";
const UNTOUCHED: &str = "until then the game uses its defaults and leaves the file alone";

/// Settings and the file that they came from.
pub(crate) struct SettingsFile {
    path: PathBuf,
    /// As they were at the last load or save.
    saved: Settings,
    /// Why the last save failed.
    failure: Option<Problem>,
}

impl SettingsFile {
    /// Never fails: whatever cannot be used is reported, and falls back to its default.
    pub fn load(path: PathBuf) -> (Self, Settings, Vec<Problem>) {
        let (settings, problems) = match read(&path) {
            Ok(Some(document)) => interpret(&document),
            Ok(None) => Default::default(),
            Err(problem) => (Settings::default(), vec![problem]),
        };
        let problems = problems.into_iter().map(|problem| problem.in_file(&path)).collect();
        (Self { path, saved: settings.clone(), failure: None }, settings, problems)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes what has changed since the last save, and creates the file if there is none.
    /// Every change of screen saves, so a failure that only repeats the last one is not given again.
    pub fn save(&mut self, settings: &Settings) -> Result<(), Problem> {
        let failure = self.write(settings).err();
        let is_news = failure != std::mem::replace(&mut self.failure, failure.clone());
        failure.filter(|_| is_news).map_or(Ok(()), Err)
    }

    fn write(&mut self, settings: &Settings) -> Result<(), Problem> {
        if *settings == self.saved && disk::exists(&self.path) {
            return Ok(());
        }
        let existing = read(&self.path).map_err(|problem| problem.in_file(&self.path))?;
        let mut document = existing.map_or_else(DocumentMut::new, Document::into_mut);
        if !document.contains_key("version") {
            document["version"] = toml_edit::value(VERSION);
            let mut key = document.key_mut("version").expect("it was just set");
            key.leaf_decor_mut().set_prefix(HEADER);
        }
        let before = leaves(&self.saved);
        for leaf in leaves(settings) {
            write_value(document.as_table_mut(), &leaf.0, &leaf.1, !before.contains(&leaf));
        }
        if let Some(folder) = self.path.parent() {
            disk::create_dir_all(folder).map_err(|error| Problem::writing(folder, &error))?;
        }
        write_atomically(&self.path, document.to_string().as_bytes())?;
        self.saved = settings.clone();
        Ok(())
    }
}

/// The file, if there is one. An error means that it must not be written either.
fn read(path: &Path) -> Result<Option<Document<String>>, Problem> {
    let text = match disk::read_to_string(path) {
        Ok(text) => text.trim_start_matches('\u{feff}').to_owned(),
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        Err(error) if error.kind() == io::ErrorKind::InvalidData => {
            return Err(Problem::new("this is not UTF-8 text", format!("save it as UTF-8; {UNTOUCHED}")));
        }
        Err(error) => return Err(Problem::reading(path, &error)),
    };
    let document = Document::parse(text.clone()).map_err(|error| {
        let cause = format!("this is not valid TOML: {}", error.message().trim());
        let line = line_of(&text, error.span().map_or(0, |span| span.start));
        Problem::new(cause, format!("mend the line or delete the file; {UNTOUCHED}")).at_line(line)
    })?;
    match document.get("version").and_then(Item::as_integer) {
        Some(version) if version > VERSION => Err(Problem::new(
            format!("these settings have version {version}, and this Beatlane reads up to version {VERSION}"),
            format!("update Beatlane; {UNTOUCHED}"),
        )),
        _ => Ok(Some(document)),
    }
}

fn line_of(text: &str, offset: usize) -> u32 {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() as u32 + 1
}

/// Every dotted key with its value.
pub(super) fn leaves(settings: &Settings) -> Vec<(String, Value)> {
    fn walk(key: String, value: Value, found: &mut Vec<(String, Value)>) {
        match value {
            Value::Table(table) => {
                table.into_iter().for_each(|(name, value)| walk(joined(&key, &name), value, found));
            }
            value => found.push((key, value)),
        }
    }
    let mut found = Vec::new();
    walk(String::new(), settings.to_tree(), &mut found);
    // The bindings have no field of their own, and come last.
    found.sort_by_key(|(key, _)| {
        super::FIELDS.iter().position(|field| field.key == key).unwrap_or(usize::MAX)
    });
    found
}

fn joined(table: &str, name: &str) -> String {
    if table.is_empty() { name.into() } else { format!("{table}.{name}") }
}

/// Every value in the file, with its dotted key and its offset.
fn entries<'a>(prefix: &str, table: &'a dyn TableLike, found: &mut Vec<(String, &'a Item, usize)>) {
    for (name, item) in table.iter() {
        let key = joined(prefix, name);
        match item.as_table_like() {
            Some(inner) if Field::find(&key).is_none() => entries(&key, inner, found),
            _ => found.push((key, item, table.key(name).and_then(|key| key.span()).map_or(0, |at| at.start))),
        }
    }
}

fn interpret(document: &Document<String>) -> (Settings, Vec<Problem>) {
    let (defaults, mut settings, mut problems) = (Settings::default(), Settings::default(), Vec::new());
    let (mut found, mut bindings, mut threshold_line) = (Vec::new(), toml::Table::new(), 1);
    entries("", document.as_table(), &mut found);
    for (key, item, offset) in found.into_iter().filter(|(key, ..)| key != "version") {
        let line = line_of(document.raw(), offset);
        let Some(default) = defaults.get(&key) else {
            let fix = "check its spelling and its [table]; it is kept, and has no effect";
            problems.push(Problem::new(format!("there is no setting `{key}`"), fix).at_line(line));
            continue;
        };
        if key.ends_with("_from_bpm") {
            threshold_line = line;
        }
        let text = item.span().and_then(|span| document.raw().get(span)).unwrap_or_default();
        let value = text.parse::<Value>().map_err(|_| "it must be a plain value".to_owned());
        let changed = value.and_then(|value| match key.strip_prefix("bindings.") {
            Some(action) => {
                bind(&mut bindings, action, value).map(|bindings| Settings { bindings, ..settings.clone() })
            }
            None => settings.with(&key, value),
        });
        match changed {
            Ok(changed) => settings = changed,
            Err(reason) => {
                let fix = format!("change it or remove the line; until then it is {default}");
                problems.push(Problem::new(format!("`{key}` cannot be used: {reason}"), fix).at_line(line));
            }
        }
    }
    let play = document.get("play").and_then(Item::as_table_like);
    if let Some(play) = play.filter(|play| !play.contains_key("auto_scroll")) {
        let is_changed = settings.play.approach != defaults.play.approach;
        settings.play.auto_scroll = !is_changed && !is_approach_typed(document, play);
    }
    if let Err(reason) = settings.check_thresholds() {
        problems.push(
            Problem::new(reason, "put them in order; until then the defaults hold").at_line(threshold_line),
        );
        let (look, default) = (&mut settings.look, defaults.look);
        look.rooftops_from_bpm = default.rooftops_from_bpm;
        look.neon_from_bpm = default.neon_from_bpm;
        look.aurora_from_bpm = default.aurora_from_bpm;
    }
    (settings, problems)
}

/// A file from before the automatic scroll speed names an approach time even if nobody chose one. The game's own
/// line has the game's comment over it.
fn is_approach_typed(document: &Document<String>, play: &dyn TableLike) -> bool {
    const GAMES_COMMENT: &str = "# How long an object takes to cross the stage.";
    let Some((key, value)) = play.get_key_value("approach_ms") else { return false };
    let above = key.leaf_decor().prefix().and_then(|prefix| document.raw().get(prefix.span()?));
    value.as_integer() == Some(Settings::default().play.approach.ms())
        && !above.is_some_and(|above| above.contains(GAMES_COMMENT))
}

/// Bindings are read together, since a button that the file gives to one action leaves another's default.
fn bind(accepted: &mut toml::Table, action: &str, buttons: Value) -> Result<Bindings, String> {
    accepted.insert(action.into(), buttons);
    accepted.clone().try_into().map_err(|error: toml::de::Error| {
        accepted.remove(action);
        error.message().to_owned()
    })
}

/// Adds the key with its comment if it is missing, and replaces its value if that `has_changed`.
fn write_value(root: &mut Table, key: &str, value: &Value, has_changed: bool) {
    let (tables, name) = key.rsplit_once('.').expect("every setting is in a table");
    let (mut table, mut is_inline): (&mut dyn TableLike, _) = (root, false);
    for part in tables.split('.') {
        if table.get(part).is_some_and(|item| !item.is_table_like()) && !has_changed {
            return;
        }
        if !table.get(part).is_some_and(Item::is_table_like) {
            let mut new = Table::new();
            if part == "bindings" {
                new.decor_mut().set_prefix(BINDINGS_COMMENT);
            }
            table.insert(part, Item::Table(new));
        }
        let item = table.get_mut(part).expect("it was just made");
        is_inline |= item.is_inline_table();
        table = item.as_table_like_mut().expect("it was just made");
    }
    let mut new: toml_edit::Value = value.to_string().parse().expect("toml prints valid values");
    new.decor_mut().clear();
    match table.get_mut(name) {
        Some(old) if has_changed => {
            if let Some(old) = old.as_value() {
                *new.decor_mut() = old.decor().clone();
            }
            *old = Item::Value(new);
        }
        Some(_) => {}
        None => {
            table.insert(name, Item::Value(new));
            if let (Some(field), Some(mut key), false) = (Field::find(key), table.key_mut(name), is_inline) {
                key.leaf_decor_mut().set_prefix(comment(field));
            }
        }
    }
}

fn comment(field: &Field) -> String {
    match field.kind {
        Kind::Switch | Kind::Name(_) | Kind::List | Kind::Text => format!("# {}\n", field.help),
        kind => format!("# {} It is {}.\n", field.help, kind.allowed()),
    }
}
