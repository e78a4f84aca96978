//! osu!'s beatmaps, which are converted.

use std::sync::Arc;

use super::MapFormat;
use crate::base::diagnostic::Warning;
use crate::formats::convert::crafted;
use crate::formats::original::{Listing, Original};
use crate::formats::osu::beatmap::{self, Beatmap};

pub(super) const FORMAT: MapFormat = MapFormat {
    extension: beatmap::EXTENSION,
    archives: &["osz", "olz"],
    starts: &["osu file format"],
    signature: None,
    max_bytes: beatmap::limits::MAX_FILE_BYTES as u64,
    read: |set, name, converter| {
        let beatmap = Beatmap::parse(&set.read(name, FORMAT.max_bytes)?)?;
        Ok((converter.explain(&beatmap), Arc::new(beatmap)))
    },
};

impl Original for Beatmap {
    fn listing(&self) -> Listing<'_> {
        Listing {
            mode: self.mode.name(),
            title_unicode: &self.metadata.title_unicode,
            artist_unicode: &self.metadata.artist_unicode,
            host: "",
            tags: format!("{} {}", self.metadata.source, self.metadata.tags),
            set_id: self.set_id,
            preview: self.preview_time,
            background: self.background_file.as_deref(),
        }
    }

    fn warnings(&self) -> Vec<(&Warning, &'static str)> {
        self.warnings_with_fixes().collect()
    }

    fn has_storyboard(&self) -> bool {
        true
    }

    #[cfg(feature = "client")]
    fn hit_sounds_at(&self, time: crate::base::time::SongTime) -> Vec<beatmap::HitSound<'_>> {
        Beatmap::hit_sounds_at(self, time).collect()
    }

    #[cfg(feature = "client")]
    fn velocity_at(&self, time: crate::base::time::SongTime) -> Option<f64> {
        // Objects are snapped to the beat, and may come to lie just before their own timing point.
        Some(self.timing.slider_speed_at(time.ms() as f64 + beatmap::Timing::SOUND_LENIENCY_MS))
    }

    #[cfg(feature = "client")]
    fn lead_in(&self) -> Option<crate::base::time::Span> {
        Some(self.audio_lead_in).filter(|lead_in| lead_in.ms() > 0)
    }

    fn hit_sounds(&self) -> Box<dyn Iterator<Item = beatmap::Moment<'_>> + '_> {
        crafted::hit_sounds(self)
    }

    fn beatmap(&self) -> Option<&Beatmap> {
        Some(self)
    }
}
