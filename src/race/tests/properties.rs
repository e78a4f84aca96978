//! Whatever the network does, the standings are the offline judge's.

use std::collections::BTreeMap;
use std::sync::Arc;

use proptest::prelude::*;

use super::network::Network;
use super::{offer, song, stream};
use crate::base::time::Span;
use crate::engine::chart::Chart;
use crate::engine::input::Input;
use crate::engine::referee::Referee;
use crate::engine::rules::Rules;
use crate::engine::whole_play;
use crate::race::course::Terms;
use crate::race::guest::Connection;
use crate::race::protocol::{PlayerId, Results, Standings};
use crate::testing::{any_chart, any_inputs, cases, check};

#[derive(Clone, Copy, Debug)]
enum Fault {
    /// Nothing gets through for so many milliseconds.
    Cut(i64),
    Reset,
    Leave,
}

/// Each with its time in milliseconds. A cut may outlast a host's place, and not a racer's.
fn any_faults() -> impl Strategy<Value = Vec<(i64, Fault)>> {
    let at = || prop_oneof![0..3000_i64, 0..16_000_i64];
    let length = prop_oneof![100..12_000_i64, 15_200..16_000_i64];
    let cut = prop::option::weighted(0.6, (at(), length.prop_map(Fault::Cut)));
    let leave = prop::option::weighted(0.3, (at(), Just(Fault::Leave)));
    let resets = prop::collection::vec((at(), Just(Fault::Reset)), 0..3);
    (cut, leave, resets).prop_map(|(cut, leave, resets)| cut.into_iter().chain(leave).chain(resets).collect())
}

fn any_terms() -> impl Strategy<Value = Terms> {
    let modifiers = prop::sample::select(
        &["", "arcade", "mirror,hard-gauge", "sudden-death", "arcade,simple,strict"][..],
    );
    let rate = prop::sample::select(&["1", "0.8", "2"][..]);
    (modifiers, rate, any::<Option<u64>>()).prop_map(|(modifiers, rate, seed)| Terms {
        modifiers: modifiers.parse().unwrap(),
        rate: rate.parse().unwrap(),
        seed,
    })
}

