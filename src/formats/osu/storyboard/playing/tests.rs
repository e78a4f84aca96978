use proptest::prelude::*;

use super::*;
use crate::base::diagnostic::Warning;
use crate::formats::osu::beatmap::{HitSound, Mode, SampleSet, Sounds};
use crate::formats::osu::storyboard::timeline::Easing;
use crate::testing::{check, ms};

const SPRITE: &str = "Sprite,Foreground,Centre,\"a.png\",320,240\n";
const WHISTLE: HitSound = HitSound {
    mode: Mode::Standard,
    sounds: Sounds::WHISTLE,
    asks_for_plain: false,
    normal_set: SampleSet::Normal,
    addition_set: SampleSet::Drum,
    index: 6,
    volume: 100,
    file: None,
};

fn read(text: &str) -> (Storyboard, Vec<Warning>) {
    let mut reader = Reader::default();
    let warnings = reader.read(text);
    (Storyboard::of(reader), warnings)
}

fn events(lines: &str) -> Storyboard {
    let (board, warnings) = read(&format!("[Events]\n{lines}"));
    assert_eq!(warnings, []);
    board
}

fn sprite(commands: &str) -> Storyboard {
    events(&format!("{SPRITE}{commands}"))
}

fn at(board: &Storyboard, time: i64) -> Option<Picture> {
    board.pictures(ms(time), &board.history()).next()
}

fn opacities<const N: usize>(board: &Storyboard, history: &History, times: [i64; N]) -> [f32; N] {
    times.map(|time| board.pictures(ms(time), history).next().map_or(0.0, |picture| picture.colour[3]))
}

fn shown<'a>(board: &'a Storyboard, time: i64, history: &History) -> Vec<&'a str> {
    board.pictures(ms(time), history).map(|picture| board.images[picture.image].as_str()).collect()
}

#[test]
fn every_command_moves_its_property() {
    let board = sprite(
        " F,0,0,1000,1,0\n M,0,0,1000,0,100,200,300\n S,0,0,1000,1,3\n V,0,0,1000,1,1,2,5\n \
         R,0,0,1000,0,3\n C,0,0,1000,255,0,0,255,255,0\n P,0,0,1000,H\n P,0,0,1000,A",
    );
    let expected = Picture {
        image: 0,
        position: [100.0, 200.0],
        origin: [0.5, 0.5],
        scale: [3.0, 6.0],
        rotation: 1.5,
        flip: [true, false],
        colour: [1.0, 0.5, 0.0, 0.5],
        additive: true,
    };
    assert_eq!(at(&board, 500), Some(expected));
    assert_eq!(at(&sprite("_MX,0,0,100,0,10"), 50).unwrap().position, [5.0, 240.0]);
    assert_eq!(at(&sprite("_MY,0,0,100,0,10"), 50).unwrap().position, [320.0, 5.0]);
}

#[test]
fn a_sprite_lives_from_its_first_command_to_its_last() {
    let board = sprite(" S,0,1000,4000,1\n F,0,2000,3000,0.25,0.75");
    assert_eq!(
        opacities(&board, &board.history(), [999, 1000, 2500, 4000, 4001]),
        [0.0, 0.25, 0.5, 0.75, 0.0]
    );
    assert_eq!(at(&sprite(""), 0), None);
}

#[test]
fn faded_ends_are_not_part_of_a_lifetime() {
    let board = sprite(" S,0,0,9000,1\n F,0,1000,,0\n F,0,2000,3000,0,1\n F,0,4000,5000,1,0");
    assert_eq!(board.sprites[0].lifetime(), Some((ms(2000), ms(5000))));
}

#[test]
fn shorthand_forms() {
    let legs = sprite(" F,0,1000,2000,0,1,0.5,1");
    assert_eq!(opacities(&legs, &legs.history(), [1500, 2500, 3500, 4001]), [0.5, 0.75, 0.75, 0.0]);
    let instant = sprite(" F,0,0,1000,1\n M,0,500,,1,2 // a comment\n M,0,700,,3,4,");
    assert_eq!([0, 699, 700].map(|time| at(&instant, time).unwrap().position[0]), [1.0, 1.0, 3.0]);
}

