//! What the stage puts on the screen.

use image::{Rgb, RgbImage};

use crate::desktop::Desktop;

/// At `CALM`, a large minion is at x = 805 in each lane. At `FIGHT`, the boss is there.
const CHART: &str = r#"{"format": "beatlane-chart", "version": 1,
 "bosses": [{"enter": 8000, "time": 10000, "end": 15000}],
 "objects": [{"kind": "minion", "lane": "air", "time": 3600, "variant": "large"},
  {"kind": "minion", "lane": "ground", "time": 3600, "variant": "large"},
  {"kind": "minion", "lane": "air", "time": 10000, "variant": "bullet"},
  {"kind": "boss_attack", "lane": "ground", "time": 14000}]}"#;
const CALM: &str = "3000";
const FIGHT: &str = "12000";

/// Left, top, width and height.
type Area = [u32; 4];
const AIR_MINION: Area = [765, 290, 80, 80];
const GROUND_MINION: Area = [765, 480, 80, 80];
const RUNNER: Area = [160, 420, 70, 130];
const BOSS: Area = [1030, 300, 180, 220];
/// Between the HUD and the air minion's hat.
const SKY: Area = [0, 130, 900, 90];
/// Above the ocean's whale, which stays dark.
const OPEN_WATER: Area = [0, 100, 500, 18];
const GROUND: Area = [0, 590, 1280, 60];
const SCORE: Area = [25, 45, 40, 40];

fn shot(desktop: &Desktop, time: &str, flags: &[&str]) -> RgbImage {
    desktop.sandbox.write("chart.json", CHART);
    desktop.run(&[&["screenshot", "chart.json", "--at", time, "-o", "shot.png"], flags].concat()).exits(0);
    image::open(desktop.sandbox.path("shot.png")).unwrap().into_rgb8()
}

fn pixels(image: &RgbImage, [left, top, width, height]: Area) -> impl Iterator<Item = [u8; 3]> {
    (top..top + height).flat_map(move |y| (left..left + width).map(move |x| image.get_pixel(x, y).0))
}

fn share(image: &RgbImage, area: Area, is_counted: impl Fn([u8; 3]) -> bool) -> f32 {
    pixels(image, area).filter(|&pixel| is_counted(pixel)).count() as f32 / (area[2] * area[3]) as f32
}

fn is_cyan([r, g, b]: [u8; 3]) -> bool {
    r < 130 && g > 150 && b > 220
}

fn is_pink([r, g, b]: [u8; 3]) -> bool {
    r > 200 && g < 130 && (90..200).contains(&b)
}

fn is_bright(pixel: [u8; 3]) -> bool {
    pixel.into_iter().any(|channel| channel > 215)
}

fn differing_share(a: &RgbImage, b: &RgbImage, area: Area) -> f32 {
    let differs = |(a, b): &([u8; 3], [u8; 3])| (0..3).any(|channel| a[channel].abs_diff(b[channel]) > 12);
    pixels(a, area).zip(pixels(b, area)).filter(differs).count() as f32 / (area[2] * area[3]) as f32
}

#[test]
fn each_environment_shows_the_cast_before_its_own_calm_scenery_and_boss() {
    let desktop = Desktop::start();
    let mut earlier: Vec<(&str, RgbImage)> = Vec::new();
    for name in ["ocean", "rooftops", "neon", "aurora"] {
        let [calm, fight] = [CALM, FIGHT].map(|time| shot(&desktop, time, &["--environment", name]));
        assert_eq!(calm.dimensions(), (1280, 720));
        assert!(share(&calm, AIR_MINION, is_cyan) > 0.15, "{name}: the air minion");
        assert!(share(&calm, GROUND_MINION, is_pink) > 0.15, "{name}: the ground minion");
        assert!(share(&calm, RUNNER, is_bright) > 0.2, "{name}: the runner");
        assert!(share(&calm, SCORE, is_bright) > 0.15, "{name}: the score");
        assert!(share(&calm, SKY, is_bright).max(share(&calm, BOSS, is_bright)) < 0.05, "{name}: too bright");
        assert!(share(&fight, BOSS, is_bright) > 0.15, "{name}: the boss");
        if name == "ocean" {
            assert!(
                share(&calm, OPEN_WATER, |[r, _, b]| b > r) > 0.95
                    && share(&fight, OPEN_WATER, |[r, _, b]| r > b) > 0.95
            );
        }
        for (other, others_fight) in &earlier {
            for area in [SKY, GROUND, BOSS] {
                assert!(differing_share(&fight, others_fight, area) > 0.5, "{name} and {other} at {area:?}");
            }
        }
        earlier.push((name, fight));
    }
}

#[test]
fn wide_windows_add_room_on_the_right_and_narrow_ones_add_sky() {
    let desktop = Desktop::start();
    // Half way through its approach, a minion is half way from the right edge to the markers.
    let wide = shot(&desktop, CALM, &["--size", "1720x720"]);
    assert!(share(&wide, [985, 480, 80, 80], is_pink) > 0.15);
    let narrow = shot(&desktop, CALM, &["--size", "640x480"]);
    assert!(share(&narrow, [382, 318, 40, 40], is_pink) > 0.15);
    for image in [wide, narrow] {
        assert!(image.pixels().all(|pixel| pixel.0 != [0; 3]), "part of the window was left blank");
    }
}

#[test]
fn flashlight_lights_only_the_near_field_and_cinema_shows_no_cast() {
    let desktop = Desktop::start();
    let dark = shot(&desktop, CALM, &["--mods", "flashlight"]);
    assert_eq!(share(&dark, GROUND_MINION, |pixel| pixel.into_iter().all(|channel| channel < 30)), 1.0);
    assert!(share(&dark, RUNNER, is_bright) > 0.2 && share(&dark, SCORE, is_bright) > 0.15);
    let cinema = shot(&desktop, CALM, &["--mods", "cinema"]);
    for area in [GROUND_MINION, RUNNER, SCORE] {
        assert_eq!(share(&cinema, area, is_bright), 0.0);
    }
}

#[test]
fn folders_of_ones_own_are_drawn_with_no_rebuild() {
    let desktop = Desktop::start();
    let files = &desktop.sandbox;
    let square = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-60 -90 120 120">
        <rect x="-60" y="-90" width="120" height="120" fill="#ff00ff"/></svg>"##;
    files.write("home/avatars/block/avatar.toml", "");
    files.write("home/avatars/block/head.svg", square);
    files.write("home/environments/void/environment.toml", "sky = [\"#204060\"]\nlayer = []");
    files.write("home/skins/lime/skin.toml", "");
    RgbImage::from_pixel(8, 8, Rgb([0, 255, 0]))
        .save(files.write("home/skins/lime/objects/large_air.png", ""))
        .unwrap();
    files.write("home/settings.toml", "[look]\nskin = \"lime\"\n");

    let image = shot(&desktop, CALM, &["--avatar", "block", "--environment", "void"]);
    assert_eq!(share(&image, SKY, |pixel| pixel == [0x20, 0x40, 0x60]), 1.0);
    assert!(share(&image, AIR_MINION, |pixel| pixel == [0, 255, 0]) > 0.9);
    assert!(share(&image, RUNNER, |pixel| pixel == [255, 0, 255]) > 0.4);
    assert!(share(&image, GROUND_MINION, is_pink) > 0.15, "what the skin leaves out");
}
