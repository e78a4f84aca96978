//! A player whose maps are in osu!lazer.

#[path = "../support/lazer.rs"]
mod store;

use store::{Store, md5};

use crate::desktop::Desktop;
use crate::support::repo;

/// It has too few objects to fail.
fn map(title: &str) -> String {
    format!(
        "osu file format v14\n[General]\nAudioFilename: song.ogg\n[Metadata]\nTitle:{title}\nVersion:Easy\n\
         [Events]\n0,0,\"cover.jpg\"\n[TimingPoints]\n0,500\n[HitObjects]\n0,0,1000,1,0\n0,0,40000,1,0\n"
    )
}

#[test]
fn the_first_start_finds_the_library_and_a_map_of_a_collection_plays_with_its_music() {
    let desktop = Desktop::start();
    let mut store = Store::at(desktop.sandbox.path("user/.local/share/osu"));
    let [song, cover] = ["song.ogg", "background.jpg"].map(|name| repo("beatmaps/tidepool").join(name));
    let [song, cover] = [song, cover].map(|path| std::fs::read(path).unwrap());
    store.add(&[("z.osu", map("Zircon").as_bytes()), ("Song.OGG", &song), ("cover.jpg", &cover)]);
    store.collections.push(("Gems".into(), vec![md5(map("Zircon"))]));
    store.commit();
    desktop.sandbox.write("home/settings.toml", "[audio]\nhits = 0\nmenus = 0\n");

    let game = desktop.launch(&[""; 0]);
    desktop.wait_for_title("Welcome");
    desktop.xdotool(&["key", "Down", "Down", "Return"]);
    desktop.wait_for_title("Welcome: 1 song folder");
    desktop.key("Escape");

    // A set that lazer imports meanwhile comes in by itself.
    store.add(&[("a.osu", map("Agate").as_bytes())]);
    store.commit();
    desktop.wait_for_title("Song select");
    desktop.xdotool(&["type", "agate"]);
    desktop.wait_for_title("Song select: Agate");

    desktop.xdotool(&["key", "Escape", "F7", "Up", "Up", "Left", "Escape"]);
    desktop.wait_for_title("Song select: Zircon [Easy] (Gems)");
    desktop.key("Return");
    assert!(desktop.wait_for_title("Playing").contains("Zircon"));
    desktop.listen().wait_for_sound(3000);
    assert_eq!(game.stderr(), "");
}
