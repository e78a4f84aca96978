//! A page cannot search its network for rooms.

use std::net::IpAddr;

use crate::race::address::Address;
use crate::race::protocol::Name;

pub(crate) struct FoundRoom {
    pub host: Name,
    pub address: Address,
}

pub(crate) enum Finder {}

impl Finder {
    pub fn on(_ip: IpAddr) -> Option<Self> {
        None
    }

    pub fn rooms(&mut self) -> Vec<FoundRoom> {
        match *self {}
    }
}
