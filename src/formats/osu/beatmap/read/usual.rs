//! A short cut for rows of objects and timing points that are spelt exactly as osu! writes them.
//!
//! Nearly every row is. Any other is left whole to the parsers beside this file, which define what a row means
//! and say what is wrong with it.

use super::objects::{CIRCLE, HOLD, SLIDER, SPINNER};
use super::timing_points::TimingRow;
use super::{Reader, Section};
use crate::formats::osu::beatmap::limits::{
    MAX_COORDINATE, MAX_NUMBER, MAX_OBJECTS, MAX_SPANS, MAX_TIMING_POINTS,
};
use crate::formats::osu::beatmap::sound::{Bank, Edge, Sets};
use crate::formats::osu::beatmap::{HitObject, Point, SampleSet, Shape, Sounds};

/// Longer paths are left to the parser that knows their limit.
const MOST_POINTS: usize = 10_000;

type Place = (i32, i32);

fn point((x, y): Place) -> Point {
    Point { x: x as f32, y: y as f32 }
}

impl Reader {
    /// Reads the usual rows at the start of `text`, and gives what follows them.
    #[inline]
    pub(super) fn usual_rows<'a>(&mut self, mut text: &'a [u8]) -> &'a [u8] {
        match self.section {
            Section::HitObjects => {
                while self.map.objects.len() < MAX_OBJECTS {
                    let (mut row, edges) = (Row(text), self.map.edges.len());
                    if self.usual_object(&mut row).is_none() {
                        self.map.edges.truncate(edges);
                        break;
                    }
                    text = row.0;
                }
            }
            Section::TimingPoints => {
                while self.timing_rows.len() < MAX_TIMING_POINTS {
                    let mut row = Row(text);
                    let Some(point) = self.usual_timing_point(&mut row) else { break };
                    self.timing_rows.push(point);
                    (text, self.line) = (row.0, self.line + 1);
                }
            }
            _ => {}
        }
        text
    }

    #[inline(always)]
    fn usual_timing_point(&self, row: &mut Row) -> Option<TimingRow> {
        let (time, beat) = (row.decimal(MAX_NUMBER)?, row.after(b',')?.decimal(MAX_NUMBER)?);
        let mut settings = [None; 6];
        for setting in &mut settings {
            if row.take(b",") {
                *setting = Some(row.whole()?);
            }
        }
        row.end()?;
        Some(self.timing_row(time, beat, settings))
    }

    #[inline(always)]
    fn usual_object(&mut self, row: &mut Row) -> Option<()> {
        let head = row.place(b',')?;
        let time = row.after(b',')?.whole()?;
        let (flags, sounds) = (row.after(b',')?.whole()?, row.after(b',')?.whole()?);
        let offset = self.map.time_offset();
        let mut object =
            HitObject::circle(self.line + 1, f64::from(time) + offset, point(head), flags, sounds);
        if flags & CIRCLE != 0 {
            row.bank(b',', &mut object.bank)?;
        } else if flags & SLIDER != 0 {
            self.usual_slider(row, head, &mut object)?;
        } else if flags & (SPINNER | HOLD) != 0 {
            let (shape, separator) =
                if flags & SPINNER != 0 { (Shape::Spinner, b',') } else { (Shape::Hold, b':') };
            (object.shape, object.end) = (shape, f64::from(row.after(b',')?.whole()?.max(time)) + offset);
            row.bank(separator, &mut object.bank)?;
        } else {
            return None;
        }
        row.end()?;
        self.line += 1;
        self.map.objects.push(object);
        Some(())
    }

    #[inline(always)]
    fn usual_slider(&mut self, row: &mut Row, head: Place, object: &mut HitObject) -> Option<()> {
        let [b',', b'B' | b'C' | b'L' | b'P', rest @ ..] = row.0 else { return None };
        row.0 = rest;
        let (mut before, mut last, mut points) = (head, head, 0);
        while row.take(b"|") {
            (before, last, points) = (last, row.place(b':')?, points + 1);
        }
        let (spans, length) = (row.after(b',')?.whole()?, row.after(b',')?.decimal(MAX_COORDINATE)?);
        // Such a path may have to be measured.
        let is_odd = before == last || length <= 0.0;
        if is_odd || points > MOST_POINTS || !(1..=MAX_SPANS.into()).contains(&spans) {
            return None;
        }
        (object.shape, object.spans, object.length) = (Shape::Slider, spans as u16, length);
        object.far_point = point(last);

        let (first, edges) = (self.map.edges.len(), &mut self.map.edges);
        if row.take(b",") {
            for edge in 0..=spans {
                let bits = if edge == 0 { row.whole()? } else { row.after(b'|')?.whole()? };
                edges.push(Edge { sounds: Sounds::from_bits(bits), sets: Sets::default() });
            }
            if row.take(b",") {
                for (number, edge) in edges[first..].iter_mut().enumerate() {
                    edge.sets = if number == 0 { row.sets()? } else { row.after(b'|')?.sets()? };
                }
                row.bank(b',', &mut object.bank)?;
                (object.bank.index, object.bank.volume) = (0, 0);
            }
        }
        object.edges = first as u32..edges.len() as u32;
        Some(())
    }
}

