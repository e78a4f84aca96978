//! Bots of every skill play Arcade over a folder of maps, to show that its rules reward the right things.
//!
//! `BEATLANE_MAPS` names the folder; the default is the bundled songs. It fails if a claim does not hold.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use rayon::prelude::*;

use crate::base::time::{SongTime, Span};
use crate::engine::arcade::{Arcade, Deed, MIN_REWIND, Occurrence};
use crate::engine::autoplay::bot::Skill;
use crate::engine::chart::{Chart, Lane};
use crate::engine::input::{Action, Input, KeyState};
use crate::engine::judge::PlayResult;
use crate::engine::referee::Referee;
use crate::engine::rules::{Booster, Modifier, Modifiers, Rules, Tier};
use crate::formats::convert::convert;
use crate::formats::osu::beatmap::Beatmap;

const SEEDS: u64 = 3;
/// Test maps with a handful of objects say nothing about skill.
const FEWEST_OBJECTS: usize = 50;
/// Presses a second.
const MASHERS: [Player; 2] = [Player::Masher(16), Player::Masher(9)];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Player {
    /// It presses the lanes by turns, this many times a second.
    Masher(i64),
    Bot(Skill),
    /// A good bot that rewinds after each miss, if it can, and tries again.
    Retrier,
    Autoplay,
    /// Autoplay that rewinds whenever it can.
    Farmer,
}

impl Player {
    fn all() -> impl Iterator<Item = Self> {
        MASHERS.into_iter().chain(Skill::ALL.map(Self::Bot)).chain([
            Self::Retrier,
            Self::Autoplay,
            Self::Farmer,
        ])
    }

    fn name(self) -> String {
        match self {
            Self::Masher(rate) => return format!("masher, {rate} presses a second"),
            Self::Bot(skill) => skill.name(),
            Self::Retrier => "good, rewinding misses",
            Self::Autoplay => "autoplay",
            Self::Farmer => "autoplay, always rewinding",
        }
        .into()
    }

    fn inputs(self, chart: &Chart, rules: &Rules, seed: u64) -> Vec<Input> {
        match self {
            Self::Masher(rate) => mashing(chart, Span::from_ms(1000) / rate),
            Self::Bot(skill) => Referee::bot(chart, rules, skill, seed),
            Self::Retrier => Referee::bot(chart, rules, Skill::Good, seed),
            Self::Autoplay | Self::Farmer => Referee::autoplay(chart, rules),
        }
    }

    fn play(self, chart: &Chart, rules: &Rules, seed: u64) -> Arcade {
        // A retrier goes from one of these to the other, so that it does not repeat its mistake.
        let seeds = [seed].into_iter().chain((self == Self::Retrier).then_some(seed + SEEDS));
        let attempts: Vec<_> = seeds.map(|seed| self.inputs(chart, rules, seed)).collect();
        let mut arcade = Arcade::new(chart, rules.clone());
        let (mut inputs, mut next) = (&attempts[0], 0);
        while let Some(&input) = inputs.get(next) {
            let misses = arcade.run().tally.standing().counts.miss;
            arcade.input(input);
            next += 1;
            let has_missed = arcade.run().tally.standing().counts.miss > misses;
            let has_taken_over = arcade.rewinds().last().is_none_or(|rewind| rewind.resume < input.time);
            if (self == Self::Farmer || self == Self::Retrier && has_missed)
                && has_taken_over
                && arcade.run().time_bar(input.time) >= MIN_REWIND
            {
                arcade.input(Input::new(input.time, Action::Rewind, KeyState::Press));
                if arcade.field().now() < input.time {
                    let played = &inputs[..next];
                    inputs = &attempts[arcade.rewinds().len() % attempts.len()];
                    next = inputs.partition_point(|input| input.time < arcade.field().now());
                    change_grip(&mut arcade, played, &inputs[..next]);
                }
            }
        }
        arcade.advance_to(SongTime::DUSK);
        arcade
    }
}

fn mashing(chart: &Chart, interval: Span) -> Vec<Input> {
    let end = chart.end();
    let times = (0..).map(|step| chart.start() + interval * step).take_while(|&time| time <= end);
    let tap = |(time, lane): (SongTime, Lane)| {
        [
            Input::new(time, lane.into(), KeyState::Press),
            Input::new(time + interval / 2, lane.into(), KeyState::Release),
        ]
    };
    times.zip(Lane::BOTH.into_iter().cycle()).flat_map(tap).collect()
}

