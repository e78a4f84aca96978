use std::io::Cursor;

use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::base::hash::hex;
use crate::testing::lazer::realm::realm;
use crate::testing::lazer::{self as written, Store, md5, sha256};
use crate::testing::{any_damage, any_realm_shape, cases, check};

fn set(key: Key, names: &[&str]) -> written::Set {
    let files = names.iter().map(|&name| (name.into(), sha256(name))).collect();
    written::Set { key, files, added: 1000 * key as i64, ..written::Set::default() }
}

fn read(bytes: &[u8]) -> Result<Contents, Fault> {
    Contents::read(Cursor::new(bytes))
}

fn files(bytes: &[u8], set: Key) -> Result<Option<Vec<(String, String)>>, Fault> {
    let pair = |file: NamedFile| (file.name, hex(&file.hash));
    Ok(files_of(Cursor::new(bytes), set)?.map(|files| files.into_iter().map(pair).collect()))
}

fn any_store() -> impl Strategy<Value = Store> {
    let sets = vec((vec("[ab]{1,70}\\.(osu|png)", 1..6), any::<bool>(), any::<bool>()), 0..10);
    let collections = vec(("[a-zé ]{0,20}", vec("[ab]{3}".prop_map(md5), 0..8)), 0..3);
    (sets, collections, any_realm_shape()).prop_map(|(sets, collections, shape)| {
        let sets = sets.into_iter().zip(0..).map(|((names, is_deleted, hides), row)| written::Set {
            is_deleted,
            hidden: names.iter().take(hides.into()).filter(|name| name.ends_with(".osu")).cloned().collect(),
            ..set(row * row, &names.iter().map(String::as_str).collect::<Vec<_>>())
        });
        Store { sets: sets.collect(), collections, shape, ..Store::default() }
    })
}

#[test]
fn sets_and_collections_are_read_without_what_is_deleted_or_hidden() {
    check(100, any_store(), |store| {
        let bytes = store.database();
        let contents = read(&bytes).unwrap();
        let expected = store.sets.iter().filter(|set| !set.is_deleted).filter_map(|set| {
            let shown: Vec<_> =
                set.files.iter().filter(|(name, _)| !set.hidden.contains(name)).cloned().collect();
            let is_listed = set.hidden.is_empty() || shown.iter().any(|(name, _)| name.ends_with(".osu"));
            is_listed.then_some((set.key, Some(set.added), Ok(Some(shown))))
        });
        let found = contents.sets.iter().map(|set| (set.key, set.added, files(&bytes, set.key)));
        assert_eq!(found.collect::<Vec<_>>(), expected.collect::<Vec<_>>());
        assert_eq!(files(&bytes, 2), Ok(None));
        let collections = contents.collections.iter();
        let collections =
            collections.map(|one| (one.name.clone(), one.maps.iter().map(|map| hex(map)).collect()));
        assert_eq!((collections.collect::<Vec<_>>(), contents.damaged_sets), (store.collections, 0));
    });
}

#[test]
fn damage_never_gives_more_than_the_file_holds() {
    check(cases(300), (any_store(), any_damage()), |(store, damage)| {
        let bytes = damage.done_to(store.database());
        let sets = read(&bytes).unwrap_or_default().sets;
        assert!(sets.is_sorted_by(|a, b| a.key < b.key));
        for set in sets {
            assert!(files(&bytes, set.key).ok().flatten().map_or(0, |files| files.len()) <= bytes.len());
        }
    });
}

#[test]
fn a_fingerprint_changes_with_its_own_set_only() {
    let fingerprints = |change: fn(&mut written::Set)| {
        let mut sets = vec![set(0, &["a.osu"]), set(1, &["b.osu", "c.osu"])];
        change(&mut sets[1]);
        let contents = read(&Store { sets, ..Store::default() }.database()).unwrap();
        [0, 1].map(|row| contents.sets[row].fingerprint)
    };
    let [other, own] = fingerprints(|_| {});
    for change in [
        (|set| set.hidden.push("c.osu".into())) as fn(&mut written::Set),
        |set| set.files[0].1 = sha256("edited"),
        |set| set.files.push(("song.ogg".into(), sha256("sound"))),
    ] {
        let found = fingerprints(change);
        assert!(found[0] == other && found[1] != own);
    }
}

#[test]
fn a_hash_that_could_lead_out_of_the_store_costs_only_its_file() {
    let mut set = set(0, &["a.osu", "a.mp3", "a.png"]);
    set.files[1].1 = format!("../{}", "0".repeat(61));
    set.files[2].1.pop();
    let bytes = Store { sets: vec![set.clone()], ..Store::default() }.database();
    assert_eq!(files(&bytes, 0), Ok(Some(set.files[..1].to_vec())));
}

#[test]
fn an_old_database_needs_no_collections_and_another_programs_is_refused() {
    let store = Store { sets: vec![set(0, &["a.osu"])], ..Store::default() };
    let without = |name: &str| {
        let tables: Vec<_> = store.tables().into_iter().filter(|table| table.name != name).collect();
        read(&realm(&tables, store.shape)).map(|contents| contents.sets.len())
    };
    assert_eq!(without("class_BeatmapCollection"), Ok(1));
    assert_eq!(without("class_BeatmapSet"), Err(Fault::Missing("table class_BeatmapSet".into())));
}
