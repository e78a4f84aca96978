//! A real server under load, and how closely songs start over a slow line. All of it is on loopback.
//!
//! The players of the load are tasks of this program, which shares the cores with the server.

#[path = "../tests/support/race.rs"]
mod race;
#[path = "../tests/support/mod.rs"]
mod support;

use std::collections::VecDeque;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use beatlane::{Beatmap, Input, Rules};
use futures_util::{SinkExt, StreamExt};
use race::{Relay, Running, racer, serve};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use support::{Sandbox, repo};
use tokio::time::{Instant, sleep, sleep_until, timeout};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;

const ROOM: usize = 8;
const STEP_MS: i64 = 100;
/// The song is measured from when every room is in it.
const MEASURED_MS: std::ops::Range<i64> = 8000..24_000;
const LIMIT_MS: f64 = 50.0;
const LIMIT_MB: f64 = 300.0;

struct Song {
    chart: Vec<u8>,
    inputs: Vec<Input>,
}

fn main() -> ExitCode {
    let _ = rlimit::increase_nofile_limit(u64::MAX);
    let chart = beatlane::convert(
        &Beatmap::parse(&std::fs::read(repo("beatmaps/polar-rush/hard.osu")).unwrap()).unwrap(),
    );
    let song = Arc::new(Song {
        inputs: beatlane::autoplay(&chart, &Rules::default()),
        chart: chart.to_json().into(),
    });
    println!("players   batch to standings, ms: median    p99   server's peak memory, MB");
    let is_met =
        [1000, 2000, 3000, 4000, 6000, 8000].into_iter().take_while(|&players| load(players, &song)).count()
            > 0;
    let spread = (0..3).map(|_| start_spread()).fold(0.0, f64::max);
    println!(
        "8 songs over lines of 150 ± 50 ms each way start within {spread:.1} ms, in the worst of 3 races (limit 20)"
    );
    ExitCode::from(u8::from(!is_met || spread > 20.0))
}

/// Gives whether it keeps to the limits.
fn load(players: usize, song: &Arc<Song>) -> bool {
    let (server, address) =
        serve(&Sandbox::new(), &["--max-per-address", "99999", "--max-connections", "99999"]);
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let play = |number| {
        let (room, song) = (format!("{address}/?room={:016}", number / ROOM), Arc::clone(song));
        runtime.spawn(async move {
            sleep(Duration::from_millis((3000 * number / players) as u64)).await;
            timeout(Duration::from_secs(60), player(&room, number, &song)).await.ok().flatten()
        })
    };
    let tasks: Vec<_> = (0..players).map(play).collect();
    let all: Option<Vec<_>> = tasks.into_iter().map(|task| runtime.block_on(task).unwrap()).collect();
    let Some(mut waits) = all.map(|waits| waits.concat()) else {
        println!("{players:7}   some lost their connection");
        return false;
    };
    waits.sort_by(f64::total_cmp);
    let [median, p99] = [50, 99].map(|percent| waits[waits.len() * percent / 100]);
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.child.id())).unwrap_or_default();
    let kilobytes = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse::<f64>().ok());
    let megabytes = kilobytes.map_or(f64::NAN, |kilobytes| kilobytes / 1000.0);
    println!("{players:7}   {median:30.1} {p99:6.1}   {megabytes:24.0}");
    p99 < LIMIT_MS && (megabytes < LIMIT_MB || megabytes.is_nan())
}

