//! Clients that break the protocol or its limits, written from its page in the manual.

use std::io::Write;
use std::net::TcpStream;

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{Message, WebSocket, client};

use crate::race::{PATIENCE, Running, health, racer, serve, socket_of};
use crate::support::Sandbox;
use crate::{assert_finisher, host, judged, perfect_inputs, with_song};

struct Rogue(WebSocket<TcpStream>);

impl Rogue {
    fn connect(address: &str, forwarded_for: Option<&str>) -> Self {
        let (stream, mut request) =
            (TcpStream::connect(socket_of(address)).unwrap(), address.into_client_request().unwrap());
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_write_timeout(Some(PATIENCE)).unwrap();
        request.headers_mut().extend(
            forwarded_for
                .map(|ip| ("x-forwarded-for".parse().unwrap(), ip.parse().unwrap()))
                .map(|(name, ip)| (Some(name), ip)),
        );
        Self(client(request, stream).unwrap().0)
    }

    fn hello(mut self, key: u32, open: Value) -> Self {
        self.send(&json!({"type": "hello", "protocol": 1, "key": format!("{key:016}"), "name": "Rogue", "open": open}));
        self
    }

    fn join(room: &str, key: u32) -> Self {
        Self::connect(room, None).hello(key, Value::Null)
    }

    /// The server may have hung up already.
    fn send(&mut self, message: &Value) {
        let _ = self.0.send(Message::text(message.to_string()));
    }

    fn wait_for(&mut self, is_it: impl Fn(&Value) -> bool) -> Value {
        let texts = std::iter::from_fn(|| self.0.read().ok()).filter_map(|message| message.into_text().ok());
        texts.filter_map(|text| serde_json::from_str(&text).ok()).find(is_it).expect("the server says it")
    }

    /// The reason, of a refusal that has words for a person too.
    fn refusal(&mut self) -> Value {
        let mut refusal = self.wait_for(|message| message["type"] == "refused");
        assert!(["cause", "fix"].iter().all(|key| refusal[key].as_str().unwrap().len() > 5), "{refusal}");
        refusal["reason"].take()
    }

    fn is_welcome(&mut self) -> bool {
        self.wait_for(|_| true)["type"] == "welcome"
    }
}

