//! What is on the stage at an instant: a pure function of the chart, the referee and the time.
//!
//! A frame looks only at the objects and events near its time, so its cost does not grow with the map.

mod boss;
mod camera;
mod effects;
mod feedback;
mod formation;
mod hud;
pub(crate) mod layout;
pub(crate) mod motion;
mod pieces;
mod pose;
mod room;
mod runner;
mod scroll;
mod snapshot;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub(crate) use boss::{AIR_GUN, Boss, BossMood, CANNON, GROUND_GUN, Gun, RETURN_SECONDS};
pub(crate) use camera::Camera;
pub(crate) use effects::Effects;
pub(crate) use feedback::{Burst, BurstKind, Verdict};
pub(crate) use hud::{Banner, BannerKind, Hud};
pub(crate) use layout::Layout;
use macroquad::math::Vec2;
pub(crate) use pieces::{Form, Phase, Piece};
pub(crate) use pose::{Limb, Pose};
pub(crate) use room::automatic_approach;
pub(crate) use runner::{Expression, Marker, Runner, Weapon};
pub(crate) use scroll::{Pace, Scroll, Velocities};
use snapshot::Snapshot;

use crate::base::time::SongTime;
use crate::engine::chart::{Chart, PerLane};
use crate::engine::referee::Referee;

/// What a rule set may change about the picture.
pub(crate) trait ObjectOverrides {
    /// Whether the object, and the feedback on it, are left to the rule set to draw.
    fn is_hidden(&self, _object: usize) -> bool {
        false
    }

    /// A factor of at least 1 on the speed of its approach, as far as there is room for that.
    fn speed(&self, _object: usize) -> f32 {
        1.0
    }

    /// Whether its picture trails far behind it.
    fn has_tail(&self, _object: usize) -> bool {
        false
    }

    /// When something other than a hit knocked it away.
    fn destroyed_at(&self, _object: usize) -> Option<SongTime> {
        None
    }

    /// Whether the boss of this fight is beaten, where its last attack does not decide that.
    fn is_beaten(&self, _fight: usize) -> Option<bool> {
        None
    }
}

impl ObjectOverrides for () {}

/// What can be worked out from the chart ahead of the play.
#[derive(Clone, Debug)]
pub(crate) struct View {
    chart: Arc<Chart>,
    pub pace: Pace,
    effects: Effects,
    /// Objects keep their size and pose, for a skin that is drawn for that.
    pub is_plain: bool,
    rooms: Vec<room::Room>,
    end: SongTime,
    long_objects: pieces::LongObjects,
    formations: Vec<Option<formation::Member>>,
    fights: Arc<[boss::Fight]>,
    flashes: Vec<SongTime>,
}

/// One frame. Positions are in the stage's design units.
#[derive(Clone, Debug)]
pub(crate) struct Scene {
    pub time: SongTime,
    pub effects: Effects,
    pub is_plain: bool,
    pub layout: Layout,
    pub scroll: Scroll,
    pub camera: Camera,
    /// Seconds of running. They come to a stop after a fail.
    pub run_seconds: f64,
    /// Seconds for whatever spins or flickers. Hit-stop slows them, and they wrap round now and then.
    pub ticks: f32,
    /// 1 on the beat, dying away to 0.
    pub pulse: f32,
    /// How far the fever look has come in, from 0 to 1.
    pub fever: f32,
    /// How far the environment has taken on its boss colours, from 0 to 1.
    pub menace: f32,
    pub markers: PerLane<Marker>,
    pub runner: Runner,
    /// The ghost double, which strikes for a pinned runner.
    pub double: Option<Runner>,
    pub boss: Option<Boss>,
    /// The boss of the fight before, if it has not left yet.
    pub departing: Option<Boss>,
    /// Back to front.
    pub pieces: Vec<Piece>,
    pub bursts: Vec<Burst>,
    pub verdicts: Vec<Verdict>,
    pub hud: Hud,
}

impl View {
    pub fn new(chart: Arc<Chart>, pace: Pace, effects: Effects) -> Self {
        let rooms = room::rooms(&chart);
        Self {
            pace,
            effects,
            is_plain: false,
            end: chart.end(),
            long_objects: pieces::LongObjects::of(&chart),
            formations: formation::members(&chart, &rooms),
            rooms,
            fights: boss::fights(&chart),
            flashes: camera::flash_times(&chart),
            chart,
        }
    }

    /// The frame at `time`, to which `referee` should have been advanced, in a window of `size` design units.
    pub fn scene(
        &self,
        referee: &Referee,
        time: SongTime,
        size: Vec2,
        overrides: &dyn ObjectOverrides,
    ) -> Scene {
        let snapshot = Snapshot::new(self, referee, time, Layout::new(size), overrides);
        let (boss, departing) = boss::bosses(&snapshot);
        let pieces = pieces::pieces(&snapshot);
        let duel = camera::duel(&snapshot, &pieces);
        Scene {
            time,
            effects: self.effects,
            is_plain: self.is_plain,
            layout: snapshot.layout,
            scroll: snapshot.scroll.clone(),
            camera: camera::camera(&snapshot, duel),
            run_seconds: snapshot.world_time.secs_f64(),
            ticks: snapshot.ticks(),
            pulse: snapshot.pulse(),
            fever: snapshot.fever(),
            menace: boss.iter().chain(&departing).map(|boss| boss.menace).fold(0.0, f32::max),
            markers: runner::markers(&snapshot),
            runner: runner::runner(&snapshot, duel),
            double: runner::double(&snapshot),
            bursts: feedback::bursts(&snapshot),
            verdicts: feedback::verdicts(&snapshot),
            hud: hud::hud(&snapshot, boss.as_ref(), departing.as_ref()),
            boss,
            departing,
            pieces,
        }
    }
}
