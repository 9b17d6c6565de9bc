//! A press sheet of cards: every cut must run right across it, between marks, and leave each card its bleed.

use super::OpenPage;
use crate::geometry::{Mm, Point, Rect};
use crate::press::check::report::{Fault, Rule};
use crate::press::fingerprint::TOLERANCE;

const PIXEL: Mm = Mm(0.25);
/// Where a crop mark is looked for, from the edge of the bleed.
const MARK: Mm = Mm(2.5);

impl OpenPage<'_, '_> {
    /// A user's art may well be white at its edge.
    pub fn guillotine_faults(&self, cards: &[Rect], bleed: Mm, is_users: bool) -> Vec<Fault> {
        let sheet = self.size.rect();
        let slack = Mm(TOLERANCE);
        let pixels = self.render(sheet, PIXEL);
        // A part-filled sheet has the marks of a full one, which is centred and begins at its first card.
        let Some(first) = cards.first() else { return Vec::new() };
        let reach = |from: Mm, to: Mm, whole: Mm| from.min(whole - to) - bleed - MARK;
        let left = reach(first.x, first.right(), sheet.width);
        let top = reach(first.y, first.bottom(), sheet.height);
        let spread = pixels.area.width / pixels.width as f64 * 0.6;
        let is_marked = |at: Point| {
            [-spread, Mm::ZERO, spread].into_iter().any(|by| pixels.ink_at(at.moved(by, by)) > 12)
        };
        let mut messages = Vec::new();
        for card in cards {
            let upright = [card.x, card.right()].map(|x| [top, sheet.height - top].map(|y| Point::new(x, y)));
            let level = [card.y, card.bottom()].map(|y| [left, sheet.width - left].map(|x| Point::new(x, y)));
            for [from, to] in upright.into_iter().chain(level) {
                let blade = Rect::from(kurbo::Rect::from_points(from, to)).grown(Mm::EPSILON);
                let at = format!("the cut from {:.1}, {:.1} mm", from.x.0, from.y.0);
                if cards.iter().any(|other| other.grown(-slack).overlap(blade).is_some()) {
                    messages.push(format!("{at} runs through a card"));
                } else if !is_marked(from) || !is_marked(to) {
                    messages.push(format!("{at} lacks a crop mark"));
                }
            }
        }
        let bare = cards
            .iter()
            .filter(|_| !is_users)
            .filter_map(|card| pixels.bleed_fault(self.location, *card, bleed));
        messages
            .into_iter()
            .map(|message| self.location.fault(Rule::Guillotine, message))
            .chain(bare)
            .collect()
    }
}
