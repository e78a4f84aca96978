//! Muse Dash albums, through the commands that take a map and through the library.

use std::io::{Cursor, Write};

use serde_json::json;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::support::Sandbox;

const FILES: [(&str, &str); 5] = [
    (
        "info.json",
        r#"{"name": "Night Cat", "author": "Some One", "levelDesigner": "Host", "levelDesigner2": "Guest"}"#,
    ),
    ("map1.bms", "#BPM 120\n#00114:0101\n#00254:0F0F\n"),
    ("map2.bms", "#BPM 120\n#00114:01010101\n#00115:1A\n#00313:13131311\n#00415:1B\n#00514:01\n"),
    ("Music.mp3", ""),
    ("cover.png", ""),
];

/// The album as the folder `cat`, and as `cat.mdm` with that folder inside.
fn sandbox() -> Sandbox {
    let (sandbox, mut zip) = (Sandbox::new(), ZipWriter::new(Cursor::new(Vec::new())));
    for (name, text) in FILES {
        sandbox.write(&format!("cat/{name}"), text);
        zip.start_file(format!("cat/{name}"), SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    sandbox.write("cat.mdm", zip.finish().unwrap().into_inner());
    sandbox
}

#[test]
fn every_command_takes_an_archive_a_folder_and_a_single_chart() {
    let sandbox = sandbox();
    sandbox.run(&["convert", "cat.mdm"]).refuses(&[r#""Easy", "Hard""#]);
    for map in ["cat.mdm", "cat", "cat/map2.bms"] {
        let run =
            |args: &[&str]| sandbox.run(&[&[args[0], map, "--difficulty", "hard"], &args[1..]].concat());
        let chart = run(&["convert"]).json();
        assert_eq!([&chart["song"]["creator"], &chart["song"]["audio"]], ["Guest", "music.mp3"]);
        assert_eq!(chart["bosses"], json!([{"enter": 2000, "time": 4000, "end": 8000}]));
        assert_eq!(chart["objects"][7], json!({"kind": "boss_attack", "lane": "air", "time": 7500}));

        let read = run(&["inspect", "--json"]).json();
        assert_eq!(
            [&read["mode"], &read["background"], &read["objects"][7]["code"]],
            ["muse-dash", "cover.png", "11"]
        );
        assert!(run(&["inspect"]).exits(0).stdout.contains("boss projectile 3"));
        assert!(run(&["convert", "--explain"]).exits(0).stdout.contains("line 4"));
        assert!(run(&["convert", "--to-crafted"]).exits(0).stdout.contains("Tags:crafted"));
        assert_eq!(run(&["check", "--json"]).json()["maps"], 1);
        run(&["overview", "-o", "chart.svg"]).exits(0);

        sandbox.write("run.csv", run(&["autoplay"]).exits(0).stdout);
        assert_eq!(
            run(&["judge", "--inputs", "run.csv", "--json", "--record", "run.blr"]).json()["perfect"],
            9
        );
        sandbox.run(&["verify", "run.blr", "--maps", "."]).exits(0);
    }
    sandbox.run(&["convert", "cat/map1.bms", "-o", "cat/map2.bms"]).refuses(&["would be lost"]);
    sandbox.run(&["convert", "cat/map1.bms", "-o", "cat/info.json"]).refuses(&["would be lost"]);
}

#[test]
fn an_album_is_one_song_of_the_library_whoever_charted_its_difficulties() {
    for (path, count) in [("cat.mdm", 2), ("cat", 2), ("cat/map2.bms", 1)] {
        let sandbox = sandbox();
        sandbox.run(&["import", path]).exits(0);
        let rows = sandbox.run(&["list", "mode=muse-dash", "--json"]).json();
        assert_eq!(rows.as_array().unwrap().len(), count, "{path}");
        assert!(
            rows.as_array()
                .unwrap()
                .iter()
                .all(|row| row["title"] == "Night Cat" && row["creator"] == "Host")
        );
        assert_eq!(sandbox.run(&["list", "cat", "guest", "--json"]).json()[0]["difficulty"], "Hard");
    }
}
