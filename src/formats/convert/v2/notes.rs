//! The moments at which the player may press, with all that the mapper said about each.

use super::grid::{Grid, Place, Weight};
use super::manner::Manner;
use super::why::{LaneCause, Look};
use crate::base::time::{SongTime, Span};
use crate::engine::chart::Lane;
use crate::engine::fair;
use crate::formats::convert::reason::Reason;
use crate::formats::convert::{bosses, crafted};
use crate::formats::osu::beatmap::{Beatmap, HitObject, Mode, Shape, Sounds, Timing, whole_ms};

/// Notes this close are meant as one chord.
const CHORD_SPREAD: Span = Span::from_ms(12);
/// No hand-made chart is faster, even for a moment.
const FASTEST: Span = Span::from_ms(50);
/// Mania's rolls and grace notes are spread over many fingers. Faster than this they would all be trills.
const FASTEST_IN_MANIA: Span = fair::SAME_LANE_GAP;
/// Repeats faster than this are a buzz, not a rhythm.
const FASTEST_REPEAT: Span = Span::from_ms(70);
/// A slider with more spans is a roll.
const MOST_PLAYED_SPANS: u16 = 16;
/// Keeps the chart within its own limit, whatever the map.
const MOST_ADDED_NOTES: usize = 200_000;
/// A press this near the end of a kiai section is its crash.
pub(super) const CRASH: Span = Span::from_ms(10);

#[derive(Clone, Copy, Debug)]
pub(super) struct Note {
    pub time: SongTime,
    /// Where it is let go; `time` unless it is held.
    pub end: SongTime,
    pub place: Place,
    pub line: u32,
    pub reason: Reason,
    pub sounds: Sounds,
    /// In percent.
    pub volume: u8,
    pub starts_combo: bool,
    /// Where the mapper put it, in osu! pixels.
    pub spot: [i16; 2],
    /// In mania, the notes of its chord in the left half, in the middle and in the right half.
    pub chord: [u8; 3],
    /// It opens or ends a fight, or may, and so outlasts its neighbours when they are thinned.
    pub is_needed: bool,
    pub is_in_fight: bool,

    pub lane: Lane,
    pub lane_cause: LaneCause,
    pub is_dual: bool,
    pub is_against_sheet: bool,
    pub look: Look,
}

impl Note {
    pub fn is_held(&self) -> bool {
        self.end > self.time
    }

    pub fn is_single_tap(&self) -> bool {
        !self.is_held() && !self.is_dual && !self.is_against_sheet
    }

    pub fn is_bright(&self) -> bool {
        self.sounds.has(Sounds::CLAP.with(Sounds::WHISTLE))
    }

    /// 1 outside mania.
    pub fn thickness(&self) -> u8 {
        self.chord.iter().fold(0_u8, |sum, &notes| sum.saturating_add(notes)).max(1)
    }

    pub fn spans_both_halves(&self) -> bool {
        self.chord[0] > 0 && self.chord[2] > 0
    }

    pub fn put(&mut self, lane: Lane, cause: LaneCause) {
        (self.lane, self.lane_cause) = (lane, cause);
    }

    /// Of two notes that are too close, the greater stays.
    pub fn rank(&self) -> (bool, bool, Weight) {
        (
            self.is_needed,
            !matches!(self.reason, Reason::Repeat | Reason::SliderEdge | Reason::Tail),
            self.place.weight,
        )
    }

    fn absorb(&mut self, other: &Self) {
        self.sounds = self.sounds.with(other.sounds);
        self.starts_combo |= other.starts_combo;
        if other.is_held() && other.end > self.end {
            (self.end, self.reason) = (other.end, other.reason);
        }
        self.chord = [0, 1, 2].map(|half| self.chord[half].saturating_add(other.chord[half]));
    }
}

/// The time before and after a note.
pub(super) fn gaps(notes: &[Note], index: usize) -> [Span; 2] {
    let gap =
        |other: usize| notes.get(other).map_or(Span::LIMIT, |other| (other.time - notes[index].time).abs());
    [gap(index.wrapping_sub(1)), gap(index + 1)]
}

