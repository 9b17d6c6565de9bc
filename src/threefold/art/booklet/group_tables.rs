//! Draws the booklet's group tables, which show the suit of every value in every group of each deck.

use crate::booklet::{BookletStyle, SymbolId, draw_rule};
use crate::frame::Frame;
use crate::geometry::{Mm, Point, Size, outline};
use crate::text::{Align, Face, TextStyle, append};
use crate::threefold::art::Artwork;
use crate::threefold::kit::{DeckId, GroupId, Value};

/// The space between two tables.
const GUTTER: Mm = Mm(5.0);
/// The width of the first column, which holds each group's dots.
const DOTS_COLUMN: Mm = Mm(6.0);
const NARROWEST_CELL: Mm = Mm(4.2);
const WIDEST_CELL: Mm = Mm(9.0);
const NARROWEST_TABLE: Mm = Mm(30.0);
const ROW_HEIGHT: Mm = Mm(4.6);

/// A table has rows for the deck's name, the values and the three groups.
const TABLE_HEIGHT: Mm = Mm(ROW_HEIGHT.0 * 5.0);

/// Returns rows of tables, with as many side by side as fit. A deck that is too wide for the page is split
/// into several tables.
pub fn tables(art: &Artwork, booklet: &BookletStyle, width: Mm) -> Vec<Frame> {
    let values: Vec<_> = art.kit.values().collect();
    let values_per_table = even_share(values.len(), ((width - DOTS_COLUMN) / NARROWEST_CELL) as usize);
    let mut tables = Vec::new();
    for deck in art.kit.decks() {
        tables.extend(values.chunks(values_per_table).map(|values| (deck, values)));
    }
    let least_width = (DOTS_COLUMN + NARROWEST_CELL * values_per_table as f64).max(NARROWEST_TABLE);
    let tables_per_row = even_share(tables.len(), ((width + GUTTER) / (least_width + GUTTER)) as usize);
    let pitch = (width + GUTTER) / tables_per_row as f64;
    let cell = ((pitch - GUTTER - DOTS_COLUMN) / values_per_table as f64).min(WIDEST_CELL);
    let mut rows = Vec::new();
    for side_by_side in tables.chunks(tables_per_row) {
        let mut row = Frame::new(Size::new(width, TABLE_HEIGHT));
        for (index, (deck, values)) in side_by_side.iter().enumerate() {
            let at = Point::new(pitch * index as f64, Mm::ZERO);
            append(&mut row, table(art, booklet, *deck, values, cell), at);
        }
        rows.push(row);
    }
    rows
}

/// The size of a part, when `count` things are shared as evenly as can be among the fewest parts of `most`.
fn even_share(count: usize, most: usize) -> usize {
    count.div_ceil(count.div_ceil(most.max(1)))
}

fn table(art: &Artwork, booklet: &BookletStyle, deck: DeckId, values: &[Value], cell: Mm) -> Frame {
    let width = DOTS_COLUMN + cell * values.len() as f64;
    let mut frame = Frame::new(Size::new(width, TABLE_HEIGHT));
    let row_middle = |line: usize| ROW_HEIGHT * (line as f64 + 0.5);
    let column_middle = |place: usize| DOTS_COLUMN + cell * (place as f64 + 0.5);
    let name = art.words.fill("common.deck", &[("n", &deck)]);
    let head = Point::new(Mm::ZERO, row_middle(0) + Mm(0.6));
    booklet.write_label(&mut frame, &name, head, Align::Left, width / 2.0);
    if let Some(inverse) = art.kit.inverse_of(deck) {
        let note = art.words.fill("booklet.inverse", &[("n", &inverse)]);
        let style = TextStyle::new(Face::Sans, Mm::pt(7.2), art.theme.muted);
        let note = art.fonts.line_within(&note, style, width / 2.0);
        note.draw_centred_on(&mut frame, head.moved(width, Mm::ZERO), Align::Right);
    }
    let style = TextStyle::new(Face::SansBold, Mm::pt(8.0), art.theme.ink);
    for (place, value) in values.iter().enumerate() {
        let at = Point::new(column_middle(place), row_middle(1));
        art.fonts.line(&value.to_string(), style).draw_centred_on(&mut frame, at, Align::Centre);
    }
    draw_rule(&mut frame, Point::new(Mm::ZERO, ROW_HEIGHT * 2.0), width, booklet.firm_line());
    for group in GroupId::ALL {
        let y = row_middle(2 + group.index());
        let dot = |dot: u8| outline::circle(Point::new(Mm(0.7 + 1.6 * f64::from(dot)), y), Mm(0.55));
        frame.fill(outline::joined((0..group.number()).map(dot)), art.theme.ink);
        for (place, value) in values.iter().enumerate() {
            let symbol = booklet.symbol(SymbolId(art.kit.card(deck, group, *value).suit as usize));
            let at = Point::new(column_middle(place) - symbol.size.width / 2.0, y - symbol.size.height / 2.0);
            frame.place(symbol, at);
        }
        draw_rule(
            &mut frame,
            Point::new(Mm::ZERO, y + ROW_HEIGHT / 2.0 - Mm(0.1)),
            width,
            booklet.fine_line(),
        );
    }
    frame
}
