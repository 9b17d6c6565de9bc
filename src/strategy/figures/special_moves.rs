//! Diagrams of how each special move is drawn. Red plays it against Black, on a scrap of the grid.

use crate::design::Design;
use crate::diagram::pointers::verdict;
use crate::diagram::{Diagram, LABEL_LEADING, Step, label};
use crate::frame::{Color, Frame, Stroke};
use crate::geometry::outline::{arc, arrow, circle, joined, line, rounded};
use crate::geometry::{Mm, Path, Point, Rect, Size, Transform};
use crate::strategy::pens::Ink;
use crate::strategy::rules::{Pen, Shape, SpecialMove};
use crate::strategy::ruling::{hatch, rule_cells};
use crate::text::{Align, Face, TextStyle};

const GAP: Mm = Mm(1.6);
const CORNER: Mm = Mm(1.2);

/// Shows the moves side by side, each above its name.
pub fn row(design: &Design, moves: [SpecialMove; 5]) -> Diagram<'_> {
    // A name of several words breaks after the first.
    let names = moves.map(|special| design.words.text(special.phrases().name).replacen(' ', "\n", 1));
    let lines = names.iter().map(|name| name.lines().count()).max().unwrap_or(1);
    let count = moves.len() as f64;
    let paint = move |frame: &mut Frame, side: Mm| {
        for (index, (special, name)) in moves.into_iter().zip(&names).enumerate() {
            let window = Rect::new(Mm(0.1) + (side + GAP) * index as f64, Mm(0.1), side, side);
            let edge = rounded(window, CORNER);
            let scrap = Scrap::showing(design, window, special);
            frame.group(scrap.frame, Transform::IDENTITY, Some(edge.clone()));
            frame.stroke(edge, Stroke::new(design.theme.muted, Mm(0.2)).rounded());
            let below = Mm(0.7) + LABEL_LEADING * name.lines().count() as f64 / 2.0;
            let is_outermost = index == 0 || index + 1 == moves.len();
            let width = if is_outermost { side } else { side + GAP };
            let at = window.point_at(0.5, 1.0).moved(Mm::ZERO, below);
            label(design, frame, name, at, Align::Centre, width);
        }
    };
    Diagram {
        fixed: Size::new(GAP * (count - 1.0) + Mm(0.2), Mm(1.3) + LABEL_LEADING * lines as f64),
        units: (count, 1.0),
        unit: Mm(17.5)..=Mm(23.5),
        paint: Box::new(paint),
    }
}

/// The picture of one special move. Positions count in cells from its middle, to the right and down.
struct Scrap<'a> {
    design: &'a Design,
    frame: Frame,
    middle: Point,
    cell: Mm,
    red: Ink,
    black: Ink,
}

impl<'a> Scrap<'a> {
    fn showing(design: &'a Design, window: Rect, special: SpecialMove) -> Self {
        use SpecialMove::*;
        // This many cells each way are in full view, and a little of their neighbours.
        let whole_cells: f64 = match special {
            Smiley | Diversion | Reverse => 1.0,
            Shell | SneakBomb | Akela | Breakthrough | Cancel => 2.0,
            MegaBomb | Sabotage => 3.0,
        };
        let cell = window.width / (whole_cells + 0.55);
        let red = Ink::of(design, Pen::Red);
        let black = Ink::of(design, Pen::Black);
        let mut scrap = Self { design, frame: Frame::default(), middle: window.centre(), cell, red, black };
        if !matches!(special, Reverse) {
            let cells = Rect::around(window.centre(), Size::square(cell * whole_cells));
            rule_cells(design, &mut scrap.frame, cells, cell, window);
        }
        match special {
            Shell => scrap.shell(),
            MegaBomb => scrap.mega_bomb(),
            Smiley => scrap.smiley(),
            Reverse => scrap.reverse(),
            SneakBomb => scrap.sneak_bomb(),
            Diversion => scrap.diversion(),
            Akela => scrap.akela(),
            Sabotage => scrap.sabotage(),
            Breakthrough => scrap.breakthrough(),
            Cancel => scrap.cancel(),
        }
        scrap
    }

    fn at(&self, right: f64, down: f64) -> Point {
        self.middle.moved(self.cell * right, self.cell * down)
    }

    fn square(&self, right: f64, down: f64) -> Rect {
        Rect::around(self.at(right, down), Size::square(self.cell))
    }

    fn figure(&mut self, ink: Ink, shape: Shape, right: f64, down: f64) {
        let square = self.square(right, down);
        ink.draw(&mut self.frame, shape, square);
    }

    fn in_red(&mut self, path: Path) {
        self.red.paint(&mut self.frame, path, Mm(0.5));
    }

    fn destroy(&mut self, right: f64, down: f64) {
        let square = self.square(right, down);
        hatch(&mut self.frame, square, Stroke::new(self.red.color, Mm(0.25)));
    }

    /// The outline of a square block of cells in the middle.
    fn block(&self, cells: f64) -> Path {
        Rect::around(self.middle, Size::square(self.cell * cells)).path()
    }

