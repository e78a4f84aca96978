//! Accepts connections, answers the health check, serves the page, and hands each WebSocket on.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::ws::WebSocketUpgrade;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::{Extension, State};
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::time::{sleep, timeout};

use super::census::{Census, Pass};
use super::connection::{self, GREETING_TIME, Ticket};
use super::rooms::Rooms;
use crate::race::address::Code;
use crate::race::limits::MAX_MESSAGE_BYTES;
use crate::race::protocol::VERSION;

const BUFFER_BYTES: usize = 8 << 10;
/// For the page, on a poor network.
const DOWNLOAD_TIME: Duration = Duration::from_secs(300);
const FOR_BROWSERS: &str = "This is a Beatlane race server. To join a room, paste its address into the game, \
    under Race, or run: beatlane race join ADDRESS\n";

#[derive(Clone)]
pub(super) struct Entrance {
    pub rooms: Arc<Rooms>,
    /// WebSockets.
    pub players: Census,
    /// All connections. It allows more, so that whoever is past a limit on players can be told so.
    pub sockets: Census,
}

#[derive(Clone)]
struct Peer {
    address: IpAddr,
    _pass: Arc<Pass>,
}

impl Entrance {
    pub fn new(rooms: Arc<Rooms>) -> Self {
        let (all, from_one) = (rooms.config.connections, rooms.config.per_address);
        let with_spare = |most: usize| most.saturating_add(most / 4 + 16);
        let sockets = Census::new(
            with_spare(all),
            with_spare(if rooms.config.is_behind_proxy { all } else { from_one }),
        );
        Self { players: Census::new(all, from_one), sockets, rooms }
    }

    pub async fn accept(self, listener: TcpListener) {
        let router = Router::new().route("/health", get(health)).fallback(upgrade).with_state(self.clone());
        loop {
            let (stream, peer) = match listener.accept().await {
                Ok(accepted) => accepted,
                Err(error) => {
                    (self.rooms.config.log)(&format!("a connection cannot be accepted: {error}"));
                    sleep(Duration::from_millis(200)).await;
                    continue;
                }
            };
            let Ok(pass) = self.sockets.admit(peer.ip()) else { continue };
            let _ = stream.set_nodelay(true);
            let service = tower_layer::Layer::layer(
                &Extension(Peer { address: peer.ip(), _pass: Arc::new(pass) }),
                router.clone(),
            );
            let served = http1::Builder::new()
                .max_buf_size(4 * BUFFER_BYTES)
                .timer(TokioTimer::new())
                .header_read_timeout(GREETING_TIME)
                .serve_connection(TokioIo::new(stream), TowerToHyperService::new(service));
            // A WebSocket goes on in a task of its own.
            let patience = if self.rooms.config.page.is_some() { DOWNLOAD_TIME } else { GREETING_TIME };
            tokio::spawn(timeout(patience, served.with_upgrades()));
        }
    }
}

async fn health(State(Entrance { rooms, players, .. }): State<Entrance>) -> Response {
    let (count, connections, held) = (rooms.count(), players.count(), rooms.budget.held());
    let figures = serde_json::json!({
        "status": "ok", "protocol": VERSION, "rooms": count, "connections": connections, "held_bytes": held
    });
    ([("content-type", "application/json")], format!("{figures}\n")).into_response()
}

async fn upgrade(
    State(entrance): State<Entrance>,
    Extension(peer): Extension<Peer>,
    (uri, headers): (Uri, HeaderMap),
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Response {
    let Ok(upgrade) = upgrade else {
        return match &entrance.rooms.config.page {
            Some(page) => page.answer(uri.path(), &headers),
            None => (StatusCode::UPGRADE_REQUIRED, FOR_BROWSERS).into_response(),
        };
    };
    // A proxy adds the address that it saw after any that the client has made up.
    let forwarded = || {
        headers
            .get_all("x-forwarded-for")
            .iter()
            .next_back()?
            .to_str()
            .ok()?
            .rsplit(',')
            .next()?
            .trim()
            .parse()
            .ok()
    };
    let address = entrance.rooms.config.is_behind_proxy.then(forwarded).flatten().unwrap_or(peer.address);
    let room = uri.query().and_then(Code::in_query).and_then(Result::ok);
    let ticket = Ticket { room, pass: entrance.players.admit(address).map(Arc::new) };
    upgrade
        .max_message_size(MAX_MESSAGE_BYTES)
        .max_frame_size(MAX_MESSAGE_BYTES)
        .read_buffer_size(BUFFER_BYTES)
        .write_buffer_size(0)
        .on_upgrade(move |socket| async move {
            connection::attend(entrance.rooms, socket, ticket).await;
            drop(peer);
        })
}
