//! Each choice of converter 2, kept as it is made, and told in a mapper's words.

use std::fmt;

use super::figures::FIGURES;
use super::sections::{Phrase, Section};
use crate::base::time::SongTime;
use crate::engine::chart::Variant;
use crate::formats::convert::reason::{BossRole, Reason};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Why {
    pub(super) section: Section,
    pub(super) section_start_ms: i32,
    pub(super) look: Option<Look>,
    pub(super) lane: Option<LaneCause>,
}

/// What a press looks like, by its cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Look {
    Staple,
    Quiet,
    Stream,
    Finish,
    BigNote,
    Opening,
    Dividing,
    Closing,
    Transition,
    Turn,
    Fading,
    Soft,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LaneCause {
    Figure { figure: u8, is_flipped: bool, choice: Choice },
    Triple,
    Colour,
    Column,
    TooFast,
    BesideSheet,
}

/// Without this, another figure would have won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    Rhythm,
    Sounds,
    Movement,
    Columns,
    Free,
}

impl Look {
    /// None for a ghost.
    pub fn variant(self) -> Option<Variant> {
        match self {
            Self::Staple => Some(Variant::Medium),
            Self::Quiet | Self::Stream => Some(Variant::Small),
            Self::Finish | Self::BigNote | Self::Opening | Self::Dividing | Self::Closing => {
                Some(Variant::Large)
            }
            Self::Transition | Self::Turn => Some(Variant::Hammer),
            Self::Fading | Self::Soft => None,
        }
    }

    const fn cause(self) -> &'static str {
        match self {
            Self::Staple => "as is usual here",
            Self::Quiet => "as the section is quiet",
            Self::Stream => "as it is among streams",
            Self::Finish => "for its finish",
            Self::BigNote => "for a big note",
            Self::Opening => "to open the section",
            Self::Dividing => "to open a phrase that starts with an accent",
            Self::Closing | Self::Turn => "to close the phrase",
            Self::Transition => "to lead into a stronger section",
            Self::Fading => "as the phrase fades out",
            Self::Soft => "as its hit sound is turned down",
        }
    }
}

impl fmt::Display for LaneCause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match *self {
            Self::Figure { figure, is_flipped, choice } => {
                let flip = if is_flipped { ", flipped for the bar's place" } else { "" };
                write!(f, "Figure \"{}\"{flip}: ", FIGURES[usize::from(figure)].name)?;
                match choice {
                    Choice::Rhythm => "it suits the bar's rhythm best",
                    Choice::Sounds => "it turns where the phrase has its claps and whistles",
                    Choice::Movement => "it turns where the phrase has its new combos and jumps",
                    Choice::Columns => "it turns where the phrase has its chords and changes of side",
                    Choice::Free => "a free choice among those that suit the bar",
                }
            }
            Self::Triple => "A short burst stays in the lane of its strongest note",
            Self::Colour => "Centre is ground and rim is air",
            Self::Column => "The left column is air and the right one ground",
            Self::TooFast => "It comes too fast for one lane",
            Self::BesideSheet => "A sheet takes the other lane",
        };
        f.write_str(text)
    }
}

impl Why {
    pub(super) fn of(phrase: &Phrase) -> Self {
        Self {
            section: phrase.section,
            section_start_ms: phrase.section_start.ms() as i32,
            look: None,
            lane: None,
        }
    }

    pub(in crate::formats::convert) fn tell(
        self,
        reason: Reason,
        role: Option<BossRole>,
        f: &mut fmt::Formatter<'_>,
    ) -> fmt::Result {
        let section = match self.section {
            Section::Quiet => "Quiet section",
            Section::Steady => "Steady section",
            Section::Driving => "Driving section",
            Section::BuildUp => "Build-up",
            Section::Kiai => "Kiai",
            Section::Climax => "Climax",
        };
        write!(f, "{section} from {}. ", SongTime::from_ms(self.section_start_ms.into()).editor_form())?;
        let is_held = matches!(reason, Reason::Held | Reason::HeldShorter);
        let is_dual = self.look.is_some() && self.lane.is_none();
        match (role, self.look) {
            (Some(BossRole::Attack), _) => f.write_str("The last press of the fight is the boss's attack")?,
            (_, Some(look @ (Look::Opening | Look::Dividing | Look::BigNote))) if is_dual => {
                write!(f, "Both lanes, {}", look.cause())?
            }
            _ if is_dual => f.write_str("Both lanes, for a chord in both columns")?,
            (Some(BossRole::Bullet), _) => f.write_str("A bullet, as the boss fires it")?,
            (None, Some(look)) if !is_held => {
                let name = match look.variant() {
                    None => "ghost",
                    Some(Variant::Small) => "small minion",
                    Some(Variant::Medium) => "medium minion",
                    Some(Variant::Large) => "large minion",
                    Some(_) => "hammer",
                };
                write!(f, "A {name}, {}", look.cause())?;
            }
            _ => f.write_str(reason.text())?,
        }
        if self.look.is_some() && !is_held && reason != Reason::Circle && role != Some(BossRole::Attack) {
            write!(f, ". {}", reason.text())?;
        }
        self.lane.map_or(Ok(()), |lane| write!(f, ". {lane}"))
    }
}
