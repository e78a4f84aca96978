use std::fs;

use tempfile::TempDir;

use super::file::leaves;
use super::*;
use crate::testing::folder_with;

struct Loaded {
    file: SettingsFile,
    settings: Settings,
    problems: Vec<Problem>,
    _folder: TempDir,
}

fn load(contents: impl AsRef<[u8]>) -> Loaded {
    let folder = folder_with(&[("settings.toml", contents.as_ref())]);
    let (file, settings, problems) = SettingsFile::load(folder.path().join("settings.toml"));
    Loaded { file, settings, problems, _folder: folder }
}

impl Loaded {
    fn save(&mut self) -> String {
        self.file.save(&self.settings).unwrap();
        fs::read_to_string(self.file.path()).unwrap()
    }
}

#[test]
fn every_setting_is_described_and_its_default_is_allowed() {
    let all = leaves(&Settings::default());
    let keys: Vec<_> = all.iter().map(|(key, _)| key).filter(|key| !key.starts_with("bindings.")).collect();
    assert_eq!(keys, FIELDS.iter().map(|field| field.key).collect::<Vec<_>>());
    for (key, value) in all {
        assert_eq!(Settings::default().with(&key, value), Ok(Settings::default()), "{key}");
    }
}

#[test]
fn a_new_file_is_commented_and_reads_back() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/settings.toml");
    let (mut file, mut settings, problems) = SettingsFile::load(path.clone());
    assert_eq!(problems, []);
    settings.play.modifiers = "hidden,double-time".parse().unwrap();
    settings.audio.offset = Span::from_ms(-12);
    settings.folders.songs.push(r#"C:\osu!\"Songs" 曲"#.into());
    file.save(&settings).unwrap();

    let text = fs::read_to_string(&path).unwrap();
    assert!(text.contains("# The volume of everything. It is a whole number from 0 to 100.\nmaster = 80\n"));
    assert!(text.contains("\noffset_ms = -12\n"), "{text}");
    let (_, read_back, problems) = SettingsFile::load(path);
    assert_eq!((read_back, problems), (settings, vec![]));
}

#[test]
fn comments_unknown_keys_and_mistakes_survive_a_save() {
    let mut loaded = load(
        "\u{feff}look = { storyboard = false }\n[audio]\n# mine\nmusic = 10 # quiet\nhits = 900\nreverb = 3\n",
    );
    loaded.settings.audio.music = Percent(25);
    let text = loaded.save();
    assert!(text.contains("# mine\nmusic = 25 # quiet\nhits = 900\nreverb = 3\n"), "{text}");
    assert_eq!(load(text).settings, loaded.settings);
    assert!(!loaded.settings.look.storyboard);
}

#[test]
fn a_bad_value_is_reported_with_its_line_and_the_rest_holds() {
    let text = "[play]\napproach_ms = 5\nrivals = 'bots'\nmodifiers = ['nightcore', 'daycore']\n\
                [display]\nvsync = 'yes'\nwidht = 3\n[look]\nneon_from_bpm = 100\n";
    let Loaded { settings, problems, .. } = load(text);
    let mut expected = Settings::default();
    expected.play.rivals = Rivals::Bots;
    assert_eq!(settings, expected);
    assert_eq!(problems.iter().map(|problem| problem.line.unwrap()).collect::<Vec<_>>(), [2, 4, 6, 7, 9]);
    assert_eq!(
        problems[0].cause,
        "`play.approach_ms` cannot be used: it must be a whole number from 400 to 4000"
    );
    assert!(problems[0].fix.ends_with("until then it is 1200"));
    assert!(problems[1].cause.contains("conflict"));
}

#[test]
fn a_name_with_no_folder_is_reported() {
    let problems = |text| load(text).settings.check_names(&Content::bundled());
    assert_eq!(problems("play.avatar = 'Luna'\nlook.environment = 'neon'"), []);
    let found = problems("play.avatar = 'gone'\nlook.skin = 'gone'\nlook.environment = 'gone'");
    assert_eq!(found.len(), 3);
    assert_eq!(found[1].cause, "`look.skin` is \"gone\", but no such folder could be read");
}

