#[path = "../../../../tests/support/samples.rs"]
mod samples;

mod lazer;

use std::collections::BTreeSet;
use std::fs;
use std::thread;
use std::time::{Duration, Instant};

use samples::{osu, write, zip};
use tempfile::TempDir;

use super::*;
use crate::base::time::Span;
use crate::formats::convert::Converter;
use crate::store::map_files::Location;

struct Fixture(TempDir);

impl Fixture {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    fn open(&self) -> Library {
        Library::open(&Home::at(self.path("home"))).unwrap()
    }

    /// The library after a scan of the folder `songs`.
    fn scanned(&self) -> Library {
        let mut library = self.open();
        library.use_settings_folders(&[self.path("songs")]);
        assert_eq!(library.wait(drop), []);
        library
    }
}

fn no_scores() -> Scores {
    Scores::open(PathBuf::new(), Database::default())
}

/// Title and difficulty of each sample map that matches.
fn found(library: &Library, text: &str, sort: Sort) -> Vec<String> {
    let sets = library.search(&format!("artist=tester {text}"), sort, false, &no_scores());
    sets.iter().flat_map(|set| &set.0).map(|entry| format!("{} {}", entry.title, entry.difficulty)).collect()
}

fn first_found(library: &Library, text: &str) -> Entry {
    library.search(text, Sort::Title, false, &no_scores())[0].first().clone()
}

fn titles(library: &Library) -> Vec<String> {
    found(library, "", Sort::Title)
}

fn files_read_by_a_scan(library: &mut Library) -> usize {
    let mut total = 0;
    library.scan();
    library.wait(|progress| total = total.max(progress.total));
    total
}

#[test]
fn bundled_songs_are_listed_before_any_scan() {
    let fixture = Fixture::new();
    let mut library = Library::start(&Home::at(fixture.path("home")), Database::default());
    assert_eq!(library.catalog().sets.len(), Location::bundled().count());
    let entry = library.catalog().sets[0].first().clone();
    assert_eq!(
        library.find(&entry.hash).unwrap().load(Converter::NEWEST).unwrap().chart.song.source_hash,
        entry.hash
    );
}

#[test]
fn a_rescan_reads_only_what_changed_and_the_index_outlives_the_program() {
    let fixture = Fixture::new();
    for title in ["A", "B", "C"] {
        write(&fixture.path(&format!("songs/{title}/map.osu")), osu(title, "Easy", 120, 20));
    }
    let first = fixture.scanned();
    let mut library = fixture.open();
    assert!(library.catalog().entries().eq(first.catalog().entries()));
    assert_eq!(files_read_by_a_scan(&mut library), 0);

    write(&fixture.path("songs/B/map.osu"), osu("B", "Changed", 120, 20));
    fs::remove_dir_all(fixture.path("songs/C")).unwrap();
    assert_eq!(files_read_by_a_scan(&mut library), 1);
    assert_eq!(titles(&library), ["A Easy", "B Changed"]);
    assert_eq!(titles(&fixture.open()), ["A Easy", "B Changed"]);
}

#[test]
fn audio_that_comes_after_its_map_is_found_by_the_next_scan() {
    let fixture = Fixture::new();
    write(&fixture.path("songs/a.osu"), osu("A", "Easy", 120, 20));
    let has_audio = |library: &Library| first_found(library, "tester").has_audio;
    assert!(!has_audio(&fixture.scanned()));
    write(&fixture.path("songs/Song.ogg"), "sound");
    assert!(has_audio(&fixture.scanned()));
}

#[test]
fn an_unplugged_folder_is_reported_and_need_not_be_read_again() {
    let fixture = Fixture::new();
    write(&fixture.path("songs/a.osu"), osu("A", "Easy", 120, 20));
    let mut library = fixture.scanned();
    fs::rename(fixture.path("songs"), fixture.path("away")).unwrap();
    files_read_by_a_scan(&mut library);
    assert!(titles(&library).is_empty());
    assert!(library.catalog().broken[0].cause.contains("no such file or folder"));

    fs::rename(fixture.path("away"), fixture.path("songs")).unwrap();
    assert_eq!(files_read_by_a_scan(&mut library), 0);
    assert_eq!((titles(&library), library.catalog().broken.len()), (vec!["A Easy".into()], 0));
}

