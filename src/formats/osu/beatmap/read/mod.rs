//! Walks the lines of a `.osu` file, and hands each to its section's parser.

mod field;
mod foreign;
mod objects;
mod out_of_order;
mod section;
mod settings;
mod spreadsheet;
mod times;
mod timing_points;
mod usual;

pub(crate) use section::Section;
pub(crate) use settings::is_video;
pub(crate) use spreadsheet::{plain_lines, plain_row};

use field::{Fault, FaultKind, Field, without_comment};
use timing_points::TimingRow;

use super::curve::Step;
use super::limits::{
    MAX_CONTROL_POINTS, MAX_FILE_BYTES, MAX_MEASURED_POINTS, MAX_OBJECTS, MAX_TIMING_POINTS, MAX_WARNINGS,
};
use super::timing::Style;
use super::{Beatmap, Timing};
use crate::base::diagnostic::{Problem, Warning};
use crate::base::hash::sha256_hex;
use crate::base::text;

/// What a file with no header is taken to be.
const USUAL_FORMAT: u32 = 14;

struct Reader {
    map: Beatmap,
    section: Section,
    line: u32,
    /// Whether the header was seen, or a section that only beatmaps have.
    is_beatmap: bool,
    padding: Option<u8>,
    /// What `[General]` says of timing points that do not say it themselves.
    default_style: Style,
    timing_rows: Vec<TimingRow>,
    /// The path of the slider being read.
    path: Vec<Step>,
    measured_points: usize,
    /// What the sliders that were measured say of their length, or 0, by their index among the objects.
    declared_lengths: Vec<(usize, f64)>,
    unlisted_warnings: usize,
}

pub(super) fn beatmap(bytes: &[u8]) -> Result<Beatmap, Problem> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(over_limit(MAX_FILE_BYTES >> 20, "MiB"));
    }
    let text = text::decode_text(bytes);
    let text = text.as_bytes();
    let mut reader = Reader::new();
    let mut unread = text;
    while let Some((line, rest)) = text::first_line(unread) {
        reader.line += 1;
        reader.read_line(line.trim_ascii(), rest.len()).map_err(|problem| problem.at_line(reader.line))?;
        unread = reader.usual_rows(rest);
    }
    // Junk before the header is fine, but a page or archive that merely holds a map's text is not the map.
    let is_doubtful = !reader.is_beatmap || reader.map.objects.is_empty() || text.starts_with(b"PK\x03\x04");
    if is_doubtful && let Some(problem) = foreign::by_signature(bytes).or_else(|| foreign::by_signature(text))
    {
        return Err(problem);
    }
    if !reader.is_beatmap {
        return Err(foreign::by_content(text));
    }
    Ok(Beatmap { source_hash: sha256_hex(bytes), ..reader.finish() })
}

fn over_limit(limit: usize, unit: &str) -> Problem {
    Problem::new(format!("the beatmap is over the limit of {limit} {unit}"), "split it into shorter maps")
}

/// The first letters of a name in lower case, with no allocation. No name that we know fills the buffer.
fn lower_case(letters: impl Iterator<Item = u8>, buffer: &mut [u8; 24]) -> &[u8] {
    let count =
        buffer.iter_mut().zip(letters).map(|(place, letter)| *place = letter.to_ascii_lowercase()).count();
    &buffer[..count]
}

/// A file's name without its quotes, unless it is empty.
fn file_name(text: &[u8]) -> Option<String> {
    let name = String::from_utf8_lossy(without_comment(text));
    Some(crate::base::text::shortened(name.trim_matches('"')).into_owned()).filter(|name| !name.is_empty())
}

pub(crate) fn format_version(line: &[u8]) -> Option<u32> {
    const HEADER: &[u8] = b"osu file format v";
    let start = line.windows(HEADER.len()).position(|words| words.eq_ignore_ascii_case(HEADER))?;
    let version = nom::character::complete::u32::<_, Fault>(&line[start + HEADER.len()..]);
    Some(version.map_or(USUAL_FORMAT, |(_, version)| version))
}

impl Reader {
    fn new() -> Self {
        let map = Beatmap {
            format_version: USUAL_FORMAT,
            overall_difficulty: 5.0,
            circle_size: 5.0,
            timing: Timing { slider_multiplier: 1.4, ..Timing::default() },
            ..Beatmap::default()
        };
        Self {
            map,
            section: Section::Preamble,
            line: 0,
            is_beatmap: false,
            padding: None,
            default_style: Style::DEFAULT,
            timing_rows: Vec::new(),
            path: Vec::new(),
            measured_points: 0,
            declared_lengths: Vec::new(),
            unlisted_warnings: 0,
        }
    }

