//! Shapes a drawing's text again where its font lacks a character or has to carry an accent.
//!
//! In those cases usvg would change the font of a whole line, or leave the character out.

use resvg::usvg::layout::PositionedGlyph;
use resvg::usvg::{self, TextAnchor, TextFlow, TextSpan, WritingMode};

use super::paths::transform;
use super::text::PlacedRun;
use super::typefaces::Emphasis;
use super::{Typeface, Typefaces};
use crate::frame::Color;
use crate::geometry::{Mm, Point, Transform};
use crate::text::{TextLine, TextStyle, is_accent};

pub struct Reshaper<'a> {
    text: &'a usvg::Text,
    typefaces: &'a Typefaces,
    /// They are in the same order as the spans that usvg has laid out.
    spans: Vec<StyledSpan<'a>>,
}

struct StyledSpan<'a> {
    words: &'a str,
    style: &'a TextSpan,
    typeface: Typeface,
}

impl StyledSpan<'_> {
    fn needs_reshaping(&self) -> bool {
        self.words.contains(|character| is_accent(character) || !self.typeface.font.shows(character))
    }
}

impl<'a> Reshaper<'a> {
    /// Returns `None` if usvg has shaped all of `text` correctly.
    pub fn if_needed(text: &'a usvg::Text, typefaces: &'a Typefaces) -> Option<Self> {
        let mut spans = Vec::new();
        for chunk in text.chunks() {
            for style in chunk.spans() {
                let words = chunk.text().get(style.start()..style.end()).unwrap_or_default();
                spans.push(StyledSpan {
                    words,
                    style,
                    typeface: typefaces.typeface(style, Emphasis::default()),
                });
            }
        }
        spans.iter().any(StyledSpan::needs_reshaping).then_some(Self { text, typefaces, spans })
    }

    /// Sets the whole text again, and returns the runs of each span. That is only possible for text that
    /// stands in plain, straight lines.
    pub fn whole_text(&self) -> Option<Vec<Vec<PlacedRun>>> {
        let mut starts = Vec::new();
        for span in self.text.layouted() {
            starts.push(Point::ORIGIN.transformed(transform(span.positioned_glyphs.first()?.transform())));
        }
        if starts.len() != self.spans.len() || !self.is_in_straight_lines() {
            return None;
        }
        let mut runs = vec![Vec::new(); starts.len()];
        let mut next_span = 0;
        for chunk in self.text.chunks() {
            let spans = next_span..next_span + chunk.spans().len();
            next_span = spans.end;
            let mut lines: Vec<_> =
                spans.map(|span| (span, self.shape(span, self.spans[span].words))).collect();
            lines.sort_by(|(a, _), (b, _)| starts[*a].x.0.total_cmp(&starts[*b].x.0));
            let width: Mm = lines.iter().map(|(_, line)| line.width).sum();
            let mut left = match (chunk.anchor(), chunk.x().map(|x| Mm(x.into()))) {
                (TextAnchor::Middle, Some(x)) => x - width / 2.0,
                (TextAnchor::End, Some(x)) => x - width,
                _ => lines.first().map_or(Mm::ZERO, |(span, _)| starts[*span].x),
            };
            for (span, line) in lines {
                runs[span] = self.placed(span, &line, Point::new(left, starts[span].y).translation());
                left += line.width;
            }
        }
        Some(runs)
    }

    fn is_in_straight_lines(&self) -> bool {
        let text = self.text;
        let is_evenly_spaced =
            |span: &StyledSpan| span.style.text_length().is_none() && span.style.word_spacing() == 0.0;
        text.writing_mode() == WritingMode::LeftToRight
            && text.chunks().iter().all(|chunk| matches!(chunk.text_flow(), TextFlow::Linear))
            && text.dx().iter().chain(text.rotate()).all(|shift| *shift == 0.0)
            && text.dy().iter().filter(|shift| **shift != 0.0).count() <= self.spans.len()
            && self.spans.iter().all(is_evenly_spaced)
    }

    /// Shapes one cluster of glyphs again, in the place that usvg gave it. Returns `None` if it was right.
    pub fn cluster(&self, glyphs: &[PositionedGlyph], span: usize) -> Option<Vec<PlacedRun>> {
        let first = glyphs.first()?;
        let words = &glyphs.last()?.text;
        let font = &self.typefaces.by_id(first.font).font;
        let is_blank = words.trim() != "" && glyphs.iter().all(|glyph| font.ink(glyph.id.0 as u16).is_none());
        let is_wrong = first.id.0 == 0 || is_blank || words.contains(is_accent);
        let place = transform(first.transform())
            * Transform::scale(font.units_per_em() / f64::from(first.font_size()));
        is_wrong.then(|| self.placed(span, &self.shape(span, words), place))
    }

    fn shape(&self, span: usize, words: &str) -> TextLine {
        let StyledSpan { style, typeface, .. } = &self.spans[span];
        let size = style.font_size().get();
        let style = TextStyle::new(typeface.face, Mm(size.into()), Color::WHITE)
            .tracked(style.letter_spacing() / size);
        self.typefaces.fonts.line(words, style)
    }

    fn placed(&self, span: usize, line: &TextLine, place: Transform) -> Vec<PlacedRun> {
        let is_slanted = self.spans[span].typeface.is_slanted;
        let runs = line.runs.iter().map(|run| PlacedRun::new(run.clone(), is_slanted));
        runs.map(|placed| PlacedRun { to_text: place * placed.to_text, ..placed }).collect()
    }
}
