//! osu!lazer's data folder and osu!stable's collections, through `import` and `list`.

#[path = "../support/lazer.rs"]
mod store;

use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

use serde_json::json;
use store::{Store, collection_db, md5};

use crate::support::{Sandbox, repo};

fn map() -> Vec<u8> {
    let text = fs::read_to_string(repo("beatmaps/tidepool/easy.osu")).unwrap();
    text.replace("Tidepool", "Stored").into()
}

fn store(sandbox: &Sandbox, folder: &str) -> Store {
    let mut store = Store::at(sandbox.path(folder));
    store.add(&[("Stored [Easy].osu", &map())]);
    store.collections.push(("Warm \u{1b}up".into(), vec![md5(map())]));
    store.commit();
    store
}

fn times_below(sandbox: &Sandbox, folder: &str) -> Vec<(PathBuf, SystemTime)> {
    let entries = walkdir::WalkDir::new(sandbox.path(folder)).sort_by_file_name().into_iter().flatten();
    entries.map(|entry| (entry.path().into(), entry.metadata().unwrap().modified().unwrap())).collect()
}

#[test]
fn the_data_folder_is_read_in_place_while_lazer_holds_it_and_is_left_untouched() {
    let sandbox = Sandbox::new();
    store(&sandbox, "osu");
    let lock = fs::File::open(sandbox.write("osu/client.realm.lock", "")).unwrap();
    lock.lock().unwrap();
    let before = times_below(&sandbox, "osu");

    let added = sandbox.run(&["import", "osu"]).exits(0);
    assert!(added.stdout.contains("1 set and 1 collection") && added.stderr.is_empty(), "{added:?}");
    let row = sandbox.run(&["list", "collection=Warm", "--json"]).json()[0].take();
    assert_eq!((&row["file"], &row["collections"]), (&json!("Stored [Easy].osu"), &json!(["Warm \u{1b}up"])));
    let chart = sandbox.run(&["convert", row["location"].as_str().unwrap()]).json();
    assert_eq!(chart["song"]["source_hash"], row["source_hash"]);
    assert!(sandbox.run(&["list", "--collections"]).exits(0).stdout.ends_with(" 1  Warm \u{fffd}up\n"));
    assert_eq!(times_below(&sandbox, "osu"), before);
}

#[test]
fn a_moved_library_its_database_and_a_folder_above_it_all_lead_to_its_maps() {
    for named in ["osu", "disk/osu/client.realm", "disk"] {
        let sandbox = Sandbox::new();
        let moved = store(&sandbox, "disk/osu").folder;
        sandbox.write("osu/storage.ini", format!("\u{feff}FullPath = {}\r\n", moved.display()));
        sandbox.run(&["import", named]).exits(0);
        assert_eq!(sandbox.run(&["list", "stored", "--json"]).json()[0]["title"], "Stored", "{named}");
    }
}

#[test]
fn what_cannot_be_read_is_refused_with_the_way_to_export() {
    let sandbox = Sandbox::new();
    let mut store = store(&sandbox, "osu");
    let whole = store.database();
    store.shape.format = 25;
    for (bytes, cause) in
        [(&store.database()[..], "format 25"), (&whole[..200], "damaged"), (b"", "no Realm")]
    {
        sandbox.write("osu/client.realm", bytes);
        sandbox.run(&["import", "osu"]).refuses(&["client.realm", cause, "Export"]);
    }
}

#[test]
fn a_collection_db_is_imported_by_itself() {
    let sandbox = Sandbox::new();
    sandbox.write("maps/a.osu", map());
    sandbox.write("old/copy.db", collection_db(&[("Mine".into(), vec![md5(map()), md5("absent")])]));
    sandbox.write("old/osu!.db", "something else");
    sandbox.run(&["import", "maps", "old/copy.db", "old/osu!.db"]).refuses(&["osu!.db", "no collection.db"]);
    let listed = sandbox.run(&["list", "--collections", "--json"]).json();
    assert_eq!(listed, json!([{"name": "Mine", "difficulties": 1}]));
}
