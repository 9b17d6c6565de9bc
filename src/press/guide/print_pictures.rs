//! Draws the guide's pictures of printing, and of binding the booklet.

use super::sketch::{Sketch, rect_around};
use crate::frame::{Color, Frame};
use crate::geometry::outline::{circle, joined, line, polygon, rounded};
use crate::geometry::{Mm, Point, Rect, Turn};
use crate::press::marks::GLUE;
use crate::text::Align;

impl Sketch<'_> {
    /// The part of a print dialog that matters.
    pub(super) fn dialog(mut self, paper: &str) -> Frame {
        let theme = &self.design.theme;
        let words = &self.design.words;
        self.solid(rounded(rect_around(0.0, 0.0, 44.0, 19.0), Mm(1.2)), Color::WHITE);
        let menu = rect_around(0.0, -5.2, 40.0, 4.6);
        self.frame.fill(rounded(menu, Mm(0.8)), theme.mist);
        self.label(paper, Point::mm(-18.4, -5.2), Align::Left, Mm(34.0));
        let menu_arrow = polygon([Point::mm(16.4, -5.8), Point::mm(18.6, -5.8), Point::mm(17.5, -4.5)]);
        self.frame.fill(menu_arrow, theme.ink);
        for (key, y, chosen) in [("guide.dialog.actual", 0.6, true), ("guide.dialog.fit", 5.4, false)] {
            let button = Point::mm(-18.4, y);
            self.solid(circle(button, Mm(1.4)), Color::WHITE);
            self.label(words.text(key), Point::mm(-15.6, y), Align::Left, Mm(36.0));
            if chosen {
                self.frame.fill(circle(button, Mm(0.85)), theme.ink)
            } else {
                self.frame.stroke(line(Point::mm(-20.4, y), Point::mm(12.0, y)), self.pen(theme.alert, 0.3))
            }
        }
        self.frame
    }

    /// A real ruler laid against the printed one.
    pub(super) fn measuring(mut self, length: Mm) -> Frame {
        let theme = &self.design.theme;
        self.paper(rect_around(0.0, -3.4, 39.0, 12.0));
        self.writing(rect_around(0.0, -5.6, 32.0, 4.6), 3);
        self.solid(rounded(rect_around(0.0, 5.0, 36.0, 8.0), Mm(0.8)), theme.mist);
        let ticks = |top: f64, direction: f64| {
            (0..=20).map(move |tick| {
                let at = Point::mm(f64::from(tick) * 1.6 - 16.0, top);
                line(at, at.moved(Mm::ZERO, Mm(direction * if tick % 10 == 0 { 2.4 } else { 1.2 })))
            })
        };
        self.frame.stroke(joined(ticks(0.2, -1.0).chain(ticks(1.2, 1.0))), self.pen(theme.ink, 0.2));
        self.label(&self.design.words.length(length), Point::mm(0.0, 6.2), Align::Centre, Mm(20.0));
        self.frame
    }

    /// Whole sheets, stapled along their left edge.
    pub(super) fn side_stapling(mut self) -> Frame {
        let theme = &self.design.theme;
        for drop in [1.2, 0.6, 0.0] {
            self.paper(rect_around(drop, drop - 0.6, 15.0, 20.0));
        }
        self.cover(rect_around(0.8, -0.6, 11.6, 18.0));
        let staples = [-7.8, -1.8, 4.2].map(|y| line(Point::mm(-6.3, y), Point::mm(-6.3, y + 2.4)));
        self.frame.stroke(joined(staples), self.pen(theme.ink, 0.7));
        self.frame
    }

    /// Folded sheets that stand back to back, and the booklet that they make.
    pub(super) fn gluing_spreads(mut self) -> Frame {
        // For each leaf: its outer edge's distance from the spine, its rise, and whether it is glued.
        let leaves = [
            (-11.5, -0.4, false),
            (11.5, -0.4, false),
            (-8.6, -2.4, true),
            (8.6, -2.4, true),
            (-5.6, -3.6, false),
            (5.6, -3.6, false),
        ];
        for (x, rise, is_glued) in leaves {
            let corners = [(0.0, -5.0), (x, -5.0 + rise), (x, 9.0 + rise), (0.0, 9.0)];
            let leaf = polygon(corners.map(|(x, y)| Point::mm(x - 9.0, y)));
            self.solid(leaf, if is_glued { GLUE } else { Color::WHITE });
        }
        for x in [-11.8, -6.2] {
            self.writing(rect_around(x, 0.2, 3.0, 8.6), 6);
        }
        self.motion((3.8, 0.0), (5.0, 0.0), (6.4, 0.0));
        self.cover(rect_around(14.0, 0.0, 11.5, 16.4));
        self.frame
    }

    fn cover(&mut self, cover: Rect) {
        let theme = &self.design.theme;
        self.solid(cover.path(), if theme.ink_saver { Color::WHITE } else { theme.ground });
        self.frame.place_within(self.design.emblem(true), cover.grown(Mm(-1.6)), Turn::None);
    }

    /// Sheets nested and stapled, and the booklet that they make.
    pub(super) fn stapling(mut self) -> Frame {
        let theme = &self.design.theme;
        for drop in [1.6, 0.8, 0.0] {
            for side in [-1.0, 1.0] {
                let corners = [(0.0, -6.6), (10.5, -8.6), (10.5, 5.6), (0.0, 7.6)];
                self.solid(polygon(corners.map(|(x, y)| Point::mm(side * x - 9.0, y + drop))), Color::WHITE);
            }
        }
        for x in [-14.3, -3.7] {
            self.writing(rect_around(x, -0.4, 6.4, 9.6), 6);
        }
        for y in [-4.0, 2.6] {
            self.frame.stroke(line(Point::mm(-9.0, y), Point::mm(-9.0, y + 2.4)), self.pen(theme.ink, 0.7));
        }
        self.motion((3.0, 0.0), (4.5, 0.0), (6.0, 0.0));
        self.cover(rect_around(14.0, 0.0, 11.5, 16.4));
        self.frame
    }
}
