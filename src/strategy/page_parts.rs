//! Draws what surrounds a grid on its page: the heading, the lines for the players' names, and the legend.

use super::pens::Ink;
use super::ruling::rule_cells;
use crate::design::Design;
use crate::diagram::Step;
use crate::frame::{Color, Frame, Stroke};
use crate::geometry::outline::{circle, joined, line, rounded};
use crate::geometry::{Mm, Point, Rect, Size, Transform, Turn};
use crate::strategy::rules::{Pen, Shape};
use crate::text::{Align, Face, Paragraph, TextStyle};

/// The height of a page's heading.
pub const HEADING: Mm = Mm(17.0);
/// The radius of the corners of banners and panels.
const CORNER: Mm = Mm(2.2);

/// Draws a band in the ground colour, with the emblem at its left. Returns the colour to write on it in.
pub fn banner(design: &Design, frame: &mut Frame, band: Rect) -> Color {
    let theme = &design.theme;
    let emblem = Rect::at(band.top_left(), Size::square(band.height));
    if theme.ink_saver {
        design.sand_panel(frame, band, CORNER);
    } else {
        let pattern = design.pattern_around(band, emblem.centre(), band.height * 0.4);
        frame.group(pattern, Transform::IDENTITY, Some(rounded(band, CORNER)));
    }
    frame.place_within(design.emblem(true), emblem.grown(band.height * -0.12), Turn::None);
    if theme.ink_saver { theme.ink } else { theme.on_ground }
}

pub fn rules_heading(design: &Design, width: Mm) -> Frame {
    heading(design, width, design.words.text("booklet.cover.kind"))
}

/// The game's name and goal, with `label` at the right.
pub fn heading(design: &Design, width: Mm, label: &str) -> Frame {
    let mut frame = Frame::new(Size::new(width, HEADING));
    let band = frame.rect();
    let color = banner(design, &mut frame, band);
    let label = design.fonts.line_within(label, TextStyle::new(Face::Sans, Mm::pt(20.0), color), width * 0.2);
    let left = HEADING + Mm(1.5);
    let right = width - Mm(5.0);
    let room = right - label.width - Mm(4.0) - left;
    // On a narrow page the goal needs the whole width, and the label moves up beside the title.
    let is_narrow = width < Mm(130.0);
    let label_y = if is_narrow { Mm(5.2) } else { HEADING / 2.0 };
    label.draw_centred_on(&mut frame, Point::new(right, label_y), Align::Right);
    let title = TextStyle::new(Face::SansBold, Mm::pt(19.0), color).tracked(0.12);
    let title = design.fonts.line_within(&design.words.text("grids.title").to_uppercase(), title, room);
    title.draw(&mut frame, Point::new(left, if is_narrow { Mm(7.5) } else { Mm(8.6) }), Align::Left);
    draw_goal(design, &mut frame, color, left, if is_narrow { right - left } else { room });
    frame
}

/// Draws the goal under the title of a heading. It takes two lines rather than shrink below the size of a
/// legend.
fn draw_goal(design: &Design, frame: &mut Frame, color: Color, left: Mm, room: Mm) {
    let goal = design.words.text("grids.goal");
    let style = |points| TextStyle::new(Face::Sans, Mm::pt(points), color);
    let mut draw = |text, points, baseline| {
        let line = design.fonts.line_within(text, style(points), room);
        line.draw(frame, Point::new(left, Mm(baseline)), Align::Left);
    };
    let middle_space = goal.match_indices(' ').map(|(at, _)| at).min_by_key(|at| at.abs_diff(goal.len() / 2));
    match middle_space {
        Some(at) if !design.fonts.line(goal, style(7.0)).width.fits(room) => {
            draw(&goal[..at], 7.0, 11.6);
            draw(&goal[at + 1..], 7.0, 14.6);
        }
        _ => draw(goal, 9.0, 13.5),
    }
}

/// The style of small captions, which are set in capitals.
pub fn caption(design: &Design) -> TextStyle {
    TextStyle::new(Face::SansBold, Mm::pt(6.5), design.theme.muted).tracked(0.08)
}

/// Draws a line to write on.
pub fn blank(design: &Design, frame: &mut Frame, from: Point, right: Mm) {
    frame.stroke(line(from, Point { x: right, ..from }), Stroke::new(design.theme.muted, Mm(0.15)));
}