#[test]
fn thresholds_are_judged_together() {
    let loaded = load("[look]\nrooftops_from_bpm = 250\nneon_from_bpm = 260\naurora_from_bpm = 270\n");
    assert_eq!((loaded.settings.look.bpm_thresholds(), loaded.problems), ([250.0, 260.0, 270.0], vec![]));
}

#[test]
fn an_unreadable_or_newer_file_is_never_overwritten() {
    let cases: [(&[u8], _); 3] = [
        (b"[audio]\nmusic = = 3\n", "not valid TOML"),
        (b"\xff\xfe[\0", "UTF-8"),
        (b"version = 2\n", "version 2"),
    ];
    for (contents, cause) in cases {
        let mut loaded = load(contents);
        assert!(loaded.problems[0].cause.contains(cause), "{:?}", loaded.problems);
        loaded.settings.progress.first_run = false;
        assert!(loaded.file.save(&loaded.settings).unwrap_err().cause.contains(cause));
        assert_eq!(loaded.file.save(&loaded.settings), Ok(()), "it is said once");
        assert_eq!(fs::read(loaded.file.path()).unwrap(), contents);
    }
}

#[test]
fn two_copies_keep_each_others_changes() {
    let mut first = load("");
    let (mut file, mut settings, _) = SettingsFile::load(first.file.path().into());
    settings.audio.hits = Percent(5);
    file.save(&settings).unwrap();
    first.settings.audio.music = Percent(15);
    let audio = load(first.save()).settings.audio;
    assert_eq!((audio.hits, audio.music), (Percent(5), Percent(15)));
}

#[test]
fn lanes_can_swap_their_keys() {
    use crate::engine::input::Action;
    use crate::session::controls::{Button, Key};

    let loaded = load("[bindings]\nair = ['j']\nground = ['f']\nfever = ['banana']\n");
    let action = |key| loaded.settings.bindings.action(Button::Key(key));
    assert_eq!(
        [Key::J, Key::F, Key::Space].map(action),
        [Action::Air, Action::Ground, Action::Fever].map(Some)
    );
    assert_eq!(loaded.problems.iter().map(|problem| problem.line).collect::<Vec<_>>(), [Some(4)]);
}

#[test]
fn the_file_of_version_1_opens_whole() {
    let text = include_str!("../../../tests/fixtures/home-1/settings.toml");
    let mut loaded = load(text);
    assert_eq!(loaded.problems, []);
    let mut tables: toml::Table = text.parse().unwrap();
    tables.remove("version");
    for (table, values) in &tables {
        for (name, value) in values.as_table().unwrap() {
            let key = format!("{table}.{name}");
            assert_eq!(loaded.settings.get(&key).as_ref(), Some(value), "{key}");
        }
    }
    loaded.settings.audio.music = Percent(5);
    assert_eq!(load(loaded.save()).settings, loaded.settings);
}

#[test]
fn an_approach_time_that_someone_chose_before_the_automatic_one_stays() {
    let games = "# How long an object takes to cross the stage. Shorter is faster. It is a whole number from 400 to 4000.\n";
    for (lines, is_automatic) in [
        (format!("{games}approach_ms = 1200"), true),
        (format!("{games}approach_ms = 900"), false),
        ("approach_ms = 1200".into(), false),
        ("approach_ms = 900\nauto_scroll = true".into(), true),
        ("approach_ms = 5".into(), true),
        (String::new(), true),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.toml");
        std::fs::write(&path, format!("[play]\n{lines}\n")).unwrap();
        let (mut file, mut settings, _) = SettingsFile::load(path.clone());
        assert_eq!(settings.play.auto_scroll, is_automatic, "{lines}");
        settings.audio.music = Percent(5);
        file.save(&settings).unwrap();
        assert_eq!(SettingsFile::load(path).1, settings, "{lines}");
    }
}
