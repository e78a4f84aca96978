//! Holds the music to a race's schedule.
//!
//! A sound device starts some milliseconds after it is told to. The countdown is silent, so there the song is
//! started again until that delay is known and made up for.

use std::time::Duration;

use crate::base::instant::Instant;
use crate::base::time::{SongTime, Span};
use crate::client::audio::Audio;

/// For the clock to settle after a start.
const SETTLING: Duration = Duration::from_millis(300);
const CLOSE_ENOUGH: Span = Span::from_ms(3);
/// In the song a jump is heard, so it takes a stall or a change of device to need one.
const ADRIFT: Span = Span::from_ms(300);
const LONGEST_DELAY: Span = Span::from_ms(1000);

#[derive(Default)]
pub(super) struct Pace {
    delay: Span,
    started: Option<(Instant, SongTime)>,
}

impl Pace {
    /// `due` is where the song should be now.
    pub fn keep(&mut self, audio: &mut Audio, due: SongTime, is_unheard: bool) {
        if let Some((at, from)) = self.started.filter(|_| audio.is_playing()) {
            let behind = due - audio.now();
            let is_settling = at.elapsed() < SETTLING || audio.now() == from && behind < LONGEST_DELAY;
            if is_settling || behind.abs() <= if is_unheard { CLOSE_ENOUGH } else { ADRIFT } {
                return;
            }
            if is_unheard {
                self.delay = (self.delay + behind).clamp(Span::ZERO, LONGEST_DELAY);
            }
        }
        audio.play(due + self.delay);
        self.started = Some((Instant::now(), due + self.delay));
    }
}
