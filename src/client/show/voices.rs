//! Which sound each thing in a play makes.

use std::ops::Range;

use super::own_sounds::{OwnSounds, targets_at};
use crate::base::time::SongTime;
use crate::client::audio::{Sample, Sound, SoundEffects};
use crate::engine::chart::{Chart, Kind, Lane, Object, Variant};
use crate::engine::judge::{Event, Happening, Outcome};

/// A combo shorter than this breaks without a sound of its own.
const NOTABLE_COMBO: u32 = 10;

/// Samples that start together, each with its gain.
pub(super) type Voice = Vec<(Sample, f32)>;

fn voice(sound: Sound) -> Voice {
    vec![(sound.into(), 1.0)]
}

pub(super) struct Voices {
    pub own: OwnSounds,
    pub has_pillow: bool,
}

impl Voices {
    pub fn of_target(&self, chart: &Chart, target: &Object) -> Voice {
        let ours = match target.kind {
            Kind::Minion { variant: Variant::Medium | Variant::Large, .. } => Sound::HitLarge,
            Kind::Minion { variant: Variant::Hammer, .. } => Sound::Hammer,
            Kind::Minion { variant: Variant::Orb, .. } => Sound::Orb,
            Kind::Minion { variant: Variant::Bullet, .. } => Sound::Bullet,
            Kind::NoteSheet { .. } => Sound::SheetHead,
            Kind::Ghost { .. } => Sound::Ghost,
            Kind::BossAttack { .. } => Sound::BossAttack,
            _ => Sound::HitSmall,
        };
        let own = self.own.at(target.time);
        let is_replaced = own.iter().any(|sound| sound.replaces_ours) && ours != Sound::BossAttack;
        // The two presses of a double add up to what the mapper set.
        let share = 1.0 / targets_at(chart, target.time).max(1) as f32;
        let own = own.iter().map(|sound| (sound.sample.clone(), sound.gain * share));
        own.chain((!is_replaced).then(|| (ours.into(), 1.0))).collect()
    }

    /// Schedules the map's own sounds that no press makes.
    pub fn schedule_unstruck(&self, effects: &SoundEffects, chart: &Chart, times: Range<SongTime>) {
        self.own
            .unstruck(chart, times)
            .for_each(|sound| effects.play_at(&sound.sample, sound.gain, sound.time));
    }

    pub fn of_mini_boss_hit(&self) -> Voice {
        voice(if self.has_pillow { Sound::Pillow } else { Sound::MiniBossHit })
    }

    pub fn of_stray(&self, lane: Lane) -> Voice {
        voice(if lane == Lane::Air { Sound::Jump } else { Sound::Swing })
    }

    /// The sound of the strike itself, for `events[index]`. In live play the key has made it already.
    pub fn of_strike(&self, chart: &Chart, events: &[Event], index: usize) -> Voice {
        match events[index].happening {
            Happening::Judged { judgement, .. } if judgement.error.is_some() => {
                self.of_target(chart, &chart.objects()[judgement.object])
            }
            Happening::MiniBossHit { .. } => self.of_mini_boss_hit(),
            Happening::Stray => {
                let pressed = |event: &Event| {
                    if let Happening::Pressed { lane, .. } = event.happening { Some(lane) } else { None }
                };
                events[..index]
                    .iter()
                    .rev()
                    .find_map(pressed)
                    .map_or(Voice::new(), |lane| self.of_stray(lane))
            }
            _ => Voice::new(),
        }
    }

    /// The sound of what followed from `events[index]`, which only the judge knows.
    pub fn of_outcome(&self, chart: &Chart, events: &[Event], index: usize) -> Voice {
        let (judgement, hurts) = match events[index].happening {
            Happening::Judged { judgement, hurts } => (judgement, hurts),
            Happening::FeverStarted => return voice(Sound::Fever),
            Happening::Failed => return voice(Sound::Fail),
            _ => return Voice::new(),
        };
        let broke_a_combo = events[..index].last().is_some_and(|before| before.combo >= NOTABLE_COMBO);
        voice(match (judgement.outcome, chart.objects()[judgement.object].kind) {
            (Outcome::Miss, _) if hurts => Sound::Hurt,
            (Outcome::Miss, _) if broke_a_combo => Sound::ComboBreak,
            (Outcome::Miss, _) => return Voice::new(),
            (_, Kind::NoteSheet { .. }) if judgement.tail => Sound::SheetTail,
            (_, Kind::MiniBoss { .. }) => Sound::MiniBossDown,
            (_, Kind::SawBlade { .. }) => Sound::SawDodge,
            (_, Kind::Note { .. }) => Sound::Note,
            (_, Kind::Heart { .. }) => Sound::Heart,
            (_, Kind::BossAttack { .. }) => Sound::BossDown,
            _ => return Voice::new(),
        })
    }
}
