//! `beatlane.convert` and `beatlane.verify` of the page, which do what those commands do.

use std::path::PathBuf;

use serde::Deserialize;

use crate::base::diagnostic::Problem;
use crate::formats::convert::Converter;
use crate::store::map::MapSet;
use crate::store::scores::read_replay;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Request {
    /// With the difficulty, where there are several.
    Convert(PathBuf, Option<String>),
    Verify(PathBuf),
}

pub(super) fn run(request: Request) -> Result<String, String> {
    let text = |problem: Problem| problem.to_string();
    match request {
        Request::Convert(path, difficulty) => MapSet::open(&path, Converter::NEWEST)
            .and_then(|set| Ok(set.choose(difficulty.as_deref())?.chart.to_json()))
            .map_err(text),
        Request::Verify(path) => {
            let replay = read_replay(&path).map_err(text)?;
            replay.verify().map_err(|mismatch| mismatch.to_string())?;
            serde_json::to_string(replay.rejudged().result()).map_err(|error| error.to_string())
        }
    }
}
