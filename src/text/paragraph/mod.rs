//! Paragraphs: spans of text broken into lines.

mod justifying;

use std::ops::Range;
use std::sync::Arc;

use self::justifying::justify;
use super::breaking::{Breaker, Chosen, Shape};
use super::breakpoints::{Break, at_any_space, between_syllables, between_words};
use super::glyphs::{Shaped, TextUnit};
use super::markdown::{Content, Dialect, Reader};
use super::{Align, Fonts, Hyphenation, Letter, TextStyle};
use crate::frame::{Frame, Glyph, GlyphRun, Item};
use crate::geometry::{Mm, Point, Size};

/// The usual distance between baselines, in ems.
const LEADING: f64 = 1.3;

#[derive(Debug, Clone)]
pub enum Span {
    /// A line feed in it starts a new line.
    Text(String, TextStyle),
    /// A small drawing, centred on the height of the capitals, and the text that copying it gives.
    Symbol(Arc<Frame>, String, TextStyle),
}

#[derive(Debug, Clone)]
pub struct Paragraph {
    pub spans: Vec<Span>,
    /// From baseline to baseline.
    pub leading: Mm,
    pub align: Align,
}

/// How lines are filled. By default they are ragged, and words stay whole.
#[derive(Debug, Clone, Copy, Default)]
pub struct Setting {
    pub justified: bool,
    pub hyphenation: Option<Hyphenation>,
}

/// One line of a paragraph.
#[derive(Debug, Clone)]
pub struct Line {
    /// As wide as the paragraph, and one leading tall.
    pub frame: Frame,
    pub ends_inside_word: bool,
    /// Whether a word had to be broken, having no room on any line.
    pub is_too_narrow: bool,
    /// The index of each span on the line, and how far across it lies.
    pub spans: Vec<(usize, Range<Mm>)>,
}

impl Paragraph {
    /// Text in one style, ragged right.
    pub fn plain(text: &str, style: TextStyle) -> Self {
        Self {
            spans: vec![Span::Text(text.to_owned(), style)],
            leading: style.size * LEADING,
            align: Align::Left,
        }
    }

    /// Makes a paragraph of a phrase of the wording. What stands between `**stars**` gets the `strong` style.
    pub fn marked(phrase: &str, style: TextStyle, strong: TextStyle) -> Self {
        let mut spans = Vec::new();
        for inline in Reader::new(phrase, Dialect::Phrase).inlines() {
            if let Content::Text(text) = inline.content {
                spans.push(Span::Text(text.into_string(), if inline.emphasis.bold { strong } else { style }));
            }
        }
        Self { spans, leading: style.size * LEADING, align: Align::Left }
    }

    pub fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// The whole paragraph as one frame, `width` wide and one leading tall for each line.
    pub fn set(&self, fonts: &Fonts, width: Mm) -> Frame {
        let lines = self.lines(fonts, width, Setting::default());
        let mut frame = Frame::new(Size::new(width, self.leading * lines.len() as f64));
        for (index, line) in lines.into_iter().enumerate() {
            append(&mut frame, line.frame, Point::new(Mm::ZERO, self.leading * index as f64));
        }
        frame
    }

    /// Breaks the paragraph into lines. A word wider than `width` is broken too.
    pub fn lines(&self, fonts: &Fonts, width: Mm, setting: Setting) -> Vec<Line> {
        let shape = match (setting.justified, self.align) {
            (true, _) => Shape::Justified,
            (false, Align::Centre) => Shape::Balanced,
            (false, _) => Shape::Ragged,
        };
        self.broken(fonts, width, setting, shape)
    }

    /// Breaks it where a drawing program does.
    pub fn first_fit_lines(&self, fonts: &Fonts, width: Mm, justified: bool) -> Vec<Line> {
        self.broken(fonts, width, Setting { justified, hyphenation: None }, Shape::FirstFit)
    }

