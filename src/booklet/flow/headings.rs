//! Chapter titles, the games' banners and section headings.

use super::{Column, Flow, Row};
use crate::booklet::look::rule;
use crate::booklet::manuscript::Heading;
use crate::diagnostic::Result;
use crate::frame::Stroke;
use crate::geometry::{Mm, Point, Rect, Size, Turn, outline};
use crate::text::Align;

impl Flow<'_> {
    pub(super) fn heading(&mut self, heading: &Heading, column: Column) -> Result<Row> {
        let look = self.look;
        let row = match heading.level {
            1 if heading.is_game || self.chapter.is_back_cover => self.banner(heading, column)?,
            1 => self.title(heading, column)?,
            2 => self.section(heading, column)?,
            _ => {
                let column = column.in_type(look.display(10.0, look.design.theme.ink));
                Row::stack(self.lines(&heading.text, column, Align::Left)?)
            }
        };
        Ok(Row { is_heading: true, ..row })
    }

    fn title(&mut self, heading: &Heading, column: Column) -> Result<Row> {
        let look = self.look;
        let mut row = Row::default();
        let kind = look.display(20.0, look.accent);
        let mut words = column.inset(Mm::ZERO, Mm(17.0)).in_type(kind);
        if let Some(number) = &heading.number {
            let number = look.design.fonts.line(&format!("{number}. "), kind.style);
            words = words.inset(number.width, Mm::ZERO);
            number.draw_level(&mut row.frame, Point::new(column.left, kind.leading / 2.0), Align::Left);
        }
        row.add(Row::stack(self.lines(&heading.text, words, Align::Left)?), Point::ORIGIN);
        look.ornament(&mut row.frame, Point::new(column.width - Mm(7.0), kind.leading / 2.0), Mm(4.0));
        row.pad(Mm::ZERO, Mm(1.8));
        let foot = Point::new(column.left, row.height() - Mm(0.3));
        rule(&mut row.frame, foot, column.width, Stroke::new(look.accent, Mm(0.5)));
        Ok(row)
    }

    fn banner(&mut self, heading: &Heading, column: Column) -> Result<Row> {
        let look = self.look;
        let kind = look.display(21.0, look.on_banner());
        let indent = if heading.number.is_some() { 18.0 } else { 5.0 };
        let words = column.inset(Mm(indent), Mm(17.0)).in_type(kind);
        let words = Row::stack(self.lines(&heading.text, words, Align::Left)?);
        let banner = Rect::new(column.left, Mm::ZERO, column.width, words.height() + Mm(7.4));
        let mut row = Row::blank(banner.height);
        look.panel(&mut row.frame, banner, look.design.theme.ground);
        if let Some(number) = &heading.number {
            let centre = banner.point_at(0.0, 0.5).moved(Mm(9.0), Mm::ZERO);
            row.frame.stroke(outline::circle(centre, Mm(5.2)), Stroke::new(kind.style.color, Mm(0.5)));
            let number = look.design.fonts.line(number, look.display(17.0, kind.style.color).style);
            number.draw_level(&mut row.frame, centre, Align::Centre);
        }
        let emblem = Rect::around(banner.point_at(1.0, 0.5).moved(Mm(-9.0), Mm::ZERO), Size::mm(12.0, 12.0));
        row.frame.place_within(look.design.emblem(!look.design.theme.ink_saver), emblem, Turn::None);
        row.add(words, Point::mm(0.0, 3.7));
        Ok(row)
    }

    /// With a fine line from its words to the margin.
    fn section(&mut self, heading: &Heading, column: Column) -> Result<Row> {
        let look = self.look;
        let column = column.in_type(look.display(12.5, look.accent));
        let mut row = Row::stack(self.lines(&heading.text, column, Align::Left)?);
        let taken = self.styled(&heading.text, column.kind)?.widths(&look.design.fonts).end + Mm(2.5);
        if taken < column.width {
            let start = Point::new(column.left + taken, column.kind.leading * 0.58);
            rule(&mut row.frame, start, column.width - taken, look.fine_line());
        }
        Ok(row)
    }
}
