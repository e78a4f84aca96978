use std::fs;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::grid::{Step, bar_and_beat, neighbour};
use super::watcher::Follower;
use super::words::{Subject, at_playhead, change_at, pasted_time};
use super::*;
use crate::engine::chart::{Chart, Lane, TimingPoint};
use crate::formats::convert::Converter;
use crate::formats::osu::beatmap::samples::{self, STEADY};
use crate::store::map::{Map, MapSet};
use crate::store::map_files::Location;
use crate::testing::{check, folder_with, minion, ms};

/// A crafted map of these objects.
fn crafted(objects: &str) -> String {
    let text = samples::source(0, STEADY, objects).replace("Tags:test", "Tags:crafted");
    text.replace("Mode: 0", "AudioFilename: song.ogg")
}

/// A ground minion on each beat.
fn beats(count: usize) -> String {
    crafted(&(1..=count).map(|beat| format!("80,300,{},1,0,0:0:0:0: ", beat * 500)).collect::<String>())
}

fn draft(text: impl AsRef<[u8]>) -> Option<Draft> {
    let files = Location::Folder(".".into()).open().unwrap().holding("map.osu", text.as_ref().into());
    Map::load(&files, "map.osu", Converter::NEWEST).and_then(Draft::of).ok()
}

/// A followed map in a scratch folder, on a clock of its own.
struct Mapper {
    folder: tempfile::TempDir,
    follower: Follower,
    now: Instant,
}

