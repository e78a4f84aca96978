//! Muse Dash albums. Every converter leaves one as it is charted, with nothing added or repaired.

mod fights;

use super::reason::Reason;
use super::{Converter, DEFAULT_THRESHOLDS, Explained, Placed, crafted, environment_for, mini_bosses, sort};
use crate::base::diagnostic::Problem;
use crate::base::time::{SongTime, Span};
use crate::engine::chart::{Chart, Kind, TimingPoint, Variant};
use crate::engine::{fair, rating};
use crate::formats::muse_dash::{Album, Enemy, Note, Tempo};
use crate::formats::osu::beatmap::Beatmap;

/// Tempos outside this range are gimmicks.
const MUSICAL_BPM: std::ops::RangeInclusive<f64> = 20.0..=1000.0;

impl Converter {
    /// A level is made as for a crafted beatmap with the same objects.
    pub(crate) fn explain_album(self, album: &Album) -> Result<Explained, Problem> {
        let whole = as_charted(album, self);
        if !matches!(self, Self::V2(Some(level)) if level.is_easier_than(whole.chart.stars.unwrap_or(0.0))) {
            return Ok(whole);
        }
        let Explained { mut chart, mut origins } =
            self.explain(&Beatmap::parse(crafted::write_chart(&whole.chart)?.as_bytes())?);
        if chart.level.is_none() {
            return Ok(whole);
        }
        for (object, origin) in chart.objects().iter().zip(&mut origins) {
            let begun = album.notes.partition_point(|note| note.time <= object.time);
            origin.line = album.notes[begun.saturating_sub(1)].line;
        }
        let Chart { song, average_bpm, environment, .. } = whole.chart;
        (chart.song, chart.average_bpm, chart.environment) = (song, average_bpm, environment);
        Ok(Explained { chart, origins })
    }
}

fn as_charted(album: &Album, converter: Converter) -> Explained {
    let mut placed = Vec::with_capacity(album.notes.len());
    for together in album.notes.chunk_by(|a, b| a.time == b.time) {
        let mut geminis = together.iter().filter(|note| note.enemy == Enemy::Minion(Variant::Orb));
        let is_dual = geminis.next().is_some_and(|first| geminis.any(|other| other.lane != first.lane));
        for note @ &Note { time, lane, line, .. } in together {
            placed.push(Placed::new(time, kind_of(note, is_dual), line, Reason::Charted));
            if note.carries_heart {
                placed.push(Placed::new(time, Kind::Heart { lane }, line, Reason::CarriedHeart));
            }
        }
    }
    sort(&mut placed);

    let mut chart = Chart::default().with_objects(placed.iter().map(|placed| placed.object).collect());
    let bpm = average_bpm(&album.tempos, chart.start(), chart.end());
    chart.converter = Some(converter.number());
    chart.average_bpm = Some(bpm);
    chart.environment = Some(environment_for(bpm, DEFAULT_THRESHOLDS).into());
    chart.song = album.song.clone();
    chart.timing = album.tempos.iter().map(timing_point).collect();
    chart.bosses = fights::of(album, &chart);
    chart.stars = Some(rating::stars(&chart));
    Explained { chart, origins: placed.iter().map(|placed| placed.origin).collect() }
}

fn kind_of(&Note { enemy, lane, time, end, .. }: &Note, is_dual: bool) -> Kind {
    match enemy {
        Enemy::Minion(Variant::Orb) if !is_dual => Kind::Minion { lane, variant: Variant::Medium },
        Enemy::Minion(variant) => Kind::Minion { lane, variant },
        Enemy::Hold => Kind::NoteSheet { lane, end },
        Enemy::Masher | Enemy::BossMasher { .. } => Kind::MiniBoss { end, hits: hits(end - time) },
        Enemy::Gear | Enemy::BossGear => Kind::SawBlade { lane },
        Enemy::Ghost => Kind::Ghost { lane },
        Enemy::Heart => Kind::Heart { lane },
        Enemy::Note => Kind::Note { lane },
        Enemy::BossMelee => Kind::BossAttack { lane },
    }
}

/// The file gives no count. A masher too short for the fewest hits takes as many as there is time for.
fn hits(length: Span) -> u32 {
    let usual = mini_bosses::hits(length, crafted::USUAL_DIFFICULTY);
    usual.min(u32::try_from(fair::most_hits(length)).unwrap_or(usual))
}

/// Within what a beatmap's can be.
fn timing_point(tempo: &Tempo) -> TimingPoint {
    TimingPoint {
        time: tempo.time,
        beat_us: ((60e6 / tempo.bpm).clamp(6e3, 60e6) + 0.5) as u32,
        meter: (tempo.beats_in_bar.clamp(1.0, 64.0) + 0.5) as u32,
    }
}

/// Weighted by duration.
fn average_bpm(tempos: &[Tempo], start: SongTime, end: SongTime) -> f64 {
    let (mut sum, mut duration) = (0.0, 0.0);
    for (index, tempo) in tempos.iter().enumerate().filter(|(_, tempo)| MUSICAL_BPM.contains(&tempo.bpm)) {
        let until = tempos.get(index + 1).map_or(end, |next| next.time.min(end));
        let ms = (until - tempo.time.max(start)).ms().max(0) as f64;
        (sum, duration) = (sum + tempo.bpm * ms, duration + ms);
    }
    let mean = if duration > 0.0 { sum / duration } else { tempos[0].bpm };
    (mean.clamp(*MUSICAL_BPM.start(), *MUSICAL_BPM.end()) * 1e3).round() / 1e3
}
