//! What the profile needs to know of a play, so that it never has to read the replays.

use serde::{Deserialize, Serialize};

use crate::base::hash::sha256;
use crate::base::time::Span;
use crate::engine::chart::{Chart, Object};
use crate::engine::goals::Goals;
use crate::engine::judge::{Lamp, PlayResult};
use crate::engine::rating;
use crate::engine::referee::Referee;
use crate::engine::replay::Replay;
use crate::engine::rules::{Modifier, PlaybackRate};

/// A play with fewer timed hits than this, or that is shorter, shows too little.
pub(crate) const FEWEST_HITS: usize = 50;
pub(crate) const SHORTEST: Span = Span::from_ms(20_000);
/// How much saw blades, mini bosses and whatever was not hit can add to the stars of what was.
const MOST_UNHIT_SHARE: f64 = 1.2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Figures {
    /// Of the chart that was played, at the normal rate.
    pub stars: f64,
    /// At the rate of the play, and no more than its hits bear out.
    pub proven_stars: f64,
    /// It was slowed, thinned or rewound.
    pub is_eased: bool,
    pub is_short: bool,
    pub goals: Goals,
    /// In real time, from the first object to the last judgement.
    pub length: Span,
    /// The median error of a clear's hits, in real time. Late is positive.
    pub lean: Option<Span>,
    /// The same for every copy of a chart, however it is named or mirrored.
    pub rhythm: u64,
    /// Of a journey, from 0.
    pub stage: Option<u32>,
}

impl Figures {
    /// `referee` has judged it to its end, and come to `result`.
    pub(super) fn of(replay: &Replay, referee: &Referee, result: &PlayResult) -> Self {
        let (chart, rules, objects) = (&replay.chart, &replay.rules, referee.field().chart().objects());
        let (rate, factor) = (rules.slowest_rate(), rules.steady_rate().factor());
        let in_real_time = |span: Span| Span::from_secs_f64(span.secs_f64() / factor);
        let hits = referee.judgements().filter_map(|hit| Some((objects[hit.object], hit.error?)));
        let (hit, mut errors): (Vec<Object>, Vec<Span>) = hits.unzip();
        errors.sort_unstable();
        let busy = hit.first().zip(hit.last()).map_or(Span::ZERO, |(first, last)| last.time - first.time);
        let is_short = hit.len() < FEWEST_HITS || busy < SHORTEST;
        let of_hits = rating::stars_at(&Chart::default().with_objects(hit), rate);
        let last = referee.judgements().last().map_or(chart.start(), |last| last.time);
        let times =
            chart.objects().iter().flat_map(|object| (object.time - chart.start()).ms().to_le_bytes());
        Self {
            stars: rating::stars(chart),
            proven_stars: rating::stars_at(chart, rate)
                .min((of_hits * MOST_UNHIT_SHARE * 100.0).round() / 100.0),
            is_eased: rate < PlaybackRate::NORMAL
                || rules.modifiers().contains(Modifier::Simple)
                || result.arcade.as_ref().is_some_and(|arcade| arcade.rewinds > 0),
            is_short,
            goals: Goals::met_by(referee),
            length: in_real_time((last - chart.start()).max(Span::ZERO)),
            lean: (!is_short && result.lamp() >= Lamp::Clear).then(|| in_real_time(errors[errors.len() / 2])),
            rhythm: u64::from_le_bytes(sha256(&times.collect::<Vec<_>>()).as_chunks().0[0]),
            stage: rules.setup.carried.as_ref().map(|carried| carried.stages),
        }
    }
}