#[test]
fn the_command_that_began_last_decides() {
    let board = sprite(" MX,0,500,600,50,60\n MX,0,0,1000,0,10");
    assert_eq!([100, 550, 900].map(|time| at(&board, time).unwrap().position[0]), [1.0, 55.0, 60.0]);
}

#[test]
fn a_parameter_holds_for_its_time_or_for_good() {
    let board = sprite(" F,0,0,3000,1\n P,0,1000,2000,V\n P,0,1000,,A");
    let switches = |time| at(&board, time).map(|picture| (picture.flip[1], picture.additive)).unwrap();
    assert_eq!(
        [500, 1000, 1999, 2000].map(switches),
        [(false, true), (true, true), (true, true), (false, true)]
    );
}

#[test]
fn a_negative_stretch_flips_and_too_much_opacity_wraps() {
    let picture = at(&sprite(" V,0,0,10,-2,1\n F,0,0,10,1.25"), 5).unwrap();
    assert_eq!((picture.scale, picture.flip, picture.colour[3]), ([2.0, 1.0], [true, false], 0.25));
}

#[test]
fn every_easing_has_its_known_value() {
    // At 0.3, worked out from Robert Penner's equations and osu!'s two slower elastic curves.
    let expected: [f32; 35] = [
        0.3, 0.51, 0.09, 0.09, 0.51, 0.18, 0.027, 0.657, 0.108, 0.0081, 0.7599, 0.0648, 0.00243, 0.83193,
        0.03888, 0.109, 0.454, 0.2061, 0.0078, 0.875, 0.03125, 0.0461, 0.7141, 0.1, -0.0039, 0.875, 1.125,
        1.0, 0.0239, -0.0802, 0.9071, -0.0788, 0.0694, 0.6806, 0.045,
    ];
    for (number, expected) in (0..).zip(expected) {
        let easing = Easing::numbered(number).unwrap();
        for (t, expected) in [(0.0, 0.0), (0.3, expected), (1.0, 1.0)] {
            assert!((easing.apply(t) - expected).abs() < 1e-3, "easing {number} at {t}: {}", easing.apply(t));
        }
    }
    assert_eq!(at(&sprite(" MX,2,0,100,0,100"), 50).unwrap().position[0], 25.0);
}

#[test]
fn a_loop_repeats_from_its_first_start_to_its_last_end() {
    let board = sprite(" L,1000,3\n  F,0,100,300,0,1\n  F,0,400,500,0.25\n R,0,0,,0");
    let times = [1000, 1200, 1350, 1450, 1600, 2000, 2300, 2301];
    assert_eq!(opacities(&board, &board.history(), times), [0.0, 0.5, 1.0, 0.25, 0.5, 0.5, 0.25, 0.0]);
    let once = sprite(" L,1000,0\n  F,0,0,100,1");
    assert_eq!(opacities(&once, &once.history(), [1050, 1150]), [1.0, 0.0]);
}

#[test]
fn a_huge_loop_costs_nothing_and_takes_over_again_after_other_commands() {
    let board =
        sprite(" L,0,2000000000\n  F,0,0,1000,0,1\n L,5100,2\n  F,0,0,100,0.125\n F,0,7100,7200,0.25");
    let times = [5500, 6500, 7500, 8500, 1_000_000_500];
    assert_eq!(opacities(&board, &board.history(), times), [0.125, 0.5, 0.25, 0.5, 0.5]);
    assert!(at(&sprite(" L,0,2000000000\n  F,0,0,,1"), 0).is_some());
}

