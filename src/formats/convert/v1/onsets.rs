//! The first pass: the moments at which the player presses, taken from the source objects.

use super::level::Level;
use crate::base::time::{SongTime, Span};
use crate::engine::chart::{Chart, Kind, Lane, Object, PerLane, Variant};
use crate::engine::fair;
use crate::formats::convert::beats::{Strength, strength};
use crate::formats::convert::reason::{LaneReason, Reason};
use crate::formats::convert::{Origin, Placed};
use crate::formats::osu::beatmap::{
    Beatmap, HitObject, Interval, Mode, Point, Shape, Sounds, Timing, whole_ms,
};

/// A slider this long is always held.
const LONG_SLIDER: Span = Span::from_ms(290);
/// A shorter one is held from this length, if it is also most of a beat.
const SHORT_SLIDER: Span = Span::from_ms(200);
/// Repeats faster than this are a buzz, not a rhythm.
const FASTEST_REPEAT: Span = Span::from_ms(70);
/// A slider with more spans is a roll, and simply held.
const MOST_PLAYED_SPANS: u16 = 16;
/// Keeps the chart within its own limit, whatever the map.
const MOST_ADDED_ONSETS: usize = 200_000;
/// Mania notes closer than this are reduced to the one on the stronger beat.
const DENSEST_MANIA: Span = Span::from_ms(45);
/// Notes this close are meant as one chord.
const CHORD_SPREAD: Span = Span::from_ms(12);
/// Stands for the rest before the first onset and after the last.
const ENDLESS: Span = Span::LIMIT;

/// One moment of pressing, in one lane or in both. Later passes fill in how.
#[derive(Clone, Copy, Debug)]
pub(super) struct Onset {
    pub time: SongTime,
    /// Where it is let go; `time` unless it is held.
    pub end: SongTime,
    /// The time since the onset before, and until the one after.
    pub before: Span,
    pub after: Span,
    pub beat: Span,
    pub strength: Strength,
    pub line: u32,
    pub sounds: Sounds,
    pub position: Point,
    pub starts_combo: bool,
    pub is_quiet: bool,
    pub is_kiai: bool,
    /// In mania, the notes of its chord in each half, and the longest hold among them.
    pub halves: PerLane<Half>,
    /// In mania, whether it is what is left of a roll across both halves.
    pub is_roll: bool,
    pub starts_phrase: bool,
    pub lane: Lane,
    pub lane_reason: LaneReason,
    /// The `end` of a press at the same time in the other lane.
    pub twin: Option<SongTime>,
    pub variant: Variant,
    pub is_ghost: bool,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Half {
    pub notes: u8,
    pub hold_ms: u32,
}

impl Half {
    pub fn hold(self) -> Span {
        Span::from_ms(self.hold_ms.into())
    }
}

impl Onset {
    pub fn is_held(&self) -> bool {
        self.end > self.time
    }

    pub fn is_single_tap(&self) -> bool {
        !self.is_held() && self.twin.is_none()
    }

    pub fn chord_size(&self) -> u8 {
        self.halves.air.notes.saturating_add(self.halves.ground.notes)
    }

    pub fn room(&self) -> Span {
        self.before.min(self.after)
    }

    /// When both of its lanes have been let go.
    pub fn last_end(&self) -> SongTime {
        self.twin.map_or(self.end, |twin| twin.max(self.end))
    }

    pub fn put(&mut self, lane: Lane, reason: LaneReason) {
        (self.lane, self.lane_reason) = (lane, reason);
    }

