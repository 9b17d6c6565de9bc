//! The diagrams that only the sheet for a first game needs: the halves, three cases of beating, and a stack.

use super::cards::{self, Relation};
use super::games::{SETUP_CARD, card_at, draw_halves, draw_tableau, on_board};
use crate::diagram::pointers::{ARROW_WEIGHT, Arrow};
use crate::diagram::{Board, Diagram, LABEL_SIZE, label};
use crate::frame::{Color, Frame, Stroke};
use crate::geometry::outline::{joined, line, rounded};
use crate::geometry::{Mm, Rect, Size, Turn};
use crate::text::{Align, Face, TextStyle};
use crate::threefold::art::Artwork;
use crate::threefold::games::{Game, Pair, Positions, SetName, Tableau};
use crate::threefold::kit::{Card, Value};

/// In a smaller cell, the lines of a card would be too thin to print.
const SMALLEST_CELL_FOR_CARDS: Mm = Mm(6.2);

/// Avalanche's deal, with a name on each half.
pub fn halves(art: &Artwork) -> Diagram<'_> {
    let deal = &Positions::games_of(art.played_set())[Game::Avalanche as usize].setup;
    on_board(deal.set.board, false, move |frame, board| {
        if SMALLEST_CELL_FOR_CARDS.fits(board.cell) {
            draw_tableau(art, frame, board, deal, SETUP_CARD, &[]);
        } else {
            draw_suits(art, frame, board, deal);
        }
        let halves = draw_halves(art, frame, board, &deal.set);
        for (half, name) in halves.into_iter().zip(["figures.field.your-half", "figures.field.other-half"]) {
            name_plate(art, frame, art.words.text(name), half);
        }
    })
}

/// Draws the field, with cards that show only their suits.
fn draw_suits(art: &Artwork, frame: &mut Frame, board: Board, deal: &Tableau) {
    board.draw_field(art, frame, |_| false);
    for (spot, cards) in deal.piles() {
        let card = card_at(board, board.centre(spot), SETUP_CARD);
        frame.fill(rounded(card, card.width * 0.1), Color::WHITE);
        frame.place_within(art.suit(cards[0].suit), card.grown(card.width * -0.14), Turn::None);
    }
}

/// Writes a name on a white plate in the middle of `area`.
fn name_plate(art: &Artwork, frame: &mut Frame, name: &str, area: Rect) {
    const HEIGHT: Mm = Mm(4.8);
    let style = TextStyle::new(Face::SansBold, LABEL_SIZE, art.theme.ink);
    let name = art.fonts.line_within(name, style, area.width - HEIGHT);
    let plate = Rect::around(area.centre(), Size::new(name.width + HEIGHT * 0.8, HEIGHT));
    frame.shape(rounded(plate, HEIGHT / 2.0), Some(Color::WHITE), Some(Stroke::new(art.theme.ink, Mm(0.3))));
    name.draw_centred_on(frame, plate.centre(), Align::Centre);
}

/// A higher card, a 1 on the set's top value, and a card of another suit.
pub fn beating(art: &Artwork) -> Diagram<'_> {
    let mut one_beats_top = pair("figures.pair.one-beats-six");
    if art.played_set() == SetName::Nine {
        let one = one_beats_top.cards[0];
        let is_nine = |card: &Card| card.suit == one.suit && card.value == Value::new(9);
        let nine = art.kit.cards().find(is_nine).expect("the set has a nine of every suit");
        one_beats_top = Pair { cards: [one, nine], holds: true, label: "figures.pair.one-beats-nine" };
    }
    let pairs = vec![pair("figures.pair.higher"), one_beats_top, pair("figures.pair.other-suit")];
    cards::pairs(art, pairs, Relation::Beats)
}

fn pair(label: &str) -> Pair {
    let found = Positions::built_in().beating.iter().find(|pair| pair.label == label);
    *found.expect("the built-in positions show this pair")
}

/// A card that beats another, and the stack that the two make.
pub fn stack(art: &Artwork) -> Diagram<'_> {
    const PADDING: Mm = Mm(1.4);
    const BETWEEN_CARDS: Mm = Mm(3.4);
    const BEFORE_STACK: Mm = Mm(5.0);
    const BEFORE_LABEL: Mm = Mm(1.8);
    const LABEL: Mm = Mm(22.0);
    /// The share of the beaten card that shows from under the other.
    const PEEK: f64 = 0.3;
    let paint = move |frame: &mut Frame, side: Mm| {
        art.sand_panel(frame, frame.rect(), Mm(1.4));
        let [mover, beaten] = pair("figures.pair.higher").cards.map(|card| art.miniatures().front(card));
        let first = Rect::new(PADDING, PADDING, side, side);
        let second = first.moved(side + BETWEEN_CARDS, Mm::ZERO);
        frame.place_within(mover.clone(), first, Turn::None);
        frame.place_within(beaten.clone(), second, Turn::None);
        Arrow {
            from: first.centre(),
            to: second.centre(),
            weight: ARROW_WEIGHT,
            clearance: side * 0.47,
            bow: Mm::ZERO,
            is_legal: true,
        }
        .draw(frame);

        let equals = second.point_at(1.0, 0.5).moved(BEFORE_STACK / 2.0, Mm::ZERO);
        let bars = [Mm(-0.45), Mm(0.45)].map(|y| line(equals.moved(Mm(-1.0), y), equals.moved(Mm(1.0), y)));
        frame.stroke(joined(bars), Stroke::new(art.theme.ink, Mm(0.35)).rounded());
        let stack = second.moved(side + BEFORE_STACK, Mm::ZERO);
        let underneath = stack.moved(side * PEEK, Mm::ZERO);
        frame.place_within(beaten, underneath, Turn::None);
        frame.place_within(mover, stack, Turn::None);
        let at = underneath.point_at(1.0, 0.5).moved(BEFORE_LABEL, Mm::ZERO);
        label(art, frame, art.words.text("figures.stack"), at, Align::Left, LABEL);
    };
    Diagram {
        fixed: Size::new(BETWEEN_CARDS + BEFORE_STACK + BEFORE_LABEL + LABEL + PADDING * 2.0, PADDING * 2.0),
        units: (3.0 + PEEK, 1.0),
        unit: Mm(7.2)..=Mm(9.5),
        paint: Box::new(paint),
    }
}
