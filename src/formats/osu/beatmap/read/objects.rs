//! Rows of `[HitObjects]`.

use std::num::NonZeroU32;

use nom::Parser;

use super::field::{FaultKind, Field, Parsed, after, cell, coordinate, integer, number, optional};
use super::{Reader, file_name};
use crate::formats::osu::beatmap::curve::{Curve, Step, can_extend, path_length};
use crate::formats::osu::beatmap::limits::{MAX_CONTROL_POINTS, MAX_MEASURED_POINTS, MAX_SPANS};
use crate::formats::osu::beatmap::sound::{Bank, Edge, Sets};
use crate::formats::osu::beatmap::{HitObject, Point, SampleSet, Shape, Sounds};

pub(super) const CIRCLE: i32 = 1;
pub(super) const SLIDER: i32 = 2;
const NEW_COMBO: i32 = 4;
pub(super) const SPINNER: i32 = 8;
pub(super) const HOLD: i32 = 128;
const PLAIN_SOUND: i32 = 1;
/// From this format on, coordinates keep their fractions.
const FIRST_LAZER_FORMAT: u32 = 128;

impl HitObject {
    /// What the first five cells of a row say, which every shape starts from.
    #[inline(always)]
    pub(super) fn circle(line: u32, time: f64, position: Point, flags: i32, sounds: i32) -> Self {
        Self {
            shape: Shape::Circle,
            line,
            time,
            end: time,
            position,
            far_point: position,
            spans: 1,
            starts_combo: flags & NEW_COMBO != 0,
            sounds: Sounds::from_bits(sounds),
            length: 0.0,
            bank: Bank { asks_for_plain: sounds & PLAIN_SOUND != 0, ..Bank::default() },
            edges: 0..0,
        }
    }
}