    fn absorb(&mut self, other: &Self) {
        self.sounds = self.sounds.with(other.sounds);
        self.starts_combo |= other.starts_combo;
        if other.is_held() && other.end > self.end {
            (self.end, self.reason) = (other.end, other.reason);
        }
        for lane in Lane::BOTH {
            let (half, more) = (&mut self.halves[lane], other.halves[lane]);
            *half = Half {
                notes: half.notes.saturating_add(more.notes),
                hold_ms: half.hold_ms.max(more.hold_ms),
            };
        }
    }
}

/// Sorted, and far enough apart to be played in turns by the two lanes.
pub(super) fn collect(map: &Beatmap, song: &Chart, level: Level) -> Vec<Onset> {
    let mut onsets = Vec::with_capacity(map.objects.len() + map.objects.len() / 8);
    for object in map.objects.iter().filter(|object| object.shape != Shape::Spinner) {
        let head = head(map, song, object);
        onsets.push(head);
        let has_rhythm = object.shape == Shape::Slider && matches!(map.mode, Mode::Standard | Mode::Catch);
        if has_rhythm && onsets.len() < map.objects.len() + MOST_ADDED_ONSETS {
            add_slider_edges(map, song, level, object, &head, &mut onsets);
        }
    }
    if !onsets.is_sorted_by_key(|onset| onset.time) {
        onsets.sort_by_key(|onset| onset.time);
    }
    thin(&mut onsets, if map.mode == Mode::Mania { DENSEST_MANIA } else { fair::LANE_CHANGE_GAP });
    for index in 1..onsets.len() {
        let gap = onsets[index].time - onsets[index - 1].time;
        (onsets[index - 1].after, onsets[index].before) = (gap, gap);
    }
    mark_mood(&mut onsets, &map.timing);
    onsets
}

fn head(map: &Beatmap, song: &Chart, object: &HitObject) -> Onset {
    let time = whole_ms(object.time);
    let (tempo, length) = (song.timing_at(time), whole_ms(object.end) - time);
    let is_held = match (object.shape, map.mode) {
        (Shape::Slider, Mode::Standard | Mode::Catch) => {
            length >= LONG_SLIDER
                || (length >= SHORT_SLIDER && object.spans == 1 && length * 3 >= tempo.beat() * 2)
        }
        _ => length >= fair::SHORTEST_SHEET,
    };
    let hold = if is_held { length } else { Span::ZERO };
    let mut halves = PerLane::default();
    if map.mode == Mode::Mania {
        for &lane in lanes_of_column(object.position.x, map.circle_size) {
            halves[lane] = Half { notes: 1, hold_ms: hold.ms() as u32 };
        }
    }
    Onset {
        time,
        end: time + hold,
        before: ENDLESS,
        after: ENDLESS,
        beat: tempo.beat(),
        strength: strength(tempo, time),
        line: object.line,
        sounds: map.edge_sounds(object, 0),
        position: object.position,
        starts_combo: object.starts_combo,
        is_quiet: false,
        is_kiai: false,
        halves,
        is_roll: false,
        starts_phrase: false,
        lane: Lane::Ground,
        lane_reason: LaneReason::PlainSound,
        twin: None,
        variant: Variant::Small,
        is_ghost: false,
        reason: match object.shape {
            _ if is_held => Reason::Held,
            Shape::Circle => Reason::Circle,
            _ => Reason::ShortSlider,
        },
    }
}

/// The half that a mania column is in. The middle one of an odd number is in neither.
fn lanes_of_column(x: f32, circle_size: f64) -> &'static [Lane] {
    let keys = ((circle_size + 0.5) as i32).clamp(1, 64);
    let column = ((x * keys as f32 / 512.0) as i32).clamp(0, keys - 1);
    match (2 * column + 1).cmp(&keys) {
        std::cmp::Ordering::Less => &[Lane::Air],
        std::cmp::Ordering::Equal => &[],
        std::cmp::Ordering::Greater => &[Lane::Ground],
    }
}

