//! One player's WebSocket: its hello, its limits, and its packets to and from a room.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket};
use futures_util::stream::SplitStream;
use futures_util::{SinkExt, StreamExt};
use tokio::sync::mpsc;
use tokio::time::{sleep, timeout};
use tokio_tungstenite::tungstenite::error::{Error, ProtocolError};

use super::census::Pass;
use super::rooms::{Door, Event, Rooms};
use crate::race::address::Code;
use crate::race::allowance::Allowance;
use crate::race::clock::ClockTime;
use crate::race::protocol::{Hello, Packet, Report};
use crate::race::refusal::{Reason, Refusal};
use crate::race::room::ConnectionId;

pub(super) const GREETING_TIME: Duration = Duration::from_secs(10);
/// Someone who is this far behind has stopped reading, and is disconnected.
const PACKETS_QUEUED: usize = 512;
const SENDING_TIME: Duration = Duration::from_secs(30);
/// Closing a socket with unread input resets it, which can cost the client its refusal.
const LINGER: Duration = Duration::from_millis(500);

/// What the request for the WebSocket has earned.
pub(super) struct Ticket {
    pub room: Option<Code>,
    pub pass: Result<Arc<Pass>, Reason>,
}

struct Incoming {
    stream: SplitStream<WebSocket>,
    allowance: Allowance,
}

impl Incoming {
    /// None once the connection has ended.
    async fn next(&mut self) -> Result<Option<Packet>, Refusal> {
        loop {
            let message = match self.stream.next().await {
                Some(Ok(Message::Close(_))) | None => return Ok(None),
                Some(Ok(message)) => message,
                Some(Err(error)) => {
                    return match error.into_inner().downcast_ref() {
                        Some(Error::Capacity(_)) => Err(Reason::TooLarge.into()),
                        Some(Error::Protocol(ProtocolError::ResetWithoutClosingHandshake)) => Ok(None),
                        Some(error @ (Error::Protocol(_) | Error::Utf8(_))) => {
                            Err(Refusal::because(Reason::Unreadable, error))
                        }
                        _ => Ok(None),
                    };
                }
            };
            let text_bytes = if let Message::Text(json) = &message { json.len() } else { 0 };
            if !self.allowance.admits(ClockTime::now(), text_bytes) {
                return Err(Reason::TooFast.into());
            }
            match message {
                Message::Text(json) => return Ok(Some(Packet::Json(json.into()))),
                Message::Binary(piece) => return Ok(Some(Packet::Piece(piece))),
                _ => {}
            }
        }
    }

    async fn greet(&mut self, rooms: &Arc<Rooms>, ticket: &Ticket) -> Result<Option<(Door, Hello)>, Refusal> {
        let pass = ticket.pass.as_ref().map_err(|&reason| reason)?;
        let hello = match timeout(GREETING_TIME, self.next()).await {
            Ok(Ok(Some(Packet::Json(json)))) => Hello::read(&json)?,
            Ok(Ok(None)) => return Ok(None),
            Ok(Err(refusal)) => return Err(refusal),
            _ => return Err(Refusal::because(Reason::Unreadable, "the first must be a hello")),
        };
        let door = rooms.door(ticket.room.clone().ok_or(Reason::NoSuchRoom)?, hello.open, pass)?;
        Ok(Some((door, hello)))
    }

    async fn linger(&mut self) {
        for _ in 0..16 {
            match self.stream.next().await {
                Some(Ok(Message::Close(_))) => return,
                Some(Ok(_)) => {}
                _ => break,
            }
        }
        sleep(LINGER).await;
    }
}

pub(super) async fn attend(rooms: Arc<Rooms>, socket: WebSocket, ticket: Ticket) {
    static OPENED: AtomicU64 = AtomicU64::new(0);
    let (id, (mut sink, stream)) = (ConnectionId(OPENED.fetch_add(1, Ordering::Relaxed)), socket.split());
    let mut incoming = Incoming { stream, allowance: Allowance::default() };
    let (outbox, mut queue) = mpsc::channel(PACKETS_QUEUED);
    let door = match incoming.greet(&rooms, &ticket).await {
        Ok(None) => return,
        Ok(Some((door, hello))) => door.send((id, Event::Join(hello, outbox))).await.ok().map(|()| door),
        Err(refusal) => {
            (rooms.config.log)(&format!("a connection is refused: {}", refusal.problem().headline()));
            let _ = outbox.try_send(Packet::of(&Report::Refused(refusal)));
            drop(outbox);
            None
        }
    };
    // It ends when the room drops the outbox.
    let speak = async {
        while let Some(packet) = queue.recv().await {
            let message = match packet {
                Packet::Json(json) => Message::Text(json.try_into().ok()?),
                Packet::Piece(piece) => Message::Binary(piece),
            };
            timeout(SENDING_TIME, sink.send(message)).await.ok()?.ok()?;
        }
        timeout(LINGER, sink.close()).await.ok()?.ok()
    };
    let listen = async {
        while let Some(door) = &door {
            let (event, is_last) = match incoming.next().await {
                Ok(None) => return,
                Ok(Some(packet)) => (Event::Packet(packet), false),
                Err(refusal) => (Event::Refuse(refusal), true),
            };
            if door.send((id, event)).await.is_err() || is_last {
                break;
            }
        }
        std::future::pending().await
    };
    let has_spoken = tokio::select! {
        spoken = speak => spoken.is_some(),
        () = listen => false,
    };
    if let Some(door) = door {
        let _ = door.send((id, Event::Gone)).await;
    }
    if has_spoken {
        let _ = timeout(LINGER, incoming.linger()).await;
    }
}
