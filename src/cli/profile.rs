//! `beatlane profile`.

use serde_json::{Map, Value, json};

use super::{Status, import};
use crate::base::diagnostic::Problem;
use crate::base::time::Span;
use crate::base::{console, escape, wall_clock};
use crate::engine::chart::difficulty_label;
use crate::engine::judge::Lamp;
use crate::store::career::{Career, Journeys, Next, STAR_BANDS, TopPlay};
use crate::store::choices::Choices;
use crate::store::home::Home;
use crate::store::library::Entry;

const EXAMPLES: &str = "\
Examples:
  beatlane profile
  beatlane profile --name Robin
  beatlane profile --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Print it as JSON
    #[arg(long)]
    json: bool,
    /// Set the name under which your scores are sent to friends
    #[arg(long, value_name = "NAME")]
    name: Option<String>,
}

pub(super) fn run(args: Args) -> Result<Status, Problem> {
    let home = Home::locate()?;
    if let Some(name) = &args.name {
        Choices::update(&home.choices(), |choices| choices.set_name(name))?;
    }
    let (library, scores) = import::scanned(&home)?;
    let (career, today) = (Career::of(&scores), wall_clock::local_date(wall_clock::seconds_now()));
    let (name, next) =
        (library.choices.shown_name(), Next::on(&today, career.rating, library.catalog(), &scores));
    if args.json {
        console::print_json(&record(name, &career, &next, &today))?;
    } else {
        console::print(&text(name, &career, &next))?;
    }
    Ok(Status::Fine)
}

fn hundredths(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}

fn milliseconds(span: Span) -> f64 {
    hundredths(span.secs_f64() * 1e3)
}

fn record(name: &str, career: &Career, next: &Next, today: &str) -> Value {
    let top = career.top.iter().map(|TopPlay { score, worth, adds }| {
        json!({
            "title": score.title, "artist": score.artist, "difficulty": score.difficulty, "level": score.level,
            "source_hash": score.source_hash, "modifiers": score.modifiers, "rate": score.rate,
            "stars": score.figures.proven_stars, "accuracy": score.result.accuracy, "score": score.result.score,
            "lamp": score.result.lamp(), "worth": hundredths(*worth), "adds": hundredths(*adds),
            "played_at": wall_clock::utc_text(score.played_at), "replay": score.replay.to_string_lossy(),
        })
    });
    let lamps = career.lamps.iter().enumerate().map(|(stars, counts)| {
        let counts =
            Lamp::ALL.iter().zip(counts).map(|(lamp, &count)| (lamp.name().to_owned(), json!(count)));
        [("stars".to_owned(), json!(stars))].into_iter().chain(counts).collect::<Map<_, _>>()
    });
    let history = career.history.iter();
    let history =
        history.map(|&(at, rating)| json!({"played_at": wall_clock::utc_text(at), "rating": rating}));
    let leans = career.leans.iter();
    let leans = leans
        .map(|&(at, lean)| json!({"played_at": wall_clock::utc_text(at), "error_ms": milliseconds(lean)}));
    let song = |entry: &Entry| {
        json!({
            "title": &*entry.title, "artist": &*entry.artist, "difficulty": &*entry.difficulty,
            "level": entry.level, "stars": entry.stars, "source_hash": entry.hash,
        })
    };
    let daily = next.daily.as_ref().map(|entry| {
        let mut daily = song(entry);
        (daily["date"], daily["cleared"]) = (today.into(), next.is_daily_cleared.into());
        daily
    });
    let Journeys { begun, completed, best } = &career.journeys;
    let best = best.as_ref().map(|stage| {
        let played_at = wall_clock::utc_text(stage.played_at);
        json!({"score": stage.result.score, "songs": Journeys::songs_done(stage), "played_at": played_at})
    });
    json!({
        "name": name,
        "rating": career.rating,
        "plays": career.plays,
        "time_played_ms": career.time_played.ms(),
        "drift_ms": career.drift().map(milliseconds),
        "journeys": {"begun": begun, "completed": completed, "best": best},
        "daily": daily,
        "suggestions": next.suggestions.iter().map(song).collect::<Vec<_>>(),
        "top_plays": top.collect::<Vec<_>>(),
        "lamps": lamps.collect::<Vec<_>>(),
        "rating_history": history.collect::<Vec<_>>(),
        "drift_history": leans.collect::<Vec<_>>(),
    })
}

fn text(name: &str, career: &Career, next: &Next) -> String {
    let song = |entry: &Entry| {
        let difficulty = difficulty_label(&entry.difficulty, entry.level);
        format!("{} - {} [{difficulty}], {:.2} stars", entry.artist, entry.title, entry.stars)
    };
    let Journeys { begun, completed, best } = &career.journeys;
    let mut lines = vec![
        format!("name      {name}"),
        format!("rating    {:.2}", career.rating),
        format!("played    {}, {}", console::count(career.plays, "play"), career.time_played_text()),
    ];
    lines.extend(
        career.drift().map(|drift| format!("timing    {:+.1} ms, where late is +", milliseconds(drift))),
    );
    lines.extend(best.as_ref().map(|best| {
        format!("journeys  {completed} of {begun} completed, and the best scored {}", best.result.score)
    }));
    let cleared = if next.is_daily_cleared { " (cleared)" } else { "" };
    lines.extend(next.daily.as_ref().map(|entry| format!("today     {}{cleared}", song(entry))));
    lines.extend(next.suggestions.iter().map(|entry| format!("try       {}", song(entry))));
    if !career.top.is_empty() {
        lines.extend([String::new(), "worth  stars  accuracy  top play".into()]);
    }
    lines.extend(career.top.iter().map(|TopPlay { score, worth, .. }| {
        let (stars, percent) = (score.figures.proven_stars, score.result.accuracy * 100.0);
        let play = format!("{} - {} [{}]", score.artist, score.title, score.difficulty_label());
        format!("{worth:5.2}  {stars:5.2}  {percent:7.2}%  {play}")
    }));
    let bands: Vec<_> =
        career.lamps.iter().enumerate().filter(|(_, counts)| counts.iter().any(|&n| n > 0)).collect();
    if !bands.is_empty() {
        lines.extend([
            String::new(),
            format!("stars{}", Lamp::ALL.map(|lamp| format!("{:>13}", lamp.name())).concat()),
        ]);
    }
    lines.extend(bands.into_iter().map(|(stars, counts)| {
        let band = format!("{stars}{}", if stars + 1 == STAR_BANDS { "+" } else { "" });
        format!("{band:5}{}", counts.map(|count| format!("{count:13}")).concat())
    }));
    lines.iter().map(|line| format!("{}\n", escape::terminal(line))).collect()
}
