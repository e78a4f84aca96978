//! The modifier `simple`: thins a chart to its strong beats, from the chart alone.
//!
//! Its results are pinned, so it has its own numbers and its own sense of the beat. Tuning a converter or fair
//! play must not change them.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::base::time::{SongTime, Span};
use crate::engine::chart::{Chart, Kind, Object, Variant};
use crate::engine::rating;

/// A beginner presses at most this often. In a fast song that is every other beat.
const FASTEST_PACE: Span = Span::from_ms(380);
/// A press off the beat stays only if it has this much room.
const OFFBEAT_ROOM: Span = Span::from_ms(600);
/// The time from letting go of a sheet to the next press, and from a pickup to a press.
const BREATH: Span = Span::from_ms(200);

const SHORTEST_SHEET: Span = Span::from_ms(150);
const SHORTEST_MINI_BOSS: Span = Span::from_ms(500);
const ROOM_BEFORE_MINI_BOSS: Span = Span::from_ms(150);
const ROOM_AFTER_MINI_BOSS: Span = Span::from_ms(250);
const FEWEST_HITS: u32 = 3;
const PICKUP_GAP: Span = Span::from_ms(150);
/// A time this close to a quarter beat is on it.
const SNAP: Span = Span::from_ms(6);

/// From the weakest place in a bar to the strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stress {
    Between,
    Quarter,
    Half,
    Beat,
    MidBar,
    Downbeat,
}

fn stress_at(chart: &Chart, time: SongTime) -> Stress {
    let tempo = chart.timing_at(time);
    let (elapsed, meter) = (4 * (time + SNAP - tempo.time).micros(), i64::from(tempo.meter));
    let quarters = elapsed.div_euclid(tempo.beat().micros());
    match (quarters.rem_euclid(4), quarters.div_euclid(4).rem_euclid(meter.max(1))) {
        _ if elapsed.rem_euclid(tempo.beat().micros()) > 8 * SNAP.micros() => Stress::Between,
        (0, 0) => Stress::Downbeat,
        (0, beat) if 2 * beat == meter => Stress::MidBar,
        (0, _) => Stress::Beat,
        (2, _) => Stress::Half,
        _ => Stress::Quarter,
    }
}

/// Three a second, and half that rate after three seconds.
fn most_hits(length: Span) -> u32 {
    let counted_ms = (length.ms() + length.ms().min(3000)) / 2;
    (1 + counted_ms * 3 / 1000).clamp(FEWEST_HITS.into(), 60) as u32
}

/// One press at a time, on strong beats, with no saw blades and nothing against a held sheet.
pub(crate) fn simplify(chart: Chart) -> Chart {
    let mut objects = strong_presses(&chart);
    add_mini_bosses(&chart, &mut objects);
    add_pickups(&chart, &mut objects);
    let mut chart = chart.with_objects(objects);
    chart.stars = Some(rating::stars(&chart));
    chart
}

fn strong_presses(chart: &Chart) -> Vec<Object> {
    let is_attack = |object: &Object| matches!(object.kind, Kind::BossAttack { .. });
    let presses = chart.objects().iter().filter(|object| object.is_target());
    let mut ranked: Vec<_> = presses.map(|&object| (stress_at(chart, object.time), object)).collect();
    // Of two at one time, a sheet stays; dual orbs take turns, so that neither lane gets them all.
    ranked.sort_by_key(|&(stress, object)| {
        let turn = object.lane().map(|lane| if stress == Stress::Downbeat { lane.other() } else { lane });
        (Reverse((is_attack(&object), stress)), object.time, Reverse(object.end()), turn)
    });
    let (mut times, mut kept) = (BTreeSet::new(), Vec::new());
    for (stress, mut object) in ranked {
        let room = if stress >= Stress::Beat || is_attack(&object) { FASTEST_PACE } else { OFFBEAT_ROOM };
        if times.range(object.time - room + Span::INSTANT..object.time + room).next().is_none() {
            if let Kind::Minion { variant: variant @ Variant::Orb, .. } = &mut object.kind {
                *variant = Variant::Large;
            }
            times.insert(object.time);
            kept.push(object);
        }
    }
    kept.sort_by_key(|object| object.time);
    for index in 0..kept.len() {
        let next = kept.get(index + 1).map_or(SongTime::DUSK, |next| next.time);
        kept[index] = let_go_by(kept[index], next - BREATH, chart);
    }
    kept
}

fn let_go_by(object: Object, latest: SongTime, chart: &Chart) -> Object {
    let Kind::NoteSheet { lane, end } = object.kind else {
        return object;
    };
    let end = end.min(latest);
    if end - object.time >= SHORTEST_SHEET {
        return Object::new(object.time, Kind::NoteSheet { lane, end });
    }
    let is_in_fight = chart.bosses.iter().any(|boss| (boss.time..boss.end).contains(&object.time));
    Object::new(
        object.time,
        Kind::Minion { lane, variant: if is_in_fight { Variant::Bullet } else { Variant::Small } },
    )
}

/// Whether none of the sorted, disjoint `objects` reaches into the open stretch from `start` to `end`.
fn is_clear(objects: &[Object], start: SongTime, end: SongTime) -> bool {
    let first = objects.partition_point(|object| object.end() <= start);
    objects.get(first).is_none_or(|object| object.time >= end)
}

/// Those that are fair stay, with few hits.
fn add_mini_bosses(chart: &Chart, objects: &mut Vec<Object>) {
    let mut kept: Vec<Object> = Vec::new();
    for object in chart.objects() {
        let Object { time, kind: Kind::MiniBoss { end, hits } } = *object else {
            continue;
        };
        let follows_another = kept.last().is_some_and(|last| time - last.end() < ROOM_AFTER_MINI_BOSS);
        if end - time >= SHORTEST_MINI_BOSS
            && !follows_another
            && is_clear(objects, time - ROOM_BEFORE_MINI_BOSS, end + ROOM_AFTER_MINI_BOSS)
        {
            let hits = hits.clamp(FEWEST_HITS, most_hits(end - time));
            kept.push(Object::new(time, Kind::MiniBoss { end, hits }));
        }
    }
    objects.append(&mut kept);
    objects.sort_by_key(|object| object.time);
}

/// Notes stay where they are in the clear. A heart that is not moves to the lane and time of the press beside it.
fn add_pickups(chart: &Chart, objects: &mut Vec<Object>) {
    let mut kept: Vec<Object> = Vec::new();
    for &pickup in chart.objects().iter().filter(|object| object.is_pickup()) {
        let follows_another = kept.last().is_some_and(|last| pickup.time - last.time < PICKUP_GAP);
        if is_clear(objects, pickup.time - BREATH, pickup.time + BREATH) {
            kept.extend((!follows_another).then_some(pickup));
        } else if let Kind::Heart { .. } = pickup.kind {
            let beside = objects[objects.partition_point(|object| object.end() <= pickup.time - BREATH)];
            kept.extend(beside.lane().map(|lane| Object::new(beside.time, Kind::Heart { lane })));
        }
    }
    objects.append(&mut kept);
}
