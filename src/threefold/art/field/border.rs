//! Draws the field's border, which names each column and row so that both players can read it.

use std::sync::Arc;

use super::Board;
use crate::diagram::column_name;
use crate::frame::{Color, Frame, Stroke};
use crate::geometry::outline::{circle, rounded};
use crate::geometry::{Mm, Point, Rect, Size, Turn};
use crate::text::{Align, Face, TextStyle};
use crate::threefold::art::Artwork;
use crate::threefold::art::symbols::numeral::Numeral;
use crate::threefold::art::symbols::{arrow, silhouette};
use crate::threefold::kit::{Axis, Suit, Value};

/// Draws the labels of the border.
struct Labels<'a> {
    art: &'a Artwork,
    /// The width of the border, or less beside small cells.
    room: Mm,
    color: Color,
    suits: [Arc<Frame>; 3],
}

pub fn draw(frame: &mut Frame, art: &Artwork, board: &Board) {
    let field = board.field;
    // A shop's cut strays further than scissors do, so there the labels keep within 6 mm of the cells.
    let is_for_shop = board.size.safe > Mm::ZERO;
    let border = if is_for_shop { Mm(7.2) } else { board.size.border };
    let to_labels = if is_for_shop { Mm(3.15) } else { border / 2.0 };
    let labels = Labels::new(art, border.min(board.size.cell / 3.0));
    let band = board.area.grown(to_labels);

    for column in 0..field.columns {
        let x = board.cell((column, 0)).centre().x;
        let cell = field.cell(column, 0);
        let meaning = match field.values_on {
            Axis::Rows => labels.suits[cell.suit as usize].clone(),
            Axis::Columns => labels.value(cell.value),
        };
        // The letters are capitals, since a small b would read as q from the far seat.
        let name = labels.letters(&column_name(column));
        for (y, turn) in [(band.bottom(), Turn::None), (band.y, Turn::Half)] {
            labels.pair(frame, Point::new(x, y), turn, [(&name, turn), (&meaning, turn)]);
        }
    }
    for row in 0..field.rows {
        let y = board.cell((0, row)).centre().y;
        let number = labels.number(row);
        for (x, turn) in [(band.x, Turn::None), (band.right(), Turn::Half)] {
            // If the rows carry the values, a row's number is its value, and is shown once to each player.
            let second = match field.values_on {
                Axis::Rows => (&number, turn.then(Turn::Half)),
                Axis::Columns => (&labels.suits[field.cell(0, row).suit as usize], turn),
            };
            labels.pair(frame, Point::new(x, y), turn.then(Turn::Left), [(&number, turn), second]);
        }
    }

    if art.theme.ink_saver || art.kit.style.field_art.is_some() {
        return;
    }
    for corner in band.corners() {
        frame.place_within(art.emblem(true), Rect::around(corner, Size::square(border * 0.72)), Turn::None);
    }
    if let Some(y) = board.midline() {
        for (x, turn) in [(band.x, Turn::Right), (band.right(), Turn::Left)] {
            let pointer = arrow(Point::new(Mm::ZERO, border * -0.26), border * 0.46);
            frame.fill(Point::new(x, y).translation() * turn.transform() * pointer, art.theme.brass);
        }
    }
}

/// The white disc that a suit or a value stands on.
fn disc(room: Mm) -> Frame {
    let mut frame = Frame::default();
    frame.fill(circle(Point::ORIGIN, room * 0.32), Color::WHITE);
    frame
}

impl<'a> Labels<'a> {
    fn new(art: &'a Artwork, room: Mm) -> Self {
        let theme = &art.theme;
        let suit = |suit| {
            let mut frame = disc(room);
            let edge = Stroke::new(theme.ink, (room * 0.025).max(Mm(0.1)));
            frame.place(silhouette::plain(art.kit.style.suit(suit), room * 0.26, edge), Point::ORIGIN);
            frame.shared()
        };
        Self {
            art,
            room,
            color: if theme.ink_saver { theme.ink } else { theme.on_ground },
            suits: Suit::ALL.map(suit),
        }
    }

    fn number(&self, index: usize) -> Arc<Frame> {
        Numeral::plain(index + 1, self.room * 0.38, self.color)
            .draw(&self.art.fonts, self.room * 0.7)
            .shared()
    }

    /// A value stands on a disc, as a suit does, so that `A 1` is not taken for the name of a cell.
    fn value(&self, value: Value) -> Arc<Frame> {
        let mut frame = disc(self.room);
        let numeral = Numeral::plain(value.number(), self.room * 0.32, self.art.theme.ink);
        frame.place(numeral.draw(&self.art.fonts, self.room * 0.46), Point::ORIGIN);
        frame.shared()
    }

    fn letters(&self, name: &str) -> Arc<Frame> {
        let style = TextStyle::new(Face::SansBold, self.room * 0.54, self.color);
        let mut frame = Frame::default();
        let line = self.art.fonts.line_within(name, style, self.room * 0.7);
        line.draw_centred_on(&mut frame, Point::ORIGIN, Align::Centre);
        frame.shared()
    }

    /// Draws two labels side by side at `centre`. `turn` is that of the pair, whose first label is on the
    /// left before it is turned. Each label comes with the way that it faces.
    fn pair(&self, frame: &mut Frame, centre: Point, turn: Turn, labels: [(&Arc<Frame>, Turn); 2]) {
        let place = centre.translation() * turn.transform();
        if self.art.kit.style.field_art.is_some() {
            let plate = Rect::around(Point::ORIGIN, Size::new(self.room * 2.0, self.room * 0.82));
            let color = if self.art.theme.ink_saver { Color::WHITE } else { self.art.theme.ground };
            frame.fill(place * rounded(plate, plate.height / 2.0), color);
        }
        for ((label, facing), side) in labels.into_iter().zip([-0.5, 0.5]) {
            let at = Point::new(self.room * side, Mm::ZERO).transformed(place);
            frame.group(label.clone(), at.translation() * facing.transform(), None);
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn columns_past_z_get_two_letters() {
        assert_eq!([0, 8, 25, 26, 27, 179].map(super::column_name), ["A", "I", "Z", "AA", "AB", "FX"]);
    }
}