/// In a lead-in, lets go of the keys that `before` leaves down and presses those that `after` does.
fn change_grip(arcade: &mut Arcade, before: &[Input], after: &[Input]) {
    for lane in Lane::BOTH {
        for (inputs, state) in [(before, KeyState::Release), (after, KeyState::Press)] {
            let count = |state| {
                inputs.iter().filter(|input| (input.action, input.state) == (lane.into(), state)).count()
            };
            for _ in count(KeyState::Release)..count(KeyState::Press) {
                arcade.input(Input::new(arcade.field().now(), lane.into(), state));
            }
        }
    }
}

/// What is kept of one play.
struct Record {
    result: PlayResult,
    survived: bool,
    overheated: bool,
    fights: usize,
    /// The share of the song that was rewound.
    rewound: f64,
    /// Boosters taken and goals done, by name.
    seen: Vec<String>,
}

impl Record {
    fn of(arcade: &Arcade) -> Self {
        let run = arcade.run();
        let rewound: f64 =
            arcade.rewinds().iter().map(|rewind| (rewind.from - rewind.resume).secs_f64()).sum();
        let seen = run.moments.iter().filter_map(|moment| match moment.what {
            Occurrence::BoosterTaken(booster, tier) => Some(booster_name(booster, tier)),
            Occurrence::GoalDone(goal) => Some(format!("{:?}", goal.deed)),
            _ => None,
        });
        Self {
            result: arcade.result(),
            survived: run.tally.events().iter().all(|event| event.health > 0),
            overheated: run.moments.iter().any(|moment| moment.what == Occurrence::Overheated),
            fights: run.plan.fights.len(),
            rewound: rewound / (run.plan.end - run.plan.start).secs_f64(),
            seen: seen.collect(),
        }
    }
}

fn booster_name(booster: Booster, tier: Option<Tier>) -> String {
    tier.map_or_else(|| format!("{booster:?}"), |tier| format!("{booster:?} {tier:?}"))
}

fn charts() -> Vec<Arc<Chart>> {
    let bundled = || PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("beatmaps");
    let folder = std::env::var_os("BEATLANE_MAPS").map_or_else(bundled, PathBuf::from);
    let files = walkdir::WalkDir::new(&folder).sort_by_file_name().into_iter().flatten();
    let beatmaps = files
        .filter(|file| file.path().extension().is_some_and(|extension| extension == "osu"))
        .filter_map(|file| Beatmap::parse(&std::fs::read(file.path()).ok()?).ok());
    // A crafted map is never repaired, so it may be unfair.
    let generated =
        beatmaps.filter(|beatmap| !beatmap.is_crafted()).map(|beatmap| Arc::new(convert(&beatmap)));
    let charts: Vec<_> = generated.filter(|chart| chart.objects().len() >= FEWEST_OBJECTS).collect();
    assert!(
        !charts.is_empty(),
        "{} holds no map to play; set BEATLANE_MAPS to a folder of .osu files",
        folder.display()
    );
    charts
}

/// Each player's plays, in the same order of maps and seeds.
struct Records(BTreeMap<Player, Vec<Record>>);

impl Records {
    fn total(&self, player: Player, figure: impl Fn(&Record) -> f64) -> f64 {
        self.0[&player].iter().map(figure).sum()
    }

    fn mean(&self, player: Player, figure: impl Fn(&Record) -> f64) -> f64 {
        self.total(player, figure) / self.0[&player].len() as f64
    }

    /// The mean, over plays, of a figure of two players' scores.
    fn compare(&self, players: [Player; 2], figure: impl Fn(f64, f64) -> f64) -> f64 {
        let [first, second] = players.map(|player| &self.0[&player]);
        let figures =
            first.iter().zip(second).map(|(a, b)| figure(a.result.score as f64, b.result.score as f64));
        figures.sum::<f64>() / first.len() as f64
    }

    fn wins(&self, winner: Player, loser: Player) -> f64 {
        self.compare([winner, loser], |winner, loser| f64::from(winner > loser))
    }

    fn score_share(&self, player: Player) -> f64 {
        self.compare([player, Player::Autoplay], |score, autoplay| score / autoplay)
    }

    fn bosses_beaten(&self, player: Player) -> f64 {
        let beaten = self
            .total(player, |record| record.result.arcade.as_ref().map_or(0, |arcade| arcade.bosses).into());
        beaten / self.total(player, |record| record.fights as f64)
    }

