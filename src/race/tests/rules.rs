//! Each rule of a room, in one example.

use serde_json::json;

use super::network::Network;
use super::{offer, song, stream};
use crate::base::time::Span;
use crate::engine::chart::Lane;
use crate::engine::input::{Action, Input, KeyState};
use crate::engine::rules::Rules;
use crate::engine::whole_play::{autoplay, judge};
use crate::formats::convert::Converter;
use crate::race::course::Terms;
use crate::race::guest::Offer;
use crate::race::parcel::Parcel;
use crate::race::protocol::{Packet, PlayerId, Results, SongState};
use crate::race::room::Budget;
use crate::store::map::MapSet;
use crate::testing::{ms, taps};

/// Hits these of a [`stream`]'s minions.
fn hits(minions: std::ops::Range<i64>) -> Vec<Input> {
    taps(minions.map(|n| (Lane::Ground, 1000 + 200 * n)))
}

/// All have joined, and wait.
fn lobby(names: &[&str]) -> Network {
    let mut network = Network::new(0, None, offer(&stream(10), Terms::default()));
    names.iter().for_each(|name| network.add(name, hits(0..10)).waits = true);
    network.run_for(1000);
    network
}

fn start(network: &mut Network) {
    network.people.iter_mut().for_each(|person| person.waits = false);
    network.run_until(|network| network.people.iter().all(|person| !person.standings.is_empty()));
}

fn order(results: &Results) -> Vec<(&str, usize, u32)> {
    results
        .finishers
        .iter()
        .map(|finisher| (&*finisher.racer.name, finisher.place, finisher.points))
        .collect()
}

#[test]
fn the_fallen_play_on_below_the_survivors_and_the_table_adds_up() {
    let chart = stream(60);
    let mut network = Network::new(0, Some(5), offer(&chart, Terms::default()));
    let sloppy = taps((0..60).map(|n| (Lane::Ground, 1100 + 200 * n - 20)));
    for (name, inputs) in [
        ("Early", hits(0..5)),
        ("Late", hits(14..60)),
        ("Slow", sloppy),
        ("A", hits(0..60)),
        ("B", hits(0..60)),
    ] {
        network.add(name, inputs);
    }
    let results = network.run_to_results(0);
    assert_eq!(order(&results), [("A", 1, 4), ("B", 1, 4), ("Slow", 3, 3), ("Late", 4, 2), ("Early", 5, 1)]);
    let (slow, late) = (&results.finishers[2], &results.finishers[3]);
    assert_eq!(late.result, *judge(&chart, &Rules::default(), &hits(14..60)).result());
    assert!(late.result.failed && late.played_on > Some(slow.result.score));

    network.run_to_results(0);
    network.run_for(100);
    let table: Vec<_> =
        network.people[0].guest.room.players.iter().map(|player| (player.points, player.wins)).collect();
    assert_eq!(table, [(2, 0), (4, 0), (6, 0), (8, 2), (8, 2)]);
}

#[test]
fn a_racer_who_is_cut_off_for_ten_seconds_holds_nobody_up_and_loses_nothing() {
    // The first is cut off in mid-song, and the second over the end.
    for (minions, cut_at) in [(100, 3000), (20, 2000)] {
        let mut network = Network::new(0, Some(2), offer(&stream(minions), Terms::default()));
        ["Here", "Away"].into_iter().for_each(|name| _ = network.add(name, hits(0..minions)));
        network
            .run_until(|network| network.people[0].standings.last().is_some_and(|it| it.time >= ms(cut_at)));
        network.people[1].cut_until = network.now + Span::from_ms(10_000);
        network.run_for(2000);
        let standings = network.people[0].standings.last().unwrap();
        assert!(standings.time > ms(cut_at + 1500) && standings.rows[1].late && !standings.rows[0].late);
        assert_eq!(order(&network.run_to_results(1)), [("Here", 1, 1), ("Away", 1, 1)]);
    }
}