pub(super) fn room(notes: &[Note], index: usize) -> Span {
    let [before, after] = gaps(notes, index);
    before.min(after)
}

/// Sorted, and far enough apart to be played in turns by the two lanes.
pub(super) fn collect(map: &Beatmap, grid: &Grid, manner: Manner) -> Vec<Note> {
    let mut notes = Vec::with_capacity(map.objects.len() + map.objects.len() / 8);
    let (is_crafted, zones, mut held_in_bar) = (map.is_crafted(), crafted::zones_of(map), None);
    for (index, object) in map.objects.iter().enumerate() {
        if object.shape == Shape::Spinner || is_crafted && !crafted::is_press(zones, object) {
            continue;
        }
        let mut head = head(map, grid, object);
        let length = whole_ms(object.end) - head.time;
        // An easy chart is no row of sheets: after a bar's first, only a long tone is held.
        let is_in_a_row =
            manner < Manner::Hard && held_in_bar == Some(head.place.bar) && length * 4 < head.place.beat * 7;
        let shortest = if map.mode == Mode::Mania || map.mode == Mode::Taiko {
            manner.shortest_tone().min(head.place.beat)
        } else {
            manner.shortest_tone()
        };
        let is_long = length >= shortest.max(fair::SHORTEST_SHEET);
        if is_long && is_in_a_row {
            head.reason = Reason::NoRowOfSheets;
        } else if is_long {
            (head.end, head.reason, held_in_bar) = (head.time + length, Reason::Held, Some(head.place.bar));
        }
        notes.push(head);
        let has_rhythm = object.shape == Shape::Slider && matches!(map.mode, Mode::Standard | Mode::Catch);
        if has_rhythm && !is_crafted && notes.len() < map.objects.len() + MOST_ADDED_NOTES {
            let rest = map
                .objects
                .get(index + 1)
                .map_or(Span::LIMIT, |next| whole_ms(next.time - object.end) - SongTime::ZERO);
            add_slider_edges(map, grid, manner, object, rest, &mut notes);
        }
    }
    add_crashes(map, grid, &mut notes);
    if !notes.is_sorted_by_key(|note| note.time) {
        notes.sort_by_key(|note| note.time);
    }
    notes.dedup_by(|next, kept| {
        let is_chord = next.time - kept.time <= CHORD_SPREAD;
        if is_chord {
            kept.absorb(next);
        }
        is_chord
    });
    keep_apart(&mut notes, if map.mode == Mode::Mania && keys(map) > 2 { FASTEST_IN_MANIA } else { FASTEST });
    // Rounding to ticks must not take a note back across a change of tempo.
    (1..notes.len())
        .for_each(|index| notes[index].place.bar = notes[index].place.bar.max(notes[index - 1].place.bar));
    read_volumes(&mut notes, &map.timing);
    notes
}

/// Of two notes closer than `closest`, keeps the one of higher rank.
pub(super) fn keep_apart(notes: &mut Vec<Note>, closest: Span) {
    notes.dedup_by(|next, kept| {
        let is_close = next.time - kept.time < closest;
        if is_close && next.rank() > kept.rank() {
            *kept = *next;
        }
        is_close
    });
}

fn head(map: &Beatmap, grid: &Grid, object: &HitObject) -> Note {
    let (time, mut chord) = (whole_ms(object.time), [0; 3]);
    if map.mode == Mode::Mania {
        let column = ((object.position.x * keys(map) as f32 / 512.0) as i32).clamp(0, keys(map) - 1);
        chord[((2 * column + 1).cmp(&keys(map)) as i8 + 1) as usize] = 1;
    }
    Note {
        time,
        end: time,
        place: grid.place(time),
        line: object.line,
        reason: if object.shape == Shape::Circle { Reason::Circle } else { Reason::ShortSlider },
        sounds: map.edge_sounds(object, 0),
        volume: 100,
        starts_combo: object.starts_combo && map.mode != Mode::Mania,
        spot: [object.position.x as i16, object.position.y as i16],
        chord,
        is_needed: false,
        is_in_fight: false,
        lane: Lane::Ground,
        lane_cause: LaneCause::Colour,
        is_dual: false,
        is_against_sheet: false,
        look: Look::Staple,
    }
}

