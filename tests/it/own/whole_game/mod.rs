//! Tests games of several kinds of piece: cards, landscape cards, coins, hexagons, outlines and standees.

mod checking;
mod cutting;
mod elsewhere;
mod painted;
mod refusals;
