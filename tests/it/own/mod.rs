//! Tests games of the user's own, whose cards come from templates and tables.

mod cutting;
mod drafts;
mod editions;
mod outside;
mod painted_deck;
mod piece_names;
mod pieces;
mod sizes;
mod tables;
mod whole_game;
