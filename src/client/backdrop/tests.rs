use std::io::Cursor;
use std::sync::Arc;

use tempfile::TempDir;

use super::footage::{FileKind, IMAGES};
use super::*;
use crate::client::gfx::probe::{Layer, Probe};
use crate::engine::chart::Lane;
use crate::engine::rules::{Modifiers, Rules};
use crate::formats::original::FileSet;
use crate::formats::osu::beatmap::Beatmap;
use crate::store::content::Content;
use crate::store::map_files::{Location, MapFiles};
use crate::testing::{chart, folder_with, minion, ms, taps};

const MAP: &str = "map.osu";

fn png(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image::GrayImage::from_pixel(width, height, image::Luma([200]))
        .write_to(&mut bytes, image::ImageFormat::Png)
        .unwrap();
    bytes.into_inner()
}

fn mapset(text: &str, others: &[(&str, &[u8])]) -> (TempDir, MapFiles) {
    let text = format!("osu file format v14\n[Events]\n{text}");
    let folder = folder_with(&[others, &[(MAP, text.as_bytes())]].concat());
    let files = Location::Folder(folder.path().into()).open().unwrap();
    (folder, files)
}

fn sprite(name: &str) -> String {
    format!("Sprite,Background,Centre,\"{name}\",0,0\n F,0,0,1000,1\n")
}

fn backdrop(files: &MapFiles, with_storyboard: bool) -> (Gfx, Backdrop) {
    let mut gfx = Gfx::new(Content::bundled().skin_or_default("default"), (1280, 720));
    let wanted = if with_storyboard { Wanted::Storyboard } else { Wanted::Background };
    let backdrop = Backdrop::new(&mut gfx, Footage::load(files, MAP, wanted));
    (gfx, backdrop)
}

/// What is drawn at 5 s, and the grey in the middle of the window.
fn seen((gfx, backdrop): &mut (Gfx, Backdrop), dim: f32) -> (Option<Art>, u8) {
    gfx.begin((1280, 720));
    let art = backdrop.draw(gfx, ms(5000), dim, false);
    let layers = Probe::default().layers_at(gfx, &[vec2(640.0, 360.0)]).remove(0);
    (art, (Layer::blend(&layers).x * 255.0).round() as u8)
}

#[test]
fn the_dim_goes_to_black() {
    let (_folder, files) = mapset("0,0,\"bg.png\"", &[("bg.png", &png(2, 2))]);
    let greys = [0.0, 0.6, 1.0].map(|dim| seen(&mut backdrop(&files, true), dim));
    assert_eq!(greys, [200, 80, 0].map(|grey| (Some(Art::Still), grey)));
}

#[test]
fn a_bundled_song_keeps_its_scenery() {
    let files = Location::bundled_named("tidepool").unwrap().open().unwrap();
    let mut gfx = Gfx::new(Content::bundled().skin_or_default("default"), (1280, 720));
    let backdrop = Backdrop::new(&mut gfx, Footage::load(&files, "hard.osu", Wanted::Storyboard));
    assert!(backdrop.background().is_some());
    assert_eq!(backdrop.draw(&mut gfx, ms(0), 0.6, false), None);
}

#[test]
fn bad_images_are_skipped_with_one_warning() {
    let names = ["gone.png", "GOOD", "junk.png", "cut.png", "../out.png", "gone.png"];
    let others: [(_, &[u8]); 3] =
        [("good.png", &png(2, 2)), ("junk.png", b"junk"), ("cut.png", &png(9, 9)[..40])];
    let (_folder, files) = mapset(&names.map(sprite).concat(), &others);
    let footage = Footage::load(&files, MAP, Wanted::Storyboard);
    assert_eq!(
        footage.images.iter().map(Option::is_some).collect::<Vec<_>>(),
        [false, true, false, false, false]
    );
    let [warning] = &footage.warnings[..] else { panic!("{:?}", footage.warnings) };
    assert!(warning.contains("map.osu: 4 images are skipped: \"gone.png\" (missing), "), "{warning}");
    assert!(warning.ends_with("and 1 more"), "{warning}");
    assert_eq!(
        footage.skipped.iter().map(|problem| problem.headline()).collect::<Vec<_>>(),
        footage.warnings
    );
}

#[test]
fn a_large_image_is_shrunk_but_keeps_its_size_on_screen() {
    let (_folder, files) = mapset(&sprite("wide.png"), &[("wide.png", &png(4000, 8))]);
    let (pixels, size) = Footage::load(&files, MAP, Wanted::Storyboard).images.remove(0).unwrap();
    assert_eq!((pixels.width, size), (2000, vec2(4000.0, 8.0)));
}

