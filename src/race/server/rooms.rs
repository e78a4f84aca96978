//! The open rooms, each a task that runs its state machine.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::mpsc;
use tokio::time::{MissedTickBehavior, interval};

use super::Config;
use super::census::Pass;
use crate::race::address::Code;
use crate::race::clock::ClockTime;
use crate::race::protocol::{Hello, Opening, Packet};
use crate::race::refusal::{Reason, Refusal};
use crate::race::room::{Budget, ConnectionId, Order, Room, TICK};

/// A connection whose room is this far behind waits, and reads no further.
const EVENTS_QUEUED: usize = 32;

pub(super) enum Event {
    Join(Hello, mpsc::Sender<Packet>),
    Packet(Packet),
    Refuse(Refusal),
    Gone,
}

pub(super) type Door = mpsc::Sender<(ConnectionId, Event)>;

pub(super) struct Rooms {
    pub config: Config,
    pub budget: Budget,
    pub is_stopping: AtomicBool,
    doors: Mutex<HashMap<Code, Door>>,
    opened: AtomicU64,
}

impl Rooms {
    pub fn new(config: Config) -> Self {
        let (is_stopping, doors, opened) = Default::default();
        Self { budget: Budget::new(config.memory_bytes), config, is_stopping, doors, opened }
    }

    fn doors(&self) -> MutexGuard<'_, HashMap<Code, Door>> {
        self.doors.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn count(&self) -> usize {
        self.doors().len()
    }

    /// A new room holds its opener's `pass` while it lasts, so that one address cannot leave many behind.
    pub fn door(
        self: &Arc<Self>,
        code: Code,
        opening: Option<Opening>,
        pass: &Arc<Pass>,
    ) -> Result<Door, Reason> {
        let mut doors = self.doors();
        if let Some(door) = doors.get(&code) {
            return Ok(door.clone());
        }
        let opening = opening.ok_or(Reason::NoSuchRoom)?;
        if doors.len() >= self.config.rooms {
            return Err(Reason::ServerFull);
        }
        let (door, events) = mpsc::channel(EVENTS_QUEUED);
        doors.insert(code.clone(), door.clone());
        let entry = RoomEntry { rooms: Arc::clone(self), code, _pass: Arc::clone(pass) };
        tokio::spawn(async move {
            entry.rooms.run(opening, events).await;
            drop(entry)
        });
        Ok(door)
    }

    /// The log has a room's number, since its code lets anybody in.
    async fn run(&self, opening: Opening, mut events: mpsc::Receiver<(ConnectionId, Event)>) {
        let number = self.opened.fetch_add(1, Ordering::Relaxed) + 1;
        let log = |line: &str| (self.config.log)(&format!("room {number}: {line}"));
        let (mut room, mut outboxes) =
            (Room::new(ClockTime::now(), opening, self.budget.clone()), HashMap::new());
        let (mut ticks, opened) =
            (interval(Duration::from_micros(TICK.micros().unsigned_abs())), ClockTime::now());
        ticks.set_missed_tick_behavior(MissedTickBehavior::Skip);
        log("opened");
        // It is empty until its opener's hello is in.
        let mut is_awaited = true;
        while !room.is_empty() || is_awaited && ClockTime::now() - opened < TICK * 20 {
            tokio::select! {
                            Some((connection, event)) = events.recv() => match event {
                                Event::Join(hello, outbox) => {
                                    is_awaited = false;
            outboxes.insert(connection, outbox);
                                    room.join(ClockTime::now(), connection, hello);
                                }
                                Event::Packet(packet) => room.receive(ClockTime::now(), connection, packet),
                                Event::Refuse(refusal) => room.refuse(connection, refusal),
                                Event::Gone => {
                                    outboxes.remove(&connection);
                                    room.disconnect(connection);
                                }
                            },
                            _ = ticks.tick() => {
                                let now = ClockTime::now();
                                if self.is_stopping.load(Ordering::Relaxed) {
                                    room.close(Reason::Closing);
                                } else if room.is_due_to_turn(now) {
                                    tokio::task::block_in_place(|| room.turn(now));
                                }
                                room.tick(ClockTime::now());
                            }
                        }
            for order in room.take_orders() {
                match order {
                    Order::Send(connection, packet) => {
                        if outboxes.get(&connection).is_some_and(|outbox| outbox.try_send(packet).is_err()) {
                            outboxes.remove(&connection);
                            room.disconnect(connection);
                        }
                    }
                    Order::Close(connection) => _ = outboxes.remove(&connection),
                    Order::Log(line) => log(&line),
                }
            }
        }
        log("closed");
    }
}

/// Takes a room off the list however its task ends.
struct RoomEntry {
    rooms: Arc<Rooms>,
    code: Code,
    _pass: Arc<Pass>,
}

impl Drop for RoomEntry {
    fn drop(&mut self) {
        self.rooms.doors().remove(&self.code);
    }
}
