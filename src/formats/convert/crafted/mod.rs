//! Crafted maps, in which an object's place in the osu! editor says what it is.

mod kiai;
mod rows;
mod sounds;
mod timing;
mod write;
mod write_chart;
mod zones;

pub(crate) use sounds::hit_sounds;
pub(crate) use write::{Source, is_unedited, write};
pub(crate) use write_chart::write_chart;
#[cfg(feature = "client")]
pub(crate) use zones::Role;
pub(crate) use zones::{Zone, zones_of};

use super::reason::Reason;
use super::{Placed, mini_bosses, sort};
use crate::engine::chart::Kind;
use crate::formats::osu::beatmap::{Beatmap, HitObject, Shape, whole_ms};

/// The overall difficulty that sets a mini boss's hits where there is no beatmap to give one.
pub(super) const USUAL_DIFFICULTY: f64 = 5.0;

/// Whether an object that is no spinner was placed as something to hit.
pub(super) fn is_press(zones: &[Zone], object: &HitObject) -> bool {
    Zone::at(zones, object.position).role.is_press()
}

/// Everything as it was placed, with nothing repaired.
pub(super) fn place(map: &Beatmap) -> Vec<Placed> {
    let (mut placed, zones) = (Vec::with_capacity(map.objects.len()), zones_of(map));
    for object in &map.objects {
        let (time, end) = (whole_ms(object.time), whole_ms(object.end));
        if object.shape == Shape::Spinner {
            let kind = Kind::MiniBoss { end, hits: mini_bosses::hits(end - time, map.overall_difficulty) };
            placed.push(Placed::new(time, kind, object.line, Reason::Spinner));
        } else {
            let sounds = object.sounds.with(map.edge_sounds(object, 0));
            let kinds = Zone::at(zones, object.position)
                .role
                .kinds(sounds, (object.shape != Shape::Circle).then_some(end));
            placed.extend(
                kinds.into_iter().flatten().map(|kind| Placed::new(time, kind, object.line, Reason::Crafted)),
            );
        }
    }
    sort(&mut placed);
    placed
}
