//! The nom parsers that rows are built from. They work on bytes and allocate nothing.

use nom::error::{ErrorKind, ParseError};
use nom::{Err, IResult, Parser};

use crate::formats::osu::beatmap::limits::{MAX_COORDINATE, MAX_NUMBER};

/// Why a row was not read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Fault {
    pub kind: FaultKind,
    pub field: Field,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FaultKind {
    Missing,
    NotANumber,
    OutOfRange,
    Unknown,
    /// Past one of our own limits, which refuses the whole file.
    OverLimit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    Value,
    Position,
    Time,
    Type,
    HitSound,
    Path,
    Repeats,
    Length,
    EndTime,
    Samples,
    BeatLength,
    Meter,
    Effects,
}

impl Field {
    pub const fn is(self, kind: FaultKind) -> Err<Fault> {
        Err::Error(Fault { kind, field: self })
    }
}

impl Fault {
    pub fn cause(self) -> String {
        let field = match self.field {
            Field::Value => "value",
            Field::Position => "position",
            Field::Time => "time",
            Field::Type => "object type",
            Field::HitSound => "hit sound",
            Field::Path => "slider path",
            Field::Repeats => "repeat count",
            Field::Length => "slider length",
            Field::EndTime => "end time",
            Field::Samples => "sample setting",
            Field::BeatLength => "beat length",
            Field::Meter => "meter",
            Field::Effects => "effects field",
        };
        let fault = match (self.kind, self.field) {
            (FaultKind::Missing, _) => "is missing",
            (FaultKind::NotANumber, Field::Path) => "has a point that is not `x:y`",
            (FaultKind::NotANumber, _) => "is not a number",
            (FaultKind::Unknown, _) => "is none that osu! knows",
            (_, Field::Repeats) => "is over 9,000",
            (_, Field::Position | Field::Path | Field::Length) => "goes past 131,072",
            _ => "is out of range",
        };
        format!("its {field} {fault}")
    }
}

impl ParseError<&[u8]> for Fault {
    fn from_error_kind(_: &[u8], _: ErrorKind) -> Self {
        Self { kind: FaultKind::Missing, field: Field::Value }
    }

    fn append(_: &[u8], _: ErrorKind, other: Self) -> Self {
        other
    }
}

pub(super) type Parsed<'a, T> = IResult<&'a [u8], T, Fault>;

/// Any number, NaN included, with the spaces around it.
#[inline(always)]
pub(super) fn any_number(input: &[u8], field: Field) -> Parsed<'_, f64> {
    // Nearly every number in a map is a few plain digits.
    const SAFE_DIGITS: usize = 9;
    let (mut value, mut digits) = (0_u32, 0);
    while let Some(&byte) = input.get(digits) {
        match byte {
            b'0'..=b'9' if digits < SAFE_DIGITS => value = value * 10 + u32::from(byte - b'0'),
            b',' | b':' | b'|' => break,
            _ => return unusual_number(input, field),
        }
        digits += 1;
    }
    if digits == 0 { Err(field.is(FaultKind::Missing)) } else { Ok((&input[digits..], value.into())) }
}

fn unusual_number(input: &[u8], field: Field) -> Parsed<'_, f64> {
    let input = input.trim_ascii_start();
    let (value, used) = fast_float2::parse_partial(input).map_err(|_| field.is(FaultKind::NotANumber))?;
    match input[used..].trim_ascii_start() {
        rest @ ([] | [b',' | b':' | b'|', ..]) => Ok((rest, value)),
        [b'/', b'/', ..] => Ok((&[], value)),
        _ => Err(field.is(FaultKind::NotANumber)),
    }
}

#[inline(always)]
fn number_within(input: &[u8], field: Field, limit: f64) -> Parsed<'_, f64> {
    match any_number(input, field)? {
        (rest, value) if value.abs() <= limit => Ok((rest, value)),
        (_, value) if value.is_nan() => Err(field.is(FaultKind::NotANumber)),
        _ => Err(field.is(FaultKind::OutOfRange)),
    }
}

pub(super) fn number<'a>(field: Field) -> impl Fn(&'a [u8]) -> Parsed<'a, f64> + Copy {
    #[inline(always)]
    move |input| number_within(input, field, MAX_NUMBER)
}

pub(super) fn coordinate<'a>(field: Field) -> impl Fn(&'a [u8]) -> Parsed<'a, f64> + Copy {
    #[inline(always)]
    move |input| number_within(input, field, MAX_COORDINATE)
}

pub(super) fn integer<'a>(field: Field) -> impl Fn(&'a [u8]) -> Parsed<'a, i32> + Copy {
    #[inline(always)]
    move |input| number_within(input, field, MAX_NUMBER).map(|(rest, value)| (rest, value as i32))
}

/// A field that must follow `separator`.
pub(super) fn after<'a, T>(
    separator: u8,
    mut parser: impl Parser<&'a [u8], Output = T, Error = Fault>,
) -> impl FnMut(&'a [u8]) -> Parsed<'a, T> {
    // Given nothing, the field's own parser says which field is missing.
    #[inline(always)]
    move |input| parser.parse(input.strip_prefix(&[separator]).unwrap_or_default())
}

/// A field after `separator` that may be empty or left out.
pub(super) fn optional<'a, T>(
    separator: u8,
    mut parser: impl Parser<&'a [u8], Output = T, Error = Fault>,
) -> impl FnMut(&'a [u8]) -> Parsed<'a, Option<T>> {
    #[inline(always)]
    move |input| match input.strip_prefix(&[separator]) {
        None => Ok((input, None)),
        Some(rest @ ([] | [b',' | b':' | b'|', ..])) => Ok((rest, None)),
        Some(rest) => parser.parse(rest).map(|(rest, value)| (rest, Some(value))),
    }
}

/// Everything up to the next comma.
#[inline]
pub(super) fn cell(input: &[u8]) -> Parsed<'_, &[u8]> {
    let (cell, rest) = input.split_at(input.iter().position(|&byte| byte == b',').unwrap_or(input.len()));
    Ok((rest, cell))
}

pub(super) fn without_comment(text: &[u8]) -> &[u8] {
    text[..text.windows(2).position(|pair| pair == b"//").unwrap_or(text.len())].trim_ascii()
}
