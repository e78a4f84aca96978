//! menus.
