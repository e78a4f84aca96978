//! Finding a song and setting it up: the search field, filters, orders, long sets and the rate.

use crate::desktop::{Desktop, Game};
use crate::menus::{SETTINGS, at_song_select, click, press, quit};
use crate::samples::{osu, zip};

fn with_sets(desktop: &Desktop, sets: &[(&str, Vec<String>)]) -> Game {
    for (name, maps) in sets {
        let names: Vec<_> = (0..maps.len()).map(|number| format!("{number}.osu")).collect();
        let entries: Vec<_> = names.iter().zip(maps).map(|(name, map)| (&**name, map.as_bytes())).collect();
        desktop.sandbox.write(name, zip(&entries));
        desktop.sandbox.run(&["import", name]).exits(0);
    }
    at_song_select(desktop, &[])
}

#[test]
fn the_search_has_a_caret_a_selection_words_and_the_clipboard() {
    let desktop = Desktop::start();
    let _game = at_song_select(&desktop, &[]);
    press(&desktop, "p o a r", "Song select: no song");
    press(&desktop, "Left Left l", "Song select: Polar Rush [Easy]");
    press(&desktop, "End space q q", "no song");
    press(&desktop, "ctrl+BackSpace", "Polar Rush");
    press(&desktop, "ctrl+a ctrl+x n e o n", "Neon Overdrive");
    press(&desktop, "shift+Home ctrl+v", "Polar Rush");
    press(&desktop, "Home shift+Right shift+Right shift+Right Delete Delete Delete t i d e", "Tidepool");
    click(&desktop, 1040, 43);
    press(&desktop, "x", "no song");
    // Past the end of the text, the arrows are the difficulties' again.
    press(&desktop, "BackSpace Right Right", "Tidepool [Hard]");
    press(&desktop, "Left", "Tidepool [Normal]");
}

#[test]
fn filters_and_orders_need_no_typing() {
    let desktop = Desktop::start();
    let taiko = osu("Drums", "Oni", 120, 3).replace("[General]\n", "[General]\nMode: 1\n");
    let game = with_sets(&desktop, &[("drums.osz", vec![taiko])]);
    press(&desktop, "d r u m Return", "Results");
    quit(&desktop, game);

    let game = desktop.launch(&[""; 0]);
    desktop.wait_for_title("Song select: Drums");
    press(&desktop, "F7", "Filter: 6 songs");
    press(&desktop, "Down Down Left", "Filter: 1 songs (Taiko)");
    press(&desktop, "Right Down Right", "Filter: 5 songs (Not played)");
    press(&desktop, "Right", "Filter: 1 songs (Played)");
    press(&desktop, "Down Down Down Return", "Filter: 6 songs");
    press(&desktop, "Down Right Right Right Right Right Right", "(★ 3+)");
    let listed = desktop.sandbox.run(&["list", "stars>=3", "--json"]).json();
    let first = format!(
        "Song select: {} [{}]",
        listed[0]["title"].as_str().unwrap(),
        listed[0]["difficulty"].as_str().unwrap()
    );
    press(&desktop, "Escape Home", &first);

    // The filter's button, its last row and the list; then the order's button and "Last played".
    for (x, y, title) in [
        (1110, 91, "Filter"),
        (444, 480, "Filter: 6 songs"),
        (1000, 400, "Song select"),
        (1210, 91, "Sort by"),
        (444, 480, "Song select"),
    ] {
        click(&desktop, x, y);
        desktop.wait_for_title(title);
    }
    press(&desktop, "End", "Tidepool");
    press(&desktop, "Home", "Song select: Drums");
    press(&desktop, "F4 Up Up Up Up Up Up Return End Home Down", "First Steps");
    quit(&desktop, game);
    assert!(desktop.sandbox.read(SETTINGS).contains("sort = \"title\""));
}

#[test]
fn a_long_set_has_a_list_of_its_difficulties() {
    let desktop = Desktop::start();
    let map = |number: u32| {
        osu(
            "Atlas",
            &format!("The same long name for all of them, part {number}"),
            100 + 10 * number,
            8 + number,
        )
    };
    let _game = with_sets(&desktop, &[("atlas.osz", (1..=34).map(map).collect())]);
    let listed = desktop.sandbox.run(&["list", "atlas", "--json"]).json();
    let name = |place: usize| format!("Atlas [{}]", listed[place]["difficulty"].as_str().unwrap());
    press(&desktop, "Home", &name(0));
    press(&desktop, "F9 End", &format!("Difficulties: {}", name(33)));
    press(&desktop, "Up Return", &format!("Song select: {}", name(32)));
    click(&desktop, 636, 434);
    desktop.wait_for_title("Difficulties");
    press(&desktop, "Home Next", &name(12));
}

#[test]
fn a_rate_is_chosen_played_kept_and_ranked_apart() {
    let desktop = Desktop::start();
    let game = with_sets(&desktop, &[("brisk.osz", vec![osu("Brisk", "Easy", 120, 3)])]);
    press(&desktop, "Home F1 Down Return", "[half-time] with default at 1.00×");
    press(&desktop, "Up Up Right Return", "[] with default at 0.80×");
    press(&desktop, "Escape ctrl+Up ctrl+Up ctrl+Up ctrl+Up ctrl+Up", "Brisk [Easy] (1.05×)");
    click(&desktop, 144, 148);
    desktop.wait_for_title("(1.10×)");
    press(&desktop, "Return", "Brisk [Easy] at 1.10×");
    desktop.wait_for_title("Results");
    quit(&desktop, game);
    assert!(desktop.sandbox.read(SETTINGS).contains("keep_pitch = false"));
    assert_eq!(desktop.sandbox.run(&["scores", "--json"]).json()[0]["rate"], 1.1);

    let _game = desktop.launch(&[""; 0]);
    desktop.wait_for_title("(1.10×)");
    press(&desktop, "Tab", "by You");
    press(&desktop, "Escape ctrl+Down Tab", "no score");
}
