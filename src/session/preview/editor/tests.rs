use std::fs;

use proptest::prelude::*;
use proptest::sample::select;
use tempfile::TempDir;

use super::Direction::{Back, Forward};
use super::*;
use crate::engine::chart::{Kind, Object, Variant};
use crate::formats::convert::Converter;
use crate::formats::osu::beatmap::samples::{self, STEADY};
use crate::store::map::MapSet;
use crate::testing::{check, folder_with, ms};

/// A circle on each beat of 16 seconds from `start`, with kiai for the last six.
fn beats(start: i64, earlier: &str) -> String {
    let circles = (0..32).map(|beat| format!("{},100,{},1,0,0:0:0:0: ", beat * 97 % 500, start + beat * 500));
    let timing = format!("{},500,4,1,0,100,1,0 {},-100,4,1,0,100,0,1", start - 8000, start + 10_000);
    let timing = format!("{timing} {},-100,4,1,0,100,0,0", start + 16_000);
    samples::source(0, &timing, &format!("{earlier} {}", circles.collect::<String>()))
}

struct Mapper {
    folder: TempDir,
    editor: Editor,
    selection: Selection,
}

fn read(folder: &TempDir) -> Arc<Draft> {
    let map = MapSet::open(&folder.path().join("map.osu"), Converter::NEWEST).unwrap().maps.remove(0);
    Arc::new(Draft::of(map).unwrap())
}

fn open(folder: &TempDir) -> Editor {
    Editor::open(read(folder), &Home::at(folder.path().join("home"))).unwrap()
}

impl Mapper {
    fn of(map: &str) -> Self {
        let folder = folder_with(&[("map.osu", map.as_bytes())]);
        Self { editor: open(&folder), folder, selection: Selection::Playhead }
    }

    fn try_at(&mut self, playhead: SongTime, operation: Operation) -> Result<String, Problem> {
        let aim = Aim {
            selection: &mut self.selection,
            playhead,
            step: Step::Division(2),
            environments: &["neon"],
        };
        self.editor.apply(operation, aim)
    }

    #[track_caller]
    fn at(&mut self, playhead: i64, operation: Operation) -> String {
        let done = self.try_at(ms(playhead), operation).unwrap();
        self.selection = Selection::Playhead;
        done
    }

    fn objects_at(&self, time: i64) -> Vec<Object> {
        self.editor
            .draft()
            .chart()
            .objects()
            .iter()
            .copied()
            .filter(|object| object.time == ms(time))
            .collect()
    }

    fn save_map(&mut self, text: &str) {
        fs::write(self.folder.path().join("map.osu"), text).unwrap();
        assert!(self.editor.follow(read(&self.folder)));
    }

    fn lost(&self) -> Vec<i64> {
        self.editor.draft().map.lost.iter().map(|lost| lost.place.time().ms()).collect()
    }
}

fn any_operation() -> impl Strategy<Value = Operation> {
    let with_direction = [Operation::Kind, Operation::Size, Operation::Figure, Operation::Environment];
    let mut all: Vec<_> = with_direction.iter().flat_map(|make| [Forward, Back].map(make)).collect();
    all.extend(Lane::BOTH.map(Operation::Add));
    all.extend([
        Operation::Flip,
        Operation::Remove,
        Operation::MoveBoss,
        Operation::TakeBack,
        Operation::Refit,
    ]);
    select(all)
}

