//! Diagrams of cards off the field: the parts of a card, the decks, and the house rules between two cards.

use std::sync::Arc;

use crate::diagram::pointers::{ARROW_WEIGHT, Arrow, BADGE_RADIUS, leader, pin, verdict};
use crate::diagram::{Diagram, LABEL_LEADING, label};
use crate::frame::{Color, Frame, Stroke};
use crate::geometry::outline::{joined, line, rounded};
use crate::geometry::{Mm, Point, Rect, Size, Turn};
use crate::press::job::CardSize;
use crate::text::Align;
use crate::threefold::art::{Artwork, CardLayout};
use crate::threefold::games::Pair;
use crate::threefold::kit::{Card, DeckId, GroupId, Value};

/// The width of the line round a card.
const CUT_EDGE: Mm = Mm(0.2);

/// The size at which to draw a real card for a diagram. It is drawn small rather than shrunk, so that its
/// finest lines still print.
fn small_card(side: Mm) -> CardSize {
    CardSize { trim: Size::square(side), bleed: Mm::ZERO, safe: side / 15.0, corner: side / 18.0 }
}

/// Draws a real card's face with rounded corners and a line round it.
fn place_card(art: &Artwork, frame: &mut Frame, face: Arc<Frame>, place: Rect) {
    let edge = rounded(place, small_card(place.width).corner);
    frame.fill(edge.clone(), Color::WHITE);
    frame.group(face, place.top_left().translation(), Some(edge.clone()));
    frame.stroke(edge, Stroke::new(art.theme.muted, CUT_EDGE).rounded());
}

/// The card that stands for a deck. In the built-in sets most are the same red 4, so that only
/// the marks of the deck differ.
fn sample_card(art: &Artwork, deck: DeckId) -> Card {
    art.kit.card(deck, GroupId::new(3), art.kit.values().nth(3).unwrap_or(Value::new(1)))
}

/// The room for labels in the figure of a card's parts: to the left of the front, between the two faces, and
/// above and below them.
const LEFT: Mm = Mm(19.0);
const BETWEEN_FACES: Mm = Mm(27.0);
const ABOVE: Mm = Mm(3.6);

/// Both faces of one card, with their parts named.
pub fn anatomy(art: &Artwork) -> Diagram<'_> {
    let paint = move |frame: &mut Frame, side: Mm| {
        let card = sample_card(art, DeckId::from_index(art.kit.decks().len().min(2) - 1));
        let cards = art.cards(small_card(side));
        let front = Rect::new(LEFT, ABOVE, side, side);
        let back = front.moved(side + BETWEEN_FACES, Mm::ZERO);
        // A template may have its parts anywhere, so they are not named.
        if art.templated.size.is_some() {
            let [front, back] = [front, back].map(|place| place.moved(-LEFT / 2.0, Mm::ZERO));
            frame.place_within(art.miniatures().front(card), front, Turn::None);
            frame.place_within(art.miniatures().back(card.deck, card.group), back, Turn::None);
            return;
        }
        place_card(art, frame, cards.front(card), front);
        place_card(art, frame, cards.back(card.deck, card.group), back);
        name_value_and_suit(art, frame, card, front);
        name_shared_parts(art, frame, front, back);
    };
    Diagram {
        fixed: Size::new(LEFT + BETWEEN_FACES + CUT_EDGE, ABOVE * 2.0),
        units: (2.0, 1.0),
        unit: Mm(27.0)..=Mm(34.0),
        paint: Box::new(paint),
    }
}

/// Names the parts that only a front has, to its left.
fn name_value_and_suit(art: &Artwork, frame: &mut Frame, card: Card, front: Rect) {
    let radius = CardLayout::new(small_card(front.width)).disc_radius();
    // A user's picture of a suit pushes the value down.
    let (value_y, suit_y) =
        if art.kit.style.suit(card.suit).art.is_some() { (0.47, -0.4) } else { (-0.05, 0.62) };
    for (name, x, y) in [("figures.card.value", -0.55, value_y), ("figures.card.suit", -0.1, suit_y)] {
        let target = front.centre().moved(radius * x, radius * y);
        let at = Point::new(LEFT - Mm(2.6), target.y);
        pin(art, frame, at.moved(Mm(0.8), Mm::ZERO), target);
        label(art, frame, art.words.text(name), at, Align::Right, at.x);
    }
}

/// Names the parts that both faces have, between the two, with a leader to each face.
fn name_shared_parts(art: &Artwork, frame: &mut Frame, front: Rect, back: Rect) {
    let layout = CardLayout::new(small_card(front.width));
    let middle = front.right() + BETWEEN_FACES / 2.0;
    let half_width = BETWEEN_FACES / 2.0 - Mm(2.0);
    let on_ring = Point::ORIGIN.towards(62.0, layout.ring_radius + layout.unit * 0.6);
    let outside = front.width / 2.0 + ABOVE - Mm(1.6);
    for (name, target, y) in [
        ("figures.card.arrow", layout.arrow_tip().moved(Mm::ZERO, Mm(-0.3)), -outside),
        ("figures.card.contour", on_ring, on_ring.y),
        ("figures.card.dots", layout.dots_centre().moved(Mm::ZERO, layout.unit * 1.5 + Mm(0.4)), outside),
    ] {
        let at = Point::new(middle, front.centre().y + y);
        label(art, frame, art.words.text(name), at, Align::Centre, half_width * 2.0 - Mm(2.0));
        for (face, mirror) in [(front, 1.0), (back, -1.0)] {
            let target = face.centre().moved(target.x * mirror, target.y);
            leader(
                art,
                frame,
                [at.moved(half_width * -mirror, Mm::ZERO), Point::new(target.x, at.y), target],
            );
        }
    }
}