#[test]
fn animations_count_frames_from_their_first_command() {
    for (kind, last) in
        [(",LoopForever", "sb/a1.png"), ("", "sb/a1.png"), (",LoopOnce", "sb/a2.png"), (",1", "sb/a2.png")]
    {
        let board = events(&format!(
            "Animation,0,1,\"sb\\\\a.png\",0,0,3,100{kind}\n S,0,950,2000,1\n F,0,1000,,0,1"
        ));
        let frames = [1000, 1050, 1350].map(|time| shown(&board, time, &board.history())[0]);
        assert_eq!(frames, ["sb/a0.png", "sb/a1.png", last], "{kind}");
    }
}

#[test]
fn layers_order_the_sprites_and_follow_the_state_of_the_play() {
    let line = |layer| format!("Sprite,{layer},Centre,{layer},0,0\n F,0,0,9000,1\n");
    let mut reader = Reader::default();
    reader.read(&format!(
        "[Events]\n{}",
        ["Overlay", "Foreground", "Pass", "Fail", "Background"].map(line).concat()
    ));
    reader.read(&format!("[Events]\n{}", line("3")));
    let board = Storyboard::of(reader);
    let mut history = board.history();
    history.set_passing(ms(2000), false);
    history.set_passing(ms(3000), false);
    history.set_passing(ms(4000), true);
    for (time, state) in [(4000, "Pass"), (1999, "Pass"), (2000, "Fail"), (3500, "Fail")] {
        assert_eq!(shown(&board, time, &history), ["Background", state, "Foreground", "3", "Overlay"]);
    }
}

#[test]
fn a_hit_sound_fires_triggers_inside_their_window() {
    let board = sprite(" T,HitSoundClap,1000,5000\n  F,0,0,400,1,0");
    let mut history = board.history();
    let (clap, whistle) = (Sounds::CLAP, Sounds::WHISTLE);
    for (time, sounds) in
        [(900, clap), (2000, clap), (2200, clap.with(whistle)), (3000, whistle), (5000, clap), (5100, clap)]
    {
        history.hit(ms(time), &HitSound { sounds, ..WHISTLE });
    }
    let times = [1000, 2100, 2300, 2700, 3100, 5200, 2000];
    assert_eq!(opacities(&board, &history, times), [0.0, 0.75, 0.75, 0.0, 0.0, 0.5, 1.0]);
}

#[test]
fn trigger_names_pick_sets_additions_and_indices() {
    let fires = |name: &str| {
        let board = sprite(&format!(" T,HitSound{name}\n  F,0,0,100,1"));
        let mut history = board.history();
        history.hit(ms(0), &WHISTLE);
        opacities(&board, &history, [50]) == [1.0]
    };
    for name in ["", "Whistle", "Normal", "DrumWhistle", "NormalDrum", "AllDrumWhistle6", "6"] {
        assert!(fires(name), "{name}");
    }
    for name in ["Finish", "Drum", "NormalWhistle", "AllSoft", "Whistle5"] {
        assert!(!fires(name), "{name}");
    }
}

#[test]
fn below_format_6_an_animation_counts_its_delay_in_drawn_frames() {
    let frames = |version: u32| {
        let mut reader = Reader::default();
        reader.read(&format!("osu file format v{version}\n[Events]"));
        reader.read("[Events]\nAnimation,Foreground,Centre,a.png,0,0,9,200,LoopOnce\n F,0,0,9000,1");
        let board = Storyboard::of(reader);
        [59, 60, 200].map(|time| at(&board, time).unwrap().image)
    };
    assert_eq!([frames(5), frames(6)], [[0, 1, 3], [0, 0, 1]]);
}

#[test]
fn passing_and_failing_fire_on_a_change_and_a_group_cuts_itself_short() {
    let board = sprite(
        " F,0,0,9000,1\n MX,0,0,,0\n T,Failing,0,9000,1\n  MX,0,0,1000,0,100\n T,Passing,0,9000,1\n  MY,0,0,,7",
    );
    let mut history = board.history();
    history.set_passing(ms(500), true);
    history.set_passing(ms(1000), false);
    history.set_passing(ms(1600), true);
    let position = |time| board.pictures(ms(time), &history).next().unwrap().position;
    assert_eq!([600, 1500, 1700].map(position), [[0.0, 240.0], [50.0, 240.0], [0.0, 7.0]]);
}

