//! Which buttons stand for which action.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Button, Key, Mouse, Pad};
use crate::engine::input::Action;

/// What a button can stand for: an input of the judge, or a wish that it never hears of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Control {
    Retry,
    #[serde(untagged)]
    Action(Action),
}

impl Control {
    pub fn all() -> impl Iterator<Item = Self> {
        Action::ALL.into_iter().map(Self::Action).chain([Self::Retry])
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Action(action) => action.name(),
            Self::Retry => "retry",
        }
    }
}

type Table = BTreeMap<Control, Vec<Button>>;

/// The buttons of each control. No button stands for two, and none is [reserved](Button::is_reserved).
///
/// A file holds a list for each control (`air = ["d", "f"]`); one that it leaves out keeps its default.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Table")]
pub(crate) struct Bindings(Table);

impl Bindings {
    pub(crate) fn control(&self, button: Button) -> Option<Control> {
        if let Button::Finger(action, _) = button {
            return Some(Control::Action(action));
        }
        self.0.iter().find(|(_, buttons)| buttons.contains(&button)).map(|(&control, _)| control)
    }

    pub(crate) fn action(&self, button: Button) -> Option<Action> {
        if let Control::Action(action) = self.control(button)? { Some(action) } else { None }
    }

    pub(crate) fn buttons_of(&self, control: Control) -> &[Button] {
        self.0.get(&control).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn buttons(&self, action: Action) -> &[Button] {
        self.buttons_of(Control::Action(action))
    }

    /// Adds `button` to `control`, and takes it from any other. A reserved button is left as it is.
    pub(crate) fn bind(&mut self, button: Button, control: Control) {
        if !button.is_reserved() {
            self.unbind(button);
            self.0.entry(control).or_default().push(button);
        }
    }

    pub(crate) fn unbind(&mut self, button: Button) {
        self.0.values_mut().for_each(|buttons| buttons.retain(|&bound| bound != button));
    }

    pub(crate) fn clear(&mut self, control: Control) {
        self.0.insert(control, Vec::new());
    }

    pub(crate) fn reset(&mut self, control: Control) {
        self.clear(control);
        Self::default().buttons_of(control).iter().for_each(|&button| self.bind(button, control));
    }
}

impl Default for Bindings {
    fn default() -> Self {
        let row = |keys: &[Key], mouse: Option<Mouse>, pad: &[Pad]| {
            let keys = keys.iter().copied().map(Button::Key);
            keys.chain(mouse.map(Button::Mouse)).chain(pad.iter().copied().map(Button::Pad)).collect()
        };
        let left_hand = [Pad::Up, Pad::Down, Pad::Left, Pad::Right, Pad::LeftBumper];
        let right_hand = [Pad::South, Pad::East, Pad::West, Pad::North, Pad::RightBumper];
        Self(Table::from([
            (
                Control::Action(Action::Air),
                row(&[Key::A, Key::S, Key::D, Key::F], Some(Mouse::Left), &left_hand),
            ),
            (
                Control::Action(Action::Ground),
                row(&[Key::J, Key::K, Key::L, Key::Semicolon], Some(Mouse::Right), &right_hand),
            ),
            (Control::Action(Action::Fever), row(&[Key::Space], None, &[Pad::RightTrigger])),
            (Control::Action(Action::Power), row(&[Key::E], None, &[Pad::LeftTrigger])),
            (Control::Action(Action::Rewind), row(&[Key::R], None, &[Pad::Select])),
            (Control::Retry, row(&[Key::Grave], None, &[])),
        ]))
    }
}

impl TryFrom<Table> for Bindings {
    type Error = String;

    fn try_from(table: Table) -> Result<Self, String> {
        let mut bindings = Self::default();
        bindings.0.extend(table.keys().map(|&control| (control, Vec::new())));
        for (&control, buttons) in &table {
            for &button in buttons {
                let name = button.name();
                if button.is_reserved() {
                    return Err(format!("\"{name}\" pauses the game; choose another key or button"));
                }
                let earlier = bindings.control(button).filter(|other| table.contains_key(other));
                if let Some(other) = earlier.filter(|&other| other != control) {
                    let (first, second) = (other.name(), control.name());
                    return Err(format!("\"{name}\" stands for both {first} and {second}; remove one"));
                }
                bindings.bind(button, control);
            }
        }
        Ok(bindings)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const F: Button = Button::Key(Key::F);

    #[test]
    fn survives_a_file() {
        let mut bindings = Bindings::default();
        bindings.bind(F, Control::Action(Action::Fever));
        let text = toml::to_string(&bindings).unwrap();
        assert!(text.contains(r#"fever = ["space", "pad-right-trigger", "f"]"#), "{text}");
        assert_eq!(toml::from_str::<Bindings>(&text).unwrap(), bindings);
        assert!(!bindings.buttons(Action::Air).contains(&F));
    }

    #[test]
    fn an_action_left_out_keeps_what_is_not_taken() {
        let bindings: Bindings = toml::from_str(r#"ground = ["F", ";"]"#).unwrap();
        assert_eq!(bindings.buttons(Action::Ground), [F, Button::Key(Key::Semicolon)]);
        assert_eq!(bindings.action(Button::Key(Key::D)), Some(Action::Air));
        assert_eq!(bindings.action(Button::Key(Key::J)), None);
    }

    #[test]
    fn retry_is_bound_like_an_action_and_yields_its_key_to_a_file_that_has_given_it_away() {
        let grave = Button::Key(Key::Grave);
        let bindings: Bindings = toml::from_str("retry = ['f']").unwrap();
        assert_eq!([F, grave].map(|key| bindings.control(key)), [Some(Control::Retry), None]);
        assert_eq!(bindings.action(F), None);
        let bindings: Bindings = toml::from_str("air = ['grave']").unwrap();
        assert_eq!(
            (bindings.action(grave), bindings.buttons_of(Control::Retry)),
            (Some(Action::Air), &[][..])
        );
    }

    #[test]
    fn a_cleared_control_stays_clear_in_a_file_until_it_is_reset() {
        let (mut bindings, air) = (Bindings::default(), Control::Action(Action::Air));
        bindings.clear(air);
        let mut read: Bindings = toml::from_str(&toml::to_string(&bindings).unwrap()).unwrap();
        assert!(read.buttons_of(air).is_empty());
        read.reset(air);
        assert_eq!(read, Bindings::default());
    }

    #[test]
    fn refuses_double_reserved_and_unknown_buttons() {
        for (text, word) in [
            ("air = ['x']\nground = ['x']", "both air and ground"),
            ("air = ['escape']", "pauses"),
            ("air = ['banana']", "banana"),
        ] {
            assert!(toml::from_str::<Bindings>(text).unwrap_err().message().contains(word), "{text}");
        }
    }
}
