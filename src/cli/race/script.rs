//! A race with no window, in which an input file is played in real time.

use std::path::Path;
use std::sync::Arc;
use std::thread::sleep;
use std::time::{Duration, Instant};

use super::{standings, wait};
use crate::base::diagnostic::Problem;
use crate::base::{console, escape};
use crate::cli::judge::read_inputs;
use crate::engine::input::{self, Action, Input};
use crate::engine::rules::Ruleset;
use crate::race::clock::ClockTime;
use crate::race::course::Course;
use crate::race::guest::{Guest, Start};
use crate::race::protocol::{Finisher, Name, Racer, Results, Round, SongState};
use crate::race::visit::Visit;
use crate::store::content::find_avatar;
use crate::store::home::Home;
use crate::store::library::{Library, import_received};
use crate::store::map::Map;
use crate::store::scores::{keep_raced, map_key};

pub(super) const GLANCE: Duration = Duration::from_millis(2);
/// For the replays to come, and for the others to fetch them from a server that ends with this program.
const REPLAYS_TIME: Duration = Duration::from_secs(15);
const LINGER: Duration = Duration::from_secs(5);

pub(super) struct Script {
    home: Home,
    file: Box<Path>,
    inputs: Vec<Input>,
    is_json: bool,
}

pub(super) fn avatar(name: Option<&str>) -> Result<Name, Problem> {
    let Some(avatar) = name.map(find_avatar).transpose()? else { return Ok(Name::default()) };
    if !avatar.bundled {
        return Err(Problem::new(
            "a race takes only bundled avatars' numbers",
            "give --avatar the name of one",
        ));
    }
    Ok(avatar.id.clone().into())
}

/// What a script has to attend to before its race.
enum Due {
    Course(Arc<Course>),
    Song(Vec<u8>),
    Race(Start, Racer),
    /// Of a race that it came too late for.
    Results(Results),
}

impl Script {
    pub fn read(home: Home, file: &Path, is_json: bool) -> Result<Self, Problem> {
        let mut inputs = read_inputs(file, Ruleset::Arcade)?;
        if inputs.iter().any(|input| input.action == Action::Rewind) {
            return Err(
                Problem::new("a race cannot be rewound", "take out the rows with `rewind`").in_file(file)
            );
        }
        input::sort(&mut inputs);
        Ok(Self { home, file: file.into(), inputs, is_json })
    }

    pub fn race(self, visit: &Visit, hosted: Option<&Map>) -> Result<(), Problem> {
        let (joined_in, mut known) = (visit.guest().room.round, None);
        if visit.guest().room.race.is_some() {
            console::note("A race has begun, so this only watches it.");
        }
        let results = loop {
            match wait(visit, |guest| due(guest, joined_in, known.as_ref()))? {
                Due::Course(course) => {
                    self.check_fit(&course)?;
                    let state =
                        if self.has_song(&course, hosted) { SongState::Has } else { SongState::Fetching };
                    visit.guest().set_song(state);
                    known = Some(course);
                }
                Due::Song(archive) => {
                    let import =
                        |course: &Arc<Course>| import_received(&self.home, &archive, &course.chart.song);
                    let map = known.iter().map(import).find_map(|map| map.inspect_err(console::warning).ok());
                    map.iter().for_each(|map| {
                        console::note(escape::terminal(&format!("Imported {}.", map.chart.song)))
                    });
                    visit.guest().set_song(if map.is_some() { SongState::Has } else { SongState::Silent });
                }
                Due::Race(start, own) => match self.play(visit, &start, own) {
                    Ok(results) => break results,
                    Err(alone) => return standings::print(&[*alone], self.is_json),
                },
                Due::Results(results) => break results,
            }
        };
        self.keep_the_others(visit, results.round);
        standings::print(&results.finishers, self.is_json)?;
        if visit.port_notice().is_some() {
            let since = Instant::now();
            let _ = wait(visit, |guest| {
                (guest.room.players.len() == 1 || since.elapsed() > LINGER).then_some(())
            });
        }
        Ok(())
    }

