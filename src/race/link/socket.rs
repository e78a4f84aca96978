//! The link on a desktop, which has a thread of its own.

use std::io::ErrorKind;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio::time::{MissedTickBehavior, interval, sleep, timeout};
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

use super::{REACH, RETRY, lock, lost, patience, unanswered};
use crate::base::background;
use crate::base::diagnostic::Problem;
use crate::race::address::Address;
use crate::race::clock::ClockTime;
use crate::race::guest::{Connection, Guest};
use crate::race::limits::MAX_MESSAGE_BYTES;
use crate::race::protocol::Packet;

const TICK: Duration = Duration::from_millis(5);
/// For the last message to go out.
const FAREWELL: Duration = Duration::from_millis(300);

type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

/// Dropping it leaves the room.
pub(in crate::race) struct Link {
    guest: Arc<Mutex<Guest>>,
    /// It closes when the thread ends.
    running: Receiver<()>,
}

impl Link {
    pub fn open(address: Address, guest: Guest) -> Result<Self, Problem> {
        let (guest, (alive, running)) = (Arc::new(Mutex::new(guest)), mpsc::channel());
        let carried = Arc::clone(&guest);
        let start = || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
            background::try_spawn("race", move || {
                runtime.block_on(stay_connected(&address, &carried));
                drop(alive);
            })
        };
        start().map_err(|error| {
            Problem::new(format!("the network cannot be used: {error}"), "close other programs")
        })?;
        Ok(Self { guest, running })
    }

    /// No packet is handled while it is held.
    pub fn guest(&self) -> MutexGuard<'_, Guest> {
        lock(&self.guest)
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        let was_joined = self.guest().connection == Connection::Joined;
        self.guest().leave();
        if was_joined {
            let _ = self.running.recv_timeout(FAREWELL);
        }
    }
}

async fn stay_connected(address: &Address, guest: &Mutex<Guest>) {
    let config = WebSocketConfig::default()
        .max_message_size(Some(MAX_MESSAGE_BYTES))
        .max_frame_size(Some(MAX_MESSAGE_BYTES));
    while !lock(guest).is_closed() {
        let patience = patience(&lock(guest));
        let why = match timeout(patience, connect_async_with_config(address.to_string(), Some(config), true))
            .await
        {
            Ok(Ok((socket, _))) => {
                converse(socket, guest).await;
                lost()
            }
            Ok(Err(error)) => explain(&error),
            Err(_) => explain(&Error::Io(ErrorKind::TimedOut.into())),
        };
        lock(guest).disconnect(ClockTime::now(), why.in_file(address.server()));
        if !lock(guest).is_closed() {
            sleep(RETRY).await;
        }
    }
}

fn explain(error: &Error) -> Problem {
    match error {
        Error::Io(error) if matches!(error.kind(), ErrorKind::ConnectionRefused | ErrorKind::TimedOut) => {
            unanswered()
        }
        Error::Io(error) if error.kind() == ErrorKind::InvalidData => Problem::new(
            format!("no secure connection can be made: {error}"),
            "check that the address starts as it was given, with ws:// or wss://, and the server's certificate",
        ),
        Error::Http(response) => Problem::new(
            format!(
                "what answers there is no race server, or one that is down: it says {}",
                response.status()
            ),
            "check the address, or try again later",
        ),
        _ => Problem::new(format!("the server cannot be reached: {error}"), REACH),
    }
}

/// Reading and writing go on side by side, so that a full buffer holds up neither pings nor the guest's clock.
async fn converse(socket: Socket, guest: &Mutex<Guest>) {
    let ((mut sink, mut stream), (outbox, mut queue)) = (socket.split(), tokio::sync::mpsc::channel(1024));
    let speak = async {
        while let Some(packet) = queue.recv().await {
            let message = match packet {
                Packet::Json(json) => Message::Text(json.try_into()?),
                Packet::Piece(piece) => Message::Binary(piece),
            };
            sink.send(message).await?;
        }
        sink.close().await
    };
    let listen = async move {
        let mut ticks = interval(TICK);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Skip);
        lock(guest).connect(ClockTime::now());
        loop {
            let packet = tokio::select! {
                biased;
                message = stream.next() => match message {
                    Some(Ok(Message::Text(json))) => Some(Packet::Json(json.into())),
                    Some(Ok(Message::Binary(piece))) => Some(Packet::Piece(piece)),
                    Some(Ok(Message::Close(_)) | Err(_)) | None => return,
                    Some(Ok(_)) => None,
                },
                _ = ticks.tick() => None,
            };
            let (now, mut guest) = (ClockTime::now(), lock(guest));
            packet.into_iter().for_each(|packet| guest.receive(now, packet));
            guest.tick(now);
            let is_queued = guest.take_packets().into_iter().all(|packet| outbox.try_send(packet).is_ok());
            if !is_queued || guest.is_closed() || guest.is_dead(now) {
                return;
            }
        }
    };
    tokio::pin!(speak, listen);
    tokio::select! {
        // A refusal may still be waiting to be read.
        _ = &mut speak => drop(timeout(FAREWELL, listen).await),
        () = &mut listen => drop(timeout(FAREWELL, speak).await),
    }
}
