//! Draws the marks of one cell: its suit in the middle, with its value for each player. Both are repeated,
//! small, in two corners that a card leaves in sight.

use std::collections::HashMap;
use std::sync::Arc;

use crate::frame::{Color, Frame, Stroke};
use crate::geometry::outline::{circle, rounded};
use crate::geometry::{Mm, Point, Rect, Size};
use crate::press::job::BoardSize;
use crate::threefold::art::Artwork;
use crate::threefold::art::symbols::numeral::Numeral;
use crate::threefold::art::symbols::{both_ways, silhouette};
use crate::threefold::kit::{Cell, Look, Suit, Value};

#[derive(Clone)]
struct Marks {
    /// The mark for the middle of a cell.
    large: Arc<Frame>,
    /// The mark for its corners.
    small: Arc<Frame>,
}

/// Draws cells, and keeps the marks that they share.
pub struct CellPainter<'a> {
    art: &'a Artwork,
    /// The side of a cell.
    side: Mm,
    /// The width of the strip that the corner marks lie in.
    strip: Mm,
    /// The marks drawn so far, by suit and by the colour of their outline.
    suits: HashMap<(Suit, Color), Marks>,
    values: HashMap<(Value, Color), Marks>,
}

impl<'a> CellPainter<'a> {
    pub fn new(art: &'a Artwork, BoardSize { cell, card, .. }: BoardSize) -> Self {
        let strip = ((cell - card) / 2.0).max(cell * 0.07).max(Mm(4.0)).min(cell * 0.14);
        Self { art, side: cell, strip, suits: HashMap::new(), values: HashMap::new() }
    }

    pub fn draw(&mut self, cell: Cell) -> Frame {
        let theme = &self.art.theme;
        let side = self.side;
        let mut frame = Frame::default();
        let tone = theme.cell(cell.contrast, cell.dark);
        let color = theme.legible_on(tone);
        let suit = self.suit(cell.suit, color);
        let value = self.value(cell.value, color);

        let place = Rect::around(Point::ORIGIN, Size::square(side - self.strip * 2.0)).grown(side * -0.012);
        let is_plain = self.is_plain();
        let (across, down) = if is_plain { (-0.25, 0.24) } else { (-0.295, 0.28) };
        let value_at = Point::new(place.width * across, place.height * down);
        // These marks face the near player, and are then repeated for the far one.
        let mut half = Frame::default();
        if self.art.kit.style.field_art.is_some() {
            // The marks stand on patches of the cell's tone, which take the place of the chequering.
            frame.fill(circle(Point::ORIGIN, side * 0.2), tone);
            half.fill(circle(value_at, side * 0.125), tone);
            let corner = Rect::new(-side / 2.0, side / 2.0 - self.strip, self.strip * 2.2, self.strip);
            half.fill(rounded(corner, self.strip * 0.15), tone);
        } else if !theme.ink_saver && !is_plain {
            let inlay = Stroke::new(tone.mixed(color, 0.16), (side * 0.006).max(Mm(0.18)));
            frame.stroke(rounded(place, side * 0.04), inlay);
        }
        let at = Point::new(self.strip * 0.55 - side / 2.0, side / 2.0 - self.strip * 0.59);
        half.place(suit.small, at.moved(value.small.size.width / 2.0 + self.pip_radius() * 1.35, Mm::ZERO));
        half.place(value.small, at);
        half.place(value.large, value_at);
        if is_plain {
            half.place(suit.large.clone(), Point::new(-value_at.x, value_at.y));
        }
        frame.place(both_ways(half), Point::ORIGIN);
        if !is_plain {
            frame.place(suit.large, Point::ORIGIN);
        }
        frame
    }

    /// Whether cells have the plain look, which gives each player a quarter of the cell for the value and
    /// another for the suit.
    fn is_plain(&self) -> bool {
        self.art.kit.style.look == Look::Plain && self.art.kit.style.field_art.is_none()
    }

    fn pip_radius(&self) -> Mm {
        (self.strip * 0.38).min(self.side * 0.038)
    }

    fn suit(&mut self, suit: Suit, color: Color) -> Marks {
        let style = self.art.kit.style.suit(suit);
        let side = self.side;
        let pip = self.pip_radius();
        let edge = |share: f64| Stroke::new(color, (side * share).max(Mm(0.1)));
        let is_plain = self.is_plain();
        let draw = || {
            let gem = if is_plain {
                silhouette::plain(style, side * 0.125, edge(0.011))
            } else {
                let theme = &self.art.theme;
                silhouette::faceted(
                    style,
                    theme,
                    side * 0.175,
                    edge(if theme.ink_saver { 0.006 } else { 0.008 }),
                )
            };
            Marks { large: gem.shared(), small: silhouette::plain(style, pip, edge(0.0055)).shared() }
        };
        self.suits.entry((suit, color)).or_insert_with(draw).clone()
    }

    fn value(&mut self, value: Value, color: Color) -> Marks {
        let (height, width) = if self.is_plain() { (0.25, 0.31) } else { (0.15, 0.19) };
        let numeral = |height, width| {
            Numeral::plain(value.number(), height, color).draw(&self.art.fonts, width).shared()
        };
        let draw = || Marks {
            large: numeral(self.side * height, self.side * width),
            small: numeral((self.strip * 0.6).min(self.side * 0.056), self.strip * 0.85),
        };
        self.values.entry((value, color)).or_insert_with(draw).clone()
    }
}
