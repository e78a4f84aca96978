//! Moves boss fights.

use super::Workbench;
use crate::base::diagnostic::Problem;
use crate::base::time::{SongTime, Span};
use crate::formats::edits::{BossEdit, Stretch};

impl Workbench<'_> {
    /// The nearest fight comes to cover the selected range, or else to start at the playhead.
    pub(super) fn move_boss(&mut self) -> Result<String, Problem> {
        let range = self.aim.selection.range(self.aim.playhead).filter(|(from, to)| from < to);
        let time =
            range.map_or_else(|| self.aim.step.nearest(self.chart, self.aim.playhead), |(from, _)| from);
        let as_it_is = |&was: &Stretch| {
            self.bosses.iter().copied().find(|edit| edit.was == was).unwrap_or(BossEdit { was, now: was })
        };
        let distance = |edit: &BossEdit| (time - time.clamp(edit.now.time, edit.now.end)).abs();
        let Some(BossEdit { was, now }) = self.basis.fights().iter().map(as_it_is).min_by_key(distance)
        else {
            return Err(Problem::new("the chart has no boss fight to move", "add kiai in the osu! editor"));
        };
        // A press at the range's very end is the boss's attack.
        let end = range.map_or(time + (now.end - now.time), |(_, to)| to + Span::from_ms(3));
        let [time, end] = [time, end].map(|time| SongTime::from_ms(time.ms()));
        let now = Stretch { time, end };
        self.bosses.retain(|edit| edit.was != was);
        self.bosses.extend((now != was).then_some(BossEdit { was, now }));
        self.fight = Some(now);
        Ok(format!("The boss fights from {} to {}", time.editor_form(), end.editor_form()))
    }

    /// Gives each lost move to a fight that overlaps the one that is gone, and says how many found one.
    pub(super) fn refit_bosses(&mut self) -> usize {
        let (fights, mut moved) = (self.basis.fights(), 0);
        for index in 0..self.bosses.len() {
            let was = self.bosses[index].was;
            let is_free = |fight: &Stretch| self.bosses.iter().all(|edit| edit.was != *fight);
            let heir =
                fights.iter().find(|fight| fight.time < was.end && was.time < fight.end && is_free(fight));
            if let Some(&heir) = heir.filter(|_| !fights.contains(&was)) {
                (self.bosses[index].was, moved) = (heir, moved + 1);
            }
        }
        moved
    }
}
