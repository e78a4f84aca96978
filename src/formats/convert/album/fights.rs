//! An album's boss fights. Charters need not script them: the boss comes when it is needed, and stays.

use crate::base::time::{SongTime, Span};
use crate::engine::chart::{BossFight, Chart};
use crate::formats::convert::bosses::{LONGEST_ENTRANCE, SHORTEST_ENTRANCE};
use crate::formats::muse_dash::{Album, BossCue, Enemy};

/// A fight does not cover its own end, so that comes this long after its last object.
const JUST_AFTER: Span = Span::from_ms(1);

/// In the order in which they count at one time.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    Enters,
    Acts { until: SongTime },
    KnockedOff,
    Leaves,
}

/// They are in order, and none overlaps another. `chart` has its objects and timing.
pub(super) fn of(album: &Album, chart: &Chart) -> Vec<BossFight> {
    let entrance =
        |time| Span::from_ms(chart.timing_at(time).bar().ms()).clamp(SHORTEST_ENTRANCE, LONGEST_ENTRANCE);
    let (mut fights, mut open) = (Vec::<BossFight>::new(), None::<BossFight>);
    for (now, step) in script(album, chart.end()) {
        let free = fights.last().map_or(SongTime::DAWN, |last| last.end);
        match step {
            // Until it leaves, a fight's `end` is the earliest that it may have.
            Step::Enters if open.is_none() => {
                let enter = now.max(free);
                open = Some(BossFight { enter, time: enter + entrance(now), end: enter });
            }
            Step::Enters => {}
            // It belongs to the fight that has just ended.
            Step::Acts { .. } if now < free => {}
            Step::Acts { until } => {
                let fight = open.get_or_insert(BossFight {
                    enter: free.max(now - entrance(now)),
                    time: now,
                    end: now,
                });
                (fight.time, fight.end) = (fight.time.min(now), fight.end.max(until + JUST_AFTER));
            }
            Step::KnockedOff | Step::Leaves => fights.extend(open.take().and_then(|fight| {
                let end = fight.end.max(now);
                (end > fight.enter).then_some(BossFight { time: fight.time.min(end), end, ..fight })
            })),
        }
    }
    fights
}

fn script(album: &Album, chart_end: SongTime) -> Vec<(SongTime, Step)> {
    let step = |what| if what == BossCue::Enters { Step::Enters } else { Step::Leaves };
    let mut steps: Vec<_> = album.cues.iter().map(|cue| (cue.time, step(cue.what))).collect();
    for note in album.notes.iter().filter(|note| note.enemy.needs_boss()) {
        steps.push((note.time, Step::Acts { until: note.end }));
        if note.enemy == (Enemy::BossMasher { is_final: true }) {
            steps.push((note.end, Step::KnockedOff));
        }
    }
    steps.retain(|&(time, _)| time <= chart_end);
    steps.push((chart_end + JUST_AFTER, Step::Leaves));
    steps.sort();
    steps
}
