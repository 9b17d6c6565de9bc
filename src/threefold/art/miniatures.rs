//! Draws cards and cells for diagrams. They have the real shapes, in lines bold enough to shrink to a cell of
//! 7 mm.

use std::collections::HashMap;
use std::sync::Arc;

use super::card::Cards;
use super::symbols::numeral::Numeral;
use super::symbols::{arrow, clustered_dots, contour, dots, silhouette};
use super::{Artwork, Side};
use crate::frame::{Color, Frame, Stroke};
use crate::geometry::outline::{circle, rounded};
use crate::geometry::{Mm, Path, Point, Size, Turn};
use crate::own_cards::{Fitter, Outliner, cut_out};
use crate::press::job::CardSize;
use crate::threefold::kit::{Card, Cell, DeckId, GroupId, Suit, Value};

const CARD: Size = Size::square(Mm(45.0));
const CELL: Size = Size::square(Mm(60.0));
const CENTRE: Point = Point::mm(22.5, 22.5);
const RING_RADIUS: Mm = Mm(18.6);
/// A line of this width is still a quarter of a point in the smallest diagram.
const THINNEST: Mm = Mm(0.8);

pub struct Miniatures {
    cards: Cards,
    cells: HashMap<Cell, Arc<Frame>>,
}

impl Miniatures {
    pub(super) fn new(art: &Artwork) -> Self {
        let mut painter = CardPainter::new(art);
        let fitter = Fitter::new(CardSize::bare(art.templated.size.unwrap_or(CARD)));
        let outliner = Outliner::default();
        let draw = |side| match (art.templated.get(side), side) {
            (Some(face), _) => in_a_square(cut_out(outliner.outlined(&fitter.fit(face)), &art.theme)),
            (_, Side::Front(card, _)) => painter.front(card),
            (_, Side::Back(deck, group)) => painter.back(deck, group),
        };
        Self { cards: Cards::draw(art, draw), cells: cells(art) }
    }

    pub fn front(&self, card: Card) -> Arc<Frame> {
        self.cards.front(card)
    }

    pub fn back(&self, deck: DeckId, group: GroupId) -> Arc<Frame> {
        self.cards.back(deck, group)
    }

    pub fn cell(&self, cell: Cell) -> Arc<Frame> {
        self.cells[&cell].clone()
    }
}

/// Draws the faces that have no template, from parts that are each drawn once.
struct CardPainter<'a> {
    art: &'a Artwork,
    /// For each deck, a white card with its contour.
    blanks: Vec<Arc<Frame>>,
    gems: [Arc<Frame>; 3],
    dots: [Arc<Frame>; 3],
    /// The numerals, by value, number of zeros and colour.
    numerals: HashMap<(Value, usize, Color), Arc<Frame>>,
}

impl<'a> CardPainter<'a> {
    fn new(art: &'a Artwork) -> Self {
        let edge = Stroke::new(art.theme.ink, THINNEST);
        let gem = |suit| silhouette::faceted(art.kit.style.suit(suit), &art.theme, Mm(16.2), edge).shared();
        let dots_on_ring = |group| {
            let path = dots(group, Mm(2.2), |step| Point::ORIGIN.towards(180.0 + 17.5 * step, RING_RADIUS));
            let mut frame = Frame::default();
            frame.fill(path, art.theme.ink);
            frame.shared()
        };
        Self {
            art,
            blanks: art.kit.decks().map(|deck| blank(art, deck).shared()).collect(),
            gems: Suit::ALL.map(gem),
            dots: GroupId::ALL.map(dots_on_ring),
            numerals: HashMap::new(),
        }
    }

    fn front(&mut self, card: Card) -> Frame {
        let art = self.art;
        let zeros = art.zeros(card.deck);
        let color = silhouette::value_color(art.kit.style.suit(card.suit), &art.theme);
        let numeral = self.numerals.entry((card.value, zeros, color)).or_insert_with(|| {
            let plain = Numeral::plain(card.value.number(), Mm(13.5), color);
            Numeral { zeros, stacks_thousands: true, ..plain }.draw_outlined(&art.fonts, Mm(22.0)).shared()
        });
        let mut frame = Frame::new(CARD);
        frame.place(self.blanks[card.deck.index()].clone(), Point::ORIGIN);
        for part in [&self.gems[card.suit as usize], &self.dots[card.group.index()], numeral] {
            frame.place(part.clone(), CENTRE);
        }
        frame
    }

