//! Lamps, the profile, and which replays from elsewhere are ranked.

use std::fs;

use serde_json::{Value, json};

use crate::samples::osu;
use crate::support::{Finished, Sandbox};

const HARD: &str = "tidepool --difficulty Hard";

fn run(sandbox: &Sandbox, command: &str) -> Finished {
    sandbox.run(&command.split_whitespace().collect::<Vec<_>>())
}

/// Records autoplay's inputs as a person's play, and gives the result.
fn record(sandbox: &Sandbox, map_and_flags: &str, file: &str) -> Value {
    sandbox.write("inputs.csv", run(sandbox, &format!("autoplay {map_and_flags}")).exits(0).stdout);
    sandbox.write(file, "");
    run(sandbox, &format!("judge {map_and_flags} --inputs inputs.csv --json --record {file}")).json()
}

/// Each score's reason for not being ranked.
fn reasons(sandbox: &Sandbox) -> Vec<Value> {
    let scores = run(sandbox, "scores --json").json();
    let reason = |score: &Value| {
        assert_eq!(
            [score["ranked"] == true, score["rank"].is_u64()],
            [score["unranked_because"].is_null(); 2]
        );
        score["unranked_because"].clone()
    };
    scores.as_array().unwrap().iter().map(reason).collect()
}

#[test]
fn a_forgery_is_never_ranked_however_it_arrives() {
    type Forgery = (&'static str, &'static str, fn(&mut Value));
    let forgeries: [Forgery; 11] = [
        ("--avatar luna", "changed-avatar", |file| {
            file["modifiers"]["avatar"]["ability"]["score_percent"] = 1000.into()
        }),
        ("--avatar luna", "changed-avatar", |file| file["modifiers"]["avatar"]["name"] = "kiko".into()),
        ("", "changed-rules", |file| file["modifiers"]["perfect_ms"] = 130.into()),
        ("--mods hard-gauge", "changed-rules", |file| file["modifiers"]["hard_gauge"] = false.into()),
        ("--mods arcade", "changed-areas", |file| {
            file["modifiers"]["arcade"]["areas"]["home"]["reward_percent"] = 200.into()
        }),
        ("--mods arcade", "changed-areas", |file| {
            file["modifiers"]["arcade"]["area"] =
                file["modifiers"]["arcade"]["areas"]["home"]["wormhole_to"].clone();
        }),
        ("--mods arcade", "changed-chart", |file| file["chart"]["bosses"] = json!([])),
        ("", "changed-chart", |file| _ = file["chart"]["objects"].as_array_mut().unwrap().pop()),
        ("", "changed-chart", |file| file["chart"]["level"] = "easy".into()),
        ("", "changed-chart", |file| file["chart"]["converter"] = 1.into()),
        ("--mods mirror", "changed-chart", |file| file["modifiers"]["names"] = json!([])),
    ];
    for (flags, reason, forge) in forgeries {
        let sandbox = Sandbox::new();
        record(&sandbox, &format!("{HARD} {flags}"), "Robin.blr");
        let mut file: Value = serde_json::from_str(&sandbox.read("Robin.blr")).unwrap();
        forge(&mut file);
        sandbox.write("Robin.blr", file.to_string());
        run(&sandbox, "verify --bless Robin.blr").exits(0);
        for place in ["home/replays/friends/Sam.blr", "home/replays/mine.blr", "beatlane-unsaved x.blr"] {
            sandbox.write(place, sandbox.read("Robin.blr"));
        }
        let told = sandbox.run(&["import", "Robin.blr", "beatlane-unsaved x.blr"]).exits(0).stdout;
        assert_eq!(told.matches("which is not ranked: ").count(), 2, "{told}");
        assert_eq!(reasons(&sandbox), [reason; 4]);
        assert_eq!(run(&sandbox, "profile --json").json()["rating"], 0.0);
    }
}

#[test]
fn a_false_result_among_the_friends_is_listed_as_what_its_inputs_give() {
    let sandbox = Sandbox::new();
    let score = record(&sandbox, HARD, "Robin.blr")["score"].to_string();
    sandbox.write("home/replays/friends/Robin.blr", sandbox.read("Robin.blr").replace(&score, "9999999"));
    assert_eq!(reasons(&sandbox), ["wrong-result"]);
    let listed = run(&sandbox, "scores").stdout;
    assert!(listed.contains(&score) && listed.contains("its inputs do not give the result"), "{listed}");
}

