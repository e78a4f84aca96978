//! The figures that a bar's lanes can follow.
//!
//! A shape has a letter for each sixteenth of a bar, `A` for air and `.` for ground, with a space between beats.
//! A note takes the lane of the sixteenth that it falls in. Each starts on the ground, and may be played flipped.
//! Where several give a bar the same lanes, it is named for the first.
//! A new row changes charts, and so belongs to a new converter once this one is released.

use super::manner::Manner::{self, Easy, Expert, Hard, Normal};

pub(super) struct Figure {
    pub name: &'static str,
    /// 4 for bars in four, and 3 for bars in three or six. Longer bars start it over.
    pub beats: u8,
    pub air: u32,
    /// The easiest charts that use it.
    pub from: Manner,
}

const fn figure(name: &'static str, shape: &'static str, from: Manner) -> Figure {
    Figure { name, beats: (shape.len() / 5 + 1) as u8, air: Figure::air(shape), from }
}

#[rustfmt::skip]
pub(super) const FIGURES: [Figure; 32] = [
    figure("floor",        ".... .... .... ....", Easy),
    figure("halves",       ".... .... AAAA AAAA", Easy),
    figure("backbeat",     ".... AAAA .... AAAA", Easy),
    figure("lift",         ".... .... .... AAAA", Easy),
    figure("hop",          ".... AAAA .... ....", Easy),
    figure("arch",         ".... AAAA AAAA ....", Easy),
    figure("step",         ".... .... AAAA ....", Easy),
    figure("launch",       ".... AAAA AAAA AAAA", Normal),
    figure("snare",        ".... AA.. .... AA..", Normal),
    figure("tresillo",     ".... ..AA AAAA ....", Normal),
    figure("skip",         ".... AAAA ..AA ....", Normal),
    figure("turnaround",   ".... AAAA .... AA..", Normal),
    figure("gallop",       "..AA .... AAAA ....", Normal),
    figure("run-up",       ".... AAAA ..AA ..AA", Hard),
    figure("seesaw",       "..AA AA.. ..AA AA..", Hard),
    figure("kick-off",     "..AA ..AA .... AAAA", Hard),
    figure("offbeats",     "..AA ..AA ..AA ..AA", Hard),
    figure("clave",        "...A AA.. .... AAAA", Hard),
    figure("push",         ".... AAA. .... AAA.", Hard),
    figure("flourish",     ".... AAAA .... A.A.", Hard),
    figure("rimshot",      ".... A... AAAA .AAA", Hard),
    figure("sparks",       ".... A... A... AAAA", Hard),
    figure("stomp",        ".AAA .AAA .... AAAA", Expert),
    figure("drag",         "...A .... AAA. AAAA", Expert),
    figure("threes",       "...A AA.. .AAA ..AA", Expert),
    figure("ripple",       ".A.A .... AAAA ....", Expert),
    figure("floor",        ".... .... ....",      Easy),
    figure("waltz",        ".... AAAA AAAA",      Easy),
    figure("sway",         ".... AAAA ....",      Easy),
    figure("lift",         ".... .... AAAA",      Easy),
    figure("hemiola",      ".... ..AA AAAA",      Normal),
    figure("offbeats",     "..AA ..AA ..AA",      Hard),
];

impl Figure {
    /// A bit for each sixteenth of the longest bar, set where the figure is in the air.
    const fn air(shape: &str) -> u32 {
        let (mut air, mut sixteenth) = (0, 0);
        while sixteenth < 32 {
            let letter = shape.as_bytes()[sixteenth / 4 % (shape.len() / 5 + 1) * 5 + sixteenth % 4];
            air |= ((letter == b'A') as u32) << sixteenth;
            sixteenth += 1;
        }
        air
    }
}

/// For a mapper to choose from: the name of each figure for this meter, and its bits for sixteenths in the air.
#[cfg(feature = "client")]
pub(crate) fn figures_in(meter: u32) -> impl Iterator<Item = (&'static str, u32)> {
    let beats = if meter.is_multiple_of(3) { 3 } else { 4 };
    FIGURES.iter().filter(move |figure| figure.beats == beats).map(|figure| (figure.name, figure.air))
}

/// A number for each figure, so that all are scored at once.
pub(super) type PerFigure = [i16; FIGURES.len()];

/// For each sixteenth of the longest bar, 1 for the figures that are in the air there.
pub(super) const AIR: [PerFigure; 32] = {
    let (mut air, mut cell) = ([[0; FIGURES.len()]; 32], 0);
    while cell < 32 * FIGURES.len() {
        let (sixteenth, figure) = (cell / FIGURES.len(), cell % FIGURES.len());
        air[sixteenth][figure] = (FIGURES[figure].air >> sixteenth & 1) as i16;
        cell += 1;
    }
    air
};