    fn back(&self, deck: DeckId, group: GroupId) -> Frame {
        let theme = &self.art.theme;
        let disc_color = if theme.ink_saver { theme.mist } else { theme.ground };
        let dots_color = if theme.ink_saver { theme.ink } else { theme.on_ground };
        let mut frame = Frame::new(CARD);
        frame.shape(card_edge(), Some(theme.back), None);
        frame.place(edged_ring(self.art, deck), Point::ORIGIN);
        frame.fill(circle(CENTRE, Mm(15.4)), disc_color);
        frame.place(self.art.flower(Mm(14.6)), CENTRE);
        frame.fill(CENTRE.translation() * clustered_dots(group, Mm(2.0)), dots_color);
        frame.place(self.dots[group.index()].clone(), CENTRE);
        frame
    }
}

/// Scales a card of any shape to fit the square of a miniature.
pub fn in_a_square(card: Frame) -> Frame {
    let mut frame = Frame::new(CARD);
    frame.place_within(card, CARD.rect(), Turn::None);
    frame
}

fn card_edge() -> Path {
    rounded(CARD.rect(), Mm(2.5))
}

fn blank(art: &Artwork, deck: DeckId) -> Frame {
    let mut frame = Frame::new(CARD);
    frame.fill(card_edge(), Color::WHITE);
    frame.place(edged_ring(art, deck), Point::ORIGIN);
    frame
}

/// The card's edge, contour and arrow.
fn edged_ring(art: &Artwork, deck: DeckId) -> Frame {
    let ink = art.theme.ink;
    let mut frame = Frame::new(CARD);
    frame.stroke(card_edge(), Stroke::new(art.theme.muted, THINNEST).rounded());
    let ring = contour::Ring { radius: RING_RADIUS, weight: Mm(1.45), thinnest: THINNEST, color: ink };
    frame.place(ring.draw(art.kit.style.contour(deck), &[21.0..148.0, 212.0..339.0]), CENTRE);
    frame.fill(arrow(Point::new(CENTRE.x, Mm(1.3)), Mm(5.2)), ink);
    frame
}

/// Draws each value and suit on each of the four tones of cell.
fn cells(art: &Artwork) -> HashMap<Cell, Arc<Frame>> {
    let theme = &art.theme;
    let mut pips = HashMap::new();
    let mut numerals = HashMap::new();
    let mut draw = |cell: Cell| {
        let tone = theme.cell(cell.contrast, cell.dark);
        let mut frame = Frame::new(CELL);
        let color = theme.legible_on(tone);
        let numeral = numerals.entry((cell.value, color)).or_insert_with(|| {
            Numeral::plain(cell.value.number(), Mm(15.0), color).draw_outlined(&art.fonts, Mm(17.0)).shared()
        });
        let pip = pips.entry((cell.suit, color)).or_insert_with(|| {
            silhouette::plain(art.kit.style.suit(cell.suit), Mm(9.0), Stroke::new(color, THINNEST * 1.3))
                .shared()
        });
        let edge = theme.ink_saver.then_some(Stroke::new(theme.rule, THINNEST));
        frame.shape(CELL.rect().path(), Some(tone), edge);
        frame.place(numeral.clone(), Point::mm(19.5, 30.0));
        frame.place(pip.clone(), Point::mm(38.5, 30.0));
        frame.shared()
    };
    let mut cells = HashMap::new();
    for value in art.kit.values() {
        for suit in Suit::ALL {
            for (contrast, dark) in [(false, false), (false, true), (true, false), (true, true)] {
                let cell = Cell { suit, value, contrast, dark };
                cells.insert(cell, draw(cell));
            }
        }
    }
    cells
}
