//! Stamped keys, the focus, the sound device and `doctor`, against real servers.

use serde_json::{Value, json};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{self, AtomEnum, ConnectionExt as _, EventMask, PropMode, WindowClass};
use x11rb::wrapper::ConnectionExt as _;

use crate::desktop::{Desktop, Game, wait_for};
use crate::play::write_chart;
use crate::support::{Sandbox, repo};

/// Plays a song whose only object comes after a minute, so that no step of a test has to be quick.
fn play(desktop: &Desktop, flags: &[&str]) -> Game {
    write_chart(desktop, json!([{"kind": "note", "lane": "air", "time": 60_000}]));
    let game = desktop.launch(&[&["play", "chart.json", "--record", "run.blr", "--exit"], flags].concat());
    desktop.wait_for_title("Playing");
    game
}

/// Skips to the end, and gives each input's time, action and state.
fn recorded_inputs(desktop: &Desktop, game: Game) -> Vec<(f64, String, String)> {
    desktop.key("space");
    game.finish().exits(0);
    let replay: Value = serde_json::from_str(&desktop.sandbox.read("run.blr")).unwrap();
    serde_json::from_value(replay["inputs"].clone()).unwrap()
}

/// Only the song can give more than a second of sound.
fn wait_for_music(desktop: &Desktop) {
    desktop.listen().wait_for_sound(1100);
}

#[test]
fn keys_within_one_long_frame_keep_their_own_times_and_their_places() {
    let desktop = Desktop::start();
    // The key where a US keyboard has F, under a layout that has no such letter.
    assert!(desktop.tool("setxkbmap").arg("ru").status().unwrap().success());
    let game = play(&desktop, &["--fps", "1"]);
    wait_for_music(&desktop);
    desktop.xdotool(&["key", "41", "sleep", "0.15"].repeat(4));

    let presses = recorded_inputs(&desktop, game)
        .into_iter()
        .filter(|(_, action, state)| (&**action, &**state) == ("air", "press"));
    let times: Vec<_> = presses.map(|(time, ..)| time).collect();
    assert_eq!(times.len(), 4);
    // Stamped by the frame, some gaps would be zero and the others a second.
    assert!(times.windows(2).all(|pair| (50.0..800.0).contains(&(pair[1] - pair[0]))), "{times:?}");
}

#[test]
fn losing_the_focus_pauses_reads_nothing_and_leaves_no_key_stuck() {
    let desktop = Desktop::start();
    let game = play(&desktop, &["--fps", "30"]);
    let (window, root) = (desktop.window().unwrap(), desktop.root().to_string());
    desktop.xdotool(&["keydown", "f", "mousemove", "0", "0", "windowfocus", &root]);
    desktop.wait_for_title("Paused");
    // Read, these would choose to quit.
    desktop.xdotool(&["keyup", "f", "key", "Up", "Return", "j"]);

    desktop.xdotool(&["windowfocus", "--sync", &window]);
    wait_for("Enter to be read again", || {
        desktop.xdotool(&["key", "Return", "sleep", "0.1"]);
        desktop.title().filter(|title| !title.contains("Paused"))
    });
    desktop.wait_for_title("Playing");
    desktop.key("f");
    let inputs = recorded_inputs(&desktop, game);
    let rows: Vec<_> = inputs.iter().map(|(_, action, state)| format!("{action} {state}")).collect();
    assert_eq!(rows, ["air press", "air release", "air press", "air release"]);
}

#[test]
fn a_play_whose_window_lost_the_focus_while_it_loaded_starts_paused() {
    let desktop = Desktop::start();
    // At one frame a second, the focus has gone before the play's first frame.
    let _game = desktop.launch(&["play", "tidepool", "--fps", "1"]);
    desktop.wait_for_title("Choose a difficulty");
    desktop.xdotool(&["key", "Return", "windowfocus", &desktop.root().to_string()]);
    desktop.wait_for_title("Paused");
}

#[test]
fn a_sound_server_that_stops_in_mid_song_pauses_it_until_one_is_back() {
    let mut desktop = Desktop::start();
    let game = play(&desktop, &["--fps", "30"]);
    wait_for_music(&desktop);
    desktop.stop_sound();
    desktop.wait_for_title("Paused");
    assert!(game.stderr().contains("has stopped"), "{}", game.stderr());

    desktop.start_sound();
    wait_for("the sound to come back", || game.stderr().contains("Sound is back").then_some(()));
    desktop.key("Return");
    desktop.wait_for_title("Playing");
    wait_for_music(&desktop);
    assert!(!game.stderr().contains("ALSA"), "{}", game.stderr());
}

