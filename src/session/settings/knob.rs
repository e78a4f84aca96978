//! The settings that can be changed in the middle of a song. None of them reaches the judge.

use super::{Field, Kind, Settings};
use crate::base::time::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Knob {
    Scroll,
    Dim,
    Master,
    Music,
    Hits,
}

impl Knob {
    fn field(self) -> &'static Field {
        let key = match self {
            Self::Scroll => "play.approach_ms",
            Self::Dim => "look.background_dim",
            Self::Master => "audio.master",
            Self::Music => "audio.music",
            Self::Hits => "audio.hits",
        };
        Field::find(key).expect("each knob has a field")
    }

    pub fn label(self) -> &'static str {
        if self == Self::Scroll { "Scroll speed" } else { self.field().label }
    }

    /// `approach` is the one in use, which may be the automatic one.
    fn number(self, settings: &Settings, approach: Span) -> i64 {
        match self {
            Self::Scroll => approach.ms(),
            Self::Dim => settings.look.background_dim.0.into(),
            Self::Master => settings.audio.master.0.into(),
            Self::Music => settings.audio.music.0.into(),
            Self::Hits => settings.audio.hits.0.into(),
        }
    }

    pub fn value(self, settings: &Settings, approach: Span) -> String {
        let number = self.number(settings, approach);
        if self == Self::Scroll { format!("{number} ms") } else { format!("{number}%") }
    }

    /// Up is faster, darker or louder. A value between two steps goes to the next one.
    pub fn turn(self, settings: &mut Settings, approach: Span, steps: i32) {
        let field = self.field();
        let Kind::Number { min, max, step, .. } = field.kind else { unreachable!("each knob is a number") };
        let steps = i64::from(if self == Self::Scroll { -steps } else { steps });
        let from = (self.number(settings, approach) + if steps < 0 { step - 1 } else { 0 }) / step;
        settings
            .set(field.key, ((from + steps) * step).clamp(min, max).into())
            .expect("it is within its range");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_scroll_speed_goes_on_from_the_automatic_one_and_is_then_the_players() {
        for (automatic, steps, fixed) in [(830, 1, 800), (830, -1, 850), (800, 2, 700), (400, 1, 400)] {
            let mut settings = Settings::default();
            Knob::Scroll.turn(&mut settings, Span::from_ms(automatic), steps);
            assert_eq!((settings.play.auto_scroll, settings.play.approach.ms()), (false, fixed));
        }
    }

    #[test]
    fn each_knob_turns_what_it_shows_and_stops_at_its_ends() {
        for knob in [Knob::Dim, Knob::Master, Knob::Music, Knob::Hits] {
            let mut settings = Settings::default();
            for (steps, value) in [(99, "100%"), (-1, "95%"), (-99, "0%")] {
                knob.turn(&mut settings, Span::ZERO, steps);
                assert_eq!(knob.value(&settings, Span::ZERO), value);
            }
            assert!(settings.play.auto_scroll);
        }
    }
}