/// Repeats against a held slider, and the edges of a short one that are heard as notes of their own.
fn add_slider_edges(
    map: &Beatmap,
    song: &Chart,
    level: Level,
    slider: &HitObject,
    head: &Onset,
    onsets: &mut Vec<Onset>,
) {
    let span = (whole_ms(slider.end) - head.time) / slider.spans.into();
    let (last_edge, reason) = if head.is_held() {
        let is_playable = level.pace_against_sheets().is_some_and(|pace| span >= pace);
        (if is_playable { slider.spans - 1 } else { 0 }, Reason::Repeat)
    } else {
        let tail = map.edge_sounds(slider, slider.spans);
        let is_tail_accented = tail.has(Sounds::CLAP.with(Sounds::FINISH)) && tail != head.sounds;
        let is_heard = slider.spans > 1 || (is_tail_accented && span >= FASTEST_REPEAT * 2);
        (if is_heard && level > Level::Easy { slider.spans } else { 0 }, Reason::SliderEdge)
    };
    if span < FASTEST_REPEAT || slider.spans > MOST_PLAYED_SPANS {
        return;
    }
    onsets.extend((1..=last_edge).map(|edge| {
        let time = whole_ms(slider.edge_time(edge));
        Onset {
            time,
            end: time,
            strength: strength(song.timing_at(time), time),
            sounds: map.edge_sounds(slider, edge),
            position: if edge % 2 == 1 { slider.far_point } else { slider.position },
            starts_combo: false,
            reason,
            ..*head
        }
    }));
}

/// Merges chords, and of two onsets closer than `closest` keeps the one on the stronger beat.
fn thin(onsets: &mut Vec<Onset>, closest: Span) {
    let weight =
        |onset: &Onset| (!matches!(onset.reason, Reason::Repeat | Reason::SliderEdge), onset.strength);
    onsets.dedup_by(|next, kept| {
        let gap = next.time - kept.time;
        if gap <= CHORD_SPREAD {
            kept.absorb(next);
        } else if gap < closest {
            let is_in = |lane: Lane| kept.halves[lane].notes > 0 || next.halves[lane].notes > 0;
            let is_roll = kept.is_roll || Lane::BOTH.into_iter().all(is_in);
            if weight(next) > weight(kept) {
                *kept = *next;
            }
            kept.is_roll = is_roll;
        }
        gap < closest
    });
}

/// Notes which onsets are in kiai, and which are under three fifths as loud as the map's loud passages.
fn mark_mood(onsets: &mut [Onset], timing: &Timing) {
    let [start, end] =
        [onsets.first(), onsets.last()].map(|onset| onset.map_or(0.0, |onset| onset.time.ms() as f64));
    let loud = timing.loud_volume(Interval { start, end });
    let mut styles = timing.styles.iter().peekable();
    let mut current = timing.styles.first();
    for onset in onsets {
        let heard_at = onset.time.ms() as f64 + Timing::SOUND_LENIENCY_MS;
        while let Some(style) = styles.next_if(|style| style.time <= heard_at) {
            current = Some(style);
        }
        onset.is_kiai = current.is_some_and(|style| style.is_kiai);
        onset.is_quiet = current.is_some_and(|style| u32::from(style.volume) * 5 < u32::from(loud) * 3);
    }
}

/// The minions, ghosts and sheets that the onsets have become, in order of time.
pub(super) fn presses(onsets: &[Onset]) -> Vec<Placed> {
    let mut placed = Vec::with_capacity(onsets.len() + onsets.len() / 2);
    for onset in onsets {
        let is_orb = onset.twin.is_some() && onset.last_end() == onset.time;
        let lane_reason = onset.twin.is_none().then_some(onset.lane_reason);
        let origin = Origin { lane: lane_reason, ..Origin::new(onset.line, onset.reason) };
        for lane in Lane::BOTH {
            let kind = match if lane == onset.lane { Some(onset.end) } else { onset.twin } {
                None => continue,
                Some(end) if end > onset.time => Kind::NoteSheet { lane, end },
                Some(_) if onset.is_ghost => Kind::Ghost { lane },
                Some(_) => Kind::Minion { lane, variant: if is_orb { Variant::Orb } else { onset.variant } },
            };
            placed.push(Placed { object: Object::new(onset.time, kind), origin });
        }
    }
    placed
}
