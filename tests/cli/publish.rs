//! What a mapper does with no window: edits in every command, `check` on media, `pack`, and starting on content.

use std::fs::{self, File};

use serde_json::Value;

use crate::edits::{ghost_at, map, objects_at, write_set};
use crate::support::Sandbox;

fn edited_set() -> Sandbox {
    let sandbox = Sandbox::new();
    write_set(&sandbox);
    sandbox.write("set/map.edits.json", ghost_at(5000));
    sandbox
}

fn causes(sandbox: &Sandbox, args: &[&str]) -> Vec<String> {
    let report: Value =
        serde_json::from_str(&sandbox.run(&[&["check", "--json"], args].concat()).stdout).unwrap();
    let cause = |it: &Value| {
        format!("{}:{}: {}", it["file"].as_str().unwrap(), it["line"], it["cause"].as_str().unwrap())
    };
    report["problems"].as_array().unwrap().iter().map(|it| cause(it).replace('\\', "/")).collect()
}

fn entries(sandbox: &Sandbox, archive: &str) -> Vec<String> {
    let zip = zip::ZipArchive::new(File::open(sandbox.path(archive)).unwrap()).unwrap();
    let mut names: Vec<_> = zip.file_names().map(|name| name.unwrap().into_owned()).collect();
    names.sort();
    names
}

#[test]
fn commands_and_the_library_apply_edits_under_another_hash() {
    let sandbox = Sandbox::new();
    write_set(&sandbox);
    sandbox.run(&["import", "set"]).exits(0);
    let listed = || sandbox.run(&["list", "draft", "--json"]).json()[0]["source_hash"].clone();
    let (plain, unedited) = (sandbox.run(&["convert", "set"]).json(), listed());

    sandbox.write("set/map.edits.json", ghost_at(5000));
    for converter in ["1", "2"] {
        let chart = sandbox.run(&["convert", "set/map.osu", "--converter", converter]).json();
        assert_eq!(
            (&objects_at(&chart, 5000)[0]["kind"], &chart["environment"]),
            (&"ghost".into(), &"neon".into())
        );
        assert!(chart["song"]["source_hash"] == listed() && listed() != unedited);
    }
    sandbox.run(&["convert", "set", "--to-crafted", "-o", "crafted.osu"]).exits(0);
    let [edited, crafted] = ["set", "crafted.osu"].map(|map| sandbox.run(&["convert", map]).json());
    assert_eq!(edited["objects"], crafted["objects"]);
    sandbox.run(&["convert", "set", "-o", "set/map.edits.json"]).refuses(&["would be lost"]);
    sandbox.run(&["convert", "set/map.edits.json"]).refuses(&["name the .osu"]);

    fs::remove_file(sandbox.path("set/map.edits.json")).unwrap();
    assert_eq!((sandbox.run(&["convert", "set"]).json(), listed()), (plain, unedited));
}

#[test]
fn edits_that_are_lost_stray_or_broken_are_reported() {
    let sandbox = edited_set();
    sandbox.write("set/map.osu", map("").replace(",5000,", ",5250,"));
    let converted = sandbox.run(&["convert", "set"]).exits(0);
    assert!(
        converted.stderr.contains("map.edits.json:6: 00:05:000 - an edit has lost its place"),
        "{converted:?}"
    );
    assert!(causes(&sandbox, &["set"])[0].starts_with("set/map.edits.json:6: an edit has lost its place"));

    fs::rename(sandbox.path("set/map.osu"), sandbox.path("set/renamed.osu")).unwrap();
    assert!(causes(&sandbox, &["set"])[0].starts_with("set/map.edits.json:null: no map has the name"));
    sandbox.write("set/renamed.edits.json", &ghost_at(5000)[..70]);
    sandbox.run(&["convert", "set"]).refuses(&["renamed.edits.json", "truncated"]);
}

