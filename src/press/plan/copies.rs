//! How many sets one build may hold.

use super::Pieces;
use super::home::MOST_TILES;
use super::options::limited;
use crate::diagnostic::Result;
use crate::press::job::Piece;

const MOST_SETS: usize = 100;
const MOST_CARDS: usize = 10_000;
/// Of an order that the job ticket only states.
const LARGEST_ORDER: usize = 100_000;

/// Refuses more `copies` than go on the sheets of one build, given the cards and tiles of a set.
pub fn laid_out(copies: usize, pieces: &Pieces, cards: usize, tiles: usize) -> Result<usize> {
    let limits = [(Piece::Cards, MOST_CARDS / cards.max(1)), (Piece::Field, MOST_TILES / tiles.max(1))];
    let limits = limits.into_iter().filter(|(piece, _)| pieces.imposes(*piece));
    within(copies, limits.fold(MOST_SETS, |most, (_, limit)| most.min(limit)).max(1))
}

pub fn ordered(copies: usize) -> Result<usize> {
    within(copies, LARGEST_ORDER)
}

fn within(copies: usize, most: usize) -> Result<usize> {
    limited("--copies", copies, [1, most], [1, most].map(|limit| format!("--copies {limit}")))
}