/// Plays as the game does, and gives for each batch the milliseconds until standings that include it.
async fn player(room: &str, number: usize, song: &Song) -> Option<Vec<f64>> {
    let config = WebSocketConfig::default().read_buffer_size(4096);
    let (mut socket, _) =
        tokio_tungstenite::connect_async_with_config(room, Some(config), true).await.ok()?;
    let (hash, zero) = (Sha256::digest(&song.chart), Instant::now());
    let text = |message: Value| Message::text(message.to_string());
    let ping = || text(json!({"type": "ping", "sent_us": zero.elapsed().as_micros() as u64, "ping_ms": 1}));
    let hello = json!({"type": "hello", "protocol": 1, "key": format!("{number:016}"), "name": "Bot", "open": {"players": ROOM}});
    socket.send(text(hello)).await.ok()?;
    // The server's clock less ours, which is never overstated, and the song's first instant and time.
    let (mut ahead, mut song_start) = (i64::MIN, None::<(i64, i64)>);
    let (mut steps, mut sent, mut open, mut waits, mut next_ping) = (0, 0, VecDeque::new(), Vec::new(), zero);
    // A batch goes out with the first frame after its step.
    let frame = Duration::from_micros(number as u64 * 7919 % 16_667);
    loop {
        let due = song_start.filter(|_| ahead > i64::MIN).map(|(start, _)| {
            zero + Duration::from_micros((start - ahead + steps * STEP_MS * 1000).unsigned_abs()) + frame
        });
        let reply = tokio::select! {
            () = sleep_until(next_ping) => {
                next_ping += Duration::from_millis(500);
                ping()
            }
            () = sleep_until(due.unwrap_or(zero)), if due.is_some() => {
                let time = song_start?.1 + steps * STEP_MS;
                let first = std::mem::replace(&mut sent, song.inputs.partition_point(|input| input.time.ms() < time));
                open.push_back((time, Instant::now()));
                steps += 1;
                text(json!({"type": "batch", "round": 1, "first": first, "inputs": song.inputs[first..sent], "complete": time}))
            }
            message = socket.next() => {
                let message = message?.ok()?.into_text().ok()?;
                if let Some(rest) = message.strip_prefix(r#"{"type":"standings","round":1,"time":"#) {
                    let time: i64 = rest.split(',').next()?.parse().ok()?;
                    while let Some((batch, at)) = open.pop_front_if(|(batch, _)| *batch <= time) {
                        waits.extend(MEASURED_MS.contains(&batch).then(|| at.elapsed().as_secs_f64() * 1e3));
                    }
                    if time > MEASURED_MS.end + 3000 {
                        return Some(waits);
                    }
                    continue;
                }
                let message: Value = serde_json::from_str(&message).ok()?;
                let schedule = &message["race"]["schedule"];
                song_start = song_start.or(schedule["start_us"].as_i64().zip(schedule["from"].as_i64()));
                match message["type"].as_str()? {
                    "welcome" if message["you"] == 1 => {
                        text(json!({"type": "pick", "chart": {"hash": hex::encode(hash), "size": song.chart.len()}}))
                    }
                    "want" => {
                        let piece = message["piece"].as_u64()? as u32;
                        Message::binary([&hash[..], &piece.to_be_bytes(), song.chart.chunks(1 << 16).nth(piece as usize)?].concat())
                    }
                    "room" if message["pick"].is_object() && song_start.is_none() => text(json!({"type": "status", "round": 1, "ready": true})),
                    "pong" => {
                        ahead = ahead.max(message["server_us"].as_i64()? - zero.elapsed().as_micros() as i64);
                        continue;
                    }
                    _ => continue,
                }
            }
        };
        socket.send(reply).await.ok()?;
    }
}

/// From the first of a room's real clients to start its song to the last, in milliseconds.
fn start_spread() -> f64 {
    let homes = [(); ROOM].map(|()| Sandbox::new());
    let (_server, address) = serve(&homes[0], &[]);
    let relays = [(); ROOM].map(|()| Relay::to(&address, 150, 50));
    let host = ["host", "tutorial", "--server", &relays[0].address, "--players", "8"];
    let mut racers = vec![Running::start(racer(&homes[0], &host, "Host", ""))];
    let room = racers[0].address().replace(&relays[0].address, "");
    let join = |(home, relay): (_, &Relay)| {
        Running::start(racer(home, &["join", &format!("{}{room}", relay.address)], "Guest", ""))
    };
    racers.extend(homes.iter().zip(&relays).skip(1).map(join));
    let starts: Vec<_> = racers.iter().map(|racer| racer.says("The song starts")).collect();
    (*starts.iter().max().unwrap() - *starts.iter().min().unwrap()).as_secs_f64() * 1e3
}
