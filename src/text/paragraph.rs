//! Paragraphs: spans of text broken into lines.

use std::sync::Arc;

use super::{Align, Fonts, TextLine, TextStyle};
use crate::frame::Frame;
use crate::geometry::{Mm, Point, Size};

#[derive(Debug, Clone)]
pub enum Span {
    Text(String, TextStyle),
    /// A small drawing, centred on the height of the capitals.
    Symbol(Arc<Frame>),
}

#[derive(Debug, Clone)]
pub struct Paragraph {
    pub spans: Vec<Span>,
    /// From baseline to baseline.
    pub leading: Mm,
    pub align: Align,
}

impl Paragraph {
    /// Text in one style, ragged right.
    pub fn plain(text: &str, style: TextStyle) -> Self {
        Self {
            spans: vec![Span::Text(text.to_owned(), style)],
            leading: style.size * 1.3,
            align: Align::Left,
        }
    }

    /// Text in which `**stars**` mark the stretches in the `strong` style. Not for a user's text.
    pub fn marked(text: &str, style: TextStyle, strong: TextStyle) -> Self {
        let spans = text.split("**").zip([style, strong].into_iter().cycle());
        Self {
            spans: spans.map(|(text, style)| Span::Text(text.to_owned(), style)).collect(),
            ..Self::plain("", style)
        }
    }

    pub fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// The whole paragraph as one frame, `width` wide and one leading tall for each line.
    pub fn set(&self, fonts: &Fonts, width: Mm) -> Frame {
        let mut lines: Vec<TextLine> = Vec::new();
        for span in &self.spans {
            let Span::Text(text, style) = span else { continue };
            for word in text.split_inclusive(' ') {
                let word = fonts.line(word, *style);
                match lines.pop() {
                    Some(line) if (line.width + word.width).fits(width) => lines.push(line.then(word)),
                    full => lines.extend(full.into_iter().chain([word])),
                }
            }
        }
        let mut frame = Frame::new(Size::new(width, self.leading * lines.len() as f64));
        for (index, line) in lines.into_iter().enumerate() {
            let at = Point::new(width * self.align.share(), self.leading * (index as f64 + 0.5));
            line.draw_level(&mut frame, at, self.align);
        }
        frame
    }
}
