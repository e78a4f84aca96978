//! The song that a host has picked, with as much of its files as has come.

use std::sync::Arc;

use super::budget::{Budget, Lease, Purpose};
use crate::race::clock::ClockTime;
use crate::race::course::{Course, Terms};
use crate::race::limits::{MAX_CHART_BYTES, MAX_SONG_BYTES};
use crate::race::parcel::{Label, Parcel};
use crate::race::protocol::{Pick, PlayerId};
use crate::race::refusal::{Reason, Refusal};

/// A chart in memory takes less than twice its file.
const CHART_WEIGHT: usize = 3;

pub(super) struct Upload {
    pub parcel: Parcel,
    lease: Lease,
}

impl Upload {
    fn new(label: Label, budget: &Budget) -> Self {
        Self { parcel: Parcel::expected(label), lease: budget.lease() }
    }

    fn take(&mut self, piece: &[u8], weight: usize, purpose: Purpose) -> Result<(), Refusal> {
        if !self.parcel.awaits(piece) {
            return Ok(());
        }
        if !self.lease.grow(weight * piece.len(), purpose) {
            return Err(Reason::NoMemory.into());
        }
        self.parcel
            .take(piece)
            .map_err(|_| Refusal::because(Reason::BadPick, "a file has not the announced hash"))
    }
}

pub(super) struct Choice {
    /// Who has its files.
    pub source: PlayerId,
    /// When a piece came last, or none was waited for.
    pub moved: ClockTime,
    pub chart: Upload,
    /// It is fetched only once somebody wants it.
    pub song: Option<Upload>,
    terms: Terms,
}

impl Choice {
    pub fn new(now: ClockTime, source: PlayerId, pick: Pick, budget: &Budget) -> Result<Self, Refusal> {
        if pick.chart.size > MAX_CHART_BYTES {
            let detail = format!("its chart is larger than {} MiB", MAX_CHART_BYTES >> 20);
            return Err(Refusal::because(Reason::BadPick, detail));
        }
        if pick.song.is_some_and(|song| song.size > MAX_SONG_BYTES) {
            return Err(Reason::SongTooLarge.into());
        }
        let song = pick.song.map(|song| Upload::new(song, budget));
        Ok(Self { source, moved: now, chart: Upload::new(pick.chart, budget), song, terms: pick.terms })
    }

    pub fn pick(&self) -> Pick {
        let song = self.song.as_ref().map(|song| song.parcel.label);
        Pick { chart: self.chart.parcel.label, song, terms: self.terms.clone() }
    }

    pub fn parcels(&self) -> impl Iterator<Item = &Parcel> {
        [&self.chart].into_iter().chain(&self.song).map(|upload| &upload.parcel)
    }

    pub fn ask_again(&mut self) {
        [&mut self.chart].into_iter().chain(&mut self.song).for_each(|upload| upload.parcel.ask_again());
    }

    pub fn take_chart(&mut self, now: ClockTime, piece: &[u8]) -> Result<(), Refusal> {
        if self.chart.parcel.awaits(piece) {
            self.moved = now;
        }
        self.chart.take(piece, CHART_WEIGHT, Purpose::Chart)
    }

    /// A song that is refused is no longer on offer.
    pub fn take_song(&mut self, now: ClockTime, piece: &[u8]) -> Result<(), Refusal> {
        if self.song.as_ref().is_some_and(|song| song.parcel.awaits(piece)) {
            self.moved = now;
        }
        let taken = self.song.as_mut().map_or(Ok(()), |song| song.take(piece, 1, Purpose::Song));
        taken.inspect_err(|_| self.song = None)
    }

    /// The chart must be whole.
    pub fn course(&self) -> Result<Arc<Course>, Refusal> {
        let course = Course::read(&self.chart.parcel.contents(), self.terms.clone());
        course.map(Arc::new).map_err(|problem| Refusal::because(Reason::BadPick, problem.headline()))
    }
}
