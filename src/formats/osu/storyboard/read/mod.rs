//! Reads the events in the text of a map and of its `.osb` file. A bad line is skipped with a warning.

mod commands;
mod draft;

use std::collections::HashMap;

use super::condition::Condition;
use super::fields::{self, Fault, Fields, quote};
use super::sprite::{Frames, Sprite};
use super::timeline::Script;
use super::variables::Variables;
use super::{Layer, Sample};
use crate::base::diagnostic::Warning;
use crate::base::time::{SongTime, Span};
use crate::formats::osu::beatmap::{Section, format_version, is_video, plain_row};
use draft::{Draft, Group};

const MOST_SPRITES: usize = 250_000;
/// Changes of one property, animation frames and samples, all together.
const MOST_STEPS: usize = 6_000_000;
const MOST_FRAMES: usize = 10_000;
const MOST_FILES: usize = 250_000;
const LONGEST_PATH: usize = 512;
const LONGEST_LINE: usize = 1 << 20;
const MOST_CONDITIONS: usize = 1000;
const MOST_WARNINGS: usize = 100;

#[derive(Clone, Copy)]
enum Event {
    Background,
    Video,
    Sprite,
    Sample,
    Animation,
    Unused,
}

// Each list is in the order of the numbers that may stand for the names.
const EVENTS: [(&str, Event); 7] = [
    ("Background", Event::Background),
    ("Video", Event::Video),
    ("Break", Event::Unused),
    ("Colour", Event::Unused),
    ("Sprite", Event::Sprite),
    ("Sample", Event::Sample),
    ("Animation", Event::Animation),
];
const LAYERS: [(&str, Layer); 5] = [
    ("Background", Layer::Background),
    ("Fail", Layer::Fail),
    ("Pass", Layer::Pass),
    ("Foreground", Layer::Foreground),
    ("Overlay", Layer::Overlay),
];
const ORIGINS: [(&str, [f32; 2]); 10] = [
    ("TopLeft", [0.0, 0.0]),
    ("Centre", [0.5, 0.5]),
    ("CentreLeft", [0.0, 0.5]),
    ("TopRight", [1.0, 0.0]),
    ("BottomCentre", [0.5, 1.0]),
    ("TopCentre", [0.5, 0.0]),
    ("Custom", [0.0, 0.0]),
    ("CentreRight", [1.0, 0.5]),
    ("BottomLeft", [0.0, 1.0]),
    ("BottomRight", [1.0, 1.0]),
];

/// Gives each file one number, however its path is spelt.
#[derive(Default)]
pub(super) struct Paths {
    pub list: Vec<String>,
    numbers: HashMap<String, usize>,
}

impl Paths {
    fn number(&mut self, path: &str) -> Result<usize, Fault> {
        if path.len() > LONGEST_PATH {
            return Err(format!("a path may be {LONGEST_PATH} bytes long"));
        }
        let path = path.split(['\\', '/']).filter(|part| !part.is_empty()).collect::<Vec<_>>().join("/");
        let key = path.to_lowercase();
        if self.list.len() == MOST_FILES && !self.numbers.contains_key(&key) {
            return Err(format!("a storyboard may name {MOST_FILES} files"));
        }
        Ok(*self.numbers.entry(key).or_insert_with(|| {
            self.list.push(path);
            self.list.len() - 1
        }))
    }
}

/// Read the map first and its `.osb` file second, which then draws on top within each layer.
#[derive(Default)]
pub(crate) struct Reader {
    pub(super) images: Paths,
    pub(super) sounds: Paths,
    videos: Paths,
    pub(super) background: Option<usize>,
    pub(super) widescreen: bool,
    pub(super) sprites: Vec<Sprite>,
    pub(super) samples: Vec<Sample>,
    pub(super) conditions: Vec<Condition>,
    /// None after an event that takes no commands or was skipped; its commands are then passed over.
    draft: Option<Draft>,
    steps: usize,
    /// The map's, which holds for its `.osb` file too.
    format: Option<u32>,
}

impl Reader {
    /// Of the images and of the sounds.
    pub fn file_names(&self) -> (&[String], &[String]) {
        (&self.images.list, &self.sounds.list)
    }

    /// osu! plays them, and the game does not.
    pub fn video_names(&self) -> &[String] {
        &self.videos.list
    }

