//! `Key:value` lines, and the rows of `[Events]` that are not storyboard.

use nom::Parser;
use nom::bytes::complete::{take_till, take_until};
use nom::character::complete::{alphanumeric1, char, space0};
use nom::combinator::rest;
use nom::sequence::{separated_pair, terminated};

use super::field::{Fault, FaultKind, Field, Parsed, after, cell, number, without_comment};
use super::{Reader, Section, file_name, lower_case};
use crate::base::file_name::has_extension;
use crate::base::text::{MAX_NAME_CHARS, cut};
use crate::base::time::SongTime;
use crate::formats::osu::beatmap::{Interval, Mode, SampleSet, whole_ms};

/// Real maps have up to a thousand, and the last may be `crafted`.
const MAX_TAG_CHARS: usize = 10_000;

/// The value is all that follows the first colon, since titles hold colons and `//`.
fn key_and_value(line: &[u8]) -> Parsed<'_, (&[u8], &[u8])> {
    separated_pair(take_till(|byte| byte == b':'), char(':'), rest).parse(line)
}

/// A number that may have a decimal comma.
fn decimal(value: &[u8]) -> Result<f64, nom::Err<Fault>> {
    if !value.contains(&b',') {
        return number(Field::Value)(value).map(|(_, value)| value);
    }
    let pointed: Vec<u8> = value.iter().map(|&byte| if byte == b',' { b'.' } else { byte }).collect();
    number(Field::Value)(&pointed).map(|(_, value)| value)
}

fn mode(value: &[u8]) -> Result<Mode, nom::Err<Fault>> {
    match decimal(value)? {
        0.0 => Ok(Mode::Standard),
        1.0 => Ok(Mode::Taiko),
        2.0 => Ok(Mode::Catch),
        3.0 => Ok(Mode::Mania),
        _ => Err(Field::Value.is(FaultKind::Unknown)),
    }
}

/// Some old maps give their picture as a video.
pub(crate) fn is_video(name: &str) -> bool {
    const VIDEOS: [&str; 11] =
        ["avi", "flv", "m4v", "mkv", "mov", "mp4", "mpeg", "mpg", "ogv", "webm", "wmv"];
    has_extension(name.as_ref(), &VIDEOS)
}

/// The name in the cell that follows so many others.
fn file_after(mut row: &[u8], cells: usize) -> Option<String> {
    for _ in 0..cells {
        (row, _) = after(b',', cell)(row).ok()?;
    }
    let quoted = (space0, char('"'), take_until("\"")).map(|(_, _, name)| name);
    file_name(after(b',', quoted.or(cell))(row).ok()?.1)
}

impl Reader {
    pub(super) fn setting<'a>(&mut self, line: &'a [u8]) -> Parsed<'a, ()> {
        let (rest, (key, value)) = key_and_value(line)?;
        let mut buffer = Default::default();
        let (key, value) = (lower_case(key.trim_ascii().iter().copied(), &mut buffer), value.trim_ascii());
        if self.section == Section::Metadata {
            self.name(key, value);
            return Ok((rest, ()));
        }
        let map = &mut self.map;
        match key {
            b"audiofilename" => map.audio_file = file_name(value).unwrap_or_default(),
            b"previewtime" => {
                let time = decimal(value)?;
                map.preview_time = (time >= 0.0).then(|| whole_ms(time + map.time_offset()));
            }
            // A bad one costs nothing, so it gets no warning.
            b"audioleadin" => {
                map.audio_lead_in = whole_ms(decimal(value).unwrap_or(0.0).max(0.0)) - SongTime::ZERO
            }
            b"mode" => map.mode = mode(value)?,
            b"sampleset" => {
                let is_named =
                    |set: &SampleSet| without_comment(value).eq_ignore_ascii_case(set.name().as_bytes());
                self.default_style.sample_set =
                    [SampleSet::Soft, SampleSet::Drum].into_iter().find(is_named).unwrap_or_default();
            }
            b"samplevolume" => self.default_style.volume = decimal(value)?.clamp(0.0, 100.0) as u8,
            b"widescreenstoryboard" => map.widescreen_storyboard = decimal(value)? == 1.0,
            b"epilepsywarning" => map.epilepsy_warning = decimal(value)? == 1.0,
            b"circlesize" => map.circle_size = decimal(value)?,
            b"overalldifficulty" => map.overall_difficulty = decimal(value)?.clamp(0.0, 10.0),
            b"slidermultiplier" => map.timing.slider_multiplier = decimal(value)?.clamp(0.4, 3.6),
            _ => {}
        }
        Ok((rest, ()))
    }

    fn name(&mut self, key: &[u8], value: &[u8]) {
        let metadata = &mut self.map.metadata;
        let name = match key {
            b"title" => &mut metadata.title,
            b"titleunicode" => &mut metadata.title_unicode,
            b"artist" => &mut metadata.artist,
            b"artistunicode" => &mut metadata.artist_unicode,
            b"creator" => &mut metadata.creator,
            b"version" => &mut metadata.difficulty,
            b"source" => &mut metadata.source,
            b"tags" => &mut metadata.tags,
            b"beatmapsetid" => return self.map.set_id = String::from_utf8_lossy(value).parse().ok(),
            _ => return,
        };
        let limit = if key == b"tags" { MAX_TAG_CHARS } else { MAX_NAME_CHARS };
        *name = cut(&String::from_utf8_lossy(value), limit).into_owned();
    }

    /// The background and the breaks. The storyboard has its own reader.
    pub(super) fn event<'a>(&mut self, line: &'a [u8]) -> Parsed<'a, ()> {
        let unquoted = line.strip_prefix(b"\"").unwrap_or(line);
        let lacks_background = self.map.background_file.is_none();
        match unquoted {
            [b'0' | b'1' | b'2' | b'B' | b'b', ..] | [b'V' | b'v', b'i' | b'I', ..] => {}
            [b'4', ..] | [b'S' | b's', b'p' | b'P', ..] if lacks_background => {}
            _ => return Ok((line, ())),
        }
        let (rest, kind) = terminated(alphanumeric1, space0).parse(unquoted)?;
        match lower_case(kind.iter().copied(), &mut Default::default()) {
            b"0" | b"background" => {
                let (rest, _time) = after(b',', number(Field::Time))(rest)?;
                self.map.background_file = file_after(rest, 0);
            }
            b"1" | b"video" => {
                if let Some(picture) = file_after(rest, 1).filter(|name| !is_video(name)) {
                    self.map.background_file = Some(picture);
                }
            }
            b"4" | b"sprite" => self.map.background_file = file_after(rest, 2),
            b"2" | b"break" => {
                let times = (after(b',', number(Field::Time)), after(b',', number(Field::EndTime)));
                let (_, (start, end)) = { times }.parse(rest)?;
                let offset = self.map.time_offset();
                self.map.breaks.push(Interval { start: start + offset, end: end.max(start) + offset });
            }
            _ => {}
        }
        Ok((rest, ()))
    }
}