/// A scanner that is stepped by hand, and has read the first of three batches in `songs`.
fn in_mid_scan(fixture: &Fixture) -> Scanner {
    for number in 0..600 {
        write(
            &fixture.path(&format!("songs/{}/{number}.osu", number / 3)),
            osu("A", &number.to_string(), 120, 2),
        );
    }
    let mut scanner = Scanner::new(Home::at(fixture.path("home")), Database::default(), mpsc::channel().0);
    scanner.step(Some(Request::Scan(vec![fixture.path("songs")])));
    scanner.step(None);
    scanner
}

/// The sample maps that are listed at the end, and the files of the problems.
fn finished(scanner: &mut Scanner) -> (usize, Vec<PathBuf>) {
    while scanner.step(None).is_zero() {}
    let catalog = scanner.catalog();
    let files = catalog.broken.iter().map(|problem| problem.file.as_ref().unwrap().into());
    (catalog.entries().filter(|entry| entry.artist == "Tester").count(), files.collect())
}

#[test]
fn a_folder_that_goes_away_during_a_scan_is_one_problem_and_keeps_what_was_read() {
    let fixture = Fixture::new();
    let mut scanner = in_mid_scan(&fixture);
    fs::rename(fixture.path("songs"), fixture.path("away")).unwrap();
    assert_eq!(finished(&mut scanner), (0, vec![fixture.path("songs")]));

    fs::rename(fixture.path("away"), fixture.path("songs")).unwrap();
    scanner.step(Some(Request::Scan(vec![fixture.path("songs")])));
    assert_eq!(scanner.catalog().entries().filter(|entry| entry.artist == "Tester").count(), 256);
    assert_eq!(finished(&mut scanner), (600, vec![]));
}

#[test]
fn sets_that_are_deleted_during_a_scan_are_no_problem() {
    let fixture = Fixture::new();
    let mut scanner = in_mid_scan(&fixture);
    (0..200).step_by(2).for_each(|set| fs::remove_dir_all(fixture.path(&format!("songs/{set}"))).unwrap());
    assert_eq!(finished(&mut scanner), (300, vec![]));
}

#[cfg(unix)]
#[test]
fn each_file_is_read_once_whatever_leads_to_it() {
    use std::os::unix::fs::symlink;
    let fixture = Fixture::new();
    write(&fixture.path("songs/set/a.osu"), osu("A", "Easy", 120, 20));
    write(&fixture.path("chain/30/b.osu"), osu("B", "Easy", 120, 20));
    for (step, name) in (0..30).flat_map(|step| [(step, "left"), (step, "right")]) {
        fs::create_dir_all(fixture.path(&format!("chain/{step}"))).unwrap();
        symlink(format!("../{}", step + 1), fixture.path(&format!("chain/{step}/{name}"))).unwrap();
    }
    for (target, link) in [("../chain/0", "songs/chain"), ("set", "songs/again"), ("..", "songs/set/up")] {
        symlink(target, fixture.path(link)).unwrap();
    }
    let (mut library, mut read) = (fixture.open(), 0);
    library.use_settings_folders(&["songs/", "songs/set", "songs/set/a.osu"].map(|root| fixture.path(root)));
    library.wait(|progress| read = read.max(progress.total));
    assert_eq!((read, titles(&library)), (2, vec!["A Easy".into(), "B Easy".into()]));
    assert_eq!(files_read_by_a_scan(&mut library), 0);
}

#[test]
fn the_difficulties_of_a_set_share_their_texts_when_scanned_and_when_loaded() {
    let fixture = Fixture::new();
    for name in ["Easy", "Hard"] {
        write(
            &fixture.path(&format!("songs/{name}.osu")),
            osu("A", name, 120, 20).replace("sample", "SÄMPLE"),
        );
    }
    for library in [fixture.scanned(), fixture.open()] {
        let set = library.search("tester sample", Sort::Title, false, &no_scores()).remove(0).0;
        assert!(Arc::ptr_eq(&set[0].common, &set[1].common));
    }
}

