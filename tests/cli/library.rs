//! `import`, `list` and `scores`, also when the disk or the process lets them down.

use std::fs;
use std::process::Stdio;
use std::time::Instant;

use crate::samples::{osu, write, zip};
use serde_json::{Value, json};

use crate::support::{Sandbox, repo};

const DATABASE: &str = "home/library.db";

/// An archive with one difficulty and `padding` bytes of audio.
fn archive(sandbox: &Sandbox, title: &str, padding: usize) -> String {
    let name = format!("{title}.osz");
    sandbox.write(
        &name,
        zip(&[("a.osu", osu(title, "Easy", 120, 20).as_bytes()), ("song.ogg", &vec![1; padding])]),
    );
    name
}

fn replay(sandbox: &Sandbox, player: &str) -> String {
    let name = format!("{player}.blr");
    sandbox.write("played.osu", osu("Played", "Easy", 120, 20));
    let inputs = sandbox.run(&["autoplay", "played.osu"]).exits(0).stdout;
    sandbox.run_with_stdin(&["judge", "played.osu", "--inputs", "-", "--record", &name], &inputs).exits(0);
    name
}

fn column(rows: Value, key: &str) -> Vec<String> {
    rows.as_array().unwrap().iter().map(|row| row[key].as_str().unwrap().into()).collect()
}

fn titles(sandbox: &Sandbox) -> Vec<String> {
    column(sandbox.run(&["list", "artist=tester", "--json"]).json(), "title")
}

fn players(sandbox: &Sandbox) -> Vec<String> {
    let mut players = column(sandbox.run(&["scores", "--json"]).json(), "player");
    players.sort();
    players
}

fn files_below(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let entries = walkdir::WalkDir::new(sandbox.path(folder)).sort_by_file_name().into_iter().flatten();
    entries
        .filter(|entry| entry.file_type().is_file())
        .map(|entry| entry.file_name().to_string_lossy().into())
        .collect()
}

/// A library with one archive, one folder and one score.
fn stocked() -> Sandbox {
    let sandbox = Sandbox::new();
    write(&sandbox.path("Songs/1 B/b.osu"), osu("B", "Hard", 200, 50));
    sandbox.run(&["import", &archive(&sandbox, "A", 10), "Songs", &replay(&sandbox, "Robin")]).exits(0);
    sandbox
}

#[test]
fn archives_are_copied_and_folders_read_in_place() {
    let sandbox = stocked();
    assert!(sandbox.run(&["import", "A.osz"]).exits(0).stdout.contains("already"));
    fs::remove_file(sandbox.path("A.osz")).unwrap();
    write(&sandbox.path("Songs/2 C/c.osu"), osu("C", "Easy", 90, 50));
    assert_eq!(titles(&sandbox), ["A", "B", "C"]);
    assert_eq!(files_below(&sandbox, "Songs"), ["b.osu", "c.osu"]);

    let table = sandbox.run(&["list", "tester", "bpm>150"]).exits(0).stdout;
    assert!(table.lines().count() == 2 && table.ends_with("Tester - B [Hard]\n"), "{table}");
    assert!(
        sandbox
            .run(&["scores"])
            .exits(0)
            .stdout
            .contains("SS     all-perfect  Tester - Played [Easy] (by Robin)")
    );
    assert!(sandbox.run(&["scores", "--csv"]).exits(0).stdout.contains(",Robin,Played,Tester,Easy,"));
}

#[test]
fn a_mapset_is_imported_under_any_name_but_a_scan_leaves_a_zip_alone() {
    let sandbox = Sandbox::new();
    write(&sandbox.path("Downloads/a.osu"), osu("Loose", "Easy", 120, 20));
    for (title, name) in [("Left", "Downloads/left.zip"), ("Zipped", "set.ZIP"), ("Renamed", "download")] {
        fs::rename(sandbox.path(&archive(&sandbox, title, 10)), sandbox.path(name)).unwrap();
    }
    assert_eq!(sandbox.run(&["import", "Downloads", "set.ZIP", "download"]).exits(0).stderr, "");
    assert_eq!(titles(&sandbox), ["Loose", "Renamed", "Zipped"]);

    sandbox.write("pack.zip", zip(&[("1 Set.osz", &fs::read(sandbox.path("set.ZIP")).unwrap())]));
    assert!(
        sandbox.run(&["import", "pack.zip"]).exits(0).stdout.contains("Zipped is in the library already")
    );
}