#[test]
fn results_do_not_wait_for_ever_and_who_gives_up_comes_last() {
    let mut network = lobby(&["Gone", "Quits", "Idle"]);
    network.people[2].inputs.clear();
    start(&mut network);
    network.run_for(3200);
    network.people[1].guest.give_up();
    network.run_for(600);
    network.people[0].cut_until = network.now + Span::from_ms(900_000);
    assert_eq!(order(&network.run_to_results(1)), [("Idle", 1, 3), ("Gone", 2, 0), ("Quits", 3, 0)]);
    assert_eq!(network.people[1].guest.room.host, PlayerId(2));
    network.people.iter_mut().for_each(|person| person.waits = true);
    network.run_for(60_000);
    assert_eq!((network.people[1].guest.room.players.len(), network.people[0].refusal()), (2, "cut off"));
}

#[test]
fn a_late_joiner_watches_a_racers_inputs_and_ends_with_the_replays() {
    let mut network = lobby(&["A", "B"]);
    start(&mut network);
    network.run_for(3000);
    network.add("Late", Vec::new()).waits = true;
    network.run_for(300);
    assert_eq!(network.people[2].guest.start.as_ref().unwrap().own, None);
    network.people[2].guest.watch(PlayerId(2));
    network.run_for(500);
    network.reset(2);
    network.run_for(1500);
    let watched: Vec<_> =
        network.people[2].guest.take_watched().into_iter().flat_map(|batch| batch.inputs).collect();
    assert_eq!(watched, hits(0..10));
    assert_eq!(network.run_to_results(2).finishers.len(), 2);
    network.run_for(500);
    assert_eq!(network.people.iter().map(|person| person.replays.len()).collect::<Vec<_>>(), [1, 1, 2]);
}

#[test]
fn only_the_host_starts_early_and_removes_and_the_removed_cannot_reconnect() {
    let mut network = lobby(&["Host", "Guest", "Pest"]);
    network.people[1].waits = false;
    network.people[1].guest.remove(PlayerId(1));
    network.people[1].guest.hurry();
    network.run_for(500);
    let told: Vec<_> = network.people[1].guest.problems.iter().map(|problem| &problem.cause).collect();
    assert_eq!(told, ["only the host may do that"; 2]);
    assert!(network.people[0].guest.room.race.is_none());

    network.reset(2);
    network.people[0].guest.remove(PlayerId(3));
    network.people[0].guest.hurry();
    assert_eq!(order(&network.run_to_results(0)), [("Guest", 1, 1)]);
    assert_eq!(network.people[2].refusal(), "the host has removed you from the room");
}

#[test]
fn names_are_made_plain_and_distinct_and_the_seventeenth_is_refused() {
    let long = "x".repeat(500);
    let network =
        lobby(&[&["\u{1b}[2J\u{202e}Kit\n", " ", "Ann", "Ann", &long, &long][..], &["N"; 11]].concat());
    let names: Vec<_> = network.people[0].guest.room.players.iter().map(|player| &*player.name).collect();
    assert_eq!(names[..4], ["\u{fffd}[2J\u{fffd}Kit", "Player", "Ann", "Ann 2"]);
    assert_eq!(names[4..6], [&long[..24], &format!("{} 2", &long[..21])]);
    assert_eq!((names.len(), network.people[16].refusal()), (16, "the room is full, with 16 players"));
}

#[test]
fn inputs_that_break_a_rule_put_out_their_sender_alone() {
    for (changed, cause) in [
        (json!({"complete": 2000}), "has not reached"),
        (json!({"inputs": [[2000, "air", "press"]]}), "has not reached"),
        (json!({"first": 1}), "a batch is missing"),
        (json!({"inputs": [[-9000, "air", "press"]]}), "out of order"),
        (json!({"inputs": [[-1000, "air", "press"], [-1001, "air", "press"]]}), "out of order"),
        (json!({"inputs": [[-1000, "rewind", "press"]]}), "cannot be rewound"),
        (json!({"inputs": [[-1000, "power", "press"]]}), "no power bar"),
        (json!({"score": 1_000_000}), "unknown field `score`"),
    ] {
        let mut network = lobby(&["Fair", "Cheat"]);
        start(&mut network);
        let mut batch = json!({"type": "batch", "round": 1, "first": 0, "inputs": [], "complete": -900});
        batch.as_object_mut().unwrap().extend(changed.as_object().unwrap().clone());
        network.inject(1, Packet::of(&batch));
        assert_eq!(order(&network.run_to_results(0)), [("Fair", 1, 2), ("Cheat", 2, 0)]);
        assert!(network.people[1].refusal().contains(cause), "{changed}: {}", network.people[1].refusal());
    }
}

