//! Neon Overdrive's storyboard: a night sky that follows the score. It keeps above the lanes or
//! behind the skyline, and nothing in it moves the way that objects do.

use std::path::Path;
use std::process::Command;

use crate::dsp::Noise;
use crate::notation::{BAR, BEAT};
use crate::osu::time;
use crate::output::{self, Result};
use crate::score::{Mood, Note, Song, Track};

pub const FOLDER: &str = "neon-overdrive";

const IMAGES: [(&str, &str); 10] = [
    ("airship", include_str!("airship.svg")),
    ("beam", include_str!("beam.svg")),
    ("comet", include_str!("comet.svg")),
    ("dial", include_str!("dial.svg")),
    ("glow", include_str!("glow.svg")),
    ("meter", include_str!("meter.svg")),
    ("sky", include_str!("sky.svg")),
    ("spark", include_str!("spark.svg")),
    ("sun", include_str!("sun.svg")),
    ("title", include_str!("title.svg")),
];
const COLOURS: &str = "$cyan=63,216,255\n$pink=255,110,190\n$violet=150,110,255\n";
/// The left edge and the width of a 16:9 screen, in storyboard units.
const LEFT: i32 = -107;
const WIDTH: i32 = 854;
const SUN: (i32, i32) = (320, 190);
/// Long enough to cover any lead-in and the results.
const MARGIN_MS: i64 = 10_000;

pub fn write(song: &Song, score: &[Note], folder: &Path) -> Result {
    for (name, svg) in IMAGES {
        let png = output::filter(Command::new("rsvg-convert"), "librsvg2-bin", svg.as_bytes())?;
        output::write(&folder.join(format!("sb/{name}.png")), &png)?;
    }
    let (start, end) = (-MARGIN_MS, time(song, song.steps()) + MARGIN_MS);
    let mut script = Script { song, score, start, end, text: String::new() };
    script.sky();
    script.searchlights();
    script.sun();
    script.meters();
    script.melody();
    script.passers_by();
    script.reactions();
    let text = format!("[Variables]\n{COLOURS}\n[Events]\n{}", script.text);
    // osu! looks for "artist - title (creator).osb", and bundled files have lower-case names.
    let name = format!("beatlane - {} (beatlane).osb", song.title.to_lowercase());
    output::write(&folder.join(name), text.as_bytes())
}

struct Script<'a> {
    song: &'a Song,
    score: &'a [Note],
    start: i64,
    end: i64,
    text: String,
}

macro_rules! command {
    ($script:ident, $($format:tt)*) => {{
        let line = format!($($format)*);
        $script.text += &format!(" {line}\n");
    }};
}

