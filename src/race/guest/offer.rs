//! What a host brings to a room: the chart, the terms, and the song for whoever lacks it.

use crate::base::diagnostic::Problem;
use crate::race::course::{Course, Terms};
use crate::race::limits::MAX_SONG_BYTES;
use crate::race::parcel::Parcel;
use crate::race::protocol::Pick;
use crate::store::map::Map;
use crate::store::pack;

#[derive(Clone)]
pub(crate) struct Offer {
    pub chart: Parcel,
    pub song: Option<Parcel>,
    pub terms: Terms,
}

impl Offer {
    /// Reads all the map's files. Beside the offer it gives why the song is not in it, where it is not.
    pub fn of(map: &Map, terms: Terms) -> Result<(Self, Option<Problem>), Problem> {
        Course::new(&map.chart, terms.clone()).map_err(|problem| problem.in_file(map.path()))?;
        let chart = Parcel::whole(map.chart.to_json().as_bytes());
        let packed = pack::difficulty(map, MAX_SONG_BYTES);
        let song = packed.as_deref().ok().map(Parcel::whole);
        let lack = packed.err().map(|mut problem| {
            problem.cause += "; whoever lacks the song races without music";
            problem
        });
        Ok((Self { chart, song, terms }, lack))
    }

    pub fn pick(&self) -> Pick {
        Pick {
            chart: self.chart.label,
            song: self.song.as_ref().map(|song| song.label),
            terms: self.terms.clone(),
        }
    }

    pub(super) fn parcels(&self) -> impl Iterator<Item = &Parcel> {
        [&self.chart].into_iter().chain(&self.song)
    }
}
