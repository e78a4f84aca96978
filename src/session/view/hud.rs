//! The figures, bars and banners round the stage.

use super::boss::{Boss, BossMood};
use super::motion::{decay, ease_out, ramp};
use super::snapshot::Snapshot;
use crate::base::time::{SongTime, Span};
use crate::engine::judge::{Event, Happening, Lamp, MINI_BOSS_LEAD, Outcome, combo_factor_tenths};

const ROLL_SECONDS: f32 = 0.35;
const ERROR_SECONDS: f32 = 3.0;
const MAX_ERRORS: usize = 32;
/// By then the last object has been judged.
const FINALE_DELAY: Span = Span::from_ms(150);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BannerKind {
    Fever,
    /// With the index of its fight.
    Boss(usize),
    Flawless,
    FullCombo,
}

impl BannerKind {
    fn seconds(self) -> f32 {
        match self {
            Self::Fever => 1.1,
            Self::Boss(_) | Self::Flawless => 1.7,
            Self::FullCombo => 3.0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Banner {
    pub kind: BannerKind,
    /// In seconds.
    pub age: f32,
    pub left: f32,
}

/// A tick of the hit-error bar.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ErrorTick {
    /// From -1, as early as can be, to 1.
    pub offset: f32,
    pub outcome: Outcome,
    /// 1 when new.
    pub freshness: f32,
}

/// Bars and shares go from 0 to 1. A kick is 1 when its figure changes, and dies away.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Hud {
    /// It rolls up to the real one.
    pub score: u64,
    pub accuracy: f64,
    /// If the play ended now.
    pub lamp: Lamp,
    /// Below zero, how many hits a clear lacks.
    pub hits_to_spare: i64,
    pub combo: u32,
    pub combo_kick: f32,
    pub factor_tenths: u32,
    pub factor_kick: f32,
    pub health: u32,
    pub health_bar: f32,
    /// Trails behind the bar after a blow.
    pub health_trail: f32,
    /// Fills with hits, and drains during a fever.
    pub fever_bar: f32,
    /// A manual fever waits for its key.
    pub is_fever_ready: bool,
    pub errors: Vec<ErrorTick>,
    /// The perfect window's share of the hit-error bar.
    pub perfect_share: f32,
    pub progress: f32,
    pub banner: Option<Banner>,
}

pub(super) fn hud(now: &Snapshot, boss: Option<&Boss>, departing: Option<&Boss>) -> Hud {
    let (rules, standing, result) = (now.referee.rules(), now.referee.standing(), now.referee.result());
    let (ability, window) = (rules.ability(), rules.great_window.secs_f32().max(f32::EPSILON));
    let trail = |blow: &Event| ramp(now.since(blow.time), 0.9, 0.4);
    let unrolled_share = |event: &Event| 1.0 - ease_out(ramp(now.since(event.time), 0.0, ROLL_SECONDS));
    let unrolled: f32 = now.recent.iter().map(|event| event.gain as f32 * unrolled_share(event)).sum();
    let lost =
        |(before, event): (&Event, &Event)| before.health.saturating_sub(event.health) as f32 * trail(event);
    let mut trailing: f32 = now.changes().map(lost).sum();
    // The first event has none before it to say what the health was.
    if let Some(first @ Event { happening: Happening::Judged { hurts: true, .. }, .. }) = now.events.first() {
        trailing += ability.max_health.saturating_sub(first.health) as f32 * trail(first);
    }
    let combo_grew = now.changes().rfind(|(before, event)| event.combo > before.combo);
    let share_of_health = |health: f32| (health / ability.max_health as f32).min(1.0);
    let fever_left = standing.fever_until.map_or(0.0, |until| (until - now.time).secs_f32() * 1e3);
    let hits = now.recent.iter().rev().filter_map(Event::judgement).filter_map(|judgement| {
        Some(ErrorTick {
            offset: judgement.error?.secs_f32() / window,
            outcome: judgement.outcome,
            freshness: ramp(now.since(judgement.time), ERROR_SECONDS, 0.0),
        })
    });
    Hud {
        score: result.score.saturating_sub(rules.scaled_score(unrolled as u64)),
        accuracy: result.accuracy,
        lamp: result.lamp(),
        hits_to_spare: result.hits_to_spare(),
        combo: standing.combo,
        combo_kick: combo_grew.map_or(0.0, |(_, event)| decay(now.since(event.time), 0.2)),
        factor_tenths: combo_factor_tenths(standing.combo),
        factor_kick: now.combo_rises().next_back().map_or(0.0, |at| decay(now.since(at), 0.6)),
        health: standing.health,
        health_bar: share_of_health(standing.health as f32),
        health_trail: share_of_health(standing.health as f32 + trailing),
        fever_bar: if fever_left > 0.0 {
            (fever_left / ability.fever_duration_ms as f32).min(1.0)
        } else {
            standing.fever_gauge as f32 / ability.fever_threshold as f32
        },
        is_fever_ready: standing.fever_gauge >= ability.fever_threshold,
        errors: hits.take(MAX_ERRORS).collect(),
        perfect_share: rules.perfect_window.secs_f32() / window,
        progress: ramp(now.world_time.secs_f64() as f32, 0.0, now.view.end.secs_f64() as f32),
        banner: banner(now, boss, departing).filter(|_| now.failed_at().is_none()),
    }
}

/// The most important one that is due.
fn banner(now: &Snapshot, boss: Option<&Boss>, departing: Option<&Boss>) -> Option<Banner> {
    let due = |kind: BannerKind, age: f32| {
        (0.0..kind.seconds()).contains(&age).then_some(Banner { kind, age, left: kind.seconds() - age })
    };
    let finale = due(BannerKind::FullCombo, (now.time - (now.view.end + FINALE_DELAY)).secs_f32());
    let flawless = |boss: &Boss| {
        let BossMood::Beaten(_) = boss.mood else { return None };
        let start = now.view.chart.bosses[boss.fight].time - MINI_BOSS_LEAD;
        due(BannerKind::Flawless, now.since(boss.decided_at))
            .filter(|_| !has_miss(now, start, boss.decided_at))
    };
    let counts = now.referee.standing().counts;
    (finale.filter(|_| counts.is_full_combo() && counts.perfect + counts.great > 0))
        .or_else(|| boss.and_then(|boss| due(BannerKind::Boss(boss.fight), boss.age)))
        .or_else(|| boss.into_iter().chain(departing).find_map(flawless))
        .or_else(|| due(BannerKind::Fever, now.since(now.latest(|what| what == Happening::FeverStarted)?)))
}

fn has_miss(now: &Snapshot, from: SongTime, to: SongTime) -> bool {
    let [first, last] =
        [from, to + Span::INSTANT].map(|time| now.events.partition_point(|event| event.time < time));
    now.referee.standing().counts.miss > 0
        && now.events[first..last.max(first)]
            .iter()
            .filter_map(Event::judgement)
            .any(|j| j.outcome == Outcome::Miss)
}
