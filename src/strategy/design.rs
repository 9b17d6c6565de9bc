//! The design of Strategy's own leaflet: a green exercise book of squared paper, with the four figures for
//! its emblem.

use super::pens::Ink;
use super::rules::Shape;
use crate::design::{Design, Theme};
use crate::diagram::Step;
use crate::frame::{Color, Frame, Stroke};
use crate::geometry::outline::{joined, line, rounded};
use crate::geometry::{Mm, Point, Rect, Size};

const GREEN: Color = Color::new(0x14503F, [90, 30, 72, 45]);
const PAPER: Color = Color::new(0xEDF4EE, [7, 0, 7, 0]);
/// The side of a square in the background pattern.
const SQUARE: Mm = Mm(4.25);

/// Strategy's design, with the fonts, the language and the printing options of `host`.
pub fn for_leaflet(host: &Design) -> Design {
    let mut theme = Theme::new(GREEN, Theme::ALERT, host.theme.ink_saver);
    theme.sand = PAPER;
    Design {
        fonts: host.fonts.clone(),
        words: host.words.clone(),
        large_print: host.large_print,
        title: host.words.text("grids.title").to_owned(),
        credit: String::new(),
        emblems: [emblem(host).shared(), emblem(host).shared()],
        ornament: squared_paper,
        theme,
    }
}

fn emblem(design: &Design) -> Frame {
    use super::rules::Pen::{Black, Blue, Red};
    let mut frame = Frame::new(Size::square(Mm(40.0)));
    let inner = frame.rect().grown(Mm(-1.5));
    frame.fill(rounded(frame.rect(), Mm(4.0)), Color::WHITE);
    for (pen, shape, across, down) in [
        (Red, Shape::Circle, 0.25, 0.25),
        (Black, Shape::Square, 0.75, 0.25),
        (Blue, Shape::Arrow(Step::new(1, 1)), 0.25, 0.75),
        (Red, Shape::Cross, 0.75, 0.75),
    ] {
        let cell = Rect::around(inner.point_at(across, down), inner.size().scaled(0.56));
        Ink { is_double: false, ..Ink::of(design, pen) }.draw(&mut frame, shape, cell);
    }
    frame
}

/// The background pattern, out to `reach` from the origin. It leaves no clear middle.
fn squared_paper(color: Color, _: Mm, reach: Mm) -> Frame {
    let count = (reach / SQUARE).ceil() as i32;
    let mut frame = Frame::default();
    let lines = (-count..=count).map(|index| SQUARE * f64::from(index)).flat_map(|at| {
        [
            line(Point::new(at, -reach), Point::new(at, reach)),
            line(Point::new(-reach, at), Point::new(reach, at)),
        ]
    });
    frame.stroke(joined(lines), Stroke::new(color, Mm(0.4)));
    frame
}
