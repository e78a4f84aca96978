//! Guests and a room on a made-up network, with a made-up clock.

mod fuzz;
mod network;
mod properties;
mod rules;

use super::course::Terms;
use super::guest::Offer;
use super::parcel::Parcel;
use crate::engine::chart::{Chart, Lane};
use crate::testing::{chart, minion};

/// Three pieces and a bit.
fn song() -> Vec<u8> {
    (0..200_000_u32).map(|n| (n % 251) as u8).collect()
}

fn offer(chart: &Chart, terms: Terms) -> Offer {
    Offer { chart: Parcel::whole(chart.to_json().as_bytes()), song: Some(Parcel::whole(&song())), terms }
}

/// Minions on the ground, 200 ms apart from 1000 on.
fn stream(minions: i64) -> Chart {
    chart((0..minions).map(|n| minion(Lane::Ground, 1000 + 200 * n)))
}
