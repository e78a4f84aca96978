//! Race servers and scripted racers as real processes, and a relay that delays or cuts their traffic.
//! All of it stays on loopback.

#![allow(dead_code, reason = "each test program uses its own share of these")]

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::thread::{sleep, spawn};
use std::time::{Duration, Instant};

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use crate::support::{Finished, Sandbox};

/// Generous, because it only bounds how long a broken test hangs.
pub const PATIENCE: Duration = Duration::from_secs(90);

type Lines = Receiver<(Instant, String)>;

fn lines_of(pipe: impl Read + Send + 'static) -> Lines {
    let (sender, lines) = mpsc::channel();
    spawn(move || {
        BufReader::new(pipe)
            .lines()
            .map_while(Result::ok)
            .try_for_each(|line| sender.send((Instant::now(), line)))
    });
    lines
}

/// A process that is killed with its owner.
pub struct Running {
    pub child: Child,
    stdout: Lines,
    stderr: Lines,
}

impl Running {
    pub fn start(mut command: Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        Self {
            stdout: lines_of(child.stdout.take().unwrap()),
            stderr: lines_of(child.stderr.take().unwrap()),
            child,
        }
    }

    /// The last word of its next line of output.
    #[track_caller]
    pub fn address(&self) -> String {
        let Ok((_, line)) = self.stdout.recv_timeout(PATIENCE) else {
            panic!("it printed no address: {:?}", self.stderr.try_iter().collect::<Vec<_>>())
        };
        line.rsplit(' ').next().unwrap().into()
    }

    /// Waits for a line on standard error, and gives when it came.
    #[track_caller]
    pub fn says(&self, text: &str) -> Instant {
        let mut lines = std::iter::from_fn(|| self.stderr.recv_timeout(PATIENCE).ok());
        lines.find(|(_, line)| line.contains(text)).unwrap_or_else(|| panic!("it never said {text:?}")).0
    }

    /// Waits until it ends by itself, and gives what it has printed since it was last asked.
    pub fn finish(mut self) -> Finished {
        let rest = |lines: &Lines| {
            std::iter::from_fn(|| lines.recv_timeout(PATIENCE).ok()).map(|(_, line)| line + "\n").collect()
        };
        let (stdout, stderr, since) = (rest(&self.stdout), rest(&self.stderr), Instant::now());
        while self.child.try_wait().unwrap().is_none() && since.elapsed() < Duration::from_secs(5) {
            sleep(Duration::from_millis(5));
        }
        Finished { code: self.child.try_wait().unwrap().and_then(|status| status.code()), stdout, stderr }
    }

    /// Asserts success, and parses the last line.
    #[track_caller]
    pub fn standings(self) -> Vec<Value> {
        serde_json::from_str(self.finish().exits(0).stdout.lines().last().unwrap()).unwrap()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A server on a free port, and its address.
pub fn serve(sandbox: &Sandbox, flags: &[&str]) -> (Running, String) {
    let server = Running::start(sandbox.command(&[&["serve", "--listen", "127.0.0.1:0"], flags].concat()));
    let address = server.address();
    (server, address)
}

/// `race` with these arguments, playing `inputs` under this name.
pub fn racer(sandbox: &Sandbox, args: &[&str], name: &str, inputs: &str) -> Command {
    let file = format!("inputs-{}.csv", name.len() + inputs.len());
    sandbox.write(&file, inputs);
    sandbox.command(&[&["race"], args, &["--name", name, "--inputs", &file, "--json"]].concat())
}

/// `127.0.0.1:port` of an address.
pub fn socket_of(address: &str) -> &str {
    address.split('/').nth(2).unwrap()
}

/// The whole answer to an HTTP request for `path`.
pub fn get(address: &str, path: &str) -> String {
    let (mut stream, mut answer) = (TcpStream::connect(socket_of(address)).unwrap(), String::new());
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    write!(stream, "GET {path} HTTP/1.0\r\n\r\n").unwrap();
    stream.read_to_string(&mut answer).unwrap();
    answer
}

pub fn health(address: &str) -> Value {
    serde_json::from_str(get(address, "/health").lines().last().unwrap()).unwrap()
}

/// Passes connections on to a server, late by `delay_ms` give or take `jitter_ms` each way.
pub struct Relay {
    /// The address that it was made for, through the relay.
    pub address: String,
    cut_until: Arc<Mutex<Instant>>,
    is_stopped: Arc<AtomicBool>,
}

impl Relay {
    pub fn to(address: &str, delay_ms: u64, jitter_ms: u64) -> Self {
        let (listener, target) = (TcpListener::bind("127.0.0.1:0").unwrap(), socket_of(address).to_owned());
        let (port, address) = (
            listener.local_addr().unwrap().port(),
            address.replace(&target, &listener.local_addr().unwrap().to_string()),
        );
        let relay =
            Self { address, cut_until: Arc::new(Mutex::new(Instant::now())), is_stopped: Arc::default() };
        let (cut_until, is_stopped) = (Arc::clone(&relay.cut_until), Arc::clone(&relay.is_stopped));
        spawn(move || {
            for client in listener.incoming().flatten().take_while(|_| !is_stopped.load(Ordering::Relaxed)) {
                let Ok(server) = TcpStream::connect(&target) else { continue };
                for (way, (from, to)) in [(&client, &server), (&server, &client)].into_iter().enumerate() {
                    let mut rng = ChaCha8Rng::seed_from_u64(2 * u64::from(port) + way as u64);
                    let delay = move || {
                        Duration::from_micros(
                            rng.random_range(1000 * (delay_ms - jitter_ms)..=1000 * (delay_ms + jitter_ms)),
                        )
                    };
                    pass_on(
                        from.try_clone().unwrap(),
                        to.try_clone().unwrap(),
                        delay,
                        Arc::clone(&cut_until),
                    );
                }
            }
        });
        relay
    }

    /// For this long all is lost. A connection that has lost anything stays dead, and is not closed.
    pub fn cut(&self, length: Duration) {
        *self.cut_until.lock().unwrap() = Instant::now() + length;
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.is_stopped.store(true, Ordering::Relaxed);
        let _ = TcpStream::connect(socket_of(&self.address));
    }
}

fn pass_on(
    mut from: TcpStream,
    mut to: TcpStream,
    mut delay: impl FnMut() -> Duration + Send + 'static,
    cut_until: Arc<Mutex<Instant>>,
) {
    let (sender, chunks) = mpsc::channel::<(Instant, Vec<u8>)>();
    to.set_nodelay(true).unwrap();
    spawn(move || {
        let mut chunk = vec![0; 1 << 16];
        while let Ok(length @ 1..) = from.read(&mut chunk) {
            let _ = sender.send((Instant::now() + delay(), chunk[..length].into()));
        }
    });
    spawn(move || {
        let mut is_dead = false;
        for (due, chunk) in chunks {
            sleep(due.saturating_duration_since(Instant::now()));
            is_dead = is_dead || Instant::now() < *cut_until.lock().unwrap() || to.write_all(&chunk).is_err();
        }
        if !is_dead {
            let _ = to.shutdown(Shutdown::Write);
        }
    });
}
