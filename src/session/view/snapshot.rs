//! The instant that is being drawn: its recent events, and the clock that hit-stop slows.

use super::layout::Layout;
use super::motion::{decay, ramp, smooth};
use super::{ObjectOverrides, Scroll, View};
use crate::base::time::{SongTime, Span};
use crate::engine::chart::Object;
use crate::engine::judge::{Event, Fate, Happening, combo_factor_tenths};
use crate::engine::referee::Referee;
use crate::engine::rules::Modifier;

/// No event is seen for longer.
const MEMORY: Span = Span::from_ms(3000);
/// Far more than hands can cause in that time.
const MAX_EVENTS: usize = 600;
/// Presses are judged a little ahead of the frame that first shows them.
const LOOK_AHEAD: Span = Span::from_ms(50);
const BOSS_STOP: f32 = 0.180;
const COMBO_STOP: f32 = 0.080;
/// Hit-stop takes away this share of the time, and gives it back over `CATCH_UP` times its length.
const STOP_DEPTH: f32 = 0.85;
const CATCH_UP: f32 = 3.0;
/// After a fail, the world rolls on for as far as it would in this many seconds.
const BRAKING: f64 = 0.35;
/// Keeps `ticks` small enough for an `f32`.
const TICKS_WRAP: f64 = 1000.0;
/// Animations follow the tempo doubled or halved until a beat lasts from this many seconds to twice as many.
const SHORTEST_BEAT: f64 = 0.3;

pub(super) struct Snapshot<'a> {
    pub view: &'a View,
    pub referee: &'a Referee,
    pub overrides: &'a dyn ObjectOverrides,
    pub layout: Layout,
    pub scroll: Scroll,
    pub time: SongTime,
    /// The time by which objects and scenery move. It is `time` until the play fails.
    pub world_time: SongTime,
    /// All events so far, and the latest of them.
    pub events: &'a [Event],
    pub recent: &'a [Event],
    /// Hit-stops, by their start and their length in seconds.
    stops: Vec<(SongTime, f32)>,
}

impl<'a> Snapshot<'a> {
    pub fn new(
        view: &'a View,
        referee: &'a Referee,
        time: SongTime,
        layout: Layout,
        overrides: &'a dyn ObjectOverrides,
    ) -> Self {
        let events = referee.events();
        let events = &events[..events.partition_point(|event| event.time <= time + LOOK_AHEAD)];
        let latest = &events[events.len().saturating_sub(MAX_EVENTS)..];
        let recent = &latest[latest.partition_point(|event| event.time < time - MEMORY)..];
        let world_time = referee.standing().failed_at.filter(|&at| at < time).map_or(time, |at| {
            at + Span::from_secs_f64(BRAKING * (1.0 - (-(time - at).secs_f64() / BRAKING).exp()))
        });
        let stops = Vec::new();
        let scroll = Scroll { pace: view.pace.clone(), fights: view.fights.clone(), layout };
        let mut snapshot =
            Self { view, referee, overrides, layout, scroll, time, world_time, events, recent, stops };
        if view.effects.hit_stop {
            let rises = snapshot.combo_rises().map(|at| (at, COMBO_STOP));
            snapshot.stops =
                rises.chain(super::boss::boss_defeats(&snapshot).map(|at| (at, BOSS_STOP))).collect();
        }
        snapshot
    }

    /// Each recent event, with the one before it.
    pub fn changes(&self) -> impl DoubleEndedIterator<Item = (&'a Event, &'a Event)> + use<'a> {
        let first = (self.events.len() - self.recent.len()).saturating_sub(1);
        self.events[first..].windows(2).map(|pair| (&pair[0], &pair[1]))
    }

    pub fn combo_rises(&self) -> impl DoubleEndedIterator<Item = SongTime> + use<'a> {
        let rises =
            self.changes().filter(|(a, b)| combo_factor_tenths(b.combo) > combo_factor_tenths(a.combo));
        rises.map(|(_, event)| event.time)
    }

    /// When the latest recent event of some kind was.
    pub fn latest(&self, is_wanted: impl Fn(Happening) -> bool) -> Option<SongTime> {
        self.recent.iter().rfind(|event| is_wanted(event.happening)).map(|event| event.time)
    }

    pub fn latest_blow(&self) -> Option<SongTime> {
        self.latest(|happening| matches!(happening, Happening::Judged { hurts: true, .. }))
    }

    pub fn failed_at(&self) -> Option<SongTime> {
        self.referee.standing().failed_at.filter(|&at| at <= self.time + LOOK_AHEAD)
    }

    pub fn object(&self, index: usize) -> Object {
        self.view.chart.objects()[index]
    }

    pub fn fate(&self, index: usize) -> Fate {
        match self.referee.field().fate(index) {
            Fate::Judged { at, .. } | Fate::Held { since: at } if at > self.time + LOOK_AHEAD => {
                Fate::Pending
            }
            fate => fate,
        }
    }

    pub fn has(&self, modifier: Modifier) -> bool {
        self.referee.rules().modifiers().contains(modifier)
    }

    /// Seconds of song since `then`.
    pub fn since(&self, then: SongTime) -> f32 {
        (self.time - then).secs_f32().max(0.0)
    }

    /// Seconds since `then` for effects and characters, which hit-stop slows.
    pub fn age(&self, then: SongTime) -> f32 {
        (self.since(then) - self.lag(self.time) + self.lag(then)).max(0.0)
    }

    /// How far effects and characters are behind the song.
    fn lag(&self, time: SongTime) -> f32 {
        let lags = self.stops.iter().map(|&(start, length)| {
            let into = (time - start).secs_f32() / length;
            STOP_DEPTH * length * ramp(into, 0.0, 1.0).min(ramp(into, 1.0 + CATCH_UP, 1.0))
        });
        lags.fold(0.0, f32::max)
    }

    pub fn ticks(&self) -> f32 {
        self.time.secs_f64().rem_euclid(TICKS_WRAP) as f32 - self.lag(self.time)
    }

    /// Beats since the last multiple of four, for characters.
    pub fn beat(&self) -> f32 {
        let timing = self.view.chart.timing_at(self.time);
        let length = timing.beat().secs_f64();
        let length = length / (length / SHORTEST_BEAT).log2().floor().exp2();
        (((self.time - timing.time).secs_f64() - f64::from(self.lag(self.time))) / length).rem_euclid(4.0)
            as f32
    }

    pub fn pulse(&self) -> f32 {
        decay(self.beat().fract(), 0.8)
    }

    pub fn fever(&self) -> f32 {
        let Some(until) = self.referee.standing().fever_until else { return 0.0 };
        let start = until - Span::from_ms(self.referee.rules().ability().fever_duration_ms.into());
        smooth(ramp(self.since(start), 0.0, 0.35).min(ramp(self.since(until), 0.4, 0.0)))
    }
}
