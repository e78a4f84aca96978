//! arcade.