impl Script<'_> {
    fn at(&self, step: u32) -> i64 {
        time(self.song, step)
    }

    fn ms(&self, steps: u32) -> i64 {
        self.at(steps) - self.at(0)
    }

    /// The first step and the end of each section in a mood.
    fn sections(&self, mood: Mood) -> Vec<(u32, u32)> {
        let matching = self.song.timeline().filter(|(_, section)| section.mood == mood);
        matching.map(|(start, section)| (start, start + section.steps())).collect()
    }

    fn sprite(&mut self, layer: &str, origin: &str, image: &str, (x, y): (i32, i32)) {
        self.text += &format!("Sprite,{layer},{origin},\"sb\\{image}.png\",{x},{y}\n");
    }

    /// An additive sprite in one colour, from `start`.
    fn light(&mut self, origin: &str, image: &str, position: (i32, i32), colour: &str, start: i64) {
        self.sprite("Foreground", origin, image, position);
        command!(self, "C,0,{start},,{colour}");
        command!(self, "P,0,{start},,A");
    }

    fn fade_in_and_out(&mut self, start: i64, end: i64, opacity: f32) {
        let fade = self.ms(2 * BEAT);
        command!(self, "F,0,{start},{},0,{opacity}", start + fade);
        command!(self, "F,0,{},{end},{opacity},0", end - fade);
    }

    fn sky(&mut self) {
        let (start, end) = (self.start, self.end);
        self.text += "Sprite,Background,Centre,\"background.jpg\",320,240\n";
        self.sprite("Background", "Centre", "sky", (320, 240));
        command!(self, "V,0,{start},{end},480,1");
        let mut noise = Noise::new(7);
        for _ in 0..36 {
            let [x, y, size, pace] = [(); 4].map(|()| noise.sample().abs());
            let position = (LEFT + (x * WIDTH as f32) as i32, 20 + (y * 160.0) as i32);
            let twinkle = 900 + (pace * 1400.0) as i64;
            self.sprite("Background", "Centre", "spark", position);
            command!(self, "S,0,{start},,{:.2}", 0.08 + 0.16 * size);
            command!(self, "L,{start},{}", (end - start) / (2 * twinkle) + 1);
            command!(self, " F,17,0,{twinkle},0.25,0.9,0.25");
        }
    }

    fn searchlights(&mut self) {
        let sweep = self.ms(2 * BAR);
        for ((first, _), (_, last)) in self.sections(Mood::Build).into_iter().zip(self.sections(Mood::Chorus))
        {
            let (start, end) = (self.at(first + 4 * BAR), self.at(last + BAR));
            for (x, colour, lean) in
                [(-20, "$cyan", 0.5), (140, "$pink", -0.4), (500, "$pink", 0.4), (660, "$cyan", -0.5)]
            {
                self.light("BottomCentre", "beam", (x, 330), colour, start);
                command!(self, "S,0,{start},,2.1");
                self.fade_in_and_out(start, end, 0.9);
                command!(self, "L,{start},{}", (end - start) / (2 * sweep) + 1);
                command!(self, " R,17,0,{sweep},{lean},{},{lean}", -lean);
            }
        }
    }

    /// It rises through each build, wears a turning dial in the chorus, and sets afterwards.
    fn sun(&mut self) {
        let (start, end, (x, high)) = (self.start, self.end, SUN);
        let (low, bar) = (high + 60, self.ms(BAR));
        for (first, last) in self.sections(Mood::Chorus) {
            let (from, to) = (self.at(first), self.at(last));
            for (scale, colour, turn) in [(0.78, "$pink", 3), (0.95, "$cyan", -2)] {
                self.light("Centre", "dial", SUN, colour, from);
                self.fade_in_and_out(from, to, 1.0);
                command!(self, "R,0,{from},{to},0,{turn}");
                for step in (first..last).step_by(BAR as usize) {
                    command!(
                        self,
                        "S,7,{},{},{:.2},{scale}",
                        self.at(step),
                        self.at(step + BAR),
                        scale + 0.05
                    );
                }
            }
        }
        self.sprite("Foreground", "Centre", "sun", (x, low));
        command!(self, "S,0,{start},{end},0.72");
        for ((first, risen), (_, last)) in
            self.sections(Mood::Build).into_iter().zip(self.sections(Mood::Chorus))
        {
            command!(self, "MY,17,{},{},{low},{high}", self.at(first), self.at(risen));
            command!(self, "MY,17,{},{},{high},{low}", self.at(last), self.at(last) + 4 * bar);
        }
    }

    /// Level meters rise behind the skyline on either side of the sun.
    fn meters(&mut self) {
        const PER_SIDE: i32 = 12;
        let mut noise = Noise::new(3);
        for (first, last) in self.sections(Mood::Chorus) {
            let (start, end) = (self.at(first), self.at(last));
            for column in 0..PER_SIDE {
                let peaks = [(); 4].map(|()| 0.6 + 0.04 * column as f32 + 0.35 * noise.sample().abs());
                for side in [-1, 1] {
                    let position = (SUN.0 + side * (160 + 23 * column), 330);
                    self.light("BottomCentre", "meter", position, "$violet", start);
                    self.fade_in_and_out(start, end, 0.9);
                    command!(self, "L,{start},{}", (last - first) / BAR);
                    for (beat, peak) in (0..).zip(peaks) {
                        let (from, to) = (self.ms(beat * BEAT), self.ms((beat + 1) * BEAT));
                        command!(self, " V,1,{from},{to},0.8,{peak:.2},0.8,{:.2}", peak - 0.12);
                    }
                }
            }
        }
    }

    /// Each phrase is written across the sky in stars, higher notes higher up.
    fn melody(&mut self) {
        const PHRASE: u32 = 4 * BAR;
        let sung =
            self.score.iter().filter(|note| matches!(note.track, Track::Melody(_)) && note.step >= PHRASE);
        for note in sung {
            let x = LEFT + 60 + (WIDTH - 110) * (note.step % PHRASE) as i32 / PHRASE as i32;
            let (start, end) = (self.at(note.step), self.at(note.step + note.length + BAR));
            let colour = if (note.step / PHRASE).is_multiple_of(2) { "$pink" } else { "$cyan" };
            self.light("Centre", "spark", (x, 140 - 3 * (note.pitch - 64)), colour, start);
            command!(self, "S,19,{start},{end},0.95,0.4");
            command!(self, "F,2,{start},{end},1,0");
        }
    }

    fn passers_by(&mut self) {
        for (first, last) in
            [Mood::Verse, Mood::Rest].into_iter().flat_map(|mood| self.sections(mood)).collect::<Vec<_>>()
        {
            let (start, end) = (self.at(first), self.at(last + 8 * BAR));
            self.sprite("Foreground", "Centre", "airship", (0, 0));
            command!(self, "S,0,{start},,0.5");
            command!(self, "MX,0,{start},{end},{},{}", LEFT + WIDTH + 70, LEFT - 70);
            command!(self, "MY,17,{start},{},100,116,98,112,100", start + (end - start) / 4);
            self.fade_in_and_out(start, end, 1.0);
        }
        let ending = self.sections(Mood::Ending)[0].0;
        for (start, end) in [(self.at(0), self.at(4 * BAR)), (self.at(ending), self.end)] {
            self.sprite("Foreground", "Centre", "title", (320, 110));
            command!(self, "S,7,{start},{},0.46,0.54", start + self.ms(4 * BAR));
            self.fade_in_and_out(start, end, 1.0);
        }
    }

    /// A comet for each cymbal that the player hits, and a red sky while they are failing.
    fn reactions(&mut self) {
        let (start, end) = (self.start, self.end);
        self.sprite("Foreground", "CentreLeft", "comet", (0, 0));
        command!(self, "T,HitSoundFinish,{start},{end}");
        for line in ["M,1,0,1100,640,30,180,110", "R,0,0,,-0.172", "S,0,0,,0.7", "F,2,0,1100,1,0", "P,0,0,,A"]
        {
            command!(self, " {line}");
        }
        self.sprite("Fail", "Centre", "glow", (320, 280));
        command!(self, "V,0,{start},{end},12,5");
        command!(self, "C,0,{start},,255,30,50");
        command!(self, "T,Failing,{start},{end}");
        command!(self, " F,0,0,600,0,0.7");
    }
}