    fn print(&self) {
        println!(
            "| player | score, of autoplay's | outscores the row above | overheats | survives | bosses beaten | goals a play | song rewound |"
        );
        println!("|---|---|---|---|---|---|---|---|");
        let percent = |share: f64| format!("{:.1} %", 100.0 * share + 0.0);
        let above = [None].into_iter().chain(Player::all().map(Some));
        for (player, above) in Player::all().zip(above) {
            println!(
                "| {} | {} | {} | {} | {} | {} | {:.1} | {} |",
                player.name(),
                percent(self.score_share(player)),
                above.map(|above| percent(self.wins(player, above))).unwrap_or_default(),
                percent(self.mean(player, |record| record.overheated.into())),
                percent(self.mean(player, |record| record.survived.into())),
                percent(self.bosses_beaten(player)),
                self.mean(player, |record| record
                    .result
                    .arcade
                    .as_ref()
                    .map_or(0, |arcade| arcade.goals)
                    .into()),
                percent(self.mean(player, |record| record.rewound)),
            );
        }
    }

    /// How often `player` took each booster at each tier, and finished each goal.
    fn occurrences(&self, player: Player) -> BTreeMap<String, usize> {
        let tiers = |booster: Booster| {
            if booster.lasts() { vec![Some(Tier::I), Some(Tier::II), Some(Tier::III)] } else { vec![None] }
        };
        let boosters = Booster::ALL
            .into_iter()
            .flat_map(|booster| tiers(booster).into_iter().map(move |tier| booster_name(booster, tier)));
        let seen = || self.0[&player].iter().flat_map(|record| &record.seen);
        let names = boosters.chain(Deed::ALL.map(|deed| format!("{deed:?}")));
        names.map(|name| (name.clone(), seen().filter(|&seen| *seen == name).count())).collect()
    }
}

/// Runs the simulation and prints its figures.
pub fn run() {
    let charts = charts();
    let plays: Vec<_> = charts.iter().flat_map(|chart| (0..SEEDS).map(move |seed| (chart, seed))).collect();
    let rules = Rules::new(Modifiers::default().with(Modifier::Arcade).with(Modifier::NoFail));
    let play_all = |player: Player| {
        let record = |(number, &(chart, seed)): (usize, &(&Arc<Chart>, u64))| {
            Record::of(&player.play(chart, &rules.clone().with_seed(number as u64), seed))
        };
        (player, plays.par_iter().enumerate().map(record).collect())
    };
    let records = Records(Player::all().map(play_all).collect());
    let [beginner, casual, good, ..] = Skill::ALL.map(Player::Bot);
    let fights = records.total(good, |record| record.fights as f64);
    println!("{} maps with {SEEDS} seeds each, {fights} boss fights, no-fail\n", charts.len());
    records.print();

    let occurrences = records.occurrences(good);
    let listed: Vec<_> = occurrences.iter().map(|(name, count)| format!("{name} {count}")).collect();
    println!("\nBoosters taken and goals done by the good bot: {}", listed.join(", "));
    let most_rewound = records.0[&Player::Farmer].iter().map(|record| record.rewound).fold(0.0, f64::max);
    let farmed = 1.0
        - records
            .compare([Player::Farmer, Player::Autoplay], |farmer, autoplay| f64::from(farmer <= autoplay));
    for masher in MASHERS {
        let [beginner, casual] = [beginner, casual].map(|bot| 100.0 * records.wins(bot, masher));
        println!(
            "{}: loses {beginner:.1} % of plays to the beginner, {casual:.1} % to the casual bot.",
            masher.name()
        );
    }
    println!("At most {:.1} % of a song was rewound.\n", 100.0 * most_rewound);

    let is_unhurt = |record: &Record| record.result.damage == 0 && record.result.miss == 0;
    let claims = [
        (
            "a better player scores more",
            Skill::ALL.map(|skill| records.score_share(Player::Bot(skill))).is_sorted(),
        ),
        (
            "mashing loses to playing",
            MASHERS
                .iter()
                .all(|&masher| records.wins(beginner, masher) > 0.5 && records.wins(casual, masher) > 0.95),
        ),
        ("rewinding cannot farm", farmed == 0.0 && most_rewound < 0.25),
        ("every booster and goal occurs", occurrences.values().all(|&count| count > 0)),
        ("a decent player beats most bosses", records.bosses_beaten(casual) > 0.5),
        ("a poor player does not", records.bosses_beaten(beginner) < 0.5),
        ("autoplay never misses or is hurt", records.0[&Player::Autoplay].iter().all(is_unhurt)),
    ];
    claims.iter().for_each(|(claim, holds)| println!("{} {claim}", if *holds { "ok    " } else { "FAILED" }));
    assert!(claims.iter().all(|&(_, holds)| holds), "a claim does not hold");
}
