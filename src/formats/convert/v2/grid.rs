//! Bars and beats as a listener counts them, numbered through the whole song.

use crate::base::time::{SongTime, Span};
use crate::engine::chart::{Chart, TimingPoint};

/// Twelfths hold both sixteenths and triplets.
pub(super) const TICKS_PER_BEAT: u8 = 12;
/// A tempo is halved or doubled until its beat lies between these.
const BEATS: [Span; 2] = [Span::from_ms(190), Span::from_ms(1000)];

/// From the weakest place in a bar to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Weight {
    Between,
    Sixteenth,
    Eighth,
    Beat,
    /// The third beat of four.
    MidBar,
    Downbeat,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub bar: i32,
    pub tick: u8,
    /// From 3 to 8.
    pub meter: u8,
    pub weight: Weight,
    pub beat: Span,
}

impl Place {
    pub fn sixteenth(self) -> usize {
        usize::from(self.tick / 3)
    }
}

/// A tempo, and where in the song's bars it starts.
#[derive(Clone, Copy, Debug)]
struct Tempo {
    time: SongTime,
    beat: Span,
    meter: u8,
    bar: i64,
    beats_into_bar: i64,
}

/// Never empty.
pub(super) struct Grid(Vec<Tempo>);

impl Tempo {
    fn heard(point: TimingPoint) -> Self {
        let mut beat = point.beat();
        while beat < BEATS[0] {
            beat = beat * 2;
        }
        while beat > BEATS[1] {
            beat = beat / 2;
        }
        let meter = match point.meter {
            3..=8 => point.meter as u8,
            9.. if point.meter.is_multiple_of(3) => 3,
            _ => 4,
        };
        Self { time: point.time, beat, meter, bar: 0, beats_into_bar: 0 }
    }

    fn ticks_until(&self, time: SongTime) -> i64 {
        let ticks =
            (time - self.time).micros() as f64 * f64::from(TICKS_PER_BEAT) / self.beat.micros() as f64;
        (ticks + 0.5_f64.copysign(ticks)) as i64
    }

    /// A song that is timed beat by beat goes on counting its bar. Any other new tempo starts one.
    fn after(self, before: &Self) -> Self {
        let (beat, meter, ticks) =
            (i64::from(TICKS_PER_BEAT), i64::from(before.meter), before.ticks_until(self.time));
        let beats = (ticks + beat / 2) / beat;
        let is_correction = beats < meter && (ticks - beats * beat).abs() <= 2 && self.meter == before.meter;
        let total = before.beats_into_bar + beats;
        if is_correction {
            Self { bar: before.bar + total / meter, beats_into_bar: total % meter, ..self }
        } else {
            Self {
                bar: before.bar + (before.beats_into_bar * beat + ticks - 1).max(0) / (beat * meter) + 1,
                ..self
            }
        }
    }
}

impl Grid {
    pub fn of(song: &Chart) -> Self {
        let mut tempos: Vec<Tempo> = Vec::new();
        for (index, &point) in song.timing.iter().enumerate() {
            let tempo = Tempo::heard(point);
            // One that is gone within half a beat only draws a bar line or changes the scroll speed.
            if song.timing.get(index + 1).is_none_or(|next| next.time - point.time >= tempo.beat / 2) {
                tempos.push(tempos.last().map_or(tempo, |before| tempo.after(before)));
            }
        }
        tempos.extend(tempos.is_empty().then(|| Tempo::heard(TimingPoint::FALLBACK)));
        Self(tempos)
    }

    /// The nearest tick.
    pub fn place(&self, time: SongTime) -> Place {
        const EARLY: Span = Span::from_ms(8);
        let tempo = &self.0[self.0.partition_point(|tempo| tempo.time <= time + EARLY).saturating_sub(1)];
        let ticks = (tempo.ticks_until(time) + tempo.beats_into_bar * i64::from(TICKS_PER_BEAT)) as i32;
        let (meter, per_bar) = (tempo.meter, i32::from(tempo.meter * TICKS_PER_BEAT));
        let tick = ticks.rem_euclid(per_bar) as u8;
        let weight = match tick % TICKS_PER_BEAT {
            0 if tick == 0 => Weight::Downbeat,
            0 if 2 * tick == meter * TICKS_PER_BEAT => Weight::MidBar,
            0 => Weight::Beat,
            6 => Weight::Eighth,
            3 | 9 => Weight::Sixteenth,
            _ => Weight::Between,
        };
        Place { bar: tempo.bar as i32 + ticks.div_euclid(per_bar), tick, meter, weight, beat: tempo.beat }
    }

    pub fn nearest_bar(&self, time: SongTime) -> i32 {
        let place = self.place(time);
        place.bar + i32::from(2 * place.tick >= place.meter * TICKS_PER_BEAT)
    }

    /// On a whole millisecond.
    pub fn start_of(&self, bar: i32) -> SongTime {
        let started = self.0.partition_point(|tempo| (tempo.bar, tempo.beats_into_bar) <= (bar.into(), 0));
        let tempo = &self.0[started.saturating_sub(1)];
        let beats = (i64::from(bar) - tempo.bar) * i64::from(tempo.meter) - tempo.beats_into_bar;
        SongTime::from_ms((tempo.time + tempo.beat * beats).ms())
    }

    /// The bars at which a tempo starts that holds for a phrase or more.
    pub fn lasting_tempos(&self) -> impl Iterator<Item = i32> {
        let lasts =
            |&index: &usize| self.0.get(index + 1).is_none_or(|next| next.bar - self.0[index].bar >= 4);
        (0..self.0.len()).filter(lasts).map(|index| self.0[index].bar as i32)
    }
}
