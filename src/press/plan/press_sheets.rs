//! Where cards and the booklet's spreads lie on a shop's large sheets.

use super::arrangement::Room;
use super::{Pieces, Slot, spreads};
use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::{Insets, Mm, Size, Turn, Units};
use crate::press::job::Piece;

/// From the paper's edge to the bleed, for crop marks; at the head and the foot of cards, for the slug too.
const MARGIN: Mm = Mm(7.0);
const SLUG_MARGIN: Mm = Mm(12.0);
const LONGEST_SIDE: Mm = Mm(2000.0);

pub struct PressSheets {
    /// Portrait. It turns over on its long edge.
    pub size: Size,
    /// Each in one centred grid, so that every cut runs right across and the two sides register.
    pub cards: Vec<Slot>,
    pub spreads: Vec<Slot>,
}

impl PressSheets {
    /// What each leaf of a booklet adds to the creep of those within it.
    pub const LEAF_THICKNESS: Mm = Mm(0.1);

    pub(super) fn plan(
        size: Size,
        [card, page]: [Size; 2],
        bleed: Mm,
        pieces: &Pieces,
        units: Units,
    ) -> Result<Self> {
        if !size.longer().fits(LONGEST_SIDE) {
            return Err(Diagnostic::new("--sheet is too large")
                .hint(format!("the largest that works is {} a side", units.of(LONGEST_SIDE))));
        }
        let margins =
            |head: Mm| Insets { top: head + bleed, bottom: head + bleed, ..Insets::all(MARGIN + bleed) };
        let grid = Room { size: size.rect().inset(margins(SLUG_MARGIN)).size(), card, gap: bleed * 2.0 }
            .fullest_grid(Turn::None);
        let sheets = Self {
            size,
            cards: Slot::centred(&grid.slots(), size.rect().centre()),
            spreads: spreads(size.rect().inset(margins(MARGIN)), page, bleed * 2.0),
        };
        let needs = [
            (Piece::Cards, "one card", card, SLUG_MARGIN, &sheets.cards),
            (
                Piece::Booklet,
                "one spread of the booklet",
                Size::new(page.width * 2.0, page.height),
                MARGIN,
                &sheets.spreads,
            ),
        ];
        let needs = needs.iter().filter(|(piece, ..)| pieces.imposes(*piece));
        let Some((_, what, ..)) = needs.clone().find(|(.., slots)| slots.is_empty()) else {
            return Ok(sheets);
        };
        let least = |side: fn(Size) -> Mm, is_long: bool| {
            let longest = needs
                .clone()
                .map(|(_, _, piece, head, _)| {
                    side(*piece) + (bleed + if is_long { *head } else { MARGIN }) * 2.0
                })
                .fold(Mm::ZERO, Mm::max);
            let step = units.pick(Mm(1.0), Mm::inches(0.125));
            step * ((longest - Mm::EPSILON) / step).ceil()
        };
        let smallest = units.typed([least(Size::shorter, false), least(Size::longer, true)], "x");
        Err(Diagnostic::new(format!(
            "a sheet of {} is too small for {what}, with its bleed and marks",
            units.of(size)
        ))
        .hint(format!("the smallest that works is --sheet {smallest}")))
    }
}