#[test]
fn duplicates_collapse_to_the_copy_with_audio_and_broken_maps_stop_nothing() {
    let fixture = Fixture::new();
    let map = osu("Twice", "Easy", 120, 20);
    write(&fixture.path("songs/a/map.osu"), &map);
    write(
        &fixture.path("songs/b.osz"),
        zip(&[("map.osu", map.as_bytes()), ("song.ogg", b"sound"), ("bad.osu", b"")]),
    );
    write(&fixture.path("songs/c/page.osu"), "<!DOCTYPE html><html>");
    write(&fixture.path("songs/d.osz"), "no archive");
    fixture.scanned();

    let library = fixture.open();
    assert_eq!(first_found(&library, "twice").location, Location::Archive(fixture.path("songs/b.osz")));
    assert_eq!(titles(&library), ["Twice Easy"]);
    let broken: Vec<_> = library.catalog().broken.iter().map(Problem::headline).collect();
    assert_eq!(broken.len(), 3);
    for (line, file) in broken.iter().zip(["bad.osu: ", "page.osu: ", "d.osz: "]) {
        assert!(line.contains(file), "{line}");
    }
}

#[test]
fn the_version_imported_last_is_listed_and_the_others_are_still_found() {
    let fixture = Fixture::new();
    let mut library = fixture.open();
    let mut import = |set_id: u32, maps: &[(&str, u32)]| {
        let id = format!("BeatmapSetID:{set_id}\nTags:");
        let texts: Vec<_> =
            maps.iter().map(|&(name, bpm)| osu("Set", name, bpm, 20).replace("Tags:", &id)).collect();
        let names = ["a.osu", "b.osu"].into_iter().zip(texts.iter().map(String::as_bytes));
        write(&fixture.path("set.osz"), zip(&names.collect::<Vec<_>>()));
        library.import(fixture.path("set.osz"));
        library.wait(drop);
        let listed = library.search("tester", Sort::Title, false, &no_scores()).remove(0).0;
        (listed.iter().map(|entry| entry.bpm.round() as u32).collect::<BTreeSet<_>>(), listed)
    };
    let (_, first) = import(1, &[("Easy", 100), ("Hard", 200)]);
    let (tempos, second) = import(1, &[("Hard", 210)]);
    assert_eq!(tempos, [100, 210].into(), "a difficulty that the update lacks stays");
    let catalog = Arc::clone(fixture.open().catalog());
    assert_eq!(catalog.earlier_versions(&second[1]), [&*first[1].hash].into());
    assert!(catalog.find(&first[1].hash).unwrap().load(Converter::NEWEST).is_ok());

    assert_eq!(import(1, &[("Easy", 100), ("Hard", 200)]).0, [100, 200].into(), "going back");
    assert_eq!(import(2, &[("Hard", 300)]).0, [100, 200, 300].into(), "another set of the same song");
}

#[cfg(target_os = "linux")]
#[test]
fn names_that_are_not_unicode_are_found_and_load() {
    use std::os::unix::ffi::OsStrExt;
    let fixture = Fixture::new();
    write(
        &fixture.path("songs").join(std::ffi::OsStr::from_bytes(b"\x8c\xa9/\x96.osu")),
        osu("Old", "Easy", 120, 9),
    );
    fixture.scanned();
    assert!(first_found(&fixture.open(), "artist=tester").load(Converter::NEWEST).is_ok());
}

