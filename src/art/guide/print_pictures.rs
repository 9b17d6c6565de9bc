//! Pictures of printing, and of what needs no cutting.

use super::sketch::{Sketch, boxed};
use crate::frame::{Color, Frame};
use crate::geometry::outline::{circle, joined, line, polygon, rounded};
use crate::geometry::{Mm, Point, Rect, Size, Transform, Turn};
use crate::kit::Suit;
use crate::text::Align;

impl Sketch<'_> {
    /// The part of a print dialog that matters.
    pub fn dialog(mut self, paper: &str) -> Frame {
        let (theme, words) = (&self.art.theme, &self.art.words);
        self.solid(rounded(boxed(0.0, 0.0, 39.0, 19.0), Mm(1.2)), Color::WHITE);
        let menu = boxed(0.0, -5.2, 34.0, 4.6);
        self.frame.fill(rounded(menu, Mm(0.8)), theme.mist);
        self.label(paper, Point::mm(-15.4, -5.2), Align::Left, Mm(27.0));
        self.frame.fill(
            polygon([(13.4, -5.8), (15.6, -5.8), (14.5, -4.5)].map(|(x, y)| Point::mm(x, y))),
            theme.ink,
        );
        for (key, y, chosen) in [("guide.dialog.actual", 0.6, true), ("guide.dialog.fit", 5.4, false)] {
            let button = Point::mm(-15.2, y);
            self.solid(circle(button, Mm(1.4)), Color::WHITE);
            self.label(words.text(key), Point::mm(-12.4, y), Align::Left, Mm(29.0));
            match chosen {
                true => self.frame.fill(circle(button, Mm(0.85)), theme.ink),
                false => self.frame.stroke(
                    line(Point::mm(-17.2, y), Point::mm(17.0, y)),
                    self.pen(theme.suit(Suit::Red), 0.3),
                ),
            }
        }
        self.frame
    }

    /// A real ruler laid against the printed one.
    pub fn measuring(mut self, length: Mm) -> Frame {
        let theme = &self.art.theme;
        self.paper(boxed(0.0, -3.4, 39.0, 12.0));
        self.writing(boxed(0.0, -5.6, 32.0, 4.6), 3);
        self.solid(rounded(boxed(0.0, 5.0, 36.0, 8.0), Mm(0.8)), theme.mist);
        let ticks = |top: f64, direction: f64| {
            (0..=20).map(move |tick| {
                let at = Point::mm(f64::from(tick) * 1.6 - 16.0, top);
                line(at, at.moved(Mm::ZERO, Mm(direction * if tick % 10 == 0 { 2.4 } else { 1.2 })))
            })
        };
        self.frame.stroke(joined(ticks(0.2, -1.0).chain(ticks(1.2, 1.0))), self.pen(theme.ink, 0.2));
        self.label(&self.art.words.millimetres(length), Point::mm(0.0, 6.2), Align::Centre, Mm(20.0));
        self.frame
    }

    /// Sheets nested and stapled, and the booklet that they make.
    pub fn stapling(mut self) -> Frame {
        let theme = &self.art.theme;
        for drop in [1.6, 0.8, 0.0] {
            for side in [-1.0, 1.0] {
                let corners = [(0.0, -6.6), (10.5, -8.6), (10.5, 5.6), (0.0, 7.6)];
                self.solid(polygon(corners.map(|(x, y)| Point::mm(side * x - 9.0, y + drop))), Color::WHITE);
            }
        }
        for x in [-14.3, -3.7] {
            self.writing(boxed(x, -0.4, 6.4, 9.6), 6);
        }
        for y in [-4.0, 2.6] {
            self.frame.stroke(line(Point::mm(-9.0, y), Point::mm(-9.0, y + 2.4)), self.pen(theme.ink, 0.7));
        }
        self.motion((3.0, 0.0), (4.5, 0.0), (6.0, 0.0));
        let cover = boxed(14.0, 0.0, 11.5, 16.4);
        self.solid(cover.path(), if theme.ink_saver { Color::WHITE } else { theme.ground });
        self.frame.place_within(self.art.emblem(true), cover.grown(Mm(-1.6)), Turn::None);
        self.frame
    }

    /// A Strategy grid, and its slips being cut apart.
    pub fn grid_and_slips(mut self) -> Frame {
        let theme = &self.art.theme;
        self.paper(boxed(-10.0, 0.0, 17.0, 19.0));
        let grid = boxed(-10.0, 0.0, 14.0, 14.0);
        let shares = || (0..=5).map(|index| f64::from(index) / 5.0);
        let upright = shares().map(|x| line(grid.point_at(x, 0.0), grid.point_at(x, 1.0)));
        let level = shares().map(|y| line(grid.point_at(0.0, y), grid.point_at(1.0, y)));
        self.frame.stroke(joined(upright.chain(level)), self.pen(theme.rule, 0.15));
        let circles = [0.1, 0.3, 0.5, 0.7].map(|at| circle(grid.point_at(at, 0.8 - at + 0.2), Mm(0.9)));
        self.frame.stroke(joined(circles), self.pen(theme.suit(Suit::Red), 0.35));
        let square = Rect::around(grid.point_at(0.3, 0.3), Size::square(Mm(1.6)));
        self.frame.stroke(square.path(), self.pen(theme.ground, 0.35));

        let slips = boxed(10.0, 0.0, 17.0, 19.0);
        self.paper(slips);
        for (x, y) in [(-4.2, -4.7), (4.2, -4.7), (-4.2, 4.7), (4.2, 4.7)] {
            self.writing(boxed(10.0 + x, y, 5.0, 6.0), 4);
        }
        let cut = line(slips.point_at(0.5, 0.0), slips.point_at(0.5, 1.0));
        self.dashed(joined([
            Transform::rotate_about(std::f64::consts::FRAC_PI_2, slips.centre()) * cut.clone(),
            cut,
        ]));
        self.frame
    }
}
