//! Draws the marks for gluing a sheet of backs to a sheet of fronts. The two are lined up by pricking a
//! needle through the targets. All the marks lie outside the cards, so that none can give a card away.

use super::{LINE, stroke_edged};
use crate::design::Design;
use crate::frame::{Color, Frame, Stroke};
use crate::geometry::{Insets, Mm, Point, Rect, Transform, outline};

const TARGET_RADIUS: Mm = Mm(1.5);
const TARGET_ARM: Mm = Mm(2.3);
/// How far the tab sticks out.
const TAB: Mm = Mm(2.3);
/// Half the width of the tab at its base.
const TAB_FOOT: Mm = Mm(3.5);

/// The outline, a target at each corner, and a tab with a fifth target near one corner. A back sheet
/// that is upside down has its tab at the wrong corner.
#[derive(Debug, Clone, Copy)]
pub struct GlueMarks {
    cards: Rect,
    /// The middle of the tab's base.
    tab: Point,
    /// Where the tab points, in degrees clockwise from straight up.
    outwards: f64,
}

impl GlueMarks {
    /// The length that the marks take at both ends of each side.
    pub const CORNERS: Mm = Mm(13.0);

    /// The outline leaves the cards up to `bleed`, as far as the tab still has room.
    pub fn new(cards: Rect, room: Rect, bleed: Mm) -> Self {
        let from_corner = Mm(7.0);
        let is_tab_above = TAB.fits(cards.y - room.y);
        let mut kept = Insets::all(LINE);
        if is_tab_above {
            [kept.top, kept.bottom] = [TAB + LINE; 2];
        } else {
            [kept.left, kept.right] = [TAB + LINE; 2];
        }
        let cards = if bleed > Mm::ZERO {
            cards.grown(bleed).intersection(room.inset(kept)).union(cards)
        } else {
            cards
        };
        if is_tab_above {
            Self { cards, tab: cards.top_left().moved(from_corner, Mm::ZERO), outwards: 0.0 }
        } else {
            Self { cards, tab: cards.top_left().moved(Mm::ZERO, from_corner), outwards: 270.0 }
        }
    }

    /// The line that the sheet of backs is trimmed along.
    pub fn outline(&self) -> Rect {
        self.cards
    }

    /// Draws the marks on one sheet. `side` is the identity for the fronts, and turns the sheet over for the
    /// backs.
    pub fn draw(&self, design: &Design, frame: &mut Frame, side: Transform, room: Rect) {
        let mut marks = Frame::new(frame.size);
        let ink = Stroke::new(design.theme.ink, LINE);
        // Where the cards reach the margin, the outline moves onto their very edge so as to show at all.
        let within = room.transformed(side.inverse()).grown(-LINE / 2.0);
        let trim = self.cards.grown(LINE / 2.0).intersection(within);
        stroke_edged(&mut marks, trim.path(), ink.dashed(Mm(1.5), Mm(1.5)), LINE);
        self.draw_tab(&mut marks, ink);
        self.draw_targets(&mut marks, ink);
        let reach = self.cards.grown(TARGET_ARM + LINE).transformed(side);
        let clip = if room.contains(reach) { None } else { Some(room.path()) };
        frame.group(marks, side, clip);
    }

    /// The tab's white covers the outline, so that the cut goes round it and the sheet of backs keeps it.
    fn draw_tab(&self, marks: &mut Frame, ink: Stroke) {
        let tip = self.tab.towards(self.outwards, TAB);
        let foot = |turn: f64| self.tab.towards(self.outwards + turn, TAB_FOOT);
        let shoulder = |turn: f64| tip.towards(self.outwards + turn, TAB_FOOT * 0.5);
        let tab = outline::polyline([foot(-90.0), shoulder(-90.0), shoulder(90.0), foot(90.0)]);
        marks.shape(tab, Some(Color::WHITE), Some(ink));
        let hole = self.tab.towards(self.outwards, TAB / 2.0);
        marks.stroke(outline::circle(hole, Mm(0.75)), ink);
        marks.fill(outline::circle(hole, Mm(0.2)), ink.color);
    }

    /// Each target is three quarters of a ring, since the fourth would lie on a card.
    fn draw_targets(&self, marks: &mut Frame, ink: Stroke) {
        for (index, corner) in self.cards.corners().into_iter().enumerate() {
            let from = 180.0 + 90.0 * index as f64;
            let ring = outline::arc(corner, TARGET_RADIUS, from, 270.0);
            let mut disc = ring.clone();
            disc.line_to(corner);
            disc.close_path();
            marks.fill(disc, Color::WHITE);
            let arms =
                [90.0, 180.0].map(|turn| outline::line(corner, corner.towards(from + turn, TARGET_ARM)));
            marks.stroke(outline::joined(arms.into_iter().chain([ring])), ink);
        }
    }
}
