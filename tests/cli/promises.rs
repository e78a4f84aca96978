//! What programs written against a release rely on. Add to these tests; never change what they expect.

use std::error::Error;
use std::fs;

use beatlane::{
    Action, Beatmap, Chart, Grade, Input, KeyState, Kind, Lane, Mode, Modifier, Modifiers, Object, Outcome,
    Problem, Replay, Rules, Ruleset, SongTime, Span, Variant,
};
use serde_json::Value;

use crate::support::{Sandbox, repo};

type Checked = Result<(), Box<dyn Error>>;

fn golden(name: &str) -> Result<Replay, Box<dyn Error>> {
    Ok(Replay::from_json(&fs::read_to_string(repo(&format!("tests/golden/{name}.blr")))?)?)
}

#[test]
fn the_library_reads_and_converts() -> Checked {
    let text = "osu file format v14\n[General]\nMode:1\n[Metadata]\nTitle:Song\nVersion:Oni\n\
                [TimingPoints]\n0,400,4,1,0,100,1,1\n[HitObjects]\n0,0,4000,1,0\nnonsense\n0,0,8000,1,2\n";
    let beatmap = Beatmap::parse(text.as_bytes())?;
    assert_eq!((beatmap.mode, &*beatmap.metadata.title, beatmap.average_bpm()), (Mode::Taiko, "Song", 150.0));
    let warning = &beatmap.warnings()[0];
    assert_eq!(warning.to_string(), format!("line 11: {}", warning.message));

    let chart = beatlane::convert(&beatmap);
    assert_eq!(
        (chart.song.to_string(), &chart.song.source_hash),
        ("Song [Oni]".into(), &beatmap.source_hash)
    );
    assert_eq!((chart.timing()[0].beat_us, chart.bosses().len(), chart.flashes().len()), (400_000, 1, 0));
    assert_eq!(Chart::from_json(&chart.to_json())?.hash(), chart.hash());

    let Problem { file, line, cause, fix, .. } = Chart::from_json("{\n!").unwrap_err();
    assert_eq!((file, line, cause.is_empty(), fix.is_empty()), (None, Some(2), false, false));
    Ok(())
}

#[test]
fn the_library_judges_what_is_built_by_hand() -> Checked {
    let (time, late): (SongTime, _) = ("00:01:000".parse()?, Span::from_ms(40));
    let minion = Object::new(time, Kind::Minion { lane: Lane::Air, variant: Variant::Large });
    let inputs = [Input::new(time + late, Action::Air, KeyState::Press)];
    assert_eq!(beatlane::inputs_from_csv(&beatlane::inputs_to_csv(&inputs), Ruleset::Classic)?.0, inputs);

    let rules = Rules::new(Modifiers::default().with(Modifier::Strict));
    let replay = beatlane::judge(&Chart::new(vec![minion])?, &rules, &inputs);
    let judgement = replay.judgements()[0];
    assert_eq!((judgement.outcome, judgement.error), (Outcome::Great, Some(late)));
    assert_eq!(replay.judged_objects()[judgement.object], minion);
    assert_eq!((replay.result().score, replay.result().grade), (165, Grade::D));
    assert_eq!((replay.rules(), replay.inputs()), (&rules, &inputs[..]));
    Ok(replay.verify()?)
}

#[test]
fn arcades_judgements_name_the_objects_that_it_judged() -> Checked {
    let replay = golden("arcade/wormhole")?;
    let objects = replay.judged_objects();
    assert!(objects.len() > replay.chart().objects().len());
    for judgement in replay.judgements() {
        let object = objects[judgement.object];
        assert_eq!(object.is_pickup(), judgement.outcome == Outcome::Collected);
        assert!(judgement.error.is_none_or(|error| object.time + error == judgement.time));
    }
    Ok(())
}

