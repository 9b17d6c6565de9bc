//! Decks of the user's own.

mod cutting;
mod painted_deck;
mod pieces;
mod sizes;
mod workbooks;
