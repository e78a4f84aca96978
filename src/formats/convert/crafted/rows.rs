//! The lines of a crafted copy's `[HitObjects]`.

use super::sounds::Sound;
use super::zones::{Role, ZONES_BY_PLACE};
use crate::base::time::{SongTime, Span};
use crate::engine::chart::{Kind, Lane, Object, Variant};
use crate::formats::osu::beatmap::Beatmap;
use crate::formats::osu::beatmap::limits::{MAX_COORDINATE, MAX_SPANS};

/// Objects go round this many places in their zone, so that they do not hide each other in the editor.
const PLACES: usize = 4;
/// A longer sheet is folded into repeats, and so stays on the editor's screen.
const LONGEST_SPAN: f64 = 360.0;
/// A sound this near a press is that press's, as in play.
const TOLERANCE: Span = Span::from_ms(2);

/// Under the timing of `map`. Both lists are sorted by time.
pub(super) fn rows(map: &Beatmap, objects: &[Object], mut sounds: &[(SongTime, Sound)]) -> Vec<String> {
    let mut rows = Vec::new();
    let mut add = |time, kind, sound: &Sound| rows.push(row(map, time, kind, sound, rows.len() % PLACES));
    let mut take_before = |time: SongTime| {
        let due;
        (due, sounds) = sounds.split_at(sounds.partition_point(|(own, _)| *own < time));
        due
    };
    for together in objects.chunk_by(|a, b| a.time == b.time) {
        let time = together[0].time;
        let has_press = together.iter().any(Object::is_target);
        let unstruck = take_before(if has_press { time - TOLERANCE } else { time });
        unstruck.iter().filter(|(_, sound)| sound.is_music).for_each(|(time, sound)| add(*time, None, sound));
        let struck = if has_press { take_before(time + TOLERANCE + Span::INSTANT) } else { &[] };
        let mut struck: Vec<_> =
            struck.iter().map(|(_, sound)| Sound { is_music: true, ..sound.clone() }).collect();
        struck.dedup();
        let (first, none) = (struck.first().cloned().unwrap_or_default(), Sound::default());
        // The air orb's row gives both.
        let written = together
            .iter()
            .filter(|it| it.kind != Kind::Minion { lane: Lane::Ground, variant: Variant::Orb });
        written
            .for_each(|object| add(time, Some(object.kind), if object.is_target() { &first } else { &none }));
        let has_circle =
            together.iter().any(|it| it.is_target() && !matches!(it.kind, Kind::NoteSheet { .. }));
        let is_carried = has_circle || struck.len() == 1 && first.fits_a_slider();
        struck.iter().skip(usize::from(is_carried)).for_each(|sound| add(time, None, sound));
    }
    take_before(SongTime::DUSK)
        .iter()
        .filter(|(_, it)| it.is_music)
        .for_each(|(time, it)| add(*time, None, it));
    rows
}

/// With no kind, it is only heard.
fn row(map: &Beatmap, start: SongTime, kind: Option<Kind>, sound: &Sound, place: usize) -> String {
    let last = kind.map_or(start, |kind| Object::new(start, kind).end());
    let [time, end] = [start, last].map(|time| time.ms() as f64 - map.time_offset());
    let role = match kind {
        None => Role::Sound,
        Some(Kind::MiniBoss { .. }) => return format!("256,192,{time},12,0,{end},0:0:0:0:"),
        Some(Kind::Minion { variant: Variant::Orb, .. }) => Role::Duals,
        Some(
            Kind::Minion { lane, variant: Variant::Bullet }
            | Kind::NoteSheet { lane, .. }
            | Kind::BossAttack { lane },
        ) => Role::Only(Kind::Minion { lane, variant: Variant::Small }),
        Some(kind) => Role::Only(kind),
    };
    let zone = ZONES_BY_PLACE.iter().find(|zone| zone.role == role).expect("every role has a zone");
    let x = ((zone.left + zone.right) / 2.0).round();
    let y = (zone.top + (zone.bottom - zone.top) * (place + 1) as f32 / (PLACES + 1) as f32).round();
    let (combo, additions, field) = (if place == 0 { 4 } else { 0 }, sound.additions.bits(), sound.field());
    if !matches!(kind, Some(Kind::NoteSheet { .. })) {
        return format!("{x},{y},{time},{},{additions},{field}", 1 + combo);
    }
    let distance = (end - time) * map.timing.slider_speed_at(start.ms() as f64);
    let spans = (distance / LONGEST_SPAN).ceil().clamp(1.0, MAX_SPANS.into());
    let length = distance / spans;
    if length > 0.0 && length <= MAX_COORDINATE {
        let (far, [normal, addition, ..]) = (f64::from(x) + length.ceil().min(LONGEST_SPAN), sound.numbers);
        let (edges, sets) = ("|0".repeat(spans as usize), "|0:0".repeat(spans as usize));
        let slider = format!("{x},{y},{time},{},0,L|{far}:{y},{spans},{length}", 2 + combo);
        format!("{slider},{additions}{edges},{normal}:{addition}{sets},0:0:0:0:")
    } else {
        // No slider has this duration at this speed, but a mania hold names its end outright.
        format!("{x},{y},{time},128,{additions},{end}:{field}")
    }
}
