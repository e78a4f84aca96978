//! Which buttons stand for which action.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Button, Key, Mouse, Pad};
use crate::engine::input::Action;

type Table = BTreeMap<Action, Vec<Button>>;

/// The buttons of each action. No button stands for two actions, and none is [reserved](Button::is_reserved).
///
/// A file holds a list for each action (`air = ["d", "f"]`); an action that it leaves out keeps its default.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Table")]
pub(crate) struct Bindings(Table);

impl Bindings {
    pub(crate) fn action(&self, button: Button) -> Option<Action> {
        self.0.iter().find(|(_, buttons)| buttons.contains(&button)).map(|(&action, _)| action)
    }

    pub(crate) fn buttons(&self, action: Action) -> &[Button] {
        self.0.get(&action).map_or(&[], Vec::as_slice)
    }

    /// Adds `button` to `action`, and takes it from any other. A reserved button is left as it is.
    pub(crate) fn bind(&mut self, button: Button, action: Action) {
        if !button.is_reserved() {
            self.unbind(button);
            self.0.entry(action).or_default().push(button);
        }
    }

    pub(crate) fn unbind(&mut self, button: Button) {
        self.0.values_mut().for_each(|buttons| buttons.retain(|&bound| bound != button));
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
            (Action::Air, row(&[Key::A, Key::S, Key::D, Key::F], Some(Mouse::Left), &left_hand)),
            (Action::Ground, row(&[Key::J, Key::K, Key::L, Key::Semicolon], Some(Mouse::Right), &right_hand)),
            (Action::Fever, row(&[Key::Space], None, &[Pad::RightTrigger])),
            (Action::Power, row(&[Key::E], None, &[Pad::LeftTrigger])),
            (Action::Rewind, row(&[Key::R], None, &[Pad::Select])),
        ]))
    }
}

impl TryFrom<Table> for Bindings {
    type Error = String;

    fn try_from(table: Table) -> Result<Self, String> {
        let mut bindings = Self::default();
        bindings.0.extend(table.keys().map(|&action| (action, Vec::new())));
        for (&action, buttons) in &table {
            for &button in buttons {
                let name = button.name();
                if button.is_reserved() {
                    return Err(format!("\"{name}\" pauses the game; choose another key or button"));
                }
                let earlier = bindings.action(button).filter(|other| table.contains_key(other));
                if let Some(other) = earlier.filter(|&other| other != action) {
                    let (first, second) = (other.name(), action.name());
                    return Err(format!("\"{name}\" stands for both {first} and {second}; remove one"));
                }
                bindings.bind(button, action);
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
        bindings.bind(F, Action::Fever);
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
