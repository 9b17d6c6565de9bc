//! Checks that a guillotine can cut a press sheet of cards. Every cut must run between two crop marks and
//! through no card, and every card must have its bleed.

use super::OpenPage;
use crate::geometry::{Mm, Point, Rect};
use crate::press::check::report::{Fault, Rule};
use crate::press::fingerprint::TOLERANCE;

const PIXEL: Mm = Mm(0.25);
/// How far outside the bleed a crop mark is looked for.
const TO_MARK: Mm = Mm(2.5);

impl OpenPage<'_, '_> {
    /// The bleed of the user's own art is not checked, since it may well be white at its edge.
    pub fn guillotine_faults(&self, cards: &[Rect], bleed: Mm, is_own_art: bool) -> Vec<Fault> {
        let sheet = self.size.rect();
        let slack = Mm(TOLERANCE);
        let pixels = self.render(sheet, PIXEL);
        // A part-filled sheet has the marks of a full one. They are symmetric, so one card locates them.
        let Some(first) = cards.first() else { return Vec::new() };
        let mark_from_edge = |from: Mm, to: Mm, whole: Mm| from.min(whole - to) - bleed - TO_MARK;
        let left = mark_from_edge(first.x, first.right(), sheet.width);
        let top = mark_from_edge(first.y, first.bottom(), sheet.height);
        // A mark is thin, so the neighbouring pixels are tried too.
        let spread = pixels.area.width / pixels.width as f64 * 0.6;
        let is_marked = |at: Point| {
            [-spread, Mm::ZERO, spread].into_iter().any(|by| pixels.ink_at(at.moved(by, by)) > 12)
        };
        let mut faults = Vec::new();
        for card in cards {
            let vertical =
                [card.x, card.right()].map(|x| [top, sheet.height - top].map(|y| Point::new(x, y)));
            let horizontal =
                [card.y, card.bottom()].map(|y| [left, sheet.width - left].map(|x| Point::new(x, y)));
            for [from, to] in vertical.into_iter().chain(horizontal) {
                let blade = Rect::from(kurbo::Rect::from_points(from, to)).grown(Mm::EPSILON);
                let at = format!("the cut from {:.1}, {:.1} mm", from.x.0, from.y.0);
                if cards.iter().any(|other| other.grown(-slack).overlap(blade).is_some()) {
                    faults.push(self.location.fault(Rule::Guillotine, format!("{at} runs through a card")));
                } else if !is_marked(from) || !is_marked(to) {
                    faults.push(self.location.fault(Rule::Guillotine, format!("{at} lacks a crop mark")));
                }
            }
        }
        if !is_own_art {
            faults.extend(cards.iter().filter_map(|card| pixels.bleed_fault(self.location, *card, bleed)));
        }
        faults
    }
}
