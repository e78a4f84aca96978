use std::io::Cursor;

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;

use super::*;
use crate::testing::lazer::realm::{self as written, Column, Shape, realm};
use crate::testing::{any_damage, any_realm_shape, cases, check};

fn table(keys: Vec<Key>, columns: Vec<(&'static str, Column)>) -> written::Table {
    written::Table { name: "things", keys, columns }
}

/// Reads the columns that `like` has, and gives the names of those that differ from it.
fn differences(bytes: &[u8], like: &written::Table) -> Result<Vec<&'static str>, Fault> {
    fn all<T: Clone>(values: &[T]) -> Vec<Option<T>> {
        values.iter().cloned().map(Some).collect()
    }
    let mut realm = Realm::open(Cursor::new(bytes))?;
    let (table, owned) = (&realm.table(like.name)?, |text: &str| Some(text.to_owned()));
    let mut different = Vec::from_iter((table.keys() != like.keys).then_some("keys"));
    for (name, column) in &like.columns {
        let is_same = match column {
            Column::Texts(texts) => realm.texts(table, name, owned)? == *texts,
            Column::Bools(bools) => realm.bools(table, name)? == all(bools),
            Column::Times(times) => realm.times(table, name)? == *times,
            Column::Links(links) => realm.links(table, name)? == *links,
            Column::LinkLists(lists) => realm.link_lists(table, name)? == all(lists),
            Column::TextLists(lists) => realm.text_lists(table, name, owned)? == all(lists),
        };
        different.extend((!is_same).then_some(*name));
    }
    Ok(different)
}

fn any_table() -> impl Strategy<Value = written::Table> {
    let sizes = (0..30_usize, prop::sample::select(&[1, 7, 40, 90][..]), 0..40_u32);
    sizes.prop_flat_map(|(rows, longest, bits)| {
        let text =
            option::of(vec(b' '..b'~', 0..longest).prop_map(|bytes| String::from_utf8(bytes).unwrap()));
        let key = 0..1_u64 << bits;
        let columns = (
            vec(text.clone(), rows).prop_map(Column::Texts),
            vec(any::<bool>(), rows).prop_map(Column::Bools),
            vec(option::of(-1_i64 << bits..1 << bits), rows).prop_map(Column::Times),
            vec(option::of(key.clone()), rows).prop_map(Column::Links),
            vec(vec(key.clone(), 0..12), rows).prop_map(Column::LinkLists),
            vec(vec(text, 0..5), rows).prop_map(Column::TextLists),
        );
        (vec(key, rows), columns).prop_map(|(gaps, (a, b, c, d, e, f))| {
            let keys = gaps.iter().scan(0, |next, gap| Some(std::mem::replace(next, *next + gap + 1) + gap));
            table(keys.collect(), vec![("a", a), ("b", b), ("c", c), ("d", d), ("e", e), ("f", f)])
        })
    })
}

#[test]
fn every_column_is_read_as_written_in_any_shape() {
    check(150, (any_table(), any_realm_shape()), |(table, shape)| {
        assert_eq!(differences(&realm(std::slice::from_ref(&table), shape), &table), Ok(vec![]));
    });
}

#[test]
fn chosen_rows_are_those_of_the_whole_table() {
    check(100, (any_table(), any_realm_shape(), any::<u32>()), |(table, shape, choice)| {
        let mut realm = Realm::open(Cursor::new(realm(std::slice::from_ref(&table), shape))).unwrap();
        let rows: Vec<_> = (0..table.keys.len()).filter(|row| choice >> row & 1 == 1).collect();
        let keys: Vec<_> = rows.iter().map(|&row| table.keys[row]).collect();
        let asked = keys.iter().rev().chain(&keys).copied().chain([1 << 60]);
        let (whole, part) = (realm.table(table.name).unwrap(), realm.rows(table.name, asked).unwrap());
        assert_eq!(part.keys(), keys);
        let mut values = |table| {
            let texts = realm.texts(table, "a", |text| Some(text.to_owned())).unwrap().into_iter();
            Vec::from_iter(
                texts.zip(realm.links(table, "d").unwrap()).zip(realm.link_lists(table, "e").unwrap()),
            )
        };
        let all = values(&whole);
        assert_eq!(values(&part), Vec::from_iter(rows.iter().map(|&row| all[row].clone())));
    });
}

#[test]
fn damage_gives_a_fault_or_values_and_what_is_cut_off_is_missed() {
    check(cases(300), (any_table(), any_realm_shape(), any_damage()), |(table, shape, damage)| {
        let whole = realm(std::slice::from_ref(&table), shape);
        let bytes = damage.done_to(whole.clone());
        let outcome = differences(&bytes, &table);
        // The top is written last.
        assert!(outcome.is_err() || bytes.len() + 8 > whole.len() || bytes[..24] != whole[..24]);
    });
}

#[test]
fn a_large_table_and_long_lists_are_read_in_realms_own_shape() {
    // 256 full clusters fill one inner node, and 1,000 items one leaf.
    let rows = 256 * 256 + 300;
    let mut lists = vec![Vec::new(); rows];
    (lists[7], lists[rows - 1]) = ((0..1001).collect(), (0..25_000).rev().collect());
    let names = (0..rows).map(|row| Some(row.to_string())).collect();
    let table =
        table((0..rows as Key).collect(), vec![("a", Column::LinkLists(lists)), ("b", Column::Texts(names))]);
    assert_eq!(differences(&realm(std::slice::from_ref(&table), Shape::default()), &table), Ok(vec![]));
}

#[test]
fn other_files_formats_and_columns_are_told_apart() {
    let bools = table(vec![4], vec![("a", Column::Bools(vec![true]))]);
    let in_format = |format| realm(std::slice::from_ref(&bools), Shape { format, ..Shape::default() });
    assert_eq!(differences(b"", &bools), Err(Fault::Foreign));
    assert_eq!(differences(&[7; 4096], &bools), Err(Fault::Foreign));
    assert_eq!(differences(&in_format(9), &bools), Err(Fault::Format(9)));
    assert_eq!(differences(&in_format(25), &bools), Err(Fault::Format(25)));
    let texts = table(vec![4], vec![("a", Column::Texts(vec![None]))]);
    assert_eq!(differences(&in_format(24), &texts), Err(Fault::Missing("column a".into())));
}

#[test]
fn nodes_that_are_shared_or_hold_themselves_end_the_reading() {
    let inner = |child: u64| {
        let parts = [1].into_iter().chain([child; 200]).chain([1]).flat_map(u64::to_le_bytes);
        b"AAAA\xc7\0\0\xca".iter().copied().chain(parts).collect::<Vec<_>>()
    };
    let list = |bytes: Vec<u8>, root| {
        Nodes::new(Cursor::new(bytes))
            .unwrap()
            .list(root, &mut |_, leaf| Ok(vec![0; leaf.count]))
            .map(|list| list.len())
    };
    assert_eq!(list([vec![0; 8], inner(8)].concat(), 8), Err(Fault::Damaged("a list in it has no end")));

    // Five levels that each name the next 200 times, above a leaf of 1,000 zeros.
    let (mut bytes, mut root) = (b"\0\0\0\0\0\0\0\0AAAA\0\0\x03\xe8".to_vec(), 8);
    assert_eq!(list(bytes.clone(), root), Ok(1000));
    for _ in 0..5 {
        let child = std::mem::replace(&mut root, bytes.len() as u64);
        bytes.extend(inner(child));
    }
    assert_eq!(list(bytes, root), Err(Fault::Endless));
}
