//! Sets the building blocks of the guide and the job ticket: the banner, headings, lists, steps and tables.

use std::sync::Arc;

use super::lines::THINNEST;
use super::sketch::{self, Sketch};
use crate::design::Design;
use crate::frame::{Frame, Stroke};
use crate::geometry::outline::{line, rounded};
use crate::geometry::{Mm, Point, Rect, Size, Transform, Turn};
use crate::press::job::{Instruction, Job};
use crate::text::{Align, Face, Paragraph, Span, TextStyle, append};

pub const TEXT_SIZE: Mm = Mm::pt(10.0);
const GUTTER: Mm = Mm(4.0);
/// A heading's height, with the space above it.
const HEADING: Mm = Mm(8.6);
const PANEL: Size = Size::mm(49.0, 25.0);
const BANNER: Mm = Mm(19.0);
const FANNED_CARD: Mm = Mm(13.6);
const CORNER: Mm = Mm(1.6);
const MOST_STEPS_ABREAST: usize = 4;

/// Makes sections of one width.
pub struct Column<'a> {
    pub design: &'a Design,
    pub job: &'a Job,
    pub width: Mm,
    /// Whether steps stand one below the other, as in large print.
    pub is_narrow: bool,
}

impl Column<'_> {
    pub fn sketch(&self) -> Sketch<'_> {
        Sketch::new(self.design)
    }

    /// The title on its pattern, with a few cards fanned out beside it.
    pub fn banner(&self, subtitle: &str) -> Frame {
        let design = self.design;
        let theme = &self.design.theme;
        let mut frame = Frame::new(Size::new(self.width, BANNER));
        let area = frame.rect();
        let emblem = Rect::around(Point::new(Mm(11.0), area.height / 2.0), Size::square(Mm(15.4)));
        let pattern = design.pattern_around(area, emblem.centre(), Mm(7.7));
        frame.group(pattern, Transform::IDENTITY, Some(rounded(area, CORNER)));
        frame.place_within(design.emblem(true), emblem, Turn::None);

        let color = if theme.ink_saver { theme.ink } else { theme.on_ground };
        let hand = if self.is_narrow { Vec::new() } else { self.hand() };
        let room = self.width - Mm(if hand.is_empty() { 25.0 } else { 68.0 });
        let mut write = |text: &str, face: Face, points: f64, baseline: f64| {
            let text = design.fonts.line_within(text, TextStyle::new(face, Mm::pt(points), color), room);
            text.draw(&mut frame, Point::mm(22.5, baseline), Align::Left);
        };
        write(&design.title, Face::SansBold, 19.0, 9.2);
        write(subtitle, Face::Sans, 11.5, 15.0);
        self.fan_out(&mut frame, &hand);
        frame
    }

    /// Draws `hand` as a fan at the right end of the banner.
    fn fan_out(&self, banner: &mut Frame, hand: &[Arc<Frame>]) {
        for (index, front) in hand.iter().enumerate() {
            let lean = index as f64 - (hand.len() - 1) as f64 / 2.0;
            let centre = Point::new(self.width - Mm(23.0 - 12.8 * lean), Mm(9.0 + 0.8 * lean.abs()));
            let place = Transform::rotate(lean * 0.16)
                * Transform::scale(FANNED_CARD / front.size.longer())
                * Turn::None.placing(front.size, Point::ORIGIN);
            banner.group(front.clone(), centre.translation() * place, None);
        }
    }

    /// Miniatures of a few fronts of the job's first set.
    fn hand(&self) -> Vec<Arc<Frame>> {
        let Some(set) = self.job.sets().next() else { return Vec::new() };
        set.art.samples().hand.into_iter().map(|card| set.art.miniature(set[card].front)).collect()
    }

    /// `body` under a heading, with `note` at the far end of the heading's rule.
    pub fn section(&self, heading: &str, note: &str, body: Frame) -> Frame {
        let design = self.design;
        let theme = &self.design.theme;
        let mut frame = Frame::new(Size::new(self.width, HEADING + body.size.height));
        let heading = design.fonts.line_within(
            heading,
            TextStyle::new(Face::SansBold, Mm::pt(13.0), theme.ink),
            self.width * 0.6,
        );
        let note = design.fonts.line_within(
            note,
            TextStyle::new(Face::Sans, TEXT_SIZE, theme.muted),
            self.width - heading.width - Mm(6.0),
        );
        let level = Mm(4.4);
        let rule_end = self.width - note.width - if note.runs.is_empty() { Mm(0.2) } else { Mm(2.5) };
        let rule = line(Point::new(heading.width + Mm(2.5), level), Point::new(rule_end, level));
        frame.stroke(rule, Stroke::new(theme.rule, THINNEST));
        heading.draw_centred_on(&mut frame, Point::new(Mm(0.2), level), Align::Left);
        note.draw_centred_on(&mut frame, Point::new(self.width - Mm(0.2), level), Align::Right);
        frame.place(body, Point::new(Mm::ZERO, HEADING));
        frame
    }

    /// A section as a block for each row, so that a page can end between them.
    pub fn blocks(&self, heading: &str, note: &str, rows: Vec<Frame>) -> Vec<Frame> {
        let mut rows = rows.into_iter();
        rows.next().map(|first| self.section(heading, note, first)).into_iter().chain(rows).collect()
    }

    /// A command on a panel. Lines break only between `parts`, so that it can be copied and typed.
    pub fn command(&self, parts: &[String]) -> Frame {
        const PADDING: Mm = Mm(1.6);
        let style = TextStyle::new(Face::Sans, TEXT_SIZE, self.design.theme.ink);
        let mut lines = Frame::default();
        let mut at = Point::new(PADDING * 1.5, PADDING + TEXT_SIZE * 0.85);
        let left = at.x;
        for part in parts {
            let line = self.design.fonts.line_within(&format!("{part} "), style, self.width - left * 2.0);
            if !(at.x + line.width).fits(self.width - left) {
                at = Point::new(left, at.y + TEXT_SIZE * 1.3);
            }
            let width = line.width;
            line.draw(&mut lines, at, Align::Left);
            at.x += width;
        }
        let mut frame = Frame::new(Size::new(self.width, at.y + TEXT_SIZE * 0.25 + PADDING));
        let panel = frame.rect();
        self.draw_panel(&mut frame, panel);
        frame.place(lines, Point::ORIGIN);
        frame
    }

    /// Things to tick off, after their label.
    pub fn checklist(&self, label: &str, items: &[String]) -> Frame {
        const LABEL_WIDTH: Mm = Mm(26.0);
        let theme = &self.design.theme;
        let style = TextStyle::new(Face::Sans, TEXT_SIZE, self.design.theme.ink);
        let mut tick_box = Frame::new(Size::mm(2.5, 2.3));
        tick_box.stroke(Rect::mm(0.1, 0.1, 2.1, 2.1).path(), Stroke::new(theme.muted, Mm(0.2)));
        let tick_box = tick_box.shared();
        let mut frame = self.text(&format!("**{label}**"), LABEL_WIDTH);
        let width = self.width - LABEL_WIDTH;
        let mut at = Point::new(LABEL_WIDTH, Mm::ZERO);
        for item in items {
            let spans = vec![
                Span::Symbol(tick_box.clone(), "•".into(), style),
                Span::Text(format!("\u{A0}{item}"), style),
            ];
            let item = Paragraph { spans, leading: TEXT_SIZE * 1.3, align: Align::Left };
            let item_width = (item.widths(&self.design.fonts).end + Mm(0.1)).min(width);
            if !(at.x + item_width).fits(self.width) {
                at = Point::new(LABEL_WIDTH, frame.size.height);
            }
            let item = item.set(&self.design.fonts, item_width);
            frame.size.height = frame.size.height.max(at.y + item.size.height);
            append(&mut frame, item, at);
            at.x += item_width + GUTTER;
        }
        frame
    }

    /// A paragraph in which words between `**stars**` are bold.
    pub fn text(&self, text: &str, width: Mm) -> Frame {
        self.text_of_size(text, width, TEXT_SIZE)
    }

    pub fn large_text(&self, text: &str, width: Mm) -> Frame {
        self.text_of_size(text, width, TEXT_SIZE * 1.15)
    }

    fn text_of_size(&self, text: &str, width: Mm, size: Mm) -> Frame {
        let style = |face| TextStyle::new(face, size, self.design.theme.ink);
        let paragraph = Paragraph::from_phrase(text, style(Face::Sans), style(Face::SansBold));
        Paragraph { leading: size * 1.24, ..paragraph }.set(&self.design.fonts, width)
    }

    /// Rows of steps, as even as they can be. A narrow column has a row for each step.
    pub fn steps(&self, mut steps: Vec<Instruction>) -> Vec<Frame> {
        let most = if self.is_narrow { 1 } else { MOST_STEPS_ABREAST };
        let mut rows = Vec::new();
        while !steps.is_empty() {
            let abreast = steps.len().div_ceil(steps.len().div_ceil(most));
            rows.push(self.row(steps.drain(..abreast).collect()));
        }
        rows
    }

    /// Steps side by side: each picture above its text, or beside it if there is room.
    pub fn row(&self, steps: Vec<Instruction>) -> Frame {
        let count = steps.len() as f64;
        let width = (self.width - GUTTER * (count - 1.0)) / count;
        let mut frame = Frame::new(Size::new(self.width, Mm::ZERO));
        for (index, step) in steps.into_iter().enumerate() {
            let left = (width + GUTTER) * index as f64;
            // A picture without a size of its own takes the usual room.
            let (picture, least_panel, padding) = if step.picture.size.width > Mm::ZERO {
                (step.picture.size, step.picture.size.grown(Mm(1.5)), Mm(1.4))
            } else {
                (sketch::SIZE, PANEL, Mm::ZERO)
            };
            let is_beside = width > least_panel.width + PANEL.width * 0.8;
            let panel_width = if is_beside { least_panel.width } else { width };
            let panel = Rect::new(left, Mm::ZERO, panel_width, least_panel.height);
            self.draw_panel(&mut frame, panel);
            let scale = picture.scale_to_fit(panel.grown(-padding).size()).min(1.0);
            frame.group(step.picture, panel.centre().translation() * Transform::scale(scale), None);
            let at = if is_beside {
                Point::new(panel.right() + Mm(3.0), Mm::ZERO)
            } else {
                Point::new(left + Mm(0.3), panel.bottom() + Mm(1.0))
            };
            let text = self.text(&step.text, left + width - at.x - Mm(0.3));
            frame.size.height = frame.size.height.max(panel.bottom()).max(at.y + text.size.height);
            frame.place(text, at);
        }
        frame
    }

    /// Draws the background of a step's picture, or only its outline to save ink.
    fn draw_panel(&self, frame: &mut Frame, panel: Rect) {
        let theme = &self.design.theme;
        let path = rounded(panel.grown(-THINNEST), CORNER);
        if theme.ink_saver {
            frame.stroke(path, Stroke::new(theme.rule, THINNEST));
        } else {
            frame.fill(path, theme.sand);
        }
    }

    /// A table of plain text. The first row is the header, and may be empty. `shares` are the relative widths
    /// of the columns.
    pub fn table(&self, shares: &[f64], rows: &[Vec<String>], padding: Mm) -> Frame {
        let design = self.design;
        let theme = &self.design.theme;
        let mut frame = Frame::new(Size::new(self.width, Mm::ZERO));
        let unit = self.width / shares.iter().sum::<f64>();
        for (index, row) in rows.iter().enumerate() {
            let top = frame.size.height + padding;
            let mut left = Mm(0.3);
            for (column, (text, share)) in row.iter().zip(shares).enumerate() {
                let style = match (index, column) {
                    (0, _) => TextStyle::new(Face::Sans, TEXT_SIZE, theme.muted),
                    (_, 0) => TextStyle::new(Face::SansBold, TEXT_SIZE, theme.ink),
                    _ => TextStyle::new(Face::Sans, TEXT_SIZE, theme.ink),
                };
                let cell = Paragraph::plain(text, style).set(&design.fonts, unit * *share - Mm(2.0));
                frame.size.height = frame.size.height.max(top + cell.size.height + padding);
                frame.place(cell, Point::new(left, top));
                left += unit * *share;
            }
            if index + 1 < rows.len() && !row.is_empty() {
                let bottom = frame.rect();
                let rule = line(bottom.point_at(0.0, 1.0), bottom.point_at(1.0, 1.0));
                frame.stroke(rule, Stroke::new(theme.rule.tint(0.6), THINNEST));
            }
        }
        frame
    }

    /// Stacks `parts` one below the other.
    pub fn joined(&self, parts: impl IntoIterator<Item = Frame>, gap: Mm) -> Frame {
        let mut frame = Frame::new(Size::new(self.width, -gap));
        for part in parts {
            let top = frame.size.height + gap;
            frame.size.height = top + part.size.height;
            frame.place(part, Point::new(Mm::ZERO, top));
        }
        frame
    }
}
