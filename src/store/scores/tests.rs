use std::fs;
use std::path::Path;
use std::sync::Arc;

use super::*;
use crate::engine::chart::Lane::Ground;
use crate::engine::judge::Grade;
use crate::engine::replay::Replay;
use crate::engine::rules::{Ability, AvatarChoice, Rules};
use crate::formats::convert::Converter;
use crate::testing::{chart, minion, taps};

const MAP: &str = "source";

/// A play that hits the first `hits` of five minions.
fn play(hits: i64, modifiers: &str) -> Replay {
    let mut chart = chart((1..=5).map(|n| minion(Ground, n * 1000)));
    (chart.song.source_hash, chart.song.title) = (MAP.into(), "=Song, \"../one\"".into());
    chart.converter = Some(Converter::NEWEST.number());
    let inputs = taps((1..=hits).map(|n| (Ground, n * 1000)));
    Replay::record(Arc::new(chart), Rules::new(modifiers.parse().unwrap()), inputs)
}

fn open(home: &Path) -> Scores {
    Scores::open(home.join("replays"), Database::open(&home.join("library.db")).unwrap())
}

fn rank_of_new(scores: &mut Scores, replay: &Replay) -> Option<usize> {
    let score = scores.save(replay).unwrap();
    scores.rank_of(&score)
}

fn best_grade(scores: &Scores, level: Option<Level>) -> Option<Grade> {
    scores.best(MAP, level).map(|best| best.grade)
}

/// As if their map were at hand, and gave their charts.
fn accept_claims(scores: &mut Scores) {
    let verdicts = scores.claims().into_iter().map(|claim| (claim.clone(), true)).collect();
    scores.settle(&verdicts);
}

fn board(scores: &Scores, modifiers: &str) -> Vec<u32> {
    scores
        .board(MAP, None, &modifiers.parse().unwrap(), PlaybackRate::NORMAL)
        .map(|score| score.result.perfect)
        .collect()
}

#[test]
fn each_rule_set_and_set_of_modifiers_has_its_own_board() {
    let home = tempfile::tempdir().unwrap();
    let mut scores = open(home.path());
    let plays = [(2, ""), (4, ""), (3, ""), (5, "hidden"), (1, "arcade")];
    let ranks = plays.map(|(hits, modifiers)| rank_of_new(&mut scores, &play(hits, modifiers)).unwrap());
    assert_eq!(ranks, [0, 0, 1, 0, 0]);

    let reopened = open(home.path());
    assert_eq!(reopened.all(), scores.all());
    assert_eq!(
        ["", "hidden", "autoplay"].map(|names| board(&reopened, names)),
        [vec![4, 3, 2], vec![5], vec![4, 3, 2]]
    );
    assert_eq!(board(&reopened, "arcade").len(), 1);
    assert_eq!(best_grade(&reopened, None), Some(Grade::SS));
    assert_eq!(read_replay(&reopened.of_map(MAP)[0].replay).unwrap().verify(), Ok(()));
}

#[test]
fn each_level_has_its_own_board_with_the_database_and_without() {
    let home = tempfile::tempdir().unwrap();
    let mut scores = open(home.path());
    let (easy, hard) = (Some(Level::Easy), Some(Level::Hard));
    let ranks = [(5, easy), (2, None), (3, easy), (1, hard)].map(|(hits, level)| {
        let mut replay = play(hits, "");
        Arc::make_mut(&mut replay.chart).level = level;
        rank_of_new(&mut scores, &replay).unwrap()
    });
    assert_eq!(ranks, [0, 0, 1, 0]);

    for scores in [open(home.path()), Scores::of_maps(home.path().join("replays"), vec![MAP.into()])] {
        let hits = |level| -> Vec<_> {
            scores
                .board(MAP, level, &Modifiers::default(), PlaybackRate::NORMAL)
                .map(|score| score.result.perfect)
                .collect()
        };
        assert_eq!([None, easy, Some(Level::Normal), hard].map(hits), [vec![2], vec![5, 3], vec![], vec![1]]);
        assert_eq!(best_grade(&scores, easy), Some(Grade::SS));
        assert!(best_grade(&scores, None) < Some(Grade::SS));
    }
}

#[test]
fn autoplay_practice_and_home_made_avatars_are_kept_off_the_boards() {
    let home = tempfile::tempdir().unwrap();
    let mut scores = open(home.path());
    let (mut practice, mut home_made) = (play(5, ""), play(5, ""));
    practice.circumstances.practice = true;
    home_made.rules.avatar =
        Some(AvatarChoice { name: "mine".into(), bundled: false, ability: Ability::default() });
    for replay in [play(5, "autoplay"), practice, home_made] {
        assert_eq!(rank_of_new(&mut scores, &replay), None);
    }
    assert_eq!((scores.all().len(), board(&scores, ""), best_grade(&scores, None)), (3, vec![], None));
}

#[test]
fn an_older_conversion_stays_on_its_board_and_is_marked() {
    let home = tempfile::tempdir().unwrap();
    let mut scores = open(home.path());
    let mut old = play(5, "");
    Arc::make_mut(&mut old.chart).converter = Some(Converter::NEWEST.number() - 1);
    for replay in [old, play(4, "")] {
        scores.save(&replay).unwrap();
    }
    let marks: Vec<_> = scores
        .board(MAP, None, &Modifiers::default(), PlaybackRate::NORMAL)
        .map(Score::is_older_conversion)
        .collect();
    assert_eq!(marks, [true, false]);
}

