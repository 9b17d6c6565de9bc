//! Running text as rows.

use super::{BreakCost, Column, Flow, NARROWEST_JUSTIFIED, Row};
use crate::booklet::look::{Type, rule};
use crate::booklet::manuscript::{Destination, Marks, SpanContent, TextSpan};
use crate::diagnostic::Result;
use crate::frame::{LinkTarget, Stroke};
use crate::geometry::{Mm, Point, Rect};
use crate::text::{Align, Face, Paragraph, Setting, Span, TextStyle};

impl Flow<'_> {
    /// Justified and hyphenated where there is room and the language allows.
    pub(super) fn paragraph(&mut self, text: &[TextSpan], column: Column) -> Result<Vec<Row>> {
        let justified =
            self.look.hyphenation.is_some() && column.width >= column.kind.style.size * NARROWEST_JUSTIFIED;
        self.set(text, column, Align::Left, Setting { justified, hyphenation: self.look.hyphenation })
    }

    /// Ragged, with words kept whole.
    pub(super) fn lines(&mut self, text: &[TextSpan], column: Column, align: Align) -> Result<Vec<Row>> {
        self.set(text, column, align, Setting::default())
    }

    pub(super) fn set(
        &mut self,
        text: &[TextSpan],
        column: Column,
        align: Align,
        setting: Setting,
    ) -> Result<Vec<Row>> {
        let breaks = text.iter().map(|span| match &span.content {
            SpanContent::Words(words) => words.matches('\n').count(),
            _ => 0,
        });
        self.refuse_past_the_end(column.kind.leading * breaks.sum::<usize>() as f64)?;
        let paragraph = self.styled(text, column.kind)?.aligned(align);
        let lines = paragraph.lines(&self.look.design.fonts, column.width, setting);
        let count = lines.len();
        let mut inside_word = false;
        let rows = lines.into_iter().enumerate().map(|(place, mut line)| {
            let strands_a_line = place == 1 || place + 1 == count;
            let break_cost =
                if strands_a_line || inside_word { BreakCost::Stranding } else { BreakCost::Within };
            inside_word = line.ends_inside_word;
            for (_, across) in line.spans.iter().filter(|(span, _)| text[*span].marks.struck) {
                let from = Point::new(across.start, paragraph.leading / 2.0 + column.kind.style.size * 0.08);
                rule(
                    &mut line.frame,
                    from,
                    across.end - across.start,
                    Stroke::new(column.kind.style.color, Mm(0.2)),
                );
            }
            let links = line.spans.into_iter().filter_map(|(span, across)| {
                let area = Rect::new(across.start, Mm::ZERO, across.end - across.start, paragraph.leading);
                Some((area, text[span].marks.link.clone().filter(|link| self.index.knows(link))?))
            });
            let mut row =
                Row { break_cost: if place == 0 { BreakCost::Block } else { break_cost }, ..Row::default() };
            row.add(Row { links: links.collect(), ..Row::of(line.frame) }, Point::new(column.left, Mm::ZERO));
            row
        });
        Ok(rows.collect())
    }

    /// A link to no heading prints as its words. A page number has none to print.
    fn target(&mut self, link: &Destination, is_page_number: bool) -> Result<Option<LinkTarget>> {
        if !is_page_number && self.remarks.is_full() && !self.index.knows(link) {
            return Ok(None);
        }
        match (self.index.target(link), link) {
            (Err(error), Destination::Named(_, at)) if is_page_number => {
                Err(self.chapter.source.locate(at.clone(), error))
            }
            (Err(error), Destination::Named(_, at)) => {
                self.remarks.warn(at.clone(), error);
                Ok(None)
            }
            (target, _) => target.map(Some),
        }
    }

    /// One span for each span.
    pub(super) fn styled(&mut self, text: &[TextSpan], kind: Type) -> Result<Paragraph> {
        let mut spans = Vec::with_capacity(text.len());
        for TextSpan { content, marks } in text {
            let is_page_number = matches!(content, SpanContent::PageNumber);
            let target =
                marks.link.as_ref().map(|link| self.target(link, is_page_number)).transpose()?.flatten();
            let style = marked(kind.style, marks);
            spans.push(match (content, target) {
                (SpanContent::Words(words), _) => Span::Text(words.clone(), style),
                (SpanContent::Symbol(id), _) => Span::Symbol(
                    self.look.symbol(*id),
                    self.look.vocabulary.symbols[id.0].reading.clone(),
                    style,
                ),
                (SpanContent::HouseMark, _) => Span::Symbol(self.look.house.clone(), "⌂".to_owned(), style),
                (SpanContent::Checkbox(is_ticked), _) => {
                    let kind = usize::from(*is_ticked);
                    Span::Symbol(self.look.checkboxes[kind].clone(), ["☐ ", "☑ "][kind].to_owned(), style)
                }
                (SpanContent::PageNumber, Some(LinkTarget::Page(page))) => {
                    self.cited.extend(marks.link.clone().map(|link| (link, page)));
                    Span::Text((page + 1).to_string(), style)
                }
                (SpanContent::PageNumber, _) => Span::Text(String::new(), style),
            });
        }
        Ok(Paragraph { spans, leading: kind.leading, align: Align::Left })
    }
}

fn marked(style: TextStyle, marks: &Marks) -> TextStyle {
    let face = match (style.face, marks) {
        (Face::Serif, Marks { code: true, bold, .. }) => {
            // Jost is the smaller face at one size.
            let face = if *bold { Face::SansBold } else { Face::Sans };
            return TextStyle { face, size: style.size * 1.05, ..style };
        }
        (Face::Serif, Marks { bold: true, .. }) => Face::SerifBold,
        (Face::Serif, Marks { italic: true, .. }) => Face::SerifItalic,
        (Face::Sans, Marks { bold: true, .. }) => Face::SansBold,
        (face, _) => face,
    };
    TextStyle { face, ..style }
}