/// In mania.
pub(super) fn keys(map: &Beatmap) -> i32 {
    ((map.circle_size + 0.5) as i32).clamp(1, 64)
}

fn edge_note(map: &Beatmap, grid: &Grid, object: &HitObject, edge: u16, reason: Reason) -> Note {
    let time = whole_ms(object.edge_time(edge));
    let spot = if edge % 2 == 1 { object.far_point } else { object.position };
    let (place, sounds, spot) =
        (grid.place(time), map.edge_sounds(object, edge), [spot.x as i16, spot.y as i16]);
    Note { time, end: time, place, reason, sounds, spot, starts_combo: false, ..head(map, grid, object) }
}

/// Repeats against a held slider, and the edges of any other that are heard as notes of their own. The slider's
/// head is the last of `notes`, and `rest` follows its tail.
fn add_slider_edges(
    map: &Beatmap,
    grid: &Grid,
    manner: Manner,
    slider: &HitObject,
    rest: Span,
    notes: &mut Vec<Note>,
) {
    let head = notes[notes.len() - 1];
    let span = (whole_ms(slider.end) - head.time) / slider.spans.into();
    let (last_edge, reason) = if head.is_held() {
        let is_playable = manner.pace_against_sheets().is_some_and(|pace| span >= pace);
        (if is_playable { slider.spans - 1 } else { 0 }, Reason::Repeat)
    } else if manner < Manner::Hard
        && span.min(rest) >= manner.shortest_tone() * 3 / 5
        && span * 4 >= head.place.beat * 3
    {
        (slider.spans, Reason::Tail)
    } else {
        let tail = map.edge_sounds(slider, slider.spans);
        let is_tail_accented = tail.has(Sounds::CLAP.with(Sounds::FINISH)) && tail != head.sounds;
        let is_heard = slider.spans > 1 || (is_tail_accented && span >= FASTEST_REPEAT * 2);
        (if is_heard && span >= manner.fastest_pace() { slider.spans } else { 0 }, Reason::SliderEdge)
    };
    if span >= FASTEST_REPEAT && slider.spans <= MOST_PLAYED_SPANS {
        notes.extend((1..=last_edge).map(|edge| edge_note(map, grid, slider, edge, reason)));
    }
}

/// Mappers switch kiai off on the crash, and often end a slider or a spinner there, or start a spinner.
fn add_crashes(map: &Beatmap, grid: &Grid, notes: &mut Vec<Note>) {
    /// More objects than this do not overlap in a playable map.
    const LOOK_BACK: usize = 10;
    let reach = CRASH.ms() as f64;
    for kiai in bosses::long_sections(map) {
        let started = map.objects.partition_point(|object| object.time <= kiai.end + reach);
        let near = map.objects[started.saturating_sub(LOOK_BACK)..started].iter().rev();
        let mut edges = near.flat_map(|object| [(object, 0), (object, object.spans)]);
        let crash = edges.find(|(object, edge)| (object.edge_time(*edge) - kiai.end).abs() <= reach);
        let unplayed = crash.filter(|(object, edge)| *edge > 0 || object.shape == Shape::Spinner);
        notes.extend(unplayed.map(|(object, edge)| edge_note(map, grid, object, edge, Reason::Crash)));
    }
}

fn read_volumes(notes: &mut [Note], timing: &Timing) {
    let (mut styles, mut current) = (timing.styles.iter().peekable(), timing.styles.first());
    for note in notes {
        let heard_at = note.time.ms() as f64 + Timing::SOUND_LENIENCY_MS;
        while let Some(style) = styles.next_if(|style| style.time <= heard_at) {
            current = Some(style);
        }
        note.volume = current.map_or(100, |style| style.volume);
    }
}
