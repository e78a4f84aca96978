//! osu!lazer's library, and collections.

use super::*;
use crate::formats::original::FileSet;
use crate::testing::lazer::{Store, collection_db, md5};

fn map(title: &str, difficulty: &str) -> Vec<u8> {
    osu(title, difficulty, 120, if difficulty == "Easy" { 5 } else { 50 }).into()
}

/// The sets A and B, in the folder `songs`.
fn store(fixture: &Fixture) -> Store {
    let mut store = Store::at(fixture.path("songs"));
    let sounds = [("Song.OGG", &b"music"[..]), ("SB/Star.png", b"star"), ("a.osb", b"script")];
    store.add(
        &[&[("easy.osu", &map("A", "Easy")[..]), ("hard.osu", &map("A", "Hard"))], &sounds[..]].concat(),
    );
    store.add(&[("b.osu", &map("B", "Easy"))]);
    store.commit();
    store
}

fn sorted(mut titles: Vec<String>) -> Vec<String> {
    titles.sort();
    titles
}

/// Waits, without asking for a scan, until these maps are listed.
#[track_caller]
fn follows(library: &mut Library, expected: &[&str]) -> Vec<News> {
    let (start, mut news) = (Instant::now(), Vec::new());
    while sorted(titles(library)) != expected {
        assert!(start.elapsed() < Duration::from_secs(60), "{:?}", titles(library));
        thread::sleep(Duration::from_millis(10));
        news.extend(library.poll());
    }
    news
}

#[test]
fn a_sets_files_are_found_by_their_names_and_nothing_else_of_the_folder_is_read() {
    let fixture = Fixture::new();
    store(&fixture);
    write(&fixture.path("songs/exports/private.osu"), map("Private", "Easy"));
    fixture.scanned();
    let mut library = fixture.open();
    assert_eq!(sorted(titles(&library)), ["A Easy", "A Hard", "B Easy"]);
    assert_eq!(files_read_by_a_scan(&mut library), 0);

    let (a, b) =
        (first_found(&library, "artist=tester title=a"), first_found(&library, "artist=tester title=b"));
    assert_eq!((a.has_audio, b.has_audio, b.added), (true, false, 1_700_000_001_000_000_000));
    let files = a.load(Converter::NEWEST).unwrap().files;
    assert_eq!(files.read("sb\\star.PNG", 99), Ok(b"star".into()));
    assert_eq!(files.scripts(), ["a.osb"]);
    let stored = files.on_disk("song.ogg").unwrap();
    assert_eq!(fs::read(&stored).unwrap(), b"music");

    fs::remove_file(stored).unwrap();
    let problem = files.read("song.ogg", 99).unwrap_err().headline();
    assert!(problem.ends_with("song.ogg: osu!lazer's store lacks this file"), "{problem}");
}

#[test]
fn sets_are_followed_as_they_come_change_and_go() {
    let fixture = Fixture::new();
    let mut store = store(&fixture);
    let mut library = fixture.scanned();
    store.sets[0].hidden.push("easy.osu".into());
    store.sets[1].is_deleted = true;
    store.add(&[("c.osu", &map("C", "Easy"))]);
    store.commit();
    follows(&mut library, &["A Hard", "C Easy"]);

    store.sets.drain(..2);
    store.sets[0].files[0].1 = store.keep(&map("C", "Edited"));
    store.commit();
    assert_eq!(follows(&mut library, &["C Edited"]), []);
    assert_eq!((titles(&fixture.open()), library.catalog().broken.len()), (vec!["C Edited".into()], 0));
}

#[test]
fn a_later_format_is_one_problem_that_says_how_to_export_and_costs_no_rows() {
    let fixture = Fixture::new();
    let mut store = store(&fixture);
    let mut library = fixture.scanned();
    store.shape.format = 25;
    store.commit();
    let news = follows(&mut library, &[]);
    let [problem] = &library.catalog().broken[..] else { panic!("{:?}", library.catalog().broken) };
    assert!(problem.cause.contains("format 25") && problem.fix.contains("Export"), "{problem}");
    assert_eq!(news, [News::Unreadable(problem.clone())]);
    assert_eq!(titles(&fixture.open()).len(), 3);

    store.shape.format = 24;
    store.commit();
    follows(&mut library, &["A Easy", "A Hard", "B Easy"]);
}

#[test]
fn a_library_that_goes_away_during_a_scan_is_one_problem() {
    for part in ["songs", "songs/files", "songs/client.realm"] {
        let fixture = Fixture::new();
        let mut store = store(&fixture);
        (0..300).for_each(|number| {
            _ = store.add(&[("a.osu", osu("Many", &number.to_string(), 120, 2).as_bytes())])
        });
        store.commit();
        let mut scanner =
            Scanner::new(Home::at(fixture.path("home")), Database::default(), mpsc::channel().0);
        scanner.step(Some(Request::Scan(vec![fixture.path("songs")])));
        scanner.step(None);
        fs::rename(fixture.path(part), fixture.path("away")).unwrap();
        let (listed, problems) = finished(&mut scanner);
        assert_eq!((listed, problems.len()), (0, 1), "{part}: {problems:?}");
    }
}

#[test]
fn collections_of_lazer_and_stable_are_one_list_and_are_searched_by_name() {
    let fixture = Fixture::new();
    let of = |name: &str, maps: &[(&str, &str)]| {
        (name.to_owned(), maps.iter().map(|(title, difficulty)| md5(map(title, difficulty))).collect())
    };
    let mut store = store(&fixture);
    store.collections = vec![
        of("Warm up", &[("A", "Easy"), ("Absent", "Easy")]),
        of("Warm", &[("B", "Easy")]),
        of("Thé \"hard\"  ones", &[("A", "Hard")]),
        of("", &[]),
    ];
    store.commit();
    write(&fixture.path("osu!/Songs/c.osu"), map("C", "Easy"));
    write(&fixture.path("osu!/collection.db"), collection_db(&[of("WARM UP", &[("C", "Easy")])]));
    let mut library = fixture.open();
    library.use_settings_folders(&[fixture.path("songs"), fixture.path("osu!/Songs")]);
    assert_eq!(library.wait(drop), []);

    let names: Vec<_> = library.catalog().collections.names().collect();
    assert_eq!(names, ["Thé \"hard\"  ones", "Unnamed", "Warm", "Warm up"]);
    for (text, expected) in [
        ("collection=warm", "B Easy"),
        ("collection=war", "A Easy, B Easy, C Easy"),
        ("collection=\"warm up\"", "A Easy, C Easy"),
        ("collection=Warm Up title=c", "C Easy"),
        ("collection=\"warm\" up", ""),
        ("collection!=warm up", "A Hard, B Easy"),
        (&Collections::term(names[0]), "A Hard"),
        ("collection=unnamed", ""),
        ("collection=other", ""),
        ("collection= diff=hard", "A Hard"),
    ] {
        assert_eq!(sorted(found(&library, text, Sort::Title)).join(", "), expected, "{text}");
    }

    write(&fixture.path("osu!/collection.db"), "cut");
    files_read_by_a_scan(&mut library);
    assert!(library.catalog().broken[0].headline().contains("collection.db: it is cut short"));
    assert_eq!(
        (titles(&library).len(), found(&library, "collection=warm up", Sort::Title)),
        (4, vec!["A Easy".into()])
    );
}
