//! Rooms on the local network, announced and found by multicast DNS. For a loopback address nothing is sent.

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use if_addrs::IfAddr;
use mdns_sd::{IfKind, Receiver, ResolvedService, ServiceDaemon, ServiceEvent, ServiceInfo};

use super::address::{Address, Code};
use super::protocol::Name;

const SERVICE: &str = "_beatlane._tcp.local.";
const MAX_ROOMS: usize = 64;

struct Daemon(ServiceDaemon);

impl Daemon {
    /// On the network of `ip`, or for the unspecified address on all.
    fn on(ip: IpAddr) -> Option<Self> {
        let daemon = Self((!ip.is_loopback()).then(ServiceDaemon::new)?.ok()?);
        daemon.0.disable_interface(IfKind::All).ok()?;
        daemon.0.enable_interface(if ip.is_unspecified() { IfKind::IPv4 } else { IfKind::Addr(ip) }).ok()?;
        Some(daemon)
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        let _ = self.0.shutdown();
    }
}

/// Announces a room until it is dropped.
pub(super) struct Beacon {
    daemon: Daemon,
    name: String,
}

impl Beacon {
    pub fn light(server: SocketAddr, room: &Code, host: &Name) -> Option<Self> {
        let (daemon, room) = (Daemon::on(server.ip())?, room.to_string());
        let (machine, facts) = (format!("beatlane-{room}.local."), [("room", &*room), ("host", &**host)]);
        let service = ServiceInfo::new(SERVICE, &room, &machine, (), server.port(), &facts[..])
            .ok()?
            .enable_addr_auto();
        let name = service.get_fullname().into();
        daemon.0.register(service).ok().map(|()| Self { daemon, name })
    }
}

impl Drop for Beacon {
    fn drop(&mut self) {
        if let Ok(sent) = self.daemon.0.unregister(&self.name) {
            let _ = sent.recv_timeout(std::time::Duration::from_millis(100));
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct FoundRoom {
    pub host: Name,
    pub address: Address,
}

impl FoundRoom {
    fn of(service: &ResolvedService) -> Option<Self> {
        let room = Code::try_from(service.get_property_val_str("room")?.to_owned()).ok()?;
        let own = interfaces();
        let is_near = |ip: Ipv4Addr| own.iter().any(|&(own, mask)| own & mask == ip & mask);
        let ip =
            service.get_addresses_v4().into_iter().min_by_key(|&ip| (!is_near(ip), unlikeliness(ip), ip))?;
        let host = service.get_property_val_str("host").unwrap_or_default().to_owned().into();
        Some(Self { host, address: Address::of((ip, service.port).into()).with_room(room) })
    }
}

pub(crate) struct Finder {
    events: Receiver<ServiceEvent>,
    rooms: BTreeMap<String, FoundRoom>,
    _daemon: Daemon,
}

impl Finder {
    /// None where there is no network to search.
    pub fn on(ip: IpAddr) -> Option<Self> {
        let daemon = Daemon::on(ip)?;
        Some(Self { events: daemon.0.browse(SERVICE).ok()?, rooms: BTreeMap::new(), _daemon: daemon })
    }

    /// Those that are open now.
    pub fn rooms(&mut self) -> Vec<FoundRoom> {
        for event in self.events.try_iter() {
            match event {
                ServiceEvent::ServiceResolved(service) if self.rooms.len() < MAX_ROOMS => {
                    self.rooms.extend(FoundRoom::of(&service).map(|room| (service.fullname, room)));
                }
                ServiceEvent::ServiceRemoved(_, name) => _ = self.rooms.remove(&name),
                _ => {}
            }
        }
        self.rooms.values().cloned().collect()
    }
}

/// This computer's addresses on its networks, with their masks.
fn interfaces() -> Vec<(Ipv4Addr, Ipv4Addr)> {
    let all = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let usable = all.filter(|interface| interface.is_oper_up() && !interface.is_loopback());
    usable
        .filter_map(
            |interface| if let IfAddr::V4(v4) = interface.addr { Some((v4.ip, v4.netmask)) } else { None },
        )
        .collect()
}

/// Homes use 192.168 or 10, where containers and virtual machines mostly take 172.
fn unlikeliness(ip: Ipv4Addr) -> u8 {
    match ip.octets() {
        [192, 168, ..] => 0,
        [10, ..] => 1,
        [127, ..] => 4,
        [169, 254, ..] => 3,
        _ => 2,
    }
}

/// The address by which friends most likely reach a server that listens at `listen`.
pub(crate) fn reachable_at(listen: SocketAddr) -> SocketAddr {
    if !listen.ip().is_unspecified() {
        return listen;
    }
    let best = interfaces().into_iter().map(|(ip, _)| ip).min_by_key(|&ip| unlikeliness(ip));
    (best.unwrap_or(Ipv4Addr::LOCALHOST), listen.port()).into()
}