    fn check_fit(&self, course: &Course) -> Result<(), Problem> {
        let is_classic = course.terms.rules("").ruleset() == Ruleset::Classic;
        if is_classic && self.inputs.iter().any(|input| input.action == Action::Power) {
            let cause = "\"power\" is an action of Arcade, and this race is Classic";
            return Err(Problem::new(cause, "take out those rows").in_file(&self.file));
        }
        Ok(())
    }

    fn has_song(&self, course: &Course, hosted: Option<&Map>) -> bool {
        let key = map_key(&course.chart);
        let lists_it =
            |library: &Library| library.catalog().entries().any(|entry| entry.hash == key && entry.has_audio);
        hosted.is_some_and(|map| map.chart.song == course.chart.song)
            || Library::open(&self.home).is_ok_and(|mut library| {
                lists_it(&library) || {
                    library.scan();
                    library.wait(drop);
                    lists_it(&library)
                }
            })
    }

    /// Gives the room's results, or else the player's own.
    fn play(&self, visit: &Visit, start: &Start, own: Racer) -> Result<Results, Box<Finisher>> {
        let (schedule, mut has_begun) = (start.lineup.schedule, false);
        loop {
            let mut guest = visit.guest();
            let time = schedule.song_time(guest.server_time(ClockTime::now()));
            guest.play(
                start.round,
                &self.inputs[..self.inputs.partition_point(|input| input.time < time)],
                time,
            );
            drop(guest);
            if time >= schedule.from && !std::mem::replace(&mut has_begun, true) {
                console::note("The song starts.");
            }
            if time >= schedule.until {
                break;
            }
            sleep(GLANCE);
        }
        let replay = start.replay(&own, &self.inputs);
        let result = replay.result().clone();
        keep_raced(&self.home.replays(), replay).unwrap_or_else(|problem| console::warning(&problem));
        let missed = || Problem::new("the room went on without this player", "check your network");
        let outcome = wait(visit, |guest| {
            match guest.results.as_ref().filter(|results| results.round >= start.round).cloned() {
                Some(results) if results.round == start.round => Some(Ok(results)),
                later => later.map(|_| Err(missed())),
            }
        });
        outcome.flatten().map_err(|mut problem| {
            problem.cause += "; the song has ended as a solo play";
            console::warning(&problem);
            Box::new(Finisher::alone(own, result))
        })
    }

    fn keep_the_others(&self, visit: &Visit, round: Round) {
        let since = Instant::now();
        let record = wait(visit, |guest| {
            let can_come = guest.start.as_ref().is_some_and(|start| start.round == round)
                && since.elapsed() < REPLAYS_TIME;
            guest.take_record().map(Some).or((!can_come).then_some(None))
        });
        let lost = || Problem::new("the others' replays have not come", "ask them for their files");
        let kept = record.and_then(|record| record.ok_or_else(lost)?.keep(&self.home.replays()));
        kept.unwrap_or_else(|problem| console::warning(&problem));
    }
}

/// It also makes the player ready, once the song is there or cannot be had.
fn due(guest: &mut Guest, joined_in: Round, known: Option<&Arc<Course>>) -> Option<Due> {
    guest.problems.drain(..).for_each(|problem| console::warning(&problem));
    if let Some((start, own)) =
        guest.start.as_ref().and_then(|start| Some((start.clone(), start.own.clone()?)))
    {
        return Some(Due::Race(start, own));
    }
    if let Some(results) = guest.results.as_ref().filter(|results| results.round >= joined_in).cloned() {
        return Some(Due::Results(results));
    }
    let course = guest.course.clone()?;
    if known.is_none_or(|known| !Arc::ptr_eq(known, &course)) {
        return Some(Due::Course(course));
    }
    if guest.status().song == SongState::Lacks {
        guest.set_song(SongState::Silent);
    }
    guest.set_ready(matches!(guest.status().song, SongState::Has | SongState::Silent));
    guest.take_song().map(|song| Due::Song(song.contents()))
}
