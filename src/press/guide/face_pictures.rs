//! Draws those pictures of the guide and the job ticket that show the cards' own faces.

use super::card_pictures::CardSheet;
use super::sketch::{Sketch, rect_around};
use crate::frame::{Color, Frame};
use crate::geometry::outline::{joined, line, polyline};
use crate::geometry::{Mm, Point, Rect, Shape, Size, Turn};
use crate::press::job::{CardId, FaceId, Set};
use crate::text::Align;

/// The first of `choices` that has any cards, or else the set's first card.
fn some_cards<'a>(choices: &[&'a [CardId]]) -> &'a [CardId] {
    choices.iter().copied().find(|cards| !cards.is_empty()).unwrap_or(&[CardId(0)])
}

/// The position of the item at `index`, in a row of `count` that are `step` apart and centred on the origin.
fn spread(index: usize, count: usize, step: f64) -> f64 {
    step * (index as f64 - (count - 1) as f64 / 2.0)
}

impl Sketch<'_> {
    /// The first cards of the sheet, and scissors between two of them.
    pub(super) fn cutting(mut self, sheet: CardSheet) -> Frame {
        const BOTTOM: f64 = 3.65;
        let set = sheet.set;
        let packed = &sheet.packing.sheets[0];
        let cards = Vec::from_iter(packed.iter().take_while(|it| it.set == packed[0].set).map(|it| it.card));
        let shape = set.art.miniature(set[cards[0]].front).size;
        let count = cards.len().min(3);
        let Size { width: Mm(width), height: Mm(height) } =
            shape.scaled(shape.scale_to_fit(Size::mm(12.5, 13.8)));
        let strip = rect_around(0.0, BOTTOM - height / 2.0, width * count as f64, height);
        self.frame.fill(strip.grown(Mm(1.5)).path(), Color::WHITE);
        for (index, card) in cards[..count].iter().enumerate() {
            let place = rect_around(spread(index, count, width), BOTTOM - height / 2.0, width, height);
            set.art.draw_uncut(&mut self.frame, set[*card].front, place);
        }
        let shares = (1..count).map(|cut| cut as f64 / count as f64);
        let upright = shares.map(|share| line(strip.point_at(share, 0.0), strip.point_at(share, 1.0)));
        let cuts = joined(upright.chain([strip.path()]));
        if set.fronts_bleed {
            self.frame.stroke(cuts.clone(), self.pen(Color::WHITE, 0.6));
        }
        self.dashed(cuts);
        let last_cut = strip.x + Mm(width) * (count - 1).max(1) as f64;
        self.scissors(Point::new(last_cut, Mm(5.6)), -90.0);
        self.frame
    }

    /// A few tokens, with scissors at the edge of the last.
    pub(super) fn cutting_round(mut self, set: &Set) -> Frame {
        let hand = set.art.samples().hand;
        let cards = some_cards(&[&hand]);
        for (index, card) in cards.iter().enumerate() {
            let place = rect_around(spread(index, cards.len(), 13.6), -3.0, 12.4, 13.0);
            self.frame.place_within(set.art.miniature(set[*card].front), place, Turn::None);
        }
        self.scissors(Point::mm(spread(cards.len() - 1, cards.len(), 13.6) + 6.6, 5.6), -90.0);
        self.frame
    }

    /// A row of hexagons, and the straight cuts that free them.
    pub(super) fn cutting_row(mut self, set: &Set) -> Frame {
        let size = Size::mm(12.0, 12.0 * Shape::HEXAGON_FLATS);
        let hexagon = set.art.miniature(set.cards[0].front);
        let turn = if hexagon.size.is_landscape() { Turn::None } else { Turn::Right };
        for index in 0..3 {
            let place = Rect::around(Point::mm(spread(index, 3, 13.0), 0.0), size);
            self.frame.place_within(hexagon.clone(), place, turn);
        }
        let [top, bottom] = [-0.5, 0.5].map(|side| size.height * side);
        let along = [top, bottom].map(|y| line(Point::new(Mm(-21.0), y), Point::new(Mm(21.0), y)));
        let through = |x: f64, degrees: f64| {
            let tip = Point::mm(x, 0.0);
            line(tip.towards(degrees, Mm(9.5)), tip.towards(degrees, Mm(-9.5)))
        };
        let slanting = [through(-6.0, 30.0), through(-6.0, -30.0), through(6.0, 30.0), through(6.0, -30.0)];
        self.dashed(joined(along.into_iter().chain(slanting)));
        self.frame
    }

    /// A standee from the front, and its tent from the side.
    pub(super) fn standing(mut self, set: &Set) -> Frame {
        self.frame.place_within(
            set.art.miniature(set.cards[0].front),
            rect_around(-9.0, 0.0, 15.0, 19.0),
            Turn::None,
        );
        let corners = [(11.6, 8.2), (5.0, 8.2), (9.0, -9.0), (13.0, 9.2), (6.4, 9.2)];
        self.frame
            .stroke(polyline(corners.map(|(x, y)| Point::mm(x, y))), self.pen(self.design.theme.ink, 0.5));
        self.frame
    }

    /// The cards in piles: face down, if they have backs.
    pub(super) fn piles(mut self, set: &Set, has_backs: bool) -> Frame {
        let samples = set.art.samples();
        let tops: Vec<FaceId> = if has_backs && !samples.piles.is_empty() {
            samples.piles.clone()
        } else {
            some_cards(&[&samples.hand]).iter().map(|card| set[*card].front).collect()
        };
        for (index, top) in tops.iter().enumerate() {
            let x = spread(index, tops.len(), 13.6);
            let top = set.art.miniature(*top);
            for lift in [1.0, 0.5, 0.0] {
                let place = rect_around(x + lift - 0.5, lift - 0.5, 11.4, 17.0);
                self.frame.place_within(top.clone(), place, Turn::None);
            }
        }
        self.frame
    }

    /// A few fronts, each above its own back, to show which belong together.
    pub(super) fn pairs(mut self, set: &Set, has_backs: bool) -> Frame {
        let samples = set.art.samples();
        let pairs = if has_backs { &samples.pairs[..] } else { &[] };
        let cards = some_cards(&[pairs, &samples.hand]);
        for (index, card) in cards.iter().enumerate() {
            let x = spread(index, cards.len(), 14.0);
            let mut show =
                |face, place: Rect| self.frame.place_within(set.art.miniature(face), place, Turn::None);
            if has_backs {
                show(set[*card].front, rect_around(x, -6.0, 9.4, 9.4));
                show(set[*card].back, rect_around(x, 6.0, 9.4, 9.4));
                self.label("+", Point::mm(x, 0.0), Align::Centre, Mm(4.0));
            } else {
                show(set[*card].front, rect_around(x, 0.0, 12.4, 19.0));
            }
        }
        self.frame
    }
}
