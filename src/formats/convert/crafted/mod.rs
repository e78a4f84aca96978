//! Crafted maps, in which an object's place in the osu! editor says what it is.

mod kiai;
mod timing;
mod write;
mod write_chart;

pub(crate) use write::{is_unedited, write};
pub(crate) use write_chart::write_chart;

use super::reason::Reason;
use super::{Placed, mini_bosses, sort};
use crate::base::time::SongTime;
use crate::engine::chart::{Kind, Lane, Variant};
use crate::formats::osu::beatmap::{Beatmap, HitObject, Point, Shape, Sounds, whole_ms};

/// The overall difficulty that sets a mini boss's hits where there is no beatmap to give one.
pub(super) const USUAL_DIFFICULTY: f64 = 5.0;

/// What the objects in a zone become.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Minions(Lane),
    Duals,
    Saws(Lane),
    Hammers(Lane),
}

/// A rectangle of the 512 by 384 playfield. Zones at its edge also take what lies beyond it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Zone {
    pub role: Role,
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

const fn zone(role: Role, [left, right]: [f32; 2], [top, bottom]: [f32; 2]) -> Zone {
    Zone { role, left, top, right, bottom }
}

pub(crate) const ZONES: [Zone; 7] = [
    zone(Role::Minions(Lane::Air), [0.0, 170.0], [0.0, 160.0]),
    zone(Role::Duals, [0.0, 170.0], [160.0, 224.0]),
    zone(Role::Minions(Lane::Ground), [0.0, 170.0], [224.0, 384.0]),
    zone(Role::Saws(Lane::Air), [170.0, 340.0], [0.0, 192.0]),
    zone(Role::Saws(Lane::Ground), [170.0, 340.0], [192.0, 384.0]),
    zone(Role::Hammers(Lane::Air), [340.0, 512.0], [0.0, 192.0]),
    zone(Role::Hammers(Lane::Ground), [340.0, 512.0], [192.0, 384.0]),
];

impl Zone {
    pub fn at(point: Point) -> Self {
        let (x, y) = (point.x.clamp(0.0, 511.0), point.y.clamp(0.0, 383.0));
        let holds =
            |zone: &Self| (zone.left..zone.right).contains(&x) && (zone.top..zone.bottom).contains(&y);
        ZONES.into_iter().find(holds).unwrap_or(ZONES[0])
    }
}

impl Role {
    /// What a plain object there becomes, and what its hit sounds or being a slider change.
    #[cfg(feature = "client")]
    pub const fn legend(self) -> (&'static str, &'static str) {
        match self {
            Self::Minions(_) => ("Minion or sheet", "whistle: medium, clap: large"),
            Self::Duals => ("Dual orbs", "slider: two sheets"),
            Self::Saws(_) => ("Saw blade", "finish: heart, whistle: note"),
            Self::Hammers(_) => ("Hammer", "whistle: ghost"),
        }
    }

    fn kinds(self, sounds: Sounds, end: Option<SongTime>) -> [Option<Kind>; 2] {
        let press =
            |lane, variant| end.map_or(Kind::Minion { lane, variant }, |end| Kind::NoteSheet { lane, end });
        let kind = match self {
            Self::Duals => return Lane::BOTH.map(|lane| Some(press(lane, Variant::Orb))),
            Self::Minions(lane) if sounds.has(Sounds::CLAP) => press(lane, Variant::Large),
            Self::Minions(lane) if sounds.has(Sounds::WHISTLE) => press(lane, Variant::Medium),
            Self::Minions(lane) => press(lane, Variant::Small),
            Self::Saws(lane) if sounds.has(Sounds::FINISH) => Kind::Heart { lane },
            Self::Saws(lane) if sounds == Sounds::WHISTLE => Kind::Note { lane },
            Self::Saws(lane) => Kind::SawBlade { lane },
            Self::Hammers(lane) if sounds == Sounds::WHISTLE => Kind::Ghost { lane },
            Self::Hammers(lane) => Kind::Minion { lane, variant: Variant::Hammer },
        };
        [Some(kind), None]
    }
}

/// Whether an object that is no spinner was placed as something to hit.
pub(super) fn is_press(object: &HitObject) -> bool {
    !matches!(Zone::at(object.position).role, Role::Saws(_))
}

/// Everything as it was placed, with nothing repaired.
pub(super) fn place(map: &Beatmap) -> Vec<Placed> {
    let mut placed = Vec::with_capacity(map.objects.len());
    for object in &map.objects {
        let (time, end) = (whole_ms(object.time), whole_ms(object.end));
        if object.shape == Shape::Spinner {
            let kind = Kind::MiniBoss { end, hits: mini_bosses::hits(end - time, map.overall_difficulty) };
            placed.push(Placed::new(time, kind, object.line, Reason::Spinner));
        } else {
            let sounds = object.sounds.with(map.edge_sounds(object, 0));
            let kinds =
                Zone::at(object.position).role.kinds(sounds, (object.shape != Shape::Circle).then_some(end));
            placed.extend(
                kinds.into_iter().flatten().map(|kind| Placed::new(time, kind, object.line, Reason::Crafted)),
            );
        }
    }
    sort(&mut placed);
    placed
}
