//! The live leaderboard. A rival is just a stream of inputs, judged beside the player's.

use std::cmp::Reverse;
use std::sync::Arc;

use super::Playback;
use crate::base::time::SongTime;
use crate::engine::autoplay::bot::Skill;
use crate::engine::chart::Chart;
use crate::engine::referee::Referee;
use crate::engine::replay::Replay;
use crate::engine::rules::Rules;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RivalKind {
    OwnReplay,
    Friend,
    Bot,
}

pub(crate) struct Rival {
    pub name: String,
    pub kind: RivalKind,
    pub playback: Playback,
}

impl Rival {
    /// It plays the replay's own chart by its own rules, so it reaches exactly its stored score.
    pub fn replay(name: String, kind: RivalKind, replay: Replay) -> Self {
        Self { name, kind, playback: Playback::new(replay.chart, replay.rules, replay.inputs) }
    }

    pub fn bot(chart: &Arc<Chart>, rules: &Rules, skill: Skill, number: u64) -> Self {
        let playback =
            Playback::new(Arc::clone(chart), rules.clone(), Referee::bot(chart, rules, skill, number));
        Self { name: format!("{} bot {number}", skill.name()), kind: RivalKind::Bot, playback }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Row {
    /// An index into the rivals, or none for the player.
    pub rival: Option<usize>,
    pub score: u64,
    /// Its score is an earlier one, since its inputs are late.
    pub is_waiting: bool,
}

#[derive(Default)]
pub(crate) struct Leaderboard {
    pub rivals: Vec<Rival>,
}

impl Leaderboard {
    /// With the player, four rows.
    pub const MAX_RIVALS: usize = 3;

    /// Everyone's score at `time`, best first. The player has to pass a rival, not just draw level.
    pub fn rows_at(&mut self, time: SongTime, player: &Referee) -> Vec<Row> {
        let row = |rival, referee: &Referee, is_waiting| Row {
            rival,
            score: referee.rules().scaled_score(referee.standing().points),
            is_waiting,
        };
        let mut rows = Vec::new();
        for (index, rival) in self.rivals.iter_mut().enumerate() {
            rival.playback.follow(time);
            rows.push(row(Some(index), rival.playback.referee(), rival.playback.is_waiting()));
        }
        rows.push(row(None, player, false));
        rows.sort_by_key(|row| Reverse(row.score));
        rows
    }
}
