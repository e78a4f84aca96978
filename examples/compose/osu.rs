//! Writes a map as an osu! standard `.osu` file.

use crate::notation::{BAR, BEAT};
use crate::score::{Mood, Song};

pub const WHISTLE: u8 = 2;
pub const FINISH: u8 = 4;
pub const CLAP: u8 = 8;
pub const PLAYFIELD_WIDTH: i32 = 512;
/// How far a slider travels in a step, in osu! pixels.
const SLIDER_SPEED: u32 = 20;
/// osu! maps are timed this much ahead of their audio, and the game expects the same of ours.
const LATENCY_MS: f64 = 20.0;

pub struct Map {
    pub version: &'static str,
    pub overall_difficulty: u32,
    pub objects: Vec<Object>,
    /// First step, last step and text of each lesson.
    pub hints: Vec<(u32, u32, &'static str)>,
}

pub struct Object {
    pub step: u32,
    pub x: i32,
    pub y: i32,
    pub shape: Shape,
    pub sound: u8,
    pub new_combo: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Circle,
    Slider { steps: u32, spans: u32 },
    Spinner { steps: u32 },
}

impl Shape {
    pub fn steps(self) -> u32 {
        match self {
            Self::Circle => 0,
            Self::Slider { steps, .. } | Self::Spinner { steps } => steps,
        }
    }
}

/// The map time of a step.
pub fn time(song: &Song, step: u32) -> i64 {
    (song.seconds(step) * 1000.0 - LATENCY_MS).round() as i64
}

pub fn text(song: &Song, map: &Map) -> String {
    let Song { title, tags, .. } = song;
    let Map { version, overall_difficulty, .. } = map;
    let chorus = song.timeline().find(|(_, section)| section.mood == Mood::Chorus);
    let preview = time(song, chorus.map_or(0, |(start, _)| start));
    let slider_multiplier = f64::from(SLIDER_SPEED * BEAT) / 100.0;
    let approach_rate = overall_difficulty + 1;
    let (events, timing) = (events(song, map).join("\n"), timing(song).join("\n"));
    let objects: String = map.objects.iter().map(|object| object_line(song, object)).collect();
    format!(
        "osu file format v14

[General]
AudioFilename: song.ogg
AudioLeadIn: 0
PreviewTime: {preview}
Countdown: 0
SampleSet: Normal
StackLeniency: 0.7
Mode: 0
LetterboxInBreaks: 0
WidescreenStoryboard: 1

[Metadata]
Title:{title}
TitleUnicode:{title}
Artist:Beatlane
ArtistUnicode:Beatlane
Creator:Beatlane
Version:{version}
Source:Beatlane
Tags:{tags}
BeatmapID:0
BeatmapSetID:-1

[Difficulty]
HPDrainRate:{overall_difficulty}
CircleSize:4
OverallDifficulty:{overall_difficulty}
ApproachRate:{approach_rate}
SliderMultiplier:{slider_multiplier}
SliderTickRate:1

[Events]
0,0,\"background.jpg\",0,0
{events}

[TimingPoints]
{timing}

[HitObjects]
{objects}"
    )
}

fn events(song: &Song, map: &Map) -> Vec<String> {
    let rests = song.timeline().filter(|(_, section)| section.mood == Mood::Rest);
    let breaks = rests.map(|(start, section)| {
        format!("2,{},{}", time(song, start + BEAT), time(song, start + section.steps() - BAR))
    });
    let hints = map
        .hints
        .iter()
        .map(|&(start, end, text)| format!("//hint,{},{},{text}", time(song, start), time(song, end)));
    breaks.chain(hints).collect()
}

fn timing(song: &Song) -> Vec<String> {
    let point = |(start, mood): (u32, Mood)| {
        let first = start == 0;
        let beat_length = if first { 60_000.0 / song.bpm } else { -100.0 };
        let (sample_set, volume) = match mood {
            Mood::Calm | Mood::Rest => (2, 35),
            Mood::Verse => (1, 65),
            Mood::Build | Mood::Ending => (1, 75),
            Mood::Chorus => (1, 85),
        };
        let (uninherited, kiai) = (u8::from(first), u8::from(mood == Mood::Chorus));
        format!("{},{beat_length},4,{sample_set},0,{volume},{uninherited},{kiai}", time(song, start))
    };
    let mut moods: Vec<_> = song.timeline().map(|(start, section)| (start, section.mood)).collect();
    moods.dedup_by_key(|(_, mood)| *mood);
    moods.into_iter().map(point).collect()
}

fn object_line(song: &Song, &Object { step, x, y, shape, sound, new_combo }: &Object) -> String {
    let (start, combo) = (time(song, step), if new_combo { 4 } else { 0 });
    match shape {
        Shape::Circle => format!("{x},{y},{start},{},{sound},0:0:0:0:\n", 1 + combo),
        Shape::Spinner { steps } => {
            format!("256,192,{start},12,{sound},{},0:0:0:0:\n", time(song, step + steps))
        }
        Shape::Slider { steps, spans } => {
            let length = (steps / spans * SLIDER_SPEED) as i32;
            let end = if x < PLAYFIELD_WIDTH / 2 { x + length } else { x - length };
            let (edge_sounds, edge_sets) = ("|0".repeat(spans as usize), "|0:0".repeat(spans as usize));
            let path = format!("L|{end}:{y},{spans},{length}");
            format!("{x},{y},{start},{},0,{path},{sound}{edge_sounds},0:0{edge_sets},0:0:0:0:\n", 2 + combo)
        }
    }
}