impl Reader {
    /// `x,y,time,type,sound` and what the type adds. A slider's end waits for the timing.
    pub(super) fn hit_object<'a>(&mut self, input: &'a [u8]) -> Parsed<'a, ()> {
        let (rest, position) = self.point(input, b',', Field::Position)?;
        let (rest, time) = after(b',', number(Field::Time))(rest)?;
        let (rest, flags) = after(b',', integer(Field::Type))(rest)?;
        let (rest, sounds) = after(b',', integer(Field::HitSound))(rest)?;
        let offset = self.map.time_offset();
        let mut object = HitObject::circle(self.line, time + offset, position, flags, sounds);
        let (rest, ()) = if flags & CIRCLE != 0 {
            self.bank(rest, b',', &mut object.bank)?
        } else if flags & SLIDER != 0 {
            self.slider(rest, &mut object)?
        } else if flags & SPINNER != 0 {
            let (rest, end) = after(b',', number(Field::EndTime))(rest)?;
            (object.shape, object.end) = (Shape::Spinner, end.max(time) + offset);
            self.bank(rest, b',', &mut object.bank)?
        } else if flags & HOLD != 0 {
            let (rest, end) = optional(b',', number(Field::EndTime))(rest)?;
            (object.shape, object.end) = (Shape::Hold, end.unwrap_or(time).max(time) + offset);
            self.bank(rest, b':', &mut object.bank)?
        } else {
            return Err(Field::Type.is(FaultKind::Unknown));
        };
        self.map.objects.push(object);
        Ok((rest, ()))
    }

    #[inline(always)]
    fn point<'a>(&self, input: &'a [u8], separator: u8, field: Field) -> Parsed<'a, Point> {
        let (rest, x) = coordinate(field)(input)?;
        let (rest, y) = after(separator, coordinate(field))(rest)?;
        let keeps_fractions = self.map.format_version >= FIRST_LAZER_FORMAT;
        let place = |value: f64| if keeps_fractions { value as f32 } else { value as i32 as f32 };
        Ok((rest, Point { x: place(x), y: place(y) }))
    }

    /// `,path,spans,length,edge sounds,edge sets,samples`
    fn slider<'a>(&mut self, input: &'a [u8], object: &mut HitObject) -> Parsed<'a, ()> {
        let (rest, ()) = after(b',', |input| self.path(input))(input)?;
        let (rest, (spans, declared, edge_sounds, edge_sets)) = (
            after(b',', integer(Field::Repeats)),
            optional(b',', coordinate(Field::Length)),
            optional(b',', cell),
            optional(b',', cell),
        )
            .parse(rest)?;
        if spans > MAX_SPANS.into() {
            return Err(Field::Repeats.is(FaultKind::OutOfRange));
        }
        let (rest, ()) = self.bank(rest, b',', &mut object.bank)?;
        (object.shape, object.spans) = (Shape::Slider, spans.max(1) as u16);
        // osu! takes only the sample sets from a slider's own field.
        object.bank = Bank { volume: 0, index: 0, file: None, ..object.bank };
        self.edges(edge_sounds.unwrap_or_default(), edge_sets.unwrap_or_default(), object);

        object.far_point =
            if let Some(&Step::To(point)) = self.path.last() { point } else { object.position };
        object.length = match declared.filter(|&length| length > 0.0) {
            Some(length) if can_extend(object.position, &self.path) => length,
            limit => {
                self.measured_points += self.path.len();
                if self.measured_points > MAX_MEASURED_POINTS {
                    return Err(Field::Length.is(FaultKind::OverLimit));
                }
                self.declared_lengths.push((self.map.objects.len(), limit.unwrap_or(0.0)));
                path_length(object.position, &self.path, limit.unwrap_or(f64::INFINITY))
            }
        };
        Ok((rest, ()))
    }

    /// `B|x:y|x:y`, into the reader's own buffer.
    fn path<'a>(&mut self, mut input: &'a [u8]) -> Parsed<'a, ()> {
        self.path.clear();
        loop {
            input = input.trim_ascii_start();
            let (rest, step) = match input.first() {
                Some(letter) if letter.is_ascii_alphabetic() => curve_name(input)?,
                _ => self.point(input, b':', Field::Path).map(|(rest, point)| (rest, Step::To(point)))?,
            };
            self.path.push(step);
            match rest {
                _ if self.path.len() > MAX_CONTROL_POINTS => return Err(Field::Path.is(FaultKind::OverLimit)),
                [b'|', rest @ ..] => input = rest,
                _ => return Ok((rest, ())),
            }
        }
    }

    /// Keeps only the edges that are spelled out, so that repeats cost no memory.
    fn edges(&mut self, mut sounds: &[u8], mut sets: &[u8], object: &mut HitObject) {
        let first = self.map.edges.len() as u32;
        for _ in 0..=object.spans {
            if sounds.is_empty() && sets.is_empty() {
                break;
            }
            let mut edge = Edge { sounds: object.sounds, sets: object.bank.sets };
            if let Some(bits) = next_edge(&mut sounds, integer(Field::HitSound)) {
                edge.sounds = Sounds::from_bits(bits);
            }
            edge.sets = next_edge(&mut sets, sample_sets).unwrap_or(edge.sets);
            self.map.edges.push(edge);
        }
        object.edges = first..self.map.edges.len() as u32;
    }

    /// `normal:addition:index:volume:file` after `separator`, of which any tail may be left out.
    #[inline]
    fn bank<'a>(&mut self, input: &'a [u8], separator: u8, bank: &mut Bank) -> Parsed<'a, ()> {
        if matches!(input, [] | [_, b'0', b':', b'0', b':', b'0', b':', b'0', b':']) {
            return Ok((&[], ()));
        }
        let setting = || optional(b':', integer(Field::Samples));
        let (rest, (sets, index, volume, file)) =
            (optional(separator, sample_sets), setting(), setting(), optional(b':', cell)).parse(input)?;
        bank.sets = sets.unwrap_or_default();
        bank.index = index.unwrap_or(0).max(0) as u32;
        bank.volume = volume.unwrap_or(0).clamp(0, 100) as u8;
        if let Some(name) = file.and_then(file_name) {
            self.map.sample_files.push(name);
            bank.file = NonZeroU32::new(self.map.sample_files.len() as u32);
        }
        Ok((rest, ()))
    }
}

/// A letter, with a degree in the newest format. osu! reads an unknown one as a Catmull curve.
fn curve_name(input: &[u8]) -> Parsed<'_, Step> {
    let curve = match input[0].to_ascii_uppercase() {
        b'L' => Curve::Linear,
        b'P' => Curve::Arc,
        b'B' => Curve::Bezier,
        _ => Curve::Catmull,
    };
    let length = input.iter().position(|byte| matches!(byte, b'|' | b',')).unwrap_or(input.len());
    Ok((&input[length..], Step::Begin(curve)))
}

#[inline]
fn sample_sets(input: &[u8]) -> Parsed<'_, Sets> {
    let (rest, normal) = integer(Field::Samples)(input)?;
    let (rest, addition) = optional(b':', integer(Field::Samples))(rest)?;
    let addition = addition.and_then(SampleSet::from_number);
    Ok((rest, Sets { normal: SampleSet::from_number(normal), addition }))
}

/// Takes one entry off a list such as `2|0|8`. One that cannot be read costs only its own sound.
#[inline]
fn next_edge<'a, T>(list: &mut &'a [u8], parser: impl Fn(&'a [u8]) -> Parsed<'a, T>) -> Option<T> {
    let (rest, value) = parser(list).map_or((*list, None), |(rest, value)| (rest, Some(value)));
    *list = rest.iter().position(|&byte| byte == b'|').map_or(&[], |bar| &rest[bar + 1..]);
    value
}
