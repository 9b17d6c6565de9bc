//! The diagram of the kit's own field, whatever its shape, with its zones and its midline named.

use super::board::cell_of;
use crate::diagram::pointers::{leader, pin};
use crate::diagram::{Area, Spot};
use crate::diagram::{Board, SMALLEST_CELL};
use crate::diagram::{Diagram, label};
use crate::frame::Frame;
use crate::geometry::{Mm, Point, Rect, Size, Turn};
use crate::text::Align;
use crate::threefold::art::Artwork;
use crate::threefold::kit::{Axis, Field};

/// The room for labels above the field, and to its right.
const ABOVE: Mm = Mm(5.5);
const BESIDE: Mm = Mm(15.0);
/// The width of a zone's name.
const NAME_WIDTH: Mm = Mm(24.0);
/// The most room that the cells may take on the narrowest page.
const LARGEST: Size = Size::mm(88.0, 74.0);
const BEST_CELL: Mm = Mm(11.5);
/// A cell too small for its value still shows its suit, down to this size.
const SMALLEST_SUIT_CELL: Mm = Mm(2.5);
/// The room for the ellipsis that stands for columns left out.
const ELLIPSIS: Mm = Mm(5.5);

/// The whole field, or the two ends of a long one whose middle only repeats them.
fn shown_parts(field: &Field) -> Vec<Area> {
    const LAST_COLUMNS: usize = 6;
    let whole = Area::of(field.columns, field.rows);
    if field.columns <= 12
        || field.values_on != Axis::Rows
        || field.contrast.start + LAST_COLUMNS < field.columns
    {
        return vec![whole];
    }
    let first = Spot { column: (field.columns - LAST_COLUMNS) as i32, row: 0 };
    vec![Area::of(3, field.rows), Area { first, ..whole }]
}

pub fn labelled(art: &Artwork) -> Diagram<'_> {
    let field = &art.kit.field;
    let parts = shown_parts(field);
    let columns = parts.iter().map(|part| part.columns() as f64).sum::<f64>();
    let rows = field.rows as f64;
    let ellipses = (ELLIPSIS + Board::FIXED.width) * (parts.len() - 1) as f64;
    let fitting = ((LARGEST.width - ellipses) / columns).min(LARGEST.height / rows);
    let paint = move |frame: &mut Frame, side: Mm| {
        let mut board = Board::new(parts[0], side, Point::new(Mm::ZERO, ABOVE));
        let left = board.rect().x;
        draw_cells(art, frame, board);
        for part in &parts[1..] {
            let end = board.rect().point_at(1.0, 0.5);
            label(art, frame, "…", end.moved(ELLIPSIS * 0.6, Mm(-0.8)), Align::Centre, ELLIPSIS);
            board = Board::new(*part, side, Point::new(end.x + ELLIPSIS, ABOVE));
            draw_cells(art, frame, board);
        }
        if let Some(zone) = board.contrast_zone(art) {
            name_zones(art, frame, board, zone, left);
        }
        if let Some(y) = board.midline(art) {
            let end = Point::new(board.rect().right(), y);
            pin(art, frame, end.moved(Mm(2.6), Mm::ZERO), end);
            let text = art.words.text("figures.field.midline");
            label(art, frame, text, end.moved(Mm(3.4), Mm::ZERO), Align::Left, BESIDE - Mm(3.4));
        }
    };
    // The room at the right is for the midline's name, or for a zone's name that is wider than the field.
    let beside = if field.midline().is_some() || fitting.min(SMALLEST_CELL) * columns < NAME_WIDTH {
        BESIDE
    } else {
        Mm::ZERO
    };
    Diagram {
        fixed: Size::new(Board::FIXED.width + ellipses + beside, Board::FIXED.height + ABOVE),
        units: (columns, rows),
        unit: fitting.min(SMALLEST_CELL)..=(fitting * 1.17).min(BEST_CELL),
        paint: Box::new(paint),
    }
}

/// Draws the cells, with as much of their marks as there is room for.
fn draw_cells(art: &Artwork, frame: &mut Frame, board: Board) {
    let has_marks = SMALLEST_CELL.fits(board.cell);
    board.draw_field(art, frame, |_| has_marks);
    if !has_marks && SMALLEST_SUIT_CELL.fits(board.cell) {
        for spot in board.area.spots() {
            let place = board.square(spot).grown(board.cell * -0.16);
            frame.place_within(art.suit(cell_of(art, spot).suit), place, Turn::None);
        }
    }
}

/// Names a zone of columns with a bracket over it, or a zone of rows with a leader down to it. `plain_from`
/// is the x at which the plain cells start.
fn name_zones(art: &Artwork, frame: &mut Frame, board: Board, zone: Rect, plain_from: Mm) {
    let whole = board.rect();
    let name = |frame: &mut Frame, key, x: Mm| {
        let x = x.min(frame.size.width - NAME_WIDTH / 2.0).max(NAME_WIDTH / 2.0);
        label(art, frame, art.words.text(key), Point::new(x, Mm(1.4)), Align::Centre, NAME_WIDTH);
    };
    let bracket = |frame: &mut Frame, left: Mm, right: Mm| {
        let left = left + Mm(0.3);
        let right = right - Mm(0.3);
        let top = ABOVE - Mm(1.8);
        let foot = ABOVE - Mm(0.7);
        let corners = [(left, foot), (left, top), (right, top), (right, foot)].map(|(x, y)| Point::new(x, y));
        leader(art, frame, corners);
    };
    if whole.height.fits(zone.height) {
        bracket(frame, zone.x, zone.right());
        name(frame, "figures.field.contrast", zone.centre().x);
        if zone.x - plain_from > NAME_WIDTH * 1.6 {
            bracket(frame, plain_from, zone.x);
            name(frame, "figures.field.plain", (plain_from + zone.x) / 2.0);
        }
    } else {
        let x = whole.x + board.cell * (board.area.columns() / 2) as f64;
        pin(art, frame, Point::new(x, ABOVE - Mm(2.2)), Point::new(x, zone.y + board.cell));
        name(frame, "figures.field.contrast", x);
    }
}
