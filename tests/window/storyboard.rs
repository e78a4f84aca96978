//! What storyboards put on the screen, pixel by pixel.

use std::io::Cursor;

use image::{ImageFormat, Rgb, RgbImage};

use crate::desktop::Desktop;

const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];
const WHITE: [u8; 3] = [255, 255, 255];
const BLACK: [u8; 3] = [0, 0, 0];
/// Red, green, blue and white, in reading order.
const UPRIGHT: [[u8; 3]; 4] = [RED, GREEN, BLUE, WHITE];
/// The side of the test images, in storyboard units.
const SIDE: i32 = 32;
/// A row of the sky that no part of the HUD or the stage covers.
const ROW: i32 = 110;

fn png(colour: impl Fn(u32, u32) -> [u8; 3]) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let image = RgbImage::from_fn(SIDE as u32, SIDE as u32, |x, y| Rgb(colour(x, y)));
    image.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

struct Shot {
    image: RgbImage,
    stderr: String,
}

impl Shot {
    /// Draws `script` as the `.osb` of a map whose background is black, at 1280 by 720 with no dim.
    fn of(script: &str, widescreen: bool) -> Self {
        let desktop = Desktop::start();
        let files = &desktop.sandbox;
        let half = SIDE as u32 / 2;
        files.write("set/sb/quarters.png", png(|x, y| UPRIGHT[(y / half * 2 + x / half) as usize]));
        files.write("set/sb/white.png", png(|_, _| WHITE));
        files.write("set/black.png", png(|_, _| BLACK));
        files.write("set/map.osb", format!("[Events]\n{script}"));
        let widescreen = u8::from(widescreen);
        files.write(
            "set/map.osu",
            format!(
                "osu file format v14\n[General]\nAudioFilename: virtual\nWidescreenStoryboard: {widescreen}\n\
                 [Events]\n0,0,\"black.png\"\n[TimingPoints]\n0,500\n\
                 [HitObjects]\n0,300,3000,1,8\n0,300,9000,1,0\n"
            ),
        );
        files.write("home/settings.toml", "[look]\nbackground_dim = 0\n");
        let run = desktop.run(&[
            "screenshot",
            "set/map.osu",
            "--at",
            "5000",
            "--size",
            "1280x720",
            "-o",
            "shot.png",
        ]);
        Self { stderr: run.exits(0).stderr, image: image::open(files.path("shot.png")).unwrap().into_rgb8() }
    }

    /// The colour at a storyboard position.
    fn at(&self, x: i32, y: i32) -> [u8; 3] {
        self.image.get_pixel((640 + (x - 320) * 3 / 2) as u32, (y * 3 / 2) as u32).0
    }

    /// The middle of each quarter of a test image that is centred on a position, in reading order.
    fn quarters(&self, x: i32, y: i32) -> [[u8; 3]; 4] {
        [(-1, -1), (1, -1), (-1, 1), (1, 1)]
            .map(|(right, down)| self.at(x + right * SIDE / 4, y + down * SIDE / 4))
    }
}

fn sprite(layer: &str, origin: &str, image: &str, x: i32, commands: &str) -> String {
    format!("Sprite,{layer},{origin},\"SB\\{image}.png\",{x},{ROW}\n F,0,0,9000,1\n{commands}\n")
}

fn quarters(origin: &str, x: i32, commands: &str) -> String {
    sprite("Foreground", origin, "quarters", x, commands)
}

fn square(layer: &str, x: i32, [red, green, blue]: [u8; 3], commands: &str) -> String {
    sprite(layer, "Centre", "white", x, &format!(" C,0,0,,{red},{green},{blue}\n{commands}"))
}

#[test]
fn each_origin_anchors_its_own_point() {
    let origins = [
        "TopLeft",
        "TopCentre",
        "TopRight",
        "CentreLeft",
        "Centre",
        "CentreRight",
        "BottomLeft",
        "BottomCentre",
        "BottomRight",
    ];
    let column = |index: i32| 40 + 70 * index;
    let script: String =
        (0..).zip(origins).map(|(index, origin)| quarters(origin, column(index), "")).collect();
    let shot = Shot::of(&script, false);
    for (index, origin) in (0..).zip(origins) {
        let (right, down) = (1 - index % 3, 1 - index / 3);
        assert_eq!(
            shot.quarters(column(index) + right * SIDE / 2, ROW + down * SIDE / 2),
            UPRIGHT,
            "{origin}"
        );
    }
}

