//! One attempt at a chart, or at a stretch of it.

use std::sync::Arc;

use super::PlayRequest;
use super::player::Player;
use crate::base::time::{SongTime, Span};
use crate::engine::chart::Chart;
use crate::session::play::{self, LEAD_IN, Practice};

/// A shorter wait is not worth a key.
const SKIPPABLE: Span = Span::from_ms(3000);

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
                Practice::rules(request.rules.clone()),
                from,
                from - LEAD_IN,
            ),
            None => (
                Arc::clone(whole_chart),
                request.rules.clone(),
                whole_chart.start(),
                play::start_of(whole_chart),
            ),
        };
        let player = Player::new(Arc::clone(&chart), rules);
        Self { end: player.referee().end().max(from), chart, player, from, start, is_faded: false }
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

    /// The time to jump to, while a long intro is playing.
    pub fn end_of_intro(&self) -> Option<SongTime> {
        Some(self.chart.start() - LEAD_IN).filter(|&end| self.now() + SKIPPABLE < end)
    }
}
