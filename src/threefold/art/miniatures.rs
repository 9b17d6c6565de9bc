//! Cards and cells for diagrams: the same shapes, bold enough to shrink to a cell of 7 mm.

use std::collections::HashMap;
use std::sync::Arc;

use super::card::{Cards, heart_dots};
use super::symbols::numeral::Numeral;
use super::symbols::{arrow, contour, dots, silhouette};
use super::{Artwork, Side};
use crate::frame::{Color, Frame, Stroke};
use crate::geometry::outline::{circle, rounded};
use crate::geometry::{Mm, Path, Point, Size, Turn};
use crate::own_cards::{Fitter, Outliner, cut_out};
use crate::press::job::CardSize;
use crate::threefold::kit::{Card, Cell, DeckId, GroupId, Suit};

const CARD: Size = Size::square(Mm(45.0));
const CELL: Size = Size::square(Mm(60.0));
const CENTRE: Point = Point::mm(22.5, 22.5);
const RING: Mm = Mm(18.6);
/// Still a quarter of a point in the smallest diagram.
const THINNEST: Mm = Mm(0.8);

pub struct Miniatures {
    cards: Cards,
    cells: HashMap<Cell, Arc<Frame>>,
}

impl Miniatures {
    pub(super) fn new(art: &Artwork) -> Self {
        let theme = &art.theme;
        let style = &art.kit.style;
        let blanks: Vec<_> = art.kit.decks().map(|deck| blank(art, deck).shared()).collect();
        let edge = Stroke::new(theme.ink, THINNEST);
        let gems =
            Suit::ALL.map(|suit| silhouette::faceted(style.suit(suit), theme, Mm(16.2), edge).shared());
        let group_dots = GroupId::ALL.map(|group| {
            let mut frame = Frame::default();
            frame.fill(
                dots(group, Mm(2.2), |step| Point::ORIGIN.towards(180.0 + 17.5 * step, RING)),
                theme.ink,
            );
            frame.shared()
        });
        let mut values = HashMap::new();
        let mut front = |card: Card| {
            let color = silhouette::value_color(style.suit(card.suit), theme);
            let value = values.entry((card.value, art.zeros(card.deck), color)).or_insert_with_key(
                |(value, zeros, _)| {
                    let numeral = Numeral {
                        zeros: *zeros,
                        stacks_thousands: true,
                        ..Numeral::plain(value.number(), Mm(13.5), color)
                    };
                    numeral.draw_outlined(&art.fonts, Mm(22.0)).shared()
                },
            );
            let mut frame = Frame::new(CARD);
            frame.place(blanks[card.deck.index()].clone(), Point::ORIGIN);
            for part in [&gems[card.suit as usize], &group_dots[card.group.index()], value] {
                frame.place(part.clone(), CENTRE);
            }
            frame
        };
        let back = |deck: DeckId, group: GroupId| {
            let mut frame = Frame::new(CARD);
            frame.shape(card_edge(), Some(theme.back), None);
            frame.place(edged_ring(art, deck), Point::ORIGIN);
            let (disc, color) =
                if theme.ink_saver { (theme.mist, theme.ink) } else { (theme.ground, theme.on_ground) };
            frame.fill(circle(CENTRE, Mm(15.4)), disc);
            frame.place(art.flower(Mm(14.6)), CENTRE);
            frame.fill(CENTRE.translation() * heart_dots(group, Mm(2.0)), color);
            frame.place(group_dots[group.index()].clone(), CENTRE);
            frame
        };
        let mut fitter = Fitter::new(CardSize::bare(art.templated.size.unwrap_or(CARD)));
        let outliner = Outliner::default();
        let draw = |side| match (art.templated.get(side), side) {
            (Some(face), _) => in_a_square(cut_out(outliner.outlined(&fitter.fit(face)), theme)),
            (_, Side::Front(card, _)) => front(card),
            (_, Side::Back(deck, group)) => back(deck, group),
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

/// A card of any shape, as large as a miniature.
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
    let ring = contour::Ring { radius: RING, weight: Mm(1.45), thinnest: THINNEST, color: ink };
    frame.place(ring.draw(art.kit.style.contour(deck), &[21.0..148.0, 212.0..339.0]), CENTRE);
    frame.fill(arrow(Point::new(CENTRE.x, Mm(1.3)), Mm(5.2)), ink);
    frame
}

fn cells(art: &Artwork) -> HashMap<Cell, Arc<Frame>> {
    let theme = &art.theme;
    let mut pips = HashMap::new();
    let mut numerals = HashMap::new();
    let draw = |cell: Cell| {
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
        (cell, frame.shared())
    };
    let tones = [(false, false), (false, true), (true, false), (true, true)];
    let of_value = |value| {
        Suit::ALL
            .into_iter()
            .flat_map(move |suit| tones.map(|(contrast, dark)| Cell { suit, value, contrast, dark }))
    };
    art.kit.values().flat_map(of_value).map(draw).collect()
}