#[test]
fn any_run_of_edits_is_undone_redone_and_loaded_to_the_same_charts() {
    let map = prop_oneof![Just(beats(8000, "")), samples::any_source()];
    let step = (any_operation(), any::<prop::sample::Index>(), select(vec![0, 0, 0, 125]), 0..5_i64);
    check(60, (map, prop::collection::vec(step, 1..25)), |(map, steps)| {
        let mut mapper = Mapper::of(&map);
        let mut charts = vec![Arc::clone(mapper.editor.draft().chart())];
        for (operation, place, shift, seconds) in steps {
            let (objects, edits) = (charts[charts.len() - 1].objects(), Arc::clone(mapper.editor.edits()));
            let time =
                objects.get(place.index(objects.len().max(1))).map_or(0, |object| object.time.ms()) + shift;
            mapper.selection = match seconds {
                3.. => Selection::Range(ms(time), ms(time + seconds * 1000)),
                _ => Selection::Playhead,
            };
            let is_done = mapper.try_at(ms(time), operation).is_ok();
            if *mapper.editor.edits() != edits {
                assert!(is_done && mapper.lost().is_empty());
                charts.push(Arc::clone(mapper.editor.draft().chart()));
            }
        }
        mapper.editor.save().unwrap();
        assert_eq!(read(&mapper.folder).chart(), &charts[charts.len() - 1]);
        for (direction, expected) in
            [(Back, charts.iter().rev().collect::<Vec<_>>()), (Forward, charts.iter().collect())]
        {
            for chart in &expected[1..] {
                assert!(mapper.editor.go(direction));
                assert_eq!(mapper.editor.draft().chart(), *chart);
            }
            assert!(!mapper.editor.go(direction));
        }
        assert_eq!(fs::read_to_string(mapper.folder.path().join("map.osu")).unwrap(), map);
    });
}

#[test]
fn each_operation_does_what_it_says() {
    let mut mapper =
        Mapper::of(&samples::source(0, STEADY, "0,0,1000,1,0 0,0,2000,1,0").replace("test", "crafted"));
    let (air, ground) = (Lane::Air, Lane::Ground);
    let minion = |lane, variant| Kind::Minion { lane, variant };
    for (operation, kinds) in [
        (Operation::Flip, vec![minion(ground, Variant::Small)]),
        (Operation::Size(Back), vec![minion(ground, Variant::Hammer)]),
        (Operation::Kind(Forward), vec![Kind::NoteSheet { lane: ground, end: ms(1500) }]),
        (Operation::Size(Forward), vec![Kind::NoteSheet { lane: ground, end: ms(1750) }]),
        (Operation::Kind(Back), vec![minion(ground, Variant::Small)]),
        (Operation::Add(air), vec![minion(air, Variant::Orb), minion(ground, Variant::Orb)]),
        (Operation::Remove, vec![]),
        (Operation::TakeBack, vec![minion(air, Variant::Small)]),
    ] {
        mapper.at(1000, operation);
        assert_eq!(
            mapper.objects_at(1000).iter().map(|it| it.kind).collect::<Vec<_>>(),
            kinds,
            "{operation:?}"
        );
    }
    assert!(mapper.editor.is_saved());
    assert_eq!(mapper.at(1240, Operation::Add(air)), "Added: air minion at 00:01:250");
    assert!(mapper.try_at(ms(1250), Operation::Add(air)).unwrap_err().cause.contains("lane is taken"));
    assert!(mapper.at(1000, Operation::Kind(Back)).ends_with("1 new fair-play problem"));
    assert!(mapper.at(1000, Operation::Kind(Forward)).ends_with("fair again"));
    mapper.at(0, Operation::Environment(Forward));
    assert_eq!(mapper.editor.draft().chart().environment.as_deref(), Some("neon"));
}

#[test]
fn a_bar_goes_through_fair_figures_and_no_other_bar_changes() {
    let mut mapper = Mapper::of(&beats(8000, ""));
    let lanes = |mapper: &Mapper, from: i64| [0, 500, 1000, 1500].map(|time| mapper.objects_at(from + time));
    let (next_bar, mut seen) = (lanes(&mapper, 12_000), vec![lanes(&mapper, 10_000)]);
    for _ in 0..4 {
        assert!(mapper.at(10_700, Operation::Figure(Forward)).starts_with("Bar 6: "));
        assert!(!seen.contains(&lanes(&mapper, 10_000)) && mapper.editor.draft().breaches.is_empty());
        seen.push(lanes(&mapper, 10_000));
    }
    mapper.at(10_700, Operation::Figure(Back));
    assert_eq!((lanes(&mapper, 10_000), lanes(&mapper, 12_000)), (seen[3].clone(), next_bar));
}