#[test]
fn standings_equal_the_offline_judges_and_no_room_gets_stuck() {
    let chart = any_chart().prop_filter("a race needs an object", |chart| !chart.objects().is_empty());
    let people = prop::collection::vec((any_inputs(), any_faults()), 2..6);
    let line = (0..200_i64, 0.0..0.2, any::<u64>());
    check(cases(60), (chart, any_terms(), people, line), |(chart, terms, people, (delay, repeats, seed))| {
        let mut network = Network::new(seed, None, offer(&chart, terms.clone()));
        (network.delay_ms, network.jitter_ms, network.repeats, network.step) =
            (delay, delay / 2, repeats, Span::from_ms(25));
        people.iter().for_each(|(inputs, _)| _ = network.add("Racer", inputs.clone()));
        network.run_until(|network| network.people.iter().all(|person| person.guest.you.is_some()));
        let ids: Vec<_> = network.people.iter().map(|person| person.guest.you.unwrap()).collect();

        let of_each = people
            .iter()
            .enumerate()
            .flat_map(|(who, (_, faults))| faults.iter().map(move |&fault| (who, fault)));
        let (mut faults, mut passed, mut leavers) = (Vec::from_iter(of_each), 0, Vec::new());
        faults.sort_by_key(|(_, (at, _))| *at);
        for (who, (at, fault)) in faults {
            network.run_for(at - std::mem::replace(&mut passed, at));
            match fault {
                Fault::Cut(length) => network.people[who].cut_until = network.now + Span::from_ms(length),
                Fault::Reset => network.reset(who),
                Fault::Leave if leavers.len() + 2 < people.len() => {
                    network.people[who].guest.leave();
                    leavers.push(ids[who]);
                }
                Fault::Leave => {}
            }
        }
        // Once the faults are over, a race with all who have stayed comes about and ends.
        let stayers: Vec<_> = (0..ids.len()).filter(|&who| !leavers.contains(&ids[who])).collect();
        let has_all = |results: &Results| {
            stayers.iter().all(|&who| results.finishers.iter().any(|it| it.racer.player == ids[who]))
        };
        network.run_until(|network| {
            stayers.iter().all(|&who| network.people[who].results.values().any(has_all))
        });
        network.run_until(|network| {
            stayers.iter().all(|&who| network.people[who].replays.len() + 1 >= stayers.len())
        });

        network.run_until(|network| {
            stayers.iter().all(|&who| network.people[who].guest.connection == Connection::Joined)
        });

        let inputs: BTreeMap<_, _> =
            ids.iter().copied().zip(people.iter().map(|(inputs, _)| &inputs[..])).collect();
        let (rules, mut all_results, mut all_standings) = (terms.rules(""), BTreeMap::new(), BTreeMap::new());
        for person in stayers.iter().map(|&who| &network.people[who]) {
            assert!(person.songs.iter().all(|received| *received == song()));
            person.results.iter().for_each(|(round, results)| {
                assert_eq!(*all_results.entry(round).or_insert(results), results)
            });
            person
                .standings
                .iter()
                .for_each(|it| assert_eq!(*all_standings.entry((it.round, it.time)).or_insert(it), it));
            let finishers = || person.results.values().flat_map(|results| &results.finishers);
            assert!(
                person
                    .replays
                    .iter()
                    .all(|replay| finishers().any(|finisher| finisher.result == *replay.result()))
            );
        }
        all_standings
            .values()
            .step_by(7)
            .for_each(|standings| check_standings(standings, &chart, &rules, &inputs));
        let until = network.people[stayers[0]].guest.start.as_ref().unwrap().lineup.schedule.until;
        for results in all_results.values() {
            assert!(results.finishers.is_sorted_by_key(|finisher| (
                finisher.place,
                finisher.left,
                finisher.result.failed
            )));
            for finisher in
                results.finishers.iter().filter(|finisher| !leavers.contains(&finisher.racer.player))
            {
                let in_time: Vec<_> = inputs[&finisher.racer.player]
                    .iter()
                    .copied()
                    .filter(|input| input.time < until)
                    .collect();
                assert_eq!(
                    (&finisher.result, finisher.left),
                    (whole_play::judge(&chart, &rules, &in_time).result(), false)
                );
            }
        }
    });
}

fn check_standings(
    standings: &Standings,
    chart: &Chart,
    rules: &Rules,
    inputs: &BTreeMap<PlayerId, &[Input]>,
) {
    let played = whole_play::played_chart(chart, rules.modifiers());
    for row in standings.rows.iter().filter(|row| !row.late && !row.left) {
        let mut referee = Referee::new(Arc::clone(&played), rules.clone());
        inputs[&row.player]
            .iter()
            .take_while(|input| input.time < standings.time)
            .for_each(|&input| referee.input(input));
        referee.advance_to(standings.time);
        let result = referee.result();
        assert_eq!(row.fallen, result.failed);
        assert!(row.score == result.score || row.fallen && row.score > result.score, "{row:?} {result:?}");
    }
}

#[test]
fn songs_start_within_20_ms_of_each_other_with_150_of_delay_and_50_of_jitter() {
    for seed in 0..12 {
        let mut network = Network::new(seed, Some(8), offer(&stream(3), Terms::default()));
        (network.delay_ms, network.jitter_ms, network.step) = (150, 50, Span::from_ms(2));
        (0..8).for_each(|_| _ = network.add("Racer", Vec::new()));
        let start = |network: &Network| Some(network.people[0].guest.start.as_ref()?.lineup.schedule.start);
        network.run_until(|network| start(network).is_some_and(|start| network.now >= start));
        let beliefs = network.people.iter().map(|person| person.guest.server_time(network.now + person.skew));
        let spread = beliefs.clone().max().unwrap() - beliefs.min().unwrap();
        assert!(spread < Span::from_ms(20), "{spread} ms with seed {seed}");
    }
}