    /// Only the cells that hold a figure die.
    fn shell(&mut self) {
        for (shape, right, down) in [
            (Shape::Circle, -0.5, -0.5),
            (Shape::Arrow(Step::new(1, 0)), 0.5, -0.5),
            (Shape::Circle, -0.5, 0.5),
        ] {
            self.figure(self.black, shape, right, down);
            self.destroy(right, down);
        }
        self.in_red(self.block(2.0));
    }

    fn mega_bomb(&mut self) {
        for (shape, right, down) in [
            (Shape::Square, -1.0, 0.0),
            (Shape::Square, 0.0, 0.0),
            (Shape::Circle, 0.0, -1.0),
            (Shape::Cross, 1.0, 1.0),
        ] {
            self.figure(self.black, shape, right, down);
        }
        for right in [-1.0, 0.0, 1.0] {
            for down in [-1.0, 0.0, 1.0] {
                self.destroy(right, down);
            }
        }
        self.in_red(self.block(3.0));
    }

    fn smiley(&mut self) {
        self.black.paint(&mut self.frame, circle(self.middle, self.cell * 0.39), Mm(0.7));
        let eyes = [-0.13, 0.13].map(|right| circle(self.at(right, -0.1), self.cell * 0.05));
        self.frame.fill(joined(eyes), self.red.color);
        self.in_red(arc(self.middle, self.cell * 0.22, 112.0, 136.0));
    }

    /// A Reverse leaves no mark on the grid, so an arrow in the margin records the direction of play.
    fn reverse(&mut self) {
        let radius = self.cell * 0.47;
        self.in_red(arc(self.middle, radius, 48.0, 290.0));
        let head = self.middle.towards(48.0, radius).translation() * Transform::rotate(-52_f64.to_radians());
        self.frame
            .fill(head * arrow(Point::new(Mm::ZERO, self.cell * -0.19), self.cell * 0.25), self.red.color);
    }

    fn sneak_bomb(&mut self) {
        self.figure(self.black, Shape::Circle, -0.5, -0.5);
        self.destroy(-0.5, -0.5);
        self.in_red(self.block(2.0));
        let theme = &self.design.theme;
        let centre = self.at(0.56, 0.56);
        let radius = self.cell * 0.58;
        self.frame.shape(
            circle(centre, radius),
            Some(theme.brass.tint(0.7)),
            Some(Stroke::new(theme.ink, Mm(0.3))),
        );
        self.frame.stroke(circle(centre, radius * 0.8), Stroke::new(theme.ink, Mm(0.18)));
        self.write("?", centre, radius * 1.4);
    }

    /// The old colour shows under the new, so everyone can see that it has changed once.
    fn diversion(&mut self) {
        self.figure(self.black, Shape::Cross, 0.05, 0.0);
        self.figure(self.red, Shape::Cross, -0.05, 0.0);
    }

    fn akela(&mut self) {
        let announced = Stroke::new(self.design.theme.muted, Mm(0.3)).dashed(Mm(0.6), Mm(0.55));
        self.frame.stroke(circle(self.at(-0.5, 0.5), self.cell * 0.29), announced);
        self.figure(self.black, Shape::Circle, 0.5, -0.5);
        self.in_red(line(self.at(-0.24, 0.24), self.at(0.1, -0.1)));
        let head = self.at(0.25, -0.25).translation() * Transform::rotate(45_f64.to_radians());
        self.frame.fill(head * arrow(Point::ORIGIN, self.cell * 0.3), self.red.color);
    }

    /// The cell beyond the marked side is no longer protected.
    fn sabotage(&mut self) {
        let protected = [(0.0, -1.0), (-1.0, 0.0), (0.0, 1.0)]
            .map(|(right, down)| self.square(right, down).grown(Mm(-0.1)).path());
        self.frame.fill(joined(protected), self.black.color.tint(0.2));
        self.figure(self.black, Shape::Square, 0.0, 0.0);
        self.in_red(joined(
            [-0.11, 0.11].map(|down| line(self.at(0.05, down + 0.05), self.at(0.5, down - 0.05))),
        ));
    }

    fn breakthrough(&mut self) {
        for (number, right, down) in [("1", -0.5, 0.5), ("2", 0.5, -0.5)] {
            self.in_red(circle(self.at(right, down), self.cell * 0.36));
            self.write(number, self.at(right, down), self.cell * 0.45);
        }
    }

    /// The Shell that Black announced is dashed, since it is never drawn.
    fn cancel(&mut self) {
        self.figure(self.red, Shape::Circle, -0.5, -0.5);
        self.figure(self.red, Shape::Circle, -0.5, 0.5);
        self.frame.stroke(self.block(2.0), Stroke::new(Color::WHITE, Mm(0.3)));
        self.frame.stroke(self.block(2.0), Stroke::new(self.black.color, Mm(0.4)).dashed(Mm(1.0), Mm(0.8)));
        let centre = self.at(0.7, 0.7);
        verdict(&mut self.frame, centre, self.cell * 0.44, false);
    }

    fn write(&mut self, text: &str, centre: Point, size: Mm) {
        let style = TextStyle::new(Face::SansBold, size, self.design.theme.ink);
        self.design.fonts.line(text, style).draw_centred_on(&mut self.frame, centre, Align::Centre);
    }
}