/// A replay holds its numbers, but a pinned chart gets them from the program.
#[test]
fn a_pinned_chart_keeps_its_result_under_every_rule() -> Checked {
    let (sandbox, replay) = (Sandbox::new(), golden("classic/imperfect")?);
    sandbox.write("chart.json", replay.chart().to_json());
    sandbox.write("inputs.csv", beatlane::inputs_to_csv(replay.inputs()));
    for (flags, score, damage) in [
        ("", 111_310, 44),
        ("--mods simple,no-fail", 30_598, 8),
        ("--mods mirror,no-fail", 1_950, 252),
        ("--mods strict,half-time,hidden", 57_921, 52),
        ("--mods manual-fever,wind-up,flashlight", 120_739, 44),
        ("--mods sudden-death,nightcore", 6_636, 0),
        ("--mods perfect,wind-down", 1_972, 0),
        ("--mods arcade", 146_073, 40),
        ("--mods arcade,simple,daycore --seed 3", 50_065, 0),
        ("--avatar bruna", 100_179, 44),
        ("--avatar kiko", 117_060, 44),
        ("--avatar luna", 122_441, 44),
        ("--avatar volt", 116_619, 66),
    ] {
        let args = format!("judge chart.json --inputs inputs.csv --json {flags}");
        let result = sandbox.run(&args.split_whitespace().collect::<Vec<_>>()).json();
        assert_eq!([&result["score"], &result["damage"]], [score, damage], "{flags}");
    }
    Ok(())
}

#[test]
fn every_command_keeps_its_flags() {
    for (command, flags) in [
        ("play", "difficulty auto mods avatar seed environment from fps record exit"),
        ("watch", "help"),
        ("preview", "difficulty from"),
        ("screenshot", "difficulty at output size mods avatar seed environment"),
        ("inspect", "difficulty json"),
        ("convert", "difficulty output to-crafted explain"),
        ("overview", "difficulty output"),
        ("check", "difficulty json deny-warnings"),
        ("autoplay", "difficulty mods avatar seed"),
        ("judge", "difficulty inputs mods avatar seed json events record"),
        ("verify", "junit shard bless maps"),
        ("import", "help"),
        ("list", "json"),
        ("scores", "json csv"),
        ("doctor", "help"),
        ("completions", "help"),
    ] {
        let help = Sandbox::new().run(&[command, "--help"]).exits(0).stdout;
        let options = help.split_once("Options:").unwrap().1.split("Example").next().unwrap();
        let listed: Vec<_> = options.split_whitespace().filter_map(|word| word.strip_prefix("--")).collect();
        assert!(flags.split(' ').all(|flag| listed.contains(&flag)), "{help}");
    }
}

#[test]
fn json_keeps_its_keys() -> Checked {
    let sandbox = Sandbox::new();
    sandbox.write("unfair.osu", fs::read(repo("tests/fixtures/maps/crafted-unfair.osu"))?);
    sandbox.write("run.blr", golden("classic/imperfect")?.to_json());
    sandbox.run(&["import", "run.blr"]).exits(0);
    let result = "ruleset rules score accuracy grade perfect great miss stray notes hearts combo max_combo \
                  health damage failed full_combo";
    for (command, pointer, keys) in [
        ("inspect tutorial --json", "", "title title_unicode artist artist_unicode creator difficulty tags"),
        ("inspect tutorial --json", "", "mode crafted format_version audio background source_hash"),
        ("inspect tutorial --json", "", "average_bpm kiai breaks warnings"),
        ("inspect tutorial --json", "/objects/0", "kind time line"),
        ("convert tutorial", "", "format version converter environment average_bpm stars timing bosses"),
        ("convert tutorial", "/song", "title artist creator difficulty audio source_hash"),
        ("check unfair.osu --json", "", "maps errors warnings unreadable"),
        ("check unfair.osu --json", "/problems/0", "severity file line time editor_time rule cause fix"),
        ("judge tutorial --inputs - --json", "", result),
        ("judge tutorial --inputs - --events", "", "object outcome error time kind lane score combo health"),
        ("judge tutorial --inputs - --json --mods arcade", "/arcade", "seed area bonus waves perfect_waves"),
        ("judge tutorial --inputs - --json --mods arcade", "/arcade", "medals boosters parts bosses"),
        ("judge tutorial --inputs - --json --mods arcade", "/arcade", "wormholes goals rewinds"),
        ("list --json", "/0", "title artist creator difficulty mode stars bpm length_ms objects"),
        ("list --json", "/0", "best_grade favourite offset_ms source_hash location file"),
        ("scores --json", "/0", "played_at player title artist difficulty source_hash modifiers avatar"),
        ("scores --json", "/0", "ranked rank older_conversion replay"),
        ("scores --json", "/0", result),
    ] {
        let printed = sandbox.run(&command.split(' ').collect::<Vec<_>>()).stdout;
        let first: Value =
            serde_json::Deserializer::from_str(&printed).into_iter().next().ok_or(command)??;
        for key in keys.split_whitespace() {
            assert!(first.pointer(&format!("{pointer}/{key}")).is_some(), "{command} has lost {key}");
        }
    }
    Ok(())
}

