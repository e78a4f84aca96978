//! The last pass: kiai becomes boss fights, which take over the presses inside them.

use super::Placed;
use super::reason::BossRole;
use crate::base::time::{SongTime, Span};
use crate::engine::chart::{BossFight, Chart, Kind, Lane, Variant};
use crate::formats::osu::beatmap::{Beatmap, Interval, whole_ms};

/// Kiai sections closer than this are one.
pub(super) const JOINING_GAP_MS: f64 = 1000.0;
pub(super) const SHORTEST_FIGHT_MS: f64 = 2000.0;
pub(super) const SHORTEST_ENTRANCE: Span = Span::from_ms(1000);
pub(super) const LONGEST_ENTRANCE: Span = Span::from_ms(2000);

/// Fills in the chart's bosses and flashes. `placed` is sorted.
pub(super) fn stage(kiai: &[Interval], placed: &mut Vec<Placed>, chart: &mut Chart) {
    let map_end = placed.iter().map(|placed| placed.object.end()).max().unwrap_or_default();
    let mut dropped = Vec::new();
    for section in kiai {
        let time = whole_ms(section.start.ceil());
        let (end, length) = if section.end.is_finite() {
            (whole_ms(section.end.ceil()), section.end - section.start)
        } else {
            // One past the end, so that a press at the very end is inside.
            (map_end + Span::from_ms(1), map_end.ms() as f64 - section.start)
        };
        let index_of = |time: SongTime| placed.partition_point(|placed| placed.object.time < time);
        let inside = index_of(time)..index_of(end.max(time));
        let has_two_presses =
            placed[inside.clone()].iter().filter(|placed| placed.object.is_target()).nth(1).is_some();
        if length < SHORTEST_FIGHT_MS || !has_two_presses {
            chart.flashes.push(time);
            continue;
        }
        let bar = Span::from_ms(chart.timing_at(time).bar().ms());
        let free_since = chart.bosses.last().map_or(SongTime::DAWN, |previous| previous.end);
        let enter = time - bar.min(time - free_since).clamp(SHORTEST_ENTRANCE, LONGEST_ENTRANCE);
        chart.bosses.push(BossFight { enter, time, end });
        dropped.extend(take_over(&mut placed[inside.clone()]).into_iter().map(|index| inside.start + index));
    }
    if !dropped.is_empty() {
        let mut indices = 0..;
        placed.retain(|_| indices.next().is_some_and(|index| dropped.binary_search(&index).is_err()));
    }
}

/// The map's kiai with what a converter has added to it, sorted, and joined where it is close.
pub(super) fn sections(map: &Beatmap, added: &[Interval]) -> Vec<Interval> {
    joined(map.timing.kiai().chain(added.iter().copied()).collect())
}

pub(super) fn joined(mut sections: Vec<Interval>) -> Vec<Interval> {
    sections.sort_by(|a, b| a.start.total_cmp(&b.start));
    sections.dedup_by(|next, kept| {
        let is_joined = next.start - kept.end < JOINING_GAP_MS;
        if is_joined {
            kept.end = kept.end.max(next.end);
        }
        is_joined
    });
    sections
}

/// The map's own kiai that is long enough for a fight, or is never switched off.
pub(super) fn long_sections(map: &Beatmap) -> impl Iterator<Item = Interval> {
    sections(map, &[]).into_iter().filter(|kiai| kiai.end - kiai.start >= SHORTEST_FIGHT_MS)
}

/// Makes bullets of the minions and an attack of the last press. Gives the presses that share its time, in order.
fn take_over(fight: &mut [Placed]) -> Vec<usize> {
    for placed in fight.iter_mut() {
        if let Kind::Minion { variant, .. } = &mut placed.object.kind {
            (*variant, placed.origin.role) = (Variant::Bullet, Some(BossRole::Bullet));
        }
    }
    let Some(last) = fight.iter().rposition(|placed| placed.object.is_target()) else {
        return Vec::new();
    };
    let attack = &mut fight[last];
    attack.object.kind = Kind::BossAttack { lane: attack.object.lane().unwrap_or(Lane::Ground) };
    attack.origin.role = Some(BossRole::Attack);
    let time = attack.object.time;
    (0..last).filter(|&index| fight[index].object.time == time && fight[index].object.is_target()).collect()
}
