//! Writes a conversion back as a crafted `.osu`, for a mapper to adjust by hand.

use super::kiai::KiaiPoints;
use super::timing::in_order;
use super::{Role, ZONES};
use crate::base::hash::sha256_hex;
use crate::base::text::decode_text;
use crate::engine::chart::{Kind, Lane, Object, Variant};
use crate::formats::convert::{Converter, empty_chart};
use crate::formats::osu::beatmap::limits::{MAX_COORDINATE, MAX_SPANS};
use crate::formats::osu::beatmap::{self, Beatmap, Mode, Section, Sounds, tags};

/// Objects go round this many places in their zone, so that they do not hide each other in the editor.
const PLACES: usize = 4;
const PLACE_SPACING: f32 = 34.0;
/// A longer sheet is folded into repeats, and so stays on the editor's screen.
const LONGEST_SPAN: f64 = 360.0;
/// The keys whose lines are written anew, and the sections that get them.
const REPLACED_KEYS: [&str; 7] =
    ["mode", "version", "tags", "beatmapid", "circlesize", "overalldifficulty", "slidermultiplier"];
const SETTINGS: [Section; 3] = [Section::General, Section::Metadata, Section::Difficulty];
/// Starts the second line, which ends in the hash of all that follows. The osu! editor drops it on saving.
const SEAL: &str = "// Written by Beatlane, which replaces this file only while it is unedited: ";

/// A standard map that converts to the same objects as `map`. It keeps the timing, events and settings of
/// `source`, the file that `map` was read from, with kiai that gives the same bosses.
pub(crate) fn write(map: &Beatmap, source: &[u8], converter: Converter) -> String {
    let map = &*converter.reading(map);
    let (mut body, mut unwritten) = (String::from("\r\n"), SETTINGS.to_vec());
    let plan = converter.plan(map, &empty_chart(map, converter));
    let (mut kiai, text) = (KiaiPoints::new(map, &plan.added_kiai), decode_text(source));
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
    rows(map, plan.placed.into_iter().map(|placed| placed.object)).for_each(|row| add(&row));
    sealed(map.format_version, &body)
}

/// The lines of `[HitObjects]`, under the timing of `map`.
pub(super) fn rows(map: &Beatmap, objects: impl Iterator<Item = Object>) -> impl Iterator<Item = String> {
    // The air orb's row gives both.
    let written =
        objects.filter(|object| object.kind != Kind::Minion { lane: Lane::Ground, variant: Variant::Orb });
    written.enumerate().map(move |(index, object)| row(map, &object, index % PLACES))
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
        Section::Metadata if map.is_crafted() => format!("Version:{name}\r\nTags:{tags}"),
        Section::Metadata => {
            let name = format!("{name} {}", tags::CRAFTED_SUFFIX);
            format!("Version:{}\r\nTags:{}\r\nBeatmapID:0", name.trim(), tags::with_crafted(tags))
        }
        _ => {
            let size = if map.mode == Mode::Mania { USUAL_CIRCLE_SIZE } else { map.circle_size };
            let (difficulty, speed) = (map.overall_difficulty, map.timing.slider_multiplier);
            format!("CircleSize:{size}\r\nOverallDifficulty:{difficulty}\r\nSliderMultiplier:{speed}")
        }
    }
}

fn row(map: &Beatmap, object: &Object, place: usize) -> String {
    let [time, end] = [object.time, object.end()].map(|time| time.ms() as f64 - map.time_offset());
    let (role, sounds) = match object.kind {
        Kind::MiniBoss { .. } => return format!("256,192,{time},12,0,{end},0:0:0:0:"),
        Kind::Minion { variant: Variant::Orb, .. } => (Role::Duals, Sounds::NONE),
        Kind::Minion { lane, variant: Variant::Hammer } => (Role::Hammers(lane), Sounds::NONE),
        Kind::Minion { lane, variant: Variant::Medium } => (Role::Minions(lane), Sounds::WHISTLE),
        Kind::Minion { lane, variant: Variant::Large } => (Role::Minions(lane), Sounds::CLAP),
        Kind::Minion { lane, .. } | Kind::NoteSheet { lane, .. } | Kind::BossAttack { lane } => {
            (Role::Minions(lane), Sounds::NONE)
        }
        Kind::Ghost { lane } => (Role::Hammers(lane), Sounds::WHISTLE),
        Kind::SawBlade { lane } => (Role::Saws(lane), Sounds::NONE),
        Kind::Note { lane } => (Role::Saws(lane), Sounds::WHISTLE),
        Kind::Heart { lane } => (Role::Saws(lane), Sounds::FINISH),
    };
    let zone = ZONES.into_iter().find(|zone| zone.role == role).expect("every role has a zone");
    let (x, y) = (zone.left + PLACE_SPACING * (place + 1) as f32, (zone.top + zone.bottom) / 2.0);
    let (combo, sounds) = (if place == 0 { 4 } else { 0 }, sounds.bits());
    if !matches!(object.kind, Kind::NoteSheet { .. }) {
        return format!("{x},{y},{time},{},{sounds},0:0:0:0:", 1 + combo);
    }
    let distance = (end - time) * map.timing.slider_speed_at(object.time.ms() as f64);
    let spans = (distance / LONGEST_SPAN).ceil().clamp(1.0, MAX_SPANS.into());
    let length = distance / spans;
    if length > 0.0 && length <= MAX_COORDINATE {
        let far = f64::from(x) + length.ceil().min(LONGEST_SPAN);
        format!("{x},{y},{time},{},0,L|{far}:{y},{spans},{length}", 2 + combo)
    } else {
        // No slider has this duration at this speed, but a mania hold names its end outright.
        format!("{x},{y},{time},128,0,{end}:0:0:0:0:")
    }
}