    fn broken(&self, fonts: &Fonts, width: Mm, setting: Setting, shape: Shape) -> Vec<Line> {
        let shaped = Shaped::new(&self.spans, fonts);
        let units = shaped.units(&self.spans);
        let mut breaks = if shape == Shape::FirstFit { at_any_space } else { between_words }(&shaped.text);
        let syllables = setting.hyphenation.map(|language| between_syllables(&shaped.text, language));
        breaks.extend(syllables.iter().flatten().map(|at| (*at, Break::Syllable)));
        breaks.extend(&shaped.marked_breaks);

        let hyphens: Vec<_> =
            self.spans.iter().map(|span| fonts.word("-", span.style().face, false)).collect();
        let hyphen_after = |&TextUnit { span, byte, .. }: &TextUnit| {
            let Letter { font, glyph } = hyphens[span].first()?;
            let width = self.spans[span].style().size * f64::from(glyph.advance);
            Some(TextUnit {
                span,
                byte,
                width,
                is_space: false,
                is_wide: false,
                glyph: Some((font, glyph, "-")),
            })
        };
        let hyphen_width = |unit: &TextUnit| hyphen_after(unit).map_or(Mm::ZERO, |hyphen| hyphen.width);
        let cap_height = self.cap_height(fonts);
        let lines = Breaker::new(&units, width).choose(breaks, &hyphen_width, shape);
        // A label stays by what it names.
        let is_mirrored =
            shaped.directions.starts_on_the_right() && shape != Shape::FirstFit && lines.len() > 1;
        let align = if is_mirrored && self.align == Align::Left { Align::Right } else { self.align };
        let draw = |chosen: Chosen| {
            let mut units = units[chosen.units.clone()].to_vec();
            units.extend(units.last().filter(|_| chosen.ending == Break::Syllable).and_then(hyphen_after));
            shaped.directions.reorder(&mut units, |unit| unit.byte);
            let gained = if setting.justified { justify(&mut units, &chosen, width) } else { Mm::ZERO };
            let left = (width - chosen.width - gained) * align.share();
            let mut line = Line {
                frame: Frame::new(Size::new(width, self.leading)),
                ends_inside_word: !matches!(chosen.ending, Break::Forced | Break::Space | Break::Tie),
                is_too_narrow: chosen.ending == Break::Anywhere,
                spans: Vec::new(),
            };
            let mut pen = Point::new(left, (self.leading + cap_height) / 2.0);
            for (index, unit) in units.iter().enumerate() {
                line.push(unit, &self.spans[unit.span], pen, units.len() - index);
                pen.x += unit.width;
            }
            line
        };
        lines.into_iter().map(draw).collect()
    }

    /// The least width that breaks no word, and the width that needs no break at all.
    pub fn widths(&self, fonts: &Fonts) -> Range<Mm> {
        let shaped = Shaped::new(&self.spans, fonts);
        let units = shaped.units(&self.spans);
        let breaker = Breaker::new(&units, Mm::ZERO);
        let mut breaks = between_words(&shaped.text);
        breaks.extend(&shaped.marked_breaks);
        let widest =
            |worst| breaker.widest(breaks.iter().copied().filter(|(_, kind)| *kind <= worst).collect());
        widest(Break::Space)..widest(Break::Forced)
    }

    /// Each line has the middle of these capitals at its own middle.
    pub fn cap_height(&self, fonts: &Fonts) -> Mm {
        let heights = self.spans.iter().map(|span| fonts.cap_height(span.style()));
        heights.fold(Mm::ZERO, Mm::max)
    }
}

impl Span {
    pub(super) fn style(&self) -> TextStyle {
        let (Self::Text(_, style) | Self::Symbol(_, _, style)) = self;
        *style
    }
}

impl Line {
    /// Adds a unit to the last glyph run if it can. No more than `to_come` units are left.
    fn push(&mut self, unit: &TextUnit, span: &Span, pen: Point, to_come: usize) {
        let advance = unit.width;
        match self.spans.last_mut() {
            Some((last, extent)) if *last == unit.span => extent.end = pen.x + advance,
            _ => self.spans.push((unit.span, pen.x..pen.x + advance)),
        }
        if let Span::Symbol(symbol, ..) = span {
            let top = (self.frame.size.height - symbol.size.height) / 2.0;
            self.frame.place(symbol.clone(), Point::new(pen.x, top));
            // Symbols go first, so that they do not cut a run in two.
            self.frame.items.rotate_right(1);
        }
        let Some((font, glyph, text)) = unit.glyph else { return };
        let TextStyle { size, color, .. } = span.style();
        let continues = |run: &GlyphRun| run.font == *font && run.size == size && run.color == color;
        if !matches!(self.frame.items.last(), Some(Item::Text(run)) if continues(run)) {
            let text = String::with_capacity(2 * to_come);
            let glyphs = Vec::with_capacity(to_come);
            self.frame.items.push(Item::Text(GlyphRun {
                origin: pen,
                font: font.clone(),
                size,
                color,
                text,
                glyphs,
            }));
        }
        if let Some(Item::Text(run)) = self.frame.items.last_mut() {
            let start = run.text.len() as u32;
            run.text.push_str(text);
            run.glyphs.push(Glyph {
                advance: (advance / size) as f32,
                text: start..run.text.len() as u32,
                ..*glyph
            });
        }
    }
}

/// Moves the items of `part` into `frame`. Unlike a group, this costs a written file nothing.
pub fn append(frame: &mut Frame, part: Frame, top_left: Point) {
    let shift = top_left.translation();
    frame.items.extend(part.items.into_iter().map(|mut item| {
        match &mut item {
            Item::Shape(shape) => shape.path.apply_affine(shift),
            Item::Text(run) => run.origin = run.origin.moved(top_left.x, top_left.y),
            Item::Picture(picture) => picture.rect = picture.rect.moved(top_left.x, top_left.y),
            Item::Gradient(gradient) => {
                let gradient = Arc::make_mut(gradient);
                gradient.area = gradient.area.moved(top_left.x, top_left.y);
                gradient.transform = shift * gradient.transform;
            }
            Item::Group(group) => {
                group.transform = shift * group.transform;
                group.clip.iter_mut().for_each(|clip| clip.apply_affine(shift));
            }
        }
        item
    }));
}

#[cfg(test)]
mod tests;
