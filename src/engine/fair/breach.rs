//! A breach of fair play, in words.

use super::{
    DODGE_GAP, FEWEST_HITS, LANE_CHANGE_GAP, OPPOSITE_SAW_GAP, ROOM_AFTER_MINI_BOSS, ROOM_BEFORE_MINI_BOSS,
    SAME_LANE_GAP, SAW_GAP, SHORTEST_MINI_BOSS, SHORTEST_SHEET, most_hits,
};
use crate::base::time::SongTime;
use crate::engine::chart::{Chart, Object};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    SameLaneTooClose,
    OtherLaneTooClose,
    ShortSheet,
    PressInSheet,
    ShortMiniBoss,
    MiniBossHits,
    CrowdedMiniBoss,
    CrowdedSaw,
    OppositeSaws,
    DodgeTakesPress,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Breach {
    /// The index in the chart of the object at fault, and its time.
    pub object: usize,
    pub time: SongTime,
    pub fault: Fault,
    /// The object that it clashes with.
    pub other: Option<usize>,
}

fn noun(object: &Object) -> String {
    let lane = object.lane().map_or(String::new(), |lane| format!("{} ", lane.name()));
    lane + &object.kind.name().replace('_', " ")
}

impl Breach {
    /// The rule's number in the manual, from 1 to 5.
    pub const fn rule(&self) -> u8 {
        match self.fault {
            Fault::SameLaneTooClose | Fault::OtherLaneTooClose => 1,
            Fault::ShortSheet | Fault::PressInSheet => 2,
            Fault::ShortMiniBoss | Fault::MiniBossHits | Fault::CrowdedMiniBoss => 3,
            Fault::CrowdedSaw | Fault::OppositeSaws => 4,
            Fault::DodgeTakesPress => 5,
        }
    }

    /// What is wrong. `chart` is the one that was checked.
    pub fn cause(&self, chart: &Chart) -> String {
        let object = &chart.objects()[self.object];
        let other = &chart.objects()[self.other.unwrap_or(self.object)];
        let (gap, length) = ((other.time - object.time).abs(), object.end() - object.time);
        let other = format!("the {} at {}", noun(other), other.time.editor_form());
        let fault = match self.fault {
            Fault::SameLaneTooClose | Fault::OtherLaneTooClose => {
                format!("comes only {gap} ms after {other}")
            }
            Fault::ShortSheet | Fault::ShortMiniBoss => format!("lasts only {length} ms"),
            Fault::PressInSheet => format!("leaves no time to let go before {other}"),
            Fault::MiniBossHits => format!("asks for too few or too many hits for its {length} ms"),
            Fault::CrowdedMiniBoss | Fault::CrowdedSaw => format!("is too close to {other}"),
            Fault::OppositeSaws => format!("is only {gap} ms from {other}"),
            Fault::DodgeTakesPress => format!("takes a press to dodge, which would hit {other} early"),
        };
        format!("this {} {fault}", noun(object))
    }

    pub fn fix(&self, chart: &Chart) -> String {
        match self.fault {
            Fault::SameLaneTooClose => {
                format!("keep presses in one lane {SAME_LANE_GAP} ms apart, or move one to the other lane")
            }
            Fault::OtherLaneTooClose => {
                format!("put them at the same time, or at least {LANE_CHANGE_GAP} ms apart")
            }
            Fault::ShortSheet => format!("make it at least {SHORTEST_SHEET} ms long, or make it a minion"),
            Fault::PressInSheet => format!(
                "end the sheet {SAME_LANE_GAP} ms before that press, or move the press to the other lane"
            ),
            Fault::ShortMiniBoss => format!("make it at least {SHORTEST_MINI_BOSS} ms long"),
            Fault::MiniBossHits => {
                let boss = &chart.objects()[self.object];
                format!("set `hits` between {FEWEST_HITS} and {}", most_hits(boss.end() - boss.time))
            }
            Fault::CrowdedMiniBoss => {
                format!(
                    "keep {ROOM_BEFORE_MINI_BOSS} ms before it and {ROOM_AFTER_MINI_BOSS} ms after it clear"
                )
            }
            Fault::CrowdedSaw => format!("keep its lane clear for {SAW_GAP} ms on both sides"),
            Fault::OppositeSaws => format!("keep saw blades in different lanes {OPPOSITE_SAW_GAP} ms apart"),
            Fault::DodgeTakesPress => {
                format!("move that press to the saw blade's own time, or at least {DODGE_GAP} ms after it")
            }
        }
    }
}
