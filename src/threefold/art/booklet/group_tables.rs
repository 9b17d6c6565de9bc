//! The kit's group tables: for each deck, the suit of every value in every group.

use crate::booklet::{Look, SymbolId, rule};
use crate::frame::Frame;
use crate::geometry::{Mm, Point, Size, outline};
use crate::text::{Align, Face, TextStyle, append};
use crate::threefold::art::Artwork;
use crate::threefold::kit::{DeckId, GroupId, Value};

const GUTTER: Mm = Mm(5.0);
/// The column of a group's dots.
const STUB: Mm = Mm(6.0);
const NARROWEST_CELL: Mm = Mm(4.2);
const WIDEST_CELL: Mm = Mm(9.0);
const NARROWEST_TABLE: Mm = Mm(30.0);
const LINE: Mm = Mm(4.6);

/// As many decks side by side as fit. A deck too wide for the page goes on in a further table.
pub fn tables(art: &Artwork, look: &Look, width: Mm) -> Vec<Frame> {
    let kit = &art.kit;
    let values: Vec<_> = kit.values().collect();
    let most = (((width - STUB) / NARROWEST_CELL) as usize).max(1);
    let part = values.len().div_ceil(values.len().div_ceil(most));
    let parts: Vec<_> =
        kit.decks().flat_map(|deck| values.chunks(part).map(move |part| (deck, part))).collect();
    let fitting =
        ((width + GUTTER) / ((STUB + NARROWEST_CELL * part as f64).max(NARROWEST_TABLE) + GUTTER)) as usize;
    let across = parts.len().div_ceil(parts.len().div_ceil(fitting.max(1)));
    let pitch = (width + GUTTER) / across as f64;
    let cell = ((pitch - GUTTER - STUB) / part as f64).min(WIDEST_CELL);
    let row = |parts: &[(DeckId, &[_])]| {
        let mut row = Frame::new(Size::new(width, LINE * 5.0));
        for (place, (deck, values)) in parts.iter().enumerate() {
            append(
                &mut row,
                table(art, look, *deck, values, cell),
                Point::new(pitch * place as f64, Mm::ZERO),
            );
        }
        row
    };
    parts.chunks(across).map(row).collect()
}

fn table(art: &Artwork, look: &Look, deck: DeckId, values: &[Value], cell: Mm) -> Frame {
    let width = STUB + cell * values.len() as f64;
    let mut frame = Frame::new(Size::new(width, LINE * 5.0));
    let level = |line: usize| LINE * (line as f64 + 0.5);
    let middle = |place: usize| STUB + cell * (place as f64 + 0.5);
    let name = art.words.fill("common.deck", &[("n", &deck)]);
    let head = Point::new(Mm::ZERO, level(0) + Mm(0.6));
    look.write_label(&mut frame, &name, head, Align::Left, width / 2.0);
    if let Some(inverse) = art.kit.inverse_of(deck) {
        let note = art.words.fill("booklet.inverse", &[("n", &inverse)]);
        let style = TextStyle::new(Face::Sans, Mm::pt(7.2), art.theme.muted);
        art.fonts.line_within(&note, style, width / 2.0).draw_level(
            &mut frame,
            head.moved(width, Mm::ZERO),
            Align::Right,
        );
    }
    let style = TextStyle::new(Face::SansBold, Mm::pt(8.0), art.theme.ink);
    for (place, value) in values.iter().enumerate() {
        let at = Point::new(middle(place), level(1));
        art.fonts.line(&value.to_string(), style).draw_level(&mut frame, at, Align::Centre);
    }
    rule(&mut frame, Point::new(Mm::ZERO, LINE * 2.0), width, look.firm_line());
    for group in GroupId::ALL {
        let y = level(2 + group.index());
        let dot = |dot: u8| outline::circle(Point::new(Mm(0.7 + 1.6 * f64::from(dot)), y), Mm(0.55));
        frame.fill(outline::joined((0..group.number()).map(dot)), art.theme.ink);
        for (place, value) in values.iter().enumerate() {
            let symbol = look.symbol(SymbolId(art.kit.card(deck, group, *value).suit as usize));
            let at = Point::new(middle(place) - symbol.size.width / 2.0, y - symbol.size.height / 2.0);
            frame.place(symbol, at);
        }
        rule(&mut frame, Point::new(Mm::ZERO, y + LINE / 2.0 - Mm(0.1)), width, look.fine_line());
    }
    frame
}
