//! Gives each code its time and lane, and each hold and masher its end.

use std::collections::{BTreeMap, BTreeSet};

use super::Warnings;
use super::codes::{BossCue, Channel, Code, Enemy, Meaning};
use super::lines::Mark;
use super::timing::Clock;
use crate::base::diagnostic::Problem;
use crate::base::time::{SongTime, Span};
use crate::engine::chart::Lane;

const INSTANT_LENGTH: Span = Span::from_ms(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Note {
    pub line: u32,
    pub code: Code,
    pub enemy: Enemy,
    pub lane: Lane,
    pub time: SongTime,
    /// Never before `time`.
    pub end: SongTime,
    pub carries_heart: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cue {
    pub time: SongTime,
    pub what: BossCue,
}

pub(super) fn collect(
    marks: &[Mark],
    clock: &Clock,
    warnings: &mut Warnings,
) -> Result<(Vec<Note>, Vec<Cue>), Problem> {
    let (mut notes, mut cues) = (Vec::<Note>::new(), Vec::new());
    // The notes that wait for their end, by channel and code.
    let mut unended = BTreeMap::<_, usize>::new();
    let mut unknown = BTreeSet::new();
    for mark @ &Mark { line, channel, code, .. } in marks {
        let Some(Channel::Objects { lane, with_hearts, is_instant }) = channel.channel() else { continue };
        match code.meaning() {
            Meaning::Enemy(enemy) => {
                let time = clock.time_of(mark)?;
                if let Some(start) = unended.remove(&(channel, code)) {
                    notes[start].end = time;
                    continue;
                }
                if enemy.lasts() && !is_instant {
                    unended.insert((channel, code), notes.len());
                }
                let end = if enemy.lasts() && is_instant { time + INSTANT_LENGTH } else { time };
                let carries_heart = with_hearts && enemy.can_carry_heart();
                notes.push(Note { line, code, enemy, lane, time, end, carries_heart });
            }
            Meaning::Boss(what) => cues.push(Cue { time: clock.time_of(mark)?, what }),
            Meaning::Unknown if unknown.insert(code) => {
                let message =
                    format!("the code {code} is none that is known, and is left out wherever it stands");
                warnings.add(line, message, "replace it with one of Muse Dash's codes");
            }
            Meaning::Effect | Meaning::Unknown => {}
        }
    }
    for ((channel, code), start) in unended {
        let message =
            format!("the {code} at {} has no end, and so no length", notes[start].time.editor_form());
        warnings.add(
            notes[start].line,
            format!("{message} (channel {channel})"),
            "repeat its code where it ends",
        );
    }
    Ok((notes, cues))
}
