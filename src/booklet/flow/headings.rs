//! Sets chapter titles, the banners that open games, and section headings.

use super::{Column, Row, Typesetter};
use crate::booklet::manuscript::Heading;
use crate::booklet::style::draw_rule;
use crate::diagnostic::Result;
use crate::frame::Stroke;
use crate::geometry::{Mm, Point, Rect, Size, Turn, outline};
use crate::text::Align;

impl Typesetter<'_> {
    pub(super) fn heading(&mut self, heading: &Heading, column: Column) -> Result<Row> {
        let style = self.style;
        let row = match heading.level {
            1 if heading.is_game || self.chapter.is_back_cover => self.banner(heading, column)?,
            1 => self.title(heading, column)?,
            2 => self.section(heading, column)?,
            _ => {
                let column = column.in_style(style.display(10.0, style.design.theme.ink));
                Row::stack(self.ragged_lines(&heading.text, column)?)
            }
        };
        Ok(Row { is_heading: true, ..row })
    }

    /// Sets a chapter's title, with an ornament at its right and a rule under it.
    fn title(&mut self, heading: &Heading, column: Column) -> Result<Row> {
        let style = self.style;
        let mut row = Row::default();
        let type_style = style.display(20.0, style.accent);
        let mut words_column = column.inset(Mm::ZERO, Mm(17.0)).in_style(type_style);
        if let Some(number) = &heading.number {
            let number = style.design.fonts.line(&format!("{number}. "), type_style.style);
            words_column = words_column.inset(number.width, Mm::ZERO);
            number.draw_centred_on(
                &mut row.frame,
                Point::new(column.left, type_style.leading / 2.0),
                Align::Left,
            );
        }
        row.add(Row::stack(self.ragged_lines(&heading.text, words_column)?), Point::ORIGIN);
        style.ornament(&mut row.frame, Point::new(column.width - Mm(7.0), type_style.leading / 2.0), Mm(4.0));
        row.pad(Mm::ZERO, Mm(1.8));
        let rule_start = Point::new(column.left, row.height() - Mm(0.3));
        draw_rule(&mut row.frame, rule_start, column.width, Stroke::new(style.accent, Mm(0.5)));
        Ok(row)
    }

    /// Sets a title on a panel of the ground colour, with its number in a ring and the emblem at its right.
    fn banner(&mut self, heading: &Heading, column: Column) -> Result<Row> {
        let style = self.style;
        let type_style = style.display(21.0, style.on_banner());
        let indent = if heading.number.is_some() { 18.0 } else { 5.0 };
        let words_column = column.inset(Mm(indent), Mm(17.0)).in_style(type_style);
        let words = Row::stack(self.ragged_lines(&heading.text, words_column)?);
        let banner = Rect::new(column.left, Mm::ZERO, column.width, words.height() + Mm(7.4));
        let mut row = Row::blank(banner.height);
        style.panel(&mut row.frame, banner, style.design.theme.ground);
        if let Some(number) = &heading.number {
            let centre = banner.point_at(0.0, 0.5).moved(Mm(9.0), Mm::ZERO);
            row.frame.stroke(outline::circle(centre, Mm(5.2)), Stroke::new(type_style.style.color, Mm(0.5)));
            let number = style.design.fonts.line(number, style.display(17.0, type_style.style.color).style);
            number.draw_centred_on(&mut row.frame, centre, Align::Centre);
        }
        if !style.subject.is_plain() {
            let emblem =
                Rect::around(banner.point_at(1.0, 0.5).moved(Mm(-9.0), Mm::ZERO), Size::mm(12.0, 12.0));
            row.frame.place_within(style.design.emblem(!style.design.theme.ink_saver), emblem, Turn::None);
        }
        row.add(words, Point::mm(0.0, 3.7));
        Ok(row)
    }

    /// Sets a section's heading, with a fine line from its words to the margin.
    fn section(&mut self, heading: &Heading, column: Column) -> Result<Row> {
        let style = self.style;
        let column = column.in_style(style.display(12.5, style.accent));
        let mut row = Row::stack(self.ragged_lines(&heading.text, column)?);
        let words_width = self.widths(&heading.text, column.type_style)?.end + Mm(2.5);
        if words_width < column.width {
            let start = Point::new(column.left + words_width, column.type_style.leading * 0.58);
            draw_rule(&mut row.frame, start, column.width - words_width, style.fine_line());
        }
        Ok(row)
    }
}
