//! Which of Arcade's sounds are due.

use super::boss::{CHARGE, sweeps};
use crate::base::time::{SongTime, Span};
use crate::client::audio::Sound;
use crate::engine::arcade::{Arcade, Occurrence};
use crate::engine::rules::Booster;

/// A longer step is a seek, and what it passes over is not heard.
const LONGEST_FRAME: Span = Span::from_ms(250);
/// For what happens all the time, so that the hit sounds stay in front.
const SOFT: f32 = 0.4;

#[derive(Default)]
pub(super) struct Cues {
    heard_until: Option<SongTime>,
    rewinds: usize,
}

impl Cues {
    /// The sounds since the last call, each once, with their gains.
    pub fn due(&mut self, arcade: &Arcade) -> Vec<(Sound, f32)> {
        let (run, now) = (arcade.run(), arcade.field().now());
        let from = self.heard_until.replace(now).unwrap_or(now);
        let has_rewound = std::mem::replace(&mut self.rewinds, arcade.rewinds().len()) < self.rewinds;
        if has_rewound && now < from {
            return vec![(Sound::Rewind, 1.0)];
        } else if now <= from || now - from > LONGEST_FRAME || run.tally.standing().failed_at.is_some() {
            return Vec::new();
        }
        let fresh = &run.moments[run.moments.partition_point(|moment| moment.time < from)..];
        let mut sounds: Vec<_> = fresh
            .iter()
            .take_while(|moment| moment.time < now)
            .filter_map(|moment| sound_of(moment.what))
            .collect();
        sounds.extend(sweeps(run, from + CHARGE, now + CHARGE).map(|_| (Sound::LaserCharge, 0.6)));
        sounds.extend(sweeps(run, from, now).map(|_| (Sound::Laser, 0.7)));
        sounds.extend(
            arcade
                .rewinds()
                .last()
                .filter(|rewind| (from..now).contains(&rewind.resume))
                .map(|_| (Sound::Go, SOFT)),
        );
        sounds.sort_by_key(|&(sound, _)| sound as usize);
        sounds.dedup();
        sounds
    }
}

fn sound_of(what: Occurrence) -> Option<(Sound, f32)> {
    Some(match what {
        Occurrence::WaveStarted(_) => (Sound::Wave, 0.7),
        Occurrence::PerfectWave => (Sound::Goal, SOFT),
        Occurrence::GoalDone(_) => (Sound::Goal, 1.0),
        Occurrence::MeteorHit(_) => (Sound::Meteor, SOFT),
        Occurrence::MedalCaught(_) => (Sound::Medal, SOFT),
        Occurrence::BoosterTaken(Booster::Bomb, _) => (Sound::Bomb, 1.0),
        Occurrence::BoosterTaken(..) => (Sound::Booster, 0.9),
        Occurrence::ShieldBlocked => (Sound::ShieldBlock, 1.0),
        Occurrence::DroneShot { enemy: Some(_), .. } => (Sound::DroneShot, 1.0),
        Occurrence::DroneShot { .. } | Occurrence::RapidShot(_) => (Sound::DroneShot, SOFT / 2.0),
        Occurrence::ArmourBroken(_) | Occurrence::Pierced(_) => (Sound::Armour, 0.8),
        Occurrence::PartDestroyed(_) => (Sound::PartDown, 1.0),
        Occurrence::Warped(_) => (Sound::Wormhole, 1.0),
        Occurrence::Overheated => (Sound::ComboBreak, 1.0),
        Occurrence::PowerGained => (Sound::Power, 0.8),
        Occurrence::TimeGained => (Sound::Power, SOFT),
        Occurrence::Fanned(..)
        | Occurrence::BuffedBeaten(_)
        | Occurrence::HazardCleared(_)
        | Occurrence::PartHit(_)
        | Occurrence::HoloTaken
        | Occurrence::GoalSet(_)
        | Occurrence::GoalTimedOut(_) => return None,
    })
}
