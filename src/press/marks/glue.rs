//! The marks of the needle-hole method. All lie outside the cards, so none can betray a back.

use super::{LINE, stroke_edged};
use crate::design::Design;
use crate::frame::{Color, Frame, Stroke};
use crate::geometry::{Mm, Path, Point, Rect, Transform, outline};

const TARGET_RADIUS: Mm = Mm(1.5);
const TARGET_ARM: Mm = Mm(2.3);
/// How far the tab sticks out, and its half-width at the base.
const TAB: Mm = Mm(2.3);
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
    /// What the marks take at each end of each side.
    pub const CORNERS: Mm = Mm(13.0);

    pub fn new(cards: Rect, room: Rect) -> Self {
        let from_corner = Mm(7.0);
        let above = cards.y - room.y;
        if TAB.fits(above) {
            Self { cards, tab: cards.top_left().moved(from_corner, Mm::ZERO), outwards: 0.0 }
        } else {
            Self { cards, tab: cards.top_left().moved(Mm::ZERO, from_corner), outwards: 270.0 }
        }
    }

    /// Draws the marks as they lie under `side`: nothing for the fronts, the turning over for the backs.
    pub fn draw(&self, design: &Design, frame: &mut Frame, side: Transform, room: Rect) {
        let mut marks = Frame::new(frame.size);
        let ink = Stroke::new(design.theme.ink, LINE);
        // Where the cards reach the margin, the outline moves onto their very edge so as to show at all.
        let within = room.transformed(side.inverse()).grown(-LINE / 2.0);
        let trim = self.cards.grown(LINE / 2.0).intersection(within);
        let tip = self.tab.towards(self.outwards, TAB);
        let [foot, other_foot] = [-90.0, 90.0].map(|turn| self.tab.towards(self.outwards + turn, TAB_FOOT));
        let shoulder = |turn: f64| tip.towards(self.outwards + turn, TAB_FOOT * 0.5);
        let tab = [foot, shoulder(-90.0), shoulder(90.0), other_foot];
        stroke_edged(&mut marks, trim.path(), ink.dashed(Mm(1.5), Mm(1.5)), LINE);
        // The outline goes round the tab, which the trimmed back sheet must keep.
        marks.shape(outline::polyline(tab), Some(Color::WHITE), Some(ink));
        let hole = self.tab.towards(self.outwards, TAB / 2.0);
        marks.stroke(outline::circle(hole, Mm(0.75)), ink);
        marks.fill(outline::circle(hole, Mm(0.2)), design.theme.ink);

        for (index, corner) in self.cards.corners().into_iter().enumerate() {
            // Three quarters of a ring: the fourth would lie on a card.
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
        let reach = self.cards.grown(TARGET_ARM + LINE).transformed(side);
        let clip: Option<Path> = (!room.contains(reach)).then(|| room.path());
        frame.group(marks, side, clip);
    }
}
