//! What Arcade reports, beside the Classic events.

use super::boss::Part;
use super::goals::Goal;
use super::medals::Medal;
use crate::base::time::SongTime;
use crate::engine::chart::Lane;
use crate::engine::judge::ArcadeResult;
use crate::engine::rules::{Booster, Tier};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Occurrence {
    /// By its index in the plan.
    WaveStarted(usize),
    PerfectWave,
    MeteorHit(Lane),
    MedalCaught(Medal),
    /// A booster that acts at once has no tier.
    BoosterTaken(Booster, Option<Tier>),
    ShieldBlocked,
    Fanned(Lane, Tier),
    RapidShot(Lane),
    /// At the boss, or at the missed enemy with this index.
    DroneShot {
        drone: usize,
        enemy: Option<usize>,
    },
    ArmourBroken(Lane),
    /// An armoured, fierce or swift enemy.
    BuffedBeaten(Lane),
    Pierced(Lane),
    /// A bomb took the hazard with this index away.
    HazardCleared(usize),
    PartHit(Part),
    PartDestroyed(Part),
    /// The runner has entered a wormhole in this lane.
    Warped(Lane),
    Overheated,
    TimeGained,
    HoloTaken,
    PowerGained,
    GoalSet(Goal),
    GoalDone(Goal),
    GoalTimedOut(Goal),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Moment {
    pub time: SongTime,
    pub what: Occurrence,
    /// The bonus that it earned, before score factors.
    pub points: u64,
}

impl Moment {
    pub(super) fn count_in(&self, result: &mut ArcadeResult) {
        result.bonus += self.points;
        match self.what {
            Occurrence::WaveStarted(_) => result.waves += 1,
            Occurrence::PerfectWave => result.perfect_waves += 1,
            Occurrence::MedalCaught(_) => result.medals += 1,
            Occurrence::BoosterTaken(..) => result.boosters += 1,
            Occurrence::PartDestroyed(part) => {
                result.parts += 1;
                result.bosses += u32::from(part == Part::Cannon);
            }
            Occurrence::Warped(_) => result.wormholes += 1,
            Occurrence::GoalDone(_) => result.goals += 1,
            _ => {}
        }
    }
}
