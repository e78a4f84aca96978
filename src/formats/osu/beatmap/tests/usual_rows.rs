//! The short cut for usual rows, against the parsers that define them.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;
use crate::formats::osu::beatmap::samples::{any_source, on_disk};
use crate::testing::check;

const ROWS: &str = "osu file format v4\n[TimingPoints]\n-20,333.25,3,2,1,60,1,0\n900,-66.6666666666667,4,3,12,100,0,9\n\
    1000,400\n[HitObjects]\n1,2,300,5,9,0:0:0:0:\n1,2,400,1,2,1:2:13:140:\n1,2,450,1,0,0:0:0:0:a.wav\n1,2,470,1,0,2:3:0\n\
    64,2,500,128,0,700:2:0:0:50:\n256,192,800,12,4,900,0:3:0:0:\n1,2,1000,2,8,B|-5:9|131072:40,2,70.5,2|0|10,1:0|0:2|3:3,1:2:3:4:\n\
    1,2,2000,6,0,L|9:9,1,100,2|4\n1,2,3000,2,0,P|9:9|9:9,1,100\n1,2,4000,1,0\n// The end.\n";

/// A space at the end of a row means nothing, and keeps it off the short cut.
fn assert_same_either_way(text: &str) {
    let read =
        |text: &str| Beatmap::parse(text.as_bytes()).map(|map| Beatmap { source_hash: String::new(), ..map });
    assert_eq!(read(text), read(&text.replace("\r\n", "\n").replace('\n', " \n")));
}

#[test]
fn real_and_generated_maps_read_the_same() {
    on_disk().for_each(|(_, bytes)| assert_same_either_way(&String::from_utf8_lossy(&bytes)));
    check(100, any_source(), |text| assert_same_either_way(&text));
}

#[test]
fn rows_that_are_nearly_usual_read_the_same() {
    let put =
        select(vec!["", "0", "1", "9", "0000000", "99999", ",", ":", "|", "-", ".", "e", "B", "\n", "\r\n"]);
    check(3000, prop::collection::vec((any::<Index>(), 0..3_usize, put), 0..6), |edits| {
        let mut text = ROWS.to_owned();
        for (place, cut, put) in edits {
            let start = place.index(text.len() - cut);
            text.replace_range(start..start + cut, put);
        }
        assert_same_either_way(&text.replace("\r\n", "\n").replace('\r', "\r\n"));
    });
}
