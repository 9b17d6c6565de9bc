//! Sets running text, with a row for each line.

use std::ops::Range;

use super::{BreakCost, Column, PageReference, Row, Typesetter};
use crate::booklet::manuscript::{Destination, SpanContent, TextSpan};
use crate::booklet::style::{TypeStyle, draw_rule, sized_icon};
use crate::diagnostic::Result;
use crate::frame::{LinkTarget, Stroke};
use crate::geometry::{Mm, Point, Rect};
use crate::text::markdown::Emphasis;
use crate::text::{Align, Face, Line, LineOptions, Paragraph, Span, TextStyle};

/// A column narrower than this many ems is not justified, because its spaces would grow too wide.
const NARROWEST_JUSTIFIED: f64 = 30.0;

impl Typesetter<'_> {
    /// Sets text justified and hyphenated, as far as the column and the language allow.
    pub(super) fn paragraph(&mut self, text: &[TextSpan], column: Column) -> Result<Vec<Row>> {
        let hyphenation = self.style.hyphenation;
        let is_wide_enough = column.width >= column.type_style.style.size * NARROWEST_JUSTIFIED;
        let justified = is_wide_enough && hyphenation.is_some();
        self.lines(text, column, Align::Left, LineOptions { justified, hyphenation })
    }

    /// Sets text ragged right, with its words kept whole.
    pub(super) fn ragged_lines(&mut self, text: &[TextSpan], column: Column) -> Result<Vec<Row>> {
        self.lines(text, column, Align::Left, LineOptions::default())
    }

    /// Sets text for a narrow place, such as a table cell: hyphenated, but not justified.
    pub(super) fn hyphenated_lines(
        &mut self,
        text: &[TextSpan],
        column: Column,
        align: Align,
    ) -> Result<Vec<Row>> {
        self.lines(text, column, align, LineOptions { justified: false, hyphenation: self.style.hyphenation })
    }

    /// Returns the range from the width of the widest word to the width of the unbroken text.
    pub(super) fn widths(&mut self, text: &[TextSpan], type_style: TypeStyle) -> Result<Range<Mm>> {
        Ok(self.styled(text, type_style)?.widths(&self.style.design.fonts))
    }

    fn lines(
        &mut self,
        text: &[TextSpan],
        column: Column,
        align: Align,
        setting: LineOptions,
    ) -> Result<Vec<Row>> {
        let line_feeds: usize =
            text.iter().filter_map(TextSpan::words).map(|words| words.matches('\n').count()).sum();
        self.check_height(column.type_style.leading * line_feeds as f64)?;
        let paragraph = self.styled(text, column.type_style)?.aligned(align);
        let lines = paragraph.lines(&self.style.design.fonts, column.width, setting);
        let count = lines.len();
        let mut rows = Vec::with_capacity(count);
        let mut starts_inside_word = false;
        for (position, line) in lines.into_iter().enumerate() {
            let break_cost = if position == 0 {
                BreakCost::BetweenBlocks
            } else if position == 1 || position + 1 == count || starts_inside_word {
                BreakCost::Stranding
            } else {
                BreakCost::InsideBlock
            };
            starts_inside_word = line.ends_inside_word;
            let mut row = Row { break_cost, ..Row::default() };
            row.add(self.decorated(line, text, column.type_style), Point::new(column.left, Mm::ZERO));
            rows.push(row);
        }
        Ok(rows)
    }

    /// Makes a row of one line of `text`, with its links and with a stroke through what is struck out.
    fn decorated(&self, line: Line, text: &[TextSpan], TypeStyle { style, leading }: TypeStyle) -> Row {
        let mut row = Row::of(line.frame);
        for (span, extent) in line.spans {
            let width = extent.end - extent.start;
            if text[span].emphasis.struck {
                let start = Point::new(extent.start, leading / 2.0 + style.size * 0.08);
                draw_rule(&mut row.frame, start, width, Stroke::new(style.color, Mm(0.2)));
            }
            if let Some(link) = &text[span].link
                && self.index.knows(link)
            {
                row.links.push((Rect::new(extent.start, Mm::ZERO, width, leading), link.clone()));
            }
        }
        row
    }

    /// Makes a paragraph with exactly one span for each of `text`, so that a line's spans lead back to them.
    fn styled(&mut self, text: &[TextSpan], type_style: TypeStyle) -> Result<Paragraph> {
        let booklet = self.style;
        let mut spans = Vec::with_capacity(text.len());
        for TextSpan { content, emphasis, link } in text {
            if let Some(link) = link {
                self.check_link(link, content)?;
            }
            let style = emphasised(type_style.style, *emphasis);
            spans.push(match content {
                SpanContent::Words(words) => Span::Text(words.clone(), style),
                SpanContent::Symbol(id) => {
                    Span::Symbol(booklet.symbol(*id), booklet.vocabulary.symbols[id.0].reading.clone(), style)
                }
                SpanContent::Icon(icon) => {
                    Span::Symbol(sized_icon(icon, style.size), icon.name.clone(), style)
                }
                SpanContent::HouseMark => Span::Symbol(booklet.house_mark.clone(), "⌂".into(), style),
                SpanContent::Checkbox { is_ticked: false } => {
                    Span::Symbol(booklet.empty_box.clone(), "☐ ".into(), style)
                }
                SpanContent::Checkbox { is_ticked: true } => {
                    Span::Symbol(booklet.ticked_box.clone(), "☑ ".into(), style)
                }
                SpanContent::PageNumber => {
                    Span::Text(self.page_number(link.as_ref()).unwrap_or_default(), style)
                }
            });
        }
        Ok(Paragraph { spans, leading: type_style.leading, align: Align::Left })
    }

    /// Reports a link to a heading that does not exist. Its words can still print, so that is a warning. A
    /// page number cannot, so that is an error.
    fn check_link(&mut self, link: &Destination, content: &SpanContent) -> Result<()> {
        let Destination::Named(_, at) = link else { return Ok(()) };
        if matches!(content, SpanContent::PageNumber) {
            self.index.target(link).map_err(|error| self.chapter.source.locate(at.clone(), error))?;
        } else if !self.remarks.is_full()
            && let Err(warning) = self.index.target(link)
        {
            self.remarks.warn(at.clone(), warning);
        }
        Ok(())
    }

    /// Returns the number of the page that a link leads to, and notes that the chapter prints it.
    fn page_number(&mut self, link: Option<&Destination>) -> Option<String> {
        let destination = link?;
        let Ok(LinkTarget::Page(page)) = self.index.target(destination) else { return None };
        self.page_references.push(PageReference { destination: destination.clone(), page });
        Some((page + 1).to_string())
    }
}

/// Picks the face that shows an emphasis. There is no bold italic, so bold wins.
fn emphasised(style: TextStyle, emphasis: Emphasis) -> TextStyle {
    let face = match style.face {
        Face::Serif if emphasis.code => {
            // The sans face looks smaller than the serif at the same size.
            let face = if emphasis.bold { Face::SansBold } else { Face::Sans };
            return TextStyle { face, size: style.size * 1.05, ..style };
        }
        Face::Serif if emphasis.bold => Face::SerifBold,
        Face::Serif if emphasis.italic => Face::SerifItalic,
        Face::Sans if emphasis.bold => Face::SansBold,
        face => face,
    };
    TextStyle { face, ..style }
}