#[test]
fn each_kind_of_rogue_is_refused_and_the_race_goes_on() {
    let (own, guest) = (with_song(30), Sandbox::new());
    let (_server, server) = serve(&own, &[]);
    let (host, room) = host(&own, &["--server", &server, "--players", "3"]);
    let (mut seer, inputs) = (Rogue::join(&room, 1), perfect_inputs(&own, &[]));
    let state = seer.wait_for(|message| message["pick"].is_object());
    let joined = Running::start(racer(&guest, &["join", &room], "Guest", &inputs));
    joined.says("Imported");
    seer.send(&json!({"type": "status", "round": state["round"], "ready": true}));
    seer.wait_for(|message| message["type"] == "standings" || message["race"].is_object());
    seer.send(&json!({"type": "batch", "round": state["round"], "first": 0, "inputs": [[5000, "air", "press"]], "complete": 5000}));
    assert_eq!(seer.refusal(), "from_the_future");
    joined.says("The song starts");

    // It asks for 50 MB and reads none of it.
    let mut deaf = Rogue::join(&room, 2);
    (0..800)
        .for_each(|_| deaf.send(&json!({"type": "want", "hash": state["pick"]["song"]["hash"], "piece": 0})));
    let mut bossy = Rogue::join(&room, 3);
    for command in [
        json!({"type": "remove", "player": 1}),
        json!({"type": "start", "round": 1}),
        json!({"type": "pick", "chart": state["pick"]["song"]}),
    ] {
        bossy.send(&command);
        assert_eq!(bossy.refusal(), "not_the_host");
    }
    for (key, (message, times, reason)) in (4..).zip([
        (Message::text("\u{0}garbage"), 1, "unreadable"),
        (Message::text("[".repeat(100_000)), 1, "unreadable"),
        (Message::text(r#"{"type": "score", "score": 999999}"#), 1, "unreadable"),
        (Message::binary(vec![0; 200_000]), 1, "too_large"),
        (Message::text(json!({"type": "status", "round": 0}).to_string()), 5000, "too_fast"),
        (Message::Pong(Vec::new().into()), 5000, "too_fast"),
    ]) {
        let mut rogue = Rogue::join(&room, key);
        let _ = (0..times).try_for_each(|_| rogue.0.send(message.clone()).ok());

        assert_eq!(rogue.refusal(), reason);
    }
    let mut frameless = Rogue::join(&room, 20);
    frameless.0.get_mut().write_all(&[0xff; 64]).unwrap();
    assert_eq!(frameless.refusal(), "unreadable");
    assert_eq!(Rogue::join(&format!("{server}/?room=0123456789abcdef"), 1).refusal(), "no_such_room");
    let _ = TcpStream::connect(socket_of(&server)).unwrap().write_all(&[0xfe; 100_000]);

    let standings = host.standings();
    assert_eq!(joined.standings(), standings);
    for (line, name) in standings.iter().zip(["Host", "Guest"]) {
        assert_finisher(line, name, &judged(&own, &[], &inputs));
    }
    assert_eq!([&standings[2]["name"], &standings[2]["left"]], [&json!("Rogue"), &json!(true)]);
    assert_eq!(health(&server)["status"], "ok");
}

#[test]
fn another_version_is_told_which_side_is_too_old() {
    let (_server, server) = serve(&Sandbox::new(), &[]);
    for (protocol, words) in [(0, "this Beatlane is too old"), (2, "the server is too old")] {
        let mut rogue = Rogue::connect(&format!("{server}/?room=0123456789abcdef"), None);
        rogue.send(&json!({"type": "hello", "protocol": protocol, "name": {"of": "another shape"}}));
        let cause = rogue.wait_for(|_| true)["cause"].take();
        assert!(cause.as_str().unwrap().starts_with(words), "{cause}");
    }
}

#[test]
fn rooms_connections_and_one_addresss_share_are_limited() {
    let room = |server: &str, number: u32| format!("{server}/?room={number:016}");
    let limits = ["--max-rooms", "1", "--max-per-address", "2", "--max-connections", "3"];
    let (_server, server) = serve(&Sandbox::new(), &[&limits[..], &["--behind-proxy"]].concat());
    let enter = |number, key, from| Rogue::connect(&room(&server, number), Some(from)).hello(key, json!({}));
    let mut held = [enter(1, 1, "10.0.0.1"), enter(1, 2, "10.0.0.1")];
    assert!(held.iter_mut().all(Rogue::is_welcome));
    assert_eq!(enter(1, 3, "10.9.9.9, 10.0.0.1").refusal(), "too_many_connections");
    let mut second_room = enter(2, 3, "10.0.0.2");
    assert_eq!(second_room.refusal(), "server_full");
    let _ = second_room.0.close(None);
    let mut third = (0..100).map(|_| enter(1, 3, "10.0.0.2")).find_map(|mut rogue| {
        std::thread::sleep(std::time::Duration::from_millis(50));
        rogue.is_welcome().then_some(rogue)
    });
    assert_eq!(enter(1, 4, "10.0.0.3").refusal(), "server_full");
    third.as_mut().unwrap().send(&json!({"type": "ping", "sent_us": 5}));
    assert_eq!(third.unwrap().wait_for(|message| message["type"] == "pong")["sent_us"], 5);

    // With no proxy, the header is the client's own word.
    let (_server, server) = serve(&Sandbox::new(), &limits);
    let enter = |key, from| Rogue::connect(&room(&server, 1), Some(from)).hello(key, json!({}));
    let mut held = [enter(1, "10.0.0.1"), enter(2, "10.0.0.2")];
    assert!(held.iter_mut().all(Rogue::is_welcome));
    assert_eq!(enter(3, "10.0.0.3").refusal(), "too_many_connections");
}