    /// Adds one file's events, and returns the warnings about it.
    pub fn read(&mut self, text: &str) -> Vec<Warning> {
        let (mut section, mut variables) = (Section::Preamble, Variables::for_file(text));
        let (mut warnings, mut unreported) = (Vec::new(), 0);
        for (line, number) in text.lines().flat_map(|line| line.split('\r')).zip(1..) {
            let content = line.trim();
            if content.is_empty() || content.starts_with("//") {
                continue;
            }
            if let Some(next) = Section::of_heading(content.as_bytes()) {
                section = next;
                continue;
            }
            let outcome = match section {
                Section::Events => self.row(line, &mut variables),
                Section::Variables => variables.define(content),
                Section::General => {
                    self.setting(content);
                    Ok(())
                }
                Section::Preamble => {
                    self.format = self.format.or_else(|| format_version(content.as_bytes()));
                    Ok(())
                }
                _ => Ok(()),
            };
            match outcome {
                Ok(()) => {}
                Err(_) if warnings.len() == MOST_WARNINGS => unreported += 1,
                Err(fault) => {
                    warnings.push(Warning::at_line(number, format!("{fault}; the line is skipped")))
                }
            }
        }
        self.close_sprite();
        if unreported > 0 {
            warnings.push(Warning::whole_file(format!("{unreported} more storyboard lines are skipped")));
        }
        warnings
    }

    fn setting(&mut self, line: &str) {
        if let Some((key, value)) = line.split_once(':')
            && key.trim().eq_ignore_ascii_case("WidescreenStoryboard")
        {
            self.widescreen = value.trim().starts_with('1');
        }
    }

    fn row(&mut self, line: &str, variables: &mut Variables) -> Result<(), Fault> {
        const INDENT: [char; 3] = [' ', '_', '\t'];
        let expanded = match line.len() {
            ..=LONGEST_LINE => variables.expand(line),
            _ => Err(format!("a line may be {} MiB long", LONGEST_LINE >> 20)),
        };
        let expanded = expanded.inspect_err(|_| {
            if !line.starts_with(INDENT) {
                self.close_sprite();
            }
        })?;
        let content = expanded.trim_start_matches(INDENT);
        let depth = expanded.len() - content.len();
        // A spreadsheet may have changed the separators.
        let first_cell = content.split(',').next().unwrap_or_default();
        let plain = first_cell.contains([';', '\t']).then(|| plain_row(content.as_bytes())).flatten();
        let content = plain.as_deref().map_or(content.into(), String::from_utf8_lossy);
        self.cells(&content, depth)
    }

    fn cells(&mut self, content: &str, depth: usize) -> Result<(), Fault> {
        if content.trim_start_matches(',').is_empty() {
            return Ok(());
        }
        if depth > 0 && !starts_event(content) {
            return self.command(Fields::of(content), depth > 1);
        }
        self.close_sprite();
        self.event(Fields::of(content))
    }

    fn close_sprite(&mut self) {
        self.sprites.extend(self.draft.take().map(Draft::finish));
    }

    fn spend(&mut self, steps: usize) -> Result<(), Fault> {
        self.steps += steps;
        if self.steps > MOST_STEPS {
            Err(format!("a storyboard may have {MOST_STEPS} steps"))
        } else {
            Ok(())
        }
    }

    fn event(&mut self, mut fields: Fields) -> Result<(), Fault> {
        match fields.choice("event", &EVENTS)? {
            event @ (Event::Background | Event::Video) => {
                fields.optional_text();
                match fields.optional_text() {
                    Some(path) if matches!(event, Event::Video) && is_video(path) => {
                        _ = self.videos.number(path)
                    }
                    Some(path) => self.background = Some(self.images.number(path)?),
                    None => {}
                }
            }
            Event::Sprite => self.sprite(fields, false)?,
            Event::Animation => self.sprite(fields, true)?,
            Event::Sample => {
                self.spend(1)?;
                let (time, layer) = (fields.time("time")?, fields.choice("layer", &LAYERS)?);
                let sound = self.sounds.number(fields.text("file name")?)?;
                let volume = fields.optional_number("volume")?.map_or(1.0, |percent| percent as f32 / 100.0);
                self.samples.push(Sample { time, sound, volume: volume.clamp(0.0, 1.0), layer });
            }
            Event::Unused => {}
        }
        Ok(())
    }