impl Mapper {
    fn new(text: &str) -> Self {
        let folder = folder_with(&[("map.osu", text.as_bytes()), ("other.osu", text.as_bytes())]);
        let now = Instant::now();
        let map = MapSet::open(&folder.path().join("map.osu"), Converter::NEWEST).unwrap().maps.remove(0);
        let follower = Follower::new(Arc::new(Draft::read(&map, "map.osu").unwrap()), now);
        let mut mapper = Self { follower: follower.unwrap(), folder, now };
        assert_eq!(mapper.wait(3000), "");
        mapper
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    /// The news of that time, in short.
    fn wait(&mut self, milliseconds: u32) -> String {
        for _ in 0..milliseconds / 10 {
            self.now += Duration::from_millis(10);
            self.follower.poll(self.now);
        }
        let short = |news| match news {
            SaveEvent::Saved(draft, _) => Some(format!("saved {}", draft.chart().objects().len())),
            SaveEvent::Held(held) => Some(format!("held: {}", held.remarks[0].cause)),
            SaveEvent::Restored => Some("restored".into()),
            SaveEvent::Stale(Stale { song: true, .. }) => Some("song".into()),
            SaveEvent::Stale(Stale { pictures, .. }) => pictures.then(|| "pictures".into()),
        };
        self.follower.news.drain(..).filter_map(short).collect::<Vec<_>>().join(", ")
    }
}

#[test]
fn every_way_of_saving_is_seen_at_once_and_only_once() {
    let mut mapper = Mapper::new(&beats(4));
    mapper.write("map.osu", beats(5));
    assert_eq!(mapper.wait(40), "saved 5");

    mapper.write("draft.tmp", beats(6));
    fs::rename(mapper.path("draft.tmp"), mapper.path("map.osu")).unwrap();
    assert_eq!(mapper.wait(40), "saved 6");

    fs::remove_file(mapper.path("map.osu")).unwrap();
    assert_eq!(mapper.wait(150), "");
    mapper.write("map.osu", beats(3));
    assert_eq!(mapper.wait(40), "saved 3");

    mapper.write("other.osu", beats(9));
    assert_eq!(mapper.wait(5000), "");
}

#[test]
fn a_slow_save_shows_only_when_it_is_complete() {
    let (mut mapper, text) = (Mapper::new(&beats(100)), beats(101));
    for length in [0, 30, 150, 700, 1400] {
        mapper.write("map.osu", &text[..length]);
        assert_eq!(mapper.wait(100), "", "at {length}");
    }
    mapper.write("map.osu", &text);
    assert_eq!(mapper.wait(40), "saved 101");
}

#[test]
fn a_broken_save_is_held_until_it_is_mended_or_accepted() {
    let mut mapper = Mapper::new(&beats(4));
    mapper.write("map.osu", "<html>");
    assert!(mapper.wait(5000).starts_with("held: "));
    mapper.write("map.osu", beats(4));
    assert_eq!(mapper.wait(40), "restored");

    mapper.write("map.osu", beats(5) + "80,300,soon,1,0\n");
    assert!(mapper.wait(5000).starts_with("held: skipped the object `80,300,soon"));
    mapper.follower.accept();
    assert_eq!(mapper.wait(40), "saved 5");
    mapper.write("map.osu", beats(6) + "80,300,soon,1,0\n");
    assert_eq!(mapper.wait(40), "saved 6", "a fault that was accepted holds nothing back");
}

#[test]
fn a_map_that_lost_its_end_shows_when_it_is_saved_again() {
    let mut mapper = Mapper::new(&beats(100));
    mapper.write("map.osu", beats(40));
    assert!(mapper.wait(5000).contains("stops at 00:20:000 and lacks the last 60 objects"));
    mapper.write("again.tmp", beats(40));
    fs::rename(mapper.path("again.tmp"), mapper.path("map.osu")).unwrap();
    assert_eq!(mapper.wait(40), "saved 40");
}

#[test]
fn a_map_is_followed_to_its_new_name() {
    let mut mapper = Mapper::new(&beats(4));
    fs::remove_file(mapper.path("map.osu")).unwrap();
    assert!(mapper.wait(400).contains("no such file"), "another difficulty is not taken for it");
    mapper.write("map [Hard].osu", beats(5));
    assert_eq!(mapper.wait(3000), "saved 5");
    mapper.write("map [Hard].osu", beats(6));
    assert_eq!(mapper.wait(40), "saved 6");
}

#[test]
fn only_the_media_that_changed_are_stale() {
    let mut mapper = Mapper::new(&beats(4));
    mapper.write("SONG.OGG", "sound");
    assert_eq!(mapper.wait(3000), "song");
    fs::create_dir(mapper.path("sb")).unwrap();
    mapper.write("sb/star.png", "picture");
    assert_eq!(mapper.wait(3000), "pictures");
    mapper.write("set.osb", "[Events]");
    assert_eq!(mapper.wait(3000), "pictures");
    mapper.write("notes.txt", "words");
    assert_eq!(mapper.wait(3000), "");
    mapper.write("map.osu", beats(4) + "[Events]\n0,0,\"sb/star.png\"\n");
    assert_eq!(mapper.wait(40), "saved 4, pictures");
}

#[test]
fn a_real_map_that_is_cut_anywhere_before_its_last_objects_is_doubted() {
    for (path, bytes) in samples::on_disk().filter(|(_, bytes)| bytes.len() > 3000) {
        let Some(good) = draft(&bytes).filter(|good| good.sources().len() >= 40) else { continue };
        assert_eq!(unfinished::reasons_to_hold(&good, &good), [], "{path:?}");
        let line = good.sources()[good.sources().len() - 30].line as usize;
        let end: usize = crate::base::text::lines(&bytes).take(line - 1).map(|line| line.len() + 1).sum();
        for length in (0..end).step_by(end / 23) {
            let padded = [&bytes[..length], &[0; 64]].concat();
            for cut in [draft(&bytes[..length]), draft(padded)].into_iter().flatten() {
                assert_ne!(unfinished::reasons_to_hold(&good, &cut), [], "{path:?} at {length}");
            }
        }
    }
}

#[test]
fn a_cut_in_the_last_line_is_doubted_and_ordinary_edits_are_not() {
    let (text, good) = (beats(40), draft(beats(40)).unwrap());
    let is_held = |text: &str| !unfinished::reasons_to_hold(&good, &draft(text).unwrap()).is_empty();
    assert!(is_held(text.trim_end_matches([':', '0', '\n'])));
    for edit in [text.trim_end(), &beats(32), &beats(60), &format!("{text}80,100,30000,1,0")] {
        assert!(!is_held(edit), "{edit}");
    }
}

#[test]
fn changes_name_what_was_added_changed_and_removed() {
    let old = draft(crafted("80,300,500,1,0 80,300,1000,1,0 80,300,1500,1,0")).unwrap();
    let new = draft(crafted("80,300,250,1,0 80,300,500,1,0 80,100,1500,1,0")).unwrap();
    let changes = Changes::between(&old, &new);
    assert_eq!(changes.marks, [(0, Mark::Added), (2, Mark::Changed(minion(Lane::Ground, 1500)))]);
    assert_eq!(changes.removed, [minion(Lane::Ground, 1000)]);
    assert_eq!(changes.edited_sources, [0, 2]);
    assert_eq!(changes.times, [250, 1000, 1500].map(ms));
    assert!(changes.summary.starts_with("1 added, 1 changed, 1 removed"));
    assert_eq!(Changes::between(&old, &old).summary, "the chart is the same");

    assert_eq!(
        changes.times.iter().map(|&time| change_at(&new, &changes, time)).collect::<Vec<_>>(),
        [
            "Added: small ground minion",
            "Removed: small ground minion",
            "Small ground minion → small air minion"
        ]
    );
    assert_eq!(at_playhead(&new, &changes, ms(600)), Some(Subject::Removed(0)));
    let account = Subject::Object(2).account(&new, &changes);
    assert_eq!(account.name, "Small air minion");
    assert_eq!(account.source, Some(("Line 14: circle".into(), "80,100,1500,1,0".into())));
    assert_eq!(account.change.unwrap(), "Was: small ground minion");
}

#[test]
fn everything_in_any_map_can_be_accounted_for() {
    check(48, (samples::any_source(), samples::any_source()), |(old, new)| {
        let (old, new) = (draft(old).unwrap(), draft(new).unwrap());
        let (changes, objects) = (Changes::between(&old, &new), new.chart().objects().len());
        let added = changes.marks.iter().filter(|(_, mark)| *mark == Mark::Added).count();
        assert_eq!(old.chart().objects().len() + added, objects + changes.removed.len());
        for subject in (0..objects).map(Subject::Object).chain((0..new.sources().len()).map(Subject::Source))
        {
            assert!(subject.account(&new, &changes).source.is_some_and(|(_, line)| line.contains(',')));
        }
    });
}

fn timed(points: &[(i64, u32, u32)]) -> Chart {
    let mut chart = Chart::default();
    chart.timing =
        points.iter().map(|&(time, beat_us, meter)| TimingPoint { time: ms(time), beat_us, meter }).collect();
    chart
}

#[test]
fn steps_follow_the_tempo_and_stop_at_each_new_one() {
    let chart = timed(&[(100, 500_000, 4), (2800, 333_333, 3)]);
    let lines = |step: Step| step.lines(&chart, ms(-400)..ms(3900)).map(|time| time.ms()).collect::<Vec<_>>();
    assert_eq!(lines(Step::BEAT), [-400, 100, 600, 1100, 1600, 2100, 2600, 2800, 3133, 3467, 3800]);
    assert_eq!(lines(Step::Bar), [-1900, 100, 2100, 2800, 3800]);
    assert_eq!(Step::Division(4).after(&chart, ms(101)), ms(225));
    assert_eq!(Step::BEAT.nearest(&chart, ms(2710)), ms(2800));
    let places = [100, 1599, 2700, 2800, 3467, 3800].map(|time| bar_and_beat(&chart, ms(time)));
    assert_eq!(places, [(1, 1), (1, 4), (2, 2), (3, 1), (3, 3), (4, 1)]);
}

#[test]
fn a_step_always_moves_and_a_step_back_undoes_it() {
    check(
        500,
        (6_000..2_000_000_u32, 60_000..2_000_000_u32, -9000..9000_i64, 1..10_u32),
        |(a, b, time, parts)| {
            let (chart, step) = (timed(&[(37, a, 4), (4000, b, 7)]), Step::Division(parts));
            let next = step.after(&chart, ms(time));
            assert!(step.before(&chart, ms(time)) < ms(time) && ms(time) < next);
            if a >= 60_000 {
                assert_eq!(step.before(&chart, step.after(&chart, next)), next);
            }
        },
    );
}

#[test]
fn neighbours_go_round() {
    let next =
        |now, is_forward| neighbour([1000, 2000].map(ms).into_iter(), ms(now), is_forward).unwrap().ms();
    assert_eq!(
        [next(0, true), next(999, true), next(2000, true), next(1000, false)],
        [1000, 2000, 1000, 2000]
    );
}

#[test]
fn a_time_is_found_in_what_mappers_copy() {
    for text in [
        "01:23:500 (1,2,3) - ",
        "01:23:500 (83500|0,83500|2) - ",
        "83500\n",
        "osu://edit/01:23:500%20(1)",
        "map.osu:41: error: 01:23:500 - this air minion",
        "I think 01:23:500: is late, unlike 01:25:000",
    ] {
        assert_eq!(pasted_time(text), Some(ms(83_500)), "{text}");
    }
    assert_eq!(pasted_time("80,300,500,1,0,0:0:0:0:"), None);
}
