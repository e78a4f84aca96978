//! Starts a hit sound on the input thread the moment its key arrives, without waiting for the frame.
//!
//! Each frame says what the next presses would strike. The judge alone decides what they did strike.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::voices::{Voice, Voices};
use crate::base::instant::Instant;
use crate::base::time::{SongTime, Span};
use crate::client::context::Context;
use crate::engine::chart::{Kind, Lane, PerLane};
use crate::engine::judge::{Fate, MINI_BOSS_LEAD};
use crate::engine::referee::Referee;

/// Longer than any frame that is still playable.
const LOOK_AHEAD: Span = Span::from_ms(600);
const MOST_OBJECTS_READ: usize = 48;

struct Cue {
    window: RangeInclusive<SongTime>,
    voice: Voice,
}

struct Cues {
    /// An instant, its song time, and the rate from there on.
    clock: (Instant, SongTime, f64),
    targets: PerLane<VecDeque<Cue>>,
    mini_boss: Option<Cue>,
    strays: PerLane<Voice>,
}

impl Cues {
    fn strike(&mut self, lane: Lane, at: Instant) -> Voice {
        let (instant, time, rate) = self.clock;
        let time = time + Span::from_secs_f64(at.saturating_duration_since(instant).as_secs_f64() * rate);
        let targets = &mut self.targets[lane];
        let target =
            targets.iter().position(|cue| cue.window.contains(&time)).and_then(|index| targets.remove(index));
        let mini_boss = self.mini_boss.as_ref().filter(|cue| cue.window.contains(&time));
        target.map_or_else(|| mini_boss.map_or(&self.strays[lane], |cue| &cue.voice).clone(), |cue| cue.voice)
    }
}

/// Silent until it is armed.
#[derive(Clone, Default)]
pub(crate) struct KeySounds(Arc<Mutex<Option<Cues>>>);

impl KeySounds {
    /// Makes key presses sound, until the next change of screen.
    pub fn listen(&self, context: &mut Context) {
        let (cues, bindings, effects) =
            (self.clone(), context.settings.bindings.clone(), context.audio.effects());
        context.devices.set_listener(Some(Box::new(move |button, at| {
            let lane = bindings.action(button).and_then(|action| action.lane());
            let voice = lane.and_then(|lane| Some(cues.lock().as_mut()?.strike(lane, at)));
            voice.into_iter().flatten().for_each(|(sample, gain)| effects.play(sample, gain));
        })));
    }

    /// `referee` has judged every press up to `instant`.
    pub(super) fn arm(&self, voices: &Voices, referee: &Referee, instant: Instant, rate: f64) {
        let (field, now, reach) = (referee.field(), referee.now(), referee.rules().great_window);
        let objects = field.chart().objects();
        let first = objects.partition_point(|object| object.time < now - reach);
        let is_open = |index: &usize| matches!(field.fate(*index), Fate::Pending | Fate::Fought { .. });
        let near = (first.saturating_sub(MOST_OBJECTS_READ)..objects.len().min(first + MOST_OBJECTS_READ))
            .filter(is_open);

        let strays = PerLane { air: voices.of_stray(Lane::Air), ground: voices.of_stray(Lane::Ground) };
        let mut cues =
            Cues { clock: (instant, now, rate), targets: PerLane::default(), mini_boss: None, strays };
        for object in near.map(|index| &objects[index]).filter(|object| object.time <= now + LOOK_AHEAD) {
            if let Kind::MiniBoss { end, .. } = object.kind {
                cues.mini_boss.get_or_insert(Cue {
                    window: object.time - MINI_BOSS_LEAD..=end,
                    voice: voices.of_mini_boss_hit(),
                });
            } else if let Some(lane) =
                object.lane().filter(|_| object.is_target() && object.time + reach >= now)
            {
                cues.targets[lane].push_back(Cue {
                    window: object.time - reach..=object.time + reach,
                    voice: voices.of_target(field.chart(), object),
                });
            }
        }
        *self.lock() = Some(cues);
    }

    /// Whether a person is playing at this moment.
    pub fn is_armed(&self) -> bool {
        self.lock().is_some()
    }

    pub fn disarm(&self) {
        *self.lock() = None;
    }

    fn lock(&self) -> MutexGuard<'_, Option<Cues>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