#[test]
fn loading_stops_at_the_memory_budget() {
    let (_folder, files) = mapset("", &[("a.png", &png(10, 10))]);
    let (loaded, warning) = FileKind { budget: 1000, ..IMAGES }.load(&files, vec![Some("a.png"); 9]);
    assert_eq!(loaded.iter().flatten().count(), 2);
    assert!(warning.unwrap().cause.starts_with("7 images are skipped: \"a.png\" (past the limit"));
}

#[test]
fn a_background_that_the_storyboard_hides_returns_when_storyboards_are_off() {
    let script = format!("[Events]\n{}junk", sprite("bg.png"));
    let (_folder, files) =
        mapset("0,0,\"bg.png\"", &[("bg.png", &png(2, 2)), ("map.osb", script.as_bytes())]);
    // The sprite is gone by then.
    assert_eq!(seen(&mut backdrop(&files, true), 0.0), (Some(Art::Storyboard), 0));
    assert_eq!(seen(&mut backdrop(&files, false), 0.0), (Some(Art::Still), 200));
    assert!(Footage::load(&files, MAP, Wanted::Storyboard).warnings[0].contains("map.osb:4: "));
}

#[test]
fn a_storyboard_without_its_images_leaves_the_sky_alone() {
    let (_folder, files) = mapset(&format!("0,0,\"bg.png\"\n{}", sprite("gone.png")), &[]);
    assert_eq!(seen(&mut backdrop(&files, true), 0.0).0, None);
}

#[test]
fn samples_come_with_their_gain_and_time() {
    let click = include_bytes!("../../../assets/sounds/click.wav");
    let (_folder, files) =
        mapset("Sample,500,0,\"a.wav\",50\nSample,600,0,\"gone.wav\"", &[("a.ogg", click)]);
    let due: Vec<_> =
        backdrop(&files, false).1.samples(ms(0), ms(1000)).map(|(_, gain, at)| (gain, at)).collect();
    assert_eq!(due, [(0.5, ms(500))]);
}

#[test]
fn triggers_and_layers_follow_the_play_forwards_and_back() {
    let text = "4,3,0,clap,0,0\n T,HitSoundClap\n  F,0,0,100,1\n4,1,0,fail,0,0\n F,0,0,99999,1\n\
                [HitObjects]\n0,0,1000,1,8\n0,0,2000,1,2";
    let (_folder, files) = mapset(text, &[]);
    let beatmap = Beatmap::parse(&files.read(MAP, 1000).unwrap()).unwrap();
    let chart = Arc::new(chart((1..=9).map(|second| minion(Lane::Ground, 1000 * second))));
    let (_, mut backdrop) = backdrop(&files, true);
    let mut shown = |presses: &[i64]| {
        let inputs = taps(presses.iter().map(|&time| (Lane::Ground, time)));
        backdrop
            .follow(&beatmap, &Referee::judge_all(chart.clone(), Rules::new(Modifiers::default()), &inputs));
        let names = |time| backdrop.board.pictures(ms(time), &backdrop.history).map(|picture| picture.image);
        [1050, 2050, 9500]
            .map(|time| names(time).map(|image| backdrop.board.images[image].clone()).collect::<String>())
    };
    assert_eq!(shown(&[1000, 2000, 3000]), ["clap", "", ""]);
    assert_eq!(shown(&[2000]), ["", "", "fail"]);
}

#[test]
fn any_hit_is_a_trigger() {
    let (_folder, files) = mapset("4,3,0,dot,0,0\n T,HitObjectHit\n  F,0,0,100,1", &[]);
    let chart = Arc::new(chart([1000, 2000].map(|time| minion(Lane::Ground, time))));
    let play = Referee::judge_all(chart, Rules::new(Modifiers::default()), &taps([(Lane::Ground, 1000)]));
    let (_, mut backdrop) = backdrop(&files, true);
    backdrop.follow(&Beatmap::default(), &play);
    let shown = |time| backdrop.board.pictures(ms(time), &backdrop.history).count();
    assert_eq!([950, 1050, 2050, 2200].map(shown), [0, 1, 0, 0]);
}

#[test]
fn the_bundled_maps_load_without_a_warning() {
    for files in Location::bundled().map(|set| set.open().unwrap()) {
        let footage = Footage::load(&files, &files.maps()[0], Wanted::Storyboard);
        assert_eq!(footage.warnings, [""; 0]);
        assert_eq!(footage.shows_sprites, files.location.path().to_string_lossy().contains("neon-overdrive"));
        assert_eq!(footage.hints.is_empty(), !files.location.path().to_string_lossy().contains("tutorial"));
    }
}
