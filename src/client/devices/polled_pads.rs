//! Pads that tell their state when asked, as XInput's do. The pad library would ask only every 8 ms.

use std::collections::BTreeSet;

use super::pads::{PRESSING_TILT, RELEASING_TILT};
use crate::session::controls::Pad;

pub struct Reading {
    pub held: BTreeSet<Pad>,
    /// The left one: to the right, and up.
    pub stick: [f32; 2],
    pub triggers: [f32; 2],
}

/// What all of them hold together.
#[derive(Default)]
struct Held(BTreeSet<Pad>);

impl Held {
    /// Gives each button that has gone down or come up.
    fn follow(&mut self, readings: &[Reading]) -> Vec<(Pad, bool)> {
        let mut now = BTreeSet::new();
        for Reading { held, stick: [x, y], triggers: [left, right] } in readings {
            let tilts = [
                (Pad::Left, -x),
                (Pad::Right, *x),
                (Pad::Down, -y),
                (Pad::Up, *y),
                (Pad::LeftTrigger, *left),
                (Pad::RightTrigger, *right),
            ];
            let is_held = |(pad, tilt): &(Pad, f32)| {
                *tilt > if self.0.contains(pad) { RELEASING_TILT } else { PRESSING_TILT }
            };
            now.extend(tilts.into_iter().filter(is_held).map(|(pad, _)| pad).chain(held.iter().copied()));
        }
        let changes = self.0.symmetric_difference(&now).map(|&pad| (pad, now.contains(&pad))).collect();
        self.0 = now;
        changes
    }
}

#[cfg(windows)]
pub use polling::{has_any, watch};

#[cfg(windows)]
mod polling {
    use std::sync::atomic::{AtomicBool, Ordering};
    use std::time::{Duration, Instant};

    use super::{Held, Reading};
    use crate::base::background;
    use crate::client::devices::hub::Hub;
    use crate::client::priority;
    use crate::session::controls::Button;

    /// The fastest pads report this often.
    const POLL: Duration = Duration::from_millis(1);
    const IDLE_POLL: Duration = Duration::from_millis(50);
    const SEARCH: Duration = Duration::from_secs(1);

    static CONNECTED: [AtomicBool; 4] = [const { AtomicBool::new(false) }; 4];

    fn connected() -> impl Iterator<Item = usize> {
        (0..CONNECTED.len()).filter(|&slot| CONNECTED[slot].load(Ordering::Relaxed))
    }

    pub fn has_any() -> bool {
        connected().next().is_some()
    }

    /// Empty slots are slow to ask, so another thread looks for new pads.
    pub fn watch(hub: Hub, read: fn(usize) -> Option<Reading>) {
        background::repeat("pad search", move || {
            move || {
                CONNECTED
                    .iter()
                    .enumerate()
                    .for_each(|(slot, is_there)| is_there.store(read(slot).is_some(), Ordering::Relaxed));
                Some(SEARCH)
            }
        });
        background::repeat("polled pads", move || {
            priority::hasten_this_thread();
            let mut held = Held::default();
            move || {
                let (readings, at) = (Vec::from_iter(connected().filter_map(read)), Instant::now());
                for (pad, is_down) in held.follow(&readings) {
                    hub.lock().button(Button::Pad(pad), is_down, at);
                }
                Some(if readings.is_empty() { IDLE_POLL } else { POLL })
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_pads_count_as_one_and_one_that_is_unplugged_lets_go() {
        let pad = |held: &[Pad], pull| Reading {
            held: held.iter().copied().collect(),
            stick: [0.0; 2],
            triggers: [pull, 0.0],
        };
        let mut held = Held::default();
        assert_eq!(held.follow(&[pad(&[Pad::South], 0.5), pad(&[], 0.0)]), [(Pad::South, true)]);
        assert_eq!(held.follow(&[pad(&[], 0.7), pad(&[Pad::South], 0.0)]), [(Pad::LeftTrigger, true)]);
        assert_eq!(held.follow(&[pad(&[], 0.5)]), [(Pad::South, false)]);
        assert_eq!(held.follow(&[]), [(Pad::LeftTrigger, false)]);
    }
}