#[test]
fn rotation_is_clockwise_about_the_origin_and_flips_stay_in_place() {
    let script = [
        quarters("Centre", 50, " R,0,0,,1.5708"),
        quarters("TopLeft", 150, " R,0,0,,1.5708"),
        quarters("TopLeft", 200, " P,0,0,,H"),
        quarters("TopLeft", 300, " P,0,0,,V"),
        quarters("TopLeft", 400, " V,0,0,,-1,1"),
        quarters("Centre", 500, " R,0,0,,1.5708\n P,0,0,,H"),
        quarters("Centre", 580, " R,0,0,,1.5708\n V,0,0,,2,1"),
    ];
    let (shot, half) = (Shot::of(&script.concat(), false), SIDE / 2);
    let (turned, mirrored) = ([BLUE, RED, WHITE, GREEN], [GREEN, RED, WHITE, BLUE]);
    assert_eq!(shot.quarters(50, ROW), turned);
    assert_eq!(shot.quarters(150 - half, ROW + half), turned);
    assert_eq!(shot.quarters(200 + half, ROW + half), mirrored);
    assert_eq!(shot.quarters(300 + half, ROW + half), [BLUE, WHITE, RED, GREEN]);
    assert_eq!(shot.quarters(400 + half, ROW + half), mirrored);
    assert_eq!(shot.quarters(500, ROW), [WHITE, GREEN, BLUE, RED]);
    // Stretched first and turned second, it is tall.
    assert_eq!([shot.at(588, ROW - 26), shot.at(606, ROW - 8)], [RED, BLACK]);
}

#[test]
fn additive_sprites_add_and_others_cover() {
    let over_red = |x, commands| square("Background", x, RED, "") + &square("Foreground", x, GREEN, commands);
    let half = " F,0,1,9000,0.5";
    let script =
        [over_red(100, ""), over_red(200, " P,0,0,,A"), over_red(300, " P,0,0,4000,A"), over_red(400, half)];
    let shot = Shot::of(&script.concat(), false);
    assert_eq!([100, 200, 300].map(|x| shot.at(x, ROW)), [GREEN, [255, 255, 0], GREEN]);
    assert!(matches!(shot.at(400, ROW), [126..=129, 126..=129, 0]), "{:?}", shot.at(400, ROW));
}

#[test]
fn layers_come_before_the_order_of_the_file() {
    let pairs = [
        ("Pass", "Background", RED),
        ("Foreground", "Pass", RED),
        ("Overlay", "Foreground", RED),
        ("Foreground", "Foreground", BLUE),
        ("Background", "Fail", RED),
    ];
    let column = |index: i32| 100 + 100 * index;
    let pair = |(index, (first, second, _))| {
        square(first, column(index), RED, "") + &square(second, column(index), BLUE, "")
    };
    let shot = Shot::of(&(0..).zip(pairs).map(pair).collect::<String>(), false);
    for (index, (first, second, top)) in (0..).zip(pairs) {
        assert_eq!(shot.at(column(index), ROW), top, "{first}, then {second}");
    }
}

#[test]
fn only_a_widescreen_storyboard_shows_beyond_four_by_three() {
    let script = square("Foreground", 0, RED, "") + &square("Foreground", 640, RED, "");
    let across = |shot: Shot| [-8, 8, 632, 648].map(|x| shot.at(x, ROW));
    assert_eq!(across(Shot::of(&script, true)), [RED; 4]);
    assert_eq!(across(Shot::of(&script, false)), [BLACK, RED, RED, BLACK]);
}

#[test]
fn autoplay_fires_triggers_and_missing_images_give_one_warning() {
    let on = |sound, x| square("Foreground", x, RED, &format!(" T,HitSound{sound},0,9000\n  C,0,0,,0,0,255"));
    let missing = ["gone", "lost"].map(|name| sprite("Foreground", "Centre", name, 300, "")).concat();
    let shot = Shot::of(&(on("Clap", 100) + &on("Finish", 200) + &missing), false);
    assert_eq!([100, 200, 300].map(|x| shot.at(x, ROW)), [BLUE, RED, BLACK]);
    assert_eq!(shot.stderr.matches("skipped").count(), 1, "{}", shot.stderr);
}
