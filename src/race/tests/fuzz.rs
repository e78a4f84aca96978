//! Damaged messages, to a room and to a guest. `BEATLANE_FUZZ_CASES` makes the run longer.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::{Value, json};

use super::network::Network;
use super::{offer, stream};
use crate::base::time::Span;
use crate::engine::chart::Lane;
use crate::race::course::Terms;
use crate::race::protocol::{Hello, Packet, PlayerId, Report, Request};
use crate::testing::{Damage, any_damage, cases, check, taps};

#[derive(Clone, Debug)]
enum Change {
    Bytes(Damage),
    /// One value, at any depth, for one that is odd there.
    Value(Index, Index),
}

fn network() -> Network {
    let terms = Terms { modifiers: "arcade".parse().unwrap(), ..Terms::default() };
    let mut network = Network::new(0, None, offer(&stream(4), terms));
    network.step = Span::from_ms(50);
    ["Fair", "Odd"]
        .into_iter()
        .for_each(|name| _ = network.add(name, taps((0..4).map(|n| (Lane::Ground, 1000 + 200 * n)))));
    network
}

/// Of each type, the longest that a whole race has.
fn samples() -> Vec<Packet> {
    let mut network = network();
    network.run_for(7000);
    network.people[0].guest.watch(PlayerId(2));
    network.people[1].guest.hurry();
    network.people[1].guest.remove(PlayerId(1));
    network.run_to_results(0);
    network.people[1].guest.leave();
    network.run_for(500);
    let bytes = |(Packet::Json(bytes) | Packet::Piece(bytes)): &Packet| bytes.clone();
    network.tapped.sort_by_key(|packet| bytes(packet).len());
    let kind = |packet: &Packet| {
        serde_json::from_slice::<Value>(&bytes(packet)).map_or(String::new(), |json| json["type"].to_string())
    };
    let by_kind: BTreeMap<_, _> =
        network.tapped.iter().map(|packet| (kind(packet), packet.clone())).collect();
    assert_eq!(by_kind.len(), 18, "{:?}", by_kind.keys());
    by_kind.into_values().collect()
}

fn pointers(value: &Value, at: String, all: &mut Vec<String>) {
    value
        .as_object()
        .into_iter()
        .flatten()
        .for_each(|(key, value)| pointers(value, format!("{at}/{key}"), all));
    value
        .as_array()
        .into_iter()
        .flatten()
        .zip(0..)
        .for_each(|(value, index)| pointers(value, format!("{at}/{index}"), all));
    all.push(at);
}

fn changed(packet: &Packet, change: &Change) -> Packet {
    match (packet, change) {
        (Packet::Json(json), Change::Bytes(damage)) => Packet::Json(damage.done_to(json.to_vec()).into()),
        (Packet::Piece(piece), Change::Bytes(damage)) => Packet::Piece(damage.done_to(piece.to_vec()).into()),
        (Packet::Piece(piece), Change::Value(length, _)) => Packet::Piece(piece.slice(..length.index(80))),
        (Packet::Json(json), Change::Value(place, odd)) => {
            let odds = json!([
                0,
                1,
                2,
                -1,
                255,
                u32::MAX,
                i64::MAX,
                i64::MIN,
                u64::MAX,
                2e9,
                -2e9,
                0.5,
                null,
                true,
                "",
                "\u{1b}",
                [],
                {}
            ]);
            let (mut value, mut all) = (serde_json::from_slice(json).unwrap(), Vec::new());
            pointers(&value, String::new(), &mut all);
            *value.pointer_mut(place.get::<String>(&all)).unwrap() =
                odd.get(odds.as_array().unwrap()).clone();
            Packet::of(&value)
        }
    }
}

#[test]
fn no_damaged_message_either_way_disturbs_another_player() {
    let (samples, expected) = (samples(), network().run_to_results(0).finishers.remove(0).result);
    let change = prop_oneof![1 => any_damage().prop_map(Change::Bytes), 3 => any::<(Index, Index)>().prop_map(|(a, b)| Change::Value(a, b))];
    let messages = prop::collection::vec((any::<Index>(), change), 40);
    check(cases(40), (200..11_000_i64, messages), |(at, messages)| {
        let mut network = network();
        network.run_for(at);
        for (sample, change) in messages {
            let packet = changed(sample.get(&samples), &change);
            // Most of what cannot be read would only end the connection, and hide all that follows.
            let (is_request, is_report) = match &packet {
                Packet::Json(json) => {
                    let _ = Hello::read(json);
                    (Request::read(json).is_ok(), serde_json::from_slice::<Report>(json).is_ok())
                }
                Packet::Piece(_) => (true, true),
            };
            if is_request {
                network.inject(1, packet.clone());
            }
            if is_report && at % 2 == 0 {
                let (now, odd) = (network.now, &mut network.people[1]);
                odd.guest.receive(now + odd.skew, packet);
            }
            network.advance();
        }
        network.people[0].guest.hurry();
        network.run_for(100);
        network.people[0].guest.hurry();
        network.run_until(|network| !network.people[0].results.is_empty());
        let finishers = &network.people[0].results.values().next().unwrap().finishers;
        assert_eq!(
            finishers.iter().find(|finisher| finisher.racer.player == PlayerId(1)).unwrap().result,
            expected
        );
    });
}
