//! Rows of `[TimingPoints]`.

use nom::Parser;

use super::Reader;
use super::field::{FaultKind, Field, Parsed, after, any_number, integer, number, optional};
use crate::formats::osu::beatmap::SampleSet;
use crate::formats::osu::beatmap::limits::MAX_NUMBER;
use crate::formats::osu::beatmap::timing::{Style, Tempo};

const KIAI: i32 = 1;
const COMMON_METER: u32 = 4;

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
        let is_inherited = uninherited.is_some_and(|flag| flag != 1);
        if beat.abs() > MAX_NUMBER {
            return Err(Field::BeatLength.is(FaultKind::OutOfRange));
        } else if beat.is_nan() && !is_inherited {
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

        // Adding the offset also turns a time of -0 into 0, which sorts with its equals.
        let time = time + self.map.time_offset();
        if !is_inherited {
            let meter = meter.filter(|&meter| meter > 0).map_or(COMMON_METER, |meter| meter as u32);
            self.map.timing.tempos.push(Tempo { time, beat_ms: beat.clamp(6.0, 60_000.0), meter });
        }
        self.map.timing.styles.push(Style {
            time,
            velocity: if beat < 0.0 { (100.0 / -beat).clamp(0.1, 10.0) } else { 1.0 },
            sample_set: set.and_then(SampleSet::from_number).unwrap_or(self.default_style.sample_set),
            sample_index: index.unwrap_or(0).max(0) as u32,
            volume: volume.map_or(self.default_style.volume, |volume| volume.clamp(0, 100) as u8),
            is_kiai: effects.is_some_and(|effects| effects & KIAI != 0),
            is_inherited,
        });
        Ok((rest, ()))
    }
}
