//! Where two charts differ.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::{Chart, Object};
use crate::base::time::SongTime;

/// One time at which they do, with what each has there in words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Change {
    pub time: SongTime,
    pub editor_time: String,
    pub change: Effect,
    pub was: Vec<String>,
    pub now: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Effect {
    Added,
    Removed,
    Changed,
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list =
            |labels: &[String]| if labels.is_empty() { "nothing".into() } else { labels.join(" and ") };
        write!(f, "{}  was {}, is now {}", self.editor_time, list(&self.was), list(&self.now))
    }
}

/// Where the judge would read something else.
pub(crate) fn as_judged(old: &Chart, new: &Chart) -> Vec<Change> {
    between(
        [old, new].map(|chart| chart.objects().iter().map(|object| (object.time, object.label())).collect()),
    )
}

/// Also where only the look differs, or a fight or the tempo. What stays at such a time is not named.
pub(crate) fn as_seen(old: &Chart, new: &Chart) -> Vec<Change> {
    let all = |chart: &Chart| {
        let objects = chart.objects().iter().map(|object| (object.time, Object::name(object)));
        let fights = chart.bosses.iter().map(|boss| {
            (
                boss.time,
                format!(
                    "boss fight until {}, entering at {}",
                    boss.end.editor_form(),
                    boss.enter.editor_form()
                ),
            )
        });
        let tempos = chart.timing.iter().map(|point| {
            (point.time, format!("tempo of {:.4} BPM in {}", 60.0 / point.beat().secs_f64(), point.meter))
        });
        objects
            .chain(fights)
            .chain(tempos)
            .chain(chart.flashes.iter().map(|&time| (time, "flash".into())))
            .collect()
    };
    let without_shared = |Change { time, mut was, mut now, .. }: Change| {
        was.retain(|label| {
            now.iter().position(|other| other == label).map(|place| now.remove(place)).is_none()
        });
        (was.len() + now.len() > 0).then(|| change(time, [was, now]))
    };
    between([old, new].map(all)).into_iter().filter_map(without_shared).collect()
}

fn between(sides: [Vec<(SongTime, String)>; 2]) -> Vec<Change> {
    let mut instants = BTreeMap::<SongTime, [Vec<String>; 2]>::new();
    for (side, labels) in sides.into_iter().enumerate() {
        labels.into_iter().for_each(|(time, label)| instants.entry(time).or_default()[side].push(label));
    }
    instants.into_iter().filter(|(_, [was, now])| was != now).map(|(time, both)| change(time, both)).collect()
}

fn change(time: SongTime, [was, now]: [Vec<String>; 2]) -> Change {
    let change = match (was.is_empty(), now.is_empty()) {
        (true, _) => Effect::Added,
        (_, true) => Effect::Removed,
        _ => Effect::Changed,
    };
    Change { time, editor_time: time.editor_form(), change, was, now }
}
