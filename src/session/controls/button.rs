//! One type for keys, mouse buttons and pad buttons.

use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Key;
use crate::base::diagnostic::Problem;
use crate::engine::input::Action;

named_buttons! {
    /// A mouse button.
    Mouse {
        Left, "mouse-left", "Left Mouse";
        Right, "mouse-right", "Right Mouse";
        Middle, "mouse-middle", "Middle Mouse";
        Back, "mouse-back", "Mouse 4";
        Forward, "mouse-forward", "Mouse 5";
    }
}

named_buttons! {
    /// A gamepad button, by where it is. The left stick presses the directions too.
    Pad {
        South, "pad-south", "Pad A";
        East, "pad-east", "Pad B";
        West, "pad-west", "Pad X";
        North, "pad-north", "Pad Y";
        Up, "pad-up", "Pad Up";
        Down, "pad-down", "Pad Down";
        Left, "pad-left", "Pad Left";
        Right, "pad-right", "Pad Right";
        LeftBumper, "pad-left-bumper", "Pad LB";
        RightBumper, "pad-right-bumper", "Pad RB";
        LeftTrigger, "pad-left-trigger", "Pad LT";
        RightTrigger, "pad-right-trigger", "Pad RT";
        LeftStick, "pad-left-stick", "Pad L3";
        RightStick, "pad-right-stick", "Pad R3";
        Select, "pad-select", "Pad Select";
        Start, "pad-start", "Pad Start";
    }
}

/// Anything that can be pressed. Files hold its name: `f`, `semicolon`, `mouse-left`, `pad-south`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Button {
    Key(Key),
    Mouse(Mouse),
    Pad(Pad),
    /// The finger of this number, on the part of the screen that stands for the action. It is never bound.
    Finger(Action, u8),
}

impl Button {
    fn all() -> impl Iterator<Item = Self> {
        let keys = Key::ALL.iter().copied().map(Self::Key);
        keys.chain(Mouse::ALL.iter().copied().map(Self::Mouse)).chain(Pad::ALL.iter().copied().map(Self::Pad))
    }

    /// The name that files use.
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Key(key) => key.name(),
            Self::Mouse(mouse) => mouse.name(),
            Self::Pad(pad) => pad.name(),
            Self::Finger(..) => "finger",
        }
    }

    /// What the screen shows.
    pub(crate) const fn label(self) -> &'static str {
        match self {
            Self::Key(key) => key.label(),
            Self::Mouse(mouse) => mouse.label(),
            Self::Pad(pad) => pad.label(),
            Self::Finger(Action::Air, _) => "the left half",
            Self::Finger(Action::Ground, _) => "the right half",
            Self::Finger(Action::Fever, _) => "FEVER",
            Self::Finger(Action::Power, _) => "POWER",
            Self::Finger(Action::Rewind, _) => "REWIND",
        }
    }

    /// Whether it pauses a play, and so cannot stand for an action.
    pub(crate) const fn is_reserved(self) -> bool {
        matches!(self, Self::Key(Key::Escape) | Self::Pad(Pad::Start))
    }
}

/// A name or a label, in any letter case.
impl FromStr for Button {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self, Problem> {
        let is_meant = |button: &Self| {
            [button.name(), button.label()].iter().any(|word| word.eq_ignore_ascii_case(text.trim()))
        };
        Self::all().find(is_meant).ok_or_else(|| {
            Problem::new(
                format!("there is no key or button \"{text}\""),
                "write a name such as f, 7, semicolon, left-shift, numpad-4, mouse-left or pad-south",
            )
        })
    }
}

impl Serialize for Button {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Button {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let parsed = String::deserialize(deserializer)?.parse();
        parsed.map_err(|Problem { cause, fix, .. }| de::Error::custom(format!("{cause}; {fix}")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_and_label_leads_back_to_its_button() {
        for button in Button::all() {
            assert_eq!(button.name().parse(), Ok(button));
            assert_eq!(button.label().parse(), Ok(button));
        }
        assert!("pad-z".parse::<Button>().unwrap_err().cause.contains("pad-z"));
    }
}