#[test]
fn the_server_chooses_each_avatars_numbers() {
    let mut network = lobby(&["Luna", "Made"]);
    for (person, avatar) in network.people.iter_mut().zip(["LUNA", "../mine"]) {
        person.guest.set_avatar(avatar.to_owned().into());
    }
    start(&mut network);
    for finisher in network.run_to_results(0).finishers {
        let avatar = if &*finisher.racer.name == "Luna" { "luna" } else { "" };
        assert_eq!(&*finisher.racer.avatar, avatar);
        assert_eq!(
            finisher.result,
            *judge(&stream(10), &Terms::default().rules(avatar), &hits(0..10)).result()
        );
    }
}

#[test]
fn a_pick_that_is_unfit_or_not_as_announced_is_refused_and_the_earlier_one_stays() {
    let usual = || offer(&stream(3), Terms::default());
    let with_size = |size| {
        let mut song = Parcel::whole(b"song");
        song.label.size = size;
        Offer { song: Some(song), ..usual() }
    };
    let mut short = usual();
    short.chart.label.size -= 1;
    for (offer, cause) in [
        (Offer { chart: Parcel::whole(b"{}"), ..usual() }, "the song cannot be raced"),
        (offer(&stream(0), Terms::default()), "has no objects"),
        (
            offer(&stream(3), Terms { modifiers: "autoplay".parse().unwrap(), ..Terms::default() }),
            "the modifier autoplay",
        ),
        (with_size(129 << 20), "larger than 128 MiB"),
        (short, "not the announced hash"),
    ] {
        let mut network = lobby(&["Host", "Guest"]);
        let before = network.people[1].guest.room.pick.clone();
        network.people[0].guest.offer(offer);
        network.run_for(1000);
        let host = &network.people[0].guest;
        assert!(!host.is_offering() && host.problems[0].cause.contains(cause), "{:?}", host.problems);
        assert_eq!(network.people[1].guest.room.pick, before);
    }
}

#[test]
fn a_host_who_leaves_at_any_moment_of_the_pick_leaves_a_room_that_races() {
    for leaves_at in (0..400).step_by(10) {
        let mut network = Network::new(0, None, offer(&stream(1), Terms::default()));
        ["Host", "A", "B"].into_iter().for_each(|name| _ = network.add(name, Vec::new()));
        network.delay_ms = 10;
        network.run_until(|network| network.people[0].guest.you.is_some());
        network.run_for(leaves_at);
        network.people[0].guest.leave();
        network.run_until(|network| network.people[1].guest.room.race.is_some());
    }
}

#[test]
fn files_that_never_come_are_given_up() {
    let mut network = lobby(&["Host", "Guest"]);
    let (held, unheld) =
        (network.people[0].guest.room.pick.clone().unwrap().chart, Parcel::whole(b"unheld").label);
    network.inject(0, Packet::of(&json!({"type": "pick", "chart": unheld})));
    network.run_for(31_000);
    assert!(network.people[0].guest.problems[0].cause.contains("its chart has not come"));

    network.inject(0, Packet::of(&json!({"type": "pick", "chart": held, "song": unheld})));
    network.run_for(60_000);
    network.people[1].guest.set_song(SongState::Fetching);
    network.run_for(29_000);
    assert_eq!(network.people[1].guest.status().song, SongState::Fetching);
    network.run_for(2000);
    assert_eq!(network.people[1].guest.status().song, SongState::Silent);
}

