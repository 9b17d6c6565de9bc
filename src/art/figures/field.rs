//! The kit's own field, whatever its shape, with its parts named.

use super::board::{Board, SMALLEST_CELL};
use super::pointers::{leader, pin};
use super::{Sketch, label};
use crate::art::Artwork;
use crate::frame::Frame;
use crate::geometry::{Mm, Point, Rect, Size, Turn};
use crate::kit::games::{Area, Spot};
use crate::text::Align;

/// The room for labels above the field, and to its right.
const ABOVE: Mm = Mm(5.5);
const BESIDE: Mm = Mm(15.0);
/// The most that the cells may take: what is left of a narrow page.
const LARGEST: Size = Size::mm(88.0, 110.0);
const BEST_CELL: Mm = Mm(11.5);
/// A cell too small for its value still shows its suit, down to this size.
const SMALLEST_SUIT_CELL: Mm = Mm(2.6);

pub fn own(art: &Artwork) -> Sketch<'_> {
    let field = &art.kit.field;
    let area = Area::of(field.columns, field.rows);
    let (columns, rows) = Board::units(area);
    let fitting = (LARGEST.width / columns).min(LARGEST.height / rows);
    let cell = move |spot: Spot| field.cell(spot.column as usize, spot.row as usize);
    let paint = move |frame: &mut Frame, side: Mm| {
        let board = Board::new(area, side, Point::new(Mm::ZERO, ABOVE));
        let has_marks = SMALLEST_CELL.fits(side);
        board.field(art, frame, |_| has_marks);
        if !has_marks && SMALLEST_SUIT_CELL.fits(side) {
            for spot in area.spots() {
                frame.place_within(
                    art.suit(cell(spot).suit),
                    board.square(spot).grown(side * -0.16),
                    Turn::None,
                );
            }
        }
        if let Some(zone) = board.around(area.spots().filter(|spot| cell(*spot).contrast)) {
            name_zones(art, frame, board, zone);
        }
        if let Some(y) = board.midline(art) {
            let end = Point::new(board.rect().right(), y);
            pin(art, frame, end.moved(Mm(2.6), Mm::ZERO), end);
            let text = art.words.text("figures.field.midline");
            label(art, frame, text, end.moved(Mm(3.4), Mm::ZERO), Align::Left, BESIDE - Mm(3.4));
        }
    };
    // A field of few columns is still as wide as the name of its zone.
    let beside = if field.midline().is_some() || columns < 6.0 { BESIDE } else { Mm::ZERO };
    Sketch {
        fixed: Size::new(Board::FIXED.width + beside, Board::FIXED.height + ABOVE),
        units: (columns, rows),
        unit: fitting.min(SMALLEST_CELL)..=(fitting * 1.17).min(BEST_CELL),
        paint: Box::new(paint),
    }
}

/// A bracket over a zone of columns, or a leader down to a zone of rows.
fn name_zones(art: &Artwork, frame: &mut Frame, board: Board, zone: Rect) {
    const NAME: Mm = Mm(24.0);
    let whole = board.rect();
    let name = |frame: &mut Frame, key, x: Mm| {
        let x = x.min(frame.size.width - NAME / 2.0).max(NAME / 2.0);
        label(art, frame, art.words.text(key), Point::new(x, Mm(1.4)), Align::Centre, NAME);
    };
    let bracket = |frame: &mut Frame, left: Mm, right: Mm| {
        let (left, right, top, foot) = (left + Mm(0.3), right - Mm(0.3), ABOVE - Mm(1.8), ABOVE - Mm(0.7));
        let corners = [(left, foot), (left, top), (right, top), (right, foot)].map(|(x, y)| Point::new(x, y));
        leader(art, frame, corners);
    };
    if whole.height.fits(zone.height) {
        bracket(frame, zone.x, zone.right());
        name(frame, "figures.field.contrast", zone.centre().x);
        if zone.x - whole.x > NAME * 1.6 {
            bracket(frame, whole.x, zone.x);
            name(frame, "figures.field.plain", (whole.x + zone.x) / 2.0);
        }
    } else {
        let x = whole.x + board.cell * (board.area.columns() / 2) as f64;
        pin(art, frame, Point::new(x, ABOVE - Mm(2.2)), Point::new(x, zone.y + board.cell));
        name(frame, "figures.field.contrast", x);
    }
}
