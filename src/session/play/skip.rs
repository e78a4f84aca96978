//! The waits of a play that a key can cut short. A skip is only a seek, so it changes no result.

use crate::base::time::{SongTime, Span};
use crate::engine::referee::Referee;

/// A shorter wait is not worth a key.
const SKIPPABLE: Span = Span::from_ms(3000);
/// A shorter rest is part of the song.
const LONG_BREAK: Span = Span::from_ms(10_000);
/// So that a press that was meant for the last object's moment skips nothing.
const SETTLING: Span = Span::from_ms(1000);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Skip {
    Intro { to: SongTime },
    Break { to: SongTime },
    Outro,
}

/// The stretches in which there is nothing to press, sorted.
pub(crate) struct Waits {
    first: Option<SongTime>,
    breaks: Vec<[SongTime; 2]>,
    settled: SongTime,
}

impl Waits {
    /// What Arcade adds counts as the chart's own objects do, so that no skip passes a pickup or a wormhole.
    pub fn of(referee: &Referee) -> Self {
        let objects = referee.field().chart().objects().iter().map(|object| [object.time, object.end()]);
        let fights = referee.arcade().into_iter().flat_map(|arcade| &arcade.run().plan.fights);
        let wormholes = fights.filter_map(|fight| fight.wormhole).map(|wormhole| [wormhole.time; 2]);
        let mut busy: Vec<_> = objects.chain(wormholes).collect();
        busy.sort_unstable();
        let (first, mut breaks) = (busy.first().map(|&[time, _]| time), Vec::new());
        let mut busy_until = first.unwrap_or(SongTime::ZERO);
        for [time, end] in busy {
            breaks.extend((time - busy_until >= LONG_BREAK).then_some([busy_until, time]));
            busy_until = busy_until.max(end);
        }
        Self { first, breaks, settled: referee.end() }
    }

    /// What can be skipped at `now`, in a play that lasts until `end`. It leaves `run_up` before the next object.
    pub fn skip_at(&self, now: SongTime, run_up: Span, end: SongTime) -> Option<Skip> {
        let is_worth_it = |to: &SongTime| now + SKIPPABLE < *to;
        let landing = |next: SongTime| Some(next - run_up).filter(is_worth_it);
        if now > self.settled + SETTLING {
            return is_worth_it(&end).then_some(Skip::Outro);
        }
        let begun = self.breaks.partition_point(|&[from, _]| from + SETTLING < now);
        match self.breaks[..begun].last() {
            Some(&[_, next]) => landing(next).map(|to| Skip::Break { to }),
            None => landing(self.first?).map(|to| Skip::Intro { to }),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::engine::chart::Chart;
    use crate::engine::rules::Rules;

    const RUN_UP: Span = Span::from_ms(2500);

    fn referee(rest: &str, modifiers: &str) -> Referee {
        let chart = Chart::from_json(&format!(r#"{{"format": "beatlane-chart", "version": 1, {rest}}}"#));
        Referee::new(Arc::new(chart.unwrap()), Rules::new(modifiers.parse().unwrap()))
    }

    #[test]
    fn an_intro_a_long_break_and_an_outro_can_be_skipped_and_a_held_sheet_or_a_short_rest_cannot() {
        let objects = r#""objects": [{"kind": "note_sheet", "lane": "air", "time": 20000, "end": 50000},
            {"kind": "minion", "lane": "ground", "time": 21000}, {"kind": "saw_blade", "lane": "air", "time": 59000},
            {"kind": "minion", "lane": "air", "time": 90000}]"#;
        let (waits, at) = (Waits::of(&referee(objects, "")), SongTime::from_ms);
        let skip = |now| waits.skip_at(at(now), RUN_UP, at(120_000));
        assert_eq!(skip(-500), Some(Skip::Intro { to: at(17_500) }));
        assert_eq!(skip(61_000), Some(Skip::Break { to: at(87_500) }));
        assert_eq!(skip(92_000), Some(Skip::Outro));
        for now in [15_000, 25_000, 52_000, 59_500, 85_000, 90_500, 118_000] {
            assert_eq!(skip(now), None, "at {now}");
        }
    }

    #[test]
    fn no_skip_passes_what_arcade_adds() {
        let fight = r#""bosses": [{"enter": 0, "time": 2000, "end": 9000}], "objects": [
            {"kind": "minion", "lane": "air", "time": 3000}, {"kind": "minion", "lane": "air", "time": 90000}]"#;
        let referee = referee(fight, "arcade");
        let wormhole = referee.arcade().unwrap().run().plan.fights[0].wormhole.unwrap().time;
        let things = referee.field().chart().objects().iter().map(|object| object.time).chain([wormhole]);
        let (things, waits): (Vec<_>, _) = (things.collect(), Waits::of(&referee));
        for now in (0..900).map(|step| SongTime::from_ms(100 * step)) {
            if let Some(Skip::Intro { to } | Skip::Break { to }) = waits.skip_at(now, RUN_UP, SongTime::DUSK)
            {
                assert!(things.iter().all(|thing| !(now..to + RUN_UP).contains(thing)), "at {now:?}");
            }
        }
    }
}
