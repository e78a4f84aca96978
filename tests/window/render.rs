//! Renders videos, and finds in them when a hit is seen and when it is heard.

use std::fs;

use crate::desktop::Desktop;
use crate::support::repo;

const FPS: f64 = 30.0;
const SOUND_RATE: f64 = 8000.0;
/// The storyboard turns white at each hit, for as long as the judge has seen one.
const MAP: &str = "osu file format v14\n[General]\nAudioFilename: song.wav\n[Metadata]\nTags:crafted\n[Events]\n\
    Sprite,Foreground,Centre,\"white.png\",320,240\n S,0,0,,1000\n F,0,0,,0\n T,HitSound,0,999999\n  F,0,0,200,1\n  F,0,200,,0\n\
    [TimingPoints]\n0,500,4,1,0,100,1,0\n[HitObjects]\n80,300,2010,1,0\n80,300,182010,1,0\n";

fn ffmpeg(desktop: &Desktop, args: &str) -> Vec<u8> {
    let output =
        desktop.tool("ffmpeg").current_dir(desktop.sandbox.path("")).args(args.split(' ')).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

/// The seconds at which a sound starts after half a second without one.
fn heard(desktop: &Desktop, video: &str) -> Vec<f64> {
    let bytes = ffmpeg(desktop, &format!("-i {video} -f s16le -ac 1 -ar {SOUND_RATE} -"));
    let samples = bytes.as_chunks().0.iter().map(|&sample| i16::from_le_bytes(sample).unsigned_abs());
    let mut loud: Vec<_> =
        samples.enumerate().filter(|&(_, level)| level > 600).map(|(at, _)| at as f64 / SOUND_RATE).collect();
    loud.dedup_by(|later, start| *later - *start < 0.5);
    loud
}

/// The mean brightness of each frame.
fn frames(desktop: &Desktop, video: &str) -> Vec<u8> {
    ffmpeg(desktop, &format!("-i {video} -vf scale=1:1:flags=area -f rawvideo -pix_fmt gray -"))
}

fn seen(frames: &[u8]) -> Vec<f64> {
    (1..frames.len())
        .filter(|&at| frames[at].saturating_sub(frames[at - 1]) > 30)
        .map(|at| at as f64 / FPS)
        .collect()
}

#[track_caller]
fn assert_within(seconds: f64, actual: &[f64], expected: &[f64]) {
    let is_near = actual.iter().zip(expected).all(|(actual, expected)| (actual - expected).abs() < seconds);
    assert!(actual.len() == expected.len() && is_near, "{actual:?} is not {expected:?}");
}

#[test]
fn a_hit_is_heard_within_a_frame_of_its_picture_at_the_start_and_after_three_minutes() {
    let desktop = Desktop::start();
    desktop.sandbox.write("map.osu", MAP);
    ffmpeg(&desktop, "-f lavfi -i color=white:8x8 -frames:v 1 white.png");
    // The music clicks at 1 s and at 181 s of the map's time.
    ffmpeg(
        &desktop,
        "-f lavfi -i aevalsrc=sin(6000*t)*between(mod(t\\,180)\\,1.02\\,1.04):s=8000:d=184 song.wav",
    );
    let render = |args: &str| {
        desktop.run_for(400, &Vec::from_iter(format!("render {args} --size 64x36 --fps 30").split(' ')))
    };

    assert!(
        render("map.osu -o whole.mp4 --from 0 --to 3:03")
            .exits(0)
            .stderr
            .contains("rendered 5490 of 5490 frames")
    );
    let (frames, sounds) = (frames(&desktop, "whole.mp4"), heard(&desktop, "whole.mp4"));
    assert_eq!(frames.len(), 5490);
    assert_within(0.005, &sounds, &[1.0, 2.01, 181.0, 182.01]);
    assert_within(1.0 / FPS, &seen(&frames), &[sounds[1], sounds[3]]);

    desktop.sandbox.write("inputs.csv", "2060,ground,press");
    desktop
        .sandbox
        .run(&["judge", "map.osu", "--inputs", "inputs.csv", "--rate", "2", "--record", "late.blr"])
        .exits(0);
    render("late.blr --song map.osu -o late.mkv --from 1500 --to 3000").exits(0);
    assert_within(0.005, &heard(&desktop, "late.mkv"), &[0.28]);
    assert_within(1.0 / FPS, &seen(&self::frames(&desktop, "late.mkv")), &[0.28]);
}

#[test]
fn a_rewind_is_shown_and_a_failure_leaves_the_earlier_video() {
    let desktop = Desktop::start();
    fs::copy(repo("tests/golden/arcade/rewind.blr"), desktop.sandbox.path("rewind.blr")).unwrap();
    desktop.run(&["render", "rewind.blr", "-o", "a.webm", "--size", "64x36", "--fps", "2"]).exits(0);
    let first = fs::read(desktop.sandbox.path("a.webm")).unwrap();
    let replay: serde_json::Value = serde_json::from_str(&desktop.sandbox.read("rewind.blr")).unwrap();
    let last = replay["judgements"].as_array().unwrap().last().unwrap()["time"].as_f64().unwrap() / 1e3;
    // Without what is played twice, it would end 2.3 s after that.
    assert!(frames(&desktop, "a.webm").len() as f64 / 2.0 > last + 3.5);

    let game = desktop.launch(&["render", "tutorial", "-o", "a.webm"]);
    desktop.wait_for_title("Rendering: ");
    desktop.key("Escape");
    game.finish().refuses(&["cancelled"]);
    assert!(
        fs::read(desktop.sandbox.path("a.webm")).unwrap() == first
            && !desktop.sandbox.path("a.rendering.webm").exists()
    );
}
