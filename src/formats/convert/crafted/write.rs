//! Writes a conversion back as a crafted `.osu`, for a mapper to adjust by hand.

use super::kiai::KiaiPoints;
use super::rows::rows;
use super::sounds::{self, FindSound};
use super::timing::in_order;
use crate::base::hash::sha256_hex;
use crate::base::text::decode_text;
use crate::formats::convert::Converter;
use crate::formats::edits::Edits;
use crate::formats::osu::beatmap::{self, Beatmap, Mode, Section, tags};

/// The keys whose lines are written anew, and the sections that get them.
const REPLACED_KEYS: [&str; 7] =
    ["mode", "version", "tags", "beatmapid", "circlesize", "overalldifficulty", "slidermultiplier"];
const SETTINGS: [Section; 3] = [Section::General, Section::Metadata, Section::Difficulty];
/// Starts the second line, which ends in the hash of all that follows. The osu! editor drops it on saving.
const SEAL: &str = "// Written by Beatlane, which replaces this file only while it is unedited: ";

/// A beatmap, with what its set holds for it.
pub(crate) struct Source<'a> {
    pub map: &'a Beatmap,
    /// What `map` was read from.
    pub file: &'a [u8],
    pub edits: &'a Edits,
    pub find_sound: Box<FindSound<'a>>,
}

/// A standard map that converts to the same objects as the source. It keeps the timing, events, settings and hit
/// sounds, with kiai that gives the same bosses.
pub(crate) fn write(source: &Source, converter: Converter) -> String {
    let map = &*converter.reading(source.map);
    let (mut body, mut unwritten) = (String::from("\r\n"), SETTINGS.to_vec());
    let plan = converter.basis(source.map).applied(source.edits);
    let (mut kiai, text) =
        (KiaiPoints::new(map, &plan.added_kiai, &plan.removed_kiai), decode_text(source.file));
    let lines = in_order(map, beatmap::plain_lines(&text).collect());
    let last_point =
        lines.iter().rposition(|(section, line)| *section == Section::TimingPoints && !line.is_empty());
    let mut add = |line: &str| body.extend([line, "\r\n"]);
    for (index, (section, line)) in lines.into_iter().enumerate() {
        let key = line.split(':').next().unwrap_or_default().trim_matches(|c: char| !c.is_alphabetic());
        let is_replaced = SETTINGS.contains(&section) && REPLACED_KEYS.contains(&&*key.to_lowercase());
        if section == Section::TimingPoints {
            let rest = if Some(index) == last_point { f64::INFINITY } else { f64::MIN };
            kiai.with_row(&line).iter().chain(&kiai.before(rest)).for_each(|row| add(row));
        } else if !matches!(section, Section::Preamble | Section::HitObjects) && !is_replaced {
            add(&line);
        }
        // A section's first line is its heading.
        if let Some(index) = unwritten.iter().position(|&wanted| wanted == section) {
            add(&new_settings(map, unwritten.remove(index)));
        }
    }
    for section in unwritten {
        section.heading().into_iter().chain([&*new_settings(map, section), ""]).for_each(&mut add);
    }
    if last_point.is_none() && !plan.added_kiai.is_empty() {
        Section::TimingPoints.heading().into_iter().for_each(&mut add);
        kiai.before(f64::INFINITY).iter().for_each(|row| add(row));
    }
    Section::HitObjects.heading().into_iter().for_each(&mut add);
    let objects: Vec<_> = plan.placed.iter().map(|placed| placed.object).collect();
    rows(map, &objects, &sounds::of_source(map, &source.find_sound)).iter().for_each(|row| add(row));
    sealed(map.format_version, &body)
}

pub(super) fn sealed(format_version: u32, body: &str) -> String {
    format!("osu file format v{format_version}\r\n{SEAL}{}\r\n{body}", sha256_hex(body.as_bytes()))
}

/// Whether the file is just as [`write()`] gave it, so that nobody's work is in it.
pub(crate) fn is_unedited(file: &[u8]) -> bool {
    let mut parts = file.splitn(3, |&byte| byte == b'\n').skip(1);
    let hash = parts.next().and_then(|line| line.trim_ascii().strip_prefix(SEAL.as_bytes()));
    hash.zip(parts.next()).is_some_and(|(hash, body)| hash == sha256_hex(body).as_bytes())
}

/// The lines for [`REPLACED_KEYS`] in one of [`SETTINGS`].
fn new_settings(map: &Beatmap, section: Section) -> String {
    /// In mania the circle size is the number of keys, which would make circles of any size.
    const USUAL_CIRCLE_SIZE: f64 = 5.0;
    let (name, tags) = (&map.metadata.difficulty, &map.metadata.tags);
    match section {
        Section::General => "Mode: 0".into(),
        Section::Metadata if map.is_by_place() => format!("Version:{name}\r\nTags:{tags}"),
        Section::Metadata if map.is_crafted() => format!("Version:{name}\r\nTags:{} {tags}", tags::BY_PLACE),
        Section::Metadata => {
            let name = format!("{name} {}", tags::CRAFTED_SUFFIX);
            format!(
                "Version:{}\r\nTags:{} {}\r\nBeatmapID:0",
                name.trim(),
                tags::with_crafted(tags),
                tags::BY_PLACE
            )
        }
        _ => {
            let size = if map.mode == Mode::Mania { USUAL_CIRCLE_SIZE } else { map.circle_size };
            let (difficulty, speed) = (map.overall_difficulty, map.timing.slider_multiplier);
            format!("CircleSize:{size}\r\nOverallDifficulty:{difficulty}\r\nSliderMultiplier:{speed}")
        }
    }
}
