//! Why each object became what it is, in words for the mapper.

use std::fmt;

use super::v2::Why;

/// Where an object of the chart came from. It prints as a sentence that gives the reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Origin {
    /// The line of the source object, or for an added object that of the one before it.
    pub line: u32,
    pub(super) reason: Reason,
    pub(super) lane: Option<LaneReason>,
    pub(super) role: Option<BossRole>,
    /// All that converter 2 adds to `reason`.
    pub(super) why: Option<Why>,
}

impl Origin {
    pub(super) fn new(line: u32, reason: Reason) -> Self {
        Self { line, reason, lane: None, role: None, why: None }
    }

    pub fn is_edited(self) -> bool {
        self.reason == Reason::Edited
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    Circle,
    ShortSlider,
    SliderEdge,
    Repeat,
    Held,
    HeldShorter,
    NoRoomToHold,
    Clap,
    Finish,
    FinishWithRoom,
    Entrance,
    Closing,
    Downbeat,
    Leap,
    BigNote,
    Chord,
    FoldedChord,
    Calm,
    Quiet,
    Spinner,
    TrimmedSpinner,
    ShortSpinner,
    OppositeAccent,
    BesideSheet,
    SilentBeat,
    Trail,
    RegularHeart,
    EarnedHeart,
    Crafted,
    Edited,
    Charted,
    CarriedHeart,
    Tail,
    NoRowOfSheets,
    Crash,
    Blur,
    UnderAirNote,
    MarksTheBar,
    HeartOfItsPart,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LaneReason {
    BrightSound,
    PlainSound,
    LeadIn,
    Echo,
    Movement,
    Stack,
    Height,
    Stream,
    Variety,
    Colour,
    Column,
    MiddleColumn,
    Roll,
    TooFast,
    BesideSheet,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BossRole {
    Bullet,
    Attack,
}

impl Reason {
    pub(super) const fn text(self) -> &'static str {
        match self {
            Self::Circle => "A plain note",
            Self::ShortSlider => "Too short to hold, so it is hit once",
            Self::SliderEdge => "A repeat or end of a short slider, which is heard as a note",
            Self::Repeat => "A slider's repeat",
            Self::Held => "Long enough to hold",
            Self::HeldShorter => "Held, and let go early to make room for the next press",
            Self::NoRoomToHold => "The next press leaves no room to hold it",
            Self::Clap => "A clap is a light accent",
            Self::Finish => "A finish is a strong accent",
            Self::FinishWithRoom => "A finish with room around it takes both lanes",
            Self::Entrance => "An accent that opens a phrase swings in",
            Self::Closing => "The last note before a rest is an accent",
            Self::Downbeat => "It opens a phrase on the first beat of a bar",
            Self::Leap => "A leap across the field swings in",
            Self::BigNote => "A big note",
            Self::Chord => "A chord across both halves, with room around it",
            Self::FoldedChord => "A chord, folded into one heavier press",
            Self::Calm => "The passage is calm for this map",
            Self::Quiet => "The hit sounds are quiet here",
            Self::Spinner => "A spinner",
            Self::TrimmedSpinner => "A spinner, trimmed to keep clear of its neighbours",
            Self::ShortSpinner => "A spinner with no room for a mini boss",
            Self::OppositeAccent => "It underlines the accent in the other lane, which dodges it",
            Self::BesideSheet => "It marks the pulse beside a long sheet, which dodges it",
            Self::SilentBeat => "A strong beat with no note is a jump",
            Self::Trail => "Notes trail through a gap, on the beat",
            Self::RegularHeart => "A heart comes about every 30 seconds, where there is most room",
            Self::EarnedHeart => "A heart follows a hard passage",
            Self::Crafted => "Placed by hand in this zone",
            Self::Edited => "Edited in the preview",
            Self::Charted => "As the album charts it",
            Self::CarriedHeart => "The enemy at its place carries a heart",
            Self::Tail => "The end of a slider that is not held, which is heard as a note",
            Self::NoRowOfSheets => "Hit once, since its bar has a sheet already",
            Self::Crash => "The end of a long object, on the crash that ends the fight",
            Self::Blur => "A build-up too dense to read is mashed",
            Self::UnderAirNote => "It underlines the air note, which dodges it",
            Self::MarksTheBar => "It marks the bar in the fight, opposite the bullet that dodges it",
            Self::HeartOfItsPart => "Hearts part the song evenly, one for each minute",
        }
    }
}

impl LaneReason {
    const fn text(self) -> &'static str {
        match self {
            Self::BrightSound => "claps and whistles go up",
            Self::PlainSound => "plain hits and finishes stay down",
            Self::LeadIn => "it leads into the bright sound after it",
            Self::Echo => "it echoes the bright sound before it",
            Self::Movement => "the lane follows the movement",
            Self::Stack => "it does not move, so it keeps the lane",
            Self::Height => "the lane follows its place on the field",
            Self::Stream => "the lane follows this stream's figure",
            Self::Variety => "it changes lane to end a long run",
            Self::Colour => "centre is ground and rim is air",
            Self::Column => "the left half is air and the right half ground",
            Self::MiddleColumn => "it is in the middle, so it alternates",
            Self::Roll => "it stands for a roll across both halves, so it alternates",
            Self::TooFast => "the stream is too fast for one lane",
            Self::BesideSheet => "a sheet takes the other lane",
        }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(why) = self.why {
            return why.tell(self.reason, self.role, f);
        }
        if self.reason == Reason::Edited && self.role.is_some() {
            write!(f, "{}. ", self.reason.text())?;
        }
        f.write_str(match self.role {
            Some(BossRole::Bullet) => "In kiai the boss fires it",
            Some(BossRole::Attack) => "The last press of a kiai section is the boss's attack",
            None => self.reason.text(),
        })?;
        self.lane.map_or(Ok(()), |lane| write!(f, "; {}", lane.text()))
    }
}
