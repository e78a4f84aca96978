//! Reads a beatmap, converts it, and judges a play of it: `cargo run --example score -- MAP.osu [INPUTS.csv]`.
//! With no input file it judges autoplay.

use std::error::Error;
use std::{env, fs};

use beatlane::{Beatmap, PlayResult, Rules};

fn score(map: &str, inputs: Option<&str>) -> Result<PlayResult, Box<dyn Error>> {
    let chart = beatlane::convert(&Beatmap::parse(&fs::read(map)?)?);
    let rules = Rules::default();
    let inputs = match inputs {
        Some(file) => beatlane::inputs_from_csv(&fs::read_to_string(file)?, rules.ruleset())?.0,
        None => beatlane::autoplay(&chart, &rules),
    };
    Ok(beatlane::judge(&chart, &rules, &inputs).result().clone())
}

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = env::args().collect();
    let result = score(args.get(1).ok_or("name a .osu file")?, args.get(2).map(String::as_str))?;
    println!("{} points, grade {}", result.score, result.grade.name());
    Ok(())
}

#[test]
fn autoplay_scores_ss_on_a_bundled_map() {
    assert_eq!(score("beatmaps/tidepool/normal.osu", None).unwrap().grade, beatlane::Grade::SS);
}
