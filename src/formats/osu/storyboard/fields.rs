//! Splits an event line into its fields and reads them one by one.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till};
use nom::character::complete::{anychar, char, space0};
use nom::combinator::{all_consuming, not, recognize};
use nom::multi::{many0_count, separated_list1};
use nom::number::complete::double;
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use crate::base::time::SongTime;

/// Why a line was skipped.
pub(super) type Fault = String;

/// The largest number that osu! reads.
const LARGEST: f64 = i32::MAX as f64;
const LONGEST_QUOTE: usize = 40;

pub(super) struct Fields<'a>(std::vec::IntoIter<&'a str>);

fn field(input: &str) -> IResult<&str, &str> {
    let quoted = delimited((space0, char('"')), take_till(|letter| letter == '"'), (char('"'), space0));
    let bare = recognize(many0_count(preceded(not(alt((tag(","), tag("//")))), anychar)));
    alt((quoted, bare.map(|text: &str| text.trim().trim_matches('"')))).parse(input)
}

pub(super) fn number(text: &str) -> Option<f64> {
    let (_, value) = all_consuming(double::<_, ()>).parse(text).ok()?;
    (value.abs() <= LARGEST).then_some(value)
}

pub(super) fn time(ms: f64) -> SongTime {
    SongTime::from_secs_f64(ms / 1e3)
}

/// The start of `text`, for a message.
pub(super) fn quote(text: &str) -> String {
    format!("\"{}\"", text.chars().take(LONGEST_QUOTE).collect::<String>())
}

impl<'a> Fields<'a> {
    /// A `//` outside quotes starts a comment.
    pub fn of(line: &'a str) -> Self {
        let mut fields =
            separated_list1(char(','), field).parse(line).map_or(Vec::new(), |(_, fields)| fields);
        while fields.last() == Some(&"") {
            fields.pop();
        }
        Self(fields.into_iter())
    }

    pub fn remaining(&self) -> usize {
        self.0.len()
    }

    /// None when the field is blank or absent.
    pub fn optional_text(&mut self) -> Option<&'a str> {
        self.0.next().filter(|text| !text.is_empty())
    }

    pub fn text(&mut self, what: &str) -> Result<&'a str, Fault> {
        self.optional_text().ok_or_else(|| format!("the {what} is missing"))
    }

    pub fn optional_number(&mut self, what: &str) -> Result<Option<f64>, Fault> {
        let read =
            |text| number(text).ok_or_else(|| format!("the {what} {} is no usable number", quote(text)));
        self.optional_text().map(read).transpose()
    }

    pub fn number(&mut self, what: &str) -> Result<f64, Fault> {
        self.optional_number(what)?.ok_or_else(|| format!("the {what} is missing"))
    }

    pub fn time(&mut self, what: &str) -> Result<SongTime, Fault> {
        self.number(what).map(time)
    }

    /// One of `choices`, given by its name or by its place in the list.
    pub fn choice<T: Copy>(&mut self, what: &str, choices: &[(&str, T)]) -> Result<T, Fault> {
        let text = self.text(what)?;
        let named = || choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        let found = text.parse().ok().map_or_else(named, |index: usize| choices.get(index));
        found.map(|&(_, value)| value).ok_or_else(|| format!("{} is no known {what}", quote(text)))
    }
}
