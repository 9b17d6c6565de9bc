//! Draws score sheets.

use super::style::{BookletStyle, draw_rule};
use crate::frame::{Frame, Stroke};
use crate::geometry::{Mm, Point, Size, outline};
use crate::text::{Align, Key, append};

/// The heading of each column, and its share of the width.
const COLUMNS: [(Key, f64); 6] = [
    ("booklet.score.game", 0.16),
    ("booklet.score.player", 0.148),
    ("booklet.score.player", 0.148),
    ("booklet.score.player", 0.148),
    ("booklet.score.player", 0.148),
    ("booklet.score.winner", 0.248),
];
const ROUNDS: usize = 10;
/// The least height that holds the round counter, the players' names and a few lines.
pub const LEAST_HEIGHT: Mm = Mm(70.0);

/// Draws a titled score sheet on a page that would otherwise be blank.
pub fn draw_page(booklet: &BookletStyle, page: &mut Frame) {
    const TITLE_HEIGHT: Mm = Mm(12.0);
    let design = booklet.design;
    let area = booklet.text_area;
    let style = booklet.display(20.0, booklet.accent).style;
    let title =
        design.fonts.line_within(design.words.text("booklet.score.title"), style, area.width - Mm(17.0));
    title.draw_centred_on(page, area.top_left().moved(Mm::ZERO, Mm(4.2)), Align::Left);
    booklet.ornament(page, area.top_left().moved(area.width - Mm(7.0), Mm(4.2)), Mm(4.0));
    let table = table(booklet, Size::new(area.width, area.height - TITLE_HEIGHT));
    append(page, table, area.top_left().moved(Mm::ZERO, TITLE_HEIGHT));
}

/// Draws a score sheet under a row of numbered circles, on which a marker counts the rounds.
pub fn with_round_counter(booklet: &BookletStyle, size: Size) -> Frame {
    let pitch = size.width / ROUNDS as f64;
    let mut frame = Frame::new(size);
    for round in 1..=ROUNDS {
        let centre = Point::new(pitch * (round as f64 - 0.5), pitch / 2.0);
        let is_last = round == ROUNDS;
        let edge = Stroke::new(booklet.accent, Mm(if is_last { 0.9 } else { 0.35 }));
        let fill = (!booklet.design.theme.ink_saver).then_some(booklet.design.theme.sand);
        frame.shape(outline::circle(centre, pitch * 0.44), fill, Some(edge));
        let number = booklet
            .design
            .fonts
            .line(&round.to_string(), booklet.display(12.0, booklet.design.theme.ink).style);
        number.draw_centred_on(&mut frame, centre, Align::Centre);
    }
    let top = pitch + Mm(4.0);
    append(&mut frame, table(booklet, Size::new(size.width, size.height - top)), Point::new(Mm::ZERO, top));
    frame
}

fn table(booklet: &BookletStyle, size: Size) -> Frame {
    let mut frame = Frame::new(size);
    // The headings leave room under them for the players' names.
    let top = Mm(12.0);
    let bottom = size.height - Mm(0.2);
    let count = ((bottom - top) / Mm(8.5)).floor();
    let horizontal_line = |line: usize| {
        let y = top + (bottom - top) * (line as f64 / count);
        outline::line(Point::new(Mm::ZERO, y), Point::new(size.width, y))
    };
    let mut lines: Vec<_> = (1..=count as usize).map(horizontal_line).collect();
    let mut left = Mm::ZERO;
    for (key, share) in COLUMNS {
        let width = size.width * share;
        let heading = booklet.design.words.text(key);
        let centre = Point::new(left + width / 2.0, Mm(2.0));
        booklet.write_label(&mut frame, heading, centre, Align::Centre, width - Mm(1.0));
        if left > Mm::ZERO {
            lines.push(outline::line(Point::new(left, Mm::ZERO), Point::new(left, bottom)));
        }
        left += width;
    }
    frame.stroke(outline::joined(lines), booklet.fine_line());
    draw_rule(&mut frame, Point::new(Mm::ZERO, top), size.width, booklet.firm_line());
    frame
}
