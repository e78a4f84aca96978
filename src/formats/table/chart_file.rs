//! Our own charts, which play as they are.

use std::sync::Arc;

use super::MapFormat;
use crate::base::diagnostic::{Problem, Warning};
use crate::base::text::decode_text;
use crate::engine::chart::Chart;
use crate::formats::convert::{Converter, Explained};
use crate::formats::original::{Listing, Original};

pub(super) const FORMAT: MapFormat = MapFormat {
    extension: "json",
    archives: &[],
    starts: &["{"],
    signature: Some("\"beatlane-chart\""),
    max_bytes: 256 << 20,
    read: |set, name, converter| {
        if let Converter::V2(Some(_)) = converter {
            return Err(Problem::new(
                "this is a chart, which is played as it is, so no level can be made of it",
                "leave out --level, or name the .osu file that it was converted from",
            ));
        }
        let bytes = set.read(name, FORMAT.max_bytes)?;
        let text = decode_text(&bytes);
        let chart = Chart::from_json(&text)?;
        Ok((Explained { chart, origins: Vec::new() }, Arc::new(ChartOnly(Chart::unknown_keys(&text)))))
    },
};

/// The original of a chart that comes with nothing but the warnings of its file.
#[derive(Debug, Default)]
pub(crate) struct ChartOnly(Vec<Warning>);

impl Original for ChartOnly {
    fn listing(&self) -> Listing<'_> {
        Listing { mode: "chart", ..Listing::default() }
    }

    fn warnings(&self) -> Vec<(&Warning, &'static str)> {
        self.0
            .iter()
            .map(|warning| (warning, "correct the key, or delete it; docs/formats.md lists them"))
            .collect()
    }
}