    fn sprite(&mut self, mut fields: Fields, animated: bool) -> Result<(), Fault> {
        if self.sprites.len() == MOST_SPRITES {
            return Err(format!("a storyboard may have {MOST_SPRITES} sprites"));
        }
        let (layer, origin) = (fields.choice("layer", &LAYERS)?, fields.choice("origin", &ORIGINS)?);
        let path = fields.text("file name")?;
        let position = [fields.number("x position")? as f32, fields.number("y position")? as f32];
        let frames = if animated {
            self.frames(path, fields)?
        } else {
            Frames { images: [self.images.number(path)?].into(), delay: Span::ZERO, loops: false }
        };
        let (script, triggers) = (Script::default(), Vec::new());
        self.draft =
            Some(Draft::new(Sprite { layer, origin, position, frames, script, scripted: None, triggers }));
        Ok(())
    }

    /// `spark.png` stands for `spark0.png`, `spark1.png` and so on.
    fn frames(&mut self, path: &str, mut fields: Fields) -> Result<Frames, Fault> {
        /// Naming a frame costs about as much as this many commands.
        const STEPS_PER_FRAME: usize = 4;
        let count = fields.number("frame count")? as usize;
        if !(1..=MOST_FRAMES).contains(&count) {
            return Err(format!("an animation has from 1 to {MOST_FRAMES} frames"));
        }
        self.spend(count * STEPS_PER_FRAME)?;
        let mut delay_ms = fields.number("frame delay")?;
        if self.format.is_some_and(|format| format < 6) {
            // Early osu! counted the delay in its own drawn frames.
            delay_ms = (0.015 * delay_ms).round_ties_even() * 1.186 * 1000.0 / 60.0;
        }
        let delay = fields::time(delay_ms) - SongTime::ZERO;
        let loops = fields.choice("loop type", &[("LoopForever", true), ("LoopOnce", false)]).unwrap_or(true);
        let (stem, extension) = path.split_at(path.rfind('.').unwrap_or(path.len()));
        let images = (0..count).map(|frame| self.images.number(&format!("{stem}{frame}{extension}")));
        Ok(Frames { images: images.collect::<Result<_, _>>()?, delay, loops })
    }

    fn command(&mut self, mut fields: Fields, nested: bool) -> Result<(), Fault> {
        let Some(letters) = fields.optional_text().filter(|_| self.draft.is_some()) else { return Ok(()) };
        let group = match letters {
            "L" => loop_group(fields),
            "T" => self.trigger_group(fields),
            _ => {
                let commands = commands::read(letters, fields)?;
                self.spend(commands.len())?;
                if let Some(draft) = &mut self.draft {
                    draft.add(commands, nested);
                }
                return Ok(());
            }
        };
        self.draft.as_mut().map_or(Ok(()), |draft| draft.open_group(group))
    }

    fn trigger_group(&mut self, mut fields: Fields) -> Result<Group, Fault> {
        let name = fields.text("trigger")?;
        let wanted = Condition::named(name).ok_or_else(|| format!("{} is no known trigger", quote(name)))?;
        let start = fields.optional_number("start time")?.map_or(SongTime::DAWN, fields::time);
        let end = fields.optional_number("end time")?.map_or(SongTime::DUSK, fields::time);
        let group = fields.optional_number("group")?.unwrap_or(0.0) as i64;
        let known = &mut self.conditions;
        let condition = known.iter().position(|&condition| condition == wanted).unwrap_or(known.len());
        if condition == MOST_CONDITIONS {
            return Err(format!("a storyboard may have {MOST_CONDITIONS} kinds of trigger"));
        }
        known.extend((condition == known.len()).then_some(wanted));
        Ok(Group::Trigger { condition, window: (start, end), group })
    }
}

fn loop_group(mut fields: Fields) -> Result<Group, Fault> {
    Ok(Group::Loop { start: fields.time("start time")?, rounds: fields.number("loop count")? as i64 })
}

/// Commands are one or two letters, so a stray space before anything else does not make it one.
fn starts_event(content: &str) -> bool {
    let first = content.split(',').next().unwrap_or_default();
    first.parse::<u8>().is_ok() || EVENTS.iter().any(|(name, _)| name.eq_ignore_ascii_case(first))
}