#[test]
fn samples_fall_due_once_and_obey_their_layer() {
    let board = events("Sample,300,0,\"b.wav\",50\nSample,100,0,\"a.wav\"\n5,200,1,\"fail.wav\",100");
    let due = |from, to| -> Vec<_> {
        let history = board.history();
        board
            .samples(ms(from), ms(to), &history)
            .map(|due| (board.sounds[due.sound].as_str(), due.volume))
            .collect()
    };
    assert_eq!(due(100, 300), [("a.wav", 1.0)]);
    assert_eq!(due(300, 400), [("b.wav", 0.5)]);
}

#[test]
fn the_background_gives_way_to_a_sprite_of_itself_and_videos_are_ignored() {
    let board = events("0,0,\"my, bg.jpg\",0,0\nVideo,0,\"film.avi\"\n F,0,0,10,1\n2,100,200\n3,100,1,2,3");
    assert_eq!(
        (board.background, board.hides_background, board.images_in_use().count()),
        (Some(0), false, 0)
    );
    assert_eq!(board.images, ["my, bg.jpg"]);
    assert_eq!(events("Video,0,\"bg.JPG\"").background, Some(0));
    assert!(events("0,0,\"bg.jpg\"\nSprite,Background,Centre,\"BG.jpg\",0,0").hides_background);
}

#[test]
fn variables_nest_take_suffixes_and_prefer_the_longest_name() {
    let text = "[Variables]\n$a=1\n$ab=$a2\n$fade= F,0\n[Events]\nSprite,0,0,\"$.png\",$ab3,$a0\n$fade,0,9,1";
    let (board, warnings) = read(text);
    assert_eq!((at(&board, 0).unwrap().position, warnings), ([123.0, 10.0], vec![]));
    assert_eq!(board.images, ["$.png"]);
}

#[test]
fn runaway_variables_cost_only_their_lines() {
    let doubling: String =
        (0..15).map(|n| format!("$v{n}_={}\n", format!("$v{}_", n + 1).repeat(9))).collect();
    for variables in ["$v0_=x$v0_\n".into(), doubling + "$v15_=\n"] {
        let text =
            format!("[Variables]\n{variables}[Events]\n{SPRITE} F,0,0,9,1\n4,0,0,b.png,$v0_,0\n F,0,0,9,0");
        let (board, warnings) = read(&text);
        assert_eq!(shown(&board, 5, &board.history()), ["a.png"]);
        assert!(matches!(&warnings[..], [only] if only.message.contains("variables")), "{warnings:?}");
    }
}

#[test]
fn bad_lines_are_reported_by_number_and_take_their_commands_with_them() {
    let lines = [
        "[ events ]",
        SPRITE.trim(),
        " F,0,0,100,1",
        " X,0,0,100,1",
        " M,0,0,100,5",
        " S,0,0,100,NaN",
        " L,soon,2",
        "  F,0,50,100,0",
        "Sprite,Nowhere,Centre,\"b.png\",0,0",
        " F,0,60,100,0",
        "Animation,0,0,c.png,0,0,99999999,1",
    ];
    for ending in ["\n", "\r\n", "\r"] {
        let (board, warnings) = read(&lines.join(ending));
        assert_eq!(warnings.iter().map(|warning| warning.line).collect::<Vec<_>>(), [4, 5, 6, 7, 9, 11]);
        assert_eq!(warnings[4].message, "\"Nowhere\" is no known layer; the line is skipped");
        assert_eq!(opacities(&board, &board.history(), [80]), [1.0]);
    }
    assert_eq!(read(&format!("[Events]\n{}", "junk\n".repeat(5000))).1.len(), 101);
}

