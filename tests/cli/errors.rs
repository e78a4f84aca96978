//! Bad input gets a message that names the file, the cause and the fix.

use std::process::Stdio;

use crate::support::{Finished, Sandbox, repo};

#[test]
fn a_map_that_cannot_be_read_is_named_with_its_cause() {
    let sandbox = Sandbox::new();
    sandbox.write("page.osu", "<!DOCTYPE html>\n<html><body>Not found</body></html>");
    sandbox.write("page.osz", "<html>");
    sandbox.write("empty.osu", "");
    sandbox.write("cut.osz", b"PK\x03\x04 and no more");
    sandbox.write("folder/readme.txt", "");
    for (name, cause) in [
        ("missing.osu", "no such file"),
        ("page.osu", "HTML"),
        ("empty.osu", "empty"),
        ("cut.osz", "archive is broken"),
        ("page.osz", "HTML"),
        ("folder", "no .osu"),
    ] {
        for command in ["autoplay", "convert", "inspect"] {
            sandbox.run(&[command, name]).refuses(&[name, cause]);
        }
    }
}

#[test]
fn several_difficulties_are_listed() {
    let (sandbox, set) = (Sandbox::new(), repo("beatmaps/tidepool").display().to_string());
    sandbox.run(&["autoplay", &set]).refuses(&[
        "3 difficulties",
        "--difficulty",
        r#""Easy", "Normal", "Hard""#,
    ]);
    sandbox.run(&["autoplay", &set, "--difficulty", "Oni"]).refuses(&["no difficulty \"Oni\"", "Easy"]);
}

#[test]
fn a_bad_input_row_is_named_by_its_line() {
    let sandbox = Sandbox::new();
    sandbox.write("run.csv", "time_ms,action,state\n571,air,press\n600,jump,press\n");
    sandbox.run(&["judge", "tutorial", "--inputs", "run.csv"]).refuses(&["run.csv:3", "\"jump\""]);
    sandbox.run(&["judge", "tutorial", "--inputs", "none.csv"]).refuses(&["none.csv", "no such file"]);
}

#[test]
fn bad_flags_say_what_there_is_to_choose() {
    let sandbox = Sandbox::new();
    sandbox.run(&["autoplay", "tutorial", "--mods", "hiden"]).refuses(&["\"hiden\"", "hidden"]);
    sandbox.run(&["autoplay", "tutorial", "--mods", "no-fail,perfect"]).refuses(&["conflict"]);
    sandbox.run(&["autoplay", "tutorial", "--avatar", "nobody"]).refuses(&["\"nobody\"", "default"]);
    sandbox
        .run(&["judge", "tutorial", "--inputs", "-", "--record", "no/run.blr"])
        .refuses(&["run.blr", "folder"]);
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_every_window_command_says_so() {
    let (sandbox, replay) = (Sandbox::new(), repo("tests/golden/classic/failed.blr").display().to_string());
    let word = if cfg!(feature = "client") { "display" } else { "no window" };
    let screenshot = ["screenshot", "tutorial", "--at", "0", "-o", "a.png"];
    for args in [&[][..], &["play", "tutorial"], &["watch", &replay], &["preview", "tutorial"], &screenshot] {
        sandbox.run(args).refuses(&[word]);
    }
}

#[test]
fn a_slip_in_a_command_gets_a_suggestion() {
    assert!(Sandbox::new().run(&["verfy", "golden"]).exits(2).stderr.contains("'verify'"));
}

#[test]
fn no_output_replaces_a_file_of_another_kind() {
    let sandbox = Sandbox::new();
    let names = ["map.osu", "run.csv", "run.blr"];
    names.iter().for_each(|name| drop(sandbox.write(name, "mine")));
    let golden = repo("tests/golden/classic/failed.blr").display().to_string();
    sandbox.run(&["convert", "tutorial", "-o", "map.osu"]).refuses(&["map.osu", "would be lost"]);
    sandbox
        .run(&["judge", "tutorial", "--inputs", "-", "--record", "run.csv"])
        .refuses(&["run.csv", "would be lost"]);
    sandbox.run(&["verify", &golden, "--junit", "run.blr"]).refuses(&["run.blr", "would be lost"]);
    assert_eq!(names.map(|name| sandbox.read(name)), ["mine"; 3]);
}

#[test]
fn checking_a_folder_takes_its_charts_and_leaves_its_litter() {
    let sandbox = Sandbox::new();
    let objects =
        r#"[{"kind": "ghost", "lane": "air", "time": 0}, {"kind": "ghost", "lane": "air", "time": 9}]"#;
    sandbox.write(
        "maps/unfair.json",
        format!(r#"{{"format": "beatlane-chart", "version": 1, "objects": {objects}}}"#),
    );
    sandbox.write("maps/result.json", "{}");
    sandbox.write("maps/._map.osu", [0, 5, 22, 7]);
    assert!(sandbox.run(&["check", "maps"]).exits(1).stdout.contains("unfair.json"));
}

#[test]
fn a_header_is_found_behind_junk_in_brackets_and_legacy_punctuation_is_read() {
    let sandbox = Sandbox::new();
    let title = encoding_rs::WINDOWS_1251.encode("Привет — мир").0;
    let parts = [
        b"[from a mirror]\nosu file format v4\n[Metadata]\nTitle:",
        &title[..],
        b"\n[HitObjects]\n0,0,1000,1,0",
    ];
    sandbox.write("map.osu", parts.concat());
    let map = sandbox.run(&["inspect", "map.osu", "--json"]).json();
    assert_eq!(
        (map["title"].as_str(), map["objects"][0]["time"].as_f64()),
        (Some("Привет — мир"), Some(1024.0))
    );
}

#[test]
fn a_closed_pipe_is_no_error() {
    for args in [&["autoplay", "tutorial"][..], &["convert", "tutorial"], &["completions", "zsh"]] {
        let (sandbox, (reader, writer)) = (Sandbox::new(), std::io::pipe().unwrap());
        drop(reader);
        let finished =
            Finished::from(sandbox.command(args).stdout(writer).stderr(Stdio::piped()).output().unwrap());
        assert_eq!(finished.exits(0).stderr, "");
    }
}

#[test]
fn every_command_shows_an_example_and_has_completions() {
    let sandbox = Sandbox::new();
    let (help, completions) =
        (sandbox.run(&["--help"]).stdout, sandbox.run(&["completions", "fish"]).exits(0).stdout);
    let listed =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands: Vec<_> = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).collect();
    assert!(commands.contains(&"verify"), "{help}");
    for command in commands.into_iter().filter(|command| !["", "help", "doctor"].contains(command)) {
        assert!(sandbox.run(&[command, "--help"]).stdout.contains("Example"), "{command}");
        assert!(completions.contains(&format!("\"{command}\"")), "{command}");
    }
}