#[test]
fn search_takes_words_comparisons_and_orders() {
    let fixture = Fixture::new();
    let maps =
        [("Café Noir", "Easy", 100, 200), ("Café Noir", "Rush", 400, 100), ("夜 Re:Start", "Hard", 180, 31)];
    for (title, difficulty, bpm, circles) in maps {
        write(&fixture.path(&format!("songs/{difficulty}.osu")), osu(title, difficulty, bpm, circles));
    }
    let library = fixture.scanned();
    let difficulties = |text: &str, sort| {
        found(&library, text, sort).iter().map(|name| &name[name.len() - 4..]).collect::<Vec<_>>().join(" ")
    };
    let stars = first_found(&library, "diff=hard artist=tester").stars;
    for (text, expected) in [
        ("noir CAFE", "Easy Rush"),
        ("\"noir cafe\"", ""),
        ("ｒｅ:start 夜", "Hard"),
        ("sample mapper mode=standard", "Easy Rush Hard"),
        ("bpm<180", "Easy"),
        ("bpm<=180", "Easy Hard"),
        ("bpm=180", "Hard"),
        ("bpm!=180 cafe diff!=easy", "Rush"),
        ("length>1:30", "Easy"),
        (&format!("stars>{stars:.2}"), "Rush"),
        (&format!("stars={} bpm=180", stars.floor()), "Hard"),
        ("stars> bpm<", "Easy Rush Hard"),
        ("'; DROP TABLE maps", ""),
    ] {
        assert_eq!(difficulties(text, Sort::Title), expected, "{text}");
    }
    assert_eq!(difficulties("", Sort::Bpm), "Hard Easy Rush");
    assert_eq!(difficulties("diff!=rush", Sort::Stars), "Easy Hard");
    assert_eq!(difficulties("diff!=rush", Sort::Length), "Hard Easy");
}

#[test]
fn favourites_offsets_and_folders_survive_a_damaged_database_and_a_second_copy() {
    let fixture = Fixture::new();
    write(&fixture.path("songs/a.osu"), osu("A", "Easy", 120, 20));
    let (mut first, mut second) = (fixture.scanned(), fixture.open());
    let entry = first_found(&first, "artist=tester");
    first.toggle_favourite(&entry);
    second.change_choices(|choices| choices.set_offset(&entry.hash, Span::from_ms(-7)));
    drop((first, second));
    fs::write(fixture.path("home/library.db"), "no database at all, though long enough to be looked at")
        .unwrap();

    let mut library = fixture.open();
    library.scan();
    assert!(matches!(&library.wait(drop)[..], [News::Warning(problem)] if problem.cause.contains("damaged")));
    assert_eq!(library.search("", Sort::Title, true, &no_scores())[0].first().hash, entry.hash);
    assert_eq!(library.choices.offset(&entry.hash), Span::from_ms(-7));
}

#[test]
fn the_game_plays_on_beside_a_newer_database_and_leaves_it_untouched() {
    let fixture = Fixture::new();
    write(&fixture.path("songs/a.osu"), osu("A", "Easy", 120, 20));
    let database = fixture.scanned().home.database();
    rusqlite::Connection::open(&database).unwrap().pragma_update(None, "user_version", 99).unwrap();
    let before = fs::read(&database).unwrap();
    let mut library = Library::start(&Home::at(fixture.path("home")), Database::open_anyway(&database));
    library.scan();
    assert!(
        matches!(&library.wait(drop)[..], [News::Warning(problem)] if problem.cause.contains("version 99"))
    );
    assert_eq!((titles(&library), fs::read(&database).unwrap()), (vec!["A Easy".into()], before));
}

#[test]
fn damaged_choices_are_reported_and_left_alone() {
    let fixture = Fixture::new();
    write(&fixture.path("home/shelf.json"), "{\"favourites\": [\"a\",");
    let mut library = fixture.open();
    library.change_choices(|choices| choices.set_offset("hash", Span::from_ms(5)));
    assert_eq!((library.poll().len(), library.choices.offset("hash")), (2, Span::from_ms(5)));
    assert_eq!(fs::read_to_string(fixture.path("home/shelf.json")).unwrap(), "{\"favourites\": [\"a\",");
}

#[test]
fn the_inbox_takes_what_is_sound_and_leaves_the_rest() {
    let fixture = Fixture::new();
    let (good, bad) = (fixture.path("home/inbox/good.osz"), fixture.path("home/inbox/bad.osz"));
    write(&good, zip(&[("a.osu", osu("Mail", "Easy", 120, 20).as_bytes())]));
    write(&bad, "half an archive");
    let mut library = fixture.open();
    library.watch_inbox();
    let (start, mut news) = (Instant::now(), Vec::new());
    while titles(&library).is_empty() {
        assert!(start.elapsed() < Duration::from_secs(60), "{news:?}");
        thread::sleep(Duration::from_millis(10));
        news.extend(library.poll());
    }
    assert!(matches!(news[..], [News::NotImported(_), News::Imported(_)]), "{news:?}");
    assert!(bad.exists() && !good.exists());
}