#[test]
fn rows_saved_by_a_spreadsheet_are_read() {
    let (board, warnings) =
        read("\"[Events]\";;\n0;0;sky.jpg;0;0\n2;0;900;;\nSprite;Pass;Centre;a.png;0;0\n;;\n F;0;0;900;0,5;");
    assert_eq!((warnings, &*board.images[board.background.unwrap()]), (vec![], "sky.jpg"));
    assert_eq!(opacities(&board, &board.history(), [400]), [0.5]);
}

#[test]
fn an_endless_line_is_skipped_unread() {
    let (board, warnings) = read(&format!("[Events]\n{SPRITE} F,0,0,1{}", ",1".repeat(1 << 19)));
    assert!(warnings[0].message.contains("1 MiB") && at(&board, 0).is_none());
}

#[test]
fn hints_keep_their_commas() {
    let found =
        hints("[Events]\r\n//hint,500,900, Jump, with {air}\r\n//hint,x,1,no\r\n//hint,1,2,First\r\n//other");
    let hint = |start, end, text: &str| Hint { start: ms(start), end: ms(end), text: text.into() };
    assert_eq!(found, [hint(1, 2, "First"), hint(500, 900, "Jump, with {air}")]);
}

/// Reads and plays `text`, and returns how many pictures it saw.
fn play_through(text: &str) -> usize {
    let (board, _) = read(text);
    let mut history = board.history();
    history.hit(ms(10), &WHISTLE);
    history.set_passing(ms(20), false);
    let edges = board.sprites.iter().filter_map(|sprite| sprite.lifetime()).take(50);
    let times = edges.flat_map(|(start, end)| [start, start + (end - start) / 2, end]).chain([ms(30)]);
    let check = |picture: &Picture| {
        assert!(picture.image < board.images.len());
        assert!(
            picture
                .position
                .iter()
                .chain(&picture.scale)
                .chain(&picture.colour)
                .all(|value| value.is_finite())
        );
    };
    times.map(|time| board.pictures(time, &history).inspect(check).count()).sum()
}

#[test]
fn arbitrary_text_never_panics() {
    let starts = [
        " F",
        " M",
        "  V",
        "  F",
        "_C",
        " P",
        " L",
        " T,HitSound",
        " T,Failing",
        "4,0,0,a",
        "6,0,0,é.png",
        "5",
        "$a",
    ];
    let values =
        ["", "0", "1", "3", "26", "-7", "0.0001", "2147483647", "-2147483647", "1e99", "H", "$a", "\""];
    let line = (
        prop::sample::select(starts.to_vec()),
        prop::collection::vec(prop::sample::select(values.to_vec()), 0..8),
    )
        .prop_map(|(start, values)| format!("{start},{}", values.join(",")));
    let bytes = prop::collection::vec(any::<u8>(), 0..40)
        .prop_map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    check(500, prop::collection::vec(prop_oneof![9 => line, 1 => bytes], 0..40), |lines| {
        play_through(&format!("[Variables]\n$a=1,$\n[Events]\n{SPRITE}{}", lines.join("\n")));
    });
}

/// Set `BEATLANE_STORYBOARDS` to try a folder of other people's files.
#[test]
fn a_folder_of_real_files_loads_and_plays() {
    let own = || concat!(env!("CARGO_MANIFEST_DIR"), "/beatmaps").into();
    let folder = std::env::var_os("BEATLANE_STORYBOARDS").unwrap_or_else(own);
    let mut pictures = 0;
    for entry in walkdir::WalkDir::new(folder) {
        let path = entry.unwrap().into_path();
        if path.extension().is_some_and(|extension| extension == "osb" || extension == "osu") {
            let text = String::from_utf8_lossy(&std::fs::read(&path).unwrap()).into_owned();
            for warning in read(&text).1 {
                println!("{}", warning.located(&path.display().to_string()));
            }
            pictures += play_through(&text);
        }
    }
    assert!(pictures > 0, "no storyboard in the folder shows anything");
}