    fn read_line(&mut self, line: &[u8], unread_bytes: usize) -> Result<(), Problem> {
        if let Some(section) = Section::of_heading(line) {
            self.padding = spreadsheet::padding(line);
            self.enter(section, unread_bytes);
            return Ok(());
        }
        let line = spreadsheet::unpadded(line, self.padding);
        if line.is_empty() || line.starts_with(b"//") {
            return Ok(());
        }
        if let Err(fault) = self.read_row(line) {
            self.recover(line, fault)?;
        }
        if self.map.objects.len() > MAX_OBJECTS {
            Err(over_limit(MAX_OBJECTS, "objects"))
        } else if self.timing_rows.len() > MAX_TIMING_POINTS {
            Err(over_limit(MAX_TIMING_POINTS, "timing points"))
        } else {
            Ok(())
        }
    }

    fn enter(&mut self, section: Section, unread_bytes: usize) {
        const SHORT_ROW_BYTES: usize = 28;
        const USUAL_TIMING_POINTS: usize = 24;
        self.section = section;
        match section {
            Section::HitObjects if self.map.objects.capacity() == 0 => {
                self.map.objects.reserve((unread_bytes / SHORT_ROW_BYTES).min(MAX_OBJECTS + 1));
            }
            Section::TimingPoints => self.timing_rows.reserve(USUAL_TIMING_POINTS),
            Section::Unknown => self.warn(
                "this section is none that osu! knows, so its lines were skipped",
                "correct the name between the brackets",
            ),
            _ => {}
        }
        self.is_beatmap |= matches!(
            section,
            Section::Metadata | Section::Difficulty | Section::TimingPoints | Section::HitObjects
        );
    }

    fn read_row(&mut self, row: &[u8]) -> Result<(), Fault> {
        let parsed = match self.section {
            Section::HitObjects => self.hit_object(row),
            Section::TimingPoints => self.timing_point(row),
            Section::Events => self.event(row),
            Section::General | Section::Metadata | Section::Difficulty => self.setting(row),
            // Junk before the header may look like a heading.
            Section::Preamble | Section::Unknown if !self.is_beatmap => {
                if let Some(version) = format_version(row) {
                    (self.map.format_version, self.is_beatmap) = (version, true);
                }
                return Ok(());
            }
            Section::Preamble | Section::Variables | Section::Unused | Section::Unknown => return Ok(()),
        };
        match parsed {
            Err(nom::Err::Error(fault) | nom::Err::Failure(fault)) => Err(fault),
            Ok(_) | Err(nom::Err::Incomplete(_)) => Ok(()),
        }
    }

    /// Tries a bad row again as a spreadsheet's, and otherwise skips it with a warning.
    #[cold]
    fn recover(&mut self, row: &[u8], fault: Fault) -> Result<(), Problem> {
        const QUOTED_BYTES: usize = 48;
        if fault.kind == FaultKind::OverLimit {
            let (limit, unit, fix) = match fault.field {
                Field::Path => {
                    (MAX_CONTROL_POINTS, "control points in one slider", "simplify the slider's path")
                }
                _ => (
                    MAX_MEASURED_POINTS,
                    "control points in sliders with no length",
                    "give the sliders a length",
                ),
            };
            return Err(Problem::new(over_limit(limit, unit).cause, fix));
        }
        // A byte-order mark in the middle of a file is left by joining two files.
        let plain =
            row.strip_prefix("\u{feff}".as_bytes()).map(Vec::from).or_else(|| spreadsheet::plain_row(row));
        if plain.is_some_and(|plain| self.read_row(&plain).is_ok()) {
            return Ok(());
        }
        if self.map.warnings.len() >= MAX_WARNINGS {
            self.unlisted_warnings += 1;
            return Ok(());
        }
        let (noun, fix) = match self.section {
            Section::HitObjects => {
                ("object", "correct the line (`x,y,time,type,sound,…`), or place the object anew")
            }
            Section::TimingPoints => {
                ("timing point", "correct the line (`time,beat length,meter,…`), or delete it")
            }
            Section::Events => ("event", "correct the line, or delete it"),
            _ => ("setting", "write it as `Key:value`, or delete it"),
        };
        let start = String::from_utf8_lossy(&row[..row.len().min(QUOTED_BYTES)]);
        let more = if row.len() > QUOTED_BYTES { "…" } else { "" };
        self.warn(format!("skipped the {noun} `{start}{more}`: {}", fault.cause()), fix);
        Ok(())
    }

    fn warn(&mut self, message: impl Into<String>, fix: &'static str) {
        if self.map.warnings.len() < MAX_WARNINGS {
            self.map.warn(Warning::at_line(self.line, message), fix);
        } else {
            self.unlisted_warnings += 1;
        }
    }

    fn finish(mut self) -> Beatmap {
        self.settle_times();
        let mut map = self.map;
        if self.unlisted_warnings > 0 {
            let message = format!("{} more lines have faults", self.unlisted_warnings);
            map.warn(Warning::whole_file(message), "mend the lines listed, and check again");
        }
        if map.objects.is_empty() {
            map.warn(
                Warning::whole_file("the map has no objects"),
                "place some in the osu! editor, and save",
            );
        } else if map.timing.tempos.is_empty() {
            let message = "the map has no uninherited timing point, so 60 BPM is assumed";
            map.warn(Warning::whole_file(message), "time the song in the osu! editor");
        }
        map
    }
}
