//! Draws those pictures of the guide and the job ticket that show the cards' own faces.

use super::card_pictures::CardSheet;
use super::sketch::{Sketch, rect_around};
use crate::frame::{Color, Frame};
use crate::geometry::outline::{joined, line};
use crate::geometry::{Mm, Point, Rect, Size, Turn};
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
        let cards = &sheet.packing.sheets[0];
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