#[test]
fn a_breach_that_an_edit_makes_is_on_that_edits_line() {
    let sandbox = edited_set();
    let long_sheet = ghost_at(5000)
        .replace(r#""kind": "ghost", "lane": "air""#, r#""kind": "mini_boss", "end": 7000, "hits": 5"#);
    sandbox.write("set/map.edits.json", long_sheet);
    assert!(sandbox.run(&["check", "set"]).exits(1).stdout.contains("map.edits.json:6: error: 00:05:000"));
}

#[test]
fn check_warns_once_of_each_file_that_is_missing_or_does_not_decode() {
    let sandbox = edited_set();
    assert_eq!(causes(&sandbox, &["set"]), [""; 0]);
    let keysounds =
        "0,0,1000,1,0,0:0:0:0:gone.wav\n0,0,2000,1,0,0:0:0:0:noise.wav\n0,0,3000,1,0,0:0:0:0:mute.wav\n";
    sandbox.write("set/map.osu", map(keysounds));
    sandbox.write("set/other.osu", map(""));
    sandbox.write("set/set.osb", "[Events]\nSprite,Foreground,Centre,\"sb\\star.png\",0,0\n F,0,0,9,1\n");
    for (file, text) in
        [("song.ogg", "not a song"), ("sky.jpg", "nor a picture"), ("noise.wav", "RIFF"), ("mute.wav", "")]
    {
        sandbox.write(&format!("set/{file}"), text);
    }
    let found = causes(&sandbox, &["set"]);
    let expected = [
        "set/map.osu:13: the hit sound \"gone.wav\" is missing",
        "set/set.osb:2: the storyboard's picture \"sb/star.png\" is missing",
        "set/song.ogg:null: the audio cannot be decoded",
        "set/sky.jpg:null: the image cannot be read",
        "set/noise.wav:null: the audio cannot be decoded",
    ];
    assert!(
        found.len() == expected.len() && found.iter().zip(expected).all(|(it, start)| it.starts_with(start)),
        "{found:#?}"
    );
    sandbox.run(&["check", "set"]).exits(0);
    sandbox.run(&["check", "set", "--deny-warnings"]).exits(1);
    sandbox.run(&["check", "set", "--deny-warnings", "--no-media"]).exits(0);

    sandbox.write("bare/map.osu", map(""));
    assert!(sandbox.run(&["check", "bare", "--deny-warnings"]).exits(0).stdout.ends_with("2 warnings\n"));
}

#[test]
fn a_pack_holds_exactly_what_osu_and_the_game_need() {
    let sandbox = edited_set();
    let other = map("0,0,1000,2,2,L|100:0,1,100\n0,0,3000,1,0,0:0:0:0:key.wav\n")
        .replace("Easy", "Hard")
        .replace("0,500,4,1,0,", "0,500,4,2,2,")
        .replace("[Events]\n", "[Events]\nVideo,0,\"film.mp4\"\n");
    sandbox.write("set/other.osu", other);
    sandbox
        .write("set/set.osb", "[Events]\nAnimation,Foreground,Centre,\"sb\\a.png\",0,0,2,50\n F,0,0,9,1\n");
    let needed =
        "film.mp4 hitcircle@2x.png key.wav sb/a0.png sb/a1.png soft-hitwhistle2.wav soft-sliderslide2.wav";
    let spare = "cover draft.png,drum-sliderslide2.wav,goose.png,notes.txt,sb/a2.png,soft-hitclap2.wav";
    needed.split(' ').chain(spare.split(',')).for_each(|name| _ = sandbox.write(&format!("set/{name}"), ""));

    let packed = sandbox.run(&["pack", "set", "-o", "set.osz"]).exits(0);
    let mut expected: Vec<_> = needed
        .split(' ')
        .chain("map.edits.json map.osu other.osu set.osb sky.jpg song.ogg".split(' '))
        .collect();
    expected.sort_unstable();
    assert_eq!(entries(&sandbox, "set.osz"), expected);
    assert!(packed.stderr.contains("goose.png, notes.txt"), "{packed:?}");
    sandbox.run(&["diff", "set/map.osu", "set.osz", "--difficulty", "Easy"]).exits(0);
    sandbox.run(&["pack", "set.osz", "-o", "again.osz"]).exits(0);
    assert!(fs::read(sandbox.path("set.osz")).unwrap() == fs::read(sandbox.path("again.osz")).unwrap());
    sandbox.run(&["pack", "set.osz", "-o", "set.osz"]).refuses(&["would be lost"]);

    sandbox.run(&["pack", "set/map.osu", "-o", "one.osz"]).exits(0);
    assert!(!entries(&sandbox, "one.osz").iter().any(|name| ["other.osu", "key.wav"].contains(&&**name)));
    for file in ["key.wav", "sb/a1.png", "song.ogg"] {
        fs::remove_file(sandbox.path(&format!("set/{file}"))).unwrap();
    }
    sandbox.run(&["pack", "set", "-o", "none.osz"]).refuses(&[
        "key.wav",
        "sb/a1.png",
        "song.ogg",
        "3 missing",
    ]);
    assert!(!sandbox.path("none.osz").exists());
}

#[test]
fn every_kind_of_content_is_written_out_sound_and_is_then_checked() {
    let sandbox = Sandbox::new();
    for args in [&["avatar", "moss"][..], &["skin", "mint"], &["environment", "dunes", "--from", "rooftops"]]
    {
        sandbox.run(&[&["new"], args].concat()).exits(0);
        assert!(
            sandbox
                .read(&format!("{}/{}.toml", args[1], args[0]))
                .contains(&format!("name = \"{}\"", args[1]))
        );
    }
    assert_eq!(sandbox.run(&["check", "."]).exits(0).stdout, "checked 3 content folders: 0 warnings\n");
    sandbox.run(&["new", "skin", "mint"]).refuses(&["there already"]);
    sandbox.run(&["new", "avatar", "luna"]).refuses(&["another name"]);
    sandbox.run(&["new", "avatar", "fern", "--from", "nobody"]).refuses(&["bruna"]);

    sandbox.write("mint/objects/smal_air.svg", "");
    assert!(sandbox.run(&["check", "mint"]).exits(0).stdout.contains("rename it to objects/small_air.svg"));
    sandbox.write("moss/avatar.toml", "[ability]\nmax_health = 0\n");
    assert!(sandbox.run(&["check", "moss"]).exits(2).stdout.contains("avatar.toml:2: error"));
    sandbox.write("dunes/boss_body.svg", "<svg");
    assert!(sandbox.run(&["check", "dunes/environment.toml"]).exits(2).stdout.contains("boss_body.svg"));
}

#[test]
#[cfg(feature = "client")]
fn render_says_how_to_get_ffmpeg_before_it_opens_a_window() {
    let sandbox = Sandbox::new();
    let output = sandbox.command(&["render", "tutorial", "-o", "a.mp4"]).env("PATH", "").output().unwrap();
    crate::support::Finished::from(output).refuses(&["ffmpeg", "install it"]);
    sandbox.run(&["render", "tutorial", "-o", "a.osu"]).refuses(&[".mp4"]);
    sandbox.run(&["render", "tutorial", "-o", "a.mp4", "--size", "641x360"]).refuses(&["even"]);
}