#[test]
fn importing_an_archive_again_mends_its_damaged_copy() {
    let sandbox = stocked();
    sandbox.write(&format!("home/songs/{}", files_below(&sandbox, "home/songs")[0]), "damaged");
    assert!(sandbox.run(&["import", "A.osz"]).exits(0).stdout.contains("Imported"));
    assert_eq!(
        (titles(&sandbox), files_below(&sandbox, "home/songs").len()),
        (vec!["A".into(), "B".into()], 1)
    );
}

#[test]
fn a_new_player_has_the_bundled_songs_and_no_scores() {
    let sandbox = Sandbox::new();
    assert!(column(sandbox.run(&["list", "--json"]).json(), "difficulty").contains(&"Tutorial".into()));
    assert!(players(&sandbox).is_empty());
}

#[test]
fn a_bad_path_is_refused_and_the_others_still_come_in() {
    let sandbox = Sandbox::new();
    sandbox.write("cut.osz", &zip(&[("a.osu", b"x")])[..40]);
    sandbox.write("mute.osz", zip(&[("song.ogg", b"x")]));
    sandbox.write("notes.txt", "x");
    sandbox.write("lazer/client.realm", "x");
    let good = archive(&sandbox, "Good", 0);
    sandbox.run(&["import", "cut.osz", "mute.osz", "gone.osz", "notes.txt", "lazer", &good]).refuses(&[
        "cut.osz: the archive is broken",
        "mute.osz: it holds no .osu",
        "gone.osz: there is no such file",
        "notes.txt: this kind",
        "osu!lazer",
    ]);
    assert_eq!(titles(&sandbox), ["Good"]);
    assert_eq!(files_below(&sandbox, "home/songs").len(), 1);
}

#[test]
fn no_entry_of_an_archive_reaches_outside_it() {
    let sandbox = Sandbox::new();
    let (map, outside) = (osu("../../Sly\u{1b}", "Easy", 120, 20), sandbox.path("escaped.txt"));
    let entries: [(_, &[u8]); 4] = [
        ("a.osu", map.as_bytes()),
        ("../../escaped.txt", b"x"),
        ("..\\..\\escaped.txt", b"x"),
        (outside.to_str().unwrap(), b"x"),
    ];
    sandbox.write("sly.osz", zip(&entries));
    assert!(!sandbox.run(&["import", "sly.osz"]).exits(0).stdout.contains('\u{1b}'));
    assert!(!sandbox.run(&["list"]).exits(0).stdout.contains('\u{1b}'));
    assert!(files_below(&sandbox, "").iter().all(|name| !name.contains("escaped")));
}

#[test]
fn a_damaged_database_is_set_aside_and_rebuilt() {
    let sandbox = stocked();
    let sound = fs::read(sandbox.path(DATABASE)).unwrap();
    let scribbled = [&sound[..4096], &vec![0xa5; sound.len() - 4096]].concat();
    for (number, damaged) in [&[7; 5000][..], &sound[..sound.len() / 2], &scribbled].into_iter().enumerate() {
        sandbox.write(DATABASE, damaged);
        assert!(sandbox.run(&["scores"]).exits(0).stderr.contains("was damaged"));
        assert_eq!(fs::read(sandbox.path(&format!("{DATABASE}.damaged-{}", number + 1))).unwrap(), damaged);
        assert_eq!(titles(&sandbox), ["A", "B"]);
        assert_eq!(players(&sandbox), ["Robin"]);
    }
}

#[test]
fn a_newer_database_is_refused_untouched() {
    let sandbox = stocked();
    rusqlite::Connection::open(sandbox.path(DATABASE))
        .unwrap()
        .pragma_update(None, "user_version", 99)
        .unwrap();
    let before = fs::read(sandbox.path(DATABASE)).unwrap();
    for args in [&["list"][..], &["scores"], &["import", "A.osz"]] {
        sandbox.run(args).refuses(&["library.db", "version 99", "update Beatlane"]);
    }
    assert_eq!(fs::read(sandbox.path(DATABASE)).unwrap(), before);
}

