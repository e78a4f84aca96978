//! A small set, and edits for it.

#![allow(dead_code, reason = "each test program uses its own share of these")]

use std::fs;

use crate::support::{Sandbox, repo};

/// A circle on each beat from the fourth second on, after the `earlier` rows.
pub fn map(earlier: &str) -> String {
    let head = "osu file format v14\n[General]\nAudioFilename: song.ogg\n[Metadata]\nTitle:Draft\nArtist:Us\nVersion:Easy\n\
                [Events]\n0,0,\"sky.jpg\",0,0\n[TimingPoints]\n0,500,4,1,0,100,1,0\n[HitObjects]\n";
    let circles = (0..8).map(|beat| format!("{},192,{},1,0,0:0:0:0:\n", beat * 150 % 500, 4000 + beat * 500));
    [head.into(), earlier.into()].into_iter().chain(circles).collect()
}

/// Writes `set/map.osu`, with its song and its background.
pub fn write_set(sandbox: &Sandbox) {
    sandbox.write("set/map.osu", map(""));
    fs::copy(repo("beatmaps/tutorial/song.ogg"), sandbox.path("set/song.ogg")).unwrap();
    fs::copy(repo("beatmaps/tidepool/background.jpg"), sandbox.path("set/sky.jpg")).unwrap();
}

/// Makes a ghost of the note at `time`, on the file's sixth line.
pub fn ghost_at(time: u32) -> String {
    let [was, now] =
        ["minion", "ghost"].map(|kind| format!(r#"[{{"kind": "{kind}", "lane": "air", "time": {time}}}]"#));
    format!(
        "{{\n \"format\": \"beatlane-edits\",\n \"version\": 1,\n \"environment\": \"neon\",\n \"objects\": [\n  \
         {{\"time\": {time}, \"was\": {was}, \"now\": {now}}}\n ]\n}}\n"
    )
}

/// The rows of a chart at `time`.
pub fn objects_at(chart: &serde_json::Value, time: u32) -> Vec<&serde_json::Value> {
    chart["objects"].as_array().unwrap().iter().filter(|object| object["time"] == time).collect()
}
