use proptest::prelude::*;

use super::*;
use crate::engine::rules::Ruleset;
use crate::testing;

const CLEAN: &str = "time_ms,action,state\n571,air,press\n1610.25,air,release\n";

fn read(text: &str) -> String {
    inputs_to_csv(&inputs_from_csv(text, Ruleset::Arcade).unwrap().0)
}

#[test]
fn any_inputs_survive_their_file() {
    testing::check(64, testing::any_inputs(), |inputs| {
        assert_eq!(inputs_from_csv(&inputs_to_csv(&inputs), Ruleset::Classic).unwrap().0, inputs);
    });
}

#[test]
fn files_as_people_save_them_give_the_clean_result() {
    for text in [
        "1610.25,air,release\n571,air,press",
        "\u{feff}Time_ms;Action;State\r\n571;AIR;Press\r\n1610,25;Air;Release\r\n;;\r\n",
        "sep=;\nMy run, take 2;;\n\n571;air;press\n1.610,25;air;release\n",
        "571\tair\tpress\r1 610,25\tair\trelease\r",
        "\"571\",\"air\",\"press\"\n\"1,610.25\",\"air\",\"release\"\n",
        "# a \"comment\n571, air, press # first\n1610,25,air,release\n",
        "Row,State,Time (ms),Action,Remark\n1,press,571,air,early?\n2,release,1.61025E+3,air,\n",
        "Neon Fever run\nGround truth;;\ntime_ms;action;state\n571;air;press\n1610,25;air;release\n",
        "00:00:571  air  press\n1610.25 air release\n",
    ] {
        assert_eq!(read(text), CLEAN, "{text:?}");
    }
}

#[test]
fn a_bad_row_is_refused_with_its_line() {
    for (text, line, cause) in [
        ("# note\n\n571,air,press\n\n600,jump,press\n", 5, "\"jump\" is not an action"),
        ("571,air,down\n", 1, "\"down\" is not a state"),
        ("soon,air,press\n", 1, "\"soon\" is not a time"),
        ("nan,air,press\n", 1, "not a time"),
        ("571,air,press\n#N/A,air,press\n", 2, "\"#N/A\" is not a time"),
        ("#DIV/0!;air;press\n", 1, "not a time"),
        ("1,air,press # hit,\"early\n2,air,release\n", 1, "a quote runs on"),
        ("time_ms,action,state,remark\n1,air,press,\"oops\n2,air,release\n", 2, "a quote runs on"),
        ("1e99,air,press\n", 1, "out of range"),
        ("12:30,air,press\n", 1, "not a time"),
        ("571,air,press\n600,air\n", 2, "needs 3 values, and has 2"),
        ("1798209529000,air,press\n", 1, "out of range"),
        ("571;air;press\n1.234;air;release\n", 2, "may be 1.234 ms or 1234 ms"),
        ("\"1,234\",air,press\n", 1, "ambiguous"),
        ("571,rewind,press\n", 1, "Arcade"),
        ("<html>\n<body>\n", 1, "not an input file"),
    ] {
        let problem = inputs_from_csv(text, Ruleset::Classic).unwrap_err();
        assert!(problem.line == Some(line) && problem.cause.contains(cause), "{text:?}: {problem}");
    }
}

#[test]
fn another_row_settles_what_a_separator_means() {
    assert_eq!(
        read("1.234;air;press\n2000,5;air;release"),
        "time_ms,action,state\n1234,air,press\n2000.5,air,release\n"
    );
    assert_eq!(read("1.234,air,press"), "time_ms,action,state\n1.234,air,press\n");
}

#[test]
fn sorting_keeps_ties_in_order_and_stays_within_a_segment() {
    let text = "9,ground,press\n5,air,release\n5,air,press\n20,rewind,press\n3,air,press\n1,ground,press\n";
    let sorted = "5,air,release\n5,air,press\n9,ground,press\n20,rewind,press\n1,ground,press\n3,air,press\n";
    assert_eq!(read(text), format!("time_ms,action,state\n{sorted}"));
}

#[test]
fn whatever_is_read_from_junk_can_be_written_and_read_again() {
    let pieces =
        ["air", "press", "1", "000", ",", ";", ".", "\"", "#", "\n", "\r", " ", ":", "-", "é", "action"];
    testing::check(2000, prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..16), |pieces| {
        if let Ok((inputs, _)) = inputs_from_csv(&pieces.concat(), Ruleset::Classic) {
            assert_eq!(read(&inputs_to_csv(&inputs)), inputs_to_csv(&inputs));
        }
    });
}
