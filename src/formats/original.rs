//! What reading a map gives, whatever its format.

use std::fmt::Debug;
use std::sync::Arc;

use super::convert::Explained;
use super::muse_dash::Album;
use super::osu::beatmap::Beatmap;
use crate::base::diagnostic::{Problem, Warning};
use crate::base::time::SongTime;

/// The files of a mapset, wherever they are kept.
pub(crate) trait FileSet {
    /// Reads a file as a map names it: in any letter case, with `\`, `\\` or `/`, and never outside the set.
    fn read(&self, name: &str, max_bytes: u64) -> Result<Vec<u8>, Problem>;

    fn has(&self, name: &str) -> bool;
}

pub(crate) type Reading = (Explained, Arc<dyn Original>);

/// What a map holds beside its chart. A format gives only what it has.
pub(crate) trait Original: Debug + Send + Sync {
    fn listing(&self) -> Listing<'_>;

    /// Each with what to do about it.
    fn warnings(&self) -> Vec<(&Warning, &'static str)> {
        Vec::new()
    }

    /// Whether its file and its set's scripts are read for a storyboard.
    fn has_storyboard(&self) -> bool {
        false
    }

    #[cfg(feature = "client")]
    fn hit_sounds_at(&self, _time: SongTime) -> Vec<super::osu::beatmap::HitSound<'_>> {
        Vec::new()
    }

    /// How fast the map scrolls at `time`, in any unit, where it has more to say than its tempo.
    #[cfg(feature = "client")]
    fn velocity_at(&self, _time: SongTime) -> Option<f64> {
        None
    }

    /// How long before the first object the map wants a play to start.
    #[cfg(feature = "client")]
    fn lead_in(&self) -> Option<crate::base::time::Span> {
        None
    }

    /// All of them, also those of objects that the chart has left out.
    fn hit_sounds(&self) -> Box<dyn Iterator<Item = super::osu::beatmap::Moment<'_>> + '_> {
        Box::new(std::iter::empty())
    }

    /// For the tools that show or rewrite osu!'s own objects.
    fn beatmap(&self) -> Option<&Beatmap> {
        None
    }

    /// Likewise for Muse Dash's.
    fn album(&self) -> Option<&Album> {
        None
    }
}

/// What the library shows of a map, beyond what its chart says.
#[derive(Default)]
pub(crate) struct Listing<'a> {
    /// What `mode=` searches for.
    pub mode: &'static str,
    pub title_unicode: &'a str,
    pub artist_unicode: &'a str,
    /// Who made the set, where its difficulties name mappers of their own.
    pub host: &'a str,
    pub tags: String,
    /// Tells apart two sets of one song by one mapper.
    pub set_id: Option<u32>,
    pub preview: Option<SongTime>,
    pub background: Option<&'a str>,
}
