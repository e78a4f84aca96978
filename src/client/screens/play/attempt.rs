//! One attempt at a chart, or at a stretch of it.

use std::sync::Arc;

use super::PlayRequest;
use super::player::Player;
use crate::base::time::{SongTime, Span};
use crate::client::show::Show;
use crate::engine::chart::Chart;
use crate::session::play::{self, LEAD_IN, Practice, Skip, Waits};

pub(super) struct Attempt {
    /// The whole chart, or in practice a stretch of it.
    pub chart: Arc<Chart>,
    pub player: Player,
    /// The first time at which objects come.
    pub from: SongTime,
    /// Where its lead-in starts.
    pub start: SongTime,
    /// When its score is final.
    end: SongTime,
    /// Where the map's outro ends.
    outro: Option<SongTime>,
    waits: Waits,
    /// Hits before this were made with another offset.
    pub offset_since: SongTime,
    /// Whether the music has been faded for its failure.
    pub is_faded: bool,
}

impl Attempt {
    pub fn new(
        request: &PlayRequest,
        whole_chart: &Arc<Chart>,
        practice: Option<(Practice, SongTime)>,
    ) -> Self {
        let (chart, rules, from, start) = match practice {
            Some((practice, from)) => (
                practice.stretch(whole_chart, from),
                Practice::rules(request.judged_rules()),
                from,
                from - LEAD_IN,
            ),
            None => (
                Arc::clone(whole_chart),
                request.judged_rules(),
                whole_chart.start(),
                play::start_of(whole_chart, None),
            ),
        };
        let player = Player::new(Arc::clone(&chart), rules);
        Self {
            end: player.referee().end().max(from),
            outro: None,
            waits: Waits::of(player.referee()),
            offset_since: SongTime::DAWN,
            chart,
            player,
            from,
            start,
            is_faded: false,
        }
    }

    /// Gives a whole play the map's own intro and outro.
    pub fn stretch_over(&mut self, show: &Show) {
        (self.start, self.outro) = (play::start_of(&self.chart, show.intro(&self.chart)), show.outro());
    }

    /// How far it has been judged.
    pub fn now(&self) -> SongTime {
        self.player.referee().now().max(self.start)
    }

    pub fn has_failed(&self) -> bool {
        self.player.referee().standing().failed_at.is_some()
    }

    /// When it failed or its score became final, once that has happened. A loop lasts at least `until`.
    pub fn over_since(&self, until: Option<SongTime>) -> Option<SongTime> {
        let referee = self.player.referee();
        let end = until.map_or(self.end, |until| until.max(self.end));
        referee.standing().failed_at.or((referee.now() > end).then_some(end))
    }

    /// When the results follow, unless it loops.
    pub fn last_moment(&self) -> SongTime {
        match self.player.referee().standing().failed_at {
            Some(failed_at) => play::end_of(failed_at, None),
            None => play::end_of(self.end, self.outro),
        }
    }

    /// `run_up` is the song time to leave before the next object.
    pub fn skip(&self, run_up: Span) -> Option<Skip> {
        self.waits.skip_at(self.now(), run_up, self.last_moment()).filter(|_| !self.has_failed())
    }
}
