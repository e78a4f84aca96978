//! A line for each system, the first time that it appears.

use std::collections::BTreeSet;

use super::scene::Keys;
use crate::base::time::{SongTime, Span};
use crate::engine::arcade::{Arcade, Form, MIN_REWIND, Occurrence, Run};
use crate::engine::rules::Booster;

const SHOWN_FOR: Span = Span::from_ms(4000);
/// One that was up for this long before another took its place counts as read.
const READ_AFTER: Span = Span::from_ms(2500);
const LOOK_AHEAD: Span = Span::from_ms(2200);
/// A booster's name is still on the screen this long after it was taken.
const LOOK_BACK: Span = Span::from_ms(1500);

#[derive(Clone, Copy)]
enum Sign {
    Coming(fn(Form) -> bool),
    Active(Booster),
    /// For a booster with no timer.
    Taken(Booster),
    When(fn(&Run, SongTime) -> bool),
}

struct Hint {
    /// As the settings keep it.
    name: &'static str,
    sign: Sign,
    text: &'static str,
}

/// The first [`URGENT`] are about something that is gone in a moment, and take the place of any later one.
const URGENT: usize = 3;
#[rustfmt::skip]
const HINTS: [Hint; 23] = [
    Hint { name: "arcade-wormhole", text: "A wormhole! Hit it to warp away, or let it pass.",
        sign: Sign::When(|run, now| run.open_wormhole(now).is_some_and(|(_, hole)| (now..now + LOOK_AHEAD).contains(&hole.time))) },
    Hint { name: "arcade-laser", text: "A laser is about to sweep its lane. Be in the other!",
        sign: Sign::When(|run, now| super::boss::sweeps(run, now, now + LOOK_AHEAD).next().is_some()) },
    Hint { name: "arcade-heat", text: "Mashing overheats you. Press only on the notes.",
        sign: Sign::When(|run, now| run.heat.is_over(now)) },
    Hint { name: "arcade-boss", text: "Hits wreck the boss's lasers. Its cannon falls last.",
        sign: Sign::When(|run, now| run.plan.fight_at(now + LOOK_AHEAD).is_some()) },
    Hint { name: "arcade-armour", text: "Green enemies are armoured. Hit both notes.",
        sign: Sign::Coming(|form| matches!(form, Form::Armour { .. })) },
    Hint { name: "arcade-fierce", text: "Red enemies hurt twice as much.", sign: Sign::Coming(|form| form == Form::Fierce) },
    Hint { name: "arcade-swift", text: "Blue enemies rush in, and still land on the beat.", sign: Sign::Coming(|form| form == Form::Swift) },
    Hint { name: "arcade-carrier", text: "Hit a glowing enemy to take its booster.",
        sign: Sign::When(|run, now| run.plan.between(now, now + LOOK_AHEAD).any(|index| run.cargo(index).is_some())) },
    Hint { name: "arcade-meteors", text: "Meteor rain! They are harmless, and pay a bonus.", sign: Sign::Coming(|form| form == Form::Meteor) },
    Hint { name: "arcade-holo", text: "Collect four holo cubes to charge the power bar.", sign: Sign::Coming(|form| form == Form::Holo) },
    Hint { name: "arcade-clock", text: "An hourglass adds a second to the time bar.", sign: Sign::Coming(|form| form == Form::Clock) },
    Hint { name: "arcade-rapid", text: "Rapid fire: hold a key to keep hitting any boss.", sign: Sign::Active(Booster::Rapid) },
    Hint { name: "arcade-spread", text: "Spread: shots catch medals and hurt bosses.", sign: Sign::Active(Booster::Spread) },
    Hint { name: "arcade-pierce", text: "Pierce: one hit goes through green armour.", sign: Sign::Active(Booster::Pierce) },
    Hint { name: "arcade-drone", text: "Drones shoot down enemies that you miss.", sign: Sign::Active(Booster::Drone) },
    Hint { name: "arcade-shield", text: "A shield blocks one blow. You can carry two.", sign: Sign::Taken(Booster::Shield) },
    Hint { name: "arcade-heal", text: "Heal gives back some health at once.", sign: Sign::Taken(Booster::Heal) },
    Hint { name: "arcade-bomb", text: "A bomb clears saw blades and lasers in view.", sign: Sign::Taken(Booster::Bomb) },
    Hint { name: "arcade-power", text: "Power is charged. Press {power} for a booster.", sign: Sign::When(|run, _| run.power.can_spend()) },
    Hint { name: "arcade-rewind", text: "Made a mistake? Press {rewind} to rewind time.",
        sign: Sign::When(|run, now| run.time_bar(now) >= MIN_REWIND * 2) },
    Hint { name: "arcade-medal", text: "Get near medals for score and combo.", sign: Sign::When(|run, _| !run.medals.is_empty()) },
    Hint { name: "arcade-waves", text: "Take no damage in a wave for a bonus.", sign: Sign::When(|run, _| run.wave().is_some()) },
    Hint { name: "arcade-goal", text: "Finish the goal at the top right for power.", sign: Sign::When(|run, _| run.goal.is_some()) },
];

impl Sign {
    fn shows(self, run: &Run, now: SongTime) -> bool {
        match self {
            Self::Coming(is_meant) => {
                run.plan.between(now, now + LOOK_AHEAD).any(|index| is_meant(run.form(index)))
            }
            Self::Active(booster) => run.boosters.active(booster, now).is_some(),
            Self::Taken(booster) => {
                let latest = run.moments.iter().rev().take_while(|moment| now - moment.time < LOOK_BACK);
                latest.map(|moment| moment.what).any(|what| what == Occurrence::BoosterTaken(booster, None))
            }
            Self::When(holds) => holds(run, now),
        }
    }
}

struct Shown {
    index: usize,
    since: SongTime,
    text: String,
}

#[derive(Default)]
pub(super) struct Hints(Option<Shown>);

impl Hints {
    pub fn text(&self) -> Option<&str> {
        self.0.as_ref().map(|shown| shown.text.as_str())
    }

    /// Adds to `seen` each hint that has been up long enough to read.
    pub fn follow(&mut self, arcade: &Arcade, keys: Keys, seen: &mut BTreeSet<String>) {
        let (run, now) = (arcade.run(), arcade.field().now());
        if let Some(shown) = self.0.as_ref().filter(|shown| now - shown.since >= READ_AFTER) {
            seen.insert(HINTS[shown.index].name.into());
        }
        self.0.take_if(|shown| !(shown.since..shown.since + SHOWN_FOR).contains(&now));
        let candidates = &HINTS[..self.0.as_ref().map_or(HINTS.len(), |shown| shown.index.min(URGENT))];

        let is_due = |hint: &Hint| !seen.contains(hint.name) && hint.sign.shows(run, now);
        if let Some(index) =
            candidates.iter().position(is_due).filter(|_| run.tally.standing().failed_at.is_none())
        {
            let text = HINTS[index]
                .text
                .replace("{power}", keys.power)
                .replace("{rewind}", keys.rewind.unwrap_or_default());
            self.0 = Some(Shown { index, since: now, text });
        }
    }
}