/// The text from a place in a row to the end of the file.
struct Row<'a>(&'a [u8]);

impl Row<'_> {
    #[inline(always)]
    fn take<const N: usize>(&mut self, wanted: &[u8; N]) -> bool {
        match self.0.split_first_chunk() {
            Some((found, rest)) if found == wanted => self.0 = rest,
            _ => return false,
        }
        true
    }

    #[inline(always)]
    fn after(&mut self, separator: u8) -> Option<&mut Self> {
        self.take(&[separator]).then_some(self)
    }

    #[inline(always)]
    fn end(&mut self) -> Option<()> {
        (self.take(b"\r\n") || self.take(b"\n")).then_some(())
    }

    /// Up to seven digits. The fixed bound lets the loop be unrolled, with one check of the length.
    #[inline(always)]
    fn whole(&mut self) -> Option<i32> {
        let mut value = 0;
        for (count, byte) in self.0.first_chunk::<8>()?.iter().enumerate() {
            let digit = byte.wrapping_sub(b'0');
            if digit > 9 {
                self.0 = &self.0[count..];
                return (count > 0).then_some(value);
            }
            value = value * 10 + i32::from(digit);
        }
        None
    }

    #[inline(always)]
    fn decimal(&mut self, limit: f64) -> Option<f64> {
        let start = self.0;
        let sign = if self.take(b"-") { -1.0 } else { 1.0 };
        let mut value = sign * f64::from(self.whole()?);
        if self.take(b".") {
            let (exact, used) = fast_float2::parse_partial(start).ok()?;
            (value, self.0) = (exact, start.get(used..)?);
        }
        (value.abs() <= limit).then_some(value)
    }

    #[inline(always)]
    fn coordinate(&mut self) -> Option<i32> {
        let value = match self.whole() {
            Some(value) => value,
            None => Some(-self.after(b'-')?.whole()?).filter(|&value| value < 0)?,
        };
        (value.abs() <= MAX_COORDINATE as i32).then_some(value)
    }

    #[inline(always)]
    fn place(&mut self, separator: u8) -> Option<Place> {
        Some((self.coordinate()?, self.after(separator)?.coordinate()?))
    }

    #[inline(always)]
    fn sets(&mut self) -> Option<Sets> {
        let [normal @ b'0'..=b'9', b':', addition @ b'0'..=b'9', ref rest @ ..] = *self.0 else {
            return None;
        };
        self.0 = rest;
        let set = |digit: u8| SampleSet::from_number((digit - b'0').into());
        Some(Sets { normal: set(normal), addition: set(addition) })
    }

    /// `normal:addition:index:volume:` after `separator`. Older formats stop early.
    #[inline(always)]
    fn bank(&mut self, separator: u8, bank: &mut Bank) -> Option<()> {
        if !self.take(&[separator]) || self.take(b"0:0:0:0:") {
            return Some(());
        }
        bank.sets = self.sets()?;
        if self.take(b":") {
            bank.index = self.whole()? as u32;
            if self.take(b":") && self.0.first()?.is_ascii_digit() {
                bank.volume = self.whole()?.min(100) as u8;
                self.take(b":");
            }
        }
        Some(())
    }
}
