//! Rows of `[TimingPoints]`.

use nom::Parser;

use super::Reader;
use super::field::{FaultKind, Field, Parsed, after, any_number, integer, number, optional};
use crate::formats::osu::beatmap::SampleSet;
use crate::formats::osu::beatmap::limits::MAX_NUMBER;
use crate::formats::osu::beatmap::timing::{Style, Tempo, Timing};

const KIAI: i32 = 1;
const COMMON_METER: u32 = 4;

/// One line of the section.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct TimingRow {
    pub time: f64,
    /// In milliseconds, or below zero a slider's beat in percent.
    pub beat: f64,
    pub meter: u32,
    pub sample_set: SampleSet,
    pub sample_index: u32,
    pub volume: u8,
    pub is_kiai: bool,
    pub is_inherited: bool,
}

impl TimingRow {
    pub fn speed(&self) -> f64 {
        if self.beat < 0.0 { 100.0 / -self.beat } else { 1.0 }
    }

    pub fn tempo(&self) -> Option<Tempo> {
        let Self { time, beat, meter, .. } = *self;
        (!self.is_inherited).then(|| Tempo { time, beat_ms: beat.clamp(6.0, 60_000.0), meter })
    }

    pub fn style(&self) -> Style {
        let Self { time, sample_set, sample_index, volume, is_kiai, .. } = *self;
        Style { time, velocity: self.speed().clamp(0.1, 10.0), sample_set, sample_index, volume, is_kiai }
    }
}

/// Of sorted rows at one time, the first red one sets the tempo, and the last green one the rest.
pub(super) fn settle(rows: &[TimingRow], timing: &mut Timing) {
    timing.styles.reserve_exact(rows.len());
    for group in rows.chunk_by(|a, b| a.time == b.time) {
        timing.tempos.extend(group.iter().find_map(TimingRow::tempo));
        timing.styles.push(group.iter().rfind(|row| row.is_inherited).unwrap_or(&group[0]).style());
    }
}

impl Reader {
    /// `time,beat length,meter,sample set,sample index,volume,uninherited,effects`; old formats stop early.
    pub(super) fn timing_point<'a>(&mut self, input: &'a [u8]) -> Parsed<'a, ()> {
        let setting = |field| optional(b',', integer(field));
        let (rest, (time, beat, meter, set, index, volume, uninherited, effects)) = (
            number(Field::Time),
            after(b',', |input| any_number(input, Field::BeatLength)),
            setting(Field::Meter),
            setting(Field::Samples),
            setting(Field::Samples),
            setting(Field::Samples),
            setting(Field::Effects),
            setting(Field::Effects),
        )
            .parse(input)?;
        let row = self.timing_row(time, beat, [meter, set, index, volume, uninherited, effects]);
        if beat.abs() > MAX_NUMBER {
            return Err(Field::BeatLength.is(FaultKind::OutOfRange));
        } else if beat.is_nan() && !row.is_inherited {
            return Err(Field::BeatLength.is(FaultKind::NotANumber));
        } else if meter.is_some_and(|meter| meter < 0) {
            return Err(Field::Meter.is(FaultKind::OutOfRange));
        }
        if rest.iter().any(u8::is_ascii_digit) {
            self.warn(
                "this timing point has more than 8 fields, so a decimal comma may have split a number",
                "write decimals with a point, such as 333.33",
            );
        }
        self.timing_rows.push(row);
        Ok((rest, ()))
    }

    #[inline(always)]
    pub(super) fn timing_row(&self, time: f64, beat: f64, settings: [Option<i32>; 6]) -> TimingRow {
        let [meter, set, index, volume, uninherited, effects] = settings;
        TimingRow {
            // Adding the offset also turns a time of -0 into 0, which sorts with its equals.
            time: time + self.map.time_offset(),
            beat,
            meter: meter.filter(|&meter| meter > 0).map_or(COMMON_METER, |meter| meter as u32),
            sample_set: set.and_then(SampleSet::from_number).unwrap_or(self.default_style.sample_set),
            sample_index: index.unwrap_or(0).max(0) as u32,
            volume: volume.map_or(self.default_style.volume, |volume| volume.clamp(0, 100) as u8),
            is_kiai: effects.is_some_and(|effects| effects & KIAI != 0),
            is_inherited: uninherited.is_some_and(|flag| flag != 1),
        }
    }
}