#[test]
fn the_data_folder_of_version_1_opens_whole() {
    let (sandbox, frozen) = (Sandbox::new(), repo("tests/fixtures/home-1"));
    for file in walkdir::WalkDir::new(&frozen).into_iter().flatten().filter(|entry| entry.path().is_file()) {
        let relative = file.path().strip_prefix(&frozen).unwrap();
        write(&sandbox.path("home").join(relative), fs::read(file.path()).unwrap());
    }
    write(&sandbox.path("Songs/a.osu"), osu("A", "Easy", 120, 20));
    let cells = |rows: Value, keys: &[&str]| -> Value {
        let row = |row: &Value| keys.iter().map(|&key| row[key].clone()).collect::<Value>();
        rows.as_array().unwrap().iter().map(row).collect()
    };

    let listed = sandbox.run(&["list", "mapper=mapper", "--json"]);
    // The one warning is for an imported folder that is not plugged in, and none for the database.
    assert!(listed.stderr.matches("warning").count() == 1 && listed.stderr.contains("stick"), "{listed:?}");
    assert_eq!(
        cells(listed.json(), &["title", "favourite", "offset_ms", "best_grade"]),
        json!([["A", false, 0, null], ["Keepsake", true, -7, "D"]])
    );
    let mut scores = sandbox.run(&["scores", "--json"]).json();
    scores.as_array_mut().unwrap().sort_by_key(|score| score["rank"].as_u64());
    assert_eq!(scores[1]["played_at"], "2026-12-25T14:48:31Z");
    assert_eq!(
        cells(scores, &["rank", "player", "score", "modifiers", "avatar"]),
        json!([[1, "Robin", 1272, ["hidden"], null], [2, "You", 715, ["hidden"], "bruna"]])
    );
    let marks = cells(sandbox.run(&["scores", "--json"]).json(), &["older_conversion", "level"]);
    assert_eq!(marks, json!([[true, null], [true, null]]));
    sandbox.run(&["verify", "home/replays", "--maps", "home/songs"]).exits(0);

    let listed = sandbox.run(&["list", "keepsake", "--json"]).json();
    assert_eq!((&listed[0]["lamp"], listed[0]["goals"].as_array().unwrap().len()), (&json!("finished"), 3));
    let profile = sandbox.run(&["profile", "--json"]).json();
    assert!(profile["plays"] == 1 && profile["time_played_ms"].as_u64() > Some(0), "{profile}");
}

