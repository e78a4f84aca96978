//! What is raced: a chart, the terms that hold for everyone, and when the song is where.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::clock::ClockTime;
use super::limits::{LONGEST_SONG, MAX_OBJECTS};
use crate::base::diagnostic::Problem;
use crate::base::time::{SongTime, Span};
use crate::engine::chart::Chart;
use crate::engine::input::Input;
use crate::engine::referee::Referee;
use crate::engine::replay::Replay;
use crate::engine::rules::{FailOn, Modifier, Modifiers, PlaybackRate, Rules};
use crate::engine::whole_play::played_chart;
use crate::store::content::bundled_avatar;

/// Under these nobody plays, or the song has no one rate.
pub(crate) const UNFIT_MODIFIERS: [Modifier; 4] =
    [Modifier::Autoplay, Modifier::Cinema, Modifier::WindUp, Modifier::WindDown];
/// Before the first object, in real time. Nobody can skip an intro, so a long one is cut.
const SHORTEST_LEAD_IN: Span = Span::from_ms(2500);
const LONGEST_LEAD_IN: Span = Span::from_ms(12_000);
const LEAD_OUT: Span = Span::from_ms(1500);
/// In real time, between two batches and between two standings.
const STEP: Span = Span::from_ms(100);

/// The rules, less the avatar, which is each player's own.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Terms {
    pub modifiers: Modifiers,
    pub rate: PlaybackRate,
    pub seed: Option<u64>,
}

impl Terms {
    pub fn of(rules: &Rules) -> Self {
        Self { modifiers: rules.modifiers().clone(), rate: rules.rate(), seed: rules.seed }
    }

    /// An avatar that is not bundled has the default runner's numbers.
    pub fn rules(&self, avatar: &str) -> Rules {
        Rules {
            rate: self.rate,
            seed: self.seed,
            avatar: bundled_avatar(avatar),
            ..Rules::new(self.modifiers.clone())
        }
    }

    fn check(&self) -> Result<(), Problem> {
        if let Some(modifier) = UNFIT_MODIFIERS.into_iter().find(|&unfit| self.modifiers.contains(unfit)) {
            let cause = format!("a race cannot have the modifier {}", modifier.name());
            return Err(Problem::new(cause, "choose the song without it"));
        }
        self.modifiers.check_rate(self.rate)
    }
}

/// A chart and terms that are fit for a race.
#[derive(Debug)]
pub(crate) struct Course {
    /// After `mirror` and `simple`.
    pub chart: Arc<Chart>,
    pub terms: Terms,
}

impl Course {
    pub fn new(chart: &Chart, terms: Terms) -> Result<Self, Problem> {
        terms.check()?;
        let fights = chart.bosses().iter().flat_map(|fight| [fight.enter, fight.end]);
        let times = fights.chain([chart.start(), chart.end()]);
        let length = times.clone().max().unwrap_or_default() - times.min().unwrap_or_default();
        let fault = match chart.objects().len() {
            0 => "has no objects".into(),
            count if count > MAX_OBJECTS => format!("has {count} objects, and a race takes {MAX_OBJECTS}"),
            _ if length > LONGEST_SONG => format!("is longer than {} hours", LONGEST_SONG.ms() / 3_600_000),
            _ => return Ok(Self { chart: played_chart(chart, &terms.modifiers), terms }),
        };
        Err(Problem::new(format!("the chart {fault}"), "choose another song for the race"))
    }

    pub(super) fn read(chart_file: &[u8], terms: Terms) -> Result<Self, Problem> {
        Self::new(&Chart::from_json(&String::from_utf8_lossy(chart_file))?, terms)
    }

    /// The rules under which someone whose health has run out plays on.
    pub fn rules_to_play_on(&self, avatar: &str) -> Rules {
        Rules { fail_on: FailOn::Nothing, ..self.terms.rules(avatar) }
    }

    /// It is an ordinary one, so it ends where health ran out.
    pub fn replay(&self, avatar: &str, inputs: Vec<Input>) -> Replay {
        Replay::record(Arc::clone(&self.chart), self.terms.rules(avatar), inputs)
    }

    pub(super) fn schedule(&self, start: ClockTime) -> Schedule {
        let rules = self.terms.rules("");
        let (rate, first) = (rules.steady_rate(), self.chart.start());
        let [latest, earliest] = [SHORTEST_LEAD_IN, LONGEST_LEAD_IN].map(|lead| first - rate.song_span(lead));
        let until = Referee::new(Arc::clone(&self.chart), rules).end() + rate.song_span(LEAD_OUT);
        Schedule { start, from: SongTime::from_ms(-500).clamp(earliest, latest), until, rate }
    }
}

/// The song runs from `from` to `until`, beginning at `start` on the server's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Schedule {
    #[serde(rename = "start_us")]
    pub start: ClockTime,
    pub from: SongTime,
    pub until: SongTime,
    pub rate: PlaybackRate,
}

impl Schedule {
    /// It runs in the countdown too, and after the end.
    pub fn song_time(&self, on_server: ClockTime) -> SongTime {
        self.from + self.rate.song_span(on_server - self.start)
    }

    /// The latest of the instants at which batches are due and standings are taken.
    pub fn step_at(&self, time: SongTime) -> SongTime {
        let step = self.rate.song_span(STEP);
        let stepped = self.from + step * (time - self.from).micros().div_euclid(step.micros());
        if time >= self.until { self.until } else { stepped }
    }
}