/// The front and the back of one card of each deck.
pub fn decks(art: &Artwork) -> Diagram<'_> {
    /// The distance from a front to its back, in widths of a card.
    const BACK: f64 = 1.07;
    /// The distance from one deck to the next, in widths of a card.
    const PITCH: f64 = 2.4;
    const CAPTION: Mm = Mm(5.6);
    const MOST_SHOWN: usize = 20;
    let count = art.kit.decks().len();
    let style = &art.kit.style;
    // `None` is an ellipsis, for the decks that a page has no room for.
    let mut shown: Vec<_> = art.kit.decks().map(Some).collect();
    if count > MOST_SHOWN {
        shown.splice(MOST_SHOWN - 2..count - 1, [None]);
    }
    let columns = if (5..=9).contains(&count) { 3 } else { count.min(4) };
    let rows = shown.len().div_ceil(columns) as f64;
    let across = PITCH * (columns - 1) as f64 + BACK + 1.0;
    let best = (Mm(117.0) / across).min(Mm(16.0));
    let paint = move |frame: &mut Frame, side: Mm| {
        // Miniatures show neither a deck's number nor a user's picture, so such kits need the real cards.
        let needs_real = !art.kit.uses_zeros() || count > style.contours.len() || style.back_art.is_some();
        let real = (needs_real && art.templated.size.is_none()).then(|| art.cards(small_card(side)));
        for (index, deck) in shown.iter().enumerate() {
            let column = (index % columns) as f64;
            let row = (index / columns) as f64;
            let front =
                Rect::new(CUT_EDGE + side * PITCH * column, CUT_EDGE + (side + CAPTION) * row, side, side);
            let back = front.moved(side * BACK, Mm::ZERO);
            let Some(deck) = *deck else {
                label(art, frame, "…", front.union(back).centre(), Align::Centre, side);
                continue;
            };
            let card = sample_card(art, deck);
            if let Some(cards) = &real {
                place_card(art, frame, cards.front(card), front);
                place_card(art, frame, cards.back(deck, card.group), back);
            } else {
                frame.place_within(art.miniatures().front(card), front, Turn::None);
                frame.place_within(art.miniatures().back(deck, card.group), back, Turn::None);
            }
            let at = front.union(back).point_at(0.5, 1.0).moved(Mm::ZERO, Mm(2.4));
            label(art, frame, &art.words.fill("common.deck", &[("n", &deck)]), at, Align::Centre, side * 2.0);
        }
    };
    Diagram {
        fixed: Size::new(CUT_EDGE * 2.0, CAPTION * rows - Mm(1.2)),
        units: (across, rows),
        unit: best * 0.75..=best,
        paint: Box::new(paint),
    }
}

#[derive(Clone, Copy)]
pub enum Relation {
    Beats,
    Combines,
}

/// Shows each pair on a panel of its own, with a tick or a cross and the reason for it.
pub fn pairs(art: &Artwork, pairs: Vec<Pair>, relation: Relation) -> Diagram<'_> {
    const GAP: Mm = Mm(1.2);
    const PADDING: Mm = Mm(1.0);
    const BETWEEN_CARDS: Mm = Mm(3.4);
    let count = pairs.len() as f64;
    let below = BADGE_RADIUS + LABEL_LEADING * 2.0 + Mm(1.4);
    let paint = move |frame: &mut Frame, side: Mm| {
        let size = Size::new(side * 2.0 + BETWEEN_CARDS + PADDING * 2.0, frame.size.height);
        for (index, pair) in pairs.iter().enumerate() {
            let panel = Rect::at(Point::new((size.width + GAP) * index as f64, Mm::ZERO), size);
            art.sand_panel(frame, panel, Mm(1.4));
            let left = Rect::new(panel.x + PADDING, PADDING, side, side);
            let right = left.moved(side + BETWEEN_CARDS, Mm::ZERO);
            for (card, place) in pair.cards.into_iter().zip([left, right]) {
                frame.place_within(art.miniatures().front(card), place, Turn::None);
            }
            let middle = left.union(right).centre();
            match relation {
                Relation::Beats => {
                    let from = left.centre();
                    let to = right.centre();
                    let clearance = side * 0.47;
                    Arrow { from, to, weight: ARROW_WEIGHT, clearance, bow: Mm::ZERO, is_legal: pair.holds }
                        .draw(frame);
                }
                Relation::Combines => {
                    let bars = [0.0, 90.0]
                        .map(|turn| line(middle.towards(turn, Mm(1.0)), middle.towards(turn, Mm(-1.0))));
                    frame.stroke(joined(bars), Stroke::new(art.theme.ink, Mm(0.45)).rounded());
                }
            }
            verdict(frame, Point::new(middle.x, left.bottom() + Mm(0.2)), BADGE_RADIUS, pair.holds);
            let reason = art.words.text(pair.label);
            let at = Point::new(middle.x, panel.bottom() - LABEL_LEADING - Mm(0.9));
            label(art, frame, reason, at, Align::Centre, size.width - PADDING);
        }
    };
    Diagram {
        fixed: Size::new((BETWEEN_CARDS + PADDING * 2.0 + GAP) * count - GAP, PADDING + below),
        units: (count * 2.0, 1.0),
        unit: Mm(7.2)..=Mm(9.5),
        paint: Box::new(paint),
    }
}