/// Scores and replays know their map by its hash.
#[test]
fn the_bundled_maps_keep_their_hashes() {
    let hashes = "129bb215 34caed7b 5af5d221 60f538e7 613a2896 63418acb 873f0509 \
                  b3e1251b c35de377 c82468bd e0c38b6b e0f84360 fec97000";
    let listed = Sandbox::new().run(&["list", "--json"]).exits(0).stdout;
    for start in hashes.split_whitespace() {
        assert!(
            listed.contains(&format!("\"source_hash\": \"{start}")),
            "no bundled map has the hash {start}"
        );
    }
}

#[test]
fn the_library_converts_with_either_converter_and_at_a_level() -> Checked {
    use beatlane::{Converter, Level};

    let beatmap = Beatmap::parse(&fs::read(repo("beatmaps/polar-rush/hard.osu"))?)?;
    assert_eq!(Converter::NEWEST.convert(&beatmap), beatlane::convert(&beatmap));
    assert_eq!((Converter::new(Some(1), None)?, Converter::V1.number()), (Converter::V1, 1));

    let level: Level = "easy".parse()?;
    assert_eq!((level.name(), level.stars()), ("easy", 1.5));
    assert!(Level::ALL.starts_with(&[Level::Easy, Level::Normal, Level::Hard]));
    assert_eq!(Converter::new(Some(2), Some(level))?, Converter::V2(Some(level)));
    let chart = Chart::from_json(&Converter::V2(Some(level)).convert(&beatmap).to_json())?;
    assert_eq!((chart.converter, chart.level), (Some(2), Some(level)));
    Ok(())
}

#[test]
fn every_command_that_converts_keeps_level_and_converter() {
    for command in
        "help play preview screenshot inspect convert overview check autoplay judge verify".split(' ')
    {
        let args = if command == "help" { vec!["--help"] } else { vec![command, "--help"] };
        let help = Sandbox::new().run(&args).exits(0).stdout;
        assert!(help.contains("--level <") && help.contains("--converter <"), "{help}");
    }
}

#[test]
fn levels_keep_their_keys_and_scores_the_order_of_their_columns() -> Checked {
    let sandbox = Sandbox::new();
    let chart = sandbox.run(&["convert", "polar-rush", "--difficulty", "Hard", "--level", "easy"]).json();
    assert_eq!(chart["level"], "easy");
    sandbox.write("run.blr", golden("classic/imperfect")?.to_json());
    sandbox.run(&["import", "run.blr"]).exits(0);
    assert_eq!(sandbox.run(&["scores", "--json"]).json()[0].get("level"), Some(&Value::Null));
    let columns = "played_at,player,title,artist,difficulty,source_hash,modifiers,avatar,ranked,rank,\
                   older_conversion,ruleset,rules,score,accuracy,grade,perfect,great,miss,stray,notes,hearts,\
                   combo,max_combo,health,damage,failed,full_combo,replay,level";
    assert!(sandbox.run(&["scores", "--csv"]).exits(0).stdout.starts_with(columns));
    Ok(())
}

#[test]
fn lamps_and_the_profile_keep_their_names() -> Checked {
    use beatlane::Lamp;

    assert_eq!(golden("classic/imperfect")?.result().lamp(), Lamp::Clear);
    let lamps = [Lamp::Failed, Lamp::Finished, Lamp::Clear, Lamp::FullCombo, Lamp::AllPerfect];
    assert_eq!(lamps.map(Lamp::name), ["failed", "finished", "clear", "full-combo", "all-perfect"]);
    assert_eq!("hard-gauge".parse::<Modifier>()?, Modifier::HardGauge);
    let profile = Sandbox::new().run(&["profile", "--json", "--name", "Kit"]).json();
    let keys = "name rating plays time_played_ms drift_ms journeys daily suggestions top_plays lamps \
                rating_history drift_history";
    assert_eq!(keys.split_whitespace().find(|key| profile.get(key).is_none()), None);
    Ok(())
}