#[test]
fn copies_that_run_at_once_lose_nothing() {
    let sandbox = Sandbox::new();
    let names = ["A", "B", "C", "D", "E", "F"];
    let arguments = names.map(|name| {
        write(&sandbox.path(&format!("{name}/map.osu")), osu(name, "Loose", 120, 20));
        ["import".into(), archive(&sandbox, name, 10), name.into(), replay(&sandbox, name)]
    });
    let spawn = |args| sandbox.command(args).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    for child in arguments.each_ref().map(|args| spawn(&args[..])) {
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
    assert_eq!(titles(&sandbox), names.map(|name| [name, name]).concat());
    assert_eq!(players(&sandbox), names);
}

#[test]
fn a_kill_at_any_moment_of_an_import_or_a_save_loses_nothing() {
    const KILLS: u32 = 12;
    let sandbox = stocked();
    let import = |title: &str| {
        write(&sandbox.path(&format!("{title}/map.osu")), osu(title, "Loose", 120, 20));
        sandbox.command(&["import", &archive(&sandbox, title, 2 << 20), &replay(&sandbox, title), title])
    };
    let (mut whole_run, start) = (import("Timed"), Instant::now());
    assert!(whole_run.output().unwrap().status.success());
    let duration = start.elapsed();

    for kill in 1..=KILLS {
        let mut command = import(&format!("Killed {kill}"));
        let mut child = command.stdout(Stdio::null()).spawn().unwrap();
        std::thread::sleep(duration * kill / KILLS);
        child.kill().unwrap();
        child.wait().unwrap();
        // No half-written archive, replay or database is left to complain about.
        assert_eq!(sandbox.run(&["list"]).exits(0).stderr, "");
        assert!(command.output().unwrap().status.success());
    }
    assert_eq!(titles(&sandbox).len() as u32, 4 + 2 * KILLS);
    assert_eq!(players(&sandbox).len() as u32, 2 + KILLS);
}

#[cfg(target_os = "linux")]
mod failing_disks {
    use std::process::Command;

    use super::*;
    use crate::support::Finished;

    /// Runs a shell script in the sandbox, after `wrapper`, with the binary as `$B`.
    fn script(sandbox: &Sandbox, wrapper: &[&str], text: &str) -> Finished {
        let mut command = Command::new("env");
        command.args(wrapper).args(["sh", "-c", text]).current_dir(sandbox.path(""));
        command.env("B", env!("CARGO_BIN_EXE_beatlane")).env("BEATLANE_HOME", sandbox.path("home"));
        command.output().unwrap().into()
    }

    /// Runs `text` with the data folder on a private disk of 1 MiB, and brings back what is on it afterwards.
    fn on_small_disk(sandbox: &Sandbox, text: &str) -> Option<Finished> {
        const PRIVATE_MOUNTS: &[&str] = &["unshare", "--map-root-user", "--mount"];
        const MOUNT: &str = "mount -t tmpfs -o size=1m none home";
        if script(sandbox, PRIVATE_MOUNTS, MOUNT).code != Some(0) {
            eprintln!("skipped: this system lets no user mount a private disk");
            return None;
        }
        let text =
            format!("cp -a home before && {MOUNT} && cp -a before/. home && ({text}); cp -a home after");
        let finished = script(sandbox, PRIVATE_MOUNTS, &text);
        fs::remove_dir_all(sandbox.path("home")).unwrap();
        fs::rename(sandbox.path("after"), sandbox.path("home")).unwrap();
        Some(finished)
    }

    /// Tries an archive, a replay and a folder, then lists what there is.
    const ATTEMPT: &str = "$B import C.osz Sam.blr More; echo status $?; $B list tester; $B scores";

    fn ready_for_attempt() -> Sandbox {
        let sandbox = stocked();
        archive(&sandbox, "C", 100_000);
        replay(&sandbox, "Sam");
        write(&sandbox.path("More/d.osu"), osu("D", "Easy", 120, 20));
        write(&sandbox.path("Songs/e.osu"), osu("E", "Easy", 120, 20));
        sandbox
    }

    #[track_caller]
    fn assert_nothing_was_lost(sandbox: &Sandbox, attempt: &Finished, cause: &str) {
        assert_eq!(
            attempt.stderr.lines().filter(|line| line.starts_with("error") && line.contains(cause)).count(),
            3,
            "{attempt:?}"
        );
        for text in ["status 2", "- A [", "- B [", "- E [", "by Robin"] {
            assert!(attempt.stdout.contains(text), "no {text:?} in {attempt:?}");
        }
        assert_eq!(sandbox.run(&["import", "C.osz", "Sam.blr", "More"]).exits(0).stderr, "");
        assert_eq!(titles(sandbox), ["A", "B", "C", "D", "E"]);
        assert_eq!(players(sandbox), ["Robin", "Sam"]);
    }

    #[test]
    fn a_full_disk_loses_nothing() {
        let sandbox = ready_for_attempt();
        if let Some(attempt) =
            on_small_disk(&sandbox, &format!("head -c 2000000 /dev/zero >home/filler; {ATTEMPT}"))
        {
            assert_nothing_was_lost(&sandbox, &attempt, "the disk is full");
        }
    }

    #[test]
    fn a_read_only_folder_loses_nothing() {
        let sandbox = ready_for_attempt();
        if let Some(attempt) = on_small_disk(&sandbox, &format!("mount -o remount,ro,bind home && {ATTEMPT}"))
        {
            assert_nothing_was_lost(&sandbox, &attempt, "you may not write there");
        }
    }

    #[test]
    fn writes_that_fail_lose_nothing() {
        let sandbox = ready_for_attempt();
        let attempt = script(&sandbox, &[], &format!("trap '' XFSZ; ulimit -f 0; {ATTEMPT}"));
        assert_nothing_was_lost(&sandbox, &attempt, "cannot be written");
    }
}
