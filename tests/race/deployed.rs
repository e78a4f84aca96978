//! Races behind HAProxy and rooms found on a network. `scripts/test-network` installs what these need.

use std::fs;
use std::net::{TcpListener, TcpStream};
use std::process::Command;
use std::time::{Duration, Instant};

use crate::race::{PATIENCE, Running, health, racer, serve, socket_of};
use crate::support::{Finished, Sandbox, repo};
use crate::{MAP, assert_finisher, judged, perfect_inputs, with_song};

fn shell(sandbox: &Sandbox, wrapper: &[&str], script: &str) -> Finished {
    let mut command = Command::new(wrapper[0]);
    command.args(&wrapper[1..]).args(["sh", "-ec", script]).current_dir(sandbox.path(""));
    command.env("BEATLANE", env!("CARGO_BIN_EXE_beatlane")).env("BEATLANE_HOME", sandbox.path("home"));
    Running::start(command).finish().exits(0)
}

#[test]
#[ignore = "needs HAProxy and OpenSSL"]
fn haproxy_with_the_shipped_configuration_spreads_rooms_over_two_servers_under_tls() {
    let (own, guest) = (with_song(10), Sandbox::new());
    shell(
        &own,
        &["env"],
        "openssl req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=test -addext subjectAltName=IP:127.0.0.1 \
         -addext basicConstraints=CA:FALSE -keyout key.pem -out cert.pem && cat cert.pem key.pem > both.pem",
    );
    let servers = [(); 2].map(|()| serve(&own, &["--behind-proxy"]));
    let front = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
    let mut config = fs::read_to_string(repo("deploy/haproxy.cfg")).unwrap();
    for (shipped, here) in [
        (":443", &*front),
        ("/etc/haproxy/race.pem", own.path("both.pem").to_str().unwrap()),
        ("127.0.0.1:4747", socket_of(&servers[0].1)),
        ("127.0.0.1:4748", socket_of(&servers[1].1)),
    ] {
        assert_eq!(config.matches(&format!(" {shipped}")).count(), 1, "{shipped}");
        config = config.replace(&format!(" {shipped}"), &format!(" {here}"));
    }
    let mut haproxy = Command::new("haproxy");
    haproxy.arg("-f").arg(own.write("haproxy.cfg", config));
    let (_haproxy, since) = (Running::start(haproxy), Instant::now());
    while TcpStream::connect(&front).is_err() {
        assert!(since.elapsed() < PATIENCE, "HAProxy does not start");
        std::thread::sleep(Duration::from_millis(20));
    }

    let (server, inputs) = (format!("wss://{front}"), perfect_inputs(&own, &[]));
    let start = |sandbox: &Sandbox, args: &[&str], name: &str| {
        let mut command = racer(sandbox, args, name, &inputs);
        command.env("SSL_CERT_FILE", own.path("cert.pem"));
        Running::start(command)
    };
    // Codes are random, so rooms are opened until each server has one.
    let (mut rooms, counts) =
        (Vec::new(), || servers.each_ref().map(|(_, address)| health(address)["rooms"].as_u64().unwrap()));
    while counts().contains(&0) {
        assert!(rooms.len() < 30, "all rooms go to one server");
        let host = start(&own, &["host", MAP, "--server", &server], "Host");
        rooms.push((host.address(), host));
    }
    let races = [rooms.pop().unwrap(), rooms.remove(0)]
        .map(|(room, host)| (host, start(&guest, &["join", &room], "Guest")));
    for (host, joined) in races {
        let standings = host.standings();
        assert_eq!(joined.standings(), standings);
        standings
            .iter()
            .zip(["Host", "Guest"])
            .for_each(|(line, name)| assert_finisher(line, name, &judged(&own, &[], &inputs)));
    }
    let distrustful = Running::start(racer(&own, &["host", MAP, "--server", &server], "Host", &inputs));
    distrustful.finish().refuses(&["no secure connection", "certificate"]);
}

/// Two computers on one wire, each a network namespace that lasts as long as its processes.
const TWO_COMPUTERS: &str = r#"
    unshare --net sleep 80 & other=$!
    trap 'kill $other $host 2>/dev/null || true' EXIT
    until [ "$(readlink /proc/$other/ns/net)" != "$(readlink /proc/self/ns/net)" ]; do sleep 0.05; done
    there() { nsenter --target $other --net "$@"; }
    ip link add here type veth peer name there netns $other
    ip address add 192.168.77.1/24 dev here && ip link set here up && ip link set lo up
    there ip address add 192.168.77.2/24 dev there && there ip link set there up && there ip link set lo up
    until ip link show here | grep -q 'state UP'; do sleep 0.05; done

    timeout 60 "$BEATLANE" race host set/hard.osu --listen 0.0.0.0:0 --name Robin --inputs run.csv > host & host=$!
    for try in 1 2 3 4 5; do there "$BEATLANE" race find > found; [ -s found ] && break; done
    there env BEATLANE_HOME=other timeout 60 "$BEATLANE" race join "$(cut -f1 found)" --name Kit --inputs run.csv > guest
    wait $host
    there "$BEATLANE" race find
"#;

#[test]
#[ignore = "needs iproute2, and the right to make network namespaces"]
fn a_room_is_found_from_another_computer_and_joined_and_is_gone_afterwards() {
    let own = with_song(10);
    own.write("run.csv", perfect_inputs(&own, &[]));
    let afterwards = shell(&own, &["unshare", "--map-root-user", "--net"], TWO_COMPUTERS);
    let (of_host, found) = (own.read("host"), own.read("found"));
    let (address, standings) = of_host.split_once('\n').unwrap();
    assert!(
        address.starts_with("ws://192.168.77.1:") && found == format!("{address}\tRobin\n"),
        "{of_host}{found}"
    );
    assert!(standings == own.read("guest") && standings.contains("Kit"), "{standings}");
    assert!(
        afterwards.stdout.is_empty() && afterwards.stderr.contains("anyone can find the room"),
        "{afterwards:?}"
    );
}
