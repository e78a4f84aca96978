//! Gives a bar's notes the lanes of another figure.

use super::{Direction, Workbench};
use crate::base::diagnostic::Problem;
use crate::base::time::{SongTime, Span};
use crate::engine::chart::{Chart, Lane, Object};
use crate::engine::fair;
use crate::formats::convert::figures_in;
use crate::session::preview::grid::{self, Step, TOLERANCE};

/// No rule of fair play reaches further.
const SURROUNDINGS: Span = Span::from_ms(1000);

/// The lane of an instant that has one press. Duals have none to choose.
fn lane_of(together: &[Object]) -> Option<Lane> {
    let mut presses = together.iter().filter(|object| object.is_target());
    presses.next().filter(|_| presses.next().is_none())?.lane()
}

/// What goes with a press, such as the saw blade that it dodges, changes lanes with it.
fn in_lane(together: &[Object], lane: Lane) -> Vec<Object> {
    let is_right = lane_of(together) == Some(lane);
    together.iter().map(|&object| if is_right { object } else { object.mirrored() }).collect()
}

impl Workbench<'_> {
    /// Takes the next figure that gives the playhead's bar other lanes, and is no less fair.
    pub(super) fn change_figure(&mut self, direction: Direction) -> Result<String, Problem> {
        let start = Step::Bar.floor(self.chart, self.aim.playhead);
        let bar = start - TOLERANCE..Step::Bar.after(self.chart, start) - TOLERANCE;
        let is_near = |it: &Object| it.end() > bar.start - SURROUNDINGS && it.time < bar.end + SURROUNDINGS;
        let near: Vec<_> = self.objects.iter().copied().filter(is_near).collect();
        let (notes, rest): (Vec<_>, Vec<_>) = near
            .chunk_by(|a, b| a.time == b.time)
            .partition(|together| bar.contains(&together[0].time) && lane_of(together).is_some());
        let breaches = |lanes: &[Lane]| {
            let moved = notes.iter().zip(lanes).flat_map(|(together, &lane)| in_lane(together, lane));
            fair::check(&Chart::default().with_objects(moved.chain(rest.concat()).collect())).len()
        };

        let own: Vec<_> = notes.iter().filter_map(|together| lane_of(together)).collect();
        let mut choices = self.figures(bar.start, &notes.iter().map(|it| it[0].time).collect::<Vec<_>>());
        let allowed = breaches(&own);
        choices.retain(|(_, lanes)| breaches(lanes) <= allowed);
        let place = choices.iter().position(|(_, lanes)| *lanes == own);
        let next = choices.get(place.map_or(0, |place| direction.turn(place, choices.len())));
        let Some((name, lanes)) = next.filter(|(_, lanes)| *lanes != own) else {
            return Err(Problem::new(
                "no other figure is fair in this bar",
                "go to a bar with notes, or flip single ones",
            ));
        };
        notes
            .iter()
            .zip(lanes)
            .for_each(|(together, &lane)| self.pin(together[0].time, in_lane(together, lane)));
        Ok(format!("Bar {}: {name}", grid::bar_and_beat(self.chart, start).0))
    }

    /// Each different set of lanes that a figure gives to notes at these times.
    fn figures(&self, bar: SongTime, times: &[SongTime]) -> Vec<(String, Vec<Lane>)> {
        let tempo = self.chart.timing_at(bar + TOLERANCE * 2);
        let sixteenth =
            |time: SongTime| (time - bar).micros() * 4 / tempo.beat().micros() % i64::from(u32::BITS);
        let mut choices = Vec::<(String, Vec<Lane>)>::new();
        for (name, air) in figures_in(tempo.meter) {
            for (suffix, air) in [("", air), (", flipped", !air)] {
                let lane = |&time| if air >> sixteenth(time) & 1 == 1 { Lane::Air } else { Lane::Ground };
                let lanes: Vec<_> = times.iter().map(lane).collect();
                if choices.iter().all(|(_, known)| *known != lanes) {
                    choices.push((format!("{name}{suffix}"), lanes));
                }
            }
        }
        choices
    }
}
