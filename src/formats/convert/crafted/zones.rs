//! The zones of the osu! playfield, and what an object in each becomes.

use std::sync::LazyLock;

use crate::base::time::SongTime;
use crate::engine::chart::{Kind, Lane, Object, Variant};
use crate::formats::osu::beatmap::{Beatmap, Point, Sounds};

/// What the objects in a zone become.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Minions(Lane),
    Duals,
    Saws(Lane),
    Hammers(Lane),
    /// This, whatever its hit sounds.
    Only(Kind),
    /// No object, but its hit sound is played.
    Sound,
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

const ZONES: [Zone; 7] = [
    zone(Role::Minions(Lane::Air), [0.0, 170.0], [0.0, 160.0]),
    zone(Role::Duals, [0.0, 170.0], [160.0, 224.0]),
    zone(Role::Minions(Lane::Ground), [0.0, 170.0], [224.0, 384.0]),
    zone(Role::Saws(Lane::Air), [170.0, 340.0], [0.0, 192.0]),
    zone(Role::Saws(Lane::Ground), [170.0, 340.0], [192.0, 384.0]),
    zone(Role::Hammers(Lane::Air), [340.0, 512.0], [0.0, 192.0]),
    zone(Role::Hammers(Lane::Ground), [340.0, 512.0], [192.0, 384.0]),
];

/// Of a map with the tag `by-place`. Each of [`ZONES`] is parted into what its hit sounds would choose from.
pub(super) static ZONES_BY_PLACE: LazyLock<Vec<Zone>> = LazyLock::new(|| {
    const EDGES: [f32; 9] = [0.0, 57.0, 114.0, 170.0, 227.0, 284.0, 340.0, 397.0, 454.0];
    let of_lane = |lane| {
        let minion = |variant| Kind::Minion { lane, variant };
        let kinds = [minion(Variant::Small), minion(Variant::Medium), minion(Variant::Large)].into_iter();
        let others = [Kind::SawBlade { lane }, Kind::Note { lane }, Kind::Heart { lane }];
        let kinds = kinds.chain(others).chain([minion(Variant::Hammer), Kind::Ghost { lane }]);
        kinds.zip(EDGES.windows(2)).map(move |(kind, edges)| {
            let whole =
                Zone::at(&ZONES, Point { x: edges[0], y: if lane == Lane::Air { 0.0 } else { 384.0 } });
            zone(Role::Only(kind), [edges[0], edges[1]], [whole.top, whole.bottom])
        })
    };
    let others = [ZONES[1], zone(Role::Sound, [EDGES[8], 512.0], [0.0, 384.0])];
    Lane::BOTH.into_iter().flat_map(of_lane).chain(others).collect()
});

pub(crate) fn zones_of(map: &Beatmap) -> &'static [Zone] {
    if map.is_by_place() { &ZONES_BY_PLACE } else { &ZONES }
}

impl Zone {
    pub fn at(zones: &[Self], point: Point) -> Self {
        let (x, y) = (point.x.clamp(0.0, 511.0), point.y.clamp(0.0, 383.0));
        let holds =
            |zone: &Self| (zone.left..zone.right).contains(&x) && (zone.top..zone.bottom).contains(&y);
        zones.iter().copied().find(holds).unwrap_or(zones[0])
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
            Self::Only(_) => ("", ""),
            Self::Sound => ("SFX", ""),
        }
    }

    pub(super) fn is_press(self) -> bool {
        let first = self.kinds(Sounds::NONE, None)[0];
        first.is_some_and(|kind| Object::new(SongTime::ZERO, kind).is_target())
    }

    pub(super) fn kinds(self, sounds: Sounds, end: Option<SongTime>) -> [Option<Kind>; 2] {
        let press =
            |lane, variant| end.map_or(Kind::Minion { lane, variant }, |end| Kind::NoteSheet { lane, end });
        let kind = match self {
            Self::Sound => return [None; 2],
            Self::Only(Kind::Minion { lane, variant }) if variant != Variant::Hammer => press(lane, variant),
            Self::Only(kind) => kind,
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
