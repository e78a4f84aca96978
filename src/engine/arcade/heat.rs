//! Heat, which makes mashing cost what it does not under the Classic rules.

use crate::base::time::{SongTime, Span};

/// What a press that does nothing adds. Heat is measured by how long it takes to cool.
const STRAY_HEAT: Span = Span::from_ms(500);
const OVERHEATED_FROM: Span = Span::from_ms(3000);
/// Overheating lasts this long after the latest stray press.
const COOLING_OFF: Span = Span::from_ms(2000);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Heat {
    cold_at: SongTime,
    /// Presses up to here add none.
    excused_until: SongTime,
}

impl Heat {
    pub(super) const COLD: Self = Self { cold_at: SongTime::DAWN, excused_until: SongTime::DAWN };

    pub fn is_over(&self, time: SongTime) -> bool {
        self.cold_at - time > OVERHEATED_FROM
    }

    pub(super) fn add_stray(&mut self, time: SongTime) {
        if time > self.excused_until {
            self.cold_at = self.cold_at.max(time) + STRAY_HEAT;
            if self.is_over(time) {
                self.cold_at = time + OVERHEATED_FROM + COOLING_OFF;
            }
        }
    }

    /// A dodge or a pickup may have taken a press that hit nothing.
    pub(super) fn forgive_stray(&mut self) {
        self.cold_at -= STRAY_HEAT;
    }

    pub(super) fn excuse_until(&mut self, time: SongTime) {
        self.excused_until = self.excused_until.max(time);
    }
}
