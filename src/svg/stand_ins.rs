//! Sets the text of a drawing anew where its font lacks a character or must carry an accent. usvg would
//! change the font of a whole line, or leave the character out.

use resvg::usvg::layout::PositionedGlyph;
use resvg::usvg::{self, TextAnchor, TextFlow, TextSpan, WritingMode};

use super::paths::transform;
use super::text::PlacedRun;
use super::{SetText, Typeface, Typefaces};
use crate::frame::Color;
use crate::geometry::{Mm, Point, Transform};
use crate::text::{TextLine, TextStyle, is_accent};

pub struct Mender<'a> {
    text: &'a usvg::Text,
    typefaces: &'a Typefaces,
    /// In the order of the spans that usvg has laid out.
    stretches: Vec<Stretch<'a>>,
}

struct Stretch<'a> {
    words: &'a str,
    style: &'a TextSpan,
    typeface: Typeface,
}

impl<'a> Mender<'a> {
    /// `None` if `text` is right as it is.
    pub fn of(text: &'a usvg::Text, typefaces: &'a Typefaces) -> Option<Self> {
        let spans =
            text.chunks().iter().flat_map(|chunk| chunk.spans().iter().map(move |it| (chunk.text(), it)));
        let stretch = |(words, style): (&'a str, &'a TextSpan)| Stretch {
            words: words.get(style.start()..style.end()).unwrap_or_default(),
            style,
            typeface: typefaces.typeface(style, false, false),
        };
        let stretches: Vec<_> = spans.map(stretch).collect();
        let is_needed = stretches
            .iter()
            .any(|it| it.words.contains(|own| is_accent(own) || !it.typeface.font.shows(own)));
        is_needed.then_some(Self { text, typefaces, stretches })
    }

    /// The runs of each span. `None` unless the text stands in plain, straight lines.
    pub fn lines(&self) -> Option<Vec<Vec<PlacedRun>>> {
        let starts = self.text.layouted().iter().map(|span| {
            Some(Point::ORIGIN.transformed(transform(span.positioned_glyphs.first()?.transform())))
        });
        let starts = starts
            .collect::<Option<Vec<_>>>()
            .filter(|it| it.len() == self.stretches.len() && self.is_plain())?;
        let mut runs = vec![Vec::new(); starts.len()];
        let mut first = 0;
        for chunk in self.text.chunks() {
            let spans = first..first + chunk.spans().len();
            first = spans.end;
            let line = |span: usize| (span, self.line(span, self.stretches[span].words));
            let mut lines: Vec<_> = spans.map(line).collect();
            lines.sort_by(|a, b| starts[a.0].x.0.total_cmp(&starts[b.0].x.0));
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

    fn is_plain(&self) -> bool {
        let text = self.text;
        text.writing_mode() == WritingMode::LeftToRight
            && text.chunks().iter().all(|chunk| matches!(chunk.text_flow(), TextFlow::Linear))
            && text.dx().iter().chain(text.rotate()).all(|it| *it == 0.0)
            && text.dy().iter().filter(|it| **it != 0.0).count() <= self.stretches.len()
            && self
                .stretches
                .iter()
                .all(|it| it.style.text_length().is_none() && it.style.word_spacing() == 0.0)
    }

    /// One letter of any other text, in the place that usvg gave it. `None` if it is right as it is.
    pub fn cluster(&self, glyphs: &[PositionedGlyph], span: usize) -> Option<Vec<PlacedRun>> {
        let first = glyphs.first()?;
        let words = &glyphs.last()?.text;
        let font = &self.typefaces.by_id(first.font).font;
        let is_blank = words.trim() != "" && glyphs.iter().all(|it| font.ink(it.id.0 as u16).is_none());
        let is_wrong = first.id.0 == 0 || is_blank || words.contains(is_accent);
        let place = transform(first.transform())
            * Transform::scale(font.units_per_em() / f64::from(first.font_size()));
        is_wrong.then(|| self.placed(span, &self.line(span, words), place))
    }

    fn line(&self, span: usize, words: &str) -> TextLine {
        let Stretch { style, typeface, .. } = &self.stretches[span];
        let size = style.font_size().get();
        let style = TextStyle::new(typeface.face, Mm(size.into()), Color::WHITE)
            .tracked(style.letter_spacing() / size);
        self.typefaces.fonts.line(words, style)
    }

    fn placed(&self, span: usize, line: &TextLine, place: Transform) -> Vec<PlacedRun> {
        let runs = line.runs.iter().map(|run| SetText::placed(run, self.stretches[span].typeface.is_slanted));
        runs.map(|(run, placing)| (run, place * placing)).collect()
    }
}