#[test]
fn a_file_with_another_hash_is_never_whole() {
    let (real, mut forged) = (Parcel::whole(&song()), song());
    *forged.last_mut().unwrap() ^= 1;
    let (forged, mut received) = (Parcel::whole(&forged), Parcel::expected(real.label));
    let wants: Vec<_> = received.wants().collect();
    let outcomes = wants.into_iter().map(|want| {
        let data = forged.piece(crate::race::parcel::Want { hash: forged.label.hash, ..want }).unwrap();
        received.take(&[&real.piece(want).unwrap()[..36], &data[36..]].concat()).is_ok()
    });
    assert_eq!(outcomes.collect::<Vec<_>>(), [true, true, true, false]);
    assert!(!received.is_whole());
}

#[test]
fn a_song_is_uploaded_only_when_wanted_and_one_past_the_budget_costs_only_the_music() {
    let mut network =
        Network::with_budget(0, None, offer(&stream(10), Terms::default()), Budget::new(300_000));
    network.add("Host", hits(0..10));
    network.run_for(2000);
    assert!((1..10_000).contains(&network.budget.held()));
    network.add("Guest", hits(0..10));
    assert_eq!(order(&network.run_to_results(1)), [("Host", 1, 1), ("Guest", 1, 1)]);
    assert_eq!(network.people[1].guest.status().song, SongState::Silent);
    assert!(network.people[0].guest.problems[0].cause.contains("no memory"));
    let Network { budget, room, .. } = network;
    drop(room);
    assert_eq!(budget.held(), 0);
}

#[test]
fn a_long_backlog_and_a_large_song_keep_to_the_limit_on_messages() {
    let offer =
        Offer { song: Some(Parcel::whole(&vec![7; 40 << 20])), ..offer(&stream(10), Terms::default()) };
    let mut network = Network::new(0, Some(2), offer);
    let flurry =
        (0..30_000).map(|n| Input::new(ms(900) + Span::from_micros(n), Action::Air, KeyState::Release));
    network.add("Host", flurry.collect());
    network.add("Guest", Vec::new());
    network.run_until(|network| !network.people[1].replays.is_empty());
    assert_eq!(
        (network.people[1].songs[0].len(), network.people[1].replays[0].inputs().len()),
        (40 << 20, 30_000)
    );
}

#[test]
fn a_room_with_no_race_for_two_hours_is_closed() {
    let mut network = lobby(&["Host"]);
    network.step = Span::from_ms(1500);
    network.run_for(7_190_000);
    assert!(!network.room.is_empty());
    network.run_for(20_000);
    assert!(network.room.is_empty() && network.people[0].refusal().contains("no race for 2 hours"));
}

#[test]
fn arcades_standings_show_fever_goal_boosters_and_boss() {
    let chart = MapSet::open("tidepool".as_ref(), Converter::NEWEST).unwrap().maps.pop().unwrap().chart;
    let terms = Terms { modifiers: "arcade".parse().unwrap(), rate: "2".parse().unwrap(), seed: Some(3) };
    let inputs = autoplay(&chart, &terms.rules(""));
    let mut network = Network::new(0, Some(1), offer(&chart, terms.clone()));
    network.step = Span::from_ms(50);
    network.add("Pilot", inputs.clone());
    assert_eq!(
        network.run_to_results(0).finishers[0].result,
        *judge(&chart, &terms.rules(""), &inputs).result()
    );
    let rows = || network.people[0].standings.iter().map(|standings| &standings.rows[0]);
    assert!(rows().any(|row| row.fever) && rows().any(|row| !row.boosters.is_empty()));
    assert!(rows().any(|row| row.goal.is_some_and(|(done, target)| 0 < done && done < target)));
    assert!(
        [90..=100, 0..=30]
            .iter()
            .all(|left| rows().any(|row| row.boss_percent.is_some_and(|it| left.contains(&it))))
    );
    assert_eq!(rows().next().unwrap().boss_percent, None);
}
