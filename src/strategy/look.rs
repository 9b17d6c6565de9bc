//! Strategy's own look: a green exercise book of squared paper, with the four figures for its emblem.

use super::pens::Ink;
use super::rules::Shape;
use crate::design::{Design, Theme};
use crate::diagram::Step;
use crate::frame::{Color, Frame, Stroke};
use crate::geometry::outline::{joined, line, rounded};
use crate::geometry::{Mm, Point, Rect, Size};

const GREEN: Color = Color::new(0x14503F, [90, 30, 72, 45]);
const PAPER: Color = Color::new(0xEDF4EE, [7, 0, 7, 0]);
const SQUARE: Mm = Mm(4.25);

/// With the fonts, words and manner of `host`.
pub fn design(host: &Design) -> Design {
    let mut theme = Theme::new(GREEN, Theme::ALERT, host.theme.ink_saver);
    theme.sand = PAPER;
    Design {
        fonts: host.fonts.clone(),
        words: host.words.clone(),
        large_print: host.large_print,
        title: host.words.text("grids.title").to_owned(),
        credit: String::new(),
        emblems: [0, 1].map(|_| emblem(host).shared()),
        ornament: squared,
        theme,
    }
}

fn emblem(design: &Design) -> Frame {
    use super::rules::Pen::{Black, Blue, Red};
    let mut frame = Frame::new(Size::square(Mm(40.0)));
    let inner = frame.rect().grown(Mm(-1.5));
    frame.fill(rounded(frame.rect(), Mm(4.0)), Color::WHITE);
    let figures = [
        (Red, Shape::Circle),
        (Black, Shape::Square),
        (Blue, Shape::Arrow(Step::new(1, 1))),
        (Red, Shape::Cross),
    ];
    for ((pen, shape), (across, down)) in
        figures.into_iter().zip([(0.25, 0.25), (0.75, 0.25), (0.25, 0.75), (0.75, 0.75)])
    {
        let cell = Rect::around(inner.point_at(across, down), inner.size().scaled(0.56));
        Ink { is_double: false, ..Ink::of(design, pen) }.draw(&mut frame, shape, cell);
    }
    frame
}

fn squared(color: Color, _: Mm, reach: Mm) -> Frame {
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
