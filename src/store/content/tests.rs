use std::collections::BTreeSet;
use std::path::Path;

use resvg::tiny_skia::{Color, Pixmap};

use super::*;
use crate::engine::rules::Ability;
use crate::testing::folder_with;

const SQUARE: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-10 -20 40 40">
<rect x="-10" y="-20" width="20" height="40" fill="#ff0000"/></svg>"##;

fn noise(octaves: u32) -> String {
    let filter =
        format!(r#"<filter id="f"><feTurbulence baseFrequency="0.1" numOctaves="{octaves}"/></filter>"#);
    SQUARE.replace("<rect", &format!(r#"{filter}<rect filter="url(#f)""#))
}

fn ids<T: Pack>(packs: &[Arc<T>]) -> Vec<&str> {
    packs.iter().map(|pack| pack.id()).collect()
}

#[test]
fn everything_bundled_loads_and_draws() {
    let content = Content::bundled();
    assert_eq!(content.problems().collect::<Vec<_>>(), Vec::<&Problem>::new());
    assert_eq!(ids(content.environments()), ["ocean", "aurora", "neon", "rooftops"]);
    let sets = (content.skins().iter().map(|skin| &skin.pictures))
        .chain(content.avatars().iter().map(|avatar| &avatar.pictures))
        .chain(content.environments().iter().map(|environment| &environment.pictures));
    for pictures in sets {
        for name in pictures.names() {
            let pixmap = pictures.get(name).unwrap().render(24, 24).unwrap();
            assert!(pixmap.pixels().iter().any(|pixel| pixel.alpha() > 0), "{name} is blank");
        }
    }
}

#[test]
fn each_bundled_avatar_has_its_own_look_weapon_and_ability() {
    let content = Content::bundled();
    let (runner, others) = content.avatars().split_first().unwrap();
    assert_eq!((runner.choice(), runner.ability), (None, Ability::default()));
    assert!(others.len() >= 4);
    for (place, avatar) in others.iter().enumerate() {
        assert!(avatar.choice().is_some_and(|choice| choice.bundled && choice.name == avatar.id));
        for earlier in &content.avatars()[..=place] {
            assert_ne!(avatar.ability, earlier.ability, "{}", avatar.id);
            for part in ["head", "torso", "weapon", "portrait"] {
                let look =
                    |avatar: &Avatar| avatar.pictures.get(part).unwrap().render(32, 32).unwrap().take();
                assert!(look(avatar) != look(earlier), "{} has the {part} of {}", avatar.id, earlier.id);
            }
        }
    }
}

#[test]
fn each_bundled_environment_has_its_own_boss_and_trim() {
    let content = Content::bundled();
    for part in ["trim", "boss_body", "boss_face", "boss_cannon"] {
        let look = |environment: &Arc<Environment>| {
            environment.pictures.get(part).unwrap().render(32, 32).unwrap().take()
        };
        assert_eq!(content.environments().iter().map(look).collect::<BTreeSet<_>>().len(), 4, "{part}");
    }
}

#[test]
fn what_a_folder_leaves_out_falls_back() {
    let folder = folder_with(&[
        ("avatars/mine/avatar.toml", b"[ability]\nmax_health = 7"),
        ("avatars/mine/weapon.svg", SQUARE.as_bytes()),
        ("skins/mine/skin.toml", "\u{feff}name = \"Mine\"\r\n[colors]\r\nair = \"#010203\"".as_bytes()),
        ("environments/mine/environment.toml", b"based_on = \"neon\"\nsky = [\"#000000\"]"),
    ]);
    let content = Content::load(folder.path());

    let (avatar, runner) = (content.avatar("Mine").unwrap(), content.avatar("default").unwrap());
    assert_eq!(avatar.ability, Ability { max_health: 7, ..Ability::default() });
    assert!(avatar.choice().is_some_and(|choice| !choice.bundled));
    assert_eq!(avatar.pictures.get("head"), runner.pictures.get("head"));
    let weapon = avatar.pictures.get("weapon").unwrap();
    assert_eq!(weapon.frame(), PivotBox { x: -10.0, y: -20.0, width: 40.0, height: 40.0 });
    assert_eq!(weapon.render(2, 1).unwrap().data(), [255, 0, 0, 255, 0, 0, 0, 0]);

    let (skin, default) = (content.skin_or_default("mine"), content.skin_or_default("gone"));
    assert_eq!(skin.colors, Palette { air: Rgb([1, 2, 3]), ..default.colors });
    assert_eq!((&*skin.name, &*default.id), ("Mine", "default"));

    let (mine, neon) = (content.environment("mine").unwrap(), content.environment("neon").unwrap());
    assert_eq!((&mine.sky[..], &mine.boss_name), (&[Rgb([0; 3])][..], &neon.boss_name));
    assert_eq!(mine.layers[0].picture, neon.layers[0].picture);
}

#[test]
fn a_face_of_its_own_is_kept_in_every_mood() {
    let folder = folder_with(&[
        ("avatars/mine/avatar.toml", b""),
        ("avatars/mine/head.svg", SQUARE.as_bytes()),
        ("avatars/mine/head_hurt.svg", SQUARE.as_bytes()),
        ("environments/mine/environment.toml", b""),
        ("environments/mine/boss_face.svg", SQUARE.as_bytes()),
    ]);
    let content = Content::load(folder.path());
    let (avatar, boss) =
        (&content.avatar("mine").unwrap().pictures, &content.environment("mine").unwrap().pictures);
    assert_eq!(avatar.get("head_attack"), avatar.get("head"));
    assert_ne!(avatar.get("head_hurt"), avatar.get("head"));
    assert_eq!(boss.get("boss_face_hurt"), boss.get("boss_face"));
}

#[test]
fn a_picture_that_is_not_used_gets_a_warning() {
    let square = SQUARE.as_bytes();
    let folder = folder_with(&[
        ("avatars/mine/avatar.toml", b""),
        ("avatars/mine/head.jpg", b""),
        ("avatars/mine/torzo.svg", square),
        ("avatars/mine/weapon.svg", square),
        ("avatars/mine/readme.txt", b""),
        ("skins/mine/skin.toml", b""),
        ("skins/mine/objects/smal_air.svg", square),
        ("environments/mine/environment.toml", b"[[layer]]\nimage = 'hills.svg'"),
        ("environments/mine/hills.svg", square),
    ]);
    let content = Content::load(folder.path());
    let fixes: Vec<_> =
        content.warnings().map(|warning| warning.fix.trim_end_matches(", or remove it")).collect();
    assert_eq!(
        fixes,
        ["save it as head.png", "rename it to torso.svg", "rename it to objects/small_air.svg"]
    );
    assert_eq!(
        (content.problems().count(), Content::load(Path::new("tests/fixtures/home-1")).warnings().count()),
        (0, 0)
    );
}

#[test]
fn a_png_of_any_size_takes_the_box_of_the_picture_it_replaces() {
    let mut green = Pixmap::new(300, 300).unwrap();
    green.fill(Color::from_rgba8(0, 255, 0, 255));
    let png = green.encode_png().unwrap();
    let folder = folder_with(&[("skins/mine/skin.toml", b""), ("skins/mine/objects/small_air.png", &png)]);
    let content = Content::load(folder.path());
    let [mine, default] = ["mine", "default"]
        .map(|id| content.skin_or_default(id).pictures.get("objects/small_air").cloned().unwrap());
    assert_eq!(mine.frame(), default.frame());
    assert_eq!(mine.render(1, 1).unwrap().data(), [0, 255, 0, 255]);
}

#[test]
fn an_avatar_from_a_path_is_never_taken_for_a_bundled_one() {
    let folder = folder_with(&[("default/avatar.toml", b"[ability]\nscore_percent = 200")]);
    for path in ["default", "default/avatar.toml"] {
        let choice =
            Content::bundled().avatar(folder.path().join(path).to_str().unwrap()).unwrap().choice().unwrap();
        assert_eq!((&*choice.name, choice.bundled, choice.ability.score_percent), ("default", false, 200));
    }
    assert!(Content::bundled().avatar("nobody").unwrap_err().fix.contains("kiko"));
}

#[test]
fn a_mistake_is_reported_with_its_file_and_line() {
    let deep = format!("<svg viewBox=\"0 0 9 9\">{}{}</svg>", "<g>".repeat(5000), "</g>".repeat(5000));
    let cases = [
        ("avatars/x/avatar.toml", "name = \"X\"\n\n[ability]\nmax_helth = 3", Some(4), "max_helth"),
        ("avatars/x/avatar.toml", "[ability]\nnote_score = 5\nmax_health = 0", Some(3), "out of range"),
        ("avatars/x/avatar.toml", "name = \"X\"\ncolor = \"red\"", Some(2), "not a colour"),
        ("avatars/x/avatar.toml", "wings = 2\nversion = 2", Some(2), "version 2"),
        ("avatars/x/head.svg", "<svg viewBox=\"0 0 9 9\">\n<g>\n</svg>", Some(3), "SVG"),
        ("avatars/x/head.svg", "\n<svg width=\"9\"/>", Some(2), "viewBox"),
        ("avatars/x/head.svg", "<svg viewBox=\"0 0 90000 9\"/>", None, "90000"),
        ("avatars/x/head.svg", &deep, None, "nest"),
        ("avatars/x/head.svg", &noise(100_000_000), None, "too costly"),
        ("skins/x/skin.toml", "[colors]\nair = #fff", Some(2), ""),
        ("environments/x/environment.toml", "\nsky = []", Some(2), "0 colours"),
        ("environments/x/environment.toml", "based_on = \"moon\"", Some(1), "moon"),
        ("environments/x/environment.toml", "[[layer]]\nimage = \"gone.svg\"", Some(2), "gone.svg"),
        ("environments/x/environment.toml", "[[layer]]\nimage = \"../x/a.svg\"", Some(2), "../x/a.svg"),
        (
            "environments/x/environment.toml",
            "[[layer]]\nimage = \"a.svg\"\nperiod = 0",
            Some(3),
            "out of range",
        ),
        (
            "environments/x/environment.toml",
            "[[layer]]\nimage = \"a.svg\"\nspeed = nan",
            Some(3),
            "out of range",
        ),
    ];
    for (file, text, line, words) in cases {
        let folder = folder_with(&[
            ("avatars/x/avatar.toml", b""),
            ("environments/x/environment.toml", b""),
            ("environments/x/a.svg", SQUARE.as_bytes()),
            (file, text.as_bytes()),
        ]);
        let content = Content::load(folder.path());
        let [problem] = content.problems().collect::<Vec<_>>()[..] else {
            panic!("not one problem in {text}")
        };
        assert!(Path::new(problem.file.as_ref().unwrap()).ends_with(file), "{problem}");
        assert!(problem.line == line && problem.cause.contains(words), "{problem}");
        if file.starts_with("avatars") {
            assert_eq!(&content.avatar("x").unwrap_err(), problem);
        }
    }
}

#[test]
fn a_folder_cannot_take_the_name_of_a_bundled_one() {
    let folder = folder_with(&[("avatars/Luna/avatar.toml", b"[ability]\nscore_percent = 900")]);
    let content = Content::load(folder.path());
    assert!(content.avatar("luna").unwrap().bundled);
    assert_eq!(content.problems().next().unwrap().fix, "rename the folder");
}

#[test]
fn an_environment_can_be_based_on_one_with_a_later_name() {
    let folder = folder_with(&[
        ("environments/dawn/environment.toml", b"based_on = 'night'"),
        ("environments/night/environment.toml", b"boss_name = 'Owl'"),
    ]);
    let content = Content::load(folder.path());
    assert_eq!((content.problems().count(), &*content.environment("dawn").unwrap().boss_name), (0, "Owl"));
}

#[cfg(unix)]
#[test]
fn a_linked_folder_has_the_name_of_the_link() {
    let folder = folder_with(&[("work/draft-2/skin.toml", b""), ("skins/bare/readme.txt", b"")]);
    std::os::unix::fs::symlink("../work/draft-2", folder.path().join("skins/mine")).unwrap();
    let content = Content::load(folder.path());
    assert_eq!(ids(content.skins()), ["default", "beatlane-clean", "mine"]);
    assert_eq!(content.problems().next().unwrap().cause, "the folder has no skin.toml");
}

#[test]
fn the_folders_of_version_1_open_whole() {
    let content = Content::load(Path::new("tests/fixtures/home-1"));
    assert_eq!(content.problems().collect::<Vec<_>>(), Vec::<&Problem>::new());
    let colors = |colors: &[Rgb]| {
        colors.iter().map(|Rgb([r, g, b])| format!("{r:02x}{g:02x}{b:02x}")).collect::<Vec<_>>().join(" ")
    };
    let middle = |picture: Option<&Picture>| picture.unwrap().render(3, 3).unwrap().data()[16..20].to_vec();

    let moss = content.avatar("moss").unwrap();
    assert_eq!(
        [&moss.name, &moss.description, &colors(&[moss.color])],
        ["Moss", "Slow to fall, slow to score.", "6fe07f"]
    );
    let ability = Ability {
        max_health: 200,
        damage_percent: 90,
        heart_healing: 40,
        fever_threshold: 150,
        fever_duration_ms: 4000,
        note_score: 110,
        dodge_score: 210,
        score_percent: 80,
    };
    assert_eq!((moss.ability, middle(moss.pictures.get("head"))), (ability, vec![0x6f, 0xe0, 0x7f, 255]));

    let mint = content.skin_or_default("mint");
    let Palette { air, ground, danger, reward, ink, perfect, great, miss, health, fever, .. } = mint.colors;
    assert_eq!(
        colors(&[air, ground, danger, reward, ink, perfect, great, miss, health, fever]),
        "7dffd0 20c080 ff8040 f0ff80 082018 ffffc0 a0ffa0 ff6060 40e0a0 c0ff40"
    );
    assert_eq!(
        (&*mint.name, middle(mint.pictures.get("objects/small_air"))),
        ("Mint", vec![0x7d, 0xff, 0xd0, 255])
    );

    let dunes = content.environment("dunes").unwrap();
    let all =
        [&dunes.sky[..], dunes.boss_sky.as_ref().unwrap(), &[dunes.boss_tint.unwrap(), dunes.floor]].concat();
    assert_eq!(
        [&dunes.name, &dunes.boss_name, &colors(&all)],
        ["Dunes", "Sirocco", "301848 c86040 400810 ffc0a0 604020"]
    );
    assert_eq!(dunes.pictures.get("trim"), content.environment("rooftops").unwrap().pictures.get("trim"));
    let [sand] = &dunes.layers[..] else { panic!("{:?}", dunes.layers) };
    assert_eq!([sand.x, sand.y, sand.speed, sand.period], [10.0, 585.0, 0.5, 64.0]);
    assert!(sand.low_effects && sand.over_background);
    assert_eq!(middle(Some(&sand.picture)), [0xc8, 0x98, 0x58, 255]);
}

/// A folder's picture under a name that has gone would be passed over in silence.
#[test]
fn every_picture_of_version_1_can_still_be_replaced() {
    let content = Content::bundled();
    for path in include_str!("../../../tests/fixtures/home-1-pictures.txt").lines() {
        let (kind, name) = path.split_once('/').unwrap();
        let pictures = match kind {
            Avatar::FOLDER => &content.avatars()[0].pictures,
            Skin::FOLDER => &content.skins()[0].pictures,
            _ => &content.environments()[0].pictures,
        };
        assert!(pictures.get(name).is_some(), "{path}");
    }
}
