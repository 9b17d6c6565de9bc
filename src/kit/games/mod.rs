//! The rules of the games, as far as it takes to check a diagram.
