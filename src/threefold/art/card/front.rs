//! Draws a card's front: the value on its suit's shape inside the deck's contour, and both again in two
//! corners.

use std::collections::HashMap;
use std::sync::Arc;

use super::CardLayout;
use crate::frame::{Color, Frame, Stroke};
use crate::geometry::outline::circle;
use crate::geometry::{Mm, Point, Rect, Size};
use crate::text::append;
use crate::threefold::art::Artwork;
use crate::threefold::art::symbols::numeral::Numeral;
use crate::threefold::art::symbols::{both_ways, cover, silhouette};
use crate::threefold::kit::{Card, GroupId, Suit, Value};

/// The most units that a corner's numeral may be wide, by its number of zeros. A long one is shrunk, and so
/// finds more room above the contour.
const INDEX_WIDTHS: [f64; 6] = [6.0, 7.9, 10.2, 10.8, 11.6, 12.3];
/// The larger numeral of an oblong card grows no wider than this many units, to keep clear of the dots.
const WIDEST_GROWN_INDEX: f64 = 11.6;

/// Draws fronts from parts that are each drawn once, and shared.
pub struct Fronts<'a> {
    art: &'a Artwork,
    layout: CardLayout,
    /// For each suit, the disc in the middle with the suit's large shape.
    medallions: [Arc<Frame>; 3],
    /// For each suit, its small shape for the corners.
    pips: [Arc<Frame>; 3],
    dots: [Arc<Frame>; 3],
    /// The small numerals for the corners, by value and number of zeros.
    indices: HashMap<(Value, usize), Arc<Frame>>,
}

impl<'a> Fronts<'a> {
    pub fn new(art: &'a Artwork, layout: CardLayout) -> Self {
        let index = layout.index_unit();
        let edge = Stroke::new(art.theme.ink, (index * 0.2).max(Mm(0.1)));
        let pip = |suit| silhouette::plain(art.kit.style.suit(suit), index * 2.05, edge);
        let dots = |group| {
            let mut frame = Frame::default();
            frame.fill(layout.dots(group), art.theme.ink);
            frame.shared()
        };
        Self {
            art,
            layout,
            medallions: Suit::ALL.map(|suit| medallion(art, &layout, suit).shared()),
            pips: Suit::ALL.map(|suit| pip(suit).shared()),
            dots: GroupId::ALL.map(dots),
            indices: HashMap::new(),
        }
    }

    pub fn draw(&mut self, card: Card, ring: &Arc<Frame>) -> Frame {
        let mut frame = Frame::new(self.layout.size.trim);
        let centre = frame.rect().centre();
        frame.place(self.medallions[card.suit as usize].clone(), centre);
        frame.place(ring.clone(), centre);
        frame.place(self.dots[card.group.index()].clone(), centre);

        let suit = self.art.kit.style.suit(card.suit);
        let (at, radius) = gem_place(&self.layout, suit.art.is_some());
        // When saving ink, the shape has a coloured rim, which takes some of the room.
        let radius = radius * if self.art.theme.ink_saver { 0.88 } else { 1.0 };
        let color = silhouette::value_color(suit, &self.art.theme);
        let value = Numeral {
            zeros: self.art.zeros(card.deck),
            stacks_thousands: true,
            ..Numeral::plain(card.value.number(), radius * 0.8, color)
        };
        let width = radius * 2.0 * value_reach(self.art, value.zeros);
        frame.place(value.draw(&self.art.fonts, width), centre.moved(at.x, at.y));

        frame.place(both_ways(self.corner_mark(card)), centre);
        frame
    }

    /// Draws the value and the suit in the top left corner.
    fn corner_mark(&mut self, card: Card) -> Frame {
        let art = self.art;
        let layout = &self.layout;
        let unit = self.layout.index_unit();
        // A rounded corner takes a little of the safe area with it.
        let inset = (layout.size.corner - layout.size.safe).max(Mm::ZERO) * 0.3;
        let corner = Point::new(inset - layout.half_safe.width, inset - layout.half_safe.height);
        let zeros = art.zeros(card.deck);
        let index = self.indices.entry((card.value, zeros)).or_insert_with(|| {
            let numeral = Numeral { zeros, ..Numeral::plain(card.value.number(), unit * 4.3, art.theme.ink) };
            let units = INDEX_WIDTHS[zeros];
            let width = (unit * units).min(layout.unit * units.max(WIDEST_GROWN_INDEX));
            numeral.draw_outlined(&art.fonts, width).shared()
        });
        let middle = unit * 2.15;
        let mut mark = Frame::default();
        let across = (index.size.width / 2.0).max(middle);
        let down = unit * 0.15 + index.size.height / 2.0;
        mark.place(index.clone(), corner.moved(across, down));
        mark.place(self.pips[card.suit as usize].clone(), corner.moved(middle, unit * 7.75));
        mark
    }
}

/// The share of the shape's radius that a value may take to either side. It is the same for all suits, so
/// that the values of a deck are of one size.
fn value_reach(art: &Artwork, zeros: usize) -> f64 {
    let reaches = Suit::ALL.map(|suit| silhouette::value_reach(art.kit.style.suit(suit).silhouette));
    // Three digits are lower than two, and so keep to the widest part of the shape.
    reaches.into_iter().fold(1.0, f64::min) * if zeros == 2 { 1.12 } else { 1.0 }
}

/// The centre and radius of the shape that the value stands on. It is smaller and lower if the suit has a
/// user's picture.
fn gem_place(layout: &CardLayout, has_picture: bool) -> (Point, Mm) {
    let disc = layout.disc_radius();
    if has_picture { (Point::new(Mm::ZERO, disc * 0.47), disc * 0.52) } else { (Point::ORIGIN, disc * 0.97) }
}

fn medallion(art: &Artwork, layout: &CardLayout, suit: Suit) -> Frame {
    let suit = art.kit.style.suit(suit);
    let mut frame = Frame::default();
    let disc = circle(Point::ORIGIN, layout.disc_radius());
    let strength = 0.1 + 0.24 * suit.color.rgb.luminance();
    let wash = if art.theme.ink_saver { Color::WHITE } else { suit.color.tint(strength) };
    frame.fill(disc.clone(), wash);
    let (at, radius) = gem_place(layout, suit.art.is_some());
    if let Some(image) = &suit.art {
        let square = Rect::around(Point::ORIGIN, Size::square(layout.disc_radius() * 2.0));
        cover(&mut frame, image, square, disc, wash);
        frame.place(silhouette::halo(suit, radius, layout.unit * 0.6), at);
    }
    let edge = Stroke::new(art.theme.ink, (layout.unit * 0.34).max(Mm(0.1)));
    frame.place(silhouette::faceted(suit, &art.theme, radius, edge), at);
    append(&mut frame, silhouette::value_disc(suit, &art.theme, radius, edge), at);
    frame
}