#[test]
fn a_moved_fight_takes_over_its_new_notes_and_lets_go_of_the_old() {
    let mut mapper = Mapper::of(&beats(8000, ""));
    let is_bullet = |mapper: &Mapper, time| {
        mapper
            .objects_at(time)
            .iter()
            .any(|it| matches!(it.kind, Kind::Minion { variant: Variant::Bullet, .. }))
    };
    assert!(is_bullet(&mapper, 19_000) && !is_bullet(&mapper, 11_000));
    assert_eq!(mapper.at(10_010, Operation::MoveBoss), "The boss fights from 00:10:000 to 00:16:000");
    assert!(!is_bullet(&mapper, 19_000) && is_bullet(&mapper, 11_000));
    mapper.selection = Selection::Range(ms(9000), ms(9500));
    assert!(mapper.try_at(ms(0), Operation::MoveBoss).unwrap_err().cause.contains("2 seconds"));
    mapper.selection = Selection::Range(ms(12_000), ms(9000));
    mapper.at(0, Operation::MoveBoss);
    assert!(mapper.objects_at(12_000).iter().any(|it| matches!(it.kind, Kind::BossAttack { .. })));
}

#[test]
fn edits_outlive_earlier_objects_and_are_lost_and_found_with_the_offset() {
    let mut mapper = Mapper::of(&beats(8000, ""));
    mapper.at(9000, Operation::Flip);
    mapper.at(9750, Operation::Add(Lane::Air));
    mapper.at(12_000, Operation::MoveBoss);
    mapper.editor.save().unwrap();
    let edited = [9000, 9750].map(|time| mapper.objects_at(time));

    mapper.save_map(&beats(8000, "0,0,4000,1,8 400,300,4250,1,0 0,0,5000,2,0,L|200:0,1,200"));
    assert_eq!(([9000, 9750].map(|time| mapper.objects_at(time)), mapper.lost()), (edited.clone(), vec![]));
    assert_eq!(mapper.editor.draft().chart().bosses[0].time, ms(12_000));

    mapper.save_map(&beats(8020, ""));
    assert_eq!((mapper.lost(), mapper.objects_at(9750)), (vec![9000, 9750, 18_000], vec![]));
    assert_eq!(
        mapper.editor.draft().map.lost_edits().map(|lost| lost.line).collect::<Vec<_>>(),
        [8, 9, 5].map(Some)
    );
    assert_eq!(mapper.at(0, Operation::Refit), "Moved 3 lost edits to the nearest place");
    let kinds = |objects: Vec<Object>| objects.iter().map(|object| object.kind).collect::<Vec<_>>();
    assert_eq!([9020, 9770].map(|time| kinds(mapper.objects_at(time))), edited.map(kinds));
    assert_eq!(mapper.lost(), [0; 0]);
}

#[test]
fn unsaved_edits_come_back_after_a_crash_and_saved_ones_leave_nothing_behind() {
    let mut mapper = Mapper::of(&beats(8000, ""));
    mapper.at(9000, Operation::Remove);
    mapper.editor.keep_unsaved().unwrap();
    let mut next = open(&mapper.folder);
    assert!(next.recover().unwrap() && !next.is_saved());
    assert_eq!(next.draft().chart(), mapper.editor.draft().chart());
    next.save().unwrap();
    assert!(!open(&mapper.folder).recover().unwrap());
    assert!(next.go(Back));
    next.save().unwrap();
    assert!(!mapper.folder.path().join("map.edits.json").exists());
}

#[test]
fn edits_saved_elsewhere_are_taken_up_but_never_over_unsaved_ones() {
    let mut mapper = Mapper::of(&beats(8000, ""));
    let mut other = open(&mapper.folder);
    mapper.at(9000, Operation::Remove);
    mapper.editor.save().unwrap();
    assert!(other.follow(read(&mapper.folder)) && other.is_saved());
    assert_eq!(other.draft().chart(), mapper.editor.draft().chart());

    other.go(Back);
    mapper.at(9500, Operation::Remove);
    mapper.editor.save().unwrap();
    assert!(!other.follow(read(&mapper.folder)) && other.edits().objects.is_empty());
    assert!(other.go(Back) && other.is_saved() && other.edits().objects.len() == 2);
}