#[test]
fn scores_follow_the_replay_files() {
    let home = tempfile::tempdir().unwrap();
    let mut scores = open(home.path());
    let saved = [1, 2, 3].map(|hits| scores.save(&play(hits, "")).unwrap());
    drop(scores);
    fs::remove_file(&saved[0].replay).unwrap();
    fs::write(&saved[1].replay, "{").unwrap();
    let mut scores = open(home.path());
    scores.refresh();
    assert_eq!((board(&scores, ""), scores.take_problems().len()), (vec![3], 1));

    drop(scores);
    fs::write(home.path().join("library.db"), [7; 4096]).unwrap();
    assert_eq!(open(home.path()).all(), [&saved[2]]);
}

#[test]
fn a_friends_replay_joins_the_board_once_and_an_altered_one_never() {
    let home = tempfile::tempdir().unwrap();
    let (mut scores, sent) = (open(home.path()), home.path().join("Robin.blr"));
    let own = scores.save(&play(3, "")).unwrap();
    fs::write(&sent, play(5, "").to_json()).unwrap();
    for path in [&sent, &sent, &own.replay] {
        import(&home.path().join("replays"), path).unwrap();
    }
    let mut altered = play(1, "");
    altered.result.score = 1_000_000;
    fs::write(&sent, altered.to_json()).unwrap();
    assert!(
        import(&home.path().join("replays"), &sent).unwrap_err().cause.contains("do not give the result")
    );

    scores.refresh();
    assert_eq!(board(&scores, ""), [3]);
    accept_claims(&mut scores);
    assert_eq!(
        scores
            .board(MAP, None, &Modifiers::default(), PlaybackRate::NORMAL)
            .map(Score::player)
            .collect::<Vec<_>>(),
        ["Robin", "You"]
    );
    assert_eq!(best_grade(&scores, None), Some(own.result.grade));
}

#[test]
fn a_score_that_is_sent_and_comes_back_is_still_the_players_own() {
    let home = tempfile::tempdir().unwrap();
    let own = open(home.path()).save(&play(3, "")).unwrap();
    let sent = share(&home.path().join("outbox"), read_replay(&own.replay).unwrap(), "../Kit").unwrap();
    assert_eq!(sent.parent().unwrap(), home.path().join("outbox"));
    import(&home.path().join("replays"), &sent).unwrap();
    assert_eq!(open(home.path()).all(), [&own]);
}

#[test]
fn a_friend_who_did_not_rename_the_file_is_not_named_for_the_song() {
    let (home, friends_home) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let sent = open(friends_home.path()).save(&play(5, "")).unwrap().replay;
    import(&home.path().join("replays"), &sent).unwrap();
    assert_eq!(open(home.path()).all()[0].player(), "Friend");
}

#[test]
fn a_play_that_cannot_be_written_is_rescued_and_tried_again() {
    let (home, other_home) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let (mut scores, obstacle) = (open(home.path()), home.path().join("replays"));
    fs::write(&obstacle, "a file where the folder belongs").unwrap();
    let problem = scores.save(&play(4, "")).unwrap_err();
    fs::remove_file(&obstacle).unwrap();
    drop(scores);
    assert_eq!(board(&open(home.path()), ""), [4]);

    let rescued = Path::new(problem.fix.split_once("import ").unwrap().1);
    import(&other_home.path().join("replays"), rescued).unwrap();
    fs::remove_file(rescued).unwrap();
    let imported = open(other_home.path()).all()[0].clone();
    assert_eq!((imported.friend, imported.unranked), (None, Some(Unranked::WaitsForMap)));
}

#[test]
fn exports_hold_the_same_fields_and_keep_text_as_text() {
    let home = tempfile::tempdir().unwrap();
    let mut scores = open(home.path());
    let mut replay = play(5, "hidden,mirror");
    replay.circumstances.played_at = Some(86_400);
    Arc::make_mut(&mut replay.chart).level = Some(Level::Easy);
    assert_eq!(scores.save(&replay).unwrap().replay.parent().unwrap(), home.path().join("replays"));

    let json: Vec<serde_json::Map<_, _>> = serde_json::from_str(&to_json(&scores)).unwrap();
    let csv = to_csv(&scores);
    let rows: Vec<HashMap<String, String>> =
        csv::Reader::from_reader(csv.as_bytes()).deserialize().flatten().collect();
    assert_eq!(rows[0].len(), json[0].len());
    assert!(
        json[0].iter().all(|(key, value)| key == "avatar" || key == "unranked_because" || !value.is_null())
    );
    assert_eq!(json[0]["played_at"], "1970-01-02T00:00:00Z");
    assert_eq!(json[0]["title"], "=Song, \"../one\"");
    let cells = ["title", "modifiers", "rank", "grade"].map(|key| rows[0][key].as_str());
    assert_eq!(cells, ["'=Song, \"../one\"", "hidden,mirror", "1", "SS"]);
}

#[test]
fn the_scores_of_one_map_need_no_database_and_are_listed_with_it_later() {
    let home = tempfile::tempdir().unwrap();
    let of_source = |source: &str| {
        let mut replay = play(3, "");
        Arc::make_mut(&mut replay.chart).song.source_hash = source.into();
        replay
    };
    let (folder, sourceless) = (home.path().join("replays"), map_key(&of_source("").chart));
    let mut alone = Scores::of_maps(folder.clone(), Vec::new());
    [MAP, "other", ""].into_iter().for_each(|source| _ = alone.save(&of_source(source)).unwrap());

    let scores = Scores::of_maps(folder, vec![MAP.into(), sourceless.clone()]);
    assert_eq!([MAP, "other", &sourceless].map(|key| scores.of_map(key).len()), [1, 0, 1]);
    assert!(!home.path().join("library.db").exists());
    assert_eq!(open(home.path()).all().len(), 3);
}