/// For each player, a ring to fill with their pen and a line for their name.
pub fn players(design: &Design, width: Mm) -> Frame {
    const RING: Mm = Mm(2.8);
    let mut frame = Frame::new(Size::new(width, Mm(9.5)));
    let gap = width * 0.03;
    let count = Pen::ALL.len() as f64;
    let pitch = (width + gap) / count;
    let name = |index: usize| design.words.fill("grids.player", &[("n", &(index + 1))]);
    let indent = RING * 2.0 + Mm(2.0);
    // Capitals that do not fit under the line give way to small letters, which start under the ring.
    let is_narrow =
        !design.fonts.line(&name(1).to_uppercase(), caption(design)).width.fits(pitch - gap - indent);
    for index in 0..Pen::ALL.len() {
        let left = pitch * index as f64;
        let right = pitch * (index + 1) as f64 - gap;
        let ring = circle(Point::new(left + RING + Mm(0.3), if is_narrow { Mm(3.3) } else { Mm(4.4) }), RING);
        frame.stroke(ring, Stroke::new(design.theme.brass, Mm(0.5)).rounded());
        blank(design, &mut frame, Point::new(left + indent, Mm(6.4)), right - Mm(0.3));
        let (text, style, start) = if is_narrow {
            (name(index), TextStyle::new(Face::Sans, Mm::pt(7.0), design.theme.muted), left + Mm(0.3))
        } else {
            (name(index).to_uppercase(), caption(design), left + indent)
        };
        let line = design.fonts.line_within(&text, style, right - start);
        line.draw(&mut frame, Point::new(start, Mm(9.1)), Align::Left);
    }
    frame
}

/// Shows each of the four figures with the cells that it protects, and below them what a turn is.
pub fn legend(design: &Design, width: Mm) -> Frame {
    const SHAPES: [Shape; 4] = [Shape::Circle, Shape::Square, Shape::Cross, Shape::Arrow(Step::new(1, 1))];
    const PADDING: Mm = Mm(2.6);
    let theme = &design.theme;
    let columns = if width < Mm(170.0) { 2 } else { 4 };
    let pitch = (width - PADDING) / columns as f64;
    let entries = SHAPES.map(|shape| legend_entry(design, shape, pitch - PADDING));
    let row = entries.iter().map(|entry| entry.size.height).fold(Mm::ZERO, Mm::max) + PADDING;
    let panel = Rect::new(Mm::ZERO, Mm::ZERO, width, row * (SHAPES.len() / columns) as f64 + PADDING);

    let style = TextStyle::new(Face::Sans, Mm::pt(7.5), theme.ink);
    let turn = Paragraph::from_phrase(
        design.words.text("grids.turn"),
        style,
        TextStyle { face: Face::SansBold, ..style },
    );
    let turn = turn.aligned(Align::Centre).set(&design.fonts, width - PADDING * 2.0);
    let mut frame = Frame::new(Size::new(width, panel.height + turn.size.height + Mm(1.6)));
    design.sand_panel(&mut frame, panel, CORNER);
    for (index, entry) in entries.into_iter().enumerate() {
        let x = PADDING + pitch * (index % columns) as f64;
        let y = PADDING + row * (index / columns) as f64;
        frame.place(entry, Point::new(x, y));
    }
    frame.place(turn, Point::new(PADDING, panel.height + Mm(1.4)));
    frame
}

fn legend_entry(design: &Design, shape: Shape, width: Mm) -> Frame {
    let theme = &design.theme;
    let cell = (width * 0.11).min(Mm(5.0));
    let block = Size::square(cell * 3.0).rect();
    let left = block.width + Mm(2.2);
    let name = design.words.text(shape.phrases().name);
    let rule = design.words.text(shape.phrases().effect);
    let rule = Paragraph::plain(rule, TextStyle::new(Face::Sans, Mm::pt(7.0), theme.ink));
    let rule = Paragraph { leading: Mm(2.9), ..rule }.set(&design.fonts, width - left);
    let mut frame = Frame::new(Size::new(width, block.height.max(rule.size.height + Mm(3.4))));

    let middle = Rect::around(block.centre(), Size::square(cell));
    let protected = shape
        .protects()
        .iter()
        .map(|step| middle.moved(cell * step.right.into(), -cell * step.up.into()).path());
    frame.fill(block.path(), Color::WHITE);
    frame.fill(joined(protected), theme.cell(true, true).tint(if theme.ink_saver { 1.0 } else { 0.4 }));
    rule_cells(design, &mut frame, block, cell, block);
    Ink::of(design, Pen::Black).draw(&mut frame, shape, middle);

    let name =
        design.fonts.line_within(name, TextStyle::new(Face::SansBold, Mm::pt(9.0), theme.ink), width - left);
    name.draw(&mut frame, Point::new(left, Mm(2.4)), Align::Left);
    frame.place(rule, Point::new(left, Mm(3.4)));
    frame
}
