//! Reads the indented lines below a sprite.

use crate::base::time::Span;
use crate::formats::osu::storyboard::fields::{self, Fault, Fields, quote};
use crate::formats::osu::storyboard::timeline::{Command, Easing, Property};

fn properties(letters: &str) -> Option<&'static [Property]> {
    use Property::*;
    Some(match letters {
        "F" => &[Opacity],
        "M" => &[X, Y],
        "MX" => &[X],
        "MY" => &[Y],
        "S" => &[Scale],
        "V" => &[StretchX, StretchY],
        "R" => &[Rotation],
        "C" => &[Red, Green, Blue],
        "P" => &[],
        _ => return None,
    })
}

/// `easing,start,end,values...` after the command's letters, as one command for each property and leg.
pub(super) fn read(letters: &str, mut fields: Fields) -> Result<Vec<Command>, Fault> {
    let properties = properties(letters).ok_or_else(|| format!("{} is no known command", quote(letters)))?;
    let easing = Easing::numbered(fields.number("easing")? as i64).unwrap_or(Easing::LINEAR);
    let start = fields.time("start time")?;
    let end = fields.optional_number("end time")?.map_or(start, fields::time).max(start);

    if properties.is_empty() {
        let switches = [("H", Property::FlipX), ("V", Property::FlipY), ("A", Property::Additive)];
        let property = fields.choice("parameter", &switches)?;
        let to = if start == end { 1.0 } else { 0.0 };
        return Ok(vec![Command { property, easing: Easing::HOLD, start, end, from: 1.0, to }]);
    }

    let mut values = Vec::new();
    while fields.remaining() > 0 || values.len() < properties.len() {
        values.push(fields.number("value")? as f32);
    }
    // One set of values holds still; each set after the second adds a leg of the same length.
    let mut sets: Vec<_> = values.chunks_exact(properties.len()).collect();
    if let [only] = sets[..] {
        sets.push(only);
    }
    let legs = sets.windows(2).zip(0..).flat_map(|(pair, leg)| {
        let delay = ((end - start) * leg).min(Span::LIMIT);
        properties.iter().enumerate().map(move |(index, &property)| {
            Command { property, easing, start, end, from: pair[0][index], to: pair[1][index] }.delayed(delay)
        })
    });
    Ok(legs.collect())
}
