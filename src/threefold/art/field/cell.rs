//! A cell's marks: its suit in the middle with its value for each seat, and both again, smaller than a
//! card's own, in two corners that a card leaves in sight.

use std::collections::HashMap;
use std::sync::Arc;

use crate::frame::{Color, Frame, Stroke};
use crate::geometry::outline::{circle, rounded};
use crate::geometry::{Mm, Point, Rect, Size};
use crate::press::job::FieldSize;
use crate::threefold::art::Artwork;
use crate::threefold::art::symbols::numeral::Numeral;
use crate::threefold::art::symbols::{both_ways, silhouette};
use crate::threefold::kit::{Cell, Look, Suit, Value};

/// A large mark for the middle of a cell, and a small one for its corners.
type Marks = [Arc<Frame>; 2];

pub struct CellPainter<'a> {
    art: &'a Artwork,
    cell: Mm,
    /// The width of the strip that the corner marks lie in.
    strip: Mm,
    /// By the colour of their lines.
    suits: HashMap<(Suit, Color), Marks>,
    values: HashMap<(Value, Color), Marks>,
}

impl<'a> CellPainter<'a> {
    pub fn new(art: &'a Artwork, FieldSize { cell, card, .. }: FieldSize) -> Self {
        let strip = ((cell - card) / 2.0).max(cell * 0.07).max(Mm(4.0)).min(cell * 0.14);
        Self { art, cell, strip, suits: HashMap::new(), values: HashMap::new() }
    }

    pub fn draw(&mut self, cell: Cell) -> Frame {
        let theme = &self.art.theme;
        let side = self.cell;
        let mut frame = Frame::default();
        let tone = theme.cell(cell.contrast, cell.dark);
        let color = theme.legible_on(tone);
        let [gem, pip] = self.suit(cell.suit, color);
        let [large, small] = self.value(cell.value, color);

        let place = Rect::around(Point::ORIGIN, Size::square(side - self.strip * 2.0)).grown(side * -0.012);
        let is_plain = self.is_plain();
        let (across, down) = if is_plain { (-0.25, 0.24) } else { (-0.295, 0.28) };
        let seat = Point::new(place.width * across, place.height * down);
        let mut half = Frame::default();
        if self.art.kit.style.field_art.is_some() {
            // Plates lift the marks off the picture, and their tone takes the place of the chequering.
            frame.fill(circle(Point::ORIGIN, side * 0.2), tone);
            half.fill(circle(seat, side * 0.125), tone);
            let corner = Rect::new(-side / 2.0, side / 2.0 - self.strip, self.strip * 2.2, self.strip);
            half.fill(rounded(corner, self.strip * 0.15), tone);
        } else if !theme.ink_saver && !is_plain {
            let inlay = Stroke::new(tone.mixed(color, 0.16), (side * 0.006).max(Mm(0.18)));
            frame.stroke(rounded(place, side * 0.04), inlay);
        }
        let at = Point::new(self.strip * 0.55 - side / 2.0, side / 2.0 - self.strip * 0.59);
        half.place(pip, at.moved(small.size.width / 2.0 + self.pip_radius() * 1.35, Mm::ZERO));
        half.place(small, at);
        half.place(large, seat);
        if is_plain {
            half.place(gem.clone(), Point::new(-seat.x, seat.y));
        }
        frame.place(both_ways(half), Point::ORIGIN);
        if !is_plain {
            frame.place(gem, Point::ORIGIN);
        }
        frame
    }

    /// Each seat then has a quarter of the cell for the value, and another for the suit.
    fn is_plain(&self) -> bool {
        self.art.kit.style.look == Look::Plain && self.art.kit.style.field_art.is_none()
    }

    fn pip_radius(&self) -> Mm {
        (self.strip * 0.38).min(self.cell * 0.038)
    }

    fn suit(&mut self, suit: Suit, color: Color) -> Marks {
        let style = self.art.kit.style.suit(suit);
        let side = self.cell;
        let pip = self.pip_radius();
        let edge = |share: f64| Stroke::new(color, (side * share).max(Mm(0.1)));
        let is_plain = self.is_plain();
        let draw = || {
            let gem = if is_plain {
                silhouette::plain(style, side * 0.125, edge(0.011))
            } else {
                silhouette::faceted(style, &self.art.theme, side * 0.175, edge(0.008))
            };
            [gem, silhouette::plain(style, pip, edge(0.0055))].map(Frame::shared)
        };
        self.suits.entry((suit, color)).or_insert_with(draw).clone()
    }

    fn value(&mut self, value: Value, color: Color) -> Marks {
        let small = (self.strip * 0.6).min(self.cell * 0.056);
        let draw = |(height, width)| {
            Numeral::plain(value.number(), height, color).draw(&self.art.fonts, width).shared()
        };
        let (height, width) = if self.is_plain() { (0.25, 0.31) } else { (0.15, 0.19) };
        let sizes = [(self.cell * height, self.cell * width), (small, self.strip * 0.85)];
        self.values.entry((value, color)).or_insert_with(|| sizes.map(draw)).clone()
    }
}
