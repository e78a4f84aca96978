//! The game among other programs: under Wayland, opened by the desktop, and when it crashes.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use crate::desktop::{Desktop, Process, wait_for};
use crate::edits::write_set;
use crate::support::{Finished, repo};

#[test]
fn under_weston_a_map_is_played_by_keys_that_are_stamped_as_they_arrive() {
    let desktop = Desktop::start();
    let sandbox = &desktop.sandbox;
    write_set(sandbox);
    // Weston is a window on the test's display, and hands its keys on through Wayland and XWayland.
    let mut weston = desktop.tool("weston");
    weston.args([
        "--backend=x11-backend.so",
        "--use-pixman",
        "--xwayland",
        "--no-config",
        "--width=1280",
        "--height=720",
    ]);
    let weston =
        Process(weston.arg("--log").arg(sandbox.path("weston.log")).stderr(Stdio::null()).spawn().unwrap());
    let display = wait_for("XWayland", || {
        let log = fs::read_to_string(sandbox.path("weston.log")).ok()?;
        Some(log.split_once("listening on display ")?.1.split_once('\n')?.0.to_owned())
    });
    let inside = |args: &[&str]| {
        let mut command = desktop.command(args);
        command.env("DISPLAY", &display).env("WAYLAND_DISPLAY", "wayland-1").stdout(Stdio::piped());
        command
    };
    assert!(Finished::from(inside(&["doctor"]).output().unwrap()).stdout.contains("stamped as they arrive"));

    let mut game = Process(
        inside(&["play", "set", "--mods", "no-fail", "--exit", "--record", "run.blr", "--fps", "10"])
            .spawn()
            .unwrap(),
    );
    desktop.xdotool(&["mousemove", "640", "360"]);
    let status = wait_for("the play to end", || {
        desktop.xdotool(&["keydown", "j", "sleep", "0.03", "keyup", "j", "sleep", "0.1"]);
        game.0.try_wait().unwrap()
    });
    drop(weston);
    assert!(status.success());
    let replay: serde_json::Value = serde_json::from_str(&sandbox.read("run.blr")).unwrap();
    let times: Vec<_> =
        replay["inputs"].as_array().unwrap().iter().map(|input| input[0].as_f64().unwrap()).collect();
    // Stamps that waited for a frame would give holds of 0 or 100 ms.
    let holds = times.windows(2).filter(|pair| (15.0..70.0).contains(&(pair[1] - pair[0]))).count();
    assert!(replay["result"]["miss"].as_u64() < Some(8) && holds * 4 > times.len(), "{times:?}");
}

#[test]
fn registered_files_open_in_the_game_and_mapsets_stay_with_osu() {
    let desktop = Desktop::start();
    let sandbox = &desktop.sandbox;
    const MAPSET: &str = "application/x-osu-beatmap-archive";
    sandbox.write(
        "system/applications/osu.desktop",
        format!("[Desktop Entry]\nType=Application\nName=osu!\nExec=true %F\nMimeType={MAPSET};\n"),
    );
    let on_this_desktop = |mut command: Command| {
        let output =
            command.env("HOME", sandbox.path("user")).env("XDG_DATA_DIRS", sandbox.path("system")).output();
        Finished::from(output.unwrap()).exits(0).stdout
    };
    let tool = |name: &str, args: &[&str]| {
        let mut command = desktop.tool(name);
        command.args(args).current_dir(sandbox.path("")).env_remove("XDG_DATA_HOME");
        on_this_desktop(command)
    };
    let opener = |kind| tool("xdg-mime", &["query", "default", kind]);
    tool("update-desktop-database", &["system/applications"]);

    on_this_desktop(desktop.command(&["register"]));
    let entry = "user/.local/share/applications/beatlane.desktop";
    tool("desktop-file-validate", &[entry]);
    assert!(sandbox.read(entry).contains(MAPSET));
    let kinds = ["application/x-beatlane-replay", "application/x-muse-dash-album", MAPSET];
    assert_eq!(kinds.map(opener), ["beatlane.desktop\n", "beatlane.desktop\n", "osu.desktop\n"]);
    on_this_desktop(desktop.command(&["register", "--remove"]));
    assert_eq!(kinds.map(opener), ["", "", "osu.desktop\n"]);

    write_set(sandbox);
    sandbox.run(&["pack", "set", "-o", "draft.osz"]).exits(0);
    sandbox.write("home/settings.toml", "[progress]\nfirst_run = false\n");
    for (file, title) in [
        (sandbox.path("draft.osz"), "Song select: Draft"),
        (repo("tests/golden/classic/perfect.blr"), "Watching"),
    ] {
        let _game = desktop.launch(&["open".as_ref(), file.as_os_str()]);
        desktop.wait_for_title(title);
    }
}

#[test]
fn a_crash_or_a_lack_of_graphics_leaves_a_message_and_a_log() {
    let desktop = Desktop::start();
    let sandbox = &desktop.sandbox;
    let dialog = sandbox.write("bin/zenity", "#!/bin/sh\necho \"$@\" > message\n");
    fs::set_permissions(dialog, fs::Permissions::from_mode(0o755)).unwrap();
    let start = |args: &[&str]| {
        let mut command = desktop.command(args);
        command.env("PATH", sandbox.path("bin")).stderr(Stdio::null());
        command
    };
    let told = || {
        let message = sandbox.read("message");
        fs::remove_file(sandbox.path("message")).unwrap();
        (fs::read_to_string(message.split_once("The log is ").unwrap().1.trim()).unwrap(), message)
    };

    let mut game = Process(start(&[]).spawn().unwrap());
    desktop.wait_for_title("Welcome");
    Command::new("sh").args(["-c", &format!("kill -SEGV {}", game.0.id())]).status().unwrap();
    assert_eq!(game.0.wait().unwrap().code(), Some(101));
    let (log, message) = told();
    assert!(
        message.contains("has crashed")
            && ["SIGSEGV", "graphics: ", "screen: Welcome"].iter().all(|it| log.contains(it)),
        "{log}"
    );

    let no_graphics = [("LIBGL_DRIVERS_PATH", "/nowhere"), ("GALLIUM_DRIVER", "none")];
    assert_eq!(start(&[]).envs(no_graphics).status().unwrap().code(), Some(2));
    assert!(told().1.contains("graphics driver"));
    assert_eq!(start(&["open", "gone.blr"]).status().unwrap().code(), Some(2));
    assert!(told().1.contains("gone.blr"));
    // A script's command never waits for a click.
    assert_eq!(start(&["watch", "gone.blr"]).status().unwrap().code(), Some(2));
    assert!(!sandbox.path("message").exists());
}