#[test]
fn calibration_keeps_both_offsets() {
    let desktop = Desktop::start();
    let _game = desktop.launch(&[""; 0]);
    desktop.wait_for_title("Welcome");
    desktop.key("Down");
    desktop.key("Return");
    desktop.wait_for_title("Audio offset");
    // The screen takes one command a frame, so each is seen through before the next.
    for (key, title) in
        [("Left", "Audio offset -1 ms"), ("Tab", "Visual offset"), ("Right", "Visual offset 1 ms")]
    {
        desktop.key(key);
        desktop.wait_for_title(title);
    }
    desktop.key("Return");
    desktop.wait_for_title("Welcome");
    let settings = desktop.sandbox.read("home/settings.toml");
    assert!(settings.contains("\noffset_ms = -1") && settings.contains("visual_offset_ms = 1"), "{settings}");
}

/// Plays the file manager's part of the XDND protocol, offering nothing but a URI list.
fn drop_on_window(desktop: &Desktop, uri: &str) -> Result<(), Box<dyn std::error::Error>> {
    let (x, atom) = (&desktop.x, |name: &str| desktop.atom(name));
    let (window, source): (u32, u32) = (desktop.window().unwrap().parse()?, x.generate_id()?);
    x.create_window(
        0,
        source,
        desktop.root(),
        0,
        0,
        1,
        1,
        0,
        WindowClass::INPUT_ONLY,
        0,
        &Default::default(),
    )?;
    x.set_selection_owner(source, atom("XdndSelection"), 0_u32)?;
    let proxy = x.get_property(false, window, atom("XdndProxy"), AtomEnum::WINDOW, 0, 1)?.reply()?;
    let target = proxy.value32().and_then(|mut windows| windows.next()).unwrap_or(window);
    let send = |kind, [a, b]: [u32; 2]| {
        let message = xproto::ClientMessageEvent::new(32, window, atom(kind), [source, a, b, 0, 0]);
        x.send_event(false, target, EventMask::NO_EVENT, message).unwrap().check()
    };
    send("XdndEnter", [5 << 24, atom("text/uri-list")])?;
    send("XdndPosition", [0, 0])?;
    loop {
        match wait_for("an answer to the drag", || x.poll_for_event().unwrap()) {
            Event::ClientMessage(answer) if answer.type_ == atom("XdndStatus") => {
                assert_eq!(answer.data.as_data32()[1] & 1, 1, "the drag was refused");
                send("XdndDrop", [0, 0])?;
            }
            Event::SelectionRequest(xproto::SelectionRequestEvent {
                time,
                requestor,
                selection,
                target,
                property,
                ..
            }) => {
                x.change_property8(PropMode::REPLACE, requestor, property, target, uri.as_bytes())?;
                let response_type = xproto::SELECTION_NOTIFY_EVENT;
                let ready = xproto::SelectionNotifyEvent {
                    response_type,
                    sequence: 0,
                    time,
                    requestor,
                    selection,
                    target,
                    property,
                };
                x.send_event(false, requestor, EventMask::NO_EVENT, ready)?.check()?;
            }
            Event::ClientMessage(answer) if answer.type_ == atom("XdndFinished") => return Ok(()),
            _ => {}
        }
    }
}

#[test]
fn a_dropped_map_is_imported() {
    let desktop = Desktop::start();
    desktop.sandbox.write("home/settings.toml", "[progress]\nfirst_run = false\n");
    let map =
        std::fs::read_to_string(repo("beatmaps/tidepool/easy.osu")).unwrap().replace("Tidepool", "Dropped");
    desktop.sandbox.write("my set/easy.osu", map);
    let _game = desktop.launch(&[""; 0]);
    desktop.wait_for_title("Song select");
    drop_on_window(&desktop, &format!("file://{}\r\n", desktop.sandbox.path("my%20set/easy.osu").display()))
        .unwrap();
    desktop.wait_for_title("Dropped");
}

#[test]
fn doctor_reports_the_device_the_input_source_and_the_folders() {
    let desktop = Desktop::start();
    let report = desktop.run(&["doctor"]).exits(0).stdout;
    for words in ["48000 Hz", "256 asked for", "latency", "XInput2", "settings.toml", "inbox"] {
        assert!(report.contains(words), "no {words:?} in {report}");
    }
    assert!(!desktop.sandbox.path("home").exists());

    desktop.sandbox.write("home/settings.toml", "[audio]\ndevice = \"Unplugged\"\n");
    let report = desktop.run(&["doctor"]).exits(1).stdout;
    assert!(report.contains("48000 Hz") && report.contains("\"Unplugged\" does not play"), "{report}");
}

#[test]
fn doctor_names_what_is_missing_and_refuses_a_device_that_is_not_paced() {
    let sandbox = Sandbox::new();
    for (config, cause) in [("", "no sound device works"), ("pcm.!default { type null }", "real time")] {
        let output =
            sandbox.command(&["doctor"]).env("ALSA_CONFIG_PATH", sandbox.write("alsa.conf", config)).output();
        let finished = crate::support::Finished::from(output.unwrap()).exits(1);
        assert!(
            finished.stdout.contains(cause) && finished.stdout.contains("no display"),
            "{}",
            finished.stdout
        );
        assert_eq!(finished.stderr, "");
    }
}
