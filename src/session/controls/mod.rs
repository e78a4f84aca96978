//! What a player can press, and which action each press stands for.

/// Declares an enum whose rows give each button's number, its name in files and its label on screen.
macro_rules! named_buttons {
    ($(#[$doc:meta])* $type:ident { $($variant:ident $(= $code:literal)?, $name:literal, $label:literal;)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) enum $type {
            $($variant $(= $code)?,)*
        }

        impl $type {
            pub(super) const ALL: &[Self] = &[$(Self::$variant,)*];

            pub(super) const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            pub(crate) const fn label(self) -> &'static str {
                match self {
                    $(Self::$variant => $label,)*
                }
            }
        }
    };
}

mod bindings;
mod button;
mod key;

pub(crate) use bindings::{Bindings, Control};
pub(crate) use button::{Button, Mouse, Pad};
pub(crate) use key::Key;
