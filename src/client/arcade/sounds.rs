//! Which of Arcade's sounds are due.

use super::boss::{CHARGE, sweeps};
use crate::base::time::{SongTime, Span};
use crate::client::audio::Sound;
use crate::engine::arcade::Occurrence;
use crate::engine::referee::Referee;
use crate::engine::rules::Booster;

/// One sound does not start twice within this.
const APART: Span = Span::from_ms(15);
/// For what happens all the time, so that the hit sounds stay in front.
const SOFT: f32 = 0.4;

#[derive(Default)]
pub(crate) struct ArcadeSounds {
    heard_until: Option<SongTime>,
    rewinds: usize,
}

impl ArcadeSounds {
    /// The sounds since the last call, each once, with their times and gains. Classic has none.
    pub fn due(&mut self, referee: &Referee) -> Vec<(SongTime, Sound, f32)> {
        let Some(arcade) = referee.arcade() else { return Vec::new() };
        let (run, now) = (arcade.run(), referee.now());
        let from = self.heard_until.replace(now).unwrap_or(SongTime::DAWN);
        if std::mem::replace(&mut self.rewinds, arcade.rewinds().len()) < self.rewinds {
            return vec![(now, Sound::Rewind, 1.0)];
        }
        let times = from..referee.standing().failed_at.unwrap_or(now).max(from);
        let fresh = &run.moments[run.moments.partition_point(|moment| moment.time < from)..];
        let mut sounds: Vec<_> = fresh
            .iter()
            .take_while(|moment| moment.time < times.end)
            .filter_map(|moment| sound_of(moment.what).map(|(sound, gain)| (moment.time, sound, gain)))
            .collect();
        let charges = sweeps(run, from + CHARGE, times.end + CHARGE);
        sounds.extend(charges.map(|(time, _)| (time - CHARGE, Sound::LaserCharge, 0.6)));
        sounds.extend(sweeps(run, from, times.end).map(|(time, _)| (time, Sound::Laser, 0.7)));
        let resume = arcade.rewinds().last().map(|rewind| rewind.resume).filter(|time| times.contains(time));
        sounds.extend(resume.map(|time| (time, Sound::Go, SOFT)));
        without_doubles(sounds)
    }
}

/// The gain counts too, or a soft sound would swallow a loud one of its kind.
pub(super) fn without_doubles(mut sounds: Vec<(SongTime, Sound, f32)>) -> Vec<(SongTime, Sound, f32)> {
    sounds.sort_by_key(|&(time, sound, gain)| (sound as usize, gain.to_bits(), time));
    sounds.dedup_by(|next, kept| (next.1, next.2) == (kept.1, kept.2) && next.0 - kept.0 < APART);
    sounds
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
