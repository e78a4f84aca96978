//! Converter 2, which works as a charter does: from the song's sections, to a figure for each bar, to the objects.
//!
//! Nothing is copied from one bar to the next. A figure follows from its bar's content and place, so music that
//! returns is played alike, and an edit stays local.

mod accents;
mod density;
mod fights;
mod figures;
mod grid;
mod hazards;
mod lanes;
mod manner;
mod notes;
mod pickups;
mod sections;
mod sheets;
mod taste;
mod thinning;
mod why;

use fights::Fights;
#[cfg(feature = "client")]
pub(crate) use figures::figures_in;
use grid::Grid;
use manner::Manner;
use notes::Note;
use sections::Phrase;
pub(super) use why::Why;

use super::mini_bosses::{self, Wish};
use super::{Origin, Placed, Plan};
use crate::engine::chart::{Chart, Kind, Lane, Level, Object, Variant};
use crate::formats::osu::beatmap::Beatmap;

/// The song as a charter hears it, before anything is placed.
#[derive(Clone)]
struct Outline {
    manner: Manner,
    notes: Vec<Note>,
    phrases: Vec<Phrase>,
    fights: Fights,
    /// Build-ups that are mashed.
    blurs: Vec<Wish>,
}

pub(super) fn as_mapped(map: &Beatmap, song: &Chart) -> Plan {
    Outline::of(map, song, Manner::of(map)).chart(map, song, None)
}

/// Thins the map by more and more, and takes the chart that comes nearest to the level's stars.
pub(super) fn at_level(map: &Beatmap, song: &Chart, level: Level, whole: Plan) -> Plan {
    let stars = |plan: &Plan| plan.clone().finish(map, song.clone()).0.stars.unwrap_or(0.0);
    if !level.is_easier_than(stars(&whole)) {
        return whole;
    }
    let outline = Outline::of(map, song, Manner::from(level));
    let at_rate = |rate: f64| {
        let mut thinned = outline.clone();
        thinning::thin(&mut thinned, rate);
        thinned.chart(map, song, Some(level))
    };
    let rates = thinning::rates();
    let first_too_hard = rates.partition_point(|&rate| stars(&at_rate(rate)) <= level.stars());
    let nearest = rates[first_too_hard.saturating_sub(1)..].iter().take(2).map(|&rate| at_rate(rate));
    let miss = |plan: &Plan| (stars(plan) - level.stars()).abs();
    nearest.min_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap_or(whole)
}

impl Outline {
    fn of(map: &Beatmap, song: &Chart, manner: Manner) -> Self {
        let grid = Grid::of(song);
        let mut notes = notes::collect(map, &grid, manner);
        let mut phrases = sections::phrases(map, &grid, &notes);
        let fights = Fights::plan(map, &grid, &phrases, &mut notes);
        sections::name(&mut phrases, &fights);
        let blurs = density::make_readable(&mut notes, &fights);
        Self { manner, notes, phrases, fights, blurs }
    }

    fn chart(self, map: &Beatmap, song: &Chart, level: Option<Level>) -> Plan {
        let Self { manner, mut notes, phrases, fights, blurs } = self;
        fights.free_the_attacks(&mut notes);
        lanes::choose(&mut notes, &phrases, map, manner);
        sheets::fit(&mut notes, map, manner);
        accents::mark(&mut notes, &phrases, map.mode, manner, level != Some(Level::Easy));
        let mut placed = presses(&notes, &phrases);
        let mut wishes: Vec<_> = mini_bosses::spinners(map).chain(blurs).collect();
        wishes.sort_by_key(|wish| wish.start);
        mini_bosses::add(map, wishes.into_iter(), &mut placed);
        hazards::add(&notes, &phrases, song, manner, &mut placed);
        pickups::add(&notes, &phrases, song, &mut placed);
        for placed in placed.iter_mut().filter(|placed| placed.origin.why.is_none()) {
            placed.origin.why = sections::at(&phrases, placed.object.time).map(Why::of);
        }
        Plan { placed, added_kiai: fights.added_kiai, level }
    }
}

/// The minions, ghosts and sheets that the notes have become, in order.
fn presses(notes: &[Note], phrases: &[Phrase]) -> Vec<Placed> {
    let mut placed = Vec::with_capacity(notes.len() + notes.len() / 3);
    for phrase in phrases {
        for note in &notes[phrase.range(notes)] {
            let why = Why {
                look: Some(note.look),
                lane: (!note.is_dual).then_some(note.lane_cause),
                ..Why::of(phrase)
            };
            let origin = Origin { why: Some(why), ..Origin::new(note.line, note.reason) };
            for lane in Lane::BOTH.into_iter().filter(|&lane| note.is_dual || lane == note.lane) {
                let kind = match note.look.variant() {
                    _ if note.is_held() => Kind::NoteSheet { lane, end: note.end },
                    _ if note.is_dual => Kind::Minion { lane, variant: Variant::Orb },
                    Some(variant) => Kind::Minion { lane, variant },
                    None => Kind::Ghost { lane },
                };
                placed.push(Placed { object: Object::new(note.time, kind), origin });
            }
        }
    }
    placed
}
