//! The lines of a BMS file: its headers, and each code with its place in the bars.

use std::collections::BTreeMap;

use super::Warnings;
use super::codes::{Channel, Code};
use crate::base::diagnostic::Problem;
use crate::base::text;

/// Muse Dash itself stops at 32,767 objects.
pub(super) const MAX_MARKS: usize = 400_000;
/// The headers that are kept, beside the tempos.
const HEADERS: [&str; 6] = ["TITLE", "ARTIST", "LEVELDESIGN", "PLAYLEVEL", "GENRE", "WAV10"];
const QUOTED_CHARS: usize = 32;
const DATA_FORM: &str = "write it as #MMMCC:codes, with a bar, a channel and codes of two letters or digits";

/// A code that is not `00`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    pub line: u32,
    pub bar: usize,
    /// How far into its bar, from 0 up to 1.
    pub share: f64,
    pub channel: Code,
    pub code: Code,
}

#[derive(Default)]
pub(super) struct Lines<'a> {
    headers: BTreeMap<&'static str, &'a str>,
    pub opening_bpm: Option<f64>,
    pub named_bpms: BTreeMap<Code, f64>,
    /// By bar.
    pub length_factors: BTreeMap<usize, f64>,
    /// In order of place, and then of the file.
    pub marks: Vec<Mark>,
    has_data: bool,
}

type Fault = (&'static str, &'static str);

impl<'a> Lines<'a> {
    pub fn read(text: &'a str, warnings: &mut Warnings) -> Result<Self, Problem> {
        let mut lines = Self::default();
        for (line, number) in text::lines(text.as_bytes()).zip(1..) {
            // A byte-order mark in the middle of a file is left by joining two files.
            let line = str::from_utf8(line).unwrap_or_default().trim_start_matches('\u{feff}').trim();
            let Some(body) = line.strip_prefix('#') else { continue };
            let outcome = if body.starts_with(|first: char| first.is_ascii_digit()) {
                lines.read_data(body, number, warnings)
            } else {
                lines.read_header(body)
            };
            if let Err((cause, fix)) = outcome {
                warnings.add(number, format!("skipped `{}`: {cause}", text::cut(line, QUOTED_CHARS)), fix);
            }
            if lines.marks.len() > MAX_MARKS {
                let cause = format!("the chart is over the limit of {MAX_MARKS} objects and events");
                return Err(Problem::new(cause, "split it into shorter charts").at_line(number));
            }
        }
        if !lines.has_data && lines.opening_bpm.is_none() {
            return Err(no_chart(text));
        }
        lines.marks.sort_by(|a, b| a.bar.cmp(&b.bar).then(a.share.total_cmp(&b.share)));
        Ok(lines)
    }

    /// One of [`HEADERS`], which is empty if the file lacks it.
    pub fn header(&self, name: &str) -> &'a str {
        self.headers.get(name).copied().unwrap_or_default()
    }

    fn read_header(&mut self, body: &'a str) -> Result<(), Fault> {
        let (key, value) = body.split_once(char::is_whitespace).unwrap_or((body, ""));
        let bpm = || {
            let number = value.split_whitespace().next().and_then(positive);
            number.ok_or(("the tempo is no number above 0", "write it as in #BPM 128"))
        };
        match key.split_at_checked(3).filter(|(start, _)| start.eq_ignore_ascii_case("BPM")) {
            Some((_, "")) => self.opening_bpm = Some(bpm()?),
            Some((_, name)) => {
                let name =
                    Code::new(name.as_bytes()).ok_or(("it names no tempo", "write it as in #BPM01 128"))?;
                self.named_bpms.insert(name, bpm()?);
            }
            None => {
                let known = HEADERS.into_iter().find(|name| key.eq_ignore_ascii_case(name));
                self.headers.extend(known.map(|name| (name, value.trim())));
            }
        }
        Ok(())
    }

    fn read_data(&mut self, body: &str, line: u32, warnings: &mut Warnings) -> Result<(), Fault> {
        let (place, codes) = body.split_once(':').ok_or(("it has no colon", DATA_FORM))?;
        if body.contains(char::is_whitespace) {
            return Err(("Muse Dash reads no objects from a line with a space in it", "take the spaces out"));
        }
        let place = place.split_at_checked(3);
        let (bar, channel) = place
            .and_then(|(bar, channel)| Some((bar.parse().ok()?, Code::new(channel.as_bytes())?)))
            .ok_or(("it does not start with a bar and a channel", DATA_FORM))?;
        self.has_data = true;
        match channel.channel() {
            None => {}
            Some(Channel::BarLength) => {
                let fault = ("the bar's length is no number above 0", "write it as in #00102:0.75");
                self.length_factors.insert(bar, positive(codes).ok_or(fault)?);
            }
            Some(_) if !codes.bytes().all(|letter| letter.is_ascii_alphanumeric()) => {
                return Err(("its codes are not all letters and digits", DATA_FORM));
            }
            Some(_) => {
                let (pairs, rest) = codes.as_bytes().as_chunks::<2>();
                if !rest.is_empty() {
                    warnings.add(line, "its last code is only half there, and is left out", DATA_FORM);
                }
                let marks = pairs.iter().enumerate().filter_map(|(index, pair)| {
                    let code = Code::new(pair).filter(|&code| code != Code::NOTHING)?;
                    Some(Mark { line, bar, share: index as f64 / pairs.len() as f64, channel, code })
                });
                self.marks.extend(marks.take(MAX_MARKS + 1));
            }
        }
        Ok(())
    }
}

/// Editors write a decimal comma where their system has one.
fn positive(number: &str) -> Option<f64> {
    number.replace(',', ".").parse().ok().filter(|number: &f64| number.is_normal() && *number > 0.0)
}

fn no_chart(text: &str) -> Problem {
    let looks = match text.trim_start().chars().next() {
        None => "the file is empty",
        Some('<') => "it looks like an HTML page",
        Some(_) => "it has no #BPM line and no bars",
    };
    Problem::unmarked_utf16(text.as_bytes()).unwrap_or_else(|| {
        Problem::new(format!("this is not a Muse Dash chart: {looks}"), "download or save the chart again")
    })
}
