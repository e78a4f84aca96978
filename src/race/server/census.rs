//! How much each address has open.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::race::refusal::Reason;

#[derive(Default)]
struct Counts {
    all: usize,
    by_address: HashMap<IpAddr, usize>,
}

/// Clones share it.
#[derive(Clone)]
pub(super) struct Census {
    counts: Arc<Mutex<Counts>>,
    most: usize,
    most_from_one: usize,
}

/// It counts until it is dropped.
pub(super) struct Pass {
    census: Census,
    address: IpAddr,
}

impl Census {
    pub fn new(most: usize, most_from_one: usize) -> Self {
        Self { counts: Arc::default(), most, most_from_one }
    }

    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.counts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn count(&self) -> usize {
        self.counts().all
    }

    /// One household has a whole 64-bit prefix of IPv6, which so counts as one address.
    pub fn admit(&self, address: IpAddr) -> Result<Pass, Reason> {
        let address = match address.to_canonical() {
            IpAddr::V6(v6) => Ipv6Addr::from_bits(v6.to_bits() >> 64 << 64).into(),
            v4 => v4,
        };
        let mut counts = self.counts();
        if counts.by_address.get(&address).is_some_and(|&count| count >= self.most_from_one) {
            return Err(Reason::TooManyConnections);
        }
        if counts.all >= self.most {
            return Err(Reason::ServerFull);
        }
        counts.all += 1;
        *counts.by_address.entry(address).or_default() += 1;
        Ok(Pass { census: self.clone(), address })
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        let mut counts = self.census.counts();
        counts.all -= 1;
        if let Some(count @ 2..) = counts.by_address.remove(&self.address) {
            counts.by_address.insert(self.address, count - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_has_its_share_in_any_spelling_and_gets_it_back() {
        let census = Census::new(3, 1);
        let admit = |address: &str| census.admit(address.parse().unwrap());
        let held = ["10.0.0.1", "2001:db8::1", "2001:db8:0:1::1"].map(|address| admit(address).ok());
        assert!(held.iter().all(Option::is_some));
        let refusals = ["::ffff:10.0.0.1", "2001:db8::2", "10.0.0.2"].map(|address| admit(address).err());
        assert_eq!(
            refusals,
            [Reason::TooManyConnections, Reason::TooManyConnections, Reason::ServerFull].map(Some)
        );
        drop(held);
        assert!(admit("10.0.0.1").is_ok());
        assert_eq!((census.count(), census.counts().by_address.len()), (0, 0));
    }
}