#[test]
fn an_honest_replay_waits_for_its_map_and_then_ranks() {
    let sandbox = Sandbox::new();
    sandbox.write("Songs/map.osu", osu("Late", "Hard", 400, 200));
    let flags = [
        "",
        "--converter 1 --avatar volt",
        "--level easy --mods mirror,simple",
        "--mods arcade --seed 5",
        "--rate 1.5",
    ];
    for (number, flags) in flags.iter().enumerate() {
        record(&sandbox, &format!("Songs/map.osu {flags}"), &format!("home/replays/friends/{number}.blr"));
    }
    assert_eq!(reasons(&sandbox), ["waits-for-map"; 5]);
    run(&sandbox, "import Songs").exits(0);
    assert_eq!(reasons(&sandbox), vec![Value::Null; 5]);
    fs::remove_file(sandbox.path("home/library.db")).unwrap();
    assert_eq!(reasons(&sandbox), vec![Value::Null; 5]);
}

#[test]
fn a_failed_play_ranks_below_a_finished_one_with_a_lower_score() {
    let sandbox = Sandbox::new();
    let perfect = run(&sandbox, &format!("autoplay {HARD}")).stdout;
    let rows: Vec<_> = perfect.lines().skip(1).collect();
    let late = |row: &&str| {
        let (time, rest) = row.split_once(',').unwrap();
        format!("{},{rest}", time.parse::<f64>().unwrap() + 55.0)
    };
    sandbox.write("late.csv", rows.iter().map(late).collect::<Vec<_>>().join("\n"));
    sandbox.write("gave-up.csv", rows[..rows.len() * 4 / 5].join("\n"));
    sandbox.write("home/replays/.keep", "");
    let [late, gave_up] = ["late", "gave-up"].map(|name| {
        run(&sandbox, &format!("judge {HARD} --inputs {name}.csv --json --record home/replays/{name}.blr"))
            .json()
    });
    assert!(gave_up["score"].as_u64() > late["score"].as_u64());
    let mut scores = run(&sandbox, "scores --json").json();
    scores.as_array_mut().unwrap().sort_by_key(|score| score["rank"].as_u64());
    assert_eq!([&scores[0]["score"], &scores[1]["lamp"]], [&late["score"], &json!("failed")]);
}

#[test]
fn lamps_are_searched_and_the_profile_is_the_same_without_the_database() {
    let sandbox = Sandbox::new();
    let empty = run(&sandbox, "profile --json").json();
    assert_eq!(
        [&empty["rating"], &empty["plays"], &empty["top_plays"]],
        [&json!(0.0), &json!(0), &json!([])]
    );

    assert_eq!(record(&sandbox, HARD, "home/replays/a.blr")["lamp"], "all-perfect");
    record(&sandbox, "polar-rush --difficulty Easy --rate 0.8", "home/replays/b.blr");
    record(&sandbox, "neon-overdrive --difficulty Hard", "home/replays/friends/Robin.blr");
    let found =
        |search: &str| run(&sandbox, &format!("list --json {search}")).json().as_array().unwrap().len();
    let searches =
        ["lamp=all-perfect", "lamp=AP", "lamp>=clear", "lamp=finished", "lamp!=none", "lamp<clear", "lamp="];
    assert_eq!(searches.map(found), [1, 1, 1, 1, 2, 12, 13]);

    let both = || ["profile --json", "list --json"].map(|command| run(&sandbox, command).json());
    run(&sandbox, "profile --name Kit").exits(0);
    let [profile, list] = both();
    assert_eq!([&profile["name"], &profile["plays"]], [&json!("Kit"), &json!(2)]);
    assert_eq!(
        [&profile["top_plays"][0]["title"], &profile["lamps"][2]["all-perfect"]],
        [&json!("Tidepool"), &json!(1)]
    );
    // The slowed Easy is too easy to count, and the first of ten places has 22.4 % of the weight.
    let expected = list[12]["stars"].as_f64().unwrap() / 0.9 * 0.224;
    assert!((profile["rating"].as_f64().unwrap() - expected).abs() < 0.01, "{profile}");
    assert!(profile["time_played_ms"].as_u64() > Some(190_000), "{profile}");
    let goals = list[12]["goals"].as_array().unwrap();
    assert_eq!(goals.iter().filter(|goal| goal["met"] == true).count(), 3);

    fs::remove_file(sandbox.path("home/library.db")).unwrap();
    assert_eq!(both(), [profile, list]);
}
