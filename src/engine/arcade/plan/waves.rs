//! Cuts a chart into waves.

use std::ops::Range;

use super::{Fight, bars, line_before};
use crate::base::time::{SongTime, Span};
use crate::engine::chart::Chart;
use crate::engine::judge::MINI_BOSS_LEAD;
use crate::engine::rules::Carried;

const PHRASE_BARS: i64 = 8;
/// At an odd tempo a phrase is halved or doubled until it lasts from this to four times this.
const SHORTEST_PHRASE: Span = Span::from_ms(7000);
/// An object on a downbeat may have been rounded to this much before it.
const ROUNDING: Span = Span::from_ms(2);
const PLAIN_WAVES_PER_RAIN: u32 = 4;
const LONGEST_RAIN: Span = Span::from_ms(18_000);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WaveKind {
    Plain,
    /// Its minions are meteors up to this time.
    Meteors {
        until: SongTime,
    },
    /// By its index in the plan's fights.
    Boss(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Wave {
    /// From 1, and on through a journey.
    pub number: u32,
    pub kind: WaveKind,
    pub start: SongTime,
    /// When all of it has been judged. No earlier than for the wave before.
    pub settled: SongTime,
    /// Never empty. Every object is in one wave.
    pub objects: Range<usize>,
}

pub(super) fn cut(chart: &Chart, fights: &[Fight], before: &Carried) -> Vec<Wave> {
    let objects = chart.objects();
    let last_time = objects.last().map_or(SongTime::ZERO, |object| object.time);
    let (mut waves, mut plain_waves) = (Vec::<Wave>::new(), before.plain_waves);
    let (mut first, mut end, mut settled) = (0, SongTime::DAWN, SongTime::DAWN);
    while let Some(time) = objects.get(first).map(|object| object.time) {
        let next_fight = fights.partition_point(|fight| fight.end <= time);
        let (start, kind);
        if let Some(fight) = fights.get(next_fight).filter(|fight| fight.time <= time) {
            (start, end, kind) = (fight.time, fight.end, WaveKind::Boss(next_fight));
        } else {
            let phrase = bars(chart, time, PHRASE_BARS, SHORTEST_PHRASE);
            let bar_line =
                line_before(time + ROUNDING, chart.timing_at(time + ROUNDING).time, phrase / PHRASE_BARS);
            start = (bar_line - ROUNDING).max(end);
            let limit = fights.get(next_fight).map_or(last_time + Span::INSTANT, |fight| fight.time);
            // Less than half a phrase is no wave of its own.
            end = if limit - start < phrase * 3 / 2 { limit } else { start + phrase };
            plain_waves += 1;
            kind = match plain_waves % PLAIN_WAVES_PER_RAIN {
                0 => WaveKind::Meteors { until: end.min(start + LONGEST_RAIN) },
                _ => WaveKind::Plain,
            };
        }
        let members = first..objects.partition_point(|object| object.time < end);
        // No window is longer than a mini boss's lead.
        let judged =
            objects[members.clone()].iter().map(|object| object.end() + MINI_BOSS_LEAD + Span::INSTANT);
        settled = judged.fold(settled, SongTime::max);
        first = members.end;
        waves.push(Wave {
            number: before.waves + waves.len() as u32 + 1,
            kind,
            start,
            settled,
            objects: members,
        });
    }
    waves
}
