//! A score sheet, for the pages that round the booklet up to whole sheets.

use super::look::{Look, rule};
use crate::frame::Frame;
use crate::geometry::{Mm, Point, outline};
use crate::text::{Align, Key, append};

/// The heading of each column, and its share of the width.
const COLUMNS: [(Key, f64); 6] = [
    ("booklet.score.date", 0.12),
    ("booklet.score.game", 0.18),
    ("booklet.score.player", 0.15),
    ("booklet.score.player", 0.15),
    ("booklet.score.player", 0.15),
    ("booklet.score.winner", 0.25),
];

pub fn draw(look: &Look, page: &mut Frame) {
    let (design, size) = (look.design, look.text_area.size());
    let mut frame = Frame::new(size);
    let title = design.fonts.line_within(
        design.words.text("booklet.score.title"),
        look.display(20.0, look.accent).style,
        size.width - Mm(17.0),
    );
    title.draw_level(&mut frame, Point::mm(0.0, 4.2), Align::Left);
    look.ornament(&mut frame, Point::new(size.width - Mm(7.0), Mm(4.2)), Mm(4.0));

    let (head, top, bottom) = (Mm(13.0), Mm(25.0), size.height - Mm(0.2));
    let count = ((bottom - top) / Mm(8.5)).floor();
    let across = |line: usize| {
        let y = top + (bottom - top) * (line as f64 / count);
        outline::line(Point::new(Mm::ZERO, y), Point::new(size.width, y))
    };
    let mut lines: Vec<_> = (1..=count as usize).map(across).collect();
    let mut left = Mm::ZERO;
    for (key, share) in COLUMNS {
        let width = size.width * share;
        let heading = design.words.text(key);
        look.write_label(
            &mut frame,
            heading,
            Point::new(left + width / 2.0, head + Mm(2.0)),
            Align::Centre,
            width - Mm(2.0),
        );
        if left > Mm::ZERO {
            lines.push(outline::line(Point::new(left, head), Point::new(left, bottom)));
        }
        left += width;
    }
    frame.stroke(outline::joined(lines), look.fine_line());
    rule(&mut frame, Point::new(Mm::ZERO, top), size.width, look.firm_line());
    append(page, frame, look.text_area.top_left());
}
